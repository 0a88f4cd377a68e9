//! The files of the base game or of one mod.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{File, Trust, archive, folder, is_litter};
use crate::problem::{Problem, quote};

pub(crate) const FOLDERS: [&str; 3] = ["content", "scripts", "assets"];
pub(crate) const MANIFEST: &str = "mod.toml";
/// The folder of a mod that holds its testers' saves.
pub(crate) const PLAYTESTS: &str = "playtests";

pub(super) const MOST_FILES: usize = 20_000;
pub(super) const DEEPEST_FOLDER: usize = 12;
const MIB: u64 = 1 << 20;
const LARGEST_TEXT: u64 = 4 * MIB;
const LARGEST_ASSET: u64 = 64 * MIB;
pub(super) const LARGEST_MOD: u64 = 256 * MIB;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Origin {
    Embedded,
    Checkout(PathBuf),
    /// A folder or a zip.
    Mod(PathBuf),
}

impl Origin {
    pub(crate) fn mod_folder(&self) -> Option<&Path> {
        match self {
            Self::Mod(path) => Some(path),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Layer {
    pub(crate) origin: Arc<Origin>,
    pub(crate) files: BTreeMap<String, Arc<File>>,
    /// What could not be read.
    pub(crate) problems: Vec<Problem>,
    size: u64,
}

impl Layer {
    pub(crate) fn empty(origin: Origin) -> Self {
        Self { origin: Arc::new(origin), files: BTreeMap::new(), problems: Vec::new(), size: 0 }
    }

    pub(crate) fn embedded(files: &[(String, &'static [u8])]) -> Self {
        let mut layer = Self::empty(Origin::Embedded);
        let files = files.iter().filter(|(path, _)| !path.split('/').any(is_litter));
        layer.files = files.map(|(path, bytes)| (path.clone(), File::new(path, &layer.origin, *bytes, None))).collect();
        layer
    }

    /// Reads a folder or a zip, sharing whatever has not changed with `earlier`.
    pub(crate) fn read(origin: Origin, earlier: Option<&Layer>, trust: Trust) -> Self {
        let mut layer = Self::empty(origin.clone());
        let (Origin::Checkout(path) | Origin::Mod(path)) = &origin else { return layer };
        let result = if path.is_file() {
            archive::read(path, &mut layer, earlier)
        } else {
            folder::read(path, &mut layer, earlier, trust)
        };
        if let Err(cause) = result {
            layer.files.clear();
            layer.problems.push(Problem::in_file(path, cause));
        }
        layer
    }

    pub(crate) fn same_as(&self, other: &Layer) -> bool {
        let same_file = |(a, b): (&Arc<File>, &Arc<File>)| {
            a.source.path == b.source.path && (Arc::ptr_eq(&a.source, &b.source) || a.source.bytes == b.source.bytes)
        };
        (&self.origin, &self.problems, self.files.len()) == (&other.origin, &other.problems, other.files.len())
            && self.files.values().zip(other.files.values()).all(same_file)
    }

    pub(super) fn report(&mut self, path: &str, cause: impl ToString) {
        let folder = self.origin.mod_folder().map(Into::into);
        self.problems.push(Problem { folder, line: Some(1), ..Problem::in_file(Path::new(&quote(path)), cause) });
    }

    /// Whether a file of this size may be read. An error means that the whole mod is refused.
    pub(super) fn admit(&mut self, path: &str, size: u64) -> Result<bool, String> {
        let limit = if path.starts_with("assets/") && !path.ends_with(".svg") { LARGEST_ASSET } else { LARGEST_TEXT };
        if size > limit {
            self.report(path, format!("the file is larger than the limit of {} MiB", limit / MIB));
            return Ok(false);
        }
        self.size += size;
        if self.size > LARGEST_MOD {
            Err(format!("the mod is larger than the limit of {} MiB", LARGEST_MOD / MIB))
        } else {
            Ok(true)
        }
    }

    /// Has other bytes stand for a file, under the limits of one that is read.
    pub(crate) fn replace(&mut self, path: &str, bytes: Vec<u8>) {
        self.size -= self.files.get(path).map_or(0, |old| old.source.bytes.len() as u64).min(self.size);
        match self.admit(path, bytes.len() as u64) {
            Ok(true) => self.add(path, bytes, None, None),
            Ok(false) => {}
            Err(cause) => self.report(path, cause),
        }
    }

    pub(super) fn add(
        &mut self,
        path: &str,
        bytes: Vec<u8>,
        modified: Option<std::time::SystemTime>,
        earlier: Option<&Layer>,
    ) {
        let file = match earlier.and_then(|layer| layer.files.get(path)).filter(|file| file.source.bytes == bytes) {
            Some(file) => file.touched(modified),
            None => File::new(path, &self.origin, bytes, modified),
        };
        self.files.insert(path.into(), file);
    }
}

/// A tester's save. It is for the mod's author, and is left out of what players get.
pub(crate) fn is_playtest(path: &str) -> bool {
    path.split_once('/').is_some_and(|(folder, name)| folder == PLAYTESTS && name.ends_with(".toml"))
}

/// Whether a file outside the three folders is worth reading: to be packed, or to be reported as misplaced.
pub(super) fn is_wanted(path: &str) -> bool {
    let lower = path.to_lowercase();
    FOLDERS.iter().any(|folder| lower.split('/').next() == Some(folder))
        || [".toml", ".lua", ".svg", ".md", ".txt", "licence", "license", "readme"]
            .iter()
            .any(|part| lower.contains(part))
}
