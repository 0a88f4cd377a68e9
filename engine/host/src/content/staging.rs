//! How one board, map or level is presented, where that differs from the rest of its game.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{ArtId, Colour, MusicId, SoundId};

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Staging {
    /// The id of the one speaker who watches it, and who then watches nowhere else unless named there too.
    pub speaker: Option<String>,
    /// What it has in place of look.toml's.
    pub look: OwnLook,
    /// The ids of scenes to play before it.
    pub before: Vec<String>,
    /// The ids of scenes to play once it is won.
    pub after: Vec<String>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct OwnLook {
    /// The picture behind the board.
    pub backdrop: Option<ArtId>,
    /// A colour that multiplies the backdrop and the ground.
    pub tint: Option<Colour>,
    /// A sound that loops during play.
    pub ambience: Option<SoundId>,
    /// Music that loops during play: a score in music.toml, or any sound.
    pub music: Option<MusicId>,
    /// A folder under assets/ whose pictures stand in for the game's own of the same names.
    pub pictures: Option<String>,
}

impl Staging {
    /// With whatever this leaves out taken from `other`.
    pub(crate) fn or(self, other: &Self) -> Self {
        let scenes = |own: Vec<String>, other: &[String]| if own.is_empty() { other.into() } else { own };
        Self {
            speaker: self.speaker.or(other.speaker.clone()),
            look: OwnLook {
                backdrop: self.look.backdrop.or(other.look.backdrop.clone()),
                tint: self.look.tint.or(other.look.tint),
                ambience: self.look.ambience.or(other.look.ambience.clone()),
                music: self.look.music.or(other.look.music.clone()),
                pictures: self.look.pictures.or(other.look.pictures.clone()),
            },
            before: scenes(self.before, &other.before),
            after: scenes(self.after, &other.after),
        }
    }
}
