//! Packing and installing mods, and keeping a stranger's inside its folder.

use std::fs::File;
use std::io::Write;

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::fixtures::{BOARD, LEVELS, board};
use crate::support::{Desk, assert_mentions, items};

/// Starts `x.zip` with a sound mod inside `wrapper`.
fn zip_of_a_mod(desk: &Desk, wrapper: &str) -> ZipWriter<File> {
    let mut zip = ZipWriter::new(File::create(desk.path("x.zip")).unwrap());
    add(&mut zip, &format!("{wrapper}mod.toml"), "id = 'x'\n");
    let file = if wrapper.contains('\\') { BOARD.replace('/', "\\") } else { BOARD.to_owned() };
    add(&mut zip, &format!("{wrapper}{file}"), &board(3, 4));
    zip
}

fn add(zip: &mut ZipWriter<File>, name: &str, text: &str) {
    zip.start_file(name, SimpleFileOptions::default()).unwrap();
    zip.write_all(text.as_bytes()).unwrap();
}

#[track_caller]
fn assert_installed(desk: &Desk) {
    let run = desk.run("entrapment --board test");
    assert_eq!((run.state()["columns"].as_u64(), run.problems()), (Some(3), String::new()));
}

#[track_caller]
fn assert_refused(desk: &Desk, path: &str, causes: &[&str]) {
    assert_mentions(&desk.fail(&format!("mod install {path}")), causes);
    assert!(items(&desk.json("mod list")).is_empty());
}

#[test]
fn a_packed_mod_installs_for_a_friend_without_its_litter() {
    let author = Desk::with_mod(&[
        ("mod.toml", "id = 'gift'\nversion = '1.2.3'\n"),
        (BOARD, &board(3, 4)),
        (".git/config", "private"),
        ("content/.DS_Store", "litter"),
    ]);
    author.succeed("mod pack m");
    assert_eq!(zip::ZipArchive::new(File::open(author.path("gift-1.2.3.zip")).unwrap()).unwrap().len(), 2);
    let friend = Desk::new();
    std::fs::copy(author.path("gift-1.2.3.zip"), friend.path("download.zip")).unwrap();
    assert_mentions(&friend.succeed("mod install download.zip"), &["gift 1.2.3"]);
    assert_installed(&friend);
}

#[test]
fn a_faulty_mod_is_neither_packed_nor_installed() {
    let desk = Desk::with_mod(&[(LEVELS, "oops\n")]);
    assert_mentions(&desk.fail("mod pack m --out m.zip"), &[&format!("{LEVELS}:1:")]);
    assert!(!desk.path("m.zip").exists());
    assert_refused(&desk, "m", &[&format!("{LEVELS}:1:")]);
}

#[test]
fn a_zip_installs_however_it_is_wrapped() {
    for wrapper in ["", "./", "x/", "x/x/", "x-master/", "x\\"] {
        let desk = Desk::new();
        let mut zip = zip_of_a_mod(&desk, wrapper);
        add(&mut zip, "__MACOSX/x/content/entrapment/boards/._test.toml", "\0\x05\x16\x07");
        zip.finish().unwrap();
        desk.succeed("mod install x.zip");
        assert_installed(&desk);
    }
}

#[test]
fn a_zip_s_names_are_read_as_utf_8_or_else_as_code_page_437() {
    for name in [&b"caf\x82s"[..], "café".as_bytes()] {
        let desk = Desk::new();
        let mut zip = zip_of_a_mod(&desk, "x/");
        add(&mut zip, "x/content/entrapment/boards/#####.toml", &board(5, 4));
        zip.finish().unwrap();
        // Patched in, since the writer would mark the name as UTF-8.
        let mut bytes = std::fs::read(desk.path("x.zip")).unwrap();
        while let Some(at) = bytes.windows(5).position(|window| window == b"#####") {
            bytes[at..at + 5].copy_from_slice(name);
        }
        desk.write("x.zip", bytes);
        let id = str::from_utf8(name).unwrap_or("cafés");
        assert_eq!(desk.run(&format!("entrapment --mod x.zip --board {id}")).state()["columns"], 5);
    }
}

#[test]
fn a_folder_installs_however_it_is_wrapped() {
    for folder in ["x", "x/x", "x/x-master"] {
        let desk = Desk::new();
        desk.write(&format!("{folder}/{BOARD}"), board(3, 4));
        desk.write("x/__MACOSX/x/._mod.toml", "\0\x05\x16\x07");
        desk.succeed("mod install x");
        assert_installed(&desk);
    }
}

#[test]
fn a_mod_dropped_into_the_mods_folder_is_found_zipped_or_not() {
    for folder in ["x/x", "x-master"] {
        let desk = Desk::new();
        desk.write(&format!("home/mods/{folder}/{BOARD}"), board(3, 4));
        desk.write("home/mods/__MACOSX/x/._mod.toml", "\0\x05\x16\x07");
        assert_installed(&desk);
    }
    let desk = Desk::new();
    zip_of_a_mod(&desk, "x/").finish().unwrap();
    desk.write("home/mods/x.zip", std::fs::read(desk.path("x.zip")).unwrap());
    assert_installed(&desk);
}

