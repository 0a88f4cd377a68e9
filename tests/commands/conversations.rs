//! Casts, exchanges, memory, recordings and plurals, and the report of what simulated games hear.

use serde_json::{Value, json};

use crate::fixtures::{DIALOGUE, FALL, lua_game, small_dungeon};
use crate::support::{Desk, Run, assert_mentions, items, text, texts};

const CAST: &str = "remove = true
[speakers]
a = { name = 'A', moods = ['calm'] }
b = { name = 'B', moods = ['glad', 'sad'] }
";

fn cast(rest: &str) -> Desk {
    Desk::with_mod(&[(DIALOGUE, &format!("{CAST}{rest}")), (crate::fixtures::TAUNTS, crate::fixtures::NO_HOOKS)])
}

fn said(run: &Run) -> Vec<String> {
    let line = |speech: &Value| format!("{}: {}", text(&speech["speaker"]), text(&speech["text"]));
    items(&run.reply()["said"]).iter().map(line).collect()
}

fn after(run: &mut Run, commands: &str) -> Vec<String> {
    run.play(commands);
    said(run)
}

#[test]
fn a_line_is_said_by_its_speaker_and_otherwise_by_the_first_on_every_seed() {
    let desk = cast(
        "[lines]\nhi = { trigger = 'challenge', text = 'Hi' }\nho = { trigger = 'placing', speaker = 'b', text = 'Ho' }",
    );
    let lua = lua_game();
    lua.edit("content/m/dialogue.toml", "[speakers]\na.name = 'A'\nb.name = 'B'\n[lines]\nhi = { trigger = 'start', text = 'Hi' }\nho = { trigger = 'move', speaker = 'b', text = 'Ho' }");
    for seed in 1..=4 {
        for (desk, game, wish) in [(&desk, "entrapment", "a1"), (&lua, "m", "e")] {
            let mut run = desk.run(&format!("{game} --mod m --seed {seed}"));
            assert_eq!(said(&run), ["a: Hi"]);
            assert_eq!(after(&mut run, wish), ["b: Ho"]);
        }
    }
}

#[test]
fn then_chains_lines_each_with_its_own_speaker_mood_and_conditions() {
    let desk = cast(
        "[lines]
        ask = { trigger = 'placing', text = 'There?', then = ['corner', 'other'] }
        corner = { speaker = 'b', when = { corner = true }, text = '{moves, plural, one {# leap} other {# leaps}}.', then = 'end' }
        other = { speaker = 'b', mood = 'sad', text = 'Alas.' }
        end = { text = 'Quite.', then = 'never' }
        never = { when = { round = 2 }, text = 'No.' }",
    );
    let mut run = desk.run("entrapment --mod m");
    assert_eq!(after(&mut run, "a1"), ["a: There?", "b: 0 leaps.", "a: Quite."]);
    assert_eq!(
        items(&run.reply()["said"]).iter().map(|speech| text(&speech["mood"])).collect::<Vec<_>>(),
        ["calm", "glad", "calm"]
    );
    assert_eq!(after(&mut run, "undo,b2"), ["a: There?", "b: Alas."]);
}

#[test]
fn in_the_dungeon_only_the_watcher_begins_but_anyone_replies() {
    let desk = small_dungeon();
    let lines = "[lines]
        from_a = { trigger = 'start', speaker = 'a', text = 'A', then = 'to_a' }
        to_a = { speaker = 'b', text = 'Yes' }
        from_b = { trigger = 'start', speaker = 'b', text = 'B' }";
    desk.edit("content/dungeon/dialogue.toml", format!("{CAST}{lines}"));
    for seed in 1..=4 {
        let run = desk.run(&format!("dungeon --mod m --seed {seed}"));
        assert_eq!(said(&run), if run.state()["watcher"] == "a" { vec!["a: A", "b: Yes"] } else { vec!["b: B"] });
    }
}

