//! The pieces that screens and dialogs are built from, in the game's own style.

use egui::text::LayoutJob;
use egui::{Align, Color32, Layout, Rect, Response, RichText, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::gfx::Gfx;
use super::sprite::Sprite;
use super::typeset::{self, is_right_to_left};

#[derive(Clone, Copy, Default)]
pub(crate) struct Button<'a> {
    pub(crate) label: &'a str,
    /// Small lines below the label.
    pub(crate) details: &'a [String],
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
    pub(crate) const DETAIL_HEIGHT: f32 = 16.0;

    pub(crate) fn new(label: &'a str) -> Self {
        Self { label, ..Self::default() }
    }

    pub(crate) fn show(self, ui: &mut Ui, gfx: &Gfx) -> Response {
        let style = gfx.style;
        let (size, padding) = if self.small { (16.0, vec2(9.0, 4.0)) } else { (19.0, vec2(16.0, 7.0)) };
        let icon_room = self.icon.map_or(0.0, |_| size * style.zoom * 1.5);
        let (fill, ink) = match (self.main, self.dim) {
            (_, true) => (style.raised.lerp_to_gamma(style.night, 0.45), style.faint.lerp_to_gamma(style.raised, 0.3)),
            (true, _) => (style.accent, style.ink),
            _ => (style.raised, style.text),
        };
        let room = self.width.map_or(ui.max_rect().width() - 2.0 * padding.x, |width| width - 8.0) - icon_room;
        let lay_out = |size: f32| {
            let mut job = LayoutJob::simple(self.label.into(), style.heading(size), ink, room);
            job.wrap.max_rows = 1;
            job.wrap.break_anywhere = true;
            typeset::lay_out(ui.ctx(), job)
        };
        // A long translation is made smaller before it is cut short.
        let usual = lay_out(size);
        let words = [usual.clone(), lay_out(size - 2.0), lay_out(size - 4.0)]
            .into_iter()
            .find(|words| !words.elided)
            .unwrap_or(usual.clone());
        let content = words.size() + vec2(icon_room, 0.0);
        let detail_height = Self::DETAIL_HEIGHT * style.zoom;
        let below = (self.details.len() as f32 * detail_height - 6.0).max(0.0);
        let (area, response) = ui.allocate_exact_size(
            vec2(self.width.unwrap_or(content.x + 2.0 * padding.x), usual.size().y + 2.0 * padding.y + 3.0 + below),
            Sense::click(),
        );
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, self.label));

        let sunk = if response.is_pointer_button_down_on() { 2.0 } else { 0.0 };
        let face = Rect::from_min_max(area.min + vec2(0.0, sunk), area.max - vec2(0.0, 3.0 - sunk));
        let fill = if response.hovered() && !self.dim { fill.lerp_to_gamma(Color32::WHITE, 0.16) } else { fill };
        let painter = ui.painter().clone();
        painter.rect_filled(area.with_min_y(area.top() + 6.0), 8.0, fill.lerp_to_gamma(style.night, 0.6));
        painter.rect(
            face,
            8.0,
            fill,
            Stroke::new(1.2_f32, fill.lerp_to_gamma(Color32::WHITE, 0.2)),
            StrokeKind::Inside,
        );
        if response.has_focus() || self.pointed {
            painter.rect_stroke(area, 9.0, Stroke::new(2.5_f32, style.text), StrokeKind::Outside);
        }
        let corner = face.center() - (content + vec2(0.0, self.details.len() as f32 * detail_height)) / 2.0;
        let mut cut_short = words.elided.then_some(self.label);
        for (at, detail) in self.details.iter().enumerate() {
            let mut job = LayoutJob::simple(detail.clone(), style.body(14.0), ink, face.width() - 8.0);
            job.wrap.max_rows = 1;
            let line = painter.layout_job(job);
            if line.elided {
                cut_short = Some(detail);
            }
            let top = corner.y + content.y + at as f32 * detail_height - 1.0;
            painter.galley(egui::pos2(face.center().x - line.size().x / 2.0, top), line, ink);
        }
        if let Some(icon) = self.icon {
            gfx.draw(
                &painter,
                Sprite::new(icon, icon_room * 0.85).faded(if self.dim { 0.5 } else { 1.0 }),
                corner + vec2(icon_room * 0.42, content.y / 2.0),
            );
        }
        let out_of_sight = corner.x < ui.clip_rect().left() || corner.x + content.x > ui.clip_rect().right();
        if words.elided || out_of_sight {
            gfx.note_cut_short(self.label);
        }
        painter.galley(corner + vec2(icon_room, 0.0), words, ink);
        let response = response.on_hover_cursor(egui::CursorIcon::PointingHand);
        if let Some(whole) = cut_short { response.on_hover_text(whole) } else { response }
    }
}

impl Gfx {
    /// A button labelled by a string's id. True when pressed.
    pub(crate) fn button(&self, ui: &mut Ui, id: &str) -> bool {
        Button::new(&self.text(id)).show(ui, self).clicked()
    }

    pub(crate) fn small_button(&self, ui: &mut Ui, id: &str) -> bool {
        Button { small: true, ..Button::new(&self.text(id)) }.show(ui, self).clicked()
    }

    /// It takes the keyboard's focus if nothing else has it, so that Enter presses it.
    pub(crate) fn main_button(&self, ui: &mut Ui, id: &str) -> bool {
        let response = Button { main: true, ..Button::new(&self.text(id)) }.show(ui, self);
        focus_by_default(&response);
        response.clicked()
    }

