//! Owns the screens, and carries out the actions that they return.

mod actions;
pub(crate) mod capture;
mod commands;
mod files;
mod fit;
mod frame;
mod gamepad;
mod gif;
mod keys;
mod mods;
mod navigation;
mod profile;
mod reload;
mod share;
mod state;
mod tasks;

pub(crate) use fit::labels_too_long;
pub(crate) use navigation::Opening;
pub(crate) use state::App;
