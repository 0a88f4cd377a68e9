//! `cavein check`: everything that loading finds, and what only playing and solving can.

mod assets;
mod hooks;
mod layouts;
mod sample;
mod translations;

use std::collections::{BTreeSet, HashMap};

use cavein_rules::Seed;
use layouts::{examine_layouts, faulty_tutorial};
use sample::{SAMPLE_GAMES, play_sample};

use crate::Progress;
use crate::content::{Chord, Command, Format};
use crate::files::{Place, line_read_as_windows_1252};
use crate::pack::{GameContent, Pack, Sources, Trial};
use crate::problem::{Problem, quote, unknown};

/// How long a check may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effort {
    /// Every level is begun, but they share one budget of search.
    Quick,
    /// Each level is searched in full.
    Thorough,
}

/// Starting a game deals every level below, so a quick check plays only this many, at the bottom.
const QUICK_DEPTH: u32 = 20;

impl Effort {
    /// The shallowest level on which a game is started.
    fn first_level(self, content: &GameContent) -> u32 {
        match self {
            Self::Quick => content.depth().saturating_sub(QUICK_DEPTH) + 1,
            Self::Thorough => 1,
        }
    }
}

/// Errors first, each kind in order of file and line. If it is cancelled, it gives only what it had found.
pub fn check(sources: &Sources, effort: Effort, progress: &Progress) -> Vec<Problem> {
    check_with(sources, effort, progress, |_| Vec::new())
}

/// `more` adds what only the interface can find.
pub fn check_with(
    sources: &Sources,
    effort: Effort,
    progress: &Progress,
    more: impl FnOnce(&Pack) -> Vec<Problem>,
) -> Vec<Problem> {
    // Files at fault are left out of this pack, so that the others are still played and solved.
    let (pack, mut problems) = Pack::load_and_try(sources, &Trial::EveryGame);
    let games: Vec<_> =
        pack.games.values().filter(|content| pack.stack.bears_on(&content.id, &content.ancestors)).collect();
    for content in &games {
        progress.add_steps(SAMPLE_GAMES + content.listings().len() as u64);
    }
    problems.extend(assets::faulty(&pack));
    problems.extend(missing_glyphs(&pack));
    problems.extend(assets::misnamed(&pack));
    problems.extend(shared_keys(&pack));
    problems.extend(guessed_encodings(&pack));
    problems.extend(translations::stale(&pack));
    for content in games {
        let first_level = effort.first_level(content);
        for seed in 1..=SAMPLE_GAMES {
            if progress.is_cancelled() {
                return problems;
            }
            problems.extend(play_sample(&pack, content, first_level, Seed(seed)));
            progress.finish_step();
        }
        problems.extend(examine_layouts(&pack, content, effort, progress));
        if first_level == 1 {
            problems.extend(faulty_tutorial(&pack, content));
        }
        problems.extend(unknown_events(&pack, content));
    }
    problems.extend(super::design::playtest_problems(&pack, progress));
    problems.extend(more(&pack));
    problems.sort();
    problems.dedup_by(|a, b| {
        a == b
            || a.file.ends_with(".lua")
                && (&a.folder, &a.file, a.line) == (&b.folder, &b.file, b.line)
                && a.line > Some(1)
    });
    problems
}

/// Nothing in a file says which code page it is in, so only its author can tell whether it was read rightly.
fn guessed_encodings(pack: &Pack) -> Vec<Problem> {
    let cause =
        "this file is not UTF-8, so it was read as Windows-1252, which garbles other alphabets; save it as UTF-8";
    let mut problems = Vec::new();
    for (path, file) in pack.stack.files() {
        // A picture's ending may lie, and those of other formats are full of zeros.
        let is_svg = path.ends_with(".svg") && !file.source.bytes.contains(&0);
        if (is_svg || path.ends_with(".toml") || path.ends_with(".lua"))
            && let Some(line) = line_read_as_windows_1252(&file.source.bytes)
        {
            problems.push(file.source.problem(Some(line), cause).warning());
        }
    }
    problems
}

fn missing_glyphs(pack: &Pack) -> Vec<Problem> {
    let missing = pack.fonts.missing_glyphs();
    let texts = pack
        .references
        .iter()
        .chain(pack.languages.values().flat_map(|language| &language.texts))
        .filter(|text| text.format == Format::Text);
    let lacking = texts.map(|text| (text, missing(&text.value))).filter(|(_, glyphs)| !glyphs.is_empty());
    lacking
        .map(|(text, glyphs)| {
            text.place
                .problem(format!(
                    "no font has a glyph for `{}`; add one that does to [fonts] in content/theme.toml",
                    quote(&glyphs)
                ))
                .warning()
        })
        .collect()
}

/// An entry in a built-in game's look.toml for an event that never happens.
fn unknown_events(pack: &Pack, content: &GameContent) -> Vec<Problem> {
    let path = format!("content/{}/look.toml", content.id);
    let root = content.ancestors.last().unwrap_or(&content.id);
    let shipped = pack
        .stack
        .reference(&format!("content/{root}/look.toml"))
        .and_then(|file| file.parsed(crate::content::node::Node::parse).ok());
    let (Some(shipped), Some(merged)) = (shipped, pack.merged.get(&path)) else { return Vec::new() };
    let known: BTreeSet<String> =
        shipped.nearest(&["events"]).keys().into_iter().chain(content.features.events.clone()).collect();
    let strange = content.look.events.keys().filter(|kind| !known.contains(*kind));
    strange.map(|kind| merged.nearest(&["events", kind]).place.problem(unknown("event", kind, &known))).collect()
}

/// A key can have only one command.
fn shared_keys(pack: &Pack) -> Vec<Problem> {
    let Some(file) = pack.merged.get("content/keys.toml") else { return Vec::new() };
    let place = |command: &Command| match file.nearest(&["keys"]).get(&command.id()) {
        Some(node) => &node.place,
        None => action_place(pack, command).unwrap_or(&file.place),
    };
    // Two actions can share a key if no game has both.
    let meet = |one: &Command, other: &Command| match (one, other) {
        (Command::Action(one), Command::Action(other)) => {
            pack.games.values().any(|game| [one, other].iter().all(|id| game.features.actions.contains(id)))
        }
        _ => true,
    };
    let mut bound: Vec<(&Command, &Chord)> =
        pack.keys.keys.iter().flat_map(|(command, chords)| chords.iter().map(move |chord| (command, chord))).collect();
    // The mod is blamed rather than the base game.
    bound.sort_by_key(|(command, _)| place(command).source.origin.mod_folder().is_some());
    let mut owners = HashMap::new();
    let mut problems = Vec::new();
    for (command, chord) in bound {
        let key = chord.to_string();
        let other = *owners.entry(key.clone()).or_insert(command);
        if other != command && meet(command, other) {
            let cause = format!("`{}` is also a key for `{}`, and can do only one of the two", quote(&key), other.id());
            problems.push(place(command).problem(cause).warning());
        }
    }
    problems
}

/// Where the keys of an action that a mod has added are written.
fn action_place<'a>(pack: &'a Pack, command: &Command) -> Option<&'a Place> {
    let mut added = pack.games.values().flat_map(|game| &game.features.keys);
    added.find(|keys| Command::Action(keys.action) == *command).map(|keys| &keys.place)
}
