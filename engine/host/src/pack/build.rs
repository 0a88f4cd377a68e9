//! Reads every file of a pack, gathering every problem on the way.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::read_game::{self, Context};
use super::{Pack, Scan, Sources, strays};
use crate::assets::{Art, Fonts, Sound};
use crate::content::reader::Reader;
use crate::content::sounds::SoundsFile;
use crate::content::{Format, Keys, Strings, Theme, language};
use crate::files::Origin;
use crate::mods::Stack;
use crate::problem::{Problem, quote, unknown};
use crate::script::{Console, Scripts};

/// An `Err` pack lacks whatever was at fault, and is fit only as a last resort.
pub(super) fn build(sources: &Sources, scan: &Scan, console: &Console) -> (Result<Arc<Pack>, Arc<Pack>>, Vec<Problem>) {
    let stack = Stack::new(scan, &sources.installed);
    let mut reader = Reader::new(&stack);
    reader.problems.extend(stack.problems.iter().cloned());
    let languages = language::read(&mut reader, sources.language.as_deref());

    let mut strings = Strings::default();
    if !reader.has("content/strings.toml") {
        reader.required::<()>("content/strings.toml");
    }
    strings.read(&mut reader, &stack, "content/strings.toml", "");
    let keys = reader.required::<Keys>("content/keys.toml");
    let theme = reader.required::<Theme>("content/theme.toml");
    let font_files = stack.latest("assets/", &[".ttf", ".otf"], |path| &path["assets/".len()..], &mut reader.problems);
    let fonts = Fonts::read(theme.as_ref(), font_files, &mut reader);
    let art = read_art(&stack, &mut reader);
    let sounds = read_sounds(&stack, &mut reader);

    let scripts = Scripts(Arc::new(stack.latest("scripts/", &[".lua"], |path| path, &mut reader.problems)));
    let mut context = Context {
        reader: &mut reader,
        stack: &stack,
        scripts: &scripts,
        art: &art,
        console,
        strings: &mut strings,
        used: Default::default(),
    };
    let games = read_game::read_all(&mut context);
    let used = context.used;
    check_mentions(&mut reader, &art, &sounds);
    let sound = !reader.problems.iter().any(Problem::is_error);
    if sound {
        language::check(&languages, &mut reader);
    }
    // A stray file is reported, but the pack is whole without it.
    let strays = strays::find(&stack, &reader.asked, &scripts, &used);
    let Reader { merged, mentions, mut problems, .. } = reader;
    problems.extend(strays);
    let (theme, keys) =
        (theme.map_or_else(Theme::plain, |theme| theme.value), keys.map(|keys| keys.value).unwrap_or_default());
    let (strings, console) = (Arc::new(strings), console.clone());
    let pack = Arc::new(Pack {
        strings,
        theme,
        fonts,
        keys,
        games,
        art,
        sounds,
        console,
        scripts,
        stack,
        merged,
        mentions,
        languages,
    });
    (if sound { Ok(pack) } else { Err(pack) }, problems)
}

fn stem<'a>(folder: &str, path: &'a str) -> &'a str {
    path[folder.len()..].rsplit_once('.').map_or(path, |(stem, _)| stem)
}

fn read_art(stack: &Stack, reader: &mut Reader) -> BTreeMap<String, Art> {
    let files = stack.latest("assets/", &[".svg", ".png"], |path| stem("assets/", path), &mut reader.problems);
    let art: BTreeMap<String, Art> = files.into_iter().map(|(id, file)| (id, Art(file))).collect();
    // The built-in pictures were checked before release, and parsing them all would slow every start.
    reader
        .problems
        .extend(art.values().filter(|art| *art.0.source.origin != Origin::Embedded).filter_map(Art::problem));
    art
}

fn read_sounds(stack: &Stack, reader: &mut Reader) -> BTreeMap<String, Sound> {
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

fn check_mentions(reader: &mut Reader, art: &BTreeMap<String, Art>, sounds: &BTreeMap<String, Sound>) {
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
