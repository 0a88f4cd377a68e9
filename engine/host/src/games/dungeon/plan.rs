//! Dealing the dungeon's levels, each from its own stream of the seed.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};

use cavein_rules::dungeon::{self, Drawing, Layout, Level, Plan, Powers, Scoring, Senses};
use cavein_rules::{Dice, Seed};
use serde::Serialize;
use serde_json::json;

use super::rooms::Scatter;
use super::rulebook::{Figures, Rooms, Rulebook};
use crate::files::Place;
use crate::games::mechanics;
use crate::kind::{Mode, Options, Unplayable};
use crate::problem::Problem;
use crate::script::roles::Role;
use crate::script::{Argument, Data, QUICK, RandomStream, Script, Scripts};
use crate::{Progress, lock};
use cavein_rules::mechanics::Mechanics;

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
    #[serde(skip_serializing_if = "Mechanics::is_empty")]
    mechanics: Arc<Mechanics>,
    #[serde(skip_serializing_if = "Senses::are_usual")]
    senses: Senses,
    #[serde(skip)]
    script: Option<Arc<Script>>,
}

#[derive(Clone, Serialize)]
struct LevelPlan {
    number: u32,
    powers: Powers,
    rooms: Rooms,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    special: Vec<Scatter>,
    #[serde(skip)]
    place: Place,
}

impl DungeonPlan {
    /// `drawn` stands in for the first level's rooms.
    pub(super) fn new(book: &Rulebook, options: &Options, mut drawn: Option<Drawing>, mode: Mode) -> Self {
        let first = options.level;
        let script = book.layout_script.as_ref();
        let levels = (1..).zip(&book.levels).skip(first as usize - 1).map(|(number, level)| {
            let rooms = drawn.take().map_or_else(|| level.rooms.clone(), Rooms::Drawn);
            let special = match &rooms {
                Rooms::Dealt(figures, _) => {
                    book.densities.iter().filter_map(|kind| kind.on_level(number, figures)).collect()
                }
                Rooms::Drawn(_) => Vec::new(),
            };
            let map = options
                .layout
                .as_ref()
                .filter(|_| number == first)
                .or(level.map.as_ref())
                .and_then(|id| book.maps.get(id));
            let powers = map.map_or(level.powers, |map| map.gain.over(level.powers));
            LevelPlan { number, powers, rooms, special, place: level.place.clone() }
        });
        Self {
            mode,
            depth: book.levels.len() as u32,
            scoring: book.rules.scoring,
            winnable: book.rules.winnable_deals && !options.unchecked,
            senses: Senses { sees_all: book.rules.fog == Some(false), has_nose: book.rules.nose },
            levels: levels.collect(),
            layout_files: script.map(|script| script.files()),
            mechanics: book.mechanics.clone(),
            script: script.cloned(),
        }
    }

    /// With scripts of its own, for another thread.
    pub(super) fn for_another_thread(&self) -> Result<Self, Vec<Problem>> {
        Ok(Self {
            script: self.script.as_ref().map(|script| script.for_another_thread().map(Arc::new)).transpose()?,
            mechanics: mechanics::for_another_thread(&self.mechanics)?,
            ..self.clone()
        })
    }

    pub(super) fn len(&self) -> usize {
        self.levels.len()
    }

    pub(super) fn deals_the_same(&self, other: &Self, number: u32) -> bool {
        let rooms = |plan: &Self| {
            plan.levels
                .iter()
                .find(|level| level.number == number)
                .map(|level| (level.rooms.clone(), level.special.clone()))
        };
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
            senses: self.senses,
            mechanics: self.mechanics.clone(),
            levels: levels.collect::<Result<_, E>>()?,
        })
    }

    fn lay_out(&self, level: &LevelPlan, seed: Seed) -> Result<Layout, Problem> {
        let mut dice = seed.dice("deal", level.number.into());
        match &level.rooms {
            // A drawn map is its author's word, so it is played even when no route through it is found.
            Rooms::Drawn(drawing) => {
                let mut lay_out = |_| Ok::<_, ()>(drawing.lay_out(&mut dice));
                let proved =
                    || self.winnable.then(|| dungeon::deal_with_kinds(&self.mechanics, &mut lay_out).ok()?)?;
                Ok(drawing
                    .exact()
                    .or_else(proved)
                    .unwrap_or_else(|| drawing.lay_out(&mut seed.dice("deal", level.number.into()))))
            }
            Rooms::Dealt(figures, plan) => {
                self.script.as_ref().map_or(Ok(()), |script| script.forget())?;
                let mut attempt = |attempt| {
                    let mut layout = self.attempt(level.number, (figures, plan), (seed, attempt), &mut dice)?;
                    for Scatter { kind, count, group } in &level.special {
                        layout.scatter(kind, *count, *group, &mut dice);
                    }
                    Ok::<_, Problem>(layout)
                };
                let layout =
                    if self.winnable { dungeon::deal_with_kinds(&self.mechanics, attempt)? } else { Some(attempt(1)?) };
                if layout.is_none()
                    && let Some(fault) = mechanics::faults(&self.mechanics).pop()
                {
                    return Err(fault);
                }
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
            [answer, _] => Ok(read_drawing(&answer, &self.mechanics)
                .map_err(|cause| script.blame("lay_out", cause))?
                .lay_out(dice)),
        }
    }
}

fn read_drawing(answer: &Data, mechanics: &Mechanics) -> Result<Drawing, String> {
    answer.stray_key(&["map", "elgae", "tarumod"])?;
    let text = |key: &str| answer.get(key).text().ok_or(format!("must return nil, or a table with `{key}` as text"));
    let faulty = |cause: String| format!("gave a faulty level: {}", crate::problem::quote(&cause));
    Drawing::with_kinds(
        text("map")?,
        text("elgae")?.parse().map_err(faulty)?,
        text("tarumod")?.parse().map_err(faulty)?,
        &mechanics.cells,
    )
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
        let plan = match DungeonPlan::new(self, &Options::new(""), None, Mode::Solitaire).for_another_thread() {
            Ok(plan) => plan,
            Err(problems) => return problems,
        };
        let has_script = self.layout_script.is_some();
        let figures_decide = !has_script && self.rules.winnable_deals && self.densities.is_empty();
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
