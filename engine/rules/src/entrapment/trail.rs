//! The squares that the Wizard has stood on. Positions share their common past, so a move costs the same on any board.

use std::sync::Arc;

use crate::Cell;

#[derive(Clone, Debug, Default)]
pub(super) struct Trail(Option<Arc<(Cell, Trail)>>);

impl Trail {
    pub(super) fn then(&self, cell: Cell) -> Self {
        Self(Some(Arc::new((cell, self.clone()))))
    }

    pub(super) fn backwards(&self) -> impl Iterator<Item = Cell> {
        std::iter::successors(self.0.as_deref(), |(_, before)| before.0.as_deref()).map(|(cell, _)| *cell)
    }

    pub(super) fn in_order(&self) -> Vec<Cell> {
        let mut cells: Vec<Cell> = self.backwards().collect();
        cells.reverse();
        cells
    }
}

impl Drop for Trail {
    // The derived drop would recurse once for every square.
    fn drop(&mut self) {
        let mut link = self.0.take();
        while let Some((_, mut before)) = link.and_then(Arc::into_inner) {
            link = before.0.take();
        }
    }
}
