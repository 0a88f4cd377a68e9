//! The window itself: its size, its rest, and what can be told without colour.

use std::time::Duration;

use serde_json::json;

use crate::display::Display;
use crate::driver::{STILL, Window, write_settings};
use crate::dungeon::{PLAY, SEEDED, examples};
use crate::fixtures::{BOARD, OPPONENT, board, player};
use crate::support::Desk;

const STRINGS: &str = "content/dungeon/strings.toml";

#[test]
fn the_far_corner_is_picked_at_high_dpi() {
    for (dpi, width, height) in [(144, 1200, 900), (192, 1600, 1200)] {
        let Some(display) = Display::of_size(width, height) else { return };
        display.tool("xrdb -nocpp -merge", &format!("Xft.dpi: {dpi}\n"));
        let desk = Desk::with_mod(&[(BOARD, &board(12, 12))]);
        let window = Window::open(&display, &desk, "play entrapment --board test --mod m");
        assert_eq!(window.play("l12")["player"], "l12");
        assert!(window.frame().cell("l12").unwrap()[1] > i64::from(height) * 3 / 4, "the board should fill the screen");
    }
}

#[test]
fn two_hundred_resizes_leave_text_readable_and_memory_flat() {
    const WORDS: &str = "Elgaé … “x” Привет";
    const MOST_GROWTH_MIB: f64 = 60.0;
    let (Some(display), desk) = (Display::start(), examples(7)) else { return };
    desk.edit(STRINGS, format!("[prompt]\nstep = '{WORDS}'\n"));
    let window = Window::open(&display, &desk, PLAY);
    let (home, id) = (window.see(WORDS).cell("e4"), display.xdotool("search --class cavein"));
    let resize = |sizes: std::ops::Range<u32>| {
        for step in sizes {
            let before = window.frame().number();
            display.xdotool(&format!("windowsize {id} {} {}", 400 + step * 37 % 399, 320 + step * 53 % 279));
            window.wait("a frame at the new size", |frame| frame.number() > before);
        }
        display.xdotool(&format!("windowsize {id} 800 600"));
        window.wait("the first size", |frame| frame.cell("e4") == home && frame.shows(WORDS) && !frame.is_busy());
        window.process.mebibytes("VmRSS")
    };
    let (early, late) = (resize(0..40), resize(40..200));
    assert!(late < early + MOST_GROWTH_MIB, "memory grew from {early} MiB to {late} MiB");
    window.play("b1");
}

#[test]
fn a_dialog_in_a_tiny_window_does_no_harm() {
    let (Some(display), desk) = (Display::start(), examples(7)) else { return };
    let window = Window::open(&display, &desk, SEEDED);
    let (home, id) = (window.frame().cell("e4"), display.xdotool("search --class cavein"));
    display.xdotool(&format!("windowsize {id} 1 1 mousemove 0 0"));
    window.wait("the new size", |frame| frame.cell("e4") != home);
    window.press("F3 Down Escape ctrl+l");
    window.reach(json!({"look": true}));
}

#[test]
fn nothing_is_drawn_at_rest_but_a_saved_file_still_appears() {
    let (Some(display), desk) = (Display::start(), examples(7)) else { return };
    write_settings(&desk, "muted = true");
    let window = Window::open(&display, &desk, PLAY);
    window.play("b1");
    window.rest(Duration::from_secs(2));
    desk.edit(STRINGS, "[prompt]\nstep = 'Still awake.'\n");
    window.see("Still awake.");
}

#[test]
fn drawing_only_what_changed_gives_the_picture_that_drawing_everything_does() {
    // Under any driver but llvmpipe, as on a real GPU, each frame is drawn whole.
    let pictures = [(None, "speed = 4"), (Some("softpipe"), STILL)].map(|(driver, settings)| {
        let (mut display, desk) = (Display::start()?, examples(7));
        display.driver = driver;
        desk.edit("content/dungeon/dialogue.toml", "remove = true");
        write_settings(&desk, settings);
        let window = Window::open(&display, &desk, PLAY);
        window.press("F1");
        window.see("Close");
        window.press("Escape d space x space");
        window.reach(json!({"elgae": "b2"}));
        window.rest(Duration::from_millis(1500));
        // Below the menus, whose seed differs.
        Some(display.greys([400, 320], 280))
    });
    let [Some(by_parts), Some(whole)] = pictures else { return };
    let differing = by_parts.iter().zip(&whole).filter(|(a, b)| a.abs_diff(**b) > 40).count();
    assert!(differing < 200 && whole.iter().any(|&grey| grey > 200), "{differing} pixels differ");
}

#[test]
fn with_no_sound_device_play_goes_on_and_the_settings_say_why() {
    let (Some(display), desk) = (Display::start(), examples(7)) else { return };
    write_settings(&desk, "speed = 6");
    let window = Window::open(&display, &desk, PLAY);
    window.play("b1");
    window.press("F3");
    window.click("Sound");
    window.see("No sound device");
    assert!(!window.log().contains("ALSA"), "{}", window.log());
}

#[test]
fn safe_deadly_and_previewed_squares_differ_in_greyscale() {
    let (Some(display), desk) = (Display::start(), Desk::with_mod(&[(BOARD, &board(5, 5))])) else { return };
    desk.edit(OPPONENT, player("return legal[#legal]"));
    let window = Window::open(&display, &desk, "play entrapment --board test --mod m --seed 1");
    let look_at = |cell: &str| {
        let frame = window.frame();
        display.greys(frame.cell(cell).unwrap(), (frame.cell("b1").unwrap()[0] - frame.cell("a1").unwrap()[0]) * 2 / 5)
    };
    // Each square is compared with itself, since no two are drawn alike. A mark must change a hundredth of it.
    let differs = |what: &str, cell: &str, plain: &[u8]| {
        window.wait(what, |_| {
            look_at(cell).iter().zip(plain).filter(|(now, before)| now.abs_diff(**before) > 50).count() * 100
                > plain.len()
        });
    };
    let settle = || {
        window.point_away();
        window.rest(Duration::from_millis(300));
    };
    window.play("a1");
    settle();
    let (plain, unpreviewed) = (look_at("c1"), look_at("d3"));
    window.play("b3");
    settle();
    differs("a ring on the safe square", "c1", &plain);
    let (safe, deadly) = (look_at("c1"), look_at("a1"));
    window.hover("c1", |frame| frame.cell("c1"));
    differs("the preview of a leap", "c1", &safe);
    differs("a dot on the way on", "d3", &unpreviewed);
    window.play("c1");
    window.reach(json!({"pits": ["a1", "b3"]}));
    settle();
    differs("the skull to leave a pit out of reach", "a1", &deadly);
}
