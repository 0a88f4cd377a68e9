//! The one road from any game to sessions, scripts, text play and the window.

use std::any::Any;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use serde::Serialize;

use crate::view::{Preview, View};
use crate::{Budget, Cell, Count, Counted, Event, Impasse, Message, Move, Name, Seed, Verdict};

/// A game at one moment. It never changes: a move gives a new one.
pub type Position = Arc<dyn Game>;

/// What dialogue may test and quote, by name.
pub type Facts = serde_json::Map<String, serde_json::Value>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Person,
    Computer,
    Over,
}

/// How the current round or level stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Playing,
    /// Play may go on, but cannot succeed.
    Stuck,
    Won,
    Lost,
    Drawn,
}

/// How a whole game has ended, as the first person's seat sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    Won,
    Lost,
    Drawn,
}

/// What a game is worth in a table of high scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    pub points: i64,
    /// The round or level reached.
    pub stage: u32,
}

pub struct Outcome {
    pub position: Position,
    pub events: Vec<Event>,
    /// Dialogue triggers, in the order that they should be answered.
    pub cues: Vec<Name>,
    /// How the level looked at its end, when this move began another. Or how it looks to an onlooker, when the move
    /// passes play to a person whose secrets the last must not see.
    pub finished: Option<Position>,
}

pub trait Game: Any + Send + Sync {
    fn turn(&self) -> Turn;

    /// Whose move it is, from 0.
    fn seat(&self) -> usize;

    fn status(&self) -> Status;

    /// The number of the round or level.
    fn stage(&self) -> u32;

    /// One for each seat, or none in a game without points.
    fn scores(&self) -> Vec<i64> {
        Vec::new()
    }

    /// `None` until the whole game is over.
    fn result(&self) -> Option<GameResult> {
        match self.status() {
            _ if self.turn() != Turn::Over => None,
            Status::Won => Some(GameResult::Won),
            Status::Drawn => Some(GameResult::Drawn),
            _ => Some(GameResult::Lost),
        }
    }

    /// `None` in a game without points, or with several seats that have them.
    fn score(&self) -> Option<Score> {
        let [points] = self.scores()[..] else { return None };
        Some(Score { points, stage: self.stage() })
    }

    /// How often the watch has changed. Each change brings the next speaker, and the next fortune.
    fn changes_of_watch(&self) -> u32 {
        0
    }

    /// The computer moves the same pieces as the person, so no plan outlasts its reply.
    fn shares_pieces(&self) -> bool {
        false
    }

    /// The moves worth offering. Like everything shown, they betray nothing hidden.
    fn legal(&self) -> Vec<Move>;

    /// Turns what someone typed or chose into the move to record. Any dice are thrown here, and never again.
    fn decide(&self, wish: &str, _seed: Seed) -> Result<Move, Message> {
        Ok(Move::typed(wish))
    }

    /// Plays a recorded move, or says why it cannot be played.
    fn apply(&self, recorded: &Move) -> Result<Outcome, Message>;

    /// What to draw. `look` lifts any fog.
    fn view(&self, look: bool) -> View;

    /// What a move would do, as far as the player can know.
    fn preview(&self, _offered: &Move) -> Option<Preview> {
        None
    }

    /// The position after a move, as far as the player can know: what is hidden stays so, and has no effect. `None` if
    /// the move is refused, or is left to chance.
    fn imagine(&self, offered: &Move) -> Option<Position> {
        Some(self.apply(offered).ok()?.position)
    }

    /// As `imagine`, for a plan of several moves: the computer does not reply, where the game can go on without that.
    /// `None` also if what the move does is not known.
    fn trace(&self, offered: &Move) -> Option<Position> {
        self.imagine(offered)
    }

    /// In a game whose seats have secrets, the same position with nothing in it but what this seat sees. With no seat, it
    /// is that of whoever is being shown the game.
    fn seen_by(&self, _seat: Option<usize>) -> Option<Position> {
        None
    }

    /// Where people with secrets share a screen, what any of them may see while they change places.
    fn for_an_onlooker(&self) -> Option<Position> {
        None
    }

    /// The names that `field` answers to.
    fn fields(&self) -> &'static [&'static str];

    /// One part of the state, for JSON and for scripts. Parts come singly so that a bot pays only for what it reads.
    fn field(&self, name: &str, look: bool) -> serde_json::Value;

    fn facts(&self) -> Facts;

    /// Searches, with full sight, for a way to win the current round or level.
    fn solve(&self, seed: Seed, budget: &mut Budget) -> Verdict;

    /// As `solve`, unless hints may not see all that it does.
    fn solve_for_a_hint(&self, seed: Seed, budget: &mut Budget) -> Verdict {
        self.solve(seed, budget)
    }

    /// The rules advise searches that this position cannot be won, and `solve` takes their word for it.
    fn is_called_dead(&self) -> bool {
        false
    }

    /// The plainest reason why no win is possible from here, where one is known without a search.
    fn impasse(&self) -> Option<Impasse> {
        None
    }

    /// The same for two positions of a level only if they have the same future. `None` where none comes round twice.
    fn identity(&self) -> Option<u128> {
        None
    }

    /// How many more of a person's moves any win takes, where that is fixed.
    fn moves_to_win(&self) -> Option<usize> {
        None
    }

    /// A sensible move for when `solve` finds no win.
    fn best_effort(&self, _seed: Seed) -> Option<Move> {
        self.legal().into_iter().next()
    }

    /// The computer's move, in a game that needs no script to choose one. It looks `depth` moves ahead.
    fn search_for_move(&self, _depth: Option<u8>, _seed: Seed, _cancelled: Arc<AtomicBool>) -> Option<Move> {
        None
    }

    /// The verdict for each cell that the player may choose to start on.
    fn starts(&self, _budget: &mut Budget) -> Vec<(Cell, Verdict)> {
        Vec::new()
    }

    /// Whether `count` has anything to count.
    fn can_count(&self) -> bool {
        false
    }

    /// `None` if the budget runs out.
    fn count(&self, _what: Counted, _budget: &mut Budget) -> Option<Count> {
        None
    }
}

pub(crate) fn to_facts(facts: impl Serialize) -> Facts {
    match serde_json::to_value(facts) {
        Ok(serde_json::Value::Object(facts)) => facts,
        _ => Facts::new(),
    }
}
