//! The last defence against a file that the limits let through: its decoder may panic or stall, and the game goes on.

use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Once};
use std::time::Duration;
use std::{io, thread};

use crate::files::Source;
use crate::problem::Problem;

const THREAD: &str = "decoder";
const TIMEOUT: Duration = Duration::from_secs(30);
const BROKE_DOWN: &str =
    "the decoder broke down on this file, which is damaged or holds an extreme number; export it again";

/// A thread cannot be stopped, so one that overruns is left to finish unheard.
pub(super) fn guarded<T: Send + 'static>(
    source: &Arc<Source>,
    work: impl FnOnce(&Source) -> Result<T, Problem> + Send + 'static,
) -> Result<T, Problem> {
    let (done, result) = mpsc::channel();
    let shared = source.clone();
    spawn(move || drop(done.send(work(&shared)))).map_err(|error| not_started(source, &error))?;
    let cause = match result.recv_timeout(TIMEOUT) {
        Ok(result) => return result,
        Err(RecvTimeoutError::Timeout) => {
            format!("this file takes longer than the limit of {} seconds to decode; simplify it", TIMEOUT.as_secs())
        }
        Err(RecvTimeoutError::Disconnected) => BROKE_DOWN.into(),
    };
    Err(source.problem(None, cause))
}

/// Starts a thread that is fit to decode on.
pub(super) fn spawn(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    silence_panics();
    thread::Builder::new().name(THREAD.into()).stack_size(crate::DEEP_STACK).spawn(work)?;
    Ok(())
}

pub(super) fn not_started(source: &Source, error: &io::Error) -> Problem {
    source.problem(None, format!("this file could not be decoded: {error}"))
}

/// For work that has no time limit, on a thread from `spawn`.
pub(super) fn caught<T>(source: &Source, work: impl FnOnce() -> Result<T, Problem>) -> Result<T, Problem> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(source.problem(None, BROKE_DOWN)))
}

/// A decoder's panic is reported as a problem, so it is not printed as a crash too.
fn silence_panics() {
    static ONCE: Once = Once::new();
    ONCE.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if thread::current().name() != Some(THREAD) {
                usual(info);
            }
        }));
    });
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::{File, Origin};

    #[test]
    fn a_panic_becomes_a_problem_with_the_file() {
        let file = File::new("assets/a.png", &Arc::new(Origin::Embedded), Vec::new(), None);
        let problem = guarded::<()>(&file.source, |_| panic!("out of range")).unwrap_err();
        assert_eq!(problem.location(), "assets/a.png:1");
    }
}
