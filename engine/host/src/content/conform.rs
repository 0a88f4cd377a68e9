//! Checks TOML against the JSON Schema of the Rust type that it will become.
//!
//! Serde stops at its first error and knows no lines. This walk finds every error, and leaves out the faulty parts so
//! that the rest can still be checked.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::kinds::{Colour, Format};
use super::node::{Item, Node, dotted};
use super::{Chord, template};
use crate::files::Place;
use crate::problem::{Problem, closest, quote, unknown};

/// A string that refers to something else, or that can be translated.
#[derive(Clone, Debug)]
pub(crate) struct Reference {
    pub(crate) format: Format,
    /// Its file and keys, dotted. This is a text's id in a translation.
    pub(crate) id: String,
    pub(crate) value: String,
    pub(crate) place: Place,
}

/// Shows the last name in a dotted id.
struct Key<'a>(&'a str);

impl std::fmt::Display for Key<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&quote(self.0.rsplit('.').find(|key| key.parse::<usize>().is_err()).unwrap_or(self.0)))
    }
}

pub(super) struct Walk<'a> {
    pub(super) problems: &'a mut Vec<Problem>,
    pub(super) references: &'a mut Vec<Reference>,
    pub(super) translation: &'a BTreeMap<String, String>,
}

impl Walk<'_> {
    pub(super) fn conform(&mut self, node: &Node, schema: &Value, id: &str) -> Option<Value> {
        let name = Key(id);
        let Some(schema) = variant_for(node, schema) else {
            let help = match &node.item {
                Item::Text(text) if text.trim().ends_with('%') => {
                    percent_hint(text.trim().trim_end_matches('%').trim().parse().ok())
                }
                Item::Text(text) if text.parse::<f64>().is_ok() || text.parse::<bool>().is_ok() => {
                    format!("; did you mean `{text}`, without quotes?")
                }
                _ => String::new(),
            };
            return self.refuse(node, format!("`{name}` must be {}, not {}{help}", expected(schema), described(node)));
        };
        match &node.item {
            Item::Table(table) => self.table(node, table, schema, id),
            Item::List(items) => {
                let (least, most) =
                    (schema["minItems"].as_u64().unwrap_or(0), schema["maxItems"].as_u64().unwrap_or(u64::MAX));
                if !(least..=most).contains(&(items.len() as u64)) {
                    let wanted = if least == most {
                        least.to_string()
                    } else if (items.len() as u64) < least {
                        format!("at least {least}")
                    } else {
                        format!("at most {most}")
                    };
                    return self.refuse(node, format!("`{name}` needs {wanted} items, not {}", items.len()));
                }
                let items = items
                    .iter()
                    .enumerate()
                    .map(|(at, item)| self.conform(item, &schema["items"], &format!("{id}.{}", at + 1)));
                items.collect::<Vec<_>>().into_iter().collect()
            }
            Item::Text(text) => self.text(node, text, schema, id),
            Item::Flag(flag) => Some((*flag).into()),
            Item::Integer(number) => self.number(node, *number as f64, schema, &name).map(|()| node.to_json()),
            Item::Float(number) => {
                let whole = has_type(schema, "integer").then(|| (*number as i64).into());
                self.number(node, *number, schema, &name).map(|()| whole.unwrap_or_else(|| node.to_json()))
            }
        }
    }

    fn refuse<T>(&mut self, node: &Node, cause: String) -> Option<T> {
        self.problems.push(node.place.problem(cause));
        None
    }

    fn table(
        &mut self,
        node: &Node,
        table: &indexmap::IndexMap<String, Node>,
        schema: &Value,
        id: &str,
    ) -> Option<Value> {
        let known = || schema["properties"].as_object().into_iter().flat_map(Map::keys);
        let (mut values, mut excused) = (Map::new(), Vec::new());
        for (key, child) in table {
            let child_schema = schema["properties"].get(key).unwrap_or(&schema["additionalProperties"]);
            if child_schema == false {
                if let Some(meant) = closest(key, known()) {
                    excused.push(meant);
                }
                self.problems.push(child.place.key().problem(unknown("key", key, known())));
            } else if let Some(value) = self.conform(child, child_schema, &dotted(id, key)) {
                values.insert(key.clone(), value);
            }
        }
        let required = schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str);
        let missing: Vec<&str> = required.filter(|&key| !values.contains_key(key)).collect();
        for key in missing.iter().filter(|&&key| !table.contains_key(key) && !excused.iter().any(|meant| *meant == key))
        {
            self.refuse::<()>(node, format!("`{key}` is missing"));
        }
        missing.is_empty().then_some(Value::Object(values))
    }

    fn number(&mut self, node: &Node, number: f64, schema: &Value, name: &Key) -> Option<()> {
        let (least, most) = (schema["minimum"].as_f64(), schema["maximum"].as_f64());
        if least.is_none_or(|least| number >= least) && most.is_none_or(|most| number <= most) {
            return Some(());
        }
        let range = match (least, most) {
            (Some(least), Some(most)) => format!("from {least} to {most}"),
            (Some(least), None) => format!("at least {least}"),
            _ => format!("at most {}", most.unwrap_or_default()),
        };
        let help = percent_hint(Some(number).filter(|_| most == Some(1.0)));
        self.refuse(node, format!("`{name}` must be {range}, not {number}{help}"))
    }

    fn text(&mut self, node: &Node, text: &str, schema: &Value, id: &str) -> Option<Value> {
        let choices = choices(schema);
        if !choices.is_empty() && !choices.contains(&text) {
            return self.refuse(node, unknown(&Key(id).to_string(), text, choices));
        }
        let Some(Ok(format)) = schema.get("format").map(<Format as serde::Deserialize>::deserialize) else {
            return Some(text.into());
        };
        let fault = match format {
            Format::Colour => Colour::try_from(text.to_owned()).err(),
            Format::Cell => text.parse::<cavein_rules::Cell>().err().map(|cause| quote(&cause)),
            Format::Chord => Chord::try_from(text.to_owned()).err(),
            Format::Text => template::fault(text),
            Format::Art | Format::Sound | Format::Music => None,
        };
        if let Some(cause) = fault {
            return self.refuse(node, cause);
        }
        let id = match inherited_id(node, id) {
            Some(id) => id,
            None => {
                self.references.push(Reference {
                    format,
                    id: id.into(),
                    value: text.into(),
                    place: node.place.clone(),
                });
                id.into()
            }
        };
        let is_from_base = node.place.source.origin.mod_folder().is_none();
        let translation =
            self.translation.get(&id).or_else(|| self.translation.get(&base_id(&id)).filter(|_| is_from_base));
        Some(translation.filter(|_| format == Format::Text).map_or(text, String::as_str).into())
    }
}

