//! The difficulty curve.

use cavein_host::sim::Report;
use cavein_rules::Message;
use egui::{Align2, FontId, Rect, Sense, Stroke, Ui, pos2, vec2};

use crate::ui::kit::gfx::Gfx;

#[derive(Default)]
pub(super) struct Curves {
    pub(super) before: Option<Report>,
    pub(super) now: Option<Report>,
}

/// Each level's rate of completion, with its interval. The earlier curve is dashed. It takes the same room with none.
pub(super) fn show(ui: &mut Ui, gfx: &Gfx, curves: &Curves, depth: u32) {
    let reports: Vec<&Report> = curves.before.iter().chain(&curves.now).collect();
    let (frame, _) = ui.allocate_exact_size(vec2(ui.available_width(), 120.0), Sense::hover());
    let plot = Rect::from_min_max(frame.min + vec2(40.0, 10.0), frame.max - vec2(8.0, 22.0));
    let (style, painter, small) = (gfx.style, ui.painter(), FontId::proportional(14.0));
    painter.rect_filled(frame, 6.0, style.night);
    let levels = reports.iter().map(|report| report.levels.len()).max().unwrap_or(1).max(depth as usize);
    let place = |at: usize, rate: f64| plot.lerp_inside(vec2((at as f32 + 0.5) / levels as f32, 1.0 - rate as f32));
    for percent in [0, 50, 100] {
        let height = place(0, f64::from(percent) / 100.0).y;
        painter.hline(plot.x_range(), height, Stroke::new(1.0_f32, style.raised));
        painter.text(
            pos2(plot.left() - 4.0, height),
            Align2::RIGHT_CENTER,
            gfx.say(&Message::new("settings.percent").with("value", percent)),
            small.clone(),
            style.faint,
        );
    }
    for at in (0..levels).step_by(levels / 12 + 1) {
        painter.text(place(at, 0.0) + vec2(0.0, 3.0), Align2::CENTER_TOP, at + 1, small.clone(), style.faint);
    }
    for (number, report) in reports.iter().enumerate() {
        let is_now = number + 1 == reports.len();
        let stroke = Stroke::new(2.0_f32, if is_now { style.accent } else { style.faint });
        let nudge = vec2(if is_now { 0.0 } else { -4.0 }, 0.0);
        let points: Vec<_> =
            report.levels.iter().enumerate().map(|(at, level)| place(at, level.completed.value) + nudge).collect();
        for (at, level) in report.levels.iter().enumerate() {
            painter.line_segment(
                [level.completed.low, level.completed.high].map(|rate| place(at, rate) + nudge),
                Stroke { width: 1.0, ..stroke },
            );
            painter.circle_filled(points[at], 3.0, stroke.color);
        }
        painter.extend(if is_now {
            vec![egui::Shape::line(points, stroke)]
        } else {
            egui::Shape::dashed_line(&points, stroke, 5.0, 4.0)
        });
    }
    super::slot(ui, 44.0 * style.zoom, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (report, id) in reports.iter().rev().zip(["bench.curve_now", "bench.curve_before"]) {
            let message = Message::new(id).with("bot", &report.bot).with("wins", (report.won.value * 100.0).round());
            let text = egui::RichText::new(gfx.say(&message)).font(style.body(15.0)).color(style.faint);
            ui.add(egui::Label::new(text).truncate());
        }
    });
}
