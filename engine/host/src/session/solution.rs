//! Winning a whole game by search, against the real opponent.

use cavein_rules::{Budget, Status, Verdict};

use super::Session;

impl Session {
    /// The moves that win the round, or every level, against the real opponent.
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
                        if self.position().stage() != stage || self.position().shares_pieces() {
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