/// The id that a value has in the game that it was written for, if a campaign has it from there.
fn inherited_id(node: &Node, id: &str) -> Option<String> {
    let path = &node.place.source.path;
    let (game, name) = path.strip_prefix("content/")?.split_once('/')?;
    if id.strip_prefix(game).is_some_and(|rest| rest.starts_with('.')) {
        return None;
    }
    let start = id.find(&format!(".{}", super::reader::file_id(name)))?;
    Some(format!("{game}{}", &id[start..]))
}

/// The id for the translation of words that a mod has replaced. A campaign may still have them.
pub(super) fn base_id(id: &str) -> String {
    format!("{id} in the base game")
}

fn percent_hint(percent: Option<f64>) -> String {
    let percent = percent.filter(|percent| (0.0..=100.0).contains(percent));
    percent.map(|percent| format!("; did you mean `{}`, for {percent}%?", percent / 100.0)).unwrap_or_default()
}

/// The names that an enum allows; none if the schema is not one.
pub(super) fn choices(schema: &Value) -> Vec<&str> {
    let listed = schema["enum"].as_array().into_iter().flatten().chain([&schema["const"]]).filter_map(Value::as_str);
    listed.chain(schema["oneOf"].as_array().into_iter().flatten().flat_map(choices)).collect()
}

pub(crate) fn has_type(schema: &Value, kind: &str) -> bool {
    let listed = schema["type"].as_array().is_some_and(|kinds| kinds.iter().any(|listed| listed == kind));
    schema["type"] == kind || listed || kind == "string" && !choices(schema).is_empty()
}

/// The schema, or the alternative within it, that takes this kind of value.
fn variant_for<'a>(node: &Node, schema: &'a Value) -> Option<&'a Value> {
    if let Some(variants) = schema["anyOf"].as_array() {
        return variants.iter().find_map(|variant| variant_for(node, variant));
    }
    let kinds: &[&str] = match node.item {
        Item::Text(_) => &["string"],
        Item::Float(number) if number.fract() != 0.0 => &["number"],
        Item::Integer(_) | Item::Float(_) => &["integer", "number"],
        Item::Flag(_) => &["boolean"],
        Item::List(_) => &["array"],
        Item::Table(_) => &["object"],
    };
    let takes_anything = schema["type"].is_null() && schema["oneOf"].is_null();
    (takes_anything || kinds.iter().any(|kind| has_type(schema, kind))).then_some(schema)
}

fn expected(schema: &Value) -> String {
    let names = [
        ("string", "text in quotes"),
        ("integer", "a whole number"),
        ("number", "a number"),
        ("boolean", "true or false"),
        ("array", "a list in [brackets]"),
        ("object", "a table"),
    ];
    let variants = || schema["anyOf"].as_array().into_iter().flatten().chain([schema]);
    let allowed = names.iter().filter(|(kind, _)| variants().any(|variant| has_type(variant, kind)));
    allowed.map(|(_, name)| *name).collect::<Vec<_>>().join(" or ")
}

fn described(node: &Node) -> String {
    match node.item {
        Item::List(_) => "a list".into(),
        Item::Table(_) => "a table".into(),
        _ => quote(&node.to_json().to_string()),
    }
}
