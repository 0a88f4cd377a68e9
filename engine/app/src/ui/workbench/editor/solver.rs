//! The slower measures of a painted level, taken off the main thread once its verdict is in.

use std::sync::Arc;

use cavein_host::design::{Difficulty, Study};
use cavein_host::session::Options;
use cavein_host::sim::{self, Request};
use cavein_host::{Pack, Progress};
use cavein_rules::{Budget, Cell, Message, Verdict};

const NODES: u64 = 8_000_000;

/// Beyond this many cells, each start is not tried and bots are not run.
const LARGEST_STUDIED: usize = 150;
const BOT_GAMES: u64 = 100;

#[derive(Default)]
pub(super) struct Trials {
    pub(super) starts: usize,
    pub(super) winning_starts: Vec<Cell>,
    /// How each bot fared.
    pub(super) bots: Vec<Message>,
}

pub(super) enum Measure {
    Difficulty(Option<Difficulty>),
    Trials(Trials),
}

pub(super) fn try_starts_and_bots(pack: &Arc<Pack>, options: &Options, study: &Study, progress: &Progress) -> Trials {
    if study.start.view(false).grid.area() > LARGEST_STUDIED {
        return Trials::default();
    }
    let starts = study.start.starts(&mut Budget::nodes(NODES).until(progress.cancelled.clone()));
    let winning = starts.iter().filter(|(_, verdict)| matches!(verdict, Verdict::Winnable(_)));
    let mut bots = Vec::new();
    for bot in ["careful", "random"] {
        let request = Request {
            options: options.clone(),
            games: BOT_GAMES,
            bot: Some(bot.into()),
            threads: 1,
            first_level_only: true,
            dialogue: false,
        };
        let progress = Progress { cancelled: progress.cancelled.clone(), ..Progress::default() };
        if let Ok(report) = sim::simulate(pack, &request, &progress)
            && let Some(level) = report.levels.first()
        {
            let wins = (level.completed.value * BOT_GAMES as f64).round();
            bots.push(Message::new("bench.bot_wins").with("bot", bot).with("wins", wins).with("games", BOT_GAMES));
        }
    }
    Trials { starts: starts.len(), winning_starts: winning.map(|(cell, _)| *cell).collect(), bots }
}
