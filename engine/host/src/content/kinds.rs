//! Strings with a meaning. Their schemas carry a format, by which they are checked, looked up or translated.

use std::borrow::Cow;
use std::ops::Deref;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use crate::problem::quote;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Format {
    Text,
    Art,
    Sound,
    Music,
    Colour,
    Cell,
    Chord,
}

macro_rules! formatted {
    ($name:ty, $format:ident) => {
        impl JsonSchema for $name {
            fn schema_name() -> Cow<'static, str> {
                stringify!($format).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!({"type": "string", "format": Format::$format})
            }
        }
    };
}

macro_rules! string {
    ($(#[$doc:meta])* $name:ident, $format:ident) => {
        $(#[$doc])*
        #[derive(Clone, Debug, Default, PartialEq, Deserialize)]
        pub struct $name(pub(crate) String);

        impl Deref for $name {
            type Target = str;

            fn deref(&self) -> &str {
                &self.0
            }
        }

        formatted!($name, $format);
    };
}

string!(
    /// Words for the player, already in the chosen language.
    Text, Text
);
string!(
    /// A picture's path under assets/, without its ending.
    ArtId, Art
);
string!(
    /// A recipe in sounds.toml, or a file's path under assets/sounds/ without its ending.
    SoundId, Sound
);
string!(
    /// A score in music.toml, or any sound.
    MusicId, Music
);

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub(crate) struct CellName(pub(crate) cavein_rules::Cell);

formatted!(CellName, Cell);
formatted!(super::Chord, Chord);

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "String")]
pub struct Colour(pub [u8; 4]);

formatted!(Colour, Colour);

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let digits = text.strip_prefix('#').filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
        let full = digits.and_then(|digits| match digits.len() {
            3 => Some(digits.chars().flat_map(|digit| [digit, digit]).collect::<String>() + "ff"),
            6 => Some(format!("{digits}ff")),
            8 => Some(digits.to_owned()),
            _ => None,
        });
        let value = full.and_then(|digits| u32::from_str_radix(&digits, 16).ok());
        value
            .map(|value| Self(value.to_be_bytes()))
            .ok_or_else(|| format!("`{}` is not a colour; write \"#rrggbb\" or \"#rrggbbaa\"", quote(&text)))
    }
}
