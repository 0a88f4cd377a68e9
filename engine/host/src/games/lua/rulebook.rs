//! A Lua game's rules.toml and levels/, and the setup that a save carries.

use std::collections::HashMap;
use std::sync::Arc;

use cavein_rules::map::{self, MapError};
use cavein_rules::{Grid, Seed, Shape};
use indexmap::{IndexMap, IndexSet};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::LuaGame;
use super::level_pack::{ENDINGS, LevelPack};
use super::search::Method;
use super::values::Values;
use crate::content::reader::Reader;
use crate::content::{ArtId, Listing, Staging, Text};
use crate::files::{Place, is_about_the_mod};
use crate::kind::Mode;
use crate::kind::{Loading, Staged};
use crate::problem::{Problem, quote};
use crate::script::{Script, Scripts};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RulesFile {
    /// The shape of the cells.
    grid: Shape,
    /// 1 for a puzzle, 2 for a duel.
    #[schemars(range(min = 1, max = 2))]
    players: u8,
    /// The id of the level played unless another is chosen; the first in the menus if left out.
    #[serde(rename = "level")]
    _level: Option<String>,
    /// How the computer plays a duel. If left out, it is Monte Carlo in a game with chance or with no `evaluate`.
    search: Option<Method>,
    /// What maps are drawn with, by id. The first fills a new map.
    palette: IndexMap<String, AppearanceTable>,
    /// The kinds of piece, by id.
    #[serde(default)]
    pieces: IndexMap<String, AppearanceTable>,
    /// Figures of your own, which the script reads as `level.values`.
    #[serde(default)]
    values: Map<String, Value>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct AppearanceTable {
    /// How it is written in maps and in text play.
    symbol: String,
    /// Its picture. A palette entry without one is a gap in the board.
    art: Option<ArtId>,
    /// A second picture, laid on the first.
    item: Option<ArtId>,
}

#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub(crate) struct LevelFile {
    /// The board, a row a line, in the palette's symbols.
    map: String,
    /// Its name in menus; its id if left out.
    name: Option<Text>,
    /// Its place in the game's ladder of levels.
    rank: Option<u16>,
    /// Keeps it out of the menus.
    #[serde(default)]
    hidden: bool,
    /// Figures that override those in rules.toml.
    #[serde(default)]
    values: Map<String, Value>,
    /// Moves that win it. `cavein check` plays them.
    solution: Option<Vec<String>>,
    /// The fewest moves that win it.
    par: Option<u16>,
    #[serde(flatten)]
    staging: Staging,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Appearance {
    pub(crate) symbol: String,
    pub(crate) art: Option<String>,
    pub(crate) item: Option<String>,
}

/// Everything that a game needs besides its moves, its Lua included.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub(crate) game: String,
    pub(super) mode: Mode,
    pub(crate) shape: Shape,
    pub(super) level: String,
    pub(crate) map: String,
    pub(super) values: Values,
    pub(crate) palette: Arc<IndexMap<String, Appearance>>,
    pub(super) pieces: Arc<IndexMap<String, Appearance>>,
    pub(super) scripts: Scripts,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) search: Option<Method>,
}

impl Setup {
    pub(super) fn script_path(&self) -> String {
        format!("scripts/{}/rules.lua", self.game)
    }

    fn symbols(&self) -> Vec<&str> {
        self.palette.values().map(|kind| kind.symbol.as_str()).collect()
    }

    /// The grid, and each cell's place in the palette.
    pub(super) fn cells(&self) -> Result<(Grid, Vec<usize>), MapError> {
        map::read(&self.map, self.shape, &self.symbols())
    }

    /// With the map written tidily, so that retyping it is no change of rules.
    fn with_map(&self, text: &str) -> Result<Self, MapError> {
        let (grid, cells) = map::read(text, self.shape, &self.symbols())?;
        Ok(Self { map: map::write(grid, &self.symbols(), cells), ..self.clone() })
    }
}

