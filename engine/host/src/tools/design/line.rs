//! A way to win one level, move by move.

use std::collections::BTreeSet;
use std::sync::Arc;

use cavein_rules::{Budget, Cell, Event, Move, Name, Position, Seed, Status, Trail, Turn, Verdict};

use crate::Progress;
use crate::kind::Plan;
use crate::pack::GameContent;
use crate::script::{Script, Snapshot};
use crate::session::{Options, Thought, Unplayable};

/// Where cells can be restored, each search may undo the last one's move.
const LONGEST_LINE: usize = 20_000;

/// A game whose moves have no events is watched through its views, for at most this many cells in all.
const CELLS_WATCHED: usize = 500_000;

/// One piece going from one cell to another.
#[derive(Clone, Debug, PartialEq)]
pub struct Stride {
    pub piece: Name,
    pub from: Cell,
    pub to: Cell,
}

/// A person's move, with any replies.
#[derive(Clone)]
pub struct Step {
    pub wish: Move,
    /// Those of the move itself.
    pub(super) events: Vec<Event>,
    pub after: Position,
}

#[derive(Clone)]
pub struct Line {
    pub start: Position,
    pub steps: Vec<Step>,
    /// No win is shorter.
    pub is_shortest: bool,
    /// The positions that the search visited.
    pub(super) states: u64,
    /// The computer's replies matter, so that it had to be searched for again after them.
    pub(super) is_contested: bool,
}

/// The first level of a plan, with no other dealt where that can be helped.
pub(super) fn first_level(plan: &dyn Plan, seed: Seed) -> Result<Position, Unplayable> {
    match plan.start_level(0, seed, 0)? {
        Some(start) => Ok(start),
        None => plan.deal(seed, &Progress::default())?.start(seed, None),
    }
}

/// Whether the round or level with this number has been won.
pub(super) fn is_won(position: &Position, stage: u32) -> bool {
    position.status() == Status::Won || position.stage() != stage
}

/// Plays the computer's side of one game.
#[derive(Clone)]
pub(super) struct Referee {
    pub(super) seed: Seed,
    opponent: Option<Arc<Script>>,
    strength: Option<(String, u8)>,
    history: Trail<Move>,
    ply: usize,
}

impl Referee {
    /// One that asks no script. A proved win holds against any reply, so this is enough to judge by.
    pub(super) fn stand_in(seed: Seed) -> Self {
        Self { seed, opponent: None, strength: Some((String::new(), 1)), history: Trail::default(), ply: 0 }
    }

    /// One that replies as a session with these options would.
    pub(super) fn real(content: &GameContent, options: &Options) -> Self {
        let opponent = content.opponent.as_ref().and_then(|script| script.for_another_thread().ok()).map(Arc::new);
        Self { opponent, strength: content.strength(options), ..Self::stand_in(options.seed) }
    }

    /// `None` if the move is refused.
    pub(super) fn play(&mut self, position: &Position, wish: &Move) -> Option<Step> {
        let recorded = position.decide(wish, self.seed).ok()?;
        let outcome = position.apply(&recorded).ok()?;
        self.record(recorded);
        Some(Step { wish: wish.clone(), events: outcome.events, after: self.reply(outcome.position)? })
    }

    /// Where a move leads with each reply that the computer could make.
    pub(super) fn play_against_all(&self, position: &Position, wish: &Move) -> Vec<Position> {
        let play = |position: &Position, wish: Move| position.apply(&position.decide(&wish, self.seed).ok()?).ok();
        let Some(after) = play(position, wish.clone()).map(|outcome| outcome.position) else { return Vec::new() };
        if after.turn() != Turn::Computer {
            return vec![after];
        }
        after.legal().into_iter().filter_map(|reply| self.clone().reply(play(&after, reply)?.position)).collect()
    }

    fn reply(&mut self, mut position: Position) -> Option<Position> {
        while position.turn() == Turn::Computer {
            let game = Snapshot { position, history: self.history.clone(), strength: self.strength.clone() };
            let thought = Thought { script: self.opponent.clone(), game, seed: self.seed, ply: self.ply };
            let (recorded, outcome) = thought.think().played?;
            self.record(recorded);
            position = outcome.position;
        }
        Some(position)
    }

    fn record(&mut self, recorded: Move) {
        self.history = self.history.then(recorded);
        self.ply += 1;
    }

