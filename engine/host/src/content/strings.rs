//! strings.toml: every word of the interface, by id.

use std::collections::{HashMap, HashSet};

use cavein_rules::{Message, Value};
use serde_json::json;

use super::memo::Same;
use super::node::{Item, Node, dotted};
use super::reader::{Reader, file_id};
use super::{Format, template};
use crate::files::Stack;
use crate::problem::unknown;

/// A value may be whatever someone typed.
const LONGEST_VALUE: usize = 500;

#[derive(Clone, Debug, Default)]
pub struct Strings(pub(crate) HashMap<String, String>);

impl Strings {
    /// An id with no string stands for itself, which lets a script use plain words.
    pub fn get<'a>(&'a self, id: &'a str) -> &'a str {
        self.0.get(id).map_or(id, String::as_str)
    }

    pub fn say(&self, message: &Message) -> String {
        let value = |name: &str| {
            message.values.iter().find(|(placeholder, _)| placeholder == name).map(|(_, value)| self.value(value))
        };
        template::fill(self.get(&message.id), value)
    }

    pub fn value(&self, value: &Value) -> String {
        match value {
            Value::Plain(text) => {
                text.chars().take(LONGEST_VALUE).map(|c| if c.is_control() { ' ' } else { c }).collect()
            }
            Value::Message(message) => self.say(message),
        }
    }

    /// Adds a string that says what `message` now does.
    pub(crate) fn define(&mut self, id: &str, message: &Message) {
        // What is filled in must never be read for placeholders.
        let text = self.say(message).replace('{', "{{").replace('}', "}}");
        self.0.insert(id.into(), text);
    }

    /// Adds a file's strings, with `prefix` before their ids. `model` is the base game's file that lists those needed.
    pub(crate) fn read(&mut self, reader: &mut Reader, stack: &Stack, path: &str, model: &str, prefix: &str) {
        reader.asked.insert(path.into());
        let Some(node) = reader.merged.get(path).cloned() else { return };
        // The engine asks for the base game's ids alone, and fills in only their placeholders.
        let reference = stack.reference(model).and_then(|file| file.parsed(Node::parse).ok());
        let (id, inputs) = (file_id(path), (Same(node.clone()), reference.clone().map(Same)));
        let texts = reader.memoised("strings", &id, inputs, |reader| texts(reader, &id, &node, reference.as_deref()));
        self.0.extend(texts.iter().map(|(key, text)| (dotted(prefix, key), text.clone())));
    }
}

/// Each string of the file with this id, by its key.
fn texts(reader: &mut Reader, id: &str, node: &Node, reference: Option<&Node>) -> Vec<(String, String)> {
    let mut texts = Vec::new();
    let known: HashMap<String, &Node> = reference.iter().flat_map(|node| node.leaves()).collect();
    let leaves = node.leaves();
    let present: HashSet<&String> = leaves.iter().map(|(key, _)| key).collect();
    // A mod that replaced the whole file cannot have known of strings that a later release needs.
    let missing = || known.iter().filter(|(key, _)| !present.contains(key));
    if let Some(key) = missing().map(|(key, _)| key).min() {
        let cause = format!("the string `{key}` is needed, but is missing, so the base game's is used");
        reader.problems.push(node.place.problem(cause).warning());
    }
    for (key, leaf) in missing() {
        if let Item::Text(text) = &leaf.item {
            texts.push((key.clone(), text.clone()));
        }
    }
    let schema = json!({"type": "string", "format": Format::Text});
    for (key, leaf) in &leaves {
        let Some(serde_json::Value::String(text)) = reader.walk().conform(leaf, &schema, &dotted(id, key)) else {
            continue;
        };
        texts.push((key.clone(), text));
        if leaf.place.source.origin.mod_folder().is_none() || reference.is_none() {
            continue;
        }
        match (known.get(key).map(|node| &node.item), &leaf.item) {
            (Some(Item::Text(original)), Item::Text(text)) => {
                if let Some(cause) = new_placeholder(text, original) {
                    reader.report(&leaf.place, cause);
                }
            }
            _ => reader.report(
                &leaf.place.key(),
                unknown("string", key, known.keys().collect::<std::collections::BTreeSet<_>>()),
            ),
        }
    }
    texts
}

/// A complaint about the first placeholder in `text` that `original` does not have.
pub(crate) fn new_placeholder(text: &str, original: &str) -> Option<String> {
    let known: Vec<&str> = template::placeholders(original).collect();
    template::placeholders(text).find(|name| !known.contains(name)).map(|name| unknown("placeholder", name, &known))
}
