//! The figures above the board, and the fortune.

use egui::{Align2, Rect, StrokeKind, Ui, pos2, vec2};

use super::Play;
use super::layout::PADDING;
use crate::ui::kit::sprite::Sprite;
use crate::ui::kit::widgets::fitted_text;
use crate::ui::shell::Shell;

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
        let features = &self.session.content().features;
        if let Some((left, clock)) = self.time_left(shell).zip(features.clock.as_ref()) {
            figures.push((shell.text("play.time"), left.ceil().to_string(), Some(clock.icon.into())));
        }
        if let Some((_, watcher)) = self.session.speaker().filter(|_| features.names_watcher) {
            figures.push((shell.text("play.watcher"), watcher.name.to_string(), None));
        }
        if figures.is_empty() {
            return area.top();
        }
        let lay_out = |size: f32, icons: f32| {
            // At the smallest size, each figure is cut to its share.
            let widest =
                if size > 13.0 { f32::INFINITY } else { area.width() / figures.len() as f32 - icons - PADDING };
            let cells = figures.iter().map(|(label, value, icon)| {
                let is_name = icon.is_none() && value.chars().count() > 8;
                let texts = [
                    (label, look.body(size * 0.68), look.faint),
                    (value, look.heading(if is_name { size * 0.8 } else { size }), look.text),
                ];
                let texts = texts.map(|(text, font, colour)| {
                    let room = vec2(widest, font.size * 1.4);
                    fitted_text(&painter, text, font, colour, room, egui::Align::Min)
                });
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
        let fortune = features.fortunes.is_some().then(|| {
            let text = self.session.fortune().map_or_else(|| shell.text("play.no_fortune"), String::from);
            fitted_text(
                &painter,
                &text,
                look.body(17.0),
                if self.session.fortune().is_some() { look.ink } else { look.ink.gamma_multiply(0.8) },
                vec2(area.width() - 2.0 * PADDING - 16.0, 90.0 * look.zoom),
                egui::Align::Min,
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
}
