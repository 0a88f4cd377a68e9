//! Reading the base game and mods from wherever they are kept.

mod archive;
mod encoding;
mod file;
mod folder;
mod layer;

pub(crate) use encoding::{decode, typing_hint};
pub use file::Place;
pub(crate) use file::{File, Source};
pub(crate) use folder::{Trust, is_litter, mod_root};
pub(crate) use layer::{FOLDERS, Layer, MANIFEST, Origin};
