//! Files as ordinary people and their editors save them.

use serde_json::{Value, json};

use crate::fixtures::*;
use crate::support::{Desk, assert_mentions};

/// `text` must hold only characters that Windows-1252 shares with Latin-1.
fn encodings(text: &str) -> [(&'static str, Vec<u8>); 8] {
    let (marked, windows) = (format!("\u{feff}{text}"), text.replace('\n', "\r\n"));
    [
        ("UTF-8 with a mark", marked.clone().into()),
        ("CRLF", windows.clone().into()),
        ("CR", text.replace('\n', "\r").into()),
        ("no last line end", text.trim_end().into()),
        ("UTF-16 LE", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16 BE", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("UTF-16 with no mark", windows.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("Windows-1252", windows.chars().map(|letter| u8::try_from(letter).unwrap()).collect()),
    ]
}

fn dungeon_from(map: &str) -> Value {
    let desk = Desk::with_mod(&[(MAP, map)]);
    let mut run = desk.run("dungeon --mod m --map example --level 7 --seed 1");
    run.play("look")
}

#[test]
fn toml_loads_the_same_in_every_encoding() {
    let desk = Desk::with_mod(&[(TAUNTS, NO_HOOKS)]);
    for (name, bytes) in encodings(&only_lines("hello = { trigger = 'challenge', text = 'Elgaé' }")) {
        desk.edit(DIALOGUE, bytes);
        assert_eq!(desk.run("entrapment --mod m").said(), ["Elgaé"], "{name}");
    }
}

#[test]
fn lua_loads_the_same_in_every_encoding() {
    let desk = Desk::with_mod(&[]);
    for (name, bytes) in encodings("-- A greeting\nreturn { speak = function() return 'Elgaé' end }\n") {
        desk.edit(TAUNTS, bytes);
        assert_eq!(desk.run("entrapment --mod m").said(), ["Elgaé"], "{name}");
    }
}

#[test]
fn a_problem_has_the_same_line_in_every_encoding() {
    let desk = Desk::with_mod(&[]);
    for (_, bytes) in encodings("# Elgaé\n[levels.2]\ncookeis = 5\n") {
        desk.edit(LEVELS, bytes);
        assert_mentions(&desk.fail("solve dungeon --mod m"), &[&format!("{LEVELS}:3:"), "3 | cookeis = 5\n"]);
    }
}

#[test]
fn check_warns_of_a_file_that_it_read_as_windows_1252_and_of_no_other() {
    for (file, text) in [("mod.toml", "\nname = 'Elgaé'\n"), (TAUNTS, "\n-- Elgaé\nreturn {}\n")] {
        let desk = Desk::with_mod(&[]);
        for (name, bytes) in encodings(text) {
            desk.edit(file, bytes);
            if name == "Windows-1252" {
                assert_mentions(&desk.succeed("check m"), &[&format!("{file}:2: warning"), name, "save it as UTF-8"]);
            } else if name.starts_with("UTF") {
                desk.succeed("check m --strict");
            }
        }
    }
}

#[test]
fn a_map_loads_the_same_however_it_is_typed() {
    let expected = dungeon_from(EXAMPLE);
    for typed in [
        EXAMPLE.replace('\n', "\n    "),
        EXAMPLE.replace('\n', "  \n"),
        EXAMPLE.replace("  ", " ").replace(' ', "\t"),
        EXAMPLE.replace("  ", "\u{a0} "),
        EXAMPLE.replace("= \"\"\"\n", "= \"\"\"\n\n \n").replace("N\n\"\"\"", "N\n\n\"\"\""),
        EXAMPLE.to_lowercase(),
        EXAMPLE.replace("a2", "A2"),
    ] {
        assert_eq!(dungeon_from(&typed), expected, "{typed}");
    }
}

#[test]
fn a_board_loads_the_same_however_it_is_typed() {
    for rows in [
        "\n\n  ....\n  .#..\n  ....\n\n  ",
        "\n....  \n.#..\t\n....",
        "\n\t. . . .\n\t. # . .\n\t. . . .\n",
        "\n….\n.#..\n….\n",
    ] {
        let desk = Desk::with_mod(&[(BOARD, &format!("map = \"\"\"{rows}\"\"\""))]);
        let run = desk.run("entrapment --mod m --board test");
        let state = run.state();
        assert_eq!(json!([state["columns"], state["rows"], state["holes"]]), json!([4, 3, ["b2"]]), "{rows}");
    }
}

#[test]
fn a_ragged_row_or_a_strange_symbol_is_named_at_its_own_line() {
    let desk = Desk::with_mod(&[
        (BOARD, "map = \"\"\"\n\n....\n....\n...\n....\n\"\"\"\n"),
        (MAP, &EXAMPLE.replace("N  SE #", "N  E  #")),
    ]);
    assert_mentions(&desk.fail("check m"), &[&format!("{BOARD}:5:"), "row 3", &format!("{MAP}:6:"), "`E`"]);
}

#[test]
fn curly_quotes_as_delimiters_get_a_hint_to_use_straight_ones() {
    let slips = [(BOARD, "\nname = “Mine”\n"), (BOARD, "\nname = \"Mine”\n"), (TAUNTS, "\nreturn ‘x’\n")];
    for (file, text) in slips {
        let printed = Desk::with_mod(&[(file, text)]).fail("solve entrapment --mod m");
        assert_mentions(&printed, &[&format!("{file}:2:"), "straight"]);
    }
}

#[test]
fn curly_quotes_inside_a_string_load() {
    let line = only_lines("hello = { trigger = 'challenge', text = \"It’s “fine”\" }");
    let desk = Desk::with_mod(&[(DIALOGUE, &line), (TAUNTS, NO_HOOKS)]);
    assert_eq!(desk.run("entrapment --mod m").said(), ["It’s “fine”"]);
}

#[test]
fn a_file_saved_as_rich_text_is_recognised() {
    let desk = Desk::with_mod(&[(BOARD, "{\\rtf1\\ansi\\ansicpg1252\nmap = \"....\"}")]);
    assert_mentions(&desk.fail("check m"), &[BOARD, "plain text"]);
}

#[test]
fn a_pasted_code_fence_is_recognised() {
    for (file, text) in [(BOARD, "```toml\nmap = '....'\n```\n"), (TAUNTS, "```lua\nreturn {}\n```\n")] {
        assert_mentions(&Desk::with_mod(&[(file, text)]).fail("check m"), &[&format!("{file}:1:"), "code fence"]);
    }
}

#[test]
fn a_mod_with_a_blank_name_goes_by_its_id() {
    let desk = Desk::with_mod(&[("mod.toml", "name = ''\n")]);
    assert_eq!(desk.json("mod list --mod m")[0]["name"], "m");
}

#[test]
fn a_module_named_in_the_wrong_case_or_with_backslashes_gets_a_suggestion() {
    for name in ["lib/Grid", "lib\\grid"] {
        let desk = Desk::with_mod(&[(TAUNTS, &format!("require([[{name}]])\nreturn {{}}"))]);
        assert_mentions(&desk.fail("check m"), &[&format!("{TAUNTS}:1:"), "did you mean `lib/grid`"]);
    }
}

#[test]
fn a_mod_may_be_in_a_folder_with_spaces_and_accents() {
    let desk = Desk::new();
    desk.write(&format!("Mes mods d’été/{BOARD}"), board(3, 4));
    let mut command = desk.command("run entrapment --board test --json --mod");
    assert_eq!(crate::support::Run::start(command.arg("Mes mods d’été/")).state()["columns"], 3);
}
