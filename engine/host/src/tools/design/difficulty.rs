//! How hard a level is, apart from how long. docs/workbench.md gives the measure.

use std::collections::HashSet;

use cavein_rules::{Budget, Position, Status, Verdict};

use super::line::{Line, Referee, is_won};

/// With more other moves than this along a line, only evenly spaced positions are examined.
const MOST_PROBES: usize = 400;
/// No one of them may take more than this part of the budget.
const LARGEST_SHARE: u64 = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Difficulty {
    /// The moves along the solution at which some other move is proved to lose.
    pub traps: usize,
    /// The luck, in bits, that guessing needs to get past them. A corridor of any length needs none.
    pub luck: f64,
    /// How widely the solver had to look for each move, in bits.
    pub search: f64,
}

impl Difficulty {
    /// To one decimal, so that no machine's logarithm can change an order.
    pub fn total(&self) -> f64 {
        ((self.luck + self.search) * 10.0).round() / 10.0
    }

    /// All that is known without trying the other moves.
    pub(super) fn estimate(line: &Line) -> Self {
        Self { search: (1.0 + line.states as f64 / line.steps.len().max(1) as f64).log2(), ..Self::default() }
    }

    /// A move that the budget cannot settle counts as safe, so this errs on the easy side.
    pub(super) fn measure(line: &Line, referee: &Referee, budget: &mut Budget) -> Self {
        let positions = || (0..line.steps.len()).map(|at| line.position(at));
        let spacing = positions().map(|position| position.legal().len()).sum::<usize>().div_ceil(MOST_PROBES).max(1);
        let mut prober = Prober {
            referee,
            stage: line.start.stage(),
            area: line.start.view(true).grid.area() as u64,
            nodes: budget.left() / LARGEST_SHARE,
            winnable: positions().filter_map(|position| position.identity()).collect(),
        };
        let mut difficulty = Self::estimate(line);
        // The last come first, since they are the cheapest and prove positions winnable for the others.
        for at in (0..line.steps.len()).step_by(spacing).rev() {
            let moves = line.position(at).legal();
            let mut losing = 0;
            for wish in moves.iter().filter(|&wish| *wish != line.steps[at].wish) {
                let outcomes = if line.is_contested {
                    referee.play_against_all(line.position(at), wish)
                } else {
                    referee.clone().play(line.position(at), wish).map(|step| step.after).into_iter().collect()
                };
                losing += usize::from(outcomes.iter().any(|after| prober.is_lost(after, budget)));
            }
            if losing > 0 && losing < moves.len() {
                difficulty.traps += spacing;
                difficulty.luck += spacing as f64 * (moves.len() as f64 / (moves.len() - losing) as f64).log2();
            }
        }
        difficulty
    }
}

struct Prober<'a> {
    referee: &'a Referee,
    stage: u32,
    area: u64,
    /// For each search.
    nodes: u64,
    /// The identities of positions that are known to be.
    winnable: HashSet<u128>,
}

impl Prober<'_> {
    fn is_lost(&mut self, position: &Position, budget: &mut Budget) -> bool {
        if is_won(position, self.stage) {
            return false;
        } else if position.status() != Status::Playing || position.is_called_dead() {
            return true;
        } else if self.can_step_back(position) || budget.spend(self.area).is_none() {
            return false;
        }
        budget.lend(self.nodes, |budget| position.solve(self.referee.seed, budget)) == Verdict::Impossible
    }

    /// Most moves of most puzzles can be taken back, and that is far quicker to see than to search for.
    fn can_step_back(&mut self, position: &Position) -> bool {
        const MOST_MOVES_TRIED: usize = 16;
        let Some(identity) = position.identity() else { return false };
        let leads_back = |wish| {
            let after = self.referee.clone().play(position, wish).and_then(|step| step.after.identity());
            after.is_some_and(|after| self.winnable.contains(&after))
        };
        let can = self.winnable.contains(&identity) || position.legal().iter().take(MOST_MOVES_TRIED).any(leads_back);
        if can {
            self.winnable.insert(identity);
        }
        can
    }
}
