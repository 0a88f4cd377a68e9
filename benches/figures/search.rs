//! The search for Lua games, measured through the commands. `CAVEIN_BASELINE` may name an older binary to run beside it.

use std::process::Command;
use std::time::Instant;

use serde_json::Value;

use crate::cavein;
use crate::support::{Desk, Outcome, Run, items, repository, text};

const SECONDS_A_LEVEL: &str = "10";

const SMALL_LEVEL: &str = "#######\n#     #\n# $ . #\n#@ #  #\n# $ . #\n#######\n";

/// The same arguments for this build and for the baseline, if there is one.
fn both(desk: &Desk, arguments: &str) -> Vec<(&'static str, Command)> {
    let mut commands = vec![("now", cavein(desk, arguments))];
    if let Some(baseline) = std::env::var_os("CAVEIN_BASELINE") {
        let mut command = Command::new(baseline);
        command.args(arguments.split_whitespace()).current_dir(desk.path("")).env("CAVEIN_HOME", desk.path("home"));
        commands.push(("baseline", command));
    }
    commands
}

fn seconds<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let began = Instant::now();
    let result = work();
    (began.elapsed().as_secs_f64(), result)
}

fn with_mod(folder: &str) -> Desk {
    let desk = Desk::new();
    desk.copy_in(folder, "m");
    desk
}

fn python(script: &str) -> Command {
    let mut command = Command::new("python3");
    command.arg(repository().join("benches/figures").join(script));
    command
}

pub(crate) fn states() {
    let desk = with_mod("tests/search");
    let mut states = 0.0;
    for (which, mut command) in both(&desk, "solve warehouse --mod m --json") {
        let (took, outcome) = seconds(|| Outcome::of(&mut command, b""));
        let answer: Value = serde_json::from_str(&outcome.out).expect("an answer");
        assert_eq!(answer["result"], "impossible");
        states = answer["states"].as_f64().unwrap_or(states);
        println!("plain Sokoban, {which}: {states} states in {took:.2} s, {:.0} a second", states / took);
    }
    let mut by_hand = python("sokoban.py");
    let (took, outcome) =
        seconds(|| Outcome::of(by_hand.arg(desk.path("m/content/warehouse/levels/sealed.toml")), b""));
    assert_eq!(outcome.out.trim().parse(), Ok(states));
    println!("plain Sokoban, by hand in Python: {took:.2} s, {:.0} a second", states / took);
}

/// The starter game on a board whose last cookie is walled off, so that every search runs to its limit.
fn starter(side: usize) -> Desk {
    let desk = Desk::new();
    desk.succeed("mod new m --game");
    let mut rows = vec![".".repeat(side); side];
    rows[0].replace_range(..1, "@");
    rows[side - 2].replace_range(side - 1.., "#");
    rows[side - 1].replace_range(side - 2.., "#*");
    desk.edit("content/m/levels/wide.toml", format!("map = '''\n{}\n'''", rows.join("\n")));
    desk
}

pub(crate) fn hints() {
    for side in [8, 20, 64] {
        let desk = starter(side);
        // The release needs over 20 GB for the largest.
        for (which, mut command) in both(&desk, "run m --mod m --map wide --json").into_iter().take(2 - side / 64) {
            let mut run = Run::start(&mut command);
            let (took, _) = seconds(|| run.send("hint").clone());
            println!(
                "a hopeless hint at {side}x{side}, {which}: {took:.2} s, {:.0} MiB",
                run.process.mebibytes("VmHWM")
            );
        }
    }
}

pub(crate) fn history() {
    let desk = starter(64);
    // With a floor that only cracks, a game can outlast its cells.
    let rules = desk.read("m/scripts/m/rules.lua").replace("to, \"gap\", \"ice\"", "to, \"start\", \"ice\"");
    desk.edit("scripts/m/rules.lua", rules);
    let lap = ["e", "s", "w", "n"].map(|wish| [wish; 50]).concat();
    for (which, mut command) in both(&desk, "run m --mod m --map wide --json") {
        let moves = if which == "now" { 10_000 } else { 500 };
        let mut run = Run::start(&mut command);
        for wish in lap.iter().cycle().take(moves) {
            run.play(wish);
            run.replies.drain(..run.replies.len() - 1);
        }
        let memory = run.process.mebibytes("VmHWM");
        run.play(&format!("save {which}.toml"));
        let undos = (0..50).map(|_| 1000.0 * seconds(|| run.play("undo")).0).collect();
        println!("{moves} moves at 64x64, {which}: {memory:.0} MiB; undo and its JSON: {}", crate::spread(undos));
    }
    let (took, _) = seconds(|| Run::start(&mut cavein(&desk, "run m --mod m --open now.toml --json")));
    println!("opening those 10000 moves: {took:.1} s");
}

