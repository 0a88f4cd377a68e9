//! Work done on another thread, so that no frame waits for it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use cavein_host::Progress;
use cavein_rules::Message;

/// Dropping it cancels the work.
pub(crate) struct Job<T> {
    result: Receiver<Result<T, Message>>,
    progress: Arc<Progress>,
}

impl<T: Send + 'static> Job<T> {
    pub(crate) fn start(work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let (done, result) = mpsc::channel();
        let progress = Arc::<Progress>::default();
        let shared = progress.clone();
        std::thread::spawn(move || {
            let result = catch_unwind(AssertUnwindSafe(|| work(&shared))).map_err(|panic| {
                let text = panic.downcast_ref::<String>().map(String::as_str);
                Message::new("task.failed").with("cause", text.or(panic.downcast_ref().copied()).unwrap_or_default())
            });
            if done.send(result).is_ok() {
                crate::platform::wake();
            }
        });
        Self { result, progress }
    }

    /// The result, if it comes within this time. A panic is an error.
    pub(crate) fn wait(&self, patience: Duration) -> Option<Result<T, Message>> {
        self.result.recv_timeout(patience).ok()
    }

    /// Empties a slot once its job has ended, and returns the result. With `block`, it waits for that.
    pub(crate) fn finish(slot: &mut Option<Self>, block: bool) -> Option<Result<T, Message>> {
        let result = slot.as_ref()?.wait(if block { Duration::MAX } else { Duration::ZERO })?;
        *slot = None;
        Some(result)
    }

    /// From 0 to 1, or `None` if the work does not say.
    pub(crate) fn part_done(&self) -> Option<f32> {
        let total = self.progress.total.load(Relaxed);
        (total > 0).then(|| self.progress.done.load(Relaxed) as f32 / total as f32)
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancelled.store(true, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_is_reported() {
        let job = Job::<()>::start(|_| panic!("out of cheese"));
        assert_eq!(job.wait(Duration::MAX), Some(Err(Message::new("task.failed").with("cause", "out of cheese"))));
    }

    #[test]
    fn dropping_a_job_cancels_it() {
        let (stopped, news) = mpsc::channel();
        let job = Job::start(move |progress| {
            while !progress.cancelled.load(Relaxed) {
                std::thread::yield_now();
            }
            stopped.send(())
        });
        drop(job);
        assert_eq!(news.recv(), Ok(()));
    }
}
