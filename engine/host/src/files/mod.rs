//! Reading the base game and mods from wherever they are kept, and writing files safely.

mod archive;
mod encoding;
mod file;
mod folder;
mod layer;
mod leftovers;
mod write;

pub(crate) use encoding::{decode, line_number, line_read_as_windows_1252, typing_hint};
pub use file::Place;
pub(crate) use file::{File, Source};
pub(crate) use folder::{Trust, is_litter, mod_root};
pub(crate) use layer::{FOLDERS, Layer, MANIFEST, Origin};
pub(crate) use leftovers::Staging;
pub use leftovers::clear_leftovers;
pub(crate) use write::write_with_folders;
pub use write::{write_atomically, write_file};
