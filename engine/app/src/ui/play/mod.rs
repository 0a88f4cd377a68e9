//! The screen on which any game is played.

mod advice;
mod animator;
mod board_view;
mod buttons;
mod clock;
mod controls;
mod effects;
#[cfg(test)]
mod fixtures;
mod layout;
mod level_card;
mod opponent;
mod piece_motion;
mod portrait;
mod prompt;
mod selection;
mod speech_bubble;
mod state;
mod tally;
mod trace;
mod tutorial;
mod update;

pub(super) use layout::Attention;
pub(super) use state::{Intent, Play, Purpose};
