//! Small pieces of content, so that no test depends on how the base game is tuned or worded.

use serde_json::Value;

use crate::support::{Desk, Run, texts};

pub(crate) const BOARD: &str = "content/entrapment/boards/test.toml";
pub(crate) const DIALOGUE: &str = "content/entrapment/dialogue.toml";
pub(crate) const OPPONENT: &str = "scripts/entrapment/opponent.lua";
pub(crate) const TAUNTS: &str = "scripts/entrapment/taunts.lua";
pub(crate) const LEVELS: &str = "content/dungeon/levels.toml";
pub(crate) const MAP: &str = "content/dungeon/maps/example.toml";

/// The smallest script that does nothing.
pub(crate) const NO_HOOKS: &str = "return {}\n";

/// Wins a classic round whatever Morphius does.
pub(crate) const ROUTE: &str = "a1,b3,c1,d3,b4,a2,c3,d1,b2,c4,d2,b1,a3,c2,d4";

/// Loses a classic round by leaping back into a pit.
pub(crate) const FALL: &str = "a1,b3,a1";

/// The worked example of the dungeon's rules.
pub(crate) const EXAMPLE: &str = r#"elgae = "a2"
tarumod = "c1"
map = """
S  N  SE NE S
NE S  N  *  SW
N  SE #  S  *
NW N  NE SW N
"""
"#;

/// After these moves on the example, the player has 12 points and a cookie to eat.
pub(crate) const TO_FIRST_COOKIE: &str = "ne,s,s";
pub(crate) const THROUGH_EXAMPLE: &str = "ne,s,s,sw,ne";

pub(crate) fn board(columns: usize, rows: usize) -> String {
    format!("map = \"\"\"\n{}\"\"\"\n", (".".repeat(columns) + "\n").repeat(rows))
}

/// Seven small levels, in place of the base game's.
pub(crate) fn levels(columns_on_level_6: u8) -> String {
    let level = |number| {
        let columns = if number == 6 { columns_on_level_6 } else { 7 };
        format!("[levels.{number}]\ncolumns = {columns}\nrows = 6\ncookies = 2\nbeams = 0.05\n")
    };
    "remove = true\n".to_owned() + &(1..=7).map(level).collect::<String>()
}

/// A desk whose mod has the small levels and the map `example`.
pub(crate) fn small_dungeon() -> Desk {
    Desk::with_mod(&[(LEVELS, &levels(7)), (MAP, EXAMPLE)])
}

/// A desk whose mod is the Lua game `m`, as `mod new --game` makes it.
pub(crate) fn lua_game() -> Desk {
    let desk = Desk::new();
    desk.succeed("mod new m --game");
    desk
}

/// A script whose `choose_move` is defined on line 2, with `body` from line 3.
pub(crate) fn player(body: &str) -> String {
    format!("local hooks = {{}}\nfunction hooks.choose_move(game, legal)\n{body}\nend\nreturn hooks\n")
}

/// Dialogue that has only these lines.
pub(crate) fn only_lines(lines: &str) -> String {
    format!("remove = true\n[speakers.morphius]\nname = \"Morphius\"\nmoods = [\"smug\"]\n[lines]\n{lines}\n")
}

/// A state without the mark that aids leave on it.
pub(crate) fn position(state: &Value) -> Value {
    let mut state = state.clone();
    state.as_object_mut().unwrap().remove("assisted");
    state
}

/// The winning moves that `solve` gives.
#[track_caller]
pub(crate) fn solution(desk: &Desk, options: &str) -> Vec<String> {
    let answer = desk.json(&format!("solve {options}"));
    assert_eq!(answer["result"], "winnable", "{options}");
    texts(&answer["moves"])
}

/// A game after the moves that `solve` gives for it.
#[track_caller]
pub(crate) fn solved(desk: &Desk, options: &str) -> Run {
    let mut run = desk.run(options);
    run.play(&solution(desk, options).join(","));
    run
}

/// A desk whose mod is a copy of tests/mechanics, with its games `rink` and `vault`.
pub(crate) fn mechanics() -> Desk {
    let desk = Desk::new();
    desk.copy_in("tests/mechanics", "m");
    desk
}

/// A desk whose mod is a copy of tests/search, with its games `warehouse`, `four` and `pig`.
pub(crate) fn searched_games() -> Desk {
    let desk = Desk::new();
    desk.copy_in("tests/search", "m");
    desk
}

/// Adds code to the end of a game's rules, where `hooks` is its table of hooks.
pub(crate) fn extend_rules(desk: &Desk, game: &str, code: &str) {
    let file = format!("scripts/{game}/rules.lua");
    desk.edit(&file, desk.read(&format!("m/{file}")).replace("return hooks", &format!("{code}\nreturn hooks")));
}
