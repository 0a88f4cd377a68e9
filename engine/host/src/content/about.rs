//! game.toml and tutorial.toml: how a game introduces and teaches itself.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{ArtId, Interface, Text};

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct About {
    /// The id of the game that this is a campaign of, and whose files it inherits.
    pub extends: Option<String>,
    /// The game's title.
    pub name: Text,
    /// A sentence or two for the title screen.
    #[serde(default)]
    pub blurb: Text,
    /// Its picture on the title screen, 3 wide by 2 high.
    pub card: Option<ArtId>,
    /// Its place on the title screen; lower comes first.
    pub order: Option<i16>,
    /// The title screen leads to this campaign, rather than to its parent.
    #[serde(default)]
    pub recommended: bool,
    /// Its aids, keys and marks.
    #[serde(default)]
    pub interface: Interface,
    /// The strength that the computer plays at unless another is chosen.
    pub strength: Option<String>,
    /// The computer's strengths, by id.
    #[serde(default)]
    pub strengths: IndexMap<String, Strength>,
    /// The pages of the help screen, by id.
    #[serde(default)]
    pub help: IndexMap<String, HelpPage>,
    /// What the speaker can say of a level that is won, by id.
    #[serde(default)]
    pub(crate) ratings: IndexMap<String, Rating>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rating {
    /// The least that earns it: the level's par, or else the solver's moves, over the player's.
    #[schemars(range(min = 0, max = 1))]
    pub(crate) from: f64,
    /// The words.
    pub(crate) text: Text,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Strength {
    /// Its name in menus.
    pub name: Text,
    /// How many moves ahead to look. The opponent's script reads it as `game.depth`.
    #[schemars(range(min = 0, max = 64))]
    pub depth: u8,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct HelpPage {
    /// Its heading.
    pub title: Text,
    /// Its paragraph.
    pub text: Text,
    /// A small picture beside it.
    pub art: Option<ArtId>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Tutorial {
    /// The id of the board, map or level that it is played on.
    pub layout: String,
    /// The numbered level whose powers apply.
    #[schemars(range(min = 1, max = 999))]
    pub level: Option<u32>,
    /// Its lessons, by id, in the order written.
    pub lessons: IndexMap<String, Lesson>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    /// What the player is told.
    pub text: Text,
    /// The move that the player must make to go on. Without one, a button goes on.
    pub play: Option<String>,
}

/// A board, map or level as the menus list it.
#[derive(Clone, Debug, PartialEq)]
pub struct Listing {
    pub id: String,
    pub name: String,
    /// Its place in the game's ladder of puzzles, if it is in it.
    pub rank: Option<u16>,
    pub hidden: bool,
    /// The fewest moves that win it, by its author's word.
    pub par: Option<u16>,
}

impl Listing {
    pub(crate) fn new(id: &str, name: Option<&Text>, rank: Option<u16>, hidden: bool, par: Option<u16>) -> Self {
        Self {
            id: id.into(),
            name: name.filter(|name| !name.trim().is_empty()).map_or(id, |name| name).into(),
            rank,
            hidden,
            par,
        }
    }
}
