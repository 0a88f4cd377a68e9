//! What the speakers remember, of one game or of the player. It affects dialogue alone.

use std::collections::{BTreeMap, BTreeSet};

use cavein_rules::Facts;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::content::dialogue::memory::{Lasts, Settings, days_since};
use crate::content::dialogue::{FactKind, Ids, Plain};
use crate::content::{Dialogue, template};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
    /// The lines that are said once only, and have been.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    said: BTreeSet<String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    facts: BTreeMap<String, Entry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Entry {
    value: Plain,
    /// The day on which it last changed.
    on: String,
}

/// It says what to do rather than what results, so that two copies of the game can both add to a count.
#[derive(Clone, Debug, PartialEq)]
pub struct MemoryChange(Change);

#[derive(Clone, Debug, PartialEq)]
enum Change {
    Said(String),
    Set { name: String, value: Plain, on: String },
    Count { name: String, on: String },
}

impl Memory {
    pub(super) fn is_empty(&self) -> bool {
        self.said.is_empty() && self.facts.is_empty()
    }

    pub fn apply(&mut self, MemoryChange(change): &MemoryChange) {
        match change.clone() {
            Change::Said(line) => {
                self.said.insert(line);
            }
            Change::Set { name, value, on } => {
                self.facts.insert(name, Entry { value, on });
            }
            Change::Count { name, on } => {
                let before = if let Some(Plain::Number(count)) = self.value(&name) { *count } else { 0.0 };
                self.facts.insert(name, Entry { value: Plain::Number(before + 1.0), on });
            }
        }
    }

    fn value(&self, name: &str) -> Option<&Plain> {
        Some(&self.facts.get(name)?.value)
    }
}

/// Both memories, as one game sees them.
#[derive(Clone, Default)]
pub(super) struct Recollection {
    pub(super) of_game: Memory,
    pub(super) of_player: Memory,
    /// Until it does, what it learns of the player is for this session alone.
    pub(super) knows_player: bool,
    /// Empty if it is not known.
    pub(super) player_name: String,
    /// Changes that have not yet been reported.
    pub(super) changes: Vec<(Lasts, MemoryChange)>,
}

fn days_between(earlier: &str, later: &str) -> Option<i32> {
    let (earlier, later): (jiff::civil::Date, jiff::civil::Date) = (earlier.parse().ok()?, later.parse().ok()?);
    Some(later.since(earlier).ok()?.get_days().max(0))
}

impl Recollection {
    fn memory(&self, lasts: Lasts) -> &Memory {
        if lasts == Lasts::Game { &self.of_game } else { &self.of_player }
    }

    pub(super) fn has_said(&self, line: &str, lasts: Lasts) -> bool {
        self.memory(lasts).said.contains(line)
    }

    /// A value of another kind than is now declared counts as never set.
    pub(super) fn add_facts(&self, dialogue: &Dialogue, facts: &mut Facts) {
        if !self.player_name.is_empty() {
            facts.insert("player_name".into(), self.player_name.as_str().into());
        }
        for (name, declared) in &dialogue.memory {
            let entry = self.memory(declared.lasts).facts.get(name).filter(|entry| entry.value.kind() == declared.kind);
            let value = match (entry, declared.kind) {
                (Some(entry), _) => entry.value.to_json(),
                (None, FactKind::Number) => Value::from(0),
                (None, FactKind::Flag) => Value::from(false),
                (None, FactKind::Text) => continue,
            };
            facts.insert(name.clone(), value);
            if let Some(days) = entry.and_then(|entry| days_between(&entry.on, &crate::kind::today())) {
                facts.insert(days_since(name), days.into());
            }
        }
    }

    fn change(&mut self, lasts: Lasts, change: Change) {
        let change = MemoryChange(change);
        let memory = if lasts == Lasts::Game { &mut self.of_game } else { &mut self.of_player };
        memory.apply(&change);
        self.changes.push((lasts, change));
    }

    pub(super) fn mark_said(&mut self, line: &str, lasts: Lasts) {
        self.change(lasts, Change::Said(line.into()));
    }

    /// A value whose placeholder has no fact is left as it was.
    pub(super) fn set_and_count(&mut self, dialogue: &Dialogue, set: &Settings, count: &Ids, facts: &Facts) {
        for (name, value) in set {
            let Some(declared) = dialogue.memory.get(name) else { continue };
            let value = match value {
                Plain::Text(text) if !template::placeholders(text).all(|name| facts.contains_key(name)) => None,
                Plain::Text(text) => Plain::read(&super::speech::fill(text, facts), declared.kind),
                other => Some(other.clone()),
            };
            if let Some(value) = value {
                self.change(declared.lasts, Change::Set { name: name.clone(), value, on: crate::kind::today() });
            }
        }
        for name in count.iter() {
            if let Some(declared) = dialogue.memory.get(name) {
                self.change(declared.lasts, Change::Count { name: name.clone(), on: crate::kind::today() });
            }
        }
    }
}
