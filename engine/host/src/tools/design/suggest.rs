//! Breeding variants of a level. Each round draws its candidates from the seed and from the rounds before, and only then
//! shares them among threads, so the threads change nothing but the time taken.

use std::collections::{BTreeSet, HashSet};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use cavein_rules::{Budget, Cell, Move, Position, Seed};

use super::difficulty::Difficulty;
use super::line::{Line, Referee, Step, first_level};
use super::mutation::Mutator;
use super::study::{NODES, NODES_FOR_DIFFICULTY, NODES_FOR_THE_SHORTEST};
use crate::Progress;
use crate::kind::{Canvas, Palette, Sketch};
use crate::pack::GameContent;
use crate::session::{Options, Unplayable};

/// What one round aims to spend on its candidates, which is about half a second of one core.
const NODES_A_ROUND: u64 = 3_000_000;
const CANDIDATES_A_ROUND: std::ops::RangeInclusive<u64> = 6..=96;
/// The most promising of each round, whose difficulty is measured in full. There are more where that is cheap.
const FINALISTS: std::ops::RangeInclusive<u64> = 3..=24;
const NODES_FOR_FINALISTS: u64 = 300_000;
/// The best so far, from which the next round is bred.
const PARENTS: usize = 8;
/// In so many cells, each variant differs from the level and from every other.
const LEAST_DIFFERENCE: usize = 3;
/// The part by which a simpler variant's difficulty may differ from the level's.
const SAME_DIFFICULTY: f64 = 0.15;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    Harder,
    /// Fewer moves and open cells, at the same difficulty.
    Simpler,
}

#[derive(Clone)]
pub struct Brief {
    /// They name the level, and deal it.
    pub options: Options,
    /// Draws the variants.
    pub variety: Seed,
    pub aim: Aim,
    pub locked: BTreeSet<Cell>,
    pub count: usize,
    pub threads: usize,
}

#[derive(Clone)]
pub struct Variant {
    pub canvas: Canvas,
    pub sketch: Sketch,
    pub moves: Vec<Move>,
    pub is_shortest: bool,
    pub difficulty: Difficulty,
    /// False only in the first showing, when `difficulty` is still a guess.
    pub is_measured: bool,
    /// Its moves and its open cells.
    bulk: usize,
}

#[derive(Clone, Default)]
pub struct Suggestions {
    /// The level as it is, unless no way to win it was found.
    pub original: Option<Variant>,
    /// Hardest first.
    pub variants: Vec<Variant>,
    /// How many candidates have been solved, or found wanting.
    pub assessed: usize,
}

/// `show` is given the first that can be won, and then the suggestions so far after each round.
pub fn suggest(
    content: &GameContent,
    brief: &Brief,
    progress: &Progress,
    show: impl Fn(&Suggestions),
) -> Result<Suggestions, Unplayable> {
    let (mut breeder, mut own_line) = Breeder::new(content, brief, progress)?;
    let rounds = 4 + 2 * brief.count;
    progress.add_steps(rounds as u64);
    let mut found = Suggestions::default();
    // A level that leaves few ways to change it is given three times as long.
    for round in 0..3 * rounds {
        if progress.is_cancelled() {
            return Err(Unplayable::Cancelled);
        } else if round >= rounds && found.variants.len() == brief.count {
            break;
        }
        let candidates = breeder.draw_candidates(round);
        found.assessed += candidates.len();
        let winnable = breeder.solve_all(candidates);
        // Measuring can take seconds, and a designer need not wait for that to see something.
        if let Some(line) = own_line.take() {
            let guesses: Vec<Variant> = winnable.iter().map(|(canvas, line)| breeder.guess(canvas, line)).collect();
            found.variants = best(&guesses, brief.count, |variant| breeder.is_worth_offering(variant));
            show(&found);
            breeder.original = Some(breeder.measure(&breeder.level, line).0);
            found.original.clone_from(&breeder.original);
        }
        breeder.measure_finalists(winnable);
        found.variants = best(&breeder.measured, brief.count, |variant| breeder.is_worth_offering(variant));
        found.variants.sort_by(|a, b| b.difficulty.total().total_cmp(&a.difficulty.total()));
        show(&found);
        progress.finish_step();
    }
    found.variants.retain_mut(|variant| breeder.play_in_earnest(variant).is_some());
    Ok(found)
}

