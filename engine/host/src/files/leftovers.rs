//! Temporary files and folders, and clearing those that a killed process has left.
//!
//! A process locks its own before it writes anything, and the system lets go of the lock when the process dies. So one
//! that holds something and can be locked is abandoned.

use std::fs::{self, DirEntry, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::{NamedTempFile, TempDir};

use super::write::in_folder;

const DRAFT: &str = ".cavein-";
const DRAFT_ENDING: &str = ".tmp";
const STAGING: &str = ".installing-";
const LOCK: &str = ".lock";

/// Where a lock cannot tell, nothing is still in use after this long.
const LONGEST_USE: Duration = Duration::from_secs(60 * 60);

/// A file in which to write another's next contents.
pub(super) fn new_draft(folder: &Path) -> io::Result<NamedTempFile> {
    let draft =
        tempfile::Builder::new().prefix(DRAFT).suffix(DRAFT_ENDING).make_in(folder, |path| File::create_new(path))?;
    // Some drives have no locks, and there age decides.
    let _ = draft.as_file().lock();
    Ok(draft)
}

/// Where a mod is copied to before it is moved into place.
pub(crate) struct Staging {
    /// First, so that it is closed before its folder is deleted.
    _lock: File,
    root: TempDir,
}

impl Staging {
    pub(crate) fn new(mods: &Path) -> io::Result<Self> {
        let root =
            tempfile::Builder::new().prefix(STAGING).tempdir_in(mods).map_err(|error| in_folder(mods, &error))?;
        let mut lock = File::create_new(root.path().join(LOCK))?;
        let _ = lock.lock();
        writeln!(lock, "{}", std::process::id())?;
        Ok(Self { _lock: lock, root })
    }

    pub(crate) fn folder(&self) -> PathBuf {
        self.root.path().join("mod")
    }
}

/// Clears the data folder and the folders directly in it.
pub(crate) fn clear_leftovers(root: &Path, mods: &Path) {
    let within = entries(root).map(|entry| entry.path()).filter(|path| path.is_dir());
    for folder in within.chain([root.to_owned()]) {
        for entry in entries(&folder) {
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.starts_with(DRAFT) {
                clear_draft(&entry);
            } else if name.starts_with(STAGING) && folder == mods {
                clear_staging(&entry);
            }
        }
    }
}

/// The folder may be anyone's, so only names that are surely ours are touched.
pub(super) fn clear_drafts_in(folder: &Path) {
    for entry in entries(folder) {
        if entry.file_name().to_str().is_some_and(|name| name.starts_with(DRAFT) && name.ends_with(DRAFT_ENDING)) {
            clear_draft(&entry);
        }
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = DirEntry> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}

fn clear_draft(entry: &DirEntry) {
    if entry.file_type().is_ok_and(|kind| kind.is_file()) && is_abandoned(&entry.path()) {
        let _ = fs::remove_file(entry.path());
    }
}

fn clear_staging(entry: &DirEntry) {
    let folder = entry.path();
    // The lock is the first thing made in it, so it must be looked for after the rest.
    let has_begun = entries(&folder).next().is_some();
    let lock = folder.join(LOCK);
    let abandoned = if lock.exists() { is_abandoned(&lock) } else { has_begun || is_old(&folder) };
    if abandoned && entry.file_type().is_ok_and(|kind| kind.is_dir()) {
        let _ = fs::remove_dir_all(folder);
    }
}

fn is_abandoned(path: &Path) -> bool {
    let Ok(file) = File::open(path) else { return false };
    // An empty one may be about to be locked.
    let has_begun = file.metadata().is_ok_and(|facts| facts.len() > 0);
    match file.try_lock() {
        Ok(()) => has_begun || is_old(path),
        Err(TryLockError::WouldBlock) => false,
        Err(TryLockError::Error(_)) => is_old(path),
    }
}

fn is_old(path: &Path) -> bool {
    let modified = path.metadata().and_then(|facts| facts.modified());
    modified.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > LONGEST_USE))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_in_use_is_spared_at_every_stage() {
        let root = TempDir::new().unwrap();
        let mods = root.path().join("mods");
        fs::create_dir(&mods).unwrap();
        let staging = Staging::new(&mods).unwrap();
        fs::create_dir(staging.folder()).unwrap();
        let mut draft = new_draft(root.path()).unwrap();
        draft.write_all(b"half").unwrap();
        let not_yet_locked = root.path().join(".cavein-a1b2c3.tmp");
        File::create(&not_yet_locked).unwrap();

        clear_leftovers(root.path(), &mods);
        clear_drafts_in(root.path());
        assert!(staging.folder().exists() && draft.path().exists() && not_yet_locked.exists());
    }
}
