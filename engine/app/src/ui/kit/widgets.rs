//! The pieces that screens and dialogs are built from, in the game's own style.

use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{
    Align, Align2, Color32, FontId, Galley, Layout, Painter, Pos2, Rect, Response, RichText, Sense, Stroke, StrokeKind,
    Ui, Vec2, vec2,
};

use super::sprite::Sprite;
use crate::ui::shell::Shell;

#[derive(Clone, Copy, Default)]
pub(crate) struct Button<'a> {
    pub(crate) label: &'a str,
    pub(crate) icon: Option<&'a str>,
    /// The one to press unless there is a reason not to, or the one chosen among several.
    pub(crate) main: bool,
    /// It looks disabled, but can still be pressed to be told why.
    pub(crate) dim: bool,
    /// The board's own cursor is on it.
    pub(crate) pointed: bool,
    pub(crate) small: bool,
    /// As wide as its label, if none.
    pub(crate) width: Option<f32>,
}

impl<'a> Button<'a> {
    pub(crate) fn new(label: &'a str) -> Self {
        Self { label, ..Self::default() }
    }

    pub(crate) fn show(self, ui: &mut Ui, shell: &mut Shell) -> Response {
        let look = shell.look;
        let (size, padding) = if self.small { (16.0, vec2(9.0, 4.0)) } else { (19.0, vec2(16.0, 7.0)) };
        let icon_room = self.icon.map_or(0.0, |_| size * look.zoom * 1.5);
        let (fill, ink) = match (self.main, self.dim) {
            (_, true) => (look.raised.lerp_to_gamma(look.night, 0.45), look.faint.lerp_to_gamma(look.raised, 0.3)),
            (true, _) => (look.accent, look.ink),
            _ => (look.raised, look.text),
        };
        let room = self.width.map_or(ui.max_rect().width() - 2.0 * padding.x, |width| width - 8.0) - icon_room;
        let lay_out = |size: f32| {
            let mut job = LayoutJob::simple(self.label.into(), look.heading(size), ink, room);
            (job.wrap.max_rows, job.wrap.break_anywhere) = (1, true);
            ui.painter().layout_job(job)
        };
        // A long translation is made smaller before it is cut short.
        let usual = lay_out(size);
        let words = [usual.clone(), lay_out(size - 2.0), lay_out(size - 4.0)]
            .into_iter()
            .find(|words| !words.elided)
            .unwrap_or(usual.clone());
        let content = words.size() + vec2(icon_room, 0.0);
        let (area, response) = ui.allocate_exact_size(
            vec2(self.width.unwrap_or(content.x + 2.0 * padding.x), usual.size().y + 2.0 * padding.y + 3.0),
            Sense::click(),
        );
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, self.label));

        let sunk = if response.is_pointer_button_down_on() { 2.0 } else { 0.0 };
        let face = Rect::from_min_max(area.min + vec2(0.0, sunk), area.max - vec2(0.0, 3.0 - sunk));
        let fill = if response.hovered() && !self.dim { fill.lerp_to_gamma(Color32::WHITE, 0.16) } else { fill };
        let painter = ui.painter().clone();
        painter.rect_filled(area.with_min_y(area.top() + 6.0), 8.0, fill.lerp_to_gamma(look.night, 0.6));
        painter.rect(
            face,
            8.0,
            fill,
            Stroke::new(1.2_f32, fill.lerp_to_gamma(Color32::WHITE, 0.2)),
            StrokeKind::Inside,
        );
        if response.has_focus() || self.pointed {
            painter.rect_stroke(area, 9.0, Stroke::new(2.5_f32, look.text), StrokeKind::Outside);
        }
        let corner = face.center() - content / 2.0;
        if let Some(icon) = self.icon {
            shell.draw(
                &painter,
                Sprite::new(icon, icon_room * 0.85).faded(if self.dim { 0.5 } else { 1.0 }),
                corner + vec2(icon_room * 0.42, content.y / 2.0),
            );
        }
        let cut_short = words.elided;
        painter.galley(corner + vec2(icon_room, 0.0), words, ink);
        let response = response.on_hover_cursor(egui::CursorIcon::PointingHand);
        if cut_short { response.on_hover_text(self.label) } else { response }
    }
}

impl Shell {
    /// A button labelled by a string's id. True when pressed.
    pub(crate) fn button(&mut self, ui: &mut Ui, id: &str) -> bool {
        Button::new(&self.text(id)).show(ui, self).clicked()
    }

    pub(crate) fn small_button(&mut self, ui: &mut Ui, id: &str) -> bool {
        Button { small: true, ..Button::new(&self.text(id)) }.show(ui, self).clicked()
    }

    /// It takes the keyboard's focus if nothing else has it, so that Enter presses it.
    pub(crate) fn main_button(&mut self, ui: &mut Ui, id: &str) -> bool {
        let response = Button { main: true, ..Button::new(&self.text(id)) }.show(ui, self);
        focus_by_default(&response);
        response.clicked()
    }

