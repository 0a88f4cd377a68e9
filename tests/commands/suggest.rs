//! `cavein suggest`: variants of a level, each with moves that win it.

use serde_json::Value;

use crate::fixtures::{BOARD, EXAMPLE, MAP, board, lua_game};
use crate::support::{Desk, Run, assert_mentions, items, text, texts};

fn cells(map: &str) -> Vec<char> {
    map.chars().filter(|&symbol| symbol != '\n').collect()
}

/// Writes each variant as `file`, and plays its moves in a game that knows nothing of suggestions.
#[track_caller]
fn assert_each_is_won(desk: &Desk, game: &str, file: &str, variants: &Value) {
    assert!(!items(variants).is_empty());
    for variant in items(variants) {
        let mut level = format!("map = '''\n{}'''\n", text(&variant["map"]));
        for key in ["elgae", "tarumod"].into_iter().filter(|key| variant[key].is_string()) {
            level += &format!("{key} = {}\n", variant[key]);
        }
        desk.edit(file, level);
        let mut run = Run::start(&mut desk.command(&format!("run {game} --seed 1 --mod m --json")));
        let state = run.play(&texts(&variant["moves"]).join(","));
        assert!(state["status"] == "won" || state["level"] == 2, "{variant}\n{state}");
    }
}

#[test]
fn variants_are_winnable_unlike_each_other_and_the_same_on_any_threads() {
    let desk = Desk::with_mod(&[(BOARD, &board(4, 5))]);
    let game = "entrapment --board test";
    let variants = desk.json(&format!("suggest {game} --mod m --count 3 --threads 1"));
    assert_eq!(variants, desk.json(&format!("suggest {game} --mod m --count 3 --threads 3")));
    assert_ne!(variants, desk.json(&format!("suggest {game} --mod m --count 3 --seed 2")));
    for pair in items(&variants).windows(2) {
        assert!(pair[0]["difficulty"].as_f64() >= pair[1]["difficulty"].as_f64());
        let [first, second] = [0, 1].map(|at| cells(text(&pair[at]["map"])));
        assert!(first.iter().zip(second).filter(|(a, b)| *a != b).count() > 1);
    }
    assert_each_is_won(&desk, game, BOARD, &variants);
}

#[test]
fn locked_cells_are_left_alone() {
    let desk = Desk::with_mod(&[(BOARD, &board(4, 5))]);
    let variants = desk.json("suggest entrapment --board test --mod m --count 2 --lock a1,b1,c1,d1,a2,b2,c2,d2");
    assert_eq!(items(&variants).len(), 2);
    for variant in items(&variants) {
        assert!(text(&variant["map"]).starts_with("....\n....\n"), "{variant}");
    }
}

#[test]
fn it_works_on_the_dungeon_and_on_a_lua_game_that_never_heard_of_it() {
    let desk = Desk::with_mod(&[(MAP, EXAMPLE)]);
    let variants = desk.json("suggest dungeon --map example --mod m --count 1");
    assert_each_is_won(&desk, "dungeon --map example", MAP, &variants);

    let (desk, file) = (lua_game(), "content/m/levels/small.toml");
    desk.edit(file, "map = '''\n@..*\n....\n*...\n'''");
    let variants = desk.json("suggest m --map small --mod m --count 2");
    assert_each_is_won(&desk, "m --map small", file, &variants);
}

#[test]
fn a_level_that_is_all_locked_has_no_variants() {
    let desk = Desk::with_mod(&[(BOARD, "map = '''\n...\n.#.\n...\n'''")]);
    let outcome = desk.cavein("suggest entrapment --board test --mod m --json --lock a1,a2,a3,b1,b2,b3,c1,c2,c3");
    assert_eq!(outcome.out.trim(), "[]");
    assert_mentions(&outcome.expect(0), &["only 0 of"]);
}
