//! What scripts have printed, how they have failed, and how long they take.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::outline::Outlines;
use crate::lock;
use crate::problem::Problem;

const ENTRIES_KEPT: usize = 300;

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub text: String,
    pub is_error: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Timing {
    pub calls: u32,
    pub total: Duration,
    pub longest: Duration,
}

#[derive(Default)]
struct Record {
    entries: VecDeque<Entry>,
    timings: BTreeMap<String, Timing>,
}

/// Outlives every reload.
#[derive(Clone, Default)]
pub struct Console {
    record: Arc<Mutex<Record>>,
    pub(super) outlines: Arc<Outlines>,
}

impl Console {
    /// Standard output belongs to the game, so scripts print to standard error.
    pub(super) fn print(&self, text: &str) {
        use std::io::Write;
        let _ = writeln!(std::io::stderr(), "{text}");
        self.add(text.into(), false);
    }

    pub(super) fn error(&self, problem: &Problem, traceback: &str) {
        let frames = traceback.lines().map(str::trim).filter(|frame| frame.starts_with("scripts/")).take(12);
        self.add(
            frames.fold(problem.to_string(), |text, frame| format!("{text}\n  {}", crate::problem::quote(frame))),
            true,
        );
    }

    pub fn add(&self, text: String, is_error: bool) {
        let entries = &mut lock(&self.record).entries;
        if entries.len() == ENTRIES_KEPT {
            entries.pop_front();
        }
        entries.push_back(Entry { text, is_error });
    }

    pub(super) fn time(&self, script: &str, hook: &str, took: Duration) {
        let record = &mut *lock(&self.record);
        let timing = record.timings.entry(format!("{} {hook}", script.trim_start_matches("scripts/"))).or_default();
        *timing = Timing {
            calls: timing.calls.saturating_add(1),
            total: timing.total + took,
            longest: timing.longest.max(took),
        };
    }

    pub fn entries(&self) -> Vec<Entry> {
        lock(&self.record).entries.iter().cloned().collect()
    }

    /// By script and hook.
    pub fn timings(&self) -> BTreeMap<String, Timing> {
        lock(&self.record).timings.clone()
    }

    pub fn clear(&self) {
        *lock(&self.record) = Record::default();
    }
}
