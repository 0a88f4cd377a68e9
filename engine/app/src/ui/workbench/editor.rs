//! The level editor's canvas: painting, its own undo, and the draft that outlives the process.

use std::mem::replace;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cavein_host::content::Command;
use cavein_host::editing::{Canvas, Draft, DraftFile, Palette};
use cavein_host::session::{Options, Session, Sketch};
use cavein_rules::view::Tile;
use cavein_rules::{Cell, Message, Seed};
use egui::{Color32, Sense, Stroke, Ui};

use super::appraisal::Appraisal;
use crate::ui::board::{Board, Geometry, Stance};
use crate::ui::play::direction;
use crate::ui::shell::Shell;

const UNDO_STEPS: usize = 500;

/// On a finer grid than this, outlines of the empty cells would cost more than they tell.
const MOST_OUTLINES: usize = 1_200;

/// A canvas, and the layout that it stood for.
pub(super) struct Moment {
    pub(super) canvas: Canvas,
    pub(super) id: String,
    pub(super) began_from: Option<Sketch>,
    pub(super) copy_of: Option<String>,
}

pub(super) struct Editor {
    pub(super) game: String,
    pub(super) easel: Arc<Palette>,
    pub(super) id: String,
    pub(super) canvas: Canvas,
    /// What the files held under `id` when it was last loaded or saved.
    pub(super) began_from: Option<Sketch>,
    /// The layout whose other keys it takes, if it is saved under a new id.
    pub(super) copy_of: Option<String>,
    draft_file: DraftFile,
    /// The ids of drafts that other windows left, by their files.
    pub(super) other_drafts: Vec<(PathBuf, String)>,
    /// What has just been saved, until the reload brings it back.
    pub(super) in_flight: Option<Sketch>,
    /// There is painting here that is in no file.
    pub(super) unsaved: bool,
    /// A brush's place in the easel; past the brushes come the starts.
    pub(super) brush: usize,
    /// The numbered level whose powers apply.
    pub(super) level: u32,
    pub(super) playtesting: bool,
    pub(super) shows_route: bool,
    pub(super) appraisal: Appraisal,
    pub(super) geometry: Option<Geometry>,
    /// A starting point that has been chosen once, over unsaved work.
    pub(super) abandoning: Option<usize>,
    undo: Vec<Moment>,
    redo: Vec<Moment>,
    /// The canvas before the stroke now being made, and the last place that it touched.
    stroke: Option<(Canvas, egui::Pos2)>,
    cursor: Option<Cell>,
}

impl Editor {
    pub(super) fn new(session: &Session, shell: &mut Shell) -> Option<Self> {
        let content = session.content();
        let easel = content.features.palette.clone()?;
        let played = session
            .options()
            .layout
            .as_deref()
            .or(content.usual_layout())
            .filter(|_| session.options().daily.is_none());
        let id = played.map_or_else(|| unused_id(shell, &content.id), String::from);
        let began_from = content.sketch(&id);
        // A game that has outlived a change of palette has a map that can no longer be painted.
        let canvas = easel.canvas(&began_from.clone().unwrap_or(session.sketch())).unwrap_or_else(|| easel.blank(5, 5));
        let mut editor = Self {
            game: content.id.clone(),
            copy_of: None,
            draft_file: DraftFile::new(&shell.home, &content.id),
            other_drafts: Vec::new(),
            level: if content.depth() > 1 { session.position().stage() } else { 1 },
            in_flight: None,
            brush: 1.min(easel.brushes.len() - 1),
            playtesting: false,
            shows_route: false,
            appraisal: Appraisal::default(),
            geometry: None,
            abandoning: None,
            undo: Vec::new(),
            redo: Vec::new(),
            stroke: None,
            cursor: None,
            easel,
            id,
            canvas,
            began_from,
            unsaved: false,
        };
        editor.recover_draft(None, shell);
        Some(editor)
    }

    /// Takes up the draft in this file, or else the newest. Whatever is unsaved here stays in its own file.
    pub(super) fn recover_draft(&mut self, wanted: Option<&Path>, shell: &mut Shell) {
        let mut found = None;
        self.other_drafts.clear();
        for (file, draft) in shell.store(|shell, troubles| DraftFile::unclaimed(&shell.home, &self.game, troubles)) {
            match self.easel.canvas_from(&draft.sketch, &draft.symbols) {
                None => shell
                    .warn(&Message::new("bench.draft_kept").with("id", &draft.id).with("file", file.path().display())),
                Some(canvas) if found.is_none() && wanted.is_none_or(|path| path == file.path()) => {
                    found = Some((file, draft, canvas))
                }
                Some(_) => self.other_drafts.push((file.path().into(), draft.id)),
            }
        }
        let Some((file, Draft { id, began_from, copy_of, .. }, canvas)) = found else { return };
        if self.unsaved {
            self.other_drafts.push((self.draft_file.path().into(), self.id.clone()));
        }
        self.swap(Moment { canvas, id, began_from, copy_of });
        self.draft_file = file;
        self.unsaved = true;
        self.undo.clear();
        self.redo.clear();
        shell.tell(&Message::new("bench.recovered"));
    }

