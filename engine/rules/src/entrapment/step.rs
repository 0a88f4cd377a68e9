//! One leap of the Wizard's, with whatever the squares that he touches do. Play, previews and searches all use it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::Entrapment;
use super::position::{OPPONENT, WIZARD};
use crate::mechanics::{Answer, Board, Call, Chain, Effect, Hook, Owner};
use crate::{Cell, Direction, Event, Grid, Message, Name};

/// The words by which hooks know ordinary cells. The first is a solid one.
pub const GROUNDS: [&str; 3] = ["square", "pit", "hole"];

/// What a move has done so far.
#[derive(Default)]
pub(super) struct Report {
    pub(super) events: Vec<Event>,
    pub(super) cues: Vec<Name>,
    /// The Wizard has landed in a pit.
    pub(super) fell: bool,
    /// The squares on which the opponent would have changed what happened.
    pub(super) touched: Vec<Cell>,
    /// A hook asked where he is, or moved him.
    pub(super) involved_opponent: bool,
    chain: Chain,
}

struct Sight {
    game: Entrapment,
    asked_for_opponent: AtomicBool,
}

impl Board for Sight {
    fn grid(&self) -> Grid {
        self.game.board().grid
    }

    fn kind(&self, cell: Cell) -> &str {
        let [square, pit, hole] = GROUNDS;
        match self.game.kind_at(cell) {
            Some(kind) => &self.game.board().mechanics.cells[kind].id,
            None if !self.game.board().has_square(cell) => hole,
            None if self.game.is_pit(cell) => pit,
            None => square,
        }
    }

    fn state(&self, cell: Cell) -> i32 {
        self.game.state_at(cell)
    }

    fn key(&self, _cell: Cell) -> Option<Direction> {
        None
    }

    fn piece(&self, id: &str) -> Option<Cell> {
        if id != OPPONENT {
            return self.game.wizard();
        }
        self.asked_for_opponent.store(true, Ordering::Relaxed);
        self.game.opponent
    }
}

impl Entrapment {
    /// The added kind of a solid square. A pit has none until it is restored.
    pub(super) fn kind_at(&self, cell: Cell) -> Option<usize> {
        let kind = self.marks.get(self.board().grid.index(cell)).kind?;
        (!self.is_pit(cell)).then_some(kind.into())
    }

    pub(super) fn state_at(&self, cell: Cell) -> i32 {
        self.marks.get(self.board().grid.index(cell)).state
    }

    fn ask(&self, hook: Hook, cell: Cell, call: Call, report: &mut Report) -> Result<Answer, Message> {
        let mechanics = &self.board().mechanics;
        let Some(owner) = self.kind_at(cell).map(Owner::Cell).filter(|&owner| mechanics.has(owner, hook)) else {
            return Ok(Answer::default());
        };
        let sight = Arc::new(Sight { game: self.clone(), asked_for_opponent: AtomicBool::new(false) });
        let call = Call { cell: Some(cell), state: self.state_at(cell), ..call };
        let answer = mechanics.ask(owner, hook, call, || sight.clone());
        report.involved_opponent |= sight.asked_for_opponent.load(Ordering::Relaxed);
        answer
    }

    /// Leaps to a square within reach that the opponent is not on, or is placed there. He has yet to reply.
    pub(super) fn leap(&mut self, to: Cell, report: &mut Report) -> Result<(), Message> {
        let is_placing = self.wizard().is_none();
        let cause = if is_placing { "place" } else { "leap" };
        if !self.carry_wizard(to, cause.into(), report)? {
            let kind = self.kind_at(to).map_or("", |kind| &self.board().mechanics.cells[kind].id);
            return Err(Message::new(crate::mechanics::help_id(kind)));
        }
        // Every square is on offer at the start, and asking each cell about each would take the square of the time.
        if is_placing || !self.board().mechanics.any_cell_has(Hook::Turn) {
            return Ok(());
        }
        for (index, kind) in self.marks.clone().kinds() {
            let cell = self.board().grid.cell(index);
            if !report.fell && self.kind_at(cell) == Some(kind) {
                let effects = self.ask(Hook::Turn, cell, Call::default(), report)?.effects;
                self.carry_out(kind, cell, effects, report)?;
            }
        }
        Ok(())
    }

