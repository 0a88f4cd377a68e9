//! The panels round the board: the tally above, the prompt below and the buttons beside.

use cavein_host::content::Command;
use cavein_rules::{Message, Status};
use egui::{Align, Align2, Layout, Rect, StrokeKind, Ui, UiBuilder, pos2, vec2};

use super::controls::Offer;
use super::{Intent, Play};
use crate::ui::gallery::Sprite;
use crate::ui::shell::Shell;
use crate::ui::widgets::Button;

const PADDING: f32 = 12.0;
const ACTIONS_SHOWN: usize = 8;

impl Play {
    /// Returns the height at which it ends.
    pub(super) fn show_tally(&self, ui: &Ui, shell: &mut Shell, area: Rect) -> f32 {
        let (painter, look) = (ui.painter().clone(), shell.look);
        let shown = self.animator.shown.tally.iter();
        let mut figures: Vec<(String, String, Option<String>)> = shown
            .map(|figure| {
                (shell.say(&figure.label), shell.strings.value(&figure.value), figure.icon.as_deref().map(String::from))
            })
            .collect();
        figures.extend(
            self.time_left(shell)
                .map(|left| (shell.text("play.time"), left.ceil().to_string(), Some("dungeon/hourglass".into()))),
        );
        if let Some((_, watcher)) = self.session.speaker().filter(|_| self.session.has_fortunes()) {
            figures.push((shell.text("play.watcher"), watcher.name.to_string(), None));
        }
        if figures.is_empty() {
            return area.top();
        }
        let lay_out = |size: f32, icons: f32| {
            let cells = figures.iter().map(|(label, value, icon)| {
                let is_name = icon.is_none() && value.chars().count() > 8;
                let texts = [
                    (label, look.body(size * 0.68), look.faint),
                    (value, look.heading(if is_name { size * 0.8 } else { size }), look.text),
                ];
                let texts = texts.map(|(text, font, colour)| painter.layout_no_wrap(text.clone(), font, colour));
                (texts[0].size().x.max(texts[1].size().x) + if is_name { 0.0 } else { icons }, texts, is_name)
            });
            (cells.collect::<Vec<_>>(), icons)
        };
        let used = |(cells, _): &(Vec<(f32, _, bool)>, f32)| cells.iter().map(|cell| cell.0).sum::<f32>();
        let fits = |tally: &_| used(tally) + PADDING * (figures.len() + 1) as f32 <= area.width();
        let tally = [(24.0, 46.0), (21.0, 36.0), (18.0, 28.0), (15.0, 22.0)]
            .into_iter()
            .map(|(size, icons)| lay_out(size, icons))
            .find(fits)
            .unwrap_or_else(|| lay_out(13.0, 18.0));
        let gap = ((area.width() - used(&tally)) / (figures.len() + 1) as f32).min(56.0);
        let height = 54.0 * look.zoom;
        let fortune = self.session.has_fortunes().then(|| {
            let text = self.session.fortune().map_or_else(|| shell.text("play.no_fortune"), String::from);
            painter.layout(
                text,
                look.body(17.0),
                if self.session.fortune().is_some() { look.ink } else { look.ink.gamma_multiply(0.8) },
                area.width() - 2.0 * PADDING - 16.0,
            )
        });
        let width = if fortune.is_some() { area.width() } else { used(&tally) + gap * (figures.len() + 1) as f32 };
        let panel = Align2::CENTER_TOP.anchor_size(
            area.center_top(),
            vec2(width, height + fortune.as_ref().map_or(0.0, |words| words.size().y + 14.0)),
        );
        painter.rect(panel, 12.0, look.panel, look.frame().stroke, StrokeKind::Inside);

        let (mut left, middle) =
            (panel.center().x - (used(&tally) + gap * (figures.len() - 1) as f32) / 2.0, panel.top() + height / 2.0);
        let (cells, icons) = tally;
        let text_height =
            cells.iter().map(|(_, [label, value], _)| label.size().y + value.size().y).fold(0.0, f32::max);
        for ((width, [label, value], is_name), (.., icon)) in cells.into_iter().zip(&figures) {
            icon.iter().for_each(|icon| {
                shell.draw(&painter, Sprite::new(icon, icons * 0.88), pos2(left + icons * 0.44, middle))
            });
            let corner = pos2(left + if is_name { 0.0 } else { icons }, middle - text_height / 2.0 + 1.0);
            painter.galley(corner + vec2(0.0, label.size().y - 1.0), value, look.text);
            painter.galley(corner, label, look.faint);
            left += width + gap;
        }
        if let Some(words) = fortune {
            let slip = Align2::CENTER_TOP
                .anchor_size(pos2(panel.center().x, panel.top() + height), words.size() + vec2(24.0, 6.0));
            painter.rect_filled(slip, 2.0, look.paper);
            painter.galley(slip.min + vec2(12.0, 3.0), words, look.ink);
        }
        panel.bottom()
    }

