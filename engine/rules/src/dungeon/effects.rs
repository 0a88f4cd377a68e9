//! Asking the hooks of added rooms and powers, and carrying out what they answer.

use std::sync::Arc;

use super::Dungeon;
use super::position::{ELGAE, Obstacle, TARUMOD};
use super::step::Report;
use crate::mechanics::{Answer, Board, Call, Effect, Hook, Owner};
use crate::{Cell, Direction, Event, Grid, Message, Name};

/// The words by which hooks know ordinary rooms. The first is a plain, standing one.
pub const GROUNDS: [&str; 6] = ["room", "cookie", "beam", "ruin", "none", "unseen"];

/// A kind's answer. `None` if it did nothing.
type Effects = Option<(Owner, Vec<Effect>)>;

impl Board for Dungeon {
    fn grid(&self) -> Grid {
        self.layout().grid
    }

    fn kind(&self, cell: Cell) -> &str {
        let [plain, cookie, beam, ruin, none, unseen] = GROUNDS;
        let room = self.grid().index(cell);
        match (self.obstacle_at(room), self.kind_at(room)) {
            (Obstacle::Wall, _) => none,
            (Obstacle::Beam, _) => beam,
            (Obstacle::Ruin, _) => ruin,
            _ if self.has_cookie(room) => cookie,
            (_, Some(kind)) => &self.setup.mechanics.cells[kind].id,
            _ if self.imagined && !self.seen.contains(room) => unseen,
            _ => plain,
        }
    }

    fn state(&self, cell: Cell) -> i32 {
        let room = self.grid().index(cell);
        let is_known = !self.imagined || self.seen.contains(room) || self.kind_at(room).is_some();
        if is_known { self.marks.get(room).state } else { 0 }
    }

    fn key(&self, cell: Cell) -> Option<Direction> {
        Dungeon::key(self, self.grid().index(cell))
    }

    fn piece(&self, id: &str) -> Option<Cell> {
        Some(self.cell(if id == ELGAE { self.elgae } else { self.tarumod }))
    }
}

impl Dungeon {
    /// What hooks are told of a piece's move from where it is to `room`.
    pub(super) fn passage<'a>(&self, piece: &'static str, room: usize, cause: &'a str) -> Call<'a> {
        Call {
            piece: Some(piece),
            from: self.piece(piece),
            to: Some(self.cell(room)),
            cause: Some(cause),
            ..Call::default()
        }
    }

    fn ask_room(&self, kind: usize, hook: Hook, room: usize, call: Call) -> Result<Answer, Message> {
        let call = Call { cell: Some(self.cell(room)), state: self.marks.get(room).state, ..call };
        self.setup.mechanics.ask(Owner::Cell(kind), hook, call, || Arc::new(self.clone()))
    }

    pub(super) fn ask(&self, hook: Hook, room: usize, call: Call) -> Result<Effects, Message> {
        let Some(kind) = self.kind_at(room) else { return Ok(None) };
        let effects = self.ask_room(kind, hook, room, call)?.effects;
        Ok((!effects.is_empty()).then_some((Owner::Cell(kind), effects)))
    }

    pub(super) fn is_shut(&self, piece: &'static str, room: usize, cause: &str) -> Result<bool, Message> {
        let Some(kind) = self.kind_at(room) else { return Ok(false) };
        // Which steps are offered must not hang on anything unseen.
        if piece == ELGAE
            && !self.imagined
            && self.seen.contains(room)
            && self.setup.mechanics.has(Owner::Cell(kind), Hook::Allow)
        {
            return self.as_seen().is_shut(piece, room, cause);
        }
        Ok(self.ask_room(kind, Hook::Allow, room, self.passage(piece, room, cause))?.refuses)
    }

    /// Whether and where a power can be used is shown, so those hooks see only what the player does.
    pub(super) fn ask_power(&self, kind: usize, hook: Hook, call: Call) -> Result<Answer, Message> {
        let board = || Arc::new(if hook == Hook::Use { self.clone() } else { self.as_seen() }) as Arc<dyn Board>;
        self.setup.mechanics.ask(Owner::Power(kind), hook, call, board)
    }

    /// The rooms that an added power can be aimed at, in reading order.
    pub(super) fn targets_of(&self, kind: usize) -> Result<Vec<usize>, Message> {
        let cells = self.ask_power(kind, Hook::Targets, Call::default())?.cells;
        let mut rooms: Vec<usize> = cells.into_iter().map(|cell| self.grid().index(cell)).collect();
        rooms.sort_unstable();
        rooms.dedup();
        Ok(rooms)
    }

