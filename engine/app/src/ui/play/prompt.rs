//! The words below the board: the prompt, a remark, a lesson or a result.

use std::sync::Arc;

use cavein_rules::{Message, Status};
use egui::{
    Align, Align2, Area, Color32, FontId, Galley, Layout, Order, Rect, Stroke, StrokeKind, Ui, UiBuilder, pos2, vec2,
};

use super::level_card::LevelCard;
use super::state::{Play, Remark};
use crate::ui::action::Action;
use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::sprite::Sprite;
use crate::ui::kit::text::{fitted_text, text_width};

const PADDING: f32 = 12.0;
/// The width of a card's star.
const ICON: f32 = 40.0;
const ONE_LINE: f32 = 42.0;

pub(super) type PromptLine = (String, FontId, Color32);

impl Play {
    /// Play has stopped, and its last move has been shown.
    fn shows_result(&self) -> bool {
        let has_stopped = self.session.position().status() != Status::Playing || self.animator.is_paused();
        has_stopped && !self.animator.is_playing() && self.trace.is_none() && !self.is_tutorial()
    }

    fn passing_remark(&self, now: f64) -> Option<Remark> {
        if self.opponent.is_slow(now) {
            return Some(Remark::Note(Message::new("play.long_thought")));
        }
        let help = self.help_for_pointed_cell().map(Remark::Note);
        match &self.remark {
            Some(Remark::Pointed) => help.or(Some(Remark::Pointed)),
            remark => remark.clone().or(help),
        }
    }

    fn how_to_move(&self) -> Message {
        Message::new("play.press_to_move").with("key", &self.move_key)
    }

    /// A cell of a kind that a mod has added says what it does.
    fn help_for_pointed_cell(&self) -> Option<Message> {
        let tile = self.animator.shown.tile(self.selection.cursor()?)?;
        let marking = tile.marking.as_ref().filter(|_| !self.shows_result())?;
        Some(Message::new(marking.help.clone()))
    }

    fn prompt_lines(&self, ui: &Ui, gfx: &Gfx, area: Rect) -> Vec<Arc<Galley>> {
        let (style, body) = (gfx.style, gfx.style.body(20.0));
        let remark = self.passing_remark(gfx.now());
        let prompt = match self.lesson() {
            Some(lesson) => lesson.text.to_string(),
            None => gfx.say(&self.animator.shown.prompt),
        };
        let mut lines = Vec::new();
        if let Some(card) = self.shown_card() {
            lines = card.lines(gfx, &self.animator.shown.prompt);
        } else if self.shows_result() {
            lines.push((prompt, style.heading(24.0), style.accent));
        } else if self.is_tutorial() || remark.is_none() {
            lines.push((prompt, body.clone(), style.text));
        }
        match (remark, &self.advice.finding) {
            (Some(Remark::Note(note)), _) => lines.push((gfx.say(&note), body, style.accent)),
            (Some(Remark::Pointed), _) => lines.push((gfx.say(&self.how_to_move()), body, style.text)),
            (Some(Remark::Refusal(why)), _) => lines.push((gfx.say(&why), body, style.bad)),
            (None, Some(finding)) if self.shows_result() => {
                lines.push((gfx.say(&finding.in_words()), body, style.text))
            }
            (None, _) => {}
        }
        let beside = if self.shown_card().is_some() { 2.0 * ICON } else { 0.0 };
        let room = vec2(area.width() - 4.0 * PADDING - beside, area.height() * 0.5 / lines.len() as f32);
        lines
            .into_iter()
            .map(|(text, font, colour)| fitted_text(ui.painter(), &text, font, colour, room, Align::Center))
            .collect()
    }

