//! languages/ID.toml: a translation of any texts, by their ids.

use std::cell::LazyCell;
use std::collections::{BTreeMap, HashMap};

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::node::{Item, Node};
use super::reader::{Document, Reader};
use super::strings::new_placeholder;
use super::wordings::Wordings;
use super::{Format, Reference, template};
use crate::files::Stack;
use crate::problem::{closest, quote};

/// Guessing what each of very many wrong ids meant would be slow.
const MOST_GUESSES: usize = 20;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct LanguageFile {
    /// The language's name for itself.
    name: String,
    /// Translations by id. `cavein mod translate` lists the ids. What is left out stays in English.
    #[serde(default, rename = "texts")]
    _texts: IndexMap<String, serde_json::Value>,
    /// By id, the words that each translation was made from. `cavein check` warns when they have changed since.
    #[serde(default, rename = "sources")]
    _sources: IndexMap<String, String>,
}

pub(crate) struct Language {
    pub(crate) name: String,
    pub(crate) texts: Vec<Reference>,
}

/// Reads every language, and has `reader` translate into the chosen one from now on.
pub(crate) fn read(reader: &mut Reader, stack: &Stack, chosen: Option<&str>) -> BTreeMap<String, Language> {
    let wordings = LazyCell::new(|| Wordings::new(stack));
    let mut languages = BTreeMap::new();
    for (id, document) in reader.folder::<LanguageFile>("content/languages") {
        let mut fitting = Vec::new();
        for text in texts(&document, reader) {
            let replaced = (super::conform::base_id(&text.id), text.value.clone());
            let text = wordings.fitting_translation(&id, text);
            if chosen == Some(&id) {
                let (id, words) = text.as_ref().map_or(replaced, |text| (text.id.clone(), text.value.clone()));
                reader.translation.insert(id, template::in_language(&words, chosen));
            }
            if let Some(text) = text {
                fitting.push(text);
            }
        }
        languages.insert(id, Language { name: document.value.name, texts: fitting });
    }
    languages
}

fn texts(document: &Document<LanguageFile>, reader: &mut Reader) -> Vec<Reference> {
    let mut texts = Vec::new();
    for (id, leaf) in document.node.get("texts").into_iter().flat_map(Node::leaves) {
        match &leaf.item {
            Item::Text(text) => match template::fault(text) {
                Some(cause) => reader.report(&leaf.place, cause),
                None if text.is_empty() => {}
                None => {
                    texts.push(Reference { format: Format::Text, id, value: text.clone(), place: leaf.place.clone() })
                }
            },
            _ => reader.report(&leaf.place, "a translation must be text in quotes"),
        }
    }
    texts
}

/// Checks each translation against its original, once all of those are known.
pub(crate) fn check(languages: &BTreeMap<String, Language>, reader: &mut Reader, stack: &Stack) {
    let wordings = LazyCell::new(|| Wordings::new(stack));
    let texts = reader.references.iter().filter(|reference| reference.format == Format::Text);
    let originals: HashMap<&str, &str> = texts.clone().map(|text| (text.id.as_str(), text.value.as_str())).collect();
    let mut guesses = 0..MOST_GUESSES;
    for text in languages.values().flat_map(|language| &language.texts) {
        // Only warnings: a later release may change or remove the original.
        let cause = match originals.get(text.id.as_str()) {
            Some(original) => new_placeholder(&text.value, original),
            None if wordings.was_there_for(text) => None,
            None => {
                let meant = guesses.next().and_then(|_| closest(&text.id, texts.clone().map(|text| &text.id)));
                Some(format!(
                    "unknown text `{}`{}",
                    quote(&text.id),
                    meant.map(|id| format!("; did you mean `{id}`?")).unwrap_or_default()
                ))
            }
        };
        if let Some(cause) = cause {
            let place = if originals.contains_key(text.id.as_str()) { text.place.clone() } else { text.place.key() };
            reader.problems.push(place.problem(cause).warning());
        }
    }
}
