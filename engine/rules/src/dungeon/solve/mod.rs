//! Whether a level can be finished, and how.

mod beam;
mod bound;
mod measure;
mod scripted;
mod shortest;

use beam::{Answer, Search};

pub(super) use scripted::has_an_easy_route_with;

use super::powers::Power;
use super::{Dungeon, Layout, Reach};
use crate::{Budget, Direction, Game, Impasse, Message, Move, Seed, Verdict};

/// The beam that proves a deal. `level` begins with the same one, so it always finds that route again.
const FIRST_WIDTH: usize = 12;

/// Nodes for one narrow search, for each room of the level.
const NODES_PER_ROOM: u64 = 80;

/// When either of the two has no more rooms than this in reach, every possibility is worth trying after each move.
const CRAMPED: usize = 12;
const CRAMPED_NODES: u64 = 4_000;

/// Chosen landings tried at each use of a power.
const LANDINGS_TRIED: usize = 8;
/// Powers used and cookies fetched, one after another. Each takes a frame of the stack.
const MOST_OPENINGS: usize = 200;
/// In a level of no more rooms, every landing is tried if those fail.
const SMALL: usize = 64;

fn narrowly(search: &Search, wanted: usize, budget: &mut Budget) -> Answer {
    budget.lend(NODES_PER_ROOM * search.area() as u64, |budget| search.collect(wanted, FIRST_WIDTH, budget))
}

pub(super) fn has_an_easy_route(layout: &Layout, budget: &mut Budget) -> bool {
    matches!(narrowly(&Search::from_start(layout), layout.cookies.len(), budget), Answer::Route(..))
}

/// Widens the beam until it finds a route, holds every position, or runs out of nodes or memory.
fn thoroughly(search: &Search, wanted: usize, budget: &mut Budget) -> Answer {
    let (mut answer, mut width) = (narrowly(search, wanted, budget), FIRST_WIDTH);
    while answer == Answer::Unknown && budget.left() > 0 {
        width *= 6;
        let share = NODES_PER_ROOM * (search.area() * width / FIRST_WIDTH) as u64;
        answer = budget.lend(share, |budget| search.collect(wanted, width, budget));
    }
    answer
}

/// Whether the level is certainly lost, given a search that may show a number of cookies to be beyond any steps.
fn hopeless(game: &Dungeon, search: &Search, mut beyond_steps: impl FnMut(usize) -> bool) -> bool {
    let left = game.cookies.len();
    if game.reach(Power::Jump) == Reach::None && search.cookies_in_reach() < left {
        true
    } else if game.has_powers() {
        // One cookie, in hand or to be had, might buy a way out.
        game.edible == [0, 0] && beyond_steps(1)
    } else {
        beyond_steps(left)
    }
}

/// The proofs that are cheap enough to try after every move.
pub(super) fn plainly_hopeless(game: &Dungeon) -> bool {
    if game.is_scripted() {
        return scripted::plainly_hopeless(game);
    }
    let search = Search::from(game);
    hopeless(game, &search, |wanted| {
        search.cookies_in_reach() < wanted
            || search.lacks_a_key(wanted)
            || search.is_cramped(CRAMPED)
                && search.collect(wanted, usize::MAX, &mut Budget::nodes(CRAMPED_NODES)) == Answer::None
    })
}

/// Added rooms can carry either wizard anywhere, so with them nothing is plain.
pub(super) fn impasse(game: &Dungeon) -> Option<Impasse> {
    if game.is_scripted() {
        return None;
    }
    let search = Search::from(game);
    let blame = |id: &'static str, ways: [bool; 6]| {
        let reached = search.cookies_by_way_of(ways);
        let cut_off = game.layout().cookies.iter().filter(|&&room| game.has_cookie(room) && !reached.contains(&room));
        let cells: Vec<_> = cut_off.map(|&room| game.cell(room)).collect();
        // Powers may get round anything, once a first cookie has paid for them.
        let is_fatal = !game.has_powers() || reached.is_empty() && game.edible == [0, 0];
        let is_walled_off = ways == [true; 6] && game.reach(Power::Jump) == Reach::None;
        let words = Message::new(id).with("count", cells.len());
        (!cells.is_empty() && (is_fatal || is_walled_off)).then_some(Impasse { words, cells })
    };
    blame("bench.why.cut_off", [true; 6]).or_else(|| blame("bench.why.no_key", search.keys_in_reach()))
}

pub(super) fn level(game: &Dungeon, seed: Seed, budget: &mut Budget) -> Verdict {
    budget.findings.states += 1;
    budget.findings.is_shortest = false;
    let verdict =
        if budget.wants_shortest() { shortest_route(game, seed, budget) } else { any_route(game, seed, budget) };
    // A rival takes every other move, and will not keep to the route.
    if game.setup.rival && matches!(&verdict, Verdict::Winnable(moves) if moves.len() > 1) {
        budget.findings.is_shortest = false;
        if budget.wants_shortest() {
            return Verdict::Unknown;
        }
    }
    verdict
}