    /// Returns the height above which the board has room.
    pub(super) fn show_prompt(
        &mut self,
        ui: &mut Ui,
        gfx: &Gfx,
        area: Rect,
        reduced_motion: bool,
        actions: &mut Vec<Action>,
    ) -> f32 {
        if self.trace.is_some() {
            return self.show_trace_bar(ui, gfx, area, actions);
        }
        let style = gfx.style;
        let lines = self.prompt_lines(ui, gfx, area);
        let buttons =
            if !self.animator.is_playing() || self.is_tutorial() { self.prompt_buttons() } else { Vec::new() };
        let widths: Vec<f32> = buttons
            .iter()
            .map(|button| text_width(ui.painter(), &gfx.strings.value(&button.label), style.heading(19.0)) + 32.0)
            .collect();
        let squeeze =
            ((area.width() - 2.0 * PADDING - 8.0 * widths.len() as f32) / widths.iter().sum::<f32>()).min(1.0);
        let row = vec2(
            widths.iter().map(|width| width * squeeze + 8.0).sum::<f32>() - 8.0,
            if buttons.is_empty() { 0.0 } else { 25.0 + 22.0 * style.zoom },
        );
        let icon = self.shown_card().map(LevelCard::icon);
        let mut size = row;
        for line in &lines {
            size.x = size.x.max(line.size().x + icon.map_or(0.0, |_| 2.0 * ICON));
            size.y += line.size().y;
        }
        size += vec2(3.0 * PADDING, 16.0);
        let panel = Align2::CENTER_BOTTOM.anchor_size(area.center_bottom(), size.min(area.size()));
        let edge = if self.shows_result() || self.is_tutorial() {
            Stroke::new(2.0_f32, style.accent)
        } else {
            style.frame().stroke
        };
        // On a layer of its own, so that it is over the board whatever the order of drawing.
        let id = ui.scope_id().with("prompt");
        Area::new(id).order(Order::Middle).fade_in(false).constrain(false).fixed_pos(panel.min).show(&gfx.ctx, |ui| {
            ui.set_min_size(panel.size());
            ui.set_max_size(panel.size());
            ui.painter().rect(panel, 12.0, style.panel, edge, StrokeKind::Inside);
            let mut top = panel.top() + 8.0;
            if let Some((icon, title)) = icon.zip(lines.first()) {
                let place = pos2(panel.center().x - (title.size().x + ICON) / 2.0 - 4.0, top + title.size().y / 2.0);
                gfx.draw(ui.painter(), Sprite::new(icon, ICON * 0.9), place);
            }
            for line in lines {
                let height = line.size().y;
                ui.painter().galley(pos2(panel.center().x, top), line, style.text);
                top += height;
            }
            let row = Rect::from_min_size(pos2(panel.center().x - row.x / 2.0, top + 6.0), row);
            ui.scope_builder(UiBuilder::new().max_rect(row).layout(Layout::left_to_right(Align::Min)), |ui| {
                for (at, button) in buttons.iter().enumerate() {
                    if self.show_button(ui, gfx, button, Some(at), widths[at] * squeeze).clicked() {
                        self.press(button, actions);
                    }
                }
            });
        });
        let seconds = if reduced_motion || gfx.headless { 0.0 } else { 0.25 };
        let reserved = self.height_to_reserve(panel.height(), style.zoom, gfx.now());
        area.bottom() - gfx.ctx.animate_value_with_time(id, reserved, seconds)
    }

    /// The words and the buttons share one line, so that the board stays where it is under the pointer.
    fn show_trace_bar(&mut self, ui: &mut Ui, gfx: &Gfx, area: Rect, actions: &mut Vec<Action>) -> f32 {
        let style = gfx.style;
        let bar = area.with_min_y(area.bottom() - ONE_LINE * style.zoom);
        ui.painter().rect(bar, 12.0, style.panel, Stroke::new(2.0_f32, style.accent), StrokeKind::Inside);
        let mut room = bar.shrink2(vec2(PADDING, 4.0));
        ui.scope_builder(UiBuilder::new().max_rect(room).layout(Layout::right_to_left(Align::Center)), |ui| {
            for (at, button) in self.prompt_buttons().iter().enumerate().rev() {
                let width = text_width(ui.painter(), &gfx.strings.value(&button.label), style.heading(16.0)) + 20.0;
                let response = self.show_button(ui, gfx, button, Some(at), width);
                room.max.x = response.rect.left() - 6.0;
                if response.clicked() {
                    self.press(button, actions);
                }
            }
        });
        let (words, colour) = match self.passing_remark(gfx.now()) {
            Some(Remark::Note(note)) => (note, style.accent),
            Some(Remark::Refusal(why)) => (why, style.bad),
            Some(Remark::Pointed) | None => (self.trace_prompt(), style.text),
        };
        let line = fitted_text(ui.painter(), &gfx.say(&words), style.body(20.0), colour, room.size(), Align::Min);
        ui.painter().galley(room.left_center() - vec2(0.0, line.size().y / 2.0), line, colour);
        bar.top()
    }

    /// The board makes way for a result, but not for a passing remark.
    fn height_to_reserve(&self, height: f32, zoom: f32, now: f64) -> f32 {
        if self.is_tutorial() {
            // The board keeps its size from one lesson to the next, unless one is very long.
            if height > 170.0 * zoom { height } else { 115.0 * zoom }
        } else if self.shows_result() || self.passing_remark(now).is_none() && height > 90.0 * zoom {
            height
        } else {
            ONE_LINE * zoom
        }
    }
}
