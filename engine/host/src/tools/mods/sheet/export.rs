//! Writing a mod's texts to a sheet, without losing what an earlier one holds.

use std::path::{Path, PathBuf};

use indexmap::IndexMap;

use super::context::Contexts;
use super::format::{self, NewRow, Row, Sheet, Status};
use crate::content::Reference;
use crate::editing::back_up;
use crate::files::write_file;
use crate::mods::language_file::LanguageFile;
use crate::mods::{OpenMod, texts};
use crate::problem::Problem;

#[derive(Default)]
pub struct Exported {
    pub new: usize,
    pub done: usize,
    pub stale: usize,
    /// How many texts of the base game and of other mods are not in it.
    pub left_out: usize,
    /// Where the sheet that was there is kept, if it held anything that the mod does not.
    pub earlier_sheet: Option<PathBuf>,
}

/// With `all`, the sheet has every text that is loaded, and not only the mod's.
pub fn export_text(open: &OpenMod, out: &Path, language: Option<&str>, all: bool) -> Result<Exported, Vec<Problem>> {
    let file = language.map(|language| LanguageFile::open(open, language)).transpose()?;
    let (texts, contexts) = (texts(&open.pack), Contexts::new(&open.pack));
    let has_own_texts = open.own_texts() > 0;
    let mut exported = Exported::default();
    let mut rows = Vec::new();
    for text in texts.values() {
        // `mod translate` lists every id, which should not bury a mod's own few.
        let listed = file.as_ref().and_then(|file| file.listed.get(&text.id));
        let is_translated_here = listed.is_some_and(|listed| !has_own_texts || !listed.words.is_empty());
        if !(all || open.owns(text) || is_translated_here) {
            exported.left_out += 1;
            continue;
        }
        let row = row(text, file.as_ref(), &contexts);
        match row.status {
            Status::New => exported.new += 1,
            Status::Done => exported.done += 1,
            Status::Stale => exported.stale += 1,
        }
        rows.push(row);
    }
    let bytes = format::write(&rows).map_err(|error| vec![Problem::in_file(out, error)])?;
    exported.earlier_sheet = keep_earlier_work(out, &texts, file.as_ref()).map_err(|problem| vec![problem])?;
    write_file(out, bytes).map_err(|problem| vec![problem])?;
    Ok(exported)
}

fn row<'a>(text: &'a Reference, file: Option<&'a LanguageFile>, contexts: &'a Contexts) -> NewRow<'a> {
    let translation = file.and_then(|file| file.translation(&text.id));
    let mut notes = contexts.notes(text);
    let status = match translation.map(|translation| translation.staleness(&text.value)) {
        None => Status::New,
        Some(None) => Status::Done,
        Some(Some(why)) => {
            notes.insert(0, format!("stale: {why}"));
            Status::Stale
        }
    };
    NewRow {
        id: &text.id,
        speaker: contexts.speaker(text),
        context: notes.join(" | "),
        source: &text.value,
        translation: translation.map_or("", |translation| &translation.words),
        status,
    }
}

/// Copies the sheet at `out` if replacing it would lose anything. Fails if something else is there.
fn keep_earlier_work(
    out: &Path,
    texts: &IndexMap<&str, &Reference>,
    file: Option<&LanguageFile>,
) -> Result<Option<PathBuf>, Problem> {
    if !out.metadata().is_ok_and(|facts| facts.is_file() && facts.len() > 0) {
        return Ok(None);
    }
    let Ok(sheet) = Sheet::read(out) else {
        return Err(Problem::in_file(out, "this exists and is not a sheet of texts, so it has been left as it is"));
    };
    if sheet.faults.is_empty() && !sheet.rows.iter().any(|row| holds_work(row, texts, file)) {
        return Ok(None);
    }
    let bytes = std::fs::read(out).map_err(|error| Problem::in_file(out, error))?;
    back_up(out, &bytes).map(Some)
}

fn holds_work(row: &Row, texts: &IndexMap<&str, &Reference>, file: Option<&LanguageFile>) -> bool {
    let Some(text) = texts.get(row.id.as_str()) else {
        return row.has_notes || [&row.id, &row.source, &row.translation].iter().any(|cell| !cell.is_empty());
    };
    let translation = file.and_then(|file| file.translation(&row.id));
    let made_from = translation.and_then(|translation| translation.made_from.as_deref()).unwrap_or(&text.value);
    let is_reworded = !row.keeps(&row.source, &text.value) && !row.keeps(&row.source, made_from);
    let is_translated = !row.translation.is_empty()
        && translation.is_none_or(|translation| !row.keeps(&row.translation, &translation.words));
    let is_confirmed =
        row.status == Some(Status::Done) && made_from != text.value && row.keeps(&row.source, &text.value);
    row.has_notes || is_reworded || is_translated || is_confirmed
}
