//! The board as it looks during play: pieces in motion, the moves on offer, and what each would do.

use cavein_host::content::Motion;
use cavein_host::session::Finding;
use cavein_rules::view::{Action, Needs, Piece, Preview};
use cavein_rules::{Move, Shape, Status, Turn};
use egui::{Align2, Color32, Painter, Rect, Stroke, StrokeKind, Vec2, vec2};

use super::effects::signed;
use super::piece_motion;
use super::selection::movable_pieces;
use super::state::{Play, Purpose};
use crate::ui::board::{Board, Geometry, Transform};
use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::motion::ease;
use crate::ui::kit::sprite::Sprite;
use crate::ui::kit::style::colour;
use crate::ui::kit::text::outlined_text;

/// With more targets than this nearly every cell is one, and marking them all would say nothing.
const MOST_RINGS: usize = 40;
const MOST_FAINT_RINGS: usize = 600;

#[derive(Clone, Copy)]
pub(super) struct BoardOptions {
    pub(super) reduced_motion: bool,
    /// The characters breathe and blink.
    pub(super) idle_motion: bool,
    pub(super) previews: bool,
}

impl Play {
    pub(super) fn tint(&self) -> Color32 {
        let tints = &self.session.content().look.tints;
        let tint = tints.get(self.animator.shown.stage.saturating_sub(1) as usize).or(tints.last());
        self.staging().look.tint.or(tint.copied()).map_or(Color32::WHITE, colour)
    }

    pub(super) fn draw_board(&self, painter: &Painter, gfx: &Gfx, geometry: Geometry, options: BoardOptions) {
        let effects = &self.animator.effects;
        let shown = if self.trace.is_some() { &self.view } else { &self.animator.shown };
        let mut board = Board { tint: self.tint(), dimmed: &shown.dimmed, ..Board::new(gfx, painter, geometry) };
        board.geometry.corner += effects.jolt(gfx.now());
        if let Some(fade) = self.animator.tweens.iter().find(|tween| tween.motion == Motion::Fade) {
            let part = fade.progress(gfx.now());
            board.opacity = ease((2.0 * part - 1.0).abs());
            // The old level rises away and the new one comes up from below, as if the two were going down.
            if !options.reduced_motion {
                board.geometry.corner.y += 160.0 * if part < 0.5 { -part * part } else { (1.0 - part).powi(2) };
            }
        }
        board.draw_tiles(shown.grid.cells().zip(&shown.tiles));
        effects.draw_cells(&board);

        let position = self.position();
        let is_still = !self.animator.is_playing() && !self.animator.is_paused();
        let awaits_move = is_still && position.turn() == Turn::Person && self.purpose != Purpose::Film;
        let mut preview = None;
        if awaits_move {
            self.draw_landings(&board);
            self.draw_targets(&board);
            if options.previews {
                preview = self.pointed_move().and_then(|wish| position.preview(&wish));
            }
        }
        if let Some(card) = self.shown_card() {
            card.draw_route(&board);
        }
        if let Some(preview) = &preview {
            self.draw_preview_below(&board, preview);
        }
        match &self.trace {
            Some(trace) => {
                trace.draw_tracks(&board, &self.view);
                trace.draw_pieces(&board, &self.animator.shown, &self.view);
            }
            None => self.draw_pieces(&board, preview.as_ref(), options),
        }
        for piece in shown.pieces.iter().filter(|_| awaits_move) {
            if let Some(art) = &piece.underfoot {
                board.token(art, piece.cell);
            }
        }
        for (cell, label) in
            shown.labels.iter().filter(|(cell, _)| painter.clip_rect().contains(geometry.centre(*cell)))
        {
            let font = gfx.style.heading([14.0, 22.0, 34.0][(geometry.width / 45.0).min(2.0) as usize]);
            outlined_text(painter, board.geometry.centre(*cell), label, font, [gfx.style.text, gfx.style.night]);
        }
        for cell in self.portrait.cells_named().filter(|&cell| shown.grid.contains(cell)) {
            let corner = board.geometry.centre(cell) - Vec2::splat(0.3 * geometry.width);
            outlined_text(
                painter,
                corner,
                &cell.to_string(),
                gfx.style.heading(18.0),
                [gfx.style.paper, gfx.style.night],
            );
        }
        if let Some(preview) = &preview {
            self.draw_preview_above(&board, preview);
        }
        if awaits_move {
            if self.trace.is_none() {
                self.draw_suggestion(&board);
            }
            self.draw_aim(&board);
        }
        if let Some(Finding::Blunder { description, .. }) = &self.advice.finding
            && let Some(cell) = description.cell
            && !self.animator.is_playing()
        {
            board.frame(cell, gfx.style.bad);
        }
        effects.draw_overlay(&board, options.reduced_motion);
    }

