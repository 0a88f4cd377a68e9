//! Small notices, and the panel of problems. Neither takes the keyboard from the game.

use cavein_host::Problem;
use cavein_rules::Message;
use egui::{Align2, Area, Id, Order, RichText, Stroke, vec2};

use crate::ui::shell::Shell;

const NOTICES_SHOWN: usize = 4;
const NOTICE_WIDTH: f32 = 400.0;
const PROBLEMS_SHOWN: usize = 3;

struct Notice {
    text: String,
    /// None for a warning, which stays until it is dismissed.
    until: Option<f64>,
}

#[derive(Default)]
pub(crate) struct Notices {
    notices: Vec<Notice>,
    /// The problems that the player has hidden. Any change brings the panel back.
    hidden: Vec<Problem>,
    /// Warnings already given, so that a folder that cannot be written is not reported after every move.
    warned: Vec<String>,
}

impl Notices {
    pub(crate) fn add(&mut self, text: String, warning: bool, now: f64) {
        self.notices.retain(|notice| notice.text != text);
        let repeated = warning && self.warned.contains(&text);
        self.warned.extend((warning && !repeated).then(|| text.clone()));
        let until = (!warning || repeated).then(|| now + (1.4 + text.len() as f64 / 18.0).min(8.0));
        self.notices.push(Notice { text, until });
        if self.notices.len() > NOTICES_SHOWN {
            self.notices.remove(self.notices.iter().position(|notice| notice.until.is_some()).unwrap_or(0));
        }
    }

    /// True if there was a warning or a problem on show.
    pub(crate) fn dismiss(&mut self, problems: &[Problem]) -> bool {
        let shown =
            self.notices.iter().any(|notice| notice.until.is_none()) || !problems.is_empty() && self.hidden != problems;
        self.notices.retain(|notice| notice.until.is_some());
        self.hidden = problems.into();
        shown
    }
}

/// `room` is the part of the window that the menus and the workbench leave.
pub(crate) fn show(shell: &mut Shell, problems: &[Problem], room: egui::Rect) {
    let (ctx, look, now) = (shell.ctx.clone(), shell.look, shell.now);
    shell.notices.notices.retain(|notice| notice.until.is_none_or(|until| until > now));
    if shell.notices.hidden != problems {
        shell.notices.hidden.clear();
    }
    let listing = !problems.is_empty() && shell.notices.hidden.is_empty();
    let notices: Vec<(String, Option<f64>)> =
        shell.notices.notices.iter().map(|notice| (notice.text.clone(), notice.until)).collect();
    let width = (room.width() - 64.0).clamp(200.0, 760.0);
    let mut dismissed = false;
    let area = |name: &str| Area::new(Id::unique(name)).order(Order::Tooltip).fade_in(false).constrain(false);
    if listing {
        area("problems")
            .pivot(Align2::LEFT_BOTTOM)
            .fixed_pos(ctx.content_rect().left_bottom() + vec2(14.0, -14.0))
            .show(&ctx, |ui| {
                look.solid_frame().stroke(Stroke::new(2.5_f32, look.bad)).show(ui, |ui| {
                    ui.set_width(width);
                    dismissed |= list_problems(ui, shell, problems);
                });
            });
    }
    let mut corner = room.right_top() + vec2(-10.0, 8.0);
    for (text, until) in notices {
        let Some(until) = until else {
            let shown = area(&text).pivot(Align2::RIGHT_TOP).fixed_pos(corner).show(&ctx, |ui| {
                look.solid_frame().stroke(Stroke::new(2.0_f32, look.bad)).show(ui, |ui| {
                    ui.set_width(NOTICE_WIDTH);
                    ui.add(egui::Label::new(RichText::new(&text).font(look.body(17.0))).wrap());
                    dismissed |= shell.small_button(ui, "button.close");
                });
            });
            corner.y += shown.response.rect.height() + 6.0;
            continue;
        };
        // Only painted, so that a click goes through to whatever is beneath.
        let painter = ctx.layer_painter(egui::LayerId::new(Order::Tooltip, Id::unique("notices")));
        let words = painter.layout(text, look.body(17.0), look.text, NOTICE_WIDTH);
        let panel = Align2::RIGHT_TOP.anchor_size(corner, words.size() + vec2(24.0, 12.0));
        painter.rect(panel, 10.0, look.solid_frame().fill, Stroke::new(2.0_f32, look.good), egui::StrokeKind::Inside);
        painter.galley(panel.min + vec2(12.0, 6.0), words, look.text);
        corner.y = panel.bottom() + 6.0;
        shell.redraw_in(until - now);
    }
    if dismissed {
        shell.notices.dismiss(problems);
    }
}

/// True when the player hides them.
fn list_problems(ui: &mut egui::Ui, shell: &mut Shell, problems: &[Problem]) -> bool {
    let look = shell.look;
    ui.spacing_mut().item_spacing.y = 4.0;
    let heading = ui.horizontal(|ui| {
        ui.label(
            RichText::new(shell.say(&Message::new("problems.title").with("count", problems.len())))
                .font(look.heading(21.0))
                .color(look.bad),
        );
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| shell.small_button(ui, "problems.hide"))
            .inner
    });
    for problem in problems.iter().take(PROBLEMS_SHOWN) {
        ui.add(egui::Label::new(RichText::new(problem.location()).monospace().color(look.accent)).wrap());
        ui.add(egui::Label::new(RichText::new(&problem.cause).font(look.body(18.0))).wrap());
        if let Some(snippet) = &problem.snippet {
            ui.add(egui::Label::new(RichText::new(snippet).monospace().color(look.faint)).truncate());
        }
        ui.separator();
    }
    if problems.len() > PROBLEMS_SHOWN {
        shell.note(ui, shell.say(&Message::new("problems.more").with("count", problems.len() - PROBLEMS_SHOWN)));
    }
    shell.note(ui, shell.text("problems.kept"));
    heading.inner
}
