//! Finding the move that lost a round or level. It is a search, and so a job that any thread can do.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use cavein_rules::{Budget, Message, Move, Position, Seed, Status, Verdict};

use cavein_rules::view::Description;

use super::hint::NODES;
use super::{Mode, Session};

/// As many as halving takes on the largest board.
const MOST_FULL_SEARCHES: u64 = 14;

pub struct PostMortem {
    /// The positions of this round or level at which a person moved, with their cursors and moves, and the last one.
    moments: Vec<(usize, Position, Option<Move>)>,
    seed: Seed,
    /// The computer has moved, and may have handed back a win that was lost.
    opposed: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Finding {
    /// It could be won before this move, and not after.
    Blunder {
        cursor: usize,
        number: usize,
        played: Move,
        description: Description,
    },
    NeverWinnable,
}

impl Finding {
    /// With the move as it is typed.
    pub fn message(&self) -> Message {
        match self {
            Self::Blunder { number, played, .. } => {
                Message::new("play.blunder").with("number", number).with("move", played)
            }
            Self::NeverWinnable => Message::new("play.never_winnable"),
        }
    }

    /// With the move in words, for a board that has no letters.
    pub fn in_words(&self) -> Message {
        match self {
            Self::Blunder { number, description, .. } => {
                Message::new("play.blunder").with("number", number).with_message("move", description.words.clone())
            }
            Self::NeverWinnable => self.message(),
        }
    }
}

impl PostMortem {
    /// `None` where nothing can be proved.
    pub fn run(self, cancelled: Arc<AtomicBool>) -> Option<Finding> {
        let mut nodes_left = NODES * MOST_FULL_SEARCHES;
        let mut verdict = |position: &Position| {
            if position.status() != Status::Playing {
                return Verdict::Impossible;
            }
            let nodes = NODES.min(nodes_left);
            let mut budget = Budget::nodes(nodes).until(cancelled.clone());
            let verdict = position.solve(self.seed, &mut budget);
            nodes_left -= nodes - budget.left();
            verdict
        };
        let first_lost = if self.opposed {
            let mut first_lost = self.moments.len();
            for (_, position, _) in self.moments.iter().rev() {
                match verdict(position) {
                    Verdict::Impossible => first_lost -= 1,
                    Verdict::Winnable(_) => break,
                    Verdict::Unknown => return None,
                }
            }
            first_lost
        } else {
            // With nobody to hand it back, what is lost stays lost, so halving finds the last winnable position.
            let first_doubt =
                self.moments.partition_point(|(_, position, _)| matches!(verdict(position), Verdict::Winnable(_)));
            if verdict(&self.moments.get(first_doubt)?.1) != Verdict::Impossible {
                return None;
            }
            first_doubt
        };
        let Some((cursor, position, played)) = self.moments[..first_lost].last() else {
            return Some(Finding::NeverWinnable);
        };
        let played = played.as_ref()?;
        let description = position.view(false).describe(played);
        Some(Finding::Blunder { cursor: *cursor, number: first_lost, played: played.clone(), description })
    }
}

impl Session {
    /// Whether several seats share the pieces or the board, so that when play stops one has beaten another.
    pub fn is_a_contest(&self) -> bool {
        self.mode() == Mode::TwoPeople || self.position().shares_pieces()
    }

    /// `None` unless the player has lost this round or level, or is stuck on it.
    pub fn post_mortem(&self) -> Option<PostMortem> {
        if !matches!(self.position().status(), Status::Lost | Status::Stuck) || self.is_a_contest() {
            return None;
        }
        Some(self.post_mortem_of(self.timeline.stage_start()..=self.timeline.cursor()))
    }

    /// Of the positions after these numbers of moves, which are all of one round or level.
    pub(crate) fn post_mortem_of(&self, cursors: std::ops::RangeInclusive<usize>) -> PostMortem {
        let timeline = &self.timeline;
        let mut search = PostMortem { moments: Vec::new(), seed: self.options.seed, opposed: false };
        for cursor in cursors {
            if timeline.awaits_person(cursor) {
                let played = timeline.move_from(cursor).cloned();
                search.moments.push((cursor, timeline.position_at(cursor).clone(), played));
            } else {
                search.opposed = true;
            }
        }
        search
    }
}
