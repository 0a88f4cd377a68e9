//! The Mods screen, and games written in Lua.

use serde_json::json;

use crate::display::Display;
use crate::driver::{Window, written};
use crate::fixtures::solution;
use crate::support::{Desk, repository, text};

/// A desk whose mod `m` is one of the examples.
fn example(id: &str) -> Desk {
    let desk = Desk::new();
    std::os::unix::fs::symlink(repository().join("mods").join(id), desk.path("m")).unwrap();
    desk
}

#[test]
fn the_mods_screen_switches_a_mod_off_and_on() {
    let (Some(display), desk) = (Display::start(), Desk::new()) else { return };
    desk.write("home/mods/motto/mod.toml", "id = 'motto'\nname = 'Motto'\nversion = '1.0.0'\napi = 1\n");
    desk.write("home/mods/motto/content/strings.toml", "[app]\ntagline = 'Mind the gap'\n");
    let window = Window::open(&display, &desk, "");
    window.see("Mind the gap");
    window.click("Mods");
    window.click("Motto  1.0.0");
    window.see_no("Mind the gap");
    written(&desk, "home/settings.toml", "disabled_mods = [\"motto\"]");
    window.click("Motto  1.0.0");
    window.see("Mind the gap");
}

#[test]
fn the_mods_screen_lists_a_clashing_mod_with_its_cause_and_uninstalls_it() {
    let (Some(display), desk) = (Display::start(), Desk::new()) else { return };
    desk.write("home/mods/brief/content/dungeon/levels.toml", "remove = ['levels.7']\n");
    let window = Window::open(&display, &desk, "");
    window.click("Mods");
    window.see("brief  0.0.0");
    desk.write("deep/content/dungeon/levels.toml", "[levels.8]\n");
    std::fs::rename(desk.path("deep"), desk.path("home/mods/deep")).unwrap();
    window.see("Not loaded");
    window.see("`deep` clashes with `brief`");
    window.click_first("Uninstall");
    window.see("Its files are kept in");
    window.see_no("Not loaded");
    window.see_no("brief  0.0.0");
    assert!(desk.path("home/mods/.removed-brief-1/brief/content/dungeon/levels.toml").is_file());
}

#[test]
fn isolation_is_played_by_picking_a_knight_and_then_a_square() {
    let (Some(display), desk) = (Display::start(), example("isolation")) else { return };
    let window = Window::open(&display, &desk, "play isolation --mod m --seed 1");
    let start = window.reach(json!({"turn": 0}));
    let (from, to) = text(&start["legal"][0]).split_once(' ').unwrap();
    window.click_cell(to);
    window.see("Choose a piece first.");
    window.click_cell(from);
    window.click_cell(to);
    let frame = window.wait("the computer's reply", |frame| frame.state()["turn"] == 0 && *frame.state() != start);
    assert_eq!(frame.state()["state"]["knights"][0], to);
    assert_ne!(frame.state()["state"]["knights"][1], start["state"]["knights"][1]);
    window.click("Undo");
    window.reach(json!({"state": start["state"]}));
}

fn win_windfall_by_keys(window: &Window, desk: &Desk) {
    for way in solution(desk, "windfall --mod m") {
        let before = window.frame();
        let at = ["nw", "n", "ne", "sw", "s", "se"].iter().position(|name| *name == way).unwrap();
        window.press(&(at + 1).to_string());
        window.wait(&way, |frame| frame.state() != before.state());
    }
}

#[test]
fn a_lua_games_scenes_for_a_win_play_before_its_last_level() {
    let (Some(display), desk) = (Display::start(), example("windfall")) else { return };
    desk.write("party/mod.toml", "id = 'party'\nname = 'Party'\nversion = '1.0.0'\napi = 1\n");
    desk.write("party/content/windfall/look.toml", "[events.won]\nscenes = ['party']\n");
    let scene = "seconds = 60\n[captions.cheer]\ntext = 'Three cheers'\nfrom = 0\nuntil = 60\n";
    desk.write("party/content/windfall/scenes/party.toml", scene);
    let window = Window::open(&display, &desk, "play windfall --mod m --mod party");
    win_windfall_by_keys(&window, &desk);
    window.see("Three cheers");
    window.skip_scenes("Next Level");
}

#[test]
fn problems_at_launch_say_that_files_were_left_out_and_leave_the_mods_button_free() {
    let (Some(display), desk) = (Display::start(), Desk::new()) else { return };
    desk.write("home/mods/torn/content/strings.toml", "[app\n");
    let window = Window::open(&display, &desk, "");
    assert!(!window.see("have been left out").shows("last good version"));
    window.click("Mods");
    window.see("torn  0.0.0");
}

#[test]
fn windfall_is_won_by_keys_alone() {
    let (Some(display), desk) = (Display::start(), example("windfall")) else { return };
    let window = Window::open(&display, &desk, "play windfall --mod m");
    let first = window.frame().state()["level"].clone();
    win_windfall_by_keys(&window, &desk);
    window.see("Next Level");
    window.press("Return");
    window.wait("the next level", |frame| frame.state()["level"] != first && frame.state()["status"] == "playing");
}
