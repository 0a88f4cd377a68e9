//! The menus over a game.

mod bar;
mod items;

pub(super) use bar::MenuBar;
pub(super) use items::Menu;
