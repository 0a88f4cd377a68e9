//! Drawing the canvas, with its rulers and whatever the page in sight lays over it.

use std::collections::BTreeSet;

use cavein_host::editing::{Canvas, Palette};
use cavein_rules::view::Tile;
use cavein_rules::{Cell, Message};
use egui::{Align2, Color32, Painter, Rect, Shape, Stroke, Ui, pos2, vec2};

use super::state::{Editor, Page};
use super::tools::Tool;
use crate::ui::board::{Board, Geometry, Transform};
use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::sprite::Sprite;
use crate::ui::workbench::context::Context;

/// On a finer grid than this, outlines of the empty cells would cost more than they tell.
const MOST_OUTLINES: usize = 1_200;
/// The least room for each letter or number of a ruler.
const RULER_SPACING: f32 = 22.0;

impl Editor {
    pub(super) fn draw(&self, ui: &Ui, cx: &Context, geometry: Geometry, room: Rect) {
        let (gfx, style) = (cx.gfx, cx.gfx.style);
        let (palette, canvas) = (&self.document.palette, &self.document.current.canvas);
        let shown = geometry.bounds().intersect(room);
        let plate = Rect::from_min_max(
            shown.min - vec2(30.0, 26.0),
            shown.max + vec2(8.0, 8.0 + (geometry.height() * 0.15).min(14.0)),
        );
        ui.painter().rect_filled(plate, 8.0, style.night.gamma_multiply(0.85));
        let painter = ui.painter_at(if self.camera.is_zoomed() { room } else { ui.max_rect() });
        let board = Board::new(gfx, &painter, geometry);
        let page = if self.is_in_hand { self.page } else { Page::Details };
        match page {
            Page::Solution if self.analysis.draw_step(&board) => {}
            Page::Suggestions if let Some(variant) = self.suggester.pointed(canvas.grid) => {
                draw_canvas(&board, palette, variant);
                for cell in variant.differences(canvas) {
                    board.frame(cell, style.accent);
                }
            }
            _ => self.draw_painting(&board),
        }
        self.analysis.draw(&board, page);
        match page {
            Page::Paint => tint(&board, &self.selection, style.accent.gamma_multiply(0.45)),
            Page::Suggestions => self.draw_locks(&board),
            Page::Playtests => self.playtests.draw(&board),
            Page::Details | Page::Solution => {}
        }
        if let Some(cell) = self.pointed_cell() {
            board.brackets(cell, style.accent);
        }
        self.draw_rulers(ui.painter(), gfx, geometry, shown);
        self.draw_status(ui, gfx);
    }

    /// With what is about to be pasted in its place.
    fn draw_painting(&self, board: &Board) {
        let (palette, canvas) = (&self.document.palette, &self.document.current.canvas);
        let is_pasting = self.tool_in_hand() == Tool::Paste && self.gesture.is_none();
        let Some((clip, cell)) = self.copied.as_ref().filter(|_| is_pasting).zip(self.pointed_cell()) else {
            return draw_canvas(board, palette, canvas);
        };
        let mut pasted = canvas.clone();
        let covered = clip.clone().placed(cell).paste(&mut pasted);
        draw_canvas(board, palette, &pasted);
        tint(board, &covered, board.gfx.style.good.gamma_multiply(0.35));
    }

    fn draw_locks(&self, board: &Board) {
        let geometry = board.geometry;
        tint(board, &self.locked, board.gfx.style.night.gamma_multiply(0.5));
        let locked = self.locked.iter().filter(|&&cell| geometry.grid.contains(cell));
        let places = locked.map(|&cell| geometry.centre(cell) + vec2(0.24, -0.22) * geometry.width);
        let sprite = Sprite::new("ui/lock", (geometry.width * 0.34).max(6.0));
        board.gfx.draw_copies(board.painter, sprite, places);
    }

    fn draw_rulers(&self, painter: &Painter, gfx: &Gfx, geometry: Geometry, shown: Rect) {
        let (grid, pointed) = (geometry.grid, self.pointed_cell());
        let every = (RULER_SPACING / geometry.height()).ceil() as usize;
        let write = |place, anchor, text: String, is_pointed: bool| {
            let colour = if is_pointed { gfx.style.accent } else { gfx.style.faint };
            painter.text(place, anchor, text, egui::FontId::proportional(14.0), colour);
        };
        for cell in (0..grid.columns).step_by(every).map(|column| Cell { column, row: 0 }) {
            let across = geometry.centre(cell).x;
            if shown.x_range().contains(across) {
                let is_pointed = pointed.is_some_and(|pointed| pointed.column == cell.column);
                write(pos2(across, shown.top() - 13.0), Align2::CENTER_CENTER, cell.column_name(), is_pointed);
            }
        }
        for cell in (0..grid.rows).step_by(every).map(|row| Cell { column: 0, row }) {
            let down = geometry.centre(cell).y;
            if shown.y_range().contains(down) {
                let is_pointed = pointed.is_some_and(|pointed| pointed.row == cell.row);
                write(pos2(shown.left() - 15.0, down), Align2::CENTER_CENTER, (cell.row + 1).to_string(), is_pointed);
            }
        }
    }

    /// The cell pointed at, and what is on it.
    fn draw_status(&self, ui: &Ui, gfx: &Gfx) {
        let Some(cell) = self.pointed_cell() else { return };
        let canvas = &self.document.current.canvas;
        let brush = self.document.palette.brushes.get(canvas.cells[canvas.grid.index(cell)]);
        let name = brush.map(|brush| gfx.text(&brush.name)).unwrap_or_default();
        let mut text = gfx.say(&Message::new("bench.paint.pointed").with("cell", cell).with("brush", name));
        if let Some([columns, rows]) = self.dragged_size() {
            text += &format!("   {columns} × {rows}");
        }
        let words = ui.painter().layout_no_wrap(text, gfx.style.body(16.0), gfx.style.text);
        let area = Align2::LEFT_BOTTOM.anchor_size(ui.max_rect().left_bottom() + vec2(14.0, -7.0), words.size());
        ui.painter().rect_filled(area.expand2(vec2(8.0, 2.0)), 6.0, gfx.style.night);
        ui.painter().galley(area.min, words, gfx.style.text);
    }
}

fn draw_canvas(board: &Board, palette: &Palette, canvas: &Canvas) {
    let geometry = board.geometry;
    let cells = canvas.grid.cells().zip(&canvas.cells);
    let tiles: Vec<(Cell, &Tile)> =
        cells.filter_map(|(cell, &brush)| Some((cell, &palette.brushes.get(brush)?.tile))).collect();
    let is_in_sight = |cell: Cell| board.painter.clip_rect().expand(geometry.width).contains(geometry.centre(cell));
    let empty = tiles.iter().filter(|(cell, tile)| tile.ground.is_none() && is_in_sight(*cell));
    let stroke = Stroke::new(1.0_f32, board.gfx.style.raised);
    for (cell, _) in empty.take(MOST_OUTLINES) {
        board.painter.add(Shape::closed_line(geometry.outline(*cell, 0.85), stroke));
    }
    board.draw_tiles(tiles.into_iter());
    for piece in palette.pieces(canvas) {
        board.draw_piece(&piece, Transform::at(geometry.feet(piece.cell)));
    }
}

fn tint(board: &Board, cells: &BTreeSet<Cell>, colour: Color32) {
    board.tint_cells(cells.iter().map(|&cell| (cell, colour)));
}
