//! The squares, rooms and powers of the mod in tests/mechanics, and all that a new kind gets without more work.

use serde_json::{Value, json};

use crate::fixtures::*;
use crate::support::{Desk, Run, assert_mentions, items, repository, text};

const BOARDS: [&str; 4] = ["thick", "slide", "switch", "medley"];
const MAPS: [&str; 4] = ["spinner", "sturdy", "portal", "lantern"];

fn rink(board: &str) -> String {
    format!("rink --mod m --board {board} --seed 1")
}

fn vault(map: &str) -> String {
    format!("vault --mod m --map {map} --seed 1")
}

/// Each hand-drawn level, and moves that set its kind off.
fn openings() -> Vec<(String, String)> {
    let powers = vault("plain") + " --level 2";
    vec![
        (rink("thick"), "a1,b3".into()),
        (rink("slide"), "a1,c2".into()),
        (rink("switch"), "d2,b1,a3,c2,a1,b3".into()),
        (vault("spinner"), "ne".into()),
        (vault("sturdy"), "ne,s".into()),
        (vault("portal"), "s".into()),
        (vault("lantern"), "ne".into()),
        (powers.clone(), format!("{TO_FIRST_COOKIE},swap")),
        (powers, format!("{TO_FIRST_COOKIE},rebuild c1")),
    ]
}

fn events(run: &Run) -> Vec<&str> {
    items(&run.reply()["events"]).iter().map(|event| text(&event["kind"])).collect()
}

fn has(list: &Value, cell: &str) -> bool {
    items(list).contains(&json!(cell))
}

#[test]
fn each_mechanic_takes_under_twenty_lines() {
    let mut counted = 0;
    for folder in ["rink/squares", "vault/rooms", "vault/powers"] {
        for entry in std::fs::read_dir(repository().join("tests/mechanics/scripts").join(folder)).unwrap() {
            let path = entry.unwrap().path();
            assert!(std::fs::read_to_string(&path).unwrap().lines().count() < 20, "{}", path.display());
            counted += 1;
        }
    }
    assert_eq!(counted, 9);
}

#[test]
fn the_mod_passes_a_strict_check() {
    let report = mechanics().json("check m --strict");
    assert_eq!(report["problems"], json!([]));
}

#[test]
fn thick_ice_takes_two_visits() {
    let desk = mechanics();
    let mut run = desk.run(&rink("thick"));
    assert_eq!(run.state()["special"], json!({"a1": {"kind": "thick", "state": 0}}));
    let state = run.play("a1,b3");
    assert_eq!((&state["pits"], &state["special"]), (&json!([]), &json!({})));
    assert_eq!(run.play("a1,c2")["pits"], json!(["a1", "b3"]));
}

#[test]
fn a_slide_carries_the_wizard_on() {
    let desk = mechanics();
    let mut run = desk.run(&rink("slide"));
    let state = run.play("a1,c2");
    assert_eq!((&state["path"], &state["pits"]), (&json!(["a1", "c2", "e3"]), &json!(["a1", "c2"])));
    assert_eq!(events(&run)[..4], ["leap", "cave_in", "slide", "cave_in"]);
}

#[test]
fn a_slide_into_a_pit_is_deadly() {
    let desk = mechanics();
    desk.edit("content/rink/boards/slide.toml", "leaps = [[1, 0], [-1, 0], [2, 0]]\nmap = \".S....\"");
    let mut run = desk.run(&rink("slide"));
    let state = run.play("a1,c1");
    assert!(has(&state["deadly"], "b1") && !has(&state["legal"], "b1"), "{state}");
    assert_eq!(run.play("b1")["rounds"][0]["result"], "pit");
}

#[test]
fn a_switch_restores_a_pit() {
    let desk = mechanics();
    let mut run = desk.run(&rink("switch"));
    assert_eq!(run.play("d2,b1,a3,c2,a1")["pits"], json!(["b1", "c2", "d2", "a3"]));
    // a1 falls as he leaves it, and is then the first pit.
    assert_eq!(run.play("b3")["pits"], json!(["b1", "c2", "d2", "a3"]));
    assert!(events(&run).contains(&"restore"));
}

#[test]
fn a_key_turns_once_it_is_used() {
    let desk = mechanics();
    let mut run = desk.run(&vault("spinner"));
    assert_eq!(run.state()["rooms"]["b1"], "se");
    let state = run.play("ne");
    assert_eq!((&state["tarumod"], &state["rooms"]["b1"]), (&json!("d1"), &json!("s")));
}

#[test]
fn a_sturdy_room_survives_one_departure() {
    let desk = mechanics();
    desk.edit(
        "content/vault/maps/sturdy.toml",
        "elgae = \"a1\"\ntarumod = \"c1\"\nmap = \"\"\"\nN S %:N *\nS N %:N N\nN N N N\n\"\"\"",
    );
    let mut run = desk.run(&vault("sturdy"));
    run.play("look");
    let state = run.play("s");
    assert_eq!((&state["tarumod"], &state["rooms"]["c1"]), (&json!("c2"), &json!("n")));
    assert_eq!(state["special"]["c1"], json!({"kind": "sturdy", "state": 0}));
    let state = run.play("n,s");
    assert_eq!((&state["tarumod"], &state["rooms"]["c1"]), (&json!("c2"), &json!("ruin")));
}

