//! Counts paths on long, narrow boards by dynamic programming over a frontier.
//!
//! Squares are settled one at a time, each choosing its leaps to later squares. All that the future needs to know of
//! the past is how the loose ends on the next few squares are paired, so pasts that agree on that are counted together.

use rustc_hash::FxHashMap;

use super::graph::Graph;
use crate::{Budget, memory};

/// Squares of frontier that fit in a `State`.
const SLOTS: usize = 24;

/// What recording one transition costs, against one step of a walk.
const TRANSITION: u64 = 2;

/// No state has more ways than this of settling a square.
const MOST_WAYS: usize = SLOTS * SLOTS;

pub(super) fn suits(graph: &Graph) -> bool {
    graph.reversible && graph.len() > 2 && graph.bandwidth() < SLOTS
}

/// Five bits for each square of the frontier, then the flags.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct State(u128);

/// A square with no leap yet.
const UNTOUCHED: u8 = 0;
/// A square with both its leaps.
const FULL: u8 = 1;
/// The loose end of a piece whose other end is one of the path's two ends.
const ANCHORED: u8 = 2;
/// Added to a slot: the loose end of a piece whose other loose end is in that slot.
const PAIRED: u8 = 3;

const ONE_END: u128 = 1 << 120;
const TWO_ENDS: u128 = 2 << 120;
const SKIPPED: u128 = 1 << 122;
const COMPLETE: u128 = 1 << 123;

impl State {
    fn get(self, slot: usize) -> u8 {
        (self.0 >> (5 * slot)) as u8 & 31
    }

    fn set(&mut self, slot: usize, mark: u8) {
        self.0 = self.0 & !(31 << (5 * slot)) | u128::from(mark) << (5 * slot);
    }

    fn has(self, flag: u128) -> bool {
        self.0 & flag != 0
    }

    /// The mark that stands for the far end of the piece at `slot`, which takes one more leap.
    fn take(&mut self, slot: usize) -> Option<u8> {
        match self.get(slot) {
            FULL => None,
            UNTOUCHED => Some(PAIRED + slot as u8),
            far => {
                self.set(slot, FULL);
                Some(far)
            }
        }
    }

    /// Makes two far ends the ends of one piece.
    fn pair(mut self, a: u8, b: u8) -> Option<Self> {
        if self.has(COMPLETE) {
            return None;
        }
        if (a, b) == (ANCHORED, ANCHORED) {
            self.0 |= COMPLETE;
        }
        for (end, other) in [(a, b), (b, a)] {
            if end != ANCHORED {
                self.set(usize::from(end - PAIRED), other);
            }
        }
        Some(self)
    }

    fn leap(mut self, from: usize, to: usize) -> Option<Self> {
        let (a, b) = (self.take(from)?, self.take(to)?);
        let closes_a_loop = a == PAIRED + to as u8;
        if closes_a_loop { None } else { self.pair(a, b) }
    }

    fn end_path_at(mut self, slot: usize) -> Option<Self> {
        if self.has(TWO_ENDS) {
            return None;
        }
        self.0 += ONE_END;
        let far = self.take(slot)?;
        self.pair(far, ANCHORED)
    }
}

/// A way from a state before a square to a state after it.
#[derive(Clone)]
struct Transition {
    from: u32,
    to: u32,
    ends_here: bool,
}

/// The square being settled, and what is known of those still to come.
struct Sweep {
    slot: usize,
    /// The slots that it can leap on to.
    later: Vec<usize>,
    /// For each later square that has met a settled one: its slot, and the slots that it may yet be joined to.
    waiting: Vec<(usize, Vec<usize>)>,
    may_skip: bool,
}

impl Sweep {
    fn new(graph: &Graph, node: usize, may_skip: bool) -> Self {
        let slots_after =
            |square: usize| graph.links[square].iter().filter(|&&next| next > node).map(|next| next % SLOTS).collect();
        let touched = |&square: &usize| graph.links[square].iter().any(|&next| next <= node);
        let within = |&square: &usize| graph.links[square].iter().all(|&next| next < node + SLOTS);
        let waiting = (node + 1..graph.len().min(node + SLOTS)).filter(touched).filter(within);
        Self {
            slot: node % SLOTS,
            later: slots_after(node),
            waiting: waiting.map(|square| (square % SLOTS, slots_after(square))).collect(),
            may_skip,
        }
    }

    /// Calls `found` with each way of settling the square, and whether the path ends on it.
    fn settle(&self, state: State, found: &mut impl FnMut(State, bool)) {
        if self.may_skip && !state.has(SKIPPED) && state.get(self.slot) == UNTOUCHED {
            found(State(state.0 | SKIPPED), false);
        }
        self.fill(state, 0, &mut |state| found(state, false));
        if let Some(state) = state.end_path_at(self.slot) {
            self.fill(state, 0, &mut |state| found(state, true));
        }
    }

