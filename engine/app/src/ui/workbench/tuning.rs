//! The tuning panel: the seed and level, the difficulty curve before and after, and the rules' figures.

use std::sync::{Arc, Mutex, PoisonError};

use cavein_host::session::{Options, Session, Unplayable};
use cavein_host::sim::{self, Request};
use cavein_host::{Pack, Problem};
use cavein_rules::{Message, Seed};
use egui::Ui;

use super::chart::{self, Curves};
use super::context::Context;
use super::knobs::Knobs;
use crate::ui::action::{Action, poll_job};
use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::job::Job;
use crate::ui::kit::widgets::Button;

const QUICK_GAMES: u64 = 100;

#[derive(Default)]
pub(super) struct Tuning {
    /// New Game keeps the seed.
    pub(super) pinned: bool,
    knobs: Knobs,
    /// The content that "before" means: as it was when this panel was first shown, or when last asked.
    baseline: Option<Arc<Pack>>,
    simulating: Option<Job<Result<(), Unplayable>>>,
    /// Before and after, or only one if nothing has changed. The job fills them in as it runs.
    reports: Arc<Mutex<Curves>>,
}

impl Tuning {
    pub(super) fn is_busy(&self) -> bool {
        self.simulating.is_some()
    }

    /// Gives the id of a level's layout, if the designer has asked to paint it.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut Context,
        session: &Session,
        errors: Vec<Problem>,
    ) -> Option<String> {
        self.seed_and_level(ui, cx.gfx, session, &mut cx.actions);
        ui.separator();
        self.simulation(ui, cx.gfx, session, &mut cx.actions);
        ui.separator();
        self.knobs.show(ui, cx, session.content(), errors)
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
        let simulate = gfx.say(&Message::new("bench.simulate").with("games", QUICK_GAMES));
        let first = if self.simulating.is_some() { gfx.text("bench.suggest.stop") } else { simulate };
        let pressed = ui.columns(2, |columns| {
            let labels = [first, gfx.text("bench.new_baseline")];
            let press = |(at, (ui, label)): (usize, (&mut Ui, &String))| {
                let button =
                    Button { small: true, main: at == 0, width: Some(ui.available_width()), ..Button::new(label) };
                button.show(ui, gfx).clicked().then_some(at)
            };
            columns.iter_mut().zip(&labels).enumerate().filter_map(press).last()
        });
        match pressed {
            Some(0) if self.simulating.is_some() => self.simulating = None,
            Some(0) => {
                let now = gfx.pack.clone();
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
                self.reports = Arc::default();
                let reports = self.reports.clone();
                self.simulating = Some(Job::start(move |progress| {
                    let curves = || reports.lock().unwrap_or_else(PoisonError::into_inner);
                    sim::simulate_watched(&now, &request, progress, Some(&|report| curves().now = Some(report)))?;
                    if !Arc::ptr_eq(&baseline, &now) {
                        let watch = |report| curves().before = Some(report);
                        sim::simulate_watched(&baseline, &request, progress, Some(&watch))?;
                    }
                    Ok(())
                }));
            }
            Some(_) => {
                self.baseline = None;
                self.simulating = None;
                self.reports = Arc::default();
            }
            None => {}
        }
        if let Some(Err(why)) = poll_job(&mut self.simulating, gfx, actions) {
            actions.push(Action::Warn(Message::new("set_up.cannot_start").with("cause", why)));
        }
        if self.simulating.is_some() {
            gfx.redraw_in(0.1);
        }
        chart::show(ui, gfx, &self.reports.lock().unwrap_or_else(PoisonError::into_inner), session.content().depth());
    }
}
