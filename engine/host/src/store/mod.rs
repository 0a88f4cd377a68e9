//! The player's own files. Each is versioned TOML, written atomically, and never overwritten if it cannot be read.

mod hand_edited;
mod home;
mod memories;
mod placement;
mod record;
mod scores;
mod settings;
mod shared;
mod unfinished;

pub use home::Home;
pub use memories::Memories;
pub use placement::Placement;
pub use record::{Deed, GameRecord};
pub use scores::{Clearing, Score, Scores};
pub use settings::{Previews, Settings};
pub use shared::Shared;
pub use unfinished::{Autosave, Unfinished};
