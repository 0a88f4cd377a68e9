//! From content and options to a game: the blueprint says what to deal, and the setup is what was dealt.

use std::sync::Arc;

use cavein_rules::dungeon::{self, Dungeon};
use cavein_rules::entrapment::{self, Entrapment};
use cavein_rules::{Position, Seed, fingerprint};
use serde::{Deserialize, Serialize};

use super::dealing::DungeonPlan;
use super::{Mode, Options};
use crate::pack::{GameContent, Rulebook};
use crate::problem::{Problem, unknown};
use crate::script::Console;
use crate::{Progress, lua_game};

/// Why a game cannot begin.
#[derive(Clone, Debug, PartialEq)]
pub enum Unplayable {
    /// The options name something that the content does not have.
    Choice(String),
    Content(Problem),
    /// Whoever asked for it stopped waiting.
    Cancelled,
}

impl std::fmt::Display for Unplayable {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Self::Choice(cause) => out.write_str(cause),
            Self::Content(problem) => problem.fmt(out),
            Self::Cancelled => out.write_str("cancelled"),
        }
    }
}

impl From<Problem> for Unplayable {
    fn from(problem: Problem) -> Self {
        Self::Content(problem)
    }
}

#[derive(Clone, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Blueprint {
    Entrapment(entrapment::Setup),
    Dungeon(DungeonPlan),
    Lua(Arc<lua_game::Setup>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Setup {
    Entrapment(Arc<entrapment::Setup>),
    Dungeon(Arc<dungeon::Setup>),
    Lua(Arc<lua_game::Setup>),
}

impl GameContent {
    /// The ways in which it can be played, the usual one first.
    pub fn modes(&self) -> &'static [Mode] {
        match &self.rulebook {
            Rulebook::Entrapment(_) => &[Mode::AgainstComputer],
            Rulebook::Dungeon(_) => &[Mode::Solitaire, Mode::TwoPeople, Mode::AgainstComputer],
            Rulebook::Lua(book) if book.has_two_players() => &[Mode::AgainstComputer, Mode::TwoPeople],
            Rulebook::Lua(_) | Rulebook::Gone => &[Mode::Solitaire],
        }
    }

    /// Whether a game could begin with these options. It deals nothing.
    pub fn check_options(&self, options: &Options) -> Result<(), Unplayable> {
        if let Blueprint::Lua(setup) = Blueprint::new(self, options)? {
            Setup::Lua(setup).start(options.seed, None)?;
        }
        Ok(())
    }

    /// Whether the scenes of a win wait for the last board of its ladder.
    pub fn saves_scenes_for_the_top(&self) -> bool {
        matches!(self.rulebook, Rulebook::Entrapment(_))
    }

    /// The rule set of a game begun with no options.
    pub fn usual_rule_set(&self) -> Option<String> {
        Blueprint::new(self, &Options::new(&self.id)).ok().map(|blueprint| blueprint.rule_set())
    }

    /// The id and depth of the chosen strength, or else of the usual one.
    pub(crate) fn strength(&self, options: &Options) -> Option<(String, u8)> {
        let named = [&options.strength, &self.about.strength]
            .into_iter()
            .flatten()
            .find_map(|id| self.about.strengths.get_key_value(id));
        named.or(self.about.strengths.first()).map(|(id, strength)| (id.clone(), strength.depth))
    }
}

