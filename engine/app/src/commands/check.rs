//! `cavein check`.

use std::io::{self, Write};
use std::path::PathBuf;

use cavein_host::{Effort, Pack, Problem, Sources, check_with, mods};
use serde_json::json;

use super::Failure;
use super::diagnostic::render;
use super::progress::with_bar;
use crate::ui::labels_too_long;

pub(super) fn run(sources: &Sources, folders: &[PathBuf], json: bool, strict: bool) -> Result<(), Failure> {
    let sources = mods::alone(sources, folders);
    let problems = with_bar("checks", |progress| {
        check_with(&sources, Effort::Thorough, progress, |pack| too_long(&sources, pack))
    });
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    let warnings = problems.len() - errors;
    let passed = errors == 0 && !(strict && warnings > 0);
    let text = if json {
        let problems: Vec<_> = problems.iter().map(|problem| {
            let Problem { severity, folder, file, line, cause, snippet, .. } = problem;
            json!({"severity": severity, "mod": folder.as_ref().map(|folder| folder.to_string_lossy()), "file": file, "line": line, "cause": cause, "snippet": snippet})
        }).collect();
        json!({"ok": passed, "problems": problems}).to_string()
    } else if problems.is_empty() {
        "No problems found.".into()
    } else {
        let counted = |count: usize, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        format!(
            "{}{}, {}",
            problems.iter().map(|problem| render(problem) + "\n").collect::<String>(),
            counted(errors, "error"),
            counted(warnings, "warning")
        )
    };
    let written = writeln!(io::stdout(), "{text}");
    if passed { Ok(written?) } else { Err(Failure::Problems(Vec::new())) }
}

fn too_long(sources: &Sources, pack: &Pack) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (language, _) in pack.languages() {
        problems.extend(labels_too_long(Sources { language: Some(language.into()), ..sources.clone() }));
    }
    problems
}
