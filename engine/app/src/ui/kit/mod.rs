//! What every screen is built from: pictures, sound, keys, widgets and work in the background.

pub(super) mod audio;
pub(super) mod gfx;
pub(super) mod job;
pub(super) mod keymap;
mod mixer;
pub(super) mod motion;
mod speaker;
pub(super) mod sprite;
pub(super) mod style;
pub(super) mod text;
pub(super) mod textures;
pub(super) mod typeset;
pub(super) mod widgets;
