//! Translations beside the sources that they were made from, by which a stale one is known.

use std::collections::HashMap;
use std::fmt;

use super::language::Language;
use super::node::{Item, Node};
use super::template;
use crate::files::{Place, Stack};
use crate::problem::quote;

/// The language file's table of translations.
pub(crate) const TEXTS: &str = "texts";
/// Its table of the words that each was made from.
pub(crate) const SOURCES: &str = "sources";

pub(crate) struct Translated {
    /// Empty while it waits for its translator.
    pub(crate) words: String,
    /// Files that were written by hand may not say.
    pub(crate) made_from: Option<String>,
    pub(crate) place: Place,
}

/// Why a translation needs another look.
pub(crate) enum Stale {
    SourceChanged { made_from: String },
    DropsPlaceholder(String),
}

impl fmt::Display for Stale {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::SourceChanged { made_from } => write!(out, "it was translated from `{}`", quote(made_from)),
            Self::DropsPlaceholder(name) => write!(out, "it drops the placeholder `{{{}}}`", quote(name)),
        }
    }
}

impl Translated {
    pub(crate) fn staleness(&self, source: &str) -> Option<Stale> {
        if self.words.is_empty() {
            return None;
        }
        if let Some(made_from) = &self.made_from
            && made_from != source
        {
            return Some(Stale::SourceChanged { made_from: made_from.clone() });
        }
        dropped_placeholder(&self.words, source)
    }
}

pub(crate) fn dropped_placeholder(words: &str, source: &str) -> Option<Stale> {
    let kept: Vec<&str> = template::placeholders(words).collect();
    let dropped = template::placeholders(source).find(|name| !kept.contains(name))?;
    Some(Stale::DropsPlaceholder(dropped.into()))
}

pub(crate) fn path_of(language: &str) -> String {
    format!("content/languages/{language}.toml")
}

/// The texts in one of a language file's tables, by id, however their keys are written.
pub(crate) fn entries<'a>(file: &'a Node, table: &str) -> HashMap<String, (&'a str, &'a Place)> {
    let mut entries = HashMap::new();
    for (id, leaf) in file.get(table).map(Node::leaves).unwrap_or_default() {
        if let Item::Text(text) = &leaf.item {
            entries.insert(id, (text.as_str(), &leaf.place));
        }
    }
    entries
}

/// All that one language file lists, by id.
pub(crate) fn in_file(file: &Node) -> HashMap<String, Translated> {
    let sources = entries(file, SOURCES);
    let mut listed = HashMap::new();
    for (id, (words, place)) in entries(file, TEXTS) {
        let made_from = sources.get(&id).map(|(source, _)| source.to_string());
        listed.insert(id, Translated { words: words.into(), made_from, place: place.clone() });
    }
    listed
}

/// The translations that are in use, by id. Each has the record in its own file, never another mod's.
pub(crate) fn in_use(stack: &Stack, id: &str, language: &Language) -> HashMap<String, Translated> {
    let mut by_mod = HashMap::new();
    for layer in &stack.layers {
        if let Some(Ok(file)) = layer.files.get(&path_of(id)).map(|file| file.parsed(Node::parse)) {
            by_mod.insert(&layer.origin, in_file(&file));
        }
    }
    let mut used = HashMap::new();
    for text in &language.texts {
        used.extend(by_mod.get_mut(&text.place.source.origin).and_then(|listed| listed.remove_entry(&text.id)));
    }
    used
}
