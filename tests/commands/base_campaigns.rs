//! The three campaigns that come with the game, and the keys that any campaign can borrow from them.

use serde_json::{Value, json};

use crate::support::{Desk, items, text, texts};

fn levels(desk: &Desk, game: &str) -> Vec<Value> {
    let games = desk.json("list");
    let listed = items(&games).iter().find(|listed| listed["id"] == game).unwrap();
    items(&listed["levels"]).iter().filter(|level| !level["rank"].is_null()).cloned().collect()
}

#[test]
fn every_trial_is_in_plain_sight_and_its_par_is_the_fewest_moves() {
    let desk = Desk::new();
    let trials = levels(&desk, "dungeon-trials");
    assert!(trials.len() >= 24);
    for trial in trials {
        let game = format!("dungeon-trials --map {}", text(&trial["id"]));
        let solved = desk.json(&format!("solve {game} --shortest"));
        let moves = texts(&solved["moves"]);
        assert_eq!((&solved["shortest"], json!(moves.len())), (&json!(true), trial["par"].clone()), "{game}");
        let mut run = desk.run(&game);
        assert!(run.state()["rooms"].as_object().unwrap().values().all(|room| room != "unseen"), "{game}");
        assert_eq!(run.play(&moves.join(","))["status"], "won", "{game}");
    }
}

#[test]
fn undo_keeps_the_star_in_a_campaign_that_says_so_and_a_hint_does_not() {
    let desk = Desk::new();
    for (game, is_free) in [("dungeon-trials", true), ("entrapment-thaw", true), ("entrapment", false)] {
        let mut run = desk.run(game);
        let first = run.legal()[0].clone();
        assert_eq!(run.play(&format!("{first},undo"))["assisted"], !is_free, "{game}");
        assert_eq!(run.play("hint")["assisted"], true, "{game}");
    }
}

#[test]
fn the_nose_reads_the_distance_to_the_nearest_cookie() {
    let corridor = "elgae = 'b1'\ntarumod = 'a1'\nmap = \"\"\"\nN S\nN S\nN S\n* S\n\"\"\"\n";
    let desk = Desk::with_mod(&[("content/dungeon/maps/corridor.toml", corridor)]);
    assert_eq!(desk.run("dungeon --mod m --map corridor").state().get("scent"), None);
    desk.edit("content/dungeon/rules.toml", "nose = true\n");
    let mut run = desk.run("dungeon --mod m --map corridor");
    assert_eq!((&run.state()["scent"], &run.state()["rooms"]["a4"]), (&json!({"a1": 3}), &json!("unseen")));
    assert_eq!(run.play("s")["scent"], json!({"a1": 3, "a2": 2}));
}

#[test]
fn the_descent_grows_from_a_small_floor_and_can_be_won() {
    let desk = Desk::new();
    let mut run = desk.run("dungeon-descent --seed 1");
    let area = |state: &Value| state["columns"].as_u64().unwrap() * state["rows"].as_u64().unwrap();
    assert_eq!(area(run.state()), 35);
    for wish in texts(&desk.json("solve dungeon-descent --seed 1")["moves"]) {
        let before = area(run.state());
        assert!(area(&run.play(&wish)) >= before);
    }
    assert_eq!((&run.state()["status"], &run.state()["level"]), (&json!("won"), &json!(7)));
    assert_eq!(run.problems(), "");
}

#[test]
fn a_map_has_its_own_powers() {
    let map = "elgae = 'a1'\ntarumod = 'a2'\npowers = { jump = 'chosen' }\nmap = \"\"\"\nN SE\nN *\n\"\"\"\n";
    let desk = Desk::with_mod(&[("content/dungeon/maps/own.toml", map)]);
    assert_eq!(desk.run("dungeon --mod m --map own").state()["powers"], json!({"teleport": "none", "jump": "chosen"}));
}

#[test]
fn a_match_changes_its_board_each_round() {
    let desk =
        Desk::with_mod(&[("content/entrapment/boards/tour.toml", "map = '..'\nwins_needed = 3\nrounds = ['hall']\n")]);
    let mut run = desk.run("entrapment --mod m --board tour");
    assert_eq!(run.state()["columns"], 2);
    assert_eq!(run.play("a1,next")["columns"], 5);
    desk.edit("content/entrapment/boards/tour.toml", "map = '..'\nrounds = ['hal']\n");
    assert!(desk.cavein("check m").out.contains("tour.toml:2: error: unknown board `hal`; did you mean `hall`?"));
}

#[test]
fn the_thaw_has_eighteen_boards_or_more() {
    assert!(levels(&Desk::new(), "entrapment-thaw").len() >= 18);
}

#[test]
fn an_unchecked_deal_can_be_hopeless() {
    let levels = "[levels.1]\ncolumns = 4\nrows = 3\ncookies = 3\nbeams = 0.25\n";
    let desk = Desk::with_mod(&[
        ("content/cave/game.toml", "extends = 'dungeon'\nname = 'Cave'\n"),
        ("content/cave/levels.toml", levels),
        ("content/cave/powers.toml", "remove = ['levels']\n"),
    ]);
    let result = |options: &str| desk.json(&format!("solve cave --mod m {options}"))["result"].clone();
    let seed = (1..20).find(|seed| result(&format!("--seed {seed} --unchecked")) == "impossible").unwrap();
    assert_eq!(result(&format!("--seed {seed}")), "winnable");
}
