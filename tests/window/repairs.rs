//! The workbench loses nothing, writes nothing unasked, and can mend whatever it finds.

use crate::display::Display;
use crate::driver::{Window, written};
use crate::fixtures::{BOARD, LEVELS, board, levels, lua_game};
use crate::support::{Desk, assert_mentions};
use crate::workbench::{EDIT, paint_hole};

const RULES: &str = "content/m/rules.toml";

#[test]
fn looking_at_figures_writes_nothing() {
    let (Some(display), desk) = (Display::start(), lua_game()) else { return };
    let rules = desk.read(&format!("m/{RULES}")) + "salt = 2147483647\nodds = 0.12345\n";
    desk.edit(RULES, &rules);
    let window = Window::open(&display, &desk, "edit m --mod m");
    window.click("Tuning");
    window.click("0.12345");
    window.click("2147483647");
    window.click("Lua");
    window.see("Worst ms");
    assert_eq!(desk.read(&format!("m/{RULES}")), rules);
}

#[test]
fn a_bad_figure_can_be_mended_at_once_or_after_a_restart() {
    let (Some(display), desk) = (Display::start(), Desk::with_mod(&[(LEVELS, &levels(9).replacen("0.05", "0.11", 1))]))
    else {
        return;
    };
    let set = |window: &Window, from: &str, to: &str| {
        window.click(from);
        window.enter(to);
        written(&desk, &format!("m/{LEVELS}"), &format!("beams = {to}\n"));
    };
    let window = Window::open(&display, &desk, "edit dungeon --mod m");
    window.click("Tuning");
    set(&window, "0.11", "0.99");
    window.see("Problems: 1");
    window.see("last good version");
    set(&window, "0.99", "0.11");
    window.see_no("Problems");
    set(&window, "0.11", "0.99");
    drop(window);

    let window = Window::open(&display, &desk, "edit dungeon --mod m");
    window.see("Problems: 1");
    window.click("Tuning");
    set(&window, "0.99", "0.13");
    window.see_no("Problems");
}

#[test]
fn a_file_that_is_not_toml_is_replaced_only_when_asked_twice_and_is_kept() {
    let good = format!("wins_needed = 3\n{}", board(3, 3));
    let (Some(display), desk) = (Display::start(), Desk::with_mod(&[(BOARD, &good)])) else { return };
    let window = Window::open(&display, &desk, EDIT);
    paint_hole(&window, "b2");
    desk.edit(BOARD, "map = oops");
    window.see("Problems: 1");
    window.click("Save");
    window.see("Save again");
    assert_eq!(desk.read(&format!("m/{BOARD}")), "map = oops");
    window.click("Save");
    assert_mentions(&written(&desk, &format!("m/{BOARD}"), ".#."), &["wins_needed = 3"]);
    assert_eq!(desk.read(&format!("m/{BOARD}.1.bak")), "map = oops");
    window.see_no("Problems");
}

#[test]
fn a_new_id_keeps_the_focus_and_makes_a_whole_copy() {
    let original = format!("# Mine\nwins_needed = 5\n{}", board(3, 3));
    let (Some(display), desk) = (Display::start(), Desk::with_mod(&[(BOARD, &original)])) else { return };
    let window = Window::open(&display, &desk, EDIT);
    window.click_first("test");
    // On the way, it is the id of another board, and a banner comes and goes.
    window.enter("halls");
    window.click("Save");
    assert_eq!(written(&desk, "m/content/entrapment/boards/halls.toml", "map"), original);
}

#[test]
fn two_windows_keep_a_draft_each() {
    let desk = Desk::with_mod(&[(BOARD, &board(3, 3))]);
    let (Some(one), Some(other)) = (Display::start(), Display::start()) else { return };
    let [saver, painter] = [&one, &other].map(|display| Window::open(display, &desk, EDIT));
    paint_hole(&painter, "a1");
    paint_hole(&saver, "b2");
    saver.click("Save");
    written(&desk, &format!("m/{BOARD}"), ".#.");
    drop((saver, painter));

    let window = Window::open(&one, &desk, EDIT);
    window.click("Keep Mine");
    window.see_no("Keep Mine");
    window.click("Save");
    written(&desk, &format!("m/{BOARD}"), "#..\n...\n...");
}

#[test]
fn a_draft_outlives_a_change_of_symbol() {
    const LEVEL: &str = "content/m/levels/first.toml";
    let rules = "grid = 'square'\nplayers = 1\n[palette]\nfloor = { symbol = '.' }\nwall = { symbol = 'W' }\n";
    let script = "local function none() return {} end\n\
        return { setup = none, moves = none, play = none, view = none, result = function() end }";
    let (Some(display), desk) = (Display::start(), lua_game()) else { return };
    for (file, text) in [(RULES, rules), (LEVEL, &board(2, 2)), ("scripts/m/rules.lua", script)] {
        desk.edit(file, text);
    }
    let window = Window::open(&display, &desk, "edit m --mod m");
    window.click_cell("a1");
    window.see("Not saved yet");
    drop(window);

    desk.edit(RULES, rules.replace("'W'", "'X'"));
    let window = Window::open(&display, &desk, "edit m --mod m");
    window.click("Save");
    written(&desk, &format!("m/{LEVEL}"), "X.\n..");
}
