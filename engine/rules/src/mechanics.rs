//! The kinds of cell and power that a mod adds. The rules ask a kind's hooks what happens, and the hooks answer with
//! effects. They change nothing themselves, so play, previews and searches can all call them.

use std::collections::BTreeMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use crate::view::Marking;
use crate::{Cell, Direction, Grid, Message, memory};

/// Effects that move a piece can set off more. A move that has called this many hooks in a row is going in circles.
pub const LONGEST_CHAIN: usize = 100;
/// Short chains can still multiply, so one move's effects may send the pieces only this many times in all.
const MOST_SENDINGS: usize = 1000;

/// The id of the refusal of a move whose hook has failed.
pub const FAULT: &str = "game.refused.fault";

/// How far one move's effects have spread.
#[derive(Default)]
pub(crate) struct Chain {
    /// How many hooks' effects are being carried out, one within another.
    depth: usize,
    sendings: usize,
}

impl Chain {
    /// False if these effects are more than a move may have.
    pub(crate) fn enter(&mut self, effects: &[Effect]) -> bool {
        self.depth += 1;
        self.sendings += effects.iter().filter(|effect| matches!(effect, Effect::Move { .. } | Effect::Run(_))).count();
        self.depth <= LONGEST_CHAIN && self.sendings <= MOST_SENDINGS
    }

    pub(crate) fn leave(&mut self) {
        self.depth -= 1;
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CellKind {
    pub id: String,
    pub symbol: String,
    /// One for each state from 0. The last serves for any higher.
    pub art: Vec<String>,
    /// Each such cell's state at the start.
    pub state: i32,
    pub has_key: bool,
    /// It shows through the fog.
    pub is_landmark: bool,
    /// The path of its script. Without one, it only looks different.
    pub script: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PowerKind {
    pub id: String,
    pub art: Option<String>,
    /// The first level that has it.
    pub level: u32,
    /// How many cookies it eats.
    pub cookies: u32,
    pub points: i16,
    pub script: String,
}

/// A game's added kinds, with all that a save needs to play them.
#[derive(Default, Serialize, Deserialize)]
pub struct Mechanics {
    pub cells: Vec<CellKind>,
    pub powers: Vec<PowerKind>,
    /// The text of each script and module, by path. Only the host reads it.
    pub scripts: BTreeMap<String, String>,
    /// The host sets them before any game starts.
    #[serde(skip)]
    pub hooks: OnceLock<Arc<dyn Hooks>>,
}

impl PartialEq for Mechanics {
    fn eq(&self, other: &Self) -> bool {
        (&self.cells, &self.powers, &self.scripts) == (&other.cells, &other.powers, &other.scripts)
    }
}

impl fmt::Debug for Mechanics {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Mechanics").field("cells", &self.cells).field("powers", &self.powers).finish()
    }
}

impl Mechanics {
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty() && self.powers.is_empty()
    }

    pub fn cell_kind(&self, id: &str) -> Option<usize> {
        self.cells.iter().position(|kind| kind.id == id)
    }

    pub fn id(&self, owner: Owner) -> &str {
        match owner {
            Owner::Cell(kind) => &self.cells[kind].id,
            Owner::Power(kind) => &self.powers[kind].id,
        }
    }

    pub(crate) fn has(&self, owner: Owner, hook: Hook) -> bool {
        self.hooks.get().is_some_and(|hooks| hooks.has(owner, hook))
    }

    /// Whether any kind of cell has this hook.
    pub(crate) fn any_cell_has(&self, hook: Hook) -> bool {
        (0..self.cells.len()).any(|kind| self.has(Owner::Cell(kind), hook))
    }

    /// `board` is made only if there is a hook to look at it.
    pub(crate) fn ask(
        &self,
        owner: Owner,
        hook: Hook,
        call: Call,
        board: impl FnOnce() -> Arc<dyn Board>,
    ) -> Result<Answer, Message> {
        match self.hooks.get().filter(|hooks| hooks.has(owner, hook)) {
            Some(hooks) => hooks.call(owner, hook, &call, board()),
            None => Ok(Answer::default()),
        }
    }

    pub(crate) fn take_cost(&self) -> u64 {
        self.hooks.get().map_or(0, |hooks| hooks.take_cost())
    }

    /// The refusal of a move whose chain of effects does not end.
    pub(crate) fn endless(&self, owner: Owner) -> Message {
        self.hooks.get().map_or(Message::new("game.refused.illegal"), |hooks| hooks.endless(owner))
    }

    pub(crate) fn marking(&self, kind: usize, state: i32) -> Marking {
        let kind = &self.cells[kind];
        let art = kind.art.get(state.max(0) as usize).or(kind.art.last());
        Marking {
            art: art.cloned().map(Into::into),
            symbol: kind.symbol.clone().into(),
            help: help_id(&kind.id).into(),
        }
    }
}

/// The id of the string that names a kind.
pub fn name_id(kind: &str) -> String {
    format!("kind.{kind}.name")
}

/// The id of the string that names a kind and says what it does.
pub fn help_id(kind: &str) -> String {
    format!("kind.{kind}.help")
}

/// The id of the string on a power's button.
pub fn reach_id(power: &str) -> String {
    format!("kind.{power}.reach")
}

/// A kind, by its place in `Mechanics`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Cell(usize),
    Power(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hook {
    /// Whether a piece may enter the cell, or the power be used.
    Allow,
    Enter,
    Leave,
    /// After every move.
    Turn,
    /// The cells that a power can be aimed at.
    Targets,
    Use,
}

/// What a hook is told of the moment.
#[derive(Clone, Copy, Debug, Default)]
pub struct Call<'a> {
    /// The kind's own cell, or the one that a power is aimed at.
    pub cell: Option<Cell>,
    pub state: i32,
    pub piece: Option<&'static str>,
    pub from: Option<Cell>,
    pub to: Option<Cell>,
    /// The sort of move, or the id of the kind whose effect this is.
    pub cause: Option<&'a str>,
}

#[derive(Debug, Default)]
pub struct Answer {
    /// From `Allow`.
    pub refuses: bool,
    /// From `Targets`.
    pub cells: Vec<Cell>,
    pub effects: Vec<Effect>,
}

/// One that cannot be done, such as a move onto the other piece, does nothing.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Move {
        piece: &'static str,
        to: Cell,
    },
    /// The two pieces change places. Nothing falls, and no hook is called.
    Swap,
    /// `kind` is `Some(None)` for an ordinary cell.
    Set {
        cell: Cell,
        kind: Option<Option<usize>>,
        state: Option<i32>,
        key: Option<Direction>,
    },
    Collapse(Cell),
    Restore(Cell),
    /// The cell being left does not fall.
    Keep,
    /// As if a key had been found.
    Run(Direction),
    Collect(Cell),
    Score(i16),
    Reveal(Cell),
}

