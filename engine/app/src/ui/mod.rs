//! The interface: screens, dialogs and the workbench, drawn as triangles for `platform` to show.

mod app;
mod board;
mod cutscene;
mod dialogs;
mod flow;
mod gallery;
mod job;
mod jukebox;
mod keymap;
mod menus;
mod notices;
mod play;
mod shell;
pub(crate) mod studio;
mod style;
mod title;
mod widgets;
mod workbench;

pub(crate) use app::{App, Opening};
pub(crate) use style::scale;
