//! Changing a level a little, by chance. Floor and walls come and go, but things are only moved, so that a level keeps
//! its one hero and a goal for each crate.

use std::collections::BTreeSet;

use cavein_rules::{Cell, Dice};

use crate::kind::{Canvas, Palette, Terrain};

const MOST_CHANGES: usize = 4;
/// Of the cells drawn for a thing to move to, it takes the nearest.
const PLACES_DRAWN: usize = 3;

pub(super) struct Mutator {
    terrain: Terrain,
    /// What may change, in reading order.
    cells: Vec<Cell>,
}

impl Mutator {
    /// `used` holds the cells that play has touched.
    pub(super) fn new(palette: &Palette, canvas: &Canvas, used: &BTreeSet<Cell>, locked: &BTreeSet<Cell>) -> Self {
        let terrain = Terrain::of(palette, canvas, used);
        let mut cells =
            if palette.terrain.is_some() { canvas.grid.cells().collect() } else { terrain.interior(canvas, used) };
        cells.retain(|cell| !locked.contains(cell));
        Self { terrain, cells }
    }

    /// How many cells there are to think about.
    pub(super) fn open_cells(&self, canvas: &Canvas) -> usize {
        canvas.cells.iter().filter(|brush| !self.terrain.solids.contains(brush)).count()
    }

    pub(super) fn mutate(&self, parent: &Canvas, dice: &mut Dice) -> Canvas {
        let mut canvas = parent.clone();
        for _ in 0..=dice.below(MOST_CHANGES) {
            if dice.below(2) == 0 || self.move_a_thing(&mut canvas, dice).is_none() {
                self.repaint(&mut canvas, dice);
            }
        }
        canvas
    }

    fn is_terrain(&self, canvas: &Canvas, cell: Cell) -> bool {
        let brush = canvas.cells[canvas.grid.index(cell)];
        self.terrain.floors.contains(&brush) || self.terrain.solids.contains(&brush)
    }

    fn repaint(&self, canvas: &mut Canvas, dice: &mut Dice) -> Option<()> {
        let cells: Vec<Cell> = self.cells.iter().copied().filter(|&cell| self.is_terrain(canvas, cell)).collect();
        let cell = *dice.pick(&cells)?;
        let old = canvas.cells[canvas.grid.index(cell)];
        let mut brushes = self.terrain.floors.clone();
        if !canvas.starts.values().any(|&start| start == cell) {
            // A level keeps to the kind of wall that it has most of.
            let count = |solid: &usize| canvas.cells.iter().filter(|&brush| brush == solid).count();
            brushes.extend(self.terrain.solids.iter().copied().rev().max_by_key(count));
        }
        brushes.retain(|&brush| brush != old);
        canvas.cells[canvas.grid.index(cell)] = *dice.pick(&brushes)?;
        Some(())
    }

    fn move_a_thing(&self, canvas: &mut Canvas, dice: &mut Dice) -> Option<()> {
        let grid = canvas.grid;
        let has_start = |cell: Cell| canvas.starts.values().any(|&start| start == cell);
        let (mut things, mut floors) = (Vec::new(), Vec::new());
        for &cell in &self.cells {
            if has_start(cell) || !self.is_terrain(canvas, cell) {
                things.push(cell);
            } else if self.terrain.floors.contains(&canvas.cells[grid.index(cell)]) {
                floors.push(cell);
            }
        }
        let from = *dice.pick(&things)?;
        let places = (0..=dice.below(PLACES_DRAWN)).filter_map(|_| dice.pick(&floors));
        let to = *places.min_by_key(|&&to| grid.distance(from, to))?;
        match canvas.starts.values_mut().find(|start| **start == from) {
            Some(start) => *start = to,
            None => canvas.cells.swap(grid.index(from), grid.index(to)),
        }
        Some(())
    }
}

impl Canvas {
    /// The cells in which it differs from another of the same size, by their brushes or by what starts there.
    pub fn differences(&self, other: &Self) -> Vec<Cell> {
        let holds = |canvas: &Self, cell: Cell| {
            let start = canvas.starts.values().position(|&start| start == cell);
            (canvas.cells.get(self.grid.index(cell)).copied(), start)
        };
        self.grid.cells().filter(|&cell| holds(self, cell) != holds(other, cell)).collect()
    }
}
