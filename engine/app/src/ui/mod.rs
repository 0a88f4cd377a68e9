//! The interface, drawn as triangles for `platform` to show. Each group of modules uses only those below it, and the
//! screens never use each other: they return actions, which `app` carries out.

mod app;

mod cutscene;
mod dialogs;
mod menus;
mod notices;
mod pad;
mod play;
mod problems;
mod title;
mod workbench;

mod action;
mod entries;
mod games;

mod board;

mod kit;

pub(crate) use app::{App, Opening, capture, labels_too_long};
pub(crate) use dialogs::credits_and_licences;
