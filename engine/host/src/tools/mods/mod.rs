//! The tools that make, inspect and share mods.

mod editor_support;
mod export;
mod folder;
mod inspect;
mod install;
mod language_file;
mod open_mod;
mod program_icon;
mod scaffold;
mod share;
mod sheet;
mod splice;
mod translate;

pub use crate::files::{ModInfo, ModState};
pub(crate) use editor_support::schema_line;
pub use editor_support::write_editor_support;
pub use export::{Program, export};
pub use folder::require_folder;
pub use inspect::{Setting, base_files, copy_out, settings};
pub use install::{Installation, NotInstalled, SetAside, check_and_install, clashes, install, uninstall};
pub use open_mod::OpenMod;
pub(crate) use open_mod::texts;
pub use scaffold::{Template, create, create_campaign};
pub use share::{alone, check_alone, pack};
pub use sheet::{Exported, Imported, export_text, import_text};
pub use translate::{Translation, translation, translation_changes};