    /// That of the action whose button is pointed at, if it needs no aim, or else of the cell.
    fn pointed_move(&self) -> Option<Move> {
        match self.pointed_action() {
            Some(action) => action.cursor.is_none().then(|| Move::new(action.id.to_string())),
            None => self.selection.pointed_target(&self.view).map(|target| target.wish.clone()),
        }
    }

    fn pointed_action(&self) -> Option<&Action> {
        let mut usable = self.view.actions.iter().filter(|action| action.refusal.is_none());
        usable.find(|action| Some(&action.id) == self.pointed_action.as_ref())
    }

    fn draw_pieces(&self, board: &Board, preview: Option<&Preview>, options: BoardOptions) {
        let (shown, geometry, now) = (&self.animator.shown, board.geometry, board.gfx.now());
        let mut pieces: Vec<_> = shown.pieces.iter().enumerate().collect();
        pieces
            .sort_by_key(|(_, piece)| (self.animator.tween_of(piece).is_some(), geometry.centre(piece.cell).y as i32));
        for (number, piece) in pieces {
            let feet = geometry.feet(piece.cell);
            let lift = if *self.selection.held() == Needs::Piece(piece.cell) { 0.12 } else { 0.0 };
            let transform = match self.animator.tween_of(piece) {
                Some(tween) => piece_motion::moving(tween, piece.cell, &geometry, now, options.reduced_motion),
                None if options.idle_motion => Transform { lift, ..piece_motion::idle(feet, number, now) },
                None => Transform { lift, ..Transform::at(feet) },
            };
            let poses = match self.mood_of(piece) {
                Some(mood) => format!("{mood} {}", transform.poses),
                None => transform.poses.into(),
            };
            // It gives way to the ghost of another.
            let mut ghosts = preview.into_iter().flat_map(|preview| preview.carried.iter().chain(&preview.lands));
            let opacity = if ghosts.any(|(id, cell)| *id != piece.id && *cell == piece.cell) { 0.15 } else { 1.0 };
            board.draw_piece(piece, Transform { poses: &poses, opacity: opacity * transform.opacity, ..transform });
        }
    }

    /// That of the speaker whose piece it is.
    fn mood_of(&self, piece: &Piece) -> Option<String> {
        let mut speakers = self.session.content().dialogue.speakers.iter();
        let (id, _) = speakers.find(|(_, speaker)| speaker.piece.as_deref() == Some(&piece.id))?;
        let is_beaten = self.session.position().status() == Status::Won && !self.animator.is_playing();
        Some(if is_beaten { "beaten".into() } else { self.portrait.mood_of(id, &self.session) })
    }

    /// The first few pieces show at the edge nearest to them, since a move may be felt far from where it is made.
    pub(super) fn draw_pieces_out_of_sight(&self, painter: &Painter, gfx: &Gfx, geometry: Geometry, room: Rect) {
        const RADIUS: f32 = 20.0;
        for piece in self.animator.shown.pieces.iter().take(2) {
            let place = geometry.centre(piece.cell);
            if !room.contains(place) {
                let edge = room.shrink(RADIUS + 4.0).clamp(place);
                painter.circle(edge, RADIUS, gfx.style.night, Stroke::new(2.0_f32, gfx.style.accent));
                gfx.draw(painter, Sprite::new(&piece.art, 1.6 * RADIUS / gfx.aspect(&piece.art).max(1.0)), edge);
            }
        }
    }

    /// Where the power whose button is pointed at could land.
    fn draw_landings(&self, board: &Board) {
        for &cell in
            self.pointed_action().and_then(|action| action.terms.as_ref()).map_or(&[][..], |terms| &terms.landings)
        {
            board.glow(cell, board.gfx.style.accent);
        }
    }

    fn draw_targets(&self, board: &Board) {
        let (style, selection, view) = (board.gfx.style, &self.selection, &self.view);
        let count = selection.targets(view).count();
        // Whatever is being aimed or carried still shows where it can go.
        let is_ringed =
            self.session.content().about.interface.rings != Some(false) || *selection.held() != Needs::Nothing;
        for target in selection.targets(view) {
            if target.deadly {
                let size = if selection.awaits_confirmation(target) { 0.7 } else { 0.45 };
                board.badge("ui/deadly", target.cell, size, Vec2::ZERO);
            } else if is_ringed && count <= MOST_RINGS {
                board.ring(target.cell, style.good);
            } else if is_ringed && count <= MOST_FAINT_RINGS {
                board.faint_ring(target.cell, style.good);
            }
        }
        let pieces = movable_pieces(view);
        for &cell in &pieces {
            if *selection.held() == Needs::Piece(cell) {
                board.frame(cell, style.accent);
            } else {
                board.dashes(cell, style.good);
            }
        }
        if let Some(cell) = selection.cursor()
            && !view.targets.is_empty()
        {
            let useful = selection.pointed_target(view).is_some() || pieces.contains(&cell);
            board.brackets(cell, if useful { style.accent } else { style.faint });
        }
    }

