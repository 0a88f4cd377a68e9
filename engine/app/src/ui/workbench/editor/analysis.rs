//! What the solver makes of the canvas: whether it can be won, from where, by what route, and how hard it is.

use std::sync::Arc;

use cavein_host::Pack;
use cavein_host::session::Options;
use cavein_rules::{Message, Verdict};
use egui::{RichText, Ui, Vec2};

use super::solver::{self, Difficulty, Solution};
use crate::ui::action::{Action, poll_job};
use crate::ui::board::Board;
use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::job::Job;

#[derive(Default)]
pub(crate) struct Analysis {
    /// What the results are about.
    subject: Option<(Options, Arc<Pack>)>,
    solving: Option<Job<Solution>>,
    solution: Option<Solution>,
    /// The slower part, begun once the verdict is in.
    measuring: Option<Job<Option<Difficulty>>>,
    difficulty: Option<Difficulty>,
}

impl Analysis {
    pub(crate) fn is_busy(&self) -> bool {
        self.solving.is_some() || self.measuring.is_some()
    }

    /// Begins again if the level or the content has changed, and otherwise collects any results.
    pub(super) fn update(&mut self, options: Options, gfx: &Gfx, actions: &mut Vec<Action>) {
        let pack = gfx.pack.clone();
        if !self.subject.as_ref().is_some_and(|(known, earlier)| *known == options && Arc::ptr_eq(earlier, &pack)) {
            *self = Self { subject: Some((options.clone(), pack.clone())), ..Self::default() };
            self.solving = Some(Job::start(move |progress| solver::solve(pack, options, progress)));
            gfx.redraw();
        } else if let Some(solution) = poll_job(&mut self.solving, gfx, actions) {
            if matches!(solution.verdict, Ok(Verdict::Winnable(_))) {
                self.measuring = Some(Job::start(move |progress| solver::measure_difficulty(pack, options, progress)));
            }
            self.solution = Some(solution);
            gfx.redraw();
        } else if let Some(difficulty) = poll_job(&mut self.measuring, gfx, actions) {
            self.difficulty = difficulty;
            gfx.redraw();
        }
    }

    pub(super) fn show(&self, ui: &mut Ui, gfx: &Gfx) {
        let style = gfx.style;
        let (message, colour) = match self.solution.as_ref().map(|solution| &solution.verdict) {
            None => (Message::new("play.thinking"), style.faint),
            Some(Ok(Verdict::Winnable(_))) => (Message::new("bench.winnable"), style.good),
            Some(Ok(Verdict::Impossible)) => (Message::new("bench.impossible"), style.bad),
            Some(Ok(Verdict::Unknown)) => (Message::new("bench.unknown"), style.accent),
            Some(Err(cause)) => (Message::new("bench.unplayable").with("cause", cause), style.bad),
        };
        ui.label(RichText::new(gfx.say(&message)).font(style.heading(19.0)).color(colour));
        if let Some(Solution { verdict: Ok(Verdict::Winnable(moves)), route }) = &self.solution
            && route.len() > 1
        {
            ui.label(gfx.say(&Message::new("bench.route_length").with("moves", moves.len())));
        }
        let Some(Difficulty { starts, winning_starts, bots }) = &self.difficulty else { return };
        if *starts > 0 {
            ui.label(
                gfx.say(&Message::new("bench.starts").with("winning", winning_starts.len()).with("squares", starts)),
            );
        }
        for result in bots {
            ui.label(gfx.say(result));
        }
    }

    pub(super) fn draw(&self, board: &Board, with_route: bool) {
        if let Some(difficulty) = &self.difficulty {
            for &cell in &difficulty.winning_starts {
                board.badge("ui/tick", cell, 0.3, Vec2::splat(-0.27));
            }
        }
        if with_route
            && let Some(Solution { route, .. }) = &self.solution
            && let Some(&start) = route.first()
        {
            let places: Vec<_> = route.iter().map(|&cell| board.geometry.centre(cell)).collect();
            board.path(&places, board.gfx.style.accent);
            board.dot(start, board.gfx.style.good);
        }
    }
}
