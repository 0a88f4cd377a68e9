//! The dungeon's menus, keys, powers and clock.

use serde_json::{Value, json};

use crate::display::Display;
use crate::driver::{STILL, Window, write_settings};
use crate::fixtures::{EXAMPLE, LEVELS, MAP, THROUGH_EXAMPLE, position};
use crate::support::Desk;

pub(crate) const PLAY: &str = "play dungeon --mod m";

/// With no high score at stake, no aid asks first.
pub(crate) const SEEDED: &str = "play dungeon --mod m --seed 1";
/// The rooms of the worked example's steps, which give 12 points and a cookie.
pub(crate) const ROOMS_TO_COOKIE: &str = "b1,b2,b3";

/// A dungeon whose every level is the worked example.
pub(crate) fn examples(levels: usize) -> Desk {
    let tables: String = (1..=levels).map(|number| format!("[levels.{number}]\nmap = 'example'\n")).collect();
    Desk::with_mod(&[(LEVELS, &format!("remove = true\n{tables}")), (MAP, EXAMPLE)])
}

/// Elgaé can walk all round b2, and Tarumod never moves.
pub(crate) fn courtyard() -> Desk {
    let map = "elgae = 'b2'\ntarumod = 'e1'\nmap = '''\nN N N N N\nN N N N S\nN N N N *\n'''\n";
    Desk::with_mod(&[(LEVELS, "remove = true\n[levels.1]\nmap = 'example'\n"), (MAP, map)])
}

/// Presses the keys for NW, N, NE, SW, S and SE in the courtyard, each followed by `click`, out and back in pairs.
#[track_caller]
pub(crate) fn walk_every_way(window: &Window, keys: &str, click: &str) {
    let keys: Vec<&str> = keys.split(' ').collect();
    for (way, room) in [(0, "a2"), (5, "b2"), (1, "b1"), (4, "b2"), (2, "c2"), (3, "b2")] {
        window.press(&format!("{} {click}", keys[way]));
        window.reach(json!({"elgae": room}));
    }
}

#[test]
fn the_menus_work_by_mouse_and_by_keyboard() {
    let (Some(display), desk) = (Display::start(), examples(7)) else { return };
    let window = Window::open(&display, &desk, PLAY);
    let choose = |menu: &str, item: &str, shortcut: &str| {
        window.click_first(menu);
        window.see(shortcut);
        window.click(item);
        window.see_no(shortcut);
    };
    window.play("b1,b2");
    choose("Edit", "Undo", "Ctrl+Z");
    window.accept_aid();
    window.reach(json!({"elgae": "b1", "assisted": true}));
    choose("Edit", "Look", "Ctrl+L");
    assert_eq!(window.reach(json!({"look": true}))["rooms"]["e3"], "cookie");
    choose("Play", "Replay", "Ctrl+R");
    window.reach(json!({"elgae": "a2"}));
    choose("Options", "Teleport", "Ctrl+T");
    window.see("Teleport has not been gained on this level.");
    choose("Play", "Person vs. Person", "Ctrl+P");
    window.reach(json!({"scores": [0, 0], "assisted": false}));

    window.point_away();
    window.press("F10 Right Down Down Down Return");
    window.reach(json!({"look": true, "elgae": "a2"}));
    window.press("F10 Right Right Down Down Down Return");
    window.reach(json!({"scores": [0]}));
    window.press("F10");
    window.see("Ctrl+O");
    window.press("Escape");
    window.see_no("Ctrl+O");
    window.quit();
}

#[test]
fn each_key_set_steps_and_no_shortcut_does() {
    let (Some(display), desk) = (Display::start(), courtyard()) else { return };
    let window = Window::open(&display, &desk, SEEDED);
    walk_every_way(&window, "a s d z x c", "space");
    walk_every_way(&window, "k l semicolon comma period slash", "space");
    walk_every_way(&window, "1 2 3 4 5 6", "0");

    window.press("F3");
    window.click("A direction key moves at once");
    window.press("Escape");
    window.see_no("A direction key");
    window.point_away();
    window.press("ctrl+l ctrl+d ctrl+x ctrl+c ctrl+comma ctrl+period ctrl+1 ctrl+s");
    window.dialog("Save the Game");
    window.reach(json!({"look": true, "elgae": "b2", "steps": 18}));
    window.press("Escape");
    window.see_no("Save the Game");
    window.press("s");
    window.reach(json!({"elgae": "b1", "steps": 19}));
}

