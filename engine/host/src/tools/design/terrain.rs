//! Telling a level's floor and walls from its things, in a game that does not say which is which.

use std::collections::BTreeSet;

use cavein_rules::{Cell, Direction, Grid, Shape};

use crate::kind::{Canvas, Palette, Terrain};

/// A pictured brush that play never touches is taken for a wall if it covers one part in so many.
const WALL_SHARE: usize = 10;

impl Terrain {
    /// `used` holds the cells that play has touched.
    pub(super) fn of(palette: &Palette, canvas: &Canvas, used: &BTreeSet<Cell>) -> Self {
        if let Some(declared) = &palette.terrain {
            return declared.clone();
        }
        let mut counts = vec![0; palette.brushes.len()];
        let mut is_touched = vec![false; palette.brushes.len()];
        for (cell, &brush) in canvas.grid.cells().zip(&canvas.cells) {
            counts[brush] += 1;
            is_touched[brush] |= used.contains(&cell);
        }
        let is_gap = |brush: usize| palette.brushes[brush].tile.ground.is_none();
        let mut commonest: Vec<usize> = (0..counts.len()).filter(|&brush| counts[brush] > 0).collect();
        commonest.sort_by_key(|&brush| std::cmp::Reverse(counts[brush]));

        let floor = commonest.iter().find(|&&brush| is_touched[brush] && counts[brush] > 1).or(commonest.first());
        let mut terrain = Self { floors: floor.copied().into_iter().collect(), solids: Vec::new() };
        commonest.retain(|brush| !terrain.floors.contains(brush));
        for &brush in &commonest {
            if !is_touched[brush] && (is_gap(brush) || counts[brush] * WALL_SHARE >= canvas.cells.len()) {
                terrain.solids.push(brush);
            }
        }
        if terrain.solids.is_empty() {
            let gap = (0..counts.len()).find(|&brush| counts[brush] == 0 && is_gap(brush));
            terrain.solids.extend(gap);
        }
        // In a game of lamps, say, every cell is one of two floors.
        if terrain.solids.is_empty() {
            terrain.floors.extend(commonest.first().filter(|&&brush| counts[brush] > 2));
        }
        terrain
    }

    /// The cells that can be changed without breaching a level's outer wall: all of them, if it has none.
    pub(super) fn interior(&self, canvas: &Canvas, used: &BTreeSet<Cell>) -> Vec<Cell> {
        let grid = canvas.grid;
        let is_solid = |cell: Cell| self.solids.contains(&canvas.cells[grid.index(cell)]);
        let mut room = BTreeSet::new();
        let mut pending: Vec<Cell> = used.iter().copied().filter(|&cell| grid.contains(cell)).collect();
        while let Some(cell) = pending.pop() {
            if !is_solid(cell) && room.insert(cell) {
                let Some(beside) = neighbours(grid, cell, false) else { return grid.cells().collect() };
                pending.extend(beside);
            }
        }
        if room.is_empty() {
            return grid.cells().collect();
        }
        let is_within = |cell: &Cell| is_solid(*cell) || room.contains(cell);
        let is_inner_wall = |cell| neighbours(grid, cell, true).is_some_and(|around| around.iter().all(is_within));
        grid.cells().filter(|&cell| room.contains(&cell) || is_solid(cell) && is_inner_wall(cell)).collect()
    }
}

/// `None` at the edge of the grid.
fn neighbours(grid: Grid, cell: Cell, with_corners: bool) -> Option<Vec<Cell>> {
    let ways: &[Direction] = match grid.shape {
        Shape::Hex => &Direction::HEX,
        Shape::Square if with_corners => &Direction::ALL,
        Shape::Square => &[Direction::N, Direction::E, Direction::S, Direction::W],
    };
    ways.iter().map(|&way| grid.step(cell, way)).collect()
}
