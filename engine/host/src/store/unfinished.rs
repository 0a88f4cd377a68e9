//! The games under continue/. One is written after every change, so that quitting or being killed loses nothing.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::SystemTime;

use cavein_rules::{Message, Seed};

use super::Home;
use crate::files::envelope::{load_existing, make_folder_for, unwritable, write};
use crate::session::{Save, SaveHeading};

/// A game that was left or replaced, or whose process was killed.
#[derive(Clone, Debug)]
pub struct Unfinished {
    pub path: PathBuf,
    pub game: String,
    pub title: String,
    pub seed: Seed,
    pub moves: usize,
}

impl Unfinished {
    fn discarded_path(&self) -> PathBuf {
        self.path.with_file_name("discarded").join(self.path.file_name().unwrap_or_default())
    }

    /// Moves it to a folder that is not listed.
    pub fn discard(&self) -> Result<(), Message> {
        move_file(&self.path, &self.discarded_path())
    }

    pub fn bring_back(&self) -> Result<(), Message> {
        move_file(&self.discarded_path(), &self.path)
    }
}

fn move_file(from: &Path, to: &Path) -> Result<(), Message> {
    make_folder_for(to)?;
    crate::files::rename(from, to).map_err(|error| unwritable(to, error))
}

impl Home {
    /// Newest first.
    pub fn unfinished(&self, notices: &mut Vec<Message>) -> Vec<Unfinished> {
        let mut paths = Vec::new();
        for entry in fs::read_dir(self.unfinished_games()).into_iter().flatten().flatten() {
            if entry.path().extension().is_some_and(|ending| ending == "toml") {
                let modified = entry.metadata().and_then(|facts| facts.modified());
                paths.push((modified.unwrap_or(SystemTime::UNIX_EPOCH), entry.path()));
            }
        }
        paths.sort();
        let mut games = Vec::new();
        for (_, path) in paths.into_iter().rev() {
            if let Ok(Some(save)) = load_existing::<SaveHeading>(&path, notices) {
                let SaveHeading { title, cursor: moves, options, .. } = save;
                games.push(Unfinished { path, game: options.game, title, seed: options.seed, moves });
            }
        }
        games
    }
}

struct Order {
    saves: Vec<Save>,
    /// Told whether they were written.
    waiting: Option<Sender<bool>>,
}

/// The files of one running game, written on a thread of their own. No two games share a file.
pub struct Autosave {
    files: Files,
    orders: Sender<Order>,
    troubles: Receiver<Message>,
    writer: JoinHandle<()>,
    has_reported: bool,
}

/// Their path, less the number and the ending.
#[derive(Clone)]
struct Files(PathBuf);

impl Files {
    fn path(&self, number: usize) -> PathBuf {
        let mut path = self.0.clone().into_os_string();
        path.push(format!("-{number:03}.toml"));
        path.into()
    }

    /// Takes the files from holding `written` to holding `saves`. A game that moves to another file is in both before
    /// it is in neither, and nothing is removed unless everything was written.
    fn update(&self, written: &[Save], saves: &[Save]) -> Result<(), Message> {
        for (number, save) in saves.iter().enumerate().rev() {
            let path = self.path(number);
            if written.get(number) != Some(save) || !path.exists() {
                make_folder_for(&path)?;
                write(&path, save)?;
            }
        }
        for number in saves.len().. {
            if fs::remove_file(self.path(number)).is_err() {
                break;
            }
        }
        Ok(())
    }
}

impl Autosave {
    /// `wake` is called, from another thread, when there is `trouble`.
    pub fn new(home: &Home, wake: fn()) -> Self {
        let files = Files(home.unfinished_games().join(format!("{:016x}", rand::random::<u64>())));
        let (orders, inbox) = mpsc::channel::<Order>();
        let (report, troubles) = mpsc::channel();
        let own_files = files.clone();
        let writer = std::thread::spawn(move || {
            let mut written = Vec::new();
            while let Ok(first) = inbox.recv() {
                // On a slow disk, only the newest is worth writing.
                let order = inbox.try_iter().last().unwrap_or(first);
                let result = own_files.update(&written, &order.saves);
                written = if result.is_ok() { order.saves } else { Vec::new() };
                if let Some(waiting) = order.waiting {
                    let _ = waiting.send(result.is_ok());
                }
                if let Err(trouble) = result {
                    let _ = report.send(trouble);
                    wake();
                }
            }
        });
        Self { files, orders, troubles, writer, has_reported: false }
    }

    pub fn write(&self, saves: Vec<Save>) {
        let _ = self.orders.send(Order { saves, waiting: None });
    }

    /// Writes and waits. False if they could not be written.
    pub fn write_now(&self, saves: Vec<Save>) -> bool {
        let (done, wait) = mpsc::channel();
        self.orders.send(Order { saves, waiting: Some(done) }).is_ok() && wait.recv() == Ok(true)
    }

    pub fn owns(&self, path: &Path) -> bool {
        path.as_os_str().as_encoded_bytes().starts_with(self.files.0.as_os_str().as_encoded_bytes())
    }

    /// Only the first failure is news.
    pub fn trouble(&mut self) -> Option<Message> {
        let trouble = self.troubles.try_iter().last()?;
        let is_first = !self.has_reported;
        self.has_reported = true;
        is_first.then_some(trouble)
    }

    /// Leaves these on disk, and returns the file of the last, if there is one.
    pub fn close(self, saves: Vec<Save>) -> Result<Option<PathBuf>, Message> {
        let last = saves.len().checked_sub(1).map(|number| self.files.path(number));
        let is_written = self.write_now(saves);
        drop(self.orders);
        let _ = self.writer.join();
        match self.troubles.try_iter().last() {
            Some(trouble) if !is_written => Err(trouble),
            _ => Ok(last),
        }
    }
}
