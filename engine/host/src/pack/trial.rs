//! Dealing or beginning a game to see whether its files will do. That takes time, so it is done only when asked for.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};

use cavein_rules::Seed;
use indexmap::IndexMap;

use super::{GameContent, Rulebook};
use crate::content::dungeon::{self, Rooms};
use crate::lock;
use crate::problem::Problem;
use crate::session::{Blueprint, Options};

/// Each failure spends a whole budget, and deeper levels usually inherit the fault.
const MOST_FAILED_DEALS: usize = 3;

/// Which games are tried when a pack is loaded.
#[derive(Clone, Debug)]
pub(crate) enum Trial {
    NoGame,
    Game(String),
    EveryGame,
}

impl Trial {
    pub(crate) fn faults(&self, games: &IndexMap<String, Arc<GameContent>>) -> Vec<Problem> {
        match self {
            Self::NoGame => Vec::new(),
            Self::Game(id) => games.get(id).map(|content| faults(content)).unwrap_or_default(),
            Self::EveryGame => games.values().flat_map(|content| faults(content)).collect(),
        }
    }
}

fn faults(content: &GameContent) -> Vec<Problem> {
    match &content.rulebook {
        Rulebook::Dungeon(book) => undealable(content, book),
        Rulebook::Lua(book) => book.faults_at_start(),
        Rulebook::Entrapment(_) | Rulebook::Gone => Vec::new(),
    }
}

/// Deals the levels, to find impossible figures or a faulty layout script.
fn undealable(content: &GameContent, book: &dungeon::Rulebook) -> Vec<Problem> {
    /// The figures last found good, by the number of the level that had them.
    static KNOWN_GOOD: LazyLock<Mutex<HashMap<usize, Rooms>>> = LazyLock::new(Mutex::default);

    let Ok(Blueprint::Dungeon(plan)) = Blueprint::new(content, &Options::new(&content.id)) else { return Vec::new() };
    // A game in progress may be using the pack's own layout script.
    let plan = match plan.twin() {
        Ok(plan) => plan,
        Err(problems) => return problems,
    };
    let has_script = content.layout.is_some();
    let figures_decide = !has_script && book.rules.winnable_deals;
    let mut problems = Vec::new();
    for (at, level) in book.levels.iter().enumerate() {
        let is_known = figures_decide && lock(&KNOWN_GOOD).values().any(|good| *good == level.rooms);
        if is_known || matches!(level.rooms, Rooms::Drawn(_)) {
            continue;
        }
        if let Err(problem) = plan.deal_one(at, Seed(0)) {
            problems.push(problem);
            if has_script || problems.len() == MOST_FAILED_DEALS {
                break;
            }
        } else if figures_decide {
            lock(&KNOWN_GOOD).insert(at, level.rooms.clone());
        }
    }
    problems
}
