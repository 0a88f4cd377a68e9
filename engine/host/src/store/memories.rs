//! memory.toml: what each game's speakers remember of the player.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::files::envelope::Stored;
use crate::session::{Memory, MemoryChange};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Memories {
    games: BTreeMap<String, Memory>,
}

impl Stored for Memories {
    const FORMAT: &str = "cavein memory";
    const VERSION: u32 = 1;
}

impl Memories {
    pub fn of(&self, game: &str) -> Memory {
        self.games.get(game).cloned().unwrap_or_default()
    }

    pub fn change(&mut self, game: &str, changes: &[MemoryChange]) {
        let memory = self.games.entry(game.into()).or_default();
        for change in changes {
            memory.apply(change);
        }
    }
}
