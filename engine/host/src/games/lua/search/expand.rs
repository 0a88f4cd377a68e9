//! Finding the children of a batch of a puzzle's states. Two lanes do it at once, each for half of the batch.

use rustc_hash::FxHashSet;

use super::lane::{Lane, Step, THEN};
use crate::games::lua::rules::{Ending, Roll};
use crate::script::Packed;

/// A state that has been reached, and is yet to be expanded.
pub(super) struct Waiting {
    pub(super) state: Packed,
    /// Its place among the search's links.
    pub(super) link: u32,
    /// How many moves or steps lead to it.
    pub(super) length: u32,
}

pub(super) enum Fate {
    Won,
    /// It is lost, drawn or dead.
    Hopeless,
    Open {
        state: Packed,
        estimate: f64,
    },
}

pub(super) struct Child {
    /// Its parent's link and length.
    pub(super) parent: (u32, u32),
    /// The moves from there, joined by `THEN`.
    pub(super) step: Box<str>,
    pub(super) identity: u128,
    pub(super) fate: Fate,
}

pub(super) struct Expansion<'a> {
    seen: &'a FxHashSet<u128>,
    new: FxHashSet<u128>,
    /// In the order of their parents, and then of the moves.
    pub(super) children: Vec<Child>,
    /// How many more bytes those may take.
    room: usize,
    /// False if the budget or the room ran out, or the script failed.
    pub(super) is_complete: bool,
}

/// What a child takes besides its state and its step, with its share of the tables' spare room.
const CHILD_BYTES: usize = 250;

impl<'a> Expansion<'a> {
    /// It stops at the first win.
    pub(super) fn of(
        lane: &mut Lane,
        batch: &[Waiting],
        by_steps: bool,
        seen: &'a FxHashSet<u128>,
        room: usize,
    ) -> Self {
        let mut expansion = Self { seen, new: FxHashSet::default(), children: Vec::new(), room, is_complete: false };
        expansion.is_complete = expansion.expand(lane, batch, by_steps).is_some();
        expansion
    }

    fn expand(&mut self, lane: &mut Lane, batch: &[Waiting], by_steps: bool) -> Option<()> {
        for parent in batch {
            if by_steps {
                self.take_steps(lane, parent)?;
            } else {
                for wish in lane.moves(&parent.state)?.iter() {
                    let state = lane.play(&parent.state, wish, Roll::Real)?;
                    self.add(lane, parent, wish, state)?;
                }
            }
        }
        Some(())
    }

    /// Steps that begin alike, as walks do, share the playing of those moves.
    fn take_steps(&mut self, lane: &mut Lane, parent: &Waiting) -> Option<()> {
        let mut steps = lane.steps(&parent.state)?;
        steps.sort_by(|a, b| a.moves.cmp(&b.moves));
        let mut played: Vec<(&str, Packed)> = Vec::new();
        for Step { moves: step, state } in &steps {
            if let Some(state) = state {
                self.add(lane, parent, step, state.clone())?;
                continue;
            }
            let shared = played.iter().zip(step.split(THEN)).take_while(|((known, _), wish)| known == wish).count();
            played.truncate(shared);
            let mut state = played.last().map_or(&parent.state, |(_, state)| state).clone();
            for wish in step.split(THEN).skip(shared) {
                state = lane.play(&state, wish, Roll::Real)?;
                self.room.checked_sub(played.len() * state.bytes().len())?;
                played.push((wish, state.clone()));
            }
            self.add(lane, parent, step, state)?;
        }
        Some(())
    }

    fn add(&mut self, lane: &mut Lane, parent: &Waiting, step: &str, state: Packed) -> Option<()> {
        let identity = lane.identity(&state)?;
        if self.seen.contains(&identity) || !self.new.insert(identity) {
            return Some(());
        }
        self.room = self.room.checked_sub(CHILD_BYTES + step.len() + state.bytes().len())?;
        let fate = match lane.result(&state)? {
            Some(Ending::Winner(0)) => Fate::Won,
            Some(_) => Fate::Hopeless,
            None if lane.is_dead(&state)? => Fate::Hopeless,
            None => Fate::Open { estimate: lane.evaluate(&state)?, state },
        };
        let is_won = matches!(fate, Fate::Won);
        self.children.push(Child { parent: (parent.link, parent.length), step: step.into(), identity, fate });
        if is_won { None } else { Some(()) }
    }
}
