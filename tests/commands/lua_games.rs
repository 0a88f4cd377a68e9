//! Games written in Lua alone get what the built-in ones have.

use serde_json::json;

use crate::fixtures::{lua_game, position, solved};
use crate::support::{Desk, assert_mentions, items, text};

const RULES: &str = "scripts/m/rules.lua";

/// Walk east along a row; the far end wins. `play` is on line 5.
const WALK: &str = "local hooks = {}
function hooks.setup() return { at = 1 } end
function hooks.moves() return { 'one', 'two' } end
local STRIDES = { one = 1, two = 2 }
function hooks.play(state, move) state.at = state.at + STRIDES[move] return state end
function hooks.result(state) return state.at == 6 and 'won' or state.at > 6 and 'lost' or nil end
function hooks.view() return {} end
return hooks
";

fn walk() -> Desk {
    let desk = lua_game();
    desk.edit(RULES, WALK);
    desk
}

#[test]
fn a_new_game_is_checked_solved_played_and_simulated_at_once() {
    let desk = lua_game();
    desk.succeed("check m --strict");
    let run = solved(&desk, "m --mod m");
    assert_eq!(run.state()["status"], "won");
    assert!(run.replies.iter().any(|reply| !items(&reply["said"]).is_empty()));
    assert_eq!(desk.json("sim m --mod m --games 10")["games"], 10);
}

#[test]
fn a_new_game_cannot_take_a_built_in_game_s_id() {
    let desk = Desk::new();
    assert_ne!(desk.cavein("mod new dungeon --game").code, Some(0));
    assert!(!desk.path("dungeon").exists());
}

#[test]
fn refusals_undo_redo_and_hints_come_free() {
    let desk = walk();
    let mut run = desk.run("m --mod m");
    run.refuse("three");
    let (first, second) = (run.play("TWO"), run.play("two"));
    assert_eq!(position(&run.play("undo")), position(&first));
    assert_eq!(position(&run.play("redo")), position(&second));
    let hint = text(&run.send("hint")["hint"]).to_owned();
    assert_eq!(run.play(&hint)["status"], "won");
    run.refuse("one");
}

#[test]
fn the_moves_are_replayed_under_edited_rules() {
    let desk = walk();
    let mut run = desk.run("m --mod m");
    assert_eq!(run.play("one,two")["state"], json!({"at": 4}));
    desk.edit(RULES, WALK.replace("two = 2", "two = 3"));
    run.wait_for_reload();
    assert_eq!(run.state()["state"], json!({"at": 5}));
}

#[test]
fn a_move_whose_rule_fails_or_loops_is_refused_with_its_line() {
    let desk = walk();
    for fault in ["error('oops')", "while true do end"] {
        desk.edit(RULES, WALK.replace("move) ", &format!("move) if state.at == 3 then {fault} end ")));
        let mut run = desk.run("m --mod m");
        run.play("two");
        assert_mentions(&(run.refuse("one") + &run.problems()), &[&format!("{RULES}:5:")]);
        assert_eq!(run.play("undo,one,two,two")["status"], "won");
    }
}

#[test]
fn a_save_opens_whole_after_the_game_s_mod_is_changed_or_gone() {
    let desk = lua_game();
    let state = desk.run("m --mod m").play("e,save game.toml");
    desk.edit(RULES, WALK);
    assert_eq!(*desk.run("m --mod m --open game.toml").state(), state);
    std::fs::remove_dir_all(desk.path("m")).unwrap();
    let mut run = desk.run("m --open game.toml");
    assert_eq!(run.play("undo,redo,save again.toml"), state);
    assert_eq!(solved(&desk, "m --open again.toml").state()["status"], "won");
}

#[test]
fn the_rules_in_a_save_are_sandboxed_too() {
    let desk = walk();
    desk.run("m --mod m").play("one,save game.toml");
    for code in ["while true do end", "io.open('escaped', 'w')"] {
        desk.write("spoilt.toml", desk.read("game.toml").replace("local STRIDES", &format!("{code} local STRIDES")));
        assert_mentions(&desk.fail("run m --open spoilt.toml"), &[&format!("{RULES}:4:")]);
    }
    assert!(!desk.path("escaped").exists());
}

#[test]
fn a_game_for_two_gets_a_computer_opponent_that_plays_to_win() {
    let desk = lua_game();
    desk.edit("content/m/rules.toml", desk.read("m/content/m/rules.toml").replace("players = 1", "players = 2"));
    // Whoever takes the last of six wins, so the second player always can.
    let nim = "return {
        setup = function() return { left = 6, turn = 1 } end,
        moves = function(state) return state.left > 1 and { '1', '2' } or { '1' } end,
        play = function(state, move) return { left = state.left - move, turn = 3 - state.turn } end,
        result = function(state) return state.left == 0 and 3 - state.turn or nil end,
        view = function() return {} end,
    }";
    desk.edit(RULES, nim);
    let mut run = desk.run("m --mod m --seed 1");
    assert_eq!(run.play("1")["state"]["left"], 3);
    assert_eq!(run.play("2")["status"], "lost");
    assert_eq!(desk.run("m --mod m --players 2").play("1")["turn"], 1);
}
