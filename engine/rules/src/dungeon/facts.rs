//! What the dungeon's dialogue can react to.

use schemars::JsonSchema;
use serde::Serialize;

use super::Dungeon;
use super::position::Obstacle;

/// The triggers that the rules give. The first opens the game.
pub const CUES: &[&str] =
    &["start", "step", "blocked", "cookie", "level", "teleport", "jump", "timeout", "stuck", "won"];

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Gained {
    None,
    Teleport,
    Jump,
}

#[derive(Serialize, JsonSchema)]
pub struct Facts {
    /// The level, from 1.
    #[schemars(range(min = 1))]
    level: u32,
    /// The number of the deepest level.
    levels: u32,
    /// The score of whoever moved last.
    score: i64,
    /// 1 or 2.
    #[schemars(range(min = 1, max = 2))]
    players: usize,
    /// Steps and powers on this level.
    steps: u32,
    /// Cookies yet to be found on this level.
    cookies_left: usize,
    /// Cookies that whoever moved last may eat.
    edible: u32,
    /// Cookies picked up in the whole game. Each brings a new fortune and a new speaker.
    collected: u32,
    /// Steps in a row that moved Tarumod.
    streak: u32,
    /// Steps in a row that did not.
    stalls: u32,
    /// This level's cookies found, over all its cookies.
    #[schemars(range(min = 0, max = 1))]
    progress: f64,
    /// The power that improved on entering this level.
    gained: Gained,
    /// What last stopped Tarumod.
    obstacle: Obstacle,
    /// How far off Tarumod smells the nearest cookie, in a game where he can.
    #[serde(skip_serializing_if = "Option::is_none")]
    scent: Option<u32>,
}

impl Facts {
    pub(super) fn of(game: &Dungeon) -> Self {
        let mover = (game.seat + 1) % game.players();
        let before = game.floor.checked_sub(1).map(|floor| game.setup.levels[floor].powers).unwrap_or_default();
        let gained = match game.level().powers {
            now if now.jump != before.jump => Gained::Jump,
            now if now.teleport != before.teleport => Gained::Teleport,
            _ => Gained::None,
        };
        Self {
            level: game.level().number,
            levels: game.setup.depth,
            score: game.scores[mover],
            players: game.players(),
            steps: game.steps,
            cookies_left: game.cookies.len(),
            edible: game.edible[mover],
            collected: game.collected,
            streak: game.streak.max(0).unsigned_abs(),
            stalls: game.streak.min(0).unsigned_abs(),
            progress: game.found() as f64 / game.layout().cookies.len() as f64,
            gained,
            obstacle: game.obstacle,
            scent: game.scent_in(game.tarumod),
        }
    }
}
