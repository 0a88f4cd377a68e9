//! Finds the files that nothing reads: in the wrong folder, misspelt, or with the wrong ending.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::Games;

use crate::assets::formats::{self, PICTURE_ENDINGS, SOUND_ENDINGS};
use crate::files::Stack;
use crate::files::{FOLDERS, MANIFEST, Source, is_about_the_mod, is_playtest};
use crate::problem::{Problem, closest, quote};
use crate::script::Scripts;

const FONT_ENDINGS: [&str; 2] = ["ttf", "otf"];

/// A misplaced file of these kinds is only a warning, since mods often carry one as a source or a preview.
const OFTEN_SPARE: [&str; 5] = [".jpg", ".jpeg", ".webp", ".mp3", ".flac"];

/// `asked` holds the paths that were looked for, where `*` stands for any id.
pub(super) fn find(
    stack: &Stack,
    asked: &BTreeSet<String>,
    scripts: &Scripts,
    used: &BTreeSet<String>,
    games: &Games,
) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (path, file) in stack.files() {
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
        let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
        let source = &file.source;
        let is_read = asked.contains(path) || ending == "toml" && asked.contains(&format!("{folder}/*.toml"));
        let is_prose = ending == "md" || is_about_the_mod(stem);
        let is_asset =
            formats::identify(source).is_some() || path.starts_with("assets/") && FONT_ENDINGS.contains(&ending);
        if is_read
            || is_asset
            || path == MANIFEST
            || is_playtest(path)
            || used.contains(path)
            || is_prose && !["toml", "lua"].contains(&ending)
        {
            continue;
        }
        if let Some(cause) = formats::foreign(source) {
            problems.push(source.whole_file_problem(cause).warning());
            continue;
        }
        let is_module = scripts.source(path).is_some();
        // A later mod may have replaced the script that used it, which is no fault of either.
        if is_module
            && (path.starts_with("scripts/lib/") || stack.reference(path).is_some() || is_mentioned(stem, path, stack))
        {
            continue;
        }
        let meant = meant_path(source, asked, stack, games).filter(|meant| meant != path);
        let in_the_folders = FOLDERS.iter().any(|top| path.to_lowercase().starts_with(&format!("{top}/")));
        let serious = meant.as_ref().is_some_and(|meant| !OFTEN_SPARE.iter().any(|ending| meant.ends_with(ending)))
            || !is_module
                && (path.starts_with("content/") || path.starts_with("scripts/") || ["toml", "lua"].contains(&ending));
        let help = match meant {
            Some(meant) => format!("did you mean `{}`?", quote(&meant)),
            None if is_module => "it is not a hook's file, and no script requires it".into(),
            None if path.starts_with("assets/") => "pictures are .svg, .png, .jpg or .webp, fonts .ttf or .otf, \
                 and sounds .wav, .ogg, .mp3 or .flac in assets/sounds/"
                .into(),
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

fn meant_path(source: &Source, asked: &BTreeSet<String>, stack: &Stack, games: &Games) -> Option<String> {
    let path = source.path.as_str();
    let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
    let (stem, lower) = (name.split('.').next().unwrap_or(name), name.to_lowercase());
    let mut endings = PICTURE_ENDINGS.iter().chain(&FONT_ENDINGS).chain(&SOUND_ENDINGS);
    if let Some(ending) = endings.find(|ending| lower.contains(&format!(".{ending}"))) {
        let name = format!("{stem}.{ending}");
        return match folder.to_lowercase() {
            _ if SOUND_ENDINGS.contains(ending) => Some(format!("assets/sounds/{name}")),
            folder if folder == "assets" || folder.starts_with("assets/") => Some(format!("{folder}/{name}")),
            _ => stack
                .files()
                .map(|(path, _)| path)
                .filter(|path| path.starts_with("assets/") && path.ends_with(&format!("/{name}")))
                .min_by_key(|path| path.len())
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
    let palettes = games.values().filter_map(|game| game.features.palette.as_ref());
    let fitting = palettes.filter(|palette| palette.starts.iter().all(|start| source.text().contains(start.key)));
    let map_folder = fitting.rev().max_by_key(|palette| palette.starts.len()).map(|palette| &palette.folder);
    let same_name = |known: &&String| {
        asked.contains(*known)
            && closest(stem, known.rsplit('/').next().and_then(|name| name.split('.').next())).is_some()
    };
    let exact = candidates.iter().find(|known| known.to_lowercase() == renamed);
    // A game's own file is likelier to be meant than its campaign's, whose path is longer.
    let by_name =
        || candidates.iter().rev().filter(same_name).max_by_key(|known| (likeness(known), Reverse(known.len())));
    let by_folder = || {
        candidates
            .iter()
            .filter(|known| !asked.contains(*known) && *known != MANIFEST)
            .find(|known| strsim::osa_distance(&known.to_lowercase(), &renamed) <= 2)
    };
    let by_content =
        || candidates.iter().find(|known| is_map && map_folder.is_some_and(|folder| known.starts_with(folder)));
    exact.or_else(|| by_name().filter(|_| !is_map)).or_else(by_folder).or_else(by_content).cloned()
}
