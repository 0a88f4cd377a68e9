//! Checks that `then` leads to lines, never round in a circle, and to every line that has no trigger.

use super::Dialogue;
use crate::content::reader::{Document, Reader};
use crate::problem::unknown;

pub(super) fn check(document: &Document<Dialogue>, reader: &mut Reader) {
    let lines = &document.value.lines;
    let mut leads = vec![0; lines.len()];
    for (id, line) in lines {
        for next in line.then.iter() {
            match lines.get_index_of(next) {
                Some(next) => leads[next] += 1,
                // A line with a fault of its own has been left out, and reported.
                None if document.node.nearest(&["lines"]).get(next).is_some() => {}
                None => reader.report(document.at(&["lines", id, "then"]), unknown("line", next, lines.keys())),
            }
        }
    }
    // A slip elsewhere may be why nothing leads to a line.
    let is_whole = document.node.get("lines").is_none_or(|written| written.keys().len() == lines.len());
    let mut free = Vec::new();
    for (at, (id, line)) in lines.iter().enumerate().filter(|(at, _)| leads[*at] == 0) {
        if line.trigger.is_empty() && is_whole && !line.is_inherited {
            let written = document.node.nearest(&["lines", id]);
            if written.keys().iter().all(|key| crate::problem::closest(key, ["trigger"]).is_none()) {
                reader.report(&written.place, "`trigger` is missing, and no line leads here by `then`");
            }
        }
        free.push(at);
    }
    // Taking away each line that nothing leads to leaves only the circles, and what follows them.
    while let Some(at) = free.pop() {
        for next in lines[at].then.iter().filter_map(|next| lines.get_index_of(next)) {
            leads[next] -= 1;
            if leads[next] == 0 {
                free.push(next);
            }
        }
    }
    let mut led_from = vec![0; lines.len()];
    for at in (0..lines.len()).filter(|&at| leads[at] > 0) {
        for next in lines[at].then.iter().filter_map(|next| lines.get_index_of(next)) {
            led_from[next] = at;
        }
    }
    if let Some(mut at) = leads.iter().position(|&count| count > 0) {
        // Going back far enough from any of those ends on a circle.
        for _ in 0..lines.len() {
            at = led_from[at];
        }
        if let Some((id, _)) = lines.get_index(at) {
            reader.report(document.at(&["lines", id, "then"]), "this leads round in a circle, back to this line");
        }
    }
}
