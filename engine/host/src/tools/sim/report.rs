//! A simulation's results, with 95% confidence intervals.

use cavein_rules::Seed;
use indexmap::IndexMap;
use serde::Serialize;

use super::Hearing;
use super::tally::{Sample, Tally};
use crate::pack::GameContent;

const Z: f64 = 1.96;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// Wilson's interval, which stays honest near 0 and 1.
    fn rate(sample: Sample) -> Self {
        let count = sample.count.max(1) as f64;
        let value = sample.sum as f64 / count;
        let centre = value + Z * Z / (2.0 * count);
        let spread = Z * (value * (1.0 - value) / count + Z * Z / (4.0 * count * count)).sqrt();
        let bound = |bound: f64| (bound / (1.0 + Z * Z / count)).clamp(0.0, 1.0);
        Self { value, low: bound(centre - spread).min(value), high: bound(centre + spread).max(value) }
    }

    fn mean(sample: Sample) -> Self {
        let count = sample.count.max(1) as f64;
        let value = sample.sum as f64 / count;
        let variance = (sample.squares as f64 - count * value * value).max(0.0) / (count - 1.0).max(1.0);
        let spread = Z * (variance / count).sqrt();
        Self { value, low: value - spread, high: value + spread }
    }

    /// The mean of something that cannot be negative.
    fn count(sample: Sample) -> Self {
        let mean = Self::mean(sample);
        Self { low: mean.low.max(0.0), ..mean }
    }

    /// The change from `before`, by Newcombe's method. It treats the two as independent, which errs on the wide side.
    pub fn change_from(self, before: Self) -> Self {
        let value = self.value - before.value;
        Self {
            value,
            low: value - (self.value - self.low).hypot(before.high - before.value),
            high: value + (self.high - self.value).hypot(before.value - before.low),
        }
    }
}

/// One level or round, over the games that reached it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct StageReport {
    pub level: u32,
    pub reached: u64,
    pub completed: Estimate,
    pub stuck: Estimate,
    pub gave_up: Estimate,
    pub moves: Estimate,
    /// Points gained on it.
    pub score: Estimate,
    pub powers: Estimate,
}

/// A seed worth opening.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Notable {
    pub reason: String,
    pub seed: u64,
    /// The score, the number of moves, or the level, as `reason` suggests.
    pub figure: i64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    pub game: String,
    /// It goes down through numbered levels, on which one gets stuck, rather than round by round.
    #[serde(skip)]
    pub has_levels: bool,
    /// Its `powers` can be other than zero.
    #[serde(skip)]
    pub has_actions: bool,
    pub bot: String,
    pub games: u64,
    pub first_seed: u64,
    pub won: Estimate,
    pub score: Estimate,
    pub levels: Vec<StageReport>,
    pub seeds: Vec<Notable>,
    /// How scripts failed. Each failure was replaced by a random legal move.
    pub problems: Vec<String>,
    /// By id, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lines: Option<IndexMap<String, Hearing>>,
}

impl Report {
    pub(super) fn new(content: &GameContent, bot: &str, first_seed: Seed, tally: Tally) -> Self {
        let stage = |(level, [completed, stuck, gave_up, moves, points, powers]): (u32, [Sample; 6])| StageReport {
            level,
            reached: completed.count,
            completed: Estimate::rate(completed),
            stuck: Estimate::rate(stuck),
            gave_up: Estimate::rate(gave_up),
            moves: Estimate::count(moves),
            score: Estimate::mean(points),
            powers: Estimate::count(powers),
        };
        let notable = |(record, (_, Seed(seed), figure))| Notable {
            reason: serde_json::json!(record).as_str().unwrap_or_default().into(),
            seed,
            figure,
        };
        Self {
            game: content.id.clone(),
            has_levels: content.features.levels.is_some(),
            has_actions: !content.features.actions.is_empty(),
            bot: bot.into(),
            games: tally.games[0].count,
            first_seed: first_seed.0,
            won: Estimate::rate(tally.games[0]),
            score: Estimate::mean(tally.games[1]),
            levels: tally.stages.into_iter().map(stage).collect(),
            seeds: tally.records.into_iter().map(notable).collect(),
            problems: tally.problems.iter().map(ToString::to_string).collect(),
            lines: None,
        }
    }
}
