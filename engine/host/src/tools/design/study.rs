//! The verdict on one level, with its solution or its reason.

use cavein_rules::{Budget, Cell, Impasse, Message, Position, Status, Verdict};

use super::difficulty::Difficulty;
use super::line::{Line, Referee, Stride, first_level};
use crate::Progress;
use crate::kind::Terrain;
use crate::pack::GameContent;
use crate::session::{Options, Unplayable};

pub(super) const NODES: u64 = 8_000_000;
pub(super) const NODES_FOR_THE_SHORTEST: u64 = 2_000_000;
pub(super) const NODES_FOR_DIFFICULTY: u64 = 3_000_000;

pub enum Judgement {
    Winnable(Line),
    Impossible(Impasse),
    Unknown,
}

/// A judgement in brief, to keep and compare.
#[derive(Clone, Debug, PartialEq)]
pub enum Grade {
    Winnable { moves: usize, is_shortest: bool },
    Impossible,
    Unknown,
    Unplayable(String),
}

impl Judgement {
    pub(super) fn of(start: &Position, referee: Referee, progress: &Progress) -> Self {
        let budget = |nodes| Budget::nodes(nodes).until(progress.cancelled.clone());
        let mut first = budget(NODES);
        match referee.clone().find_line(start, &mut first) {
            Ok(line) => Self::Winnable(referee.shorten(line, &mut budget(NODES), NODES_FOR_THE_SHORTEST)),
            Err(Verdict::Impossible) => {
                let words = if start.status() != Status::Playing {
                    Message::new("bench.why.over")
                } else if start.is_called_dead() {
                    Message::new("bench.why.dead")
                } else {
                    Message::new("bench.why.searched")
                };
                Self::Impossible(start.impasse().unwrap_or(Impasse { words, cells: Vec::new() }))
            }
            Err(_) => Self::Unknown,
        }
    }

    pub(super) fn grade(&self) -> Grade {
        match self {
            Self::Winnable(line) => Grade::Winnable { moves: line.steps.len(), is_shortest: line.is_shortest },
            Self::Impossible(_) => Grade::Impossible,
            Self::Unknown => Grade::Unknown,
        }
    }
}

pub struct Study {
    pub judgement: Judgement,
    /// What each move of the solution moves.
    pub strides: Vec<Vec<Stride>>,
    /// The cells, other than walls and gaps, that the solution never needs.
    pub spare: Vec<Cell>,
    pub start: Position,
    referee: Referee,
}

impl Study {
    /// Of the first level that these options deal.
    pub fn of(content: &GameContent, options: &Options, progress: &Progress) -> Result<Self, Unplayable> {
        let plan = content.plan(options)?;
        let start = first_level(&*plan, options.seed)?;
        let judgement = Judgement::of(&start, Referee::real(content, options), progress);
        if let Some(fault) = plan.faults(&start).pop() {
            return Err(fault.into());
        }
        let (mut strides, mut spare) = (Vec::new(), Vec::new());
        if let Judgement::Winnable(line) = &judgement {
            strides = line.strides();
            spare = spare_cells(content, options, line).unwrap_or_default();
        }
        Ok(Self { judgement, strides, spare, start, referee: Referee::stand_in(options.seed) })
    }

    /// Takes about as long again. `None` unless it can be won.
    pub fn difficulty(&self, progress: &Progress) -> Option<Difficulty> {
        let Judgement::Winnable(line) = &self.judgement else { return None };
        let budget = |nodes| Budget::nodes(nodes).until(progress.cancelled.clone());
        // The figure is the level's, whoever the opponent is, and so it agrees with those of suggestions.
        let mut line = line.clone();
        if line.is_contested {
            line = self.referee.clone().find_line(&self.start, &mut budget(NODES)).unwrap_or(line);
        }
        Some(Difficulty::measure(&line, &self.referee, &mut budget(NODES_FOR_DIFFICULTY)))
    }
}

fn spare_cells(content: &GameContent, options: &Options, line: &Line) -> Option<Vec<Cell>> {
    let palette = content.features.palette.as_ref()?;
    let canvas = palette.canvas(options.sketch.as_ref()?)?;
    let used = line.cells_used();
    let terrain = Terrain::of(palette, &canvas, &used);
    let mut spare = terrain.interior(&canvas, &used);
    spare.retain(|&cell| !used.contains(&cell) && !terrain.solids.contains(&canvas.cells[canvas.grid.index(cell)]));
    Some(spare)
}
