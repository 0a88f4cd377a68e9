//! The engine holds only the ids of what it says and shows, so nothing else would notice one that the content lacks.

use std::collections::BTreeSet;
use std::path::Path;

use cavein_host::{Base, Installed, Pack, Sources};

fn literals(folder: &Path, found: &mut BTreeSet<String>) {
    for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            literals(&path, found);
        } else if path.extension().is_some_and(|ending| ending == "rs") && !path.ends_with("tests.rs") {
            found.extend(std::fs::read_to_string(path).unwrap().split('"').map(String::from));
        }
    }
}

#[test]
fn every_string_and_picture_that_the_engine_names_exists() {
    let base = Base::embedded(&[]).or_checkout();
    let (pack, _) = Pack::load(&Sources {
        base,
        mods_folder: None,
        installed: Installed::AsNeeded,
        named: Vec::new(),
        language: None,
    });
    let tables: BTreeSet<String> = cavein_host::mods::translation(&pack, "none")
        .missing
        .into_iter()
        .filter_map(|(id, _)| Some(id.strip_prefix("strings.")?.split('.').next()?.into()))
        .collect();
    let mut found = BTreeSet::new();
    literals(&Path::new(env!("CARGO_MANIFEST_DIR")).join("engine"), &mut found);
    found.retain(|text| {
        text.chars().all(|c| c.is_ascii_lowercase() || "._-/23".contains(c))
            && !text.ends_with(".toml")
            && !text.ends_with(['.', '/'])
    });

    let begins_with = |text: &str, separator: char, wanted: &dyn Fn(&str) -> bool| {
        text.split_once(separator).is_some_and(|(first, _)| wanted(first))
    };
    let strings: Vec<&String> = found
        .iter()
        .filter(|text| begins_with(text, '.', &|first| tables.contains(first) || pack.games.contains_key(first)))
        .collect();
    let pictures: Vec<&String> = found
        .iter()
        .filter(|text| begins_with(text, '/', &|first| first == "ui" || pack.games.contains_key(first)))
        .collect();
    assert!(strings.len() > 200 && pictures.len() > 30, "{} strings, {} pictures", strings.len(), pictures.len());
    let commands: Vec<String> = pack.keys.keys.keys().map(|command| format!("command.{}", command.id())).collect();
    assert_eq!(
        strings.into_iter().chain(&commands).filter(|id| pack.strings.get(id) == *id).collect::<Vec<_>>(),
        [""; 0]
    );
    assert_eq!(pictures.into_iter().filter(|id| !pack.art.contains_key(*id)).collect::<Vec<_>>(), [""; 0]);
}
