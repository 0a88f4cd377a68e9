//! Looking into the base game and the merged result: what to copy, who set what, and what is untranslated.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::editor_support::schema_line;
use super::write_file;
use crate::content::Format;
use crate::files::Source;
use crate::pack::{Base, Pack};
use crate::problem::{Problem, unknown};

pub fn base_files(base: &Base) -> Vec<String> {
    base.files().map(|(path, _)| path.to_owned()).collect()
}

/// Copies a base file into a mod, unless the mod has it already.
pub fn copy_out(base: &Base, file: &str, folder: &Path) -> Result<PathBuf, Problem> {
    let wanted = file.replace('\\', "/");
    let mut endings = base.files().filter(|(path, _)| format!("/{path}").ends_with(&format!("/{wanted}")));
    let (Some((path, found)), None) = (endings.next(), endings.next()) else {
        return Err(Problem::in_file(
            Path::new(file),
            unknown("base file", file, base_files(base)) + " (`cavein mod copy` alone lists them)",
        ));
    };
    let copy = folder.join(path);
    if copy.exists() {
        return Err(Problem::in_file(&copy, "this exists already, and has been left as it is"));
    }
    write_file(&copy, [schema_line(path).as_bytes(), &found.source.bytes].concat()).map(|()| copy)
}

/// One value of the merged content, or one script or asset.
#[derive(Debug, Serialize)]
pub struct Setting {
    pub file: String,
    pub key: Option<String>,
    pub value: serde_json::Value,
    /// A mod's id, or `base`.
    pub set_by: String,
    pub line: Option<usize>,
}

pub fn settings(pack: &Pack) -> Vec<Setting> {
    let owner = |source: &Source| pack.stack.mod_at(&source.origin).map_or("base".into(), |info| info.id.clone());
    let values =
        pack.merged.iter().flat_map(|(file, node)| node.leaves().into_iter().map(move |leaf| (file, leaf))).map(
            |(file, (key, leaf))| Setting {
                file: file.clone(),
                key: Some(key),
                value: leaf.to_json(),
                set_by: owner(&leaf.place.source),
                line: Some(leaf.place.line()),
            },
        );
    let whole_files = pack.scripts.0.values().chain(pack.art.values().map(|art| &art.0));
    let files = whole_files.map(|file| Setting {
        file: file.source.path.clone(),
        key: None,
        value: ().into(),
        set_by: owner(&file.source),
        line: None,
    });
    values.chain(files).collect()
}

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
        pack.mentions.iter().filter(|text| text.format == Format::Text && !text.value.is_empty()).collect();
    let missing =
        texts.iter().filter(|text| !done.contains(&text.id)).map(|text| (text.id.clone(), text.value.clone()));
    Translation { total: texts.len(), missing: missing.collect(), language: language.into() }
}

impl Translation {
    /// Adds an empty entry, under its English, for each text that the mod's language file does not list yet.
    pub fn extend_file(&self, folder: &Path) -> Result<PathBuf, Problem> {
        let relative = format!("content/languages/{}.toml", self.language);
        let path = folder.join(&relative);
        if super::manifest::as_id(&self.language) != self.language.to_lowercase() {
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
        write_file(&path, document.to_string()).map(|()| path)
    }
}
