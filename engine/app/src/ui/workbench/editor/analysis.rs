//! What the solver makes of the canvas: whether it can be won, why not, by what moves, and how hard it is.

use std::sync::Arc;

use cavein_host::Pack;
use cavein_host::design::{Difficulty, Judgement, Line, Stride, Study};
use cavein_host::session::Options;
use cavein_rules::Message;
use egui::{Color32, Label, RichText, Ui, Vec2};

use super::solver::{self, Measure, Trials};
use super::state::Page;
use crate::ui::action::{Action, poll_job};
use crate::ui::board::{Board, Transform};
use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::job::Job;
use crate::ui::workbench::slot;

/// The verdict has this much room whatever it says, so that nothing below it moves.
const VERDICT_HEIGHT: f32 = 68.0;

#[derive(Default)]
struct Results {
    /// What they are about.
    subject: Option<(Options, Arc<Pack>)>,
    solving: Option<Job<Result<Study, String>>>,
    study: Option<Result<Arc<Study>, String>>,
    measuring: Option<Job<Measure>>,
    difficulty: Option<Difficulty>,
    trials: Trials,
    /// How many moves of the solution are shown played.
    step: usize,
}

#[derive(Default)]
pub(super) struct Analysis {
    results: Results,
    shows_route: bool,
    shows_spare: bool,
}

impl Analysis {
    pub(super) fn is_busy(&self) -> bool {
        self.results.solving.is_some() || self.results.measuring.is_some()
    }

    fn study(&self) -> Option<&Study> {
        self.results.study.as_ref()?.as_deref().ok()
    }

    fn line(&self) -> Option<&Line> {
        if let Judgement::Winnable(line) = &self.study()?.judgement { Some(line) } else { None }
    }

    /// The solution, if it is of the game that these options begin.
    pub(super) fn line_for(&self, options: &Options) -> Option<&Line> {
        self.line().filter(|_| self.results.subject.as_ref().is_some_and(|(known, _)| known == options))
    }

    pub(super) fn step_by(&mut self, steps: isize) {
        let last = self.line().map_or(0, |line| line.steps.len());
        self.results.step = self.results.step.saturating_add_signed(steps).min(last);
    }

    /// Begins again if the level or the content has changed, and otherwise collects any results.
    pub(super) fn update(&mut self, options: Options, gfx: &Gfx, actions: &mut Vec<Action>) {
        let (pack, results) = (gfx.pack.clone(), &mut self.results);
        if !results.subject.as_ref().is_some_and(|(known, earlier)| *known == options && Arc::ptr_eq(earlier, &pack)) {
            *results = Results { subject: Some((options.clone(), pack.clone())), ..Results::default() };
            results.solving = pack.games.get(&options.game).cloned().map(|content| {
                Job::start(move |progress| Study::of(&content, &options, progress).map_err(|why| why.to_string()))
            });
        } else if let Some(study) = poll_job(&mut results.solving, gfx, actions) {
            let study = study.map(Arc::new);
            if let Ok(study) = study.clone()
                && matches!(study.judgement, Judgement::Winnable(_))
            {
                results.measuring = Some(Job::start(move |progress| Measure::Difficulty(study.difficulty(progress))));
            }
            results.study = Some(study);
        } else {
            match (poll_job(&mut results.measuring, gfx, actions), results.study.clone()) {
                (Some(Measure::Difficulty(difficulty)), Some(Ok(study))) => {
                    results.difficulty = difficulty;
                    results.measuring = Some(Job::start(move |progress| {
                        Measure::Trials(solver::try_starts_and_bots(&pack, &options, &study, progress))
                    }));
                }
                (Some(Measure::Trials(trials)), _) => results.trials = trials,
                _ => return,
            }
        }
        gfx.redraw();
    }

