//! A player's statistics for one game, and their days of its daily game. They are kept in scores.toml.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GameRecord {
    /// Games in which a move was made.
    pub played: u32,
    pub won: u32,
    /// Levels won, each time that one is, and the moves that won them.
    pub levels: u32,
    pub moves: u64,
    /// The fewest moves that have won each layout.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) best_moves: BTreeMap<String, u32>,
    /// By date, the id of the first game begun as that day's daily.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) first_attempts: BTreeMap<String, String>,
    /// The dates on which a level of that day's daily was won.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) days: BTreeSet<String>,
}

/// Something that the player has done in a game.
#[derive(Clone, Debug, PartialEq)]
pub enum Deed {
    /// `daily` is the date, if it is the day's own daily.
    Began {
        session: String,
        daily: Option<String>,
    },
    WonLevel {
        layout: Option<String>,
        moves: u32,
        daily: Option<String>,
    },
    WonGame,
}

impl GameRecord {
    pub(super) fn add(&mut self, deed: &Deed) {
        match deed.clone() {
            Deed::Began { session, daily } => {
                self.played = self.played.saturating_add(1);
                if let Some(date) = daily {
                    self.first_attempts.entry(date).or_insert(session);
                }
            }
            Deed::WonLevel { layout, moves, daily } => {
                self.levels = self.levels.saturating_add(1);
                self.moves = self.moves.saturating_add(moves.into());
                self.days.extend(daily);
                if let Some(layout) = layout {
                    let best = self.best_moves.entry(layout).or_insert(moves);
                    *best = moves.min(*best);
                }
            }
            Deed::WonGame => self.won = self.won.saturating_add(1),
        }
    }

    pub fn best_moves(&self, layout: &str) -> Option<u32> {
        self.best_moves.get(layout).copied()
    }

    pub fn is_first_attempt(&self, date: &str, session: &str) -> bool {
        self.first_attempts.get(date).is_some_and(|first| first == session)
    }

    /// The days in a row up to today. One that ended yesterday still stands, since today can yet be played.
    pub fn streak(&self, today: &str) -> u32 {
        let has = |day: &Date| self.days.contains(&day.to_string());
        let Ok(today) = today.parse::<Date>() else { return 0 };
        let last = Some(today).filter(has).or(today.yesterday().ok());
        std::iter::successors(last, |day| day.yesterday().ok()).take_while(has).count() as u32
    }

    pub fn longest_streak(&self) -> u32 {
        let (mut longest, mut run, mut last) = (0, 0, None);
        for day in self.days.iter().filter_map(|day| day.parse::<Date>().ok()) {
            run = if day.yesterday().ok() == last { run + 1 } else { 1 };
            longest = longest.max(run);
            last = Some(day);
        }
        longest
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_streak_counts_days_in_a_row_and_waits_for_today() {
        let mut record = GameRecord::default();
        for day in ["2030-01-01", "2030-01-02", "2030-01-03", "2030-02-28", "2030-03-01", "2030-03-01"] {
            record.add(&Deed::WonLevel { layout: None, moves: 1, daily: Some(day.into()) });
        }
        assert_eq!(["2030-03-01", "2030-03-02", "2030-03-03"].map(|today| record.streak(today)), [2, 2, 0]);
        assert_eq!(record.longest_streak(), 3);
    }

    #[test]
    fn the_first_attempt_and_the_fewest_moves_stand() {
        let mut record = GameRecord::default();
        for (session, moves) in [("one", 9), ("two", 7), ("three", 8)] {
            record.add(&Deed::Began { session: session.into(), daily: Some("2030-01-01".into()) });
            record.add(&Deed::WonLevel { layout: Some("hall".into()), moves, daily: None });
        }
        assert!(record.is_first_attempt("2030-01-01", "one") && !record.is_first_attempt("2030-01-01", "two"));
        assert_eq!((record.best_moves("hall"), record.played, record.moves), (Some(7), 3, 24));
    }
}
