//! What a translator cannot tell from a text alone: who says it, when, and what its author noted.

use std::collections::HashMap;
use std::sync::Arc;

use crate::content::Reference;
use crate::content::node::{Item, Node, dotted};
use crate::content::reader::file_id;
use crate::files::Place;
use crate::pack::{GameContent, Pack};
use crate::problem::quote;

/// The speaker of a line that goes to whoever is on watch.
const ANYONE: &str = "anyone";
/// More than this above a key is about the file, rather than the text.
const MOST_COMMENT_LINES: usize = 6;
/// Many lines may lead to the same reply.
const MOST_LINES_FOLLOWED: usize = 3;

#[derive(Default)]
struct Spoken {
    speaker: String,
    notes: Vec<String>,
}

pub(super) struct Contexts<'a> {
    /// By the id of a text, the table or list that holds it.
    holders: HashMap<String, &'a Node>,
    /// By the id of a line's text.
    spoken: HashMap<String, Spoken>,
}

impl<'a> Contexts<'a> {
    pub(super) fn new(pack: &'a Pack) -> Self {
        let mut contexts = Self { holders: HashMap::new(), spoken: HashMap::new() };
        for (path, file) in &pack.merged {
            contexts.add_holders(file, &file_id(path));
        }
        for game in pack.games.values() {
            let file = pack.merged.get(&format!("content/{}/dialogue.toml", game.id));
            if let Some(lines) = file.and_then(|file| file.get("lines")) {
                contexts.add_lines(game, lines);
            }
        }
        contexts
    }

    pub(super) fn speaker(&self, text: &Reference) -> &str {
        self.spoken.get(&text.id).map_or("", |spoken| &spoken.speaker)
    }

    pub(super) fn notes(&self, text: &Reference) -> Vec<String> {
        let mut notes = self.spoken.get(&text.id).map(|spoken| spoken.notes.clone()).unwrap_or_default();
        let place = &text.place;
        if place.source.path.ends_with(".toml") {
            let mut comments = Vec::new();
            if let Some(holder) = self.holders.get(&text.id)
                && Arc::ptr_eq(&holder.place.source, &place.source)
                && holder.place.key().line() != place.key().line()
            {
                comments.extend(comments_above(&holder.place));
            }
            comments.extend(comments_above(place));
            comments.extend(comment_after(place));
            if !comments.is_empty() {
                notes.push(format!("note: {}", comments.join(" ")));
            }
        }
        notes.push(format!("file: {}", place.source.path));
        notes
    }

    fn add_holders(&mut self, node: &'a Node, id: &str) {
        let children: Vec<(String, &Node)> = match &node.item {
            Item::Table(table) => table.iter().map(|(key, child)| (dotted(id, key), child)).collect(),
            Item::List(items) => (1..).zip(items).map(|(number, item)| (format!("{id}.{number}"), item)).collect(),
            _ => return,
        };
        for (id, child) in children {
            self.add_holders(child, &id);
            if let Item::Text(_) = child.item {
                self.holders.insert(id, node);
            }
        }
    }

    fn add_lines(&mut self, game: &GameContent, lines: &Node) {
        let Item::Table(lines) = &lines.item else { return };
        let mut leading_to: HashMap<&str, Vec<(&str, &Node)>> = HashMap::new();
        for (id, line) in lines {
            if let Some(next) = text_at(line, "then") {
                leading_to.entry(next).or_default().push((id, line));
            }
        }
        for (id, line) in lines {
            let speaker = speaker_of(game, line);
            let mut notes = Vec::new();
            if let Some(known) = game.dialogue.speakers.get(speaker) {
                notes.push(format!("said by: {}", &*known.name));
            }
            for key in ["trigger", "when", "mood", "once", "sound"] {
                if let Some(value) = line.get(key) {
                    notes.push(format!("{key}: {}", described(value)));
                }
            }
            for (earlier, line) in leading_to.get(id.as_str()).into_iter().flatten().take(MOST_LINES_FOLLOWED) {
                let words = quote(text_at(line, "text").unwrap_or_default());
                notes.push(format!("follows: {earlier}, in which {} says “{words}”", speaker_of(game, line)));
            }
            if let Some(next) = text_at(line, "then") {
                notes.push(format!("then: {next}"));
            }
            let spoken = Spoken { speaker: speaker.into(), notes };
            self.spoken.insert(format!("{}.dialogue.lines.{id}.text", game.id), spoken);
        }
    }
}

fn text_at<'a>(table: &'a Node, key: &str) -> Option<&'a str> {
    if let Item::Text(text) = &table.get(key)?.item { Some(text) } else { None }
}

fn speaker_of<'a>(game: &'a GameContent, line: &'a Node) -> &'a str {
    match text_at(line, "speaker") {
        Some(speaker) => speaker,
        None if game.features.has_watch => ANYONE,
        None => game.watchers.first().map_or("", String::as_str),
    }
}

/// A value without TOML's punctuation, such as `layout = porch, steps (min = 3)`.
fn described(node: &Node) -> String {
    let pair = |(key, value): (&String, &Node)| match value.item {
        Item::Table(_) => format!("{key} ({})", described(value)),
        _ => format!("{key} = {}", described(value)),
    };
    match &node.item {
        Item::Text(text) => text.clone(),
        Item::List(items) => items.iter().map(described).collect::<Vec<_>>().join(" or "),
        Item::Table(table) => table.iter().map(pair).collect::<Vec<_>>().join(", "),
        Item::Integer(_) | Item::Float(_) | Item::Flag(_) => node.to_json().to_string(),
    }
}

fn comments_above(place: &Place) -> Vec<String> {
    let mut comments = Vec::new();
    for number in (1..place.key().line()).rev().take(MOST_COMMENT_LINES) {
        let Some(comment) = place.source.line(number).and_then(|line| line.trim().strip_prefix('#')) else { break };
        // The last row of a map can begin with # too.
        if comment.starts_with(":schema") || comment.ends_with("\"\"\"") || comment.ends_with("'''") {
            break;
        }
        comments.insert(0, quote(comment.trim()));
    }
    comments
}

fn comment_after(place: &Place) -> Option<String> {
    let rest = place.source.text()[place.span.end..].trim_start_matches([' ', '\t', ',', '}', ']']);
    Some(quote(rest.strip_prefix('#')?.lines().next()?.trim()))
}
