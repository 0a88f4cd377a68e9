//! What a killed process leaves half written is cleared later.

use std::fs::File;

use crate::fixtures::{BOARD, board};
use crate::support::Desk;

#[test]
fn leftovers_in_the_data_folder_are_cleared_unless_they_are_in_use() {
    let desk = Desk::new();
    let abandoned = [
        "home/.cavein-a1B2c3",
        "home/continue/.cavein-d4E5f6.tmp",
        "home/mods/.installing-old/m/mod.toml",
        "home/mods/.installing-new/.lock",
    ];
    let in_use = ["home/.cavein-g7H8i9.tmp", "home/mods/.installing-busy/.lock"];
    for file in abandoned.iter().chain(&in_use) {
        desk.write(file, "half");
    }
    let locks = in_use.map(|file| File::open(desk.path(file)).unwrap());
    for lock in &locks {
        lock.lock().unwrap();
    }
    desk.succeed("mod list");
    assert_eq!(abandoned.map(|file| desk.path(file).exists()), [false; 4]);
    assert_eq!(in_use.map(|file| desk.path(file).exists()), [true; 2]);
}

#[test]
fn elsewhere_the_next_write_clears_only_what_is_surely_a_draft() {
    let desk = Desk::with_mod(&[(BOARD, &board(3, 4))]);
    desk.write(".cavein-a1B2c3.tmp", "half");
    desk.write(".cavein-backup", "mine");
    desk.succeed("mod pack m");
    assert!(!desk.path(".cavein-a1B2c3.tmp").exists());
    assert_eq!(desk.read(".cavein-backup"), "mine");
}
