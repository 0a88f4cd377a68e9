//! A campaign or a mod may change the cast or remove a line, and should not then have to mend each line beneath it.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use super::Dialogue;
use crate::content::reader::Document;
use crate::files::Source;

/// Drops the inherited lines of speakers who have gone, and what is inherited and names a mood, a line or a memory
/// that has. In `own`, the last file to have a say, such things are faults.
pub(super) fn fit_to_cast(document: &mut Document<Dialogue>, own: Option<&Arc<Source>>) {
    let Document { value: Dialogue { speakers, lines, phases, memory, notes, .. }, node } = document;
    let is_inherited = |keys: &[&str]| own.is_none_or(|own| !Arc::ptr_eq(&node.nearest(keys).place.source, own));
    lines.retain(|id, line| {
        let has_a_speaker = line.speaker.as_ref().map_or(!speakers.is_empty(), |id| speakers.contains_key(id));
        has_a_speaker || !is_inherited(&["lines", id, if line.speaker.is_some() { "speaker" } else { "text" }])
    });
    let all_moods: BTreeSet<&String> = speakers.values().flat_map(|speaker| &speaker.moods).collect();
    let ids: HashSet<String> = lines.keys().cloned().collect();
    for (id, line) in &mut *lines {
        let is_known = |mood: &String| match line.speaker.as_ref().and_then(|id| speakers.get(id)) {
            Some(speaker) => speaker.moods.contains(mood),
            None => all_moods.contains(mood),
        };
        if !line.mood.as_ref().is_none_or(is_known) && is_inherited(&["lines", id, "mood"]) {
            line.mood = None;
        }
        if is_inherited(&["lines", id, "then"]) {
            line.then.retain(|next| ids.contains(next));
        }
        line.is_inherited = is_inherited(&["lines", id, "text"]);
    }
    notes.retain(|id, note| {
        let is_declared = note.set.keys().chain(note.count.iter()).all(|name| memory.contains_key(name));
        is_declared || !is_inherited(&["notes", id, "trigger"])
    });
    for (id, phase) in phases {
        phase.mood.take_if(|mood| !all_moods.contains(mood) && is_inherited(&["phases", id, "mood"]));
    }
}
