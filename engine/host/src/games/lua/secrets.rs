//! Hidden information. With a `hide` hook, only the rules, Look and `solve` have the whole state. Everything else has
//! what one seat sees of it.

use std::collections::BTreeMap;

use cavein_rules::{Budget, Game, Move, Seed, Verdict};

use super::history::Detail;
use super::position::LuaGame;
use super::rules::Work;
use super::search;
use crate::script::{Data, Packed};

/// How many of the ways that things might be the computer weighs.
const GUESSES: u64 = 4;
const HINT_NODES: u64 = 4_000_000;

impl LuaGame {
    pub(super) fn has_secrets(&self) -> bool {
        !self.is_partial && self.engine.rules.hides
    }

    /// What a seat sees, or with `None` an onlooker. If `hide` fails, that is nothing.
    fn hidden_from(&self, viewer: Option<usize>, state: &Packed) -> Packed {
        self.engine.rules.hide(state, viewer, &mut Work::default()).unwrap_or_else(|problem| {
            self.engine.note(problem);
            Packed::from(&Data::Table(BTreeMap::new()))
        })
    }

    /// The state as the viewer sees it.
    pub(super) fn seen<'a>(&self, detail: &'a Detail) -> &'a Packed {
        if !self.has_secrets() {
            return &detail.state;
        }
        detail.seen.get_or_init(|| self.hidden_from(self.viewer, &detail.state))
    }

    /// The same position, made of nothing but what a seat sees.
    pub(super) fn partial(&self, seat: usize) -> Self {
        let detail = self.detail();
        let offers = if seat == self.seat() { detail.offers.clone() } else { Vec::new() };
        self.copy_with(self.hidden_from(Some(seat), &detail.state), offers, Some(seat), true)
    }

    pub(super) fn onlooker(&self) -> Self {
        self.copy_with(self.state(), Vec::new(), None, false)
    }

    /// Calls the hooks that ordinary play may not, so that their faults are noted.
    pub(super) fn try_secret_hooks(&self) {
        self.view(true);
        if self.ending.is_none() {
            self.guesses();
        }
        if self.engine.rules.is_duel {
            self.onlooker().view(false);
        }
    }

    /// The games that whoever is to move might be in, by `guess`. With no such hook it is just what they see.
    fn guesses(&self) -> Vec<Self> {
        let seen = self.partial(self.seat());
        if !self.engine.rules.script.has("guess") {
            return vec![seen];
        }
        let guess = |number: u64| {
            let state = self.engine.rules.guess(&seen.state(), self.seat(), number)?;
            Self::at(self.engine.clone(), state, "guess", Some(&seen))
        };
        (0..GUESSES).filter_map(|number| guess(number).map_err(|problem| self.engine.note(problem)).ok()).collect()
    }

    /// The move that is best in the most guesses.
    pub(super) fn best_unseen(&self, depth: Option<u8>, seed: Seed, budget: &Budget) -> Option<Move> {
        let (guesses, legal) = (self.guesses(), self.legal());
        let share = budget.left() / guesses.len().max(1) as u64;
        let mut votes: Vec<Move> = Vec::new();
        for guess in guesses.iter().filter(|guess| guess.ending.is_none()) {
            votes.extend(search::best_move(guess, depth, seed, budget.part(share)).filter(|wish| legal.contains(wish)));
        }
        let count = |wish: &&Move| votes.iter().filter(|vote| vote == wish).count();
        votes.iter().rev().max_by_key(count).or(legal.first()).cloned()
    }

    /// In a puzzle, the start of a win in the first guess that has one.
    pub(super) fn towards_a_guessed_win(&self, seed: Seed) -> Option<Move> {
        let guesses = if self.engine.rules.is_duel { Vec::new() } else { self.guesses() };
        let share = HINT_NODES / guesses.len().max(1) as u64;
        for guess in guesses {
            if let Verdict::Winnable(moves) = guess.solve(seed, &mut Budget::nodes(share))
                && let Some(first) = moves.into_iter().next().filter(|first| self.legal().contains(first))
            {
                return Some(first);
            }
        }
        None
    }
}
