//! `cargo run` builds the checkout's files into the binary, faults and all. The game must still start, and say so.

use std::path::Path;

use cavein_host::{Base, Installed, Pack, Sources};

fn gather(root: &Path, folder: &str, files: &mut Vec<(String, &'static [u8])>) {
    for entry in std::fs::read_dir(root.join(folder)).unwrap().map(Result::unwrap) {
        let path = format!("{folder}/{}", entry.file_name().display());
        if entry.path().is_dir() {
            gather(root, &path, files)
        } else {
            files.push((path, std::fs::read(entry.path()).unwrap().leak()))
        }
    }
}

#[test]
fn a_fault_in_any_built_in_file_is_reported_and_spares_the_rest() {
    let mut files = Vec::new();
    for folder in ["content", "scripts", "assets"] {
        gather(Path::new(env!("CARGO_MANIFEST_DIR")), folder, &mut files);
    }
    for (broken, games_left) in [
        ("content/theme.toml", 5),
        ("content/strings.toml", 5),
        ("content/keys.toml", 5),
        ("content/entrapment/dialogue.toml", 5),
        ("content/entrapment/rules.toml", 3),
        ("content/dungeon/levels.toml", 4),
        ("scripts/entrapment/opponent.lua", 5),
    ] {
        let files: Vec<_> = files
            .iter()
            .map(|(path, bytes)| (path.clone(), if path == broken { &b"\n= ="[..] } else { bytes }))
            .collect();
        let sources = Sources {
            base: Base::embedded(&files),
            mods_folder: None,
            installed: Installed::AsNeeded,
            named: Vec::new(),
            language: None,
        };
        let (pack, problems) = Pack::load(&sources);
        assert!(problems.iter().any(|problem| problem.location() == format!("{broken}:2")), "{problems:?}");
        assert_eq!(pack.games.len(), games_left, "{broken}");
    }
}
