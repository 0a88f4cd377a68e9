//! The `board` that the hooks of added squares, rooms and powers read.

use std::sync::{Arc, Weak};

use cavein_rules::mechanics::Board;
use cavein_rules::{Cell, Direction};
use mlua::{Error, Lua, UserData, UserDataFields, UserDataMethods};

use crate::problem::{quote, unknown};

const CELLS_TO_A_STEP: u64 = 2;

/// The names that a game's hooks may use.
pub(crate) struct Names {
    pub(crate) pieces: [&'static str; 2],
    /// Its ordinary cells first, and then the added kinds.
    pub(crate) kinds: Vec<String>,
}

#[derive(Clone)]
pub(crate) struct BoardView {
    /// A board owns its hooks. If their Lua state owned the board in turn, neither would ever be freed.
    pub(crate) board: Weak<dyn Board>,
    pub(crate) names: Arc<Names>,
}

impl BoardView {
    fn board(&self) -> mlua::Result<Arc<dyn Board>> {
        self.board.upgrade().ok_or_else(|| Error::runtime("this `board` is from an earlier call, and cannot be kept"))
    }

    /// `None` for nil, and for a cell off the board, so that calls can be chained.
    fn cell(&self, name: Option<String>) -> mlua::Result<Option<Cell>> {
        let Some(name) = name else { return Ok(None) };
        let cell = name.parse().map_err(|_| Error::runtime(format!("`{}` is not a cell, such as b3", quote(&name))))?;
        Ok(self.board()?.grid().contains(cell).then_some(cell))
    }

    /// Looking at every cell counts against the script's budget, as its own loop would.
    fn cells(&self, lua: &Lua, wanted: impl Fn(Cell) -> bool) -> mlua::Result<Vec<String>> {
        let grid = self.board()?.grid();
        super::sandbox::charge(lua, grid.area() as u64 / CELLS_TO_A_STEP)?;
        Ok(grid.cells().filter(|&cell| wanted(cell)).map(String::from).collect())
    }
}

impl UserData for BoardView {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        fields.add_field_method_get("columns", |_, view| Ok(view.board()?.grid().columns));
        fields.add_field_method_get("rows", |_, view| Ok(view.board()?.grid().rows));
    }

    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_method("kind", |_, view, cell| {
            let board = view.board()?;
            Ok(view.cell(cell)?.map(|cell| board.kind(cell).to_owned()))
        });
        methods.add_method("state", |_, view, cell| {
            let board = view.board()?;
            Ok(view.cell(cell)?.map(|cell| board.state(cell)))
        });
        methods.add_method("key", |_, view, cell| {
            let board = view.board()?;
            Ok(view.cell(cell)?.and_then(|cell| board.key(cell)).map(Direction::name))
        });
        methods.add_method("piece", |_, view, id: String| {
            if !view.names.pieces.contains(&id.as_str()) {
                return Err(Error::runtime(unknown("piece", &id, view.names.pieces)));
            }
            Ok(view.board()?.piece(&id).map(String::from))
        });
        methods.add_method("find", |lua, view, kind: String| {
            if !view.names.kinds.contains(&kind) {
                return Err(Error::runtime(unknown("kind", &kind, &view.names.kinds)));
            }
            let board = view.board()?;
            view.cells(lua, |cell| board.kind(cell) == kind)
        });
        methods.add_method("step", |_, view, (cell, way): (Option<String>, Option<String>)| {
            let Some(way) = way else { return Ok(None) };
            let way = Direction::named(&way)
                .ok_or_else(|| Error::runtime(unknown("direction", &way, Direction::ALL.map(Direction::name))))?;
            let grid = view.board()?.grid();
            Ok(view.cell(cell)?.and_then(|cell| grid.step(cell, way)).map(String::from))
        });
        methods.add_method("beyond", |_, view, (from, to)| {
            let ends = view.cell(from)?.zip(view.cell(to)?);
            let grid = view.board()?.grid();
            Ok(ends.and_then(|(from, to)| grid.beyond(from, to)).map(String::from))
        });
        methods.add_method("around", |lua, view, (centre, distance): (Option<String>, Option<u32>)| {
            let Some(centre) = view.cell(centre)? else { return Ok(Vec::new()) };
            let distances = 1..=distance.unwrap_or(1);
            let grid = view.board()?.grid();
            view.cells(lua, |cell| distances.contains(&grid.distance(centre, cell)))
        });
    }
}
