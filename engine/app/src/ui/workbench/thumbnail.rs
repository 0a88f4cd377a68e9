//! A small picture of a level.

use cavein_host::editing::{Canvas, Palette};
use egui::{Rect, Ui};

use crate::ui::board::{Board, Geometry, Transform};
use crate::ui::kit::gfx::Gfx;

/// Cells are drawn at one of a few widths, since each width needs its own pictures. Below the least, they are plain.
const WIDTHS: [f32; 5] = [24.0, 16.0, 12.0, 9.0, 6.0];

pub(super) fn draw(ui: &Ui, gfx: &Gfx, palette: &Palette, canvas: &Canvas, area: Rect) {
    if !ui.is_rect_visible(area) {
        return;
    }
    let unit = Geometry { grid: canvas.grid, width: 1.0, corner: area.min }.bounds().size();
    let most = (area.size() / unit).min_elem();
    let pictured = WIDTHS.into_iter().find(|&width| width <= most);
    let width = pictured.unwrap_or(most);
    let geometry = Geometry { grid: canvas.grid, width, corner: (area.center() - unit * width / 2.0).round() };
    let painter = ui.painter_at(area.expand(2.0));
    let board = Board::new(gfx, &painter, geometry);
    let brushes = canvas.grid.cells().zip(&canvas.cells);
    let tiles = brushes.filter_map(|(cell, &brush)| Some((cell, &palette.brushes.get(brush)?.tile)));
    if pictured.is_none() {
        let style = gfx.style;
        let standing = tiles.filter(|(_, tile)| tile.ground.is_some());
        board.tint_cells(
            standing.map(|(cell, tile)| (cell, if tile.item.is_some() { style.faint } else { style.border })),
        );
        return;
    }
    board.draw_tiles(tiles);
    for piece in palette.pieces(canvas) {
        board.draw_piece(&piece, Transform::at(geometry.feet(piece.cell)));
    }
}
