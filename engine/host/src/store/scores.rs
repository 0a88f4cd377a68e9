//! scores.toml: the high scores, which boards have been cleared, and the player's statistics.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Deed, GameRecord};
use crate::files::envelope::Stored;
use crate::session::{Standing, today};

const PLACES: usize = 5;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Scores {
    /// By game and board, such as `GAME/classic`, or by game and numbered level, such as `GAME/#2`.
    cleared: BTreeMap<String, Clearing>,
    /// The daily tables whose game has been played with help.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    helped: BTreeSet<String>,
    /// Best first, by game, rule set and, for a daily game, date.
    tables: BTreeMap<String, Vec<Score>>,
    /// By game.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    records: BTreeMap<String, GameRecord>,
}

impl Stored for Scores {
    const FORMAT: &str = "cavein scores";
    const VERSION: u32 = 1;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub name: String,
    pub score: i64,
    /// The round or level reached.
    pub stage: u32,
    pub date: String,
    pub seed: cavein_rules::Seed,
    session: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Clearing {
    Assisted,
    Unaided,
}

impl Scores {
    pub fn tables(&self) -> &BTreeMap<String, Vec<Score>> {
        &self.tables
    }

    /// A game that is continued holds one place, with its best score.
    pub fn qualifies(&self, standing: &Standing) -> bool {
        let table = self.tables.get(&standing.table).map_or(&[][..], Vec::as_slice);
        let at_least_as_good = || table.iter().filter(|entry| entry.score >= standing.score);
        at_least_as_good().count() < PLACES && at_least_as_good().all(|entry| entry.session != standing.session)
    }

    pub fn enter(&mut self, standing: &Standing, name: &str) {
        if !self.qualifies(standing) {
            return;
        }
        let table = self.tables.entry(standing.table.clone()).or_default();
        table.retain(|entry| entry.session != standing.session);
        let Standing { score, stage, seed, session, .. } = standing.clone();
        table.push(Score {
            name: name.trim().into(),
            score,
            stage,
            date: today(),
            seed: cavein_rules::Seed(seed),
            session,
        });
        table.sort_by_key(|entry| std::cmp::Reverse(entry.score));
        table.truncate(PLACES);
    }

    pub fn record(&self, game: &str) -> Option<&GameRecord> {
        self.records.get(game)
    }

    pub fn add_deed(&mut self, game: &str, deed: &Deed) {
        self.records.entry(game.into()).or_default().add(deed);
    }

    /// Whether an entry of a daily table was its player's first attempt at that day's game.
    pub fn is_first_attempt(&self, table: &str, entry: &Score) -> bool {
        let [game, _, date] = table.split('/').collect::<Vec<_>>()[..] else { return false };
        self.record(game).is_some_and(|record| record.is_first_attempt(date, &entry.session))
    }

    pub fn was_helped(&self, table: &str) -> bool {
        self.helped.contains(table)
    }

    pub fn note_help(&mut self, table: &str) {
        self.helped.insert(table.into());
    }

    /// What a numbered level is recorded as, among the ids of layouts.
    pub fn numbered_level(number: u32) -> String {
        format!("#{number}")
    }

    pub fn clearing(&self, game: &str, layout: &str) -> Option<Clearing> {
        self.cleared.get(&format!("{game}/{layout}")).copied()
    }

    pub fn clear(&mut self, game: &str, layout: &str, how: Clearing) {
        let best = self.cleared.entry(format!("{game}/{layout}")).or_insert(how);
        *best = how.max(*best);
    }
}
