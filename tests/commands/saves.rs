//! Saved games and settings: old, damaged, newer and unwritable.

use std::fs;

use serde_json::json;

use crate::fixtures::*;
use crate::support::{Desk, Dice, assert_mentions};

fn desk_with_a_save() -> (Desk, String) {
    let desk = Desk::new();
    desk.run("entrapment --seed 1").play("a1,b3,c1,save game.toml");
    let save = desk.read("game.toml");
    (desk, save)
}

fn desk_with_an_installed_mod() -> Desk {
    let desk = Desk::new();
    desk.write("home/mods/extra/mod.toml", "id = 'extra'\n");
    desk
}

#[test]
fn save_then_open_keeps_the_position_the_history_and_the_future() {
    let desk = small_dungeon();
    let modes = ["entrapment", "dungeon --level 4", "dungeon --players 2 --map example --level 7", "dungeon --rival"];
    for (seed, options) in (0..8).zip(modes.iter().cycle()) {
        let mut run = desk.run(&format!("{options} --mod m --seed {seed}"));
        run.wander(&mut Dice(seed), 14);
        run.play("undo,save game.toml");
        let mut opened = desk.run(&format!("{} --mod m --open game.toml", options.split(' ').next().unwrap()));
        assert_eq!(opened.state(), run.state(), "{options}");
        for command in ["redo"].into_iter().chain(["undo"; 15]) {
            assert_eq!(opened.send(command)["state"], run.send(command)["state"], "{options}");
        }
        assert_eq!(opened.wander(&mut Dice(99), 5), run.wander(&mut Dice(99), 5), "{options}");
    }
}

#[test]
fn the_largest_seed_can_be_saved() {
    let desk = Desk::new();
    let state = desk.run(&format!("dungeon --seed {}", u64::MAX)).play("look,save game.toml");
    assert_eq!(*desk.run("dungeon --open game.toml").state(), state);
}

#[test]
fn a_save_s_name_keeps_its_case_spaces_and_accents() {
    let desk = Desk::new();
    desk.run("entrapment").play("SAVE My Game é.toml,save \"Quoted Game.toml\"");
    assert!(desk.path("My Game é.toml").is_file() && desk.path("Quoted Game.toml").is_file());
}

#[test]
fn a_board_s_save_opens_whole_after_its_mod_is_changed_or_gone() {
    let desk = Desk::with_mod(&[(BOARD, &format!("may_pass = true\n{}", board(5, 5)))]);
    let state = desk.run("entrapment --mod m --board test").play("a1,b3,pass,save game.toml");
    desk.edit(BOARD, board(3, 4));
    for options in ["--mod m", ""] {
        let mut run = desk.run(&format!("entrapment --open game.toml {options}"));
        assert_eq!(run.play("state"), state);
        assert_eq!(run.play("pass,undo,undo,undo")["player"], "a1");
    }
}

#[test]
fn a_dungeon_s_save_keeps_its_later_levels_after_its_mod_is_changed_or_gone() {
    let (desk, game) = (small_dungeon(), "dungeon --mod m --map example --seed 3");
    desk.edit("content/dungeon/rules.toml", "[scoring]\ncookie = 50\n");
    let moves = solution(&desk, game);
    let (early, late) = (moves[..2].join(","), moves[2..].join(","));
    let end = desk.run(game).play(&format!("{early},save game.toml,{late}"));
    desk.edit(LEVELS, levels(9));
    for options in ["--mod m", ""] {
        assert_eq!(desk.run(&format!("dungeon --open game.toml {options}")).play(&late), end);
    }
}

#[test]
fn an_opened_save_keeps_its_own_rules_when_an_unrelated_file_is_saved() {
    let desk = Desk::with_mod(&[(BOARD, &board(5, 5))]);
    let state = desk.run("entrapment --mod m --board test").play("e5,save game.toml");
    desk.edit(BOARD, board(4, 4));
    let mut run = desk.run("entrapment --mod m --open game.toml");
    desk.edit(TAUNTS, NO_HOOKS);
    run.wait_for_reload();
    assert_eq!(*run.state(), state);
}

#[test]
fn a_save_that_has_been_through_a_windows_editor_opens() {
    let (desk, save) = desk_with_a_save();
    desk.write("game.toml", format!("\u{feff}{}", save.replace('\n', "\r\n")));
    assert_eq!(desk.run("entrapment --open game.toml").state()["player"], "c1");
}

