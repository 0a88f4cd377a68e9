//! Monte Carlo tree search: many games played out by lot, more and more of them through the moves that do well.
//!
//! It needs no `evaluate`, throws fresh dice each time, and has each seat play for itself, however many there are.

use cavein_rules::{Dice, Move, Seed};
use rustc_hash::FxHashMap;

use super::lane::{Lane, Moves, Standing, side_by_side};
use crate::games::lua::LuaGame;
use crate::games::lua::rules::{Ending, Roll};
use crate::script::Packed;

/// For each lane at depth 0. Each further depth doubles them, until the budget runs out.
const FEWEST_GAMES: u64 = 25;
/// How keen it is on moves that it has tried little.
const CURIOSITY: f64 = 0.9;

/// A game played by lot is cut short here, and counts as drawn.
const LONGEST_GAME: usize = 300;
/// With `evaluate` to judge it, it is cut short here.
const LONGEST_JUDGED_GAME: usize = 6;
const DEEPEST_TREE: usize = 100;

/// What the tree holds for a position and for each of its moves, with their share of the spare room.
const NODE_BYTES: usize = 200;
const ARM_BYTES: usize = 48;

#[derive(Clone, Copy, Default)]
struct Arm {
    games: u32,
    /// From 0 to 1 for each game, for the seat that chose it.
    reward: f64,
}

struct Node {
    standing: Standing,
    /// One for each move.
    arms: Vec<Arm>,
}

#[derive(Clone, Copy)]
enum Outcome {
    Ended(Ending),
    /// A seat, and its chance against all the others.
    Judged(usize, f64),
}

impl Outcome {
    fn reward(self, seat: usize) -> f64 {
        match self {
            Self::Ended(Ending::Winner(winner)) => f64::from(winner == seat),
            Self::Ended(Ending::Drawn) => 0.5,
            Self::Judged(side, chance) if seat == side => chance,
            Self::Judged(_, chance) => 1.0 - chance,
        }
    }
}

struct Tree<'a> {
    lane: Lane<'a>,
    dice: Dice,
    /// By identity, so that each way the dice fall has a node of its own.
    nodes: FxHashMap<u128, Node>,
    bytes: usize,
    /// `evaluate` has no units, so it is measured from its value at the root, against how far it usually strays.
    origin: f64,
    strayed: f64,
    judged: f64,
}

/// The candidate that two trees, one on each lane, try most.
pub(super) fn choose(mut first: Lane, game: &LuaGame, candidates: &[Move], depth: u8, seed: Seed) -> Option<Move> {
    let mut second = Lane::new(first.engine, first.budget.clone())?.choosing_for(first.side);
    first.budget = first.budget.part(first.budget.left() / 2);
    second.budget = first.budget.clone();
    let (state, seat) = (game.state(), cavein_rules::Game::seat(game));
    let games = FEWEST_GAMES << depth.min(30);
    let grow = |lane, number| {
        let dice = seed.dice("monte carlo", number);
        let mut tree =
            Tree { lane, dice, nodes: FxHashMap::default(), bytes: 0, origin: 0.0, strayed: 0.0, judged: 0.0 };
        let mut arms = vec![Arm::default(); candidates.len()];
        tree.grow(&state, seat, candidates, &mut arms, games);
        arms
    };
    let (mut arms, others) = side_by_side(|| grow(first, 0), || grow(second, 1));
    for (arm, other) in arms.iter_mut().zip(others) {
        arm.games += other.games;
        arm.reward += other.reward;
    }
    let by_merit =
        |(_, a): &(&Move, Arm), (_, b): &(&Move, Arm)| a.games.cmp(&b.games).then(a.reward.total_cmp(&b.reward));
    candidates.iter().zip(arms).max_by(by_merit).map(|(wish, _)| wish.clone())
}

