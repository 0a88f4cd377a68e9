//! The board as it looks during play: pieces in motion, the moves on offer, and what each would do.

use std::f32::consts::PI;

use cavein_host::content::Motion;
use cavein_host::session::Finding;
use cavein_host::store::Previews;
use cavein_rules::view::{Needs, Piece, Preview};
use cavein_rules::{Direction, Shape, Turn};
use egui::{Align2, Color32, Painter, Stroke, StrokeKind, Vec2, vec2};

use super::Play;
use super::effects::signed;
use crate::ui::board::{Board, Geometry, Stance};
use crate::ui::kit::motion::{ease, is_blinking};
use crate::ui::kit::style::colour;
use crate::ui::kit::widgets::outlined_text;
use crate::ui::shell::Shell;

/// With more targets than this nearly every cell is one, and marking them all would say nothing.
const MOST_RINGS: usize = 40;
const MOST_FAINT_RINGS: usize = 600;

impl Play {
    pub(super) fn tint(&self) -> Color32 {
        let tints = &self.session.content().look.tints;
        tints
            .get(self.animator.shown.stage.saturating_sub(1) as usize)
            .or(tints.last())
            .map_or(Color32::WHITE, |&tint| colour(tint))
    }

    /// Whether the characters are breathing and blinking.
    pub(super) fn is_restless(&self, shell: &Shell) -> bool {
        self.session.content().look.restless && shell.in_use && !shell.settings.reduced_motion
    }

    pub(super) fn draw_board(&self, painter: &Painter, shell: &mut Shell, geometry: Geometry) {
        let (shown, effects) = (&self.animator.shown, &self.animator.effects);
        let fade =
            self.animator.beats.iter().find(|beat| beat.motion == Motion::Fade).map(|beat| beat.progress(shell.now));
        // The old level rises away and the new one comes up from below, as if the two were going down.
        let descent = fade
            .filter(|_| !shell.settings.reduced_motion)
            .map_or(0.0, |part| if part < 0.5 { -part * part } else { (1.0 - part).powi(2) } * 160.0);
        let geometry = Geometry { corner: geometry.corner + effects.jolt(shell.now) + vec2(0.0, descent), ..geometry };
        let board = Board {
            painter,
            geometry,
            tint: self.tint(),
            opacity: fade.map_or(1.0, |part| ease((2.0 * part - 1.0).abs())),
        };
        board.draw_tiles(shell, shown.grid.cells().zip(&shown.tiles));
        effects.draw_cells(&board, shell);

        let offering = !self.animator.is_playing() && self.session.position().turn() == Turn::Person && !self.replaying;
        let preview = offering.then(|| self.preview(shell)).flatten();
        if offering {
            self.draw_targets(&board, shell);
        }
        preview.iter().for_each(|preview| self.draw_preview_below(&board, shell, preview));
        let mut pieces: Vec<(usize, &Piece)> = shown.pieces.iter().enumerate().collect();
        let moving: Vec<_> = self.animator.beats.iter().filter_map(|beat| beat.piece.as_ref()).collect();
        pieces.sort_by_key(|(_, piece)| (moving.contains(&&piece.id), geometry.centre(piece.cell).y as i32));
        for (at, piece) in pieces {
            board.draw_piece(shell, piece, self.stance(piece, at, &geometry, shell));
        }
        // Hexagons are low, so a hat would hide what lies in the room behind it.
        let behind = shown
            .pieces
            .iter()
            .filter(|_| shown.grid.shape == Shape::Hex && moving.is_empty())
            .filter_map(|piece| shown.grid.step(piece.cell, Direction::N));
        for cell in behind.filter(|&cell| shown.pieces.iter().all(|piece| piece.cell != cell)) {
            let items = shown.tile(cell).and_then(|tile| tile.item.as_ref());
            items
                .into_iter()
                .for_each(|art| shell.draw(painter, board.tile_sprite(shell, art, false), geometry.centre(cell)));
        }
        for (cell, label) in &shown.labels {
            let font = shell.look.heading([14.0, 22.0, 34.0][(geometry.width / 45.0).min(2.0) as usize]);
            outlined_text(painter, geometry.centre(*cell), label, font, [shell.look.text, shell.look.night]);
        }
        preview.iter().for_each(|preview| self.draw_preview_above(&board, shell, preview));
        if offering {
            self.draw_guide(&board, shell);
        }
        if let Some(Finding::Blunder { description, .. }) = &self.finding
            && let Some(cell) = description.cell.filter(|_| !self.animator.is_playing())
        {
            board.frame(shell, cell, shell.look.bad);
        }
        effects.draw_overlay(&board, shell);
    }

