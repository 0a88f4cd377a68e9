//! What a caret points at.

use std::cmp::Ordering;
use std::ops::Range;

use super::shorten;

/// An excerpt keeps this many characters before its span, of it, and after it.
const EXCERPT_PART: usize = 60;

/// The part of a line that is at fault, with some text on each side. It is short, and safe to print.
#[derive(Clone, Debug, Default)]
pub struct Excerpt(Option<Box<(String, Range<usize>)>>);

impl Excerpt {
    /// `span` is in bytes of `line`. Whatever of it lies beyond the line is left out.
    pub(crate) fn new(line: &str, span: Range<usize>) -> Self {
        let start = line.floor_char_boundary(span.start);
        let end = line.ceil_char_boundary(span.end).max(start);
        let before = line[..start].trim_start();
        let mut text = match before.char_indices().nth_back(EXCERPT_PART) {
            Some((cut, _)) => format!("…{}", shorten(&before[cut..], EXCERPT_PART + 1)),
            None => shorten(before, EXCERPT_PART),
        };
        let span_start = text.len();
        text += &shorten(&line[start..end], EXCERPT_PART);
        let span = span_start..text.len();
        text += &shorten(line[end..].trim_end(), EXCERPT_PART);
        Self(Some(Box::new((text, span))))
    }

    /// The text, and the bytes of it that are at fault. `None` where only the line is known.
    pub fn get(&self) -> Option<(&str, Range<usize>)> {
        self.0.as_deref().map(|(text, span)| (text.as_str(), span.clone()))
    }
}

// Excerpts all compare equal, so that a fault repeated along one line is still one problem.
impl Ord for Excerpt {
    fn cmp(&self, _: &Self) -> Ordering {
        Ordering::Equal
    }
}

impl PartialOrd for Excerpt {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Excerpt {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Excerpt {}
