//! A board, map or level as something to paint on, whatever the game.

use std::collections::BTreeMap;

use cavein_rules::view::{Piece, Tile};
use cavein_rules::{Cell, Direction, Grid, Shape, map};
use indexmap::IndexMap;

use super::Sketch;

#[derive(Clone, Debug)]
pub struct Brush {
    /// What it is known by when its symbol changes.
    pub(crate) id: String,
    /// The id of the string that names it; a Lua game's brushes go by their own ids.
    pub name: String,
    pub tile: Tile,
    /// The way that it points, with what it shares with the same brush pointing in other ways.
    pub(crate) facing: Option<(String, Direction)>,
}

impl Brush {
    pub(crate) fn new(name: &str, symbol: &str, ground: Option<&str>, item: Option<&str>) -> Self {
        let owned = |art: Option<&str>| art.map(|art| art.to_owned().into());
        Self {
            id: name.into(),
            name: name.into(),
            facing: None,
            tile: Tile { ground: owned(ground), item: owned(item), symbol: symbol.to_owned().into(), marking: None },
        }
    }
}

/// A piece whose first cell the layout's file names.
#[derive(Clone, Copy, Debug)]
pub struct Start {
    pub key: &'static str,
    /// The id of the string that names it.
    pub name: &'static str,
    pub art: &'static str,
}

/// The brushes that a level may have any number of, by their places in the palette. The rest are things: pieces' starts,
/// prizes and the like.
#[derive(Clone, Debug, Default)]
pub(crate) struct Terrain {
    pub(crate) floors: Vec<usize>,
    /// Walls and gaps.
    pub(crate) solids: Vec<usize>,
}

/// What a game's layouts are painted with.
pub struct Palette {
    pub(crate) shape: Shape,
    pub brushes: Vec<Brush>,
    /// The brush that fills new cells.
    pub(crate) blank: usize,
    pub starts: Vec<Start>,
    /// `None` where only play can show it.
    pub(crate) terrain: Option<Terrain>,
    /// Where the layouts' files are, within a mod.
    pub(crate) folder: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Canvas {
    pub grid: Grid,
    /// Each cell's brush, in reading order.
    pub cells: Vec<usize>,
    pub starts: BTreeMap<String, Cell>,
}

impl Palette {
    fn symbols(&self) -> Vec<&str> {
        self.brushes.iter().map(|brush| &*brush.tile.symbol).collect()
    }

    /// The path, within a mod, of the layout with this id. `None` if it could not be a file's name on every system.
    pub fn file(&self, id: &str) -> Option<String> {
        let fit = id.starts_with(char::is_alphanumeric)
            && id.len() <= 64
            && id.chars().all(|c| c.is_alphanumeric() || "-_ ".contains(c));
        fit.then(|| format!("{}/{id}.toml", self.folder))
    }

    pub fn blank(&self, columns: u8, rows: u8) -> Canvas {
        let grid = Grid { shape: self.shape, columns, rows };
        let corners = [grid.cell(0), grid.cell(grid.area() - 1)];
        Canvas {
            grid,
            cells: vec![self.blank; grid.area()],
            starts: self.starts.iter().map(|start| start.key.to_owned()).zip(corners).collect(),
        }
    }

    pub fn resized(&self, canvas: &Canvas, columns: u8, rows: u8) -> Canvas {
        let grid = Grid { columns, rows, ..canvas.grid };
        let cells = grid
            .cells()
            .map(|cell| if canvas.grid.contains(cell) { canvas.cells[canvas.grid.index(cell)] } else { self.blank });
        let within = |cell: &Cell| Cell { column: cell.column.min(columns - 1), row: cell.row.min(rows - 1) };
        Canvas {
            grid,
            cells: cells.collect(),
            starts: canvas.starts.iter().map(|(key, cell)| (key.clone(), within(cell))).collect(),
        }
    }

    /// `None` if the sketch uses symbols that the game no longer has.
    pub fn canvas(&self, sketch: &Sketch) -> Option<Canvas> {
        read(sketch, self.shape, &self.symbols())
    }

    /// Each brush's symbol, by its id.
    pub fn legend(&self) -> IndexMap<String, String> {
        self.brushes.iter().map(|brush| (brush.id.clone(), brush.tile.symbol.to_string())).collect()
    }

    /// A canvas that was painted with another legend, in these brushes. `None` if one that it uses has gone.
    pub fn repainted(&self, canvas: &Canvas, legend: &IndexMap<String, String>) -> Option<Canvas> {
        let brush_now = |(name, symbol): (&String, &String)| {
            let by_name = self.brushes.iter().position(|brush| brush.id == *name);
            by_name.or_else(|| self.brushes.iter().position(|brush| brush.tile.symbol == *symbol))
        };
        let brushes: Vec<Option<usize>> = legend.iter().map(brush_now).collect();
        let cells = canvas.cells.iter().map(|&brush| *brushes.get(brush)?).collect::<Option<_>>()?;
        Some(Canvas { cells, ..canvas.clone() })
    }

    /// As `canvas`, for a sketch that was written with another legend.
    pub fn canvas_from(&self, sketch: &Sketch, legend: &IndexMap<String, String>) -> Option<Canvas> {
        if legend.is_empty() {
            return self.canvas(sketch);
        }
        let symbols: Vec<&str> = legend.values().map(String::as_str).collect();
        self.repainted(&read(sketch, self.shape, &symbols)?, legend)
    }

    /// The same sketch, spaced as this palette writes it.
    pub(crate) fn tidied(&self, sketch: Sketch) -> Sketch {
        self.canvas(&sketch).map_or(sketch, |canvas| self.sketch(&canvas))
    }

    pub fn sketch(&self, canvas: &Canvas) -> Sketch {
        let last = self.brushes.len() - 1;
        Sketch {
            map: map::write(canvas.grid, &self.symbols(), canvas.cells.iter().map(|&brush| brush.min(last))),
            starts: canvas.starts.clone(),
        }
    }

    pub fn pieces(&self, canvas: &Canvas) -> Vec<Piece> {
        let piece = |&Start { key, art, .. }: &Start| {
            Some(Piece {
                id: key.into(),
                cell: *canvas.starts.get(key)?,
                art: art.into(),
                symbol: key[..1].into(),
                underfoot: None,
            })
        };
        self.starts.iter().filter_map(piece).collect()
    }
}

fn read(sketch: &Sketch, shape: Shape, symbols: &[&str]) -> Option<Canvas> {
    let (grid, cells) = map::read(&sketch.map, shape, symbols).ok()?;
    let starts_fit = sketch.starts.values().all(|&cell| grid.contains(cell));
    starts_fit.then(|| Canvas { grid, cells, starts: sketch.starts.clone() })
}
