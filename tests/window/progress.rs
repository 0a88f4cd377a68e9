//! Tracing, the card that ends a level, and what is kept of a player from one run to the next.

use serde_json::json;

use crate::display::Display;
use crate::driver::{Window, written};
use crate::fixtures::solution;
use crate::support::Desk;

#[test]
fn a_trace_changes_nothing_until_it_is_made_and_a_card_ends_the_level() {
    let (Some(display), desk) = (Display::start(), Desk::with_mod(&[])) else { return };
    let map = "elgae = 'b1'\ntarumod = 'a1'\nrank = 1\npar = 2\nname = 'Shaft'\nmap = \"\"\"\nN S\nN S\n* S\n\"\"\"\n";
    desk.edit("content/pit/game.toml", "extends = 'dungeon'\nname = 'Pit'\n");
    desk.edit("content/pit/rules.toml", "fog = false\n");
    desk.edit("content/pit/look.toml", "remove = ['opening', 'events.won.scenes']\n");
    desk.edit("content/pit/maps/shaft.toml", map);
    let window = Window::open(&display, &desk, "play pit --mod m");
    let before = window.see("Shaft (1 of 1) · 0 moves, par 2").cells();
    window.click("Trace");
    window.click_cell("b2");
    window.see("1 move traced");
    window.click_cell("b3");
    let traced = window.see("to a win");
    assert_eq!((&traced.state()["steps"], traced.cells()), (&json!(0), before));
    window.click("Make These Moves");
    window.reach(json!({"status": "won", "assisted": false}));
    window.see("2 moves: the fewest possible");
    window.see("Worthy of Elgaé");
    written(&desk, "home/scores.toml", "shaft = 2");
}

#[test]
fn a_speaker_remembers_the_player_after_a_restart() {
    let dialogue = "remove = ['lines', 'notes']\nmemory.wins_over_me = { kind = 'number', lasts = 'player' }\n\
        lines.new = { trigger = 'challenge', text = 'Who are you?' }\n\
        lines.old = { trigger = 'challenge', when = { wins_over_me = 1 }, text = 'You again.' }\n\
        notes.beaten = { trigger = 'round_won', count = 'wins_over_me' }\n";
    let (Some(display), desk) = (Display::start(), Desk::with_mod(&[("content/entrapment/dialogue.toml", dialogue)]))
    else {
        return;
    };
    let window = Window::open(&display, &desk, "play entrapment --mod m --seed 1");
    window.see("Who are you?");
    window.play(&solution(&desk, "entrapment --mod m --seed 1").join(","));
    written(&desk, "home/memory.toml", "wins_over_me");
    window.quit();
    Window::open(&display, &desk, "play entrapment --mod m --seed 1").see("You again.");
}

#[test]
fn a_line_is_found_reworded_and_deleted_in_the_workbench() {
    let (Some(display), desk) = (Display::of_size(1280, 800), Desk::with_mod(&[])) else { return };
    let window = Window::open(&display, &desk, "edit entrapment --mod m");
    window.click("Lines");
    window.click("Search by words, id, trigger or speaker");
    window.enter("strict school");
    window.click("placing_corner");
    window.click("smug");
    window.enter("unsure");
    window.click("Save");
    written(&desk, "m/content/entrapment/dialogue.toml", "mood = \"unsure\"");
    window.click("Delete");
    written(&desk, "m/content/entrapment/dialogue.toml", "remove = [\"lines.placing_corner\"]");
    window.see("0 of ");
}
