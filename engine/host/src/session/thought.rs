//! Asking a script for a move. This can take a while, so it is a job that any thread can do.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use cavein_rules::{Move, Outcome, Position, Seed};

use crate::problem::Problem;
use crate::script::{Argument, RandomStream, Script, Snapshot, THINKING};

pub struct Thought {
    pub(crate) script: Option<Arc<Script>>,
    pub(crate) game: Snapshot,
    pub(crate) seed: Seed,
    pub(crate) ply: usize,
}

pub struct Decision {
    pub(super) about: Position,
    /// `None` only if no legal move can be played.
    pub(crate) played: Option<(Move, Outcome)>,
    pub(crate) problem: Option<Problem>,
}

impl Thought {
    /// A script that fails or answers illegally is reported, and a legal move is drawn by lot in its place.
    pub fn think(self) -> Decision {
        self.think_until(Arc::default())
    }

    /// Once `cancelled` is set it soon returns, with a decision that is of no use.
    pub fn think_until(self, cancelled: Arc<AtomicBool>) -> Decision {
        let position = &self.game.position;
        let try_move = |wish: &str| {
            let recorded = position.decide(wish, self.seed).ok()?;
            Some((recorded.clone(), position.apply(&recorded).ok()?))
        };
        let mut legal = position.legal();
        let mut problem = None;
        while let Some(script) = self.script.as_ref().filter(|_| problem.is_none() && !legal.is_empty()) {
            match self.ask(script, &legal, &cancelled) {
                Err(fault) => problem = Some(fault),
                Ok(at) => match try_move(&legal[at]) {
                    Some(played) => return Decision { about: position.clone(), played: Some(played), problem },
                    // A move into the fog proved illegal. That costs a person nothing, so the script may choose again too.
                    None => {
                        legal.remove(at);
                    }
                },
            }
        }
        self.seed.dice("fallback", self.ply as u64).shuffle(&mut legal);
        let depth = self.game.strength.as_ref().map(|(_, depth)| *depth);
        let searched = self.script.is_none().then(|| position.search_for_move(depth, self.seed, cancelled)).flatten();
        let played = searched.iter().chain(&legal).find_map(|wish| try_move(wish));
        Decision { about: position.clone(), played, problem }
    }

    fn ask(&self, script: &Script, legal: &[Move], cancelled: &Arc<AtomicBool>) -> Result<usize, Problem> {
        let stream = RandomStream { seed: self.seed, place: self.ply as u64 };
        let position = &self.game.position;
        let seen = Snapshot {
            position: position.seen_by(Some(position.seat())).unwrap_or(position.clone()),
            ..self.game.clone()
        };
        let [answer, _] = script.call(
            "choose_move",
            THINKING.until(cancelled.clone()),
            stream,
            &[Argument::Game(&seen), Argument::Moves(legal)],
        )?;
        let chosen =
            answer.text().and_then(|wish| legal.iter().position(|known| known.eq_ignore_ascii_case(wish.trim())));
        chosen.ok_or_else(|| {
            script.blame("choose_move", format!("answered {}, which is not one of the legal moves", answer.described()))
        })
    }
}
