//! A bubble whose words appear a letter at a time.

use egui::text::{LayoutJob, TextFormat};
use egui::{Align2, Color32, Painter, Rect, Stroke, StrokeKind, pos2, vec2};

use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::text::start_offset;
use crate::ui::kit::typeset;

pub(super) const LETTERS_READ_A_SECOND: f64 = 20.0;

/// How long a line stays once it is all there, before another may take its place.
pub(super) const READING_SECONDS: f64 = 1.6;

/// The whole text is laid out from the start, so that words do not jump from line to line as it appears.
pub(super) fn draw(painter: &Painter, gfx: &Gfx, text: &str, letters: usize, seconds_shown: f64, room: Rect) {
    let style = gfx.style;
    let split = text.char_indices().nth(letters).map_or(text.len(), |(at, _)| at);
    let lay_out = |size: f32| {
        let mut job = LayoutJob {
            wrap: egui::text::TextWrapping { max_width: room.width() - 28.0, ..Default::default() },
            ..Default::default()
        };
        job.append(&text[..split], 0.0, TextFormat::simple(style.body(size), style.ink));
        job.append(&text[split..], 0.0, TextFormat::simple(style.body(size), Color32::TRANSPARENT));
        typeset::lay_out(painter.ctx(), job)
    };
    let fitting =
        [21.0, 18.0, 16.0, 14.0].into_iter().map(lay_out).find(|words| words.size().y + 24.0 <= room.height());
    let words = fitting.unwrap_or_else(|| lay_out(16.0));
    // A line too long for the bubble is shown a page at a time, round and round.
    let row_height = words.size().y / words.rows.len() as f32;
    let mut rows = words.rows.len();
    if words.size().y + 24.0 > room.height() {
        rows = (((room.height() - 40.0) / row_height) as usize).max(1);
    }
    let pages = words.rows.len().div_ceil(rows);
    let page_seconds = READING_SECONDS + text.chars().count() as f64 / pages as f64 / LETTERS_READ_A_SECOND;
    let page = (seconds_shown / page_seconds) as usize % pages;
    let height = rows as f32 * row_height + if pages > 1 { 40.0 } else { 24.0 };
    let area =
        Rect::from_min_size(pos2(room.left(), (room.bottom() - height).max(room.top())), vec2(room.width(), height));
    let edge = Stroke::new(2.5_f32, style.ink);
    painter.rect(area, 16.0, style.paper, edge, StrokeKind::Middle);
    let tail =
        [vec2(-46.0, -2.0), vec2(-22.0, 20.0), vec2(-20.0, -2.0)].map(|corner| area.center_bottom() + corner).to_vec();
    painter.add(egui::Shape::convex_polygon(tail.clone(), style.paper, Stroke::NONE));
    painter.add(egui::Shape::line(tail.into_iter().map(|corner| corner.max(pos2(0.0, area.bottom()))).collect(), edge));
    let window = Rect::from_min_size(area.min + vec2(0.0, 12.0), vec2(area.width(), rows as f32 * row_height));
    let scrolled = words.rows[page * rows].rect().top();
    let corner = window.min + vec2(14.0, -scrolled) + start_offset(&words, room.width() - 28.0);
    painter.with_clip_rect(window).galley(corner, words, style.ink);
    if pages > 1 {
        let label = gfx.page_label(page, pages);
        painter.text(
            area.right_bottom() - vec2(14.0, 6.0),
            Align2::RIGHT_BOTTOM,
            label,
            style.heading(14.0),
            style.ink,
        );
        gfx.redraw_in(page_seconds - seconds_shown % page_seconds);
    }
}
