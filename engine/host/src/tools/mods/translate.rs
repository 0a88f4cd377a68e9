//! `cavein mod translate`: what a language lacks, and a file in which to write it.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::editor_support::schema_line;
use crate::content::Format;
use crate::files::write_with_folders;
use crate::pack::Pack;
use crate::problem::Problem;

pub struct Translation {
    pub total: usize,
    /// The ids and English of the texts that the language lacks.
    pub missing: Vec<(String, String)>,
    language: String,
}

pub fn translation(pack: &Pack, language: &str) -> Translation {
    let done: HashSet<&String> =
        pack.languages.get(language).into_iter().flat_map(|language| &language.texts).map(|text| &text.id).collect();
    let texts: Vec<_> =
        pack.references.iter().filter(|text| text.format == Format::Text && !text.value.is_empty()).collect();
    let missing =
        texts.iter().filter(|text| !done.contains(&text.id)).map(|text| (text.id.clone(), text.value.clone()));
    Translation { total: texts.len(), missing: missing.collect(), language: language.into() }
}

impl Translation {
    /// Adds an empty entry, under its English, for each text that the mod's language file does not list yet.
    pub fn extend_file(&self, folder: &Path) -> Result<PathBuf, Problem> {
        super::require_folder(folder)?;
        let relative = format!("content/languages/{}.toml", self.language);
        let path = folder.join(&relative);
        if crate::files::as_id(&self.language) != self.language.to_lowercase() {
            return Err(Problem::in_file(
                &path,
                "a language's id has only letters, digits, - and _, such as fr or pt-BR",
            ));
        }
        let fresh = || format!("{}name = \"{}\"\n\n[texts]\n", schema_line(&relative), self.language);
        let text = if path.exists() {
            crate::files::decode(&std::fs::read(&path).map_err(|error| Problem::in_file(&path, error))?)
        } else {
            fresh()
        };
        let mut document: toml_edit::DocumentMut =
            text.parse().map_err(|error: toml_edit::TomlError| Problem::in_file(&path, error.message()))?;
        let texts = document
            .entry("texts")
            .or_insert(toml_edit::table())
            .as_table_mut()
            .ok_or_else(|| Problem::in_file(&path, "`texts` must be a [texts] table"))?;
        let listed: HashSet<String> = texts
            .get_values()
            .iter()
            .map(|(keys, _)| keys.iter().map(|key| key.get()).collect::<Vec<_>>().join("."))
            .collect();
        for (id, english) in self.missing.iter().filter(|(id, _)| !listed.contains(id)) {
            let english = english.replace(char::is_control, " ");
            texts.insert_formatted(
                &toml_edit::Key::new(id).with_leaf_decor(toml_edit::Decor::new(format!("# {english}\n"), " ")),
                toml_edit::value(""),
            );
        }
        write_with_folders(&path, document.to_string()).map(|()| path)
    }
}
