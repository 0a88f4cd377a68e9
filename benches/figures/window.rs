//! The real window under Xvfb, timed by the pixels on the screen, beside LÖVE where that is installed.

use std::collections::{BTreeMap, HashSet};
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::display::Display;
use crate::support::{Desk, Process};
use crate::{cavein, spread};

const LOVE_SCENE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/figures/love");
const STARTS: usize = 11;

fn screen() -> (Display, Desk) {
    (Display::of_size(1280, 800).expect("Xvfb and its tools are installed"), Desk::new())
}

fn love() -> Command {
    let mut command = Command::new("love");
    command.arg(LOVE_SCENE);
    command
}

/// `None` if the program is not installed.
fn start(screen: &Display, command: &mut Command) -> Option<Process> {
    screen.connect(command).stdout(Stdio::null()).stderr(Stdio::null()).spawn().ok().map(Process)
}

/// The milliseconds from `began` until `seen` holds.
fn until(began: Instant, seen: impl Fn() -> bool) -> f64 {
    while !seen() {
        assert!(began.elapsed() < Duration::from_secs(20), "the screen never changed");
        sleep(Duration::from_micros(500));
    }
    began.elapsed().as_secs_f64() * 1000.0
}

/// The share of one core that a process uses over this long, in per cent.
fn load(process: &Process, period: Duration) -> f64 {
    let ticks = || {
        let statistics = std::fs::read_to_string(format!("/proc/{}/stat", process.0.id())).unwrap_or_default();
        statistics.split(' ').skip(13).take(2).filter_map(|field| field.parse::<f64>().ok()).sum::<f64>()
    };
    let before = ticks();
    sleep(period);
    (ticks() - before) / period.as_secs_f64()
}

/// A blank or cleared window has one colour across its middle.
fn has_a_picture(screen: &Display) -> bool {
    screen.row(400, 0..1280).into_iter().collect::<HashSet<_>>().len() > 2
}

pub(crate) fn first_picture() {
    let (screen, desk) = screen();
    let mut times: BTreeMap<&str, Vec<f64>> = BTreeMap::new();
    for _ in 0..STARTS {
        for (name, mut command) in
            [("LÖVE", love()), ("title screen", cavein(&desk, "")), ("the dungeon", cavein(&desk, "play dungeon"))]
        {
            until(Instant::now(), || !has_a_picture(&screen));
            let began = Instant::now();
            let Some(_running) = start(&screen, &mut command) else { continue };
            times.entry(name).or_default().push(until(began, || has_a_picture(&screen)));
        }
    }
    for (name, times) in times {
        println!("first picture, {name}: {}", spread(times));
    }
}

pub(crate) fn reload() {
    let (screen, desk) = screen();
    let board = desk.path("mod/content/entrapment/boards/classic.toml");
    std::fs::create_dir_all(board.parent().expect("a folder")).expect("a mod");
    let save = |hole: bool| {
        std::fs::write(&board, format!("map = '''\n....\n.{}..\n....\n....\n'''", if hole { '#' } else { '.' }))
            .expect("a save")
    };
    save(false);
    let _running = start(&screen, &mut cavein(&desk, "play entrapment --mod mod"));
    sleep(Duration::from_secs(3));
    let times = (0..40).map(|number| {
        let (before, began) = (screen.row(345, 380..440), Instant::now());
        save(number % 2 == 0);
        let took = until(began, || screen.row(345, 380..440) != before);
        sleep(Duration::from_millis(450));
        took
    });
    println!("save to visible change: {}", spread(times.collect()));
}

fn landmarks(desk: &Desk) -> Value {
    serde_json::from_slice(&std::fs::read(desk.path("landmarks")).unwrap_or_default()).unwrap_or_default()
}

/// Each game's opening, by way of Help's last item.
pub(crate) fn scenes() {
    for game in ["dungeon", "dungeon-descent"] {
        let (screen, desk) = screen();
        let mut command = cavein(&desk, &format!("play {game} --seed 1"));
        let _running = start(&screen, command.env("CAVEIN_LANDMARKS", desk.path("landmarks")));
        sleep(Duration::from_secs(2));
        screen.xdotool("mousemove 5 500 key --delay 100 F10 Left Up Return");
        let is_scene = |frame: &Value| frame["texts"].to_string().contains("Skip ▸");
        until(Instant::now(), || is_scene(&landmarks(&desk)));
        let mut times = BTreeMap::new();
        while let Some(frame) = Some(landmarks(&desk)).filter(is_scene) {
            times.extend(frame["frame"].as_u64().zip(frame["frame_ms"].as_f64()));
            sleep(Duration::from_millis(12));
        }
        println!("frame of a cut-scene, {game}: {}", spread(times.into_values().collect()));
    }
}

pub(crate) fn frames() {
    for game in ["entrapment", "dungeon"] {
        let (screen, desk) = screen();
        let landmarks = || landmarks(&desk);
        let solved = cavein(&desk, &format!("solve {game} --seed 1 --json")).output().expect("the solver runs").stdout;
        let solved: Value = serde_json::from_slice(&solved).expect("JSON");
        let _running = start(
            &screen,
            cavein(&desk, &format!("play {game} --seed 1")).env("CAVEIN_LANDMARKS", desk.path("landmarks")),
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
    let (screen, desk) = screen();
    for (name, mut command, wait) in [
        ("LÖVE", love(), 2),
        ("the dungeon", cavein(&desk, "play dungeon"), 10),
        ("Entrapment", cavein(&desk, "play entrapment"), 30),
    ] {
        let Some(running) = start(&screen, &mut command) else { continue };
        sleep(Duration::from_secs(wait));
        println!(
            "{wait} s after the last input, {name}: {:.1}% of a core, {:.0} MiB",
            load(&running, Duration::from_secs(5)),
            running.mebibytes("VmRSS")
        );
    }
}
