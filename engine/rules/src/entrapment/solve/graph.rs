//! The squares still in play, numbered, with the leaps between them.

use crate::cell_set::CellSet;
use crate::entrapment::Board;
use crate::{Cell, memory};

pub(super) struct Graph {
    /// In slices across the board's shorter side, which keeps linked squares close in number.
    pub(super) cells: Vec<Cell>,
    /// Where each square leads.
    pub(super) exits: Vec<Vec<usize>>,
    /// The squares joined to each by a leap in either direction.
    pub(super) links: Vec<Vec<usize>>,
    /// Every leap can be made backwards.
    pub(super) reversible: bool,
    /// A colour for each square such that every leap changes colour, if there is one.
    pub(super) colours: Option<Vec<bool>>,
}

impl Graph {
    pub(super) fn new(board: &Board, squares: &CellSet) -> Self {
        let grid = board.grid;
        let mut cells: Vec<Cell> = squares.iter().map(|index| grid.cell(index)).collect();
        if grid.columns > grid.rows {
            cells.sort_by_key(|cell| (cell.column, cell.row));
        }
        let mut nodes = vec![None; grid.area()];
        for (node, &cell) in cells.iter().enumerate() {
            nodes[grid.index(cell)] = Some(node);
        }
        let exits_of = |&cell: &Cell| board.leaps_from(cell).filter_map(|to| nodes[grid.index(to)]).collect();
        let exits: Vec<Vec<usize>> = cells.iter().map(exits_of).collect();
        let mut links = exits.clone();
        for (from, tos) in exits.iter().enumerate() {
            for &to in tos {
                if !exits[to].contains(&from) {
                    links[to].push(from);
                }
            }
        }
        Self { reversible: links == exits, colours: colour(&links), cells, exits, links }
    }

    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    /// What it takes up, with as much again for the lists that any search keeps for each square.
    pub(super) fn bytes(&self) -> usize {
        let list = |nodes: &Vec<usize>| size_of_val(nodes) + memory::BLOCK + memory::list::<usize>(nodes.len());
        2 * self.exits.iter().chain(&self.links).map(list).sum::<usize>()
    }

    pub(super) fn node(&self, cell: Cell) -> Option<usize> {
        self.cells.iter().position(|&other| other == cell)
    }

    /// The furthest apart in number that two linked squares are.
    pub(super) fn bandwidth(&self) -> usize {
        let spans =
            self.links.iter().enumerate().flat_map(|(node, links)| links.iter().map(move |next| next.abs_diff(node)));
        spans.max().unwrap_or(0)
    }

    /// No wider than four ranks are to a knight.
    pub(super) fn is_narrow(&self) -> bool {
        self.bandwidth() <= 9
    }

    /// Each square's exits as bits, if there are few enough squares.
    pub(super) fn exit_masks(&self) -> Option<Vec<u128>> {
        (self.len() <= 128).then(|| masks(&self.exits))
    }

    /// Whether the last leap is safe from an opponent left with nowhere to go but the Wizard's last square.
    pub(super) fn ends_firmly(&self, route: &[usize]) -> bool {
        let [.., before_last, _] = *route else { return true };
        self.exits[before_last].iter().all(|exit| route.contains(exit))
    }

    /// Quick reasons why no path from `start` can cover all squares but `spare`.
    pub(super) fn rules_out(&self, start: Option<usize>, spare: usize) -> bool {
        let needed = self.len() - spare;
        let dead_ends = (0..self.len()).filter(|&node| self.links[node].len() < 2 && Some(node) != start).count();
        let free_ends = if start.is_some() { 1 } else { 2 };
        // If any square can begin a route, one of the first two lies on it, since only one is left out.
        let reach = match start {
            Some(start) => reach(&self.exits, start),
            None => reach(&self.links, 0).max(reach(&self.links, 1)),
        };
        let longest_by_colour = self.colours.as_ref().map_or(needed, |colours| {
            let longest = |first: bool| {
                let own = colours.iter().filter(|&&colour| colour == first).count();
                (2 * own).min(2 * (self.len() - own) + 1)
            };
            start.map_or_else(|| longest(true).max(longest(false)), |start| longest(colours[start]))
        });
        dead_ends > free_ends + spare || reach < needed || longest_by_colour < needed
    }
}

pub(super) fn masks(lists: &[Vec<usize>]) -> Vec<u128> {
    lists.iter().map(|list| list.iter().map(|&node| 1 << node).sum()).collect()
}

fn reach(ways: &[Vec<usize>], start: usize) -> usize {
    let (mut reached, mut pending, mut count) = (vec![false; ways.len()], vec![start], 0);
    while let Some(node) = pending.pop() {
        if !reached[node] {
            reached[node] = true;
            count += 1;
            pending.extend(&ways[node]);
        }
    }
    count
}

fn colour(links: &[Vec<usize>]) -> Option<Vec<bool>> {
    let mut colours = vec![None; links.len()];
    for first in 0..links.len() {
        let mut pending = vec![(first, colours[first].unwrap_or(false))];
        while let Some((node, colour)) = pending.pop() {
            match colours[node].replace(colour) {
                None => pending.extend(links[node].iter().map(|&next| (next, !colour))),
                Some(earlier) if earlier != colour => return None,
                Some(_) => {}
            }
        }
    }
    colours.into_iter().collect()
}