    pub(super) fn give_rooms_their_turn(&mut self, report: &mut Report) -> Result<(), Message> {
        if !self.setup.mechanics.any_cell_has(Hook::Turn) {
            return Ok(());
        }
        for (room, kind) in self.marks.clone().kinds() {
            if self.setup.mechanics.has(Owner::Cell(kind), Hook::Turn) && self.kind_at(room) == Some(kind) {
                self.carry_out(self.ask(Hook::Turn, room, Call::default())?, room, report)?;
            }
        }
        Ok(())
    }

    /// `at` is the room of the kind that answered. Nothing more happens once the last cookie is found.
    pub(super) fn carry_out(&mut self, effects: Effects, at: usize, report: &mut Report) -> Result<(), Message> {
        let Some((owner, effects)) = effects.filter(|_| !self.is_cleared()) else { return Ok(()) };
        let mechanics = self.setup.mechanics.clone();
        let id = Name::from(mechanics.id(owner).to_owned());
        if !report.chain.enter(&effects) {
            return Err(mechanics.endless(owner));
        }
        let moves_a_piece = effects.iter().any(|effect| matches!(effect, Effect::Move { .. } | Effect::Swap));
        // What an unseen room does to itself must not give it away.
        let is_in_view = match owner {
            Owner::Cell(kind) => self.seen.contains(at) || mechanics.cells[kind].is_landmark,
            Owner::Power(_) => true,
        };
        if (is_in_view || moves_a_piece) && !report.cues.contains(&id) {
            report.cues.push(id.clone());
        }
        if is_in_view && !moves_a_piece {
            report.events.push(Event::at(id.clone(), self.cell(at)));
        }
        for effect in effects {
            if !self.is_cleared() {
                self.apply_effect(effect, &id, at, report)?;
            }
        }
        report.chain.leave();
        Ok(())
    }

    fn apply_effect(&mut self, effect: Effect, id: &Name, at: usize, report: &mut Report) -> Result<(), Message> {
        let grid = self.grid();
        match effect {
            Effect::Move { piece: ELGAE, to } => {
                let room = grid.index(to);
                if self.open_to_elgae(room).is_ok() && !self.is_shut(ELGAE, room, id)? {
                    self.move_elgae(room, id.clone(), report)?;
                }
            }
            Effect::Move { to, .. } => {
                let room = grid.index(to);
                if self.vacant(room).is_ok() && !self.is_shut(TARUMOD, room, id)? {
                    self.move_tarumod(room, id.clone(), None, report)?;
                }
            }
            Effect::Swap => {
                let [elgae, tarumod] = [self.elgae, self.tarumod].map(|room| self.cell(room));
                report.events.push(Event::travel(id.clone(), ELGAE, Some(elgae), tarumod));
                report.events.push(Event::travel(id.clone(), TARUMOD, Some(tarumod), elgae));
                std::mem::swap(&mut self.elgae, &mut self.tarumod);
                self.look_around();
                self.collect(self.tarumod, report);
            }
            // A cookie's room is never of an added kind.
            Effect::Set { cell, kind, state, key } if !self.cookies.contains(grid.index(cell)) => {
                self.marks.change(grid.index(cell), kind, state, &self.setup.mechanics);
                if key.is_some() {
                    self.marks.get_mut(grid.index(cell)).key = key;
                }
            }
            Effect::Collapse(cell) if self.open_to_elgae(grid.index(cell)).is_ok() => {
                self.standing.remove(grid.index(cell));
                report.events.push(Event::at("collapse", cell));
            }
            Effect::Restore(cell) if matches!(self.obstacle_at(grid.index(cell)), Obstacle::Ruin | Obstacle::Beam) => {
                self.standing.insert(grid.index(cell));
                report.events.push(Event::at("restore", cell));
            }
            Effect::Run(way) => self.run(way, report)?,
            Effect::Collect(cell) => self.collect(grid.index(cell), report),
            Effect::Score(points) => {
                let shown_at = if self.seen.contains(at) { at } else { self.tarumod };
                self.award("score", points, shown_at, report);
            }
            Effect::Reveal(cell) if !self.imagined => self.seen.insert(grid.index(cell)),
            _ => {}
        }
        Ok(())
    }
}
