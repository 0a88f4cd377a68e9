//! Sleeping between frames. The window library's own blocking loop cannot be woken from another thread.

use std::cell::Cell;
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::desktop::Desktop;

const SHORTEST_FRAME: Duration = Duration::from_millis(15);
const BETWEEN_LOOKS: Duration = Duration::from_millis(8);

/// Where events cannot be looked for, frames go on at this pace to fetch them.
const BLIND_FRAME: Duration = Duration::from_millis(30);

static WOKEN: Mutex<bool> = Mutex::new(false);
static ALARM: Condvar = Condvar::new();

/// Asks for a frame, from any thread.
pub(crate) fn wake() {
    *WOKEN.lock().unwrap_or_else(PoisonError::into_inner) = true;
    ALARM.notify_one();
}

pub(super) struct Pacer {
    last_frame: Cell<Instant>,
}

impl Pacer {
    pub(super) fn new() -> Self {
        Self { last_frame: Cell::new(Instant::now().checked_sub(SHORTEST_FRAME).unwrap_or_else(Instant::now)) }
    }

    /// True when `due` has come or `wake` was called, and false when there may be events to fetch.
    pub(super) fn wait(&self, due: Option<Instant>, desktop: &Desktop) -> bool {
        let due = due.map(|due| due.max(self.last_frame.get() + SHORTEST_FRAME));
        let began = Instant::now();
        let mut woken = WOKEN.lock().unwrap_or_else(PoisonError::into_inner);
        loop {
            let left = due.map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now()));
            if std::mem::take(&mut *woken) || left.is_zero() {
                self.last_frame.set(Instant::now());
                return true;
            } else if left > SHORTEST_FRAME && desktop.has_events().unwrap_or(began.elapsed() > BLIND_FRAME) {
                return false;
            }
            woken = ALARM.wait_timeout(woken, left.min(BETWEEN_LOOKS)).unwrap_or_else(PoisonError::into_inner).0;
        }
    }
}
