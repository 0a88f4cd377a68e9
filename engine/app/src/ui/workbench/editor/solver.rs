//! The searches and simulations that are run on a painted level, off the main thread.

use std::sync::Arc;

use cavein_host::session::{Options, Session};
use cavein_host::sim::{self, Request};
use cavein_host::{Pack, Progress};
use cavein_rules::{Budget, Cell, Message, Move, Verdict};

const NODES: u64 = 8_000_000;

/// Beyond this many cells, each start is not tried and bots are not run.
const LARGEST_STUDIED: usize = 150;
const BOT_GAMES: u64 = 100;

pub(super) struct Solution {
    pub(super) verdict: Result<Verdict, String>,
    pub(super) route: Vec<Cell>,
}

pub(super) struct Difficulty {
    pub(super) starts: usize,
    pub(super) winning_starts: Vec<Cell>,
    /// How each bot fared.
    pub(super) bots: Vec<Message>,
}

pub(super) fn solve(pack: Arc<Pack>, options: Options, progress: &Progress) -> Solution {
    let session = match Session::deal(pack, options, progress) {
        Ok(session) => session,
        Err(why) => return Solution { verdict: Err(why.to_string()), route: Vec::new() },
    };
    let mut budget = Budget::nodes(NODES).until(progress.cancelled.clone());
    let verdict = session.position().solve(session.options().seed, &mut budget);
    let route = match &verdict {
        Verdict::Winnable(moves) => route(&session, moves),
        _ => Vec::new(),
    };
    Solution { verdict: Ok(verdict), route }
}

/// Moves that name cells are the route. Otherwise it is the track of whichever piece moves last in each.
fn route(session: &Session, moves: &[Move]) -> Vec<Cell> {
    if let Some(cells) = moves.iter().map(|wish| wish.parse().ok()).collect() {
        return cells;
    }
    let mut position = session.position().clone();
    let mut track = Vec::new();
    for wish in moves {
        let Ok(recorded) = position.decide(wish, session.options().seed) else { break };
        let Ok(outcome) = position.apply(&recorded) else { break };
        if let Some(event) = outcome.events.iter().rfind(|event| event.piece.is_some()) {
            track.extend([event.from, event.at].into_iter().flatten());
        }
        position = outcome.position;
    }
    track.dedup();
    track
}

pub(super) fn measure_difficulty(pack: Arc<Pack>, options: Options, progress: &Progress) -> Option<Difficulty> {
    let session = Session::deal(pack.clone(), options.clone(), progress).ok()?;
    if session.position().view(false).grid.area() > LARGEST_STUDIED {
        return None;
    }
    let starts = session.position().starts(&mut Budget::nodes(NODES).until(progress.cancelled.clone()));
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
        if let Ok(report) = sim::simulate(&pack, &request, &progress)
            && let Some(level) = report.levels.first()
        {
            let wins = (level.completed.value * BOT_GAMES as f64).round();
            bots.push(Message::new("bench.bot_wins").with("bot", bot).with("wins", wins).with("games", BOT_GAMES));
        }
    }
    Some(Difficulty { starts: starts.len(), winning_starts: winning.map(|(cell, _)| *cell).collect(), bots })
}
