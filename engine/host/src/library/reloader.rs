//! The thread that waits for a save to be over, and then builds the next pack.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use super::watch::Watch;
use crate::files::{File, Trust};
use crate::pack::{Pack, Scan, Sources};
use crate::problem::Problem;
use crate::script::Console;

/// One save is several events. It is over when there has been none for this long.
const QUIET: Duration = Duration::from_millis(4);
const LONGEST_BURST: Duration = Duration::from_millis(150);

/// Editors empty a file, or move it away, before they write it. Either would load, so the rest is waited for.
const WAIT_FOR_EMPTIED: Duration = Duration::from_millis(800);
const WAIT_FOR_VANISHED: Duration = Duration::from_millis(150);

/// Network drives and some containers report nothing, so the files are also looked at now and then.
const PATROL: Duration = Duration::from_secs(2);

pub(super) enum Signal {
    Changed(Vec<PathBuf>),
    Configure(Box<Sources>),
    /// Answered once everything saved so far has been dealt with.
    CatchUp(Sender<()>),
    Stop,
}

pub(super) type Built = (Option<Arc<Pack>>, Vec<Problem>);

pub(super) struct Reloader {
    sources: Sources,
    /// The files that the last pack, good or bad, was built from.
    scan: Scan,
    console: Console,
    watch: Watch,
    held_since: Option<Instant>,
}

impl Reloader {
    pub(super) fn new(sources: Sources, scan: Scan, console: Console, signals: Sender<Signal>) -> Self {
        // A file may have been saved between the first scan and the first watch.
        let _ = signals.send(Signal::Changed(Vec::new()));
        let watch = Watch::new(move |paths| drop(signals.send(Signal::Changed(paths))));
        Self { sources, scan, console, watch, held_since: None }
    }

    pub(super) fn run(mut self, inbox: &Receiver<Signal>, deliver: impl Fn(Built) -> bool) {
        loop {
            let mut timeout = if self.held_since.is_some() { WAIT_FOR_VANISHED / 3 } else { PATROL };
            let (mut trust, mut forced, mut waiting, mut burst) = (Trust::Stamps, false, None, None);
            while burst.is_none_or(|began: Instant| began.elapsed() < LONGEST_BURST) {
                match inbox.recv_timeout(timeout) {
                    Ok(Signal::Changed(paths)) => {
                        self.watch.drop_if_any_of(&paths);
                        (trust, timeout, burst) = (Trust::Nothing, QUIET, burst.or(Some(Instant::now())));
                    }
                    Ok(Signal::Configure(sources)) => {
                        (self.sources, forced, timeout) = (*sources, true, Duration::ZERO)
                    }
                    Ok(Signal::CatchUp(done)) => {
                        (waiting, timeout) = (Some(done), if burst.is_some() { QUIET } else { Duration::ZERO })
                    }
                    Err(RecvTimeoutError::Timeout) => break,
                    Ok(Signal::Stop) | Err(RecvTimeoutError::Disconnected) => return,
                }
            }
            if self.rebuild(trust, forced).is_some_and(|built| !deliver(built)) {
                return;
            }
            drop(waiting);
            self.watch.follow(&self.scan, self.sources.mods_folder.as_ref());
        }
    }

    fn rebuild(&mut self, trust: Trust, forced: bool) -> Option<Built> {
        let scan = self.sources.scan(Some(&self.scan), trust);
        let held_since = self.held_since.take().unwrap_or_else(Instant::now);
        if !forced && held_since.elapsed() < half_written(&self.scan, &scan) {
            self.held_since = Some(held_since);
            return None;
        }
        let changed = forced || !scan.same_as(&self.scan);
        scan.examine_saved_assets(&self.scan);
        self.scan = scan;
        changed
            .then(|| Pack::build(&self.sources, &self.scan, &self.console))
            .map(|(pack, problems)| (pack.ok(), problems))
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
