//! The panel that lists what is wrong with the files and scripts. It never takes the keyboard from the game.

use cavein_host::Problem;
use cavein_rules::Message;
use egui::{Align, Align2, Area, Id, Label, Layout, Order, Rect, RichText, Stroke, Ui};

use super::action::Action;
use super::kit::gfx::Gfx;

const MOST_SHOWN: usize = 3;

pub(super) struct Problems {
    pub(super) list: Vec<Problem>,
    /// Files have been left out, with no earlier version of them to fall back on.
    pub(super) left_out: bool,
}

#[derive(Default)]
pub(super) struct ProblemsPanel {
    /// The problems that the player has hidden. Any change brings the panel back.
    hidden: Vec<Problem>,
}

impl ProblemsPanel {
    pub(super) fn is_showing(&self, problems: &Problems) -> bool {
        !problems.list.is_empty() && self.hidden != problems.list
    }

    pub(super) fn hide(&mut self, problems: Problems) {
        self.hidden = problems.list;
    }

    /// Shows it in one corner of `room`.
    pub(super) fn show(&mut self, gfx: &Gfx, problems: &Problems, room: Rect, corner: Align2) -> Vec<Action> {
        let mut actions = Vec::new();
        if self.hidden != problems.list {
            self.hidden.clear();
        }
        if !self.is_showing(problems) {
            return actions;
        }
        let area = Area::new(Id::unique("problems")).order(Order::Tooltip).fade_in(false).constrain(false);
        area.pivot(corner).fixed_pos(corner.pos_in_rect(&room.shrink(14.0))).show(&gfx.ctx, |ui| {
            gfx.style.solid_frame().stroke(Stroke::new(2.5_f32, gfx.style.bad)).show(ui, |ui| {
                ui.set_width((room.width() - 64.0).clamp(200.0, 760.0));
                list(ui, gfx, problems, &mut actions);
            });
        });
        actions
    }
}

fn list(ui: &mut Ui, gfx: &Gfx, problems: &Problems, actions: &mut Vec<Action>) {
    let (style, count) = (gfx.style, problems.list.len());
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.horizontal(|ui| {
        let title = gfx.say(&Message::new("problems.title").with("count", count));
        ui.label(RichText::new(title).font(style.heading(21.0)).color(style.bad));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if gfx.small_button(ui, "problems.hide") {
                actions.push(Action::DismissWarnings);
            }
        });
    });
    for problem in problems.list.iter().take(MOST_SHOWN) {
        ui.add(Label::new(RichText::new(problem.location()).monospace().color(style.accent)).wrap());
        ui.add(Label::new(RichText::new(&problem.cause).font(style.body(18.0))).wrap());
        if let Some(snippet) = &problem.snippet {
            ui.add(Label::new(RichText::new(snippet).monospace().color(style.faint)).truncate());
        }
        ui.separator();
    }
    if count > MOST_SHOWN {
        gfx.note(ui, gfx.say(&Message::new("problems.more").with("count", count - MOST_SHOWN)));
    }
    gfx.note(ui, gfx.text(if problems.left_out { "problems.left_out" } else { "problems.kept" }));
}
