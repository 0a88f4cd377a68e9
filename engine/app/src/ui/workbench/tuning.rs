//! The tuning panel: the seed and level, the difficulty curve before and after, and the rules' figures.

use std::sync::Arc;

use cavein_host::session::{Options, Session, Unplayable};
use cavein_host::sim::{self, Report, Request};
use cavein_host::{Pack, Problem};
use cavein_rules::{Message, Seed};
use egui::Ui;

use super::chart;
use super::context::Context;
use super::knobs::Knobs;
use crate::ui::action::{Action, poll_job};
use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::job::Job;

const QUICK_GAMES: u64 = 100;

#[derive(Default)]
pub(super) struct Tuning {
    /// New Game keeps the seed.
    pub(super) pinned: bool,
    knobs: Knobs,
    /// The content that "before" means: as it was when this panel was first shown, or when last asked.
    baseline: Option<Arc<Pack>>,
    simulating: Option<Job<Result<Vec<Report>, Unplayable>>>,
    /// Before and after, or only one if nothing has changed.
    reports: Vec<Report>,
}

impl Tuning {
    pub(super) fn is_busy(&self) -> bool {
        self.simulating.is_some()
    }

    pub(super) fn show(&mut self, ui: &mut Ui, cx: &mut Context, session: &Session, errors: Vec<Problem>) {
        self.seed_and_level(ui, cx.gfx, session, &mut cx.actions);
        ui.separator();
        self.simulation(ui, cx.gfx, session, &mut cx.actions);
        ui.separator();
        self.knobs.show(ui, cx, session.content(), errors);
    }

    fn seed_and_level(&mut self, ui: &mut Ui, gfx: &Gfx, session: &Session, actions: &mut Vec<Action>) {
        let options = Options { daily: None, ..session.options().clone() };
        let depth = session.content().depth();
        let level = if depth > 1 { session.position().stage() } else { 1 };
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.pinned, gfx.say(&Message::new("bench.pin_seed").with("seed", options.seed.0)));
            if gfx.small_button(ui, "bench.reroll") {
                actions.push(Action::start(Options { level, ..options.again() }));
            }
        });
        if depth > 1
            && let Some(step) = gfx.row(ui, "bench.jump", |ui| gfx.stepper(ui, &level.to_string(), 40.0))
        {
            let level = level.saturating_add_signed(step as i32).clamp(1, depth);
            actions.push(Action::start(Options { level, layout: None, sketch: None, ..options }));
        }
    }

    fn simulation(&mut self, ui: &mut Ui, gfx: &Gfx, session: &Session, actions: &mut Vec<Action>) {
        let baseline = self.baseline.get_or_insert_with(|| gfx.pack.clone()).clone();
        let labels =
            [gfx.say(&Message::new("bench.simulate").with("games", QUICK_GAMES)), gfx.text("bench.new_baseline")];
        match gfx.choice(ui, &labels, Some(0)) {
            Some(0) => {
                let mut packs = vec![baseline, gfx.pack.clone()];
                packs.dedup_by(|a, b| Arc::ptr_eq(a, b));
                let options = Options { level: 1, ..session.options().as_filed(session.content()).with_seed(Seed(1)) };
                let threads = std::thread::available_parallelism().map_or(1, usize::from);
                let request = Request {
                    options,
                    games: QUICK_GAMES,
                    bot: None,
                    threads,
                    first_level_only: false,
                    dialogue: false,
                };
                self.simulating = Some(Job::start(move |progress| {
                    packs.iter().map(|pack| sim::simulate(pack, &request, progress)).collect()
                }));
            }
            Some(_) => {
                self.baseline = None;
                self.reports.clear();
            }
            None => {}
        }
        match poll_job(&mut self.simulating, gfx, actions) {
            Some(Ok(reports)) => self.reports = reports,
            Some(Err(why)) => actions.push(Action::Warn(Message::new("set_up.cannot_start").with("cause", why))),
            None => {}
        }
        if let Some(job) = &self.simulating {
            gfx.progress_bar(ui, job.part_done());
            if gfx.small_button(ui, "button.cancel") {
                self.simulating = None;
            }
        }
        if !self.reports.is_empty() {
            chart::show(ui, gfx, &self.reports);
        }
    }
}
