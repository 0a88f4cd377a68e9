//! Dealing a level: at random, or from a drawn map.

use serde::Serialize;

use super::level::Room;
use super::{Layout, SYMBOLS, solve};
use crate::map::{self, MapError};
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
}

impl Drawing {
    pub fn new(text: &str, elgae: Cell, tarumod: Cell) -> Result<Self, MapError> {
        let (grid, symbols) = map::read(text, Shape::Hex, &SYMBOLS)?;
        let rooms: Vec<Option<Room>> = symbols.into_iter().map(Room::from_symbol).collect();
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
            Ok(Self { grid, rooms, starts: [grid.index(elgae), grid.index(tarumod)] })
        }
    }

    /// The one layout of a map with no `?`.
    pub fn exact(&self) -> Option<Layout> {
        Some(Layout::new(self.grid, self.rooms.iter().copied().collect::<Option<_>>()?, self.starts[0], self.starts[1]))
    }

    pub fn lay_out(&self, dice: &mut Dice) -> Layout {
        let rooms = self.rooms.iter().map(|room| room.unwrap_or_else(|| random_key(dice))).collect();
        Layout::new(self.grid, rooms, self.starts[0], self.starts[1])
    }
}

impl From<Drawing> for (String, [Cell; 2]) {
    /// The map as text, and where Elgaé and Tarumod begin.
    fn from(drawing: Drawing) -> Self {
        let symbols = drawing.rooms.iter().map(|room| room.map_or(SYMBOLS.len() - 1, Room::symbol));
        (map::write(drawing.grid, &SYMBOLS, symbols), drawing.starts.map(|room| drawing.grid.cell(room)))
    }
}

// How hard a deal tries for a level that can be finished. Changing these changes what a seed deals.
const ATTEMPTS: u32 = 400;
const NODES: u64 = 3_000_000;

/// The first of `lay_out`'s layouts through which a route without powers is found, or `None` if the budget runs out.
pub fn deal<E>(mut lay_out: impl FnMut(u32) -> Result<Layout, E>) -> Result<Option<Layout>, E> {
    let mut budget = Budget::nodes(NODES);
    for attempt in 1..=ATTEMPTS {
        let layout = lay_out(attempt)?;
        if budget.spend(layout.rooms.len() as u64).is_none() {
            break;
        } else if solve::has_an_easy_route(&layout, &mut budget) {
            return Ok(Some(layout));
        }
    }
    Ok(None)
}
