//! A kind of game: how its files are read, how it is dealt, and what it can do. `Game` is its partner for one position.
//!
//! games/ implements `Kind`. Everything else sees the three stages of a game without their types: a `Rulebook` is what
//! the files say, a `Plan` is what they say to deal for some options, and a `Setup` is what was dealt.

mod erased;
mod features;
mod loading;
mod options;
mod palette;

use std::sync::Arc;

use cavein_rules::{Position, Seed};
pub(crate) use erased::{KindEntry, Plan, Rulebook, Setup};
pub use features::{Clock, Features, Ladder};
pub(crate) use features::{Layout, Level, Numbering, Staged, Tunables, UsualKeys};
pub(crate) use loading::Loading;
pub use options::{Mode, Options, Sketch, Unplayable, today};
pub(crate) use palette::Terrain;
pub use palette::{Brush, Canvas, Palette, Start};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Progress;
use crate::content::dialogue::Vocabulary;
use crate::content::{ActionId, Look};
use crate::problem::Problem;
use crate::script::Console;

/// Implemented by the type that holds a game's checked files.
pub(crate) trait Kind: Sized + Send + Sync + 'static {
    /// What it serialises names the table of high scores, and tells an edit of the rules from any other.
    type Plan: Clone + Serialize + Send + Sync;
    /// Everything that a game needs besides its moves. A save holds it.
    type Setup: PartialEq + Serialize + DeserializeOwned + Send + Sync;

    /// Its name in saves.
    const ID: &str;
    /// The id of its built-in game. The kind without one takes every other game.
    const GAME: Option<&str>;
    /// The folder of a game's layouts.
    const LAYOUTS: &str;
    /// The files that a campaign does not inherit, besides its layouts.
    const OWN_FILES: &[&str] = &[];
    /// The files of a new campaign, by their paths within its game's folder. With none, it copies a layout of its parent's.
    const CAMPAIGN: &[(&str, &str)] = &[];
    /// The dialogue triggers of its rules. The first opens the game.
    const CUES: &[&str];
    /// The actions that have keys of their own in keys.toml.
    const ACTIONS: &[ActionId] = &[];

    /// Its files, for modders' editors.
    fn schemas() -> Vec<FileSchema>;

    /// `None` if faults, which it has reported, leave nothing to play.
    fn read(loading: &mut Loading) -> Option<Self>;

    /// The triggers and facts that dialogue may use.
    fn vocabulary(look: &Look) -> Vocabulary;

    fn features(&self) -> Features;

    /// The options have been checked against `features`, and name a mode.
    fn plan(&self, options: &Options, mode: Mode) -> Result<Self::Plan, Unplayable>;

    /// Given the game from before an edit, it keeps the stages that are finished or that the edit did not touch.
    fn deal(
        plan: &Self::Plan,
        seed: Seed,
        earlier: Option<Earlier<Self>>,
        progress: &Progress,
    ) -> Result<Self::Setup, Unplayable>;

    fn start(setup: &Arc<Self::Setup>, seed: Seed, console: Option<&Console>) -> Result<Position, Unplayable>;

    /// The layout of a round or level, as it began.
    fn sketch(setup: &Self::Setup, stage: u32) -> Sketch;

    /// The faults that only dealing or beginning a game shows.
    fn try_out(&self) -> Vec<Problem> {
        Vec::new()
    }

    /// A plan that shares no Lua state with this one.
    fn for_another_thread(plan: &Self::Plan) -> Result<Self::Plan, Vec<Problem>> {
        Ok(plan.clone())
    }

    /// Deals and starts only the plan's level at `index`, with the score brought to it. `None` past the last level, and
    /// for a game that is dealt whole.
    fn start_level(
        _plan: &Self::Plan,
        _index: usize,
        _seed: Seed,
        _score: i64,
    ) -> Result<Option<Position>, Unplayable> {
        Ok(None)
    }

    /// How its scripts have failed in a game so far.
    fn faults(_position: &Position) -> Vec<Problem> {
        Vec::new()
    }
}

/// The game from before an edit.
pub(crate) struct Earlier<'a, K: Kind> {
    /// None if the files had stopped describing it.
    pub(crate) plan: Option<&'a K::Plan>,
    pub(crate) setup: &'a K::Setup,
    /// The round or level being played.
    pub(crate) stage: u32,
}

pub(crate) struct FileSchema {
    pub(crate) name: &'static str,
    /// The paths that it describes, where `*` stands for any name.
    pub(crate) pattern: &'static str,
    pub(crate) schema: Arc<serde_json::Value>,
}

impl FileSchema {
    pub(crate) fn of<T: schemars::JsonSchema + 'static>(name: &'static str, pattern: &'static str) -> Self {
        Self { name, pattern, schema: crate::content::reader::schema_of::<T>() }
    }
}
