//! A file that every running copy of the game may change: the settings, or the scores.

use std::fs;
use std::path::PathBuf;

use cavein_rules::Message;

use super::format::{Stored, Trouble, load_existing, read, write};

type Change<T> = Box<dyn Fn(&mut T) + Send>;

pub struct Shared<T> {
    path: PathBuf,
    /// What a full or unwritable disk has refused, kept to be tried again.
    unwritten: Vec<Change<T>>,
}

impl<T: Stored + Default + Clone + PartialEq> Shared<T> {
    pub(super) fn at(path: PathBuf) -> Self {
        Self { path, unwritten: Vec::new() }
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
        // Held until the end, so that another copy's change cannot fall between this read and this write.
        let _lock = fs::create_dir_all(self.path.with_file_name(""))
            .and_then(|()| fs::File::create(self.path.with_file_name(".lock")))
            .and_then(|file| file.lock().map(|()| file));
        let found = load_existing::<T>(&self.path, notices).ok().map(Option::unwrap_or_default);
        let mut value = found.clone().unwrap_or_default();
        self.unwritten.iter().for_each(|change| change(&mut value));
        match found.map(|found| if found == value { Ok(()) } else { write(&self.path, &value) }) {
            Some(Ok(())) => self.unwritten.clear(),
            Some(Err(trouble)) => notices.push(trouble),
            None => {}
        }
        value
    }

    pub fn is_written(&self) -> bool {
        self.unwritten.is_empty()
    }
}
