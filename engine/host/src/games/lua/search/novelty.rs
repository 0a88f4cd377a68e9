//! Telling whether a state holds anything new. A search that keeps only such states is soon over however large the
//! board, and often finds a win: it tries each thing once, and afresh after each gain in `score` or `progress`.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::script::{Item, Packed};

/// With its share of the table's spare room.
const FACT_BYTES: usize = 32;

/// A hash of each value seen, with the keys that lead to it and the gains made by then.
#[derive(Default)]
pub(super) struct Novelty(FxHashSet<u64>);

/// How far a state has come, by the two keys that the engine reads.
pub(super) fn gains(state: &Packed) -> f64 {
    let number = |key: &str| state.item().get(key).number().unwrap_or(0.0);
    number("score") + 1000.0 * number("progress")
}

fn mix(path: u64, item: Item) -> u64 {
    match item {
        Item::Flag(flag) => FxBuildHasher.hash_one((path, flag)),
        Item::Number(number) => FxBuildHasher.hash_one((path, number.to_bits())),
        Item::Text(text) => FxBuildHasher.hash_one((path, text)),
        Item::Nil | Item::Table(_) => path,
    }
}

impl Novelty {
    /// Remembers the state's facts, and says whether any is new.
    pub(super) fn is_new(&mut self, state: &Packed) -> bool {
        let known = self.0.len();
        self.remember(gains(state).to_bits(), state.item());
        self.0.len() > known
    }

    fn remember(&mut self, path: u64, item: Item) {
        if let Item::Table(table) = item {
            for (key, value) in table.entries() {
                self.remember(mix(path, key), value);
            }
        } else {
            self.0.insert(mix(path, item));
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.0.len() * FACT_BYTES
    }
}