#[test]
fn portals_lead_to_each_other_and_show_through_the_fog() {
    let desk = mechanics();
    let mut run = desk.run(&vault("portal"));
    assert_eq!(
        (&run.state()["special"]["e4"]["kind"], &run.state()["rooms"]["e4"]),
        (&json!("portal"), &json!("unseen"))
    );
    let state = run.play("s");
    // Tarumod follows the key of the portal that Elgaé comes out of.
    assert_eq!((&state["elgae"], &state["tarumod"]), (&json!("e4"), &json!("c2")));
}

#[test]
fn a_lantern_reveals_rooms() {
    let desk = mechanics();
    assert_eq!(desk.run(&vault("plain")).play("ne")["rooms"]["d2"], "unseen");
    let state = desk.run(&vault("lantern")).play("ne");
    assert_eq!((&state["rooms"]["d2"], &state["rooms"]["e3"]), (&json!("cookie"), &json!("unseen")));
    assert_eq!((&state["key"], &state["tarumod"]), (&Value::Null, &json!("c1")));
}

#[test]
fn a_power_swaps_the_two_for_its_price() {
    let desk = mechanics();
    let mut run = desk.run(&(vault("plain") + " --level 2"));
    assert_mentions(&run.refuse("swap"), &["Swap"]);
    let before = run.play(TO_FIRST_COOKIE);
    let after = run.play("swap");
    assert_eq!((&after["elgae"], &after["tarumod"]), (&before["tarumod"], &before["elgae"]));
    assert_eq!((&after["scores"], &after["cookies"]["edible"]), (&json!([7]), &json!([0])));

    let mut too_early = desk.run(&vault("plain"));
    too_early.play(TO_FIRST_COOKIE);
    assert_mentions(&too_early.refuse("swap"), &["Swap"]);
}

#[test]
fn a_power_aimed_at_a_ruin_rebuilds_it() {
    let desk = mechanics();
    let mut run = desk.run(&(vault("plain") + " --level 2"));
    let state = run.play(TO_FIRST_COOKIE);
    assert!(has(&state["legal"], "rebuild c1") && !has(&state["legal"], "rebuild a1"), "{state}");
    for wish in ["rebuild", "rebuild a1", "rebuild z9", "rebuild c3", "swap c1"] {
        run.refuse(wish);
    }
    assert_eq!(run.play("rebuild c1")["rooms"]["c1"], "se");
}

#[test]
fn each_is_undone_and_redone() {
    let desk = mechanics();
    for (game, moves) in openings() {
        let mut run = desk.run(&game);
        let mut states = vec![position(run.state())];
        states.extend(moves.split(',').map(|wish| position(&run.play(wish))));
        for state in states.iter().rev().skip(1) {
            assert_eq!(&position(&run.play("undo")), state, "{game}");
        }
        for state in &states[1..] {
            assert_eq!(&position(&run.play("redo")), state, "{game}");
        }
    }
}

#[test]
fn saves_outlive_the_mod() {
    let desk = mechanics();
    for (game, moves) in openings() {
        let mut run = desk.run(&game);
        let saved = run.play(&format!("{moves},save s.toml"));
        let id = text(&saved["game"]);
        let mut opened = desk.run(&format!("{id} --open s.toml"));
        opened.play("undo");
        let replayed = opened.play(moves.rsplit(',').next().unwrap());
        for field in ["special", "pits", "path", "rooms", "elgae", "tarumod", "scores"] {
            assert_eq!(replayed[field], saved[field], "{game}: {field}");
        }
    }
}

#[test]
fn a_save_without_its_mod_still_names_its_kinds() {
    let desk = mechanics();
    desk.run(&vault("portal")).play("save s.toml");
    assert_mentions(&desk.succeed("run vault --open s.toml"), &["It leads to its twin."]);
}

#[test]
fn an_edited_hook_is_reloaded() {
    let desk = mechanics();
    let mut run = desk.run(&rink("slide"));
    assert_eq!(run.play("a1,c2")["player"], "e3");
    desk.edit("scripts/rink/squares/slide.lua", NO_HOOKS);
    run.wait_until("the slide to stop", |run| run.state()["player"] == "c2");

    let mut run = desk.run(&vault("portal"));
    assert_eq!(run.play("s")["elgae"], "e4");
    desk.edit("scripts/vault/rooms/portal.lua", NO_HOOKS);
    run.wait_until("the portal to close", |run| run.state()["elgae"] == "a3");
}

#[test]
fn solutions_replay_to_a_win() {
    let desk = mechanics();
    for game in BOARDS.map(rink).into_iter().chain(MAPS.map(vault)) {
        assert_eq!(solved(&desk, &game).state()["status"], "won", "{game}");
    }
}

