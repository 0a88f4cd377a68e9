//! A route with the fewest moves, by A* over the rules of play. It tries every legal move, and a random power lands
//! where the seed sends it.

use std::collections::{BTreeMap, LinkedList};

use rustc_hash::FxHashMap;

use super::super::powers::Power;
use super::super::{Dungeon, Reach};
use super::bound::Bound;
use super::measure::{self, MOVE};
use crate::digest::Digest;
use crate::mechanics::{FAULT, Hook};
use crate::{Budget, Direction, Game, Move, Seed, Verdict, memory};

/// `known` is a route, if there is one yet. It is the answer unless there is a shorter.
pub(super) fn search(start: &Dungeon, seed: Seed, known: Option<Vec<Move>>, budget: &mut Budget) -> Verdict {
    start.setup.mechanics.take_cost();
    let mut search = Search {
        start,
        seed,
        bound: Bound::new(start),
        too_many: known.as_ref().map_or(usize::MAX, Vec::len),
        waiting: BTreeMap::new(),
        fewest: FxHashMap::default(),
        trail: Vec::new(),
        loose_bytes: 0,
    };
    match search.run(budget) {
        Some(route) => route.or(known).map_or(Verdict::Impossible, Verdict::Winnable),
        None => Verdict::Unknown,
    }
}

struct Node {
    game: Dungeon,
    moves: u32,
    /// The last move's place in the trail.
    link: Option<u32>,
}

struct Search<'a> {
    start: &'a Dungeon,
    seed: Seed,
    bound: Bound,
    /// Routes of this many moves are of no use.
    too_many: usize,
    /// The positions yet to be searched, by the fewest moves that a route through them could have. Linked lists give
    /// memory back as they empty.
    waiting: BTreeMap<usize, LinkedList<Node>>,
    /// The fewest moves in which each position has been reached.
    fewest: FxHashMap<Digest, u32>,
    /// Each move made, after the place of the one before.
    trail: Vec<(Option<u32>, Move)>,
    /// What the waiting positions and the words of the moves take up.
    loose_bytes: usize,
}

impl Search<'_> {
    /// `Some(None)` if there is no route of use. `None` if the budget runs out, or a hook fails: once it is mended, its
    /// move may be the quickest.
    fn run(&mut self, budget: &mut Budget) -> Option<Option<Vec<Move>>> {
        self.add(Node { game: self.start.clone(), moves: 0, link: None }, None, budget)?;
        while let Some(node) = self.take_best() {
            if self.fewest[&key(&node.game)] < node.moves {
                continue;
            }
            budget.findings.states += 1;
            let game = &node.game;
            if game.powers().any(|power| game.ready(power).is_err_and(|refusal| refusal.id == FAULT)) {
                return None;
            }
            for wish in game.legal() {
                budget.spend(MOVE + measure::move_toll(game, &wish) + game.setup.mechanics.take_cost())?;
                match game.decide(&wish, self.seed).and_then(|recorded| game.play(&recorded)) {
                    // The bound is never below one move, so nothing that waits can do better.
                    Ok((next, _)) if next.is_cleared() => return Some(Some(self.route(node.link, wish))),
                    Ok((next, _)) => {
                        self.add(Node { game: next, moves: node.moves + 1, ..node }, Some(wish), budget)?
                    }
                    Err(refusal) if refusal.id == FAULT => return None,
                    Err(_) => {}
                }
            }
        }
        Some(None)
    }

    /// Lets a position wait its turn, if it could be of use. `node` has the link from before `wish`.
    fn add(&mut self, mut node: Node, wish: Option<Move>, budget: &mut Budget) -> Option<()> {
        let key = key(&node.game);
        if self.fewest.get(&key).is_some_and(|&moves| moves <= node.moves) {
            return Some(());
        }
        if !node.game.is_scripted() {
            budget.spend(node.game.layout().rooms.len() as u64 / 16)?;
        }
        let Some(needed) = self.bound.moves_needed(&node.game) else { return Some(()) };
        let total = node.moves as usize + needed;
        if total >= self.too_many {
            return Some(());
        }
        self.loose_bytes += self.bytes(&node);
        let table_bytes = memory::table::<(Digest, u32)>(self.fewest.len() + 1);
        budget.hold(self.loose_bytes + table_bytes + memory::list::<(Option<u32>, Move)>(self.trail.len() + 1))?;
        if let Some(wish) = wish {
            if Direction::named(&wish).is_none() {
                self.loose_bytes += wish.len() + 2 * memory::BLOCK;
            }
            self.trail.push((node.link, wish));
            node.link = Some(u32::try_from(self.trail.len() - 1).ok()?);
        }
        self.fewest.insert(key, node.moves);
        self.waiting.entry(total).or_default().push_back(node);
        Some(())
    }

    /// Of the best positions it takes the latest, which tends to be the nearest to the end.
    fn take_best(&mut self) -> Option<Node> {
        let mut best = self.waiting.first_entry()?;
        let node = best.get_mut().pop_back()?;
        if best.get().is_empty() {
            best.remove();
        }
        self.loose_bytes -= self.bytes(&node);
        Some(node)
    }

    fn bytes(&self, node: &Node) -> usize {
        size_of::<Node>() + 3 * memory::BLOCK + measure::heap_bytes(&node.game, self.start)
    }

    fn route(&self, mut link: Option<u32>, last: Move) -> Vec<Move> {
        let mut moves = vec![last];
        while let Some(place) = link {
            let (before, wish) = &self.trail[place as usize];
            moves.push(wish.clone());
            link = *before;
        }
        moves.reverse();
        moves
    }
}

fn key(game: &Dungeon) -> Digest {
    let has = |reach: Reach| Power::BOTH.into_iter().any(|power| game.reach(power) == reach);
    let mechanics = &game.setup.mechanics;
    let sight_matters = has(Reach::Seen) || !mechanics.powers.is_empty() || mechanics.any_cell_has(Hook::Allow);
    let steps = (has(Reach::Seen) || has(Reach::Anywhere)).then_some(game.steps);
    Digest::of((measure::key(game, sight_matters, game.has_powers()), steps))
}
