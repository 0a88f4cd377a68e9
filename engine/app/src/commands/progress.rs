//! The bar that long commands show. It is drawn only on a terminal.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use cavein_host::Progress;
use indicatif::{ProgressBar, ProgressStyle};

const REDRAW: Duration = Duration::from_millis(100);

/// `steps` is the word that follows the count, such as "games".
pub(super) fn with_bar<T>(steps: &'static str, work: impl FnOnce(&Progress) -> T) -> T {
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} {msg}, {eta} to go")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let progress = &Progress::default();
    std::thread::scope(|scope| {
        let (_running, finished) = mpsc::channel::<()>();
        scope.spawn(move || {
            let bar = ProgressBar::no_length().with_style(style).with_message(steps);
            while finished.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
                bar.set_length(progress.total.load(Relaxed).max(1));
                bar.set_position(progress.done.load(Relaxed));
            }
            bar.finish_and_clear();
        });
        work(progress)
    })
}
