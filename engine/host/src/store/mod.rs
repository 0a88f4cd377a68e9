//! The player's own files. Each is versioned TOML, written atomically, and never overwritten if it cannot be read.

mod format;
mod home;
mod scores;
mod settings;
mod shared;

pub(crate) use format::{Stored, Trouble, load_existing, read, replace};
pub use home::{Home, Unfinished};
pub use scores::{Clearing, Score, Scores};
pub use settings::{Previews, Settings};
pub use shared::Shared;
