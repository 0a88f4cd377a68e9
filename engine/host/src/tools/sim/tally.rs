//! Running totals. They are whole numbers, so the order in which games are added cannot change them.

use std::collections::{BTreeMap, BTreeSet};

use cavein_rules::{Move, Seed};
use serde::Serialize;

use crate::problem::Problem;

const PROBLEMS_KEPT: usize = 5;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    Completed,
    /// Stuck, lost or drawn.
    Stuck,
    /// The bot ran out of moves.
    GaveUp,
}

#[derive(Clone, Copy)]
pub(super) struct Stage {
    pub(super) number: u32,
    pub(super) ending: Ending,
    pub(super) moves: i64,
    pub(super) points: i64,
    pub(super) powers: i64,
}

#[derive(Default)]
pub(super) struct Played {
    pub(super) stages: Vec<Stage>,
    /// Everyone's, as recorded.
    pub(super) moves: Vec<Move>,
    /// Some move did nothing but begin a round.
    pub(super) has_rounds: bool,
    pub(super) won: bool,
    pub(super) score: i64,
    pub(super) problems: Vec<Problem>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Sample {
    pub(super) count: u64,
    pub(super) sum: i128,
    pub(super) squares: i128,
}

impl Sample {
    fn of(value: impl Into<i128>) -> Self {
        let value = value.into();
        Self { count: 1, sum: value, squares: value * value }
    }

    fn merge(&mut self, other: Self) {
        *self = Self {
            count: self.count + other.count,
            sum: self.sum + other.sum,
            squares: self.squares.saturating_add(other.squares),
        };
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Record {
    HighestScore,
    ShortestWin,
    LongestGame,
    QuickestDefeat,
    LatestDefeat,
}

#[derive(Clone, Default)]
pub(super) struct Tally {
    /// Won, and the final score.
    pub(super) games: [Sample; 2],
    /// Completed, stuck, gave up, moves, points and powers.
    pub(super) stages: BTreeMap<u32, [Sample; 6]>,
    /// The lowest key for each record, with the lowest seed that has it and the figure to show.
    pub(super) records: BTreeMap<Record, (i64, Seed, i64)>,
    pub(super) problems: BTreeSet<Problem>,
}

impl Tally {
    pub(super) fn add(&mut self, seed: Seed, game: Played) {
        let stage = |stage: &Stage| {
            let [completed, stuck, gave_up] =
                [Ending::Completed, Ending::Stuck, Ending::GaveUp].map(|ending| Sample::of(stage.ending == ending));
            (
                stage.number,
                [
                    completed,
                    stuck,
                    gave_up,
                    Sample::of(stage.moves),
                    Sample::of(stage.points),
                    Sample::of(stage.powers),
                ],
            )
        };
        let moves: i64 = game.stages.iter().map(|stage| stage.moves).sum();
        let reached = game.stages.last().map_or(0, |stage| i64::from(stage.number));
        let records = [
            (Record::HighestScore, game.score != 0, game.score.saturating_neg(), game.score),
            (Record::ShortestWin, game.won, moves, moves),
            (Record::LongestGame, true, -moves, moves),
            (Record::QuickestDefeat, !game.won, moves, moves),
            (Record::LatestDefeat, !game.won && reached > 1, -reached, reached),
        ];
        let one = Self {
            games: [Sample::of(game.won), Sample::of(game.score)],
            stages: game.stages.iter().map(stage).collect(),
            records: records
                .into_iter()
                .filter(|entry| entry.1)
                .map(|(record, _, key, figure)| (record, (key, seed, figure)))
                .collect(),
            problems: game.problems.into_iter().collect(),
        };
        *self = std::mem::take(self).merged(one);
    }

    fn merged(mut self, other: Self) -> Self {
        for (sample, more) in self.games.iter_mut().zip(other.games) {
            sample.merge(more);
        }
        for (number, samples) in other.stages {
            let stage = self.stages.entry(number).or_default();
            for (sample, more) in stage.iter_mut().zip(samples) {
                sample.merge(more);
            }
        }
        for (record, entry) in other.records {
            self.records.entry(record).and_modify(|best| *best = entry.min(*best)).or_insert(entry);
        }
        self.problems.extend(other.problems);
        while self.problems.len() > PROBLEMS_KEPT {
            self.problems.pop_last();
        }
        self
    }
}
