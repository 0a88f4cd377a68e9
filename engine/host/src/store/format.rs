//! The envelope that every stored file shares: a format, a version, and a last line that shows the file to be whole.

use std::io;
use std::path::Path;

use cavein_rules::Message;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::files::{decode, line_number, write_atomically};

/// TOML cut short between two lines still parses.
const END: &str = "[end]";
const LARGEST: u64 = 64 << 20;

pub trait Stored: Serialize + DeserializeOwned + Send {
    const FORMAT: &str;
    /// Raise it, and migrate in `parse`, whenever an older file would be misread.
    const VERSION: u32;
}

#[derive(Debug, PartialEq)]
pub(crate) enum Trouble {
    Missing,
    Unreadable(String),
    /// It is some other kind of file.
    Foreign,
    Damaged {
        line: Option<usize>,
        cause: String,
    },
    CutShort,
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
            Self::Newer(version) => Message::new("file.newer").with("version", version),
        };
        message.with("file", path.display())
    }
}

pub(crate) fn read<T: Stored>(path: &Path) -> Result<T, Trouble> {
    let trouble = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Trouble::Missing,
        _ => Trouble::Unreadable(error.to_string()),
    };
    let facts = path.metadata().map_err(trouble)?;
    if !facts.is_file() || facts.len() > LARGEST {
        return Err(Trouble::Foreign);
    }
    let text = decode(&std::fs::read(path).map_err(trouble)?);
    crate::with_deep_stack(|| parse(&text))
}

fn parse<T: Stored>(text: &str) -> Result<T, Trouble> {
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
        Some(1..) => toml::from_str(text).map_err(|error| {
            let line = error.span().map(|span| line_number(text, span.start));
            Trouble::Damaged { line, cause: crate::quote(error.message()) }
        }),
        _ => Err(Trouble::Damaged { line: Some(2), cause: "version".into() }),
    }
}

/// A damaged file is set aside, which leaves its place free. A newer one stays for the release that can read it.
pub(crate) fn load_existing<T: Stored>(path: &Path, notices: &mut Vec<Message>) -> Result<Option<T>, Trouble> {
    let trouble = match read(path) {
        Ok(value) => return Ok(Some(value)),
        Err(Trouble::Missing) => return Ok(None),
        Err(trouble) => trouble,
    };
    let aside = (1..)
        .map(|number| path.with_extension(format!("toml.damaged-{number}")))
        .find(|aside| !aside.exists())
        .unwrap_or_default();
    if matches!(trouble, Trouble::Newer(_) | Trouble::Unreadable(_)) || std::fs::rename(path, &aside).is_err() {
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

pub(super) fn write<T: Stored>(path: &Path, value: &T) -> Result<(), Message> {
    let failed = |cause: &dyn std::error::Error| {
        Message::new("file.unwritable").with("file", path.display()).with("cause", cause)
    };
    let body = toml::to_string(value).map_err(|error| failed(&error))?;
    let text = format!("format = \"{}\"\nversion = {}\n{body}\n{END}\n", T::FORMAT, T::VERSION);
    write_atomically(path, text.as_bytes()).map_err(|error| failed(&error))
}

/// Writes over nothing but an empty file, or one of the same kind that reads and passes `sound`.
pub(crate) fn replace<T: Stored>(
    path: &Path,
    value: &T,
    sound: impl FnOnce(T) -> Result<(), Trouble>,
) -> Result<(), Message> {
    let is_empty = path.metadata().is_ok_and(|facts| facts.is_file() && facts.len() == 0);
    match read(path).and_then(sound) {
        Err(trouble) if trouble != Trouble::Missing && !is_empty => {
            Err(Message::new("file.kept").with_message("cause", trouble.message(path)))
        }
        _ => write(path, value),
    }
}
