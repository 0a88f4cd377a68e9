//! The classes of path that `layers` counts, and which moves from each could still lead to a whole path.
//!
//! These loops run for every class, and a wrong guess at a branch costs more than the sums, so they avoid branches.

use std::hint::select_unpredictable;

use super::graph::{Graph, masks};
use crate::Cell;

/// A class is one word: the free squares, above six bits for the tip.
pub(super) const TIP_BITS: u32 = 6;

/// The most classes that `hopeful_moves` takes at a time.
pub(super) const BATCH: usize = 256;

pub(super) fn tip(class: u64) -> usize {
    (class % (1 << TIP_BITS)) as usize
}

fn but_lowest(set: u64) -> u64 {
    set & set.wrapping_sub(1)
}

/// The squares linked to at least one, two and three of a set.
#[derive(Clone, Copy, Default)]
struct Linked([u64; 3]);

impl Linked {
    fn join(self, other: Self) -> Self {
        let ([a1, a2, a3], [b1, b2, b3]) = (self.0, other.0);
        Self([a1 | b1, a2 | b2 | a1 & b1, a3 | b3 | a2 & b1 | a1 & b2])
    }
}

/// For sets of squares that fit in so many bytes.
pub(super) struct Tables<const BYTES: usize> {
    /// The squares that lead to each square.
    entries: [u64; 64],
    /// The squares joined to each by a leap in either direction.
    links: [u64; 64],
    /// What turns each image of a set into that of the class in which this square of it has become the tip.
    tips: [[u64; 8]; 64],
    /// For every value of every byte of a set: those squares under each symmetry, shifted as in a class.
    images: Vec<[[u64; 8]; 256]>,
    /// Likewise, what they are linked to.
    linked: Vec<[Linked; 256]>,
    /// The squares of one colour, where leaps always change colour.
    light: Option<u64>,
}

impl<const BYTES: usize> Tables<BYTES> {
    pub(super) fn new(graph: &Graph) -> Self {
        let (symmetries, links) = (symmetries(graph), masks(&graph.links));
        let mut tables = Self {
            entries: [0; 64],
            links: [0; 64],
            tips: [[0; 8]; 64],
            images: vec![[[0; 8]; 256]; BYTES],
            linked: vec![[Linked::default(); 256]; BYTES],
            light: graph.colours.as_ref().map(|colours| (0..graph.len()).map(|at| u64::from(colours[at]) << at).sum()),
        };
        for square in 0..graph.len() {
            tables.links[square] = links[square] as u64;
            for &exit in &graph.exits[square] {
                tables.entries[exit] |= 1 << square;
            }
            // A group of symmetries has 1, 2, 4 or 8 members, so repeating it to fill eight keeps the shares even.
            let images: [u64; 8] = std::array::from_fn(|at| symmetries[at % symmetries.len()][square] as u64);
            tables.tips[square] = images.map(|image| 1 << TIP_BITS << image | image);
            let (byte, bit) = (square / 8, 1 << (square % 8));
            for lower in 0..bit {
                let others = tables.images[byte][lower];
                tables.images[byte][bit | lower] = std::array::from_fn(|at| others[at] | 1 << TIP_BITS << images[at]);
                tables.linked[byte][bit | lower] =
                    tables.linked[byte][lower].join(Linked([links[square] as u64, 0, 0]));
            }
        }
        tables
    }

    /// Where each symmetry takes a square.
    pub(super) fn images_of(&self, square: usize) -> [usize; 8] {
        self.tips[square].map(tip)
    }

    fn linked(&self, mut set: u64) -> [u64; 3] {
        let mut sum = Linked::default();
        for table in &self.linked[..BYTES] {
            sum = sum.join(table[set as usize % 256]);
            set >>= 8;
        }
        sum.0
    }

    /// The least of the images of the position after moving to `next`, which is one of `free`.
    #[inline(always)]
    pub(super) fn class(&self, mut free: u64, next: usize) -> u64 {
        let mut images = self.tips[next];
        for table in &self.images[..BYTES] {
            let part = &table[free as usize % 256];
            images = std::array::from_fn(|at| images[at] ^ part[at]);
            free >>= 8;
        }
        images.into_iter().fold(u64::MAX, u64::min)
    }

