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
    /// The room where he did, and its reading.
    latest: Option<(usize, u32)>,
}

impl Dungeon {
    pub(super) fn sniff(&mut self) {
        if self.setup.senses.has_nose && !self.imagined {
            let mut sniffed =
                self.scent.take().map_or(CellSet::empty(self.layout().rooms.len()), |scent| scent.sniffed);
            sniffed.insert(self.tarumod);
            let latest = self.distance_to(&self.cookies, self.tarumod).map(|reading| (self.tarumod, reading));
            self.scent = Some(Box::new(Scent { sniffed, cookies: self.cookies.clone(), latest }));
        }
    }

    /// The reading in a room, if he has stood there and any cookie is left.
    pub(super) fn scent_in(&self, room: usize) -> Option<u32> {
        let scent = self.scent.as_ref().filter(|scent| scent.sniffed.contains(room))?;
        self.distance_to(&scent.cookies, room)
    }

    fn distance_to(&self, cookies: &CellSet, room: usize) -> Option<u32> {
        cookies.iter().map(|cookie| self.layout().grid.distance(self.cell(room), self.cell(cookie))).min()
    }

    /// Where Tarumod last sniffed, and the reading there. A move that is only imagined leaves it as it was.
    pub(super) fn latest_scent(&self) -> Option<(usize, u32)> {
        self.scent.as_ref()?.latest
    }

    pub(super) fn readings(&self) -> Vec<(Cell, u32)> {
        let rooms = self.scent.iter().flat_map(|scent| scent.sniffed.iter());
        rooms.filter_map(|room| Some((self.cell(room), self.scent_in(room)?))).collect()
    }

    /// Whether a room is just as far off as the latest reading.
    pub(super) fn is_on_the_scent(&self, room: usize) -> bool {
        let distance = |from: usize| self.layout().grid.distance(self.cell(room), self.cell(from));
        self.latest_scent().is_some_and(|(from, reading)| distance(from) == reading)
    }
}
