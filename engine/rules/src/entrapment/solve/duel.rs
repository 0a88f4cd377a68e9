//! Exact play against an opponent who can get in the way.
//!
//! Each position is solved for all of his possible squares at once, as a set of bits.

use rustc_hash::FxHashMap;

use super::exhaustive::{Masks, VISIT};
use super::graph::Graph;
use crate::cell_set::bits;
use crate::entrapment::Rules;
use crate::{Budget, memory};

pub(super) enum Move {
    To(usize),
    Pass,
}

/// A move that wins against any defence, given the squares of the two, as far as those are settled.
/// `None` if the search could not finish.
pub(super) fn first_move(
    graph: &Graph,
    rules: &Rules,
    wizard: Option<usize>,
    opponent: Option<usize>,
    budget: &mut Budget,
) -> Option<Option<Move>> {
    let mut duel = Duel { masks: Masks::new(graph)?, rules, known: FxHashMap::default(), budget };
    let all = duel.masks.all;
    let Some((wizard, opponent)) = wizard.zip(opponent) else {
        for start in (0..graph.len()).filter(|&start| wizard.is_none_or(|only| only == start)) {
            let free = all & !(1 << start);
            if duel.replies(start, free, None) & !duel.wins(start, free)? == 0 {
                return Some(Some(Move::To(start)));
            }
        }
        return Some(None);
    };
    let free = all & !(1 << wizard);
    for next in duel.masks.tightest_first(wizard, free) {
        if duel.wins_by_leaping(next, free)? >> opponent & 1 == 1 {
            return Some(Some(Move::To(next)));
        }
    }
    Some((duel.wins(wizard, free)? >> opponent & 1 == 1).then_some(Move::Pass))
}

struct Duel<'a> {
    masks: Masks,
    rules: &'a Rules,
    known: FxHashMap<(usize, u128), u128>,
    budget: &'a mut Budget,
}

impl Duel<'_> {
    /// Where the opponent may stand after his turn.
    fn replies(&self, wizard: usize, free: u128, opponent: Option<usize>) -> u128 {
        let own = opponent.map_or(0, |node| 1 << node);
        let others = free & !own;
        let aside = if self.rules.may_block { others } else { others & !self.masks.exits[wizard] };
        match (aside, opponent) {
            (0, Some(_)) if !self.rules.must_move || others == 0 => own,
            (0, _) => others,
            _ => aside,
        }
    }

    /// The opponent's squares from which every reply leaves him within `losing`.
    fn doomed(&self, wizard: usize, free: u128, losing: u128) -> u128 {
        bits(free).filter(|&node| self.replies(wizard, free, Some(node)) & !losing == 0).map(|node| 1 << node).sum()
    }

    /// The opponent's squares for which leaping to `next` wins.
    fn wins_by_leaping(&mut self, next: usize, free: u128) -> Option<u128> {
        let free = free & !(1 << next);
        let losing = self.wins(next, free)?;
        Some(if losing == 0 { 0 } else { self.doomed(next, free, losing) })
    }

    /// The opponent's squares for which the Wizard, to move, wins.
    fn wins(&mut self, wizard: usize, free: u128) -> Option<u128> {
        self.budget.spend(VISIT)?;
        self.budget.findings.states += 1;
        if free.count_ones() == 1 {
            return Some(free);
        }
        if self.masks.hopeless(wizard, free) {
            return Some(0);
        }
        if let Some(&wins) = self.known.get(&(wizard, free)) {
            return Some(wins);
        }
        let mut wins = 0;
        for next in self.masks.tightest_first(wizard, free) {
            wins |= self.wins_by_leaping(next, free)?;
            while self.rules.may_pass && self.doomed(wizard, free, wins) & !wins != 0 {
                wins |= self.doomed(wizard, free, wins);
            }
            if wins == free {
                break;
            }
        }
        // Once the memory is full, positions are searched again instead.
        if self.budget.hold(memory::table::<((usize, u128), u128)>(self.known.len() + 1)).is_some() {
            self.known.insert((wizard, free), wins);
        }
        Some(wins)
    }
}
