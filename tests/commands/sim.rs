//! Many games played by a bot.

use serde_json::json;

use crate::fixtures::{LEVELS, MAP, player, small_dungeon};
use crate::support::{Desk, assert_mentions, items};

/// Two levels that any first step finishes, for 11 points each.
fn easy_dungeon() -> Desk {
    Desk::with_mod(&[
        (LEVELS, "remove = true\n[levels.1]\nmap = 'example'\n[levels.2]\nmap = 'example'\n"),
        (MAP, "elgae = 'a1'\ntarumod = 'c1'\nmap = '''\nS S S\nS S *\n'''"),
    ])
}

#[test]
fn results_do_not_depend_on_the_thread_count() {
    let desk = small_dungeon();
    // What a bot remembers must not pass from one game to the next on the same thread.
    let script = format!("local calls = 0\n{}", player("calls = calls + 1 return legal[calls * calls % #legal + 1]"));
    desk.edit("scripts/bots/counting.lua", script);
    for game in ["dungeon --bot random", "dungeon --bot counting", "entrapment --bot random"] {
        let report = |threads| desk.json(&format!("sim {game} --mod m --games 24 --threads {threads}"));
        assert_eq!(report(1), report(5), "{game}");
    }
}

#[test]
fn the_seed_chooses_the_games() {
    let desk = small_dungeon();
    let report = |seed| desk.json(&format!("sim dungeon --mod m --bot random --games 10 --seed {seed}"));
    assert_ne!(report(1)["levels"], report(100)["levels"]);
    let seeds = &report(100)["seeds"];
    assert!(items(seeds).iter().all(|found| (100..110).contains(&found["seed"].as_u64().unwrap())), "{seeds}");
}

#[test]
fn the_figures_are_right_for_a_game_whose_outcome_is_known() {
    let report = easy_dungeon().json("sim dungeon --mod m --bot random --games 20");
    assert_eq!(json!([report["games"], report["won"]["value"], report["score"]["value"]]), json!([20, 1.0, 22.0]));
    assert_eq!(items(&report["levels"]).len(), 2);
    for level in items(&report["levels"]) {
        assert_eq!(["completed", "stuck", "moves", "powers"].map(|name| &level[name]["value"]), [1.0, 0.0, 1.0, 0.0]);
        // Wilson's interval for 20 out of 20.
        assert!((level["completed"]["low"].as_f64().unwrap() - 0.8389).abs() < 0.001, "{level}");
    }
}

#[test]
fn no_interval_reaches_below_what_is_possible() {
    let report = small_dungeon().json("sim dungeon --mod m --bot random --games 2");
    for level in items(&report["levels"]) {
        assert!(["moves", "powers"].iter().all(|name| level[name]["low"].as_f64().unwrap() >= 0.0), "{level}");
    }
}

#[test]
fn compare_plays_the_same_seeds_with_and_without_a_mod() {
    let desk = small_dungeon();
    desk.write("rich/content/dungeon/rules.toml", "[scoring]\ncookie = 500\n");
    let report = |options: &str| desk.json(&format!("sim dungeon --mod m --bot random --games 12 {options}"));
    let both = report("--compare rich");
    assert_eq!(both["levels"], report("")["levels"]);
    assert_eq!(both["with_mod"], report("--mod rich"));
    assert_ne!(both["with_mod"]["score"], both["score"]);
}

#[test]
fn the_report_is_written_as_text_a_table_and_a_chart() {
    let desk = easy_dungeon();
    desk.write("rich/content/dungeon/rules.toml", "[scoring]\ncookie = 500\n");
    let printed = desk.succeed("sim dungeon --mod m --bot random --games 4 --compare rich --csv t.csv --chart c.svg");
    assert_mentions(&printed, &["100", "random"]);

    let table = desk.read("t.csv");
    let rows: Vec<Vec<&str>> = table.lines().map(|row| row.split(',').collect()).collect();
    assert!(rows.iter().all(|row| row.len() == rows[0].len()), "{table}");
    let score = rows[0].iter().position(|name| *name == "score").unwrap();
    let scores: Vec<f64> = rows[1..].iter().map(|row| row[score].parse().unwrap()).collect();
    assert_eq!(scores, [11.0, 11.0, 501.0, 501.0]);

    let chart = desk.read("c.svg");
    assert_mentions(&chart, &["<svg", "random", "</svg>"]);
    assert!(!chart.contains("NaN"), "{chart}");
}

#[test]
fn a_failing_bot_is_reported_with_its_line() {
    let desk = easy_dungeon();
    desk.edit("scripts/bots/broken.lua", player("error('oops')"));
    assert_mentions(&desk.fail("sim dungeon --mod m --bot broken --games 4"), &["scripts/bots/broken.lua:3:"]);
}

#[test]
fn the_careful_bot_clears_a_level_more_often_than_the_random_one() {
    let desk = small_dungeon();
    let rate = |bot: &str| {
        let report = desk.json(&format!("sim dungeon --mod m --level 7 --games 16 --bot {bot}"));
        report["won"]["value"].as_f64().unwrap()
    };
    assert!(rate("careful") > rate("random"));
}
