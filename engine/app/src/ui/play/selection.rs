//! Choosing a move: pointing, picking up a piece, aiming an action, confirming, and choosing among alternatives.
//!
//! It knows only the `View`, and plays nothing itself: each step answers with a `Choice`, or with a refusal.

use cavein_rules::view::{Needs, Preview, Target, View};
use cavein_rules::{Cell, Direction, Message, Move, Shape};

#[derive(Debug, PartialEq)]
pub(super) enum Choice {
    /// Only a cursor has moved.
    Pointed,
    /// A piece has been picked up, or something has been put down.
    HandChanged,
    /// The player must choose further.
    Ask(Message),
    Play(Move),
    /// There is no move that way. The rules know why.
    Blocked(Direction),
}

/// What a move would do, which a view does not hold.
pub(super) type Previewer<'a> = &'a dyn Fn(&Target) -> Option<Preview>;

#[derive(Default)]
pub(super) struct Selection {
    /// The cell pointed at, by mouse or by keys.
    cursor: Option<Cell>,
    under_mouse: Option<Cell>,
    /// The place among the buttons that the keys are on.
    button: Option<usize>,
    /// The page of buttons shown, when there are many.
    button_page: usize,
    /// The piece picked up, or the action being aimed.
    held: Needs,
    /// A deadly move that has been chosen once.
    unconfirmed: Option<Move>,
    /// The moves that a cell just clicked could mean, offered as buttons.
    alternatives: Vec<Target>,
}

impl Selection {
    pub(super) fn cursor(&self) -> Option<Cell> {
        self.cursor
    }

    pub(super) fn cursor_of_keys(&self) -> Option<Cell> {
        self.cursor.filter(|_| self.cursor != self.under_mouse)
    }

    pub(super) fn button(&self) -> Option<usize> {
        self.button
    }

    pub(super) fn held(&self) -> &Needs {
        &self.held
    }

    pub(super) fn alternatives(&self) -> &[Target] {
        &self.alternatives
    }

    pub(super) fn awaits_confirmation(&self, target: &Target) -> bool {
        self.unconfirmed.as_ref() == Some(&target.wish)
    }

    /// A move has been begun, and can be cancelled.
    pub(super) fn is_under_way(&self) -> bool {
        self.held != Needs::Nothing || self.unconfirmed.is_some() || !self.alternatives.is_empty()
    }

