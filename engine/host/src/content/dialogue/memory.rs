//! What dialogue declares that it remembers, and how a line or a note changes that.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::condition::{Conditions, Plain};
use super::{FactKind, Ids};

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Lasts {
    /// Until this game ends. A save keeps it.
    #[default]
    Game,
    /// From one game to the next.
    Player,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Remembered {
    /// A number begins at 0 and a flag as false. A text is missing until it is set.
    pub(crate) kind: FactKind,
    /// How long it is remembered; for the game if left out.
    #[serde(default)]
    pub(crate) lasts: Lasts,
}

/// The name of the fact that says how long ago another was last set or counted.
pub(crate) fn days_since(name: &str) -> String {
    format!("days_since_{name}")
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
pub(crate) enum Once {
    InAGame(bool),
    For(Lasts),
}

impl Once {
    pub(crate) fn lasts(self) -> Option<Lasts> {
        match self {
            Self::InAGame(is_once) => is_once.then_some(Lasts::Game),
            Self::For(lasts) => Some(lasts),
        }
    }
}

/// New values by name. A text may hold placeholders.
pub(crate) type Settings = IndexMap<String, Plain>;

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Note {
    /// When it is made, whether or not anything is said.
    pub(crate) trigger: String,
    /// Conditions, as for a line.
    #[serde(default)]
    pub(crate) when: Conditions,
    /// As for a line.
    #[serde(default)]
    pub(crate) set: Settings,
    /// As for a line.
    #[serde(default)]
    pub(crate) count: Ids,
}