#[test]
fn the_desktops_shortcuts_make_no_move() {
    let (Some(display), desk) = (Display::start(), courtyard()) else { return };
    write_settings(&desk, &format!("{STILL}step_at_once = true"));
    let window = Window::open(&display, &desk, SEEDED);
    window.press("alt+s super+d ctrl+alt+x ctrl+l");
    assert_eq!(window.reach(json!({"look": true}))["steps"], 0);
}

#[test]
fn a_chosen_teleport_is_aimed_and_refusals_say_why() {
    let (Some(display), desk) = (Display::start(), examples(7)) else { return };
    let window = Window::open(&display, &desk, &format!("{PLAY} --level 6"));
    window.click_cell("e4");
    window.see("Elgaé can step only to a room beside him.");
    window.press("ctrl+t");
    window.see("Teleport needs a");
    let before = window.play(ROOMS_TO_COOKIE);

    window.click("Teleport");
    window.see("choose where");
    window.press("Escape");
    assert_eq!(*window.see_no("choose where").state(), before);
    window.press("ctrl+t");
    window.see("choose where");
    window.click_cell("c3");
    assert_eq!(*window.see("A support beam").state(), before);
    window.click_cell("e1");
    window.reach(json!({"elgae": "e1", "tarumod": "d2", "scores": [2]}));

    window.press("ctrl+z ctrl+t s s space");
    assert_eq!(window.reach(json!({"elgae": "b1", "scores": [2]}))["cookies"]["edible"], json!([0]));
}

#[test]
fn running_out_of_time_costs_a_point_and_the_turn() {
    let (Some(display), desk) = (Display::start(), examples(7)) else { return };
    desk.edit("content/dungeon/rules.toml", "expert_seconds = 1\n[scoring]\nfloor = -1000\n");
    let window = Window::open(&display, &desk, &format!("{PLAY} --players 2"));
    window.press("ctrl+e");
    let is_docked = |score: &Value| score.as_i64().is_some_and(|score| score < 0);
    let frame = window.wait("both players to run out of time", |frame| is_docked(&frame.state()["scores"][1]));
    assert!(is_docked(&frame.state()["scores"][0]) && frame.shows("Time"));
    assert_eq!(frame.state()["elgae"], "a2");
}

#[test]
fn input_during_animation_is_never_lost() {
    let (Some(display), desk) = (Display::start(), examples(7)) else { return };
    write_settings(&desk, "speed = 0\nmuted = true");
    let expected = desk.run("dungeon --mod m --seed 1").play(&format!("{THROUGH_EXAMPLE},ne,s,s,undo"));
    let window = Window::open(&display, &desk, SEEDED);
    window.hover("the board", |frame| frame.cell("b1"));
    let frame = window.frame();
    let clicks = ["b1", "b2", "b3"].map(|room| frame.cell(room).unwrap());
    display.xdotool(&clicks.map(|[x, y]| format!("mousemove {x} {y} click --delay 0 1 ")).concat());
    window.press("z space d space");
    window.click("Go On");
    window.press("d space x space x space ctrl+z ctrl+s");
    window.dialog("Save the Game");
    assert_eq!(position(window.frame().state()), position(&expected));
}

#[test]
fn a_slow_click_on_a_button_still_counts() {
    let (Some(display), desk) = (Display::start(), examples(7)) else { return };
    let window = Window::open(&display, &desk, SEEDED);
    window.play("b1");
    window.hover("Undo", |frame| frame.label("Undo"));
    display.xdotool("mousedown 1 sleep 1.2 mouseup 1");
    window.reach(json!({"elgae": "a2"}));
}

#[test]
fn a_nudge_of_the_mouse_does_not_cancel_a_key() {
    let (Some(display), desk) = (Display::start(), courtyard()) else { return };
    let window = Window::open(&display, &desk, PLAY);
    for (key, room) in [("s", "b1"), ("x", "b2")].repeat(3) {
        display.xdotool(&format!("mousemove 3 300 mousemove 2 300 key --delay 0 {key} space"));
        window.reach(json!({"elgae": room}));
    }
}
