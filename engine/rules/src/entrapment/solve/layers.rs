//! Counts paths on compact boards by growing them all together, one square at a time.
//!
//! Paths with the same tip and the same squares left have the same futures, and so do their mirror images, so each
//! such class is kept once, with its size.

use super::classes::{BATCH, TIP_BITS, Tables, tip};
use super::graph::Graph;
use super::tally::Tally;
use crate::Budget;

/// What growing one class costs, against one step of a walk.
const CLASS: u64 = 3;

/// What the tables and a batch take at most, in bytes.
const FIXED_BYTES: usize = 512 << 10;

pub(super) fn suits(graph: &Graph) -> bool {
    graph.len() <= (u64::BITS - TIP_BITS) as usize
}

/// The paths from each square that cover all but `spare`, which is 0 or 1.
pub(super) fn count(graph: &Graph, spare: usize, budget: &mut Budget) -> Option<Vec<u128>> {
    // Loops of a known length are unrolled, so smaller boards have a copy of the code to themselves.
    if graph.len() <= 40 { count_with::<5>(graph, spare, budget) } else { count_with::<8>(graph, spare, budget) }
}

fn count_with<const BYTES: usize>(graph: &Graph, spare: usize, budget: &mut Budget) -> Option<Vec<u128>> {
    let board = Tables::<BYTES>::new(graph);
    let classes = budget.beside(FIXED_BYTES, |budget| last_layer(&board, graph.len(), spare, budget))?;
    // The paths grew backwards, so each tip is a start. A class's size is shared evenly among its images.
    let mut starts = vec![0; graph.len()];
    for (class, size) in classes {
        for image in board.images_of(tip(class)) {
            starts[image] += u128::from(size);
        }
    }
    Some(starts.into_iter().map(|count| count / 8).collect())
}

/// The classes of the whole paths, each with its size.
fn last_layer<const BYTES: usize>(
    board: &Tables<BYTES>,
    squares: usize,
    spare: usize,
    budget: &mut Budget,
) -> Option<Vec<(u64, u64)>> {
    let all = u64::MAX >> (64 - squares);
    let mut classes: Vec<(u64, u64)> = (0..squares).map(|square| (board.class(all, square), 1)).collect();
    let mut grown = Tally::new();
    grown.add(&classes, budget)?;
    grown.empty_into(&mut classes);

    let mut moves = vec![(0, 0); BATCH * squares];
    for left in (spare + 1..squares).rev() {
        budget.spend(CLASS * classes.len() as u64)?;
        for batch in classes.chunks(BATCH) {
            let count = board.hopeful_moves(batch, left, spare, &mut moves);
            for (word, _) in &mut moves[..count] {
                *word = board.class(*word >> TIP_BITS, tip(*word));
            }
            grown.add(&moves[..count], budget)?;
        }
        grown.empty_into(&mut classes);
    }
    Some(classes)
}
