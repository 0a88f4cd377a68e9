//! Any `Kind`, with its types hidden. Each method here only passes on to the one of the same name there.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

use cavein_rules::{Position, Seed, fingerprint};
use serde::Deserialize;

use super::{Earlier, Features, FileSchema, Kind, Loading, Mode, Options, Sketch, Unplayable};
use crate::Progress;
use crate::content::dialogue::Vocabulary;
use crate::content::{ActionId, Look};
use crate::files::envelope::{Trouble, from_toml};
use crate::problem::Problem;
use crate::script::Console;

/// What a kind can do before any game of it has been read.
pub(crate) struct KindEntry {
    pub(crate) id: &'static str,
    pub(crate) game: Option<&'static str>,
    pub(crate) layouts: &'static str,
    pub(crate) own_files: &'static [&'static str],
    pub(crate) campaign: &'static [(&'static str, &'static str)],
    pub(crate) actions: &'static [ActionId],
    pub(crate) schemas: fn() -> Vec<FileSchema>,
    pub(crate) vocabulary: fn(&Look) -> Vocabulary,
    pub(crate) read: fn(&mut Loading) -> Option<Arc<dyn Rulebook>>,
    /// Takes the text of a whole save, so that a fault has its line.
    pub(crate) read_setup: fn(&str) -> Result<Arc<dyn Setup>, Trouble>,
}

impl KindEntry {
    pub(crate) const fn of<K: Kind>() -> Self {
        Self {
            id: K::ID,
            game: K::GAME,
            layouts: K::LAYOUTS,
            own_files: K::OWN_FILES,
            campaign: K::CAMPAIGN,
            actions: K::ACTIONS,
            schemas: K::schemas,
            vocabulary: K::vocabulary,
            read: |loading| Some(Arc::new(K::read(loading)?)),
            read_setup: read_setup::<K>,
        }
    }

    /// The kind of the game with this id.
    pub(crate) fn for_game<'a>(kinds: &'a [Self], game: &str) -> Option<&'a Self> {
        kinds.iter().find(|kind| kind.game == Some(game)).or_else(|| kinds.iter().find(|kind| kind.game.is_none()))
    }
}

fn read_setup<K: Kind>(text: &str) -> Result<Arc<dyn Setup>, Trouble> {
    #[derive(Deserialize)]
    struct Save<T> {
        setup: BTreeMap<String, T>,
    }
    let setup = from_toml::<Save<K::Setup>>(text)?.setup.remove(K::ID).ok_or(Trouble::Foreign)?;
    Ok(Arc::new(SetupOf::<K>(Arc::new(setup))))
}

/// What a game's files say.
pub(crate) trait Rulebook: Send + Sync {
    fn kind(&self) -> &'static str;
    fn cues(&self) -> &'static [&'static str];
    fn features(&self) -> Features;
    fn plan(&self, options: &Options, mode: Mode) -> Result<Arc<dyn Plan>, Unplayable>;
    fn try_out(&self) -> Vec<Problem>;
}

impl<K: Kind> Rulebook for K {
    fn kind(&self) -> &'static str {
        K::ID
    }

    fn cues(&self) -> &'static [&'static str] {
        K::CUES
    }

    fn features(&self) -> Features {
        Kind::features(self)
    }

    fn plan(&self, options: &Options, mode: Mode) -> Result<Arc<dyn Plan>, Unplayable> {
        Ok(Arc::new(PlanOf::<K>(Kind::plan(self, options, mode)?)))
    }

    fn try_out(&self) -> Vec<Problem> {
        Kind::try_out(self)
    }
}

/// What the files say to deal.
pub(crate) trait Plan: Any + Send + Sync {
    /// The same for two plans only if their rules are.
    fn rules(&self) -> Vec<u8>;
    fn deal(&self, seed: Seed, progress: &Progress) -> Result<Arc<dyn Setup>, Unplayable>;
    fn deal_again(
        &self,
        seed: Seed,
        earlier_plan: Option<&dyn Plan>,
        earlier: &dyn Setup,
        stage: u32,
        progress: &Progress,
    ) -> Result<Arc<dyn Setup>, Unplayable>;
    fn for_another_thread(&self) -> Result<Arc<dyn Plan>, Vec<Problem>>;
    fn start_level(&self, index: usize, seed: Seed, score: i64) -> Result<Option<Position>, Unplayable>;
    fn faults(&self, position: &Position) -> Vec<Problem>;

