//! A campaign may change its cast, and should not then have to mend each line that it inherits.

use std::collections::BTreeSet;

use super::Dialogue;
use crate::content::reader::Document;

/// Drops the inherited lines of speakers who have gone, and the inherited moods that nobody has.
/// `path` is that of the game's own dialogue, in which such things are faults.
pub(super) fn fit_to_cast(document: &mut Document<Dialogue>, path: &str) {
    let Document { value: Dialogue { speakers, lines, phases, .. }, node } = document;
    let is_inherited = |keys: &[&str]| node.nearest(keys).place.source.path != path;
    lines.retain(|id, line| {
        let has_a_speaker = line.speaker.as_ref().map_or(!speakers.is_empty(), |id| speakers.contains_key(id));
        has_a_speaker || !is_inherited(&["lines", id, if line.speaker.is_some() { "speaker" } else { "trigger" }])
    });
    let all_moods: BTreeSet<&String> = speakers.values().flat_map(|speaker| &speaker.moods).collect();
    for (id, line) in lines {
        let is_known = |mood: &String| match line.speaker.as_ref().and_then(|id| speakers.get(id)) {
            Some(speaker) => speaker.moods.contains(mood),
            None => all_moods.contains(mood),
        };
        if !line.mood.as_ref().is_none_or(is_known) && is_inherited(&["lines", id, "mood"]) {
            line.mood = None;
        }
    }
    for (id, phase) in phases {
        phase.mood.take_if(|mood| !all_moods.contains(mood) && is_inherited(&["phases", id, "mood"]));
    }
}
