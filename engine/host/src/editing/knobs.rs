//! The figures and switches of a game's rules, found by walking its files beside their schemas.

use std::ops::RangeInclusive;

use serde_json::Value;

use super::Change;
use crate::content::node::Item;
use crate::content::reader::schema_of;
use crate::content::{dungeon, entrapment, has_type};
use crate::pack::{GameContent, Pack, Rulebook};

#[derive(Clone, Debug, PartialEq)]
pub enum KnobValue {
    Switch(bool),
    Number { value: f64, range: RangeInclusive<f64>, whole: bool },
}

#[derive(Clone, Debug)]
pub struct Knob {
    /// The file's path within a mod.
    pub file: String,
    pub keys: Vec<String>,
    pub value: KnobValue,
    pub help: String,
}

impl Knob {
    pub fn change(&self) -> Change {
        let value = match self.value {
            KnobValue::Switch(on) => on.into(),
            KnobValue::Number { value, whole: true, .. } => (value.round() as i64).into(),
            KnobValue::Number { value, .. } => ((value * 1000.0).round() / 1000.0).into(),
        };
        Change(self.keys.clone(), value)
    }
}

/// In the order written.
pub fn knobs(pack: &Pack, game: &GameContent) -> Vec<Knob> {
    let files = match game.rulebook {
        Rulebook::Entrapment(_) => vec![("rules", "", schema_of::<entrapment::RulesFile>())],
        Rulebook::Dungeon(_) => {
            vec![("levels", "", schema_of::<dungeon::LevelsFile>()), ("rules", "", schema_of::<dungeon::RulesFile>())]
        }
        Rulebook::Lua(_) => vec![("rules", "values.", Default::default())],
        Rulebook::Gone => Vec::new(),
    };
    let mut knobs = Vec::new();
    for (name, prefix, schema) in files {
        let file = format!("content/{}/{name}.toml", game.id);
        for (key, leaf) in
            pack.merged.get(&file).iter().flat_map(|node| node.leaves()).filter(|(key, _)| key.starts_with(prefix))
        {
            let keys: Vec<String> = key.split('.').map(String::from).collect();
            let schema: &Value = keys
                .iter()
                .fold(&schema, |schema, key| schema["properties"].get(key).unwrap_or(&schema["additionalProperties"]));
            let range = schema["minimum"].as_f64().unwrap_or(-1e9)..=schema["maximum"].as_f64().unwrap_or(1e9);
            let value = match leaf.item {
                Item::Flag(on) => KnobValue::Switch(on),
                Item::Integer(value) => {
                    KnobValue::Number { value: value as f64, range, whole: !has_type(schema, "number") }
                }
                Item::Float(value) => KnobValue::Number { value, range, whole: has_type(schema, "integer") },
                _ => continue,
            };
            knobs.push(Knob {
                file: file.clone(),
                keys,
                value,
                help: schema["description"].as_str().unwrap_or_default().into(),
            });
        }
    }
    knobs
}
