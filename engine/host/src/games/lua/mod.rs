//! Games whose rules are a Lua script, as a kind of game.

mod answers;
mod history;
mod level_pack;
mod position;
mod rulebook;
mod rules;
mod search;
mod show;
mod values;

use std::any::Any;
use std::sync::Arc;

use cavein_rules::{Position, Seed};
use indexmap::IndexMap;
use position::{CUES, Facts, LuaGame};
pub(super) use rulebook::Rulebook;
use rulebook::{LevelFile, RulesFile, Setup};
#[cfg(test)]
pub(super) use rules::ROLE;

use crate::Progress;
use crate::content::Look;
use crate::content::dialogue::Vocabulary;
use crate::kind::{
    Brush, Earlier, Features, FileSchema, Kind, Layout, Loading, Mode, Options, Palette, Sketch, Tunables, Unplayable,
};
use crate::problem::{Problem, unknown};
use crate::script::Console;

impl Kind for Rulebook {
    /// The script does whatever dealing there is, as it starts.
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
        Vocabulary::of::<Facts>(CUES.into_iter().chain(look.events.keys().map(String::as_str)))
    }

    fn features(&self) -> Features {
        let mut layouts = IndexMap::new();
        for (id, level) in &self.levels {
            let layout = Layout {
                listing: level.listing.clone(),
                sketch: Sketch::of(level.setup.map.clone()),
                place: level.place.clone(),
                level: 1,
                staged: level.staged.clone(),
                solution: level.solution.clone(),
            };
            layouts.insert(id.clone(), layout);
        }
        let mut brushes = Vec::new();
        for (id, cell) in self.common.palette.iter() {
            brushes.push(Brush::new(id, &cell.symbol, cell.art.as_deref(), cell.item.as_deref()));
        }
        let palette =
            Palette { shape: self.common.shape, brushes, blank: 0, starts: Vec::new(), folder: self.folder.clone() };
        Features {
            modes: if self.has_two_players() { &[Mode::AgainstComputer, Mode::TwoPeople] } else { &[Mode::Solitaire] },
            palette: Some(Arc::new(palette)),
            layouts,
            usual_layout: Some(self.first_level.clone()),
            is_even_contest: self.has_two_players(),
            tunables: vec![Tunables { file: "rules.toml", table: Some("values"), schema: Arc::default() }],
            rules_script: Some(self.script_path.clone()),
            ..Features::default()
        }
    }

    fn plan(&self, options: &Options, mode: Mode) -> Result<Setup, Unplayable> {
        let id = options.layout.as_ref().unwrap_or(&self.first_level);
        match &options.sketch {
            Some(sketch) => Ok(self.sketch(id, &sketch.map, mode)?),
            None => self.setup(id, mode).ok_or_else(|| Unplayable::Choice(unknown("level", id, self.levels.keys()))),
        }
    }

    fn deal(plan: &Setup, _seed: Seed, _earlier: Option<Earlier<Self>>, _: &Progress) -> Result<Setup, Unplayable> {
        Ok(plan.clone())
    }

    fn start(setup: &Arc<Setup>, seed: Seed, console: Option<&Console>) -> Result<Position, Unplayable> {
        Ok(Arc::new(LuaGame::start(setup.clone(), seed, console)?))
    }

    fn sketch(setup: &Setup, _stage: u32) -> Sketch {
        Sketch::of(setup.map.clone())
    }

    fn try_out(&self) -> Vec<Problem> {
        self.faults_at_start()
    }

    fn faults(position: &Position) -> Vec<Problem> {
        (&**position as &dyn Any).downcast_ref().map(LuaGame::faults).unwrap_or_default()
    }
}
