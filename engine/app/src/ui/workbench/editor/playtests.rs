//! The editor's page of playtests, and their marks on the canvas.

use std::collections::BTreeMap;

use cavein_host::design::{Attempt, Ending, LevelReport};
use cavein_rules::{Cell, Message};
use egui::{Align2, Color32, RichText, Stroke, Ui, vec2};

use crate::ui::action::{Action, Destination, FilePurpose};
use crate::ui::board::Board;
use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::text::outlined_text;
use crate::ui::kit::widgets::paragraph;
use crate::ui::workbench::context::Context;

/// Below this many points, a cell has no room for its count.
const NARROWEST_COUNTED: f32 = 30.0;

#[derive(Default)]
pub(super) struct Playtests {
    attempts: Vec<Attempt>,
    /// The one tester and stage to draw, if not all.
    chosen: Option<(String, u32)>,
}

impl Playtests {
    fn is_chosen(&self, attempt: &Attempt) -> bool {
        self.chosen.as_ref().is_some_and(|(tester, stage)| *tester == attempt.tester && *stage == attempt.stage)
    }

    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut Context, report: LevelReport) {
        let gfx = cx.gfx;
        self.attempts = report.attempts;
        if gfx.small_button(ui, "bench.playtests.add") {
            cx.actions.push(Action::ChooseFile(FilePurpose::Playtest));
        }
        gfx.note(
            ui,
            gfx.text(if self.attempts.is_empty() { "bench.playtests.none" } else { "bench.playtests.legend" }),
        );
        if let Some(trend) = report.trend {
            paragraph(ui, RichText::new(gfx.say(&trend.message())).color(gfx.style.bad));
        }
        let mut chosen = self.chosen.clone().filter(|_| self.attempts.iter().any(|attempt| self.is_chosen(attempt)));
        for attempt in &self.attempts {
            ui.separator();
            ui.horizontal(|ui| {
                if let Some(folder) = cx.writer.as_ref().map(|writer| writer.folder().join(&attempt.file))
                    && folder.exists()
                    && gfx.small_button(ui, "bench.playtests.open")
                {
                    cx.actions.push(Action::Leave(Destination::Open(folder)));
                    cx.tab = Some(crate::ui::workbench::Tab::Timeline);
                }
                if ui.selectable_label(self.is_chosen(attempt), &attempt.tester).clicked() {
                    chosen = (!self.is_chosen(attempt)).then(|| (attempt.tester.clone(), attempt.stage));
                }
            });
            gfx.note(ui, summary(gfx, attempt));
            if let Some(divergence) = &attempt.divergence {
                paragraph(ui, RichText::new(gfx.say(&divergence.message())).small().color(gfx.style.accent));
            }
        }
        self.chosen = chosen;
    }

    pub(super) fn draw(&self, board: &Board) {
        let (geometry, style) = (board.geometry, board.gfx.style);
        let shown = || self.attempts.iter().filter(|attempt| self.chosen.is_none() || self.is_chosen(attempt));
        let mut visits: BTreeMap<Cell, u32> = BTreeMap::new();
        for &cell in
            shown().flat_map(|attempt| attempt.trail.iter().flatten()).filter(|&&cell| geometry.grid.contains(cell))
        {
            *visits.entry(cell).or_default() += 1;
        }
        let most = visits.values().copied().max().unwrap_or(1) as f32;
        let heat = |count: u32| {
            style
                .accent
                .lerp_to_gamma(style.bad, (count - 1) as f32 / most)
                .gamma_multiply(0.25 + 0.35 * count as f32 / most)
        };
        board.tint_cells(visits.iter().map(|(&cell, &count)| (cell, heat(count))));
        if self.chosen.is_some() {
            let trail = shown().flat_map(|attempt| attempt.trail.iter().flatten());
            board.path(&trail.map(|&cell| geometry.centre(cell)).collect::<Vec<_>>(), style.text);
        }
        for (&cell, count) in visits.iter().filter(|_| geometry.width >= NARROWEST_COUNTED) {
            let place = geometry.centre(cell) + vec2(0.0, 0.3) * geometry.height();
            outlined_text(board.painter, place, &count.to_string(), style.body(15.0), [style.text, style.night]);
        }
        for attempt in shown() {
            let at = |number: usize| attempt.trail.get(number.checked_sub(1)?).copied().flatten();
            let stalled = at(attempt.trail.len()).filter(|_| attempt.ending == Ending::Stalled);
            flag(board, stalled, "?", style.text, -0.26);
            flag(board, attempt.blunder.and_then(at), "✗", style.bad, 0.0);
            flag(board, attempt.divergence.as_ref().and_then(|divergence| divergence.cell), "≠", style.accent, 0.26);
        }
    }
}

fn summary(gfx: &Gfx, attempt: &Attempt) -> String {
    let id = match attempt.ending {
        Ending::Won => "bench.playtests.won",
        Ending::Lost => "bench.playtests.lost",
        Ending::Stalled => "bench.playtests.stalled",
    };
    let mut text = gfx.say(&Message::new(id).with("moves", attempt.trail.len()));
    if let Some(number) = attempt.blunder {
        text += &format!(" {}", gfx.say(&Message::new("bench.playtests.blunder").with("number", number)));
    }
    text
}

/// Each kind has its own place along the top of a cell, `aside` from the middle.
fn flag(board: &Board, cell: Option<Cell>, symbol: &str, colour: Color32, aside: f32) {
    let (geometry, style) = (board.geometry, board.gfx.style);
    let Some(cell) = cell.filter(|&cell| geometry.grid.contains(cell)) else { return };
    let centre = geometry.centre(cell) + vec2(aside, -0.24) * geometry.width;
    board.painter.circle(centre, 12.0, style.night, Stroke::new(2.0_f32, colour));
    board.painter.text(centre, Align2::CENTER_CENTER, symbol, egui::FontId::proportional(17.0), colour);
}
