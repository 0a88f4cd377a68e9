//! Saving files while a game runs.

use std::fs;
use std::thread::sleep;
use std::time::Duration;

use serde_json::json;

use crate::fixtures::*;
use crate::support::{Desk, Run, assert_mentions};

const GAME: &str = "entrapment --mod m --board test --seed 1";

/// Legal on 5×5, and as far as the third square on 4×4.
const OPENING: &str = "a1,b3,c1,e2";

fn on_a_board() -> (Desk, Run) {
    let desk = Desk::with_mod(&[(BOARD, &board(5, 5))]);
    let mut run = desk.run(GAME);
    run.play(OPENING);
    (desk, run)
}

#[track_caller]
fn expect_columns(run: &mut Run, columns: usize) {
    run.wait_until(&format!("{columns} columns"), |run| run.state()["columns"] == columns);
    assert_eq!((run.state()["path"].clone(), run.problems()), (json!(["a1", "b3", "c1", "e2"]), String::new()));
}

/// Saves several times over, since a watch that has been lost shows only on the next save.
fn every_edit_loads(save: impl Fn(&Desk, String)) {
    let (desk, mut run) = on_a_board();
    for columns in 6..9 {
        save(&desk, board(columns, 5));
        expect_columns(&mut run, columns);
    }
}

/// Watches for long enough that a reload would show, and asserts that there is none.
#[track_caller]
fn expect_no_reload(run: &mut Run) {
    for _ in 0..5 {
        sleep(Duration::from_millis(40));
        run.send("state");
        assert_eq!(run.notices() + &run.problems(), "");
    }
}

#[test]
fn a_save_in_place_loads() {
    every_edit_loads(|desk, text| desk.write(&format!("m/{BOARD}"), text));
}

#[test]
fn a_save_by_rename_loads() {
    every_edit_loads(|desk, text| {
        desk.write(&format!("m/{BOARD}.tmp"), text);
        fs::rename(desk.path(&format!("m/{BOARD}.tmp")), desk.path("m").join(BOARD)).unwrap();
    });
}

#[test]
fn a_save_by_moving_away_and_rewriting_loads() {
    every_edit_loads(|desk, text| {
        fs::rename(desk.path("m").join(BOARD), desk.path(&format!("m/{BOARD}~"))).unwrap();
        desk.write(&format!("m/{BOARD}"), text);
    });
}

#[test]
#[cfg(unix)]
fn deleting_and_recreating_a_folder_loads() {
    for folder in ["m/content/entrapment/boards", "m/content", "m"] {
        every_edit_loads(|desk, text| {
            fs::remove_dir_all(desk.path(folder)).unwrap();
            desk.edit(BOARD, text);
        });
    }
}

#[test]
fn the_game_survives_files_that_are_empty_for_a_while() {
    let (desk, mut run) = on_a_board();
    let script = player("return legal[1]");
    desk.edit(OPPONENT, &script);
    run.wait_for_reload();
    for (columns, pause) in [(6, 20), (7, 500), (8, 1100)] {
        desk.edit(BOARD, "");
        desk.edit(OPPONENT, "");
        sleep(Duration::from_millis(pause));
        assert_eq!(run.play("state")["player"], "e2");
        desk.edit(OPPONENT, &script);
        desk.edit(BOARD, board(columns, 5));
        expect_columns(&mut run, columns);
    }
}

#[test]
fn a_fault_at_launch_is_shown_and_clears_without_a_restart() {
    let desk = Desk::with_mod(&[(OPPONENT, &player("return legal[1")), (DIALOGUE, "\n[lines\n")]);
    let mut run = desk.run("entrapment --mod m");
    assert_mentions(&run.problems(), &[&format!("{OPPONENT}:4:"), &format!("{DIALOGUE}:2:")]);
    run.play("a1");
    desk.edit(OPPONENT, player("return 'a4'"));
    desk.edit(DIALOGUE, "[lines]\n");
    run.wait_until("the problems to clear", |run| run.problems().is_empty());
    assert_eq!(run.play("undo,a1")["opponent"], "a4");
}

