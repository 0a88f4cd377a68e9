//! The player's own files. Each is versioned TOML, written atomically, and never overwritten if it cannot be read.

mod format;
mod home;
mod scores;
mod settings;

pub use format::write_atomically;
pub(crate) use format::{Stored, Trouble, read, replace};
pub(crate) use home::load_existing;
pub use home::{Home, Unfinished};
pub use scores::{Clearing, Score, Scores};
pub use settings::{Previews, Settings};
