//! The level editor.

mod analysis;
mod brushes;
mod canvas;
mod document;
mod drawing;
mod panel;
mod playtests;
mod solver;
mod state;
mod suggestions;
mod tools;

pub(super) use state::{Editor, Source};
