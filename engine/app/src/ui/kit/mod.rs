//! What every screen is built from: pictures, sound, keys, widgets, notices and work in the background.

pub(super) mod gallery;
pub(super) mod job;
pub(super) mod jukebox;
mod keymap;
mod mixer;
pub(super) mod motion;
pub(super) mod notices;
pub(super) mod sprite;
pub(super) mod style;
pub(super) mod widgets;
