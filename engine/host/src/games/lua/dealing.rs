//! Having `lay_out` draw the levels that have no map, again and again if they must be proved winnable.

use std::sync::Arc;

use cavein_rules::{Budget, Game, Seed, Verdict};

use super::engine::Engine;
use super::position::LuaGame;
use super::setup::{Floor, Sequence, Setup};
use crate::Progress;
use crate::kind::Unplayable;
use crate::problem::quote;
use crate::script::Data;

const ATTEMPTS: u32 = 100;
/// For one attempt's proof, and for all of a level's.
const NODES: u64 = 1_500_000;
const NODES_IN_ALL: u64 = 30_000_000;

/// `kept` gives the levels that must stay as they were, by number.
pub(super) fn deal(
    plan: &Setup,
    seed: Seed,
    kept: impl Fn(u32) -> Option<Floor>,
    progress: &Progress,
) -> Result<Setup, Unplayable> {
    let mut setup = plan.clone();
    let floors: Vec<Floor> = (0..).map_while(|index| plan.floor(index)).collect();
    progress.add_steps(floors.len() as u64);
    for (index, floor) in floors.into_iter().enumerate() {
        match kept(plan.number(index)) {
            Some(old) => setup.set_floor(index, old),
            None if floor.is_generated => {
                let dealt = generate(&alone(plan, floor, plan.number(index)), seed, progress)?;
                setup.set_floor(index, dealt);
            }
            None => {}
        }
        progress.finish_step();
    }
    Ok(setup)
}

/// A game of just this level.
fn alone(plan: &Setup, floor: Floor, number: u32) -> Setup {
    let sequence =
        plan.sequence.as_ref().map(|whole| Sequence { first: number, depth: whole.depth, later: Vec::new() });
    let mut setup = Setup { sequence, ..plan.clone() };
    setup.set_floor(0, floor);
    setup
}

fn generate(blank: &Setup, seed: Seed, progress: &Progress) -> Result<Floor, Unplayable> {
    let engine = Engine::new(Arc::new(blank.clone()), 0, Data::Nil, seed, None)?;
    let blame = |cause: String| engine.rules.script.blame("lay_out", cause);
    let mut budget = Budget::nodes(NODES_IN_ALL).until(progress.cancelled.clone());
    for attempt in 1..=ATTEMPTS {
        if progress.is_cancelled() {
            return Err(Unplayable::Cancelled);
        }
        let Some(text) = engine.rules.lay_out(attempt)? else { continue };
        let map = blank.tidied(&text).map_err(|error| blame(format!("gave a faulty map: {}", quote(&error.cause))))?;
        let floor = Floor { map, is_generated: false, ..engine.floor.clone() };
        if !blank.is_checked {
            return Ok(floor);
        }
        let game = LuaGame::start(Arc::new(alone(blank, floor.clone(), blank.number(0))), seed, None)?;
        let verdict = budget.lend(NODES, |budget| game.solve(seed, budget));
        if let Some(fault) = game.faults().pop() {
            return Err(fault.into());
        }
        if matches!(verdict, Verdict::Winnable(moves) if !moves.is_empty()) {
            return Ok(floor);
        }
        if budget.left() == 0 && !progress.is_cancelled() {
            break;
        }
    }
    let wanted = if blank.is_checked { " that could be proved winnable" } else { "" };
    Err(blame(format!("gave no map for the level `{}`{wanted}", quote(&blank.level))).into())
}
