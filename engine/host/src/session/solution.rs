//! Winning a whole game by search, against the real opponent.

use cavein_rules::{Budget, Findings, Status, Verdict};

use super::Session;

const MOST_SEARCHES: usize = 20_000;

impl Session {
    /// The moves that win the round, or every level, against the real opponent. Each search may use all of `budget`.
    pub fn solve(&mut self, budget: &Budget) -> (Verdict, Findings) {
        self.settle();
        let before = self.timeline.clone();
        let mut findings = Findings { states: 0, is_shortest: true };
        let verdict = self.play_to_win(budget, &mut findings);
        findings.is_shortest &= matches!(verdict, Verdict::Winnable(_));
        self.timeline = before;
        (verdict, findings)
    }

    fn play_to_win(&mut self, budget: &Budget, findings: &mut Findings) -> Verdict {
        let mut played = Vec::new();
        let mut searches = 0;
        while self.position().status() != Status::Won {
            // Where cells can be restored, each search may undo the last one's move.
            searches += 1;
            if searches > MOST_SEARCHES {
                return Verdict::Unknown;
            }
            let mut budget = budget.clone();
            let verdict = self.position().solve(self.options.seed, &mut budget);
            findings.states += budget.findings.states;
            findings.is_shortest &= budget.findings.is_shortest;
            match verdict {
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