fn shortest_route(game: &Dungeon, seed: Seed, budget: &mut Budget) -> Verdict {
    // The beams prove much cheaply, and any route of theirs spares the search all that is no shorter.
    let known = match budget.lend(budget.left() / 4, |budget| any_route(game, seed, budget)) {
        Verdict::Winnable(moves) if !budget.findings.is_shortest => Some(moves),
        Verdict::Unknown => None,
        settled => return settled,
    };
    let verdict = shortest::search(game, seed, known, budget);
    budget.findings.is_shortest = matches!(verdict, Verdict::Winnable(_));
    verdict
}

fn any_route(game: &Dungeon, seed: Seed, budget: &mut Budget) -> Verdict {
    if game.is_scripted() {
        return scripted::level(game, seed, budget);
    }
    let search = Search::from(game);
    let half = budget.left() / 2;
    let on_foot = budget.lend(half, |budget| thoroughly(&search, game.cookies.len(), budget));
    if let Answer::Route(route, is_shortest_on_foot) = on_foot {
        // A power eats a cookie, and the last comes too late.
        let could_use_a_power = game.has_powers() && (game.edible != [0, 0] || game.cookies.len() > 1);
        budget.findings.is_shortest = route.len() <= 1 || is_shortest_on_foot && !could_use_a_power;
        return Verdict::Winnable(names(&route));
    }
    let beyond_steps = |wanted| match wanted == game.cookies.len() {
        true => on_foot == Answer::None,
        false => budget.lend(half / 2, |budget| thoroughly(&search, wanted, budget)) == Answer::None,
    };
    if game.legal().is_empty() || hopeless(game, &search, beyond_steps) {
        return Verdict::Impossible;
    }
    if !game.has_powers() {
        return Verdict::Unknown;
    }
    match with_powers(game, seed, MOST_OPENINGS, budget) {
        Some(moves) => Verdict::Winnable(moves),
        // A small puzzle may turn on one landing out of them all.
        None if game.layout().rooms.len() <= SMALL && !budget.wants_shortest() => {
            shortest::search(game, seed, None, budget)
        }
        None => Verdict::Unknown,
    }
}

/// Tries each power now, and otherwise fetches one more cookie first.
fn with_powers(game: &Dungeon, seed: Seed, openings_left: usize, budget: &mut Budget) -> Option<Vec<Move>> {
    let openings_left = openings_left.checked_sub(1)?;
    budget.spend(game.layout().rooms.len() as u64)?;
    let search = Search::from(game);
    if let Answer::Route(route, _) = narrowly(&search, game.cookies.len(), budget) {
        return Some(names(&route));
    }
    let mut openings: Vec<Vec<Move>> = Vec::new();
    for power in [Power::Jump, Power::Teleport].into_iter().filter(|&power| game.ready(power).is_ok()) {
        if game.reach(power) == Reach::Chosen {
            let mut rooms = game.landings(power);
            // A Teleport next door is a step and eats no cookie, so such openings could go round for ever.
            if power == Power::Teleport {
                rooms.retain(|&room| game.layout().grid.distance(game.cell(room), game.cell(game.elgae)) > 1);
            }
            seed.dice("landings", 0).shuffle(&mut rooms);
            rooms.sort_by_key(|&room| game.has_cookie(room) != (power == Power::Jump));
            openings.extend(
                rooms.iter().take(LANDINGS_TRIED).map(|&room| vec![Move::aimed(&game.name(power), game.cell(room))]),
            );
        } else {
            openings.push(vec![Move::new(game.name(power))]);
        }
    }
    if let Answer::Route(route, _) = narrowly(&search, 1, budget) {
        openings.push(names(&route));
    }
    openings.into_iter().find_map(|opening| {
        let play = |game: Dungeon, wish: &Move| Some(game.play(&game.decide(wish, seed).ok()?).ok()?.0);
        let rest = with_powers(&opening.iter().try_fold(game.clone(), play)?, seed, openings_left, budget)?;
        Some([opening, rest].concat())
    })
}

pub(super) fn towards_a_cookie(game: &Dungeon) -> Option<Move> {
    if game.is_scripted() {
        return scripted::towards_a_cookie(game);
    }
    match narrowly(&Search::from(game), 1, &mut Budget::nodes(u64::MAX)) {
        Answer::Route(route, _) => names(&route).into_iter().next(),
        _ => None,
    }
}

fn names(route: &[Direction]) -> Vec<Move> {
    route.iter().map(|way| Move::new(way.name())).collect()
}
