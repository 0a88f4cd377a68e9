//! Finding the pictures and sounds that are faulty, or that nothing uses but were probably meant to replace one.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use crate::assets::formats::{self, Medium};
use crate::content::{Format, Staging};
use crate::files::File;
use crate::pack::Pack;
use crate::problem::{Problem, closest};

/// Decodes each in turn, so that only one is ever in memory.
pub(super) fn faulty(pack: &Pack) -> Vec<Problem> {
    let mut problems = Vec::new();
    // The base game's pictures are for its own check, and no mod can spoil them.
    let has_mods = pack.stack.layers.len() > 1;
    for (_, art) in pack.art.iter().filter(|(id, _)| !has_mods || pack.is_redrawn(id)) {
        problems.extend(art.examine());
    }
    for sound in pack.sounds.values() {
        problems.extend(sound.examine());
    }
    problems
}

pub(super) fn misnamed(pack: &Pack) -> Vec<Problem> {
    let named = pack
        .references
        .iter()
        .filter(|reference| matches!(reference.format, Format::Art | Format::Sound | Format::Music));
    let speakers = pack.games.values().flat_map(|game| game.dialogue.speakers.values());
    let portraits = speakers.flat_map(|speaker| {
        speaker.moods.iter().map(String::as_str).chain([""]).flat_map(|mood| speaker.portraits(mood))
    });
    let mut used: HashSet<String> =
        named.map(|reference| reference.value.clone()).chain(portraits.map(|art| art.0)).collect();
    for game in pack.games.values() {
        let mut folders: BTreeMap<_, _> =
            game.all_staged().map(|staged| (&staged.staging.look.pictures, staged.staging.clone())).collect();
        folders.insert(&None, Staging::default());
        for staging in folders.values() {
            used.extend(pack.stand_ins(game, staging).pictures().cloned());
        }
    }
    for line in pack.games.values().flat_map(|game| game.dialogue.lines.values()) {
        for language in pack.languages.keys() {
            used.extend(line.sound.as_deref().map(|sound| format!("{language}/{sound}")));
        }
    }
    let in_a_script = |id: &str| {
        let quoted = [format!("\"{id}\""), format!("'{id}'")];
        let mut of_mods = pack.scripts.0.values().filter(|file| pack.stack.mod_at(&file.source.origin).is_some());
        of_mods.any(|file| quoted.iter().any(|quoted| file.source.text().contains(quoted)))
    };
    let pictures: Vec<String> =
        pack.art.keys().filter(|id| pack.stack.reference(&format!("assets/{id}.svg")).is_some()).cloned().collect();
    let recipes = pack.merged.get("content/sounds.toml").map(|file| file.nearest(&["sounds"]).keys());
    let scores = pack.merged.get("content/music.toml").map(|file| file.nearest(&["scores"]).keys());
    let recipes = [recipes.unwrap_or_default(), scores.unwrap_or_default()].concat();

    let folders: HashSet<&str> = pack
        .stack
        .files()
        .filter_map(|(path, _)| path.strip_prefix("content/")?.split_once('/'))
        .map(|(game, _)| game)
        .collect();
    let stray = |(path, file): (&str, &Arc<File>)| {
        let (medium, id) = formats::identify(&file.source)?;
        let (_, ending) = path.rsplit_once('.')?;
        let known = if medium == Medium::Picture { &pictures } else { &recipes };
        // A game that is at fault has been left out, and so uses nothing.
        let game = id.split('/').next().unwrap_or(id);
        let is_left_out = folders.contains(game) && !pack.games.contains_key(game);
        if known.iter().any(|known| known == id) || is_left_out || used.contains(id) || in_a_script(id) {
            return None;
        }
        let name = |id: &str| id.rsplit('/').next().unwrap_or(id).to_lowercase();
        let meant = closest(id, known)
            .or_else(|| known.iter().filter(|known| name(known) == name(id)).min_by_key(|known| known.len()))?;
        let cause = format!("nothing uses this file; did you mean `{}{meant}.{ending}`?", medium.folder());
        Some(file.source.whole_file_problem(cause).warning())
    };
    pack.stack.files().filter_map(stray).collect()
}
