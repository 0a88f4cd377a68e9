//! Hints and post-mortems. Both are searches, and so are jobs that any thread can do.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use cavein_rules::{Budget, Message, Position, Seed, Status, Turn, Verdict};

use super::{Mode, Session};

/// For each position searched: about a second at worst.
const NODES: u64 = 6_000_000;

pub struct HintSearch {
    position: Position,
    seed: Seed,
    plan: Vec<String>,
}

pub struct Hint {
    about: Position,
    pub wish: Option<String>,
    /// Whether the round or level can still be won, and the moves that begin with `wish` if so.
    pub verdict: Verdict,
}

impl HintSearch {
    pub fn run(self, cancelled: Arc<AtomicBool>) -> Hint {
        let followed = self.plan.first().is_some_and(|wish| self.position.legal().contains(wish));
        let verdict = if followed {
            Verdict::Winnable(self.plan)
        } else {
            self.position.solve(self.seed, &mut Budget::nodes(NODES).until(cancelled))
        };
        let first = if let Verdict::Winnable(moves) = &verdict { moves.first().cloned() } else { None };
        Hint { wish: first.or_else(|| self.position.best_effort(self.seed)), about: self.position, verdict }
    }
}

impl Hint {
    pub fn message(&self) -> Message {
        let id = match self.verdict {
            Verdict::Winnable(_) => "play.hint_good",
            Verdict::Impossible => "play.hint_lost",
            Verdict::Unknown => "play.hint_unknown",
        };
        Message::new(id).with("move", self.wish.as_deref().unwrap_or_default())
    }
}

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
    /// `None` unless a person has a move to make.
    pub fn hint_search(&self) -> Option<HintSearch> {
        let position = self.position().clone();
        (position.turn() == Turn::Person && !position.legal().is_empty()).then(|| HintSearch {
            position,
            seed: self.options.seed,
            plan: self.plan.clone(),
        })
    }

    /// Counts a hint as given. False if the game has moved on since it was asked for.
    pub fn take_hint(&mut self, hint: &Hint) -> bool {
        if !Arc::ptr_eq(&hint.about, self.position()) {
            return false;
        }
        // Searching afresh after each hinted move could lead round in circles.
        self.plan = if let Verdict::Winnable(moves) = &hint.verdict { moves.clone() } else { Vec::new() };
        self.mark_assisted();
        self.narrator.hints += 1;
        self.cue("hint");
        true
    }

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

    /// The moves that win the round, or the whole dungeon, against the real opponent.
    pub fn solve(&mut self, nodes: u64) -> Verdict {
        self.settle();
        let before = self.timeline.clone();
        let verdict = self.play_to_win(nodes);
        self.timeline = before;
        verdict
    }

    fn play_to_win(&mut self, nodes: u64) -> Verdict {
        let mut played = Vec::new();
        while self.position().status() != Status::Won {
            match self.position().solve(self.options.seed, &mut Budget::nodes(nodes)) {
                // These win whatever the opponent does, so he need not be asked thousands of times.
                Verdict::Winnable(moves) if Some(moves.len()) == self.position().moves_to_win() => {
                    return Verdict::Winnable([played, moves].concat());
                }
                Verdict::Winnable(moves) if !moves.is_empty() => {
                    for wish in moves {
                        let stage = self.position().stage();
                        if self.play_silently(&wish).is_err() {
                            return Verdict::Unknown;
                        }
                        played.push(wish);
                        if self.position().stage() != stage || self.shares_pieces() {
                            break;
                        }
                    }
                }
                // Once moves are chosen, only a level that is lost from its first moment shows the whole game to be.
                Verdict::Impossible if played.is_empty() || self.timeline.stage_start() == self.timeline.cursor() => {
                    return Verdict::Impossible;
                }
                _ => return Verdict::Unknown,
            }
        }
        Verdict::Winnable(played)
    }
}
