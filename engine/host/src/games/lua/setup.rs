//! Everything that a Lua game needs besides its moves. A save carries it, and its bytes name a table of scores, so
//! whatever a game does not ask for is left out of them.

use std::sync::Arc;

use cavein_rules::map::{self, MapError};
use cavein_rules::{Grid, Shape};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::search::Method;
use super::values::Values;
use crate::kind::Mode;
use crate::script::Scripts;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Appearance {
    pub(crate) symbol: String,
    pub(crate) art: Option<String>,
    pub(crate) item: Option<String>,
}

/// `level`, `map`, `values` and `is_generated` are those of the first level played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub(crate) game: String,
    pub(super) mode: Mode,
    pub(crate) shape: Shape,
    pub(super) level: String,
    pub(crate) map: String,
    pub(super) values: Values,
    pub(crate) palette: Arc<IndexMap<String, Appearance>>,
    pub(super) pieces: Arc<IndexMap<String, Appearance>>,
    pub(super) scripts: Scripts,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) search: Option<Method>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) is_generated: bool,
    /// Where `mode` does not say enough.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) seats: Option<Seats>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) sequence: Option<Sequence>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) extras: Arc<Extras>,
    /// Generated levels are dealt again until they are proved winnable.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) is_checked: bool,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Seats {
    pub(super) count: usize,
    /// Those that people take, from 0 and in order. The computer has the rest.
    pub(super) people: Vec<usize>,
}

/// Levels in a row.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Sequence {
    /// The numbers of the first level played, and of the game's last.
    pub(super) first: u32,
    pub(super) depth: u32,
    pub(super) later: Vec<Floor>,
}

/// One level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Floor {
    pub(super) level: String,
    pub(super) map: String,
    pub(super) values: Values,
    /// Its map is a blank, for `lay_out` to replace.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) is_generated: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Extras {
    pub(super) previews: bool,
    /// The move `timeout` is always accepted.
    pub(super) has_clock: bool,
    pub(super) actions: IndexMap<String, ActionKind>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct ActionKind {
    /// Only one that is aimed has it.
    pub(super) cursor: Option<String>,
}

impl Seats {
    pub(super) fn of(mode: Mode) -> Self {
        match mode {
            Mode::Solitaire => Self { count: 1, people: vec![0] },
            Mode::AgainstComputer => Self { count: 2, people: vec![0] },
            Mode::TwoPeople => Self { count: 2, people: vec![0, 1] },
        }
    }

    /// The one whose win is the game's.
    pub(super) fn first_person(&self) -> usize {
        self.people.first().copied().unwrap_or(0)
    }
}

impl Setup {
    pub(super) fn script_path(&self) -> String {
        format!("scripts/{}/rules.lua", self.game)
    }

    pub(super) fn symbols(&self) -> Vec<&str> {
        self.palette.values().map(|kind| kind.symbol.as_str()).collect()
    }

    pub(super) fn seats(&self) -> Seats {
        self.seats.clone().unwrap_or(Seats::of(self.mode))
    }

    /// The number of the level at this place among those played.
    pub(super) fn number(&self, index: usize) -> u32 {
        self.sequence.as_ref().map_or(1, |sequence| sequence.first).saturating_add(index as u32)
    }

    /// The level at this place among those played.
    pub(super) fn floor(&self, index: usize) -> Option<Floor> {
        match index.checked_sub(1) {
            Some(later) => self.sequence.as_ref()?.later.get(later).cloned(),
            None => Some(Floor {
                level: self.level.clone(),
                map: self.map.clone(),
                values: self.values.clone(),
                is_generated: self.is_generated,
            }),
        }
    }

    pub(super) fn floor_numbered(&self, number: u32) -> Option<Floor> {
        self.floor(number.checked_sub(self.number(0))? as usize)
    }

    pub(super) fn set_floor(&mut self, index: usize, floor: Floor) {
        match (index.checked_sub(1), &mut self.sequence) {
            (Some(later), Some(sequence)) => sequence.later[later] = floor,
            _ => {
                self.level = floor.level;
                self.map = floor.map;
                self.values = floor.values;
                self.is_generated = floor.is_generated;
            }
        }
    }

    /// The grid, and each cell's place in the palette.
    pub(super) fn read_map(&self, text: &str) -> Result<(Grid, Vec<usize>), MapError> {
        map::read(text, self.shape, &self.symbols())
    }

    /// So that retyping a map is no change of rules.
    pub(super) fn tidied(&self, text: &str) -> Result<String, MapError> {
        let (grid, cells) = self.read_map(text)?;
        Ok(map::write(grid, &self.symbols(), cells))
    }
}
