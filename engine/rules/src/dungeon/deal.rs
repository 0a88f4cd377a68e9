//! Dealing a level: at random, or from a drawn map.

use std::sync::Arc;

use serde::Serialize;

use super::level::{Room, Special, added_symbols, write_map};
use super::{Layout, SYMBOLS, solve, symbols};
use crate::map::{self, MapError};
use crate::mechanics::{CellKind, Mechanics};
use crate::{Budget, Cell, Dice, Direction, Grid, Shape};

/// A level keeps its cookies in one word.
const MOST_COOKIES: usize = 64;

/// The figures from which a level is dealt at random.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Plan {
    columns: u8,
    rows: u8,
    cookies: usize,
    beams: usize,
}

impl Plan {
    /// `beams` is the fraction of all rooms that beams replace.
    pub fn new(columns: u8, rows: u8, cookies: usize, beams: f64) -> Result<Self, String> {
        let rooms = usize::from(columns) * usize::from(rows);
        let beams = (beams * rooms as f64).round() as usize;
        if columns.max(rows) > Grid::LONGEST_SIDE || !(1..=MOST_COOKIES).contains(&cookies) {
            Err(format!("a level has sides of at most {} and 1 to {MOST_COOKIES} cookies", Grid::LONGEST_SIDE))
        } else if cookies + beams + 2 > rooms {
            Err(format!(
                "{columns} by {rows} is {rooms} rooms: too few for {cookies} cookies, {beams} beams and 2 starts"
            ))
        } else {
            Ok(Self { columns, rows, cookies, beams })
        }
    }

    pub fn lay_out(&self, dice: &mut Dice) -> Layout {
        let grid = Grid { shape: Shape::Hex, columns: self.columns, rows: self.rows };
        let mut rooms: Vec<Room> = (0..grid.area()).map(|_| random_key(dice)).collect();
        let mut places: Vec<usize> = (0..grid.area()).collect();
        dice.shuffle(&mut places);
        let contents =
            std::iter::repeat_n(Room::Cookie, self.cookies).chain(std::iter::repeat_n(Room::Beam, self.beams));
        for (&place, room) in places[2..].iter().zip(contents) {
            rooms[place] = room;
        }
        Layout::new(grid, rooms, places[0], places[1])
    }
}

fn random_key(dice: &mut Dice) -> Room {
    Room::Key(Direction::HEX[dice.below(6)])
}

/// A drawn map, whose `?` rooms have yet to be given keys.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(into = "(String, [Cell; 2])")]
pub struct Drawing {
    grid: Grid,
    rooms: Vec<Option<Room>>,
    starts: [usize; 2],
    special: Special,
    /// Those that its map could be written with, if it has any such room.
    kinds: Vec<CellKind>,
}

impl Drawing {
    pub fn new(text: &str, elgae: Cell, tarumod: Cell) -> Result<Self, MapError> {
        Self::with_kinds(text, elgae, tarumod, &[])
    }

