//! Counts paths on compact boards by growing them all together, one square at a time.
//!
//! Paths with the same tip and the same squares left have the same futures, and so do their mirror images, so each
//! such class is kept once, with its size.

use rustc_hash::FxHashMap;

use super::graph::{Graph, masks};
use crate::cell_set::bits;
use crate::{Budget, Cell};

/// A class is one word: the free squares, above six bits for the tip.
const TIP_BITS: u32 = 6;

/// What growing one class costs, against one step of a walk.
const CLASS: u64 = 4;

const BATCH: usize = 1024;

pub(super) fn suits(graph: &Graph) -> bool {
    graph.len() <= (u64::BITS - TIP_BITS) as usize
}

/// The paths from each square that cover all but `spare`.
pub(super) fn count(graph: &Graph, spare: usize, budget: &mut Budget) -> Option<Vec<u128>> {
    let board = Tables::new(graph);
    let mut classes: FxHashMap<u64, u64> = FxHashMap::default();
    let all = u64::MAX >> (64 - graph.len());
    for square in 0..graph.len() {
        *classes.entry(board.class(&board.survey(all).images, square)).or_default() += 1;
    }
    let (mut grown, mut children) = (FxHashMap::default(), Vec::new());
    for _ in 1..graph.len() - spare {
        budget.spend(CLASS * classes.len() as u64)?;
        for (class, size) in classes.drain() {
            let (free, tip) = (class >> TIP_BITS, (class % (1 << TIP_BITS)) as usize);
            let survey = board.survey(free);
            let hopeful =
                squares(board.entries[tip] & free).filter(|&next| board.has_a_chance(&survey, free, next, spare));
            children.extend(hopeful.map(|next| (board.class(&survey.images, next), size)));
            // Adding a batch at a time lets the processor wait for many places in the table at once.
            if children.len() > BATCH {
                merge(&mut children, &mut grown)?;
            }
        }
        merge(&mut children, &mut grown)?;
        std::mem::swap(&mut classes, &mut grown);
    }
    // The paths grew backwards, so each tip is a start. A class's size is shared evenly among its images.
    let mut starts = vec![0; graph.len()];
    for (class, size) in classes {
        for image in board.images[(class % (1 << TIP_BITS)) as usize] {
            starts[image.trailing_zeros() as usize] += u128::from(size);
        }
    }
    Some(starts.into_iter().map(|count| count / 8).collect())
}

fn merge(children: &mut Vec<(u64, u64)>, classes: &mut FxHashMap<u64, u64>) -> Option<()> {
    for (class, size) in children.drain(..) {
        let total = classes.entry(class).or_default();
        *total = total.checked_add(size)?;
    }
    Some(())
}

fn squares(mask: u64) -> impl Iterator<Item = usize> {
    bits(mask.into())
}

/// What can be said of a set of squares.
#[derive(Clone, Copy, Default)]
struct Survey {
    /// The set under each symmetry.
    images: [u64; 8],
    /// The squares linked to at least one, two and three of the set.
    linked: [u64; 3],
}

impl Survey {
    fn join(self, other: &Self) -> Self {
        let ([a1, a2, a3], [b1, b2, b3]) = (self.linked, other.linked);
        Self {
            images: std::array::from_fn(|at| self.images[at] | other.images[at]),
            linked: [a1 | b1, a2 | b2 | a1 & b1, a3 | b3 | a2 & b1 | a1 & b2],
        }
    }
}

struct Tables {
    /// The squares that lead to each square.
    entries: Vec<u64>,
    /// Each square's bit under each symmetry.
    images: Vec<[u64; 8]>,
    /// What turns each image of a set, shifted, into the class whose tip is this square.
    tips: Vec<[u64; 8]>,
    /// The survey of every value of every byte of a set.
    surveys: Vec<[Survey; 256]>,
    /// The squares of one colour, where leaps always change colour.
    light: Option<u64>,
}

