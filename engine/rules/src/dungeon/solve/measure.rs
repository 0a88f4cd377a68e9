//! A position, to the searches that go by the rules of play: what tells it apart, takes up and costs.

use super::super::powers::Power;
use super::super::{Dungeon, Reach};
use crate::digest::Digest;
use crate::{Direction, Move};

/// What trying one move costs beside a node of the plain search.
pub(super) const MOVE: u64 = 8;

/// The fixed costs cover a level with this many rooms, and this many of added kinds. A toll is paid for the rest.
const USUAL_ROOMS: usize = 400;
const USUAL_MARKS: usize = 64;

/// All that decides what can happen next, but for the number of steps, on which a random landing depends.
///
/// Sight matters where a hook or a power goes by what the player has seen, and the purse where powers are tried.
pub(super) fn key(game: &Dungeon, sight_matters: bool, purse_matters: bool) -> Digest {
    let scoring = &game.setup.scoring;
    let needs_points = game.reach(Power::Teleport) != Reach::None && scoring.teleport_needs > 0
        || game.reach(Power::Jump) != Reach::None && scoring.jump_needs > 0;
    let scores = if needs_points { game.scores } else { [0; 2] };
    let seen = sight_matters.then_some(&game.seen);
    let purse = purse_matters.then_some((game.edible, scores, game.seat));
    Digest::of((game.elgae, game.tarumod, &game.standing, &game.cookies, &game.marks, seen, purse))
}

/// What a position has allocated, and does not share with the one that its search began from.
pub(super) fn heap_bytes(game: &Dungeon, start: &Dungeon) -> usize {
    game.standing.heap_bytes()
        + game.seen.heap_bytes()
        + game.cookies.heap_bytes()
        + game.marks.heap_bytes_beyond(&start.marks)
}

fn extra_rooms(game: &Dungeon) -> u64 {
    game.layout().rooms.len().saturating_sub(USUAL_ROOMS) as u64
}

/// The nodes that a large level adds to a move. A power looks at every room for somewhere to land.
pub(super) fn move_toll(game: &Dungeon, wish: &Move) -> u64 {
    let copying = extra_rooms(game) / 512 + game.marks.len().saturating_sub(USUAL_MARKS) as u64 / 32;
    if Direction::named(wish).is_some() { copying } else { copying + extra_rooms(game) / 8 }
}

/// The nodes that a large level adds to finding the distances across it.
pub(super) fn flood_toll(game: &Dungeon) -> u64 {
    extra_rooms(game) / 12
}
