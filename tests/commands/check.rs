//! What `cavein check` finds, and how it says so.

use serde_json::{Value, json};

use crate::fixtures::*;
use crate::support::{Desk, assert_mentions, items, text};

const LOOK: &str = "content/entrapment/look.toml";

/// Checks a mod of these files, which must fail `--strict`.
fn problems(files: &[(&str, &str)]) -> Vec<Value> {
    let outcome = Desk::with_mod(files).cavein("check m --strict --json");
    outcome.expect(1);
    let report: Value = serde_json::from_str(&outcome.out).unwrap();
    assert_eq!(report["ok"], false);
    items(&report["problems"]).to_vec()
}

#[track_caller]
fn assert_found(problems: &[Value], file: &str, line: u64, cause: &str) {
    let fits =
        |problem: &Value| problem["file"] == file && problem["line"] == line && text(&problem["cause"]).contains(cause);
    assert!(problems.iter().any(fits), "no `{cause}` at {file}:{line} in {:#}", json!(problems));
}

#[test]
fn every_typo_is_found_in_one_pass_with_its_line_and_a_suggestion() {
    let found = problems(&[
        (LEVELS, "[levels.2]\ncookeis = 5\n[levels.3]\ncolums = 9\n"),
        (DIALOGUE, "[lines.a]\ntrigger = 'mvoe'\ntext = 'Round {ruond}'\nmood = 'smgu'\nwhen = { wnis = 1 }\n"),
        (OPPONENT, "local hooks = {}\nfunction hooks.chose_move() end\nreturn hooks\n"),
        ("mod.toml", "\nverison = '1.0.0'\n"),
    ]);
    for (file, line, meant) in [
        (LEVELS, 2, "cookies"),
        (LEVELS, 4, "columns"),
        (DIALOGUE, 2, "move"),
        (DIALOGUE, 3, "round"),
        (DIALOGUE, 4, "smug"),
        (DIALOGUE, 5, "wins"),
        (OPPONENT, 2, "choose_move"),
        ("mod.toml", 2, "version"),
    ] {
        assert_found(&found, file, line, &format!("did you mean `{meant}`"));
    }
    assert_eq!(found.len(), 8, "{found:#?}");
}

#[test]
fn replacing_a_script_brings_no_complaint_about_the_modules_that_it_used() {
    Desk::with_mod(&[(OPPONENT, &player("return legal[1]"))]).succeed("check m --strict");
}

#[test]
fn a_problem_is_printed_with_its_path_line_and_snippet() {
    let desk = Desk::with_mod(&[(LEVELS, "[levels.2]\ncookeis = 5\n")]);
    assert_mentions(&desk.fail("check m"), &[&format!("m/{LEVELS}:2: error"), "2 | cookeis = 5", "1 error"]);
}

#[test]
fn several_mods_are_checked_together() {
    let desk = Desk::with_mod(&[(LEVELS, "[levels.2]\ncookeis = 5\n")]);
    desk.write(&format!("other/{BOARD}"), "map = \n");
    assert_mentions(&desk.fail("check m other"), &[&format!("m/{LEVELS}:2"), &format!("other/{BOARD}:1")]);
}

#[test]
fn a_percentage_of_beams_is_explained() {
    let found = problems(&[(LEVELS, "[levels.2]\nbeams = 20\n[levels.3]\nbeams = \"20%\"\n")]);
    assert_found(&found, LEVELS, 2, "0.2");
    assert_found(&found, LEVELS, 4, "0.2");
}

#[test]
fn values_out_of_range_or_of_the_wrong_kind_are_refused() {
    let found = problems(&[
        (LEVELS, "[levels.2]\ncolumns = 1000\nrows = -1\ncookies = 2.5\nbeams = -0.1\n"),
        (BOARD, &board(65, 4)),
        ("content/entrapment/rules.toml", "wins_needed = 0\nmay_pass = 'yes'\n"),
    ]);
    for line in 2..=5 {
        assert_found(&found, LEVELS, line, "");
    }
    for line in 1..=2 {
        assert_found(&found, "content/entrapment/rules.toml", line, "");
    }
    assert!(found.iter().any(|problem| problem["file"] == BOARD && text(&problem["cause"]).contains("64")));
}

#[test]
fn impossible_settings_give_a_clear_error() {
    for figures in ["columns = 3\nrows = 3\ncookies = 9\nbeams = 0", "columns = 13\nrows = 9\ncookies = 6\nbeams = 0.9"]
    {
        let desk = Desk::with_mod(&[(LEVELS, &format!("[levels.6]\n{figures}\n"))]);
        assert_mentions(&desk.fail("check m"), &[&format!("m/{LEVELS}:"), "level 6", "cookies"]);
        assert_mentions(&desk.run("dungeon --mod m").problems(), &[LEVELS, "level 6"]);
    }
}

