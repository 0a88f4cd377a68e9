//! Reads every file of a pack, gathering every problem on the way.

use std::sync::Arc;

use super::assets::{check_references, read_art, read_sounds};
use super::campaigns::Campaigns;
use super::read_game::{self, Context};
use super::{Pack, Trial, commands, strays};
use crate::assets::Fonts;
use crate::content::reader::Reader;
use crate::content::{Keys, Strings, Theme, language};
use crate::files::Stack;
use crate::kind::KindEntry;
use crate::problem::Problem;
use crate::script::{Console, Scripts};

pub(super) struct Built {
    /// It lacks whatever was at fault, so with any `errors` it is fit only as a last resort.
    pub(super) pack: Pack,
    pub(super) errors: Vec<Problem>,
    /// Warnings and stray files, without which the pack is still whole.
    pub(super) remarks: Vec<Problem>,
}

pub(super) fn build(
    stack: Stack,
    kinds: &'static [KindEntry],
    language: Option<&str>,
    trial: &Trial,
    console: &Console,
) -> Built {
    let mut problems = Vec::new();
    let campaigns = Campaigns::find(&stack, kinds, &mut problems);
    let mut reader = Reader::new(&stack, &campaigns.inherited_files(&stack, kinds));
    reader.problems.append(&mut problems);
    let languages = language::read(&mut reader, &stack, language);

    let mut strings = Strings::default();
    if !reader.has("content/strings.toml") {
        reader.required::<()>("content/strings.toml");
    }
    strings.read(&mut reader, &stack, "content/strings.toml", "content/strings.toml", "");
    let mut keys = reader.required::<Keys>("content/keys.toml");
    let theme = reader.required::<Theme>("content/theme.toml");
    let font_files = stack.latest("assets/", &[".ttf", ".otf"], |path| &path["assets/".len()..], &mut reader.problems);
    let fonts = Fonts::read(theme.as_ref(), font_files, &mut reader);
    let art = read_art(&stack, &mut reader);
    let mut sounds = read_sounds(&stack, &mut reader);

    let scripts = Scripts(Arc::new(stack.latest("scripts/", &[".lua"], |path| path, &mut reader.problems)));
    let mut context = Context {
        reader: &mut reader,
        stack: &stack,
        scripts: &scripts,
        art: &art,
        console,
        strings: &mut strings,
        kinds,
        campaigns: &campaigns,
        used: Default::default(),
    };
    let mut games = read_game::read_all(&mut context);
    let used = context.used;
    let commands = keys.as_ref().map(|keys| commands::list(keys, kinds, &games, &mut reader)).unwrap_or_default();
    if let Some(keys) = &mut keys {
        commands::add_usual_keys(&games, &mut keys.value, &mut strings);
    }
    check_references(&stack, &mut reader, &art, &mut sounds);
    reader.problems.extend(trial.faults(&games, &stack));
    if !reader.problems.iter().any(Problem::is_error) {
        language::check(&languages, &mut reader, &stack);
    }
    let strays = strays::find(&stack, &reader.asked, &scripts, &used, &games);
    games.retain(|id, _| stack.offers(id));
    let Reader { merged, references, mut problems, .. } = reader;
    problems.sort();
    problems.dedup();
    let (errors, mut remarks): (Vec<_>, Vec<_>) = problems.into_iter().partition(Problem::is_error);
    remarks.extend(strays);
    let pack = Pack {
        strings: Arc::new(strings),
        theme: theme.map_or_else(Theme::plain, |theme| theme.value),
        fonts,
        keys: keys.map(|keys| keys.value).unwrap_or_default(),
        games,
        art,
        sounds,
        commands,
        kinds,
        console: console.clone(),
        scripts,
        stack,
        merged,
        references,
        languages,
        language: language.map(String::from),
    };
    Built { pack, errors, remarks }
}
