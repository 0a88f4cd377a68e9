//! A command that fails says why, rather than what followed from it.

use crate::fixtures::*;
use crate::support::{Desk, assert_mentions};

#[test]
fn a_faulty_language_file_is_not_called_an_unknown_language() {
    let desk = Desk::with_mod(&[("content/languages/de.toml", "name = 'Deutsch'\n[texts]\nx = \"Zu\n")]);
    for command in ["run entrapment --mod m", "solve entrapment --mod m", "mod list --mod m", "check m"] {
        let printed = desk.fail(&format!("{command} --language de"));
        assert_mentions(&printed, &["de.toml:3:"]);
        assert!(!printed.contains("unknown language"), "{printed}");
    }
    desk.cavein("run entrapment --language de").expect(2);
}

#[test]
fn a_faulty_board_is_not_called_unknown_and_does_not_hide_a_slip() {
    let desk = Desk::with_mod(&[(BOARD, "map = \n")]);
    let printed = desk.fail("run entrapment --mod m --board test");
    assert!(printed.contains("test.toml:1:") && !printed.contains("unknown board"), "{printed}");
    assert_mentions(&desk.fail("run entrapment --mod m --board clasic"), &["test.toml:1:", "did you mean `classic`"]);
}

#[test]
fn a_dependency_known_only_by_its_download_s_name_is_told_to_set_its_id() {
    let desk = Desk::with_mod(&[("mod.toml", "dependencies.helper = '*'\n")]);
    desk.write("helper-master/mod.toml", "name = 'Helper'\n");
    assert_mentions(&desk.fail("check helper-master m"), &["`helper-master`", "set `id = \"helper\"`"]);
    desk.write("home/mods/helper-main/mod.toml", "id = 'helper\n");
    assert_mentions(&desk.fail("check m"), &["helper-main/mod.toml:1"]);
    assert_mentions(&desk.cavein("mod enable helper").expect(2), &["helper-main/mod.toml:1"]);
}

#[test]
fn a_mistyped_folder_is_not_made() {
    let desk = Desk::new();
    desk.succeed("mod new frostbite");
    for command in ["mod copy wizard.svg", "mod editor", "mod translate fr"] {
        assert_mentions(&desk.fail(&format!("{command} frostbit")), &["no such folder", "did you mean `frostbite`"]);
        assert!(!desk.path("frostbit").exists());
    }
}

#[test]
#[cfg(unix)]
fn a_folder_that_cannot_be_written_is_not_called_missing() {
    use std::os::unix::fs::PermissionsExt;

    let desk = Desk::with_mod(&[(BOARD, &board(3, 4))]);
    desk.write("file", "");
    assert_mentions(&desk.fail("mod pack m --out file/m.zip"), &["is not a folder"]);
    std::fs::create_dir(desk.path("locked")).unwrap();
    std::fs::set_permissions(desk.path("locked"), PermissionsExt::from_mode(0o555)).unwrap();
    // The superuser can write anywhere.
    if std::fs::write(desk.path("locked/probe"), "").is_err() {
        assert_mentions(&desk.fail("mod pack m --out locked/m.zip"), &["locked is read-only"]);
    }
}

#[test]
fn editor_settings_are_refreshed_only_if_the_modder_has_not_changed_them() {
    let first = r#"{"runtime.version": "Lua 5.1", "runtime.path": ["?.lua", "scripts/?.lua"], "workspace.library": [".cavein"],
        "runtime.builtin": {"io": "disable", "os": "disable", "debug": "disable"}}"#;
    let desk = Desk::with_mod(&[(".luarc.json", first)]);
    desk.succeed("mod editor m");
    assert_mentions(&desk.read("m/.luarc.json"), &["+=", "continue"]);
    let changed = first.replace("5.1", "5.3");
    desk.edit(".luarc.json", &changed);
    desk.succeed("mod editor m");
    assert_eq!(desk.read("m/.luarc.json"), changed);
}
