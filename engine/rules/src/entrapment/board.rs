//! A board and its rules, checked once so that play can trust them.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::cell_set::CellSet;
use crate::map::{self, MapError};
use crate::mechanics::Mechanics;
use crate::{Cell, Grid, Shape};

/// A square, and a hole.
pub const SYMBOLS: [&str; 2] = [".", "#"];
const HOLE: usize = 1;

fn symbols(mechanics: &Mechanics) -> Vec<&str> {
    SYMBOLS.into_iter().chain(mechanics.cells.iter().map(|kind| kind.symbol.as_str())).collect()
}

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
    /// The ids of the added kinds that its squares begin as.
    pub(super) special: BTreeMap<Cell, String>,
    /// Empty unless it has such a square.
    pub(super) mechanics: Arc<Mechanics>,
}

impl Board {
    pub fn new(text: &str, rules: Rules) -> Result<Self, MapError> {
        Self::with_kinds(text, rules, &Arc::default())
    }

    /// A board whose map may also hold the symbols of added kinds.
    pub fn with_kinds(text: &str, mut rules: Rules, mechanics: &Arc<Mechanics>) -> Result<Self, MapError> {
        let (grid, cells) = map::read(text, Shape::Square, &symbols(mechanics))?;
        let squares = CellSet::of(grid.area(), |index| cells[index] != HOLE);
        let mut special = BTreeMap::new();
        for (cell, symbol) in grid.cells().zip(cells) {
            if let Some(kind) = symbol.checked_sub(SYMBOLS.len()) {
                special.insert(cell, mechanics.cells[kind].id.clone());
            }
        }
        let mechanics = if special.is_empty() { Arc::default() } else { mechanics.clone() };
        if squares.len() < 2 {
            return Err(MapError::whole("a board needs two squares at least, one for each piece"));
        }
        // A leap listed twice would be counted twice.
        rules.leaps.sort_unstable();
        rules.leaps.dedup();
        rules.leaps.retain(|&leap| leap != [0, 0]);
        Ok(Self { grid, squares, rules, special, mechanics })
    }

    pub fn map(&self) -> String {
        let symbol = |cell: Cell| match self.special.get(&cell).and_then(|id| self.mechanics.cell_kind(id)) {
            Some(kind) => SYMBOLS.len() + kind,
            None => usize::from(!self.has_square(cell)),
        };
        map::write(self.grid, &symbols(&self.mechanics), self.grid.cells().map(symbol))
    }

    pub fn mechanics(&self) -> &Arc<Mechanics> {
        &self.mechanics
    }

    /// The same board, with another copy of its kinds.
    pub fn with_mechanics(&self, mechanics: Arc<Mechanics>) -> Self {
        Self { mechanics, ..self.clone() }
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
    #[serde(default, skip_serializing_if = "Mechanics::is_empty")]
    mechanics: Arc<Mechanics>,
}

impl From<Board> for Written {
    fn from(board: Board) -> Self {
        Self { map: board.map(), rules: board.rules, mechanics: board.mechanics }
    }
}

impl TryFrom<Written> for Board {
    type Error = MapError;

    fn try_from(written: Written) -> Result<Self, MapError> {
        Self::with_kinds(&written.map, written.rules, &written.mechanics)
    }
}

/// Everything that a match needs besides its moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub wins_needed: u32,
    pub board: Arc<Board>,
    /// The boards of the first rounds, where the match changes boards, or those were played before an edit.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub earlier_boards: Vec<Arc<Board>>,
}

impl Setup {
    /// Rounds count from 1.
    pub fn board_of(&self, round: u32) -> &Arc<Board> {
        self.earlier_boards.get(round as usize - 1).unwrap_or(&self.board)
    }
}
