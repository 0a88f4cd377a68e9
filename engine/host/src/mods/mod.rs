//! Mods: their order, and the tools that make, inspect and share them.

mod editor_support;
mod inspect;
mod manifest;
mod scaffold;
mod share;
mod stack;

use std::path::Path;

pub(crate) use editor_support::schema_line;
pub use editor_support::write_editor_support;
pub use inspect::{Setting, Translation, base_files, copy_out, settings, translation};
pub use manifest::ModInfo;
pub(crate) use manifest::as_id;
pub use scaffold::{Template, create};
pub use share::{install, pack};
pub(crate) use stack::Stack;

use crate::problem::Problem;

/// Writes a file atomically, with any folders that it needs.
pub(crate) fn write_file(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), Problem> {
    let write = || {
        std::fs::create_dir_all(std::path::absolute(path)?.parent().unwrap_or(path))?;
        crate::store::write_atomically(path, bytes.as_ref())
    };
    write().map_err(|error| Problem::in_file(path, format!("cannot be written: {error}")))
}
