//! The `cavein` binary: the engine, with the base game built in.

// Otherwise Windows opens a console beside the window.
#![windows_subsystem = "windows"]

use std::process::ExitCode;

use include_dir::{Dir, include_dir};

static FOLDERS: [(&str, Dir); 3] = [
    ("content", include_dir!("$CARGO_MANIFEST_DIR/content")),
    ("scripts", include_dir!("$CARGO_MANIFEST_DIR/scripts")),
    ("assets", include_dir!("$CARGO_MANIFEST_DIR/assets")),
];

fn gather(top: &str, folder: &Dir<'static>, files: &mut Vec<(String, &'static [u8])>) {
    for file in folder.files() {
        let path = format!("{top}/{}", file.path().display()).replace('\\', "/");
        files.push((path, file.contents()));
    }
    for inner in folder.dirs() {
        gather(top, inner, files);
    }
}

fn main() -> ExitCode {
    let mut files = Vec::new();
    for (top, folder) in &FOLDERS {
        gather(top, folder, &mut files);
    }
    cavein_app::main(&files)
}