#[test]
fn installing_again_replaces_the_mod_and_keeps_the_old_copy() {
    let desk = Desk::with_mod(&[(BOARD, &board(5, 5))]);
    desk.succeed("mod install m");
    desk.edit(BOARD, board(3, 4));
    let printed = desk.succeed("mod install m");
    assert_installed(&desk);
    let (_, kept) = printed.trim_end().rsplit_once(" kept in ").unwrap();
    assert_eq!(desk.read(&format!("{kept}/{BOARD}")), board(5, 5));
}

#[test]
fn installing_a_new_version_replaces_one_that_was_dropped_in_by_hand() {
    let desk = Desk::with_mod(&[("mod.toml", "id = 'x'\nversion = '2.0.0'\n"), (BOARD, &board(3, 4))]);
    desk.write("home/mods/x-master/mod.toml", "id = 'x'\nversion = '1.0.0'\n");
    desk.write(&format!("home/mods/x-master/{BOARD}"), board(5, 5));
    desk.succeed("mod install m");
    assert_installed(&desk);
}

#[test]
fn what_is_not_a_mod_is_refused_with_advice() {
    let desk = Desk::new();
    desk.write("photos/notes.txt", "Hello");
    assert_refused(&desk, "photos", &["mod.toml"]);
    zip_of_a_mod(&desk, "x/").finish().unwrap();
    let whole = std::fs::read(desk.path("x.zip")).unwrap();
    desk.write("x.zip", &whole[..whole.len() / 2]);
    assert_refused(&desk, "x.zip", &["x.zip"]);
    let mut zip = zip_of_a_mod(&desk, "x/");
    add(&mut zip, "y/mod.toml", "id = 'y'\n");
    zip.finish().unwrap();
    assert_refused(&desk, "x.zip", &["several"]);
}

#[test]
fn a_zip_entry_cannot_leave_the_mod() {
    let desk = Desk::new();
    let absolute = desk.path("escaped.toml").display().to_string();
    let upwards = ["../../../escaped.toml", "x/content/../../../escaped.toml", "x\\..\\..\\escaped.toml"];
    for name in upwards.into_iter().chain([&absolute, "C:\\.hidden\\escaped.toml"]) {
        let mut zip = zip_of_a_mod(&desk, "x/");
        add(&mut zip, name, "a = 1");
        zip.finish().unwrap();
        assert_refused(&desk, "x.zip", &["outside"]);
    }
    assert!(["", "home/", "home/mods/"].iter().all(|folder| !desk.path(&format!("{folder}escaped.toml")).exists()));
}

#[test]
fn a_link_in_a_zip_is_refused() {
    let desk = Desk::new();
    let mut zip = zip_of_a_mod(&desk, "x/");
    zip.add_symlink("x/assets", "../../..", SimpleFileOptions::default()).unwrap();
    zip.finish().unwrap();
    assert_refused(&desk, "x.zip", &["x/assets", "outside"]);
}

#[test]
fn a_mod_s_id_cannot_leave_the_mods_folder() {
    let desk = Desk::with_mod(&[("mod.toml", "id = '../escaped'\n")]);
    assert_refused(&desk, "m", &["mod.toml:1:"]);
    assert!(!desk.path("home/escaped").exists());
}

#[test]
#[cfg(unix)]
fn a_link_cannot_leave_the_mod_and_shows_nothing_of_its_target() {
    for (link, target) in [(LEVELS, "private/levels.toml"), ("content/dungeon", "private")] {
        let desk = Desk::with_mod(&[(BOARD, &board(3, 4))]);
        desk.write("private/levels.toml", "hush = 1\n");
        let path = desk.path("m").join(link);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(desk.path(target), path).unwrap();
        for command in ["check m", "mod pack m", "mod install m"] {
            let printed = desk.fail(command);
            assert_mentions(&printed, &[link, "outside"]);
            assert!(!printed.contains("hush"), "{printed}");
        }
    }
}

#[test]
#[cfg(unix)]
fn a_link_that_loops_is_refused_without_a_hang() {
    let desk = Desk::with_mod(&[(BOARD, &board(3, 4))]);
    std::os::unix::fs::symlink("..", desk.path("m/content/loop")).unwrap();
    assert_mentions(&desk.fail("check m"), &["limit"]);
}

#[test]
fn files_past_the_size_limits_are_refused_unread() {
    for (file, size) in [(LEVELS, 5 << 20), ("assets/huge.png", 65 << 20)] {
        let desk = Desk::with_mod(&[(file, "")]);
        File::create(desk.path("m").join(file)).unwrap().set_len(size).unwrap();
        assert_refused(&desk, "m", &[file, "limit"]);
    }
}

#[test]
fn a_small_zip_that_unpacks_past_the_limit_is_refused() {
    let desk = Desk::new();
    let mut zip = zip_of_a_mod(&desk, "x/");
    add(&mut zip, &format!("x/{LEVELS}"), &" ".repeat(5 << 20));
    zip.finish().unwrap();
    assert_refused(&desk, "x.zip", &[LEVELS, "limit"]);
}
