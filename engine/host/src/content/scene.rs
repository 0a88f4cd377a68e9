//! scenes/ID.toml: a cut-scene, on a stage 1600 wide and 1000 high. Times are in seconds from its start.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::{ArtId, Colour, SoundId, Text};

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Scene {
    /// How long it lasts.
    #[schemars(range(min = 0.1, max = 600))]
    pub seconds: f32,
    /// Texts that captions may use as {placeholders}.
    #[serde(default)]
    pub names: IndexMap<String, Text>,
    /// Pictures, by id, drawn in the order written.
    #[serde(default)]
    pub actors: IndexMap<String, Actor>,
    /// Words, by id.
    #[serde(default)]
    pub captions: IndexMap<String, Caption>,
    /// Sounds, shakes and flashes, by id.
    #[serde(default)]
    pub beats: IndexMap<String, Beat>,
}

impl Scene {
    /// A caption's words, with the names filled in.
    pub fn words(&self, caption: &Caption) -> String {
        super::template::fill(&caption.text, |name| self.names.get(name).map(|name| name.to_string()))
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Actor {
    /// Its picture.
    pub art: ArtId,
    /// Its width on the stage. Without one, it is a backdrop and covers the window.
    #[schemars(range(min = 1, max = 4000))]
    pub width: Option<f32>,
    /// It is drawn mirrored.
    #[serde(default)]
    pub flip: bool,
    /// When it enters.
    #[serde(default)]
    pub from: f32,
    /// When it leaves.
    pub until: Option<f32>,
    /// Its moments, in order of time. Each value moves evenly from one moment that sets it to the next.
    #[serde(default)]
    pub path: Vec<Moment>,
    /// A steady rocking, on top of its path.
    pub sway: Option<Sway>,
    /// A pose that goes on and off, such as wings that flap.
    pub flicker: Option<Flicker>,
    /// Makes it a crowd or a spray.
    pub copies: Option<Copies>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Moment {
    /// Its time.
    pub at: f32,
    /// Where its centre is, from the left. At first, 800.
    pub x: Option<f32>,
    /// Where its centre is, from the top. At first, 500.
    pub y: Option<f32>,
    /// Its size. At first, 1.
    #[schemars(range(min = 0, max = 20))]
    pub scale: Option<f32>,
    /// Degrees clockwise.
    pub turn: Option<f32>,
    /// From 0, unseen, to 1.
    #[schemars(range(min = 0, max = 1))]
    pub opacity: Option<f32>,
    /// The poses held from now on, separated by spaces.
    pub pose: Option<String>,
    /// The way to this moment starts and ends gently.
    #[serde(default)]
    pub ease: bool,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Sway {
    /// The time of one swing there and back.
    #[schemars(range(min = 0.02, max = 600))]
    pub seconds: f32,
    /// How far sideways.
    #[serde(default)]
    pub x: f32,
    /// How far up and down.
    #[serde(default)]
    pub y: f32,
    /// How many degrees.
    #[serde(default)]
    pub turn: f32,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Flicker {
    /// The pose.
    pub pose: String,
    /// The time on, and the time off.
    #[schemars(range(min = 0.05, max = 600))]
    pub seconds: f32,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Copies {
    /// How many there are in all.
    #[schemars(range(min = 1, max = 300))]
    pub count: u16,
    /// Each runs this much later than the one before.
    #[serde(default)]
    pub delay: f32,
    /// Each stands this far from the one before.
    #[serde(default)]
    pub apart: [f32; 2],
    /// Each is also moved at random by up to this much.
    #[serde(default)]
    pub scatter: [f32; 2],
    /// Each flies off in a random direction at up to this speed.
    #[serde(default)]
    pub speed: f32,
    /// Each is pulled down this hard.
    #[serde(default)]
    pub gravity: f32,
    /// Each turns at up to this many degrees a second.
    #[serde(default)]
    pub spin: f32,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Caption {
    /// The words.
    pub text: Text,
    /// When they appear.
    pub from: f32,
    /// When they go.
    pub until: f32,
    /// Their centre, for a shout. Without it they are narration, on a strip at the foot of the window.
    pub place: Option<[f32; 2]>,
    /// A shout is larger.
    #[serde(default)]
    pub loud: bool,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Beat {
    /// Its time.
    pub at: f32,
    /// A sound to play.
    pub sound: Option<SoundId>,
    /// How hard the stage shakes.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1))]
    pub shake: f32,
    /// A colour that fills the window and fades.
    pub flash: Option<Colour>,
    /// How long the shake and the flash take to die away.
    #[schemars(range(min = 0.01, max = 600))]
    pub seconds: Option<f32>,
}
