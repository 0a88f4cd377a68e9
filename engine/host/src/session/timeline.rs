//! The moves of a game, and a cursor among them. Undo, redo and replay only move the cursor.

use cavein_rules::{Message, Move, Position, Trail, Turn};

use crate::Progress;

#[derive(Clone)]
struct Moment {
    position: Position,
    /// The moves that led here, as recorded.
    history: Trail<Move>,
}

#[derive(Clone)]
pub struct Timeline {
    moments: Vec<Moment>,
    cursor: usize,
}

impl Timeline {
    pub(crate) fn new(start: Position) -> Self {
        Self { moments: vec![Moment { position: start, history: Trail::default() }], cursor: 0 }
    }

    /// Plays recorded moves, or gives the number (from 1) of the first that is refused and why.
    pub(super) fn replayed(start: Position, moves: &[Move], progress: &Progress) -> Result<Self, (usize, Message)> {
        let mut timeline = Self::new(start);
        progress.add_steps(moves.len() as u64);
        for (number, recorded) in (1..).zip(moves) {
            if progress.is_cancelled() {
                return Err((number, Message::new("task.cancelled")));
            }
            progress.finish_step();
            let outcome = timeline.position().apply(recorded).map_err(|refusal| (number, refusal))?;
            timeline.push(recorded.clone(), outcome.position);
        }
        Ok(timeline)
    }

    /// How many moves have been made, and not undone.
    pub fn cursor(&self) -> usize {
        self.cursor
    }

    /// How many moves there are, with those that can be redone.
    pub fn end(&self) -> usize {
        self.moments.len() - 1
    }

    pub fn position(&self) -> &Position {
        self.position_at(self.cursor)
    }

    /// The position after this many moves, or the last one.
    pub(crate) fn position_at(&self, cursor: usize) -> &Position {
        &self.moments[cursor.min(self.end())].position
    }

    /// The move that was played from the position at `cursor`.
    pub fn move_from(&self, cursor: usize) -> Option<&Move> {
        self.moments.get(cursor + 1)?.history.backwards().next()
    }

    pub(super) fn history(&self) -> &Trail<Move> {
        &self.moments[self.cursor].history
    }

    pub(super) fn moves(&self) -> Vec<Move> {
        self.moments[self.end()].history.in_order().into_iter().cloned().collect()
    }

    /// Whatever could be redone is dropped.
    pub(super) fn push(&mut self, recorded: Move, position: Position) {
        let history = self.history().then(recorded);
        self.moments.truncate(self.cursor + 1);
        self.moments.push(Moment { position, history });
        self.cursor += 1;
    }

    pub(super) fn seek(&mut self, cursor: usize) {
        self.cursor = cursor.min(self.end());
    }

    /// False while the computer is to move.
    pub fn awaits_person(&self, cursor: usize) -> bool {
        self.position_at(cursor).turn() != Turn::Computer
    }

    /// Back one move for each of the `people` playing, over any replies by the computer.
    pub(super) fn before(&self, people: usize) -> Option<usize> {
        (0..self.cursor).rev().filter(|&cursor| self.awaits_person(cursor)).take(people).last()
    }

    pub(super) fn after(&self, people: usize) -> Option<usize> {
        (self.cursor + 1..=self.end())
            .filter(|&cursor| self.awaits_person(cursor) || cursor == self.end())
            .take(people)
            .last()
    }

    /// Where the current round or level began.
    pub(super) fn stage_start(&self) -> usize {
        self.start_of_stage_at(self.cursor)
    }

    pub(super) fn start_of_stage_at(&self, cursor: usize) -> usize {
        let stage = self.position_at(cursor).stage();
        self.moments[..cursor].partition_point(|moment| moment.position.stage() < stage)
    }
}