    /// A row of buttons, of which one is chosen. Returns the place of the one pressed.
    pub(crate) fn choice(&self, ui: &mut Ui, labels: &[String], chosen: Option<usize>) -> Option<usize> {
        let row = ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(5.0, 5.0);
            let mut pressed = None;
            for (at, label) in labels.iter().enumerate() {
                let button = Button { small: true, main: Some(at) == chosen, ..Button::new(label) };
                if button.show(ui, self).clicked() {
                    pressed = Some(at);
                }
            }
            pressed
        });
        row.inner
    }

    /// As `choice`, for values that each have a string's id. Returns the one pressed.
    pub(crate) fn options<T: Copy + PartialEq>(
        &self,
        ui: &mut Ui,
        options: &[(T, &str)],
        chosen: Option<T>,
    ) -> Option<T> {
        let labels: Vec<String> = options.iter().map(|(_, id)| self.text(id)).collect();
        let at = self.choice(ui, &labels, options.iter().position(|(value, _)| Some(*value) == chosen))?;
        Some(options[at].0)
    }

    /// A value between two arrows. Returns -1 or 1 when one is pressed.
    pub(crate) fn stepper(&self, ui: &mut Ui, value: &str, width: f32) -> Option<isize> {
        let row = ui.horizontal(|ui| {
            let less = Button { small: true, ..Button::new("◀") }.show(ui, self).clicked();
            ui.add_sized(vec2(width * self.style.zoom, ui.min_rect().height()), egui::Label::new(value).truncate());
            let more = Button { small: true, ..Button::new("▶") }.show(ui, self).clicked();
            if more {
                Some(1)
            } else if less {
                Some(-1)
            } else {
                None
            }
        });
        row.inner
    }

    /// Turns pages, round and round. Returns the page that has been turned to.
    pub(crate) fn pager(&self, ui: &mut Ui, page: usize, pages: usize, width: f32) -> Option<usize> {
        let step = self.stepper(ui, &self.page_label(page, pages), width)?;
        Some((page + pages).wrapping_add_signed(step) % pages)
    }

    /// A labelled line of a form.
    pub(crate) fn row<R>(&self, ui: &mut Ui, id: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
        let label_width = (ui.available_width() * 0.3).min(190.0 * self.style.zoom);
        let line = ui.horizontal_top(|ui| {
            ui.allocate_ui_with_layout(vec2(label_width, 28.0), Layout::left_to_right(Align::Center), |ui| {
                ui.set_min_width(label_width);
                ui.add(egui::Label::new(RichText::new(self.text(id)).color(self.style.faint)).wrap());
            });
            ui.vertical(contents).inner
        });
        line.inner
    }

    pub(crate) fn note(&self, ui: &mut Ui, text: impl Into<String>) {
        paragraph(ui, RichText::new(text).small().color(self.style.faint));
    }

    pub(crate) fn subheading(&self, ui: &mut Ui, text: impl Into<String>) {
        let text = RichText::new(text).font(self.style.heading(21.0)).color(self.style.accent);
        add_at_start(ui, egui::Label::new(text));
    }

    /// With no figure to show, it sweeps to and fro.
    pub(crate) fn progress_bar(&self, ui: &mut Ui, part_done: Option<f32>) {
        let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), 12.0), Sense::hover());
        let sweep = (self.now().sin() as f32 + 1.0) * 0.4;
        let (from, to) = part_done.map_or((sweep, sweep + 0.2), |part| (0.0, part.clamp(0.03, 1.0)));
        let filled = Rect::from_min_max(area.lerp_inside(vec2(from, 0.0)), area.lerp_inside(vec2(to, 1.0)));
        ui.painter().rect_filled(area, 6.0, self.style.night);
        ui.painter().rect_filled(filled, 6.0, self.style.accent);
        self.redraw_in(0.1);
    }

    /// A picture as a widget, fitted into a square.
    pub(crate) fn icon(&self, ui: &mut Ui, id: &str, size: f32) {
        let (area, _) = ui.allocate_exact_size(Vec2::splat(size), Sense::hover());
        self.draw(ui.painter(), Sprite::new(id, size / self.aspect(id).max(1.0)), area.center());
    }
}

/// Wrapped text that has the width of its column to itself.
pub(crate) fn paragraph(ui: &mut Ui, text: impl Into<RichText>) {
    add_at_start(ui, egui::Label::new(text.into()).wrap());
}

/// In a column, right-to-left text begins at the right edge.
pub(crate) fn add_at_start(ui: &mut Ui, label: egui::Label) {
    if ui.layout().is_vertical() && is_right_to_left(label.text()) {
        ui.with_layout(Layout::top_down(Align::Max), |ui| ui.add(label));
    } else {
        ui.add(label);
    }
}

/// Labelled like a button, since it is one.
pub(crate) fn checkbox(ui: &mut Ui, on: &mut bool, label: String) -> Response {
    ui.checkbox(on, RichText::new(label).text_style(egui::TextStyle::Button))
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
        let focused_before = ui.data(|data| data.get_temp::<Option<egui::Id>>(ui.scope_id())).flatten();
        ui.data_mut(|data| data.insert_temp(ui.scope_id(), focused));
        if focused != focused_before
            && let Some(response) = focused.and_then(|id| ui.ctx().read_response(id))
            && ui.min_rect().contains_rect(response.rect)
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
