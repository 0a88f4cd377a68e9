//! The figures and switches of a game's rules, found by walking its files beside their schemas.

use std::ops::RangeInclusive;

use serde_json::Value;

use super::writer::value_at;
use super::{Change, Writer};
use crate::content::has_type;
use crate::content::node::{Item, Node};
use crate::kind::{Numbering, Tunables};
use crate::pack::{GameContent, Pack};

/// Scripts and the panel hold numbers as doubles, which are exact up to here.
const LARGEST: f64 = 9e15;

#[derive(Clone, Debug, PartialEq)]
pub enum KnobValue {
    Switch(bool),
    /// The id of the layout that a numbered level is played on.
    Layout(String),
    Number {
        value: f64,
        range: RangeInclusive<f64>,
        whole: bool,
    },
}

#[derive(Clone, Debug)]
pub struct Knob {
    /// The file's path within a mod.
    pub file: String,
    pub keys: Vec<String>,
    pub value: KnobValue,
    pub help: String,
    /// It is that of the level before, or of the game that this one extends, until it is changed.
    pub is_inherited: bool,
}

impl Knob {
    pub fn change(&self) -> Change {
        let value = match self.value {
            KnobValue::Layout(ref id) => id.into(),
            KnobValue::Switch(on) => on.into(),
            KnobValue::Number { value, whole: true, .. } => (value.round() as i64).into(),
            KnobValue::Number { value, .. } => value.into(),
        };
        Change(self.keys.clone(), Some(value))
    }
}

/// In the order written. A figure in the open mod is shown even if it has not loaded, so that it can be mended.
pub fn knobs(pack: &Pack, game: &GameContent, mut writer: Option<&mut Writer>) -> Vec<Knob> {
    let mut knobs = Vec::new();
    for Tunables { file, table, schema } in &game.features.tunables {
        let file = format!("content/{}/{file}", game.id);
        let Some(node) = pack.merged.get(&file) else { continue };
        let on_disk = writer.as_mut().and_then(|writer| writer.show(&file)).unwrap_or_default();
        let mut leaves = Vec::new();
        let mut layout_key = None;
        match game.features.numbering {
            Some(Numbering::Tables { file: name, table, key }) if file.ends_with(&format!("/{name}")) => {
                gather_levels(node, table, key, &mut leaves);
                layout_key = Some(key);
            }
            _ => gather(node, &[], &mut leaves),
        }
        for (keys, leaf) in leaves {
            if table.is_some_and(|table| keys[0] != table) {
                continue;
            }
            let mut schema: &Value = schema;
            for key in &keys {
                schema = schema["properties"].get(key).unwrap_or(&schema["additionalProperties"]);
            }
            let value = match &leaf.item {
                Item::Text(id) if keys.last().map(String::as_str) == layout_key => Some(KnobValue::Layout(id.clone())),
                _ => knob_value(leaf, value_at(&on_disk, &keys), schema),
            };
            let Some(value) = value else { continue };
            let written = keys.iter().try_fold(&**node, |node, key| node.get(key));
            let is_inherited =
                written.is_none_or(|written| written.place.source.path != file) && value_at(&on_disk, &keys).is_none();
            let help = schema["description"].as_str().unwrap_or_default().into();
            knobs.push(Knob { file: file.clone(), keys, value, help, is_inherited });
        }
    }
    knobs
}

/// Every value that is not a table, with the keys that lead to it. A key may itself hold a dot.
fn gather<'a>(node: &'a Node, keys: &[String], leaves: &mut Vec<(Vec<String>, &'a Node)>) {
    let Item::Table(table) = &node.item else { return leaves.push((keys.into(), node)) };
    for (key, child) in table {
        gather(child, &[keys, std::slice::from_ref(key)].concat(), leaves);
    }
}

/// Each numbered level's layout, or else its figures with those that it takes from the levels before.
fn gather_levels<'a>(node: &'a Node, table: &str, layout_key: &str, leaves: &mut Vec<(Vec<String>, &'a Node)>) {
    let mut figures = indexmap::IndexMap::new();
    for number in (1..).map(|number: u32| number.to_string()) {
        let Some(level) = node.get(table).and_then(|levels| levels.get(&number)) else { return };
        for (key, leaf) in level.leaves() {
            if matches!(leaf.item, Item::Integer(_) | Item::Float(_)) {
                figures.insert(key, leaf);
            }
        }
        let keys = |key: &str| vec![table.to_owned(), number.clone(), key.to_owned()];
        match level.get(layout_key) {
            Some(layout) => leaves.push((keys(layout_key), layout)),
            None => leaves.extend(figures.iter().map(|(key, leaf)| (keys(key), *leaf))),
        }
    }
}

fn knob_value(loaded: &Node, on_disk: Option<&toml::Value>, schema: &Value) -> Option<KnobValue> {
    let (value, whole) = match loaded.item {
        Item::Flag(on) => return Some(KnobValue::Switch(on_disk.and_then(toml::Value::as_bool).unwrap_or(on))),
        Item::Integer(value) => (value as f64, !has_type(schema, "number")),
        Item::Float(value) => (value, has_type(schema, "integer")),
        _ => return None,
    };
    let value = match on_disk {
        Some(toml::Value::Integer(value)) => *value as f64,
        Some(toml::Value::Float(value)) if value.is_finite() => *value,
        _ => value,
    };
    let range = schema["minimum"].as_f64().unwrap_or(-LARGEST)..=schema["maximum"].as_f64().unwrap_or(LARGEST);
    Some(KnobValue::Number { value, range, whole })
}
