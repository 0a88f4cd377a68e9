//! The interface: screens, dialogs and the workbench, drawn as triangles for `platform` to show.

mod app;
mod board;
mod cutscene;
mod dialogs;
mod flow;
mod kit;
mod menus;
mod play;
mod shell;
pub(crate) mod studio;
mod title;
mod workbench;

pub(crate) use app::{App, Opening};
pub(crate) use kit::style::scale;