#[test]
fn a_file_in_the_wrong_place_or_with_the_wrong_ending_is_never_ignored() {
    let map = board(4, 4);
    let strays = [
        ("content/entrapment/board/a.toml", map.as_str(), "content/entrapment/boards/a.toml"),
        ("content/entrapment/boards/b.toml.txt", &map, "content/entrapment/boards/b.toml"),
        ("content/entrapment/boards/c.TOML", &map, "content/entrapment/boards/c.toml"),
        ("map.toml", &map, "content/entrapment/boards/map.toml"),
        ("content/dungeon/e.toml", EXAMPLE, "content/dungeon/maps/e.toml"),
        ("content/levels.toml", "[levels.1]\nrows = 9\n", LEVELS),
        ("content/dungeon/Levels.toml", "[levels.1]\nrows = 9\n", LEVELS),
        ("scripts/entrapment/oponent.lua", NO_HOOKS, OPPONENT),
        ("content/entrapment/taunts.lua", NO_HOOKS, TAUNTS),
    ];
    let found = problems(&strays.map(|(file, text, _)| (file, text)));
    for (file, _, meant) in strays {
        assert_found(&found, file, 1, &format!("did you mean `{meant}`"));
    }
}

#[test]
fn a_picture_s_path_is_read_alike_on_every_system_and_cannot_leave_the_mod() {
    for (path, cause) in [
        ("Entrapment/Backdrop", "`entrapment/backdrop`"),
        ("entrapment\\backdrop", "`entrapment/backdrop`"),
        ("entrapment/backdrop.svg", "`entrapment/backdrop`"),
        ("../../outside", "outside"),
    ] {
        assert_found(&problems(&[(LOOK, &format!("backdrop = '{path}'\n"))]), LOOK, 1, cause);
    }
}

#[test]
fn a_backslash_between_double_quotes_gets_advice() {
    assert_found(&problems(&[(LOOK, "backdrop = \"entrapment\\ice\"\n")]), LOOK, 1, "/");
}

#[test]
fn missing_and_damaged_assets_are_reported() {
    let found = problems(&[
        (LOOK, "backdrop = 'nowhere'\nambience = 'silence'\n"),
        ("assets/entrapment/wizard.svg", "<svg"),
        ("assets/photo.png", "not a picture"),
        ("assets/sounds/leap.wav", "not a sound"),
    ]);
    assert_found(&found, LOOK, 1, "nowhere");
    assert_found(&found, LOOK, 2, "silence");
    for file in ["assets/entrapment/wizard.svg", "assets/photo.png", "assets/sounds/leap.wav"] {
        assert!(found.iter().any(|problem| problem["file"] == file), "{file}: {found:#?}");
    }
}

#[test]
fn a_picture_cannot_refer_to_a_file_outside_the_mod() {
    let svg = "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'>\n\
        <image href='../../outside.svg' width='9' height='9'/></svg>";
    let desk = Desk::with_mod(&[("assets/leak.svg", svg)]);
    desk.write("outside.svg", "<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>");
    assert_mentions(&desk.fail("check m --strict"), &["assets/leak.svg"]);
}

#[test]
fn a_picture_past_the_size_limit_is_refused() {
    let mut bytes = Vec::new();
    png::Encoder::new(&mut bytes, 100_000, 1).write_header().unwrap().write_image_data(&[0; 100_000]).unwrap();
    let desk = Desk::with_mod(&[]);
    desk.edit("assets/wide.png", bytes);
    assert_mentions(&desk.fail("check m"), &["assets/wide.png", "limit"]);
}

#[test]
fn only_the_glyphs_that_no_font_has_are_reported() {
    let lines = "[lines]\na = { trigger = 'move', text = 'Elgaé … “x” Привет' }
        b = { trigger = 'move', text = 'Hi 你好' }";
    let found = problems(&[(DIALOGUE, lines)]);
    assert_found(&found, DIALOGUE, 3, "`你好`");
    assert_eq!(found.len(), 1, "{found:#?}");
}

#[test]
fn lines_that_can_never_be_spoken_are_reported() {
    let conditions = ["progress = { min = 2 }", "round = { min = 3, max = 2 }", "round = 'two'", "round = []"];
    let lines = conditions
        .iter()
        .zip(0..)
        .map(|(when, id)| format!("l{id} = {{ trigger = 'move', text = 'x', when = {{ {when} }} }}\n"));
    let found = problems(&[(DIALOGUE, &format!("[lines]\n{}", lines.collect::<String>()))]);
    for line in 2..6 {
        assert_found(&found, DIALOGUE, line, "never");
    }
}

