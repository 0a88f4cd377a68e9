//! The dungeon's steps, powers, modes and aids.

use serde_json::{Value, json};

use crate::fixtures::*;
use crate::support::{Desk, Dice, Run, text};

fn example(desk: &Desk, options: &str) -> Run {
    desk.run(&format!("dungeon --mod m --map example {options}"))
}

fn unseen(state: &Value) -> Vec<&String> {
    state["rooms"].as_object().unwrap().iter().filter(|(_, room)| *room == "unseen").map(|(name, _)| name).collect()
}

#[test]
fn the_worked_example_plays_as_the_rules_say() {
    let desk = small_dungeon();
    let mut run = example(&desk, "");
    for (step, expected) in [
        ("ne", json!(["b1", "n", "c1", [0]])),
        ("s", json!(["b2", "s", "c2", [1]])),
        ("s", json!(["b3", "se", "d2", [12]])),
        ("sw", json!(["a4", "nw", "d2", [11]])),
    ] {
        let state = run.play(step);
        assert_eq!(json!([state["elgae"], state["key"], state["tarumod"], state["scores"]]), expected);
    }
    let rooms = &run.state()["rooms"];
    assert_eq!([&rooms["c1"], &rooms["c2"], &rooms["c3"], &rooms["e3"]], ["ruin", "ruin", "beam", "unseen"]);
    assert_eq!(run.state()["cookies"], json!({"total": 2, "found": 1, "edible": [1]}));
    let state = run.play("ne");
    assert_eq!(json!([state["level"], state["scores"], state["cookies"]["edible"]]), json!([2, [22], [0]]));
}

#[test]
fn a_wall_a_beam_and_a_ruin_each_refuse_a_step_in_their_own_words() {
    let desk = small_dungeon();
    let mut run = example(&desk, "");
    let wall = run.refuse("nw");
    run.play("ne,s");
    let (beam, tarumod) = (run.refuse("se"), run.refuse("ne"));
    run.play("s,n");
    let reasons = std::collections::BTreeSet::from([wall, beam, tarumod, run.refuse("ne")]);
    assert_eq!(reasons.len(), 4, "{reasons:?}");
}

#[test]
fn each_level_offers_the_powers_gained_so_far() {
    let desk = small_dungeon();
    for level in 1..=7 {
        let mut run = example(&desk, &format!("--level {level}"));
        run.refuse("teleport");
        run.play(TO_FIRST_COOKIE);
        for (power, levels) in [("teleport", 2..6), ("jump", 3..7), ("teleport a1", 6..8), ("jump a1", 7..8)] {
            if levels.contains(&level) {
                assert_eq!(run.play(power)["cookies"]["edible"], json!([0]));
                run.play("undo");
            } else {
                run.refuse(power);
            }
        }
    }
}

#[test]
fn a_chosen_teleport_costs_ten_and_a_jump_destroys_the_room_left() {
    let desk = small_dungeon();
    let mut run = example(&desk, "--level 7");
    run.play(TO_FIRST_COOKIE);
    for illegal in ["teleport e3", "teleport c3", "teleport c1", "teleport d2", "jump b3", "jump z9"] {
        run.refuse(illegal);
    }
    let state = run.play("teleport E1");
    assert_eq!(json!([state["elgae"], state["tarumod"], state["scores"]]), json!(["e1", "d2", [2]]));
    let state = run.play("undo,jump a1");
    assert_eq!(json!([state["tarumod"], state["rooms"]["d2"], state["scores"]]), json!(["a1", "ruin", [0]]));
    let state = run.play("undo,jump e3");
    assert_eq!(json!([state["status"], state["scores"]]), json!(["won", [10]]));
}

#[test]
fn a_random_power_lands_in_the_same_room_after_undo() {
    let desk = small_dungeon();
    for seed in 0..5 {
        let mut run = example(&desk, &format!("--level 5 --seed {seed}"));
        run.play(TO_FIRST_COOKIE);
        for power in ["teleport", "jump"] {
            let landed = run.play(power);
            assert_eq!(run.play(&format!("undo,sw,undo,{power}")), landed);
            run.play("undo");
        }
    }
}

#[test]
fn undo_crosses_levels_to_the_start_of_the_game() {
    let desk = small_dungeon();
    let mut run = example(&desk, "");
    let start = position(run.state());
    let deeper = run.play(THROUGH_EXAMPLE);
    let state = run.play("undo");
    assert_eq!(json!([state["level"], state["scores"], state["elgae"]]), json!([1, [11], "a4"]));
    assert_eq!(position(&run.play("undo,undo,undo,undo")), start);
    run.refuse("undo");
    assert_eq!(position(&run.play(THROUGH_EXAMPLE)), position(&deeper));
}

