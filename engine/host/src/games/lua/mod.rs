//! Games whose rules are a Lua script, as a kind of game.

mod answers;
mod dealing;
mod engine;
mod files;
mod history;
pub(super) mod level_pack;
mod position;
mod preview;
mod rulebook;
mod rules;
mod search;
mod secrets;
mod setup;
mod show;
mod values;

use std::any::Any;
use std::sync::Arc;

use cavein_rules::mechanics::name_id;
use cavein_rules::{Direction, Message, Move, Position, Seed, Shape};
use files::{LevelFile, RulesFile};
use indexmap::IndexMap;
use position::{CUES, Facts, LEVEL, LuaGame, TIMEOUT};
pub(super) use rulebook::Rulebook;
#[cfg(test)]
pub(super) use rules::ROLE;
use setup::{Seats, Sequence, Setup};

use crate::Progress;
use crate::content::dialogue::Vocabulary;
use crate::content::{ActionId, Look};
use crate::kind::{
    Brush, Clock, Earlier, Features, FileSchema, Kind, Layout, Level, Loading, Mode, Numbering, Options, Palette,
    Sketch, Tunables, Unplayable, UsualKeys,
};
use crate::problem::{Problem, unknown};
use crate::script::Console;

impl Kind for Rulebook {
    /// It differs only in the maps that are yet to be generated.
    type Plan = Setup;
    type Setup = Setup;

    const ID: &str = "lua";
    const GAME: Option<&str> = None;
    const LAYOUTS: &str = "levels";
    const CUES: &[&str] = &CUES;

    fn schemas() -> Vec<FileSchema> {
        vec![
            FileSchema::of::<RulesFile>("lua-rules", "content/*/rules.toml"),
            FileSchema::of::<LevelFile>("lua-level", "content/*/levels/*.toml"),
        ]
    }

    fn read(loading: &mut Loading) -> Option<Self> {
        Self::from_files(loading)
    }

    fn vocabulary(look: &Look) -> Vocabulary {
        Vocabulary::of::<Facts>(CUES.into_iter().chain([LEVEL]).chain(look.events.keys().map(String::as_str)))
    }

    fn features(&self) -> Features {
        let mut layouts = IndexMap::new();
        for (id, level) in &self.levels {
            let layout = Layout {
                listing: level.listing.clone(),
                sketch: Sketch::of(level.setup.map.clone()),
                place: level.place.clone(),
                level: self.sequence.iter().position(|listed| listed == id).unwrap_or(0) as u32 + 1,
                staged: level.staged.clone(),
                solution: level.solution.clone(),
            };
            layouts.insert(id.clone(), layout);
        }
        let mut brushes = Vec::new();
        for (id, cell) in self.common.palette.iter() {
            brushes.push(Brush::new(id, &cell.symbol, cell.art.as_deref(), cell.item.as_deref()));
        }
        let palette = Palette {
            shape: self.common.shape,
            brushes,
            blank: 0,
            starts: Vec::new(),
            terrain: None,
            folder: self.folder.clone(),
        };
        let mut features = Features {
            modes: if self.players > 1 { &[Mode::AgainstComputer, Mode::TwoPeople] } else { &[Mode::Solitaire] },
            seats: self.players,
            usual_seat: self.seat,
            has_daily: self.has_daily,
            has_checked_deals: self.common.is_checked,
            has_fog: self.has_secrets,
            clock: self.expert_seconds.map(|seconds| Clock {
                seconds,
                timeout: Move::new(TIMEOUT),
                icon: "ui/hourglass",
            }),
            directions: if self.common.shape == Shape::Hex { Direction::HEX.into() } else { Direction::ALL.into() },
            steps_at_once: true,
            palette: Some(Arc::new(palette)),
            layouts,
            usual_layout: self.sequence.is_empty().then(|| self.first_level.clone()),
            levels: (!self.sequence.is_empty()).then_some(self.sequence.len() as u32),
            numbering: (!self.sequence.is_empty()).then_some(Numbering::List { file: "rules.toml", key: "sequence" }),
            is_even_contest: self.players > 1,
            tunables: vec![Tunables { file: "rules.toml", table: Some("values"), schema: Arc::default() }],
            rules_script: Some(self.script_path.clone()),
            ..Features::default()
        };
        for id in &self.sequence {
            let level = &self.levels[id];
            features.numbered.push(Level {
                layout: Some(id.clone()),
                name: level.name.clone(),
                staged: level.staged.clone(),
            });
        }
        for (id, name, place) in &self.actions {
            let action = ActionId::new(id);
            features.actions.push(action);
            features.keys.push(UsualKeys { action, chords: Vec::new(), place: place.clone() });
            features.strings.push((name_id(id), Message::new("kind.name").with("name", &**name)));
        }
        features
    }