#[test]
fn faults_in_exchanges_and_memory_name_their_line() {
    for (written, cause) in [
        ("lines.x = { trigger = 'move', text = 'X', then = 'xx' }", "unknown line `xx`"),
        ("lines.x = { text = 'X' }", "`trigger` is missing"),
        ("lines.x = { trigger = 'move', text = 'X', then = 'x' }", "in a circle"),
        ("lines.x = { trigger = 'move', text = 'X', count = 'n' }", "declared under [memory]"),
        ("lines.x = { trigger = 'move', text = '{square, plural, other {#}}' }", "`square` is not one"),
        ("lines.x = { trigger = 'move', text = '{moves, plural, one {#}}' }", "needs the form `other`"),
        ("lines.x = { trigger = 'move', text = 'X', sound = 'absent' }", "unknown sound"),
        ("lines.x = { trigger = 'move', text = 'X', once = 'ever' }", "once"),
        ("memory.moves.kind = 'number'", "already gives a fact"),
        ("memory.f.kind = 'flag'\nnotes.x = { trigger = 'move', count = 'f' }", "cannot be counted"),
        ("memory.f.kind = 'flag'\nnotes.x = { trigger = 'move', set = { f = '{square}' } }", "`f` is true or false"),
    ] {
        let desk = Desk::with_mod(&[(DIALOGUE, written)]);
        assert_mentions(
            &desk.fail("solve entrapment --mod m"),
            &[&format!("dialogue.toml:{}", written.lines().count()), cause],
        );
    }
}

#[test]
fn a_mod_may_remove_any_line_of_an_exchange_that_it_inherits() {
    let desk =
        cast("[lines]\nask = { trigger = 'placing', text = 'There?', then = 'reply' }\nreply = { text = 'Yes.' }");
    desk.write("later/mod.toml", "id = 'later'\nname = 'Later'\nversion = '1.0.0'\napi = 1");
    for (removed, heard) in [("reply", vec!["a: There?"]), ("ask", vec![])] {
        desk.write(&format!("later/{DIALOGUE}"), format!("remove = ['lines.{removed}']"));
        let mut run = desk.run("entrapment --mod m --mod later");
        assert_eq!(
            (after(&mut run, "a1"), run.problems()),
            (heard.iter().map(ToString::to_string).collect(), String::new())
        );
    }
}

const MEMORY: &str = "[memory]
gags = { kind = 'number' }
first = { kind = 'text' }
falls = { kind = 'number', lasts = 'player' }
[notes.fall]
trigger = 'pit'
count = 'falls'
[lines]
once = { trigger = 'placing', once = true, when = { gags = 0 }, text = 'Once', set = { first = '{square}' } }
gag = { trigger = 'move', text = 'After {first}', count = 'gags', then = 'tally' }
tally = { text = '{gags} in {days_since_gags} days' }
lost = { trigger = 'round_lost', text = 'Fall {falls}' }";

#[test]
fn lines_set_count_and_are_said_once_and_a_save_keeps_that() {
    let desk = cast(MEMORY);
    let mut run = desk.run("entrapment --mod m --seed 1");
    assert_eq!(after(&mut run, "b2"), ["a: Once"]);
    assert_eq!(after(&mut run, "undo,a1"), [""; 0]);
    assert_eq!(after(&mut run, "b3"), ["a: After b2", "a: 1 in 0 days"]);
    run.play("save game.toml");
    let mut run = desk.run("entrapment --mod m --open game.toml");
    assert_eq!(after(&mut run, "c1"), ["a: After b2", "a: 2 in 0 days"]);
}

#[test]
fn text_play_starts_with_no_memory_of_the_player_and_leaves_none() {
    let desk = cast(MEMORY);
    let remembered = "format = 'cavein memory'\nversion = 1\n[games.entrapment.facts]\nfalls = { value = 7, on = '2026-01-01' }\n[end]\n";
    desk.write("home/memory.toml", remembered);
    assert_eq!(after(&mut desk.run("entrapment --mod m"), FALL), ["a: Fall 1"]);
    assert_eq!(desk.read("home/memory.toml"), remembered);
}