    fn preview(&self, shell: &Shell) -> Option<Preview> {
        let target = self.targets().find(|target| Some(target.cell) == self.cursor)?;
        (shell.settings.previews == Previews::Hover || shell.shifted)
            .then(|| self.session.position().preview(&target.wish))
            .flatten()
    }

    fn draw_targets(&self, board: &Board, shell: &mut Shell) {
        let (look, count) = (shell.look, self.targets().count());
        for target in self.targets() {
            match () {
                _ if target.deadly => board.badge(
                    shell,
                    "ui/deadly",
                    target.cell,
                    if self.armed.as_ref() == Some(&target.wish) { 0.7 } else { 0.45 },
                    Vec2::ZERO,
                ),
                _ if count <= MOST_RINGS => board.ring(shell, target.cell, look.good),
                _ if count <= MOST_FAINT_RINGS => board.faint_ring(target.cell, look.good),
                _ => {}
            }
        }
        for cell in self.pickable() {
            if self.chosen == Needs::Piece(cell) {
                board.frame(shell, cell, look.accent)
            } else {
                board.dashes(shell, cell, look.good)
            }
        }
        if let Some(cell) = self.cursor.filter(|_| !self.view.targets.is_empty()) {
            let useful = self.targets().any(|target| target.cell == cell) || self.pickable().contains(&cell);
            board.brackets(shell, cell, if useful { look.accent } else { look.faint });
        }
    }

    fn draw_preview_below(&self, board: &Board, shell: &mut Shell, preview: &Preview) {
        preview.falls.into_iter().for_each(|cell| board.dashes(shell, cell, shell.look.bad));
        preview.onward.iter().for_each(|&cell| board.dot(shell, cell, shell.look.accent));
        if let Some((_, cell)) = preview.lands.as_ref().filter(|(_, cell)| Some(*cell) != self.cursor) {
            board.frame(shell, *cell, if preview.blocked.is_some() { shell.look.bad } else { shell.look.text });
        }
    }

    fn draw_preview_above(&self, board: &Board, shell: &mut Shell, preview: &Preview) {
        let (Some((id, cell)), geometry, look) = (&preview.lands, board.geometry, shell.look) else { return };
        if let Some(piece) = self.view.pieces.iter().find(|piece| piece.id == *id && piece.cell != *cell) {
            board.draw_piece(shell, piece, Stance { opacity: 0.55, ..Stance::at(geometry.feet(*cell)) });
        }
        if let Some((right, down)) = preview.blocked.map(|way| way.offset()) {
            let flatten = if geometry.grid.shape == Shape::Hex && right != 0 { 0.58 } else { 1.0 };
            board.badge(
                shell,
                "ui/blocked",
                *cell,
                0.46,
                vec2(right as f32, down as f32 * flatten).normalized() * 0.55,
            );
        }
        if let Some((points, pointed)) = preview.points.zip(self.cursor) {
            let colour = if points > 0 { look.good } else { look.bad };
            let words = board.painter.layout_no_wrap(signed(points), look.heading(20.0), colour);
            let tag = Align2::CENTER_BOTTOM.anchor_size(
                geometry.centre(pointed) - vec2(0.0, 0.36 * geometry.width),
                words.size() + vec2(12.0, 0.0),
            );
            board.painter.rect(tag, 8.0, look.night, Stroke::new(1.5_f32, colour), StrokeKind::Outside);
            board.painter.galley(tag.min + vec2(6.0, 0.0), words, colour);
        }
    }

