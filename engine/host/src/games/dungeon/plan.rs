//! Dealing the dungeon's levels, each from its own stream of the seed.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};

use cavein_rules::dungeon::{self, Drawing, Layout, Level, Plan, Powers, Scoring};
use cavein_rules::{Dice, Seed};
use serde::Serialize;
use serde_json::json;

use super::rulebook::{Figures, Rooms, Rulebook};
use crate::files::Place;
use crate::kind::{Mode, Unplayable};
use crate::problem::Problem;
use crate::script::roles::Role;
use crate::script::{Argument, Data, QUICK, RandomStream, Script, Scripts};
use crate::{Progress, lock};

pub(crate) static LAYOUT: Role = Role { required: &["lay_out"], optional: &[], has_fallback: false };

/// Only what is serialised counts as the rules; the rest says where they came from.
#[derive(Clone, Serialize)]
pub(crate) struct DungeonPlan {
    mode: Mode,
    depth: u32,
    scoring: Scoring,
    winnable: bool,
    levels: Vec<LevelPlan>,
    layout_files: Option<Scripts>,
    #[serde(skip)]
    script: Option<Arc<Script>>,
}

#[derive(Clone, Serialize)]
struct LevelPlan {
    number: u32,
    powers: Powers,
    rooms: Rooms,
    #[serde(skip)]
    place: Place,
}

impl DungeonPlan {
    /// `drawn` stands in for the first level's rooms.
    pub(super) fn new(book: &Rulebook, first: u32, mut drawn: Option<Drawing>, mode: Mode) -> Self {
        let script = book.layout_script.as_ref();
        let levels = (1..).zip(&book.levels).skip(first as usize - 1).map(|(number, level)| LevelPlan {
            number,
            powers: level.powers,
            rooms: drawn.take().map_or_else(|| level.rooms.clone(), Rooms::Drawn),
            place: level.place.clone(),
        });
        Self {
            mode,
            depth: book.levels.len() as u32,
            scoring: book.rules.scoring,
            winnable: book.rules.winnable_deals,
            levels: levels.collect(),
            layout_files: script.map(|script| script.files()),
            script: script.cloned(),
        }
    }

    /// With a layout script of its own, for another thread.
    pub(super) fn for_another_thread(&self) -> Result<Self, Vec<Problem>> {
        Ok(Self {
            script: self.script.as_ref().map(|script| script.for_another_thread().map(Arc::new)).transpose()?,
            ..self.clone()
        })
    }

    pub(super) fn len(&self) -> usize {
        self.levels.len()
    }

    pub(super) fn deals_the_same(&self, other: &Self, number: u32) -> bool {
        let rooms =
            |plan: &Self| plan.levels.iter().find(|level| level.number == number).map(|level| level.rooms.clone());
        (self.winnable, &self.layout_files, rooms(self)) == (other.winnable, &other.layout_files, rooms(other))
    }