#[test]
fn a_faulty_save_keeps_the_last_good_version_of_every_file() {
    let (desk, mut run) = on_a_board();
    let before = run.state().clone();
    desk.edit(OPPONENT, "return return");
    run.wait_until("the problem", |run| run.problems().contains(&format!("{OPPONENT}:1:")));
    desk.edit(BOARD, board(6, 5));
    sleep(Duration::from_millis(100));
    assert_eq!(run.play("state"), before);
    desk.edit(OPPONENT, player("return legal[1]"));
    expect_columns(&mut run, 6);
}

#[test]
fn one_save_is_one_reload_and_reading_is_none() {
    let (desk, mut run) = on_a_board();
    desk.edit(BOARD, board(6, 5));
    run.wait_for_reload();
    expect_no_reload(&mut run);
    desk.read(&format!("m/{BOARD}"));
    expect_no_reload(&mut run);
}

#[test]
fn an_editor_s_litter_is_ignored() {
    let (desk, mut run) = on_a_board();
    for name in ["4913", "a.toml~", ".a.toml.swp", "._a.toml", ".DS_Store", "Thumbs.db", "#a.toml#", "desktop.ini"] {
        desk.write(&format!("m/content/entrapment/boards/{name}"), b"\0\x05\x16 not = [toml");
    }
    expect_no_reload(&mut run);
    desk.succeed("check m --strict");
}

#[test]
fn saving_a_script_three_times_keeps_the_position_and_each_hook_fires_once() {
    let counting = |version: u32| {
        format!("local n = 0 return {{ speak = function() n = n + 1 return 'version {version}, call ' .. n end }}")
    };
    let desk = Desk::with_mod(&[(TAUNTS, &counting(0))]);
    let mut run = desk.run("entrapment --mod m");
    let before = run.play("a1,b3,c1,d3,b4");
    for version in 1..=3 {
        desk.edit(TAUNTS, counting(version));
        run.wait_for_reload();
        assert_eq!((run.state(), run.said()), (&before, vec![]));
    }
    assert_eq!(run.play("a2")["assisted"], false);
    assert_eq!(run.said(), ["version 3, call 1"]);
}

#[test]
fn an_edited_taunt_is_the_next_thing_said() {
    let line = |words: &str| only_lines(&format!("only = {{ trigger = 'move', text = '{words}' }}"));
    let desk = Desk::with_mod(&[(DIALOGUE, &line("old")), (TAUNTS, NO_HOOKS)]);
    let mut run = desk.run("entrapment --mod m");
    run.play("a1,b3");
    assert_eq!(run.said(), ["old"]);
    desk.edit(DIALOGUE, line("new"));
    run.wait_for_reload();
    run.play("c1");
    assert_eq!(run.said(), ["new"]);
}

#[test]
fn a_new_opponent_makes_the_next_move_and_an_edited_module_the_one_after() {
    let desk = Desk::with_mod(&[(OPPONENT, &player("return 'd1'")), ("scripts/lib/square.lua", "return 'a4'")]);
    let mut run = desk.run("entrapment --mod m");
    assert_eq!(run.play("a1")["opponent"], "d1");
    desk.edit(OPPONENT, format!("local square = require('lib/square')\n{}", player("return square")));
    run.wait_for_reload();
    assert_eq!(run.play("b3")["opponent"], "a4");
    desk.edit("scripts/lib/square.lua", "return 'c4'");
    run.wait_for_reload();
    assert_eq!(run.play("c1")["opponent"], "c4");
}

#[test]
fn mending_a_script_that_failed_in_play_clears_its_problem() {
    let desk = Desk::with_mod(&[(OPPONENT, &player("error('oops')"))]);
    let mut run = desk.run("entrapment --mod m");
    run.play("a1");
    assert_ne!(run.problems(), "");
    desk.edit(OPPONENT, player("return legal[1]"));
    run.wait_for_reload();
    assert_eq!(run.problems(), "");
}