    fn fill(&self, mut state: State, first: usize, found: &mut impl FnMut(State)) {
        if state.get(self.slot) == FULL {
            state.set(self.slot, UNTOUCHED);
            return found(state);
        }
        for (at, &to) in self.later.iter().enumerate().skip(first) {
            if let Some(state) = state.leap(self.slot, to) {
                self.fill(state, at + 1, found);
            }
        }
    }

    /// Whether more squares are short of partners than the path's ends and the spare square can excuse.
    fn hopeless(&self, state: State) -> bool {
        let ends = 2 - (state.0 >> 120 & 3) as usize;
        let mut allowed = ends + if self.may_skip && !state.has(SKIPPED) { 2 } else { 0 };
        let full: u32 = (0..SLOTS).map(|slot| u32::from(state.get(slot) == FULL) << slot).sum();
        for (slot, partners) in &self.waiting {
            let needs: usize = match state.get(*slot) {
                FULL => continue,
                UNTOUCHED => 2,
                _ => 1,
            };
            let open = partners.iter().filter(|&&partner| full >> partner & 1 == 0).count();
            let Some(left) = allowed.checked_sub(needs.saturating_sub(open)) else { return true };
            allowed = left;
        }
        false
    }
}

/// The paths from each square that cover all but `spare`, which is 0 or 1.
pub(super) fn count(graph: &Graph, spare: usize, budget: &mut Budget) -> Option<Vec<u128>> {
    let mut states = vec![State::default()];
    let mut layers: Vec<(usize, Vec<Transition>)> = Vec::new();
    // These are used again for each square, since memory that is freed may not go back to the system.
    let mut numbers: FxHashMap<State, Option<u32>> = FxHashMap::default();
    let (mut next, mut transitions) = (Vec::new(), Vec::new());
    let (mut layers_bytes, mut reused_bytes) = (0, 0);
    for node in 0..graph.len() {
        let sweep = Sweep::new(graph, node, spare == 1);
        for (from, &state) in states.iter().enumerate() {
            let before = transitions.len();
            let needs = memory::table::<(State, Option<u32>)>(numbers.len() + MOST_WAYS)
                + 2 * memory::list::<State>(next.len() + MOST_WAYS)
                + memory::list::<Transition>(before + MOST_WAYS);
            reused_bytes = reused_bytes.max(needs);
            budget.hold(layers_bytes + reused_bytes + (before + MOST_WAYS) * size_of::<Transition>())?;
            budget.findings.states += 1;
            sweep.settle(state, &mut |state, ends_here| {
                let number = numbers.entry(state).or_insert_with(|| {
                    (!sweep.hopeless(state)).then(|| {
                        next.push(state);
                        next.len() as u32 - 1
                    })
                });
                if let Some(to) = *number {
                    transitions.push(Transition { from: from as u32, to, ends_here });
                }
            });
            budget.spend(TRANSITION * (1 + transitions.len() - before) as u64)?;
        }
        layers_bytes += size_of_val(&transitions[..]);
        layers.push((states.len(), transitions.clone()));
        transitions.clear();
        std::mem::swap(&mut states, &mut next);
        next.clear();
        numbers.clear();
    }
    // `count_ends` keeps a number for each state, and two more for those of the layers at hand.
    let sizes = layers.iter().map(|&(states, _)| states).chain([states.len()]);
    budget.hold(layers_bytes + reused_bytes + size_of::<u128>() * (sizes.clone().sum::<usize>() + 2 * sizes.max()?))?;
    let finished = |state: &State| state.has(COMPLETE) && state.has(SKIPPED) == (spare == 1);
    count_ends(&layers, states.iter().map(|state| u128::from(finished(state))).collect())
}

/// The paths that end on each square: the ways to reach such a transition, times the ways to finish from it.
fn count_ends(layers: &[(usize, Vec<Transition>)], finished: Vec<u128>) -> Option<Vec<u128>> {
    let mut to_finish = vec![finished];
    for (states, transitions) in layers.iter().rev() {
        let (after, mut before) = (to_finish.last()?, vec![0u128; *states]);
        for way in transitions {
            before[way.from as usize] = before[way.from as usize].checked_add(after[way.to as usize])?;
        }
        to_finish.push(before);
    }
    to_finish.pop();
    let (mut to_reach, mut ends) = (vec![1u128], Vec::new());
    for ((_, transitions), after) in layers.iter().zip(to_finish.iter().rev()) {
        let (mut reached, mut ending_here) = (vec![0u128; after.len()], 0u128);
        for way in transitions.iter().filter(|way| after[way.to as usize] > 0) {
            let (ways, to) = (to_reach[way.from as usize], way.to as usize);
            reached[to] = reached[to].checked_add(ways)?;
            if way.ends_here {
                ending_here = ending_here.checked_add(ways.checked_mul(after[to])?)?;
            }
        }
        ends.push(ending_here);
        to_reach = reached;
    }
    Some(ends)
}
