//! Levels with added rooms or powers. Nothing is known of what those do, so this searches by the rules of play: a beam,
//! made wider until it finds a route. One that has dropped nothing is a proof.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::super::{Dungeon, Layout, Level, Powers, Reach, Scoring, Setup};
use super::measure::{self, MOVE};
use crate::digest::Digest;
use crate::mechanics::{FAULT, Hook, Mechanics};
use crate::{Budget, Game, Move, Seed, Trail, Verdict, memory};

/// The beam that proves a deal. `level` begins with the same one, so it always finds that route again.
const FIRST_WIDTH: usize = 8;
/// Nodes for one narrow search, for each room of the level.
const NODES_PER_ROOM: u64 = 500;
/// The check after every move gives up once Tarumod has been seen to reach this many rooms, or after this many nodes.
const ROOM_TO_MOVE: usize = 4;
const GLANCE: u64 = 12_000;
/// While Tarumod is getting nowhere each such check runs to its limit, so after this many blocks it is made only on
/// every so many steps.
const PATIENCE: i32 = 4;
const STEPS_BETWEEN_GLANCES: u32 = 32;
/// In rooms that Tarumod must cross: what a cookie is worth, and what one that he has no way to costs.
const COOKIE: i32 = 60;
const CUT_OFF: i32 = 150;
/// With fewer rooms than this in reach, Elgaé is short of keys.
const ELBOW_ROOM: usize = 12;

/// A link of a route, with the text of its move.
const LINK_BYTES: usize = 96;

enum Answer {
    /// With whether no route is shorter.
    Route(Vec<Move>, bool),
    None,
    Unknown,
    /// Unknown, and a wider beam would run out of memory too.
    TooLarge,
}

/// The positions at one depth, each with its route.
#[derive(Default)]
struct Layer {
    games: Vec<(Dungeon, Trail<Move>)>,
    bytes: usize,
}

struct Search<'a> {
    start: &'a Dungeon,
    /// Powers are tried too, with this seed for their landings.
    with_powers: Option<Seed>,
    /// The search ends when no more cookies than this are left.
    cookies_left: usize,
    /// It gives up once Tarumod is plainly free to move.
    is_a_glance: bool,
}

impl<'a> Search<'a> {
    fn on_foot(start: &'a Dungeon) -> Self {
        Self { start, with_powers: None, cookies_left: 0, is_a_glance: false }
    }

    /// What only powers depend on is left out of a search on foot.
    fn key(&self, game: &Dungeon, sight_matters: bool) -> Digest {
        measure::key(game, sight_matters, self.with_powers.is_some())
    }

    /// What a position takes up in a layer, which may be half empty.
    fn bytes(&self, game: &Dungeon) -> usize {
        2 * size_of::<(Dungeon, Trail<Move>)>() + LINK_BYTES + measure::heap_bytes(game, self.start)
    }

    /// Keeps the `width` most promising positions. `None` if the budget runs out.
    fn trim(&self, layer: &mut Layer, width: usize, pays_tolls: bool, budget: &mut Budget) -> Option<()> {
        let toll = if pays_tolls { measure::flood_toll(self.start) } else { 0 };
        let games = layer.games.len();
        budget.spend((games * self.start.layout().rooms.len() / 32) as u64 + games as u64 * toll)?;
        layer.games.sort_by_cached_key(|(game, _)| remoteness(game));
        layer.games.truncate(width);
        layer.games.shrink_to_fit();
        layer.bytes = layer.games.iter().map(|(game, _)| self.bytes(game)).sum();
        Some(())
    }

    /// The moves to try, and whether they are all that there are.
    fn moves(&self, game: &Dungeon) -> (Vec<Move>, bool) {
        let mut gained = game.powers().filter(|&power| game.reach(power) != Reach::None);
        if self.with_powers.is_some() {
            // Where a random power lands depends on how many steps were taken, which the key does not hold.
            let by_chance = gained.any(|power| game.reach(power) != Reach::Chosen && game.ready(power).is_ok());
            let is_at_fault = game.powers().any(|power| game.ready(power).is_err_and(|refusal| refusal.id == FAULT));
            return (game.legal(), !by_chance && !is_at_fault);
        }
        let can_pay = gained.any(|power| game.edible.iter().sum::<u32>() >= game.price(power));
        (game.ways().map(|way| Move::new(way.name())).collect(), !can_pay)
    }

