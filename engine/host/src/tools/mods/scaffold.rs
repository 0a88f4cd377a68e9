//! `cavein mod new`.

use std::path::Path;

use super::editor_support::schema_line;
use super::write_editor_support;
use crate::files::{as_id, write_with_folders};
use crate::kind::KindEntry;
use crate::problem::Problem;
use crate::{Base, GameContent, Pack};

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

/// The ids that a new mod takes from its folder's name.
struct Ids {
    of_mod: String,
    /// Of its game, or its board and map. It keeps the name's capitals.
    of_content: String,
}

/// Refuses a folder that holds anything.
fn ids_for(folder: &Path) -> Result<Ids, Problem> {
    let visible = |entry: std::fs::DirEntry| !crate::files::is_litter(&entry.file_name().to_string_lossy());
    if folder.is_file() || std::fs::read_dir(folder).into_iter().flatten().flatten().any(visible) {
        return Err(Problem::in_file(folder, "this exists already; choose a new or empty folder"));
    }
    let whole = std::path::absolute(folder).unwrap_or(folder.into());
    let name = whole.file_name().unwrap_or_default().to_string_lossy();
    let of_mod = as_id(&name);
    let of_content = if name.eq_ignore_ascii_case(&of_mod) { name.into_owned() } else { of_mod.clone() };
    Ok(Ids { of_mod, of_content })
}

fn name_is_taken(folder: &Path, ids: &Ids) -> Problem {
    let cause = format!("a game cannot be called `{}`; choose another name for the folder", ids.of_content);
    Problem::in_file(folder, cause)
}

fn manifest(ids: &Ids) -> String {
    schema_line("mod.toml") + &template!("mod.toml").replace("MOD_ID", &ids.of_mod)
}

/// Returns the id of the new board and map, or of the new game.
pub fn create(folder: &Path, template: Template, base: &Base) -> Result<String, Problem> {
    let ids = ids_for(folder)?;
    let is_taken = TAKEN.contains(&ids.of_mod.as_str()) || base.kinds.iter().any(|kind| kind.game == Some(&ids.of_mod));
    let files = match template {
        Template::Empty => &[],
        Template::Mod => MOD,
        Template::Game if is_taken => return Err(name_is_taken(folder, &ids)),
        Template::Game => GAME,
    };
    write_with_folders(&folder.join("mod.toml"), manifest(&ids))?;
    for (path, text) in files {
        let path = path.replace("MOD_ID", &ids.of_content);
        write_with_folders(&folder.join(&path), schema_line(&path) + &text.replace("MOD_ID", &ids.of_content))?;
    }
    write_editor_support(folder, base).map(|()| ids.of_content)
}

/// Returns the id of the new campaign.
pub fn create_campaign(folder: &Path, parent: &GameContent, pack: &Pack, base: &Base) -> Result<String, Problem> {
    let ids = ids_for(folder)?;
    if TAKEN.contains(&ids.of_mod.as_str()) || pack.games.keys().any(|game| game.eq_ignore_ascii_case(&ids.of_mod)) {
        return Err(name_is_taken(folder, &ids));
    }
    let mut manifest = manifest(&ids);
    let made_by = format!("content/{}/game.toml", parent.id);
    let maker = pack.stack.layers.iter().find(|layer| layer.files.contains_key(&made_by));
    if let Some(info) = maker.and_then(|layer| pack.stack.mod_at(&layer.origin)) {
        manifest += &format!("{} = \"{}\"\n", info.id, info.version);
    }
    write_with_folders(&folder.join("mod.toml"), manifest)?;

    // A file has the schema of the same file in the game that began the line.
    let root = parent.ancestors.last().unwrap_or(&parent.id);
    for (name, text) in campaign_files(parent, root, pack) {
        let text = schema_line(&format!("content/{root}/{name}")) + &text.replace("MOD_ID", &ids.of_content);
        write_with_folders(&folder.join(format!("content/{}/{name}", ids.of_content)), text)?;
    }
    write_editor_support(folder, base).map(|()| ids.of_content)
}

/// By their paths in the campaign's folder.
fn campaign_files(parent: &GameContent, root: &str, pack: &Pack) -> Vec<(String, String)> {
    let mut files = vec![
        ("game.toml".into(), template!("campaign/game.toml").replace("PARENT_ID", &parent.id)),
        ("rules.toml".into(), template!("campaign/rules.toml").into()),
    ];
    let Some(kind) = KindEntry::for_game(pack.kinds, root) else { return files };
    for &(name, text) in kind.campaign {
        files.push((name.into(), text.into()));
    }
    // Only its own rules know what a level of a Lua game may hold, so the first is a copy of the parent's.
    if kind.campaign.is_empty()
        && let Some(layout) = parent.usual_layout().and_then(|id| parent.features.layouts.get(id))
    {
        let mut text = String::new();
        for line in layout.place.source.text().lines().filter(|line| !line.starts_with("#:schema")) {
            text += &format!("{line}\n");
        }
        files.push((format!("{}/first.toml", kind.layouts), text));
    }
    files
}