    /// The targets that a click could choose now.
    pub(super) fn targets<'a>(&self, view: &'a View) -> impl Iterator<Item = &'a Target> {
        let holds_a_piece = matches!(self.held, Needs::Piece(_));
        view.targets
            .iter()
            .filter(move |target| target.needs == self.held || holds_a_piece && target.needs == Needs::Nothing)
    }

    pub(super) fn pointed_target<'a>(&self, view: &'a View) -> Option<&'a Target> {
        self.targets(view).find(|target| Some(target.cell) == self.cursor)
    }

    /// Starts afresh for a new position. Only the cursor stays.
    pub(super) fn reset(&mut self, view: &View) {
        let cursor = self.cursor.filter(|&cell| view.grid.contains(cell));
        *self = Self { cursor, under_mouse: self.under_mouse, ..Self::default() };
    }

    pub(super) fn cancel(&mut self) -> Choice {
        self.hold(Needs::Nothing)
    }

    fn hold(&mut self, held: Needs) -> Choice {
        self.held = held;
        self.unconfirmed = None;
        self.alternatives.clear();
        Choice::HandChanged
    }

    pub(super) fn point_at(&mut self, cell: Option<Cell>) {
        self.cursor = cell;
        self.button = None;
    }

    /// The keys' cursor stays until the mouse moves to another cell.
    pub(super) fn mouse_moved(&mut self, view: &View, cell: Option<Cell>) {
        if self.under_mouse != cell {
            self.under_mouse = cell;
            self.point_at(cell.filter(|&cell| view.grid.contains(cell)));
        }
    }

    pub(super) fn click(&mut self, view: &View, cell: Cell) -> Result<Choice, Message> {
        self.point_at(Some(cell));
        self.alternatives = self.targets(view).filter(|target| target.cell == cell).cloned().collect();
        if self.alternatives.len() > 1 {
            self.button = Some(0);
            return Ok(Choice::Ask(Message::new("play.which")));
        }
        if let Some(target) = self.alternatives.pop() {
            return self.choose(&target);
        }
        self.unconfirmed = None;
        let pieces = movable_pieces(view);
        match &self.held {
            // The rules know best why it cannot be done.
            Needs::Action(id) => Ok(Choice::Play(Move::aimed(id, cell))),
            Needs::Nothing if pieces.is_empty() => Ok(Choice::Play(cell.into())),
            Needs::Piece(held) if *held == cell => Ok(self.hold(Needs::Nothing)),
            _ if pieces.contains(&cell) => Ok(self.hold(Needs::Piece(cell))),
            Needs::Piece(_) => Err(Message::new("play.no_way")),
            Needs::Nothing => Err(Message::new("play.pick_piece")),
        }
    }

    pub(super) fn choose_alternative(&mut self, at: usize) -> Result<Choice, Message> {
        match self.alternatives.get(at).cloned() {
            Some(target) => self.choose(&target),
            None => Ok(Choice::Pointed),
        }
    }

    fn choose(&mut self, target: &Target) -> Result<Choice, Message> {
        if target.deadly && !self.awaits_confirmation(target) {
            self.unconfirmed = Some(target.wish.clone());
            return Err(Message::new("play.confirm_deadly"));
        }
        Ok(Choice::Play(target.wish.clone()))
    }

    /// Plays an action, or if it needs a cell, begins or stops aiming it.
    pub(super) fn use_action(&mut self, view: &View, id: &str, preview: Previewer) -> Result<Choice, Message> {
        let Some(action) = view.actions.iter().find(|action| action.id == id) else {
            return Ok(Choice::Play(Move::new(id.to_owned())));
        };
        if let Some(why) = &action.refusal {
            return Err(why.clone());
        }
        if action.cursor.is_none() {
            return Ok(Choice::Play(Move::new(id.to_owned())));
        }
        let aimed = Needs::Action(action.id.clone());
        if self.held == aimed {
            return Ok(self.cancel());
        }
        self.hold(aimed);
        self.point_at(self.piece_to_be_moved(view, preview).or(self.cursor));
        Ok(Choice::Ask(Message::new("play.aim").with_message("power", action.label.clone())))
    }

    /// Where the piece is that the action being aimed would move.
    fn piece_to_be_moved(&self, view: &View, preview: Previewer) -> Option<Cell> {
        for target in self.targets(view) {
            if let Some((id, cell)) = preview(target).and_then(|preview| preview.lands)
                && cell == target.cell
            {
                return view.pieces.iter().find(|piece| piece.id == id).map(|piece| piece.cell);
            }
        }
        None
    }

    /// A direction key points at the move that way, where moves have directions, and otherwise moves the cursor. It
    /// plays the move if `at_once`, or if there is no preview to stop for.
    pub(super) fn steer(
        &mut self,
        view: &View,
        way: Direction,
        at_once: bool,
        preview: Previewer,
    ) -> Result<Choice, Message> {
        self.button = None;
        if self.targets(view).all(|target| target.direction.is_none()) {
            self.move_cursor(view, way);
            return Ok(Choice::Pointed);
        }
        // Left and Right have two meanings each on hexagons, so they only ever point, and pressing again swaps.
        let ways = match (view.grid.shape, way) {
            (Shape::Hex, Direction::W) => vec![Direction::NW, Direction::SW],
            (Shape::Hex, Direction::E) => vec![Direction::NE, Direction::SE],
            _ => vec![way],
        };
        let that_way = self.targets(view).filter(|target| target.direction.is_some_and(|way| ways.contains(&way)));
        let target = that_way.min_by_key(|target| Some(target.cell) == self.cursor);
        self.cursor = target.map(|target| target.cell);
        match target {
            None => Ok(Choice::Blocked(ways[0])),
            Some(target) if ways.len() == 1 && (at_once || preview(target).is_none()) => self.choose(target),
            Some(_) => Ok(Choice::Pointed),
        }
    }

    fn move_cursor(&mut self, view: &View, way: Direction) {
        let Some(from) = self.cursor.or(view.pieces.first().map(|piece| piece.cell)) else {
            self.cursor = Some(Cell { column: 0, row: 0 });
            return;
        };
        // Hexagons have no neighbour due left or right.
        let (right, down) = way.offset();
        let sideways = if down == 0 { view.grid.offset(from, right, 0) } else { None };
        self.cursor = Some(view.grid.step(from, way).or(sideways).unwrap_or(from));
    }

    /// Goes round the targets, the pieces that can be picked up, and this many buttons.
    pub(super) fn cycle(&mut self, view: &View, buttons: usize) {
        let mut cells: Vec<Cell> = self.targets(view).map(|target| target.cell).chain(movable_pieces(view)).collect();
        cells.sort();
        cells.dedup();
        let current = match self.button {
            Some(at) => Some(cells.len() + at),
            None => cells.iter().position(|&cell| Some(cell) == self.cursor),
        };
        let next = current.map_or(0, |at| (at + 1) % (cells.len() + buttons).max(1));
        self.cursor = cells.get(next).copied();
        self.button = next.checked_sub(cells.len()).filter(|&at| at < buttons);
    }

    pub(super) fn leave_buttons(&mut self) {
        self.button = None;
    }

    /// The page of buttons to show, which follows the keys. The buttons before `first` are not on any page.
    pub(super) fn button_page(&mut self, first: usize, on_a_page: usize, pages: usize) -> usize {
        if let Some(at) = self.button {
            self.button_page = at.saturating_sub(first) / on_a_page;
        }
        self.button_page = self.button_page.min(pages - 1);
        self.button_page
    }

    pub(super) fn turn_to_page(&mut self, page: usize) {
        self.button_page = page;
        self.leave_buttons();
    }
}

/// The cells of the pieces that can be picked up.
pub(super) fn movable_pieces(view: &View) -> Vec<Cell> {
    let mut cells = Vec::new();
    for target in &view.targets {
        if let Needs::Piece(cell) = target.needs {
            cells.push(cell);
        }
    }
    cells.sort();
    cells.dedup();
    cells
}

#[cfg(test)]
mod tests;
