//! The level editor's unsaved work, kept on disk so that it survives a crash.

use std::fs::{self, TryLockError};
use std::path::{Path, PathBuf};

use cavein_rules::Message;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::files::envelope::{self, Stored};
use crate::session::Sketch;
use crate::store::Home;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    /// The id that it will be saved as.
    pub id: String,
    /// The layout whose other keys it takes, if it is saved under a new id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub copy_of: Option<String>,
    pub sketch: Sketch,
    /// What the files held under that id when editing began. Anything else there now was changed from outside.
    pub began_from: Option<Sketch>,
    /// Each brush's symbol when it was painted, so that it outlives a change of palette.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub symbols: IndexMap<String, String>,
}

impl Stored for Draft {
    const FORMAT: &str = "cavein draft";
    const VERSION: u32 = 1;
}

impl Draft {
    /// A game's newest draft that no editor has open. Trouble goes into `notices`.
    pub fn recover(home: &Home, game: &str, notices: &mut Vec<Message>) -> Option<Self> {
        DraftFile::unclaimed(home, game, notices).into_iter().next().map(|(_, draft)| draft)
    }
}

/// The file of one draft. While an editor holds it, no other editor takes it, in any window.
pub struct DraftFile {
    path: PathBuf,
    lock: Option<fs::File>,
}

impl DraftFile {
    /// One that has never been used. Nothing is written until `keep`.
    pub fn new(home: &Home, game: &str) -> Self {
        let name = format!("{}.{:016x}.toml", crate::files::as_id(game), rand::random::<u64>());
        Self { path: home.drafts().join(name), lock: None }
    }

    /// The drafts of a game that no editor has open, newest first. Each is held until it is dropped.
    pub fn unclaimed(home: &Home, game: &str, notices: &mut Vec<Message>) -> Vec<(Self, Draft)> {
        let prefix = format!("{}.", crate::files::as_id(game));
        let mut paths = Vec::new();
        for entry in fs::read_dir(home.drafts()).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            if name.starts_with(&prefix) && name.ends_with(".toml") {
                paths.push((entry.metadata().and_then(|facts| facts.modified()).ok(), entry.path()));
            }
        }
        paths.sort();
        let mut drafts = Vec::new();
        for (_, path) in paths.into_iter().rev() {
            let mut file = Self { path, lock: None };
            if file.claim()
                && let Ok(Some(draft)) = envelope::load_existing(&file.path, notices)
            {
                drafts.push((file, draft));
            }
        }
        drafts
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writing replaces the draft's own file, so the lock is on another.
    fn lock_path(&self) -> PathBuf {
        self.path.with_file_name(format!(".{}.lock", self.path.file_name().unwrap_or_default().display()))
    }

    /// False if another editor holds it. A folder that cannot be written has no locks, and needs none.
    fn claim(&mut self) -> bool {
        if self.lock.is_some() {
            return true;
        }
        let Ok(file) = fs::File::create(self.lock_path()) else { return true };
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return false;
        }
        self.lock = Some(file);
        true
    }

    pub fn keep(&mut self, draft: &Draft) -> Result<(), Message> {
        envelope::make_folder_for(&self.path)?;
        self.claim();
        envelope::replace::<Draft>(&self.path, draft, |_| Ok(()))
    }

    pub fn discard(&mut self) {
        let _ = fs::remove_file(&self.path);
        if self.lock.take().is_some() {
            let _ = fs::remove_file(self.lock_path());
        }
    }
}
