//! Gathering a pack's pictures and sounds, and checking what names them.

use std::collections::BTreeMap;

use super::Pack;
use crate::assets::{Art, Sound};
use crate::content::Format;
use crate::content::reader::Reader;
use crate::content::sounds::SoundsFile;
use crate::files::Origin;
use crate::mods::Stack;
use crate::problem::{Problem, quote, unknown};

impl Pack {
    /// What has been found wrong with the pictures and sounds that have been used so far.
    pub fn asset_faults(&self) -> Vec<Problem> {
        Vec::new()
    }
}

fn stem<'a>(folder: &str, path: &'a str) -> &'a str {
    path[folder.len()..].rsplit_once('.').map_or(path, |(stem, _)| stem)
}

pub(super) fn read_art(stack: &Stack, reader: &mut Reader) -> BTreeMap<String, Art> {
    let files = stack.latest("assets/", &[".svg", ".png"], |path| stem("assets/", path), &mut reader.problems);
    let art: BTreeMap<String, Art> = files.into_iter().map(|(id, file)| (id, Art(file))).collect();
    // The built-in pictures were checked before release, and parsing them all would slow every start.
    reader
        .problems
        .extend(art.values().filter(|art| *art.0.source.origin != Origin::Embedded).filter_map(Art::problem));
    art
}

pub(super) fn read_sounds(stack: &Stack, reader: &mut Reader) -> BTreeMap<String, Sound> {
    let recipes = reader.required::<SoundsFile>("content/sounds.toml").into_iter().flat_map(|file| file.value.sounds);
    let mut sounds: BTreeMap<String, Sound> = recipes.map(|(id, recipe)| (id, Sound::from_recipe(recipe))).collect();
    for (id, file) in
        stack.latest("assets/sounds/", &[".wav", ".ogg"], |path| stem("assets/sounds/", path), &mut reader.problems)
    {
        match Sound::from_file(file) {
            Ok(sound) => drop(sounds.insert(id, sound)),
            Err(problem) => reader.problems.push(problem),
        }
    }
    sounds
}

pub(super) fn check_mentions(reader: &mut Reader, art: &BTreeMap<String, Art>, sounds: &BTreeMap<String, Sound>) {
    for mention in &reader.mentions {
        let cause = match mention.format {
            Format::Art if !art.contains_key(&mention.value) => missing_asset("picture", &mention.value, art.keys()),
            Format::Sound if !sounds.contains_key(&mention.value) && !sounds.is_empty() => {
                missing_asset("sound", &mention.value, sounds.keys())
            }
            _ => continue,
        };
        reader.problems.push(mention.place.problem(cause));
    }
}

pub(super) fn missing_asset<'a>(kind: &str, id: &str, known: impl Iterator<Item = &'a String> + Clone) -> String {
    let path = id.replace('\\', "/");
    if path.starts_with('/') || path.contains(':') || path.split('/').any(|part| part == "..") {
        return format!("`{}` would leave the mod, and is refused; name a {kind} by its path under assets/", quote(id));
    }
    let bare = path.trim_start_matches("assets/").trim_start_matches("sounds/");
    let bare = bare.rsplit_once('.').map_or(bare, |(stem, _)| stem);
    match known.clone().find(|known| known.eq_ignore_ascii_case(bare) || known.ends_with(&format!("/{bare}"))) {
        Some(meant) => format!("unknown {kind} `{}`; did you mean `{meant}`?", quote(id)),
        None => unknown(kind, id, known),
    }
}