#[test]
fn two_players_alternate_keep_their_own_cookies_and_undo_two_moves() {
    let desk = small_dungeon();
    let mut run = example(&desk, "--players 2 --level 5");
    let after_one = run.play("ne");
    let state = run.play("s,s");
    assert_eq!(json!([state["turn"], state["scores"], state["cookies"]["edible"]]), json!([1, [11, 1], [1, 0]]));
    run.refuse("jump");
    assert_eq!(run.play("undo"), after_one);
    let state = run.play("redo,sw,ne");
    assert_eq!(json!([state["level"], state["turn"]]), json!([6, 1]));
}

#[test]
fn running_out_of_time_costs_a_point_and_the_turn() {
    let desk = small_dungeon();
    let state = example(&desk, "--players 2").play("ne,s,s,sw,timeout");
    assert_eq!(json!([state["scores"], state["turn"], state["elgae"]]), json!([[10, 0], 1, "a4"]));
}

#[test]
fn the_rival_answers_each_move_at_every_strength() {
    let desk = small_dungeon();
    for strength in ["novice", "journeyman", "archmage"] {
        let mut run = desk.run(&format!("dungeon --mod m --rival --strength {strength} --seed 2"));
        let start = run.state().clone();
        run.wander(&mut Dice(2), 1);
        assert_eq!(
            (json!([run.state()["turn"], run.state()["steps"]]), run.problems()),
            (json!([0, 2]), String::new())
        );
        assert_eq!(run.play("undo"), start);
    }
}

#[test]
fn replay_restarts_the_level_as_it_was_entered() {
    let desk = small_dungeon();
    let mut run = example(&desk, "--seed 1");
    let entered = run.play(THROUGH_EXAMPLE);
    run.wander(&mut Dice(1), 3);
    assert_ne!(*run.state(), entered);
    assert_eq!(run.play("replay"), entered);
}

#[test]
fn look_shows_every_room_without_making_any_seen() {
    let desk = small_dungeon();
    let (mut looking, mut blind) = (example(&desk, "--seed 1"), example(&desk, "--seed 1"));
    let state = looking.play("look,ne");
    assert!(unseen(&state).is_empty() && state["rooms"]["e3"] == "cookie");
    assert_eq!(looking.play("look"), blind.play("ne"));
}

#[test]
fn every_aid_bars_the_high_scores_for_good() {
    let desk = small_dungeon();
    for aid in ["undo,redo", "replay", "look,look", "hint", "save game.toml"] {
        let mut run = example(&desk, "");
        assert_eq!(run.play("ne,timeout,state,s")["assisted"], false);
        assert_eq!(run.play(&format!("{aid},s"))["assisted"], true, "{aid}");
    }
    for options in ["--seed 1", "--level 2", "--open game.toml"] {
        assert_eq!(desk.run(&format!("dungeon {options}")).state()["assisted"], true, "{options}");
    }
}

#[test]
fn a_level_that_cannot_be_finished_is_stuck_and_can_still_be_played() {
    let desk = Desk::with_mod(&[(MAP, "elgae = 'a1'\ntarumod = 'c1'\nmap = '''\nN N N # *\nN N N # #\n'''")]);
    let mut run = example(&desk, "");
    assert_eq!(run.state()["status"], "stuck");
    assert_eq!(run.play("s")["elgae"], "a2");
}

#[test]
fn what_lies_in_unseen_rooms_changes_nothing_in_a_reply() {
    let desk = small_dungeon();
    let transcript = || {
        let mut run = example(&desk, "--seed 1 --level 7");
        run.play(TO_FIRST_COOKIE);
        run.replies
    };
    let before = transcript();
    desk.edit(MAP, EXAMPLE.replace("S  *\n", "S  N\n").replace("SW N\n", "SW *\n"));
    assert_eq!(transcript(), before);
}

#[test]
fn undo_then_redo_changes_nothing_and_seen_rooms_stay_seen() {
    let desk = small_dungeon();
    for seed in 0..8 {
        let mode = ["--players 1", "--players 2", "--rival"][seed as usize % 3];
        let mut run = desk.run(&format!("dungeon --mod m --seed {seed} --level {} {mode}", 1 + seed % 7));
        let mut dice = Dice(seed);
        for _ in 0..12 {
            let [before, _] = &run.wander(&mut dice, 2)[..] else { break };
            let state = run.state().clone();
            assert_eq!(run.play("undo,redo"), state, "seed {seed}");
            if state["level"] == before["level"] {
                assert!(unseen(&state).iter().all(|room| unseen(before).contains(room)), "seed {seed}");
            }
            assert_ne!(text(&state["elgae"]), text(&state["tarumod"]));
        }
    }
}

#[test]
fn a_campaign_can_have_more_or_fewer_levels_than_seven() {
    for count in [2, 12] {
        let tables: String = (1..=count).map(|number| format!("[levels.{number}]\nmap = 'example'\n")).collect();
        let desk = Desk::with_mod(&[(LEVELS, &format!("remove = true\n{tables}")), (MAP, EXAMPLE)]);
        let state = desk.run("dungeon --mod m").play(&vec![THROUGH_EXAMPLE; count].join(","));
        assert_eq!(json!([state["status"], state["level"]]), json!(["won", count]));
    }
}