    /// False if the square will not have him.
    fn carry_wizard(&mut self, to: Cell, cause: Name, report: &mut Report) -> Result<bool, Message> {
        let grid = self.board().grid;
        let from = self.wizard();
        let call = Call { piece: Some(WIZARD), from, to: Some(to), cause: Some(&cause), ..Call::default() };
        if self.ask(Hook::Allow, to, call, report)?.refuses {
            return Ok(false);
        }
        let left_kind = from.and_then(|left| self.kind_at(left));
        let leaving = match from {
            Some(left) => self.ask(Hook::Leave, left, call, report)?.effects,
            None => Vec::new(),
        };
        report.fell = self.is_pit(to);
        report.touched.push(to);
        report.events.push(Event::travel(cause.clone(), WIZARD, from, to));
        self.trail = self.trail.then(to);
        self.unvisited.remove(grid.index(to));
        match from {
            Some(left) if leaving.contains(&Effect::Keep) => self.unvisited.insert(grid.index(left)),
            Some(left) => report.events.push(Event::at("cave_in", left)),
            None => {}
        }
        if report.fell {
            report.events.push(Event::travel("fall", WIZARD, None, to));
            return Ok(true);
        }
        if let Some((kind, left)) = left_kind.zip(from) {
            self.carry_out(kind, left, leaving, report)?;
        }
        if let Some(kind) = self.kind_at(to).filter(|_| self.wizard() == Some(to) && !report.fell) {
            let effects = self.ask(Hook::Enter, to, call, report)?.effects;
            self.carry_out(kind, to, effects, report)?;
        }
        Ok(true)
    }

    fn carry_out(&mut self, kind: usize, at: Cell, effects: Vec<Effect>, report: &mut Report) -> Result<(), Message> {
        if effects.is_empty() {
            return Ok(());
        }
        let mechanics = self.board().mechanics.clone();
        let id = Name::from(mechanics.cells[kind].id.clone());
        if !report.chain.enter(&effects) {
            return Err(mechanics.endless(Owner::Cell(kind)));
        }
        if !report.cues.contains(&id) {
            report.cues.push(id.clone());
        }
        if !effects.iter().any(|effect| matches!(effect, Effect::Move { .. } | Effect::Swap)) {
            report.events.push(Event::at(id.clone(), at));
        }
        for effect in effects {
            if !report.fell {
                self.apply_effect(effect, &id, report)?;
            }
        }
        report.chain.leave();
        Ok(())
    }

    fn apply_effect(&mut self, effect: Effect, id: &Name, report: &mut Report) -> Result<(), Message> {
        let grid = self.board().grid;
        let is_free = |game: &Self, cell: Cell| game.is_unvisited(cell) && game.opponent != Some(cell);
        match effect {
            Effect::Move { piece: WIZARD, to } => {
                report.touched.push(to);
                if self.board().has_square(to) && self.opponent != Some(to) && self.wizard() != Some(to) {
                    self.carry_wizard(to, id.clone(), report)?;
                }
            }
            Effect::Move { to, .. } => {
                report.involved_opponent = true;
                if self.opponent.is_some() && is_free(self, to) {
                    report.events.push(Event::travel(id.clone(), OPPONENT, self.opponent, to));
                    self.opponent = Some(to);
                }
            }
            Effect::Swap => {
                report.involved_opponent = true;
                if let Some((wizard, opponent)) = self.wizard().zip(self.opponent) {
                    report.events.push(Event::travel(id.clone(), WIZARD, Some(wizard), opponent));
                    report.events.push(Event::travel(id.clone(), OPPONENT, Some(opponent), wizard));
                    self.unvisited.remove(grid.index(opponent));
                    self.unvisited.insert(grid.index(wizard));
                    self.trail = self.trail.then(opponent);
                    self.opponent = Some(wizard);
                }
            }
            Effect::Set { cell, kind, state, .. } if self.board().has_square(cell) => {
                let mechanics = self.board().mechanics.clone();
                self.marks.change(grid.index(cell), kind, state, &mechanics);
            }
            Effect::Collapse(cell) => {
                report.touched.push(cell);
                if is_free(self, cell) {
                    self.unvisited.remove(grid.index(cell));
                    report.events.push(Event::at("cave_in", cell));
                }
            }
            Effect::Restore(cell) if self.is_pit(cell) => {
                self.unvisited.insert(grid.index(cell));
                report.events.push(Event::at("restore", cell));
            }
            _ => {}
        }
        Ok(())
    }

    /// What a leap to `to` would do, and the position that it would leave.
    pub(super) fn try_leap(&self, to: Cell) -> (Result<Self, Message>, Report) {
        let mut next = self.clone();
        let mut report = Report::default();
        (next.leap(to, &mut report).map(|()| next), report)
    }

    /// Whether any added kind has a say in a leap to `to`.
    pub(super) fn is_scripted_leap(&self, to: Cell) -> bool {
        if self.marks.is_empty() {
            return false;
        }
        let mechanics = &self.board().mechanics;
        self.kind_at(to).is_some()
            || self.wizard().is_some_and(|from| self.kind_at(from).is_some())
            || self.wizard().is_some()
                && mechanics.any_cell_has(Hook::Turn)
                && self.marks.kinds().any(|(_, kind)| mechanics.has(Owner::Cell(kind), Hook::Turn))
    }

    pub(super) fn is_shut(&self, to: Cell) -> bool {
        let cause = Some(if self.wizard().is_some() { "leap" } else { "place" });
        let call = Call { piece: Some(WIZARD), from: self.wizard(), to: Some(to), cause, ..Call::default() };
        self.ask(Hook::Allow, to, call, &mut Report::default()).is_ok_and(|answer| answer.refuses)
    }
}
