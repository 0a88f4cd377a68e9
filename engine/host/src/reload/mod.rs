//! Hot reload: watches the files, and builds a whole new pack after each save.

mod edition;
mod reloader;
mod watch;

use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, Weak};

use edition::{Edition, Update};
use reloader::{Reloader, Signal};

use crate::files::Trust;
use crate::lock;
use crate::pack::{Pack, Sources, Trial};
use crate::problem::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reload {
    Loaded,
    /// The last good pack stays.
    Failed,
}

pub struct Library {
    pack: Arc<Pack>,
    problems: Vec<Problem>,
    sources: Sources,
    signals: Sender<Signal>,
    /// What `poll` has yet to hand out. Only the newest is kept, however long nobody asks.
    pending: Arc<Mutex<Option<Update>>>,
    /// The id of the game being played.
    game: Option<String>,
    held_back: bool,
}

impl Library {
    /// `wake` is called, from another thread, whenever `poll` has something.
    pub fn open(sources: Sources, wake: impl Fn() + Send + 'static) -> Self {
        Self::open_for(sources, None, wake)
    }

    /// As `open` followed by `set_game`, but the first pack is already fit for that game.
    pub fn open_for(sources: Sources, game: Option<&str>, wake: impl Fn() + Send + 'static) -> Self {
        let game = game.map(String::from);
        let trial = game.clone().map_or(Trial::NoGame, Trial::Game);
        let scan = sources.scan(None, Trust::Nothing);
        let (edition, problems) = Edition::first(&sources, scan.clone(), &trial);
        let pack = edition.pack().clone();
        let (signals, inbox) = mpsc::channel();
        let reloader = Reloader::new(sources.clone(), trial, scan, edition, signals.clone());
        let pending = Arc::default();
        let outbox = Arc::downgrade(&pending);
        std::thread::spawn(move || {
            reloader.run(&inbox, |update| {
                post(&outbox, update);
                wake();
            });
        });
        Self { pack, problems, sources, signals, pending, game, held_back: false }
    }

    pub fn pack(&self) -> &Arc<Pack> {
        &self.pack
    }

    /// What is wrong with the files as they are now, warnings aside.
    pub fn errors(&self) -> Vec<Problem> {
        let mut problems = self.problems.clone();
        problems.extend(self.pack.asset_faults().into_iter().filter(|fault| !self.problems.contains(fault)));
        problems.retain(Problem::is_error);
        problems
    }

    /// A save was at fault, and the last good version plays on in its place.
    pub fn is_held_back(&self) -> bool {
        self.held_back
    }

    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// Changes the mods or the language. The new pack comes through `poll`.
    pub fn configure(&mut self, change: impl FnOnce(&mut Sources)) {
        change(&mut self.sources);
        let _ = self.signals.send(Signal::Configure(Box::new(self.sources.clone())));
    }

    /// Says which game is being played. Only that one is dealt or begun to see whether its files will do. If they will
    /// not, a pack without them comes through `poll`.
    pub fn set_game(&mut self, id: &str) {
        if self.game.as_deref() != Some(id) {
            self.game = Some(id.into());
            let _ = self.signals.send(Signal::Try(Trial::Game(id.into())));
        }
    }

    pub fn poll(&mut self) -> Option<Reload> {
        let update = lock(&self.pending).take()?;
        self.problems = update.problems;
        self.held_back = update.held_back;
        let Some(pack) = update.pack else { return Some(Reload::Failed) };
        self.pack = pack;
        Some(Reload::Loaded)
    }

    /// Like `poll`, but first waits for anything already saved to be loaded.
    pub fn catch_up(&mut self) -> Option<Reload> {
        self.is_behind();
        self.poll()
    }

    /// Whether the files hold anything that the pack does not: a save that `poll` has yet to hand out, or one that failed.
    pub fn is_behind(&mut self) -> bool {
        let (done, wait) = mpsc::channel();
        let _ = self.signals.send(Signal::CatchUp(done)).map(|()| wait.recv());
        self.held_back || lock(&self.pending).is_some()
    }
}

/// A failed reload does not take the place of a good pack that is still waiting.
fn post(outbox: &Weak<Mutex<Option<Update>>>, mut update: Update) {
    let Some(outbox) = outbox.upgrade() else { return };
    let mut waiting = lock(&outbox);
    let mut earlier = waiting.take();
    if update.pack.is_none() {
        update.pack = earlier.as_mut().and_then(|earlier| earlier.pack.take());
    }
    *waiting = Some(update);
    // Freeing the earlier pack takes a while, in which `poll` should not have to wait.
    drop(waiting);
}

impl Drop for Library {
    fn drop(&mut self) {
        let _ = self.signals.send(Signal::Stop);
    }
}