impl Tree<'_> {
    fn grow(&mut self, state: &Packed, seat: usize, moves: &[Move], arms: &mut [Arm], games: u64) -> Option<()> {
        self.origin = self.lane.evaluate(state)?;
        for _ in 0..games {
            let chosen = pick(arms, &mut self.dice);
            let next = self.play(state, &moves[chosen])?;
            let outcome = self.descend(next, 0)?;
            arms[chosen].games += 1;
            arms[chosen].reward += outcome.reward(seat);
        }
        Some(())
    }

    fn play(&mut self, state: &Packed, wish: &str) -> Option<Packed> {
        let roll = Roll::Sampled(self.dice.below(u32::MAX as usize) as u64);
        self.lane.play(state, wish, roll)
    }

    /// Follows the tree from a state, adds a node to it, and plays on by lot.
    fn descend(&mut self, state: Packed, depth: usize) -> Option<Outcome> {
        let identity = self.lane.identity(&state)?;
        let Some(node) = self.nodes.get(&identity).filter(|_| depth < DEEPEST_TREE) else {
            let standing = self.lane.standing(&state)?;
            let moves = if let Standing::Open { moves, .. } = &standing { moves.len() } else { 0 };
            // A full tree stops growing, and goes on learning about the nodes that it has.
            let bytes = self.bytes + NODE_BYTES + moves * ARM_BYTES;
            if depth < DEEPEST_TREE && self.lane.budget.hold(2 * bytes).is_some() {
                self.bytes = bytes;
                self.nodes.insert(identity, Node { standing: standing.clone(), arms: vec![Arm::default(); moves] });
            }
            return self.play_out(state, standing);
        };
        let (seat, moves): (usize, Moves) = match &node.standing {
            Standing::Over(ending) => return Some(Outcome::Ended(*ending)),
            Standing::Open { seat, moves } => (*seat, moves.clone()),
        };
        let chosen = pick(&node.arms, &mut self.dice);
        // It is counted on the way down, so that a game which comes back here tries something else.
        self.nodes.get_mut(&identity)?.arms[chosen].games += 1;
        let next = self.play(&state, moves.iter().nth(chosen)?)?;
        let outcome = self.descend(next, depth + 1)?;
        self.nodes.get_mut(&identity)?.arms[chosen].reward += outcome.reward(seat);
        Some(outcome)
    }

    fn play_out(&mut self, mut state: Packed, mut standing: Standing) -> Option<Outcome> {
        let mut moves_left = if self.lane.has_evaluate { LONGEST_JUDGED_GAME } else { LONGEST_GAME };
        loop {
            let moves = match standing {
                Standing::Over(ending) => return Some(Outcome::Ended(ending)),
                Standing::Open { .. } if moves_left == 0 => return self.judge(&state),
                Standing::Open { moves, .. } => moves,
            };
            let wish = moves.iter().nth(self.dice.below(moves.len()))?;
            state = self.play(&state, wish)?;
            standing = self.lane.standing(&state)?;
            moves_left -= 1;
        }
    }

    fn judge(&mut self, state: &Packed) -> Option<Outcome> {
        let gain = self.lane.evaluate(state)? - self.origin;
        self.strayed += gain.abs();
        self.judged += 1.0;
        if gain == 0.0 {
            return Some(Outcome::Judged(self.lane.side, 0.5));
        }
        Some(Outcome::Judged(self.lane.side, 0.5 + 0.5 * gain / (gain.abs() + 2.0 * self.strayed / self.judged)))
    }
}

/// An untried arm, or else the one with the best hope. It uses no logarithm, whose last digit differs among machines.
fn pick(arms: &[Arm], dice: &mut Dice) -> usize {
    let untried = || (0..arms.len()).filter(|&arm| arms[arm].games == 0);
    if let count @ 1.. = untried().count() {
        return untried().nth(dice.below(count)).unwrap_or(0);
    }
    let games: u32 = arms.iter().map(|arm| arm.games).sum();
    let log = f64::from(games.ilog2() + 1) * std::f64::consts::LN_2;
    let hope = |arm: &Arm| {
        let games = f64::from(arm.games);
        arm.reward / games + CURIOSITY * (log / games).sqrt()
    };
    (0..arms.len()).max_by(|&a, &b| hope(&arms[a]).total_cmp(&hope(&arms[b]))).unwrap_or(0)
}
