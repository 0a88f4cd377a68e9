//! A game that is replaced can be had back, and long work can be cancelled.

use serde_json::json;

use crate::display::Display;
use crate::driver::Window;
use crate::dungeon::{PLAY, ROOMS_TO_COOKIE, examples};
use crate::fixtures::LEVELS;
use crate::support::Desk;

#[test]
fn a_replaced_game_comes_back_by_undo_and_after_a_restart_and_a_discard() {
    let (Some(display), desk) = (Display::start(), examples(7)) else { return };
    let window = Window::open(&display, &desk, PLAY);
    let left = window.play(ROOMS_TO_COOKIE);
    window.press("ctrl+n");
    window.click("Skip");
    window.see("The last game is kept");
    window.press("ctrl+a ctrl+z");
    assert_eq!(window.reach(json!({"elgae": "b3"})), left);
    window.press("ctrl+p");
    window.click("Skip");
    window.reach(json!({"scores": [0, 0]}));
    window.play("b1");
    window.quit();

    let window = Window::open(&display, &desk, "--mod m");
    window.click("Unfinished games…");
    window.see("Moves: 3");
    window.click("Discard");
    window.click("Bring Back");
    window.see_no("Bring Back");
    window.click("Continue");
    assert_eq!(window.reach(json!({"elgae": "b3"})), left);
}

#[test]
fn dealing_a_very_deep_dungeon_can_be_cancelled() {
    let deeper: String = (2..=999).map(|number| format!("[levels.{number}]\n")).collect();
    let levels = format!("remove = true\n[levels.1]\ncolumns = 64\nrows = 64\ncookies = 8\nbeams = 0.1\n{deeper}");
    let (Some(display), desk) = (Display::start(), Desk::with_mod(&[(LEVELS, &levels)])) else { return };
    let window = Window::open(&display, &desk, PLAY);
    window.see("Dealing…");
    window.click("Cancel");
    assert!(window.see_no("Dealing…").state().is_null());
    window.quit();
}
