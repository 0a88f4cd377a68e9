//! Alpha-beta for duels, one move deeper each time. Every position that it reaches stays in a table, so the hooks run
//! once for each, however it is reached and however often.

use cavein_rules::{Game, Move};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::lane::{Lane, Standing};
use crate::games::lua::LuaGame;
use crate::games::lua::rules::{Ending, Roll};
use crate::script::Packed;

/// Above any estimate, so that a certain result always counts for more.
const WIN: f64 = 1e12;

/// What the table holds for a position besides its state and its moves, with its share of the spare room.
const NODE_BYTES: usize = 280;
const WISH_BYTES: usize = 200;

pub(super) struct Line {
    pub(super) wish: Move,
    /// For whoever is to move.
    value: f64,
    /// No estimate had a part in it.
    pub(super) is_exact: bool,
}

impl Line {
    pub(super) fn is_won(&self) -> bool {
        self.value > WIN / 2.0
    }
}

#[derive(Clone, Copy)]
struct Edge {
    /// Its place among `wishes`.
    wish: u32,
    child: Option<u32>,
}

/// What a search to one depth has shown of a position. Other depths do not use it, so the table never changes an answer.
#[derive(Clone, Copy)]
struct Bounds {
    depth: u8,
    low: f64,
    high: f64,
    used_estimate: bool,
}

struct Node {
    state: Packed,
    ending: Option<Ending>,
    seat: usize,
    edges: Box<[Edge]>,
    /// The wish that did best when it was last searched.
    best: Option<u32>,
    estimate: Option<f64>,
    bounds: Option<Bounds>,
}

/// Values are for the seat that is to move at the root, which is the first node.
pub(super) struct AlphaBeta<'a, 'b> {
    lane: &'a mut Lane<'b>,
    roll: Roll,
    seat: usize,
    nodes: Vec<Node>,
    places: FxHashMap<u128, u32>,
    wishes: IndexSet<Box<str>, FxBuildHasher>,
    /// How often each wish has ended a search early, by either side, with deep searches counting for more.
    merits: Vec<[u64; 2]>,
    /// The wish that last did so at each depth.
    killers: [Option<u32>; 256],
    bytes: usize,
    used_estimate: bool,
    /// Positions short of the end are all worth the same.
    ignores_estimates: bool,
}

impl<'a, 'b> AlphaBeta<'a, 'b> {
    pub(super) fn new(lane: &'a mut Lane<'b>, game: &LuaGame, roll: Roll) -> Option<Self> {
        let mut search = Self {
            lane,
            roll,
            seat: game.seat(),
            nodes: Vec::new(),
            places: FxHashMap::default(),
            wishes: IndexSet::default(),
            merits: Vec::new(),
            killers: [None; 256],
            bytes: 0,
            used_estimate: false,
            ignores_estimates: false,
        };
        search.node(game.state())?;
        Some(search)
    }

    pub(super) fn states(&self) -> u64 {
        self.nodes.len() as u64
    }

    /// The best of `moves` by the deepest search that was finished. Of equals, it is the earliest or the last best.
    pub(super) fn deepen(&mut self, moves: &[Move], deepest: u8) -> Option<Line> {
        let mut moves = moves.to_vec();
        let mut best = None;
        for depth in 0..deepest {
            self.used_estimate = false;
            let (mut top, mut value) = (0, f64::NEG_INFINITY);
            for (at, wish) in moves.iter().enumerate() {
                let Some(found) = self.value_of_move(wish, depth, value, f64::INFINITY) else { return best };
                if found > value {
                    (top, value) = (at, found);
                }
            }
            let is_exact = !self.used_estimate || value.abs() > WIN / 2.0;
            moves.get_mut(..=top)?.rotate_right(1);
            best = Some(Line { wish: moves[0].clone(), value, is_exact });
            if is_exact {
                break;
            }
        }
        best
    }

    /// A move that forces a win within `deepest` moves or, failing that, those that put off a forced loss the longest.
    pub(super) fn sound_moves(&mut self, moves: &[Move], deepest: u8) -> Vec<Move> {
        self.ignores_estimates = true;
        let mut sound = moves.to_vec();
        for depth in 0..deepest {
            let mut left = Vec::new();
            for wish in &sound {
                match self.value_of_move(wish, depth, -WIN / 2.0, WIN / 2.0) {
                    None => return sound,
                    Some(value) if value >= WIN / 2.0 => return vec![wish.clone()],
                    Some(value) if value > -WIN / 2.0 => left.push(wish.clone()),
                    Some(_) => {}
                }
            }
            if left.is_empty() {
                break;
            }
            sound = left;
        }
        sound
    }

    fn value_of_move(&mut self, wish: &str, depth: u8, low: f64, high: f64) -> Option<f64> {
        let wish = self.wishes.get_index_of(wish)? as u32;
        let edge = self.nodes[0].edges.iter().position(|edge| edge.wish == wish)?;
        let child = self.child(0, edge)?;
        self.value(child, depth, low, high)
    }

