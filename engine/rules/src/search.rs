//! What every solver takes and gives.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::{Cell, Message, Move};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The moves that win the round or level. Where an opponent can interfere, only as many as are sure.
    Winnable(Vec<Move>),
    Impossible,
    /// The budget ran out first.
    Unknown,
}

/// A reason why a position cannot be won that a person can check by eye.
#[derive(Clone, Debug, PartialEq)]
pub struct Impasse {
    pub words: Message,
    pub cells: Vec<Cell>,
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

/// What a search says besides its verdict.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Findings {
    /// How many positions it visited.
    pub states: u64,
    /// It has proved that no win is shorter than the one in its verdict.
    pub is_shortest: bool,
}

/// How much a search may do. It counts nodes rather than time, so every machine gets the same answer.
#[derive(Clone, Debug)]
pub struct Budget {
    left: u64,
    memory: usize,
    wants_shortest: bool,
    cancelled: Option<Arc<AtomicBool>>,
    pub findings: Findings,
}

impl Budget {
    /// What a search may hold unless it is told otherwise, in bytes. With the rest of the program, that is under 256 MB.
    pub const USUAL_MEMORY: usize = 96 << 20;

    pub fn nodes(left: u64) -> Self {
        Self { left, memory: Self::USUAL_MEMORY, wants_shortest: false, cancelled: None, findings: Findings::default() }
    }

    pub fn with_memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Has the search say `Unknown` rather than give a win that it cannot prove to be a shortest.
    pub fn for_shortest(self) -> Self {
        Self { wants_shortest: true, ..self }
    }

    /// Lets another thread end the search early.
    pub fn until(self, cancelled: Arc<AtomicBool>) -> Self {
        Self { cancelled: Some(cancelled), ..self }
    }

    pub fn left(&self) -> u64 {
        self.left
    }

    pub fn memory(&self) -> usize {
        self.memory
    }

    pub fn wants_shortest(&self) -> bool {
        self.wants_shortest
    }

    /// `None` if a search may not hold this many bytes. A search works the figure out from its counts, and never asks
    /// the system, so that every machine stops at the same place.
    pub fn hold(&self, bytes: usize) -> Option<()> {
        (bytes <= self.memory).then_some(())
    }

    /// Runs `work` with the memory that is left while its caller holds `bytes`.
    pub(crate) fn beside<T>(&mut self, bytes: usize, work: impl FnOnce(&mut Budget) -> T) -> T {
        let memory = self.memory;
        self.memory = memory.saturating_sub(bytes);
        let result = work(self);
        self.memory = memory;
        result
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

    /// A budget with the same wishes and so many nodes, for a part of the search. What that spends is not taken off.
    pub fn part(&self, nodes: u64) -> Self {
        Self { left: nodes.min(self.left), findings: Findings::default(), ..self.clone() }
    }

    /// Runs `work` on at most `nodes` of this budget, and takes back what it leaves.
    pub fn lend<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Budget) -> T) -> T {
        let kept = self.left.saturating_sub(nodes);
        self.left -= kept;
        let result = work(self);
        self.left += kept;
        result
    }
}