    /// A map that may also hold the symbols of added kinds.
    pub fn with_kinds(text: &str, elgae: Cell, tarumod: Cell, kinds: &[CellKind]) -> Result<Self, MapError> {
        let (grid, read) = map::read(text, Shape::Hex, &symbols(kinds).iter().map(String::as_str).collect::<Vec<_>>())?;
        let added = added_symbols(kinds);
        let mut special = Special::new();
        let mut rooms: Vec<Option<Room>> = Vec::new();
        for (cell, symbol) in grid.cells().zip(read) {
            let Some((kind, key)) = symbol.checked_sub(SYMBOLS.len()).map(|at| added[at]) else {
                rooms.push(Room::from_symbol(symbol));
                continue;
            };
            special.insert(cell, kinds[kind].id.clone());
            rooms.push(if kinds[kind].has_key { key.map(Room::Key) } else { Some(Room::Key(Direction::N)) });
        }
        let kinds = if special.is_empty() { Vec::new() } else { kinds.into() };
        for (who, cell) in [("elgae", elgae), ("tarumod", tarumod)] {
            if !grid.contains(cell) {
                return Err(MapError::in_key(
                    who,
                    format!("`{who}` is at {cell}, outside this map of {} by {}", grid.columns, grid.rows),
                ));
            } else if !matches!(rooms[grid.index(cell)], None | Some(Room::Key(_))) {
                return Err(MapError::in_key(
                    who,
                    format!("`{who}` is at {cell}, which has no key; both must start in key rooms"),
                ));
            }
        }
        let cookies = rooms.iter().filter(|&&room| room == Some(Room::Cookie)).count();
        if elgae == tarumod {
            Err(MapError::in_key(
                "tarumod",
                format!("`tarumod` and `elgae` both start at {elgae}; they never share a room"),
            ))
        } else if !(1..=MOST_COOKIES).contains(&cookies) {
            Err(MapError::whole(format!("the map has {cookies} cookies (`*`), and needs 1 to {MOST_COOKIES}")))
        } else {
            Ok(Self { grid, rooms, starts: [grid.index(elgae), grid.index(tarumod)], special, kinds })
        }
    }

    /// The one layout of a map with no `?`.
    pub fn exact(&self) -> Option<Layout> {
        Some(self.with_rooms(self.rooms.iter().copied().collect::<Option<_>>()?))
    }

    fn with_rooms(&self, rooms: Vec<Room>) -> Layout {
        let mut layout = Layout::new(self.grid, rooms, self.starts[0], self.starts[1]);
        layout.special.clone_from(&self.special);
        layout
    }

    pub fn lay_out(&self, dice: &mut Dice) -> Layout {
        let rooms = self.rooms.iter().map(|room| room.unwrap_or_else(|| random_key(dice))).collect();
        self.with_rooms(rooms)
    }
}

impl From<Drawing> for (String, [Cell; 2]) {
    /// The map as text, and where Elgaé and Tarumod begin.
    fn from(drawing: Drawing) -> Self {
        (
            write_map(drawing.grid, &drawing.rooms, &drawing.special, &drawing.kinds),
            drawing.starts.map(|room| drawing.grid.cell(room)),
        )
    }
}

// How hard a deal tries for a level that can be finished. Changing these changes what a seed deals.
const ATTEMPTS: u32 = 400;
const NODES: u64 = 3_000_000;

/// The first of `lay_out`'s layouts through which a route without powers is found, or `None` if the budget runs out.
pub fn deal<E>(lay_out: impl FnMut(u32) -> Result<Layout, E>) -> Result<Option<Layout>, E> {
    deal_with_kinds(&Arc::default(), lay_out)
}

/// As `deal`, for layouts that may have rooms of added kinds.
pub fn deal_with_kinds<E>(
    mechanics: &Arc<Mechanics>,
    mut lay_out: impl FnMut(u32) -> Result<Layout, E>,
) -> Result<Option<Layout>, E> {
    // The beams are narrow, so nodes are limit enough. A cap on memory would be one more thing that changes a deal.
    let mut budget = Budget::nodes(NODES).with_memory(usize::MAX);
    for attempt in 1..=ATTEMPTS {
        let layout = lay_out(attempt)?;
        if budget.spend(layout.rooms.len() as u64).is_none() {
            break;
        }
        let has_a_route = if layout.special.is_empty() {
            solve::has_an_easy_route(&layout, &mut budget)
        } else {
            // The plain search is far quicker, and most layouts that it fails on cannot be finished with the kinds either.
            let is_promising = attempt > ATTEMPTS / 2 || solve::has_an_easy_route(&layout, &mut budget);
            is_promising && solve::has_an_easy_route_with(&layout, mechanics, &mut budget)
        };
        if has_a_route {
            return Ok(Some(layout));
        }
    }
    Ok(None)
}
