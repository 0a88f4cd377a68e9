//! Solving a puzzle: breadth-first, or best-first where the rules give advice.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use cavein_rules::{Budget, Game, Move, Verdict};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::expand::{Child, Expansion, Fate, Waiting};
use super::lane::{Lane, THEN, side_by_side};
use super::novelty::{Novelty, gains};
use crate::games::lua::LuaGame;
use crate::games::lua::rules::{Ending, Roll};

/// What the search holds, with the spare room of growing tables: for each state that it has seen; for each that is
/// waiting, besides the state itself; and for each different step, besides its text.
const SEEN_BYTES: usize = 72;
const WAITING_BYTES: usize = 80;
const STEP_BYTES: usize = 96;

/// A batch is a part of all that has been expanded, so that a best-first search does little that it need not.
const BATCH_SHARE: usize = 16;
const LARGEST_BATCH: usize = 1024;
/// Starting a thread takes about as long as this many nodes.
const WORTH_A_THREAD: u64 = 3_000;

#[derive(Clone, Copy, PartialEq)]
enum Order {
    /// Fewest moves first.
    Breadth,
    /// By `evaluate`, if there is one.
    Estimate,
    /// The same, by `steps`.
    Steps,
    /// Most gains first, of the states that hold something new.
    Novelty,
}

pub(super) fn solve(game: &LuaGame, budget: &mut Budget) -> Verdict {
    let script = &game.engine.rules.script;
    let mut order = if script.has("evaluate") { Order::Estimate } else { Order::Breadth };
    if budget.wants_shortest() {
        order = Order::Breadth;
    } else if script.has("steps") {
        // Steps may leave something out, so finding no win by them proves nothing.
        match search(game, Order::Steps, budget.memory(), budget) {
            Verdict::Impossible => {}
            verdict => return verdict,
        }
    } else if order == Order::Breadth {
        return solve_unadvised(game, budget);
    }
    search(game, order, budget.memory(), budget)
}

fn search(game: &LuaGame, order: Order, memory: usize, budget: &mut Budget) -> Verdict {
    Search::new(game, order, memory, budget).and_then(|mut search| search.run(budget, 0)).unwrap_or(Verdict::Unknown)
}

/// Breadth-first settles a small puzzle. In a large one, any win is better than none, so novelty has a turn.
fn solve_unadvised(game: &LuaGame, budget: &mut Budget) -> Verdict {
    let Some(mut breadth) = Search::new(game, Order::Breadth, budget.memory(), budget) else { return Verdict::Unknown };
    let mut memory = budget.memory();
    let paused = match breadth.run(budget, budget.left() - budget.left() / 4) {
        None => {
            memory = memory.saturating_sub(breadth.held());
            Some(breadth)
        }
        Some(Verdict::Unknown) => {
            drop(breadth);
            None
        }
        Some(verdict) => return verdict,
    };
    let nodes = if paused.is_some() { budget.left() * 2 / 3 } else { budget.left() };
    match budget.lend(nodes, |budget| search(game, Order::Novelty, memory, budget)) {
        Verdict::Winnable(moves) => Verdict::Winnable(moves),
        _ => paused.and_then(|mut breadth| breadth.run(budget, 0)).unwrap_or(Verdict::Unknown),
    }
}

/// The most promising is the greatest, and then the earliest.
struct Queued {
    promise: f64,
    waiting: Waiting,
}

impl Ord for Queued {
    fn cmp(&self, other: &Self) -> Ordering {
        self.promise.total_cmp(&other.promise).then(other.waiting.link.cmp(&self.waiting.link))
    }
}

impl PartialOrd for Queued {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Queued {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Queued {}

/// How a state was first reached. The start's link is the first, and means nothing.
struct Link {
    parent: u32,
    step: u32,
}

struct Search<'a> {
    game: &'a LuaGame,
    order: Order,
    memory: usize,
    /// The second is made when it is first needed.
    lanes: Vec<Lane<'a>>,
    seen: FxHashSet<u128>,
    links: Vec<Link>,
    steps: IndexSet<Box<str>, FxBuildHasher>,
    queue: BinaryHeap<Queued>,
    novelty: Novelty,
    /// Held by `queue` and `steps`.
    bytes: usize,
    expanded: usize,
    nodes_spent: u64,
}

impl<'a> Search<'a> {
    fn new(game: &'a LuaGame, order: Order, memory: usize, budget: &mut Budget) -> Option<Self> {
        let mut lane = Lane::new(&game.engine, budget.clone())?;
        let state = game.state();
        let identity = lane.identity(&state)?;
        let is_dead = lane.is_dead(&state)?;
        let mut search = Self {
            game,
            order,
            memory,
            lanes: Vec::new(),
            seen: FxHashSet::from_iter([identity]),
            links: vec![Link { parent: 0, step: 0 }],
            steps: IndexSet::default(),
            queue: BinaryHeap::new(),
            novelty: Novelty::default(),
            bytes: 0,
            expanded: 0,
            nodes_spent: 0,
        };
        search.add_lane(lane);
        budget.findings.states += 1;
        if !is_dead {
            search.enqueue(0.0, Waiting { state, link: 0, length: 0 });
        }
        Some(search)
    }

    fn add_lane(&mut self, mut lane: Lane<'a>) {
        lane.has_evaluate &= matches!(self.order, Order::Estimate | Order::Steps);
        self.lanes.push(lane);
    }

    fn held(&self) -> usize {
        self.bytes + self.seen.len() * SEEN_BYTES + self.novelty.bytes()
    }

