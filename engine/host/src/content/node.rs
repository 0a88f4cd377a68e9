//! TOML as a tree in which every value remembers where it was written.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use indexmap::IndexMap;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::files::{Place, Source, typing_hint};
use crate::problem::{Problem, quote};

const DEEPEST: usize = 24;

/// Later syntax errors are mostly echoes of the first.
const MOST_SYNTAX_ERRORS: usize = 8;

#[derive(Clone, Debug)]
pub(crate) enum Item {
    Text(String),
    Integer(i64),
    Float(f64),
    Flag(bool),
    List(Vec<Node>),
    Table(IndexMap<String, Node>),
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub(crate) item: Item,
    pub(crate) place: Place,
}

impl Node {
    pub(crate) fn parse(source: &Arc<Source>) -> Result<Arc<Self>, Vec<Problem>> {
        let (table, errors) = DeTable::parse_recoverable(source.text());
        if !errors.is_empty() {
            let end = source.text().trim_end().len();
            let mut by_line = BTreeMap::new();
            for error in &errors {
                let span = error.span().unwrap_or_default();
                let span = span.start.min(end)..span.end.min(end);
                by_line.entry(source.line_at(span.start)).or_insert((span, error));
            }
            let first = by_line.into_values().take(MOST_SYNTAX_ERRORS);
            return Err(first.map(|(span, error)| syntax_problem(source, span, error)).collect());
        }
        let table = Spanned::new(0..0, DeValue::Table(table.into_inner()));
        Self::convert(&table, source, 0).map(Arc::new).map_err(|problem| vec![*problem])
    }

    fn convert(value: &Spanned<DeValue>, source: &Arc<Source>, depth: usize) -> Result<Self, Box<Problem>> {
        let place = Place { source: source.clone(), span: value.span(), key_span: value.span() };
        let fault = |cause: &str| Box::new(place.problem(cause));
        let item = match value.get_ref() {
            _ if depth > DEEPEST => {
                return Err(fault(&format!("tables are nested deeper than the limit of {DEEPEST}")));
            }
            DeValue::String(text) => Item::Text(text.to_string()),
            DeValue::Integer(number) => Item::Integer(
                i64::from_str_radix(number.as_str(), number.radix()).map_err(|_| fault("this number is too large"))?,
            ),
            DeValue::Float(number) => Item::Float(
                number
                    .as_str()
                    .parse()
                    .ok()
                    .filter(|number: &f64| number.is_finite())
                    .ok_or_else(|| fault("this is not a finite number"))?,
            ),
            DeValue::Boolean(flag) => Item::Flag(*flag),
            DeValue::Datetime(date) => Item::Text(date.to_string()),
            DeValue::Array(items) => {
                Item::List(items.iter().map(|item| Self::convert(item, source, depth + 1)).collect::<Result<_, _>>()?)
            }
            DeValue::Table(table) => {
                let mut entries = IndexMap::with_capacity(table.len());
                for (key, value) in table {
                    let mut node = Self::convert(value, source, depth + 1)?;
                    node.place.key_span = key.span();
                    entries.insert(key.get_ref().to_string(), node);
                }
                Item::Table(entries)
            }
        };
        Ok(Self { item, place })
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Node> {
        match &self.item {
            Item::Table(table) => table.get(key),
            Item::List(items) => items.get(key.parse::<usize>().ok()?),
            _ => None,
        }
    }

    /// None, unless it is a table.
    pub(crate) fn keys(&self) -> Vec<String> {
        if let Item::Table(table) = &self.item { table.keys().cloned().collect() } else { Vec::new() }
    }

    /// The node at `keys`, or the nearest that exists on the way to it.
    pub(crate) fn nearest(&self, keys: &[&str]) -> &Node {
        keys.split_first().and_then(|(key, rest)| Some(self.get(key)?.nearest(rest))).unwrap_or(self)
    }

    /// Every value that is not a table, by its dotted key.
    pub(crate) fn leaves(&self) -> Vec<(String, &Node)> {
        let Item::Table(table) = &self.item else { return vec![(String::new(), self)] };
        let below = table
            .iter()
            .flat_map(|(key, node)| node.leaves().into_iter().map(move |(rest, leaf)| (dotted(key, &rest), leaf)));
        below.collect()
    }

    /// The value that a mod wrote last within this one, which is the likeliest culprit when the whole is wrong.
    pub(crate) fn blame(&self) -> &Place {
        let from_a_mod = |(_, leaf): &(String, &Node)| leaf.place.source.origin.mod_folder().is_some();
        self.leaves().into_iter().rfind(from_a_mod).map_or(&self.place, |(_, leaf)| &leaf.place)
    }

    pub(crate) fn to_json(&self) -> serde_json::Value {
        match &self.item {
            Item::Text(text) => text.as_str().into(),
            Item::Integer(number) => (*number).into(),
            Item::Float(number) => (*number).into(),
            Item::Flag(flag) => (*flag).into(),
            Item::List(items) => items.iter().map(Self::to_json).collect(),
            Item::Table(table) => table.iter().map(|(key, node)| (key.clone(), node.to_json())).collect(),
        }
    }
}

pub(crate) fn dotted(first: &str, rest: &str) -> String {
    if first.is_empty() || rest.is_empty() { [first, rest].concat() } else { [first, ".", rest].concat() }
}

fn syntax_problem(source: &Source, span: Range<usize>, error: &toml::de::Error) -> Problem {
    let text = source.line(source.line_at(span.start)).unwrap_or_default();
    let value = text.split_once('=').map_or("", |(_, value)| value.split('#').next().unwrap_or(value).trim());
    let numeric = value.starts_with(|c: char| c.is_ascii_digit() || c == '.');
    let hint = typing_hint(text).or(match value {
        "True" | "TRUE" | "False" | "FALSE" | "yes" | "no" => Some("write true or false, in lower case"),
        _ if numeric && value.contains([',', '%']) || value.starts_with('.') => Some("write a fraction like this: 0.2"),
        _ => None,
    });
    source.problem_at(span, quote(error.message()) + &hint.map(|hint| format!("; {hint}")).unwrap_or_default())
}
