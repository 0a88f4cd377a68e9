//! Asking what to do when a file changes under unsaved work.

use cavein_rules::Message;
use egui::{Stroke, Ui};

use crate::ui::kit::gfx::Gfx;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Resolution {
    KeepMine,
    TakeTheirs,
}

pub(super) fn show(ui: &mut Ui, gfx: &Gfx, id: &str) -> Option<Resolution> {
    let frame = gfx.style.frame().stroke(Stroke::new(2.0_f32, gfx.style.bad)).inner_margin(8);
    let shown = frame.show(ui, |ui| {
        ui.label(gfx.say(&Message::new("bench.conflict").with("id", id)));
        gfx.options(
            ui,
            &[(Resolution::KeepMine, "bench.keep_mine"), (Resolution::TakeTheirs, "bench.take_theirs")],
            None,
        )
    });
    shown.inner
}
