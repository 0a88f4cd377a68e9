//! A card: a picture, some words and buttons. It does not know what it stands for.

use std::sync::Arc;

use egui::{Align, Color32, Galley, Rect, Stroke, StrokeKind, Ui, UiBuilder, Vec2, pos2, vec2};

use crate::ui::action::Action;
use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::text::{fitted_text, start_offset, text_width};
use crate::ui::kit::widgets::{Button, focus_by_default};

const PADDING: f32 = 14.0;

pub(super) struct Card<'a> {
    pub(super) id: &'a str,
    pub(super) name: &'a str,
    pub(super) blurb: &'a str,
    pub(super) picture: String,
    /// The top row. The first is the one that Enter presses.
    pub(super) main_buttons: Vec<CardButton>,
    pub(super) small_buttons: Vec<CardButton>,
    /// It has the last row to itself.
    pub(super) wide_button: Option<CardButton>,
    /// A few words across its picture.
    pub(super) ribbon: Option<String>,
}

pub(super) struct CardButton {
    pub(super) label: String,
    pub(super) action: Action,
}

impl Card<'_> {
    /// Its name and blurb, which leave room for its picture.
    fn lay_out_text(&self, ui: &Ui, gfx: &Gfx, size: Vec2) -> [Arc<Galley>; 2] {
        let (style, width) = (gfx.style, size.x - 2.0 * PADDING);
        let name_room = vec2(width, 58.0 * style.zoom);
        let blurb_room = vec2(width, size.y * 0.22 * style.zoom);
        [
            fitted_text(ui.painter(), self.name, style.heading(23.0), style.accent, name_room, Align::Min),
            fitted_text(ui.painter(), self.blurb, style.body(18.0), style.text, blurb_room, Align::Min),
        ]
    }

    pub(super) fn text_height(&self, ui: &Ui, gfx: &Gfx, size: Vec2) -> f32 {
        let [name, blurb] = self.lay_out_text(ui, gfx, size);
        name.size().y + blurb.size().y + 22.0
    }

    pub(super) fn show(self, ui: &mut Ui, gfx: &Gfx, area: Rect, text_height: f32, take_focus: bool) -> Vec<Action> {
        let (style, painter, inner) = (gfx.style, ui.painter().clone(), area.shrink(PADDING));
        painter.rect(area, 14.0, style.panel, style.frame().stroke, StrokeKind::Inside);
        let [name, blurb] = self.lay_out_text(ui, gfx, area.size());
        let mut small_rows = wrap(ui, gfx, self.small_buttons, inner.width());
        if let Some(button) = self.wide_button {
            small_rows.push(vec![button]);
        }
        let rows_height = 21.0 + 23.0 * style.zoom + small_rows.len() as f32 * (19.0 + 19.0 * style.zoom);
        let buttons = inner.with_min_y(inner.bottom() - rows_height);
        let picture = inner.with_max_y((buttons.top() - text_height).max(inner.top()));
        gfx.draw_backdrop(&painter, &self.picture, picture, Color32::WHITE);
        painter.rect_stroke(picture.expand(1.0), 5.0, Stroke::new(4.0_f32, style.night), StrokeKind::Middle);
        if let Some(ribbon) = &self.ribbon {
            painter.rect_stroke(area, 14.0, Stroke::new(3.0_f32, style.accent), StrokeKind::Inside);
            let words = fitted_text(
                &painter,
                ribbon,
                style.heading(19.0),
                style.ink,
                vec2(inner.width() - 30.0, 30.0 * style.zoom),
                Align::Min,
            );
            let size = words.size() + vec2(28.0, 8.0);
            let band = Rect::from_min_size(picture.right_top() + vec2(8.0 - size.x, 10.0), size);
            painter.rect(band, 5.0, style.accent, Stroke::new(2.0_f32, style.night), StrokeKind::Outside);
            painter.galley(band.min + vec2(14.0, 4.0), words, style.ink);
        }
        let text = painter.with_clip_rect(inner.with_max_y(buttons.top()));
        text.galley(
            pos2(inner.left(), picture.bottom() + 12.0 + name.size().y) + start_offset(&blurb, inner.width()),
            blurb,
            style.text,
        );
        text.galley(
            pos2(inner.left(), picture.bottom() + 10.0) + start_offset(&name, inner.width()),
            name,
            style.accent,
        );

        let mut actions = Vec::new();
        ui.scope_builder(UiBuilder::new().max_rect(buttons).id_salt(self.id), |ui| {
            for (number, row) in [self.main_buttons].into_iter().chain(small_rows).enumerate() {
                let small = number > 0;
                // The room left over is shared evenly, so that a long label is not cut short beside short ones.
                let widths: Vec<f32> = row.iter().map(|button| label_width(ui, gfx, button, small)).collect();
                let padding = (buttons.width() + 8.0 - widths.iter().sum::<f32>()) / row.len() as f32 - 8.0;
                ui.horizontal(|ui| {
                    for (at, button) in row.into_iter().enumerate() {
                        let main = !small && at == 0;
                        let width = Some(widths[at] + padding);
                        let response = Button { main, small, width, ..Button::new(&button.label) }.show(ui, gfx);
                        if main && take_focus {
                            focus_by_default(&response);
                        }
                        if response.clicked() {
                            actions.push(button.action);
                        }
                    }
                });
            }
        });
        actions
    }
}

fn label_width(ui: &Ui, gfx: &Gfx, button: &CardButton, small: bool) -> f32 {
    text_width(ui.painter(), &button.label, gfx.style.heading(if small { 16.0 } else { 19.0 }))
}

/// Puts small buttons in as many rows as their labels need.
fn wrap(ui: &Ui, gfx: &Gfx, buttons: Vec<CardButton>, row_width: f32) -> Vec<Vec<CardButton>> {
    let mut rows: Vec<Vec<CardButton>> = Vec::new();
    let mut room = 0.0;
    for button in buttons {
        // A label may be made a size smaller to fit.
        let width = label_width(ui, gfx, &button, true) * 0.9 + 16.0;
        match rows.last_mut() {
            Some(row) if width <= room => row.push(button),
            _ => {
                rows.push(vec![button]);
                room = row_width + 8.0;
            }
        }
        room -= width;
    }
    rows
}
