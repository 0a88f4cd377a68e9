//! Hot reload: watches the files, and builds a whole new pack after each save. A faulty one is never handed out.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use notify::{EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use crate::files::{FOLDERS, File, Origin, Trust};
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reload {
    Loaded,
    /// The last good pack stays.
    Failed,
}

enum Signal {
    Changed(Vec<PathBuf>),
    Configure(Box<Sources>),
    /// Answered once everything saved so far has been dealt with.
    CatchUp(Sender<()>),
    Stop,
}

type Built = (Option<Arc<Pack>>, Vec<Problem>);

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
        let (events, watched) = (signals.clone(), sources.clone());
        std::thread::spawn(move || {
            let deliver = move |built| outbox.send(built).map(|()| wake()).is_ok();
            Reloader { sources: watched, scan, console, events, watch: None, held_since: None }.run(&inbox, deliver);
        });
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

    /// What is wrong with the files as they are now.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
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

struct Reloader {
    sources: Sources,
    /// The files that the last pack, good or bad, was built from.
    scan: Scan,
    console: Console,
    events: Sender<Signal>,
    watch: Option<(Folders, RecommendedWatcher)>,
    held_since: Option<Instant>,
}

/// The folders to watch, each with whether to watch beneath it.
type Folders = BTreeSet<(PathBuf, bool)>;

impl Reloader {
    fn run(mut self, inbox: &Receiver<Signal>, deliver: impl Fn(Built) -> bool) {
        // A file may have been saved between the first scan and the first watch.
        let _ = self.events.send(Signal::Changed(Vec::new()));
        loop {
            let mut timeout = if self.held_since.is_some() { WAIT_FOR_VANISHED / 3 } else { PATROL };
            let (mut trust, mut forced, mut waiting, mut burst) = (Trust::Stamps, false, None, None);
            while burst.is_none_or(|began: Instant| began.elapsed() < LONGEST_BURST) {
                match inbox.recv_timeout(timeout) {
                    Ok(Signal::Changed(paths)) => {
                        // A watch ends silently when its folder is deleted, even if it is made again at once.
                        self.watch.take_if(|(folders, _)| folders.iter().any(|(folder, _)| paths.contains(folder)));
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
            self.keep_watching();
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
        self.scan = scan;
        changed
            .then(|| Pack::build(&self.sources, &self.scan, &self.console))
            .map(|(pack, problems)| (pack.ok(), problems))
    }

    fn keep_watching(&mut self) {
        let roots: Vec<PathBuf> = self
            .scan
            .layers()
            .filter_map(|layer| match &*layer.origin {
                Origin::Checkout(root) | Origin::Mod(root) => Some(root),
                Origin::Embedded => None,
            })
            .chain(&self.sources.mods_folder)
            .filter_map(|root| std::path::absolute(root).ok())
            .collect();
        let around = roots.iter().flat_map(|root| {
            [root.as_path()].into_iter().chain(root.ancestors().skip(1).find(|folder| folder.is_dir()))
        });
        let within = roots.iter().flat_map(|root| FOLDERS.map(|folder| (root.join(folder), true)));
        let folders: Folders = around
            .map(|folder| (folder.to_owned(), false))
            .chain(within)
            .filter(|(folder, _)| folder.is_dir())
            .collect();
        if self.watch.as_ref().is_some_and(|(watched, _)| *watched == folders) {
            return;
        }
        let (events, mods_folder) = (self.events.clone(), self.sources.mods_folder.clone());
        let matters = move |path: &PathBuf| {
            let is_ours = |name: &Path| {
                name.iter()
                    .next()
                    .is_some_and(|first| first == "mod.toml" || FOLDERS.iter().any(|folder| first == *folder))
            };
            path.parent() == mods_folder.as_deref()
                || roots.iter().any(|root| root.starts_with(path) || path.strip_prefix(root).is_ok_and(is_ours))
        };
        let handler = move |event: notify::Result<notify::Event>| {
            let paths = event.map(|event| event.paths).unwrap_or_default();
            if paths.is_empty() || paths.iter().any(&matters) {
                let _ = events.send(Signal::Changed(paths));
            }
        };
        // By default our own reads would be reported, and each reload would cause the next.
        let config = notify::Config::default().with_event_kinds(EventKindMask::CORE).with_follow_symlinks(false);
        self.watch = RecommendedWatcher::new(handler, config).ok().map(|mut watcher| {
            for (folder, beneath) in &folders {
                let _ = watcher
                    .watch(folder, if *beneath { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive });
            }
            // Something may have been written while no watch was set.
            let _ = self.events.send(Signal::Changed(Vec::new()));
            (folders, watcher)
        });
    }
}

/// How long to wait for an editor to finish what it seems to have begun.
fn half_written(before: &Scan, now: &Scan) -> Duration {
    let is_blank = |file: &File| file.source.bytes.iter().all(u8::is_ascii_whitespace);
    let waits = before.layers().flat_map(|old| {
        let new = now.layers().find(|new| new.origin == old.origin);
        old.files.iter().map(move |(path, file)| match new.and_then(|new| new.files.get(path)) {
            None => WAIT_FOR_VANISHED,
            Some(saved) if is_blank(saved) && !is_blank(file) => WAIT_FOR_EMPTIED,
            Some(_) => Duration::ZERO,
        })
    });
    waits.max().unwrap_or_default()
}
