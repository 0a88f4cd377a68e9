//! Text that is painted rather than laid out as a widget.

use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Align, Align2, Color32, FontId, Galley, Painter, Pos2, Vec2};

use super::typeset::{is_right_to_left, lay_out};

pub(crate) fn text_width(painter: &Painter, text: &str, font: FontId) -> f32 {
    lay_out(painter.ctx(), LayoutJob::simple(text.into(), font, Color32::WHITE, f32::INFINITY)).size().x
}

/// How far in from the left of its room a text goes, so that it begins at the edge that its readers start from.
pub(crate) fn start_offset(words: &Galley, width: f32) -> Vec2 {
    if is_right_to_left(words.text()) { Vec2::X * (width - words.size().x) } else { Vec2::ZERO }
}

/// Lays out text to fit a box: made smaller first, and cut short only if that is not enough.
pub(crate) fn fitted_text(
    painter: &Painter,
    text: &str,
    font: FontId,
    colour: Color32,
    room: Vec2,
    align: Align,
) -> Arc<Galley> {
    const SMALLEST: f32 = 13.0;
    let mut job = LayoutJob { halign: align, ..LayoutJob::simple(text.into(), font, colour, room.x) };
    loop {
        let words = lay_out(painter.ctx(), job.clone());
        if words.size().y <= room.y {
            return words;
        }
        let Some(section) = job.sections.first_mut().filter(|section| section.format.font_id.size > SMALLEST) else {
            job.wrap.max_rows = ((room.y / words.size().y * words.rows.len() as f32) as usize).max(1);
            return lay_out(painter.ctx(), job);
        };
        section.format.font_id.size = (section.format.font_id.size - 2.0).max(SMALLEST);
    }
}

/// Text that can be read on any background.
pub(crate) fn outlined_text(painter: &Painter, place: Pos2, text: &str, font: FontId, [fill, outline]: [Color32; 2]) {
    let reach = (font.size / 14.0).clamp(1.2, 3.5);
    for step in 0..8 {
        painter.text(
            place + Vec2::angled(step as f32 * std::f32::consts::FRAC_PI_4) * reach,
            Align2::CENTER_CENTER,
            text,
            font.clone(),
            outline,
        );
    }
    painter.text(place, Align2::CENTER_CENTER, text, font, fill);
}
