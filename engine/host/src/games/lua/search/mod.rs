//! Searches that work for any Lua game. They know it only by its hooks.

mod alpha_beta;
mod expand;
mod lane;
mod monte_carlo;
mod novelty;
mod puzzle;

use cavein_rules::{Budget, Game, Move, Seed, Verdict};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::LuaGame;
use super::rules::{Ending, Roll};
use alpha_beta::AlphaBeta;
use lane::Lane;

/// Where the game names no strengths.
const USUAL_DEPTH: u8 = 4;

/// How the computer chooses its moves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Method {
    AlphaBeta,
    MonteCarlo,
}

pub(super) fn solve(game: &LuaGame, budget: &mut Budget) -> Verdict {
    match game.ending {
        Some(Ending::Winner(seat)) if seat == game.engine.seats.first_person() => {
            budget.findings.is_shortest = true;
            Verdict::Winnable(Vec::new())
        }
        Some(_) => Verdict::Impossible,
        None if game.engine.rules.is_duel => solve_duel(game, budget).unwrap_or(Verdict::Unknown),
        None => puzzle::solve(game, budget),
    }
}

fn solve_duel(game: &LuaGame, budget: &mut Budget) -> Option<Verdict> {
    let mut lane = Lane::new(&game.engine, budget.clone())?.choosing_for(game.seat());
    let mut search = AlphaBeta::new(&mut lane, game, Roll::Real)?;
    let line = search.deepen(&game.legal(), u8::MAX);
    let states = search.states();
    let is_proof = lane.proves();
    budget.spend(budget.left() - lane.budget.left());
    budget.findings.states += states;
    let line = line.filter(|line| line.is_exact && is_proof)?;
    // Each depth is searched in turn, so no win can be forced sooner.
    budget.findings.is_shortest = line.is_won();
    Some(if line.is_won() { Verdict::Winnable(vec![line.wish]) } else { Verdict::Impossible })
}

pub(super) fn best_move(game: &LuaGame, depth: Option<u8>, seed: Seed, budget: Budget) -> Option<Move> {
    let mut moves = game.legal();
    let place = game.state().item().to_data().fingerprint();
    seed.dice("opponent", place).shuffle(&mut moves);
    if moves.len() > 1
        && let Some(chosen) = choose(game, &moves, depth.unwrap_or(USUAL_DEPTH), Seed(seed.0 ^ place), budget)
    {
        return Some(chosen);
    }
    moves.into_iter().next()
}

fn choose(game: &LuaGame, moves: &[Move], depth: u8, seed: Seed, budget: Budget) -> Option<Move> {
    let nodes = budget.left();
    let mut lane = Lane::new(&game.engine, budget)?.choosing_for(game.seat());
    let method = match game.engine.rules.seats {
        1 => Some(Method::AlphaBeta),
        2 => game.engine.setup.search,
        // Alpha-beta would take all the others for allies.
        _ => game.engine.setup.search.or(Some(Method::MonteCarlo)),
    };
    if method == Some(Method::AlphaBeta) {
        return Some(AlphaBeta::new(&mut lane, game, Roll::Imagined)?.deepen(moves, depth)?.wish);
    }
    // From here on, alpha-beta gives up as soon as a move throws dice.
    lane.stops_at_chance = true;
    if method.is_none() && lane.has_evaluate {
        let line = AlphaBeta::new(&mut lane, game, Roll::Imagined)?.deepen(moves, depth);
        if !lane.has_chance {
            return Some(line?.wish);
        }
    }
    // Random games miss short traps, so they choose only among the moves that a short search leaves.
    let mut candidates = moves.to_vec();
    if !lane.has_chance {
        let whole = std::mem::replace(&mut lane.budget, Budget::nodes(0));
        lane.budget = whole.part(nodes / 4);
        if let Some(mut search) = AlphaBeta::new(&mut lane, game, Roll::Imagined) {
            candidates = search.sound_moves(moves, depth);
        }
        lane.budget = whole.part(nodes * 3 / 4);
    }
    if lane.has_chance {
        candidates = moves.to_vec();
    }
    lane.stops_at_chance = false;
    if candidates.len() == 1 {
        return candidates.pop();
    }
    monte_carlo::choose(lane, game, &candidates, depth, seed)
}