impl Blueprint {
    pub(crate) fn new(content: &GameContent, options: &Options) -> Result<Self, Unplayable> {
        let mode = options.mode.unwrap_or(content.modes()[0]);
        let refuse = |cause: String| Err(Unplayable::Choice(cause));
        if !content.modes().contains(&mode) {
            return refuse(format!(
                "{} cannot be played {}",
                content.id,
                if mode == Mode::TwoPeople {
                    "by two people"
                } else if mode == Mode::Solitaire {
                    "alone"
                } else {
                    "against the computer"
                }
            ));
        } else if options.level != 1 && !matches!(content.rulebook, Rulebook::Dungeon(_)) {
            return refuse("--level is for the dungeon; choose this game's layout with --board or --map".into());
        } else if !(1..=content.depth()).contains(&options.level) {
            return refuse(format!("there is no level {}; {} has {}", options.level, content.id, content.depth()));
        } else if options.daily.is_some() && !content.has_daily() {
            return refuse(format!("{} has no daily game", content.id));
        }
        let layout = options.layout.as_deref().or(content.usual_layout()).unwrap_or_default();
        let missing = |kind: &str| {
            Unplayable::Choice(unknown(kind, layout, content.listings().iter().map(|listing| &listing.id)))
        };
        let sketched = |error: cavein_rules::map::MapError| Unplayable::Choice(error.cause);
        Ok(match (&content.rulebook, &options.sketch) {
            (Rulebook::Entrapment(book), Some(sketch)) => {
                Self::Entrapment(book.sketch(Some(layout), &sketch.map).map_err(sketched)?)
            }
            (Rulebook::Entrapment(book), None) if options.daily.is_some() => Self::Entrapment(
                book.daily(options.seed).ok_or(Unplayable::Choice("no leap fits on the daily board".into()))?,
            ),
            (Rulebook::Entrapment(book), None) => {
                Self::Entrapment(book.boards.get(layout).ok_or_else(|| missing("board"))?.setup.clone())
            }
            (Rulebook::Dungeon(book), sketch) => {
                let drawn = match (sketch, &options.layout) {
                    (Some(sketch), _) => {
                        let start = |who: &str| {
                            sketch
                                .starts
                                .get(who)
                                .copied()
                                .ok_or(Unplayable::Choice(format!("`{who}` has no room to start in")))
                        };
                        Some(dungeon::Drawing::new(&sketch.map, start("elgae")?, start("tarumod")?).map_err(sketched)?)
                    }
                    (None, Some(id)) => Some(book.maps.get(id).ok_or_else(|| missing("map"))?.drawing.clone()),
                    (None, None) => None,
                };
                Self::Dungeon(DungeonPlan::new(book, content.layout.as_ref(), options.level, drawn, mode))
            }
            (Rulebook::Lua(book), Some(sketch)) => {
                Self::Lua(book.sketch(layout, &sketch.map, mode).map_err(sketched)?.into())
            }
            (Rulebook::Lua(book), None) => Self::Lua(book.setup(layout, mode).ok_or_else(|| missing("level"))?.into()),
            (Rulebook::Gone, _) => return refuse(format!("the mod that adds {} is not loaded", content.id)),
        })
    }

    /// Names the table of high scores, so that only games under the same rules are compared.
    pub(crate) fn rule_set(&self) -> String {
        format!("{:016x}", fingerprint(&serde_json::to_vec(self).unwrap_or_default()))
    }

    pub(crate) fn deal(&self, seed: Seed) -> Result<Setup, Unplayable> {
        self.deal_again(seed, None, &Progress::default())
    }

    /// Deals after an edit. Given the earlier blueprint, setup and current stage, it keeps the stages already finished
    /// and the levels that the edit did not touch.
    pub(crate) fn deal_again(
        &self,
        seed: Seed,
        earlier: Option<(Option<&Blueprint>, &Setup, u32)>,
        progress: &Progress,
    ) -> Result<Setup, Unplayable> {
        Ok(match (self, earlier) {
            (Self::Entrapment(setup), Some((_, Setup::Entrapment(old), round))) => {
                let mut earlier_boards: Vec<_> = (1..round).map(|round| old.board_of(round).clone()).collect();
                while earlier_boards.pop_if(|board| *board == setup.board).is_some() {}
                Setup::Entrapment(Arc::new(entrapment::Setup { earlier_boards, ..setup.clone() }))
            }
            (Self::Entrapment(setup), _) => Setup::Entrapment(Arc::new(setup.clone())),
            (Self::Dungeon(plan), Some((before, Setup::Dungeon(old), level))) => {
                let untouched =
                    |number: u32| matches!(before, Some(Self::Dungeon(before)) if plan.deals_the_same(before, number));
                let kept = |number: u32| {
                    old.levels
                        .iter()
                        .find(|old| old.number == number && (number < level || untouched(number)))
                        .map(|old| &old.layout)
                };
                Setup::Dungeon(Arc::new(plan.deal(seed, kept, progress)?))
            }
            (Self::Dungeon(plan), _) => Setup::Dungeon(Arc::new(plan.deal(seed, |_| None, progress)?)),
            (Self::Lua(setup), _) => Setup::Lua(setup.clone()),
        })
    }
}

impl Setup {
    pub(crate) fn start(&self, seed: Seed, console: Option<&Console>) -> Result<Position, Unplayable> {
        Ok(match self {
            Self::Entrapment(setup) => Arc::new(Entrapment::new(setup.clone())),
            Self::Dungeon(setup) => {
                Arc::new(Dungeon::new(setup.clone()).ok_or(Unplayable::Choice("the dungeon has no levels".into()))?)
            }
            Self::Lua(setup) => Arc::new(lua_game::LuaGame::start(setup.clone(), seed, console)?),
        })
    }

    /// A save's `game` can have been edited.
    pub(super) fn is_of(&self, game: &str) -> bool {
        match (self, game) {
            (Self::Entrapment(_), "entrapment") | (Self::Dungeon(_), "dungeon") => true,
            (_, "entrapment" | "dungeon") => false,
            (Self::Lua(setup), _) => setup.game == game,
            _ => false,
        }
    }

    /// The dialogue trigger that opens the game.
    pub(super) fn opening_cue(&self) -> &'static str {
        match self {
            Self::Entrapment(_) => entrapment::CUES[0],
            Self::Dungeon(_) => dungeon::CUES[0],
            Self::Lua(_) => lua_game::CUES[0],
        }
    }
}
