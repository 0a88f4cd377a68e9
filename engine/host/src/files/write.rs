//! Writing a file so that neither a crash nor a full disk can leave half of it.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::leftovers;
use super::rename::persist;
use crate::problem::Problem;

fn unwritable(path: &Path, error: io::Error) -> Problem {
    Problem::in_file(path, format!("cannot be written: {error}"))
}

/// As `write_atomically`, failing with a problem that names the file.
pub fn write_file(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), Problem> {
    write_atomically(path, bytes.as_ref()).map_err(|error| unwritable(path, error))
}

/// As `write_file`, first making any folders that it needs.
pub(crate) fn write_with_folders(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), Problem> {
    std::fs::create_dir_all(path.with_file_name("")).map_err(|error| unwritable(path, error))?;
    write_file(path, bytes)
}

/// Whatever happens, the file is afterwards either all old or all new.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = real_path(path)?;
    leftovers::clear_drafts_in(folder_of(&path));
    persist(draft_for(&path, bytes)?.into_temp_path(), &path)
}

/// Writes all of the files or none. Each is on the disk in full before the first takes its place.
pub(crate) fn write_together(files: &[(PathBuf, &[u8])]) -> Result<(), Problem> {
    let mut cleared = BTreeSet::new();
    let mut drafts = Vec::new();
    for (path, bytes) in files {
        let mut prepare = || {
            std::fs::create_dir_all(path.with_file_name(""))?;
            let real = real_path(path)?;
            // Only once, since our own drafts are closed, to spare file handles, and so look abandoned.
            if cleared.insert(folder_of(&real).to_owned()) {
                leftovers::clear_drafts_in(folder_of(&real));
            }
            let draft = draft_for(&real, bytes)?.into_temp_path();
            let former = if real.exists() { Some(std::fs::read(&real)?) } else { None };
            Ok((draft, real, former))
        };
        drafts.push(prepare().map_err(|error| unwritable(path, error))?);
    }
    let mut replaced: Vec<(PathBuf, Option<Vec<u8>>)> = Vec::new();
    for (draft, path, former) in drafts {
        if let Err(failure) = persist(draft, &path) {
            // Windows will not replace a file that another program has open.
            for (path, former) in replaced {
                match former {
                    Some(bytes) => write_file(&path, bytes)?,
                    None => std::fs::remove_file(&path).map_err(|error| unwritable(&path, error))?,
                }
            }
            return Err(unwritable(&path, failure));
        }
        replaced.push((path, former));
    }
    Ok(())
}

/// Through a link, the file linked to is the one meant.
fn real_path(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize().or_else(|_| std::path::absolute(path))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// A file beside `path` that is ready to take its place.
fn draft_for(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let existing = path.metadata().ok();
    if existing.as_ref().is_some_and(|facts| !facts.is_file()) {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    let folder = folder_of(path);
    let mut draft = leftovers::new_draft(folder).map_err(|error| in_folder(folder, &error))?;
    draft.as_file_mut().write_all(bytes)?;
    if let Some(facts) = existing {
        draft.as_file().set_permissions(facts.permissions())?;
    }
    draft.as_file().sync_all()?;
    Ok(draft)
}

/// Why nothing can be made in a folder. The error itself would name a draft, which the player has never heard of.
pub(super) fn in_folder(folder: &Path, error: &io::Error) -> io::Error {
    let name = folder.display();
    let cause = match error.kind() {
        io::ErrorKind::NotFound if !folder.exists() => format!("there is no folder {name}"),
        io::ErrorKind::NotFound => format!("the folder {name} takes no new files"),
        io::ErrorKind::PermissionDenied => format!("permission denied: the folder {name} is read-only"),
        io::ErrorKind::ReadOnlyFilesystem => format!("the folder {name} is on a read-only drive"),
        io::ErrorKind::NotADirectory => format!("{name} is not a folder"),
        kind => return kind.into(),
    };
    io::Error::new(error.kind(), cause)
}
