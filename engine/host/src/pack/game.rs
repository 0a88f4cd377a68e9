//! One game's share of a pack.

use std::collections::BTreeMap;
use std::sync::Arc;

use cavein_rules::{Direction, Seed};

use super::Bot;
use crate::Progress;
use crate::content::scene::Scene;
use crate::content::{About, Dialogue, Listing, Look, Staging, Tutorial};
use crate::kind::{Features, Mode, Options, Plan, Rulebook, Sketch, Staged, Unplayable};
use crate::script::Script;

#[derive(Default)]
pub struct GameContent {
    pub id: String,
    /// The games that it extends, its parent first.
    pub ancestors: Vec<String>,
    pub about: About,
    pub look: Look,
    pub dialogue: Arc<Dialogue>,
    pub tutorial: Option<Tutorial>,
    pub scenes: BTreeMap<String, Scene>,
    pub features: Features,
    /// The ids of the speakers who take turns, which leaves out those that a level or layout names.
    pub(crate) watchers: Vec<String>,
    /// None if the game's mod is gone, and only a save remembers it.
    pub(crate) rulebook: Option<Arc<dyn Rulebook>>,
    pub(crate) opponent: Option<Arc<Script>>,
    /// taunts.lua, and then those in taunts/ by name.
    pub(crate) taunts: Vec<Script>,
    pub(crate) bots: BTreeMap<String, Arc<Bot>>,
}

impl GameContent {
    /// Its boards, maps or levels: those with a rank in its order, after the others.
    pub fn listings(&self) -> Vec<&Listing> {
        let mut listings: Vec<&Listing> = self.features.layouts.values().map(|layout| &layout.listing).collect();
        listings.sort_by_key(|listing| listing.rank);
        listings
    }

    /// The layout played unless another is chosen. A game that is dealt has none.
    pub fn usual_layout(&self) -> Option<&str> {
        self.features.usual_layout.as_deref()
    }

    /// The layout with this id, as the files now have it.
    pub fn sketch(&self, id: &str) -> Option<Sketch> {
        Some(self.features.layouts.get(id)?.sketch.clone())
    }

    /// The numbered level that a layout is played as.
    pub fn level_of(&self, id: &str) -> u32 {
        self.features.layouts.get(id).map_or(1, |layout| layout.level)
    }

    /// The id of each numbered level's layout. One that is dealt has none.
    pub fn numbered_layouts(&self) -> Vec<Option<&str>> {
        self.features.numbered.iter().map(|level| level.layout.as_deref()).collect()
    }

    /// The id of the layout on which a stage of a game is played. One that is dealt has none.
    pub fn layout_of<'a>(&'a self, options: &'a Options, stage: u32) -> Option<&'a str> {
        match self.features.numbered.get(stage.saturating_sub(1) as usize) {
            Some(_) if stage == options.level && options.layout.is_some() => options.layout.as_deref(),
            Some(level) => level.layout.as_deref(),
            None if options.daily.is_some() => None,
            None => options.layout.as_deref().or(self.usual_layout()),
        }
    }

    /// How a stage of a game is presented: as its numbered level says, and otherwise as its layout does.
    pub fn staging(&self, options: &Options, stage: u32) -> Staging {
        let id = self.layout_of(options, stage);
        let level =
            self.features.numbered.get(stage.saturating_sub(1) as usize).filter(|level| level.layout.as_deref() == id);
        let staging = level.map(|level| level.staged.staging.clone()).unwrap_or_default();
        match id.and_then(|id| self.features.layouts.get(id)) {
            Some(layout) => staging.or(&layout.staged.staging),
            None => staging,
        }
    }

    /// The listing of the layout on which a stage is played.
    pub fn listing_of(&self, options: &Options, stage: u32) -> Option<&Listing> {
        Some(&self.features.layouts.get(self.layout_of(options, stage)?)?.listing)
    }

    /// The name of a stage's numbered level, or else of its layout.
    pub fn name_of(&self, options: &Options, stage: u32) -> Option<&str> {
        let level = self.features.numbered.get(stage.saturating_sub(1) as usize);
        let own = level.filter(|level| level.layout.as_deref() == self.layout_of(options, stage));
        let listed = self.listing_of(options, stage).filter(|listing| listing.name != listing.id);
        own.and_then(|level| level.name.as_deref()).or(listed.map(|listing| listing.name.as_str()))
    }

