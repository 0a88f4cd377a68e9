//! Many levels in one text file.

use serde_json::{Value, json};

use crate::fixtures::{lua_game, solution};
use crate::support::{Desk, assert_mentions, items, text};

const PACK: &str = "content/crates/levels/set.txt";
const FIRST: &str = " #####\n## @ #\n# $. #\n#####";
const SECOND: &str = "#####\n#@$.#\n#####";

fn crates() -> Desk {
    let desk = Desk::new();
    desk.copy_in("mods/crates", "m");
    desk
}

/// The levels that come from the pack `set`.
fn listed(desk: &Desk) -> Vec<Value> {
    let games = desk.json("list --mod m");
    let levels = items(&items(&games).iter().find(|game| game["id"] == "crates").unwrap()["levels"]);
    levels.iter().filter(|level| text(&level["id"]).starts_with("set-")).cloned().collect()
}

#[test]
fn packs_as_people_have_them_hold_the_same_levels() {
    let desk = crates();
    let dashed = FIRST.replace(' ', "-");
    let indented = FIRST.lines().map(|row| format!("\t{row}  \n")).collect::<String>();
    for (pack, names) in [
        (format!("{FIRST}\n\n{SECOND}"), ["set-1", "set-2"]),
        (format!("; My set\n; All mine.\n;\n; 1\n\n{FIRST}\n\n; 2\n'Duh!'\n\n{SECOND}\n"), ["set 1", "Duh!"]),
        (format!("Level 1\n{dashed}\nLevel 2\n{SECOND}\n"), ["Level 1", "Level 2"]),
        (format!("Set\n\n{FIRST}\n; One\n\n{SECOND}\n; Two\n"), ["One", "Two"]),
        (format!("# Easy\n{indented}\n**********\n\n#2\n{SECOND}\n"), ["Easy", "set 2"]),
        (
            format!(
                "Title: Set\nAuthor: Nobody\n\n{FIRST}\nTitle: A {{b}}\nAuthor: Nobody\nComment:\n###\n#$#\nComment-End:\n\n\
                 {SECOND}\n\nTitle: C\nSolution\nR\n"
            ),
            ["A {b}", "C"],
        ),
    ] {
        desk.edit(PACK, format!("\u{feff}{}", pack.replace('\n', "\r\n")));
        assert_eq!(listed(&desk).iter().map(|level| text(&level["name"])).collect::<Vec<_>>(), names, "{pack}");
        let run = desk.run("crates --mod m --map set-1");
        let start = json!([run.state()["columns"], run.state()["rows"], run.state()["state"]]);
        assert_eq!(start, json!([6, 4, {"crates": {"c3": true}, "player": "d2"}]), "{pack}");
    }
    assert_eq!(solution(&desk, "crates --mod m --map set-2"), ["e"]);
}

#[test]
fn a_mistake_names_its_line() {
    let desk = crates();
    for (pack, line, cause) in [
        (format!("; 1\n{}", FIRST.replace('$', "x")), 4, "has `x`"),
        (format!("{SECOND}\n\n; 2\n##o##\n#@$.#\n#####"), 6, "has `o`"),
        (format!("{SECOND}\n\n{}\n#@$.#", "#".repeat(65)), 5, "at most 64 by 64"),
        ("Only words.".into(), 1, "holds no level"),
    ] {
        desk.edit(PACK, pack);
        assert_mentions(&desk.fail("check m"), &[&format!("set.txt:{line}"), cause]);
    }
}

#[test]
fn a_level_s_own_file_adds_to_it_and_the_pack_joins_the_ladder() {
    let desk = crates();
    desk.edit("content/crates/levels/set.xsb", format!("{FIRST}\n\n{SECOND}"));
    desk.edit("content/crates/levels/set-2.toml", "name = 'Mine'\npar = 1");
    desk.edit("content/crates/levels/README.txt", "About these levels.");
    assert_eq!(listed(&desk)[1], json!({"id": "set-2", "name": "Mine", "rank": 14, "par": 1}));
    desk.edit("content/crates/levels/set.sok", SECOND);
    assert_mentions(&desk.fail("check m"), &["ids clash"]);
}

#[test]
fn any_lua_game_or_campaign_can_have_a_pack_and_a_saved_change_reaches_the_game() {
    let desk = lua_game();
    desk.edit("content/more/game.toml", "extends = 'm'\nname = 'More'");
    desk.edit("content/more/levels/set.sok", "@.*\n..\n");
    let mut run = desk.run("more --mod m");
    assert_eq!((&run.state()["level"], &run.state()["state"]["cells"]["c2"]), (&json!("set-1"), &json!("ice")));
    desk.edit("content/more/levels/set.sok", "@..*\n");
    run.wait_for_reload();
    assert_eq!(run.state()["columns"], 4);
}
