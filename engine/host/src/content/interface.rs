//! The `[interface]` of game.toml: a game's say in how it is played.

use std::collections::BTreeMap;

use cavein_rules::Direction;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{Chord, Command};

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Interface {
    /// The aids that exist; all of them if left out.
    aids: Option<Vec<Aid>>,
    /// The aids that do not cost a level's star. They still bar a high score.
    free_aids: Vec<Aid>,
    /// False leaves the legal moves unmarked.
    pub rings: Option<bool>,
    /// Whether the seed shows.
    pub seed: Option<bool>,
    /// A move that cannot be made only jolts the first piece, and is the event `bump`.
    pub bump: bool,
    /// With no speaker, the board is in the middle and the buttons are below it.
    pub centred: bool,
    /// The directions that it uses. The keys of the others do nothing.
    pub directions: Option<Vec<Direction>>,
    /// Its own keys for commands and actions, in place of those in keys.toml. A player's own bindings win.
    #[schemars(schema_with = "super::bindings_schema")]
    pub keys: BTreeMap<Command, Vec<Chord>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Aid {
    Undo,
    Replay,
    Hint,
    Look,
    Trace,
}

impl Aid {
    fn of(command: Command) -> Option<Self> {
        Some(match command {
            Command::Undo | Command::Redo => Self::Undo,
            Command::Replay => Self::Replay,
            Command::Hint => Self::Hint,
            Command::Look => Self::Look,
            Command::Trace => Self::Trace,
            _ => return None,
        })
    }
}

impl Interface {
    /// False for an aid that the game does without.
    pub fn allows(&self, command: Command) -> bool {
        Aid::of(command).zip(self.aids.as_ref()).is_none_or(|(aid, aids)| aids.contains(&aid))
    }

    pub(crate) fn is_free(&self, command: Command) -> bool {
        Aid::of(command).is_some_and(|aid| self.free_aids.contains(&aid))
    }
}
