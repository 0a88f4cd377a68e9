//! Testers' saves in a mod, which `check` replays.

use crate::fixtures::lua_game;
use crate::support::{Desk, Run, assert_mentions, items, text};

const LEVEL: &str = "content/m/levels/bend.toml";

fn draw(desk: &Desk, rows: &str) {
    desk.edit(LEVEL, format!("map = '''\n{}\n'''", rows.replace(' ', "\n")));
}

/// A tester has won by the only way, round a wall.
fn tested() -> Desk {
    let desk = lua_game();
    draw(&desk, "@#* .#. ...");
    let mut run = Run::start(&mut desk.command("run m --map bend --mod m --json"));
    assert_eq!(run.play("s,s,e,e,n,n")["status"], "won");
    run.play("save ada.toml");
    desk.edit("playtests/ada.toml", desk.read("ada.toml"));
    desk
}

fn warnings(desk: &Desk) -> String {
    let report = desk.json("check m");
    let line = |problem: &serde_json::Value| format!("{}: {}\n", text(&problem["file"]), text(&problem["cause"]));
    items(&report["problems"]).iter().map(line).collect()
}

#[test]
fn check_says_what_an_edit_has_done_to_a_playtest() {
    let desk = tested();
    assert_eq!(warnings(&desk), "");

    draw(&desk, "@.* .#. ...");
    assert_mentions(&warnings(&desk), &["bend", "shortcut", "6 moves to 2"]);

    draw(&desk, "@#* .#. .#.");
    assert_mentions(&warnings(&desk), &["become impossible", "plays differently from move 2 (s)"]);

    draw(&desk, "@.* ##. ...");
    assert_mentions(&warnings(&desk), &["Move 1 (s) is now refused"]);
    desk.cavein("check m --strict").expect(1);
}

#[test]
fn a_file_that_is_no_save_is_named_and_stops_nothing() {
    let desk = tested();
    let whole = desk.read("ada.toml");
    desk.edit("playtests/cut.toml", &whole[..whole.len() / 2]);
    assert_mentions(&warnings(&desk), &["cut.toml"]);
    desk.succeed("solve m --map bend --mod m");
}

#[test]
fn playtests_are_not_shared_with_the_mod() {
    let desk = tested();
    desk.succeed("mod pack m --out m.zip");
    let zip = zip::ZipArchive::new(std::fs::File::open(desk.path("m.zip")).unwrap()).unwrap();
    let names = format!("{:?}", zip.file_names().collect::<Vec<_>>());
    assert!(names.contains("bend.toml") && !names.contains("ada.toml"), "{names}");
}