    /// Returns the height above which the board has room. The board makes way for a result, but not for a passing remark.
    pub(super) fn show_prompt(&mut self, ui: &mut Ui, shell: &mut Shell, area: Rect) -> f32 {
        let look = shell.look;
        let settled = !self.animator.is_playing();
        let offers = if settled || self.lesson.is_some() { self.next_steps(shell) } else { Vec::new() };
        let stopped = settled && self.session.position().status() != Status::Playing && self.lesson.is_none();
        let usual = self
            .current_lesson()
            .map_or_else(|| shell.say(&self.animator.shown.prompt), |lesson| lesson.text.to_string());
        let remark = self
            .remark
            .as_ref()
            .map(|(message, refused)| (shell.say(message), if *refused { look.bad } else { look.accent }));
        let finding =
            self.finding.as_ref().filter(|_| stopped).map(|finding| (shell.say(&finding.message()), look.text));
        let mut lines = Vec::new();
        if stopped || self.lesson.is_some() || remark.is_none() {
            lines.push((
                usual,
                if stopped { look.heading(24.0) } else { look.body(20.0) },
                if stopped { look.accent } else { look.text },
            ));
        }
        lines.extend(remark.or(finding).map(|(text, colour)| (text, look.body(20.0), colour)));
        let lines: Vec<_> = lines
            .into_iter()
            .map(|(text, font, colour)| {
                let job = egui::text::LayoutJob::simple(text, font, colour, area.width() - 4.0 * PADDING);
                ui.painter().layout_job(egui::text::LayoutJob { halign: Align::Center, ..job })
            })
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
        let layer = egui::LayerId::new(egui::Order::Middle, ui.id().with("prompt"));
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
            115.0 * look.zoom
        } else if stopped {
            panel.height()
        } else {
            42.0 * look.zoom
        };
        let seconds = if shell.settings.reduced_motion || !shell.live { 0.0 } else { 0.25 };
        area.bottom() - ui.ctx().animate_value_with_time(layer.id, taken, seconds)
    }

    fn show_offer(&mut self, ui: &mut Ui, shell: &mut Shell, offer: &Offer, place: Option<usize>, width: f32) {
        let button = Button {
            icon: offer.icon.as_deref(),
            main: offer.main,
            dim: offer.refusal.is_some(),
            pointed: place.is_some() && place == self.button_cursor,
            small: place.is_none(),
            width: Some(width),
            ..Button::new(&offer.label)
        };
        let response = button.show(ui, shell);
        let response = offer.refusal.iter().fold(response, |response, why| response.on_hover_text(shell.say(why)));
        if response.clicked() {
            self.press(offer, shell);
        }
    }

    /// Returns the height at which they begin.
    pub(super) fn show_buttons(&mut self, ui: &mut Ui, shell: &mut Shell, area: Rect) -> f32 {
        let aids = [
            (Command::Undo, self.session.can_undo(), "refused.nothing_to_undo"),
            (Command::Redo, self.session.can_redo(), "refused.nothing_to_redo"),
            (Command::Hint, true, ""),
        ];
        let aids = aids.map(|(command, possible, why)| Offer {
            label: shell.command_name(command),
            intent: Intent::Command(command),
            icon: None,
            refusal: (!possible).then(|| Message::new(why)),
            main: false,
        });
        let (actions, first) = (self.actions(shell), self.next_steps(shell).len());
        let pages = actions.len().div_ceil(ACTIONS_SHOWN).max(1);
        self.button_page =
            self.button_cursor.map_or(self.button_page, |at| at.saturating_sub(first) / ACTIONS_SHOWN).min(pages - 1);
        let skipped = self.button_page * ACTIONS_SHOWN;
        let shown: Vec<(usize, &Offer)> = actions.iter().enumerate().skip(skipped).take(ACTIONS_SHOWN).collect();
        let line = 22.0 * shell.look.zoom;
        let top =
            area.bottom() - (line + 8.0) - (shown.len().div_ceil(2) + usize::from(pages > 1)) as f32 * (line + 25.0);
        ui.scope_builder(UiBuilder::new().max_rect(area.with_min_y(top)), |ui| {
            let width = |count: usize| (area.width() + 8.0) / count as f32 - 8.0;
            let page = shell.say(&Message::new("title.page").with("page", self.button_page + 1).with("pages", pages));
            if let Some(step) =
                (pages > 1).then(|| shell.stepper(ui, &page, (area.width() - 90.0) / shell.look.zoom)).flatten()
            {
                (self.button_page, self.button_cursor) =
                    ((self.button_page + pages).wrapping_add_signed(step) % pages, None);
            }
            for row in shown.chunks(2) {
                ui.horizontal(|ui| {
                    row.iter()
                        .for_each(|(at, offer)| self.show_offer(ui, shell, offer, Some(first + at), width(row.len())))
                });
            }
            ui.horizontal(|ui| {
                aids.iter().for_each(|offer| self.show_offer(ui, shell, offer, None, width(aids.len())))
            });
        });
        top
    }
}