pub(crate) fn four() {
    let desk = with_mod("tests/search");
    for (which, mut command) in both(&desk, "run four --mod m --seed 1 --strength eight --json") {
        let mut run = Run::start(&mut command);
        let mut replies = Vec::new();
        for opening in run.legal() {
            replies.push(1000.0 * seconds(|| run.play(&opening)).0);
            run.play("undo");
        }
        println!("Connect Four, the reply to each first move at depth 8, {which}: {}", crate::spread(replies));
    }
}

/// Takes the path of a collection of Sokoban levels from the arguments, and otherwise uses the example's own.
pub(crate) fn collection() {
    let desk = with_mod("mods/crates");
    let path = std::env::args().skip(1).find(|argument| std::path::Path::new(argument).is_file());
    if let Some(path) = &path {
        desk.edit("content/crates/levels/given.txt", std::fs::read(path).expect("the collection"));
    }
    let games = desk.json("list --mod m");
    let crates = items(&games).iter().find(|game| game["id"] == "crates").expect("the game");
    let ids = items(&crates["levels"]).iter().map(|level| text(&level["id"]));
    let ids: Vec<&str> = ids.filter(|id| path.is_none() || id.starts_with("given-")).collect();
    let (mut times, mut unsolved) = (Vec::new(), Vec::new());
    for id in &ids {
        let solve = cavein(&desk, &format!("solve crates --mod m --map {id} --budget 1000000000"));
        let mut limited = Command::new("timeout");
        limited.arg(SECONDS_A_LEVEL).arg(solve.get_program()).args(solve.get_args());
        limited.current_dir(desk.path("")).env("CAVEIN_HOME", desk.path("home"));
        let (took, outcome) = seconds(|| Outcome::of(&mut limited, b""));
        if outcome.out.starts_with("winnable") {
            times.push(1000.0 * took);
        } else {
            unsolved.push(id.trim_start_matches("given-"));
        }
    }
    println!("Sokoban at {SECONDS_A_LEVEL} s a level: {} of {} solved, not {unsolved:?}", times.len(), ids.len());
    println!("those solved: {}", crate::spread(times));
}

pub(crate) fn open_spiel() {
    if !Command::new("python3").args(["-c", "import pyspiel"]).output().is_ok_and(|output| output.status.success()) {
        println!("skipped: the match against OpenSpiel needs `pip install open-spiel`");
        return;
    }
    let desk = with_mod("tests/search");
    let rules = desk.read("m/scripts/four/rules.lua").replace("return hooks", "hooks.evaluate = nil\nreturn hooks");
    desk.edit("scripts/four/rules.lua", rules);
    let mut referee = python("open_spiel_match.py");
    referee.arg(cavein(&desk, "").get_program()).current_dir(desk.path("")).env("CAVEIN_HOME", desk.path("home"));
    assert!(referee.status().expect("Python runs").success());
}

/// On a small Sokoban level whose rules give the search no help, and on one of Crates, whose rules do.
pub(crate) fn suggestions() {
    let plain = with_mod("tests/search");
    plain.edit("content/warehouse/levels/small.toml", format!("map = '''\n{}'''", SMALL_LEVEL.replace(' ', "-")));
    let crates = with_mod("mods/crates");
    crates.edit("content/crates/levels/small.toml", format!("map = '''\n{SMALL_LEVEL}'''"));
    for (desk, game) in [(plain, "warehouse"), (crates, "crates")] {
        let mut command = cavein(&desk, &format!("suggest {game} --map small --mod m --count 10 --threads 2"));
        let (took, outcome) = seconds(|| Outcome::of(&mut command, b""));
        let assessed = outcome.out.lines().find_map(|line| line.strip_prefix("# Candidates assessed: "));
        let assessed: f64 = assessed.and_then(|count| count.parse().ok()).expect("a count");
        println!("suggestions, {game}: {assessed} candidates in {took:.2} s, {:.0} a second", assessed / took);
    }
}
