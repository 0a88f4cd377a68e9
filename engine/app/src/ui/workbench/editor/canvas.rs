//! The level editor's canvas: painting by mouse and by keys.

use cavein_host::content::Command;
use cavein_rules::view::Tile;
use cavein_rules::{Cell, Direction};
use egui::{Pos2, Sense, Shape, Stroke, Ui, Vec2};

use super::state::{BrushStroke, Editor};
use crate::ui::board::{Board, Geometry, Transform};
use crate::ui::kit::keymap::direction;
use crate::ui::workbench::context::Context;

/// On a finer grid than this, outlines of the empty cells would cost more than they tell.
const MOST_OUTLINES: usize = 1_200;

impl Editor {
    /// True if the command was the editor's to obey.
    pub(crate) fn obey(&mut self, command: Command, cx: &mut Context) -> bool {
        match command {
            Command::Undo => self.document.undo(&mut cx.actions),
            Command::Redo => self.document.redo(&mut cx.actions),
            Command::Save => self.save(cx),
            Command::Choose if let Some(cell) = self.pointed_cell() => {
                let before = self.document.current.canvas.clone();
                self.paint(cell, self.brush);
                self.document.commit(before, &mut cx.actions);
            }
            Command::Choose => self.cursor = Some(self.document.current.canvas.grid.cell(0)),
            _ if let Some(way) = direction(command) => self.move_cursor(way),
            _ => return false,
        }
        true
    }

    /// A change of size can leave the cursor off the canvas.
    fn pointed_cell(&self) -> Option<Cell> {
        self.cursor.filter(|&cell| self.document.current.canvas.grid.contains(cell))
    }

    fn move_cursor(&mut self, way: Direction) {
        let grid = self.document.current.canvas.grid;
        let (right, down) = way.offset();
        self.cursor = Some(match self.pointed_cell() {
            Some(cell) => grid.step(cell, way).or(grid.offset(cell, right, down)).unwrap_or(cell),
            None => grid.cell(0),
        });
    }

    fn paint(&mut self, cell: Cell, brush: usize) {
        let (palette, canvas) = (&self.document.palette, &mut self.document.current.canvas);
        if let Some(start) = brush.checked_sub(palette.brushes.len()).and_then(|at| palette.starts.get(at)) {
            canvas.starts.insert(start.key.to_string(), cell);
        } else {
            canvas.cells[canvas.grid.index(cell)] = brush.min(palette.brushes.len() - 1);
        }
    }

    fn drag_brush(&mut self, brush: usize, to: Pos2, geometry: Geometry) {
        let canvas = &self.document.current.canvas;
        let stroke = self.stroke.get_or_insert_with(|| BrushStroke { before: canvas.clone(), last_place: to });
        let from = stroke.last_place;
        stroke.last_place = to;
        // A quick stroke covers many cells between two frames.
        let steps = (from.distance(to) / geometry.width * 4.0).ceil().clamp(1.0, 1000.0);
        for step in 0..=steps as usize {
            if let Some(cell) = geometry.cell_at(from.lerp(to, step as f32 / steps)) {
                self.paint(cell, brush);
            }
        }
    }

    pub(crate) fn show_canvas(&mut self, ui: &mut Ui, cx: &mut Context, in_menu: bool) {
        let area = ui.max_rect().shrink(18.0);
        let geometry = Geometry::fit(self.document.current.canvas.grid, area, ui.pixels_per_point());
        self.geometry = Some(geometry);
        let response = ui.interact(area, ui.scope_id().with("canvas"), Sense::CLICK | Sense::DRAG);
        if ui.input(|input| input.pointer.delta() != Vec2::ZERO) {
            self.cursor = response.hover_pos().and_then(|place| geometry.cell_at(place));
        }
        if let Some(place) = response.interact_pointer_pos()
            && response.is_pointer_button_down_on()
            && !in_menu
        {
            ui.memory_mut(|memory| memory.stop_text_input());
            let erasing = ui.input(|input| input.pointer.secondary_down());
            let brush = if erasing { self.document.palette.blank(1, 1).cells[0] } else { self.brush };
            self.drag_brush(brush, place, geometry);
        } else {
            if let Some(stroke) = self.stroke.take() {
                self.document.commit(stroke.before, &mut cx.actions);
            }
            self.analysis.update(self.options(cx), cx.gfx, &mut cx.actions);
        }
        self.draw(&Board::new(cx.gfx, ui.painter(), geometry));
    }

    fn draw(&self, board: &Board) {
        let (palette, canvas) = (&self.document.palette, &self.document.current.canvas);
        let (geometry, style) = (board.geometry, board.gfx.style);
        board.painter.rect_filled(geometry.bounds().expand(8.0), 8.0, style.night.gamma_multiply(0.75));
        let cells = canvas.grid.cells().zip(&canvas.cells);
        let tiles: Vec<(Cell, &Tile)> =
            cells.filter_map(|(cell, &brush)| Some((cell, &palette.brushes.get(brush)?.tile))).collect();
        for (cell, _) in tiles.iter().filter(|(_, tile)| tile.ground.is_none()).take(MOST_OUTLINES) {
            board.painter.add(Shape::closed_line(geometry.outline(*cell, 0.85), Stroke::new(1.0_f32, style.raised)));
        }
        board.draw_tiles(tiles.into_iter());
        for piece in palette.pieces(canvas) {
            board.draw_piece(&piece, Transform::at(geometry.feet(piece.cell)));
        }
        self.analysis.draw(board, self.shows_route);
        if let Some(cell) = self.pointed_cell() {
            board.brackets(cell, style.accent);
        }
    }
}
