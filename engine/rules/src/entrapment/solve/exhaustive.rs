//! Complete depth-first search over at most 128 squares, remembering the positions that it has settled.

use rustc_hash::FxHashSet;

use super::graph::{Graph, masks};
use crate::cell_set::bits;
use crate::{Budget, memory};

/// What a visit to one position costs, against one step of a walk.
pub(super) const VISIT: u64 = 8;

pub(super) struct Masks {
    pub(super) exits: Vec<u128>,
    links: Vec<u128>,
    pub(super) all: u128,
}

impl Masks {
    pub(super) fn new(graph: &Graph) -> Option<Self> {
        Some(Self { exits: graph.exit_masks()?, links: masks(&graph.links), all: u128::MAX >> (128 - graph.len()) })
    }

    /// Whether too many `free` squares are cut off or dead ends for a path from `tip` to leave only one.
    pub(super) fn hopeless(&self, tip: usize, free: u128) -> bool {
        let (mut reached, mut fringe, mut dead_ends) = (0, self.exits[tip] & free, 0);
        while fringe != 0 {
            reached |= fringe;
            let mut beyond = 0;
            for node in bits(fringe) {
                beyond |= self.exits[node];
                dead_ends += usize::from((self.links[node] & (free | 1 << tip)).count_ones() < 2);
            }
            fringe = beyond & free & !reached;
        }
        (free & !reached).count_ones() as usize + dead_ends.saturating_sub(1) > 1
    }

    /// The free squares a leap from `tip`, those with the fewest ways on first.
    pub(super) fn tightest_first(&self, tip: usize, free: u128) -> Vec<usize> {
        let mut exits: Vec<usize> = bits(self.exits[tip] & free).collect();
        exits.sort_by_key(|&next| (self.exits[next] & free).count_ones());
        exits
    }

    fn extend(
        &self,
        path: &mut Vec<usize>,
        free: u128,
        lost: &mut FxHashSet<(usize, u128)>,
        budget: &mut Budget,
    ) -> Option<bool> {
        budget.spend(VISIT)?;
        budget.findings.states += 1;
        let tip = path[path.len() - 1];
        if free.count_ones() == 1 {
            return Some(true);
        }
        if self.hopeless(tip, free) || lost.contains(&(tip, free)) {
            return Some(false);
        }
        // Once the memory is full, positions are searched again instead.
        if budget.hold(memory::table::<(usize, u128)>(lost.len() + 1)).is_some() {
            lost.insert((tip, free));
        }
        for next in self.tightest_first(tip, free) {
            path.push(next);
            if self.extend(path, free & !(1 << next), lost, budget)? {
                return Some(true);
            }
            path.pop();
        }
        Some(false)
    }
}

/// `None` if the search could not finish, and `Some(None)` if there is no route.
pub(super) fn find(graph: &Graph, start: Option<usize>, budget: &mut Budget) -> Option<Option<Vec<usize>>> {
    let (masks, mut lost) = (Masks::new(graph)?, FxHashSet::default());
    for first in (0..graph.len()).filter(|&node| start.is_none_or(|start| start == node)) {
        let mut path = vec![first];
        if !graph.rules_out(Some(first), 1) && masks.extend(&mut path, masks.all & !(1 << first), &mut lost, budget)? {
            return Some(Some(path));
        }
    }
    Some(None)
}
