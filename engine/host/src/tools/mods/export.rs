//! Making one program of a mod, the mods that it needs and a Cave-In program. It needs no compiler.

use std::path::{Path, PathBuf};

use super::ModInfo;
use super::program_icon::{is_for_windows, with_icon};
use super::share::{alone, zipped};
use crate::files::bundle::{self, Edition};
use crate::files::{Layer, MANIFEST, mod_root, write_file};
use crate::pack::{Pack, Sources};
use crate::problem::Problem;

/// A program for macOS begins with one of these. It is always signed, and changing it would stop it from starting.
const MACH_O: [&[u8]; 2] = [b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];

pub struct Program {
    pub name: String,
    pub games: Vec<String>,
    /// The file that must stay beside it, if the mods are not inside.
    pub beside: Option<PathBuf>,
    pub has_own_icon: bool,
}

/// The mod must have passed a check.
pub fn export(sources: &Sources, folder: &Path, runtime: &Path, out: &Path, beside: bool) -> Result<Program, Problem> {
    let pack = Pack::load(&alone(sources, &[folder.into()])).0;
    let stack = &pack.stack;
    let own = stack.mod_in(&mod_root(folder)).ok_or(Problem::in_file(folder, "there is no mod here"))?;
    let mods: Vec<(&ModInfo, &Layer)> = stack
        .layers
        .iter()
        .filter_map(|layer| Some((stack.mod_at(&layer.origin).filter(|info| own.builds_on(info))?, layer)))
        .collect();
    let makes = |layer: &Layer, game: &str| layer.files.contains_key(&format!("content/{game}/game.toml"));
    let is_own = |game: &&String| {
        let maker = stack.layers.iter().find(|layer| makes(layer, game));
        maker.is_some_and(|layer| layer.origin.mod_folder() == Some(&own.folder))
    };
    let games: Vec<String> = pack.games.keys().filter(is_own).cloned().collect();
    let Some(first) = games.first() else {
        let cause =
            "this mod has no game or campaign of its own to export; `cavein mod new --extends` makes a campaign";
        return Err(Problem::in_file(folder, cause));
    };
    let edition = Edition {
        id: own.id.clone(),
        name: if own.name == own.id { crate::quote(&pack.games[first].about.name) } else { own.name.clone() },
        version: own.version.clone(),
        author: own.author.clone(),
        credits: own.credits.clone(),
        licences: mods.iter().rev().map(|(info, layer)| licences(info, layer)).collect(),
        has_workbench: own.exports_workbench,
    };

    let mut program = read_runtime(runtime, out)?;
    let own_icon = pack.art.get("ui/icon").filter(|_| pack.is_redrawn("ui/icon"));
    // A program with its mods beside it is left as it is, so that its signature holds.
    if let Some(icon) = own_icon.filter(|_| is_for_windows(&program) && !beside) {
        program = with_icon(program, icon)
            .map_err(|error| Problem::in_file(runtime, format!("its icon cannot be replaced: {error}")))?;
    }
    let unwritable = |error: zip::result::ZipError| Problem::in_file(out, error);
    let zips: Vec<Vec<u8>> = mods
        .iter()
        .map(|(info, layer)| zipped(info, &with_id(info, layer)))
        .collect::<Result<_, _>>()
        .map_err(unwritable)?;
    let beside = (beside || MACH_O.iter().any(|start| program.starts_with(start))).then(|| bundle::path_beside(out));
    match &beside {
        Some(path) => {
            write_file(path, bundle::write(Vec::new(), &edition, &zips).map_err(unwritable)?)?;
            write_file(out, program)?;
        }
        None => write_file(out, bundle::write(program, &edition, &zips).map_err(unwritable)?)?,
    }
    #[cfg(unix)]
    std::fs::set_permissions(out, std::os::unix::fs::PermissionsExt::from_mode(0o755))
        .map_err(|error| Problem::in_file(out, error))?;
    Ok(Program { name: edition.name, games, beside, has_own_icon: own_icon.is_some() })
}

fn read_runtime(runtime: &Path, out: &Path) -> Result<Vec<u8>, Problem> {
    let program =
        std::fs::read(runtime).map_err(|error| Problem::in_file(runtime, format!("cannot be read: {error}")))?;
    if bundle::find_mark(&program).is_none() {
        return Err(Problem::in_file(runtime, "this is not a Cave-In program, or is one too old to export with"));
    } else if bundle::is_exported(&program) {
        return Err(Problem::in_file(runtime, "this program is an export already; use Cave-In itself"));
    }
    if out.is_dir() {
        return Err(Problem::in_file(out, "this is a folder; give the program another name"));
    }
    // An earlier export is replaced, and nothing else is.
    if let Ok(old) = std::fs::read(out) {
        let was_beside = bundle::path_beside(out).exists() && bundle::find_mark(&old).is_some();
        if !old.is_empty() && !bundle::is_exported(&old) && !was_beside {
            return Err(Problem::in_file(
                out,
                "this file exists and is not an exported program, so it is not replaced",
            ));
        }
    }
    Ok(program)
}

/// Inside the program it has no folder to take an id from.
fn with_id(info: &ModInfo, layer: &Layer) -> Layer {
    let mut layer = layer.clone();
    if !info.has_own_id {
        let rest = layer.files.get(MANIFEST).map_or("", |file| file.source.text());
        let manifest = format!("id = \"{}\"\n{rest}", info.id);
        layer.replace(MANIFEST, manifest.into_bytes());
    }
    layer
}

fn licences(info: &ModInfo, layer: &Layer) -> String {
    let mut text = String::new();
    for (path, file) in &layer.files {
        let name = path.rsplit('/').next().unwrap_or(path).to_lowercase();
        let is_text = !name.contains('.') || name.ends_with(".txt") || name.ends_with(".md");
        if is_text && ["licence", "license", "copying", "ofl"].iter().any(|start| name.starts_with(start)) {
            text += &format!("======== {}: {path} ========\n\n{}\n\n", info.name, file.source.text().trim_end());
        }
    }
    text
}
