//! One bad or clashing mod never hides or breaks the others.

use serde_json::Value;

use crate::fixtures::*;
use crate::support::{Desk, assert_mentions, items, text, texts};

const RULES: &str = "content/entrapment/rules.toml";
const SHORTER: &str = "remove = ['levels.6', 'levels.7']\n";
const DEEPER: &str = "[levels.8]\n";

/// Puts a file in an installed mod in one step, as an editor's save does.
fn put(desk: &Desk, id: &str, file: &str, text: &str) {
    let path = desk.path(&format!("home/mods/{id}/{file}"));
    desk.write("draft", text);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::rename(desk.path("draft"), path).unwrap();
}

/// Each mod as "id state".
fn states(desk: &Desk) -> Vec<String> {
    items(&desk.json("mod list")).iter().map(|info| format!("{} {}", text(&info["id"]), text(&info["state"]))).collect()
}

fn causes(desk: &Desk, id: &str) -> String {
    let list: Value = desk.json("mod list");
    texts(&items(&list).iter().find(|info| info["id"] == id).unwrap()["problems"]).join("\n")
}

#[test]
fn a_clash_is_named_by_install_enable_list_and_run() {
    let desk = Desk::new();
    for id in ["a", "c", "z"] {
        put(&desk, id, &format!("content/entrapment/boards/{id}.toml"), &board(3, 4));
    }
    put(&desk, "brief", LEVELS, SHORTER);
    desk.write(&format!("deep/{LEVELS}"), DEEPER);
    desk.write(&format!("deep/{RULES}"), "wins_needed = 7\n");
    let both = ["levels.toml:1:", "`deep` clashes with `brief`"];
    assert_mentions(&desk.succeed("mod install deep"), &both);
    assert_mentions(&desk.succeed("mod list"), &["partly loaded", both[1]]);
    assert_eq!(states(&desk), ["a on", "brief on", "c on", "deep partly_loaded", "z on"]);
    let run = desk.run("entrapment --board z");
    assert_mentions(&run.problems(), &both);
    assert_eq!(run.state()["wins_needed"], 7);
    assert_eq!(desk.run("dungeon").state()["levels"], 5);
    desk.succeed("mod disable brief");
    assert_eq!(desk.run("dungeon").state()["levels"], 8);
    assert_mentions(&desk.succeed("mod enable brief"), &both);
}

#[test]
fn a_line_whose_speaker_another_mod_removes_is_named_whichever_loads_first() {
    for id in ["a", "z"] {
        let desk = Desk::new();
        put(&desk, "mute", DIALOGUE, "remove = true\n[speakers.duck]\nname = 'Duck'\n");
        desk.write(&format!("{id}/{DIALOGUE}"), "lines.mine = { trigger = 'move', speaker = 'morphius', text = 'Hm' }");
        assert_mentions(&desk.succeed(&format!("mod install {id}")), &[DIALOGUE, "`mute`", &format!("`{id}`")]);
    }
}

#[test]
fn a_mod_that_breaks_a_base_file_is_blamed_and_the_others_load() {
    for (file, text) in [(RULES, "remove = true"), (LEVELS, "remove = ['levels.3']")] {
        let desk = Desk::new();
        put(&desk, "a", DIALOGUE, "lines.mine = { trigger = 'move', speaker = 'morphius', text = 'Hm' }");
        put(&desk, "bad", file, text);
        put(&desk, "z", BOARD, &board(3, 4));
        assert_eq!(states(&desk), ["a on", "bad not_loaded", "z on"], "{text}");
        assert_mentions(&desk.run("entrapment --board test").problems(), &["`bad`"]);
    }
}

#[test]
fn a_mod_is_not_loaded_without_what_it_needs_and_keeps_its_name() {
    let desk = Desk::new();
    put(&desk, "future", "mod.toml", "api = 99\n");
    put(&desk, "future", RULES, "wins_needed = 9\n");
    put(&desk, "needy", "mod.toml", "dependencies.future = '*'\n");
    put(&desk, "typo-master", "mod.toml", "id = 'typo'\nverison = '1'\n");
    put(&desk, "typo-master", BOARD, &board(3, 4));
    desk.write("home/mods/torn.zip", "PK");
    assert_eq!(states(&desk), ["future not_loaded", "needy not_loaded", "torn not_loaded", "typo partly_loaded"]);
    assert_mentions(&causes(&desk, "needy"), &["needs `future`, which is not loaded"]);
    assert_eq!(desk.run("entrapment --board test").state()["wins_needed"], 2);
}

