//! The rules of Cave-In's games, and their solvers.
//!
//! Nothing here touches a file, a clock, Lua or a window, so the same moves always give the same game.

mod cell_set;
mod dice;
mod digest;
pub mod dungeon;
pub mod entrapment;
mod event;
mod game;
mod grid;
pub mod map;
pub mod mechanics;
mod memory;
mod message;
mod moves;
mod search;
mod trail;
pub mod view;

pub use dice::{Dice, Seed, fingerprint};
pub use event::Event;
pub use game::{Facts, Game, GameResult, Outcome, Position, Score, Status, Turn};
pub use grid::{Cell, Direction, Grid, Shape};
pub use message::{Message, Name, Value};
pub use moves::Move;
pub use search::{Budget, Count, Counted, Findings, Impasse, Verdict};
pub use trail::Trail;
