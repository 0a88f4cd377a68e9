//! Packing a mod into a zip, and installing one.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;

use super::ModInfo;
use super::manifest::as_id;
use crate::files::{FOLDERS, Layer, MANIFEST, Origin, Trust, is_litter, mod_root, write_file};
use crate::problem::Problem;
use crate::store::Home;

/// Goes through the same reader as play, so that its limits hold and nothing outside the mod is touched.
fn read(path: &Path) -> Result<(ModInfo, Layer), Vec<Problem>> {
    let layer = Layer::read(Origin::Mod(mod_root(path)), None, Trust::Nothing);
    let mut problems = layer.problems.clone();
    let info = ModInfo::read(&layer, &mut problems);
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
    let write = || -> zip::result::ZipResult<Vec<u8>> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (path, file) in &layer.files {
            zip.start_file(format!("{}/{path}", info.id), SimpleFileOptions::default())?;
            zip.write_all(&file.source.bytes)?;
        }
        // Otherwise the id would come from whatever the zip is renamed to.
        if !layer.files.contains_key(MANIFEST) {
            zip.start_file(format!("{}/{MANIFEST}", info.id), SimpleFileOptions::default())?;
            writeln!(zip, "id = \"{}\"", info.id)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    let bytes = write().map_err(|error| vec![Problem::in_file(&out, error)])?;
    write_file(&out, bytes).map_err(|problem| vec![problem])?;
    Ok(out)
}

/// Copies a folder or zip into the player's mods. An earlier copy may have been edited in place, so it is kept in a
/// hidden folder, whose path is returned too.
pub fn install(from: &Path, home: &Home) -> Result<(ModInfo, Option<PathBuf>), Vec<Problem>> {
    let (info, layer) = read(from)?;
    let (mods, name) = (home.mods(), as_id(&info.id));
    let failed = |error: std::io::Error| vec![Problem::in_file(&mods, format!("cannot be written: {error}"))];
    std::fs::create_dir_all(&mods).map_err(failed)?;
    let staging = tempfile::Builder::new().prefix(".installing-").tempdir_in(&mods).map_err(failed)?;
    let staged = staging.path().join(&name);
    for (path, file) in &layer.files {
        let path = staged.join(path);
        std::fs::create_dir_all(path.parent().unwrap_or(&staged))
            .and_then(|()| std::fs::write(&path, &file.source.bytes))
            .map_err(failed)?;
    }
    let folder = mods.join(&name);
    // An earlier copy may have been unzipped by hand under any name.
    let entries = std::fs::read_dir(&mods)
        .map_err(failed)?
        .flatten()
        .filter(|entry| !is_litter(&entry.file_name().to_string_lossy()));
    let same_id = |path: &PathBuf| *path == folder || read(path).is_ok_and(|(other, _)| other.id == info.id);
    let mut earlier = None;
    for path in entries.map(|entry| entry.path()).filter(same_id).collect::<Vec<_>>() {
        earlier = (1..).map(|number| mods.join(format!(".replaced-{name}-{number}"))).find(|path| !path.exists());
        earlier.iter().try_for_each(|aside| std::fs::rename(&path, aside)).map_err(failed)?;
    }
    std::fs::rename(staged, &folder).map_err(failed)?;
    Ok((ModInfo { folder, installed: true, ..info }, earlier))
}