    /// Writes each hopeful move from `classes`, which have `left` free squares, and says how many there are. A move is
    /// written like a class, with its square as the tip but still free.
    pub(super) fn hopeful_moves(
        &self,
        classes: &[(u64, u64)],
        left: usize,
        spare: usize,
        moves: &mut [(u64, u64)],
    ) -> usize {
        let mut surveys = [Survey::default(); BATCH];
        for (survey, &(class, _)) in surveys.iter_mut().zip(classes) {
            *survey = self.survey(class, left, spare);
        }
        let mut count = 0;
        for (survey, &(class, size)) in surveys.iter().zip(classes) {
            let mut nexts = survey.nexts;
            while nexts != 0 {
                let next = nexts.trailing_zeros() as usize;
                nexts = but_lowest(nexts);
                moves[count] = (class >> TIP_BITS << TIP_BITS | next as u64, size);
                count += usize::from(self.has_a_chance(survey, next, spare));
            }
        }
        count
    }

    fn survey(&self, class: u64, left: usize, spare: usize) -> Survey {
        let (free, tip) = (class >> TIP_BITS, tip(class));
        let [cut_off, dead_ends, tight] = self.linked(free).map(|linked| free & !linked);
        let mut survey = Survey { nexts: self.entries[tip] & free, cut_off, dead_ends, tight, ..Survey::default() };
        if spare > 0 || left == 1 {
            return survey;
        }
        let last_colour =
            self.light.map_or(u64::MAX, |light| light ^ ((light >> tip ^ !left as u64) & 1).wrapping_neg());
        // A dead end that cannot be the last square must be the next.
        let urgent = dead_ends & !last_colour;
        survey.nexts &= select_unpredictable(but_lowest(dead_ends) != 0, dead_ends, u64::MAX);
        survey.nexts &= select_unpredictable(urgent != 0, urgent, u64::MAX);
        survey.nexts &= select_unpredictable(cut_off != 0, 0, u64::MAX);
        let [_, needed_twice, needed_thrice] = self.linked(tight);
        Survey { last_colour, needed_twice, needed_thrice: needed_thrice & free, ..survey }
    }

    /// False if moving to `next` leaves more dead ends than the path's end and the spare square can excuse.
    fn has_a_chance(&self, survey: &Survey, next: usize, spare: usize) -> bool {
        let bit = 1 << next;
        let dead_ends = survey.dead_ends & !bit;
        if spare > 0 {
            return but_lowest(survey.cut_off & !bit) | but_lowest(but_lowest(dead_ends)) == 0;
        }
        // A tight square needs both its links, unless it is the next or the last. So where more of them need a square
        // than it can serve, the tour must end on one of those.
        let excused = select_unpredictable(survey.tight & bit != 0, self.links[next], 0);
        let crowded = survey.needed_thrice & !excused | survey.needed_twice & bit;
        let ends = self.links[crowded.trailing_zeros() as usize % 64]
            & self.links[(crowded | 1).ilog2() as usize]
            & survey.tight
            & survey.last_colour
            & !bit;
        let can_end = (ends != 0) & (dead_ends == 0);
        (but_lowest(dead_ends) | dead_ends & !survey.last_colour == 0) & ((crowded == 0) | can_end)
    }
}

/// What can be said of a class's free squares.
#[derive(Clone, Copy, Default)]
struct Survey {
    /// Those worth trying next.
    nexts: u64,
    /// Those linked to no other.
    cut_off: u64,
    /// Those linked to one other at most.
    dead_ends: u64,
    /// Those linked to two others at most.
    tight: u64,
    /// Those linked to two tight squares or more.
    needed_twice: u64,
    /// Those linked to three or more.
    needed_thrice: u64,
    /// Those of the colour that a tour must end on.
    last_colour: u64,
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