#[test]
fn hints_lead_to_a_win() {
    let desk = mechanics();
    for game in [rink("medley"), rink("switch"), vault("portal")] {
        let mut run = desk.run(&game);
        for _ in 0..300 {
            if run.state()["status"] == "playing" {
                let reply = run.send("hint").clone();
                assert_eq!(reply["outlook"], "winnable", "{game}");
                run.play(text(&reply["hint"]));
            }
        }
        assert_eq!(run.state()["status"], "won", "{game}");
    }
}

#[test]
fn dealt_levels_have_their_rooms_and_can_be_won() {
    let desk = mechanics();
    for seed in 1..=4 {
        let game = format!("vault --mod m --seed {seed}");
        for (level, expected) in [(1, [2, 2, 0, 1]), (2, [3, 3, 2, 1])] {
            let state = desk.run(&format!("{game} --level {level}")).play("look");
            let special = state["special"].as_object().unwrap();
            let counts = MAPS.map(|kind| special.values().filter(|room| room["kind"] == kind).count());
            assert_eq!(counts, expected, "{game}, level {level}");
        }
        assert_eq!(solved(&desk, &game).state()["status"], "won", "{game}");
    }
}

#[test]
fn a_hopeless_level_is_called_stuck_and_stays_so() {
    let desk = mechanics();
    desk.edit(
        "content/vault/maps/sturdy.toml",
        "elgae = \"a1\"\ntarumod = \"c1\"\nmap = \"\"\"\nN . N . *\n%:N . . . .\n\"\"\"",
    );
    let mut run = desk.run(&vault("sturdy"));
    for wish in ["s", "n"].repeat(10) {
        assert_eq!(run.play(wish)["status"], "stuck");
    }
}

#[test]
fn simulations_agree_on_any_number_of_threads() {
    let desk = mechanics();
    for game in ["rink --board medley", "vault"] {
        let [one, three] =
            [1, 3].map(|threads| desk.json(&format!("sim {game} --mod m --bot random --games 9 --threads {threads}")));
        assert_eq!((&one["games"], &one["problems"]), (&json!(9), &json!([])));
        assert_eq!(one, three);
    }
}

#[test]
fn text_play_shows_symbols_and_a_legend() {
    let desk = mechanics();
    let printed = desk.succeed(&format!("run {}", rink("medley")));
    assert_mentions(&printed, &["T  Thick ice", "It takes two visits.", "!  Switch"]);
    let printed = desk.succeed(&format!("run {}", vault("spinner")));
    assert_mentions(&printed, &["@:SE", "@  Spinner"]);
    assert!(!printed.contains("Lantern"), "{printed}");
}

/// What a taunts script of the vault says at the start, given a Lua expression.
fn evaluated(desk: &Desk, map: &str, expression: &str) -> String {
    let script = format!("return {{ speak = function(game) return tostring({expression}) end }}");
    desk.edit("scripts/vault/taunts/ask.lua", script);
    let run = desk.run(&vault(map));
    assert_eq!(run.problems(), "");
    run.said().concat()
}

#[test]
fn a_script_can_ask_what_a_move_would_do() {
    let desk = mechanics();
    assert_eq!(evaluated(&desk, "spinner", "game:after('ne').tarumod .. game:after('ne').rooms.b1"), "d1s");
    assert_eq!(evaluated(&desk, "portal", "game:after('s').elgae .. game.elgae"), "e4a2");
    assert_eq!(evaluated(&desk, "plain", "game:after('sw')"), "nil");
}

#[test]
fn asking_what_a_move_would_do_lifts_no_fog() {
    let desk = mechanics();
    assert_eq!(evaluated(&desk, "lantern", "game:after('ne').rooms.d2"), "unseen");
    // The far portal's key is unseen, so Tarumod is not sent by it.
    assert_eq!(evaluated(&desk, "portal", "game:after('s').tarumod"), "c1");
    // These moves really find a cookie.
    assert_eq!(evaluated(&desk, "plain", "game:after('ne'):after('s'):after('s').cookies.found"), "0");
}

#[test]
fn taunt_scripts_compose() {
    let lines = "[facts]\nfirst = \"number\"\nsecond = \"number\"\n\
        [lines.sum]\ntrigger = \"thick\"\ntext = \"{first} and {second}\"\n";
    let desk = mechanics();
    desk.edit("content/rink/dialogue.toml", lines);
    desk.edit("scripts/rink/taunts/a.lua", "return { observe = function() return { first = 1 } end }");
    desk.edit(
        "scripts/rink/taunts/b.lua",
        "return { observe = function(_, _, facts) return { second = facts.first + 1 } end }",
    );
    let mut run = desk.run(&rink("thick"));
    run.play("a1,b3");
    assert!(run.said().contains(&"1 and 2"), "{:?}", run.said());
    assert_eq!(run.problems(), "");
}
