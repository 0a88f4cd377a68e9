//! Saves with added squares, rooms and powers, levels in a row, secrets and seats; a player's record and desktop; a
//! campaign and an export. As with the other samples under released/, they are never edited.

use std::process::Command;

use cavein_host::store::{Home, Placement};
use serde_json::Value;

mod support;

use support::{BINARY, Desk, Run, repository, texts};

#[track_caller]
fn assert_holds(state: &Value, recorded: &Value) {
    for (name, value) in recorded.as_object().unwrap() {
        assert_eq!(&state[name], value, "{name}");
    }
}

#[test]
fn saves_with_added_kinds_open_and_play_the_same_without_their_mod() {
    for game in ["rink", "vault", "dungeon-descent", "wick", "haggle"] {
        let (desk, samples) = (Desk::new(), repository().join("tests/released"));
        let recorded = std::fs::read(samples.join(format!("games/{game}.json"))).unwrap();
        let recorded: Value = serde_json::from_slice(&recorded).unwrap();
        let save = samples.join(format!("saves/{game}-1.toml"));
        let mut run = Run::start(desk.command(&format!("run {game} --json --open")).arg(save));
        assert_holds(run.state(), &recorded["state"]);

        let moves = texts(&recorded["commands"]);
        assert_holds(&run.play(&vec!["undo"; moves.len()].join(",")), &recorded["start"]);
        assert_holds(&run.play(&vec!["redo"; moves.len()].join(",")), &recorded["state"]);
    }
}

#[test]
fn a_lua_game_keeps_its_table_of_scores_whatever_becomes_of_the_engine_s_library() {
    let (desk, samples) = (Desk::new(), repository().join("tests/released"));
    Run::start(desk.command("run pond --json --mod").arg(samples.join("mod"))).play("save now.toml");
    let rule_set = |save: String| save.lines().find(|line| line.starts_with("rule_set")).unwrap().to_owned();
    let released = std::fs::read_to_string(samples.join("saves/pond-1.toml")).unwrap();
    assert_eq!(rule_set(desk.read("now.toml")), rule_set(released));
}

#[test]
fn statistics_and_memory_of_version_1_open_whole() {
    let (desk, mut notices) = (Desk::new(), Vec::new());
    desk.copy_in("tests/released/progress", "home");
    let home = Home::at(&desk.path("home"));
    let scores = home.scores().sync(&mut notices);
    let record = scores.record("dungeon-descent").unwrap();
    assert_eq!((record.played, record.levels, record.moves), (1, 1, 12));
    let memory = serde_json::to_value(home.memories().sync(&mut notices).of("dungeon-descent")).unwrap();
    assert_eq!(memory["facts"]["deepest_level"], serde_json::json!({"value": 4.0, "on": "2026-12-29"}));
    assert_eq!(notices, []);
}

#[track_caller]
fn assert_plays_as_recorded(command: &mut Command, recording: &str) {
    let recorded = std::fs::read(repository().join(format!("tests/released/games/{recording}.json"))).unwrap();
    let recorded: Value = serde_json::from_slice(&recorded).unwrap();
    let mut run = Run::start(command);
    for wish in texts(&recorded["commands"]) {
        run.send(&wish);
    }
    assert_holds(run.state(), &recorded["state"]);
}

#[test]
fn a_campaign_with_a_room_and_a_power_of_its_own_checks_and_plays_the_same() {
    let desk = Desk::new();
    desk.copy_in("tests/released/belfry", "belfry");
    desk.succeed("check belfry");
    assert_plays_as_recorded(&mut desk.command("run belfry --mod belfry --seed 1 --json"), "belfry");
}

#[test]
fn an_exported_game_s_mod_runs_beside_today_s_program() {
    let desk = Desk::new();
    desk.copy_in("tests/released/export", "game");
    let program = desk.path("game/wick").with_extension(std::env::consts::EXE_EXTENSION);
    // A link, unlike a copy, cannot be found busy by another test's fork.
    std::fs::hard_link(BINARY, &program).or_else(|_| std::fs::copy(BINARY, &program).map(drop)).unwrap();
    let mut command = Command::new(program);
    command.args(["run", "wick", "--seed", "1", "--json"]).env("CAVEIN_HOME", desk.path("home"));
    assert_plays_as_recorded(&mut command, "wick-export");
}

#[test]
fn a_window_s_place_and_a_gamepad_s_buttons_of_version_1_open_whole() {
    let (desk, mut notices) = (Desk::new(), Vec::new());
    desk.copy_in("tests/released/desktop", "home");
    let home = Home::at(&desk.path("home"));
    assert_eq!(home.placement().sync(&mut notices), Placement { size: Some([700, 500]), corner: Some([120, 70]) });
    let pad = home.settings().sync(&mut notices).pad;
    assert_eq!(serde_json::to_value(pad).unwrap(), serde_json::json!({"hint": [], "undo": ["lb", "y"]}));
    assert_eq!(notices, []);
}
