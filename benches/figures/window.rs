//! The real window under Xvfb, timed by the pixels on the screen, beside LÖVE where that is installed.

use std::collections::{BTreeMap, HashSet};
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::screen::Screen;
use crate::{CAVEIN, spread};

const LOVE_SCENE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/figures/love");
const STARTS: usize = 11;

/// Runs a copy from outside the checkout, as an installed binary would be.
fn cavein(screen: &Screen, arguments: &str) -> Command {
    if !screen.path("cavein").exists() {
        std::fs::copy(CAVEIN, screen.path("cavein")).expect("a copy of the binary");
    }
    let mut command = screen.command(screen.path("cavein"));
    command.args(arguments.split_whitespace());
    command
}

fn love(screen: &Screen) -> Command {
    let mut command = screen.command("love");
    command.arg(LOVE_SCENE).stdout(std::process::Stdio::null());
    command
}

/// A blank or cleared window has one colour across its middle.
fn has_a_picture(screen: &Screen) -> bool {
    screen.row(400, 0..1280).chunks(4).map(|pixel| &pixel[..3]).collect::<HashSet<_>>().len() > 2
}

pub(crate) fn first_picture() {
    let screen = Screen::new();
    let mut times: BTreeMap<&str, Vec<f64>> = BTreeMap::new();
    for _ in 0..STARTS {
        for (name, mut command) in [
            ("LÖVE", love(&screen)),
            ("title screen", cavein(&screen, "")),
            ("the dungeon", cavein(&screen, "play dungeon")),
        ] {
            screen.until(Instant::now(), || !has_a_picture(&screen));
            let began = Instant::now();
            let Some(_running) = Screen::start(&mut command) else { continue };
            times.entry(name).or_default().push(screen.until(began, || has_a_picture(&screen)));
        }
    }
    times.into_iter().for_each(|(name, times)| println!("first picture, {name}: {}", spread(times)));
}

pub(crate) fn reload() {
    let screen = Screen::new();
    let board = screen.path("mod/content/entrapment/boards/classic.toml");
    std::fs::create_dir_all(board.parent().expect("a folder")).expect("a mod");
    let save = |hole: bool| {
        std::fs::write(&board, format!("map = '''\n....\n.{}..\n....\n....\n'''", if hole { '#' } else { '.' }))
            .expect("a save")
    };
    save(false);
    let _running = Screen::start(&mut cavein(&screen, "play entrapment --mod mod"));
    sleep(Duration::from_secs(3));
    let times = (0..40).map(|number| {
        let (before, began) = (screen.row(345, 380..440), Instant::now());
        save(number % 2 == 0);
        let took = screen.until(began, || screen.row(345, 380..440) != before);
        sleep(Duration::from_millis(450));
        took
    });
    println!("save to visible change: {}", spread(times.collect()));
}

pub(crate) fn frames() {
    for game in ["entrapment", "dungeon"] {
        let screen = Screen::new();
        let landmarks = || {
            serde_json::from_slice::<Value>(&std::fs::read(screen.path("landmarks")).unwrap_or_default())
                .unwrap_or_default()
        };
        let solved =
            cavein(&screen, &format!("solve {game} --seed 1 --json")).output().expect("the solver runs").stdout;
        let solved: Value = serde_json::from_slice(&solved).expect("JSON");
        let _running = Screen::start(
            cavein(&screen, &format!("play {game} --seed 1")).env("CAVEIN_LANDMARKS", screen.path("landmarks")),
        );
        sleep(Duration::from_secs(2));
        let mut times = BTreeMap::new();
        for wish in solved["moves"].as_array().expect("moves").iter().take(14).filter_map(Value::as_str) {
            let key = ["nw", "n", "ne", "sw", "s", "se"].iter().position(|way| *way == wish);
            let at = &landmarks()["cells"][wish];
            screen.xdotool(&key.map_or_else(
                || format!("mousemove {} {} click 1", at[0].as_f64().unwrap_or(0.0), at[1].as_f64().unwrap_or(0.0)),
                |key| format!("mousemove 5 500 key {} space", key + 1),
            ));
            for _ in 0..80 {
                let frame = landmarks();
                times.extend(frame["frame"].as_u64().zip(frame["frame_ms"].as_f64()));
                sleep(Duration::from_millis(12));
            }
        }
        println!("frame during play, {game}: {}", spread(times.into_values().collect()));
    }
}

pub(crate) fn idle() {
    let screen = Screen::new();
    for (name, mut command, wait) in [
        ("LÖVE", love(&screen), 2),
        ("the dungeon", cavein(&screen, "play dungeon"), 10),
        ("Entrapment", cavein(&screen, "play entrapment"), 30),
    ] {
        let Some(running) = Screen::start(&mut command) else { continue };
        sleep(Duration::from_secs(wait));
        println!(
            "{wait} s after the last input, {name}: {:.1}% of a core, {} MiB",
            running.load(Duration::from_secs(5)),
            running.mebibytes()
        );
    }
}
