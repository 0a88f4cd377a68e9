//! Taking a sheet's `translation` column into a language file, with the source of each.

use super::format::{Row, Status};
use super::import::Import;
use crate::content::translated::{Translated, dropped_placeholder};
use crate::content::{Reference, new_placeholder, template};
use crate::mods::language_file::LanguageFile;
use crate::mods::open_mod::NewFile;
use crate::problem::Problem;

pub(super) fn new_files(
    import: &mut Import,
    rows: &[(&Row, &Reference)],
    language: &str,
) -> Result<Vec<NewFile>, Vec<Problem>> {
    let mut file = LanguageFile::open(import.open, language)?;
    for (row, text) in rows {
        let old = file.translation(&text.id);
        let source = source_seen(row, text, old);
        match old {
            Some(old) if row.keeps(&row.translation, &old.words) => {
                let words = old.words.clone();
                let is_outdated = old.made_from.as_ref().is_some_and(|made_from| *made_from != text.value);
                if is_outdated && source == text.value && row.status == Some(Status::Done) {
                    file.set_words(&text.id, &words);
                    file.set_source(&text.id, &source);
                    import.done.confirmed += 1;
                } else if old.made_from.is_none() && file.listed.contains_key(&text.id) {
                    file.set_source(&text.id, &source);
                }
            }
            // A row that was exported as `new` was always empty, and says nothing of what has been done since.
            Some(_)
                if row.translation.trim().is_empty() && matches!(row.status, Some(Status::Done | Status::Stale)) =>
            {
                file.set_words(&text.id, "");
                import.warn(row, "its cell is empty, so its translation is taken out");
                import.done.changed += 1;
            }
            _ if row.translation.trim().is_empty() => {}
            _ => {
                check(import, row, text, &source);
                file.set_words(&text.id, &row.translation);
                file.set_source(&text.id, &source);
                import.done.changed += 1;
            }
        }
    }
    let files = Vec::from_iter(file.finish());
    if import.errors.is_empty() {
        import.open.try_out(&files)?;
    }
    Ok(files)
}

/// The source that the translator had before them.
fn source_seen(row: &Row, text: &Reference, old: Option<&Translated>) -> String {
    let is_in_the_cell = |source: &str| row.keeps(row.source.trim(), source.trim());
    if row.source.trim().is_empty() || is_in_the_cell(&text.value) {
        return text.value.clone();
    }
    let recorded = old.and_then(|old| old.made_from.as_ref()).filter(|source| is_in_the_cell(source));
    recorded.unwrap_or(&row.source).clone()
}

fn check(import: &mut Import, row: &Row, text: &Reference, source: &str) {
    let words = &row.translation;
    import.warn_of_a_new_space(row, words, source);
    if let Some(cause) = template::fault(words) {
        import.refuse(row, &cause);
    } else if let Some(cause) = new_placeholder(words, &text.value)
        && new_placeholder(words, source).is_some()
    {
        import.refuse(row, &cause);
    } else if source != text.value {
        import.warn(row, "the translation is stale: the mod's source is no longer the one in this row");
    } else if let Some(why) = dropped_placeholder(words, source) {
        import.warn(row, &format!("the translation is stale: {why}"));
    }
}
