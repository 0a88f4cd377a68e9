//! Whole rounds and matches against Morphius.

use serde_json::json;

use crate::fixtures::{BOARD, DIALOGUE, FALL, OPPONENT, ROUTE, board, player, position};
use crate::support::{Desk, Dice, Run, text, texts};

fn is_a_leap(from: &str, to: &str) -> bool {
    let gap = |at: usize| from.as_bytes()[at].abs_diff(to.as_bytes()[at]);
    gap(0) * gap(1) == 2
}

#[test]
fn two_rounds_of_three_win_the_match() {
    let desk = Desk::new();
    let mut run = desk.run("entrapment");
    let state = run.play(ROUTE);
    assert_eq!((&state["status"], &state["match"]), (&json!("won"), &json!("playing")));
    assert_eq!((texts(&state["pits"]).len(), run.legal()), (14, vec!["next".to_owned()]));

    let state = run.play("next");
    assert_eq!(json!([state["round"], state["player"], state["opponent"], state["pits"]]), json!([2, null, null, []]));
    assert_eq!(run.play(FALL)["status"], "lost");

    let state = run.play(&format!("next,{ROUTE}"));
    assert_eq!(json!([state["match"], state["wins"], state["losses"]]), json!(["won", 2, 1]));
    assert_eq!(state["assisted"], false);
    run.refuse("next");
}

#[test]
fn two_lost_rounds_lose_the_match() {
    let desk = Desk::new();
    let mut run = desk.run("entrapment");
    assert_eq!(run.play(&format!("{FALL},next,{FALL}"))["match"], "lost");
    assert_eq!(run.state()["legal"], json!([]));
}

#[test]
fn having_no_safe_leap_loses_the_round() {
    let state = Desk::new().run("entrapment").play("b3,d4,c2,a1");
    assert_eq!(json!([state["status"], state["rounds"][0]["result"]]), json!(["lost", "trapped"]));
}

#[test]
fn the_safe_moves_are_every_leap_to_solid_ice_as_morphius_never_blocks() {
    let desk = Desk::new();
    for seed in 0..6 {
        let mut run = desk.run(&format!("entrapment --seed {seed}"));
        let squares = run.legal();
        let states = run.wander(&mut Dice(seed), 45);
        for state in states.iter().filter(|state| state["status"] == "playing" && state["player"].is_string()) {
            let (wizard, pits) = (text(&state["player"]), texts(&state["pits"]));
            let safe: Vec<_> = squares.iter().filter(|to| is_a_leap(wizard, to) && !pits.contains(to)).collect();
            assert_eq!(state["legal"], json!(safe), "{state}");
            assert!(!pits.iter().any(|pit| state["opponent"] == **pit) && state["opponent"] != wizard, "{state}");
        }
    }
}

#[test]
fn a_board_may_let_morphius_block_and_the_wizard_pass() {
    let desk = Desk::with_mod(&[
        (BOARD, &format!("may_block = true\nmust_move = true\nmay_pass = true\n{}", board(4, 4))),
        (OPPONENT, &player("return table.find(legal, 'b3') and 'b3' or legal[1]")),
    ]);
    let mut run = desk.run("entrapment --mod m --board test");
    assert_eq!(run.play("a1")["legal"], json!(["c2", "pass"]));
    run.refuse("b3");
    assert_eq!(run.play("pass,b3")["pits"], json!(["a1"]));
}

#[test]
fn columns_after_z_are_aa_and_ab() {
    let desk = Desk::with_mod(&[(BOARD, &board(28, 3))]);
    assert_eq!(desk.run("entrapment --mod m --board test").play("AB1,aa3,y2")["pits"], json!(["ab1", "aa3"]));
}

#[test]
fn undo_takes_back_morphius_s_reply_too_and_crosses_rounds() {
    let desk = Desk::new();
    let mut run = desk.run("entrapment");
    let before = run.play("a1,b3");
    let after = run.play("a1,next,undo,undo");
    assert_eq!(position(&after), position(&before));
    assert_eq!(after["assisted"], true);
    run.play("c1");
    run.refuse("redo");
}

#[test]
fn one_seed_gives_the_same_game_in_every_process() {
    let desk = Desk::new();
    for game in ["entrapment", "dungeon --rival"] {
        let transcript = || {
            let mut run = desk.run(&format!("{game} --seed 7"));
            run.wander(&mut Dice(1), 6);
            run.replies
        };
        let first = transcript();
        for _ in 1..20 {
            assert_eq!(transcript(), first);
        }
    }
}

#[test]
fn a_new_taunt_a_hint_or_a_refusal_does_not_change_morphius_s_moves() {
    let desk = Desk::with_mod(&[(OPPONENT, &player("return legal[math.random(#legal)]"))]);
    let stands = |mut run: Run, aside: &str| {
        let stand = |square| {
            run.send(aside);
            run.play(square)["opponent"].clone()
        };
        ROUTE.split(',').map(stand).collect::<Vec<_>>()
    };
    let game = |seed| desk.run(&format!("entrapment --mod m --seed {seed}"));
    let plain = stands(game(3), "state");
    desk.edit(DIALOGUE, "[lines.extra]\ntrigger = \"move\"\ntext = \"One more.\"\n");
    assert_eq!(stands(game(3), "hint"), plain);
    assert_eq!(stands(game(3), "nonsense"), plain);
    assert_ne!(stands(game(4), "state"), plain);
}
