//! What the solver makes of the canvas: whether it can be won, from where, by what route, and how hard it is.

use std::sync::Arc;

use cavein_host::Pack;
use cavein_host::session::{Options, Session};
use cavein_host::sim::{self, Progress, Request};
use cavein_rules::{Budget, Cell, Message, Verdict};
use egui::{RichText, Ui, Vec2};

use crate::ui::board::Board;
use crate::ui::kit::job::Job;
use crate::ui::shell::Shell;

const NODES: u64 = 8_000_000;

/// Beyond this many cells, each start is not tried and bots are not run.
const LARGEST_STUDIED: usize = 150;
const BOT_GAMES: u64 = 100;

struct Solution {
    verdict: Result<Verdict, String>,
    route: Vec<Cell>,
}

struct Study {
    starts: Vec<(Cell, Verdict)>,
    bots: Vec<Message>,
}

#[derive(Default)]
pub(super) struct Appraisal {
    /// What the results are about.
    subject: Option<(Options, Arc<Pack>)>,
    solving: Option<Job<Solution>>,
    solution: Option<Solution>,
    /// The slower part, begun once the verdict is in.
    studying: Option<Job<Option<Study>>>,
    study: Option<Study>,
}

impl Appraisal {
    pub(super) fn is_busy(&self) -> bool {
        self.solving.is_some() || self.studying.is_some()
    }

    pub(super) fn keep_up_with(&mut self, options: Options, shell: &mut Shell) {
        let pack = shell.pack.clone();
        if !self.subject.as_ref().is_some_and(|(known, earlier)| *known == options && Arc::ptr_eq(earlier, &pack)) {
            let subject = Some((options.clone(), pack.clone()));
            *self = Self {
                subject,
                solving: Some(Job::start(move |progress| solve_once(pack, options, progress))),
                ..Self::default()
            };
            shell.keep_moving();
        } else if let Some(solution) = shell.finish(&mut self.solving) {
            self.studying = matches!(solution.verdict, Ok(Verdict::Winnable(_)))
                .then(|| Job::start(move |progress| study(pack, options, progress)));
            self.solution = Some(solution);
            shell.keep_moving();
        } else if let Some(study) = shell.finish(&mut self.studying) {
            self.study = study;
            shell.keep_moving();
        }
    }

    pub(super) fn show(&self, ui: &mut Ui, shell: &Shell) {
        let (message, colour) = match self.solution.as_ref().map(|solution| &solution.verdict) {
            None => (Message::new("play.thinking"), shell.look.faint),
            Some(Ok(Verdict::Winnable(_))) => (Message::new("bench.winnable"), shell.look.good),
            Some(Ok(Verdict::Impossible)) => (Message::new("bench.impossible"), shell.look.bad),
            Some(Ok(Verdict::Unknown)) => (Message::new("bench.unknown"), shell.look.accent),
            Some(Err(cause)) => (Message::new("bench.unplayable").with("cause", cause), shell.look.bad),
        };
        ui.label(RichText::new(shell.say(&message)).font(shell.look.heading(19.0)).color(colour));
        if let Some(Ok(Verdict::Winnable(moves))) = self
            .solution
            .as_ref()
            .map(|solution| &solution.verdict)
            .filter(|_| self.solution.iter().any(|solution| solution.route.len() > 1))
        {
            ui.label(shell.say(&Message::new("bench.route_length").with("moves", moves.len())));
        }
        let Some(study) = &self.study else { return };
        if !study.starts.is_empty() {
            let winning = study.starts.iter().filter(|(_, verdict)| matches!(verdict, Verdict::Winnable(_))).count();
            ui.label(
                shell.say(&Message::new("bench.starts").with("winning", winning).with("squares", study.starts.len())),
            );
        }
        study.bots.iter().for_each(|result| drop(ui.label(shell.say(result))));
    }

    pub(super) fn draw(&self, board: &Board, shell: &mut Shell, with_route: bool) {
        for (cell, _) in self
            .study
            .iter()
            .flat_map(|study| &study.starts)
            .filter(|(_, verdict)| matches!(verdict, Verdict::Winnable(_)))
        {
            board.badge(shell, "ui/tick", *cell, 0.3, Vec2::splat(-0.27));
        }
        if let Some(route) =
            self.solution.as_ref().map(|solution| &solution.route).filter(|route| with_route && !route.is_empty())
        {
            board.path(
                shell,
                &route.iter().map(|&cell| board.geometry.centre(cell)).collect::<Vec<_>>(),
                shell.look.accent,
            );
            board.dot(shell, route[0], shell.look.good);
        }
    }
}

fn solve_once(pack: Arc<Pack>, options: Options, progress: &cavein_host::Progress) -> Solution {
    let session = match Session::deal(pack, options, progress) {
        Ok(session) => session,
        Err(why) => return Solution { verdict: Err(why.to_string()), route: Vec::new() },
    };
    let (mut position, seed) = (session.position().clone(), session.options().seed);
    let verdict = position.solve(seed, &mut Budget::nodes(NODES).until(progress.cancelled.clone()));
    let moves = if let Verdict::Winnable(moves) = &verdict { moves.as_slice() } else { &[] };
    // Moves that name cells are the route. Otherwise it is the track of whichever piece moves last in each.
    let route = moves.iter().map(|wish| wish.parse().ok()).collect::<Option<Vec<Cell>>>().unwrap_or_else(|| {
        let outcomes = moves.iter().map_while(|wish| {
            position
                .apply(&position.decide(wish, seed).ok()?)
                .ok()
                .inspect(|outcome| position = outcome.position.clone())
        });
        let mut track: Vec<Cell> = outcomes
            .filter_map(|outcome| outcome.events.into_iter().rfind(|event| event.piece.is_some()))
            .flat_map(|event| [event.from, event.at])
            .flatten()
            .collect();
        track.dedup();
        track
    });
    Solution { verdict: Ok(verdict), route }
}

fn study(pack: Arc<Pack>, options: Options, progress: &cavein_host::Progress) -> Option<Study> {
    let cancelled = &progress.cancelled;
    let session = Session::deal(pack.clone(), options.clone(), progress)
        .ok()
        .filter(|session| session.position().view(false).grid.area() <= LARGEST_STUDIED)?;
    let starts = session.position().starts(&mut Budget::nodes(NODES).until(cancelled.clone()));
    let bots = ["careful", "random"].into_iter().filter_map(|bot| {
        let request = Request {
            options: options.clone(),
            games: BOT_GAMES,
            bot: Some(bot.into()),
            threads: 1,
            first_level_only: true,
        };
        let report =
            sim::simulate(&pack, &request, &Progress { cancelled: cancelled.clone(), ..Progress::default() }).ok()?;
        Some(
            Message::new("bench.bot_wins")
                .with("bot", bot)
                .with("wins", (report.levels.first()?.completed.value * BOT_GAMES as f64).round())
                .with("games", BOT_GAMES),
        )
    });
    Some(Study { starts, bots: bots.collect() })
}
