//! Reading a layer from a folder, without ever leaving it.

use std::fs;
use std::path::{Path, PathBuf};

use super::layer::{DEEPEST_FOLDER, MOST_FILES, is_wanted};
use super::{FOLDERS, Layer, MANIFEST, Origin};

/// Whether a file with the same size and time as before is taken to be the same.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Trust {
    Stamps,
    /// Two quick saves can share a time, so small files are read again.
    Nothing,
}

const SMALL_FILE: u64 = 256 << 10;

/// What editors and file managers leave behind.
pub(crate) fn is_litter(name: &str) -> bool {
    let lower = name.to_lowercase();
    lower.starts_with(['.', '#', '~'])
        || lower.bytes().all(|byte| byte.is_ascii_digit())
        || ["~", ".swp", ".swo", ".swx", ".tmp", ".bak", ".orig", ".kate-swp", ".crswap", "___", ":zone.identifier"]
            .iter()
            .any(|ending| lower.ends_with(ending))
        || ["thumbs.db", "desktop.ini", "__macosx", "icon\r"].contains(&lower.as_str())
}

/// The mod within a folder. Unzipping often wraps one in a second folder, such as `x/x/` or `x/x-master/`.
pub(crate) fn mod_root(folder: &Path) -> PathBuf {
    let is_mod = |folder: &PathBuf| FOLDERS.iter().chain(&[MANIFEST]).any(|name| folder.join(name).exists());
    let only_child = |folder: &PathBuf| {
        let entries =
            fs::read_dir(folder).ok()?.flatten().filter(|entry| !is_litter(&entry.file_name().to_string_lossy()));
        let mut folders = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_dir()));
        folders.next().filter(|_| folders.next().is_none()).map(|entry| entry.path())
    };
    std::iter::successors(Some(folder.to_owned()), only_child).take(3).find(is_mod).unwrap_or_else(|| folder.into())
}

pub(super) fn read(root: &Path, layer: &mut Layer, earlier: Option<&Layer>, trust: Trust) -> Result<(), String> {
    let root = root.canonicalize().map_err(|error| format!("cannot open this mod: {error}"))?;
    // A checkout holds much else besides the game.
    let mut pending: Vec<String> = match *layer.origin {
        Origin::Checkout(_) => FOLDERS.iter().map(|folder| format!("{folder}/")).collect(),
        _ => vec![String::new()],
    };
    let mut visited = 0;
    while let Some(folder) = pending.pop() {
        let entries = match fs::read_dir(root.join(&folder)) {
            Ok(entries) => entries,
            Err(error) => {
                layer.report(&folder, format!("cannot read this folder: {error}"));
                continue;
            }
        };
        for entry in entries.flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            let path = format!("{folder}{name}");
            visited += 1;
            if visited > MOST_FILES {
                return Err(format!("the mod holds more than the limit of {MOST_FILES} files"));
            } else if is_litter(&name) && !(name.starts_with(|c: char| c.is_ascii_digit()) && entry.path().is_dir()) {
                continue;
            }
            match inspect(&entry, &root) {
                Err(cause) if is_wanted(&path) => layer.report(&path, cause),
                Ok(facts) if facts.is_dir() && path.matches('/').count() >= DEEPEST_FOLDER => {
                    return Err(format!("folders are nested deeper than the limit of {DEEPEST_FOLDER}"));
                }
                Ok(facts) if facts.is_dir() => pending.push(path + "/"),
                Ok(facts) if is_wanted(&path) && layer.admit(&path, facts.len())? => {
                    read_file(&entry.path(), &path, &facts, layer, earlier, trust);
                }
                _ => {}
            }
        }
    }
    layer.problems.sort();
    Ok(())
}

fn inspect(entry: &fs::DirEntry, root: &Path) -> Result<fs::Metadata, String> {
    let unreadable = |error: std::io::Error| format!("cannot read this file: {error}");
    let mut facts = entry.metadata().map_err(unreadable)?;
    if facts.is_symlink() {
        let target = entry.path().canonicalize().map_err(unreadable)?;
        if !target.starts_with(root) {
            return Err("this link leads outside the mod; copy the file in instead".into());
        }
        facts = target.metadata().map_err(unreadable)?;
    }
    if facts.is_dir() || facts.is_file() { Ok(facts) } else { Err("this is not an ordinary file".into()) }
}

fn read_file(
    on_disk: &Path,
    path: &str,
    facts: &fs::Metadata,
    layer: &mut Layer,
    earlier: Option<&Layer>,
    trust: Trust,
) {
    let modified = facts.modified().ok();
    let known = earlier.and_then(|layer| layer.files.get(path)).filter(|file| {
        let trusted = trust == Trust::Stamps || facts.len() > SMALL_FILE;
        trusted && file.modified == modified && file.source.bytes.len() as u64 == facts.len()
    });
    if let Some(file) = known {
        layer.files.insert(path.into(), file.clone());
        return;
    }
    match fs::read(on_disk) {
        Ok(bytes) => layer.add(path, bytes, modified, earlier),
        // Renamed away since it was listed; another scan follows.
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => {}
        Err(error) => layer.report(path, format!("cannot read this file: {error}")),
    }
}
