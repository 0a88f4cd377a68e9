//! The words below the board: the prompt, a remark, a lesson or a result.

use cavein_rules::{Message, Status};
use egui::{Align, Align2, Layout, Rect, StrokeKind, Ui, UiBuilder, pos2, vec2};

use super::Play;
use super::layout::PADDING;
use crate::ui::kit::widgets::fitted_text;
use crate::ui::shell::Shell;

impl Play {
    /// Returns the height above which the board has room. The board makes way for a result, but not for a passing remark.
    pub(super) fn show_prompt(&mut self, ui: &mut Ui, shell: &mut Shell, area: Rect) -> f32 {
        let look = shell.look;
        let settled = !self.animator.is_playing();
        let offers = if settled || self.lesson.is_some() { self.next_steps(shell) } else { Vec::new() };
        let stopped = settled && self.session.position().status() != Status::Playing && self.lesson.is_none();
        let usual = self
            .current_lesson()
            .map_or_else(|| shell.say(&self.animator.shown.prompt), |lesson| lesson.text.to_string());
        let waiting = self.is_kept_waiting(shell).then(|| (Message::new("play.long_thought"), false));
        let remark = waiting
            .as_ref()
            .or(self.remark.as_ref())
            .map(|(message, refused)| (shell.say(message), if *refused { look.bad } else { look.accent }));
        let finding =
            self.finding.as_ref().filter(|_| stopped).map(|finding| (shell.say(&finding.in_words()), look.text));
        let mut lines = Vec::new();
        if stopped || self.lesson.is_some() || remark.is_none() {
            lines.push((
                usual,
                if stopped { look.heading(24.0) } else { look.body(20.0) },
                if stopped { look.accent } else { look.text },
            ));
        }
        lines.extend(remark.or(finding).map(|(text, colour)| (text, look.body(20.0), colour)));
        let room = vec2(area.width() - 4.0 * PADDING, area.height() * 0.5 / lines.len() as f32);
        let lines: Vec<_> = lines
            .into_iter()
            .map(|(text, font, colour)| fitted_text(ui.painter(), &text, font, colour, room, Align::Center))
            .collect();

        let labels = offers.iter().map(|offer| {
            ui.painter().layout_no_wrap(offer.label.clone(), look.heading(19.0), look.text).size().x + 32.0
        });
        let widths: Vec<f32> = labels.collect();
        let squeeze =
            ((area.width() - 2.0 * PADDING - 8.0 * widths.len() as f32) / widths.iter().sum::<f32>()).min(1.0);
        let row = vec2(
            widths.iter().map(|width| width * squeeze + 8.0).sum::<f32>() - 8.0,
            if offers.is_empty() { 0.0 } else { 25.0 + 22.0 * look.zoom },
        );
        let size = lines.iter().fold(row, |size, line| vec2(size.x.max(line.size().x), size.y + line.size().y))
            + vec2(3.0 * PADDING, 16.0);
        let panel = Align2::CENTER_BOTTOM.anchor_size(area.center_bottom(), size.min(area.size()));
        // On a layer of its own, so that it is over the board whatever the order of drawing.
        let layer = egui::LayerId::new(egui::Order::Middle, ui.scope_id().with("prompt"));
        egui::Area::new(layer.id).order(layer.order).fade_in(false).constrain(false).fixed_pos(panel.min).show(
            ui.ctx(),
            |ui| {
                ui.set_min_size(panel.size());
                ui.set_max_size(panel.size());
                let edge = if stopped || self.lesson.is_some() {
                    egui::Stroke::new(2.0_f32, look.accent)
                } else {
                    look.frame().stroke
                };
                ui.painter().rect(panel, 12.0, look.panel, edge, StrokeKind::Inside);
                let mut top = panel.top() + 8.0;
                for line in lines {
                    top += line.size().y;
                    ui.painter().galley(pos2(panel.center().x, top - line.size().y), line, look.text);
                }
                let buttons = Rect::from_min_size(pos2(panel.center().x - row.x / 2.0, top + 6.0), row);
                ui.scope_builder(UiBuilder::new().max_rect(buttons).layout(Layout::left_to_right(Align::Min)), |ui| {
                    offers
                        .iter()
                        .zip(widths)
                        .enumerate()
                        .for_each(|(at, (offer, width))| self.show_offer(ui, shell, offer, Some(at), width * squeeze));
                });
            },
        );
        let taken = if self.lesson.is_some() {
            // The board keeps its size from one lesson to the next, unless one is very long.
            if panel.height() > 170.0 * look.zoom { panel.height() } else { 115.0 * look.zoom }
        } else if stopped || self.remark.is_none() && panel.height() > 90.0 * look.zoom {
            panel.height()
        } else {
            42.0 * look.zoom
        };
        let seconds = if shell.settings.reduced_motion || !shell.live { 0.0 } else { 0.25 };
        area.bottom() - ui.ctx().animate_value_with_time(layer.id, taken, seconds)
    }
}