impl Tables {
    fn new(graph: &Graph) -> Self {
        let symmetries = symmetries(graph);
        // A group of symmetries has 1, 2, 4 or 8 members, so repeating it to fill eight keeps the shares even.
        let image = |square: usize| std::array::from_fn(|at| 1 << symmetries[at % symmetries.len()][square]);
        let images: Vec<[u64; 8]> = (0..graph.len()).map(image).collect();
        let links = masks(&graph.links);
        let survey = |set: u64| {
            let singles = squares(set).filter(|&square| square < graph.len());
            singles.fold(Survey::default(), |sum, square| {
                sum.join(&Survey { images: images[square], linked: [links[square] as u64, 0, 0] })
            })
        };
        let those = |wanted: &dyn Fn(usize) -> bool| {
            (0..graph.len()).filter(|&square| wanted(square)).map(|square| 1 << square).sum()
        };
        Self {
            entries: (0..graph.len()).map(|to| those(&|from| graph.exits[from].contains(&to))).collect(),
            surveys: (0..graph.len().div_ceil(8))
                .map(|byte| std::array::from_fn(|value| survey((value as u64) << (8 * byte))))
                .collect(),
            light: graph.colours.as_ref().map(|colours| those(&|square| colours[square])),
            tips: images.iter().map(|bits| bits.map(|bit| bit << TIP_BITS | u64::from(bit.trailing_zeros()))).collect(),
            images,
        }
    }

    fn survey(&self, set: u64) -> Survey {
        let bytes = self.surveys.iter().zip(set.to_le_bytes());
        bytes.fold(Survey::default(), |sum, (surveys, value)| sum.join(&surveys[usize::from(value)]))
    }

    /// The least of the images of the position after moving to `tip`.
    fn class(&self, free: &[u64; 8], tip: usize) -> u64 {
        free.iter().zip(&self.tips[tip]).fold(u64::MAX, |least, (free, tip)| least.min(free << TIP_BITS ^ tip))
    }

    /// False if moving to `next` leaves more dead ends than the path's end and the spare square can excuse.
    fn has_a_chance(&self, survey: &Survey, free: u64, next: usize, spare: usize) -> bool {
        let rest = free & !(1 << next);
        let (cut_off, dead_ends) = (rest & !survey.linked[0], rest & !survey.linked[1]);
        if spare > 0 {
            return cut_off.count_ones() as usize <= spare && dead_ends.count_ones() as usize <= spare + 1;
        }
        let last_colour = self.light.map_or(u64::MAX, |light| {
            if (light >> next ^ u64::from(rest.count_ones())) & 1 == 1 { light } else { !light }
        });
        // Of the neighbours that depend on `next`, one is visited at once and the others become dead ends.
        let doomed = dead_ends | self.entries[next] & rest & !survey.linked[2];
        let several = |mask: u64| mask & mask.wrapping_sub(1);
        cut_off == 0
            && several(dead_ends) == 0
            && dead_ends & !last_colour == 0
            && several(several(doomed)) == 0
            && several(doomed & !last_colour) == 0
    }
}

/// The flips and turns of the board that keep every square and leap, each as the square to which it takes each square.
fn symmetries(graph: &Graph) -> Vec<Vec<usize>> {
    let span = |place: fn(&Cell) -> u8| {
        graph.cells.iter().map(place).fold((u8::MAX, 0), |(low, high), at| (low.min(at), high.max(at)))
    };
    let ((left, right), (top, bottom)) = (span(|cell| cell.column), span(|cell| cell.row));
    let symmetry = |kind: u8| {
        let image = |cell: &Cell| {
            let across = if kind & 1 == 0 { cell.column - left } else { right - cell.column };
            let down = if kind & 2 == 0 { cell.row - top } else { bottom - cell.row };
            let (across, down) = if kind & 4 == 0 { (across, down) } else { (down, across) };
            graph.node(Cell { column: left + across, row: top + down })
        };
        let to: Vec<usize> = graph.cells.iter().map(image).collect::<Option<_>>()?;
        let kept = |from: usize| graph.exits[from].iter().all(|&exit| graph.exits[to[from]].contains(&to[exit]));
        (0..graph.len()).all(kept).then_some(to)
    };
    (0..8).filter_map(symmetry).collect()
}
