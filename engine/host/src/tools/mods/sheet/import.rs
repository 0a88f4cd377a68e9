//! Reading a sheet into a mod: every row is checked before any file is written.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::format::{Row, Sheet};
use super::{import_sources, import_translations};
use crate::content::Reference;
use crate::mods::{OpenMod, texts};
use crate::problem::{Problem, closest, quote};

/// Guessing what each of very many wrong ids meant would be slow.
const MOST_GUESSES: usize = 20;

#[derive(Default)]
pub struct Imported {
    /// How many texts have new words.
    pub changed: usize,
    /// How many stale translations were marked as still right.
    pub confirmed: usize,
    /// The id and the former words of each source that was rewritten.
    pub rewritten: Vec<(String, String)>,
    pub files: Vec<PathBuf>,
    pub warnings: Vec<Problem>,
}

/// An import under way.
pub(super) struct Import<'a> {
    pub(super) open: &'a OpenMod,
    pub(super) sheet: &'a Sheet,
    pub(super) errors: Vec<Problem>,
    pub(super) done: Imported,
}

/// Takes the column `translation` into a language, or with none the column `source` into the mod's own files.
pub fn import_text(open: &OpenMod, path: &Path, language: Option<&str>) -> Result<Imported, Vec<Problem>> {
    let sheet = Sheet::read(path).map_err(|problem| vec![problem])?;
    sheet.require_column(if language.is_some() { "translation" } else { "source" }).map_err(|problem| vec![problem])?;
    let mut import = Import { open, sheet: &sheet, errors: sheet.faults.clone(), done: Imported::default() };
    if let Some(line) = sheet.first_line_not_unicode {
        let cause = "this file is not UTF-8, so it was read as Windows-1252, which garbles other alphabets; save it as CSV UTF-8";
        import.done.warnings.push(sheet.problem(line, cause).warning());
    }
    let rows = import.match_rows();
    let files = match language {
        Some(language) => import_translations::new_files(&mut import, &rows, language)?,
        None => import_sources::new_files(&mut import, &rows),
    };
    if !import.errors.is_empty() {
        import.errors.sort();
        return Err(import.errors);
    }
    import.done.files = open.save(&files)?;
    Ok(import.done)
}

impl<'a> Import<'a> {
    pub(super) fn refuse(&mut self, row: &Row, cause: &str) {
        self.errors.push(self.problem(row, cause));
    }

    pub(super) fn warn(&mut self, row: &Row, cause: &str) {
        self.done.warnings.push(self.problem(row, cause).warning());
    }

    /// A space after each separator becomes part of the words, and is hard to see.
    pub(super) fn warn_of_a_new_space(&mut self, row: &Row, words: &str, source: &str) {
        if words.starts_with(' ') && !source.starts_with(' ') {
            self.warn(row, "its new words begin with a space, which is kept");
        }
    }

    fn problem(&self, row: &Row, cause: &str) -> Problem {
        self.sheet.problem(row.line, format!("`{}`: {cause}", quote(&row.id)))
    }

    /// Each row with the text that it is about.
    fn match_rows(&mut self) -> Vec<(&'a Row, &'a Reference)> {
        let (sheet, texts) = (self.sheet, texts(&self.open.pack));
        let mut first_lines = HashMap::new();
        let mut matched = Vec::new();
        for row in &sheet.rows {
            let has_words = !row.source.trim().is_empty() || !row.translation.trim().is_empty();
            let cause = match (texts.get(row.id.as_str()), first_lines.get(&row.id)) {
                (Some(text), None) => {
                    first_lines.insert(&row.id, row.line);
                    matched.push((row, *text));
                    continue;
                }
                (Some(_), Some(first)) => format!("`{}` is repeated; it is first on line {first}", quote(&row.id)),
                // An empty row, a heading or a note.
                (None, _) if !has_words => continue,
                (None, _) if row.id.is_empty() => "this row has words but no id".to_owned(),
                (None, _) => {
                    let mut cause = format!("unknown id `{}`", quote(&row.id));
                    if self.errors.len() < MOST_GUESSES
                        && let Some(meant) = closest(&row.id, texts.keys().rev())
                    {
                        cause += &format!("; did you mean `{meant}`?");
                    }
                    cause
                }
            };
            self.errors.push(sheet.problem(row.line, cause));
        }
        matched
    }
}
