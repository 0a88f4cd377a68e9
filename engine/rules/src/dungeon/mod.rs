//! The Dungeon of the Banned Wizards: Elgaé moves, and the key that he finds moves Tarumod.

mod deal;
mod effects;
mod facts;
mod level;
mod position;
mod powers;
mod scent;
mod show;
mod solve;
mod step;
#[cfg(test)]
mod tests;

pub use deal::{Drawing, Plan, deal, deal_with_kinds};
pub use effects::GROUNDS;
pub use facts::{CUES, Facts};
pub use level::{Layout, Level, SYMBOLS, Scoring, Setup, symbols};
pub use position::{Dungeon, PIECES};
pub use powers::{Powers, Reach};
pub use scent::Senses;
