//! What a Lua game can ask for: levels in a row, generated levels, secrets, seats, actions and a say in the interface.

use serde_json::{Value, json};

use crate::support::{Desk, assert_mentions, items, texts};

const CORRIDOR: &str = "
local grid = require('lib/grid')
return {
  lay_out = function(level, attempt)
    -- Two attempts in three are walled off.
    return '.' .. (attempt % 3 == 0 and '.' or '#') .. string.rep('.', level.columns - 2 + math.random(0, 3))
  end,
  setup = function(level, before) return { at = 'a1', score = before and before.score or 0 } end,
  moves = function(state, level) return level.cells[grid.step(level, state.at, 'e')] == 'floor' and { 'e' } or {} end,
  play = function(state, _, level) return { at = grid.step(level, state.at, 'e'), score = state.score + 1 } end,
  result = function(state, level) return state.at == level.names[#level.names] and 'won' end,
  view = function() return {} end,
}";

fn corridors() -> Desk {
    let rules = "grid = 'square'\nplayers = 1\nsequence = ['one', 'two']\nwinnable_deals = true\ndaily = true\n\
        [palette]\nfloor = { symbol = '.' }\nwall = { symbol = '#' }\n";
    Desk::with_mod(&[
        ("content/halls/game.toml", "name = 'Halls'\n"),
        ("content/halls/rules.toml", rules),
        ("content/halls/strings.toml", "e = 'On'\n"),
        ("content/halls/levels/one.toml", "map = '...'\n"),
        ("content/halls/levels/two.toml", "columns = 5\nrows = 1\n"),
        ("scripts/halls/rules.lua", CORRIDOR),
    ])
}

fn secrets() -> Desk {
    let desk = Desk::new();
    desk.copy_in("tests/secrets", "m");
    desk
}

#[test]
fn levels_in_a_row_carry_their_state_and_open_from_a_save_without_the_mod() {
    let desk = corridors();
    desk.succeed("check --strict m");
    let mut run = desk.run("halls --mod m --seed 4");
    let second = run.play("e,e");
    assert_eq!((&second["level"], &second["number"], &second["state"]["score"]), (&json!("two"), &json!(2), &json!(2)));
    assert_eq!(run.reply()["events"], json!([{"kind": "level"}]));
    assert_eq!(run.play("undo")["columns"], 3);
    run.play("e,e,save halls.toml");
    assert_eq!(&desk.run("halls --open halls.toml").state()["state"], &run.state()["state"]);
    assert_eq!(desk.run("halls --mod m --level 2").state()["state"]["score"], 0);
    assert_eq!(desk.run("halls --mod m --map one").play("e,e")["status"], "won");
}

#[test]
fn generated_levels_follow_the_seed_and_are_proved_unless_unchecked() {
    let desk = corridors();
    let solved = |options: &str| desk.json(&format!("solve halls --mod m {options}"));
    let lengths: Vec<usize> = (1..6).map(|seed| items(&solved(&format!("--seed {seed}"))["moves"]).len()).collect();
    assert!(lengths.iter().all(|&length| length >= 6) && lengths.iter().any(|&length| length != lengths[0]));
    assert_eq!(solved("--daily 2030-01-31")["moves"], solved("--seed 20300131")["moves"]);
    assert_eq!(solved("--level 2 --unchecked")["result"], "impossible");
    let report = desk.json("sim halls --mod m --games 3");
    assert_eq!((items(&report["levels"]).len(), &report["won"]["value"]), (2, &json!(1.0)));
}

#[test]
fn a_generator_that_cannot_deal_is_named() {
    for (wrong, cause) in [("'#'", "could be proved winnable"), ("'x'", "gave a faulty map")] {
        let desk = corridors();
        desk.edit("scripts/halls/rules.lua", CORRIDOR.replace("and '.' or", &format!("and {wrong} or")));
        assert_mentions(&desk.cavein("check m").expect(1), &["rules.lua:4", cause]);
    }
}

#[test]
fn another_seat_s_secret_changes_nothing_that_a_player_or_the_computer_is_given() {
    let desk = secrets();
    let rules = desk.read("m/content/haggle/rules.toml");
    let opening = |secret: u32| {
        desk.edit("content/haggle/rules.toml", rules.replace("secret = 0", &format!("secret = {secret}")));
        let mut run = desk.run("haggle --mod m --seed 5");
        run.send("hint");
        let seen = run.replies.clone();
        (seen, run.play("look")["state"]["wants"].clone())
    };
    let ((seen, wants), (seen_again, other_wants)) = (opening(0), opening(1));
    assert_eq!(seen, seen_again);
    assert_ne!(wants, other_wants);
    assert_eq!(seen[0]["state"]["state"]["wants"], json!([0, wants[1], 0]));
    // The computer has begun, in the row that it wants, and has not been heard to gloat.
    assert!(texts(&seen[0]["replies"])[0].ends_with(&wants[0].to_string()));
    assert_eq!((items(&seen[0]["events"]).len(), &seen[1]["outlook"]), (1, &json!("unknown")));
}

#[test]
fn a_script_sees_its_own_seat_s_secret_and_no_other() {
    let desk = secrets();
    let script = "return { choose_move = function(game, legal)
        for seat, row in ipairs(game.state.wants) do assert((row > 0) == (seat == game.turn + 1)) end
        return legal[1]
    end }";
    desk.edit("scripts/haggle/opponent.lua", script);
    desk.edit("scripts/haggle/bots/careful.lua", script);
    assert_eq!(desk.json("sim haggle --mod m --games 2")["problems"], json!([]));
}

