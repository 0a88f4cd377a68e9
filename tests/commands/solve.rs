//! Solving, counting, hints and daily games.

use serde_json::{Value, json};

use crate::fixtures::*;
use crate::support::{Desk, Run, assert_mentions, text};

fn solve_board(board: &str, options: &str) -> Value {
    Desk::with_mod(&[(BOARD, board)]).json(&format!("solve entrapment --mod m --board test {options}"))
}

fn follow_hints(run: &mut Run) {
    for _ in 0..500 {
        if run.state()["status"] == "playing" {
            let before = position(run.state());
            assert_eq!(position(&run.play("hint")), before);
            let hint = text(&run.reply()["hint"]).to_owned();
            run.play(&hint);
        }
    }
}

#[test]
fn a_board_s_solution_wins_the_round() {
    let desk = Desk::with_mod(&[(BOARD, "map = '''\n.....\n..#..\n.....\n.....\n'''")]);
    for board in ["classic", "chessboard", "test"] {
        assert_eq!(solved(&desk, &format!("entrapment --mod m --board {board}")).state()["status"], "won", "{board}");
    }
}

#[test]
fn the_largest_board_is_solved() {
    assert_eq!(solve_board(&board(64, 64), "")["moves"].as_array().unwrap().len(), 64 * 64 - 1);
}

#[test]
fn a_dungeon_s_solution_wins_the_whole_game_without_powers() {
    let desk = Desk::new();
    for options in ["--seed 1", "--seed 2 --level 6", "--seed 3 --level 6 --players 2"] {
        let game = format!("dungeon {options}");
        let moves = solution(&desk, &game);
        assert!(moves.iter().all(|step| step.len() <= 2), "{moves:?}");
        assert_eq!(desk.run(&game).play(&moves.join(","))["status"], "won", "{options}");
    }
}

#[test]
fn a_saved_game_is_solved_from_where_it_stands() {
    let desk = Desk::new();
    desk.run("entrapment").play("a1,b3,c1,save good.toml,undo,undo,undo,b2,save bad.toml");
    assert_eq!(solved(&desk, "entrapment --open good.toml").state()["status"], "won");
    assert_eq!(desk.json("solve entrapment --open bad.toml")["result"], "impossible");
}

#[test]
fn routes_and_tours_match_the_known_values() {
    for (columns, rows, routes, tours) in
        [(3, 3, 16, 0), (3, 4, 40, 16), (4, 4, 320, 0), (3, 7, 944, 104), (4, 5, 1_264, 164), (5, 5, 36_128, 1_728)]
    {
        let answer = solve_board(&board(columns, rows), "--count --tours");
        assert_eq!(json!([answer["routes"], answer["tours"]]), json!([routes, tours]), "{columns}×{rows}");
    }
    assert_eq!(solve_board(&board(6, 6), "--tours")["tours"], 6_637_920);
}

#[test]
fn classic_routes_start_from_corners_and_edges_but_not_the_centre() {
    let starts = &Desk::new().json("solve entrapment --count")["starts"];
    assert_eq!(["a1", "d4", "b1", "a3", "b2", "c3"].map(|square| &starts[square]), [48, 48, 16, 16, 0, 0]);
    assert_mentions(&Desk::new().succeed("solve entrapment --count"), &["winnable", "320", "a1 48"]);
}

#[test]
fn a_board_or_map_that_cannot_be_won_is_impossible() {
    let answer = solve_board(&board(2, 5), "");
    assert_eq!(json!([answer["result"], answer["moves"]]), json!(["impossible", []]));
    let desk = Desk::with_mod(&[(MAP, "elgae = 'a1'\ntarumod = 'c1'\nmap = '''\nN N N\nN N *\n'''")]);
    assert_eq!(desk.json("solve dungeon --mod m --map example")["result"], "impossible");
}

#[test]
fn a_search_that_runs_out_of_budget_says_unknown() {
    let answer = solve_board(&board(6, 6), "--budget 3 --count --tours");
    let found = json!([answer["result"], answer["routes"], answer["tours"], answer["moves"]]);
    assert_eq!(found, json!(["unknown", "unknown", "unknown", []]));
}

#[test]
fn a_perfect_morphius_wins_if_he_may_block_or_must_move() {
    for switch in ["may_block", "must_move"] {
        let answer = solve_board(&format!("{switch} = true\n{}", board(4, 4)), "");
        assert!(answer["from"].as_object().unwrap().values().all(|verdict| verdict == "impossible"), "{answer}");
        assert_eq!(answer["result"], "impossible", "{switch}");
    }
}

#[test]
fn with_all_three_switches_the_twelve_outer_squares_win() {
    let desk =
        Desk::with_mod(&[(BOARD, &format!("may_block = true\nmust_move = true\nmay_pass = true\n{}", board(4, 4)))]);
    let game = "entrapment --mod m --board test --seed 1";
    for (square, verdict) in desk.json(&format!("solve {game}"))["from"].as_object().unwrap() {
        let is_central = ["b2", "b3", "c2", "c3"].contains(&square.as_str());
        assert_eq!(verdict, if is_central { "impossible" } else { "winnable" }, "{square}");
    }
    assert_eq!(solved(&desk, game).state()["status"], "won");
    let mut run = desk.run(game);
    follow_hints(&mut run);
    assert_eq!(run.state()["status"], "won");
}

#[test]
fn a_board_is_solved_under_its_own_leaps() {
    let answer = solve_board(&format!("leaps = [[1, 0]]\n{}", board(5, 1)), "--count --tours");
    assert_eq!(json!([answer["result"], answer["routes"], answer["tours"]]), json!(["winnable", 2, 1]));
}

#[test]
fn solve_gives_no_answer_from_faulty_content() {
    let desk = Desk::with_mod(&[("content/entrapment/rules.toml", "may_blok = true\n")]);
    let outcome = desk.cavein("solve entrapment --mod m --json");
    assert_mentions(&outcome.expect(1), &["rules.toml:1:"]);
    assert_eq!(outcome.out, "");
}

#[test]
fn following_the_hints_wins() {
    let desk = small_dungeon();
    for game in ["entrapment", "entrapment --board hall", "dungeon --level 5"] {
        let mut run = desk.run(&format!("{game} --mod m --seed 8"));
        follow_hints(&mut run);
        assert_eq!(run.state()["status"], "won", "{game}");
    }
}

#[test]
fn a_hint_admits_when_the_round_is_already_lost() {
    let desk = Desk::new();
    let mut run = desk.run("entrapment");
    run.play("b2");
    assert_eq!(run.send("hint")["outlook"], "impossible");
}

#[test]
fn a_daily_game_is_dealt_from_its_date_and_can_be_won() {
    let desk = small_dungeon();
    for (game, layout) in [("entrapment", "holes"), ("dungeon", "rooms")] {
        let on = |date: &str| format!("{game} --mod m --daily {date}");
        let first = desk.run(&on("2020-01-31")).state().clone();
        assert_eq!(first["assisted"], true, "only today's game can score");
        assert_eq!(*desk.run(&on("2020-01-31")).state(), first);
        assert_ne!(desk.run(&on("2020-02-01")).state()[layout], first[layout]);
        for date in ["2020-01-31", "2020-02-29"] {
            assert_eq!(solved(&desk, &on(date)).state()["status"], "won", "{game} on {date}");
        }
        assert_eq!(desk.run(&on("")).state()["assisted"], false);
    }
}
