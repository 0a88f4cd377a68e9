//! Aids are never taken unasked, and say what they mean.

use serde_json::json;

use crate::display::Display;
use crate::driver::Window;
use crate::dungeon::{PLAY, SEEDED, examples};
use crate::fixtures::{LEVELS, MAP};
use crate::support::Desk;

/// Stepping to b1 sends Tarumod into a dead end, and a2 sends him to the cookie.
fn dead_end() -> Desk {
    let map = "elgae = 'a1'\ntarumod = 'e2'\nmap = \'\'\'\nN N . . N\nS N . . N\nN N . . *\n\'\'\'\n";
    Desk::with_mod(&[(LEVELS, "remove = true\n[levels.1]\nmap = 'example'\n"), (MAP, map)])
}

#[test]
fn the_first_aid_asks_once_and_the_move_key_declines() {
    let (Some(display), desk) = (Display::start(), examples(7)) else { return };
    let window = Window::open(&display, &desk, PLAY);
    window.press("h");
    window.dialog("Give Up the High Score?");
    window.press("space");
    assert_eq!(window.see_no("Give Up").state()["assisted"], false);
    window.press("h");
    window.accept_aid();
    window.see("Hint: going ");
    window.play("b1");
    window.press("ctrl+z");
    window.reach(json!({"elgae": "a2", "assisted": true}));
}

#[test]
fn a_stuck_game_is_not_aided_by_the_move_key_or_docked_by_the_clock() {
    let (Some(display), desk) = (Display::start(), dead_end()) else { return };
    desk.edit("content/dungeon/rules.toml", "expert_seconds = 0.1\n");
    let window = Window::open(&display, &desk, PLAY);
    let stuck = window.play("b1");
    window.see("Move 1 (going south-east) lost it");
    window.point_away();
    window.press("ctrl+e");
    window.see("Expert: each move");
    window.see_no("Expert: each move");
    assert_eq!(*window.frame().state(), stuck);
    window.press("space space space space space space F3");
    window.dialog("Settings");
    assert_eq!(window.frame().state()["assisted"], false);
}

#[test]
fn two_players_who_are_stuck_have_a_winner() {
    let (Some(display), desk) = (Display::start(), dead_end()) else { return };
    let window = Window::open(&display, &desk, &format!("{SEEDED} --players 2"));
    window.play("b1");
    assert!(!window.see("The winner: Player 1").shows("Go Back There"));
}
