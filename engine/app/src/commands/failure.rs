//! How a command fails: what it prints, and its exit status.

use std::io;
use std::process::ExitCode;

use cavein_host::Problem;
use cavein_host::session::Unplayable;

use super::diagnostic;

#[derive(Debug)]
pub(crate) enum Failure {
    Usage(String),
    /// What was asked for was not found, perhaps because these files were left out.
    UsageAmidFaults(String, Vec<Problem>),
    /// Something is wrong with a file or the machine.
    Trouble(String),
    Problems(Vec<Problem>),
    /// Whoever was reading the output has stopped.
    PipeClosed,
}

impl Failure {
    /// A game, board or language may seem to be unknown only because its file is faulty, so such errors come first.
    pub(super) fn or_faults(self, errors: Vec<Problem>) -> Self {
        match self {
            Self::Usage(cause) if !errors.is_empty() => Self::UsageAmidFaults(cause, errors),
            Self::Problems(mut problems) => {
                problems.retain(|problem| !errors.contains(problem));
                Self::Problems([errors, problems].concat())
            }
            other => other,
        }
    }

    pub(crate) fn report(self) -> ExitCode {
        let (text, status) = match self {
            Self::Usage(cause) => (format!("cavein: {cause}\n"), 2),
            Self::UsageAmidFaults(cause, errors) => {
                let mut text: String = errors.iter().map(diagnostic::render).collect();
                if !explains(&errors, &cause) {
                    text += &format!("cavein: without what is at fault: {cause}\n");
                }
                (text, 1)
            }
            Self::Trouble(cause) => (format!("cavein: {cause}\n"), 1),
            Self::Problems(problems) => (problems.iter().map(diagnostic::render).collect(), 1),
            Self::PipeClosed => (String::new(), 0),
        };
        crate::platform::console::show_error(&text);
        ExitCode::from(status)
    }
}

/// Whether a faulty file or its folder has the name that `cause` quotes as unknown.
fn explains(errors: &[Problem], cause: &str) -> bool {
    let Some(name) = cause.split('`').nth(1) else { return false };
    errors.iter().any(|error| error.file.split(['/', '.']).any(|part| part == name))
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