#[test]
fn people_take_any_seats_and_the_computer_the_rest() {
    let desk = secrets();
    let turns = |options: &str| {
        let mut run = desk.run(&format!("haggle --mod m {options}"));
        let mut turns: Vec<Value> = Vec::new();
        while let Some(first) = run.legal().first().cloned() {
            turns.push(run.state()["turn"].clone());
            run.play(&first);
        }
        assert!(run.state()["winner"].is_u64());
        json!(turns)
    };
    assert_eq!(turns(""), json!([1, 1, 1]));
    assert_eq!(turns("--seats 3,1"), json!([0, 2, 0, 2, 0, 2]));
    assert_eq!(turns("--players 3"), json!([0, 1, 2, 0, 1, 2, 0, 1, 2]));
    assert_mentions(&desk.cavein("run haggle --mod m --seats 4").expect(2), &["seats are 1 to 3"]);
    assert_mentions(&desk.cavein("run dungeon --players 3").expect(2), &["no seats"]);
}

#[test]
fn a_game_chooses_its_aids_and_may_have_a_clock() {
    let desk = secrets();
    let mut run = desk.run("stack --mod m");
    assert_eq!(run.play("drop 2,dig b3,undo,timeout")["state"], json!({"heights": [0, 1, 0], "late": 1}));
    assert_eq!(run.refuse("hint"), "This game has no Hint.");
    assert!(desk.run("haggle --mod m").refuse("timeout").contains("not a legal move"));
}

#[test]
fn mistakes_in_the_new_keys_are_named() {
    for (file, old, new, cause) in [
        ("haggle/rules.toml", "seat = 2", "seat = 4", "no such seat"),
        ("haggle/rules.toml", "seat = 2", "sequence = ['markt']", "did you mean `market`?"),
        ("haggle/rules.toml", "seat = 2", "winnable_deals = true", "only a puzzle"),
        ("stack/rules.toml", "dig =", "hint =", "not the name of a command"),
        ("stack/game.toml", "dig =", "digg =", "did you mean `dig`?"),
        (
            "stack/levels/well.toml",
            "map = \"\"\"\n...\n...\n...\n\"\"\"",
            "columns = 3\nrows = 3",
            "needs a `lay_out` hook",
        ),
    ] {
        let desk = secrets();
        desk.edit(&format!("content/{file}"), desk.read(&format!("m/content/{file}")).replace(old, new));
        assert_mentions(&desk.cavein("list --mod m").err, &[file, cause]);
    }
}
