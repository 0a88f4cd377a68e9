//! The workbench's tools, reasons, suggestions, list of levels and playtests.

use serde_json::json;

use crate::display::Display;
use crate::driver::{Window, written};
use crate::fixtures::{BOARD, board, lua_game};
use crate::support::{Desk, Run, wait_for};
use crate::workbench::EDIT;

fn display() -> Option<Display> {
    Display::of_size(1000, 700)
}

#[track_caller]
fn drag(window: &Window, display: &Display, from: &str, to: &str) {
    window.hover(from, |frame| frame.cell(from));
    display.xdotool("mousedown 1");
    window.hover(to, |frame| frame.cell(to));
    display.xdotool("mouseup 1");
}

#[track_caller]
fn assert_saves(window: &Window, desk: &Desk, rows: &str) {
    window.press("ctrl+s");
    written(desk, &format!("m/{BOARD}"), &rows.replace(' ', "\n"));
    window.see_no("Not saved yet");
}

#[test]
fn a_line_is_drawn_moved_and_filled_behind() {
    let (Some(display), desk) = (display(), Desk::with_mod(&[(BOARD, &board(4, 4))])) else { return };
    let window = Window::open(&display, &desk, EDIT);
    window.click("Hole");
    window.click("Line");
    drag(&window, &display, "b1", "b4");
    window.see("cannot be won");
    assert_saves(&window, &desk, ".#.. .#.. .#.. .#..");

    window.click("Fill");
    window.click_cell("a2");
    assert_saves(&window, &desk, "##.. ##.. ##.. ##..");

    window.click("Select");
    drag(&window, &display, "a1", "c2");
    window.click("Mirror");
    assert_saves(&window, &desk, ".##. .##. ##.. ##..");
}

#[test]
fn an_impossible_board_says_why() {
    let map = "map = '''\n.#.#.\n.....\n.....\n.....\n.....\n'''";
    let (Some(display), desk) = (display(), Desk::with_mod(&[(BOARD, map)])) else { return };
    Window::open(&display, &desk, EDIT).see("Every leap changes colour");
}

#[test]
fn a_suggestion_is_taken_with_a_click_and_undone() {
    let (Some(display), desk) = (display(), Desk::with_mod(&[(BOARD, &board(4, 5))])) else { return };
    let window = Window::open(&display, &desk, EDIT);
    window.click("Suggest");
    window.click("Harder");
    window.see("Candidates tried");
    window.click_on("a variant", |frame| frame.texts().find(|(text, _)| text.contains(" (+")).map(|(_, at)| at));
    window.see("Not saved yet");
    window.see("It can be won.");
    window.press("ctrl+z");
    window.see_no("Not saved yet");
}

#[test]
fn a_level_is_copied_removed_and_brought_back() {
    let (Some(display), desk) = (display(), lua_game()) else { return };
    desk.edit("content/m/levels/bend.toml", "map = '@.*'");
    let count = |wanted: usize, after: &str| {
        let levels = || std::fs::read_dir(desk.path("m/content/m/levels")).unwrap().flatten();
        let is_bend = |name: String| name.starts_with("bend") && name.ends_with(".toml");
        let bends = || levels().filter(|file| is_bend(file.file_name().into_string().unwrap())).count();
        wait_for(after, || (bends() == wanted).then_some(()));
    };
    let window = Window::open(&display, &desk, "edit m --map bend --mod m");
    window.click("All Levels");
    window.see("Move Up");
    window.click("Copy");
    count(2, "the copy");
    window.see("bend-2");
    window.click("Remove");
    count(1, "the removal");
    window.click("Undo");
    count(2, "the undoing");
}

#[test]
fn the_list_marks_a_playtest_that_an_edit_has_broken() {
    let (Some(display), desk) = (display(), lua_game()) else { return };
    desk.edit("content/m/levels/bend.toml", "map = '''\n@.*\n...\n'''");
    Run::start(&mut desk.command("run m --map bend --mod m --json")).play("e,e,save ada.toml");
    let window = Window::open(&display, &desk, "edit m --map bend --mod m");
    window.reach(json!({"assisted": true}));
    window.click("Testers");
    desk.edit("playtests/ada.toml", desk.read("ada.toml"));
    window.see("Won in 2 moves.");

    window.click("All Levels");
    desk.edit("content/m/levels/bend.toml", "map = '''\n@#*\n...\n'''");
    window.see("ada plays differently from move 1.");
}
