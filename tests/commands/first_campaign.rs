//! What a modder's first campaign is likely to try, and the slips that it is likely to have.

use crate::fixtures::mechanics;
use crate::support::{Desk, assert_mentions, items, text};

/// Where each error is, as `file:line`.
fn errors(desk: &Desk) -> Vec<String> {
    let printed = desk.fail("check m");
    printed.lines().filter_map(|line| Some(line.split_once(": error: ")?.0.replace('\\', "/"))).collect()
}

#[test]
fn a_slip_in_a_file_that_others_stand_on_is_the_only_error() {
    for (file, from, to) in [
        ("content/vault/game.toml", "name = ", "name "),
        ("content/vault/game.toml", "extends = \"dungeon\"", ""),
        ("content/vault/rooms.toml", "symbol = \"O\"", "symbol = O"),
        ("content/vault/rooms.toml", "rooms.portal", "rooms.open"),
        ("content/rink/squares.toml", "symbol = \"T\"", "symbl = \"T\""),
    ] {
        let desk = mechanics();
        desk.edit(file, desk.read(&format!("m/{file}")).replace(from, to));
        let errors = errors(&desk);
        assert!(!errors.is_empty() && errors.iter().all(|place| place.contains(file)), "{to}: {errors:?}");
    }
}

#[test]
fn nil_and_false_are_left_out_of_a_list() {
    let desk = mechanics();
    let effects = "{ nil, false, { score = 5 }, { collapse = { board:step('a1', nil), 'e1' } } }";
    desk.edit(
        "scripts/vault/rooms/lantern.lua",
        format!("return {{ enter = function(_, board) return {effects} end }}"),
    );
    let mut run = desk.run("vault --map lantern --mod m --seed 1");
    run.play("ne");
    let events = items(&run.reply()["events"]);
    assert!(events.iter().any(|event| event["kind"] == "collapse" && event["at"] == "e1"), "{events:?}");
    assert_eq!(run.state()["scores"][0], 5);
}

#[test]
fn a_power_is_warned_of_a_key_that_is_taken() {
    let desk = mechanics();
    let powers = desk.read("m/content/vault/powers.toml");
    desk.edit("content/vault/powers.toml", format!("{powers}keys = ['R']\n"));
    desk.succeed("check --strict m");
    desk.edit("content/vault/powers.toml", format!("{powers}keys = ['X']\n"));
    assert_mentions(&desk.fail("check --strict m"), &["powers.toml:11", "`X` is also a key for `south`"]);
}

#[test]
fn a_campaign_can_drop_its_parents_speakers_and_keep_the_lines_that_anyone_can_say() {
    let desk = mechanics();
    desk.edit("content/vault/dialogue.toml", "remove = ['speakers']\nspeakers.mole = { name = 'Mole' }\n");
    desk.succeed("check --strict m");
    let run = desk.run("vault --mod m --seed 1");
    assert_eq!(run.reply()["said"][0]["speaker"], "mole");
}

#[test]
fn a_speaker_can_keep_to_their_own_lines() {
    let desk = mechanics();
    let dialogue = "remove = ['speakers']\nspeakers.mole = { name = 'Mole', own_lines_only = true }\n\
                    lines.own = { trigger = 'undo', speaker = 'mole', text = 'Back again.' }\n\
                    chances.always = { trigger = 'undo', chance = 1 }\n";
    desk.edit("content/vault/dialogue.toml", dialogue);
    let mut run = desk.run("vault --map plain --mod m --seed 1");
    run.play("ne,undo");
    let said: Vec<&str> =
        run.replies.iter().flat_map(|reply| items(&reply["said"])).map(|speech| text(&speech["text"])).collect();
    assert_eq!(said, ["Back again."]);
}

#[test]
fn a_copy_of_the_parents_file_goes_to_the_campaign() {
    let desk = Desk::new();
    desk.succeed("mod new m --extends dungeon");
    for file in ["dungeon/elgae.svg", "dungeon/fortunes.toml", "entrapment/opponent.lua"] {
        desk.succeed(&format!("mod copy {file} m"));
    }
    for file in ["assets/m/elgae.svg", "content/m/fortunes.toml", "scripts/entrapment/opponent.lua"] {
        assert!(desk.path("m").join(file).is_file(), "{file}");
    }
    desk.succeed("check --strict m");
}

#[test]
fn a_misspelt_field_of_here_is_an_error() {
    let desk = mechanics();
    desk.edit("scripts/vault/rooms/lantern.lua", "return { enter = function(here)\n  return here.peice\nend }");
    let refusal = desk.run("vault --map lantern --mod m --seed 1").refuse("ne");
    assert_mentions(&refusal, &["lantern.lua:2", "`peice`", "`piece`"]);
}

#[test]
fn a_line_is_not_said_while_one_of_its_facts_is_missing() {
    let desk = mechanics();
    let dialogue = "remove = ['lines']\nfacts.kegs = 'number'\n\
                    lines.kegs = { trigger = 'start', when = { level = 1 }, text = 'Mind my {kegs} kegs.' }\n\
                    lines.plain = { trigger = 'start', text = 'Mind how you go.' }\n";
    desk.edit("content/vault/dialogue.toml", dialogue);
    assert_eq!(desk.run("vault --mod m --seed 1").said(), ["Mind how you go."]);
}
