//! Tracing: trying several moves on a ghost of the board, and then making them all or none.

use cavein_host::content::Command;
use cavein_rules::view::{Piece, View};
use cavein_rules::{Cell, Message, Move, Position, Status, Turn};

use super::state::{Intent, Play, Remark};
use crate::ui::board::{Board, Transform};

/// Each step keeps a whole view.
const LONGEST: usize = 100;

struct Step {
    wish: Move,
    position: Position,
    /// Where they stood before it.
    pieces: Vec<Piece>,
}

#[derive(Default)]
pub(super) struct Trace {
    steps: Vec<Step>,
}

impl Trace {
    pub(super) fn len(&self) -> usize {
        self.steps.len()
    }

    /// Where each piece has been, and its ghost. `view` is that of the last step.
    pub(super) fn draw_tracks(&self, board: &Board, view: &View) {
        let cell_of = |pieces: &[Piece], piece: &Piece| Some(pieces.iter().find(|other| other.id == piece.id)?.cell);
        let style = board.gfx.style;
        for (number, piece) in view.pieces.iter().enumerate() {
            let mut track: Vec<Cell> = self.steps.iter().filter_map(|step| cell_of(&step.pieces, piece)).collect();
            track.push(piece.cell);
            track.dedup();
            let places: Vec<_> = track.iter().map(|&cell| board.geometry.centre(cell)).collect();
            board.path(&places, if number == 0 { style.accent } else { style.text });
        }
    }

    pub(super) fn draw_pieces(&self, board: &Board, real: &View, ghost: &View) {
        for piece in &real.pieces {
            board.draw_piece(piece, Transform::at(board.geometry.feet(piece.cell)));
        }
        for piece in ghost.pieces.iter().filter(|piece| !real.pieces.contains(piece)) {
            board.draw_piece(piece, Transform { opacity: 0.62, ..Transform::at(board.geometry.feet(piece.cell)) });
        }
    }
}

impl Play {
    /// The position that moves are chosen in: the end of the trace, while there is one.
    pub(super) fn position(&self) -> &Position {
        let traced = self.trace.as_ref().and_then(|trace| trace.steps.last());
        traced.map_or(self.session.position(), |step| &step.position)
    }

    /// A game with no previews cannot say what a move would give away.
    pub(super) fn is_tracing_an_aid(&self) -> bool {
        let position = self.session.position();
        self.trace.is_none()
            && self.session.is_scored()
            && position.legal().iter().all(|wish| position.preview(wish).is_none())
    }

    pub(super) fn toggle_trace(&mut self) -> Result<(), Message> {
        if self.trace.take().is_none() {
            let position = self.session.position();
            if position.turn() != Turn::Person || !matches!(position.status(), Status::Playing | Status::Stuck) {
                return Err(Message::new("trace.not_now"));
            }
            if self.is_tracing_an_aid() {
                self.session.pay_for(Command::Trace);
            }
            self.animator.hurry();
            self.trace = Some(Trace::default());
        }
        self.show_trace();
        Ok(())
    }

    /// Has the view and the selection follow a change to the trace.
    fn show_trace(&mut self) {
        self.view = self.position().view(self.session.is_looking());
        if self.position().turn() != Turn::Person || matches!(self.position().status(), Status::Won | Status::Lost) {
            self.view.targets.clear();
        }
        self.selection.reset(&self.view);
        self.remark = None;
    }

    pub(super) fn extend_trace(&mut self, wish: &Move) -> Result<(), Message> {
        let position = self.position().clone();
        let Some(trace) = &mut self.trace else { return Ok(()) };
        if trace.len() == LONGEST || self.view.targets.is_empty() && trace.len() > 0 {
            return Err(Message::new("trace.at_its_end"));
        }
        let Some(after) = position.trace(wish) else {
            // The rules know best why a move that is not on offer cannot be made.
            if !position.legal().contains(wish) {
                position.apply(&position.decide(wish, self.session.options().seed)?)?;
            }
            return Err(Message::new("trace.unknown"));
        };
        trace.steps.push(Step { wish: wish.clone(), position: after, pieces: self.view.pieces.clone() });
        self.show_trace();
        Ok(())
    }

    /// Takes back the last step or, with none, stops tracing.
    pub(super) fn shorten_trace(&mut self) {
        if self.trace.as_mut().and_then(|trace| trace.steps.pop()).is_none() {
            self.trace = None;
        }
        self.show_trace();
    }

    pub(super) fn make_traced_moves(&mut self) {
        let stage = self.session.position().stage();
        for step in self.trace.take().into_iter().flat_map(|trace| trace.steps).rev() {
            self.intents.push_front(Intent::Traced(step.wish, stage));
        }
        self.show_trace();
    }

    /// What was traced may not be what happens, and then the rest is dropped.
    pub(super) fn make_traced_move(&mut self, wish: &Move, stage: u32) -> Result<(), Message> {
        let position = self.session.position();
        if position.stage() == stage && position.legal().contains(wish) {
            return self.play(wish);
        }
        self.intents.retain(|intent| !matches!(intent, Intent::Traced(..)));
        if position.stage() == stage && position.status() == Status::Playing {
            self.remark = Some(Remark::Note(Message::new("trace.spoilt")));
        }
        Ok(())
    }

    pub(super) fn trace_prompt(&self) -> Message {
        let moves = self.trace.as_ref().map_or(0, Trace::len);
        let id = match self.position().status() {
            _ if moves == 0 => "trace.begin",
            Status::Won => "trace.wins",
            Status::Lost => "trace.loses",
            _ => "trace.so_far",
        };
        Message::new(id).with("moves", moves)
    }
}