    /// Names the table of high scores, so that only games under the same rules are compared.
    fn rule_set(&self) -> String {
        // A plan may carry the engine's lib/grid, whose code can change while its answers do not. Tables of scores that
        // players have are named by its first text.
        let quoted = |text: &str| serde_json::Value::from(text.replace("\r\n", "\n")).to_string();
        let (current, first) = (include_str!("../../../../scripts/lib/grid.lua"), include_str!("first-grid.txt"));
        let rules = String::from_utf8_lossy(&self.rules()).replace(&quoted(current), &quoted(first));
        format!("{:016x}", fingerprint(rules.as_bytes()))
    }
}

impl PartialEq for dyn Plan {
    fn eq(&self, other: &Self) -> bool {
        self.rules() == other.rules()
    }
}

struct PlanOf<K: Kind>(K::Plan);

impl<K: Kind> Plan for PlanOf<K> {
    fn rules(&self) -> Vec<u8> {
        serde_json::to_vec(&BTreeMap::from([(K::ID, &self.0)])).unwrap_or_default()
    }

    fn deal(&self, seed: Seed, progress: &Progress) -> Result<Arc<dyn Setup>, Unplayable> {
        Ok(Arc::new(SetupOf::<K>(Arc::new(K::deal(&self.0, seed, None, progress)?))))
    }

    fn deal_again(
        &self,
        seed: Seed,
        earlier_plan: Option<&dyn Plan>,
        earlier: &dyn Setup,
        stage: u32,
        progress: &Progress,
    ) -> Result<Arc<dyn Setup>, Unplayable> {
        let plan = earlier_plan.and_then(|plan| (plan as &dyn Any).downcast_ref::<Self>()).map(|plan| &plan.0);
        let setup = (earlier as &dyn Any).downcast_ref::<SetupOf<K>>();
        let earlier = setup.map(|setup| Earlier { plan, setup: &*setup.0, stage });
        Ok(Arc::new(SetupOf::<K>(Arc::new(K::deal(&self.0, seed, earlier, progress)?))))
    }

    fn for_another_thread(&self) -> Result<Arc<dyn Plan>, Vec<Problem>> {
        Ok(Arc::new(Self(K::for_another_thread(&self.0)?)))
    }

    fn start_level(&self, index: usize, seed: Seed, score: i64) -> Result<Option<Position>, Unplayable> {
        K::start_level(&self.0, index, seed, score)
    }

    fn faults(&self, position: &Position) -> Vec<Problem> {
        K::faults(position)
    }
}

/// What was dealt.
pub(crate) trait Setup: Any + Send + Sync {
    fn kind(&self) -> &'static str;
    fn opening_cue(&self) -> &'static str;
    fn start(&self, seed: Seed, console: Option<&Console>) -> Result<Position, Unplayable>;
    fn sketch(&self, stage: u32) -> Sketch;
    fn faults(&self, position: &Position) -> Vec<Problem>;
    fn equals(&self, other: &dyn Setup) -> bool;
    fn to_toml(&self) -> Result<toml::Value, toml::ser::Error>;
}

impl PartialEq for dyn Setup {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::addr_eq(self, other) || self.equals(other)
    }
}

struct SetupOf<K: Kind>(Arc<K::Setup>);

impl<K: Kind> Setup for SetupOf<K> {
    fn kind(&self) -> &'static str {
        K::ID
    }

    fn opening_cue(&self) -> &'static str {
        K::CUES[0]
    }

    fn start(&self, seed: Seed, console: Option<&Console>) -> Result<Position, Unplayable> {
        K::start(&self.0, seed, console)
    }

    fn sketch(&self, stage: u32) -> Sketch {
        K::sketch(&self.0, stage)
    }

    fn faults(&self, position: &Position) -> Vec<Problem> {
        K::faults(position)
    }

    fn equals(&self, other: &dyn Setup) -> bool {
        (other as &dyn Any).downcast_ref::<Self>().is_some_and(|other| self.0 == other.0)
    }

    fn to_toml(&self) -> Result<toml::Value, toml::ser::Error> {
        toml::Value::try_from(&self.0)
    }
}
