//! Entrapment: a knight's path over ice that falls away, against an opponent who cannot bear to lose.

mod board;
mod daily;
mod facts;
mod position;
mod show;
pub mod solve;
mod step;
#[cfg(test)]
mod tests;

pub use board::{Board, Rules, SYMBOLS, Setup};
pub use facts::{CUES, Facts};
pub use position::{Entrapment, PIECES};
pub use step::GROUNDS;
