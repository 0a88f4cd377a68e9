//! The thread that waits for a save to be over, and then builds the next pack.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use super::edition::{Edition, Update};
use super::watch::Watch;
use crate::files::Scan;
use crate::files::{File, Trust};
use crate::pack::{Sources, Trial};

/// One save is several events. It is over when there has been none for this long.
const QUIET: Duration = Duration::from_millis(4);
const LONGEST_BURST: Duration = Duration::from_millis(150);

/// Editors empty a file, or move it away, before they write it. Either would load, so the rest is waited for.
const WAIT_FOR_EMPTIED: Duration = Duration::from_millis(800);
const WAIT_FOR_VANISHED: Duration = Duration::from_millis(150);

/// Network drives and some containers report nothing, so the files are also looked at now and then.
const POLL_INTERVAL: Duration = Duration::from_secs(2);

pub(super) enum Signal {
    Changed(Vec<PathBuf>),
    Configure(Box<Sources>),
    Try(Trial),
    /// Answered once everything saved so far has been dealt with.
    CatchUp(Sender<()>),
    Stop,
}

pub(super) struct Reloader {
    sources: Sources,
    trial: Trial,
    /// The files as they were last read, good or bad.
    scan: Scan,
    edition: Edition,
    watch: Watch,
    waiting_since: Option<Instant>,
}

/// What a burst of signals asks for.
struct Burst {
    trust: Trust,
    /// Build even if no file has changed.
    forced: bool,
    /// Dropping these answers them.
    catching_up: Vec<Sender<()>>,
}

impl Reloader {
    pub(super) fn new(sources: Sources, trial: Trial, scan: Scan, edition: Edition, signals: Sender<Signal>) -> Self {
        // A file may have been saved between the first scan and the first watch.
        let _ = signals.send(Signal::Changed(Vec::new()));
        let watch = Watch::new(move |paths| {
            let _ = signals.send(Signal::Changed(paths));
        });
        Self { sources, trial, scan, edition, watch, waiting_since: None }
    }

    pub(super) fn run(mut self, inbox: &Receiver<Signal>, deliver: impl Fn(Update)) {
        while let Some(burst) = self.listen(inbox) {
            if let Some(update) = self.rebuild(burst.trust, burst.forced) {
                deliver(update);
            }
            drop(burst.catching_up);
            self.watch.follow(&self.scan, self.sources.mods_folder.as_ref());
        }
    }

    /// Waits until it is time to look at the files. `None` if it is time to stop.
    fn listen(&mut self, inbox: &Receiver<Signal>) -> Option<Burst> {
        let mut burst = Burst { trust: Trust::Stamps, forced: false, catching_up: Vec::new() };
        let mut timeout = if self.waiting_since.is_some() { WAIT_FOR_VANISHED / 3 } else { POLL_INTERVAL };
        let mut first_change: Option<Instant> = None;
        while first_change.is_none_or(|began| began.elapsed() < LONGEST_BURST) {
            match inbox.recv_timeout(timeout) {
                Ok(Signal::Changed(paths)) => {
                    self.watch.drop_if_any_of(&paths);
                    burst.trust = Trust::Nothing;
                    first_change.get_or_insert_with(Instant::now);
                }
                Ok(Signal::Configure(sources)) => {
                    self.sources = *sources;
                    burst.forced = true;
                }
                Ok(Signal::Try(trial)) => {
                    let pack = self.edition.pack();
                    burst.forced |= !crate::with_deep_stack(|| trial.faults(&pack.games, &pack.stack)).is_empty();
                    self.trial = trial;
                }
                Ok(Signal::CatchUp(done)) => burst.catching_up.push(done),
                Err(RecvTimeoutError::Timeout) => break,
                Ok(Signal::Stop) | Err(RecvTimeoutError::Disconnected) => return None,
            }
            timeout = if first_change.is_some() { QUIET } else { Duration::ZERO };
        }
        Some(burst)
    }

    fn rebuild(&mut self, trust: Trust, forced: bool) -> Option<Update> {
        let scan = self.sources.scan(Some(&self.scan), trust);
        let waiting_since = self.waiting_since.take().unwrap_or_else(Instant::now);
        if !forced && waiting_since.elapsed() < half_written(&self.scan, &scan) {
            self.waiting_since = Some(waiting_since);
            return None;
        }
        let changed = forced || !scan.same_as(&self.scan);
        scan.examine_saved_assets(&self.scan);
        self.scan = scan;
        if changed { Some(self.edition.revise(&self.sources, &self.scan, &self.trial, forced)) } else { None }
    }
}

/// How long to wait for an editor to finish what it seems to have begun.
fn half_written(before: &Scan, now: &Scan) -> Duration {
    let is_blank = |file: &File| file.source.bytes.iter().all(u8::is_ascii_whitespace);
    let layers = now.by_origin();
    let waits = before.layers().flat_map(|old| {
        let new = layers.get(&*old.origin);
        old.files.iter().map(move |(path, file)| match new.and_then(|new| new.files.get(path)) {
            None => WAIT_FOR_VANISHED,
            Some(saved) if is_blank(saved) && !is_blank(file) => WAIT_FOR_EMPTIED,
            Some(_) => Duration::ZERO,
        })
    });
    waits.max().unwrap_or_default()
}
