//! The Lua console: a prompt, what scripts have printed, their errors, and the time that each hook takes.

use cavein_host::session::Session;
use egui::{RichText, Ui};

use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::keymap::PendingKey;

const ENTRIES_SHOWN: usize = 80;

#[derive(Default)]
pub(super) struct Console {
    code: String,
    history: Vec<String>,
    /// How far back in the history the Up key has gone.
    recalled: usize,
}

impl Console {
    pub(super) fn show(&mut self, ui: &mut Ui, gfx: &Gfx, key: &mut PendingKey, session: &Session) {
        let (console, style) = (&gfx.pack.console, gfx.style);
        let field = ui.add(
            egui::TextEdit::singleline(&mut self.code)
                .font(egui::TextStyle::Monospace)
                .hint_text(gfx.text("bench.prompt"))
                .desired_width(f32::INFINITY),
        );
        let labels = ["bench.run", "bench.clear"].map(|id| gfx.text(id));
        let pressed = gfx.choice(ui, &labels, None);
        if (field.lost_focus() && key.take_named("Enter") || pressed == Some(0)) && !self.code.trim().is_empty() {
            let code = std::mem::take(&mut self.code);
            let result = session.evaluate(&code);
            console.add(format!("> {code}\n{}", result.as_ref().unwrap_or_else(|error| error)), result.is_err());
            self.history.push(code);
            self.recalled = 0;
            field.request_focus();
        } else if pressed == Some(1) {
            console.clear();
        } else if field.has_focus() && !self.history.is_empty() && key.take_named("Up") {
            self.recalled = self.recalled % self.history.len() + 1;
            self.code.clone_from(&self.history[self.history.len() - self.recalled]);
        }
        egui::Grid::new("timings").striped(true).spacing([14.0, 2.0]).min_col_width(10.0).show(ui, |ui| {
            for heading in ["bench.hook", "bench.calls", "bench.mean", "bench.longest"] {
                ui.label(RichText::new(gfx.text(heading)).small().color(style.faint));
            }
            for (hook, timing) in console.timings() {
                ui.end_row();
                let milliseconds = |time: std::time::Duration| format!("{:.2}", time.as_secs_f64() * 1000.0);
                ui.label(RichText::new(hook.rsplit('/').next().unwrap_or(&hook)).small()).on_hover_text(&hook);
                for text in [
                    timing.calls.to_string(),
                    milliseconds(timing.total / timing.calls.max(1)),
                    milliseconds(timing.longest),
                ] {
                    ui.label(RichText::new(text).small());
                }
            }
        });
        ui.separator();
        // The newest is at the top, beside the prompt.
        for entry in console.entries().into_iter().rev().take(ENTRIES_SHOWN) {
            let text = if entry.is_error { format!("✗ {}", entry.text) } else { entry.text };
            ui.add(
                egui::Label::new(RichText::new(text).monospace().color(if entry.is_error {
                    style.bad
                } else {
                    style.text
                }))
                .wrap(),
            );
        }
    }
}
