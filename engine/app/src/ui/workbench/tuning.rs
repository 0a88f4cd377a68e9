//! The tuning panel: the rules' figures, the seed and level, and the difficulty curve before and after.

use std::sync::Arc;

use cavein_host::editing::{Knob, KnobValue, knobs};
use cavein_host::session::{Options, Session, Unplayable};
use cavein_host::sim::{self, Report, Request as Simulation};
use cavein_host::{Pack, Problem};
use cavein_rules::{Message, Seed};
use egui::{Align2, FontId, Rect, Sense, Stroke, Ui, pos2, vec2};

use crate::ui::kit::job::Job;
use crate::ui::shell::{Next, Request, Shell};

const QUICK_GAMES: u64 = 100;

#[derive(Default)]
pub(super) struct Tuning {
    /// New Game keeps the seed.
    pub(super) pinned: bool,
    /// The figures as shown, which run ahead of the files while one is dragged, and the pack that they came from.
    knobs: Option<(Vec<Knob>, Arc<Pack>)>,
    /// What was wrong with the files when the figures were read. A save that fails to load changes only this.
    errors: Vec<Problem>,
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

    pub(super) fn show(&mut self, ui: &mut Ui, shell: &mut Shell, session: &Session) {
        self.seed_and_level(ui, shell, session);
        ui.separator();
        self.simulation(ui, shell, session);
        ui.separator();
        let errors = shell.library.errors();
        self.knobs.take_if(|(_, pack)| !Arc::ptr_eq(pack, &shell.pack) || errors != self.errors);
        self.errors = errors;
        let (knobs, _) = self
            .knobs
            .get_or_insert_with(|| (knobs(&shell.pack, session.content(), shell.writer.as_mut()), shell.pack.clone()));
        let mut failed = false;
        // Tables of one kind, such as the levels, share a grid; everything else is a list.
        for group in knobs.chunk_by_mut(|a, b| {
            a.file == b.file && a.keys.len() == b.keys.len() && (a.keys.len() == 1 || a.keys[0] == b.keys[0])
        }) {
            let is_grid = group[0].keys.len() == 3;
            let mut columns: Vec<String> = Vec::new();
            for knob in group.iter().filter(|_| is_grid) {
                columns.extend((!columns.contains(&knob.keys[2])).then(|| knob.keys[2].clone()));
            }
            egui::Grid::new((&group[0].file, &group[0].keys)).spacing([8.0, 4.0]).show(ui, |ui| {
                if is_grid {
                    [&group[0].keys[0]]
                        .into_iter()
                        .chain(&columns)
                        .for_each(|name| drop(ui.label(egui::RichText::new(name).color(shell.look.faint))));
                    ui.end_row();
                }
                for row in group.chunk_by_mut(|a, b| is_grid && a.keys[1] == b.keys[1]) {
                    ui.label(if is_grid { row[0].keys[1].clone() } else { row[0].keys.join(".") })
                        .on_hover_text(&row[0].help);
                    for column in columns.iter().map(Some).chain((!is_grid).then_some(None)) {
                        match row.iter_mut().find(|knob| knob.keys.get(2) == column || !is_grid) {
                            Some(knob) => {
                                failed |= turn(ui, knob) && !super::write(shell, &knob.file, &[knob.change()], None)
                            }
                            None => drop(ui.label("")),
                        }
                    }
                    ui.end_row();
                }
            });
        }
        self.knobs.take_if(|_| failed);
    }