    /// The presentation of each of its levels and layouts.
    pub(crate) fn all_staged(&self) -> impl Iterator<Item = &Staged> {
        let levels = self.features.numbered.iter().map(|level| &level.staged);
        levels.chain(self.features.layouts.values().map(|layout| &layout.staged))
    }

    pub fn bot_ids(&self) -> Vec<String> {
        self.bots.keys().cloned().collect()
    }

    /// How many levels a game can be started on.
    pub fn depth(&self) -> u32 {
        self.features.levels.unwrap_or(1)
    }

    /// The ways in which it can be played, the usual one first.
    pub fn modes(&self) -> &'static [Mode] {
        self.features.modes
    }

    /// Those whose keys mean something in it.
    pub fn directions(&self) -> &[Direction] {
        self.about.interface.directions.as_ref().unwrap_or(&self.features.directions)
    }

    /// The id and depth of the chosen strength, or else of the usual one.
    pub(crate) fn strength(&self, options: &Options) -> Option<(String, u8)> {
        let strengths = &self.about.strengths;
        let named =
            [&options.strength, &self.about.strength].into_iter().flatten().find_map(|id| strengths.get_key_value(id));
        named.or(strengths.first()).map(|(id, strength)| (id.clone(), strength.depth))
    }

    /// What the files say to deal for these options.
    pub(crate) fn plan(&self, options: &Options) -> Result<Arc<dyn Plan>, Unplayable> {
        let id = &self.id;
        let refuse = |cause: String| Err(Unplayable::Choice(cause));
        let Some(rulebook) = &self.rulebook else { return refuse(format!("the mod that adds {id} is not loaded")) };
        let mode = options.mode.unwrap_or(self.modes()[0]);
        if let Some(seats) = &options.seats {
            let count = self.features.seats;
            if count < 2 {
                return refuse(format!("{id} has no seats for players to choose among"));
            } else if seats.is_empty() || seats.iter().any(|seat| !(1..=count).contains(seat)) {
                return refuse(format!("{id} has {count} players, so its seats are 1 to {count}"));
            }
        }
        if !self.modes().contains(&mode) {
            let how = match mode {
                Mode::Solitaire => "alone",
                Mode::TwoPeople => "by two people",
                Mode::AgainstComputer => "against the computer",
            };
            return refuse(format!("{id} cannot be played {how}"));
        }
        if options.level != 1 && self.features.levels.is_none() {
            return refuse(format!("{id} has no numbered levels for --level; choose its layout with --board or --map"));
        }
        if !(1..=self.depth()).contains(&options.level) {
            return refuse(format!("there is no level {}; {id} has {}", options.level, self.depth()));
        }
        if options.daily.is_some() && !self.features.has_daily {
            return refuse(format!("{id} has no daily game"));
        }
        if options.unchecked && !self.features.has_checked_deals {
            return refuse(format!("{id} has no checked deals for --unchecked to leave unchecked"));
        }
        rulebook.plan(options, mode)
    }

    /// Whether a game could begin with these options. It deals no level but the first.
    pub fn check_options(&self, options: &Options) -> Result<(), Unplayable> {
        let plan = self.plan(options)?;
        if plan.start_level(0, options.seed, 0)?.is_none() {
            plan.deal(options.seed, &Progress::default())?.start(options.seed, None)?;
        }
        Ok(())
    }

    /// The rule set of a game begun with no options.
    pub fn usual_rule_set(&self) -> Option<String> {
        Some(self.plan(&Options::new(&self.id)).ok()?.rule_set())
    }
}

impl Options {
    /// `None` if the game has no tutorial.
    pub fn for_tutorial(content: &GameContent) -> Option<Self> {
        let tutorial = content.tutorial.as_ref()?;
        let options = Self::new(&content.id).with_seed(Seed(1));
        Some(Self { layout: Some(tutorial.layout.clone()), level: tutorial.level.unwrap_or(1), ..options })
    }

    /// The same choices, but for a layout that the files have rather than a sketch or a daily deal.
    pub fn as_filed(&self, content: &GameContent) -> Self {
        let layout = self.layout.clone().filter(|id| content.features.layouts.contains_key(id));
        Self { layout, daily: None, sketch: None, ..self.clone() }
    }
}
