//! Mods: their order, and the tools that make, inspect and share them.

mod editor_support;
mod folder;
mod inspect;
mod install;
mod manifest;
mod order;
mod scaffold;
mod share;
mod stack;
mod translate;

pub(crate) use editor_support::schema_line;
pub use editor_support::write_editor_support;
pub use folder::require_folder;
pub use inspect::{Setting, base_files, copy_out, settings};
pub use install::{Installation, NotInstalled, SetAside, check_and_install, clashes, install, uninstall};
pub(crate) use manifest::as_id;
pub use manifest::{ModInfo, ModState};
pub use scaffold::{Template, create};
pub use share::{check_alone, pack};
pub(crate) use stack::Stack;
pub use translate::{Translation, translation};
