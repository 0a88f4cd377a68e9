//! sounds.toml: recipes from which sounds are synthesised.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct SoundsFile {
    /// Recipes by id. A sound file at assets/sounds/ID takes the place of a recipe.
    pub(crate) sounds: IndexMap<String, Recipe>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Recipe {
    /// The loudness of its loudest moment.
    #[schemars(range(min = 0, max = 1))]
    pub(crate) volume: f32,
    /// How much it rings, as in a stone hall.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1))]
    pub(crate) echo: f32,
    /// Makes it a loop of this many seconds: whatever runs past the end wraps round to the start.
    #[schemars(range(min = 0.1, max = 20))]
    pub(crate) loops: Option<f32>,
    /// Its notes, all mixed together.
    #[schemars(length(min = 1, max = 64))]
    pub(crate) notes: Vec<Note>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Note {
    /// Its timbre.
    pub(crate) wave: Wave,
    /// Hertz. For noise, the middle of the band.
    #[schemars(range(min = 10, max = 12000))]
    pub(crate) pitch: f32,
    /// The pitch that it glides to.
    #[schemars(range(min = 10, max = 12000))]
    pub(crate) to: Option<f32>,
    /// When it starts, in seconds.
    #[serde(default)]
    #[schemars(range(min = 0, max = 20))]
    pub(crate) at: f32,
    /// How long it lasts.
    #[schemars(range(min = 0.005, max = 20))]
    pub(crate) seconds: f32,
    /// Seconds to reach full loudness. It dies away over the rest.
    #[serde(default)]
    #[schemars(range(min = 0, max = 20))]
    pub(crate) attack: f32,
    /// Its loudness beside the other notes; 1 if left out.
    #[schemars(range(min = 0, max = 1))]
    pub(crate) level: Option<f32>,
    /// Two resonances in hertz that shape it into a vowel, such as [700, 1100] for "ah".
    pub(crate) vowel: Option<[f32; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Wave {
    Sine,
    Triangle,
    Square,
    Saw,
    Bell,
    Harp,
    Noise,
}
