//! look.toml: how a game's events move and sound.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{ArtId, Colour, MusicId, SoundId};

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Look {
    /// The picture behind the board.
    pub backdrop: Option<ArtId>,
    /// Colours that multiply the backdrop and the ground, one for each level. The last serves for any deeper.
    pub tints: Vec<Colour>,
    /// A sound that loops during play.
    pub ambience: Option<SoundId>,
    /// Music that loops during play: a score in music.toml, or any sound.
    pub music: Option<MusicId>,
    /// The characters keep breathing while the player thinks. Otherwise the picture comes to rest.
    pub restless: bool,
    /// The id of a scene that plays before the player's first game.
    pub opening: Option<String>,
    /// What each kind of event does. One not listed moves its piece, if it has one, and is silent.
    pub events: IndexMap<String, Effect>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Effect {
    /// How it is animated.
    pub motion: Option<Motion>,
    /// How long that takes at the usual speed.
    #[schemars(range(min = 0, max = 10))]
    pub seconds: Option<f32>,
    /// The next event starts without waiting for this one.
    pub overlap: bool,
    /// Played as it starts.
    pub sound: Option<SoundId>,
    /// A small picture, scattered from the cell.
    pub particles: Option<ArtId>,
    /// How hard the screen shakes.
    #[schemars(range(min = 0, max = 1))]
    pub shake: f32,
    /// The ids of scenes to play afterwards.
    pub scenes: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Motion {
    /// Nothing moves.
    Still,
    /// The piece goes in a straight line.
    Slide,
    /// The piece leaps.
    Arc,
    /// The piece vanishes and reappears.
    Warp,
    /// The piece rattles where it stands.
    Bump,
    /// The piece drops out of sight.
    Fall,
    /// The cell trembles, breaks and falls.
    Crumble,
    /// The whole board gives way to the next.
    Fade,
}
