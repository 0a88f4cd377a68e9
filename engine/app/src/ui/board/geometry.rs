//! Where a grid's cells are on the screen.

use std::f32::consts::FRAC_PI_3;

use cavein_rules::{Cell, Grid, Shape};
use egui::{Pos2, Rect, Vec2, vec2};

const WIDEST_CELL: f32 = 150.0;
const HEX_HEIGHT: f32 = 0.866;

/// Room, in cells, for pieces that leap from the top row and edges that hang below the bottom one.
const ABOVE: f32 = 0.15;
const BELOW: f32 = 0.2;

#[derive(Clone, Copy)]
pub(crate) struct Geometry {
    pub(crate) grid: Grid,
    /// A cell's width, in points.
    pub(crate) width: f32,
    pub(crate) corner: Pos2,
}

impl Geometry {
    /// Cells are a whole number of pixels wide, so that each is drawn alike.
    pub(crate) fn fit(grid: Grid, area: Rect, pixels_per_point: f32) -> Self {
        let cells = Self { grid, width: 1.0, corner: Pos2::ZERO }.bounds().size() + vec2(0.0, ABOVE + BELOW);
        let width =
            ((area.size() / cells).min_elem().min(WIDEST_CELL) * pixels_per_point).floor().max(1.0) / pixels_per_point;
        Self { grid, width, corner: area.center() - cells * width / 2.0 + vec2(0.0, ABOVE * width) }
    }

    pub(crate) fn height(&self) -> f32 {
        if self.grid.shape == Shape::Hex { self.width * HEX_HEIGHT } else { self.width }
    }

    pub(crate) fn bounds(&self) -> Rect {
        let (columns, rows) = (f32::from(self.grid.columns), f32::from(self.grid.rows));
        let cells = if self.grid.shape == Shape::Hex {
            vec2(0.25 + 0.75 * columns, rows + if columns > 1.0 { 0.5 } else { 0.0 })
        } else {
            vec2(columns, rows)
        };
        Rect::from_min_size(self.corner, cells * vec2(self.width, self.height()))
    }

    pub(crate) fn centre(&self, cell: Cell) -> Pos2 {
        let (column, row) = (f32::from(cell.column), f32::from(cell.row));
        let place = if self.grid.shape == Shape::Hex {
            vec2(0.75 * column, row + f32::from(cell.column % 2) / 2.0)
        } else {
            vec2(column, row)
        };
        self.corner + (place + Vec2::splat(0.5)) * vec2(self.width, self.height())
    }

    /// Where a piece stands.
    pub(crate) fn feet(&self, cell: Cell) -> Pos2 {
        self.centre(cell) + vec2(0.0, self.height() * 0.39)
    }

    /// The width at which a picture of this height over width stays within its cell.
    pub(crate) fn piece_width(&self, aspect: f32) -> f32 {
        // A hexagon's figure may use the thickness of the floor behind it.
        let (widest, tallest) = if self.grid.shape == Shape::Hex { (0.86, 0.98) } else { (0.96, 0.98) };
        self.width * (tallest / aspect).min(widest)
    }

    /// A cell's corners, drawn in towards its centre by `scale`.
    pub(crate) fn outline(&self, cell: Cell, scale: f32) -> Vec<Pos2> {
        let corners: Vec<Vec2> = match self.grid.shape {
            Shape::Hex => (0..6).map(|corner| Vec2::angled(corner as f32 * FRAC_PI_3)).collect(),
            Shape::Square => vec![vec2(-1.0, -1.0), vec2(1.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)],
        };
        corners.into_iter().map(|corner| self.centre(cell) + corner * self.width * scale / 2.0).collect()
    }

    pub(crate) fn cell_at(&self, place: Pos2) -> Option<Cell> {
        let across = (place.x - self.corner.x) / self.width / if self.grid.shape == Shape::Hex { 0.75 } else { 1.0 };
        let (column, row) = (
            across.floor().clamp(-9.0, 99.0) as i32,
            ((place.y - self.corner.y) / self.height()).floor().clamp(-9.0, 99.0) as i32,
        );
        let near = [(0, 0), (-1, 0), (0, -1), (-1, -1)]
            .into_iter()
            .filter_map(|(right, down)| self.grid.offset(Cell { column: 0, row: 0 }, column + right, row + down));
        let holds = |&cell: &Cell| {
            let away = (place - self.centre(cell)).abs() / self.width;
            away.y <= self.height() / self.width / 2.0
                && away.x <= 0.5 - if self.grid.shape == Shape::Hex { away.y / (2.0 * HEX_HEIGHT) } else { 0.0 }
        };
        near.into_iter().find(holds)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_just_inside_any_corner_picks_that_cell() {
        for (shape, columns, rows) in [(Shape::Hex, 13, 9), (Shape::Square, 64, 64), (Shape::Hex, 1, 1)] {
            let area = Rect::from_min_size(egui::pos2(30.0, 70.0), vec2(800.0, 500.0));
            let geometry = Geometry::fit(Grid { shape, columns, rows }, area, 1.5);
            assert!(area.contains_rect(geometry.bounds()));
            for cell in geometry.grid.cells() {
                assert!(
                    geometry.outline(cell, 0.95).into_iter().all(|place| geometry.cell_at(place) == Some(cell)),
                    "{cell}"
                );
            }
            assert_eq!(geometry.cell_at(geometry.bounds().max + Vec2::splat(2.0)), None);
        }
    }
}
