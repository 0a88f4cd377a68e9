//! settings.toml.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::Stored;
use crate::content::{Chord, Command};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The name last entered in the high scores.
    pub name: String,
    /// English if none.
    pub language: Option<String>,
    /// From 0, the slowest, to `INSTANT`.
    pub speed: u8,
    pub expert: bool,
    /// A direction key moves, rather than points.
    pub step_at_once: bool,
    pub previews: Previews,
    pub reduced_motion: bool,
    /// In per cent.
    pub text_size: u16,
    pub full_screen: bool,
    pub muted: bool,
    /// Volumes, in per cent.
    pub effects: u8,
    pub voices: u8,
    pub ambience: u8,
    /// The ids of the installed mods that are switched off.
    pub disabled_mods: BTreeSet<String>,
    /// The games whose opening and tutorial have been offered.
    pub introduced: BTreeSet<String>,
    /// The computer's strength, by game.
    pub strengths: BTreeMap<String, String>,
    /// Only the commands that the player has rebound.
    pub keys: BTreeMap<Command, Vec<Chord>>,
}

impl Settings {
    pub const INSTANT: u8 = 6;

    pub fn switch_mod(&mut self, id: &str, on: bool) {
        self.disabled_mods.retain(|off| off != id);
        self.disabled_mods.extend((!on).then(|| id.to_owned()));
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: String::new(),
            language: None,
            speed: 2,
            expert: false,
            step_at_once: false,
            previews: Previews::Hover,
            reduced_motion: false,
            text_size: 100,
            full_screen: false,
            muted: false,
            effects: 80,
            voices: 70,
            ambience: 60,
            disabled_mods: BTreeSet::new(),
            introduced: BTreeSet::new(),
            strengths: BTreeMap::new(),
            keys: BTreeMap::new(),
        }
    }
}

impl Stored for Settings {
    const FORMAT: &str = "cavein settings";
    const VERSION: u32 = 1;
}

/// When a move's result is shown in advance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Previews {
    Hover,
    /// Only while Shift is held or Caps Lock is on.
    Shift,
}
