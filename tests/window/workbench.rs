//! The designer's workbench.

use serde_json::json;

use crate::display::Display;
use crate::driver::{Window, written};
use crate::dungeon::examples;
use crate::fixtures::{BOARD, board};
use crate::support::{Desk, assert_mentions};

pub(crate) const EDIT: &str = "edit entrapment --board test --mod m";

/// Wins on three squares by three, once the middle is a hole.
const ROUND_THE_RING: &str = "a1,c2,a3,b1,c3,a2,c1";

#[track_caller]
pub(crate) fn paint_hole(window: &Window, cell: &str) {
    window.click("Hole");
    window.click_cell(cell);
    window.see("Not saved yet");
}

#[test]
fn a_painted_board_is_saved_with_its_comments_and_played() {
    let by_hand = format!("# Drawn by hand.\nname = \"Ring\"  # for now\n{}", board(3, 3));
    let (Some(display), desk) = (Display::start(), Desk::with_mod(&[(BOARD, &by_hand)])) else { return };
    let window = Window::open(&display, &desk, EDIT);
    paint_hole(&window, "b2");
    window.see("It can be won.");
    window.click("Save");
    assert_eq!(written(&desk, &format!("m/{BOARD}"), ".#."), by_hand.replace("...\n...\n...", "...\n.#.\n..."));
    window.reach(json!({"holes": ["b2"]}));
    window.press("F2");
    window.see_no("Playtest");
    assert_eq!(window.play(ROUND_THE_RING)["status"], "won");
}

#[test]
fn a_draft_survives_a_won_playtest_a_kill_and_a_change_outside() {
    let (Some(display), desk) = (Display::start(), Desk::with_mod(&[(BOARD, &board(3, 3))])) else { return };
    let window = Window::open(&display, &desk, EDIT);
    paint_hole(&window, "b2");
    window.click("Playtest");
    window.reach(json!({"holes": ["b2"]}));
    assert_eq!(window.play(ROUND_THE_RING)["status"], "won");
    window.click("Back to the Editor");
    window.see("Not saved yet");
    drop(window);

    let window = Window::open(&display, &desk, EDIT);
    window.see("Not saved yet");
    desk.edit(BOARD, board(4, 3));
    window.see("Take the File's");
    window.press("ctrl+s");
    window.click("Keep Mine");
    window.see_no("Keep Mine");
    assert_eq!(desk.read(&format!("m/{BOARD}")), board(4, 3));
    window.click("Save");
    written(&desk, &format!("m/{BOARD}"), "...\n.#.\n...");
}

#[test]
fn a_tuned_figure_is_written_and_the_lua_prompt_sees_it() {
    const RULES: &str = "content/dungeon/rules.toml";
    let (Some(display), desk) = (Display::start(), examples(1)) else { return };
    desk.edit(RULES, "# Generous.\n[scoring]\nrun = 2  # was 1\n");
    let window = Window::open(&display, &desk, "edit dungeon --mod m");
    window.reach(json!({"assisted": true}));
    window.click("Tuning");
    window.click_on("the points for a run", |frame| frame.beside("scoring.run", |text| text == "2"));
    window.enter("37");
    assert_mentions(&written(&desk, &format!("m/{RULES}"), "run = 37"), &["# Generous.", "# was 1"]);
    window.wait("the new rules", |frame| frame.state()["scoring"]["run"] == 37);

    window.click("Lua");
    window.click("Lua, such as game.legal");
    window.enter("game.scoring.run * 3");
    window.see("\n111");
    window.enter("game.nothing.here");
    window.see("✗ > game.nothing.here");
    window.reach(json!({"steps": 0}));
}