    /// Sets `dropped` if the beam was too narrow to hold every position.
    fn beam(&self, width: usize, budget: &mut Budget, dropped: &mut bool) -> Answer {
        self.start.setup.mechanics.take_cost();
        let sight_matters = width > FIRST_WIDTH && (self.with_powers.is_some() || has_shut_rooms(self.start));
        let mut seen = FxHashSet::from_iter([self.key(self.start, sight_matters)]);
        let mut reached = vec![self.start.tarumod];
        let mut layer = Layer { games: vec![(self.start.clone(), Trail::default())], bytes: self.bytes(self.start) };
        let mut routes_bytes = 0;
        // What a seed deals, and when a level is stuck, hang on the fixed costs alone.
        let pays_tolls = !self.is_a_glance && (width > FIRST_WIDTH || self.with_powers.is_some());
        let mut is_whole = sight_matters || self.with_powers.is_none() && !has_shut_rooms(self.start);
        while !layer.games.is_empty() {
            let mut next_layer = Layer::default();
            let is_unbroken = !*dropped;
            for (game, route) in &layer.games {
                budget.findings.states += 1;
                let (moves, are_all) = self.moves(game);
                is_whole &= are_all;
                if self.is_a_glance && (!is_whole || reached.len() > ROOM_TO_MOVE) {
                    return Answer::Unknown;
                }
                for wish in moves {
                    let toll = if pays_tolls { measure::move_toll(game, &wish) } else { 0 };
                    if budget.spend(MOVE + toll + game.setup.mechanics.take_cost()).is_none() {
                        return Answer::Unknown;
                    }
                    let recorded = self.with_powers.map_or(Ok(wish.clone()), |seed| game.decide(&wish, seed));
                    let next = match recorded.and_then(|recorded| game.play(&recorded)) {
                        Ok((next, _)) => next,
                        Err(refusal) => {
                            // Once its hook is mended, this move may win.
                            is_whole &= refusal.id != FAULT;
                            continue;
                        }
                    };
                    if next.cookies.len() <= self.cookies_left {
                        let moves: Vec<Move> = route.then(wish).in_order().into_iter().cloned().collect();
                        let is_shortest = is_whole && is_unbroken || moves.len() == 1;
                        return Answer::Route(moves, is_shortest);
                    }
                    if self.is_a_glance && !reached.contains(&next.tarumod) {
                        reached.push(next.tarumod);
                    }
                    let held = routes_bytes + memory::table::<Digest>(seen.len() + 1) + layer.bytes + self.bytes(&next);
                    // Trimming early keeps the same positions, but pays to weigh some of them twice.
                    if budget.hold(held + next_layer.bytes).is_none() && next_layer.games.len() / 2 > width {
                        *dropped = true;
                        if self.trim(&mut next_layer, width, pays_tolls, budget).is_none() {
                            return Answer::Unknown;
                        }
                    }
                    if budget.hold(held + next_layer.bytes).is_none() {
                        return Answer::TooLarge;
                    }
                    if seen.insert(self.key(&next, sight_matters)) {
                        next_layer.bytes += self.bytes(&next);
                        next_layer.games.push((next, route.then(wish)));
                    }
                }
            }
            if next_layer.games.len() > width {
                *dropped = true;
                if self.trim(&mut next_layer, width, pays_tolls, budget).is_none() {
                    return Answer::Unknown;
                }
            }
            routes_bytes += layer.games.len() * LINK_BYTES;
            layer = next_layer;
        }
        if is_whole && !*dropped { Answer::None } else { Answer::Unknown }
    }

    fn narrowly(&self, budget: &mut Budget) -> Answer {
        let nodes = NODES_PER_ROOM * self.start.layout().rooms.len() as u64;
        budget.lend(nodes, |budget| self.beam(FIRST_WIDTH, budget, &mut false))
    }

    fn thoroughly(&self, budget: &mut Budget) -> Answer {
        let mut answer = self.narrowly(budget);
        let mut width = FIRST_WIDTH;
        let mut dropped = true;
        while matches!(answer, Answer::Unknown) && dropped && budget.left() > 0 {
            width = width.saturating_mul(6);
            dropped = false;
            answer = self.beam(width, budget, &mut dropped);
        }
        answer
    }
}

