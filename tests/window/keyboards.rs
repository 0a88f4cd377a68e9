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

#[test]
fn the_right_hand_and_the_digits_go_by_place_on_french_and_czech_keyboards() {
    for (layout, keys) in [("fr", "45 46 47 59 60 61"), ("cz", TOP_ROW)] {
        let (Some(display), desk) = (Display::start(), courtyard()) else { return };
        display.tool(&format!("setxkbmap {layout}"), "");
        walk_every_way(&Window::open(&display, &desk, SEEDED), keys, "space");
    }
}

#[test]
fn a_dead_key_puts_its_accent_on_the_next_letter() {
    let (Some(display), desk) = (Display::start(), courtyard()) else { return };
    display.tool("setxkbmap es", "");
    let window = Window::open(&display, &desk, SEEDED);
    window.press("ctrl+s");
    window.dialog("File name");
    window.press("44 32 39 48 26");
    window.wait("the accent", |frame| frame.label("josé").is_some());
}
