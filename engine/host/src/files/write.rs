//! Writing a file so that neither a crash nor a full disk can leave half of it.

use std::io::{self, Write};
use std::path::Path;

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
    // Through a link, the file linked to is the one meant.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let existing = path.metadata().ok();
    if existing.as_ref().is_some_and(|facts| !facts.is_file()) {
        return Err(io::Error::other("it is not an ordinary file"));
    }
    let folder = path.parent().unwrap_or(&path);
    let mut draft = tempfile::Builder::new()
        .prefix(".cavein-")
        .make_in(folder, |path| std::fs::File::create_new(path))
        .map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => io::Error::other(format!("there is no folder {}", folder.display())),
            // The error itself would name the draft, which the player has never heard of.
            kind => kind.into(),
        })?;
    draft.as_file_mut().write_all(bytes)?;
    existing.map_or(Ok(()), |facts| draft.as_file().set_permissions(facts.permissions()))?;
    draft.as_file().sync_all()?;
    draft.persist(&path).map(drop).map_err(|error| error.error)
}
