//! The folder that holds settings, scores, saves and installed mods. Several copies of the game may share it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use cavein_rules::Message;

use super::format::{Stored, Trouble, read, write};
use super::{Scores, Settings};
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

    /// Reads without changing anything on disk. With no file, gives the defaults.
    pub fn peek_settings(&self) -> Result<Settings, Message> {
        let path = self.0.join("settings.toml");
        read(&path).or_else(|trouble| {
            if trouble == Trouble::Missing { Ok(Settings::default()) } else { Err(trouble.message(&path)) }
        })
    }

    /// Applies a change to the settings as they are on disk now, and returns them. Trouble goes into `notices`.
    pub fn settings(&self, notices: &mut Vec<Message>, change: impl FnOnce(&mut Settings)) -> Settings {
        self.update("settings.toml", notices, change)
    }

    /// As `settings`, for the scores.
    pub fn scores(&self, notices: &mut Vec<Message>, change: impl FnOnce(&mut Scores)) -> Scores {
        self.update("scores.toml", notices, change)
    }

    fn update<T: Stored + Default + Clone + PartialEq>(
        &self,
        name: &str,
        notices: &mut Vec<Message>,
        change: impl FnOnce(&mut T),
    ) -> T {
        let path = self.0.join(name);
        // Held until the end, so that another copy's change cannot fall between this read and this write.
        let _lock = fs::create_dir_all(&self.0)
            .and_then(|()| fs::File::create(self.0.join(".lock")))
            .and_then(|file| file.lock().map(|()| file));
        let found = load::<T>(&path, notices);
        let mut value = found.clone().unwrap_or_default();
        change(&mut value);
        if found.is_some_and(|found| found != value) {
            notices.extend(write(&path, &value).err());
        }
        value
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

/// `None` if the file is there and must not be written.
fn load<T: Stored + Default>(path: &Path, notices: &mut Vec<Message>) -> Option<T> {
    load_existing(path, notices).ok().map(Option::unwrap_or_default)
}

/// A damaged file is set aside, which leaves its place free. A newer one stays for the release that can read it.
pub(crate) fn load_existing<T: Stored>(path: &Path, notices: &mut Vec<Message>) -> Result<Option<T>, Trouble> {
    let trouble = match read(path) {
        Ok(value) => return Ok(Some(value)),
        Err(Trouble::Missing) => return Ok(None),
        Err(trouble) => trouble,
    };
    let aside = (1..)
        .map(|number| path.with_extension(format!("toml.damaged-{number}")))
        .find(|aside| !aside.exists())
        .unwrap_or_default();
    if matches!(trouble, Trouble::Newer(_) | Trouble::Unreadable(_)) || fs::rename(path, &aside).is_err() {
        notices.push(Message::new("file.kept").with_message("cause", trouble.message(path)));
        return Err(trouble);
    }
    notices.push(
        Message::new("file.set_aside")
            .with_message("cause", trouble.message(path))
            .with("aside", aside.file_name().unwrap_or_default().display()),
    );
    Ok(None)
}