struct Breeder<'a> {
    content: &'a GameContent,
    palette: &'a Palette,
    brief: &'a Brief,
    progress: &'a Progress,
    mutator: Mutator,
    level: Canvas,
    original: Option<Variant>,
    /// Every variant that has been measured, the fittest first.
    measured: Vec<Variant>,
    tried: HashSet<Sketch>,
    /// What a candidate's search may take, and what one and a finalist have lately taken.
    nodes_allowed: u64,
    candidate_cost: u64,
    finalist_cost: u64,
}

impl<'a> Breeder<'a> {
    /// With the way to win the level as it is, if one is found.
    fn new(
        content: &'a GameContent,
        brief: &'a Brief,
        progress: &'a Progress,
    ) -> Result<(Self, Option<Line>), Unplayable> {
        let (options, seed) = (&brief.options, brief.options.seed);
        let plan = content.plan(options)?;
        let unpaintable = || Unplayable::Choice(format!("{} has no map to vary", content.id));
        let palette = content.features.palette.as_deref().ok_or_else(unpaintable)?;
        // As it is dealt, so that no cell of a variant is left to chance.
        let level = palette.canvas(&plan.deal(seed, progress)?.sketch(options.level)).ok_or_else(unpaintable)?;
        if let Some(stray) = brief.locked.iter().find(|&&cell| !level.grid.contains(cell)) {
            return Err(Unplayable::Choice(format!("there is no cell {stray} to lock")));
        }
        let start = first_level(&*plan, seed)?;
        let mut budget = Budget::nodes(NODES).until(progress.cancelled.clone());
        let line = Referee::stand_in(seed).find_line(&start, &mut budget).ok();
        if let Some(fault) = plan.faults(&start).pop() {
            return Err(fault.into());
        }
        let cost = NODES - budget.left() + level.cells.len() as u64;
        let used = line.as_ref().map_or_else(|| wander(&start, brief).cells_used(), Line::cells_used);
        let mut breeder = Self {
            mutator: Mutator::new(palette, &level, &used, &brief.locked),
            tried: HashSet::from([palette.sketch(&level)]),
            nodes_allowed: (10 * cost).clamp(100_000, 1_500_000),
            candidate_cost: cost,
            finalist_cost: NODES_FOR_FINALISTS,
            original: None,
            measured: Vec::new(),
            content,
            palette,
            brief,
            progress,
            level,
        };
        breeder.original = line.as_ref().map(|line| breeder.guess(&breeder.level, line));
        Ok((breeder, line))
    }

    /// Gives those that can be won, the most promising first.
    fn solve_all(&mut self, candidates: Vec<Canvas>) -> Vec<(Canvas, Line)> {
        let assessed = in_parallel(&candidates, self.brief.threads, |canvas| self.assess(canvas));
        self.candidate_cost = mean_cost(&assessed).unwrap_or(self.candidate_cost);

        let mut winnable: Vec<(Canvas, Line)> =
            candidates.into_iter().zip(assessed).filter_map(|(canvas, (line, _))| Some((canvas, line?))).collect();
        winnable.sort_by_cached_key(|(canvas, line)| {
            let is_close = canvas.differences(&self.level).len() < LEAST_DIFFERENCE;
            (is_close, -(self.promise(canvas, line) * 100.0).round() as i64)
        });
        winnable
    }

    fn measure_finalists(&mut self, mut winnable: Vec<(Canvas, Line)>) {
        winnable.truncate(within(NODES_FOR_FINALISTS / self.finalist_cost, FINALISTS));
        let measured = in_parallel(&winnable, self.brief.threads, |(canvas, line)| self.measure(canvas, line.clone()));
        self.finalist_cost = mean_cost(&measured).unwrap_or(self.finalist_cost);

        let mut all = std::mem::take(&mut self.measured);
        all.extend(measured.into_iter().map(|(variant, _)| variant));
        all.sort_by(|a, b| self.fitness(b).total_cmp(&self.fitness(a)).then(a.bulk.cmp(&b.bulk)));
        self.measured = all;
    }

