//! Finds the files that nothing reads: in the wrong folder, misspelt, or with the wrong ending.

use std::collections::BTreeSet;

use crate::files::{FOLDERS, MANIFEST, Source};
use crate::mods::Stack;
use crate::problem::{Problem, closest, quote};
use crate::script::Scripts;

const PICTURES_AND_FONTS: [&str; 4] = ["svg", "png", "ttf", "otf"];
const SOUNDS: [&str; 2] = ["wav", "ogg"];

/// `asked` holds the paths that were looked for, where `*` stands for any id.
pub(super) fn find(
    stack: &Stack,
    asked: &BTreeSet<String>,
    scripts: &Scripts,
    used: &BTreeSet<String>,
) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (path, file) in stack.files() {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
        let source = &file.source;
        let is_read = asked.contains(path) || ending == "toml" && asked.contains(&format!("{folder}/*.toml"));
        let is_prose = ending == "md"
            || ["readme", "licence", "license", "credits"].iter().any(|word| stem.to_lowercase().starts_with(word));
        let is_asset = path.starts_with("assets/") && PICTURES_AND_FONTS.contains(&ending)
            || path.starts_with("assets/sounds/") && SOUNDS.contains(&ending);
        if is_read
            || is_asset
            || path == MANIFEST
            || used.contains(path)
            || is_prose && !["toml", "lua"].contains(&ending)
        {
            continue;
        }
        let is_module = scripts.source(path).is_some();
        // A later mod may have replaced the script that used it, which is no fault of either.
        if is_module
            && (path.starts_with("scripts/lib/") || stack.reference(path).is_some() || is_mentioned(stem, path, stack))
        {
            continue;
        }
        let meant = meant_path(source, asked, stack).filter(|meant| meant != path);
        let in_the_folders = FOLDERS.iter().any(|top| path.to_lowercase().starts_with(&format!("{top}/")));
        let serious = meant.is_some()
            || !is_module
                && (path.starts_with("content/") || path.starts_with("scripts/") || ["toml", "lua"].contains(&ending));
        let help = match meant {
            Some(meant) => format!("did you mean `{}`?", quote(&meant)),
            None if is_module => "it is not a hook's file, and no script requires it".into(),
            None if path.starts_with("assets/") => {
                "pictures are .svg or .png, fonts .ttf or .otf, and sounds .wav or .ogg in assets/sounds/".into()
            }
            None if !in_the_folders && !serious => continue,
            None => "`cavein mod copy` lists the files that a mod can have".into(),
        };
        let problem = source.whole_file_problem(format!("nothing reads this file; {help}"));
        problems.push(if serious { problem } else { problem.warning() });
    }
    problems
}

/// A module may be required inside a hook, where loading does not see it.
fn is_mentioned(stem: &str, path: &str, stack: &Stack) -> bool {
    let mut others = stack
        .files()
        .filter(|(other, _)| *other != path && other.ends_with(".lua"))
        .flat_map(|(_, file)| file.source.text().lines());
    others.any(|line| line.contains("require") && line.contains(stem))
}

fn meant_path(source: &Source, asked: &BTreeSet<String>, stack: &Stack) -> Option<String> {
    let path = source.path.as_str();
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    let (stem, lower) = (name.split('.').next().unwrap_or(name), name.to_lowercase());
    if let Some(ending) = PICTURES_AND_FONTS.iter().chain(&SOUNDS).find(|ending| lower.contains(&format!(".{ending}")))
    {
        let name = format!("{stem}.{ending}");
        return match folder.to_lowercase() {
            _ if SOUNDS.contains(ending) => Some(format!("assets/sounds/{name}")),
            folder if folder == "assets" || folder.starts_with("assets/") => Some(format!("{folder}/{name}")),
            _ => stack
                .files()
                .map(|(path, _)| path)
                .find(|path| path.starts_with("assets/") && path.ends_with(&format!("/{name}")))
                .map(Into::into),
        };
    }
    let ending = if lower.contains(".lua") || folder.starts_with("scripts") && !lower.contains(".toml") {
        ".lua"
    } else {
        ".toml"
    };
    let with_id = asked
        .iter()
        .map(|pattern| pattern.replace('*', stem))
        .chain([MANIFEST.to_owned()])
        .filter(|known| known.ends_with(ending));
    let candidates: Vec<String> = with_id.collect();
    let renamed = format!("{folder}/{stem}{ending}").trim_start_matches('/').to_lowercase();
    let likeness = |known: &&String| {
        folder.split('/').filter(|part| known.split('/').any(|known| closest(part, [known]).is_some())).count()
    };
    // What is in a file says more about a map than where it was put.
    let is_map = ending == ".toml"
        && source.text().lines().any(|line| line.trim_start().starts_with("map") && line.contains(['"', '\'']));
    let map_folder = if source.text().contains("tarumod") { "/maps/" } else { "/boards/" };
    let same_name = |known: &&String| {
        asked.contains(*known)
            && closest(stem, known.rsplit('/').next().and_then(|name| name.split('.').next())).is_some()
    };
    let exact = candidates.iter().find(|known| known.to_lowercase() == renamed);
    let by_name = || candidates.iter().rev().filter(same_name).max_by_key(likeness);
    let by_folder = || {
        candidates
            .iter()
            .filter(|known| !asked.contains(*known) && *known != MANIFEST)
            .find(|known| strsim::osa_distance(&known.to_lowercase(), &renamed) <= 2)
    };
    let by_content = || candidates.iter().find(|known| is_map && known.contains(map_folder));
    exact.or_else(|| by_name().filter(|_| !is_map)).or_else(by_folder).or_else(by_content).cloned()
}
