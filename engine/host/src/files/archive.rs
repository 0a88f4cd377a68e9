//! Reading a layer from a zip. Nothing is unpacked to disk here, and no stated size is believed.

use std::io::{BufReader, Read, Seek};
use std::path::Path;
use std::time::SystemTime;

use zip::ZipArchive;

use super::layer::{DEEPEST_FOLDER, LARGEST_MOD, MOST_FILES, is_wanted};
use super::{FOLDERS, Layer, MANIFEST, is_litter};
use crate::problem::quote;

pub(super) fn read(path: &Path, layer: &mut Layer, earlier: Option<&Layer>) -> Result<(), String> {
    let file = std::fs::File::open(path).map_err(|error| format!("cannot open this mod: {error}"))?;
    let facts = file.metadata().map_err(|error| error.to_string())?;
    let modified = facts.modified().ok();
    if let Some(same) =
        earlier.filter(|layer| layer.files.values().next().is_some_and(|file| file.modified == modified))
    {
        *layer = same.clone();
        return Ok(());
    }
    if facts.len() > LARGEST_MOD {
        return Err(format!("the zip is larger than the limit of {} MiB", LARGEST_MOD >> 20));
    }
    read_from(BufReader::new(file), modified, layer, earlier)
}

pub(super) fn read_from(
    file: impl Read + Seek,
    modified: Option<SystemTime>,
    layer: &mut Layer,
    earlier: Option<&Layer>,
) -> Result<(), String> {
    let damaged =
        |error: &dyn std::error::Error| format!("a mod is a folder or a zip, and this is not a sound zip: {error}");
    let mut zip = ZipArchive::new(file).map_err(|error| damaged(&error))?;
    if zip.len() > MOST_FILES {
        return Err(format!("the mod holds more than the limit of {MOST_FILES} files"));
    }
    let mut entries = Vec::new();
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index).map_err(|error| damaged(&error))?;
        // Many archivers write UTF-8 without saying so. Any other name is in the format's own code page, 437.
        let name = match str::from_utf8(entry.name_raw()) {
            Ok(name) => name.into(),
            Err(_) => entry.name().map_err(|error| damaged(&error))?,
        };
        // Windows' own archiver has written backslashes.
        let name = name.replace('\\', "/");
        let parts: Vec<&str> = name.split('/').filter(|part| !["", "."].contains(part)).collect();
        let litter = parts
            .iter()
            .enumerate()
            .any(|(at, part)| is_litter(part) && (at + 1 == parts.len() || part.parse::<u64>().is_err()));
        let is_absolute = name.starts_with('/') || parts.first().is_some_and(|drive| drive.ends_with(':'));
        if is_absolute || parts.contains(&"..") || !litter && (entry.is_symlink() || name.contains([':', '\0'])) {
            return Err(format!("the entry `{}` could lead outside the mod, so the zip is refused", quote(&name)));
        } else if parts.len() > DEEPEST_FOLDER + 1 {
            return Err(format!("folders are nested deeper than the limit of {DEEPEST_FOLDER}"));
        } else if !litter && !name.ends_with('/') {
            entries.push((index, parts.join("/")));
        }
    }
    let wrapper = wrapper(entries.iter().map(|(_, name)| name.as_str()))?;
    for (index, name) in &entries {
        let Some(name) = name.strip_prefix(&wrapper).filter(|name| is_wanted(name)) else { continue };
        let entry = zip.by_index(*index).map_err(|error| damaged(&error))?;
        let size = entry.size();
        if layer.admit(name, size)? {
            let mut bytes = Vec::new();
            entry.take(size + 1).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
            if bytes.len() as u64 != size {
                return Err(format!("the entry `{}` is not the size that the zip states", quote(name)));
            }
            layer.add(name, bytes, modified, earlier);
        }
    }
    Ok(())
}

/// The folders around the mod, such as `x-master/`.
fn wrapper<'a>(names: impl Iterator<Item = &'a str>) -> Result<String, String> {
    let before_the_mod = |name: &'a str| {
        let depth = name.split('/').position(|part| part == MANIFEST || FOLDERS.contains(&part))?;
        Some((depth, name.split_inclusive('/').take(depth).collect::<String>()))
    };
    let found: std::collections::BTreeSet<(usize, String)> = names.filter_map(before_the_mod).collect();
    let mut found = found.into_iter();
    match (found.next(), found.next()) {
        (None, _) => Err("there is no mod in this zip: it has no mod.toml, content/, scripts/ or assets/".into()),
        (Some((depth, _)), Some((other, _))) if depth == other => {
            Err("this zip holds several mods; unzip it and install each".into())
        }
        (Some((_, wrapper)), _) => Ok(wrapper),
    }
}
