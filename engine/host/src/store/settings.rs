//! settings.toml.

use std::collections::{BTreeMap, BTreeSet};

use cavein_rules::Message;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Shared, hand_edited};
use crate::content::{Chord, Command, PadButton};
use crate::files::envelope::{Stored, Trouble};
use crate::pack::Pack;
use crate::problem::{Problem, unknown};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    /// The name last entered in the high scores.
    pub name: String,
    /// English if none.
    pub language: Option<String>,
    /// From 0, the slowest, to `INSTANT`.
    #[schemars(range(max = Settings::INSTANT))]
    pub speed: u8,
    pub expert: bool,
    /// A direction key moves, rather than points.
    pub step_at_once: bool,
    pub previews: Previews,
    pub reduced_motion: bool,
    /// In per cent.
    #[schemars(range(min = 80, max = 150))]
    pub text_size: u16,
    pub full_screen: bool,
    pub muted: bool,
    /// Volumes, in per cent.
    #[schemars(range(max = 100))]
    pub effects: u8,
    #[schemars(range(max = 100))]
    pub voices: u8,
    #[schemars(range(max = 100))]
    pub ambience: u8,
    #[schemars(range(max = 100))]
    pub music: u8,
    /// The ids of the installed mods that are switched off.
    pub disabled_mods: BTreeSet<String>,
    /// The games whose opening has been shown.
    pub introduced: BTreeSet<String>,
    /// The games whose tutorial has been begun, and so is not offered.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub taught: BTreeSet<String>,
    /// The computer's strength, by game.
    pub strengths: BTreeMap<String, String>,
    /// Only the commands that the player has rebound.
    #[schemars(schema_with = "crate::content::bindings_schema")]
    pub keys: BTreeMap<Command, Vec<Chord>>,
    /// Likewise, for the gamepad.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[schemars(schema_with = "crate::content::buttons_schema")]
    pub pad: BTreeMap<Command, Vec<PadButton>>,
}

impl Settings {
    pub const INSTANT: u8 = 6;

    pub fn switch_mod(&mut self, id: &str, on: bool) {
        self.disabled_mods.retain(|off| off != id);
        if !on {
            self.disabled_mods.insert(id.to_owned());
        }
    }
}

impl Shared<Settings> {
    /// A word on each name in the settings that the pack does not have.
    pub fn unknown_names(&self, settings: &Settings, pack: &Pack) -> Vec<Message> {
        let mut typos = Vec::new();
        let languages: Vec<&str> = pack.languages().map(|(id, _)| id).chain(["en"]).collect();
        if let Some(language) = settings.language.as_deref().filter(|id| !languages.contains(id)) {
            typos.push(self.typo_at("language", &unknown("language", language, languages)));
        }
        for command in settings.keys.keys().chain(settings.pad.keys()) {
            if matches!(command, Command::Action(_)) && !pack.commands.contains(command) {
                let known = pack.commands.iter().map(|command| command.id());
                typos.push(self.typo_at(&command.id(), &unknown("key", &command.id(), known)));
            }
        }
        typos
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
            music: 50,
            disabled_mods: BTreeSet::new(),
            introduced: BTreeSet::new(),
            taught: BTreeSet::new(),
            strengths: BTreeMap::new(),
            keys: BTreeMap::new(),
            pad: BTreeMap::new(),
        }
    }
}

impl Stored for Settings {
    const FORMAT: &str = "cavein settings";
    const VERSION: u32 = 1;

    fn from_text(text: &str, typos: &mut Vec<Problem>) -> Result<Self, Trouble> {
        hand_edited::read(text, typos)
    }

    fn edited_into(&self, earlier: &Self, text: &str) -> Option<String> {
        hand_edited::edit(text, earlier, self)
    }
}

/// When a move's result is shown in advance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Previews {
    Hover,
    /// Only while Shift is held or Caps Lock is on.
    Shift,
}