#[test]
fn a_faulty_mod_that_arrives_during_play_blocks_no_later_mod_or_save() {
    let desk = Desk::with_mod(&[(BOARD, &board(5, 5))]);
    put(&desk, "brief", LEVELS, SHORTER);
    let mut run = desk.run("entrapment --mod m --board test");
    for (id, file, text) in [("deep", LEVELS, DEEPER), ("oops", DIALOGUE, "oops")] {
        desk.write(&format!("{id}/{file}"), text);
        std::fs::rename(desk.path(id), desk.path(&format!("home/mods/{id}"))).unwrap();
        run.wait_until(id, |run| run.problems().contains(id));
    }
    put(&desk, "z", RULES, "wins_needed = 7\n");
    run.wait_until("the later mod", |run| run.state()["wins_needed"] == 7);
    desk.edit(BOARD, board(6, 5));
    run.wait_until("the save", |run| run.state()["columns"] == 6);
    assert_mentions(&run.problems(), &["`deep` clashes with `brief`", "oops"]);
}

#[test]
fn a_bad_save_keeps_that_mod_s_last_good_version_while_the_others_reload() {
    let desk = Desk::with_mod(&[(BOARD, &board(5, 5))]);
    put(&desk, "long", RULES, "wins_needed = 7\n");
    let mut run = desk.run("entrapment --mod m --board test");
    put(&desk, "long", RULES, "wins_needed = \n");
    run.wait_until("the problem", |run| run.problems().contains(RULES));
    desk.edit(BOARD, board(6, 5));
    run.wait_until("the other mod's save", |run| run.state()["columns"] == 6);
    assert_eq!(run.state()["wins_needed"], 7);
    assert_mentions(&run.problems(), &[RULES]);
    put(&desk, "long", RULES, "wins_needed = 8\n");
    run.wait_until("the repair", |run| run.state()["wins_needed"] == 8);
    assert_eq!(run.problems(), "");
}

#[test]
fn a_translation_is_used_only_for_the_words_that_its_author_saw() {
    let help = |desk: &Desk| desk.run("entrapment --language fr").refuse("");
    let french = |words: &str| format!("name = 'Français'\ntexts.'strings.text.help' = '{words}'\n");
    let desk = Desk::new();
    put(&desk, "french", "content/languages/fr.toml", &french("Aide"));
    desk.succeed("mod new home/mods/changer");
    desk.succeed("mod copy content/strings.toml home/mods/changer");
    assert_eq!(help(&desk), "Aide", "copying a text does not change it");
    put(&desk, "changer", "content/strings.toml", "text.help = 'Quack'\n");
    assert_eq!(help(&desk), "Quack");
    put(&desk, "changer", "content/languages/fr.toml", &french("Coin"));
    assert_eq!(help(&desk), "Coin");
    put(&desk, "french", "mod.toml", "dependencies.changer = '*'\n");
    assert_eq!(help(&desk), "Aide");
}

#[test]
fn a_translation_of_what_another_mod_removes_is_no_clash() {
    let desk = Desk::with_mod(&[(
        "content/languages/fr.toml",
        "name = 'Français'\ntexts.'entrapment.dialogue.speakers.morphius.name' = 'M'\n",
    )]);
    put(&desk, "mute", DIALOGUE, "remove = true\n[speakers.duck]\nname = 'Duck'\n");
    assert_eq!(desk.cavein("mod install m").err, "");
    assert_eq!(states(&desk), ["m on", "mute on"]);
}

#[test]
fn installing_an_older_version_says_so() {
    let desk = Desk::with_mod(&[("mod.toml", "version = '2.0.0'\n")]);
    desk.succeed("mod install m");
    desk.edit("mod.toml", "version = '10.0.0'\n");
    assert!(!desk.succeed("mod install m").contains("older"));
    desk.edit("mod.toml", "version = '9'\n");
    assert_mentions(&desk.succeed("mod install m"), &["older than version 10.0.0"]);
}

#[test]
fn uninstalling_keeps_every_file_and_warns_of_mods_that_need_it() {
    let desk = Desk::new();
    put(&desk, "user", "mod.toml", "dependencies.helper = '*'\n");
    for notes in ["first", "second"] {
        put(&desk, "helper-master", "mod.toml", "id = 'helper'\n");
        put(&desk, "helper-master", ".notes", notes);
        let outcome = desk.cavein("mod uninstall helper");
        assert_mentions(&outcome.expect(0), &["`user` needs `helper`"]);
        let (_, kept) = outcome.out.trim_end().rsplit_once(" kept in ").unwrap();
        assert_eq!(desk.read(&format!("{kept}/.notes")), notes);
    }
    assert_eq!(desk.read("home/mods/.removed-helper-1/helper-master/.notes"), "first");
    assert_eq!(states(&desk), ["user not_loaded"]);
    assert_mentions(&desk.cavein("mod uninstall usr").expect(2), &["did you mean `user`"]);
    desk.succeed("mod install home/mods/.removed-helper-1/helper-master");
    assert_eq!(states(&desk), ["helper on", "user on"]);
}
