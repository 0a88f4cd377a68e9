//! Problems as text for a terminal, with a caret under the part at fault.

use std::io::{self, Write};

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
use cavein_host::Problem;

/// Wider than any excerpt. Those are cut to length already, and the renderer need not cut them again.
const WIDTH: usize = 1000;

/// Prints problems that do not stop the command.
pub(super) fn print(problems: &[Problem]) -> io::Result<()> {
    io::stderr().write_all(problems.iter().map(render).collect::<String>().as_bytes())
}

/// The first line is our own, because editors and scripts read it.
pub(super) fn render(problem: &Problem) -> String {
    let severity = if problem.is_error() { "error" } else { "warning" };
    let mut text = format!("{}: {severity}: {}\n", problem.location(), problem.cause);
    if let Some(source) = source_line(problem) {
        text += &source;
        text.push('\n');
    }
    text
}

/// The line at fault, and its caret where the span is known.
pub(super) fn source_line(problem: &Problem) -> Option<String> {
    let snippet: Snippet<Annotation> = match problem.excerpt.get() {
        Some((text, span)) => Snippet::source(text).annotation(AnnotationKind::Primary.span(span)),
        None => Snippet::source(problem.snippet.as_deref()?).fold(false),
    };
    let group = Group::with_level(Level::ERROR).element(snippet.line_start(problem.line?));
    Some(Renderer::plain().term_width(WIDTH).render(&[group]))
}
