//! The envelope that every stored file shares: a format, a version, and a last line that shows the file to be whole.

use std::io;
use std::path::Path;

use cavein_rules::Message;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{decode, line_number, write_atomically};
use crate::problem::Problem;

/// TOML cut short between two lines still parses.
pub(crate) const END: &str = "[end]";
const LARGEST: u64 = 64 << 20;

pub trait Stored: Sized + Send {
    const FORMAT: &str;
    /// Raise it, and migrate in `parse`, whenever an older file would be misread.
    const VERSION: u32;

    /// Reads a file that is whole and of this format. One that people edit may pass over a typo, and list it.
    fn from_text(text: &str, _typos: &mut Vec<Problem>) -> Result<Self, Trouble>
    where
        Self: DeserializeOwned,
    {
        from_toml(text)
    }

    /// The text of `earlier`'s file, changed to hold this. `None` has it written afresh.
    fn edited_into(&self, _earlier: &Self, _text: &str) -> Option<String> {
        None
    }
}

pub(crate) fn from_toml<T: DeserializeOwned>(text: &str) -> Result<T, Trouble> {
    toml::from_str(text).map_err(|error| Trouble::Damaged {
        line: error.span().map(|span| line_number(text, span.start)),
        cause: crate::quote(error.message()),
    })
}

/// A file's value, with its text and the lines that were passed over.
pub(crate) struct Found<T> {
    pub(crate) value: T,
    pub(crate) text: String,
    pub(crate) typos: Vec<Problem>,
}

#[derive(Debug, PartialEq)]
pub enum Trouble {
    Missing,
    Unreadable(String),
    /// It is some other kind of file.
    Foreign,
    Damaged {
        line: Option<usize>,
        cause: String,
    },
    CutShort,
    TooLarge,
    Newer(i64),
}

impl Trouble {
    pub(crate) fn message(&self, path: &Path) -> Message {
        let message = match self {
            Self::Missing => Message::new("file.missing"),
            Self::Unreadable(cause) => Message::new("file.unreadable").with("cause", cause),
            Self::Foreign => Message::new("file.foreign"),
            Self::Damaged { line, cause } => {
                Message::new("file.damaged").with("line", line.unwrap_or(1)).with("cause", cause.trim_end_matches('.'))
            }
            Self::CutShort => Message::new("file.cut_short"),
            Self::TooLarge => Message::new("file.too_large").with("limit", LARGEST >> 20),
            Self::Newer(version) => Message::new("file.newer").with("version", version),
        };
        message.with("file", path.display())
    }
}

pub(crate) fn read<T: Stored + DeserializeOwned>(path: &Path) -> Result<T, Trouble> {
    Ok(find(path)?.value)
}

pub(crate) fn find<T: Stored + DeserializeOwned>(path: &Path) -> Result<Found<T>, Trouble> {
    let trouble = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Trouble::Missing,
        _ => Trouble::Unreadable(error.to_string()),
    };
    let facts = path.metadata().map_err(trouble)?;
    if !facts.is_file() {
        return Err(Trouble::Foreign);
    }
    if facts.len() > LARGEST {
        return Err(Trouble::TooLarge);
    }
    find_in(&std::fs::read(path).map_err(trouble)?)
}

pub(crate) fn find_in<T: Stored + DeserializeOwned>(bytes: &[u8]) -> Result<Found<T>, Trouble> {
    let text = decode(bytes);
    let mut typos = Vec::new();
    let value = crate::with_deep_stack(|| parse(&text, &mut typos))?;
    Ok(Found { value, text, typos })
}

