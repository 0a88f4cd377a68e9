//! Hot reload: watches the files, and builds a whole new pack after each save. A faulty one is never handed out.

mod reloader;
mod watch;

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};

use reloader::{Built, Reloader, Signal};

use crate::files::Trust;
use crate::pack::{Pack, Sources};
use crate::problem::Problem;
use crate::script::Console;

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
    results: Receiver<Built>,
    /// Taken from `results`, but not yet handed out.
    built: Vec<Built>,
    failed: bool,
}

impl Library {
    /// `wake` is called, from another thread, whenever `poll` has something.
    pub fn open(sources: Sources, wake: impl Fn() + Send + 'static) -> Self {
        let (scan, console) = (sources.scan(None, Trust::Nothing), Console::default());
        let (pack, problems) = Pack::salvage(&sources, &scan, &console);
        let ((signals, inbox), (outbox, results)) = (mpsc::channel(), mpsc::channel());
        let reloader = Reloader::new(sources.clone(), scan, console, signals.clone());
        std::thread::spawn(move || reloader.run(&inbox, |built| outbox.send(built).map(|()| wake()).is_ok()));
        Self {
            failed: problems.iter().any(Problem::is_error),
            pack,
            problems,
            sources,
            signals,
            results,
            built: Vec::new(),
        }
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

    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// Changes the mods or the language. The new pack comes through `poll`.
    pub fn configure(&mut self, change: impl FnOnce(&mut Sources)) {
        change(&mut self.sources);
        let _ = self.signals.send(Signal::Configure(Box::new(self.sources.clone())));
    }

    pub fn poll(&mut self) -> Option<Reload> {
        let mut reload = None;
        for (pack, problems) in self.built.drain(..).chain(self.results.try_iter()) {
            (self.problems, self.failed) = (problems, pack.is_none());
            reload = if pack.is_some() { Some(Reload::Loaded) } else { reload.or(Some(Reload::Failed)) };
            self.pack = pack.unwrap_or_else(|| self.pack.clone());
        }
        reload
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
        self.built.extend(self.results.try_iter());
        self.failed || !self.built.is_empty()
    }
}

impl Drop for Library {
    fn drop(&mut self) {
        let _ = self.signals.send(Signal::Stop);
    }
}
