//! `cavein mod translate`: what a language lacks, and a file in which to write it.

use std::path::PathBuf;

use super::language_file::LanguageFile;
use super::open_mod::{OpenMod, texts};
use crate::content::Reference;
use crate::content::translated::{self, SOURCES, TEXTS};
use crate::editing::Change;
use crate::files::Place;
use crate::pack::Pack;
use crate::problem::Problem;

pub struct Translation {
    pub total: usize,
    /// The ids and English of the texts that the language lacks.
    pub missing: Vec<(String, String)>,
    /// The ids of those whose translations are stale, and why.
    pub stale: Vec<(String, String)>,
}

/// How far a language has come with every text.
pub fn translation(pack: &Pack, language: &str) -> Translation {
    survey(pack, language, &texts(pack).into_values().collect::<Vec<_>>())
}

fn survey(pack: &Pack, language: &str, texts: &[&Reference]) -> Translation {
    let known = pack.languages.get(language);
    let done = known.map(|known| translated::in_use(&pack.stack, language, known)).unwrap_or_default();
    let (mut missing, mut stale) = (Vec::new(), Vec::new());
    for text in texts {
        match done.get(&text.id).map(|translation| translation.staleness(&text.value)) {
            None => missing.push((text.id.clone(), text.value.clone())),
            Some(Some(why)) => stale.push((text.id.clone(), why.to_string())),
            Some(None) => {}
        }
    }
    Translation { total: texts.len(), missing, stale }
}

impl OpenMod {
    /// How many texts it has written itself.
    pub fn own_texts(&self) -> usize {
        texts(&self.pack).values().filter(|text| self.owns(text)).count()
    }

    /// Adds an empty entry, under its English, for each text that the mod's language file does not list yet.
    /// A translation with no recorded source is taken to be of today's.
    pub fn list_untranslated(&self, language: &str, own_only: bool) -> Result<(Translation, PathBuf), Vec<Problem>> {
        let mut file = LanguageFile::open(self, language)?;
        let texts: Vec<_> = texts(&self.pack).into_values().filter(|text| !own_only || self.owns(text)).collect();
        for text in &texts {
            if file.translation(&text.id).is_none() {
                file.offer(&text.id, &text.value);
            } else if file.listed.get(&text.id).is_some_and(|listed| listed.made_from.is_none()) {
                file.set_source(&text.id, &text.value);
            }
        }
        let changed = file.finish();
        self.try_out(changed.as_slice())?;
        self.save(changed.as_slice())?;
        Ok((survey(&self.pack, language, &texts), self.path(&translated::path_of(language))))
    }
}

/// What to write in a language file to translate the text at `place`, and to record what that was made from.
/// `None` if the text has no id, as when a campaign inherits words that a mod has replaced in its parent.
pub fn translation_changes(pack: &Pack, place: &Place, words: &str) -> Option<[Change; 2]> {
    let is_there = |text: &&Reference| {
        let (a, b) = (&text.place.source, &place.source);
        text.place.span == place.span && a.path == b.path && a.origin == b.origin
    };
    let text = pack.references.iter().find(is_there)?;
    Some([Change::text(&[TEXTS, &text.id], words), Change::text(&[SOURCES, &text.id], &text.value)])
}