/// The position, as a hook reads it.
pub trait Board: Send + Sync {
    fn grid(&self) -> Grid;
    /// The id of its added kind, or else the game's own word for it.
    fn kind(&self, cell: Cell) -> &str;
    fn state(&self, cell: Cell) -> i32;
    fn key(&self, cell: Cell) -> Option<Direction>;
    fn piece(&self, id: &str) -> Option<Cell>;
}

pub trait Hooks: std::any::Any + Send + Sync {
    fn has(&self, owner: Owner, hook: Hook) -> bool;
    /// A failure is the refusal of the move that called it.
    fn call(&self, owner: Owner, hook: Hook, call: &Call, board: Arc<dyn Board>) -> Result<Answer, Message>;
    fn endless(&self, owner: Owner) -> Message;
    /// What the calls on this thread have cost since it last asked, in a search's nodes.
    fn take_cost(&self) -> u64;
}

/// A cell that is of an added kind, or that an effect has changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Mark {
    pub(crate) kind: Option<u8>,
    pub(crate) state: i32,
    /// Its key, in place of the layout's.
    pub(crate) key: Option<Direction>,
}

/// The marks of a position, by cell index. Most moves change none, and share them with the position before.
#[derive(Clone, Debug, Default)]
pub(crate) struct Marks(Option<Arc<Vec<(u16, Mark)>>>);

impl Hash for Marks {
    // A search hashes every mark of every position, so each is one word.
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_usize(self.len());
        for &(index, Mark { kind, state, key }) in self.0.iter().flat_map(|marks| marks.iter()) {
            let kind = kind.map_or(0, |kind| u64::from(kind) + 1);
            let key = key.map_or(0, |way| way as u64 + 1);
            hasher.write_u64(u64::from(state as u32) << 32 | u64::from(index) << 16 | kind << 4 | key);
        }
    }
}

impl Marks {
    /// `special` names each cell's kind. A kind that the game no longer has leaves its cells ordinary.
    pub(crate) fn new(special: &BTreeMap<Cell, String>, grid: Grid, mechanics: &Mechanics) -> Self {
        let mut marks = Self::default();
        for (&cell, id) in special {
            if let Some(kind) = mechanics.cell_kind(id).filter(|_| grid.contains(cell)) {
                marks.change(grid.index(cell), Some(Some(kind)), None, mechanics);
            }
        }
        marks
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub(crate) fn len(&self) -> usize {
        self.0.as_ref().map_or(0, |marks| marks.len())
    }

    /// What they have allocated and do not share with `earlier`.
    pub(crate) fn heap_bytes_beyond(&self, earlier: &Self) -> usize {
        if self.0.as_ref().map(Arc::as_ptr) == earlier.0.as_ref().map(Arc::as_ptr) {
            return 0;
        }
        // A copy is as long as it need be, until a new mark doubles it.
        let room = if self.len() == earlier.len() { self.len() } else { 2 * self.len() };
        room * size_of::<(u16, Mark)>() + 4 * memory::BLOCK
    }

    pub(crate) fn get(&self, index: usize) -> Mark {
        let Some(marks) = &self.0 else { return Mark::default() };
        marks.binary_search_by_key(&index, |&(at, _)| at.into()).map(|place| marks[place].1).unwrap_or_default()
    }

    pub(crate) fn get_mut(&mut self, index: usize) -> &mut Mark {
        let marks = Arc::make_mut(self.0.get_or_insert_default());
        let place = marks.binary_search_by_key(&index, |&(at, _)| at.into()).unwrap_or_else(|place| {
            marks.insert(place, (index as u16, Mark::default()));
            place
        });
        &mut marks[place].1
    }

    /// A new kind brings its own first state, unless one is given.
    pub(crate) fn change(
        &mut self,
        index: usize,
        kind: Option<Option<usize>>,
        state: Option<i32>,
        mechanics: &Mechanics,
    ) {
        let mark = self.get_mut(index);
        if let Some(kind) = kind {
            mark.kind = kind.map(|kind| kind as u8);
            mark.state = kind.map_or(0, |kind| mechanics.cells[kind].state);
        }
        mark.state = state.unwrap_or(mark.state);
    }

    /// The cells that are of an added kind, in reading order, each with its kind.
    pub(crate) fn kinds(&self) -> impl Iterator<Item = (usize, usize)> {
        let marks = self.0.iter().flat_map(|marks| marks.iter());
        marks.filter_map(|(index, mark)| Some((usize::from(*index), usize::from(mark.kind?))))
    }
}
