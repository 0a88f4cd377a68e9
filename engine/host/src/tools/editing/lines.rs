//! A line of dialogue as a form, and the changes to a mod's dialogue.toml that save it or delete it.

use std::path::Path;

use toml_edit::{Array, Value};

use super::Change;
use crate::content::node::{Item, Node};
use crate::content::overlay::REMOVE;
use crate::pack::{GameContent, Pack};

/// A line's keys, in the order that they are written.
pub const LINE_KEYS: [&str; 11] =
    ["trigger", "speaker", "when", "mood", "weight", "once", "text", "then", "sound", "set", "count"];

const TABLES: [&str; 2] = ["when", "set"];

/// Each key's value as it is typed: text without its quotes, and a table without its braces. Empty for one left out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LineForm(pub [String; LINE_KEYS.len()]);

fn value_of(node: &Node) -> Value {
    match &node.item {
        Item::Text(text) => text.as_str().into(),
        Item::Integer(number) => (*number).into(),
        Item::Float(number) => (*number).into(),
        Item::Flag(flag) => (*flag).into(),
        Item::List(items) => Value::Array(items.iter().map(value_of).collect()),
        Item::Table(table) => Value::InlineTable(table.iter().map(|(key, node)| (key, value_of(node))).collect()),
    }
}

impl LineForm {
    pub fn field(&mut self, key: &str) -> &mut String {
        &mut self.0[LINE_KEYS.iter().position(|known| *known == key).unwrap_or(0)]
    }
}

fn parse(key: &str, typed: &str) -> Result<Value, String> {
    let trimmed = typed.trim();
    let is_toml = key == "weight" || trimmed.starts_with('[') || key == "once" && trimmed.parse::<bool>().is_ok();
    let toml = match key {
        "text" => return Ok(typed.into()),
        _ if TABLES.contains(&key) && !trimmed.starts_with('{') => format!("{{ {trimmed} }}"),
        _ if TABLES.contains(&key) || is_toml => trimmed.into(),
        _ => return Ok(trimmed.into()),
    };
    crate::with_deep_stack(|| toml.parse()).map_err(|error: toml_edit::TomlError| format!("{key}: {}", error.message()))
}

/// One game's dialogue, as the mod in `folder` can change it.
pub struct LineFile<'a> {
    pub pack: &'a Pack,
    pub game: &'a GameContent,
    pub folder: Option<&'a Path>,
}

impl LineFile<'_> {
    /// Within a mod.
    pub fn path(&self) -> String {
        format!("content/{}/dialogue.toml", self.game.id)
    }

    /// As all the files have it, in the language that it was written in.
    pub fn form(&self, id: &str) -> Option<LineForm> {
        let line = self.pack.merged.get(&self.path())?.get("lines")?.get(id)?;
        Some(LineForm(LINE_KEYS.map(|key| match line.get(key) {
            None => String::new(),
            Some(Node { item: Item::Text(text), .. }) => text.clone(),
            Some(node) => {
                let written = value_of(node).to_string();
                let inner = written.trim().strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
                inner.unwrap_or(&written).trim().to_owned()
            }
        })))
    }

    /// The ids of the lines that lead to one.
    pub fn leading_to(&self, id: &str) -> Vec<&String> {
        let lines = self.game.dialogue.lines.iter();
        lines.filter(|(_, line)| line.then.iter().any(|next| next == id)).map(|(id, _)| id).collect()
    }

    /// Each version of the file, with whether it is the mod's own.
    fn versions(&self) -> Vec<(bool, std::sync::Arc<Node>)> {
        let mut versions = Vec::new();
        for (path, file) in self.pack.stack.files() {
            let game = path.strip_prefix("content/").and_then(|rest| rest.strip_suffix("/dialogue.toml"));
            let is_this_game = game == Some(&self.game.id);
            if (is_this_game || self.game.ancestors.iter().any(|ancestor| Some(ancestor.as_str()) == game))
                && let Ok(node) = file.parsed(Node::parse)
            {
                versions.push((is_this_game && file.source.origin.mod_folder() == self.folder, node));
            }
        }
        versions
    }

    /// Adds to the mod's `remove` those of these keys that other files have.
    fn removal(&self, wanted: &[Vec<&str>]) -> Option<Change> {
        let versions = self.versions();
        let mut listed = Array::new();
        match versions.iter().find(|(is_own, _)| *is_own).and_then(|(_, node)| node.get(REMOVE)).map(value_of) {
            Some(Value::Array(known)) => listed = known,
            Some(Value::Boolean(all)) if *all.value() => return None,
            _ => {}
        }
        let before = listed.len();
        for keys in wanted {
            let dotted = keys.join(".");
            let has = |node: &Node| keys.iter().try_fold(node, |node, key| node.get(key)).is_some();
            let covers = |known: &str| known == dotted || dotted.starts_with(&format!("{known}."));
            if versions.iter().any(|(is_own, node)| !is_own && has(node))
                && !listed.iter().any(|known| known.as_str().is_some_and(covers))
            {
                listed.push(dotted);
            }
        }
        (listed.len() > before).then(|| Change(vec![REMOVE.into()], Some(listed.into())))
    }

    /// What turns a line from `old`, which is empty for a new one, into `new`. It fails on a value that is not TOML.
    pub fn save(&self, id: &str, old: &LineForm, new: &LineForm) -> Result<Vec<Change>, String> {
        let (mut changes, mut removed) = (Vec::new(), Vec::new());
        for (key, (old, new)) in
            LINE_KEYS.into_iter().zip(old.0.iter().zip(&new.0)).filter(|(_, (old, new))| old != new)
        {
            let value = if new.trim().is_empty() && key != "text" { None } else { Some(parse(key, new)?) };
            // A table would be merged with the one beneath it.
            if !old.is_empty() && (value.is_none() || TABLES.contains(&key)) {
                removed.push(vec!["lines", id, key]);
            }
            changes.push(Change(["lines", id, key].map(String::from).into(), value));
        }
        changes.extend(self.removal(&removed));
        Ok(changes)
    }

    pub fn delete(&self, id: &str) -> Vec<Change> {
        let own = Change(vec!["lines".into(), id.into()], None);
        [own].into_iter().chain(self.removal(&[vec!["lines", id]])).collect()
    }
}
