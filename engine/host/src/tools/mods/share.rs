//! Checking a mod by itself, and packing it into a zip.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;

use super::ModInfo;
use crate::files::Installed;
use crate::files::{FOLDERS, Layer, MANIFEST, Origin, Trust, is_playtest, mod_root, write_file};
use crate::pack::Sources;
use crate::problem::Problem;
use crate::{Effort, Progress};

/// The player's installed mods have no part in it, unless one of these depends on them.
pub fn check_alone(sources: &Sources, mods: &[PathBuf], effort: Effort, progress: &Progress) -> Vec<Problem> {
    crate::check(&alone(sources, mods), effort, progress)
}

/// The named mods with only what they depend on, untranslated.
pub fn alone(sources: &Sources, mods: &[PathBuf]) -> Sources {
    let named = [&sources.named, mods].concat();
    Sources { named, installed: Installed::AsNeeded, language: None, ..sources.clone() }
}

/// Goes through the same reader as play, so that its limits hold and nothing outside the mod is touched.
pub(super) fn read(path: &Path) -> Result<(ModInfo, Layer), Vec<Problem>> {
    let layer = Layer::read(Origin::Mod(mod_root(path)), None, Trust::Nothing);
    let info = crate::content::manifest::read(&layer);
    let mut problems = info.problems.clone();
    let is_mod = layer
        .files
        .keys()
        .any(|path| path == MANIFEST || FOLDERS.iter().any(|folder| path.split('/').next() == Some(folder)));
    if problems.is_empty() && !is_mod {
        problems
            .push(Problem::in_file(path, "there is no mod here: it has no mod.toml, content/, scripts/ or assets/"));
    }
    if problems.is_empty() { Ok((info, layer)) } else { Err(problems) }
}

/// Returns the zip's path, which is ID-VERSION.zip unless `out` is given.
pub fn pack(folder: &Path, out: Option<&Path>) -> Result<PathBuf, Vec<Problem>> {
    let (info, layer) = read(folder)?;
    let out = out.map_or_else(|| format!("{}-{}.zip", info.id, info.version).into(), Path::to_owned);
    let bytes = zipped(&info, &layer).map_err(|error| vec![Problem::in_file(&out, error)])?;
    write_file(&out, bytes).map_err(|problem| vec![problem])?;
    Ok(out)
}

pub(super) fn zipped(info: &ModInfo, layer: &Layer) -> zip::result::ZipResult<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    // Without an id in it, that would come from whatever the zip is renamed to.
    let named = format!("id = \"{}\"\n", info.id);
    for (path, file) in layer.files.iter().filter(|(path, _)| !is_playtest(path)) {
        zip.start_file(format!("{}/{path}", info.id), SimpleFileOptions::default())?;
        zip.write_all(&file.source.bytes)?;
    }
    if !layer.files.contains_key(MANIFEST) {
        zip.start_file(format!("{}/{MANIFEST}", info.id), SimpleFileOptions::default())?;
        zip.write_all(named.as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}
