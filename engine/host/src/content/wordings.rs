//! Who has written each text, by which a translation of words that are no longer there is known.

use std::collections::{HashMap, HashSet};

use super::node::{Item, Node, dotted};
use super::reader::file_id;
use super::{Reference, template};
use crate::files::Place;
use crate::files::Stack;

struct Wording {
    text: String,
    place: Place,
}

pub(super) struct Wordings<'a> {
    stack: &'a Stack,
    /// Every version of each text in the files that have several, earliest first.
    by_id: HashMap<String, Vec<Wording>>,
}

impl<'a> Wordings<'a> {
    pub(super) fn new(stack: &'a Stack) -> Self {
        let mut seen = HashSet::new();
        let mut overlaid = HashSet::new();
        for (path, _) in stack.files().filter(|(path, _)| path.starts_with("content/") && path.ends_with(".toml")) {
            if !seen.insert(path) {
                overlaid.insert(path);
            }
        }
        let mut wordings = Self { stack, by_id: HashMap::new() };
        for (path, file) in stack.files().filter(|(path, _)| overlaid.contains(path)) {
            if let Ok(node) = file.parsed(Node::parse) {
                wordings.gather(&node, file_id(path));
            }
        }
        wordings
    }

    fn gather(&mut self, node: &Node, id: String) {
        match &node.item {
            Item::Text(text) => {
                self.by_id.entry(id).or_default().push(Wording { text: text.clone(), place: node.place.clone() });
            }
            Item::List(items) => {
                for (at, item) in items.iter().enumerate() {
                    self.gather(item, format!("{id}.{}", at + 1));
                }
            }
            Item::Table(table) => {
                for (key, child) in table {
                    self.gather(child, dotted(&id, key));
                }
            }
            Item::Integer(_) | Item::Float(_) | Item::Flag(_) => {}
        }
    }

    /// The translation itself if it still fits its original, or else an earlier mod's that does.
    pub(super) fn fitting_translation(&self, language: &str, translation: Reference) -> Option<Reference> {
        if self.fits(&translation.id, &translation.place) {
            return Some(translation);
        }
        let versions = self.by_id.get(&format!("languages.{language}.texts.{}", translation.id))?;
        let earlier = versions.iter().rfind(|version| {
            !version.text.is_empty()
                && template::fault(&version.text).is_none()
                && self.fits(&translation.id, &version.place)
        })?;
        Some(Reference { value: earlier.text.clone(), place: earlier.place.clone(), ..translation })
    }

    /// Whether the original was in an earlier layer, so that its absence is some mod's doing rather than a typo.
    pub(super) fn was_there_for(&self, translation: &Reference) -> bool {
        self.by_id.contains_key(&translation.id)
    }

    /// Whether the text is still as its translator saw it: in the base game, their own mod and its dependencies.
    fn fits(&self, id: &str, translated_at: &Place) -> bool {
        let Some(versions) = self.by_id.get(id) else { return true };
        let translator = &translated_at.source.origin;
        let seen = versions.iter().rfind(|version| self.stack.builds_on(translator, &version.place.source.origin));
        seen.zip(versions.last()).is_none_or(|(seen, current)| seen.text == current.text)
    }
}
