//! The `cavein mod` commands for translators and writers. Each returns what it has to say.

use std::io::{self, Write};
use std::path::Path;

use cavein_host::mods::{self, OpenMod, Translation};
use cavein_host::{Installed, Sources, quote};

use super::{Failure, diagnostic, load_without_errors};

pub(super) fn translate(
    sources: &Sources,
    language: &str,
    folder: Option<&Path>,
    own: bool,
) -> Result<String, Failure> {
    let Some(folder) = folder else {
        let translation = mods::translation(&*load_without_errors(sources)?, language);
        let mut text = String::new();
        for (id, english) in &translation.missing {
            text += &format!("untranslated: {} = {english:?}\n", quote(id));
        }
        return Ok(text + &progress(&translation, language));
    };
    let open = OpenMod::load(sources, folder).map_err(Failure::Problems)?;
    let (translation, file) = open.list_untranslated(language, own).map_err(Failure::Problems)?;
    let mut text = format!("The rest are listed, under their English, in {}\n", file.display());
    if !own && open.own_texts() > 0 {
        text += &format!("With --own, only the mod's own {} would be listed\n", count(open.own_texts(), "text"));
    }
    Ok(text + &progress(&translation, language))
}

fn progress(translation: &Translation, language: &str) -> String {
    let mut text = String::new();
    for (id, why) in &translation.stale {
        text += &format!("stale: {}: {why}\n", quote(id));
    }
    let Translation { total, missing, .. } = translation;
    text + &format!("{language}: {} of {total} texts are translated", total - missing.len())
}

pub(super) fn export(
    sources: &Sources,
    folder: &Path,
    out: &Path,
    language: Option<&str>,
    all: bool,
) -> Result<String, Failure> {
    if all && language.is_none() {
        return Err(Failure::Usage("--all needs --language, since only a mod's own sources can be rewritten".into()));
    }
    let sheet = mods::export_text(&open_alone(sources, folder)?, out, language, all).map_err(Failure::Problems)?;
    if let Some(kept) = &sheet.earlier_sheet {
        let (out, kept) = (out.display(), kept.display());
        writeln!(io::stderr(), "warning: {out} held words that are not in the mod, so it is kept as {kept}")?;
    }
    let mut text = format!("Wrote {} to {}", count(sheet.new + sheet.done + sheet.stale, "text"), out.display());
    if language.is_some() {
        text += &format!(": {} new, {} done, {} stale", sheet.new, sheet.done, sheet.stale);
        if sheet.left_out > 0 {
            text += &format!("\n--all adds {} of the base game and other mods", count(sheet.left_out, "text"));
        }
    }
    Ok(text)
}

pub(super) fn import(
    sources: &Sources,
    folder: &Path,
    sheet: &Path,
    language: Option<&str>,
) -> Result<String, Failure> {
    let imported = match mods::import_text(&open_alone(sources, folder)?, sheet, language) {
        Ok(imported) => imported,
        Err(problems) => {
            diagnostic::print(&problems)?;
            return Err(Failure::Trouble("nothing was imported".into()));
        }
    };
    diagnostic::print(&imported.warnings)?;
    let mut text = String::new();
    // The TOML may have been edited since the sheet was made, and those words should not vanish unseen.
    for (id, former) in &imported.rewritten {
        text += &format!("rewritten: {}, which was {former:?}\n", quote(id));
    }
    for file in &imported.files {
        text += &format!("Saved {}\n", file.display());
    }
    text += &format!("{} changed", count(imported.changed, "text"));
    if imported.confirmed > 0 {
        text += &format!(", and {} marked as still right", imported.confirmed);
    }
    Ok(text)
}

/// A sheet must not depend on which mods its maker happens to have installed.
fn open_alone(sources: &Sources, folder: &Path) -> Result<OpenMod, Failure> {
    OpenMod::load(&Sources { installed: Installed::AsNeeded, ..sources.clone() }, folder).map_err(Failure::Problems)
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
