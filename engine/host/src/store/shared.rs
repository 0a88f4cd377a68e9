//! A file that every running copy of the game may change: the settings, the scores, or the speakers' memory.

use std::fs;
use std::path::PathBuf;

use cavein_rules::Message;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::files::envelope::{Found, Stored, Trouble, find, find_existing, make_folder_for, read, write, write_text};
use crate::problem::Problem;

type Change<T> = Box<dyn Fn(&mut T) + Send>;

pub struct Shared<T> {
    path: PathBuf,
    /// What a full or unwritable disk has refused, kept to be tried again.
    unwritten: Vec<Change<T>>,
    /// The causes of the typos that have been told of, so that each is told once.
    told: Vec<String>,
}

impl<T: Stored + Serialize + DeserializeOwned + Default + Clone + PartialEq> Shared<T> {
    pub(super) fn at(path: PathBuf) -> Self {
        Self { path, unwritten: Vec::new(), told: Vec::new() }
    }

    /// Reads without changing anything on disk. With no file, gives the defaults.
    pub fn peek(&self) -> Result<T, Message> {
        match read(&self.path) {
            Err(Trouble::Missing) => Ok(T::default()),
            result => result.map_err(|trouble| trouble.message(&self.path)),
        }
    }

    /// Applies a change to the file as it is now, and returns the result. Trouble goes into `notices`.
    pub fn change(&mut self, notices: &mut Vec<Message>, change: impl Fn(&mut T) + Send + 'static) -> T {
        self.unwritten.push(Box::new(change));
        self.sync(notices)
    }

    /// The file as it is now, with the changes that it lacks. Those are written if they can be.
    pub fn sync(&mut self, notices: &mut Vec<Message>) -> T {
        let folder = make_folder_for(&self.path);
        // Held until the end, so that another copy's change cannot fall between this read and this write.
        let _lock = fs::File::create(self.path.with_file_name(".lock")).and_then(|file| file.lock().map(|()| file));
        let found = find_existing::<T>(&self.path, notices);
        let mut earlier = T::default();
        if let Ok(Some(found)) = &found {
            earlier = found.value.clone();
            self.report_typos(&found.typos, notices);
        }
        let mut value = earlier.clone();
        for change in &self.unwritten {
            change(&mut value);
        }
        let Ok(found) = found else { return value };
        let written = if value == earlier { Ok(()) } else { folder.and_then(|()| self.write(&value, found)) };
        match written {
            Ok(()) => self.unwritten.clear(),
            Err(trouble) => notices.push(trouble),
        }
        value
    }

    fn write(&self, value: &T, found: Option<Found<T>>) -> Result<(), Message> {
        match found.and_then(|found| value.edited_into(&found.value, &found.text)) {
            Some(text) => write_text(&self.path, &text),
            None => write(&self.path, value),
        }
    }

    fn report_typos(&mut self, typos: &[Problem], notices: &mut Vec<Message>) {
        for typo in typos {
            if !self.told.contains(&typo.cause) {
                self.told.push(typo.cause.clone());
                notices.push(self.typo(typo.line.unwrap_or(1), &typo.cause));
            }
        }
    }

    fn typo(&self, line: usize, cause: &str) -> Message {
        Message::new("file.slip").with("file", self.path.display()).with("line", line).with("cause", cause)
    }

    /// A word on each line that is passed over. It changes nothing on disk.
    pub fn typos(&self) -> Vec<Message> {
        let typos = find::<T>(&self.path).map(|found| found.typos).unwrap_or_default();
        typos.iter().map(|typo| self.typo(typo.line.unwrap_or(1), &typo.cause)).collect()
    }

    /// A word on the first line that sets this key.
    pub(super) fn typo_at(&self, key: &str, cause: &str) -> Message {
        let text = find::<T>(&self.path).map(|found| found.text).unwrap_or_default();
        let index = text.lines().position(|line| line.trim_start().starts_with(key));
        self.typo(index.unwrap_or(0) + 1, cause)
    }

    pub fn is_written(&self) -> bool {
        self.unwritten.is_empty()
    }
}
