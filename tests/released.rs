//! Files that people already have. The samples under released/ are never edited: if one of these fails, the change
//! has broken a save, a mod or a shared seed.

use std::path::PathBuf;

use cavein_host::content::Command;
use cavein_host::editing::Draft;
use cavein_host::store::{Clearing, Home};
use serde_json::Value;

mod support;

use support::{Desk, Run, items, repository, text, texts};

fn sample(path: &str) -> PathBuf {
    repository().join("tests/released").join(path)
}

fn json(path: &str) -> Value {
    serde_json::from_slice(&std::fs::read(sample(path)).unwrap()).unwrap()
}

fn run_with_the_mod(desk: &Desk, arguments: &str) -> Run {
    Run::start(desk.command(&format!("run {arguments} --json --mod")).arg(sample("mod")))
}

/// A later release may add fields.
#[track_caller]
fn assert_holds(state: &Value, recorded: &Value) {
    for (name, value) in recorded.as_object().unwrap() {
        assert_eq!(&state[name], value, "{name}");
    }
}

const GAMES: [&str; 3] = ["entrapment", "dungeon", "pond"];

#[test]
fn the_sample_mod_still_passes_check() {
    let output = Desk::new().command("check").arg(sample("mod")).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
}

#[test]
fn recorded_games_play_out_the_same() {
    for game in GAMES {
        let (desk, recorded) = (Desk::new(), json(&format!("games/{game}.json")));
        let mut run = run_with_the_mod(&desk, text(&recorded["arguments"]));
        for (command, kinds) in texts(&recorded["commands"]).iter().zip(items(&recorded["events"])) {
            let happened: Vec<&str> =
                items(&run.send(command)["events"]).iter().map(|event| text(&event["kind"])).collect();
            assert_eq!(happened, texts(kinds), "{game}: {command}");
        }
        assert_holds(run.state(), &recorded["state"]);
    }
}

#[test]
fn saves_of_version_1_open_whole_without_their_mod() {
    for game in GAMES {
        let desk = Desk::new();
        let mut run =
            Run::start(desk.command(&format!("run {game} --json --open")).arg(sample(&format!("saves/{game}-1.toml"))));
        let opened = run.state().clone();
        assert_holds(&opened, &json(&format!("games/{game}.json"))["state"]);
        run.play("undo");
        assert_ne!(run.state(), &opened);
        run.play("redo");
        assert_eq!(run.state(), &opened);
    }
}

#[test]
fn each_seed_in_the_catalogue_deals_what_it_did() {
    for (arguments, dealt) in json("seeds.json").as_object().unwrap() {
        let desk = Desk::new();
        let mut run = run_with_the_mod(&desk, arguments);
        let state = &run.send("look")["state"];
        let words: Vec<&str> = match state["rooms"].as_object() {
            Some(rooms) => [&state["elgae"], &state["tarumod"]].into_iter().chain(rooms.values()).map(text).collect(),
            None => items(&state["holes"]).iter().map(text).collect(),
        };
        assert_eq!(words.join(" "), text(dealt), "{arguments}");
    }
}

#[test]
fn settings_scores_and_drafts_of_version_1_open_whole() {
    let (desk, mut notices) = (Desk::new(), Vec::new());
    for file in ["settings.toml", "scores.toml", "drafts/dungeon.toml"] {
        desk.write(&format!("home/{file}"), std::fs::read(sample("home").join(file)).unwrap());
    }
    let home = Home::at(&desk.path("home"));

    let settings = home.settings().sync(&mut notices);
    assert_eq!((settings.name.as_str(), settings.reduced_motion), ("Elgae \"the\" #1", true));
    assert_eq!((settings.ambience, settings.music), (60, 50));
    assert!(settings.disabled_mods.contains("isolation"));
    assert_eq!(settings.keys[&Command::Jump].iter().map(ToString::to_string).collect::<Vec<_>>(), ["Ctrl+J", "J", "B"]);

    let scores = home.scores().sync(&mut notices);
    let best = &scores.tables()["dungeon/5349b6105cbbcfae"][0];
    assert_eq!((&best.name, best.score, best.stage, best.seed.0), (&settings.name, 405, 7, 292_245_394));
    assert_eq!(scores.clearing("entrapment", "gauntlet-01"), Some(Clearing::Unaided));

    let draft = Draft::recover(&home, "dungeon", &mut notices).unwrap();
    assert_eq!((draft.id.as_str(), draft.sketch.starts["elgae"].to_string()), ("lesson", "a2".into()));
    assert_ne!(Some(draft.sketch), draft.began_from);
    assert_eq!(notices, []);
}

#[test]
fn the_same_rules_name_the_same_table_of_scores() {
    let base = cavein_host::Base::embedded(&[]).or_checkout();
    let installed = cavein_host::Installed::AsNeeded;
    let sources =
        cavein_host::Sources { base, mods_folder: None, installed, named: vec![sample("mod")], language: None };
    let pack = cavein_host::Pack::load(&sources).0;
    assert_eq!(pack.games["dungeon"].usual_rule_set().unwrap(), "5349b6105cbbcfae");
}
