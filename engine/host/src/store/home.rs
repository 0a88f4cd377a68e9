//! The folder that holds settings, scores, saves and installed mods. Several copies of the game may share it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use cavein_rules::Message;

use super::format::{load_existing, write};
use super::{Scores, Settings, Shared};
use crate::session::Save;

#[derive(Clone, Debug)]
pub struct Home(PathBuf);

/// A game that was left, or whose process was killed.
#[derive(Clone, Debug)]
pub struct Unfinished {
    pub path: PathBuf,
    pub save: Save,
}

impl Home {
    /// `CAVEIN_HOME`, or else the platform's folder for a program's data.
    pub fn locate() -> Self {
        let chosen = std::env::var_os("CAVEIN_HOME").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let usual = || directories::ProjectDirs::from("", "", "cavein").map(|folders| folders.data_dir().to_owned());
        Self::at(&chosen.or_else(usual).unwrap_or(".cavein".into()))
    }

    pub fn at(folder: &Path) -> Self {
        Self(std::path::absolute(folder).unwrap_or(folder.into()))
    }

    pub fn mods(&self) -> PathBuf {
        self.0.join("mods")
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

    /// Where a running game keeps its automatic save. No two get the same place.
    pub fn new_autosave(&self) -> PathBuf {
        self.0.join("continue").join(format!("{:016x}.toml", rand::random::<u64>()))
    }

    pub fn autosave(path: &Path, save: &Save) -> Result<(), Message> {
        let _ = path.parent().map(fs::create_dir_all);
        write(path, save)
    }

    /// Newest first.
    pub fn unfinished(&self, notices: &mut Vec<Message>) -> Vec<Unfinished> {
        let entries = fs::read_dir(self.0.join("continue")).into_iter().flatten().flatten();
        let dated = entries.map(|entry| {
            (entry.metadata().and_then(|facts| facts.modified()).unwrap_or(SystemTime::UNIX_EPOCH), entry.path())
        });
        let mut paths: Vec<(SystemTime, PathBuf)> =
            dated.filter(|(_, path)| path.extension().is_some_and(|ending| ending == "toml")).collect();
        paths.sort();
        paths
            .into_iter()
            .rev()
            .filter_map(|(_, path)| Some(Unfinished { save: load_existing(&path, notices).ok()??, path }))
            .collect()
    }
}
