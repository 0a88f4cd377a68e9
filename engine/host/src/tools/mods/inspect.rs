//! Looking into the base game and the merged result: what to copy, and who set what.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::editor_support::schema_line;
use crate::files::{Layer, Origin, Source, Trust, write_with_folders};
use crate::pack::{Base, Pack, extension_made_by};
use crate::problem::{Problem, unknown};

pub fn base_files(base: &Base) -> Vec<String> {
    base.files().map(|(path, _)| path.to_owned()).collect()
}

/// Copies a base file into a mod, unless the mod has it already.
pub fn copy_out(base: &Base, file: &str, folder: &Path) -> Result<PathBuf, Problem> {
    super::require_folder(folder)?;
    let wanted = file.replace('\\', "/");
    let refuse = |cause: String| Err(Problem::in_file(Path::new(file), cause));
    let matches: Vec<_> =
        base.files().filter(|(path, _)| format!("/{path}").ends_with(&format!("/{wanted}"))).collect();
    let (path, found) = match matches[..] {
        [only] => only,
        [] => return refuse(unknown("base file", file, base_files(base)) + " (`cavein mod copy` alone lists them)"),
        _ => {
            return refuse(format!(
                "this could be {}",
                matches.iter().map(|(path, _)| *path).collect::<Vec<_>>().join(" or ")
            ));
        }
    };
    let copy = folder.join(in_campaign(path, folder).unwrap_or(path.into()));
    if copy.exists() {
        return Err(Problem::in_file(&copy, "this exists already, and has been left as it is"));
    }
    write_with_folders(&copy, [schema_line(path).as_bytes(), &found.source.bytes].concat()).map(|()| copy)
}

/// Where a game's file goes in a mod whose one campaign extends that game, so that the game itself is left alone.
fn in_campaign(path: &str, folder: &Path) -> Option<String> {
    let (top, rest) = path.split_once('/')?;
    let (game, name) = rest.split_once('/')?;
    let layer = Layer::read(Origin::Mod(folder.into()), None, Trust::Nothing);
    let mut campaigns = Vec::new();
    for (path, file) in &layer.files {
        if let Some((id, parent, _)) = extension_made_by(path, file)
            && parent == game
        {
            campaigns.push(id);
        }
    }
    match campaigns[..] {
        [only] => Some(format!("{top}/{only}/{name}")),
        _ => None,
    }
}

/// One value of the merged content, or one script or asset.
#[derive(Debug, Serialize)]
pub struct Setting {
    pub file: String,
    pub key: Option<String>,
    pub value: serde_json::Value,
    /// A mod's id, or `base`.
    pub set_by: String,
    pub line: Option<usize>,
}

pub fn settings(pack: &Pack) -> Vec<Setting> {
    let owner = |source: &Source| pack.stack.mod_at(&source.origin).map_or("base".into(), |info| info.id.clone());
    let values =
        pack.merged.iter().flat_map(|(file, node)| node.leaves().into_iter().map(move |leaf| (file, leaf))).map(
            |(file, (key, leaf))| Setting {
                file: file.clone(),
                key: Some(key),
                value: leaf.to_json(),
                set_by: owner(&leaf.place.source),
                line: Some(leaf.place.line()),
            },
        );
    let whole_files =
        pack.scripts.0.values().map(|file| &*file.source).chain(pack.art.values().map(|art| art.source()));
    let files = whole_files.map(|file| Setting {
        file: file.path.clone(),
        key: None,
        value: ().into(),
        set_by: owner(file),
        line: None,
    });
    values.chain(files).collect()
}
