//! Gathering a pack's pictures and sounds, and checking what names them.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::Pack;
use crate::assets::formats::{self, Medium};
use crate::assets::{Art, Sound};
use crate::content::Format;
use crate::content::music;
use crate::content::reader::Reader;
use crate::content::sounds::SoundsFile;
use crate::files::Scan;
use crate::files::Stack;
use crate::files::{File, Origin};
use crate::problem::{Problem, quote, unknown};

impl Pack {
    /// What has been found wrong with the pictures and sounds that have been used so far.
    pub fn asset_faults(&self) -> Vec<Problem> {
        faults(&self.art, &self.sounds)
    }
}

impl Scan {
    /// Decodes the pictures and sounds saved since `earlier`, so that the next pack is refused if one is faulty.
    pub(crate) fn examine_saved_assets(&self, earlier: &Scan) {
        let earlier = earlier.by_origin();
        for layer in self.layers() {
            let Some(before) = earlier.get(&*layer.origin) else { continue };
            for (path, file) in &layer.files {
                if before.files.get(path).is_some_and(|old| Arc::ptr_eq(&old.source, &file.source)) {
                    continue;
                }
                match formats::identify(&file.source) {
                    Some((Medium::Picture, _)) => drop(Art::new(file, false).examine()),
                    Some((Medium::Sound, _)) => drop(Sound::from_file(file).examine()),
                    None => {}
                }
            }
        }
    }
}

fn faults(art: &BTreeMap<String, Art>, sounds: &BTreeMap<String, Sound>) -> Vec<Problem> {
    art.values().filter_map(Art::fault).cloned().chain(sounds.values().filter_map(Sound::fault)).collect()
}

/// The last mod's file for each id.
fn latest<'a>(stack: &'a Stack, medium: Medium, problems: &mut Vec<Problem>) -> BTreeMap<&'a str, &'a File> {
    let mut latest: BTreeMap<&str, &File> = BTreeMap::new();
    for (_, file) in stack.files() {
        let Some((_, id)) = formats::identify(&file.source).filter(|(found, _)| *found == medium) else { continue };
        let Some(earlier) = latest.insert(id, file) else { continue };
        if earlier.source.origin != file.source.origin {
            problems.extend(stack.clash("this file", &earlier.source, &file.source, 1));
            continue;
        }
        let mut twins = [earlier, file];
        twins.sort_by_key(|twin| medium.rank(&twin.source.path));
        let [used, unused] = twins;
        latest.insert(id, used);
        let cause = format!("{} has the same id, and is used instead", used.source.path);
        problems.push(unused.source.whole_file_problem(cause).warning());
    }
    latest
}

pub(super) fn read_art(stack: &Stack, reader: &mut Reader) -> BTreeMap<String, Art> {
    let mut art = BTreeMap::new();
    for (id, file) in latest(stack, Medium::Picture, &mut reader.problems) {
        let crisp = stack.mod_at(&file.source.origin).is_some_and(|info| info.pixel_art);
        art.insert(id.to_owned(), Art::new(file, crisp));
    }
    art
}

pub(super) fn read_sounds(stack: &Stack, reader: &mut Reader) -> BTreeMap<String, Sound> {
    let recipes = reader.required::<SoundsFile>("content/sounds.toml");
    let mut sounds = BTreeMap::new();
    // With only one of the two, every mention of the other's ids would be reported too.
    if let (Some(scores), Some(recipes)) = (music::read(reader), recipes) {
        for (id, recipe) in scores.into_iter().chain(recipes.value.sounds) {
            sounds.insert(id, Sound::from_recipe(recipe));
        }
    }
    for (id, file) in latest(stack, Medium::Sound, &mut reader.problems) {
        let sound = Sound::from_file(file);
        if sounds.contains_key(id) {
            sound.vet();
        }
        sounds.insert(id.to_owned(), sound);
    }
    sounds
}

/// What content names must exist. That, and whatever replaces a built-in picture, is also vetted now, while a faulty
/// file can still be left out.
pub(super) fn check_references(
    stack: &Stack,
    reader: &mut Reader,
    art: &BTreeMap<String, Art>,
    sounds: &mut BTreeMap<String, Sound>,
) {
    let mut named = HashSet::new();
    for reference in &reader.references {
        let id = &reference.value;
        let cause = match reference.format {
            Format::Art if art.contains_key(id) => {
                named.insert(id);
                continue;
            }
            Format::Art => {
                unread(stack, Medium::Picture, id).unwrap_or_else(|| missing_asset("picture", id, art.keys()))
            }
            Format::Sound | Format::Music if !sounds.is_empty() => {
                if let Some(sound) = sounds.get_mut(id) {
                    sound.named_as.sound |= reference.format == Format::Sound;
                    sound.named_as.music |= reference.format == Format::Music;
                    sound.vet();
                    continue;
                }
                unread(stack, Medium::Sound, id).unwrap_or_else(|| missing_asset("sound", id, sounds.keys()))
            }
            _ => continue,
        };
        reader.problems.push(reference.place.problem(cause));
    }
    for (id, picture) in art {
        // The built-in pictures were checked before release, and parsing them all would slow every start.
        let shipped = stack.reference(&format!("assets/{id}.svg"));
        let is_built_in = *picture.source().origin == Origin::Embedded
            || shipped.is_some_and(|shipped| shipped.source.bytes == picture.source().bytes);
        if !is_built_in && (named.contains(id) || shipped.is_some()) {
            picture.vet();
        }
    }
    reader.problems.extend(faults(art, sounds));
}

/// Why the file that would have this id is not loaded, if there is one.
fn unread(stack: &Stack, medium: Medium, id: &str) -> Option<String> {
    let stem = format!("{}{id}.", medium.folder());
    let (path, file) = stack.files().find(|(path, _)| path.starts_with(&stem))?;
    Some(format!("`{}` cannot be used: {}", quote(path), formats::foreign(&file.source)?))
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
