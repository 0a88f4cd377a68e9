//! Everything between the rules and the screen: content, scripts, sessions and the player's files.

pub mod assets;
pub mod content;
mod files;
#[cfg(fuzzing)]
pub mod fuzzing;
mod games;
mod kind;
mod pack;
mod problem;
mod progress;
mod reload;
pub mod script;
pub mod session;
pub mod store;
mod tools;

use std::cell::Cell;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub use files::bundle::Edition;
pub use files::{Installed, Place, write_atomically, write_file};
pub use kind::{Clock, Features, Ladder};
pub use pack::{Base, GameContent, Pack, Sources, StandIns};
pub use problem::{Excerpt, Problem, quote, unknown};
pub use progress::Progress;
pub use reload::{Library, Reload};
pub use tools::check::{Effort, check, check_with};
pub use tools::{design, editing, mods, sim};

/// Parsers recurse as deeply as their input nests, which their own limits keep within this.
const DEEP_STACK: usize = 64 << 20;

fn with_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    thread_local!(static IS_DEEP: Cell<bool> = const { Cell::new(false) });
    if IS_DEEP.get() {
        return work();
    }
    let work = || {
        IS_DEEP.set(true);
        work()
    };
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(DEEP_STACK).spawn_scoped(scope, work);
        thread.expect("the system can start a thread").join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