    /// Fails with the verdict, which is then not `Winnable`.
    pub(super) fn find_line(mut self, start: &Position, budget: &mut Budget) -> Result<Line, Verdict> {
        let start = self.reply(start.clone()).ok_or(Verdict::Unknown)?;
        let mut line = Line { is_shortest: true, ..Line::new(start.clone()) };
        let states_before = budget.findings.states;
        let mut position = start.clone();
        // Where an opponent can interfere, each verdict holds only the moves that are sure.
        while !is_won(&position, start.stage()) {
            let moves = match position.solve(self.seed, budget) {
                Verdict::Winnable(moves) if !moves.is_empty() && line.steps.len() < LONGEST_LINE => moves,
                Verdict::Impossible if line.steps.is_empty() => return Err(Verdict::Impossible),
                _ => return Err(Verdict::Unknown),
            };
            line.is_contested = !line.steps.is_empty();
            line.is_shortest &= budget.findings.is_shortest;
            for wish in &moves {
                budget.spend(0).ok_or(Verdict::Unknown)?;
                let step = self.play(&position, wish).ok_or(Verdict::Unknown)?;
                position = step.after.clone();
                line.steps.push(step);
                if is_won(&position, start.stage()) || position.shares_pieces() {
                    break;
                }
            }
        }
        line.states = budget.findings.states - states_before;
        Ok(line)
    }

    /// A line that is proved the shortest, if `nodes` are enough for that, and otherwise the one given.
    pub(super) fn shorten(self, line: Line, budget: &mut Budget, nodes: u64) -> Line {
        if line.is_shortest {
            return line;
        }
        let mut part = budget.part(nodes).for_shortest();
        let allowed = part.left();
        let shortest = self.find_line(&line.start, &mut part);
        budget.spend(allowed - part.left());
        match shortest {
            // How hard the win was to find is still that of the first search.
            Ok(shortest) if shortest.steps.len() <= line.steps.len() => Line { states: line.states, ..shortest },
            _ => line,
        }
    }
}

impl Line {
    pub(super) fn new(start: Position) -> Self {
        Self { start, steps: Vec::new(), is_shortest: false, states: 0, is_contested: false }
    }

    pub fn moves(&self) -> Vec<Move> {
        self.steps.iter().map(|step| step.wish.clone()).collect()
    }

    /// The position after this many moves.
    pub fn position(&self, moves: usize) -> &Position {
        self.steps[..moves.min(self.steps.len())].last().map_or(&self.start, |step| &step.after)
    }

    /// What each move moves.
    pub fn strides(&self) -> Vec<Vec<Stride>> {
        let can_watch = self.steps.len() * self.start.view(true).grid.area() <= CELLS_WATCHED;
        let of_step = |(at, step): (usize, &Step)| strides(self.position(at), &step.events, &step.after, can_watch);
        self.steps.iter().enumerate().map(of_step).collect()
    }

    /// The cells on which a piece stands, anything happens, or a move is aimed.
    pub(super) fn cells_used(&self) -> BTreeSet<Cell> {
        let mut cells: BTreeSet<Cell> = self.start.view(true).pieces.iter().map(|piece| piece.cell).collect();
        for stride in self.strides().iter().flatten() {
            cells.extend([stride.from, stride.to]);
        }
        for step in &self.steps {
            cells.extend(step.events.iter().flat_map(|event| [event.from, event.at]).flatten());
            cells.extend(named_cell(&step.wish));
        }
        cells
    }
}

/// The cell of a move such as `b3` or `jump b3`.
pub(super) fn named_cell(wish: &Move) -> Option<Cell> {
    wish.rsplit(' ').next()?.parse().ok()
}

/// From a move's events or, if they tell of none and it `can_watch`, from the views on either side.
pub(super) fn strides(before: &Position, events: &[Event], after: &Position, can_watch: bool) -> Vec<Stride> {
    let told = |event: &Event| Some(Stride { piece: event.piece.clone()?, from: event.from?, to: event.at? });
    let mut strides: Vec<Stride> = events.iter().filter_map(told).collect();
    if events.iter().all(|event| event.piece.is_none()) && can_watch && before.stage() == after.stage() {
        let (before, after) = (before.view(true).pieces, after.view(true).pieces);
        for piece in &after {
            // Pieces with no ids of their own may be numbered afresh in each view.
            let has_stayed = before.iter().any(|earlier| earlier.cell == piece.cell && earlier.art == piece.art);
            if !has_stayed && let Some(earlier) = before.iter().find(|earlier| earlier.id == piece.id) {
                strides.push(Stride { piece: piece.id.clone(), from: earlier.cell, to: piece.cell });
            }
        }
    }
    strides.retain(|stride| stride.from != stride.to);
    strides
}
