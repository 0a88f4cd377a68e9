//! Entrapment by mouse, and changing it while it is played.

use serde_json::json;

use crate::display::Display;
use crate::driver::Window;
use crate::fixtures::{BOARD, DIALOGUE, NO_HOOKS, OPPONENT, ROUTE, TAUNTS, board, only_lines, player};
use crate::support::{Desk, texts};

#[test]
fn a_match_is_won_by_clicks_from_the_title_screen() {
    let (Some(display), desk) = (Display::start(), Desk::new()) else { return };
    let window = Window::open(&display, &desk, "");
    window.click_under("Entrapment", "Play");
    window.click("Just Play");
    window.see_no("Just Play");
    assert_eq!(window.play(ROUTE)["status"], "won");
    window.click("Next Round");
    window.reach(json!({"round": 2, "wins": 1}));
    let (most, last) = ROUTE.rsplit_once(',').unwrap();
    window.play(most);
    window.click_cell(last);
    window.skip_scenes("You have won the match!");
    window.reach(json!({"match": "won", "assisted": false}));
    window.click("Title Screen");
    assert!(!window.see("Gauntlet").shows("Continue"), "a finished match is offered again");
}

#[test]
fn a_leap_into_a_pit_takes_a_second_click() {
    let (Some(display), desk) = (Display::start(), Desk::new()) else { return };
    let window = Window::open(&display, &desk, "play entrapment");
    let before = window.play("a1,b3");
    window.click_cell("a1");
    assert_eq!(*window.see("That move loses").state(), before);
    window.press("Escape");
    window.see_no("That move loses");
    window.click_cell("a1");
    assert_eq!(*window.see("That move loses").state(), before);
    window.click_cell("a1");
    window.reach(json!({"status": "lost"}));
    window.click("Go Back There");
    window.reach(json!({"status": "playing"}));
}

#[test]
fn a_saved_board_taunt_and_opponent_show_without_losing_the_position() {
    let taunt = |words: &str| only_lines(&format!("only = {{ trigger = 'move', text = '{words}' }}"));
    let desk = Desk::with_mod(&[(BOARD, &board(5, 5)), (DIALOGUE, &taunt("Before.")), (TAUNTS, NO_HOOKS)]);
    let Some(display) = Display::start() else { return };
    let window = Window::open(&display, &desk, "play entrapment --board test --mod m --seed 1");
    window.play("a1,b3");
    window.see("Before.");

    desk.edit(DIALOGUE, taunt("After."));
    window.see("After.");
    desk.edit(BOARD, board(6, 5));
    window.reach(json!({"columns": 6, "path": ["a1", "b3"]}));
    assert!(window.frame().cell("f5").is_some());

    // Once the later file has loaded, so has the script.
    desk.edit(OPPONENT, player("error('the new script ran')"));
    desk.edit(BOARD, board(6, 6));
    window.reach(json!({"rows": 6}));
    window.play("c1");
    assert!(window.see("the new script ran").shows("opponent.lua:3"));
    desk.edit(OPPONENT, player("return legal[1]"));
    window.see_no("Problems");
    assert_eq!(texts(&window.play("a2")["path"]), ["a1", "b3", "c1", "a2"]);
}

#[test]
fn a_file_broken_at_launch_is_shown_and_clears_when_mended() {
    let (Some(display), desk) = (Display::start(), Desk::with_mod(&[(BOARD, "\nmap = \n")])) else { return };
    let window = Window::open(&display, &desk, "play entrapment --board test --mod m");
    window.see("boards/test.toml:2");
    desk.edit(BOARD, board(5, 3));
    window.reach(json!({"columns": 5, "rows": 3}));
    window.see_no("Problems");
    window.play("a1");
}

#[test]
fn the_window_outlives_endless_loops_in_scripts() {
    let desk = Desk::with_mod(&[(OPPONENT, &player("while true do pcall(function() while true do end end) end"))]);
    let Some(display) = Display::start() else { return };
    let window = Window::open(&display, &desk, "play entrapment --mod m");
    window.play("a1");
    window.see("opponent.lua:3");
    desk.edit(TAUNTS, "\nwhile true do end");
    window.see("taunts.lua:2");
    window.press("Escape");
    assert_eq!(window.play("b3")["player"], "b3");
}

#[test]
fn hovering_and_changing_speed_do_not_change_morphius_s_moves() {
    let (Some(display), desk) = (Display::start(), Desk::new()) else { return };
    let window = Window::open(&display, &desk, "play entrapment --seed 5");
    let mut run = desk.run("entrapment --seed 5");
    for square in ROUTE.split(',').take(6) {
        window.hover("d4", |frame| frame.cell("d4"));
        window.press(if square < "c" { "ctrl+comma" } else { "ctrl+period" });
        assert_eq!(window.play(square), run.play(square));
    }
}
