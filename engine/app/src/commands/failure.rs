//! How a command fails: what it prints, and its exit status.

use std::io::{self, Write};
use std::process::ExitCode;

use cavein_host::Problem;
use cavein_host::session::Unplayable;

use super::check;

#[derive(Debug)]
pub(crate) enum Failure {
    Usage(String),
    /// Something is wrong with a file or the machine.
    Trouble(String),
    Problems(Vec<Problem>),
    /// Whoever was reading the output has stopped.
    PipeClosed,
}

impl Failure {
    pub(crate) fn report(self) -> ExitCode {
        let (text, status) = match self {
            Self::Usage(cause) => (format!("cavein: {cause}\n"), 2),
            Self::Trouble(cause) => (format!("cavein: {cause}\n"), 1),
            Self::Problems(problems) => (problems.iter().map(check::render).collect(), 1),
            Self::PipeClosed => (String::new(), 0),
        };
        let _ = io::stderr().write_all(text.as_bytes());
        ExitCode::from(status)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe { Self::PipeClosed } else { Self::Trouble(error.to_string()) }
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self::Problems(vec![problem])
    }
}

impl From<Unplayable> for Failure {
    fn from(why: Unplayable) -> Self {
        match why {
            Unplayable::Choice(cause) => Self::Usage(cause),
            Unplayable::Content(problem) => problem.into(),
            Unplayable::Cancelled => Self::Trouble(why.to_string()),
        }
    }
}
