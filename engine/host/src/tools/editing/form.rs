//! A file's keys as a form, made from its schema.

use serde_json::Value;

use super::writer::value_at;
use super::{Change, Writer};
use crate::content::node::Node;
use crate::content::reader::schema_of;
use crate::content::{About, has_type};
use crate::kind::KindEntry;
use crate::pack::{GameContent, Pack};

#[derive(Clone, Debug, PartialEq)]
pub enum FieldKind {
    /// Words, written with no quotes.
    Text,
    /// One of these, such as true and false.
    Choice(Vec<String>),
    /// A number, a list or a table, written as in the file.
    Toml,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub keys: Vec<String>,
    pub kind: FieldKind,
    pub help: String,
    /// As it is typed. It is empty if the key is left out.
    pub text: String,
    schema: Value,
}

pub struct Form {
    /// Its path within a mod.
    pub file: String,
    pub fields: Vec<Field>,
}

impl Form {
    /// Of all that a layout has besides what is painted. `None` if the files have no such layout.
    pub fn of_layout(pack: &Pack, game: &GameContent, id: &str, writer: Option<&mut Writer>) -> Option<Self> {
        let palette = game.features.palette.as_ref()?;
        let kind = KindEntry::for_game(pack.kinds, game.ancestors.last().unwrap_or(&game.id))?;
        let folder = format!("/{}/", kind.layouts);
        let schema = (kind.schemas)().into_iter().find(|schema| schema.pattern.contains(&folder))?.schema;
        let mut form = Self::new(pack, palette.file(id)?, &schema, writer)?;
        let is_painted = |key: &str| key == "map" || palette.starts.iter().any(|start| start.key == key);
        form.fields.retain(|field| !is_painted(&field.keys[0]));
        Some(form)
    }

    /// Of game.toml, but for what it extends and its tables of pages, ratings, strengths and keys.
    pub fn of_game(pack: &Pack, game: &GameContent, writer: Option<&mut Writer>) -> Option<Self> {
        let mut form = Self::new(pack, format!("content/{}/game.toml", game.id), &schema_of::<About>(), writer)?;
        let is_table = |field: &Field| has_type(&field.schema, "object") || field.keys.iter().any(|key| key == "keys");
        form.fields.retain(|field| field.keys[0] != "extends" && !is_table(field));
        Some(form)
    }

    /// A value in the open mod is shown even if it has not loaded, so that it can be mended.
    fn new(pack: &Pack, file: String, schema: &Value, writer: Option<&mut Writer>) -> Option<Self> {
        let mut fields = Vec::new();
        gather(schema, Some(pack.merged.get(&file)?), &[], &mut fields);
        let on_disk = writer.and_then(|writer| writer.show(&file)).unwrap_or_default();
        for field in &mut fields {
            if let Some(value) = value_at(&on_disk, &field.keys) {
                field.text = typed(value);
            }
        }
        Some(Self { file, fields })
    }
}

fn typed(value: &toml::Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), String::from)
}

fn gather(schema: &Value, node: Option<&Node>, keys: &[String], fields: &mut Vec<Field>) {
    for (key, property) in schema["properties"].as_object().into_iter().flatten() {
        let keys = [keys, std::slice::from_ref(key)].concat();
        let node = node.and_then(|node| node.get(key));
        // An optional value is one of two alternatives, of which the other is nothing.
        let schema = if property["anyOf"][1]["type"] == "null" { &property["anyOf"][0] } else { property };
        if schema["properties"].is_object() {
            gather(schema, node, &keys, fields);
            continue;
        }
        let listed = schema["oneOf"].as_array().into_iter().flatten().chain([schema]);
        let names = listed.flat_map(|one| one["enum"].as_array().into_iter().flatten().chain([&one["const"]]));
        let names: Vec<String> = names.filter_map(Value::as_str).map(String::from).collect();
        let kind = if has_type(schema, "boolean") {
            FieldKind::Choice(vec![true.to_string(), false.to_string()])
        } else if !names.is_empty() {
            FieldKind::Choice(names)
        } else if has_type(schema, "string") {
            FieldKind::Text
        } else {
            FieldKind::Toml
        };
        let value = node.and_then(|node| toml::Value::try_from(node.to_json()).ok());
        let help = property["description"].as_str().unwrap_or_default().into();
        fields.push(Field {
            keys,
            kind,
            help,
            text: value.as_ref().map(typed).unwrap_or_default(),
            schema: schema.clone(),
        });
    }
}

impl Field {
    /// What its text would set. `None` if the key can have no such value.
    pub fn change(&self) -> Option<Change> {
        let text = self.text.trim();
        if text.is_empty() {
            return Some(Change(self.keys.clone(), None));
        } else if has_type(&self.schema, "string") {
            return Some(Change(self.keys.clone(), Some(text.into())));
        }
        let mut value = crate::with_deep_stack(|| text.parse::<toml_edit::Value>().ok());
        // A list of ids needs no brackets or quotes.
        if !text.starts_with('[') && has_type(&self.schema["items"], "string") {
            value = Some(text.split(',').map(str::trim).collect());
        }
        let value = value?;
        let is_in_range = |number: f64| {
            self.schema["minimum"].as_f64().is_none_or(|least| number >= least)
                && self.schema["maximum"].as_f64().is_none_or(|most| number <= most)
        };
        let fits = match &value {
            toml_edit::Value::Integer(number) => {
                (has_type(&self.schema, "integer") || has_type(&self.schema, "number"))
                    && is_in_range(*number.value() as f64)
            }
            toml_edit::Value::Float(number) => has_type(&self.schema, "number") && is_in_range(*number.value()),
            toml_edit::Value::Boolean(_) => has_type(&self.schema, "boolean"),
            toml_edit::Value::Array(_) => has_type(&self.schema, "array"),
            toml_edit::Value::InlineTable(_) => has_type(&self.schema, "object"),
            _ => false,
        };
        fits.then(|| Change(self.keys.clone(), Some(value)))
    }
}
