//! Campaigns on the title screen, a level's own scenes, and added kinds in play.

use serde_json::json;

use crate::display::Display;
use crate::driver::{Window, written};
use crate::fixtures::solution;
use crate::support::Desk;

const CORRIDOR: &str = "elgae = 'a1'\ntarumod = 'a2'\nmap = \"\"\"\nN SE\nN *\n\"\"\"\n";

fn scene(words: &str) -> String {
    format!("seconds = 60\n[captions.only]\ntext = '{words}'\nfrom = 0\nuntil = 60\n")
}

/// A campaign of the dungeon with no opening, and two levels that are each won by one step to b1.
fn cellar() -> Desk {
    Desk::with_mod(&[
        ("content/cellar/game.toml", "extends = 'dungeon'\nname = 'The Cellar'\n"),
        ("content/cellar/look.toml", "remove = ['opening']\n"),
        ("content/cellar/maps/corridor.toml", CORRIDOR),
        ("content/cellar/levels.toml", "[levels.1]\nmap = 'corridor'\n[levels.2]\nmap = 'corridor'\n"),
    ])
}

#[test]
fn a_campaign_is_played_and_continued_from_under_its_parents_card_which_shows_progress() {
    let (Some(display), desk) = (Display::start(), cellar()) else { return };
    let window = Window::open(&display, &desk, "--mod m");
    assert!(!window.see("Campaigns: 0 of 2 finished").shows("The Cellar"));
    window.click("Campaigns: 0 of 2 finished");
    window.see("0 of 2 cleared");
    window.click_under("The Cellar", "Play");
    window.reach(json!({"game": "cellar", "level": 1}));
    window.click_cell("b1");
    window.reach(json!({"level": 2}));
    written(&desk, "home/scores.toml", "cellar/#1");
    window.press("ctrl+w");
    assert!(!window.see("Campaigns: 0 of 2 finished").shows("Continue"));
    window.click("Campaigns: 0 of 2 finished");
    window.see("1 of 2 cleared");
    window.click("Continue");
    window.reach(json!({"game": "cellar", "level": 2}));
}

#[test]
fn play_goes_on_from_the_first_board_not_yet_cleared() {
    let (Some(display), desk) = (Display::start(), Desk::new()) else { return };
    desk.succeed("mod new m --extends entrapment");

    let window = Window::open(&display, &desk, "play m --mod m");
    window.play(&solution(&desk, "m --mod m").join(","));
    window.see("Next Level");
    written(&desk, "home/scores.toml", "m/first");
    window.press("ctrl+w");
    window.click("Campaigns: 0 of 2 finished");
    window.see("1 of 2 cleared");
    window.click_under("m", "Play");
    window.reach(json!({"game": "m", "columns": 4}));
}

#[test]
fn a_levels_scenes_play_before_and_after_it() {
    let (Some(display), desk) = (Display::start(), cellar()) else { return };
    let levels = "[levels.1]\nmap = 'corridor'\nbefore = ['one']\nafter = ['two']\n\
                  [levels.2]\nmap = 'corridor'\nbefore = ['three']\n";
    desk.edit("content/cellar/levels.toml", levels);
    for (id, words) in [("one", "Going in"), ("two", "Coming out"), ("three", "Further down")] {
        desk.edit(&format!("content/cellar/scenes/{id}.toml"), scene(words));
    }
    let window = Window::open(&display, &desk, "play cellar --mod m");
    window.see("Going in");
    window.skip_scenes("Undo");
    window.click_cell("b1");
    window.click("Go On");
    window.see("Coming out");
    window.skip_scenes("Further down");
    window.skip_scenes("Undo");
    window.reach(json!({"level": 2}));
}

#[test]
fn an_added_room_says_what_it_does_and_an_added_power_has_its_key() {
    let (Some(display), desk) = (Display::start(), cellar()) else { return };
    desk.edit("content/cellar/maps/corridor.toml", CORRIDOR.replace("N SE", "N %:SE"));
    desk.edit("content/cellar/rooms.toml", "[rooms.damp]\nsymbol = '%'\nname = 'Damp'\nhelp = 'It drips.'\n");
    let power = "[powers.swap]\nname = 'Swap'\nhelp = 'They change places.'\ncookies = 0\nkeys = ['W']\n";
    desk.edit("content/cellar/powers.toml", power);
    desk.edit("scripts/cellar/powers/swap.lua", "return { use = function() return { swap = true } end }");
    let window = Window::open(&display, &desk, "play cellar --mod m");
    window.hover("the damp room", |frame| frame.cell("b1"));
    window.see("Damp: It drips.");
    window.press("w");
    window.reach(json!({"elgae": "a2", "tarumod": "a1"}));
    window.press("F1");
    window.see("They change places.");
}
