//! Finds a route on boards of any size, but cannot show that there is none.
//!
//! The path grows towards the square with the fewest ways on (Warnsdorff's rule). At a dead end, its tip leaps back
//! onto the path and the part beyond is reversed (Pósa's rotation), which gives a new tip over the same squares.

use super::graph::Graph;
use crate::{Budget, Dice, Seed};

const UNVISITED: usize = usize::MAX;

/// Routes to try in the hope of one whose last leap the opponent cannot spoil.
const TRIES_FOR_A_FIRM_END: u32 = 12;

pub(super) fn find(graph: &Graph, start: Option<usize>, salt: u64, budget: &mut Budget) -> Option<Vec<usize>> {
    let mut dice = Seed(salt).dice("wander", 0);
    let (mut found, mut tries) = (None, 0);
    for attempt in 0.. {
        let first = start.unwrap_or_else(|| if attempt == 0 { 0 } else { dice.below(graph.len().min(attempt * 4)) });
        let mut walk = Walk::new(graph, first, attempt);
        let Some(complete) = walk.complete(start.is_none(), &mut dice, budget) else { break };
        if complete {
            tries += 1;
            let firm = graph.ends_firmly(&walk.path);
            found = Some(walk.path);
            if firm || tries == TRIES_FOR_A_FIRM_END {
                break;
            }
        }
    }
    found
}

struct Walk<'a> {
    graph: &'a Graph,
    path: Vec<usize>,
    /// Each square's place in `path`.
    place: Vec<usize>,
    /// Each square's unvisited neighbours.
    ways_on: Vec<usize>,
    attempt: usize,
}

impl<'a> Walk<'a> {
    fn new(graph: &'a Graph, first: usize, attempt: usize) -> Self {
        let ways_on = graph.links.iter().map(Vec::len).collect();
        let mut walk = Self { graph, path: Vec::new(), place: vec![UNVISITED; graph.len()], ways_on, attempt };
        walk.visit(first);
        walk
    }

    fn visit(&mut self, node: usize) {
        self.place[node] = self.path.len();
        self.path.push(node);
        for &next in &self.graph.links[node] {
            self.ways_on[next] -= 1;
        }
    }

    fn reverse_from(&mut self, first: usize) {
        self.path[first..].reverse();
        for place in first..self.path.len() {
            self.place[self.path[place]] = place;
        }
    }

    /// Whether the path grew into a route before it stalled.
    fn complete(&mut self, free_start: bool, dice: &mut Dice, budget: &mut Budget) -> Option<bool> {
        let mut stalled = 0;
        while self.path.len() < self.graph.len() - 1 {
            budget.spend(1)?;
            budget.findings.states += 1;
            let tip = self.path[self.path.len() - 1];
            if let Some(next) = self.tightest_exit(tip, dice) {
                self.visit(next);
                stalled = 0;
                continue;
            }
            stalled += 1;
            if !self.graph.reversible || stalled > 4 * self.graph.len() {
                return Some(false);
            }
            let Some(&pivot) = dice.pick(&self.graph.exits[tip]) else { return Some(false) };
            let opens_a_way = |&&pivot: &&usize| self.ways_on[self.path[self.place[pivot] + 1]] > 0;
            let pivot = self.graph.exits[tip].iter().find(opens_a_way).unwrap_or(&pivot);
            let first = if free_start && dice.below(16) == 0 { 0 } else { self.place[*pivot] + 1 };
            budget.spend((self.path.len() - first) as u64 / 64)?;
            self.reverse_from(first);
        }
        Some(true)
    }

    fn tightest_exit(&self, tip: usize, dice: &mut Dice) -> Option<usize> {
        let exits = self.graph.exits[tip].iter().copied().filter(|&next| self.place[next] == UNVISITED);
        // Favouring low numbers clears one end of a long board before moving on, so nothing is left far behind.
        let jitter = if self.attempt == 0 { 1 } else { 2 << (self.attempt % 5) };
        exits.min_by_key(|&next| (self.ways_on[next], next + dice.below(jitter)))
    }
}
