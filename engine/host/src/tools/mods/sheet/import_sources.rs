//! Taking a sheet's `source` column into the mod's own TOML, where each text is written.

use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::format::Row;
use super::import::Import;
use crate::content::reader::file_id;
use crate::content::{Reference, new_placeholder, template};
use crate::files::Source;
use crate::mods::open_mod::NewFile;
use crate::mods::splice::{self, Entry, Splice};
use crate::mods::{OpenMod, texts};
use crate::problem::Problem;

/// The changes to one file.
struct Rewrite<'a> {
    source: Arc<Source>,
    changes: Vec<Rewording<'a>>,
}

struct Rewording<'a> {
    row: &'a Row,
    text: &'a Reference,
    splice: Splice,
}

/// Where a row's words end up.
struct Landing<'a> {
    row: &'a Row,
    text: &'a Reference,
    lines: RangeInclusive<usize>,
}

pub(super) fn new_files(import: &mut Import, rows: &[(&Row, &Reference)]) -> Vec<NewFile> {
    if let Some((row, _)) = rows.iter().find(|(row, _)| !row.translation.trim().is_empty()) {
        import.warn(row, "translations are not imported without --language");
    }
    let paths: HashMap<String, &String> = import.open.pack.merged.keys().map(|path| (file_id(path), path)).collect();
    let mut rewrites: BTreeMap<String, Rewrite> = BTreeMap::new();
    for &(row, text) in rows {
        if row.keeps(&row.source, &text.value) {
            continue;
        }
        match splice_for(import.open, row, text, &paths) {
            Ok((source, splice)) => {
                let rewrite = rewrites.entry(source.path.clone()).or_insert(Rewrite { source, changes: Vec::new() });
                rewrite.changes.push(Rewording { row, text, splice });
                import.warn_of_a_new_space(row, &row.source, &text.value);
                import.done.rewritten.push((text.id.clone(), text.value.clone()));
                import.done.changed += 1;
            }
            Err(cause) => import.refuse(row, &cause),
        }
    }
    let (mut files, mut landings) = (Vec::new(), BTreeMap::new());
    for (path, mut rewrite) in rewrites {
        landings.insert(path.clone(), rewrite.landings());
        let splices = rewrite.changes.into_iter().map(|change| change.splice).collect();
        files.push(NewFile { path, contents: splice::apply(&rewrite.source, splices) });
    }
    try_out(import, &files, &landings);
    files
}

/// The change that gives a text its row's words, and the file in which to make it. `paths` are by their ids.
fn splice_for(
    open: &OpenMod,
    row: &Row,
    text: &Reference,
    paths: &HashMap<String, &String>,
) -> Result<(Arc<Source>, Splice), String> {
    if !open.owns(text) {
        return Err("this text is not the mod's own, so its source cannot be rewritten here".into());
    }
    if row.source.trim().is_empty() {
        return Err("its source is empty; delete the row to leave the text as it is".into());
    }
    if let Some(cause) = template::fault(&row.source) {
        return Err(cause);
    }
    if text.place.source.path.ends_with(".toml") {
        return Ok((text.place.source.clone(), Splice::reword(&text.place, &row.source)));
    }
    // A level pack's titles are guessed from their surroundings, so the name goes in the level's own file.
    let path = text.id.strip_suffix(".name").and_then(|file| paths.get(file));
    let source = open.file_or_new(path.ok_or("this text is not in a TOML file")?, "").source.clone();
    let heading = source.text().split_inclusive('\n').take_while(|line| line.starts_with('#') && line.ends_with('\n'));
    let name = Entry { key: "name".into(), text: row.source.clone(), comment: None };
    let splice = Splice::insert(heading.map(str::len).sum(), name.pair() + "\n");
    Ok((source, splice))
}

impl<'a> Rewrite<'a> {
    /// In order of line.
    fn landings(&mut self) -> Vec<Landing<'a>> {
        self.changes.sort_by_key(|change| change.splice.span.start);
        let (mut added, mut removed) = (0, 0);
        let mut landings = Vec::new();
        for Rewording { row, text, splice } in &self.changes {
            let first = self.source.line_at(splice.span.start) + added - removed;
            let breaks = splice.toml.matches('\n').count();
            landings.push(Landing { row, text, lines: first..=first + breaks });
            added += breaks;
            removed += self.source.text()[splice.span.clone()].matches('\n').count();
        }
        landings
    }
}

/// Only loading knows which placeholders a text may have. What it finds is told of the row that caused it.
fn try_out(import: &mut Import, files: &[NewFile], landings: &BTreeMap<String, Vec<Landing>>) {
    match import.open.try_out(files) {
        Ok(pack) => {
            let texts = texts(&pack);
            for Landing { row, .. } in landings.values().flatten() {
                if texts.get(row.id.as_str()).is_none_or(|text| text.value != row.source) {
                    import.refuse(row, "these words would not be read back as they are; write them in the TOML");
                }
            }
        }
        Err(errors) => {
            for error in errors {
                match landings.get(&error.file).and_then(|landings| culprit(&error, landings)) {
                    Some(row) => import.refuse(row, &error.cause),
                    None => import.errors.push(error),
                }
            }
        }
    }
}

fn culprit<'a>(error: &Problem, landings: &[Landing<'a>]) -> Option<&'a Row> {
    let line = error.line?;
    let from = landings.partition_point(|landing| *landing.lines.end() < line);
    let there = || landings[from..].iter().take_while(|landing| landing.lines.contains(&line));
    let likeliest = there().find(|landing| new_placeholder(&landing.row.source, &landing.text.value).is_some());
    likeliest.or(there().next()).map(|landing| landing.row)
}