    fn enqueue(&mut self, estimate: f64, waiting: Waiting) {
        let length = f64::from(waiting.length);
        let promise = match self.order {
            Order::Novelty if !self.novelty.is_new(&waiting.state) => return,
            Order::Novelty => gains(&waiting.state) - length * 1e-6,
            _ => estimate - length,
        };
        self.bytes += WAITING_BYTES + waiting.state.bytes().len();
        self.queue.push(Queued { promise, waiting });
    }

    /// `None` if it pauses, which it does once the budget is below `pause_at`.
    fn run(&mut self, budget: &mut Budget, pause_at: u64) -> Option<Verdict> {
        while !self.queue.is_empty() {
            if budget.left() < pause_at {
                return None;
            }
            for (children, is_complete) in self.expand_a_batch(budget) {
                for child in children {
                    if let Some(link) = self.merge(child, budget) {
                        budget.findings.is_shortest = self.order == Order::Breadth && self.proves();
                        return Some(self.replay(link));
                    }
                }
                if !is_complete {
                    return Some(Verdict::Unknown);
                }
            }
        }
        Some(if self.proves() { Verdict::Impossible } else { Verdict::Unknown })
    }

    fn proves(&self) -> bool {
        self.lanes.iter().all(Lane::proves)
    }

    /// Each lane's children, and whether it finished.
    fn expand_a_batch(&mut self, budget: &mut Budget) -> Vec<(Vec<Child>, bool)> {
        let room = self.memory.saturating_sub(self.held());
        let each = self.nodes_spent / self.expanded.max(1) as u64;
        // Small batches near the end of the budget let the lanes use all of it.
        let affordable = (budget.left() / each.max(1) / 4) as usize;
        let size = (self.expanded / BATCH_SHARE).min(affordable).clamp(1, LARGEST_BATCH);
        let mut batch = Vec::new();
        while batch.len() < size
            && let Some(Queued { waiting, .. }) = self.queue.pop()
        {
            self.bytes -= WAITING_BYTES + waiting.state.bytes().len();
            batch.push(waiting);
        }
        let is_shared = batch.len() > 1 && batch.len() as u64 * each >= WORTH_A_THREAD;
        if is_shared
            && self.lanes.len() == 1
            && let Some(lane) = Lane::new(&self.game.engine, budget.clone())
        {
            self.add_lane(lane);
        }
        let (by_steps, seen) = (self.order == Order::Steps, &self.seen);
        let expand = |lane: &mut Lane, batch: &[Waiting], shares: usize| {
            lane.budget = budget.part(budget.left() / shares as u64);
            let before = lane.budget.left();
            let expansion = Expansion::of(lane, batch, by_steps, seen, room / shares);
            (expansion.children, expansion.is_complete, before - lane.budget.left())
        };
        let parts = match &mut self.lanes[..] {
            [first, second] if is_shared => {
                let (early, late) = batch.split_at(batch.len() / 2);
                let (early, late) = side_by_side(|| expand(first, early, 2), || expand(second, late, 2));
                vec![early, late]
            }
            lanes => vec![expand(&mut lanes[0], &batch, 1)],
        };
        self.expanded += batch.len();
        let mut finished = Vec::new();
        for (children, is_complete, nodes) in parts {
            budget.spend(nodes);
            self.nodes_spent += nodes;
            finished.push((children, is_complete));
        }
        finished
    }

    /// Gives the child's link if it is a win.
    fn merge(&mut self, child: Child, budget: &mut Budget) -> Option<u32> {
        if !self.seen.insert(child.identity) {
            return None;
        }
        budget.findings.states += 1;
        if matches!(child.fate, Fate::Hopeless) {
            return None;
        }
        let (parent, length) = child.parent;
        let step_bytes = STEP_BYTES + child.step.len();
        let (step, is_new) = self.steps.insert_full(child.step);
        if is_new {
            self.bytes += step_bytes;
        }
        let link = self.links.len() as u32;
        self.links.push(Link { parent, step: step as u32 });
        let Fate::Open { state, estimate } = child.fate else { return Some(link) };
        self.enqueue(estimate, Waiting { state, link, length: length + 1 });
        None
    }

    /// Plays the line in earnest, since steps are taken on trust and rules may not be as pure as they should.
    fn replay(&self, mut link: u32) -> Verdict {
        let mut steps = Vec::new();
        while link != 0 {
            let Link { parent, step } = self.links[link as usize];
            steps.push(&self.steps[step as usize]);
            link = parent;
        }
        let engine = &self.game.engine;
        let hook = if self.order == Order::Steps { "steps" } else { "play" };
        let fail = |cause: String| {
            engine.note(engine.rules.script.blame(hook, cause));
            Verdict::Unknown
        };
        let mut moves: Vec<Move> = Vec::new();
        let mut reached: Option<LuaGame> = None;
        for wish in steps.iter().rev().flat_map(|step| step.split(THEN)) {
            let game = reached.as_ref().unwrap_or(self.game);
            let Some(wish) = game.legal().into_iter().find(|legal| *legal == wish) else {
                let before = moves.join(", ");
                return fail(crate::quote(&format!(
                    "led a search to `{wish}`, which is not a legal move after: {before}"
                )));
            };
            let next = match game.after(&wish, Roll::Real) {
                Ok(played) => played.next,
                Err(problem) => {
                    engine.note(problem);
                    return Verdict::Unknown;
                }
            };
            moves.push(wish);
            if next.ending == Some(Ending::Winner(0)) {
                return Verdict::Winnable(moves);
            }
            reached = Some(next);
        }
        fail(match self.order {
            Order::Steps => "gave a search a win that playing the moves does not; is each step's `state` right?".into(),
            _ => "gave a search a win that play does not; its answer must depend on its arguments alone".into(),
        })
    }
}
