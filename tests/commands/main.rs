//! The commands that need no window, tested from outside through the real binary.

#[path = "../support/mod.rs"]
mod support;

mod assets;
mod base_campaigns;
mod campaigns;
mod carets;
mod check;
mod conversations;
mod dialogue;
mod dungeon;
mod entrapment;
mod export;
mod first_campaign;
mod fixtures;
mod interrupted;
mod large_mods;
mod leftovers;
mod level_packs;
mod lua_extras;
mod lua_games;
mod mechanics;
mod mechanics_at_fault;
mod mishaps;
mod mods;
mod mods_together;
mod music;
mod pictures;
mod proofs;
mod protocol;
mod real_causes;
mod reload;
mod saves;
mod scripts;
mod search;
mod search_duels;
mod sharing;
mod sheets;
mod shipped;
mod sim;
mod solve;
mod sounds;
mod stale_translations;
mod svg;
mod translations_fit;
mod typed_files;