    /// A row of buttons, of which one is chosen. Returns the place of the one pressed.
    pub(crate) fn choice(&mut self, ui: &mut Ui, labels: &[String], chosen: Option<usize>) -> Option<usize> {
        let row = ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(5.0, 5.0);
            let buttons = labels.iter().enumerate().map(|(at, label)| {
                Button { small: true, main: Some(at) == chosen, ..Button::new(label) }.show(ui, self).clicked()
            });
            buttons.collect::<Vec<_>>().into_iter().position(|pressed| pressed)
        });
        row.inner
    }

    /// A value between two arrows. Returns -1 or 1 when one is pressed.
    pub(crate) fn stepper(&mut self, ui: &mut Ui, value: &str, width: f32) -> Option<isize> {
        let row = ui.horizontal(|ui| {
            let less = Button { small: true, ..Button::new("◀") }.show(ui, self).clicked();
            ui.add_sized(vec2(width * self.look.zoom, ui.min_rect().height()), egui::Label::new(value).truncate());
            let more = Button { small: true, ..Button::new("▶") }.show(ui, self).clicked();
            (less || more).then_some(if more { 1 } else { -1 })
        });
        row.inner
    }

    /// A labelled line of a form.
    pub(crate) fn row<R>(&mut self, ui: &mut Ui, id: &str, contents: impl FnOnce(&mut Ui, &mut Self) -> R) -> R {
        let label_width = (ui.available_width() * 0.3).min(190.0 * self.look.zoom);
        let line = ui.horizontal_top(|ui| {
            ui.allocate_ui_with_layout(vec2(label_width, 28.0), Layout::left_to_right(Align::Center), |ui| {
                ui.set_min_width(label_width);
                ui.add(egui::Label::new(RichText::new(self.text(id)).color(self.look.faint)).wrap());
            });
            ui.vertical(|ui| contents(ui, self)).inner
        });
        line.inner
    }

    pub(crate) fn note(&self, ui: &mut Ui, text: impl Into<String>) {
        ui.add(egui::Label::new(RichText::new(text).small().color(self.look.faint)).wrap());
    }

    pub(crate) fn subheading(&self, ui: &mut Ui, text: impl Into<String>) {
        ui.label(RichText::new(text).font(self.look.heading(21.0)).color(self.look.accent));
    }

    /// With no figure to show, it sweeps to and fro.
    pub(crate) fn progress_bar(&self, ui: &mut Ui, part_done: Option<f32>) {
        let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), 12.0), Sense::hover());
        let sweep = (self.now.sin() as f32 + 1.0) * 0.4;
        let (from, to) = part_done.map_or((sweep, sweep + 0.2), |part| (0.0, part.clamp(0.03, 1.0)));
        let filled = Rect::from_min_max(area.lerp_inside(vec2(from, 0.0)), area.lerp_inside(vec2(to, 1.0)));
        ui.painter().rect_filled(area, 6.0, self.look.night);
        ui.painter().rect_filled(filled, 6.0, self.look.accent);
        self.redraw_in(0.1);
    }

    /// A picture as a widget, fitted into a square.
    pub(crate) fn icon(&mut self, ui: &mut Ui, id: &str, size: f32) {
        let (area, _) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
        self.draw(&ui.painter().clone(), Sprite::new(id, size / self.aspect(id).max(1.0)), area.center());
    }
}

pub(crate) fn focus_by_default(response: &Response) {
    if response.ctx.memory(|memory| memory.focused().is_none() && memory.allows_interaction(response.layer_id)) {
        response.request_focus();
    }
}

/// Scrolls, and keeps whatever the keyboard moves to in sight. Page Up and Page Down scroll too.
pub(crate) fn scrolling<R>(ui: &mut Ui, height: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let area = egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink([false, true]);
    let shown = area.show(ui, |ui| {
        let result = egui::Frame::new().inner_margin(4).show(ui, contents).inner;
        let focused = ui.memory(|memory| memory.focused());
        let moved =
            ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(ui.scope_id()), focused) != focused);
        if let Some(response) = focused
            .filter(|_| moved)
            .and_then(|id| ui.ctx().read_response(id))
            .filter(|response| ui.min_rect().contains_rect(response.rect))
        {
            ui.scroll_to_rect(response.rect.expand(6.0), None);
        }
        let pages = ui
            .input(|input| input.num_presses(egui::Key::PageUp) as f32 - input.num_presses(egui::Key::PageDown) as f32);
        ui.scroll_with_delta(vec2(0.0, pages * height * 0.8));
        result
    });
    shown.inner
}

/// Lays out text to fit a box: made smaller first, and cut short only if that is not enough.
pub(crate) fn fitted_text(
    painter: &Painter,
    text: &str,
    font: FontId,
    colour: Color32,
    room: Vec2,
    align: Align,
) -> Arc<Galley> {
    const SMALLEST: f32 = 13.0;
    let mut job = LayoutJob { halign: align, ..LayoutJob::simple(text.into(), font, colour, room.x) };
    loop {
        let words = painter.layout_job(job.clone());
        if words.size().y <= room.y {
            return words;
        }
        let Some(section) = job.sections.first_mut().filter(|section| section.format.font_id.size > SMALLEST) else {
            job.wrap.max_rows = ((room.y / words.size().y * words.rows.len() as f32) as usize).max(1);
            return painter.layout_job(job);
        };
        section.format.font_id.size = (section.format.font_id.size - 2.0).max(SMALLEST);
    }
}

/// Text that can be read on any background.
pub(crate) fn outlined_text(painter: &Painter, place: Pos2, text: &str, font: FontId, [fill, outline]: [Color32; 2]) {
    let reach = (font.size / 14.0).clamp(1.2, 3.5);
    for step in 0..8 {
        painter.text(
            place + Vec2::angled(step as f32 * std::f32::consts::FRAC_PI_4) * reach,
            Align2::CENTER_CENTER,
            text,
            font.clone(),
            outline,
        );
    }
    painter.text(place, Align2::CENTER_CENTER, text, font, fill);
}
