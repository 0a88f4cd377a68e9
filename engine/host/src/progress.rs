//! How far long work has come, and a way to stop it from another thread.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

#[derive(Debug, Default)]
pub struct Progress {
    pub done: AtomicU64,
    /// Zero until the work has been counted.
    pub total: AtomicU64,
    pub cancelled: Arc<AtomicBool>,
}

impl Progress {
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    pub fn add_steps(&self, steps: u64) {
        self.total.fetch_add(steps, Relaxed);
    }

    pub fn finish_step(&self) {
        self.done.fetch_add(1, Relaxed);
    }
}
