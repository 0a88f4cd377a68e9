//! Games whose rules are a Lua script. They implement `Game`, so everything else treats them like the built-in two.

mod answers;
mod position;
mod rulebook;
mod search;
mod show;
mod values;

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use cavein_rules::{Position, Seed};
pub(crate) use position::{CUES, Facts, LuaGame};
pub(crate) use rulebook::{LevelFile, Rulebook, RulesFile, Setup};

use crate::problem::Problem;

fn as_lua(position: &Position) -> Option<&LuaGame> {
    (&**position as &dyn Any).downcast_ref()
}

/// How a Lua game's rules have failed so far.
pub(crate) fn faults(position: &Position) -> Vec<Problem> {
    as_lua(position).map(LuaGame::faults).unwrap_or_default()
}

/// The general opponent's move, looking `depth` moves ahead. `None` for a built-in game.
pub(crate) fn best_move(
    position: &Position,
    depth: Option<u8>,
    seed: Seed,
    cancelled: Arc<AtomicBool>,
) -> Option<String> {
    search::best_move(as_lua(position)?, depth, seed, cancelled)
}
