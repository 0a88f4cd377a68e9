//! Long runs that must bring no panic, no hang and no growth in memory. docs/performance.md says how to run them.

use std::process::Stdio;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::display::Display;
use crate::driver::{Frame, Window, write_settings};
use crate::fixtures::{BOARD, DIALOGUE, OPPONENT, ROUTE, board, only_lines, player};
use crate::support::{Desk, Dice, Process, repository};

/// Compares the second quarter of a run with the last, since caches fill during the first.
#[track_caller]
fn assert_flat(what: &str, mebibytes: &[f64]) {
    let median = |quarter: &[f64]| {
        let mut sorted = quarter.to_vec();
        sorted.sort_by(f64::total_cmp);
        sorted[sorted.len() / 2]
    };
    let quarters: Vec<f64> = mebibytes.chunks_exact(mebibytes.len() / 4).take(4).map(median).collect();
    println!("{what}: median MiB in each quarter {quarters:.0?}");
    assert!(quarters[3] < quarters[1] * 1.15, "memory grew");
}

#[test]
#[ignore = "takes minutes"]
fn a_thousand_reloads_during_play() {
    let (Some(display), desk) = (Display::start(), Desk::with_mod(&[(BOARD, &board(5, 5))])) else { return };
    desk.edit(OPPONENT, player("return legal[#legal]"));
    let window = Window::open(&display, &desk, "play entrapment --board test --mod m --seed 1");
    window.play(&ROUTE[..5]);
    let reload = |number: usize| {
        let words = format!("Edit {number}.");
        let ice = format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><circle r='{number}'/></svg>");
        match number % 5 {
            0 => desk.edit(BOARD, board(5 + number % 4, 5 + number % 3)),
            1 => desk.edit(OPPONENT, player(&format!("return legal[#legal] -- {words}"))),
            2 => desk.edit(DIALOGUE, only_lines(&format!("line_{number} = {{ trigger = 'move', text = '{words}' }}"))),
            3 => desk.edit("assets/entrapment/ice.svg", ice),
            _ => {
                desk.edit(DIALOGUE, "[lines");
                window.see("dialogue.toml:1");
                desk.edit(DIALOGUE, only_lines(""));
            }
        }
        // Once this later file shows, the earlier one has loaded.
        desk.edit("content/entrapment/strings.toml", format!("prompt.leap = '{words}'"));
        window.see(&words);
        if number.is_multiple_of(10) {
            window.play("c1");
            window.press("ctrl+z");
        }
        window.reach(json!({"path": ["a1", "b3"]}));
        window.process.mebibytes("VmRSS")
    };
    assert_flat("1,000 reloads", &(1..=1000).map(reload).collect::<Vec<_>>());
    window.quit();
}

#[test]
#[ignore = "takes minutes"]
fn a_hundred_thousand_simulated_games() {
    for (game, games) in [("dungeon", 100_000), ("entrapment --strength lazy", 100_000)] {
        let (desk, mut memory) = (Desk::new(), Vec::new());
        let mut command = desk.command(&format!("sim {game} --bot random --games {games} --csv table.csv"));
        let mut process = Process::spawn(command.stdout(Stdio::null()));
        while let Ok(kibibytes) = process.status("VmRSS").parse::<f64>() {
            memory.push(kibibytes / 1024.0);
            std::thread::sleep(Duration::from_millis(100));
        }
        assert_eq!(process.exit_code(), Some(0));
        assert!(desk.read("table.csv").contains(&format!("base,1,{games},")));
        assert_flat(&format!("{games} games of {game}"), &memory);
    }
}

const KEYS: &str = "a s d z x c k l comma period 1 2 3 4 5 6 0 space space space Return Tab Tab Up Down Left Right \
    Escape Escape h p t j eacute BackSpace Delete Prior Next shift+Tab F1 F2 F2 F3 F4 F5 F6 F7 F8 F10 ctrl+z ctrl+z \
    ctrl+y ctrl+l ctrl+n ctrl+r ctrl+a ctrl+p ctrl+k ctrl+g ctrl+e ctrl+o ctrl+s ctrl+w ctrl+c ctrl+v ctrl+period";

