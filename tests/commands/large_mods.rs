//! What is not played costs nothing, and what is shared is held once.

use std::sync::atomic::Ordering::Relaxed;

use cavein_host::mods::{self, NotInstalled};
use cavein_host::store::Home;
use cavein_host::{Base, Installed, Library, Progress, Reload, Sources};

use crate::fixtures::*;
use crate::support::{Desk, assert_mentions};
#[cfg(target_os = "linux")]
use crate::support::{Run, wait_for};

const IMPOSSIBLE: &str = "[levels.6]\ncolumns = 13\nrows = 9\ncookies = 6\nbeams = 0.9\n";
const LUA_RULES: &str = "scripts/m/rules.lua";

fn sources(desk: &Desk, named: &[&str]) -> Sources {
    Sources {
        base: Base::embedded(&[]).or_checkout(),
        mods_folder: Some(desk.path("home/mods")),
        installed: Installed::AllBut([].into()),
        named: named.iter().map(|folder| desk.path(folder)).collect(),
        language: None,
    }
}

fn with_failing_setup(rules: &str) -> String {
    rules.replace("function hooks.setup(level)", "function hooks.setup(level) error('begun')")
}

#[test]
fn a_game_that_is_not_played_is_neither_dealt_nor_begun_except_by_check() {
    let desk = lua_game();
    desk.edit(LUA_RULES, with_failing_setup(&desk.read(&format!("m/{LUA_RULES}"))));
    desk.edit("scripts/dungeon/layout.lua", "return { lay_out = function() error('dealt') end }");
    assert_eq!(desk.run("entrapment --mod m").problems(), "");
    assert_mentions(&desk.fail("check m"), &["begun", "dealt"]);
}

#[test]
fn a_save_that_breaks_the_game_being_played_is_reported_and_the_game_goes_on() {
    let desk = lua_game();
    desk.edit(LEVELS, levels(7));
    let broken = with_failing_setup(&desk.read(&format!("m/{LUA_RULES}")));
    for (game, file, text) in [("m", LUA_RULES, broken.as_str()), ("dungeon", LEVELS, IMPOSSIBLE)] {
        let mut run = desk.run(&format!("{game} --mod m --seed 1"));
        let before = run.play(&run.legal()[0]);
        desk.edit(file, text);
        run.wait_until("the problem", |run| run.problems().contains(file));
        assert_eq!(run.play("undo,redo")["legal"], before["legal"]);
    }
}

#[test]
fn turning_to_a_game_that_cannot_be_dealt_leaves_out_the_file_at_fault() {
    let desk = Desk::with_mod(&[(LEVELS, IMPOSSIBLE)]);
    let mut library = Library::open(sources(&desk, &["m"]), || {});
    library.set_game("entrapment");
    assert_eq!((library.catch_up(), library.errors()), (None, Vec::new()));
    library.set_game("dungeon");
    assert_eq!(library.catch_up(), Some(Reload::Loaded));
    assert_mentions(&library.errors()[0].to_string(), &[LEVELS, "level 6"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_game_s_values_are_shared_by_its_levels() {
    let desk = lua_game();
    let words: Vec<String> = (0..12_000).map(|number| format!("word{number}")).collect();
    desk.edit("content/m/rules.toml", desk.read("m/content/m/rules.toml") + &format!("words = {words:?}\n"));
    for number in 0..500 {
        desk.write(&format!("m/content/m/levels/l{number}.toml"), format!("map = '@.*'\nvalues.own = {number}\n"));
    }
    let run = desk.run("m --mod m --map l7");
    assert_eq!(run.problems(), "");
    assert!(run.process.mebibytes("VmHWM") < 150.0);
}

#[test]
#[cfg(target_os = "linux")]
fn saves_beside_an_idle_game_do_not_pile_up() {
    // Each pack prints as it loads, which shows a reload without the game being asked anything.
    let script = |number: u32| {
        format!(
            "local hoard = ('x'):rep(1e7) print('load {number}.') return {{ speak = function() return hoard:sub(1, 1) end }}"
        )
    };
    let desk = Desk::with_mod(&[(TAUNTS, &script(0))]);
    let log = std::fs::File::create(desk.path("log")).unwrap();
    let run = Run::start(desk.command("run entrapment --mod m --json").stderr(log));
    for number in 1..=30 {
        desk.edit(TAUNTS, script(number));
        wait_for("a reload", || desk.read("log").contains(&format!("load {number}.")).then_some(()));
    }
    assert!(run.process.mebibytes("VmRSS") < 200.0);
}

#[test]
#[cfg(target_os = "linux")]
fn a_hook_that_has_seen_the_board_is_freed_when_it_is_replaced() {
    const SCRIPT: &str = "scripts/entrapment/squares/heavy.lua";
    let script = |number: u32| {
        format!("local hoard = ('x'):rep(1e7 + {number}) return {{ enter = function() assert(#hoard > 0) end }}")
    };
    let desk = Desk::with_mod(&[
        ("content/entrapment/squares.toml", "[squares.heavy]\nsymbol = 'H'\nname = 'Heavy'\nhelp = 'It hoards.'"),
        (BOARD, "map = '''\n....\n....\n.H..\n....\n'''"),
        (SCRIPT, &script(0)),
    ]);
    let mut run = desk.run("entrapment --board test --mod m");
    run.play("a1,b3");
    for number in 1..=30 {
        desk.edit(SCRIPT, script(number));
        run.send("state");
    }
    assert_eq!(run.problems(), "");
    assert!(run.process.mebibytes("VmRSS") < 200.0);
}

#[test]
fn installing_counts_its_steps_and_can_be_cancelled() {
    let desk = Desk::with_mod(&[(BOARD, &board(3, 4))]);
    let home = Home::at(&desk.path("home"));
    let install = |progress: &Progress| mods::check_and_install(&sources(&desk, &[]), &desk.path("m"), &home, progress);
    let cancelled = Progress::default();
    cancelled.cancel();
    assert!(matches!(install(&cancelled), Err(NotInstalled::Cancelled)));
    assert!(!home.mods().exists());
    let progress = Progress::default();
    assert_eq!(install(&progress).unwrap().info.id, "m");
    assert!(progress.total.load(Relaxed) > 1);
    assert_eq!(progress.done.load(Relaxed), progress.total.load(Relaxed));
}
