//! Changing texts in a TOML file and no other byte of it.
//!
//! Printing a parsed document would gather its dotted keys together and make its line ends alike.

use std::ops::Range;

use toml_writer::{ToTomlKey, ToTomlValue, TomlStringBuilder};

use crate::content::node::{Item, Node};
use crate::files::{Place, Source, decode};

const NO_BREAK_SPACE: char = '\u{a0}';

pub(super) struct Splice {
    /// In bytes of the file's text as it was loaded.
    pub(super) span: Range<usize>,
    pub(super) toml: String,
}

/// A key to add to a table.
pub(super) struct Entry {
    pub(super) key: String,
    pub(super) text: String,
    pub(super) comment: Option<String>,
}

impl Splice {
    pub(super) fn insert(at: usize, toml: String) -> Self {
        Self { span: at..at, toml }
    }

    /// Puts other words in a string, in the same kind of quotes if they fit there.
    pub(super) fn reword(place: &Place, words: &str) -> Self {
        Self { span: place.span.clone(), toml: quoted(words, written(place)) }
    }

    /// Adds keys at the end of a top-level table, in whichever way that is written.
    pub(super) fn extend_table(file: &Node, name: &str, entries: &[Entry]) -> Self {
        let text = file.place.source.text();
        let line_end = |at: usize| text[at..].find('\n').map_or(text.len(), |length| at + length);
        if let Some(table) = file.get(name) {
            let (start, last) = (table.place.span.start, end_of_last_value(table));
            if written(&table.place).starts_with('{') {
                let pairs = entries.iter().map(Entry::pair).collect::<Vec<_>>().join(", ");
                return match last {
                    Some(end) => Self::insert(end, format!(", {pairs}")),
                    None => Self::insert(start + 1, pairs),
                };
            }
            if has_header(table) {
                return Self::insert(line_end(last.unwrap_or(start)), lines(entries, ""));
            }
            if let Some(end) = last {
                return Self::insert(line_end(end), lines(entries, &format!("{name}.")));
            }
        }
        let gap = if text.ends_with('\n') { "\n" } else { "\n\n" };
        Self::insert(text.len(), format!("{gap}[{name}]{}\n", lines(entries, "")))
    }

    fn opens_a_table(&self) -> bool {
        self.toml.trim_start().starts_with('[')
    }
}

impl Entry {
    pub(super) fn pair(&self) -> String {
        format!("{} = {}", self.key.to_toml_key(), quoted(&self.text, ""))
    }
}

/// Each entry on a new line.
fn lines(entries: &[Entry], prefix: &str) -> String {
    let mut lines = String::new();
    for entry in entries {
        if let Some(comment) = &entry.comment {
            lines += &format!("\n{comment}");
        }
        lines += &format!("\n{prefix}{}", entry.pair());
    }
    lines
}

fn written(place: &Place) -> &str {
    &place.source.text()[place.span.clone()]
}

fn has_header(node: &Node) -> bool {
    matches!(node.item, Item::Table(_)) && written(&node.place).starts_with('[')
}

/// Tables within it that have headers of their own do not count.
fn end_of_last_value(table: &Node) -> Option<usize> {
    let Item::Table(entries) = &table.item else { return None };
    let end = |node: &Node| match node.item {
        Item::Table(_) if has_header(node) => None,
        Item::Table(_) if !written(&node.place).starts_with('{') => end_of_last_value(node),
        _ => Some(node.place.span.end),
    };
    entries.values().filter_map(end).max()
}

/// `words` as a TOML string, like `model` if it can be.
fn quoted(words: &str, model: &str) -> String {
    let builder = TomlStringBuilder::new(words);
    // Loading takes a no-break space for a plain one, unless it is between two double quotes on its line.
    if words.contains(NO_BREAK_SPACE) {
        let basic = builder.as_basic().to_toml_value();
        return if words.contains(['"', '\n']) { basic.replace(NO_BREAK_SPACE, "\\u00A0") } else { basic };
    }
    let string = if model.starts_with("'''") {
        builder.as_ml_literal().unwrap_or_else(|| builder.as_ml_basic())
    } else if model.starts_with("\"\"\"") {
        builder.as_ml_basic()
    } else if model.starts_with('\'') {
        builder.as_literal().unwrap_or_else(|| builder.as_basic())
    } else {
        builder.as_basic()
    };
    string.to_toml_value()
}

/// The file with these changes. It keeps its line ends and byte-order mark, but other encodings become UTF-8.
pub(super) fn apply(source: &Source, mut splices: Vec<Splice>) -> String {
    // A new table must come after whatever is added to the file's last one.
    splices.sort_by_key(|splice| (splice.span.start, splice.opens_a_table()));
    let (loaded, saved) = (source.text(), as_saved(&source.bytes));
    let line_end = ["\r\n", "\r"].into_iter().find(|end| saved.contains(end)).unwrap_or("\n");
    let mut rest = saved.trim_start_matches('\u{feff}');
    let mut result = saved[..saved.len() - rest.len()].to_owned();
    let mut done = 0;
    for Splice { span, toml } in splices {
        let Some(before) = loaded.get(done..span.start) else { continue };
        result += take_as_much(&mut rest, before);
        take_as_much(&mut rest, &loaded[span.clone()]);
        result += &toml.replace('\n', line_end);
        done = span.end;
    }
    result + rest
}

fn as_saved(bytes: &[u8]) -> String {
    match str::from_utf8(bytes) {
        Ok(text) if !text.contains('\0') => text.into(),
        _ if bytes.contains(&b'\r') => decode(bytes).replace('\n', "\r\n"),
        _ => decode(bytes),
    }
}

/// Takes from the saved text what became `loaded`. They differ only in line ends and kinds of space.
fn take_as_much<'a>(saved: &mut &'a str, loaded: &str) -> &'a str {
    let mut length = 0;
    for _ in loaded.chars() {
        let rest = &saved[length..];
        length += if rest.starts_with("\r\n") { 2 } else { rest.chars().next().map_or(0, char::len_utf8) };
    }
    let (taken, rest) = saved.split_at(length);
    *saved = rest;
    taken
}
