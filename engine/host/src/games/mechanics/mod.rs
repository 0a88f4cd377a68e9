//! The squares, rooms and powers that a mod adds to a built-in kind of game: their TOML, and their Lua hooks.

mod answers;
mod declarations;
mod hooks;

pub(super) use declarations::{CellTable, Declared, PowerTable, Words};
#[cfg(test)]
pub(super) use hooks::{CELL, POWER};
pub(super) use hooks::{faults, for_another_thread, make_playable};

/// What one kind of game lets its hooks say.
pub(crate) struct Dialect {
    /// What it calls its cells: the name of their file, of its table, and of their scripts' folder.
    pub(super) cells: &'static str,
    pub(super) pieces: [&'static str; 2],
    /// Its ordinary cells. The first is a plain one.
    pub(super) grounds: &'static [&'static str],
    pub(super) effects: &'static [&'static str],
    /// The symbols that its maps already use.
    pub(super) symbols: &'static [&'static str],
    pub(super) longest_symbol: usize,
    /// Its own moves, events and triggers, which an id must not be taken for.
    pub(super) reserved: &'static [&'static [&'static str]],
}
