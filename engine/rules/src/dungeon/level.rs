//! A dealt level and the rule tables, checked once so that play can trust them.

use std::collections::BTreeMap;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Drawing, Powers, Senses};
use crate::cell_set::CellSet;
use crate::map::{self, MapError};
use crate::mechanics::{CellKind, Mechanics};
use crate::{Cell, Dice, Direction, Grid};

/// The six keys in clockwise order, a cookie, a beam, no room, and a random key.
pub const SYMBOLS: [&str; 10] = ["N", "NE", "SE", "S", "SW", "NW", "*", "#", ".", "?"];

/// The usual symbols, and then for each added kind its own and, if it has a key, that with each key: `P`, `P:N`…
pub fn symbols(kinds: &[CellKind]) -> Vec<String> {
    let own = (0..kinds.len()).flat_map(|kind| keys_of(kinds, kind)).map(|(kind, key)| match key {
        Some(way) => format!("{}:{}", kinds[kind].symbol, SYMBOLS[way as usize]),
        None => kinds[kind].symbol.clone(),
    });
    SYMBOLS.into_iter().map(String::from).chain(own).collect()
}

fn keys_of(kinds: &[CellKind], kind: usize) -> impl Iterator<Item = (usize, Option<Direction>)> {
    let keys = Direction::HEX.into_iter().filter(move |_| kinds[kind].has_key).map(Some);
    [None].into_iter().chain(keys).map(move |key| (kind, key))
}

/// The kind and the key that each of `symbols` after the usual ones stands for.
pub(super) fn added_symbols(kinds: &[CellKind]) -> Vec<(usize, Option<Direction>)> {
    (0..kinds.len()).flat_map(|kind| keys_of(kinds, kind)).collect()
}

/// `None` is a random key.
pub(super) fn write_map(grid: Grid, rooms: &[Option<Room>], special: &Special, kinds: &[CellKind]) -> String {
    let added = added_symbols(kinds);
    let symbol = |(cell, room): (Cell, &Option<Room>)| {
        let Some(kind) = special.get(&cell).and_then(|id| kinds.iter().position(|kind| kind.id == *id)) else {
            return room.map_or(SYMBOLS.len() - 1, Room::symbol);
        };
        let key = if let (Some(Room::Key(way)), true) = (room, kinds[kind].has_key) { Some(*way) } else { None };
        SYMBOLS.len() + added.iter().position(|&entry| entry == (kind, key)).unwrap_or(0)
    };
    let symbols = symbols(kinds);
    map::write(grid, &symbols.iter().map(String::as_str).collect::<Vec<_>>(), grid.cells().zip(rooms).map(symbol))
}

/// The ids of the added kinds that rooms begin as. Each such room has a key underneath, whether or not it shows.
pub(super) type Special = BTreeMap<Cell, String>;

/// The index of the room beyond the dungeon's edge.
pub(super) const OUTSIDE: usize = u16::MAX as usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Room {
    Key(Direction),
    Cookie,
    Beam,
    Missing,
}

impl Room {
    /// `None` for a random key.
    pub(super) fn from_symbol(symbol: usize) -> Option<Self> {
        let keys = Direction::HEX.into_iter().map(Self::Key);
        keys.chain([Self::Cookie, Self::Beam, Self::Missing]).nth(symbol)
    }

    pub(super) fn symbol(self) -> usize {
        match self {
            Self::Key(way) => way as usize,
            Self::Cookie => 6,
            Self::Beam => 7,
            Self::Missing => 8,
        }
    }
}

/// Every room of a level, and where the two begin. Rooms go by their index in reading order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "Written", try_from = "Written")]
pub struct Layout {
    pub(super) grid: Grid,
    pub(super) rooms: Vec<Room>,
    pub(super) elgae: usize,
    pub(super) tarumod: usize,
    pub(super) cookies: Vec<usize>,
    pub(super) special: Special,
    exits: Vec<[u16; 6]>,
}

impl Layout {
    pub(super) fn new(grid: Grid, rooms: Vec<Room>, elgae: usize, tarumod: usize) -> Self {
        let exits_of =
            |cell| Direction::HEX.map(|way| grid.step(cell, way).map_or(OUTSIDE, |next| grid.index(next)) as u16);
        let cookies = (0..rooms.len()).filter(|&room| rooms[room] == Room::Cookie).collect();
        Self {
            exits: grid.cells().map(exits_of).collect(),
            cookies,
            grid,
            rooms,
            elgae,
            tarumod,
            special: Special::new(),
        }
    }

