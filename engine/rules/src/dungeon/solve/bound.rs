//! A number of moves that finishing a level takes at least.

use super::super::powers::Power;
use super::super::{Dungeon, Reach};

/// Routes through up to this many cookies are worked out in advance, for every set of them.
const MOST_TOURED: usize = 10;

const FAR: u16 = u16::MAX;

pub(super) struct Bound {
    /// The rooms of the first few cookies. Leaving out the others only lowers the bound.
    cookies: Vec<usize>,
    /// For each set of those and each one in it: Tarumod's fewest runs from there through the set, with no new ruins.
    tours: Vec<[u16; MOST_TOURED]>,
}

impl Bound {
    /// It holds for every position that can follow `start`.
    pub(super) fn new(start: &Dungeon) -> Self {
        let cookies: Vec<usize> = start.cookies.iter().take(MOST_TOURED).collect();
        let apart: Vec<Vec<u16>> = cookies.iter().map(|&room| distances(start, room)).collect();
        let mut tours = vec![[FAR; MOST_TOURED]; 1 << cookies.len()];
        for set in 1..tours.len() {
            for first in (0..cookies.len()).filter(|first| set >> first & 1 == 1) {
                let rest = set ^ 1 << first;
                tours[set][first] = if rest == 0 { 0 } else { through(&cookies, &tours[rest], &apart[first]) };
            }
        }
        Self { cookies, tours }
    }

    /// `None` if no number of moves will do. The level is not yet cleared.
    pub(super) fn moves_needed(&self, game: &Dungeon) -> Option<usize> {
        // A hook can do anything, but otherwise a move takes Tarumod to one room at most.
        if game.is_scripted() {
            return Some(1);
        }
        let can_jump = game.reach(Power::Jump) != Reach::None;
        let left = game.cookies.len();
        if can_jump && game.edible != [0, 0] {
            return Some(left);
        }
        let from_tarumod = distances(game, game.tarumod);
        let runs = game.cookies.iter().map(|room| from_tarumod[room]);
        let nearest = runs.clone().min().filter(|&runs| runs != FAR)?;
        let one_by_one = usize::from(nearest) + left - 1;
        if can_jump {
            return Some(one_by_one);
        }
        let furthest = runs.max().filter(|&runs| runs != FAR)?;
        let set: usize = (0..self.cookies.len()).map(|at| usize::from(game.has_cookie(self.cookies[at])) << at).sum();
        let toured = if set == 0 { 0 } else { through(&self.cookies, &self.tours[set], &from_tarumod) };
        Some(one_by_one.max(furthest.into()).max(toured.into()))
    }
}

/// The fewest runs to one of `cookies` and on by its tour, from a room that has these distances.
fn through(cookies: &[usize], tours: &[u16], distances: &[u16]) -> u16 {
    cookies.iter().zip(tours).map(|(&room, &tour)| distances[room].saturating_add(tour)).min().unwrap_or(FAR)
}

/// Each room's distance by standing rooms.
fn distances(game: &Dungeon, from: usize) -> Vec<u16> {
    let layout = game.layout();
    let mut distances = vec![FAR; layout.rooms.len()];
    let mut queue = Vec::with_capacity(layout.rooms.len());
    distances[from] = 0;
    queue.push(from);
    let mut at = 0;
    while let Some(&room) = queue.get(at) {
        at += 1;
        for next in layout.exits(room) {
            if game.standing.contains(next) && distances[next] == FAR {
                distances[next] = distances[room] + 1;
                queue.push(next);
            }
        }
    }
    distances
}