fn has_shut_rooms(game: &Dungeon) -> bool {
    game.setup.mechanics.any_cell_has(Hook::Allow)
}

/// A guess at how far the level is from finished, as if its rooms were ordinary ones. Lower is nearer.
fn remoteness(game: &Dungeon) -> i32 {
    let layout = game.layout();
    let distances = |from: usize, enough: usize, may_enter: &dyn Fn(usize) -> bool| {
        let mut distances = vec![i16::MAX; layout.rooms.len()];
        let mut queue = Vec::with_capacity(layout.rooms.len());
        queue.push(from);
        distances[from] = 0;
        let mut at = 0;
        while let Some(&room) = queue.get(at).filter(|_| queue.len() < enough) {
            at += 1;
            for next in layout.exits(room) {
                if distances.get(next) == Some(&i16::MAX) && may_enter(next) {
                    distances[next] = distances[room] + 1;
                    queue.push(next);
                }
            }
        }
        (distances, queue.len())
    };
    let (from_tarumod, _) = distances(game.tarumod, usize::MAX, &|room| game.standing.contains(room));
    let (_, elgaes_rooms) =
        distances(game.elgae, ELBOW_ROOM, &|room| game.standing.contains(room) && !game.cookies.contains(room));
    let mut cost = 0;
    let mut nearest = i32::from(i16::MAX);
    for room in game.cookies.iter() {
        let is_cut_off = from_tarumod[room] == i16::MAX;
        cost += COOKIE + if is_cut_off { CUT_OFF } else { 0 };
        let as_the_crow_flies = layout.grid.distance(game.cell(game.tarumod), game.cell(room)) as i32;
        nearest = nearest.min(if is_cut_off { as_the_crow_flies + COOKIE / 2 } else { from_tarumod[room].into() });
    }
    // Elgaé needs a choice of keys, and every ruin narrows both their ways.
    4 * (cost + nearest) + 8 * ELBOW_ROOM.saturating_sub(elgaes_rooms) as i32 - game.standing.len() as i32
}

pub(in super::super) fn has_an_easy_route_with(
    layout: &Layout,
    mechanics: &Arc<Mechanics>,
    budget: &mut Budget,
) -> bool {
    // Neither points nor powers have a part in a route on foot.
    let level = Level { number: 0, powers: Powers::default(), layout: layout.clone() };
    let setup = Setup {
        two_players: false,
        rival: false,
        senses: Default::default(),
        depth: 1,
        scoring: Scoring::default(),
        levels: vec![Arc::new(level)],
        mechanics: mechanics.clone(),
    };
    Dungeon::new(Arc::new(setup))
        .is_some_and(|game| matches!(Search::on_foot(&game).narrowly(budget), Answer::Route(..)))
}

pub(super) fn plainly_hopeless(game: &Dungeon) -> bool {
    if game.streak < -PATIENCE && !game.steps.is_multiple_of(STEPS_BETWEEN_GLANCES) {
        return false;
    }
    let search = Search { is_a_glance: true, ..Search::on_foot(game) };
    matches!(search.beam(usize::MAX, &mut Budget::nodes(GLANCE), &mut false), Answer::None)
}

pub(super) fn level(game: &Dungeon, seed: Seed, budget: &mut Budget) -> Verdict {
    let has_powers = game.has_powers();
    let nodes = if has_powers { budget.left() / 2 } else { budget.left() };
    let mut answer = budget.lend(nodes, |budget| Search::on_foot(game).thoroughly(budget));
    if matches!(answer, Answer::Unknown | Answer::TooLarge) && has_powers {
        answer = Search { with_powers: Some(seed), ..Search::on_foot(game) }.thoroughly(budget);
    }
    match answer {
        Answer::Route(moves, is_shortest) => {
            budget.findings.is_shortest = is_shortest;
            Verdict::Winnable(moves)
        }
        Answer::None => Verdict::Impossible,
        Answer::Unknown | Answer::TooLarge => Verdict::Unknown,
    }
}

pub(super) fn towards_a_cookie(game: &Dungeon) -> Option<Move> {
    let search = Search { cookies_left: game.cookies.len().checked_sub(1)?, ..Search::on_foot(game) };
    match search.narrowly(&mut Budget::nodes(u64::MAX)) {
        Answer::Route(moves, _) => moves.into_iter().next(),
        _ => None,
    }
}