/// Words that show which screens a run has reached.
const SCREENS: [&str; 12] = [
    "Mirror",
    "Move Up",
    "Unlock All",
    "Trying candidates",
    "Add a Save",
    "Darken the cells",
    "Pack the Mod",
    "Never Heard",
    "Pin seed",
    "left stick",
    "Tracing",
    "Your Record",
];

/// One input, as xdotool's arguments.
fn random_input(frame: &Frame, dice: &mut Dice) -> String {
    // The file chooser could wander off the desk, and Quit would end the run early.
    if frame.label("File name").is_some() {
        return format!("key {}", dice.pick(&["a", "b", "Return", "Escape"]).unwrap());
    }
    let quit = frame.label("Quit");
    let keys: Vec<&str> = KEYS.split(' ').filter(|key| quit.is_none() || !["space", "Return"].contains(key)).collect();
    let anywhere = |dice: &mut Dice| [1278, 798].map(|side| *dice.pick(&(1..side).collect::<Vec<i64>>()).unwrap());
    let labels: Vec<[i64; 2]> = frame.texts().map(|(_, place)| place).collect();
    let place = match dice.pick(&[0, 0, 0, 0, 1, 1, 1, 2, 2, 3]).unwrap() {
        0 => return format!("key {}", dice.pick(&keys).unwrap()),
        1 => dice.pick(&labels).copied(),
        2 => dice.pick(&frame.cells()).copied(),
        _ => None,
    };
    // A board that is zoomed in has cells off the screen.
    let place = place.filter(|[x, y]| (0..1280).contains(x) && (0..800).contains(y));
    let ([x, y], [to_x, to_y]) = (place.unwrap_or_else(|| anywhere(dice)), anywhere(dice));
    if quit.is_some_and(|[across, down]| (x - across).abs() < 320 && (y - down).abs() < 30) {
        return "key Escape".into();
    }
    let drag = format!("mousedown 1 mousemove {to_x} {to_y} mouseup 1");
    let deeds = ["click 1", "click 1", "click 1", "click 1", "click 1", "click 3", "click 4", "click 5", &drag];
    format!("mousemove {x} {y} {}", dice.pick(&deeds).unwrap().replace("click", "click --delay 0"))
}

#[test]
#[ignore = "takes minutes"]
fn twenty_minutes_of_random_clicks_and_keys() {
    let (Some(display), desk) = (Display::of_size(1280, 800), Desk::with_mod(&[])) else { return };
    write_settings(&desk, "speed = 4");
    for example in ["isolation", "windfall", "catacombs", "belfry", "crates", "wick"] {
        assert!(
            desk.command("mod install").arg(repository().join("mods").join(example)).output().unwrap().status.success()
        );
    }
    let window = Window::open(&display, &desk, "--mod m");
    let setting = |name: &str, usual: u64| std::env::var(name).map_or(usual, |value| value.parse().unwrap());
    let (seed, minutes) = (setting("SOAK_SEED", 1), setting("SOAK_MINUTES", 20));
    let (began, mut dice, mut memory) = (Instant::now(), Dice(seed), Vec::new());
    let mut reached = std::collections::BTreeSet::new();
    while began.elapsed() < Duration::from_mins(minutes) {
        let frame = window.frame();
        reached.extend(SCREENS.into_iter().filter(|words| frame.shows(words)));
        display.xdotool(&random_input(&frame, &mut dice));
        // Each move of the pointer must be answered with a frame, which shows that the window has not hung.
        window.nudge();
        memory.push(window.process.mebibytes("VmRSS"));
    }
    println!("it saw {reached:?}");
    assert!(!window.log().contains("panicked"), "{}", window.log());
    assert_flat(&format!("{} random inputs", memory.len()), &memory);
}
