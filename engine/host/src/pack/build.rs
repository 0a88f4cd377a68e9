//! Reads every file of a pack, gathering every problem on the way.

use std::sync::Arc;

use super::assets::{check_mentions, read_art, read_sounds};
use super::read_game::{self, Context};
use super::{Pack, Scan, Sources, strays};
use crate::assets::Fonts;
use crate::content::reader::Reader;
use crate::content::{Keys, Strings, Theme, language};
use crate::mods::Stack;
use crate::problem::Problem;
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
    check_mentions(&stack, &mut reader, &art, &sounds);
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
