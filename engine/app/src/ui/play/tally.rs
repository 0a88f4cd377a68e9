//! The figures above the board, and the fortune.

use std::sync::Arc;

use cavein_host::session::Session;
use cavein_rules::Name;
use cavein_rules::view::View;
use egui::{Align, Align2, Color32, FontId, Galley, Painter, Rect, StrokeKind, pos2, vec2};

use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::sprite::Sprite;
use crate::ui::kit::text::fitted_text;

const PADDING: f32 = 12.0;

/// The sizes to try, of text and of icons.
const SIZES: [(f32, f32); 4] = [(24.0, 46.0), (21.0, 36.0), (18.0, 28.0), (15.0, 22.0)];
const SMALLEST: (f32, f32) = (13.0, 18.0);

pub(super) struct Figure {
    label: String,
    value: String,
    icon: Option<Name>,
}

/// A figure, laid out.
struct Column<'a> {
    label: Arc<Galley>,
    value: Arc<Galley>,
    icon: Option<&'a str>,
    icon_width: f32,
}

impl Column<'_> {
    fn width(&self) -> f32 {
        self.icon_width + self.label.size().x.max(self.value.size().x)
    }
}

pub(super) fn figures(gfx: &Gfx, session: &Session, view: &View, time_left: Option<f32>) -> Vec<Figure> {
    let mut figures = Vec::new();
    for tally in &view.tally {
        figures.push(Figure {
            label: gfx.say(&tally.label),
            value: gfx.strings.value(&tally.value),
            icon: tally.icon.clone(),
        });
    }
    let features = &session.content().features;
    if let Some(left) = time_left
        && let Some(clock) = &features.clock
    {
        figures.push(Figure {
            label: gfx.text("play.time"),
            value: left.ceil().to_string(),
            icon: Some(clock.icon.into()),
        });
    }
    if features.has_watch
        && session.content().staging(session.options(), view.stage).speaker.is_none()
        && let Some((_, watcher)) = session.speaker()
    {
        figures.push(Figure { label: gfx.text("play.watcher"), value: watcher.name.to_string(), icon: None });
    }
    figures
}

/// Returns the height at which it ends.
pub(super) fn draw(painter: &Painter, gfx: &Gfx, session: &Session, figures: &[Figure], area: Rect) -> f32 {
    if figures.is_empty() {
        return area.top();
    }
    let (style, count) = (gfx.style, figures.len() as f32);
    let columns = fit(painter, gfx, figures, area.width());
    let used: f32 = columns.iter().map(Column::width).sum();
    let gap = ((area.width() - used) / (count + 1.0)).min(56.0);
    let height = 54.0 * style.zoom;
    let fortune = fortune(painter, gfx, session, area.width());
    let size = match &fortune {
        Some(words) => vec2(area.width(), height + words.size().y + 14.0),
        None => vec2(used + gap * (count + 1.0), height),
    };
    let panel = Align2::CENTER_TOP.anchor_size(area.center_top(), size);
    painter.rect(panel, 12.0, style.panel, style.frame().stroke, StrokeKind::Inside);

    let mut left = panel.center().x - (used + gap * (count - 1.0)) / 2.0;
    let middle = panel.top() + height / 2.0;
    let text_height = columns.iter().map(|column| column.label.size().y + column.value.size().y).fold(0.0, f32::max);
    for column in columns {
        if let Some(icon) = column.icon {
            gfx.draw(
                painter,
                Sprite::new(icon, column.icon_width * 0.88),
                pos2(left + column.icon_width * 0.44, middle),
            );
        }
        let corner = pos2(left + column.icon_width, middle - text_height / 2.0 + 1.0);
        left += column.width() + gap;
        painter.galley(corner + vec2(0.0, column.label.size().y - 1.0), column.value, style.text);
        painter.galley(corner, column.label, style.faint);
    }
    if let Some(words) = fortune {
        let slip = Align2::CENTER_TOP
            .anchor_size(pos2(panel.center().x, panel.top() + height), words.size() + vec2(24.0, 6.0));
        painter.rect_filled(slip, 2.0, style.paper);
        painter.galley(slip.min + vec2(12.0, 3.0), words, style.ink);
    }
    panel.bottom()
}

/// At the largest size that fits. At the smallest, each figure is cut to its share.
fn fit<'a>(painter: &Painter, gfx: &Gfx, figures: &'a [Figure], width: f32) -> Vec<Column<'a>> {
    let count = figures.len() as f32;
    for sizes in SIZES {
        let columns: Vec<Column> =
            figures.iter().map(|figure| lay_out(painter, gfx, figure, sizes, f32::INFINITY)).collect();
        if columns.iter().map(Column::width).sum::<f32>() + PADDING * (count + 1.0) <= width {
            return columns;
        }
    }
    let share = width / count - SMALLEST.1 - PADDING;
    figures.iter().map(|figure| lay_out(painter, gfx, figure, SMALLEST, share)).collect()
}

fn lay_out<'a>(
    painter: &Painter,
    gfx: &Gfx,
    figure: &'a Figure,
    (size, icon_width): (f32, f32),
    widest: f32,
) -> Column<'a> {
    let line = |text: &str, font: FontId, colour: Color32| {
        let room = vec2(widest, font.size * 1.4);
        fitted_text(painter, text, font, colour, room, Align::Min)
    };
    let is_name = figure.icon.is_none() && figure.value.chars().count() > 8;
    Column {
        label: line(&figure.label, gfx.style.body(size * 0.68), gfx.style.faint),
        value: line(&figure.value, gfx.style.heading(if is_name { size * 0.8 } else { size }), gfx.style.text),
        icon: figure.icon.as_deref(),
        icon_width: if is_name { 0.0 } else { icon_width },
    }
}

fn fortune(painter: &Painter, gfx: &Gfx, session: &Session, width: f32) -> Option<Arc<Galley>> {
    session.content().features.fortunes.as_ref()?;
    let style = gfx.style;
    let (text, colour) = match session.fortune() {
        Some(fortune) => (fortune.to_owned(), style.ink),
        None => (gfx.text("play.no_fortune"), style.ink.gamma_multiply(0.8)),
    };
    let room = vec2(width - 2.0 * PADDING - 16.0, 90.0 * style.zoom);
    Some(fitted_text(painter, &text, style.body(17.0), colour, room, Align::Min))
}