    /// Takes up the palette as it now is, unless that would lose some of the painting.
    pub(super) fn follow_palette(&mut self, easel: Arc<Palette>) {
        let legend = self.easel.legend();
        if !legend.iter().eq(&easel.legend()) {
            let Some(canvas) = easel.repainted(&self.canvas, &legend) else { return };
            self.canvas = canvas;
            for history in [&mut self.undo, &mut self.redo] {
                history.retain_mut(|moment| {
                    easel.repainted(&moment.canvas, &legend).map(|canvas| moment.canvas = canvas).is_some()
                });
            }
        }
        self.easel = easel;
    }

    pub(super) fn sketch(&self) -> Sketch {
        self.easel.sketch(&self.canvas)
    }

    /// A game on the canvas as it stands. Its random keys are always the same, so that the route drawn can be played.
    pub(super) fn options(&self, shell: &Shell) -> Options {
        Options {
            layout: Some(self.copy_of.clone().filter(|_| self.began_from.is_none()).unwrap_or(self.id.clone())),
            sketch: Some(self.sketch()),
            level: self.level,
            ..shell.options_for(&self.game).with_seed(Seed(1))
        }
    }

    /// Makes one undoable change.
    pub(super) fn replace(&mut self, canvas: Canvas, shell: &mut Shell) {
        let before = replace(&mut self.canvas, canvas);
        self.finish_change(before, shell);
    }

    /// Takes up a layout, as one undoable change.
    pub(super) fn switch_to(&mut self, layout: Moment, shell: &mut Shell) {
        let before = self.swap(layout);
        self.remember(before, shell);
    }

    fn swap(&mut self, moment: Moment) -> Moment {
        self.in_flight = None;
        Moment {
            canvas: replace(&mut self.canvas, moment.canvas),
            id: replace(&mut self.id, moment.id),
            began_from: replace(&mut self.began_from, moment.began_from),
            copy_of: replace(&mut self.copy_of, moment.copy_of),
        }
    }

    fn finish_change(&mut self, canvas: Canvas, shell: &mut Shell) {
        if canvas != self.canvas {
            let before = Moment {
                canvas,
                id: self.id.clone(),
                began_from: self.began_from.clone(),
                copy_of: self.copy_of.clone(),
            };
            self.remember(before, shell);
        }
    }

    fn remember(&mut self, before: Moment, shell: &mut Shell) {
        self.undo.drain(..self.undo.len().saturating_sub(UNDO_STEPS));
        self.undo.push(before);
        (self.redo, self.abandoning) = (Vec::new(), None);
        self.keep_draft(shell);
    }

    pub(super) fn keep_draft(&mut self, shell: &mut Shell) {
        let sketch = self.sketch();
        self.unsaved = self.in_flight.as_ref().or(self.began_from.as_ref()) != Some(&sketch);
        match (shell.live, self.unsaved) {
            (false, _) => {}
            (true, false) => self.draft_file.discard(),
            (true, true) => {
                let draft = Draft {
                    id: self.id.clone(),
                    sketch,
                    began_from: self.began_from.clone(),
                    copy_of: self.copy_of.clone(),
                    symbols: self.easel.legend(),
                };
                self.draft_file.keep(&draft).unwrap_or_else(|trouble| shell.warn(&trouble));
            }
        }
    }

    /// Undoes or redoes one change.
    pub(super) fn travel(&mut self, back: bool, shell: &mut Shell) {
        let Some(mut moment) = (if back { self.undo.pop() } else { self.redo.pop() }) else {
            return;
        };
        // A save made since is not undone, so for the same layout what the files hold stays known.
        if moment.id == self.id {
            moment.began_from = self.in_flight.clone().or(self.began_from.clone());
        }
        let left = self.swap(moment);
        if back { &mut self.redo } else { &mut self.undo }.push(left);
        self.keep_draft(shell);
    }

