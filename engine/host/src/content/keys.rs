//! keys.toml: which keys do what, until the player rebinds them.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Mutex;

use indexmap::IndexMap;
use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Deserialize, Serialize};

use crate::problem::unknown;

const NAMED_KEYS: [&str; 26] = [
    "Space",
    "Enter",
    "Escape",
    "Tab",
    "Backspace",
    "Delete",
    "Home",
    "End",
    "PageUp",
    "PageDown",
    "Up",
    "Down",
    "Left",
    "Right",
    "F1",
    "F2",
    "F3",
    "F4",
    "F5",
    "F6",
    "F7",
    "F8",
    "F9",
    "F10",
    "F11",
    "F12",
];

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Keys {
    /// The keys for each command, such as "Ctrl+Z", "/" or "Space". Ctrl is Cmd on a Mac.
    #[schemars(schema_with = "bindings_schema")]
    pub keys: BTreeMap<Command, Vec<Chord>>,
    /// The gamepad's buttons for each command. B always goes back, Start opens the menus, and the left stick steers.
    #[serde(default)]
    #[schemars(schema_with = "buttons_schema")]
    pub pad: BTreeMap<Command, Vec<PadButton>>,
    /// For other keyboards: a character that has no command of its own acts as the one in the same place in `means`.
    #[serde(default)]
    layouts: IndexMap<String, KeyboardLayout>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct KeyboardLayout {
    /// The characters that this keyboard types.
    types: String,
    /// The character that each stands for.
    means: String,
}

impl Keys {
    /// What a character stands for on other keyboards.
    pub fn aliases(&self, typed: char) -> impl Iterator<Item = char> {
        let pairs = self.layouts.values().flat_map(|layout| layout.types.chars().zip(layout.means.chars()));
        pairs.filter(move |(types, _)| types.to_lowercase().eq(typed.to_lowercase())).map(|(_, means)| means)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    NorthWest,
    North,
    NorthEast,
    SouthWest,
    South,
    SouthEast,
    West,
    East,
    Choose,
    NextTarget,
    Pass,

    Hint,
    Undo,
    Redo,
    Look,
    Trace,
    ZoomIn,
    ZoomOut,
    NewGame,
    Replay,
    Levels,
    Solitaire,
    TwoPlayers,
    Rival,
    SetUp,
    CopySeed,
    CopyResult,
    Scores,
    Open,
    Save,
    Title,
    Quit,
    Faster,
    Slower,
    Expert,
    Mute,
    FullScreen,
    Settings,
    Mods,
    Help,
    Tutorial,
    Menu,
    Workbench,
    Panel,
    /// One of a game's own actions.
    #[serde(untagged)]
    #[schemars(skip)]
    Action(ActionId),
}

/// The id of an action that a game declares, which is also its name in keys.toml.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct ActionId(pub &'static str);

impl ActionId {
    /// Each id is kept once for the life of the process, so that commands stay cheap to copy.
    pub(crate) fn new(id: &str) -> Self {
        static IDS: Mutex<BTreeSet<&'static str>> = Mutex::new(BTreeSet::new());
        let mut ids = crate::lock(&IDS);
        let kept = ids.get(id).copied().unwrap_or_else(|| id.to_owned().leak());
        ids.insert(kept);
        Self(kept)
    }
}

impl<'de> Deserialize<'de> for ActionId {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self::new(&String::deserialize(deserializer)?))
    }
}

/// Keys by command. Any name passes, since the games' actions are known only once the games are read.
pub(crate) fn bindings_schema(generator: &mut SchemaGenerator) -> Schema {
    by_command::<Chord>(generator)
}

pub(crate) fn buttons_schema(generator: &mut SchemaGenerator) -> Schema {
    by_command::<PadButton>(generator)
}

fn by_command<T: JsonSchema>(generator: &mut SchemaGenerator) -> Schema {
    let mut schema = BTreeMap::<Command, Vec<T>>::json_schema(generator);
    schema.insert("additionalProperties".into(), generator.subschema_for::<Vec<T>>().into());
    schema
}

/// A gamepad's button, named as on an Xbox pad or a Steam Deck. `ls` and `rs` are the sticks pressed in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum PadButton {
    A,
    X,
    Y,
    Lb,
    Rb,
    Lt,
    Rt,
    Ls,
    Rs,
    Select,
    Up,
    Down,
    Left,
    Right,
}

impl Command {
    /// Its name in keys.toml and strings.toml.
    pub fn id(self) -> String {
        serde_json::to_value(self).ok().and_then(|id| Some(id.as_str()?.to_owned())).unwrap_or_default()
    }
}

/// A key, alone or with Ctrl.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Chord {
    pub control: bool,
    /// One character, in upper case, or a name such as `Space`.
    pub key: String,
}

impl TryFrom<String> for Chord {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let after_control =
            text.split_once('+').filter(|(first, _)| ["ctrl", "cmd"].contains(&first.to_lowercase().as_str()));
        let key = after_control.map_or(text.as_str(), |(_, key)| key);
        let key = match NAMED_KEYS.iter().find(|name| name.eq_ignore_ascii_case(key)) {
            Some(name) => (*name).to_owned(),
            // A letter whose capital is two letters, such as ß, stands for itself.
            None if key.chars().count() == 1 => {
                Some(key.to_uppercase()).filter(|upper| upper.chars().count() == 1).unwrap_or(key.into())
            }
            None => return Err(unknown("key name", key, NAMED_KEYS)),
        };
        Ok(Self { control: after_control.is_some(), key })
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", if self.control { "Ctrl+" } else { "" }, self.key)
    }
}

impl From<Chord> for String {
    fn from(chord: Chord) -> String {
        chord.to_string()
    }
}
