//! Writes that are cut off half way, by a full disk or by the process being killed.
//!
//! A limit on the size of files does both at a known byte: a write past it kills the process or, if the signal is
//! ignored, fails as it would on a full disk.
#![cfg(unix)]

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use crate::fixtures::{BOARD, board};
use crate::support::{BINARY, Desk, Run, assert_mentions};

/// Room for 512 bytes in any file.
const KILLED: &str = "ulimit -c 0; ulimit -f 1";
const DISK_FULL: &str = "trap '' XFSZ; ulimit -f 1";

fn limited(desk: &Desk, limit: &str, arguments: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", &format!("{limit}; exec \"$0\" {arguments}"), BINARY]);
    command.current_dir(desk.path("")).env("CAVEIN_HOME", desk.path("home"));
    command
}

/// Through pipes, which the limit does not touch.
fn output(desk: &Desk, limit: &str, arguments: &str) -> Output {
    limited(desk, limit, arguments).stdin(Stdio::null()).output().unwrap()
}

fn files_under(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = |path: PathBuf| match std::fs::read(&path) {
        Ok(bytes) => [(path, bytes)].into(),
        Err(_) => files_under(&path),
    };
    paths.flat_map(files).collect()
}

/// Each of `WRITERS` would replace a file on this desk with one of more than 512 bytes.
fn crowded_desk() -> Desk {
    let desk = Desk::with_mod(&[(BOARD, &board(30, 30))]);
    desk.succeed("mod install m");
    desk.edit(BOARD, board(40, 30));
    desk.edit("README.md", (0..900).map(|number| number.to_string()).collect::<String>());
    desk.edit("content/languages/de.toml", "name = 'Deutsch'\n");
    desk.write(
        "home/settings.toml",
        format!("format = 'cavein settings'\nversion = 1\nname = '{}'\n[end]", "n".repeat(600)),
    );
    desk.run("dungeon --seed 1").play("save game.toml");
    for file in ["m.zip", "shot.png", "curve.svg"] {
        desk.write(file, "the earlier one");
    }
    desk.write("commands", "look\nsave game.toml\n");
    desk
}

const WRITERS: [(&str, &str); 6] = [
    ("mod disable m", "settings.toml"),
    ("mod install m", "home/mods"),
    ("mod pack m --out m.zip", "m.zip"),
    ("mod translate de m", "de.toml"),
    ("shot entrapment --size 160x160 --out shot.png", "shot.png"),
    ("sim dungeon --bot random --games 2 --chart curve.svg", "curve.svg"),
];

#[test]
fn being_killed_half_way_through_a_write_loses_nothing() {
    let desk = crowded_desk();
    let before = files_under(&desk.path(""));
    for arguments in WRITERS.map(|(arguments, _)| arguments).into_iter().chain(["run dungeon < commands"]) {
        assert_eq!(output(&desk, KILLED, arguments).status.code(), None, "`{arguments}` should have been killed");
        let after = files_under(&desk.path(""));
        assert!(before.iter().all(|(path, bytes)| after.get(path) == Some(bytes)), "`{arguments}` changed a file");
    }
    // What was left half written gets in nobody's way.
    assert_eq!(desk.run("dungeon --open game.toml --mod m").problems(), "");
    for (arguments, _) in WRITERS {
        desk.succeed(arguments);
    }
}

#[test]
fn a_full_disk_is_reported_and_every_file_stays_as_it_was() {
    let desk = crowded_desk();
    let before = files_under(&desk.path(""));
    for (arguments, file) in WRITERS {
        let output = output(&desk, DISK_FULL, arguments);
        assert_eq!(output.status.code(), Some(1), "{arguments}");
        assert_mentions(&String::from_utf8_lossy(&output.stderr), &[file, "cannot be written"]);
        assert!(files_under(&desk.path("")) == before, "`{arguments}` changed or left a file");
    }
}

#[test]
fn a_save_refused_by_a_full_disk_costs_neither_the_old_save_nor_the_game() {
    let desk = crowded_desk();
    let earlier = desk.read("game.toml");
    let mut run = Run::start(&mut limited(&desk, DISK_FULL, "run dungeon --json"));
    run.play(&run.legal()[0]);
    assert_mentions(&run.refuse("save game.toml"), &["game.toml", "cannot be written"]);
    assert_eq!((desk.read("game.toml"), &run.state()["assisted"]), (earlier, &false.into()));
    run.play("undo");
}
