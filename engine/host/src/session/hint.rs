//! Hints. Finding one is a search, and so a job that any thread can do.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use cavein_rules::{Budget, Message, Move, Position, Seed, Turn, Verdict};

use super::Session;
use crate::content::Command;

/// For each position searched: about a second at worst.
pub(super) const NODES: u64 = 6_000_000;

pub struct HintSearch {
    position: Position,
    seed: Seed,
    route: Vec<Move>,
}

pub struct Hint {
    about: Position,
    pub wish: Option<Move>,
    /// Whether the round or level can still be won, and the moves that begin with `wish` if so.
    pub verdict: Verdict,
}

impl HintSearch {
    pub fn run(self, cancelled: Arc<AtomicBool>) -> Hint {
        let followed = self.route.first().is_some_and(|wish| self.position.legal().contains(wish));
        let verdict = if followed {
            Verdict::Winnable(self.route)
        } else {
            self.position.solve_for_a_hint(self.seed, &mut Budget::nodes(NODES).until(cancelled))
        };
        let first = if let Verdict::Winnable(moves) = &verdict { moves.first().cloned() } else { None };
        Hint { wish: first.or_else(|| self.position.best_effort(self.seed)), about: self.position, verdict }
    }
}

impl Hint {
    /// With the move as it is typed.
    pub fn message(&self) -> Message {
        self.outlook().with("move", self.wish.as_deref().unwrap_or_default())
    }

    /// With the move in words, for a board that has no letters.
    pub fn in_words(&self) -> Message {
        let description = self.about.view(false).describe(self.wish.as_deref().unwrap_or_default());
        self.outlook().with_message("move", description.words)
    }

    fn outlook(&self) -> Message {
        Message::new(match self.verdict {
            Verdict::Winnable(_) => "play.hint_good",
            Verdict::Impossible => "play.hint_lost",
            Verdict::Unknown if self.about.seen_by(None).is_some() => "play.hint_guess",
            Verdict::Unknown => "play.hint_unknown",
        })
    }
}

impl Session {
    /// `None` unless a person has a move to make.
    pub fn hint_search(&self) -> Option<HintSearch> {
        let position = self.position().clone();
        (position.turn() == Turn::Person && !position.legal().is_empty()).then(|| HintSearch {
            position,
            seed: self.options.seed,
            route: self.route.clone(),
        })
    }

    /// Counts a hint as given. False if the game has moved on since it was asked for.
    pub fn take_hint(&mut self, hint: &Hint) -> bool {
        if !Arc::ptr_eq(&hint.about, self.position()) {
            return false;
        }
        // Searching afresh after each hinted move could lead round in circles.
        self.route = if let Verdict::Winnable(moves) = &hint.verdict { moves.clone() } else { Vec::new() };
        self.pay_for(Command::Hint);
        self.narrator.hints += 1;
        self.cue("hint");
        true
    }
}
