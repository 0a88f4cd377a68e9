//! The TOML under content/: how it is merged and checked, and the types that it becomes.

mod about;
mod conform;
pub(crate) mod dialogue;

mod interface;
mod keys;
mod kinds;
pub(crate) mod language;
mod look;
pub(crate) mod manifest;
mod memo;
pub(crate) mod music;
pub(crate) mod node;
pub(crate) mod overlay;
mod plural;
pub(crate) mod reader;
pub mod scene;
pub(crate) mod sounds;
mod staging;
mod strings;
pub(crate) mod template;
mod theme;
pub(crate) mod translated;
mod wordings;

pub use about::{About, HelpPage, Lesson, Listing, Strength, Tutorial};
pub(crate) use conform::{Reference, has_type};
pub use dialogue::{Dialogue, Line, Speaker};
pub use interface::Interface;
pub use keys::{ActionId, Chord, Command, Keys, PadButton};
pub(crate) use keys::{bindings_schema, buttons_schema};
pub use kinds::{ArtId, Colour, MusicId, SoundId, Text};
pub(crate) use kinds::{CellName, Format};
pub use look::{Effect, Look, Motion};
pub use staging::{OwnLook, Staging};
pub use strings::Strings;
pub(crate) use strings::new_placeholder;
pub use theme::{Colours, Theme};
