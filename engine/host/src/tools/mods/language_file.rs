//! A mod's own file for one language: what it holds, and changes to that.

use std::collections::HashMap;
use std::sync::Arc;

use super::open_mod::{NewFile, OpenMod};
use super::splice::{self, Entry, Splice};
use crate::content::node::Node;
use crate::content::translated::{self, SOURCES, TEXTS, Translated};
use crate::files::{Place, as_id};
use crate::problem::Problem;

pub(super) struct LanguageFile {
    node: Arc<Node>,
    /// What the file itself lists.
    pub(super) listed: HashMap<String, Translated>,
    /// What is in use, which may come from other mods.
    in_use: HashMap<String, Translated>,
    /// Where each source is recorded.
    records: HashMap<String, Place>,
    splices: Vec<Splice>,
    new_texts: Vec<Entry>,
    new_records: Vec<Entry>,
}

impl LanguageFile {
    /// The file need not exist yet.
    pub(super) fn open(open: &OpenMod, language: &str) -> Result<Self, Vec<Problem>> {
        let path = translated::path_of(language);
        if as_id(language) != language.to_lowercase() {
            let cause = "a language's id has only letters, digits, - and _, such as fr or pt-BR";
            return Err(vec![Problem::in_file(&open.path(&path), cause)]);
        }
        let known = open.pack.languages.get(language);
        let name = known.map_or(language, |known| &known.name);
        let name = Entry { key: "name".into(), text: name.into(), comment: None }.pair();
        let node = open.file_or_new(&path, &format!("{name}\n\n[{TEXTS}]\n")).parsed(Node::parse)?;
        let records = translated::entries(&node, SOURCES);
        Ok(Self {
            listed: translated::in_file(&node),
            in_use: known.map(|known| translated::in_use(&open.pack.stack, language, known)).unwrap_or_default(),
            records: records.into_iter().map(|(id, (_, place))| (id, place.clone())).collect(),
            splices: Vec::new(),
            new_texts: Vec::new(),
            new_records: Vec::new(),
            node,
        })
    }

    /// The translation that a text has now, here or in a mod below.
    pub(super) fn translation(&self, id: &str) -> Option<&Translated> {
        self.listed.get(id).or(self.in_use.get(id)).filter(|translation| !translation.words.is_empty())
    }

    pub(super) fn set_words(&mut self, id: &str, words: &str) {
        match self.listed.get(id) {
            Some(old) if old.words == words => {}
            Some(old) => self.splices.push(Splice::reword(&old.place, words)),
            None => self.new_texts.push(Entry { key: id.into(), text: words.into(), comment: None }),
        }
    }

    /// Records what a translation was made from.
    pub(super) fn set_source(&mut self, id: &str, source: &str) {
        if self.listed.get(id).is_some_and(|old| old.made_from.as_deref() == Some(source)) {
            return;
        }
        match self.records.get(id) {
            Some(place) => self.splices.push(Splice::reword(place, source)),
            None => self.new_records.push(Entry { key: id.into(), text: source.into(), comment: None }),
        }
    }

    /// Gives an untranslated text an empty entry under its source, or brings the one that it has up to date.
    pub(super) fn offer(&mut self, id: &str, source: &str) {
        match self.listed.get(id) {
            None => self.new_texts.push(Entry { key: id.into(), text: String::new(), comment: Some(comment(source)) }),
            Some(Translated { made_from: Some(old), place, .. }) if old != source => {
                let before = &place.source.text()[..place.span.start];
                let above = before.rsplit_once('\n').map_or("", |(above, _)| above);
                if let Some(start) = above.strip_suffix(&comment(old)) {
                    self.splices.push(Splice { span: start.len()..above.len(), toml: comment(source) });
                }
            }
            Some(_) => {}
        }
        self.set_source(id, source);
    }

    /// `None` if nothing has changed.
    pub(super) fn finish(mut self) -> Option<NewFile> {
        for (table, entries) in [(TEXTS, &self.new_texts), (SOURCES, &self.new_records)] {
            if !entries.is_empty() {
                self.splices.push(Splice::extend_table(&self.node, table, entries));
            }
        }
        if self.splices.is_empty() {
            return None;
        }
        let source = &self.node.place.source;
        Some(NewFile { path: source.path.clone(), contents: splice::apply(source, self.splices) })
    }
}

fn comment(source: &str) -> String {
    format!("# {}", source.replace(char::is_control, " "))
}
