//! `cavein mod new`.

use std::path::Path;

use super::editor_support::schema_line;
use super::write_editor_support;
use crate::Base;
use crate::files::as_id;
use crate::files::write_with_folders;
use crate::problem::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Template {
    /// Only mod.toml.
    Empty,
    /// A board, a line and a map.
    Mod,
    Game,
}

macro_rules! template {
    ($name:literal) => {
        include_str!(concat!("../../../templates/", $name))
    };
}

const MOD: &[(&str, &str)] = &[
    ("content/entrapment/boards/MOD_ID.toml", template!("mod/board.toml")),
    ("content/entrapment/dialogue.toml", template!("mod/dialogue.toml")),
    ("content/dungeon/maps/MOD_ID.toml", template!("mod/map.toml")),
];

const GAME: &[(&str, &str)] = &[
    ("content/MOD_ID/game.toml", template!("game/game.toml")),
    ("content/MOD_ID/rules.toml", template!("game/rules.toml")),
    ("content/MOD_ID/look.toml", template!("game/look.toml")),
    ("content/MOD_ID/strings.toml", template!("game/strings.toml")),
    ("content/MOD_ID/dialogue.toml", template!("game/dialogue.toml")),
    ("content/MOD_ID/levels/first.toml", template!("game/first.toml")),
    ("scripts/MOD_ID/rules.lua", template!("game/rules.lua")),
];

/// Folders under content/ and scripts/ that already mean something.
const TAKEN: [&str; 3] = ["lib", "bots", "languages"];

/// Returns the id of the new board and map, or of the new game.
pub fn create(folder: &Path, template: Template, base: &Base) -> Result<String, Problem> {
    let whole = std::path::absolute(folder).unwrap_or(folder.into());
    let name = whole.file_name().unwrap_or_default().to_string_lossy();
    let mod_id = as_id(&name);
    let id = if name.eq_ignore_ascii_case(&mod_id) { name.into_owned() } else { mod_id.clone() };
    let visible = |entry: std::fs::DirEntry| !crate::files::is_litter(&entry.file_name().to_string_lossy());
    if folder.is_file() || std::fs::read_dir(folder).into_iter().flatten().flatten().any(visible) {
        return Err(Problem::in_file(folder, "this exists already; choose a new or empty folder"));
    } else if template == Template::Game
        && (TAKEN.contains(&mod_id.as_str()) || base.kinds.iter().any(|kind| kind.game == Some(&mod_id)))
    {
        return Err(Problem::in_file(
            folder,
            format!("a game cannot be called `{id}`; choose another name for the folder"),
        ));
    }
    let files = match template {
        Template::Empty => &[],
        Template::Mod => MOD,
        Template::Game => GAME,
    };
    let manifest = schema_line("mod.toml") + &template!("mod.toml").replace("MOD_ID", &mod_id);
    write_with_folders(&folder.join("mod.toml"), manifest)?;
    for (path, text) in files {
        let path = path.replace("MOD_ID", &id);
        write_with_folders(&folder.join(&path), schema_line(&path) + &text.replace("MOD_ID", &id))?;
    }
    write_editor_support(folder, base).map(|()| id)
}
