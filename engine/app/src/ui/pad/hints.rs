//! A row at the foot of the screen that says what the gamepad's buttons do now.

use egui::text::LayoutJob;
use egui::{Align2, Frame, Id, LayerId, Order, Panel, TextFormat, Ui, vec2};

use crate::ui::kit::gfx::Gfx;

pub(crate) struct Hint {
    pub(crate) button: String,
    pub(crate) does: String,
}

/// Each pair is the ids of a button's name and of what it does.
pub(crate) fn from_ids(gfx: &Gfx, ids: &[[&str; 2]]) -> Vec<Hint> {
    ids.iter().map(|[button, does]| Hint { button: gfx.text(button), does: gfx.text(does) }).collect()
}

/// The screens' own margin holds the rest of the row.
pub(crate) fn leave_room(ui: &mut Ui, gfx: &Gfx) {
    let room = Panel::bottom("pad hints").resizable(false).show_separator_line(false).frame(Frame::NONE);
    room.exact_size(14.0 * gfx.style.zoom).show(ui, |_| {});
}

pub(crate) fn show(gfx: &Gfx, hints: &[Hint]) {
    let style = gfx.style;
    let mut row = LayoutJob::default();
    for (at, hint) in hints.iter().enumerate() {
        let gap = if at == 0 { 0.0 } else { 18.0 };
        row.append(&hint.button, gap, TextFormat::simple(style.heading(15.0), style.accent));
        row.append(&hint.does, 6.0, TextFormat::simple(style.body(15.0), style.text));
    }
    let painter = gfx.ctx.layer_painter(LayerId::new(Order::Tooltip, Id::unique("pad hints")));
    let words = painter.layout_job(row);
    let area = Align2::CENTER_BOTTOM.anchor_size(gfx.ctx.content_rect().center_bottom() - vec2(0.0, 1.0), words.size());
    painter.rect_filled(area.expand2(vec2(12.0, 1.0)), 8.0, style.night);
    painter.galley(area.min, words, style.text);
}
