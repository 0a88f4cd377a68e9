//! Boards made by chance.

use super::{Board, Rules};
use crate::cell_set::CellSet;
use crate::{Dice, Grid, Shape};

const WALKS: usize = 500;

impl Board {
    /// Keeps the squares of a random walk, so that there is always a route. Leaps that cannot manage `squares` squares
    /// give the longest walk found.
    pub fn scattered(columns: u8, rows: u8, squares: usize, rules: Rules, dice: &mut Dice) -> Option<Self> {
        let grid = Grid { shape: Shape::Square, columns, rows };
        let full = Self::new(&(".".repeat(columns.into()) + "\n").repeat(rows.into()), rules).ok()?;
        let mut longest = CellSet::empty(grid.area());
        for _ in 0..WALKS {
            let (mut walked, mut tip) = (CellSet::empty(grid.area()), Some(grid.cell(dice.below(grid.area()))));
            while let Some(cell) = tip.filter(|_| walked.len() < squares) {
                walked.insert(grid.index(cell));
                let fresh: Vec<_> = full.leaps_from(cell).filter(|&next| !walked.contains(grid.index(next))).collect();
                tip = dice.pick(&fresh).copied();
            }
            if walked.len() > longest.len() {
                longest = walked;
            }
            if longest.len() == squares {
                break;
            }
        }
        (longest.len() >= 2).then_some(Self { squares: longest, ..full })
    }
}