    pub(super) fn show_verdict(&self, ui: &mut Ui, gfx: &Gfx) {
        let style = gfx.style;
        let judgement = self.results.study.as_ref().map(|study| study.as_ref().map(|study| &study.judgement));
        let (id, colour, detail) = match judgement {
            None => ("play.thinking", style.faint, String::new()),
            Some(Ok(Judgement::Winnable(line))) => ("bench.winnable", style.good, self.figures(gfx, line)),
            Some(Ok(Judgement::Impossible(impasse))) => ("bench.impossible", style.bad, gfx.say(&impasse.words)),
            Some(Ok(Judgement::Unknown)) => ("bench.unknown", style.accent, String::new()),
            Some(Err(cause)) => ("bench.cannot_be_played", style.bad, cause.clone()),
        };
        slot(ui, VERDICT_HEIGHT * style.zoom, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(RichText::new(gfx.text(id)).font(style.heading(19.0)).color(colour));
            ui.add(Label::new(RichText::new(&detail).font(style.body(15.0))).wrap()).on_hover_text(detail);
        });
    }

    fn figures(&self, gfx: &Gfx, line: &Line) -> String {
        let id = if line.is_shortest { "bench.solution.fewest" } else { "bench.route_length" };
        let mut text = gfx.say(&Message::new(id).with("moves", line.steps.len()));
        if let Some(difficulty) = self.results.difficulty {
            let message = Message::new("bench.solution.difficulty").with("traps", difficulty.traps);
            text += &format!("\n{}", gfx.say(&message.with("difficulty", format!("{:.1}", difficulty.total()))));
        }
        text
    }

    pub(super) fn show_solution(&mut self, ui: &mut Ui, gfx: &Gfx) {
        let moves = self.line().map_or(0, |line| line.steps.len());
        ui.spacing_mut().slider_width = ui.available_width() - 8.0;
        ui.add_enabled(moves > 0, egui::Slider::new(&mut self.results.step, 0..=moves.max(1)).show_value(false));
        let last = self.results.step.checked_sub(1).and_then(|at| self.line()?.steps.get(at));
        let mut label = gfx.say(&Message::new("bench.move_of").with("move", self.results.step).with("moves", moves));
        if let Some(step) = last {
            label += &format!(":  {}", step.wish);
        }
        if let Some(step) = gfx.stepper(ui, &label, 250.0) {
            self.step_by(step);
        }
        ui.checkbox(&mut self.shows_route, gfx.text("bench.solution.keep_route"));
        ui.checkbox(&mut self.shows_spare, gfx.text("bench.solution.spare"));
        ui.separator();
        let Trials { starts, winning_starts, bots } = &self.results.trials;
        if *starts > 0 {
            ui.label(
                gfx.say(&Message::new("bench.starts").with("winning", winning_starts.len()).with("squares", starts)),
            );
        }
        for result in bots {
            ui.label(gfx.say(result));
        }
        gfx.note(ui, gfx.text("bench.solution.measure"));
    }

    /// Draws the position that the solution has been stepped to. False at its start.
    pub(super) fn draw_step(&self, board: &Board) -> bool {
        let Some(line) = self.line().filter(|_| self.results.step > 0) else { return false };
        let view = line.position(self.results.step).view(true);
        if view.grid != board.geometry.grid {
            return false;
        }
        board.draw_tiles(view.grid.cells().zip(&view.tiles));
        for piece in &view.pieces {
            board.draw_piece(piece, Transform::at(board.geometry.feet(piece.cell)));
        }
        true
    }

    pub(super) fn draw(&self, board: &Board, page: Page) {
        let (Some(study), style) = (self.study(), board.gfx.style) else { return };
        if let Judgement::Impossible(impasse) = &study.judgement {
            board.tint_cells(impasse.cells.iter().map(|&cell| (cell, style.bad.gamma_multiply(0.35))));
            for &cell in impasse.cells.iter().take(MOST_MARKS) {
                board.dashes(cell, style.bad);
            }
        }
        if matches!(page, Page::Suggestions | Page::Playtests) {
            return;
        }
        if self.shows_spare {
            board.tint_cells(study.spare.iter().map(|&cell| (cell, style.night.gamma_multiply(0.7))));
        }
        let step = if page == Page::Solution { self.results.step } else { 0 };
        if step > 0 {
            draw_strides(board, &study.strides, step - 1..step);
            return;
        }
        for &cell in &self.results.trials.winning_starts {
            board.badge("ui/tick", cell, 0.3, Vec2::splat(-0.27));
        }
        if self.shows_route || page == Page::Solution {
            draw_strides(board, &study.strides, 0..study.strides.len());
        }
    }
}

/// More than this are only tinted.
const MOST_MARKS: usize = 200;

/// The first piece to move is taken for the player's. Any other's track has another colour, and lies a little aside.
fn draw_strides(board: &Board, strides: &[Vec<Stride>], moves: std::ops::Range<usize>) {
    let (geometry, style) = (board.geometry, board.gfx.style);
    let Some(first) = strides.iter().flatten().next() else { return };
    let look = |stride: &Stride| -> (Color32, Vec2) {
        if stride.piece == first.piece {
            (style.accent, Vec2::ZERO)
        } else {
            (style.good, Vec2::splat(0.08) * geometry.width)
        }
    };
    for stride in strides.get(moves.clone()).into_iter().flatten().flatten() {
        let (colour, aside) = look(stride);
        board.arrow(geometry.centre(stride.from) + aside, geometry.centre(stride.to) + aside, colour);
    }
    if moves.start == 0 {
        board.dot(first.from, style.accent);
    }
}
