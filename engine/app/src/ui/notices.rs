//! Small notices in the corner. They never take the keyboard from the game.

use egui::text::LayoutJob;
use egui::{Align2, Area, Id, LayerId, Order, Pos2, Rect, RichText, Stroke, StrokeKind, vec2};

use super::action::Action;
use super::kit::gfx::Gfx;
use crate::ui::kit::typeset;

const MOST_SHOWN: usize = 4;
const TEXT_WIDTH: f32 = 400.0;

/// The room that they take, margins included.
pub(super) const COLUMN_WIDTH: f32 = TEXT_WIDTH + 40.0;

struct Notice {
    text: String,
    /// None for a warning, which stays until it is dismissed.
    until: Option<f64>,
}

#[derive(Default)]
pub(super) struct Notices {
    shown: Vec<Notice>,
    /// Warnings already given, so that a folder that cannot be written is not reported after every move.
    warned: Vec<String>,
}

impl Notices {
    pub(super) fn notify(&mut self, text: String, now: f64) {
        let until = now + (1.4 + text.len() as f64 / 18.0).min(8.0);
        self.add(Notice { text, until: Some(until) });
    }

    pub(super) fn warn(&mut self, text: String, now: f64) {
        if self.warned.contains(&text) {
            self.notify(text, now);
        } else {
            self.warned.push(text.clone());
            self.add(Notice { text, until: None });
        }
    }

    fn add(&mut self, new: Notice) {
        self.shown.retain(|notice| notice.text != new.text);
        self.shown.push(new);
        if self.shown.len() > MOST_SHOWN {
            self.shown.remove(self.shown.iter().position(|notice| notice.until.is_some()).unwrap_or(0));
        }
    }

    pub(super) fn has_warnings(&self) -> bool {
        self.shown.iter().any(|notice| notice.until.is_none())
    }

    pub(super) fn dismiss_warnings(&mut self) {
        self.shown.retain(|notice| notice.until.is_some());
    }

    /// `room` is the part of the window that the menus and the workbench leave.
    pub(super) fn show(&mut self, gfx: &Gfx, room: Rect) -> Vec<Action> {
        let mut actions = Vec::new();
        let now = gfx.now();
        self.shown.retain(|notice| notice.until.is_none_or(|until| until > now));
        let mut corner = room.right_top() + vec2(-10.0, 8.0);
        for notice in &self.shown {
            let height = match notice.until {
                Some(until) => {
                    gfx.redraw_in(until - now);
                    paint_notice(gfx, &notice.text, corner)
                }
                None => show_warning(gfx, &notice.text, corner, &mut actions),
            };
            corner.y += height + 6.0;
        }
        actions
    }
}

/// Only painted, so that a click goes through to whatever is beneath. Returns its height.
fn paint_notice(gfx: &Gfx, text: &str, corner: Pos2) -> f32 {
    let style = gfx.style;
    let painter = gfx.ctx.layer_painter(LayerId::new(Order::Tooltip, Id::unique("notices")));
    let words = typeset::lay_out(&gfx.ctx, LayoutJob::simple(text.into(), style.body(17.0), style.text, TEXT_WIDTH));
    let panel = Align2::RIGHT_TOP.anchor_size(corner, words.size() + vec2(24.0, 12.0));
    painter.rect(panel, 10.0, style.solid_frame().fill, Stroke::new(2.0_f32, style.good), StrokeKind::Inside);
    painter.galley(panel.min + vec2(12.0, 6.0), words, style.text);
    panel.height()
}

/// Returns its height.
fn show_warning(gfx: &Gfx, text: &str, corner: Pos2, actions: &mut Vec<Action>) -> f32 {
    let style = gfx.style;
    let area = Area::new(Id::unique(text)).order(Order::Tooltip).fade_in(false).constrain(false);
    let shown = area.pivot(Align2::RIGHT_TOP).fixed_pos(corner).show(&gfx.ctx, |ui| {
        style.solid_frame().stroke(Stroke::new(2.0_f32, style.bad)).show(ui, |ui| {
            ui.set_width(TEXT_WIDTH);
            ui.add(egui::Label::new(RichText::new(text).font(style.body(17.0))).wrap());
            if gfx.small_button(ui, "button.close") {
                actions.push(Action::DismissWarnings);
            }
        });
    });
    shown.response.rect.height()
}
