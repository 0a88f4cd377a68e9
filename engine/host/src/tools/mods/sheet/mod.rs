//! `cavein mod export-text` and `import-text`: a mod's texts as a spreadsheet, and back.

mod cell;
mod context;
mod export;
mod format;
mod import;
mod import_sources;
mod import_translations;

pub use export::{Exported, export_text};
pub use import::{Imported, import_text};
