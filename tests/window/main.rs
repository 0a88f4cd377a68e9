//! The window, tested with real clicks and keys on an X server of each test's own.

#![cfg(target_os = "linux")]

#[allow(dead_code)]
#[path = "../commands/fixtures.rs"]
mod fixtures;
#[path = "../support/mod.rs"]
mod support;

mod aids;
mod campaigns;
mod designing;
mod desktop;
mod display;
mod driver;
mod dungeon;
mod entrapment;
mod keyboards;
mod lua_games;
mod mods;
mod progress;
mod repairs;
mod replaced_games;
mod screens;
mod soak;
mod storage;
mod tutorials;
mod workbench;
