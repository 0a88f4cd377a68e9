//! The frame that every dialog is drawn in.

use egui::{Align, Label, Layout, RichText, Ui};

use crate::ui::action::Action;
use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::keymap::PendingKey;
use crate::ui::kit::widgets::{add_at_start, scrolling};

pub(super) struct Page<'a> {
    pub(super) ui: &'a mut Ui,
    pub(super) gfx: &'a Gfx,
    pub(super) key: &'a mut PendingKey,
    pub(super) closed: bool,
    pub(super) actions: Vec<Action>,
}

impl Page<'_> {
    pub(super) fn title(&mut self, text: String, width: f32) {
        self.ui.set_width((width * self.gfx.style.zoom).min(self.gfx.ctx.content_rect().width() - 80.0));
        add_at_start(self.ui, Label::new(RichText::new(text).heading().color(self.gfx.style.accent)));
        self.ui.separator();
    }

    /// The part that scrolls if the window is too small for it. `reserved` is the height of anything else on the page.
    pub(super) fn body(&mut self, reserved: f32, contents: impl FnOnce(&mut Ui, &mut Vec<Action>)) {
        let zoom = self.gfx.style.zoom;
        let height = self.gfx.ctx.content_rect().height() - 90.0 - (100.0 + reserved) * zoom;
        scrolling(self.ui, height.min(640.0 * zoom), |ui| contents(ui, &mut self.actions));
    }

    /// The row of buttons at the foot, from the right. Returns the id of the one pressed, which closes the dialog.
    pub(super) fn buttons(&mut self, ids: &[&'static str]) -> Option<&'static str> {
        let mut pressed = None;
        self.ui.separator();
        self.ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                for (at, &id) in ids.iter().enumerate() {
                    let clicked = if at == 0 { self.gfx.main_button(ui, id) } else { self.gfx.button(ui, id) };
                    if clicked {
                        pressed = Some(id);
                        self.closed = true;
                    }
                }
            });
        });
        pressed
    }
}