    fn draw_candidates(&mut self, round: usize) -> Vec<Canvas> {
        const DRAWS_FOR_EACH: usize = 8;
        let nodes = if round == 0 { NODES_A_ROUND / 2 } else { NODES_A_ROUND };
        let wanted = within(nodes / self.candidate_cost, CANDIDATES_A_ROUND);
        let mut parents: Vec<Canvas> =
            best(&self.measured, PARENTS, |_| true).into_iter().map(|variant| variant.canvas).collect();
        parents.push(self.level.clone());
        let mut dice = self.brief.variety.dice("suggest", round as u64);
        let mut candidates = Vec::new();
        for _ in 0..wanted * DRAWS_FOR_EACH {
            // The lower of two draws favours the fittest.
            let parent = &parents[dice.below(parents.len()).min(dice.below(parents.len()))];
            let mut candidate = self.mutator.mutate(parent, &mut dice);
            // Nothing near the level can be won, so each round strays further.
            if self.measured.is_empty() {
                for _ in 0..dice.below(round + 1) {
                    candidate = self.mutator.mutate(&candidate, &mut dice);
                }
            }
            if candidates.len() < wanted && self.tried.insert(self.palette.sketch(&candidate)) {
                candidates.push(candidate);
            }
        }
        candidates
    }

    fn options_for(&self, canvas: &Canvas) -> Options {
        Options { sketch: Some(self.palette.sketch(canvas)), ..self.brief.options.clone() }
    }

    fn budget(&self, nodes: u64) -> Budget {
        Budget::nodes(nodes).until(self.progress.cancelled.clone())
    }

    /// A way to win it, if one is found and the rules have not failed on the way, with the nodes that took.
    fn assess(&self, canvas: &Canvas) -> (Option<Line>, u64) {
        let seed = self.brief.options.seed;
        let mut budget = self.budget(self.nodes_allowed);
        let mut solve = || {
            let plan = self.content.plan(&self.options_for(canvas)).ok()?.for_another_thread().ok()?;
            let start = first_level(&*plan, seed).ok().filter(|start| !start.is_called_dead())?;
            let line = Referee::stand_in(seed).find_line(&start, &mut budget).ok()?;
            (!line.steps.is_empty() && plan.faults(&start).is_empty()).then_some(line)
        };
        (solve(), self.nodes_allowed - budget.left() + canvas.cells.len() as u64)
    }

    /// With the nodes that it took.
    fn measure(&self, canvas: &Canvas, line: Line) -> (Variant, u64) {
        let referee = Referee::stand_in(self.brief.options.seed);
        let (mut first, mut second) = (self.budget(NODES_FOR_THE_SHORTEST), self.budget(NODES_FOR_DIFFICULTY));
        let line = referee.clone().shorten(line, &mut first, NODES_FOR_THE_SHORTEST);
        let difficulty = Difficulty::measure(&line, &referee, &mut second);
        let variant = Variant { difficulty, is_measured: true, ..self.guess(canvas, &line) };
        (variant, NODES_FOR_THE_SHORTEST + NODES_FOR_DIFFICULTY - first.left() - second.left())
    }

    fn guess(&self, canvas: &Canvas, line: &Line) -> Variant {
        Variant {
            canvas: canvas.clone(),
            sketch: self.palette.sketch(canvas),
            moves: line.moves(),
            is_shortest: line.is_shortest,
            difficulty: Difficulty::estimate(line),
            is_measured: false,
            bulk: self.bulk(canvas, line),
        }
    }

    fn bulk(&self, canvas: &Canvas, line: &Line) -> usize {
        line.steps.len() + self.mutator.open_cells(canvas)
    }

    /// The level's, where the aim is to keep it. One that cannot be won has none, and is varied as for `Harder`.
    fn difficulty_to_keep(&self) -> Option<Difficulty> {
        self.original.as_ref().filter(|_| self.brief.aim == Aim::Simpler).map(|original| original.difficulty)
    }

