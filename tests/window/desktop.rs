//! The window among others: its place, the clipboard, and a mouse that leaves it.

use std::process::{Command, Stdio};

use serde_json::json;

use crate::display::Display;
use crate::driver::{Window, written};
use crate::dungeon::{SEEDED, courtyard};
use crate::fixtures::{BOARD, board};
use crate::support::{Desk, Process, wait_for};
use crate::workbench::EDIT;

const WINDOW: &str = "search --onlyvisible --class cavein";

#[test]
fn under_a_window_manager_it_comes_back_from_full_screen_and_from_quitting() {
    let (Some(display), desk) = (Display::of_size(1400, 900), courtyard()) else { return };
    let mut openbox = Command::new("openbox");
    openbox.args(["--startup", "touch ready"]).current_dir(desk.path("")).env("HOME", desk.path(""));
    let _manager = Process::spawn(display.connect(openbox.stdout(Stdio::null()).stderr(Stdio::null())));
    written(&desk, "ready", "");
    let place = || display.xdotool(&format!("{WINDOW} getwindowgeometry")).split_once('\n').unwrap().1.to_owned();
    let reach = |wanted: &str| wait_for(wanted, || Some(place()).filter(|place| place.contains(wanted)));

    let window = Window::open(&display, &desk, SEEDED);
    display.xdotool(&format!("{WINDOW} windowmove 120 70 windowsize 700 500 windowactivate --sync"));
    let left = reach("700x500");
    window.press("F11");
    reach("1400x900");
    window.press("F11");
    reach(&left);
    window.wait("the old size", |frame| frame.cells().iter().all(|&[x, _]| x < 700));
    window.quit();

    let _window = Window::open(&display, &desk, SEEDED);
    reach(&left);
}

#[test]
fn the_seed_can_be_pasted_elsewhere_and_here() {
    let (Some(display), desk) = (Display::start(), courtyard()) else { return };
    let window = Window::open(&display, &desk, "play dungeon --mod m --seed 4711");
    // A person's keys stay down for some frames.
    display.xdotool("keydown ctrl keydown c");
    window.see("Seed copied");
    window.nudge();
    display.xdotool("keyup c keyup ctrl");
    window.nudge();
    assert!(display.tool("xclip -out -selection clipboard -target TARGETS", "").contains("UTF8_STRING"));
    assert_eq!(display.tool("xclip -out -selection clipboard", ""), "4711");

    window.press("ctrl+s");
    window.dialog("File name");
    window.press("ctrl+v");
    window.wait("the seed to be pasted", |frame| frame.label("4711").is_some());
}

#[test]
fn a_stroke_ends_when_the_mouse_is_let_go_outside() {
    let (Some(display), desk) = (Display::of_size(1000, 700), Desk::with_mod(&[(BOARD, &board(4, 4))])) else { return };
    desk.write("home/window.toml", "format = 'cavein window'\nversion = 1\nsize = [800, 600]\n[end]\n");
    let window = Window::open(&display, &desk, EDIT);
    window.click("Hole");
    window.hover("a1", |frame| frame.cell("a1"));
    display.xdotool("mousedown 1");
    window.see("a1: Hole");
    display.xdotool("mousemove 950 680 sleep 0.1 mouseup 1");
    window.hover("c3", |frame| frame.cell("c3"));

    // The same again within one slow frame.
    window.hover("a4", |frame| frame.cell("a4"));
    display.xdotool("mousedown 1");
    let [x, y] = window.see("a4: Hole").cell("d4").unwrap();
    window.nudge();
    window.process.signal("STOP");
    display.xdotool(&format!("mousemove 950 680 mouseup 1 mousemove {x} {y}"));
    window.process.signal("CONT");
    window.click("Playtest");
    window.reach(json!({"holes": ["a1", "a4"]}));
}
