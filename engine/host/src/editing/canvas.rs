//! A board, map or level as something to paint on, whatever the game.

use std::collections::BTreeMap;

use cavein_rules::view::{Piece, Tile};
use cavein_rules::{Cell, Grid, Shape, dungeon, entrapment, map};

use indexmap::IndexMap;

use super::{Change, Draft};
use crate::content;
use crate::pack::{GameContent, Rulebook};
use crate::session::Sketch;

#[derive(Clone, Debug)]
pub struct Brush {
    /// The id of the string that names it; a Lua game's brushes go by their own ids.
    pub name: String,
    pub tile: Tile,
}

/// What a game's layouts are painted with.
pub struct Easel {
    shape: Shape,
    pub brushes: Vec<Brush>,
    /// The brush that fills new cells.
    blank: usize,
    /// The pieces whose starts the file names, each as its key and its art.
    pub starts: Vec<(&'static str, &'static str)>,
    folder: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Canvas {
    pub grid: Grid,
    /// Each cell's brush, in reading order.
    pub cells: Vec<usize>,
    pub starts: BTreeMap<String, Cell>,
}

impl Easel {
    /// `None` for a game whose mod is gone.
    pub fn of(game: &GameContent) -> Option<Self> {
        let brush = |name: &str, symbol: &str, ground: Option<&str>, item: Option<&str>| {
            let owned = |art: Option<&str>| art.map(|art| art.to_owned().into());
            Brush {
                name: name.into(),
                tile: Tile { ground: owned(ground), item: owned(item), symbol: symbol.to_owned().into() },
            }
        };
        Some(match &game.rulebook {
            Rulebook::Entrapment(_) => {
                let [square, hole] = entrapment::SYMBOLS;
                let brushes = vec![
                    brush("bench.brush.square", square, Some("entrapment/ice"), None),
                    brush("bench.brush.hole", hole, None, None),
                ];
                Self {
                    shape: Shape::Square,
                    brushes,
                    blank: 0,
                    starts: Vec::new(),
                    folder: content::entrapment::BOARDS.into(),
                }
            }
            Rulebook::Dungeon(_) => {
                let brushes = dungeon::SYMBOLS.map(|symbol| match (symbol, symbol.to_lowercase()) {
                    ("*", _) => brush("bench.brush.cookie", symbol, Some("dungeon/room"), Some("dungeon/cookie")),
                    ("#", _) => brush("bench.brush.beam", symbol, Some("dungeon/beam"), None),
                    (".", _) => brush("bench.brush.no_room", symbol, None, None),
                    ("?", _) => brush("bench.brush.random", symbol, Some("dungeon/fog"), None),
                    (_, way) => brush(
                        &format!("dungeon.key.{way}"),
                        symbol,
                        Some("dungeon/room"),
                        Some(&format!("dungeon/key-{way}")),
                    ),
                });
                let starts = vec![("elgae", "dungeon/elgae"), ("tarumod", "dungeon/tarumod")];
                Self {
                    shape: Shape::Hex,
                    blank: brushes.len() - 1,
                    brushes: brushes.into(),
                    starts,
                    folder: content::dungeon::MAPS.into(),
                }
            }
            Rulebook::Lua(book) => {
                let brushes = book
                    .common
                    .palette
                    .iter()
                    .map(|(id, kind)| brush(id, &kind.symbol, kind.art.as_deref(), kind.item.as_deref()))
                    .collect();
                Self {
                    shape: book.common.shape,
                    brushes,
                    blank: 0,
                    starts: Vec::new(),
                    folder: format!("content/{}/levels", game.id),
                }
            }
            Rulebook::Gone => return None,
        })
    }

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
            starts: self.starts.iter().map(|(key, _)| key.to_string()).zip(corners).collect(),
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

    /// Each brush's symbol, by its name.
    pub fn legend(&self) -> IndexMap<String, String> {
        self.brushes.iter().map(|brush| (brush.name.clone(), brush.tile.symbol.to_string())).collect()
    }

    /// A canvas that was painted with another legend, in these brushes. `None` if one that it uses has gone.
    pub fn repainted(&self, canvas: &Canvas, legend: &IndexMap<String, String>) -> Option<Canvas> {
        let brush_now = |(name, symbol): (&String, &String)| {
            let by_name = self.brushes.iter().position(|brush| brush.name == *name);
            by_name.or_else(|| self.brushes.iter().position(|brush| brush.tile.symbol == *symbol))
        };
        let brushes: Vec<Option<usize>> = legend.iter().map(brush_now).collect();
        let cells = canvas.cells.iter().map(|&brush| *brushes.get(brush)?).collect::<Option<_>>()?;
        Some(Canvas { cells, ..canvas.clone() })
    }

    /// `None` if the draft uses brushes that the game no longer has.
    pub fn draft_canvas(&self, draft: &Draft) -> Option<Canvas> {
        if draft.symbols.is_empty() {
            return self.canvas(&draft.sketch);
        }
        let symbols: Vec<&str> = draft.symbols.values().map(String::as_str).collect();
        self.repainted(&read(&draft.sketch, self.shape, &symbols)?, &draft.symbols)
    }

    pub fn sketch(&self, canvas: &Canvas) -> Sketch {
        let last = self.brushes.len() - 1;
        Sketch {
            map: map::write(canvas.grid, &self.symbols(), canvas.cells.iter().map(|&brush| brush.min(last))),
            starts: canvas.starts.clone(),
        }
    }

    pub fn pieces(&self, canvas: &Canvas) -> Vec<Piece> {
        let piece = |&(key, art): &(&'static str, &'static str)| {
            Some(Piece { id: key.into(), cell: *canvas.starts.get(key)?, art: art.into(), symbol: key[..1].into() })
        };
        self.starts.iter().filter_map(piece).collect()
    }
}

fn read(sketch: &Sketch, shape: Shape, symbols: &[&str]) -> Option<Canvas> {
    let (grid, cells) = map::read(&sketch.map, shape, symbols).ok()?;
    let starts_fit = sketch.starts.values().all(|&cell| grid.contains(cell));
    starts_fit.then(|| Canvas { grid, cells, starts: sketch.starts.clone() })
}

impl Sketch {
    pub(crate) fn of_dungeon(map: String, [elgae, tarumod]: [Cell; 2]) -> Self {
        Self { map, starts: [("elgae".into(), elgae), ("tarumod".into(), tarumod)].into() }
    }

    /// The keys that saving it sets.
    pub fn changes(&self) -> Vec<Change> {
        self.starts
            .iter()
            .map(|(key, cell)| Change::text(&[key], &cell.to_string()))
            .chain([Change::text(&["map"], &self.map)])
            .collect()
    }
}

impl GameContent {
    /// The layout with this id, as the files now have it.
    pub fn sketch(&self, id: &str) -> Option<Sketch> {
        let plain = |map: String| Sketch { map, ..Sketch::default() };
        match &self.rulebook {
            Rulebook::Entrapment(book) => Some(plain(book.boards.get(id)?.setup.board.map())),
            Rulebook::Dungeon(book) => {
                let (map, starts) = book.maps.get(id)?.drawing.clone().into();
                Some(Sketch::of_dungeon(map, starts))
            }
            Rulebook::Lua(book) => Some(plain(book.levels.get(id)?.setup.map.clone())),
            Rulebook::Gone => None,
        }
    }
}
