//! The level editor's shapes: fills and boxes, and pieces of a canvas that are moved, mirrored and turned.

use std::collections::BTreeSet;

use cavein_rules::{Cell, Direction, Grid, Shape};

use crate::kind::{Canvas, Palette};

/// A place on axes along which equal steps have equal parts, so that a piece of a hex map keeps its shape wherever it
/// is put.
type Point = (i32, i32);

fn point(shape: Shape, cell: Cell) -> Point {
    let column = i32::from(cell.column);
    (column, i32::from(cell.row) - slant(shape, column))
}

fn slant(shape: Shape, column: i32) -> i32 {
    if shape == Shape::Hex { column.div_euclid(2) } else { 0 }
}

fn cell(grid: Grid, (across, down): Point) -> Option<Cell> {
    grid.offset(Cell { column: 0, row: 0 }, across, down + slant(grid.shape, across))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Turn {
    /// Left for right.
    Mirror,
    /// Top for bottom.
    Flip,
    /// By a quarter, or by a sixth on hexagons.
    Clockwise,
}

impl Turn {
    fn point(self, shape: Shape, (across, down): Point) -> Point {
        let skew = if shape == Shape::Hex { across } else { 0 };
        match self {
            Self::Mirror => (-across, down + skew),
            Self::Flip => (across, -down - skew),
            Self::Clockwise if shape == Shape::Hex => (-down, across + down),
            Self::Clockwise => (-down, across),
        }
    }

    fn direction(self, shape: Shape, way: Direction) -> Option<Direction> {
        let (grid, middle) = (Grid { shape, columns: 5, rows: 5 }, Cell { column: 2, row: 2 });
        let step = |way: Direction| {
            let (from, to) = (point(shape, middle), point(shape, grid.step(middle, way)?));
            Some((to.0 - from.0, to.1 - from.1))
        };
        let turned = self.point(shape, step(way)?);
        Direction::ALL.into_iter().find(|&other| step(other) == Some(turned))
    }
}

impl Canvas {
    /// The cells of one brush that are joined to this one by their sides.
    pub fn patch_around(&self, start: Cell) -> BTreeSet<Cell> {
        let brush = |cell| self.cells[self.grid.index(cell)];
        let square = [Direction::N, Direction::E, Direction::S, Direction::W];
        let ways: &[Direction] = if self.grid.shape == Shape::Hex { &Direction::HEX } else { &square };
        let (mut patch, mut pending) = (BTreeSet::new(), vec![start]);
        while let Some(cell) = pending.pop() {
            if brush(cell) == brush(start) && patch.insert(cell) {
                pending.extend(ways.iter().filter_map(|&way| self.grid.step(cell, way)));
            }
        }
        patch
    }

    /// The cells from one corner to the other. A `hollow` box has only its edges.
    pub fn box_between(&self, one: Cell, other: Cell, hollow: bool) -> BTreeSet<Cell> {
        let columns = [one.column.min(other.column), one.column.max(other.column)];
        let rows = [one.row.min(other.row), one.row.max(other.row)];
        let is_in = |cell: &Cell| {
            (columns[0]..=columns[1]).contains(&cell.column)
                && (rows[0]..=rows[1]).contains(&cell.row)
                && (!hollow || columns.contains(&cell.column) || rows.contains(&cell.row))
        };
        self.grid.cells().filter(is_in).collect()
    }

    /// The straightest run of neighbours from one cell to the other.
    pub fn line_between(&self, from: Cell, to: Cell) -> BTreeSet<Cell> {
        let (shape, steps) = (self.grid.shape, self.grid.distance(from, to).max(1) as f32);
        let (first, last) = (point(shape, from), point(shape, to));
        let mut line = BTreeSet::new();
        for step in 0..=steps as u32 {
            // The nudge settles ties, always to the same side.
            let along = |from: i32, to: i32| from as f32 + (to - from) as f32 * step as f32 / steps + 1e-3;
            let (across, down) = (along(first.0, last.0), along(first.1, last.1));
            let away = |&(x, y): &Point| {
                let (x, y) = (x as f32 - across, y as f32 - down);
                x * x + y * y + if shape == Shape::Hex { x * y } else { 0.0 }
            };
            let around =
                [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(x, y)| (across.floor() as i32 + x, down.floor() as i32 + y));
            let on_the_grid = around.into_iter().filter(|&place| cell(self.grid, place).is_some());
            line.extend(
                on_the_grid.min_by(|a, b| away(a).total_cmp(&away(b))).and_then(|place| cell(self.grid, place)),
            );
        }
        line
    }
}

/// Cells taken from a canvas, with any pieces that start on them.
#[derive(Clone)]
pub struct Clip {
    shape: Shape,
    cells: Vec<(Point, usize)>,
    starts: Vec<(String, Point)>,
}

impl Clip {
    pub fn copy(canvas: &Canvas, cells: &BTreeSet<Cell>) -> Self {
        let grid = canvas.grid;
        let within = cells.iter().filter(|&&cell| grid.contains(cell));
        let starts = canvas.starts.iter().filter(|(_, cell)| cells.contains(cell));
        Self {
            shape: grid.shape,
            cells: within.map(|&cell| (point(grid.shape, cell), canvas.cells[grid.index(cell)])).collect(),
            starts: starts.map(|(key, &cell)| (key.clone(), point(grid.shape, cell))).collect(),
        }
    }

    /// As `copy`, leaving blank cells behind.
    pub fn cut(palette: &Palette, canvas: &mut Canvas, cells: &BTreeSet<Cell>) -> Self {
        let (clip, grid) = (Self::copy(canvas, cells), canvas.grid);
        for &cell in cells.iter().filter(|&&cell| grid.contains(cell)) {
            canvas.cells[grid.index(cell)] = palette.blank;
        }
        clip
    }

    /// A copy is of the ground alone, since each piece has one start.
    pub fn without_starts(self) -> Self {
        Self { starts: Vec::new(), ..self }
    }

    fn mapped(mut self, change: impl Fn(Point) -> Point) -> Self {
        let starts = self.starts.iter_mut().map(|(_, place)| place);
        for place in self.cells.iter_mut().map(|(place, _)| place).chain(starts) {
            *place = change(*place);
        }
        self
    }

    /// Shifted as far as it is from one cell to the other.
    pub fn moved(self, from: Cell, to: Cell) -> Self {
        let (from, to) = (point(self.shape, from), point(self.shape, to));
        self.mapped(|(across, down)| (across + to.0 - from.0, down + to.1 - from.1))
    }

    /// The least and the most of its columns and rows.
    fn bounds(&self) -> [Point; 2] {
        let columns = || self.cells.iter().map(|((across, _), _)| *across);
        let rows = || self.cells.iter().map(|&((across, down), _)| down + slant(self.shape, across));
        [(columns().min(), rows().min()), (columns().max(), rows().max())]
            .map(|(column, row)| (column.unwrap_or(0), row.unwrap_or(0)))
    }

    /// With its first column and row at these.
    pub fn placed(self, corner: Cell) -> Self {
        let right = i32::from(corner.column) - self.bounds()[0].0;
        let clip = self.mapped(|(across, down)| (across + right, down));
        let lower = i32::from(corner.row) - clip.bounds()[0].1;
        clip.mapped(|(across, down)| (across, down + lower))
    }

    /// Whatever falls off the canvas is lost. Gives the cells that it covers.
    pub fn paste(&self, canvas: &mut Canvas) -> BTreeSet<Cell> {
        let mut covered = BTreeSet::new();
        for &(place, brush) in &self.cells {
            if let Some(cell) = cell(canvas.grid, place) {
                canvas.cells[canvas.grid.index(cell)] = brush;
                covered.insert(cell);
            }
        }
        for (key, place) in &self.starts {
            if let Some(cell) = cell(canvas.grid, *place) {
                canvas.starts.insert(key.clone(), cell);
            }
        }
        covered
    }
}

impl Palette {
    /// Turns some cells where they are, or with none the whole canvas, and keys turn with them. The canvas grows if it
    /// must. Gives the cells that they then cover.
    pub fn turn(&self, canvas: &mut Canvas, cells: &BTreeSet<Cell>, turn: Turn) -> BTreeSet<Cell> {
        let whole: BTreeSet<Cell> = canvas.grid.cells().collect();
        let clip = Clip::cut(self, canvas, if cells.is_empty() { &whole } else { cells });
        let (column, row) = clip.bounds()[0];
        let mut clip = clip.mapped(|place| turn.point(self.shape, place));
        for (_, brush) in &mut clip.cells {
            *brush = self.turned_brush(*brush, turn).unwrap_or(*brush);
        }
        let clip = clip.placed(Cell { column: column as u8, row: row as u8 });
        let side = |last: i32| (last + 1).clamp(1, Grid::LONGEST_SIDE.into()) as u8;
        let (columns, rows) = (side(clip.bounds()[1].0), side(clip.bounds()[1].1));
        if cells.is_empty() {
            *canvas = self.resized(canvas, columns, rows);
            // Turned hexagons do not fill their box.
            let gap = self.brushes.iter().position(|brush| brush.tile.ground.is_none());
            canvas.cells.fill(gap.unwrap_or(self.blank));
            clip.paste(canvas);
            return BTreeSet::new();
        }
        *canvas = self.resized(canvas, columns.max(canvas.grid.columns), rows.max(canvas.grid.rows));
        clip.paste(canvas)
    }

    fn turned_brush(&self, brush: usize, turn: Turn) -> Option<usize> {
        let (kind, way) = self.brushes.get(brush)?.facing.clone()?;
        let wanted = Some((kind, turn.direction(self.shape, way)?));
        self.brushes.iter().position(|brush| brush.facing == wanted)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kind::Brush;

    /// Its brushes are a gap, and then a key for each way.
    fn palette(shape: Shape) -> Palette {
        let mut brushes = vec![Brush::new("gap", ".", None, None)];
        for way in Direction::ALL.into_iter().filter(|way| shape == Shape::Square || Direction::HEX.contains(way)) {
            brushes
                .push(Brush { facing: Some((String::new(), way)), ..Brush::new("key", way.name(), Some("k"), None) });
        }
        Palette { shape, brushes, blank: 1, starts: Vec::new(), terrain: None, folder: String::new() }
    }

    /// The cell that the key on the start points at.
    fn pointed(palette: &Palette, canvas: &Canvas) -> Option<Cell> {
        let from = canvas.starts["from"];
        canvas.grid.step(from, palette.brushes[canvas.cells[canvas.grid.index(from)]].facing.clone()?.1)
    }

    #[test]
    fn a_key_points_at_the_same_room_however_the_map_is_turned() {
        for palette in [palette(Shape::Hex), palette(Shape::Square)] {
            for (brush, columns) in (1..palette.brushes.len()).zip([5, 6].into_iter().cycle()) {
                let mut canvas = palette.blank(columns, 4);
                canvas.cells.fill(brush);
                canvas.starts.insert("from".into(), Cell { column: 1, row: 1 });
                canvas.starts.insert("to".into(), pointed(&palette, &canvas).unwrap());
                for turn in [Turn::Clockwise, Turn::Mirror, Turn::Clockwise, Turn::Flip] {
                    palette.turn(&mut canvas, &BTreeSet::new(), turn);
                    assert_eq!(pointed(&palette, &canvas), Some(canvas.starts["to"]));
                    assert_eq!(canvas.cells.iter().filter(|&&brush| brush > 0).count(), usize::from(columns) * 4);
                }
            }
        }
    }

    #[test]
    fn a_line_has_one_cell_for_each_step() {
        for palette in [palette(Shape::Hex), palette(Shape::Square)] {
            let canvas = palette.blank(7, 6);
            for (from, to) in canvas.grid.cells().flat_map(|from| canvas.grid.cells().map(move |to| (from, to))) {
                let line = canvas.line_between(from, to);
                assert!(line.contains(&from) && line.contains(&to));
                assert_eq!(line.len() as u32, canvas.grid.distance(from, to) + 1, "{from} to {to}");
            }
        }
    }
}
