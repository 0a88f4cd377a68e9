//! Breaks a paragraph into lines, in reading order.

use std::ops::Range;

use egui::epaint::FontsView;
use unicode_segmentation::UnicodeSegmentation;

use super::SOFT_HYPHEN;
use super::paragraph::Paragraph;
use super::pieces::{Cluster, Piece, pieces, width};

pub(super) struct Line {
    pub(super) range: Range<usize>,
    /// A hyphen or an ellipsis.
    pub(super) ending: Option<char>,
}

impl Line {
    /// In reading order.
    pub(super) fn pieces(&self, fonts: &mut FontsView, paragraph: &Paragraph) -> Vec<Piece> {
        let mut pieces = pieces(fonts, paragraph, self.range.clone());
        if let Some(ending) = self.ending {
            let at = self.range.end.saturating_sub(1);
            // A hyphen belongs to its word, and an ellipsis to the sentence.
            let level = pieces.last().filter(|_| ending == '-').map_or(paragraph.level, |last| last.level);
            let clusters = vec![Cluster { text: ending.into(), at }];
            pieces.push(Piece::new(fonts, clusters, level, paragraph.format(at).clone()));
        }
        pieces
    }

    fn width(&self, fonts: &mut FontsView, paragraph: &Paragraph) -> f32 {
        self.pieces(fonts, paragraph).iter().map(Piece::width).sum()
    }

    /// One that is followed by more of its paragraph.
    fn broken(paragraph: &Paragraph, range: Range<usize>) -> Self {
        let ending = paragraph.text[range.clone()].ends_with(SOFT_HYPHEN).then_some('-');
        Self { range: paragraph.trimmed(range), ending }
    }
}

/// There is always at least one. The first has `indent` less room than the others.
pub(super) fn lines(fonts: &mut FontsView, paragraph: &Paragraph, room: f32, indent: f32) -> Vec<Line> {
    let end = paragraph.text.len();
    if indent + width(fonts, paragraph, 0..end) <= room {
        return vec![Line { range: 0..end, ending: None }];
    }
    let mut lines = Vec::new();
    let mut start = 0;
    let mut used = indent;
    for part in unbreakable_parts(fonts, paragraph, room) {
        let needed = Line::broken(paragraph, part.clone()).width(fonts, paragraph);
        if used > 0.0 && used + needed > room {
            lines.push(Line::broken(paragraph, start..part.start));
            start = part.start;
            used = 0.0;
        }
        used += width(fonts, paragraph, part);
    }
    lines.push(Line { range: paragraph.trimmed(start..end), ending: None });
    lines
}

/// Words and syllables, or the letters of one that is wider than a whole line.
fn unbreakable_parts(fonts: &mut FontsView, paragraph: &Paragraph, room: f32) -> Vec<Range<usize>> {
    let mut parts = Vec::new();
    let mut start = 0;
    for (end, _) in unicode_linebreak::linebreaks(paragraph.text) {
        if width(fonts, paragraph, paragraph.trimmed(start..end)) <= room {
            parts.push(start..end);
        } else {
            for (offset, letter) in paragraph.text[start..end].grapheme_indices(true) {
                parts.push(start + offset..start + offset + letter.len());
            }
        }
        start = end;
    }
    parts
}

/// As much from `start` on as fits before an ellipsis.
pub(super) fn cut_short(fonts: &mut FontsView, paragraph: &Paragraph, start: usize, room: f32) -> Line {
    let line = |end| Line { range: paragraph.trimmed(start..end), ending: paragraph.job.wrap.overflow_character };
    let letters = paragraph.text[start..].grapheme_indices(true);
    let ends: Vec<usize> = letters.map(|(offset, letter)| start + offset + letter.len()).collect();
    let fitting = ends.partition_point(|&end| line(end).width(fonts, paragraph) <= room);
    line(ends[..fitting].last().copied().unwrap_or(start))
}