    pub(super) fn deal<'a>(
        &self,
        seed: Seed,
        kept: impl Fn(u32) -> Option<&'a Layout>,
        progress: &Progress,
    ) -> Result<dungeon::Setup, Unplayable> {
        progress.add_steps(self.levels.len() as u64);
        self.setup(&self.levels, |level| {
            if progress.is_cancelled() {
                return Err(Unplayable::Cancelled);
            }
            progress.finish_step();
            match kept(level.number) {
                Some(layout) => Ok(layout.clone()),
                None => Ok(self.lay_out(level, seed)?),
            }
        })
    }

    /// A game of just the level at this place in the plan.
    pub(super) fn deal_one(&self, at: usize, seed: Seed) -> Result<dungeon::Setup, Problem> {
        self.setup(&self.levels[at..=at], |level| self.lay_out(level, seed))
    }

    fn setup<E>(
        &self,
        levels: &[LevelPlan],
        layout: impl Fn(&LevelPlan) -> Result<Layout, E>,
    ) -> Result<dungeon::Setup, E> {
        let levels = levels
            .iter()
            .map(|level| Ok(Arc::new(Level { number: level.number, powers: level.powers, layout: layout(level)? })));
        Ok(dungeon::Setup {
            two_players: self.mode != Mode::Solitaire,
            rival: self.mode == Mode::AgainstComputer,
            depth: self.depth,
            scoring: self.scoring,
            levels: levels.collect::<Result<_, E>>()?,
        })
    }

    fn lay_out(&self, level: &LevelPlan, seed: Seed) -> Result<Layout, Problem> {
        let mut dice = seed.dice("deal", level.number.into());
        match &level.rooms {
            // A drawn map is its author's word, so it is played even when no route through it is found.
            Rooms::Drawn(drawing) => {
                let proved =
                    || self.winnable.then(|| dungeon::deal(|_| Ok::<_, ()>(drawing.lay_out(&mut dice))).ok()?)?;
                Ok(drawing
                    .exact()
                    .or_else(proved)
                    .unwrap_or_else(|| drawing.lay_out(&mut seed.dice("deal", level.number.into()))))
            }
            Rooms::Dealt(figures, plan) => {
                self.script.as_ref().map_or(Ok(()), |script| script.forget())?;
                let mut attempt = |attempt| self.attempt(level.number, (figures, plan), (seed, attempt), &mut dice);
                let layout = if self.winnable { dungeon::deal(attempt)? } else { Some(attempt(1)?) };
                layout.ok_or_else(|| match &self.script {
                    Some(script) => script.blame("lay_out", format!("gave no level {} that can be finished", level.number)),
                    None => level.place.problem(format!("level {}: no deal with these figures can be finished; try fewer beams or cookies, or more rooms", level.number)),
                })
            }
        }
    }

    fn attempt(
        &self,
        number: u32,
        (figures, plan): (&Figures, &Plan),
        (seed, attempt): (Seed, u32),
        dice: &mut Dice,
    ) -> Result<Layout, Problem> {
        let Some(script) = &self.script else { return Ok(plan.lay_out(dice)) };
        let Figures { columns, rows, cookies, beams } = *figures;
        let level = json!({"number": number, "columns": columns, "rows": rows, "cookies": cookies, "beams": beams, "attempt": attempt});
        let stream = RandomStream { seed, place: u64::from(number) << 32 | u64::from(attempt) };
        match script.call("lay_out", QUICK, stream, &[Argument::Json(&level)])? {
            [Data::Nil, _] => Ok(plan.lay_out(dice)),
            [answer, _] => Ok(read_drawing(&answer).map_err(|cause| script.blame("lay_out", cause))?.lay_out(dice)),
        }
    }
}

fn read_drawing(answer: &Data) -> Result<Drawing, String> {
    answer.stray_key(&["map", "elgae", "tarumod"])?;
    let text = |key: &str| answer.get(key).text().ok_or(format!("must return nil, or a table with `{key}` as text"));
    let faulty = |cause: String| format!("gave a faulty level: {}", crate::problem::quote(&cause));
    Drawing::new(text("map")?, text("elgae")?.parse().map_err(faulty)?, text("tarumod")?.parse().map_err(faulty)?)
        .map_err(|error| faulty(error.cause))
}

impl Rulebook {
    /// Deals the levels, to find impossible figures or a faulty layout script.
    pub(super) fn undealable(&self) -> Vec<Problem> {
        /// Each failure spends a whole budget, and deeper levels usually inherit the fault.
        const MOST_FAILURES: usize = 3;
        /// The figures last found good, by the place of the level that had them.
        static KNOWN_GOOD: LazyLock<Mutex<HashMap<usize, Rooms>>> = LazyLock::new(Mutex::default);

        // A game in progress may be using the pack's own layout script.
        let plan = match DungeonPlan::new(self, 1, None, Mode::Solitaire).for_another_thread() {
            Ok(plan) => plan,
            Err(problems) => return problems,
        };
        let has_script = self.layout_script.is_some();
        let figures_decide = !has_script && self.rules.winnable_deals;
        let mut problems = Vec::new();
        for (at, level) in self.levels.iter().enumerate() {
            let is_known = figures_decide && lock(&KNOWN_GOOD).values().any(|good| *good == level.rooms);
            if is_known || matches!(level.rooms, Rooms::Drawn(_)) {
                continue;
            }
            if let Err(problem) = plan.deal_one(at, Seed(0)) {
                problems.push(problem);
                if has_script || problems.len() == MOST_FAILURES {
                    break;
                }
            } else if figures_decide {
                lock(&KNOWN_GOOD).insert(at, level.rooms.clone());
            }
        }
        problems
    }
}