fn parse<T: Stored + DeserializeOwned>(text: &str, typos: &mut Vec<Problem>) -> Result<T, Trouble> {
    // The heading is read alone, so that a newer file is known as such whatever follows.
    let heading = |key: &str| {
        let mut lines =
            text.lines().take_while(|line| !line.starts_with('[')).filter(|line| line.trim_start().starts_with(key));
        lines.find_map(|line| line.parse::<toml::Table>().ok()?.remove(key))
    };
    let ours = heading("format").is_some_and(|format| format.as_str() == Some(T::FORMAT));
    let whole = text.lines().rev().any(|line| line.trim_start().starts_with(END));
    match heading("version").and_then(|version| version.as_integer()) {
        _ if !ours && !format!("format = \"{}\"", T::FORMAT).starts_with(text.trim()) => Err(Trouble::Foreign),
        Some(version) if version > T::VERSION.into() => Err(Trouble::Newer(version)),
        _ if !whole => Err(Trouble::CutShort),
        Some(1..) => T::from_text(text, typos),
        _ => Err(Trouble::Damaged { line: Some(2), cause: "version".into() }),
    }
}

/// A damaged file is set aside, which leaves its place free. A newer one stays for the release that can read it.
pub(crate) fn load_existing<T: Stored + DeserializeOwned>(
    path: &Path,
    notices: &mut Vec<Message>,
) -> Result<Option<T>, Trouble> {
    Ok(find_existing(path, notices)?.map(|found| found.value))
}

pub(crate) fn find_existing<T: Stored + DeserializeOwned>(
    path: &Path,
    notices: &mut Vec<Message>,
) -> Result<Option<Found<T>>, Trouble> {
    let trouble = match find(path) {
        Ok(value) => return Ok(Some(value)),
        Err(Trouble::Missing) => return Ok(None),
        Err(trouble) => trouble,
    };
    let aside = (1..)
        .map(|number| path.with_extension(format!("toml.damaged-{number}")))
        .find(|aside| !aside.exists())
        .unwrap_or_default();
    if matches!(trouble, Trouble::Newer(_) | Trouble::Unreadable(_) | Trouble::TooLarge)
        || super::rename(path, &aside).is_err()
    {
        notices.push(Message::new("file.kept").with_message("cause", trouble.message(path)));
        return Err(trouble);
    }
    notices.push(
        Message::new("file.set_aside")
            .with_message("cause", trouble.message(path))
            .with("aside", aside.file_name().unwrap_or_default().display()),
    );
    Ok(None)
}

pub(crate) fn unwritable(path: &Path, cause: impl ToString) -> Message {
    Message::new("file.unwritable").with("file", path.display()).with("cause", cause)
}

/// Makes the folder for one of the player's files.
pub(crate) fn make_folder_for(path: &Path) -> Result<(), Message> {
    std::fs::create_dir_all(path.with_file_name("")).map_err(|error| unwritable(path, error))
}

pub(crate) fn write<T: Stored + Serialize>(path: &Path, value: &T) -> Result<(), Message> {
    let body = toml::to_string(value).map_err(|error| unwritable(path, error))?;
    write_text(path, &format!("format = \"{}\"\nversion = {}\n{body}\n{END}\n", T::FORMAT, T::VERSION))
}

pub(crate) fn write_text(path: &Path, text: &str) -> Result<(), Message> {
    // It could never be opened, so must not take the place of a file that can.
    if text.len() as u64 > LARGEST {
        return Err(Trouble::TooLarge.message(path));
    }
    write_atomically(path, text.as_bytes()).map_err(|error| unwritable(path, error))
}

/// Writes over nothing but an empty file, or one of the same format that reads and passes `sound`.
pub(crate) fn replace<Old: Stored + DeserializeOwned>(
    path: &Path,
    value: &(impl Stored + Serialize),
    sound: impl FnOnce(Found<Old>) -> Result<(), Trouble>,
) -> Result<(), Message> {
    let is_empty = path.metadata().is_ok_and(|facts| facts.is_file() && facts.len() == 0);
    match find(path).and_then(sound) {
        Err(trouble) if trouble != Trouble::Missing && !is_empty => {
            Err(Message::new("file.kept").with_message("cause", trouble.message(path)))
        }
        _ => write(path, value),
    }
}