    fn plan(&self, options: &Options, mode: Mode) -> Result<Setup, Unplayable> {
        let in_a_row = self.sequence.get(options.level as usize - 1..).unwrap_or_default();
        let id = options.layout.as_ref().or(in_a_row.first()).unwrap_or(&self.first_level);
        let mut setup = match (self.levels.get(id), &options.sketch) {
            (Some(level), _) => level.setup.clone(),
            (None, Some(_)) => self.common.clone(),
            (None, None) => return Err(Unplayable::Choice(unknown("level", id, self.levels.keys()))),
        };
        if let Some(sketch) = &options.sketch {
            setup.map = setup.tidied(&sketch.map)?;
            setup.is_generated = false;
        }
        if let Some((_, rest)) = in_a_row.split_first() {
            // A level that is asked for by its id is played alone.
            let rest = if options.layout.is_some() || options.sketch.is_some() { &[] } else { rest };
            let later = rest.iter().filter_map(|id| self.levels[id].setup.floor(0)).collect();
            setup.sequence = Some(Sequence { first: options.level, depth: self.sequence.len() as u32, later });
        }
        let people = match (&options.seats, mode) {
            (Some(seats), _) => seats.clone(),
            (None, Mode::TwoPeople) => vec![1, 2],
            (None, _) => vec![self.seat],
        };
        let seats =
            Seats { count: self.players.into(), people: people.iter().map(|&seat| usize::from(seat) - 1).collect() };
        setup.seats = Some(seats).filter(|seats| *seats != Seats::of(mode));
        setup.mode = mode;
        setup.is_checked &= !options.unchecked;
        Ok(setup)
    }

    fn deal(
        plan: &Setup,
        seed: Seed,
        earlier: Option<Earlier<Self>>,
        progress: &Progress,
    ) -> Result<Setup, Unplayable> {
        let finished =
            |number: u32| earlier.as_ref().filter(|earlier| number < earlier.stage)?.setup.floor_numbered(number);
        dealing::deal(plan, seed, finished, progress)
    }

    fn start(setup: &Arc<Setup>, seed: Seed, console: Option<&Console>) -> Result<Position, Unplayable> {
        Ok(Arc::new(LuaGame::start(setup.clone(), seed, console)?))
    }

    fn sketch(setup: &Setup, stage: u32) -> Sketch {
        Sketch::of(setup.floor_numbered(stage).map(|floor| floor.map).unwrap_or_default())
    }

    /// How the rules fail to deal the usual game, or to begin and show it.
    fn try_out(&self) -> Vec<Problem> {
        let begin = || {
            let plan = self.plan(&Options::new(""), self.common.mode)?;
            let setup = Self::deal(&plan, Seed(0), None, &Progress::default())?;
            Ok(LuaGame::start(Arc::new(setup), Seed(0), None)?.faults_when_shown())
        };
        match begin() {
            Ok(faults) => faults,
            Err(Unplayable::Content(problem)) => vec![problem],
            Err(_) => Vec::new(),
        }
    }

    fn faults(position: &Position) -> Vec<Problem> {
        (&**position as &dyn Any).downcast_ref().map(LuaGame::faults).unwrap_or_default()
    }
}