    /// The arrow of a hint or a lesson, and the cursor of a power.
    fn draw_guide(&self, board: &Board, shell: &mut Shell) {
        if let Some(target) =
            self.guide().and_then(|wish| self.view.targets.iter().find(|target| target.wish.eq_ignore_ascii_case(wish)))
        {
            let cell = match target.needs {
                Needs::Piece(piece) if self.chosen != target.needs => piece,
                _ => target.cell,
            };
            if cell != target.cell {
                board.frame(shell, target.cell, shell.look.accent);
            }
            board.badge(shell, "ui/hint", cell, 0.55, vec2(0.0, -0.48));
        }
        let aiming = self
            .view
            .actions
            .iter()
            .find(|action| self.chosen == Needs::Action(action.id.clone()))
            .and_then(|action| action.cursor.as_ref());
        if let Some((art, cell)) = aiming.zip(self.cursor) {
            board.badge(shell, art, cell, 0.95, Vec2::ZERO);
        }
    }

    fn stance(&self, piece: &Piece, place_in_list: usize, geometry: &Geometry, shell: &Shell) -> Stance<'static> {
        let (still, calm) = (Stance::at(geometry.feet(piece.cell)), shell.settings.reduced_motion);
        let Some(beat) = self.animator.beats.iter().find(|beat| beat.piece.as_ref() == Some(&piece.id)) else {
            let lift = if self.chosen == Needs::Piece(piece.cell) { 0.12 } else { 0.0 };
            let breath = if self.is_restless(shell) {
                (shell.now * 2.2 + place_in_list as f64).sin() as f32 * 0.015
            } else {
                0.0
            };
            let poses = if self.is_restless(shell) && is_blinking(shell.now, place_in_list) { "blink" } else { "" };
            return Stance { lift, stretch: vec2(1.0 - breath, 1.0 + breath), poses, ..still };
        };
        let (part, from) = (beat.progress(shell.now), beat.from.map(|cell| geometry.feet(cell)));
        let facing = vec2(if from.is_some_and(|from| from.x > still.feet.x) { -1.0 } else { 1.0 }, 1.0);
        let moving = Stance { poses: "move", stretch: facing, ..still };
        match (beat.motion, from) {
            (Motion::Slide, Some(from)) => {
                Stance { feet: from.lerp(still.feet, ease(part)), lift: (part * PI).sin() * 0.08, ..moving }
            }
            (Motion::Arc, Some(from)) => {
                let height = (part * PI).sin();
                Stance {
                    feet: from.lerp(still.feet, part),
                    lift: height * 0.75,
                    stretch: facing * (1.0 + 0.12 * height),
                    turn: (part - 0.5) * 0.4 * facing.x * height,
                    ..moving
                }
            }
            (Motion::Warp, _) => {
                let (feet, there) = from.map_or((still.feet, part), |from| {
                    (if part < 0.5 { from } else { still.feet }, (2.0 * part - 1.0).abs())
                });
                Stance {
                    feet,
                    opacity: there,
                    stretch: if calm { still.stretch } else { vec2(0.2 + 0.8 * there, 1.6 - 0.6 * there) },
                    poses: "move",
                    ..still
                }
            }
            (Motion::Slide | Motion::Arc, None) => {
                Stance { lift: (1.0 - part).powi(2) * 1.2, opacity: (part * 3.0).min(1.0), ..still }
            }
            (Motion::Bump, _) => Stance {
                feet: still.feet + vec2((part * 22.0).sin() * (1.0 - part) * 0.12 * geometry.width, 0.0),
                poses: "blink",
                ..still
            },
            (Motion::Fall, _) if calm => Stance { opacity: 1.0 - part, ..still },
            (Motion::Fall, _) => Stance {
                stretch: Vec2::splat(1.0 - ease(part)),
                turn: part * part * 5.0,
                opacity: 1.0 - part * part,
                ..moving
            },
            _ => still,
        }
    }
}
