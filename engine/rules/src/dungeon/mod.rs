//! The Dungeon of the Banned Wizards: Elgaé moves, and the key that he finds moves Tarumod.

mod deal;
mod facts;
mod level;
mod position;
mod powers;
mod show;
mod solve;
#[cfg(test)]
mod tests;

pub use deal::{Drawing, Plan, deal};
pub use facts::{CUES, Facts};
pub use level::{Layout, Level, SYMBOLS, Scoring, Setup};
pub use position::Dungeon;
pub use powers::{Powers, Reach};
