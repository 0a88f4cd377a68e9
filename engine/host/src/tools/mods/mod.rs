//! The tools that make, inspect and share mods.

mod editor_support;
mod folder;
mod inspect;
mod install;
mod scaffold;
mod share;
mod translate;

pub use crate::files::{ModInfo, ModState};
pub(crate) use editor_support::schema_line;
pub use editor_support::write_editor_support;
pub use folder::require_folder;
pub use inspect::{Setting, base_files, copy_out, settings};
pub use install::{Installation, NotInstalled, SetAside, check_and_install, clashes, install, uninstall};
pub use scaffold::{Template, create, create_campaign};
pub use share::{alone, check_alone, pack};
pub use translate::{Translation, translation};
