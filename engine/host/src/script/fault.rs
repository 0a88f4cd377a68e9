//! A Lua error, traced to a line of a script.

use super::Scripts;
use super::sandbox::MEMORY;
use crate::problem::{Problem, quote};

#[derive(Default)]
pub(super) struct Fault {
    pub(super) message: String,
    pub(super) traceback: String,
    pub(super) overran: bool,
}

impl From<&mlua::Error> for Fault {
    fn from(error: &mlua::Error) -> Self {
        let split = |text: &str| {
            let (message, traceback) = text.split_once("\nstack traceback:").unwrap_or((text, ""));
            Self { message: message.trim().into(), traceback: traceback.trim_matches('\n').into(), overran: false }
        };
        match error {
            mlua::Error::CallbackError { traceback, cause } => {
                let inner = Self::from(&**cause);
                Self {
                    traceback: if inner.traceback.is_empty() {
                        traceback.replace("stack traceback:\n", "")
                    } else {
                        inner.traceback
                    },
                    ..inner
                }
            }
            mlua::Error::MemoryError(text) => Self {
                message: format!("the script ran out of its {} MiB of memory", MEMORY >> 20),
                overran: true,
                ..split(text)
            },
            mlua::Error::RuntimeError(text) | mlua::Error::SyntaxError { message: text, .. } => split(text),
            other => split(&other.to_string()),
        }
    }
}

impl Fault {
    /// `elsewhere` places a fault that names no line of a script.
    pub(super) fn problem(&self, scripts: &Scripts, elsewhere: impl FnOnce(String) -> Problem) -> Problem {
        let locate = |text: &str| {
            let (path, rest) = text.trim_start().split_once(':')?;
            let digits = rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len());
            Some((
                scripts.source(path),
                rest[..digits].parse::<usize>().ok()?,
                quote(rest[digits..].trim_start_matches([':', ' '])),
            ))
        };
        let cause = locate(&self.message).map_or_else(|| quote(&self.message), |(.., cause)| cause);
        let mut places = [self.message.as_str()].into_iter().chain(self.traceback.lines()).filter_map(locate);
        match places.find_map(|(source, line, _)| Some((source?, line))) {
            Some((source, line)) => source.problem(Some(line), cause),
            None => elsewhere(cause),
        }
    }
}
