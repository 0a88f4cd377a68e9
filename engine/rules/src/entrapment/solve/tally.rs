//! Adds up sizes by class. Unlike a general hash table's, its loops hardly branch, and never wait for one class before
//! starting on the next.

use crate::Budget;

/// The place of an entry that is no class's, and ends every chain.
const NOWHERE: u32 = 0;

const HASHES_PER_ENTRY: usize = 2;

/// For each entry that there is room for: itself, its link, its hashes, and its copy in the list of a layer.
const ENTRY_BYTES: usize = 16 + 4 + 4 * HASHES_PER_ENTRY + 16;

pub(super) struct Tally {
    /// Classes and sizes, in the order of their coming. A class that comes again takes its size along, and leaves 0.
    entries: Vec<(u64, u64)>,
    /// For each hash, its latest entry.
    latest: Vec<u32>,
    /// For each entry, the one before it with the same hash. Its length is the room that there is.
    earlier: Vec<u32>,
}

impl Tally {
    pub(super) fn new() -> Self {
        Self { entries: vec![(0, 0)], latest: Vec::new(), earlier: Vec::new() }
    }

    /// `None` if a size overflows, or there is no more memory.
    pub(super) fn add(&mut self, batch: &[(u64, u64)], budget: &Budget) -> Option<()> {
        if self.entries.len() + batch.len() > self.earlier.len() {
            self.make_room(batch.len(), budget)?;
        }
        let first = self.entries.len();
        self.entries.extend_from_slice(batch);
        self.link_from(first);
        let (entries, earlier) = (&mut self.entries[..], &self.earlier[..]);
        for place in first..entries.len() {
            let (class, size) = entries[place];
            let mut before = earlier[place];
            // One of the two is 0 at the end of the chain or at the same class. Asking once saves a branch.
            while u64::from(before).min(entries[before as usize].0 ^ class) != 0 {
                before = earlier[before as usize];
            }
            entries[place].1 = size.checked_add(std::mem::take(&mut entries[before as usize].1))?;
        }
        Some(())
    }

    /// Puts each class in `list`, and starts afresh. Both keep their memory, since new pages are slow to come by.
    pub(super) fn empty_into(&mut self, list: &mut Vec<(u64, u64)>) {
        self.drop_repeats();
        list.clear();
        list.extend(self.entries.drain(1..));
        self.latest.fill(NOWHERE);
    }

    fn drop_repeats(&mut self) {
        let (entries, mut len) = (&mut self.entries[..], 1);
        for place in 1..entries.len() {
            let entry = entries[place];
            entries[len] = entry;
            len += usize::from(entry.1 > 0);
        }
        self.entries.truncate(len);
    }

    fn link_from(&mut self, first: usize) {
        let (latest, shift) = (&mut self.latest[..], u64::BITS - (self.earlier.len() * HASHES_PER_ENTRY).ilog2());
        for (place, (&(class, _), earlier)) in
            (first..).zip(self.entries[first..].iter().zip(&mut self.earlier[first..]))
        {
            let hash = class.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> shift;
            *earlier = std::mem::replace(&mut latest[hash as usize], place as u32);
        }
    }

    fn make_room(&mut self, more: usize, budget: &Budget) -> Option<()> {
        self.drop_repeats();
        let room = ((self.entries.len() + more) * 5 / 4).next_power_of_two().max(self.earlier.len());
        u32::try_from(room).ok()?;
        budget.hold(room * ENTRY_BYTES)?;
        self.earlier.resize(room, NOWHERE);
        self.latest.clear();
        self.latest.resize(room * HASHES_PER_ENTRY, NOWHERE);
        self.link_from(1);
        Some(())
    }
}
