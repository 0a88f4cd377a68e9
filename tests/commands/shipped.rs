//! What is released: the binary on its own, the base game and the example mods.

use crate::support::{Desk, Outcome, repository};

#[test]
fn the_base_game_passes_a_strict_check() {
    let desk = Desk::new();
    Outcome::of(desk.command("check --strict").current_dir(repository()), b"").expect(0);
}

#[test]
fn every_example_mod_passes_a_strict_check() {
    let desk = Desk::new();
    let entries = std::fs::read_dir(repository().join("mods")).unwrap().map(|entry| entry.unwrap().path());
    let folders: Vec<_> = entries.filter(|path| path.is_dir()).collect();
    assert!(!folders.is_empty());
    for folder in folders {
        Outcome::of(desk.command("check --strict").arg(folder), b"").expect(0);
    }
}

#[test]
#[cfg(unix)]
fn the_binary_alone_plays_both_games_from_the_root_folder() {
    let desk = Desk::new();
    std::fs::copy(crate::support::BINARY, desk.path("cavein")).unwrap();
    let alone = |arguments: &[&str]| {
        let mut command = std::process::Command::new(desk.path("cavein"));
        command.args(arguments).current_dir("/").env_clear().env("CAVEIN_HOME", desk.path("home"));
        command
    };
    for game in ["entrapment", "dungeon"] {
        let mut run = crate::support::Run::start(&mut alone(&["run", game, "--json"]));
        run.play(&run.legal()[0]);
        assert_eq!(run.problems(), "");
    }
    Outcome::of(&mut alone(&["check", "--strict"]), b"").expect(0);
}
