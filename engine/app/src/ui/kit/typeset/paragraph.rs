//! The text between two line feeds, with the direction and format of each character.

use std::ops::Range;

use egui::TextFormat;
use egui::text::LayoutJob;
use unicode_bidi::{BidiInfo, Level};

use super::direction::is_right_to_left;

pub(super) struct Paragraph<'a> {
    pub(super) job: &'a LayoutJob,
    pub(super) text: &'a str,
    /// Where it begins in the job's text. Every other place is counted from here.
    pub(super) start: usize,
    pub(super) level: Level,
    /// One for each byte.
    pub(super) levels: Vec<Level>,
}

impl<'a> Paragraph<'a> {
    pub(super) fn all_in(job: &'a LayoutJob) -> Vec<Self> {
        let mut paragraphs = Vec::new();
        let mut start = 0;
        for text in job.text.split(|c| c == '\n' && job.break_on_newline) {
            let level = if is_right_to_left(text) { Level::rtl() } else { Level::ltr() };
            paragraphs.push(Self { job, text, start, level, levels: BidiInfo::new(text, Some(level)).levels });
            start += text.len() + 1;
        }
        paragraphs
    }

    /// The format at a place. The job has at least one section.
    pub(super) fn format(&self, at: usize) -> &'a TextFormat {
        let sections = &self.job.sections;
        let index = sections.partition_point(|section| section.byte_range.end.0 <= self.start + at);
        &sections[index.min(sections.len() - 1)].format
    }

    /// Spaces at the end of a row take no room.
    pub(super) fn trimmed(&self, range: Range<usize>) -> Range<usize> {
        range.start..range.start + self.text[range].trim_end().len()
    }
}
