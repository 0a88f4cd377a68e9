//! What a player chooses before a game begins, and why it may not.

use std::collections::BTreeMap;

use cavein_rules::map::MapError;
use cavein_rules::{Cell, Seed};
use serde::{Deserialize, Serialize};

use crate::problem::Problem;

/// Seeds that the engine picks stay below this, so that they are easy to read out and type.
const FRESH_SEEDS: u64 = 1_000_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    Solitaire,
    /// Or more.
    TwoPeople,
    AgainstComputer,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Options {
    pub game: String,
    pub seed: Seed,
    /// The player picked the seed, which bars the high scores.
    pub chosen_seed: bool,
    /// The id of a board, map or level, if not the usual one.
    pub layout: Option<String>,
    /// The numbered level to begin on.
    pub level: u32,
    /// The game's usual one, if none.
    pub mode: Option<Mode>,
    /// Those that people take, from 1 and in order, if not the mode's usual ones.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seats: Option<Vec<u8>>,
    /// The computer's usual one, if none.
    pub strength: Option<String>,
    /// The date of a daily game.
    pub daily: Option<String>,
    /// The first deal stands, whether or not it can be won.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub unchecked: bool,
    /// A map from the workbench that is not saved yet. It stands in for `layout`'s.
    pub sketch: Option<Sketch>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Sketch {
    pub map: String,
    /// Where each piece begins, by its key in the map's file.
    pub starts: BTreeMap<String, Cell>,
}

impl Sketch {
    /// A map that names no starts.
    pub(crate) fn of(map: String) -> Self {
        Self { map, starts: BTreeMap::new() }
    }
}

impl Options {
    /// The usual game, from a fresh seed.
    pub fn new(game: &str) -> Self {
        let seed = Seed(rand::random::<u64>() % FRESH_SEEDS);
        Self {
            game: game.into(),
            seed,
            chosen_seed: false,
            layout: None,
            level: 1,
            mode: None,
            seats: None,
            strength: None,
            daily: None,
            unchecked: false,
            sketch: None,
        }
    }

    pub fn with_seed(self, seed: Seed) -> Self {
        Self { seed, chosen_seed: true, ..self }
    }

    /// People take these seats, and the computer any others.
    pub fn with_seats(self, mut seats: Vec<u8>) -> Self {
        seats.sort();
        seats.dedup();
        let mode = if seats.len() > 1 { Mode::TwoPeople } else { Mode::AgainstComputer };
        Self { mode: Some(mode), seats: Some(seats), ..self }
    }

    /// The same choices, dealt afresh. A daily game stays the day's.
    pub fn again(&self) -> Self {
        if self.daily.is_some() {
            self.clone()
        } else {
            Self { seed: Self::new("").seed, chosen_seed: false, ..self.clone() }
        }
    }

    /// The game dealt from a date such as 2030-01-31. Any but today's counts as a chosen seed.
    pub fn on_day(self, date: &str) -> Result<Self, String> {
        let day: jiff::civil::Date = date
            .parse()
            .ok()
            .filter(|day: &jiff::civil::Date| day.year() >= 0)
            .ok_or(format!("`{date}` is not a date such as {}", today()))?;
        let number = day.year() as u64 * 10_000 + day.month() as u64 * 100 + day.day() as u64;
        Ok(Self { seed: Seed(number), chosen_seed: day.to_string() != today(), daily: Some(day.to_string()), ..self })
    }
}

/// In UTC, so that everyone has the same daily game at the same time.
pub fn today() -> String {
    jiff::tz::Offset::UTC.to_datetime(jiff::Timestamp::now()).date().to_string()
}

/// Why a game cannot begin.
#[derive(Clone, Debug, PartialEq)]
pub enum Unplayable {
    /// The options name something that the content does not have.
    Choice(String),
    Content(Problem),
    /// Whoever asked for it stopped waiting.
    Cancelled,
}

impl std::fmt::Display for Unplayable {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Choice(cause) => out.write_str(cause),
            Self::Content(problem) => problem.fmt(out),
            Self::Cancelled => out.write_str("cancelled"),
        }
    }
}

impl From<Problem> for Unplayable {
    fn from(problem: Problem) -> Self {
        Self::Content(problem)
    }
}

/// A fault in a sketch.
impl From<MapError> for Unplayable {
    fn from(error: MapError) -> Self {
        Self::Choice(error.cause)
    }
}
