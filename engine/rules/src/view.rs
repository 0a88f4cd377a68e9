//! A position described as data, from which it is drawn, printed and played.

use crate::{Cell, Direction, Grid, Message, Move, Name, Value};

#[derive(Clone, Debug, PartialEq)]
pub struct View {
    pub grid: Grid,
    /// One for each cell, in reading order.
    pub tiles: Vec<Tile>,
    pub pieces: Vec<Piece>,
    /// Figures or words written on cells.
    pub labels: Vec<(Cell, String)>,
    /// The cells whose items would do nothing just now, in reading order. They are drawn dark.
    pub dimmed: Vec<Cell>,
    pub targets: Vec<Target>,
    pub actions: Vec<Action>,
    pub tally: Vec<Tally>,
    /// What to do next, or how things ended.
    pub prompt: Message,
    /// The round or level, which picks the palette.
    pub stage: u32,
}

impl View {
    pub fn tile(&self, cell: Cell) -> Option<&Tile> {
        self.tiles.get(self.grid.index(cell)).filter(|_| self.grid.contains(cell))
    }

    /// One of the moves on offer, in words and as a cell to mark.
    pub fn describe(&self, wish: &str) -> Description {
        let first_word = wish.split(' ').next().unwrap_or(wish);
        let action = |id: &str| self.actions.iter().find(|action| action.id.eq_ignore_ascii_case(id));
        let action = action(wish).or_else(|| action(first_word));
        let Some(target) = self.targets.iter().find(|target| target.wish.eq_ignore_ascii_case(wish)) else {
            let words = match action {
                Some(action) => action.label.clone(),
                None => Message::new("move.other").with("move", wish),
            };
            return Description { words, cell: None };
        };
        let words = match (target.label.as_ref().or(action.map(|action| &action.label)), target.direction) {
            (Some(label), _) => Message::new("move.aimed").with_message("action", label.clone()),
            (None, Some(way)) => Message::new(format!("move.{}", way.name())),
            (None, None) => Message::new("move.marked"),
        };
        Description { words, cell: Some(target.cell) }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Description {
    pub words: Message,
    pub cell: Option<Cell>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tile {
    /// The art of the cell itself; none where there is no cell.
    pub ground: Option<Name>,
    /// The art of what lies on it.
    pub item: Option<Name>,
    /// How it is printed in text play.
    pub symbol: Name,
    pub marking: Option<Marking>,
}

/// What shows that a cell is of a kind that a mod has added. It lies on the ground, and under any item.
#[derive(Clone, Debug, PartialEq)]
pub struct Marking {
    pub art: Option<Name>,
    /// Stands in for missing art.
    pub symbol: Name,
    /// The id of the string that says what it does.
    pub help: Name,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    pub id: Name,
    pub cell: Cell,
    pub art: Name,
    pub symbol: Name,
    /// The art of something that it stands on and hides, shown small beside it.
    pub underfoot: Option<Name>,
}

/// A cell that can be chosen, and the move that choosing it makes.
#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    pub cell: Cell,
    pub wish: Move,
    pub needs: Needs,
    /// The direction key that points at it.
    pub direction: Option<Direction>,
    /// It loses at once, so the window asks twice.
    pub deadly: bool,
    /// Names it, where several moves share a cell.
    pub label: Option<Message>,
}

impl Target {
    pub fn new(cell: Cell, wish: impl Into<Move>) -> Self {
        Self { cell, wish: wish.into(), needs: Needs::Nothing, direction: None, deadly: false, label: None }
    }
}

/// What must be chosen before a target is offered.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Needs {
    #[default]
    Nothing,
    /// The piece on this cell.
    Piece(Cell),
    /// The action with this id.
    Action(Name),
}

/// A move offered as a button.
#[derive(Clone, Debug, PartialEq)]
pub struct Action {
    /// Also the move that it makes, or the first word of it.
    pub id: Name,
    pub label: Message,
    /// The art of its cursor, if it needs a cell to be chosen.
    pub cursor: Option<Name>,
    /// Why it cannot be used now.
    pub refusal: Option<Message>,
    /// `None` for an action that needs no explaining, or has not been gained.
    pub terms: Option<Terms>,
    /// It has no button yet, though its key still says why not.
    pub hidden: bool,
}

/// What a power costs and does.
#[derive(Clone, Debug, PartialEq)]
pub struct Terms {
    pub cost: Message,
    pub reach: Message,
    /// What is spoken to grant it.
    pub spell: Message,
    /// The cells that it could affect, as far as the player can tell.
    pub landings: Vec<Cell>,
}

/// One figure in the strip above the board.
#[derive(Clone, Debug, PartialEq)]
pub struct Tally {
    pub label: Message,
    pub value: Value,
    pub icon: Option<Name>,
}

impl Tally {
    pub(crate) fn new(label: Message, value: impl ToString, icon: impl Into<Name>) -> Self {
        Self { label, value: value.to_string().into(), icon: Some(icon.into()) }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Preview {
    /// The piece that would move, and where it would end up.
    pub lands: Option<(Name, Cell)>,
    /// The way in which that piece would try to go, and fail.
    pub blocked: Option<Direction>,
    pub falls: Option<Cell>,
    /// Where the move after this one could go.
    pub onward: Vec<Cell>,
    pub points: Option<i64>,
    /// Where other pieces would end up, if not where they were sent.
    pub carried: Vec<(Name, Cell)>,
    /// The pieces that would come on to the board.
    pub appears: Vec<Piece>,
    /// The other cells that would change.
    pub changes: Vec<Cell>,
}
