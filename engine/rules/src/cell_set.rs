//! A set of cells by index. Positions are copied on every move, so usual boards must fit without allocating.

use smallvec::{SmallVec, smallvec};

use crate::memory;

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct CellSet(SmallVec<[u64; 2]>);

impl Clone for CellSet {
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

impl CellSet {
    pub(crate) fn empty(area: usize) -> Self {
        Self(smallvec![0; area.div_ceil(64)])
    }

    pub(crate) fn of(area: usize, member: impl Fn(usize) -> bool) -> Self {
        let mut set = Self::empty(area);
        for index in 0..area {
            if member(index) {
                set.insert(index);
            }
        }
        set
    }

    /// False for any index past the board, which lets such an index stand for "outside".
    pub(crate) fn contains(&self, index: usize) -> bool {
        self.0.get(index / 64).is_some_and(|word| word >> (index % 64) & 1 == 1)
    }

    pub(crate) fn insert(&mut self, index: usize) {
        self.0[index / 64] |= 1 << (index % 64);
    }

    pub(crate) fn remove(&mut self, index: usize) {
        self.0[index / 64] &= !(1 << (index % 64));
    }

    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// What it has allocated.
    pub(crate) fn heap_bytes(&self) -> usize {
        if self.0.spilled() { size_of_val(&self.0[..]) + memory::BLOCK } else { 0 }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = usize> + Clone {
        self.0.iter().enumerate().flat_map(|(at, &word)| bits(word.into()).map(move |bit| at * 64 + bit))
    }
}

/// The places of the set bits, lowest first.
pub(crate) fn bits(mut mask: u128) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        lowest
    })
}