    pub fn map(&self) -> String {
        map::write(self.grid, &SYMBOLS, self.rooms.iter().map(|room| room.symbol()))
    }

    /// With the symbols of added kinds.
    pub fn map_with(&self, kinds: &[CellKind]) -> String {
        write_map(self.grid, &self.rooms.iter().copied().map(Some).collect::<Vec<_>>(), &self.special, kinds)
    }

    /// Makes ordinary key rooms, chosen at random, into rooms of a kind: as many as there is space for, in whole groups.
    pub fn scatter(&mut self, kind: &str, count: usize, group: usize, dice: &mut Dice) {
        let is_free = |&room: &usize| {
            self.key(room).is_some()
                && room != self.elgae
                && room != self.tarumod
                && !self.special.contains_key(&self.grid.cell(room))
        };
        let mut rooms: Vec<usize> = (0..self.rooms.len()).filter(is_free).collect();
        dice.shuffle(&mut rooms);
        rooms.truncate(count.min(rooms.len()) / group * group);
        for room in rooms {
            self.special.insert(self.grid.cell(room), kind.into());
        }
    }

    /// Where Elgaé and Tarumod begin.
    pub fn starts(&self) -> [Cell; 2] {
        [self.elgae, self.tarumod].map(|room| self.grid.cell(room))
    }

    /// The room in each direction, clockwise from north.
    pub(super) fn exits(&self, room: usize) -> [usize; 6] {
        self.exits[room].map(usize::from)
    }

    pub(super) fn beside(&self, room: usize, way: Direction) -> usize {
        self.exits[room].get(way as usize).map_or(OUTSIDE, |&next| next.into())
    }

    pub(super) fn key(&self, room: usize) -> Option<Direction> {
        match self.rooms.get(room)? {
            Room::Key(way) => Some(*way),
            _ => None,
        }
    }

    pub(super) fn standing(&self) -> CellSet {
        CellSet::of(self.rooms.len(), |room| matches!(self.rooms[room], Room::Key(_) | Room::Cookie))
    }
}

#[derive(Serialize, Deserialize)]
struct Written {
    elgae: Cell,
    tarumod: Cell,
    map: String,
    #[serde(default, skip_serializing_if = "Special::is_empty")]
    special: Special,
}

impl From<Layout> for Written {
    fn from(layout: Layout) -> Self {
        let [elgae, tarumod] = layout.starts();
        Self { elgae, tarumod, map: layout.map(), special: layout.special }
    }
}

impl TryFrom<Written> for Layout {
    type Error = MapError;

    fn try_from(written: Written) -> Result<Self, MapError> {
        let drawing = Drawing::new(&written.map, written.elgae, written.tarumod)?;
        let layout = drawing.exact().ok_or_else(|| MapError::whole("a dealt level cannot hold `?`"))?;
        Ok(Self { special: written.special, ..layout })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Level {
    pub number: u32,
    pub powers: Powers,
    pub layout: Layout,
}

/// The change of score for each deed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Scoring {
    /// Tarumod runs to the next room.
    pub run: i16,
    /// His way is shut.
    pub blocked: i16,
    /// He picks up a cookie.
    pub cookie: i16,
    /// Elgaé teleports.
    pub teleport: i16,
    /// Tarumod jumps.
    pub jump: i16,
    /// The Expert clock runs out.
    pub timeout: i16,
    /// The score below which Teleport is refused.
    pub teleport_needs: u16,
    /// The score below which Jump is refused.
    pub jump_needs: u16,
    /// The score never drops below this.
    pub floor: i16,
}

/// Everything that a game needs besides its moves.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub two_players: bool,
    /// The computer takes the second seat.
    pub rival: bool,
    /// The number of the deepest level.
    pub depth: u32,
    pub scoring: Scoring,
    /// The levels to play, in order.
    pub levels: Vec<Arc<Level>>,
    #[serde(default, skip_serializing_if = "Mechanics::is_empty")]
    pub mechanics: Arc<Mechanics>,
    #[serde(default, skip_serializing_if = "Senses::are_usual")]
    pub senses: Senses,
}
