//! theme.toml: the colours and fonts of the interface.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{ArtId, Colour, MusicId, SoundId};

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Theme {
    /// The picture behind the title screen, and behind games that have none of their own.
    pub backdrop: ArtId,
    /// A sound that loops on the title screen.
    pub ambience: Option<SoundId>,
    /// Music that loops on the title screen: a score in music.toml, or any sound.
    pub music: Option<MusicId>,
    /// The interface's colours.
    pub colours: Colours,
    /// Lists of fonts. A character missing from one font is sought in the next.
    pub(crate) fonts: FontLists,
}

impl Theme {
    /// Enough to show what is wrong with theme.toml, when there is no good version of it at all.
    pub(crate) fn plain() -> Self {
        let [dark, grey, light] = [0x10, 0x50, 0xf0].map(|level| Colour([level, level, level, u8::MAX]));
        let colours = Colours {
            night: dark,
            panel: dark,
            raised: grey,
            border: grey,
            text: light,
            faint: light,
            accent: light,
            paper: light,
            ink: dark,
            good: light,
            bad: light,
        };
        Self { backdrop: ArtId::default(), ambience: None, music: None, colours, fonts: FontLists::default() }
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Colours {
    /// Behind everything, and the outlines of markers.
    pub night: Colour,
    /// Menus, dialogs and the tally.
    pub panel: Colour,
    /// Buttons.
    pub raised: Colour,
    /// The edges of panels and buttons.
    pub border: Colour,
    /// Ordinary text.
    pub text: Colour,
    /// Labels and what is disabled.
    pub faint: Colour,
    /// Headings, the cursor and the main button.
    pub accent: Colour,
    /// Speech bubbles and fortunes.
    pub paper: Colour,
    /// Text on paper and on the accent colour.
    pub ink: Colour,
    /// Safe moves and gains.
    pub good: Colour,
    /// Deadly moves, losses and errors.
    pub bad: Colour,
}

/// Each entry is a built-in font (`libertinus`, `libertinus-bold`, `dejavu`, `dejavu-bold`, `dejavu-mono`) or a TTF or
/// OTF file's path under assets/.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct FontLists {
    /// Dialogue and ordinary text.
    #[schemars(length(min = 1, max = 8))]
    pub(crate) text: Vec<String>,
    /// Headings, buttons and figures.
    #[schemars(length(min = 1, max = 8))]
    pub(crate) heading: Vec<String>,
    /// Problems and the Lua console.
    #[schemars(length(min = 1, max = 8))]
    pub(crate) code: Vec<String>,
}