    fn draw_preview_below(&self, board: &Board, preview: &Preview) {
        let style = board.gfx.style;
        if let Some(cell) = preview.falls {
            board.dashes(cell, style.bad);
        }
        for &cell in &preview.changes {
            board.dashes(cell, style.accent);
        }
        for &(_, cell) in &preview.carried {
            board.frame(cell, style.text);
        }
        for &cell in &preview.onward {
            board.dot(cell, style.accent);
        }
        if let Some((_, cell)) = preview.lands
            && Some(cell) != self.selection.cursor()
        {
            board.frame(cell, if preview.blocked.is_some() { style.bad } else { style.text });
        }
    }

    fn draw_preview_above(&self, board: &Board, preview: &Preview) {
        let (geometry, style) = (board.geometry, board.gfx.style);
        for (id, cell) in preview.carried.iter().chain(&preview.lands) {
            if let Some(piece) = self.view.pieces.iter().find(|piece| piece.id == *id && piece.cell != *cell) {
                board.draw_piece(piece, Transform { opacity: 0.55, ..Transform::at(geometry.feet(*cell)) });
            }
        }
        for piece in &preview.appears {
            board.draw_piece(piece, Transform { opacity: 0.55, ..Transform::at(geometry.feet(piece.cell)) });
        }
        if let Some(way) = preview.blocked
            && let Some((_, cell)) = &preview.lands
        {
            let (right, down) = way.offset();
            let flatten = if geometry.grid.shape == Shape::Hex && right != 0 { 0.58 } else { 1.0 };
            board.badge("ui/blocked", *cell, 0.34, vec2(right as f32, down as f32 * flatten).normalized() * 0.44);
        }
        // It sits on a piece, where it hides nothing that the piece did not.
        let mover = preview.lands.as_ref().and_then(|(id, _)| self.view.pieces.iter().find(|piece| piece.id == *id));
        if let Some(points) = preview.points.filter(|&points| points != 0)
            && let Some(piece) = mover.or(preview.appears.first()).or(self.view.pieces.first())
        {
            let colour = if points > 0 { style.good } else { style.bad };
            let words = board.painter.layout_no_wrap(
                signed(points),
                style.heading(if geometry.width < 60.0 { 15.0 } else { 20.0 }),
                colour,
            );
            let foot = geometry.centre(piece.cell) + vec2(0.0, 0.5 * geometry.height());
            let tag = Align2::CENTER_BOTTOM.anchor_size(foot, words.size() + vec2(12.0, 0.0));
            board.painter.rect(tag, 8.0, style.night, Stroke::new(1.5_f32, colour), StrokeKind::Outside);
            board.painter.galley(tag.min + vec2(6.0, 0.0), words, colour);
        }
    }

    /// The mark of a hint or a lesson.
    fn draw_suggestion(&self, board: &Board) {
        let Some(wish) = self.suggested_move() else { return };
        let Some(target) = self.view.targets.iter().find(|target| target.wish.eq_ignore_ascii_case(wish)) else {
            return;
        };
        let cell = match target.needs {
            Needs::Piece(piece) if *self.selection.held() != target.needs => piece,
            _ => target.cell,
        };
        for alike in self.view.targets.iter().filter(|alike| alike.wish == target.wish) {
            board.frame(alike.cell, board.gfx.style.accent);
        }
        // At a corner, clear of whatever lies on the cell.
        let corner = if board.geometry.grid.shape == Shape::Hex { vec2(0.25, -0.41) } else { vec2(0.36, -0.36) };
        board.badge("ui/hint", cell, 0.36, corner);
    }

    /// The cursor of the action being aimed.
    fn draw_aim(&self, board: &Board) {
        if let Needs::Action(id) = self.selection.held()
            && let Some(action) = self.view.actions.iter().find(|action| action.id == *id)
            && let Some(art) = &action.cursor
            && let Some(cell) = self.selection.cursor()
        {
            board.badge(art, cell, 0.6, vec2(0.2, -0.2));
        }
    }
}
