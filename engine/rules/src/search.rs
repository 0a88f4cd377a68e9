//! What every solver takes and gives.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::{Cell, Move};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The moves that win the round or level. Where an opponent can interfere, only as many as are sure.
    Winnable(Vec<Move>),
    Impossible,
    /// The budget ran out first.
    Unknown,
}

/// The paths of one length on a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count {
    pub total: u128,
    /// How many begin on each square, in reading order.
    pub starts: Vec<(Cell, u128)>,
}

/// The ways across a board that can be counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counted {
    /// Those that win.
    Routes,
    /// Those that visit every cell.
    Tours,
}

/// How much a search may do. It counts nodes rather than time, so every machine gets the same answer.
#[derive(Clone, Debug)]
pub struct Budget {
    left: u64,
    cancelled: Option<Arc<AtomicBool>>,
}

impl Budget {
    pub fn nodes(left: u64) -> Self {
        Self { left, cancelled: None }
    }

    /// Lets another thread end the search early.
    pub fn until(self, cancelled: Arc<AtomicBool>) -> Self {
        Self { cancelled: Some(cancelled), ..self }
    }

    pub fn left(&self) -> u64 {
        self.left
    }

    /// `None` once the budget is spent, so that a search can give up with `?`.
    pub fn spend(&mut self, nodes: u64) -> Option<()> {
        let cancelled = self.cancelled.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed));
        if cancelled || nodes > self.left {
            self.left = 0;
            return None;
        }
        self.left -= nodes;
        Some(())
    }

    /// Runs `work` on at most `nodes` of this budget, and takes back what it leaves.
    pub(crate) fn lend<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Budget) -> T) -> T {
        let kept = self.left.saturating_sub(nodes);
        self.left -= kept;
        let result = work(self);
        self.left += kept;
        result
    }
}