    /// A guess at `fitness`, for choosing the finalists.
    fn promise(&self, canvas: &Canvas, line: &Line) -> f64 {
        let search = Difficulty::estimate(line).search;
        match self.difficulty_to_keep() {
            Some(kept) => -(self.bulk(canvas, line) as f64) - 20.0 * (kept.search - search).max(0.0),
            // More moves leave room for more traps.
            None => search + (line.steps.len() as f64).log2(),
        }
    }

    fn fitness(&self, variant: &Variant) -> f64 {
        match self.difficulty_to_keep() {
            Some(kept) => -(variant.bulk as f64) - 10.0 * drift(variant.difficulty, kept),
            None => variant.difficulty.total(),
        }
    }

    fn is_worth_offering(&self, variant: &Variant) -> bool {
        let is_simpler =
            |original: &Variant| variant.bulk < original.bulk && drift(variant.difficulty, original.difficulty) == 0.0;
        variant.canvas.differences(&self.level).len() >= LEAST_DIFFERENCE
            && (self.brief.aim == Aim::Harder || self.original.as_ref().is_none_or(is_simpler))
    }

    /// Against an opponent, the moves must be those that answer his real replies.
    fn play_in_earnest(&self, variant: &mut Variant) -> Option<()> {
        let options = self.options_for(&variant.canvas);
        let start = first_level(&*self.content.plan(&options).ok()?, options.seed).ok()?;
        if options.mode.unwrap_or(self.content.modes()[0]) != crate::session::Mode::Solitaire {
            let line = Referee::real(self.content, &options).find_line(&start, &mut self.budget(8 * NODES)).ok()?;
            variant.moves = line.moves();
            variant.is_shortest = line.is_shortest;
        }
        Some(())
    }
}

/// The first that are unlike each other.
fn best(variants: &[Variant], count: usize, is_wanted: impl Fn(&Variant) -> bool) -> Vec<Variant> {
    let mut best: Vec<Variant> = Vec::new();
    for variant in variants {
        // Two that are won by the same moves differ only where it does not matter.
        let is_like = |other: &Variant| {
            other.moves == variant.moves || other.canvas.differences(&variant.canvas).len() < LEAST_DIFFERENCE
        };
        if best.len() < count && is_wanted(variant) && !best.iter().any(is_like) {
            best.push(variant.clone());
        }
    }
    best
}

/// How far a difficulty is from counting as the same as another.
fn drift(difficulty: Difficulty, kept: Difficulty) -> f64 {
    ((difficulty.total() - kept.total()).abs() - kept.total() * SAME_DIFFICULTY).max(0.0)
}

fn within(value: u64, range: std::ops::RangeInclusive<u64>) -> usize {
    value.clamp(*range.start(), *range.end()) as usize
}

fn mean_cost<T>(results: &[(T, u64)]) -> Option<u64> {
    Some(results.iter().map(|(_, nodes)| nodes).sum::<u64>().checked_div(results.len() as u64)?.max(1))
}

/// Random moves, to show where the pieces of a level that cannot be won can go.
fn wander(start: &Position, brief: &Brief) -> Line {
    const MOVES: usize = 200;
    let mut dice = brief.options.seed.dice("wander", 0);
    let mut referee = Referee::stand_in(brief.options.seed);
    let mut line = Line::new(start.clone());
    while line.steps.len() < MOVES {
        let position = line.position(MOVES);
        let step: Option<Step> = dice.pick(&position.legal()).and_then(|wish| referee.play(position, wish));
        let Some(step) = step else { break };
        line.steps.push(step);
    }
    line
}

/// The results are in the items' order.
fn in_parallel<T: Sync, R: Send>(items: &[T], threads: usize, work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let results = std::sync::Mutex::new(Vec::new());
    std::thread::scope(|scope| {
        for _ in 0..threads.max(1).min(items.len()) {
            scope.spawn(|| {
                loop {
                    let at = next.fetch_add(1, Relaxed);
                    let Some(item) = items.get(at) else { break };
                    let result = work(item);
                    crate::lock(&results).push((at, result));
                }
            });
        }
    });
    let mut results = std::mem::take(&mut *crate::lock(&results));
    results.sort_by_key(|(at, _)| *at);
    results.into_iter().map(|(_, result)| result).collect()
}
