//! Who says what, and when.

use std::collections::BTreeSet;

use crate::fixtures::{DIALOGUE, FALL, NO_HOOKS, ROUTE, TAUNTS, TO_FIRST_COOKIE, only_lines, small_dungeon};
use crate::support::{Desk, Run, assert_mentions, items, text};

fn with_lines(lines: &str) -> Desk {
    Desk::with_mod(&[(DIALOGUE, &only_lines(lines)), (TAUNTS, NO_HOOKS)])
}

fn speeches(run: &Run, field: &str) -> Vec<String> {
    let said = run.replies.iter().flat_map(|reply| items(&reply["said"]));
    said.map(|speech| text(&speech[field]).to_owned()).collect()
}

/// The rounds of a few matches, with the moods of what was said after each move.
fn moods_along_the_route() -> Vec<Vec<Vec<String>>> {
    let desk = Desk::new();
    let mut rounds = Vec::new();
    for seed in 0..4 {
        let mut run = desk.run(&format!("entrapment --seed {seed}"));
        for _ in 0..2 {
            let moods = |square| {
                items(&run.send(square)["said"]).iter().map(|speech| text(&speech["mood"]).to_owned()).collect()
            };
            rounds.push(ROUTE.split(',').map(moods).collect());
            run.send("next");
        }
    }
    rounds
}

#[test]
fn morphius_taunts_then_goes_quiet_then_loses_his_temper() {
    let rounds = moods_along_the_route();
    for round in &rounds {
        assert!(round[..7].iter().all(|moods| !moods.is_empty()), "silent below a half: {round:?}");
        for moods in &round[11..] {
            assert!(!moods.is_empty(), "silent after three quarters: {round:?}");
            assert!(moods.iter().all(|mood| !["smug", "gloating"].contains(&mood.as_str())), "{round:?}");
        }
    }
    let quiet: Vec<_> = rounds.iter().flat_map(|round| &round[7..11]).collect();
    assert!(quiet.iter().filter(|moods| !moods.is_empty()).count() * 2 < quiet.len(), "{quiet:?}");
}

#[test]
fn every_turn_of_a_match_gets_a_remark_and_none_is_repeated() {
    let desk = Desk::new();
    let mut triggers = BTreeSet::new();
    for moves in [format!("{ROUTE},next,{FALL},next,{ROUTE}"), format!("a1,hint,undo,{FALL},next,b3,d4,c2,a1")] {
        let mut run = desk.run("entrapment --seed 1");
        run.play(&moves);
        triggers.extend(speeches(&run, "trigger"));
        let words = speeches(&run, "text");
        assert_eq!(words.iter().collect::<BTreeSet<_>>().len(), words.len(), "{words:#?}");
        assert!(words.iter().all(|words| !words.is_empty() && !words.contains('{')), "{words:#?}");
    }
    let expected = "challenge placing move pit trapped round_won round_lost match_won match_lost undo hint";
    assert!(expected.split(' ').all(|trigger| triggers.contains(trigger)), "{triggers:?}");
}

#[test]
fn no_line_repeats_until_its_pool_is_spent() {
    let lines = ["a", "b", "c", "d"].map(|id| format!("{id} = {{ trigger = 'move', text = '{id}' }}"));
    let desk = with_lines(&lines.join("\n"));
    for seed in 0..5 {
        let mut run = desk.run(&format!("entrapment --mod m --seed {seed}"));
        run.play(ROUTE);
        let said = speeches(&run, "text");
        assert!(said.len() >= 12, "{said:?}");
        assert!(said.chunks(4).all(|pool| pool.iter().collect::<BTreeSet<_>>().len() == pool.len()), "{said:?}");
        assert!(said.windows(2).all(|pair| pair[0] != pair[1]), "{said:?}");
    }
}

#[test]
fn the_most_specific_line_wins_whatever_the_weights() {
    let desk = with_lines(
        "any = { trigger = 'move', text = 'any', weight = 100 }
        one = { trigger = 'move', text = 'one', weight = 10, when = { round = 1 } }
        two = { trigger = 'move', text = 'two', when = { round = [1, 3], wins = { max = 0 } } }
        unmet = { trigger = 'move', text = 'unmet', when = { round = 2, wins = 0, losses = 1 } }",
    );
    let mut run = desk.run("entrapment --mod m");
    run.play("a1,b3,c1,d3");
    assert_eq!(speeches(&run, "text"), ["two", "one", "any"]);
}

#[test]
fn placeholders_are_filled_from_the_position() {
    let desk = with_lines("count = { trigger = 'move', text = '{moves_left} to go in round {round}' }");
    let mut run = desk.run("entrapment --mod m");
    run.play("a1,b3");
    assert_eq!(run.said(), ["13 to go in round 1"]);
}

#[test]
fn a_taunt_hook_can_choose_override_or_silence_a_line() {
    let desk =
        with_lines("usual = { trigger = 'move', text = 'usual' }\nspare = { trigger = 'think', text = 'spare' }");
    desk.edit(
        TAUNTS,
        "local answers = { b3 = { line = 'spare' }, c1 = 'round {round}', d3 = false }
        return { speak = function(game) return answers[game.player] end }",
    );
    let mut run = desk.run("entrapment --mod m");
    run.play("a1,b3,c1,d3,b4");
    assert_eq!(speeches(&run, "text"), ["spare", "round 1", "usual"]);
}

#[test]
fn a_failing_taunt_hook_is_reported_and_the_usual_line_is_said() {
    let desk = with_lines("usual = { trigger = 'move', text = 'usual' }");
    desk.edit(TAUNTS, "return { speak = function()\n  error('lost for words')\nend }");
    let mut run = desk.run("entrapment --mod m");
    run.play("a1,b3");
    assert_eq!(run.said(), ["usual"]);
    assert_mentions(&run.problems(), &[&format!("{TAUNTS}:2:"), "lost for words"]);
}

#[test]
fn a_cookie_brings_a_fortune_and_another_wizard() {
    let desk = small_dungeon();
    let mut run = desk.run("dungeon --mod m --map example");
    let before = run.state().clone();
    let after = run.play(TO_FIRST_COOKIE);
    assert!(before["fortune"].is_null() && after["fortune"].is_string());
    assert_ne!(before["watcher"], after["watcher"]);
    assert_eq!(run.reply()["said"][0]["speaker"], after["watcher"]);
}

#[test]
fn the_base_game_has_at_least_120_different_lines_and_60_fortunes() {
    let count = |file: &str, is_wanted: fn(&str) -> bool| {
        let settings = Desk::new().json(&format!("mod show {file}"));
        let wanted = items(&settings).iter().filter(|setting| is_wanted(text(&setting["key"])));
        wanted.map(|setting| setting["value"].to_string()).collect::<BTreeSet<_>>().len()
    };
    assert!(count(DIALOGUE, |key| key.starts_with("lines.") && key.ends_with(".text")) >= 120);
    assert!(count("content/dungeon/fortunes.toml", |key| key.starts_with("fortunes.")) >= 60);
}

#[test]
fn the_line_in_a_new_mod_is_the_first_thing_said() {
    let desk = Desk::new();
    desk.succeed("mod new fresh");
    assert_eq!(desk.run("entrapment --mod fresh").reply()["said"][0]["line"], "fresh_greeting");
}
