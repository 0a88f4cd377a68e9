//! Telling a mod's folder from a mistyped path.

use std::path::Path;

use crate::problem::{Problem, closest};

/// For the commands that add to a mod, and so must not make a new one out of a mistyped name.
pub fn require_folder(folder: &Path) -> Result<(), Problem> {
    let cause = match folder.metadata() {
        Ok(facts) if facts.is_dir() => return Ok(()),
        Ok(_) => "this is a file, and a mod's folder is needed; unzip the mod first".to_owned(),
        Err(error) if error.kind() != std::io::ErrorKind::NotFound => format!("cannot open this mod: {error}"),
        Err(_) => match similar_folder(folder) {
            Some(name) => format!("there is no such folder; did you mean `{}`?", folder.with_file_name(name).display()),
            None => "there is no such folder; `cavein mod new` makes a mod".to_owned(),
        },
    };
    Err(Problem::in_file(folder, cause))
}

fn similar_folder(folder: &Path) -> Option<String> {
    let entries = std::fs::read_dir(std::path::absolute(folder).ok()?.parent()?).ok()?.flatten();
    let names = entries.filter(|entry| entry.path().is_dir()).filter_map(|entry| entry.file_name().into_string().ok());
    closest(folder.file_name()?.to_str()?, names)
}
