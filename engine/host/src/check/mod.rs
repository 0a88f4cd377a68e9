//! `cavein check`: everything that loading finds, and what only playing and solving can.

mod assets;
mod layouts;
mod sample;

use std::collections::BTreeSet;

use cavein_rules::Seed;
use layouts::{faulty_tutorial, unwinnable_layouts};
use sample::{SAMPLE_GAMES, play_sample};

use crate::content::{Chord, Command, Format};
use crate::pack::{GameContent, Pack, Sources};
use crate::problem::{Problem, quote, unknown};

/// Errors first, each kind in order of file and line.
pub fn check(sources: &Sources) -> Vec<Problem> {
    // Files at fault are left out of this pack, so that the others are still played and solved.
    let (pack, mut problems) = Pack::load(sources);
    problems.extend(assets::faulty(&pack));
    problems.extend(missing_glyphs(&pack));
    problems.extend(assets::misnamed(&pack));
    problems.extend(shared_keys(&pack));
    for content in pack.games.values() {
        for seed in 1..=SAMPLE_GAMES {
            problems.extend(play_sample(&pack, content, Seed(seed)));
        }
        problems.extend(unwinnable_layouts(&pack, content));
        problems.extend(faulty_tutorial(&pack, content));
        problems.extend(unknown_events(&pack, content));
    }
    problems.sort();
    problems.dedup_by(|a, b| {
        a == b
            || a.file.ends_with(".lua")
                && (&a.folder, &a.file, a.line) == (&b.folder, &b.file, b.line)
                && a.line > Some(1)
    });
    problems
}

fn missing_glyphs(pack: &Pack) -> Vec<Problem> {
    let missing = pack.fonts.missing_glyphs();
    let texts = pack
        .mentions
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
    let shipped = pack.stack.reference(&path).and_then(|file| file.parsed(crate::content::node::Node::parse).ok());
    let (Some(shipped), Some(merged)) = (shipped, pack.merged.get(&path)) else { return Vec::new() };
    let known: BTreeSet<String> = shipped.nearest(&["events"]).keys().into_iter().collect();
    let strange = content.look.events.keys().filter(|kind| !known.contains(*kind));
    strange.map(|kind| merged.nearest(&["events", kind]).place.problem(unknown("event", kind, &known))).collect()
}

/// A key can have only one command.
fn shared_keys(pack: &Pack) -> Vec<Problem> {
    let Some(file) = pack.merged.get("content/keys.toml") else { return Vec::new() };
    let place = |command: &Command| &file.nearest(&["keys", &command.id()]).place;
    let mut bound: Vec<(&Command, &Chord)> =
        pack.keys.keys.iter().flat_map(|(command, chords)| chords.iter().map(move |chord| (command, chord))).collect();
    // The mod is blamed rather than the base game.
    bound.sort_by_key(|(command, _)| place(command).source.origin.mod_folder().is_some());
    let clashes = bound.iter().enumerate().filter_map(|(at, (command, chord))| {
        let (other, _) = bound[..at].iter().find(|(other, same)| other != command && same == chord)?;
        let cause = format!(
            "`{}` is also a key for `{}`, and can do only one of the two",
            quote(&chord.to_string()),
            other.id()
        );
        Some(place(command).problem(cause).warning())
    });
    clashes.collect()
}
