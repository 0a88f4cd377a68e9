//! Where the caret under a problem points.

use crate::fixtures::*;
use crate::support::{Desk, assert_mentions};

/// The line shown, and the carets under it.
#[track_caller]
fn assert_marked(file: &str, contents: &str, line: &str, carets: &str) {
    let output = Desk::with_mod(&[(file, contents)]).fail("check m");
    assert_mentions(&output, &[&format!(" | {line}\n  | {carets}\n")]);
}

#[test]
fn an_unknown_key_is_marked_under_the_released_first_line() {
    let desk = Desk::with_mod(&[(LEVELS, "[levels.2]\n  cookeis = 5\n")]);
    let cause = "unknown key `cookeis`; did you mean `cookies`?";
    let source = "  |\n2 | cookeis = 5\n  | ^^^^^^^\n";
    for command in ["check m", "solve dungeon --mod m", "mod pack m"] {
        assert_mentions(&desk.fail(command), &[&format!("m/{LEVELS}:2: error: {cause}\n{source}")]);
    }
    assert_mentions(&desk.succeed("run dungeon --mod m"), &[&format!("{cause} (in m)\n{source}")]);
}

#[test]
fn an_unknown_fact_or_string_is_marked_at_its_key() {
    assert_marked(DIALOGUE, "[lines.a]\ntrigger = 'move'\ntext = 'A'\nwhen.wnis = 1", "when.wnis = 1", "     ^^^^");
    assert_marked("content/strings.toml", "app.taglin = 'A'", "app.taglin = 'A'", "    ^^^^^^");
}

#[test]
fn a_bad_value_is_marked() {
    assert_marked(
        LEVELS,
        "levels.2 = { rows = 9, beams = 20 }",
        "levels.2 = { rows = 9, beams = 20 }",
        &format!("{:31}^^", ""),
    );
}

#[test]
fn a_syntax_error_is_marked_even_at_the_end_of_the_file() {
    assert_marked(LEVELS, "levels.2.rows = nine\n", "levels.2.rows = nine", "                ^^^^");
    assert_marked(LEVELS, "[levels.2\n\n", "[levels.2", "         ^");
}

#[test]
fn a_maps_bad_symbol_or_ragged_row_is_marked() {
    assert_marked(BOARD, "map = '''\r\n  ....\r\n  …x\r\n'''", "…x", " ^");
    assert_marked(BOARD, "map = '..x.'", "map = '..x.'", "         ^");
    assert_marked(BOARD, "map = \"\"\"\n....\n...\n....\n\"\"\"", "...", "^^^");
}

#[test]
fn a_script_or_a_map_with_escapes_shows_only_its_line() {
    for (file, contents) in [(OPPONENT, "local = 1"), (BOARD, r#"map = "....\n..x.""#)] {
        let output = Desk::with_mod(&[(file, contents)]).fail("check m");
        assert!(output.contains(&format!("1 | {contents}\n")) && !output.contains('^'), "{output}");
    }
}

#[test]
fn tabs_and_wide_characters_keep_the_caret_in_line() {
    let shown = "lines.a = { text = '漢字', trigger = 7 }";
    assert_marked(DIALOGUE, "\tlines.a\t= { text = '漢字',\ttrigger = 7 }", shown, &format!("{:37}^", ""));
}

#[test]
fn a_long_line_is_cut_around_the_fault() {
    let long = "é".repeat(1500);
    let contents = format!("lines.a = {{ text = '{long}', trigger = 7 }} # {long}");
    let shown = format!("…{}', trigger = 7 }} # {}…", "é".repeat(48), "é".repeat(55));
    assert_marked(DIALOGUE, &contents, &shown, &format!("{:62}^", ""));
}

#[test]
fn characters_that_a_terminal_would_obey_are_not_printed() {
    let desk = Desk::with_mod(&[(LEVELS, "levels.2.rows = \u{1b}[2J\u{7}\u{9b} # \u{202e}\n")]);
    let output = desk.fail("check m");
    assert_mentions(&output, &["^"]);
    assert!(!output.contains(['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}']), "{output:?}");
}

#[test]
fn a_fault_repeated_along_a_line_is_one_problem() {
    let desk = Desk::with_mod(&[("content/entrapment/rules.toml", "leaps = [['a', 'a'], ['a', 'a']]")]);
    assert_eq!(desk.fail("check m").matches("must be a whole number").count(), 1);
}
