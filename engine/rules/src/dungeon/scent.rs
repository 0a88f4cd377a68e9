//! Tarumod's nose: how far the nearest cookie is from each room that he has stood in.

use serde::{Deserialize, Serialize};

use super::Dungeon;
use crate::Cell;
use crate::cell_set::CellSet;

/// What the two can tell of a level without going there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Senses {
    /// There is no fog.
    pub sees_all: bool,
    pub has_nose: bool,
}

impl Senses {
    pub fn are_usual(&self) -> bool {
        *self == Self::default()
    }
}

#[derive(Clone, Debug)]
pub(super) struct Scent {
    sniffed: CellSet,
    /// As they were when he last sniffed. A move that is only imagined must not tell of those that are left.
    cookies: CellSet,
}

impl Dungeon {
    pub(super) fn sniff(&mut self) {
        if self.setup.senses.has_nose && !self.imagined {
            let mut sniffed =
                self.scent.take().map_or(CellSet::empty(self.layout().rooms.len()), |scent| scent.sniffed);
            sniffed.insert(self.tarumod);
            self.scent = Some(Box::new(Scent { sniffed, cookies: self.cookies.clone() }));
        }
    }

    /// The reading in a room, if he has stood there and any cookie is left.
    pub(super) fn scent_in(&self, room: usize) -> Option<u32> {
        let scent = self.scent.as_ref().filter(|scent| scent.sniffed.contains(room))?;
        scent.cookies.iter().map(|cookie| self.layout().grid.distance(self.cell(room), self.cell(cookie))).min()
    }

    pub(super) fn readings(&self) -> Vec<(Cell, u32)> {
        let rooms = self.scent.iter().flat_map(|scent| scent.sniffed.iter());
        rooms.filter_map(|room| Some((self.cell(room), self.scent_in(room)?))).collect()
    }

    /// Whether a room is just as far from Tarumod as he smells a cookie.
    pub(super) fn is_on_the_scent(&self, room: usize, reading: u32) -> bool {
        self.layout().grid.distance(self.cell(room), self.cell(self.tarumod)) == reading
    }
}
