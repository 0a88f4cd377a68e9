//! dialogue.toml: who speaks, and what they say when.

mod check;
mod condition;
mod exchanges;
mod inherited;
pub(crate) mod memory;

use std::collections::HashMap;
use std::sync::Arc;

use cavein_rules::Facts;
pub(crate) use check::{FactKind, Vocabulary};
pub(crate) use condition::{Conditions, Plain};
use indexmap::IndexMap;
use memory::{Note, Once, Remembered, Settings};
use schemars::JsonSchema;
use serde::Deserialize;

use super::memo::Same;
use super::reader::{Reader, file_id};
use super::{ArtId, SoundId, Text};
use crate::files::Place;

/// The triggers that every game has, besides those of its rules.
pub(crate) const SESSION_CUES: [&str; 5] = ["undo", "hint", "think", "replay", "look"];

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Dialogue {
    /// Seconds without a move before the trigger `think`.
    #[schemars(range(min = 1, max = 3600))]
    pub think_seconds: Option<f32>,
    /// Who can speak, by id. The first says the lines that name nobody, except where they take turns to watch.
    pub speakers: IndexMap<String, Speaker>,
    /// Stretches of the fact `progress`, by id. The current one is the fact `phase`.
    pub(crate) phases: IndexMap<String, Phase>,
    /// When a trigger goes unanswered, by id. The last that matches applies.
    pub(crate) chances: IndexMap<String, Chance>,
    /// The facts that the taunts script supplies, and their kinds.
    pub(crate) facts: IndexMap<String, FactKind>,
    /// The facts that lines and notes can set and count, by name.
    pub(crate) memory: IndexMap<String, Remembered>,
    /// What is remembered in silence, by id.
    pub(crate) notes: IndexMap<String, Note>,
    /// What can be said, by id.
    pub lines: IndexMap<String, Line>,
    #[serde(skip)]
    places: HashMap<String, Place>,
    #[serde(skip)]
    pub(crate) triggers: Vec<String>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Speaker {
    /// The name shown under the portrait.
    pub name: Text,
    /// A folder with a picture for each mood, or one picture with a pose for each.
    pub portrait: Option<String>,
    /// The moods that lines may ask for. The first is the usual one.
    #[serde(default)]
    pub moods: Vec<String>,
    /// One syllable, repeated at varying pitch as the speaker talks.
    pub voice: Option<SoundId>,
    /// The id of a piece that shows this speaker's mood as its pose, or `beaten` once the player has won.
    pub piece: Option<String>,
    /// Says only the lines that name this speaker, and none of those that anyone can say.
    #[serde(default)]
    pub own_lines_only: bool,
}

impl Speaker {
    /// The ids of the pictures that could show this mood, the better first.
    pub fn portraits(&self, mood: &str) -> Vec<ArtId> {
        self.portrait.iter().flat_map(|art| [ArtId(format!("{art}/{mood}")), ArtId(art.clone())]).collect()
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Phase {
    /// The progress at which it begins.
    #[schemars(range(min = 0, max = 1))]
    pub(crate) from: f64,
    /// The speaker's mood when silent.
    pub(crate) mood: Option<String>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Chance {
    /// The trigger that it applies to.
    pub(crate) trigger: String,
    /// Conditions, as for a line.
    #[serde(default)]
    pub(crate) when: Conditions,
    /// How often the trigger is answered.
    #[schemars(range(min = 0, max = 1))]
    pub(crate) chance: f64,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Line {
    /// What it answers. A line that only follows another needs none.
    #[serde(default)]
    pub trigger: String,
    /// The words. Any fact can be a {placeholder}.
    pub text: Text,
    /// Facts that must hold: each a value, a list of values, or { min, max }. The line with the most wins.
    #[serde(default)]
    pub(crate) when: Conditions,
    /// One of the speaker's moods.
    pub mood: Option<String>,
    /// How likely it is beside lines with as many conditions; 1 if left out. At 0, only a script can choose it.
    #[schemars(range(min = 0, max = 1000))]
    pub weight: Option<f64>,
    /// Who says it. Where speakers take turns to watch, it waits for their turn, unless it follows another line.
    pub speaker: Option<String>,
    /// The id of the line that follows, or a list from which one is chosen as for a trigger.
    #[serde(default)]
    pub(crate) then: Ids,
    /// A recording, in place of the speaker's babble. In a translation, LANGUAGE/ID is played if there is one.
    pub(crate) sound: Option<SoundId>,
    /// It is said only once in a game (true or "game"), or once ever ("player").
    pub(crate) once: Option<Once>,
    /// New values for facts under [memory], once it is said. A text can hold placeholders.
    #[serde(default)]
    pub(crate) set: Settings,
    /// The numbers under [memory] that go up by one, once it is said.
    #[serde(default)]
    pub(crate) count: Ids,
    /// A later file may have taken away what leads to it.
    #[serde(skip)]
    is_inherited: bool,
}

/// One id, or a list of them.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
pub(crate) enum Ids {
    One(String),
    Several(Vec<String>),
}

impl Default for Ids {
    fn default() -> Self {
        Self::Several(Vec::new())
    }
}

impl Ids {
    pub(crate) fn iter(&self) -> std::slice::Iter<'_, String> {
        match self {
            Self::One(id) => std::slice::from_ref(id).iter(),
            Self::Several(ids) => ids.iter(),
        }
    }

    fn retain(&mut self, keep: impl Fn(&String) -> bool) {
        *self = Self::Several(self.iter().filter(|id| keep(id)).cloned().collect());
    }
}

impl Line {
    /// Its text as its file has it, for editing.
    pub fn written(&self) -> String {
        super::template::in_language(&self.text, None)
    }

    /// How many facts it tests.
    pub fn conditions(&self) -> usize {
        self.when.0.len()
    }
}

impl Dialogue {
    pub(crate) fn read(reader: &mut Reader, path: &str, vocabulary: Vocabulary) -> Arc<Self> {
        reader.asked.insert(path.into());
        let (node, source) = (reader.merged.get(path).cloned(), reader.last_written.get(path).cloned());
        let inputs = (node.map(Same), source.map(Same), vocabulary.clone());
        reader.memoised("dialogue", &file_id(path), inputs, |reader| Self::read_afresh(reader, path, vocabulary))
    }

    fn read_afresh(reader: &mut Reader, path: &str, vocabulary: Vocabulary) -> Self {
        let Some(mut document) = reader.optional::<Self>(path) else { return Self::default() };
        inherited::fit_to_cast(&mut document, reader.last_written.get(path));
        exchanges::check(&document, reader);
        let triggers = check::check(&document, vocabulary, reader);
        let places =
            document.value.lines.keys().map(|id| (id.clone(), document.at(&["lines", id, "text"]).clone())).collect();
        Self { places, triggers, ..document.value }
    }

    /// Where a line's text is written.
    pub fn place(&self, line: &str) -> Option<&Place> {
        self.places.get(line)
    }

    /// Every trigger that this game can give.
    pub fn triggers(&self) -> &[String] {
        &self.triggers
    }

    pub(crate) fn phase(&self, facts: &Facts) -> Option<(&String, &Phase)> {
        let progress = facts.get("progress")?.as_f64()?;
        self.phases.iter().filter(|(_, phase)| phase.from <= progress).max_by(|a, b| a.1.from.total_cmp(&b.1.from))
    }
}
