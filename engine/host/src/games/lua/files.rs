//! The keys of a Lua game's rules.toml and levels/.

use cavein_rules::Shape;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::search::Method;
use crate::content::{ArtId, Staging, Text};

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct RulesFile {
    /// The shape of the cells.
    pub(super) grid: Shape,
    /// 1 for a puzzle, 2 for a duel, or up to 4.
    #[schemars(range(min = 1, max = 4))]
    pub(super) players: u8,
    /// The player that a person usually takes against the computer; 1 if left out.
    #[schemars(range(min = 1, max = 4))]
    pub(super) seat: Option<u8>,
    /// The ids of levels that are played in a row, as one game.
    #[serde(default)]
    #[schemars(length(max = 999))]
    pub(super) sequence: Vec<String>,
    /// A puzzle's generated levels are dealt again until they are proved winnable.
    #[serde(default)]
    pub(super) winnable_deals: bool,
    /// It has a daily game.
    #[serde(default)]
    pub(super) daily: bool,
    /// The time for a move in Expert mode, after which `timeout` is played.
    #[schemars(range(min = 0.1, max = 3600))]
    pub(super) expert_seconds: Option<f32>,
    /// Pointing at a move shows what it would do.
    #[serde(default)]
    pub(super) previews: bool,
    /// The moves that always have a button and a menu item, by their first word.
    #[serde(default)]
    pub(super) actions: IndexMap<String, ActionTable>,
    /// The id of the level played unless another is chosen; the first in the menus if left out.
    #[serde(rename = "level")]
    _level: Option<String>,
    /// How the computer plays a duel. If left out, it is Monte Carlo in a game with chance or with no `evaluate`.
    pub(super) search: Option<Method>,
    /// What maps are drawn with, by id. The first fills a new map.
    pub(super) palette: IndexMap<String, AppearanceTable>,
    /// The kinds of piece, by id.
    #[serde(default)]
    pub(super) pieces: IndexMap<String, AppearanceTable>,
    /// Figures of your own, which the script reads as `level.values`.
    #[serde(default)]
    pub(super) values: Map<String, Value>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct AppearanceTable {
    /// How it is written in maps and in text play.
    pub(super) symbol: String,
    /// Its picture. A palette entry without one is a gap in the board.
    pub(super) art: Option<ArtId>,
    /// A second picture, laid on the first.
    pub(super) item: Option<ArtId>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ActionTable {
    /// Its name.
    pub(super) name: Text,
    /// The picture that it is aimed with. Without one, it needs no cell.
    pub(super) cursor: Option<ArtId>,
}

#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub(crate) struct LevelFile {
    /// The board, a row a line, in the palette's symbols. Without it, `lay_out` draws one.
    pub(super) map: Option<String>,
    /// The width that `lay_out` is given.
    #[schemars(range(min = 1, max = 64))]
    pub(super) columns: Option<u8>,
    /// The height that `lay_out` is given.
    #[schemars(range(min = 1, max = 64))]
    pub(super) rows: Option<u8>,
    /// Its name in menus; its id if left out.
    pub(super) name: Option<Text>,
    /// Its place in the game's ladder of levels.
    pub(super) rank: Option<u16>,
    /// Keeps it out of the menus.
    #[serde(default)]
    pub(super) hidden: bool,
    /// Figures that override those in rules.toml.
    #[serde(default)]
    pub(super) values: Map<String, Value>,
    /// Moves that win it. `cavein check` plays them.
    pub(super) solution: Option<Vec<String>>,
    /// The fewest moves that win it.
    pub(super) par: Option<u16>,
    #[serde(flatten)]
    pub(super) staging: Staging,
}