    pub(super) fn obey(&mut self, command: Command, shell: &mut Shell) -> bool {
        let grid = self.canvas.grid;
        match (command, self.cursor.filter(|&cell| grid.contains(cell)), direction(command)) {
            (Command::Undo | Command::Redo, ..) => self.travel(command == Command::Undo, shell),
            (Command::Save, ..) => self.save(shell),
            (Command::Choose, Some(cell), _) => {
                let before = self.canvas.clone();
                self.paint(cell, self.brush);
                self.finish_change(before, shell);
            }
            (_, Some(cell), Some(way)) => {
                self.cursor = grid.step(cell, way).or(grid.offset(cell, way.offset().0, way.offset().1)).or(Some(cell))
            }
            (Command::Choose, None, _) | (_, None, Some(_)) => self.cursor = Some(grid.cell(0)),
            _ => return false,
        }
        true
    }

    fn paint(&mut self, cell: Cell, brush: usize) {
        match brush.checked_sub(self.easel.brushes.len()).and_then(|at| self.easel.starts.get(at)) {
            Some(start) => self.canvas.starts.extend([(start.key.to_string(), cell)]),
            None => self.canvas.cells[self.canvas.grid.index(cell)] = brush.min(self.easel.brushes.len() - 1),
        }
    }

    pub(super) fn show_canvas(&mut self, ui: &mut Ui, shell: &mut Shell, covered: bool) {
        let (area, painter) = (ui.max_rect().shrink(18.0), ui.painter().clone());
        let geometry = Geometry::fit(self.canvas.grid, area, ui.pixels_per_point());
        self.geometry = Some(geometry);
        let response = ui.interact(area, ui.scope_id().with("canvas"), Sense::CLICK | Sense::DRAG);
        if ui.input(|input| input.pointer.delta() != egui::Vec2::ZERO) {
            self.cursor = response.hover_pos().and_then(|place| geometry.cell_at(place));
        }
        match response.interact_pointer_pos().filter(|_| response.is_pointer_button_down_on() && !covered) {
            Some(place) => {
                ui.memory_mut(|memory| memory.stop_text_input());
                let from = replace(&mut self.stroke.get_or_insert_with(|| (self.canvas.clone(), place)).1, place);
                let brush = if ui.input(|input| input.pointer.secondary_down()) {
                    self.easel.blank(1, 1).cells[0]
                } else {
                    self.brush
                };
                // A quick stroke covers many cells between two frames.
                let steps = (from.distance(place) / geometry.width * 4.0).ceil().clamp(1.0, 1000.0);
                (0..=steps as usize)
                    .filter_map(|step| geometry.cell_at(from.lerp(place, step as f32 / steps)))
                    .for_each(|cell| self.paint(cell, brush));
            }
            None => self.stroke.take().into_iter().for_each(|(before, _)| self.finish_change(before, shell)),
        }
        if self.stroke.is_none() {
            self.appraisal.keep_up_with(self.options(shell), shell);
        }

        let board = Board { painter: &painter, geometry, tint: Color32::WHITE, opacity: 1.0 };
        painter.rect_filled(geometry.bounds().expand(8.0), 8.0, shell.look.night.gamma_multiply(0.75));
        let tiles: Vec<(Cell, &Tile)> = self
            .canvas
            .grid
            .cells()
            .zip(&self.canvas.cells)
            .filter_map(|(cell, &brush)| Some((cell, &self.easel.brushes.get(brush)?.tile)))
            .collect();
        for (cell, _) in tiles.iter().filter(|(_, tile)| tile.ground.is_none()).take(MOST_OUTLINES) {
            painter
                .add(egui::Shape::closed_line(geometry.outline(*cell, 0.85), Stroke::new(1.0_f32, shell.look.raised)));
        }
        board.draw_tiles(shell, tiles.into_iter());
        self.easel
            .pieces(&self.canvas)
            .iter()
            .for_each(|piece| board.draw_piece(shell, piece, Stance::at(geometry.feet(piece.cell))));
        self.appraisal.draw(&board, shell, self.shows_route);
        self.cursor
            .into_iter()
            .filter(|&cell| self.canvas.grid.contains(cell))
            .for_each(|cell| board.brackets(shell, cell, shell.look.accent));
    }
}

pub(super) fn unused_id(shell: &Shell, game: &str) -> String {
    let taken = |id: &String| shell.pack.games.get(game).is_some_and(|content| content.sketch(id).is_some());
    (1..).map(|number| format!("draft-{number}")).find(|id| !taken(id)).unwrap_or_default()
}
