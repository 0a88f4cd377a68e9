//! Work done on another thread, so that no frame waits for it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};

/// Dropping it cancels the work.
pub(crate) struct Job<T> {
    result: Receiver<T>,
    cancelled: Arc<AtomicBool>,
}

impl<T: Send + 'static> Job<T> {
    pub(crate) fn start(work: impl FnOnce(Arc<AtomicBool>) -> T + Send + 'static) -> Self {
        let (done, result) = mpsc::channel();
        let cancelled = Arc::<AtomicBool>::default();
        let flag = cancelled.clone();
        std::thread::spawn(move || done.send(work(flag)).map(|()| crate::platform::wake()).is_ok());
        Self { result, cancelled }
    }

    /// Takes the result out of a slot, once there is one. With no window there is no frame to keep up, so it waits.
    pub(crate) fn finished(slot: &mut Option<Self>, wait: bool) -> Option<T> {
        let job = slot.as_ref()?;
        let result = if wait { job.result.recv().ok() } else { job.result.try_recv().ok() }?;
        *slot = None;
        Some(result)
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}