#[test]
fn a_board_or_map_that_cannot_be_won_is_only_a_warning() {
    let desk =
        Desk::with_mod(&[(BOARD, &board(2, 5)), (MAP, "elgae = 'a1'\ntarumod = 'c1'\nmap = '''\nN N N\nN N *\n'''")]);
    let report = desk.json("check m");
    assert_eq!(report["ok"], true);
    let found: Vec<_> =
        items(&report["problems"]).iter().map(|problem| [&problem["file"], &problem["severity"]]).collect();
    assert_eq!(found, [[MAP, "warning"], [BOARD, "warning"]]);
    assert_mentions(&desk.fail("check m --strict"), &["cannot be won"]);
}

#[test]
fn a_map_s_starting_rooms_must_make_sense() {
    for (elgae, tarumod) in [("z9", "c1"), ("c1", "c1"), ("c3", "c1"), ("a2", "d2"), ("2a", "c1")] {
        let map = EXAMPLE.replace("\"c1\"", &format!("'{tarumod}'")).replace("\"a2\"", &format!("'{elgae}'"));
        assert_mentions(&Desk::with_mod(&[(MAP, &map)]).fail("solve dungeon --mod m"), &[&format!("{MAP}:")]);
    }
}

#[test]
fn an_unused_picture_named_nearly_like_a_base_one_is_reported() {
    let svg = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'/>";
    let slips = ["assets/entrapment/wizrd.svg", "assets/entrapment/Opponent.svg", "assets/pit.svg"];
    let meant =
        [("assets/entrapment/ice-2.svg", svg), (LOOK, "backdrop = 'entrapment/ice-2'"), ("assets/spare.svg", svg)];
    let found = problems(&[slips.map(|file| (file, svg)), meant].concat());
    for (file, name) in slips.into_iter().zip(["wizard", "opponent", "pit"]) {
        assert_found(&found, file, 1, &format!("did you mean `assets/entrapment/{name}.svg`"));
    }
    assert!(found.iter().all(|problem| meant.iter().all(|(file, _)| problem["file"] != *file)), "{found:?}");
}

#[test]
fn a_key_with_two_commands_and_an_overfull_daily_board_are_reported() {
    let (keys, rules) = ("content/keys.toml", "content/entrapment/rules.toml");
    let found = problems(&[(keys, "\nkeys.north = ['T']"), (rules, "\ndaily.squares = 200")]);
    assert_found(&found, keys, 2, "also a key for `teleport`");
    assert_found(&found, rules, 2, "cannot hold 200 squares");
}

#[test]
fn a_refused_figure_is_not_also_called_missing() {
    assert_eq!(problems(&[(LEVELS, "levels.1.cookies = 65")]).len(), 1);
}

#[test]
fn every_hook_is_run_on_sample_positions() {
    let late_fault = player("if #game.pits > 1 then error('later') end return legal[1]");
    let found = problems(&[
        (OPPONENT, &late_fault),
        (TAUNTS, "return { speak = function(_, cue)\nif cue.trigger == 'match_won' then error('rare') end end }"),
        ("scripts/dungeon/opponent.lua", &player("return game.romos.a1")),
        ("scripts/bots/lost.lua", &player("return 'nowhere'")),
        ("scripts/dungeon/layout.lua", "return {\nlay_out = function() return { map = 'S' } end }"),
    ]);
    assert_found(&found, OPPONENT, 3, "later");
    assert_found(&found, TAUNTS, 2, "rare");
    assert_found(&found, "scripts/dungeon/opponent.lua", 3, "did you mean `rooms`");
    assert_found(&found, "scripts/bots/lost.lua", 2, "nowhere");
    assert_found(&found, "scripts/dungeon/layout.lua", 2, "elgae");
}

#[test]
fn deeply_nested_files_are_refused_without_a_crash() {
    let found = problems(&[
        (LEVELS, &format!("a = {}", "[".repeat(100_000))),
        (DIALOGUE, &format!("{}a = 1", "a.".repeat(100_000))),
        (OPPONENT, &format!("return {}", "(".repeat(100_000))),
        ("assets/deep.svg", &format!("<svg xmlns='http://www.w3.org/2000/svg'>{}", "<g>".repeat(100_000))),
    ]);
    for file in [LEVELS, DIALOGUE, OPPONENT, "assets/deep.svg"] {
        assert!(found.iter().any(|problem| problem["file"] == file), "{file}");
    }
}

#[test]
fn a_stranger_s_text_cannot_command_the_terminal() {
    let desk = Desk::with_mod(&[(LEVELS, "\"\\u001b[2J\" = 1\n"), (OPPONENT, &player("error('\\27[2J')"))]);
    assert!(!desk.fail("check m").contains('\u{1b}'));
}
