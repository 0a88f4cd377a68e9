//! Square and hexagonal grids, and the names of their cells.

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A place on a grid. `a1` is the top left, and columns after `z` are `aa`, `ab`…
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Cell {
    pub row: u8,
    pub column: u8,
}

impl Cell {
    /// The letters of this cell's name.
    pub fn column_name(self) -> String {
        let letter = |index: u8| char::from(b'a' + index);
        match self.column / 26 {
            0 => letter(self.column).to_string(),
            high => [letter(high - 1), letter(self.column % 26)].iter().collect(),
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", self.column_name(), u16::from(self.row) + 1)
    }
}

impl FromStr for Cell {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parse = || {
            let name = text.trim().to_ascii_lowercase();
            let (letters, digits) = name.split_at(name.find(|c: char| !c.is_ascii_lowercase())?);
            if !(1..=2).contains(&letters.len()) || !digits.bytes().all(|digit| digit.is_ascii_digit()) {
                return None;
            }
            let column = letters.bytes().fold(0, |sum, letter| sum * 26 + u32::from(letter - b'a') + 1);
            Some(Cell { column: u8::try_from(column - 1).ok()?, row: digits.parse::<u8>().ok()?.checked_sub(1)? })
        };
        parse().ok_or_else(|| format!("`{text}` is not a place; write a column and a row, such as \"b3\""))
    }
}

impl From<Cell> for String {
    fn from(cell: Cell) -> String {
        cell.to_string()
    }
}

impl TryFrom<String> for Cell {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

/// A compass direction. Hexagons have no `E` or `W`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    N,
    NE,
    SE,
    S,
    SW,
    NW,
    E,
    W,
}

impl Direction {
    /// The exits of a hexagon, clockwise. A direction cast to a number is its place in this list.
    pub const HEX: [Direction; 6] = [Self::N, Self::NE, Self::SE, Self::S, Self::SW, Self::NW];

    pub const ALL: [Direction; 8] = [Self::N, Self::NE, Self::E, Self::SE, Self::S, Self::SW, Self::W, Self::NW];

    pub fn name(self) -> &'static str {
        ["n", "ne", "se", "s", "sw", "nw", "e", "w"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::HEX.into_iter().chain([Self::E, Self::W]).find(|way| way.name().eq_ignore_ascii_case(name))
    }

    /// Columns to the right and rows down, on a square grid.
    pub fn offset(self) -> (i32, i32) {
        [(0, -1), (1, -1), (1, 1), (0, 1), (-1, 1), (-1, -1), (1, 0), (-1, 0)][self as usize]
    }
}

/// The shape of a board's cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    Square,
    /// Flat-topped hexagons. Columns b, d, f… sit half a cell lower.
    Hex,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    pub shape: Shape,
    pub columns: u8,
    pub rows: u8,
}

impl Grid {
    /// The most columns, and the most rows, that a board may have.
    pub const LONGEST_SIDE: u8 = 64;

    pub fn area(self) -> usize {
        usize::from(self.columns) * usize::from(self.rows)
    }

    pub fn contains(self, cell: Cell) -> bool {
        cell.column < self.columns && cell.row < self.rows
    }

    /// A cell's place in reading order.
    pub fn index(self, cell: Cell) -> usize {
        usize::from(cell.row) * usize::from(self.columns) + usize::from(cell.column)
    }

    pub fn cell(self, index: usize) -> Cell {
        let columns = usize::from(self.columns);
        Cell { column: (index % columns) as u8, row: (index / columns) as u8 }
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.area()).map(move |index| self.cell(index))
    }

    pub fn offset(self, from: Cell, right: i32, down: i32) -> Option<Cell> {
        let column = u8::try_from(i32::from(from.column) + right).ok()?;
        let row = u8::try_from(i32::from(from.row) + down).ok()?;
        Some(Cell { column, row }).filter(|&cell| self.contains(cell))
    }

    /// How far `to` is from `from`, on axes along which equal moves have equal parts.
    fn stride(self, from: Cell, to: Cell) -> (i32, i32) {
        let slant = |cell: Cell| if self.shape == Shape::Hex { i32::from(cell.column / 2) } else { 0 };
        let right = i32::from(to.column) - i32::from(from.column);
        (right, i32::from(to.row) - slant(to) - i32::from(from.row) + slant(from))
    }

    /// The fewest steps between two cells, diagonal ones included.
    pub fn distance(self, from: Cell, to: Cell) -> u32 {
        let (right, down) = self.stride(from, to);
        let across = if self.shape == Shape::Hex { right + down } else { 0 };
        right.unsigned_abs().max(down.unsigned_abs()).max(across.unsigned_abs())
    }

    /// Where the move from `from` to `to` would end if it were made again.
    pub fn beyond(self, from: Cell, to: Cell) -> Option<Cell> {
        let (right, down) = self.stride(from, to);
        let column = i32::from(to.column) + right;
        let slant = if self.shape == Shape::Hex { column.div_euclid(2) - i32::from(to.column / 2) } else { 0 };
        self.offset(to, right, down + slant)
    }

    /// The cell beside this one.
    ///
    /// ```
    /// use cavein_rules::{Direction, Grid, Shape};
    /// let grid = Grid { shape: Shape::Hex, columns: 5, rows: 4 };
    /// let around = |name: &str| Direction::HEX.map(|way| grid.step(name.parse().unwrap(), way).unwrap().to_string());
    /// assert_eq!(around("b2"), ["b1", "c2", "c3", "b3", "a3", "a2"]);
    /// assert_eq!(around("c2"), ["c1", "d1", "d2", "c3", "b2", "b1"]);
    /// ```
    pub fn step(self, from: Cell, way: Direction) -> Option<Cell> {
        let (right, down) = way.offset();
        match self.shape {
            Shape::Hex if down == 0 => None,
            Shape::Hex if right != 0 => self.offset(from, right, down.min(0) + i32::from(from.column % 2)),
            _ => self.offset(from, right, down),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_reads_back_in_either_case() {
        let grid = Grid { shape: Shape::Square, columns: 64, rows: 64 };
        for cell in grid.cells() {
            assert_eq!(cell.to_string().to_uppercase().parse(), Ok(cell));
        }
        assert_eq!(Cell { column: 27, row: 63 }.to_string(), "ab64");
    }

    #[test]
    fn near_misses_are_not_names() {
        for text in ["", "a", "3", "a0", "a-1", "a+1", "abc1", "zz1", "a999", "é1", "a1b"] {
            assert!(text.parse::<Cell>().is_err(), "{text}");
        }
    }
}
