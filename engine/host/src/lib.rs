//! Everything between the rules and the screen: content, scripts, sessions and the player's files.

pub mod assets;
mod check;
pub mod content;
pub mod editing;
mod files;
mod library;
mod lua_game;
pub mod mods;
mod pack;
mod problem;
mod progress;
pub mod script;
pub mod session;
pub mod sim;
pub mod store;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use check::{Effort, check};
pub use files::{Place, clear_leftovers, write_atomically, write_file};
pub use library::{Library, Reload};
pub use pack::{Base, GameContent, Installed, Pack, Sources};
pub use problem::{Problem, quote, unknown};
pub use progress::Progress;

/// Parsers recurse as deeply as their input nests, which their own limits keep within this.
const DEEP_STACK: usize = 64 << 20;

fn with_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(DEEP_STACK).spawn_scoped(scope, work);
        thread.expect("the system can start a thread").join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
