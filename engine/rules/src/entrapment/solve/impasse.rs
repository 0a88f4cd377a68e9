//! The reasons that `Graph::rules_out` has, with the squares to blame.

use super::graph::Graph;
use crate::entrapment::Entrapment;
use crate::{Impasse, Message};

/// A route has two ends, and leaves one square out.
const DEAD_ENDS_ALLOWED: usize = 3;

/// Only before the Wizard is placed. Added squares can move him or bring others back, so with them nothing is plain.
pub(crate) fn impasse(game: &Entrapment) -> Option<Impasse> {
    if !game.marks.is_empty() || game.wizard().is_some() {
        return None;
    }
    let graph = super::graph_of(game);
    let blame = |words: Message, nodes: Vec<usize>| {
        let words = words.with("count", nodes.len());
        Some(Impasse { words, cells: nodes.into_iter().map(|node| graph.cells[node]).collect() })
    };
    let stranded = outside_the_largest_group(&graph);
    if stranded.len() > 1 {
        return blame(Message::new("bench.why.stranded"), stranded);
    }
    if let Some(colours) = &graph.colours {
        let (light, dark): (Vec<usize>, Vec<usize>) = (0..graph.len()).partition(|&node| colours[node]);
        let (more, fewer) = if light.len() > dark.len() { (light, dark) } else { (dark, light) };
        if more.len() > fewer.len() + 2 {
            return blame(Message::new("bench.why.colours").with("others", fewer.len()), more);
        }
    }
    let dead_ends: Vec<usize> = (0..graph.len()).filter(|&node| graph.links[node].len() < 2).collect();
    if dead_ends.len() > DEAD_ENDS_ALLOWED { blame(Message::new("bench.why.dead_ends"), dead_ends) } else { None }
}

fn outside_the_largest_group(graph: &Graph) -> Vec<usize> {
    // Each group goes by its first square.
    let mut groups = vec![None; graph.len()];
    let mut largest = (0, None);
    for first in 0..graph.len() {
        let (mut pending, mut size) = (vec![first], 0);
        while let Some(node) = pending.pop() {
            if groups[node].is_none() {
                groups[node] = Some(first);
                size += 1;
                pending.extend(&graph.links[node]);
            }
        }
        if size > largest.0 {
            largest = (size, Some(first));
        }
    }
    (0..graph.len()).filter(|&node| groups[node] != largest.1).collect()
}
