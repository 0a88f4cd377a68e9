use std::sync::Arc;

use tempfile::TempDir;

use super::{Base, Pack, Sources, Trial};
use crate::files::{Installed, ModState, write_with_folders};
use crate::problem::Problem;

const RULES: &str = "content/entrapment/rules.toml";
const BOARD: &str = "content/entrapment/boards/pond.toml";

type Files<'a> = &'a [(&'a str, &'a str)];

/// The base game under these mods, each an id and its files.
fn load(mods: &[(&str, Files)], trial: &Trial) -> (Arc<Pack>, Vec<Problem>) {
    let scratch = TempDir::new().unwrap();
    let mut named = Vec::new();
    for (id, files) in mods {
        let folder = scratch.path().join(id);
        for (path, text) in *files {
            write_with_folders(&folder.join(path), text).unwrap();
        }
        named.push(folder);
    }
    let base = Base::embedded(&[]).or_checkout();
    let sources = Sources { base, mods_folder: None, installed: Installed::AsNeeded, named, language: None };
    Pack::load_and_try(&sources, trial)
}

/// The base game under one mod, which must have no problem.
pub(crate) fn with_mod(files: Files) -> Arc<Pack> {
    let (pack, problems) = load(&[("mod", files)], &Trial::NoGame);
    assert_eq!(problems, []);
    pack
}

fn usual_board(pack: &Pack) -> &str {
    pack.games["entrapment"].usual_layout().unwrap()
}

fn has_board(pack: &Pack, id: &str) -> bool {
    pack.games["entrapment"].sketch(id).is_some()
}

fn states(pack: &Pack) -> Vec<(&str, ModState)> {
    pack.mods().iter().map(|info| (info.id.as_str(), info.state)).collect()
}

#[test]
fn a_mod_adds_changes_and_removes_and_leaves_the_rest() {
    let hall = "content/entrapment/boards/hall.toml";
    let pack = with_mod(&[(BOARD, "map = '....'"), (RULES, "board = 'pond'"), (hall, "remove = true")]);
    assert_eq!(usual_board(&pack), "pond");
    assert!(has_board(&pack, "classic") && !has_board(&pack, "hall"));
}

#[test]
fn the_later_mod_wins_with_a_warning_that_names_both() {
    let (pack, problems) =
        load(&[("one", &[(RULES, "board = 'hall'")]), ("two", &[(RULES, "board = 'chessboard'")])], &Trial::NoGame);
    assert_eq!(usual_board(&pack), "chessboard");
    let [warning] = &problems[..] else { panic!("{problems:?}") };
    assert!(!warning.is_error() && warning.cause.contains("both `one` and `two`"), "{warning}");
}

#[test]
fn a_dependency_loads_first_and_may_be_overridden() {
    let addon = [("mod.toml", "dependencies.core = '*'"), (RULES, "board = 'hall'")];
    let (pack, problems) = load(&[("addon", &addon), ("core", &[(RULES, "board = 'chessboard'")])], &Trial::NoGame);
    assert_eq!(problems, []);
    assert_eq!(states(&pack), [("core", ModState::On), ("addon", ModState::On)]);
    assert_eq!(usual_board(&pack), "hall");
}

#[test]
fn a_mod_without_its_dependency_is_not_loaded() {
    let addon = [("mod.toml", "dependencies.core = '*'"), (RULES, "board = 'hall'")];
    let (pack, problems) = load(&[("addon", &addon)], &Trial::NoGame);
    assert!(problems[0].cause.contains("core"), "{problems:?}");
    assert_eq!(states(&pack), [("addon", ModState::NotLoaded)]);
    assert_eq!(usual_board(&pack), "classic");
}

#[test]
fn only_the_faulty_file_is_left_out() {
    let files = [(BOARD, "map = '....'"), (RULES, "board = 'hall'\nwins_needed = 0")];
    let (pack, problems) = load(&[("mod", &files)], &Trial::NoGame);
    assert_eq!(problems.iter().map(|problem| (&*problem.file, problem.line)).collect::<Vec<_>>(), [(RULES, Some(2))]);
    assert_eq!(states(&pack), [("mod", ModState::PartlyLoaded)]);
    assert!(has_board(&pack, "pond") && usual_board(&pack) == "classic");
}

#[test]
fn an_error_that_takes_two_mods_names_both() {
    let remover = [("content/entrapment/boards/hall.toml", "remove = true")];
    let (pack, problems) = load(&[("remover", &remover), ("user", &[(RULES, "board = 'hall'")])], &Trial::NoGame);
    assert!(problems[0].cause.contains("`user` clashes with `remover`"), "{problems:?}");
    assert!(!has_board(&pack, "hall") && usual_board(&pack) == "classic");
}

#[test]
fn a_file_that_nothing_reads_is_reported() {
    let (_, problems) = load(&[("mod", &[("content/entrapment/board/pond.toml", "map = '....'")])], &Trial::NoGame);
    assert!(problems[0].cause.contains(BOARD), "{problems:?}");
}

#[test]
fn a_game_is_dealt_on_loading_only_when_it_is_asked_for() {
    let layout = "scripts/dungeon/layout.lua";
    let files = [(layout, "return { lay_out = function() error('no rooms') end }")];
    assert_eq!(load(&[("mod", &files)], &Trial::Game("entrapment".into())).1, []);
    let (_, problems) = load(&[("mod", &files)], &Trial::Game("dungeon".into()));
    assert!(problems[0].file == layout && problems[0].cause.contains("no rooms"), "{problems:?}");
}

#[test]
fn the_rule_set_changes_with_the_rules_and_not_with_the_words() {
    let rule_set = |files: Files| with_mod(files).games["entrapment"].usual_rule_set().unwrap();
    let usual = rule_set(&[("mod.toml", "")]);
    assert_eq!(rule_set(&[("content/entrapment/game.toml", "name = 'Thin Ice'")]), usual);
    assert_ne!(rule_set(&[(RULES, "wins_needed = 5")]), usual);
}
