//! The folder that holds settings, scores, saves and installed mods. Several copies of the game may share it.

use std::path::{Path, PathBuf};

use super::{Memories, Placement, Scores, Settings, Shared};
use crate::files::as_id;
use crate::files::bundle::Edition;

#[derive(Clone, Debug)]
pub struct Home(PathBuf);

impl Home {
    /// `CAVEIN_HOME`, or else the platform's folder for a program's data. An exported program has its own.
    pub fn locate(edition: Option<&Edition>) -> Self {
        let name = edition.map_or("cavein".into(), |edition| as_id(&edition.id));
        let chosen = std::env::var_os("CAVEIN_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let usual = || directories::ProjectDirs::from("", "", &name).map(|folders| folders.data_dir().to_owned());
        Self::at(&chosen.or_else(usual).unwrap_or(format!(".{name}").into()))
    }

    pub fn at(folder: &Path) -> Self {
        Self(std::path::absolute(folder).unwrap_or(folder.into()))
    }

    pub fn mods(&self) -> PathBuf {
        self.0.join("mods")
    }

    /// Removes the temporary files that a killed process has left.
    pub fn clear_leftovers(&self) {
        crate::files::clear_leftovers(&self.0, &self.mods());
    }

    pub fn saves(&self) -> PathBuf {
        self.0.join("saves")
    }

    pub(crate) fn drafts(&self) -> PathBuf {
        self.0.join("drafts")
    }

    pub fn settings(&self) -> Shared<Settings> {
        Shared::at(self.0.join("settings.toml"))
    }

    pub fn scores(&self) -> Shared<Scores> {
        Shared::at(self.0.join("scores.toml"))
    }

    pub fn memories(&self) -> Shared<Memories> {
        Shared::at(self.0.join("memory.toml"))
    }

    pub fn placement(&self) -> Shared<Placement> {
        Shared::at(self.0.join("window.toml"))
    }

    pub(super) fn unfinished_games(&self) -> PathBuf {
        self.0.join("continue")
    }
}
