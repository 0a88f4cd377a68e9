//! Other keyboard layouts, and keys of the player's own choosing.

use serde_json::json;

use crate::display::Display;
use crate::driver::Window;
use crate::dungeon::{SEEDED, courtyard, walk_every_way};

/// The places of A S D Z X C, and of 1 to 6, on a US keyboard.
const LEFT_HAND: &str = "38 39 40 52 53 54";
const TOP_ROW: &str = "10 11 12 13 14 15";

#[test]
fn french_german_and_russian_keyboards_reach_every_direction_and_undo() {
    // With the place of the key that each layout's player knows as Z.
    for (layout, z) in [("fr", 25), ("de", 29), ("ru", 52)] {
        let (Some(display), desk) = (Display::start(), courtyard()) else { return };
        display.tool(&format!("setxkbmap {layout}"), "");
        let window = Window::open(&display, &desk, SEEDED);
        walk_every_way(&window, LEFT_HAND, "space");
        walk_every_way(&window, TOP_ROW, "19");
        window.press(&format!("37+{z}"));
        window.reach(json!({"elgae": "c2", "steps": 11}));
    }
}

#[test]
fn a_rebound_key_is_kept() {
    let (Some(display), desk) = (Display::start(), courtyard()) else { return };
    let window = Window::open(&display, &desk, SEEDED);
    window.press("F3");
    window.click("Keys");
    window.click_on("North's +", |frame| frame.beside("North", |text| text == "+"));
    window.see("Press a key…");
    window.press("x");
    window.wait("X to be North's", |frame| frame.beside("North", |text| text == "X").is_some());
    window.click("Close");
    window.see_no("Close");
    window.quit();

    let window = Window::open(&display, &desk, SEEDED);
    window.press("x space");
    window.reach(json!({"elgae": "b1"}));
}