#[test]
fn a_recording_and_a_plural_follow_the_language_and_english_keeps_its_own() {
    let desk = cast(
        "[lines]
        one = { trigger = 'placing', text = '{moves, plural, one {# leap} other {# leaps}}', sound = 'hint', then = 'two' }
        two = { text = '{moves, plural, one {# leap} other {# leaps}}', sound = 'tick' }",
    );
    let french =
        "name = 'F'\ntexts.'entrapment.dialogue.lines.one.text' = '{moves, plural, one {# bond} other {# bonds}}'";
    desk.edit("content/languages/fr.toml", french);
    desk.edit(
        "content/sounds.toml",
        "sounds.'fr/hint' = { volume = 0.1, notes = [{ wave = 'sine', pitch = 440, seconds = 0.1 }] }",
    );
    for (language, words, sound) in [("en", "a: 0 leaps", "hint"), ("fr", "a: 0 bond", "fr/hint")] {
        let mut run = desk.run(&format!("entrapment --mod m --language {language}"));
        assert_eq!(after(&mut run, "a1"), [words, "a: 0 leaps"]);
        assert_eq!([&run.reply()["said"][0]["sound"], &run.reply()["said"][1]["sound"]], [sound, "tick"]);
    }
}

#[test]
fn sim_says_what_is_heard_what_repeats_and_what_never_is() {
    let desk = cast(
        "[memory]
        met = { kind = 'flag', lasts = 'player' }
        [lines]
        first = { trigger = 'challenge', when = { round = 1 }, text = 'X' }
        often = { trigger = 'placing', text = 'X' }
        never = { trigger = 'move', when = { squares = 99 }, text = 'X' }
        aided = { trigger = 'undo', text = 'X', then = 'also' }
        also = { text = 'X' }
        known = { trigger = 'move', when = { met = true }, text = 'X' }",
    );
    let sim = "sim entrapment --mod m --dialogue --bot random --games 20 --seed 5";
    let lines = &desk.json(sim)["lines"];
    assert_eq!(lines["first"], json!({"heard": 20, "games": 20, "repeated": 0, "seed": 5, "moves": [], "needs": null}));
    assert_eq!(lines["often"]["repeated"], 20);
    assert_eq!(
        lines["never"],
        json!({"heard": 0, "games": 0, "repeated": 0, "seed": null, "moves": [], "needs": null})
    );
    assert_eq!([&lines["aided"]["needs"], &lines["also"]["needs"], &lines["known"]["needs"]], ["aid", "aid", "player"]);
    assert_mentions(&desk.succeed(sim), &["Repeated within one game (1): often", "Never reached (1): never"]);
    assert!(desk.json("sim entrapment --games 1 --bot random").get("lines").is_none());
}

#[test]
fn each_seed_and_its_moves_say_their_line_on_any_number_of_threads() {
    let desk = small_dungeon();
    for (game, bot) in [("entrapment", "random"), ("entrapment", "careful"), ("dungeon", "careful")] {
        let sim = format!("sim {game} --mod m --dialogue --games 3 --bot {bot}");
        let report = desk.json(&format!("{sim} --threads 1"));
        assert_eq!(report, desk.json(&format!("{sim} --threads 3")));
        let mut heard: Vec<_> =
            report["lines"].as_object().unwrap().iter().filter(|(_, line)| line["heard"] != 0).collect();
        heard.sort_by_key(|(_, line)| items(&line["moves"]).len());
        for (id, line) in heard.into_iter().rev().step_by(12) {
            let mut run = desk.run(&format!("{game} --mod m --seed {}", line["seed"]));
            for wish in texts(&line["moves"]) {
                run.play(&wish);
            }
            assert!(items(&run.reply()["said"]).iter().any(|speech| speech["line"] == **id), "{id}: {line}");
        }
    }
}
