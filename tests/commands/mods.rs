//! Making mods, laying them over each other, and looking at the result.

use serde_json::json;

use crate::fixtures::*;
use crate::support::{Desk, assert_mentions, items, text};

const RULES: &str = "content/entrapment/rules.toml";

/// Writes a mod that sets `wins_needed`, whose id is the last part of `folder`.
fn write_mod(desk: &Desk, folder: &str, wins_needed: u32, dependencies: &str) {
    desk.write(&format!("{folder}/mod.toml"), format!("version = '1.2.0'\n[dependencies]\n{dependencies}\n"));
    desk.write(&format!("{folder}/{RULES}"), format!("wins_needed = {wins_needed}\n"));
}

fn wins_needed(desk: &Desk, options: &str) -> u64 {
    desk.run(&format!("entrapment {options}")).state()["wins_needed"].as_u64().unwrap()
}

fn load_order(desk: &Desk, options: &str) -> Vec<String> {
    items(&desk.json(&format!("mod list {options}"))).iter().map(|info| text(&info["id"]).to_owned()).collect()
}

#[test]
fn toml_merges_key_by_key_and_the_later_mod_wins() {
    let desk = Desk::new();
    write_mod(&desk, "a", 3, "");
    write_mod(&desk, "b", 4, "");
    assert_eq!([wins_needed(&desk, "--mod a --mod b"), wins_needed(&desk, "--mod b --mod a")], [4, 3]);
    desk.write(&format!("c/{RULES}"), "may_pass = true\n");
    let state = desk.run("entrapment --mod a --mod c").play("a1,pass");
    assert_eq!(state["wins_needed"], 3);
}

#[test]
fn a_mod_may_set_any_one_figure_of_a_level() {
    let desk = small_dungeon();
    desk.write(&format!("more/{LEVELS}"), "[levels.6]\ncookies = 3\n");
    let run = desk.run("dungeon --mod m --mod more --level 6");
    assert_eq!(json!([run.state()["cookies"]["total"], run.state()["columns"]]), json!([3, 7]));
}

#[test]
fn installed_mods_load_in_order_of_id_after_their_dependencies_and_before_named_ones() {
    let desk = Desk::new();
    write_mod(&desk, "home/mods/c", 5, "");
    write_mod(&desk, "home/mods/b", 4, "");
    write_mod(&desk, "home/mods/a", 3, "c = '1'");
    write_mod(&desk, "_named", 6, "");
    assert_eq!(load_order(&desk, "--mod _named"), ["c", "a", "b", "_named"]);
    assert_eq!([wins_needed(&desk, ""), wins_needed(&desk, "--mod _named")], [4, 6]);
}

#[test]
fn two_mods_setting_one_key_clash_unless_one_depends_on_the_other() {
    let desk = Desk::new();
    write_mod(&desk, "a", 3, "");
    write_mod(&desk, "b", 4, "");
    assert_mentions(&desk.succeed("check a b"), &[&format!("b/{RULES}:1: warning"), "wins_needed", "`a`", "`b`"]);
    write_mod(&desk, "b", 4, "a = '*'");
    desk.succeed("check b a --strict");
    assert_eq!(wins_needed(&desk, "--mod b --mod a"), 4);
}

#[test]
fn a_missing_or_too_old_dependency_and_a_cycle_are_reported() {
    let desk = Desk::new();
    write_mod(&desk, "a", 3, "b = '*'");
    assert_mentions(&desk.fail("check a"), &["a/mod.toml:3:", "missing", "`b`"]);
    write_mod(&desk, "b", 3, "a = '2'");
    assert_mentions(&desk.fail("check a b"), &["b/mod.toml:3:", "1.2.0"]);
    write_mod(&desk, "b", 3, "a = '*'");
    assert_mentions(&desk.fail("check a b"), &["cycle", "a → b → a"]);
}

#[test]
fn a_mod_for_a_newer_api_says_so() {
    assert_mentions(&Desk::with_mod(&[("mod.toml", "api = 99\n")]).fail("check m"), &["mod.toml:1:", "newer"]);
}

#[test]
fn a_mod_can_remove_a_base_key_or_a_whole_file() {
    let desk = Desk::with_mod(&[
        ("content/entrapment/boards/chessboard.toml", "remove = true\n"),
        ("content/entrapment/game.toml", "remove = ['strengths.lazy']\n"),
    ]);
    desk.succeed("check m");
    desk.cavein("run entrapment --mod m --board chessboard").expect(2);
    desk.cavein("run entrapment --mod m --strength lazy").expect(2);
    desk.succeed("run entrapment --mod m --strength ruthless");
}

#[test]
fn removing_what_is_not_there_is_reported() {
    let desk = Desk::with_mod(&[("content/entrapment/game.toml", "remove = ['strengths.lasy']\n")]);
    assert_mentions(&desk.fail("check m --strict"), &["game.toml:1:", "did you mean", "lazy"]);
}

