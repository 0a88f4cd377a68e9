//! The level editor.

mod analysis;
mod canvas;
mod document;
mod panel;
mod solver;
mod state;

pub(super) use state::Editor;