pub(crate) struct LevelEntry {
    pub(super) staged: Staged,
    pub(crate) listing: Listing,
    pub(crate) setup: Setup,
    pub(crate) place: Place,
    pub(crate) solution: Option<(Vec<String>, Place)>,
}

pub(crate) struct Rulebook {
    /// What every level shares.
    pub(crate) common: Setup,
    pub(crate) levels: IndexMap<String, LevelEntry>,
    pub(crate) first_level: String,
    /// Where the levels are, within a mod.
    pub(super) folder: String,
    pub(super) script_path: String,
}

impl Rulebook {
    pub(super) fn from_files(loading: &mut Loading) -> Option<Self> {
        let game = loading.game;
        let script_path = loading.script_path("rules.lua");
        let script = loading.script(&script_path, &super::rules::ROLE);
        let script = script.as_ref();
        if loading.scripts.source(&script_path).is_none() {
            // A game.toml that does not parse has been reported, and may well say `extends`.
            if let Some(about) = loading.reader.merged.get(&loading.path("game.toml")).cloned() {
                let cause = format!("a new game needs its rules in {script_path}, or `extends` to make it a campaign");
                loading.reader.report(&about.place, cause);
            }
            loading.is_abandoned = true;
            return None;
        }
        let reader = &mut *loading.reader;
        let folder = format!("content/{game}/levels");
        let rules = reader.required::<RulesFile>(&format!("content/{game}/rules.toml"));
        let packed = read_packs(reader, &folder, rules.as_ref().map(|rules| &rules.value));
        let files = reader.folder::<LevelFile>(&folder);
        let rules = rules?;
        let is_spaced = rules.value.palette.values().any(|kind| kind.symbol.chars().count() > 1);
        let mut owners = HashMap::new();
        for (id, kind) in &rules.value.palette {
            let other = *owners.entry(kind.symbol.to_lowercase()).or_insert(id);
            if other != id {
                reader.report(
                    rules.at(&["palette", id, "symbol"]),
                    format!("`{}` has this symbol too, and letter case does not count", quote(other)),
                );
            } else if kind.symbol == " " {
                let is_taken = |symbol: &str| rules.value.palette.values().any(|kind| kind.symbol == symbol);
                if is_spaced || is_taken("-") && is_taken("_") {
                    let cause =
                        "a space can be a symbol only if all are one character, and `-` or `_` is free to stand for it";
                    reader.report(rules.at(&["palette", id, "symbol"]), cause);
                }
            } else if !(1..=3).contains(&kind.symbol.chars().count())
                || kind.symbol.contains(|c: char| c.is_whitespace() || "\"\\…".contains(c))
            {
                reader.report(
                    rules.at(&["palette", id, "symbol"]),
                    "a symbol is one to three characters, with no space, quote or backslash; or it is one space",
                );
            }
        }
        let kinds = |tables: &IndexMap<String, AppearanceTable>| {
            let art = |art: &Option<ArtId>| art.as_deref().map(String::from);
            tables
                .iter()
                .map(|(id, kind)| {
                    (id.clone(), Appearance { symbol: quote(&kind.symbol), art: art(&kind.art), item: art(&kind.item) })
                })
                .collect()
        };
        let common = Setup {
            // A campaign's rules may be its parent's.
            game: script_path.split('/').nth(1).unwrap_or(game).into(),
            mode: if rules.value.players == 2 { Mode::AgainstComputer } else { Mode::Solitaire },
            shape: rules.value.grid,
            level: String::new(),
            map: String::new(),
            values: rules.value.values.clone().into(),
            palette: Arc::new(kinds(&rules.value.palette)),
            pieces: Arc::new(kinds(&rules.value.pieces)),
            scripts: script.map(Script::files).unwrap_or_default(),
            search: rules.value.search,
        };
        let mut levels = IndexMap::new();
        for (id, document) in files {
            let file = &document.value;
            let Ok(mut setup) =
                common.with_map(&file.map).map_err(|error| reader.problems.push(document.map_problem(&error)))
            else {
                continue;
            };
            setup.level.clone_from(&id);
            setup.values = common.values.with(file.values.clone());
            if file.solution.is_some() && setup.mode != Mode::Solitaire {
                // Its author answered alpha-beta's replies, and would be at a loss against others.
                setup.search.get_or_insert(Method::AlphaBeta);
            }
            let solution = file.solution.clone().map(|moves| (moves, document.at(&["solution"]).clone()));
            let listing = Listing::new(&id, file.name.as_ref(), file.rank, file.hidden, file.par);
            let staged = Staged { staging: file.staging.clone(), node: document.node.clone() };
            levels.insert(id, LevelEntry { staged, listing, setup, place: document.at(&["map"]).clone(), solution });
        }
        // A pack's levels join the ladder, after those that have a rank of their own.
        let last_rank = levels.values().filter_map(|level| level.listing.rank).max().unwrap_or(0);
        for (id, rank) in packed.iter().zip(last_rank.saturating_add(1)..u16::MAX) {
            if let Some(level) = levels.get_mut(id) {
                level.listing.rank.get_or_insert(rank);
            }
        }
        let first_level =
            loading.usual_layout(&rules, "level", &folder, levels.values().map(|level| &level.listing))?;
        if script.is_none() || !levels.contains_key(&first_level) {
            return None;
        }
        Some(Self { common, levels, first_level, folder, script_path })
    }

