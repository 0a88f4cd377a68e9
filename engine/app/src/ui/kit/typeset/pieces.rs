//! Cuts a row into pieces that egui shapes rightly: each of one direction, script and font.

use std::ops::Range;
use std::sync::Arc;

use egui::epaint::FontsView;
use egui::text::LayoutJob;
use egui::{Color32, FontFamily, FontId, Galley, TextFormat};
use unicode_bidi::{BidiClass, Level, bidi_class};
use unicode_script::{Script, UnicodeScript};
use unicode_segmentation::UnicodeSegmentation;

use super::SOFT_HYPHEN;
use super::direction::is_right_to_left_letter;
use super::paragraph::Paragraph;
use crate::ui::kit::style::family_of_one;

/// What a reader sees as one letter.
#[derive(Clone)]
pub(super) struct Cluster {
    pub(super) text: String,
    /// Its place in the paragraph.
    pub(super) at: usize,
}

pub(super) struct Piece {
    /// In reading order.
    pub(super) clusters: Vec<Cluster>,
    pub(super) level: Level,
    pub(super) shaped: Arc<Galley>,
}

impl Piece {
    pub(super) fn new(fonts: &mut FontsView, clusters: Vec<Cluster>, level: Level, format: TextFormat) -> Self {
        let text = clusters.iter().map(|cluster| cluster.text.as_str()).collect();
        let job = LayoutJob {
            break_on_newline: false,
            round_output_to_gui: false,
            ..LayoutJob::single_section(text, format)
        };
        Self { clusters, level, shaped: fonts.layout_job(job) }
    }

    pub(super) fn width(&self) -> f32 {
        self.shaped.intrinsic_size().x
    }
}

/// Clusters that may be shaped together.
#[derive(PartialEq)]
struct Kind {
    level: Level,
    /// `None` for a cluster that must be shaped alone.
    script: Option<Script>,
    format: TextFormat,
}

/// In reading order.
pub(super) fn pieces(fonts: &mut FontsView, paragraph: &Paragraph, range: Range<usize>) -> Vec<Piece> {
    let mut runs: Vec<(Kind, Vec<Cluster>)> = Vec::new();
    for (offset, text) in paragraph.text[range.clone()].grapheme_indices(true) {
        let Some(first) = text.chars().next().filter(|&c| !is_invisible(c)) else { continue };
        let at = range.start + offset;
        let level = paragraph.levels[at];
        // A change of colour must not break a join, so glyphs are coloured afterwards.
        let format = TextFormat { color: Color32::WHITE, ..paragraph.format(at).clone() };
        let kind = Kind { level, script: script(first, level), format };
        let cluster = Cluster { text: if level.is_rtl() { mirrored(text) } else { text.into() }, at };
        match runs.last_mut() {
            Some((last, clusters)) if *last == kind && kind.script.is_some() => clusters.push(cluster),
            _ => runs.push((kind, vec![cluster])),
        }
    }
    let mut pieces = Vec::new();
    for (Kind { level, script, mut format }, clusters) in runs {
        if script.is_none_or(|script| script == Script::Latin) {
            pieces.push(Piece::new(fonts, clusters, level, format));
        } else if let Some(family) = font_for_all(fonts, &format.font_id, &clusters) {
            format.font_id.family = family;
            pieces.push(Piece::new(fonts, clusters, level, format));
        } else {
            // The letters cannot join, but can still be in order.
            for cluster in clusters {
                pieces.push(Piece::new(fonts, vec![cluster], level, format.clone()));
            }
        }
    }
    pieces
}

pub(super) fn width(fonts: &mut FontsView, paragraph: &Paragraph, range: Range<usize>) -> f32 {
    pieces(fonts, paragraph, range).iter().map(Piece::width).sum()
}

/// egui takes the direction from the script, and so is wrong about Arabic digits, and about spaces and punctuation
/// among right-to-left words. Those have no script here.
fn script(c: char, level: Level) -> Option<Script> {
    const TATWEEL: char = '\u{640}';
    let script = if c == TATWEEL { Script::Arabic } else { c.script() };
    let is_shared = matches!(script, Script::Common | Script::Inherited);
    if level.is_rtl() {
        if is_right_to_left_letter(c) && !is_shared { Some(script) } else { None }
    } else if is_right_to_left_letter(c) || script == Script::Arabic {
        None
    } else if is_shared {
        Some(Script::Latin)
    } else {
        Some(script)
    }
}

/// The first font of the family that has the whole word, since letters from two fonts cannot be shaped together.
fn font_for_all(fonts: &mut FontsView, font: &FontId, clusters: &[Cluster]) -> Option<FontFamily> {
    let letters = clusters.iter().flat_map(|cluster| cluster.text.chars());
    // Joiners need no glyph.
    let letters: String = letters.filter(|&c| bidi_class(c) != BidiClass::BN).collect();
    let families: Vec<_> =
        fonts.definitions().families.get(&font.family)?.iter().map(|name| family_of_one(name)).collect();
    families.into_iter().find(|family| fonts.has_glyphs(&FontId::new(font.size, family.clone()), &letters))
}

/// Soft hyphens and marks of direction have done their work by now.
fn is_invisible(c: char) -> bool {
    matches!(c, SOFT_HYPHEN | '\r' | '\u{61C}' | '\u{200E}' | '\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

fn mirrored(text: &str) -> String {
    text.chars().map(|c| unicode_bidi_mirroring::get_mirrored(c).unwrap_or(c)).collect()
}
