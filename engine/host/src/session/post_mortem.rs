//! Finding the move that lost a round or level. It is a search, and so a job that any thread can do.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use cavein_rules::{Budget, Message, Position, Seed, Status, Verdict};

use super::hint::NODES;
use super::{Mode, Session};

pub struct PostMortem {
    /// The positions of this round or level at which a person moved, with their cursors and moves, and the last one.
    moments: Vec<(usize, Position, String)>,
    seed: Seed,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Finding {
    /// It could be won before this move, and not after.
    Blunder {
        cursor: usize,
        number: usize,
        played: String,
    },
    NeverWinnable,
}

impl Finding {
    pub fn message(&self) -> Message {
        match self {
            Self::Blunder { number, played, .. } => {
                Message::new("play.blunder").with("number", number).with("move", played)
            }
            Self::NeverWinnable => Message::new("play.never_winnable"),
        }
    }
}

impl PostMortem {
    /// `None` where nothing can be proved.
    pub fn run(self, cancelled: Arc<AtomicBool>) -> Option<Finding> {
        let verdict = |position: &Position| match position.status() {
            Status::Playing => position.solve(self.seed, &mut Budget::nodes(NODES).until(cancelled.clone())),
            _ => Verdict::Impossible,
        };
        // What is lost stays lost, so halving finds the last position known to be winnable.
        let first_doubt =
            self.moments.partition_point(|(_, position, _)| matches!(verdict(position), Verdict::Winnable(_)));
        if verdict(&self.moments.get(first_doubt)?.1) != Verdict::Impossible {
            return None;
        }
        let Some((cursor, _, played)) = first_doubt.checked_sub(1).map(|at| &self.moments[at]) else {
            return Some(Finding::NeverWinnable);
        };
        Some(Finding::Blunder { cursor: *cursor, number: first_doubt, played: played.clone() })
    }
}

impl Session {
    /// `None` unless this round or level is lost or stuck.
    pub fn post_mortem(&self) -> Option<PostMortem> {
        let timeline = &self.timeline;
        let opposed = self.mode() == Mode::TwoPeople && self.position().status() == Status::Lost;
        let cursors = (timeline.stage_start()..=timeline.cursor()).filter(|&cursor| timeline.awaits_person(cursor));
        let moments = cursors.map(|cursor| {
            (cursor, timeline.position_at(cursor).clone(), timeline.move_from(cursor).unwrap_or_default().to_owned())
        });
        (matches!(self.position().status(), Status::Lost | Status::Stuck) && !opposed)
            .then(|| PostMortem { moments: moments.collect(), seed: self.options.seed })
    }
}
