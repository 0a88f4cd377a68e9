//! Reading the base game and mods from wherever they are kept, and writing files safely.

mod archive;
pub(crate) mod bundle;
mod encoding;
pub(crate) mod envelope;
mod file;
mod folder;
mod layer;
mod leftovers;
mod mod_info;
mod order;
mod rename;
mod scan;
mod stack;
mod write;

pub(crate) use encoding::{decode, line_number, line_read_as_windows_1252, typing_hint};
pub use file::Place;
pub(crate) use file::{File, Source};
pub(crate) use folder::{Trust, is_litter, mod_root};
pub(crate) use layer::{FOLDERS, Layer, MANIFEST, Origin, PLAYTESTS, is_playtest};
pub(crate) use leftovers::Staging;
pub(crate) use leftovers::clear_leftovers;
pub use mod_info::{ModInfo, ModState};
pub(crate) use mod_info::{as_id, parse_version};
pub(crate) use rename::rename;
pub use scan::Installed;
pub(crate) use scan::{Scan, installed_paths};
pub(crate) use stack::Stack;
pub use write::{write_atomically, write_file};
pub(crate) use write::{write_together, write_with_folders};

/// Whether a file's name marks it as prose for people, wherever it is.
pub(crate) fn is_about_the_mod(name: &str) -> bool {
    ["readme", "licence", "license", "credits"].iter().any(|word| name.to_lowercase().starts_with(word))
}
