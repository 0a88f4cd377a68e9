//! A Lua game's columns, aimed actions, keys and secrets, in the window.

use serde_json::json;

use crate::display::Display;
use crate::driver::Window;
use crate::support::Desk;

fn secrets() -> Desk {
    let desk = Desk::new();
    desk.copy_in("tests/secrets", "m");
    desk
}

#[test]
fn a_centred_game_has_its_own_keys_columns_and_aimed_action() {
    let (Some(display), desk) = (Display::start(), secrets()) else { return };
    let window = Window::open(&display, &desk, "play stack --mod m");
    let frame = window.see("Dig");
    assert!((frame.cell("b2").unwrap()[0] - 400).abs() < 3 && !frame.shows("Hint") && !frame.shows("Seed"));
    let heights = |heights: [u8; 3]| json!({"state": {"heights": heights, "late": 0}});
    window.play("b1,b3,a2");
    window.reach(heights([1, 2, 0]));
    window.press("d");
    window.see("Dig: choose where");
    window.click_cell("b2");
    window.reach(heights([1, 1, 0]));
    window.press("z");
    window.reach(heights([1, 2, 0]));
}

#[test]
fn people_who_share_a_screen_do_not_see_each_other_s_secrets() {
    let (Some(display), desk) = (Display::start(), secrets()) else { return };
    let window = Window::open(&display, &desk, "play haggle --mod m --players 3");
    assert!(!window.see("Hand over to player 1").shows("want"));
    window.click("Go On");
    window.see("want");
    window.click_cell("b2");
    assert!(!window.see("Hand over to player 2").shows("want"));
    window.click("Go On");
    assert!(window.see("Player 2 to move").shows("want"));
    window.press("ctrl+z");
    assert!(!window.see("Hand over to player 1").shows("want"));
}
