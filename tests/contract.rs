//! What the engine relies on in every game, checked at each moment of short, seeded playthroughs.
//!
//! The games are found, not listed: a mod joins by being in `mods/`. To try another folder instead, set `CONTRACT_MOD`.

mod contract {
    pub(crate) mod hidden;
    pub(crate) mod moves;
    pub(crate) mod observation;
    pub(crate) mod playthrough;
    pub(crate) mod round_trips;
}

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use cavein_host::Base;
use cavein_host::mods::{self, Template};
use contract::playthrough::{self, Playthrough};
use contract::{hidden, moves, round_trips};
use tempfile::TempDir;

static PLAYTHROUGHS: LazyLock<Vec<Playthrough>> = LazyLock::new(|| {
    if let Some(folder) = chosen_mod() {
        return playthrough::all(Some(&folder));
    }
    let mut playthroughs = playthrough::all(None);
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("mods")).unwrap() {
        playthroughs.extend(playthrough::all(Some(&entry.unwrap().path())));
    }
    for folder in ["tests/mechanics", "tests/secrets"] {
        playthroughs.extend(playthrough::all(Some(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder))));
    }
    playthroughs.extend(template_game(""));
    playthroughs
});

fn chosen_mod() -> Option<PathBuf> {
    std::env::var_os("CONTRACT_MOD").map(PathBuf::from)
}

/// The game that `mod new --game` makes, with this Lua run on its `hooks`.
fn template_game(patch: &str) -> Vec<Playthrough> {
    let scratch = TempDir::new().unwrap();
    let folder = scratch.path().join("template");
    mods::create(&folder, Template::Game, &Base::embedded(&[])).unwrap();
    let script = folder.join("scripts/template/rules.lua");
    let rules = fs::read_to_string(&script).unwrap();
    fs::write(script, rules.replace("return hooks", &format!("{patch}\nreturn hooks"))).unwrap();
    playthrough::all(Some(&folder))
}

/// Each check says how many times it applied, so that it cannot pass by finding nothing to check.
fn check_all(playthroughs: &[Playthrough], check: fn(&Playthrough) -> usize) {
    let checked: usize = playthroughs.iter().map(check).sum();
    println!("{checked} checks in {} playthroughs", playthroughs.len());
    // One mod may well have no previews, or nothing to hide.
    assert!(!playthroughs.is_empty() && (checked > 0 || chosen_mod().is_some()), "nothing was checked");
}

#[test]
fn every_legal_move_applies() {
    check_all(&PLAYTHROUGHS, moves::legal_moves_apply);
}

#[test]
fn previews_agree_with_play() {
    check_all(&PLAYTHROUGHS, moves::previews_agree);
}

#[test]
fn undo_and_redo_round_trip() {
    check_all(&PLAYTHROUGHS, round_trips::undo_and_redo);
}

#[test]
fn save_and_open_round_trip() {
    check_all(&PLAYTHROUGHS, round_trips::save_and_open);
}

#[test]
fn nothing_hidden_leaks() {
    check_all(&PLAYTHROUGHS, hidden::nothing_leaks);
}

#[test]
fn only_the_seen_state_shows() {
    check_all(&PLAYTHROUGHS, hidden::only_the_seen_state_shows);
}

/// Keeps a count outside the state, where undo and saves cannot reach it.
const IMPURE: &str = "
    local play, calls = hooks.play, 0
    function hooks.play(...)
      local state, events = play(...)
      calls += 1
      state.calls = calls
      return state, events
    end";

#[test]
#[should_panic(expected = "after undoing and playing again")]
fn impure_rules_fail_the_undo_check() {
    check_all(&template_game(IMPURE), round_trips::undo_and_redo);
}

#[test]
#[should_panic(expected = "after saving and opening")]
fn impure_rules_fail_the_save_check() {
    check_all(&template_game(IMPURE), round_trips::save_and_open);
}

#[test]
#[should_panic(expected = "is legal, but was refused")]
fn a_listed_move_that_cannot_be_played_fails_the_move_check() {
    let patch = "
        local play = hooks.play
        function hooks.play(state, move, level)
          assert(move ~= 's')
          return play(state, move, level)
        end";
    check_all(&template_game(patch), moves::legal_moves_apply);
}
