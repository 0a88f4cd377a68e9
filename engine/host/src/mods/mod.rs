//! Mods: their order, and the tools that make, inspect and share them.

mod editor_support;
mod inspect;
mod manifest;
mod scaffold;
mod share;
mod stack;
mod translate;

pub(crate) use editor_support::schema_line;
pub use editor_support::write_editor_support;
pub use inspect::{Setting, base_files, copy_out, settings};
pub use manifest::ModInfo;
pub(crate) use manifest::as_id;
pub use scaffold::{Template, create};
pub use share::{install, pack};
pub(crate) use stack::Stack;
pub use translate::{Translation, translation};