#[test]
fn a_damaged_newer_or_foreign_file_is_explained_and_never_overwritten() {
    let (desk, save) = desk_with_a_save();
    let mut run = desk.run("entrapment");
    for (contents, cause) in [
        (save[..save.len() / 2].to_owned(), "damaged"),
        (save.replace("[end]", ""), "damaged"),
        (save.replace("cursor = ", "cursor = = "), "damaged"),
        (save.replace("version = 1", "version = 99"), "newer"),
        ("Dear diary,\n".to_owned(), "bad.toml"),
        (save.replace("\"b3\"", "\"b4\""), "damaged"),
    ] {
        desk.write("bad.toml", &contents);
        assert_mentions(&desk.fail("run entrapment --open bad.toml"), &["bad.toml", cause]);
        assert_mentions(&run.refuse("save bad.toml"), &["bad.toml", cause]);
        assert_eq!(desk.read("bad.toml"), contents);
    }
}

#[test]
fn a_save_cut_at_any_point_is_refused() {
    let (desk, save) = desk_with_a_save();
    for length in (0..save.trim_end().len()).step_by(41) {
        desk.write("cut.toml", &save[..length]);
        assert_mentions(&desk.fail("run entrapment --open cut.toml"), &["cut.toml"]);
    }
}

#[test]
fn a_save_with_any_one_value_spoilt_is_refused_or_played_without_a_crash() {
    let desk = small_dungeon();
    for (game, options, moves) in [("entrapment", "", "a1,b3"), ("dungeon", "--map example --level 7", TO_FIRST_COOKIE)]
    {
        desk.run(&format!("{game} --mod m --seed 1 {options}")).play(&format!("{moves},save {game}.toml"));
        let save = desk.read(&format!("{game}.toml"));
        for line in save.lines() {
            let Some((key, value)) = line.split_once(" = ") else { continue };
            let spoilt: &[&str] = match value.as_bytes()[0] {
                b'0'..=b'9' | b'-' => &["0", "2147483647"],
                b'[' => &["[]"],
                _ if ["elgae", "tarumod"].contains(&key) => &["'z60'"],
                _ => &[],
            };
            for value in spoilt {
                desk.write("spoilt.toml", save.replacen(line, &format!("{key} = {value}"), 1));
                let outcome = desk.feed(&format!("run {game} --open spoilt.toml"), "hint\nsw\nne\nc1\nundo\nreplay\n");
                assert!(matches!(outcome.code, Some(0 | 1)), "{key} = {value}: {}", outcome.err);
            }
        }
    }
}

#[test]
fn a_save_of_another_game_is_refused_by_name() {
    assert_mentions(&desk_with_a_save().0.fail("run dungeon --open game.toml"), &["game.toml", "entrapment"]);
}

#[test]
fn damaged_settings_are_set_aside_with_a_message() {
    for fraction in [0, 1] {
        let desk = desk_with_an_installed_mod();
        desk.succeed("mod disable extra");
        let settings = desk.read("home/settings.toml");
        let damaged = &settings[..settings.len() * fraction / 2];
        desk.write("home/settings.toml", damaged);
        desk.run("entrapment").play("a1");
        assert_mentions(&desk.succeed("mod disable extra"), &["settings.toml", "damaged"]);
        assert_eq!(desk.read("home/settings.toml.damaged-1"), damaged);
        assert_eq!(desk.read("home/settings.toml"), settings);
    }
}

#[test]
fn a_command_that_cannot_read_the_settings_says_so() {
    let desk = desk_with_an_installed_mod();
    desk.succeed("mod disable extra");
    desk.write("home/settings.toml", &desk.read("home/settings.toml")[..60]);
    // The mod that was switched off is on again, which must not come as a surprise.
    assert_mentions(&desk.succeed("run entrapment"), &["settings.toml"]);
}

#[test]
fn newer_settings_are_left_as_they_are() {
    let desk = desk_with_an_installed_mod();
    let newer = "format = \"cavein settings\"\nversion = 99\n[end]\n";
    desk.write("home/settings.toml", newer);
    assert_mentions(&desk.fail("mod disable extra"), &["settings.toml", "newer"]);
    assert_eq!(desk.read("home/settings.toml"), newer);
}

#[test]
fn a_data_folder_that_cannot_be_written_does_not_stop_play() {
    let desk = Desk::with_mod(&[(BOARD, &board(3, 4))]);
    // A file in the folder's place stops even root, as permissions would not.
    desk.write("home", "in the way");
    desk.run("entrapment").play("a1");
    assert_mentions(&desk.fail("mod install m"), &["home"]);
    assert_eq!(desk.read("home"), "in the way");
}

#[test]
fn copies_that_share_a_data_folder_lose_none_of_each_other_s_changes() {
    let (desk, ids) = (Desk::new(), ["a", "b", "c", "d"]);
    for id in ids {
        fs::create_dir_all(desk.path(&format!("home/mods/{id}/content"))).unwrap();
    }
    std::thread::scope(|scope| {
        for id in ids {
            let desk = &desk;
            scope.spawn(move || desk.succeed(&format!("mod disable {id}")));
        }
    });
    let list = desk.json("mod list");
    assert_eq!(json!([0, 1, 2, 3].map(|at| &list[at]["enabled"])), json!([false, false, false, false]));
}
