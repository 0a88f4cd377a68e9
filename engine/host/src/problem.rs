//! Something wrong with a file, and where.

mod excerpt;

use std::fmt;
use std::path::{Path, PathBuf};

pub use excerpt::Excerpt;
use serde::Serialize;

/// Longer lines and values are cut short in messages.
const LONGEST_QUOTE: usize = 160;

/// A file can hold thousands of wrong names and thousands of right ones, and a guess is only a courtesy.
const MOST_COMPARED: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Problem {
    pub severity: Severity,
    /// The mod that `file` is in; none for the base game and for files outside any mod.
    pub folder: Option<PathBuf>,
    pub file: String,
    pub line: Option<usize>,
    pub cause: String,
    /// The text of that line.
    pub snippet: Option<String>,
    #[serde(skip)]
    pub excerpt: Excerpt,
}

impl Problem {
    /// An error in a whole file or folder.
    pub fn in_file(path: &Path, cause: impl ToString) -> Self {
        let file = path.display().to_string();
        Self {
            severity: Severity::Error,
            folder: None,
            file,
            line: None,
            cause: cause.to_string(),
            snippet: None,
            excerpt: Excerpt::default(),
        }
    }

    pub(crate) fn warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// `file:line`, with the mod's folder in front, as editors and terminals can follow it.
    pub fn location(&self) -> String {
        let path = self.folder.as_deref().unwrap_or(Path::new("")).join(&self.file);
        format!("{}{}", path.display(), self.line_suffix())
    }

    /// `file:line: cause`, for where it is plain which mod is meant.
    pub fn within_its_mod(&self) -> String {
        format!("{}{}: {}", self.file, self.line_suffix(), self.cause)
    }

    fn line_suffix(&self) -> String {
        self.line.map(|line| format!(":{line}")).unwrap_or_default()
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.within_its_mod())?;
        if let Some(folder) = &self.folder {
            write!(out, " (in {})", folder.display())?;
        }
        Ok(())
    }
}

/// A stranger's text, made short and free of characters that a terminal would obey.
pub fn quote(text: &str) -> String {
    shorten(text, LONGEST_QUOTE)
}

fn shorten(text: &str, longest: usize) -> String {
    let tame = |c: char| {
        if c.is_whitespace() {
            ' '
        } else if c.is_control() {
            '\u{fffd}'
        } else {
            c
        }
    };
    let mut quoted: String = text.chars().take(longest).map(tame).collect();
    if text.chars().nth(longest).is_some() {
        quoted.push('…');
    }
    quoted
}

/// The known name that `wrong` is most likely a misspelling of.
pub(crate) fn closest<S: AsRef<str>>(wrong: &str, known: impl IntoIterator<Item = S>) -> Option<S> {
    let fold = |name: &str| quote(name).to_lowercase().replace('\\', "/").replace(['-', ' '], "_");
    let wrong = fold(wrong);
    let tolerance = (wrong.rsplit(['/', '.']).map(str::len).max().unwrap_or(0) / 3).max(1);
    // Any single character is one edit away from any other.
    let tolerance = tolerance.min(wrong.chars().count().saturating_sub(1));
    let length = wrong.chars().count();
    let alike = known.into_iter().filter(|name| name.as_ref().chars().count().abs_diff(length) <= tolerance);
    let distances = alike.take(MOST_COMPARED).map(|name| (strsim::osa_distance(&wrong, &fold(name.as_ref())), name));
    distances.filter(|(distance, _)| *distance <= tolerance).min_by_key(|(distance, _)| *distance).map(|(_, name)| name)
}

/// "unknown KIND `wrong`", with a guess at what was meant or else the choices.
pub fn unknown<S: AsRef<str>>(kind: &str, wrong: &str, known: impl IntoIterator<Item = S>) -> String {
    let known: Vec<S> = known.into_iter().collect();
    let help = match closest(wrong, &known) {
        Some(name) => format!("; did you mean `{}`?", name.as_ref()),
        None if (1..=40).contains(&known.len()) => {
            format!("; the choices are {}", known.iter().map(AsRef::as_ref).collect::<Vec<_>>().join(", "))
        }
        None => String::new(),
    };
    format!("unknown {kind} `{}`{help}", quote(wrong))
}
