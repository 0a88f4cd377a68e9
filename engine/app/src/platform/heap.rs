//! Giving freed memory back to the system. glibc keeps it, so each search and each change of screen would add to the
//! process for as long as it ran.

use std::time::{Duration, Instant};

const BETWEEN_TRIMS: Duration = Duration::from_secs(10);

pub(super) struct Trimmer(Instant);

impl Trimmer {
    pub(super) fn new() -> Self {
        Self(Instant::now())
    }

    /// For after a frame, so that a window at rest is never woken for it.
    pub(super) fn trim_if_due(&mut self) {
        if self.0.elapsed() < BETWEEN_TRIMS {
            return;
        }
        self.0 = Instant::now();
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        {
            // SAFETY: this is its type in malloc.h, and any thread may call it at any time.
            unsafe extern "C" {
                safe fn malloc_trim(keep: usize) -> std::ffi::c_int;
            }
            std::thread::spawn(|| malloc_trim(0));
        }
    }
}