    fn node(&mut self, state: Packed) -> Option<usize> {
        let identity = self.lane.identity(&state)?;
        if let Some(&known) = self.places.get(&identity) {
            return Some(known as usize);
        }
        let mut node =
            Node { state, ending: None, seat: 0, edges: Box::default(), best: None, estimate: None, bounds: None };
        match self.lane.standing(&node.state)? {
            Standing::Over(ending) => node.ending = Some(ending),
            Standing::Open { seat, moves } => {
                node.seat = seat;
                node.edges = moves.iter().map(|wish| Edge { wish: self.wish(wish), child: None }).collect();
            }
        }
        self.bytes += NODE_BYTES + node.state.bytes().len() + size_of_val(&*node.edges);
        self.lane.budget.hold(self.bytes)?;
        self.places.insert(identity, self.nodes.len() as u32);
        self.nodes.push(node);
        Some(self.nodes.len() - 1)
    }

    fn wish(&mut self, text: &str) -> u32 {
        if let Some(known) = self.wishes.get_index_of(text) {
            return known as u32;
        }
        self.bytes += WISH_BYTES;
        self.merits.push([0, 0]);
        self.wishes.insert_full(text.into()).0 as u32
    }

    fn child(&mut self, at: usize, edge: usize) -> Option<usize> {
        let Edge { wish, child } = self.nodes[at].edges[edge];
        if let Some(child) = child {
            return Some(child as usize);
        }
        let state = self.lane.play(&self.nodes[at].state, &self.wishes[wish as usize], self.roll)?;
        let child = self.node(state)?;
        self.nodes[at].edges[edge].child = Some(child as u32);
        Some(child)
    }

    fn for_us(&self, seat: usize, value: f64) -> f64 {
        if seat == self.seat { value } else { -value }
    }

    fn estimate(&mut self, at: usize) -> Option<f64> {
        self.used_estimate = true;
        let node = &self.nodes[at];
        let estimate = match node.estimate {
            Some(known) => known,
            None if self.ignores_estimates => 0.0,
            None if self.lane.has_evaluate => {
                let value = self.lane.evaluate(&node.state)?;
                self.for_us(self.lane.side, value)
            }
            None => self.for_us(node.seat, node.edges.len() as f64),
        };
        self.nodes[at].estimate = Some(estimate);
        Some(estimate)
    }

    /// The true value if that is between `low` and `high`, and otherwise a bound on it beyond them.
    fn value(&mut self, at: usize, depth: u8, low: f64, high: f64) -> Option<f64> {
        self.lane.budget.spend(1)?;
        match self.nodes[at].ending {
            // A sooner win, or a later loss, is better.
            Some(Ending::Winner(seat)) => return Some(self.for_us(seat, WIN + f64::from(depth))),
            Some(Ending::Drawn) => return Some(0.0),
            None if depth == 0 => return self.estimate(at),
            None => {}
        }
        let unknown = Bounds { depth, low: f64::NEG_INFINITY, high: f64::INFINITY, used_estimate: false };
        let mut bounds = self.nodes[at].bounds.filter(|bounds| bounds.depth == depth).unwrap_or(unknown);
        if bounds.low >= high || bounds.high <= low || bounds.low == bounds.high {
            self.used_estimate |= bounds.used_estimate;
            return Some(if bounds.low >= high { bounds.low } else { bounds.high });
        }
        let used_estimate_before = std::mem::take(&mut self.used_estimate);
        let value = self.best_of_edges(at, depth, low, high)?;
        if value > low {
            bounds.low = value;
        }
        if value < high {
            bounds.high = value;
        }
        bounds.used_estimate |= self.used_estimate;
        self.nodes[at].bounds = Some(bounds);
        self.used_estimate |= used_estimate_before;
        Some(value)
    }

    fn best_of_edges(&mut self, at: usize, depth: u8, mut low: f64, mut high: f64) -> Option<f64> {
        let is_ours = self.nodes[at].seat == self.seat;
        let mut best = (0, if is_ours { f64::NEG_INFINITY } else { f64::INFINITY });
        for edge in self.order(at, depth) {
            let child = self.child(at, edge)?;
            let value = self.value(child, depth - 1, low, high)?;
            if (is_ours && value > best.1) || (!is_ours && value < best.1) {
                best = (edge, value);
            }
            if is_ours {
                low = low.max(value);
            } else {
                high = high.min(value);
            }
            if low >= high {
                break;
            }
        }
        let wish = self.nodes[at].edges[best.0].wish;
        if low >= high {
            self.merits[wish as usize][usize::from(is_ours)] += u64::from(depth) * u64::from(depth);
            self.killers[usize::from(depth)] = Some(wish);
        }
        self.nodes[at].best = Some(wish);
        Some(best.1)
    }

    /// The likeliest to be best first: the best of the last search, the killer, and the rest by merit.
    fn order(&self, at: usize, depth: u8) -> Vec<usize> {
        let node = &self.nodes[at];
        let side = usize::from(node.seat == self.seat);
        let mut order: Vec<usize> = (0..node.edges.len()).collect();
        order.sort_by_key(|&edge| {
            let wish = node.edges[edge].wish;
            let is_killer = self.killers[usize::from(depth)] == Some(wish);
            std::cmp::Reverse((node.best == Some(wish), is_killer, self.merits[wish as usize][side]))
        });
        order
    }
}
