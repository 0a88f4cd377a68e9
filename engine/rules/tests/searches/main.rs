//! What every built-in search promises about memory, shortest wins and counts.

mod counts;
mod games;
mod memory;
mod shortest;
