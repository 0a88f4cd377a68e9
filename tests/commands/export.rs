//! `cavein export`, and the programs that it makes.
#![cfg(unix)]

use std::process::Command;

use serde_json::Value;

use crate::support::{BINARY, Desk, Outcome, assert_mentions, items, text};

/// From an empty folder, as a friend would.
fn run(desk: &Desk, program: &str, arguments: &str) -> Outcome {
    std::fs::create_dir_all(desk.path("empty")).unwrap();
    let mut command = Command::new(desk.path(program));
    command.args(arguments.split(' ')).current_dir(desk.path("empty")).env_clear().env("HOME", desk.path("friend"));
    Outcome::of(&mut command, b"")
}

fn games(desk: &Desk, program: &str) -> Vec<String> {
    let listed: Value = serde_json::from_str(&run(desk, program, "list --json").out).unwrap();
    items(&listed).iter().map(|game| text(&game["id"]).to_owned()).collect()
}

#[test]
fn an_export_is_its_mod_s_game_alone_and_can_be_modded() {
    let desk = Desk::new();
    desk.succeed("mod new pond --game");
    desk.write("pond/mod.toml", "name = 'The Pond'\nversion = '2.0.0'\nexport.credits = 'Thanks to the frogs.'\n");
    desk.write("pond/LICENSE", "Do as you like with the pond.");
    desk.succeed("export pond --out game");
    std::fs::remove_dir_all(desk.path("pond")).unwrap();
    assert_eq!(games(&desk, "game"), ["pond"]);
    assert_mentions(&run(&desk, "game", "solve pond").expect(0), &["e, "]);
    assert_mentions(&run(&desk, "game", "--version").expect(0), &["pond 2.0.0"]);
    assert_mentions(&run(&desk, "game", "licences").expect(0), &["the frogs", "as you like", "Cave-In", "luau"]);
    run(&desk, "game", "run dungeon").expect(2);
    assert_mentions(&run(&desk, "game", "edit pond").expect(2), &["no workbench"]);

    desk.write("rich/content/pond/rules.toml", "values.cookie_points = 500\n");
    assert!(!run(&desk, "game", "mod install ../rich").expect(0).contains("warning"));
    assert!(desk.path("friend/.local/share/pond/mods").exists() || !cfg!(target_os = "linux"));
    assert_mentions(&run(&desk, "game", "mod show pond/rules.toml").expect(0), &["500"]);
    assert_eq!(run(&desk, "game", "mod list --json").out.matches("\"id\"").count(), 1);

    let bytes = std::fs::read(desk.path("game")).unwrap();
    let mut changed = bytes.clone();
    changed[bytes.len() - 500] ^= 1;
    for damaged in [&changed[..], &bytes[..bytes.len() - 2000]] {
        std::fs::write(desk.path("game"), damaged).unwrap();
        assert_mentions(&run(&desk, "game", "list").expect(1), &["this program is damaged"]);
    }
}

#[test]
fn a_campaign_goes_beside_an_unchanged_program_with_what_it_depends_on() {
    let desk = Desk::new();
    desk.succeed("mod new pond --game");
    desk.succeed("mod new lake --extends pond --mod pond");
    desk.succeed(&format!("export lake --mod pond --out lake.bin --beside --runtime {BINARY}"));
    assert!(std::fs::read(desk.path("lake.bin")).unwrap() == std::fs::read(BINARY).unwrap());
    assert!(desk.path("lake.bin.cavein").exists());
    assert_eq!(games(&desk, "lake.bin"), ["lake"]);
    run(&desk, "lake.bin", "run lake").expect(0);
}

#[test]
fn what_cannot_be_exported_is_refused_and_nothing_is_replaced() {
    let desk = Desk::with_mod(&[("content/dungeon/rules.toml", "expert_seconds = 5\n")]);
    assert_mentions(&desk.fail("export m --out game"), &["no game or campaign of its own"]);
    desk.succeed("mod new pond --game");
    desk.write("notes", "mine");
    assert_mentions(&desk.fail("export pond --out notes"), &["is not replaced"]);
    assert_mentions(&desk.fail("export pond --out game --runtime notes"), &["not a Cave-In program"]);
    desk.write("pond/content/pond/rules.toml", "grid = 'round'\n");
    assert_mentions(&desk.fail("export pond --out game"), &["rules.toml:1"]);
    assert!(desk.read("notes") == "mine" && !desk.path("game").exists());
}