    /// How the rules fail to begin and show the first level.
    pub(crate) fn faults_at_start(&self) -> Vec<Problem> {
        let setup = Arc::new(self.levels[&self.first_level].setup.clone());
        match LuaGame::start(setup, Seed(0), None) {
            Ok(game) => game.faults_when_shown(),
            Err(problem) => vec![problem],
        }
    }

    pub(crate) fn has_two_players(&self) -> bool {
        self.common.mode != Mode::Solitaire
    }

    pub(crate) fn setup(&self, level: &str, mode: Mode) -> Option<Setup> {
        Some(Setup { mode, ..self.levels.get(level)?.setup.clone() })
    }

    pub(crate) fn sketch(&self, level: &str, map: &str, mode: Mode) -> Result<Setup, MapError> {
        Ok(Setup { mode, ..self.levels.get(level).map_or(&self.common, |entry| &entry.setup).with_map(map)? })
    }
}

/// Has the reader take each level of the folder's packs for a file of its own, and gives their ids in order.
fn read_packs(reader: &mut Reader, folder: &str, rules: Option<&RulesFile>) -> Vec<String> {
    let prefix = format!("{folder}/");
    let mut ids = IndexSet::new();
    let files = reader.other_files.range(prefix.clone()..).take_while(|(path, _)| path.starts_with(&prefix));
    for (path, file) in files.map(|(path, file)| (path.clone(), file.clone())).collect::<Vec<_>>() {
        let Some((name, ending)) = path[prefix.len()..].rsplit_once('.') else { continue };
        if name.contains('/') || !ENDINGS.contains(&ending.to_lowercase().as_str()) || is_about_the_mod(name) {
            continue;
        }
        reader.asked.insert(path.clone());
        let Some(rules) = rules.filter(|rules| !rules.palette.is_empty()) else { continue };
        let symbols: Vec<&str> = rules.palette.values().map(|kind| kind.symbol.as_str()).collect();
        let (levels, problems) = LevelPack { source: &file.source, name, shape: rules.grid, symbols: &symbols }.read();
        reader.problems.extend(problems);
        for (number, level) in (1..).zip(levels) {
            let id = format!("{name}-{number}");
            if !ids.insert(id.clone()) {
                let cause = format!("another pack is named `{}` too, so their levels' ids clash", quote(name));
                reader.problems.push(file.source.whole_file_problem(cause));
                break;
            }
            reader.lay_under(format!("{prefix}{id}.toml"), level);
        }
    }
    ids.into_iter().collect()
}