#[test]
fn a_smaller_board_keeps_the_legal_history_and_says_what_was_cut() {
    let (desk, mut run) = on_a_board();
    desk.edit(BOARD, board(4, 4));
    assert_mentions(&run.wait_for_reload(), &["3 moves of 4"]);
    assert_eq!(json!([run.state()["columns"], run.state()["path"]]), json!([4, ["a1", "b3", "c1"]]));
    assert_eq!(run.play("undo")["path"], json!(["a1", "b3"]));
}

#[test]
fn taking_back_a_mistaken_edit_brings_the_whole_game_back() {
    let (desk, mut run) = on_a_board();
    let before = run.state().clone();
    for text in [board(4, 4), board(3, 3), board(5, 5)] {
        desk.edit(BOARD, text);
        run.wait_for_reload();
    }
    assert_eq!(*run.state(), before);
}

#[test]
fn restore_goes_back_to_the_game_from_before_the_edit() {
    let (desk, mut run) = on_a_board();
    let before = run.state().clone();
    desk.edit(BOARD, board(4, 4));
    run.wait_for_reload();
    assert_eq!(run.play("undo,restore"), before);
}

#[test]
fn a_game_whose_board_is_deleted_goes_on() {
    let (desk, mut run) = on_a_board();
    let before = run.state().clone();
    fs::remove_file(desk.path("m").join(BOARD)).unwrap();
    run.wait_for_reload();
    assert_eq!(*run.state(), before);
    assert_eq!(run.play("undo")["player"], "c1");
}

#[test]
fn editing_level_6_while_on_it_deals_it_again_and_leaves_earlier_levels_alone() {
    let (desk, game) = (small_dungeon(), "dungeon --mod m --seed 5");
    let (mut run, mut history) = (desk.run(game), Vec::new());
    for step in solution(&desk, game) {
        if run.state()["level"] != 6 {
            history.push(run.state().clone());
            run.play(&step);
        }
    }
    let entered = run.state().clone();
    desk.edit(LEVELS, levels(9));
    run.wait_for_reload();
    let dealt = desk.run(&format!("{game} --level 6"));
    assert_eq!(json!([run.state()["level"], run.state()["columns"]]), json!([6, 9]));
    assert_eq!((&run.state()["rooms"], &run.state()["scores"]), (&dealt.state()["rooms"], &entered["scores"]));
    for earlier in history.iter().rev() {
        assert_eq!(run.play("undo"), *earlier);
    }
}

#[test]
fn a_change_of_scoring_rescores_the_game_and_bars_the_high_scores() {
    let desk = small_dungeon();
    let mut run = desk.run("dungeon --mod m --map example");
    assert_eq!(run.play(TO_FIRST_COOKIE)["assisted"], false);
    desk.edit("content/dungeon/rules.toml", "[scoring]\ncookie = 50\n");
    run.wait_for_reload();
    assert_eq!(json!([run.state()["scores"], run.state()["assisted"]]), json!([[52], true]));
}

#[test]
fn unchanged_dialogue_is_checked_again_when_what_it_names_goes_and_comes_back() {
    let spare = "content/entrapment/boards/spare.toml";
    let line = "[lines.spare]\ntrigger = 'think'\ntext = 'Hm.'\nwhen = { layout = 'spare' }";
    let files = [(BOARD, &*board(5, 5)), (spare, &board(5, 5)), (DIALOGUE, line)];
    let desk = Desk::with_mod(&files);
    let mut run = desk.run(GAME);
    run.send("state");
    assert_eq!(run.problems(), "");
    fs::remove_file(desk.path("m").join(spare)).unwrap();
    run.wait_until("the line's fault", |run| run.problems().contains("dialogue.toml:4"));
    desk.write(&format!("m/{spare}"), board(5, 5));
    run.wait_until("the fault to go", |run| run.problems().is_empty());
}
