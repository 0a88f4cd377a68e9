//! Which files are pictures and sounds, and what to say of those in formats that are not read.

use file_format::FileFormat;

use crate::files::Source;

pub(crate) const PICTURE_ENDINGS: [&str; 5] = ["svg", "png", "jpg", "jpeg", "webp"];
pub(crate) const SOUND_ENDINGS: [&str; 4] = ["wav", "ogg", "mp3", "flac"];

const OTHER_PICTURE_ENDINGS: [&str; 20] = [
    "ai", "apng", "ase", "aseprite", "avif", "bmp", "eps", "gif", "heic", "heif", "ico", "jfif", "jxl", "kra", "psd",
    "svgz", "tga", "tif", "tiff", "xcf",
];
const OTHER_SOUND_ENDINGS: [&str; 16] =
    ["aac", "aif", "aiff", "au", "caf", "it", "m4a", "mid", "midi", "mod", "mp4", "oga", "opus", "webm", "wma", "xm"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Medium {
    Picture,
    Sound,
}

impl Medium {
    pub(crate) fn folder(self) -> &'static str {
        match self {
            Self::Picture => "assets/",
            Self::Sound => "assets/sounds/",
        }
    }

    /// Of one mod's files with the same id, that of the lowest rank is used.
    pub(crate) fn rank(self, path: &str) -> usize {
        let endings = if self == Self::Picture { &PICTURE_ENDINGS[..] } else { &SOUND_ENDINGS };
        endings.iter().position(|ending| path.rsplit('.').next() == Some(ending)).unwrap_or(endings.len())
    }

    fn noun(self) -> &'static str {
        match self {
            Self::Picture => "picture",
            Self::Sound => "sound",
        }
    }

    pub(super) fn remedy(self) -> &'static str {
        match self {
            Self::Picture => "export it as PNG, JPEG, WebP or plain SVG",
            Self::Sound => "export it as WAV, Ogg Vorbis, MP3 or FLAC",
        }
    }

    /// What a file is, when it is nothing that can be decoded, and what to do about it.
    pub(super) fn refusal(self, bytes: &[u8]) -> String {
        let format = FileFormat::from_bytes(bytes);
        let what = match (format, format.short_name()) {
            (FileFormat::Empty, _) => "this file is empty".into(),
            (FileFormat::ArbitraryBinaryData, _) => format!("this is not a {} in any format that is read", self.noun()),
            (FileFormat::Gzip, _) => "this file is compressed with gzip, as SVGZ is, and is not read".into(),
            (_, Some(short)) if !format.name().contains(short) => {
                format!("this file's format is {} ({short}), which is not read as a {}", format.name(), self.noun())
            }
            _ => format!("this file's format is {}, which is not read as a {}", format.name(), self.noun()),
        };
        format!("{what}; {}", self.remedy())
    }

    /// Whether the bytes begin as a format that is read.
    pub(super) fn recognises(self, bytes: &[u8]) -> bool {
        use FileFormat::*;
        let format = FileFormat::from_bytes(bytes);
        match self {
            Self::Picture => {
                matches!(format, PortableNetworkGraphics | AnimatedPortableNetworkGraphics)
                    || matches!(format, JointPhotographicExpertsGroup | Webp)
            }
            Self::Sound => {
                matches!(format, WaveformAudio | FreeLosslessAudioCodec | Mpeg12AudioLayer3 | Id3v2)
                    || matches!(format, OggVorbis | OggFlac | OggMultiplexedMedia)
            }
        }
    }
}

/// What a file is loaded as, and its id. The ending of another format is forgiven if the bytes are of one that is read.
pub(crate) fn identify(source: &Source) -> Option<(Medium, &str)> {
    let (stem, ending) = source.path.rsplit_once('.')?;
    let medium = if PICTURE_ENDINGS.contains(&ending) {
        Medium::Picture
    } else if SOUND_ENDINGS.contains(&ending) {
        Medium::Sound
    } else {
        other_medium(ending).filter(|medium| medium.recognises(&source.bytes))?
    };
    Some((medium, stem.strip_prefix(medium.folder())?))
}

/// Why a picture or sound in some other format is not loaded.
pub(crate) fn foreign(source: &Source) -> Option<String> {
    let (_, ending) = source.path.strip_prefix("assets/")?.rsplit_once('.')?;
    let medium = other_medium(&ending.to_lowercase())?;
    (!medium.recognises(&source.bytes)).then(|| medium.refusal(&source.bytes))
}

fn other_medium(ending: &str) -> Option<Medium> {
    if OTHER_PICTURE_ENDINGS.contains(&ending) {
        Some(Medium::Picture)
    } else if OTHER_SOUND_ENDINGS.contains(&ending) {
        Some(Medium::Sound)
    } else {
        None
    }
}
