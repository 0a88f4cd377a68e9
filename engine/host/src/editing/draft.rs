//! The level editor's unsaved work, kept on disk so that it survives a crash.

use std::path::PathBuf;

use cavein_rules::Message;
use serde::{Deserialize, Serialize};

use crate::session::Sketch;
use crate::store::{self, Home, Stored};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    /// The id that it will be saved as.
    pub id: String,
    pub sketch: Sketch,
    /// What the files held under that id when editing began. Anything else there now was changed from outside.
    pub began_from: Option<Sketch>,
}

impl Stored for Draft {
    const FORMAT: &str = "cavein draft";
    const VERSION: u32 = 1;
}

fn path(home: &Home, game: &str) -> PathBuf {
    home.drafts().join(format!("{}.toml", crate::mods::as_id(game)))
}

impl Draft {
    /// Trouble goes into `notices`.
    pub fn recover(home: &Home, game: &str, notices: &mut Vec<Message>) -> Option<Self> {
        store::load_existing(&path(home, game), notices).ok().flatten()
    }

    pub fn keep(&self, home: &Home, game: &str) -> Result<(), Message> {
        let _ = std::fs::create_dir_all(home.drafts());
        store::replace(&path(home, game), self, |_| Ok(()))
    }

    /// A draft that this release cannot read is left for one that can.
    pub fn discard(home: &Home, game: &str) {
        if store::read::<Self>(&path(home, game)).is_ok() {
            let _ = std::fs::remove_file(path(home, game));
        }
    }
}