    fn seed_and_level(&mut self, ui: &mut Ui, shell: &mut Shell, session: &Session) {
        let options = Options { daily: None, ..session.options().clone() };
        let (depth, level) =
            (session.content().depth(), if session.content().depth() > 1 { session.position().stage() } else { 1 });
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.pinned, shell.say(&Message::new("bench.pin_seed").with("seed", options.seed.0)));
            if shell.small_button(ui, "bench.reroll") {
                shell.ask(Request::Leave(Next::Start(Options { level, ..options.again() })));
            }
        });
        let step = (depth > 1)
            .then(|| shell.row(ui, "bench.jump", |ui, shell| shell.stepper(ui, &level.to_string(), 40.0)))
            .flatten();
        if let Some(level) = step.map(|step| level.saturating_add_signed(step as i32).clamp(1, depth)) {
            shell.ask(Request::Leave(Next::Start(Options { level, layout: None, sketch: None, ..options })));
        }
    }

    fn simulation(&mut self, ui: &mut Ui, shell: &mut Shell, session: &Session) {
        let baseline = self.baseline.get_or_insert_with(|| shell.pack.clone()).clone();
        let labels =
            [shell.say(&Message::new("bench.simulate").with("games", QUICK_GAMES)), shell.text("bench.new_baseline")];
        match shell.choice(ui, &labels, Some(0)) {
            Some(0) => {
                let packs = if Arc::ptr_eq(&baseline, &shell.pack) {
                    vec![baseline]
                } else {
                    vec![baseline, shell.pack.clone()]
                };
                let options = Options { level: 1, ..session.options().as_filed(session.content()).with_seed(Seed(1)) };
                let threads = std::thread::available_parallelism().map_or(1, usize::from);
                let request = Simulation { options, games: QUICK_GAMES, bot: None, threads, first_level_only: false };
                self.simulating = Some(Job::start(move |progress| {
                    packs.iter().map(|pack| sim::simulate(pack, &request, progress)).collect()
                }));
            }
            Some(_) => (self.baseline, self.reports) = (None, Vec::new()),
            None => {}
        }
        match shell.finish(&mut self.simulating) {
            Some(Ok(reports)) => self.reports = reports,
            Some(Err(why)) => shell.warn(&Message::new("set_up.cannot_start").with("cause", why)),
            None => {}
        }
        if let Some(job) = &self.simulating {
            shell.progress_bar(ui, job.part_done());
            if shell.small_button(ui, "button.cancel") {
                self.simulating = None;
            }
        }
        if !self.reports.is_empty() {
            chart(ui, shell, &self.reports);
        }
    }
}

/// True once the designer has changed it, and it should be written.
fn turn(ui: &mut Ui, knob: &mut Knob) -> bool {
    let before = knob.value.clone();
    let response = match &mut knob.value {
        KnobValue::Switch(on) => ui.checkbox(on, ""),
        KnobValue::Number { value, range, whole } => {
            let speed = if *whole && ui.input(|input| !input.pointer.any_down()) {
                1.0
            } else if !*whole && *range.end() <= 1.0 {
                0.01
            } else {
                0.1
            };
            // Showing a figure must neither round it nor bring it into range, or that would be written.
            let field = egui::DragValue::new(value)
                .range(range.clone())
                .clamp_existing_to_range(false)
                .speed(speed)
                .max_decimals(if *whole { 0 } else { 15 })
                .custom_formatter(|value, _| value.to_string())
                .update_while_editing(false);
            ui.add(field)
        }
    };
    let is_done = response.drag_stopped() || knob.value != before && !response.dragged();
    response.on_hover_text(&knob.help);
    is_done
}

/// Each level's rate of completion, with its interval. The earlier curve is dashed.
fn chart(ui: &mut Ui, shell: &Shell, reports: &[Report]) {
    let (look, (frame, _)) = (shell.look, ui.allocate_exact_size(vec2(ui.available_width(), 150.0), Sense::hover()));
    let (plot, painter, small) = (
        Rect::from_min_max(frame.min + vec2(40.0, 10.0), frame.max - vec2(8.0, 22.0)),
        ui.painter(),
        FontId::proportional(14.0),
    );
    painter.rect_filled(frame, 6.0, look.night);
    let levels = reports.iter().map(|report| report.levels.len()).max().unwrap_or(1);
    let place = |at: usize, rate: f64| plot.lerp_inside(vec2((at as f32 + 0.5) / levels as f32, 1.0 - rate as f32));
    for percent in [0, 50, 100] {
        let height = place(0, f64::from(percent) / 100.0).y;
        painter.hline(plot.x_range(), height, Stroke::new(1.0_f32, look.raised));
        painter.text(
            pos2(plot.left() - 4.0, height),
            Align2::RIGHT_CENTER,
            shell.say(&Message::new("settings.percent").with("value", percent)),
            small.clone(),
            look.faint,
        );
    }
    for at in (0..levels).step_by(levels / 12 + 1) {
        painter.text(place(at, 0.0) + vec2(0.0, 3.0), Align2::CENTER_TOP, at + 1, small.clone(), look.faint);
    }
    for (number, report) in reports.iter().enumerate() {
        let is_now = number + 1 == reports.len();
        let (stroke, nudge) = (
            Stroke::new(2.0_f32, if is_now { look.accent } else { look.faint }),
            vec2(if is_now { 0.0 } else { -4.0 }, 0.0),
        );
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
    for (report, id) in reports.iter().rev().zip(["bench.curve_now", "bench.curve_before"]) {
        shell.note(
            ui,
            shell.say(&Message::new(id).with("bot", &report.bot).with("wins", (report.won.value * 100.0).round())),
        );
    }
}
