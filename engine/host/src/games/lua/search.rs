//! Searches that work for any Lua game: best-first for a puzzle, and alpha-beta for a duel.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use cavein_rules::{Budget, Game, Move, Seed, Trail, Verdict};

use super::LuaGame;
use super::position::Ending;
use crate::kind::Mode;

/// What copying a state in and out of Lua costs, in the nodes by which the built-in solvers count.
const POSITION: u64 = 150;

/// The general opponent's budget for a move, and its depth where the game names no strengths.
const OPPONENT_NODES: u64 = 4_000_000;
const USUAL_DEPTH: u8 = 4;

/// Above any estimate, so that a certain result always counts for more.
const WIN: f64 = 1e12;

/// `None` once the budget is spent, or if the script fails, which is noted.
fn child(game: &LuaGame, wish: &str, imagined: bool, budget: &mut Budget) -> Option<LuaGame> {
    let (next, _) = game.after(wish, imagined).map_err(|problem| game.engine.note(problem)).ok()?;
    budget.spend(POSITION + next.cost / 4).map(|()| next)
}

/// The script's opinion of a position, where higher is better for the first player.
fn estimate(game: &LuaGame, budget: &mut Budget) -> Option<Option<f64>> {
    let script = &game.engine.script;
    if !script.has("evaluate") {
        return Some(None);
    }
    let number = |answer: crate::script::Data| {
        answer
            .as_number()
            .ok_or_else(|| script.blame("evaluate", format!("returned {}, not a number", answer.described())))
    };
    let mut steps = 0;
    let value = game
        .engine
        .ask("evaluate", &game.state, &mut steps)
        .and_then(number)
        .map_err(|problem| game.engine.note(problem))
        .ok()?;
    budget.spend(steps / 4).map(|()| Some(value.clamp(-WIN / 4.0, WIN / 4.0)))
}

pub(super) fn solve(game: &LuaGame, budget: &mut Budget) -> Verdict {
    match game.ending {
        Some(Ending::Winner(0)) => Verdict::Winnable(Vec::new()),
        Some(_) => Verdict::Impossible,
        None if game.engine.setup.mode == Mode::Solitaire => solve_puzzle(game, budget).unwrap_or(Verdict::Unknown),
        None => match deepen(game, u8::MAX, game.legal(), false, budget) {
            Some(line) if line.value > WIN / 2.0 => Verdict::Winnable(vec![line.wish]),
            Some(line) if line.exact => Verdict::Impossible,
            _ => Verdict::Unknown,
        },
    }
}

/// Without `evaluate` this is breadth-first, and finds a shortest solution.
fn solve_puzzle(start: &LuaGame, budget: &mut Budget) -> Option<Verdict> {
    let mut seen = HashSet::from([start.state.clone()]);
    let mut waiting: Vec<Option<(LuaGame, Trail<Move>, i64)>> = Vec::new();
    let mut queue = BinaryHeap::new();
    let mut current: Option<(LuaGame, Trail<Move>, i64)> = None;
    loop {
        let (game, route, length) = current
            .as_ref()
            .map_or((start, Trail::default(), 0), |(game, route, length)| (game, route.clone(), *length));
        for known in &game.moves {
            let (next, route) = (child(game, &known.text, false, budget)?, route.then(known.text.clone()));
            if next.ending == Some(Ending::Winner(0)) {
                return Some(Verdict::Winnable(route.in_order().into_iter().cloned().collect()));
            } else if next.ending.is_none() && seen.insert(next.state.clone()) {
                let promise = (estimate(&next, budget)?.unwrap_or(0.0) * 1000.0) as i64 - 1000 * length;
                queue.push((promise, Reverse(waiting.len())));
                waiting.push(Some((next, route, length + 1)));
            }
        }
        let Some((_, Reverse(at))) = queue.pop() else { return Some(Verdict::Impossible) };
        current = waiting[at].take();
    }
}

pub(super) fn best_move(game: &LuaGame, depth: Option<u8>, seed: Seed, cancelled: Arc<AtomicBool>) -> Option<Move> {
    let mut moves = game.legal();
    seed.dice("opponent", game.state.fingerprint()).shuffle(&mut moves);
    let first = moves.first().cloned();
    deepen(game, depth.unwrap_or(USUAL_DEPTH), moves, true, &mut Budget::nodes(OPPONENT_NODES).until(cancelled))
        .map(|line| line.wish)
        .or(first)
}

struct Line {
    wish: Move,
    /// For whoever is to move.
    value: f64,
    /// No estimate had a part in it.
    exact: bool,
}

/// Looks one move deeper each time, and gives the best of the deepest search that was finished.
fn deepen(game: &LuaGame, deepest: u8, mut moves: Vec<Move>, imagined: bool, budget: &mut Budget) -> Option<Line> {
    let mut best = None;
    for depth in 0..deepest {
        let mut search = Search { seat: game.seat(), exact: true, imagined, budget };
        let mut top = (0, f64::NEG_INFINITY);
        for (at, wish) in moves.iter().enumerate() {
            let Some(value) = child(game, wish, imagined, search.budget)
                .and_then(|next| search.value(&next, depth, top.1, f64::INFINITY))
            else {
                return best;
            };
            if value > top.1 {
                top = (at, value);
            }
        }
        let exact = search.exact || top.1.abs() > WIN / 2.0;
        moves.get_mut(..=top.0)?.rotate_right(1);
        best = Some(Line { wish: moves[0].clone(), value: top.1, exact });
        if exact {
            break;
        }
    }
    best
}

struct Search<'a> {
    seat: usize,
    exact: bool,
    imagined: bool,
    budget: &'a mut Budget,
}

impl Search<'_> {
    fn value(&mut self, game: &LuaGame, depth: u8, mut low: f64, mut high: f64) -> Option<f64> {
        let for_us = |seat: usize, value: f64| if seat == self.seat { value } else { -value };
        match game.ending {
            // A sooner win, or a later loss, is better.
            Some(Ending::Winner(seat)) => return Some(for_us(seat, WIN + f64::from(depth))),
            Some(Ending::Drawn) => return Some(0.0),
            None if depth == 0 => {
                let freedom = for_us(game.seat(), game.moves.len() as f64);
                let value = estimate(game, self.budget)?.map_or(freedom, |value| for_us(0, value));
                self.exact = false;
                return Some(value);
            }
            None => {}
        }
        let ours = game.seat() == self.seat;
        for known in &game.moves {
            let next = child(game, &known.text, self.imagined, self.budget)?;
            let value = self.value(&next, depth - 1, low, high)?;
            if ours {
                low = low.max(value)
            } else {
                high = high.min(value)
            }
            if low >= high {
                break;
            }
        }
        Some(if ours { low } else { high })
    }
}