#[test]
fn a_new_mod_is_sound_playable_and_ready_for_an_editor() {
    let desk = Desk::new();
    let printed = desk.succeed("mod new My_Mod");
    desk.succeed("check My_Mod --strict");
    let (_, advised) = printed.split_once("cavein play ").unwrap();
    assert_eq!(solved(&desk, advised).state()["status"], "won");
    assert!(desk.path("My_Mod/.luarc.json").is_file());
}

#[test]
fn mod_new_overwrites_nothing() {
    let desk = Desk::with_mod(&[("mod.toml", "name = 'Mine'\n")]);
    desk.fail("mod new m");
    assert_eq!(desk.read("m/mod.toml"), "name = 'Mine'\n");
}

#[test]
fn an_installed_mod_can_be_switched_off_and_on() {
    let desk = Desk::new();
    write_mod(&desk, "home/mods/long", 5, "");
    desk.succeed("mod disable long");
    assert_eq!(wins_needed(&desk, ""), 2);
    assert_mentions(&desk.succeed("mod list"), &["off long 1.2.0"]);
    desk.succeed("mod enable long");
    assert_eq!(wins_needed(&desk, ""), 5);
    desk.write("home/mods/longer/mod.toml", "dependencies.long = '*'");
    assert_mentions(&desk.succeed("mod disable long"), &["`longer` needs `long`"]);
}

#[test]
fn a_faulty_installed_mod_does_not_stop_play_or_the_checking_of_another() {
    let desk = Desk::with_mod(&[(BOARD, &board(3, 4))]);
    desk.write(&format!("home/mods/bad/{RULES}"), "oops\n");
    assert_mentions(&desk.run("entrapment").problems(), &[RULES, "bad"]);
    desk.succeed("check m --strict");
    desk.succeed("mod disable bad");
    assert_eq!(desk.run("entrapment").problems(), "");
}

#[test]
fn a_copied_base_file_works_as_it_is_and_is_not_copied_over() {
    let desk = Desk::with_mod(&[]);
    assert_mentions(&desk.succeed("mod copy"), &[OPPONENT, LEVELS, DIALOGUE]);
    for file in [OPPONENT, LEVELS, DIALOGUE] {
        desk.succeed(&format!("mod copy {file} m"));
    }
    desk.succeed("check m --strict");
    desk.edit(LEVELS, "# Mine\n");
    desk.fail(&format!("mod copy {LEVELS} m"));
    assert_eq!(desk.read(&format!("m/{LEVELS}")), "# Mine\n");
    assert_mentions(&desk.fail("mod copy content/dungeon/levles.toml m"), &[LEVELS]);
    assert_mentions(&desk.fail("mod copy opponent.lua m"), &[OPPONENT, "scripts/dungeon/opponent.lua"]);
}

#[test]
fn show_says_which_mod_set_each_value() {
    let desk = Desk::new();
    write_mod(&desk, "a", 3, "");
    let settings = desk.json(&format!("mod show {RULES} --mod a"));
    let set_by = |key: &str| items(&settings).iter().find(|setting| setting["key"] == key).unwrap()["set_by"].clone();
    assert_eq!([set_by("wins_needed"), set_by("may_pass")], ["a", "base"]);
    let changed = desk.succeed("mod show --changed --mod a");
    assert_mentions(&changed, &["wins_needed = 3"]);
    assert!(!changed.contains("may_pass"));
}

#[test]
fn a_translation_replaces_what_it_has_and_falls_back_to_english() {
    let lines = "hello = { trigger = 'challenge', text = 'Hello' }\nleap = { trigger = 'move', text = 'Leap' }";
    let desk = Desk::with_mod(&[(DIALOGUE, &only_lines(lines)), (TAUNTS, NO_HOOKS)]);
    let untranslated = desk.succeed("mod translate fr --mod m");
    let entry = untranslated.lines().find_map(|line| line.strip_suffix(" = \"Hello\"")).unwrap();
    let id = entry.rsplit(' ').next().unwrap();
    desk.edit("content/languages/fr.toml", format!("name = 'Français'\n[texts]\n'{id}' = 'Bonjour'\n"));
    assert!(!desk.succeed("mod translate fr --mod m").contains(entry));

    // Listing the rest in the file must keep what has been translated, and leave it sound.
    desk.succeed("mod translate fr m");
    assert_mentions(&desk.read("m/content/languages/fr.toml"), &["Bonjour", "Leap"]);
    desk.succeed("check m --strict");
    let mut run = desk.run("entrapment --mod m --language fr");
    assert_eq!(run.said(), ["Bonjour"]);
    run.play("a1,b3");
    assert_eq!(run.said(), ["Leap"]);
}
