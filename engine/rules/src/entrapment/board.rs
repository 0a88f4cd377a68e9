//! A board and its rules, checked once so that play can trust them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::cell_set::CellSet;
use crate::map::{self, MapError};
use crate::{Cell, Grid, Shape};

/// A square, and a hole.
pub const SYMBOLS: [&str; 2] = [".", "#"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rules {
    /// Columns to the right and rows down.
    pub leaps: Vec<[i8; 2]>,
    pub may_block: bool,
    pub must_move: bool,
    pub may_pass: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Written", try_from = "Written")]
pub struct Board {
    pub(super) grid: Grid,
    pub(super) squares: CellSet,
    pub(super) rules: Rules,
}

impl Board {
    pub fn new(text: &str, mut rules: Rules) -> Result<Self, MapError> {
        let (grid, cells) = map::read(text, Shape::Square, &SYMBOLS)?;
        let squares = CellSet::of(grid.area(), |index| cells[index] == 0);
        if squares.len() < 2 {
            return Err(MapError::whole("a board needs two squares at least, one for each piece"));
        }
        // A leap listed twice would be counted twice.
        rules.leaps.sort_unstable();
        rules.leaps.dedup();
        rules.leaps.retain(|&leap| leap != [0, 0]);
        Ok(Self { grid, squares, rules })
    }

    pub fn map(&self) -> String {
        map::write(self.grid, &SYMBOLS, (0..self.grid.area()).map(|index| usize::from(!self.squares.contains(index))))
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(super) fn has_square(&self, cell: Cell) -> bool {
        self.grid.contains(cell) && self.squares.contains(self.grid.index(cell))
    }

    /// The squares a leap away, fallen or not.
    pub(super) fn leaps_from(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let landings =
            self.rules.leaps.iter().map(move |&[right, down]| self.grid.offset(cell, right.into(), down.into()));
        landings.flatten().filter(|&landing| self.has_square(landing))
    }
}

#[derive(Serialize, Deserialize)]
struct Written {
    map: String,
    rules: Rules,
}

impl From<Board> for Written {
    fn from(board: Board) -> Self {
        Self { map: board.map(), rules: board.rules }
    }
}

impl TryFrom<Written> for Board {
    type Error = MapError;

    fn try_from(written: Written) -> Result<Self, MapError> {
        Self::new(&written.map, written.rules)
    }
}

/// Everything that a match needs besides its moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub wins_needed: u32,
    pub board: Arc<Board>,
    /// The boards of the first rounds, where those were played before `board` was edited.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earlier_boards: Vec<Arc<Board>>,
}

impl Setup {
    /// Rounds count from 1.
    pub fn board_of(&self, round: u32) -> &Arc<Board> {
        self.earlier_boards.get(round as usize - 1).unwrap_or(&self.board)
    }
}
