//! One file of a layer, and places within it.

use std::any::Any;
use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use super::{Origin, decode};
use crate::problem::{Excerpt, Problem, Severity, quote};

#[derive(Debug)]
pub(crate) struct Source {
    /// From the layer's top, with `/` between folders.
    pub(crate) path: String,
    pub(crate) origin: Arc<Origin>,
    pub(crate) bytes: Cow<'static, [u8]>,
    text: OnceLock<String>,
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    pub(crate) fn text(&self) -> &str {
        self.text.get_or_init(|| {
            // A Mac types a no-break space for Option-Space, and web pages indent with them. Within quotes it is meant.
            let mut quoted = false;
            let plain = |c: char| {
                quoted = (quoted != (c == '"')) && c != '\n';
                if c == '\u{a0}' && !quoted { ' ' } else { c }
            };
            let text = decode(&self.bytes);
            if text.contains('\u{a0}') { text.chars().map(plain).collect() } else { text }
        })
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts
            .get_or_init(|| [0].into_iter().chain(self.text().match_indices('\n').map(|(at, _)| at + 1)).collect())
    }

    /// Lines count from 1.
    pub(crate) fn line_at(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset)
    }

    pub(crate) fn line(&self, number: usize) -> Option<&str> {
        let starts = self.line_starts();
        let start = *starts.get(number.checked_sub(1)?)?;
        match starts.get(number) {
            Some(next) => Some(&self.text()[start..next - 1]),
            None => Some(&self.text()[start..]).filter(|last| !last.is_empty()),
        }
    }

    /// A problem with the file's name or place, rather than with anything in it.
    pub(crate) fn whole_file_problem(&self, cause: impl ToString) -> Problem {
        Problem { snippet: None, ..self.problem(None, cause) }
    }

    pub(crate) fn problem(&self, line: Option<usize>, cause: impl ToString) -> Problem {
        let snippet =
            line.and_then(|number| self.line(number)).map(|text| quote(text.trim())).filter(|text| !text.is_empty());
        let (folder, file) = (self.origin.mod_folder().map(Into::into), quote(&self.path));
        Problem {
            severity: Severity::Error,
            folder,
            file,
            line: line.or(Some(1)),
            cause: cause.to_string(),
            snippet,
            excerpt: Excerpt::default(),
        }
    }

    /// A problem with these bytes of the text, at the line on which they begin.
    pub(crate) fn problem_at(&self, span: Range<usize>, cause: impl ToString) -> Problem {
        let number = self.line_at(span.start);
        let mut problem = self.problem(Some(number), cause);
        if let Some(line) = self.line(number)
            && problem.snippet.is_some()
        {
            let start = self.line_starts()[number - 1];
            problem.excerpt = Excerpt::new(line, span.start - start..span.end.saturating_sub(start));
        }
        problem
    }
}

/// A file is shared from one reload to the next for as long as its bytes stay the same.
#[derive(Debug)]
pub(crate) struct File {
    pub(crate) source: Arc<Source>,
    pub(crate) modified: Option<SystemTime>,
    parsed: Arc<OnceLock<Box<dyn Any + Send + Sync>>>,
}

impl File {
    pub(crate) fn new(
        path: &str,
        origin: &Arc<Origin>,
        bytes: impl Into<Cow<'static, [u8]>>,
        modified: Option<SystemTime>,
    ) -> Arc<Self> {
        let source = Source {
            path: path.into(),
            origin: origin.clone(),
            bytes: bytes.into(),
            text: OnceLock::new(),
            line_starts: OnceLock::new(),
        };
        Arc::new(Self { source: Arc::new(source), modified, parsed: Arc::default() })
    }

    /// The same contents, saved again.
    pub(crate) fn touched(&self, modified: Option<SystemTime>) -> Arc<Self> {
        Arc::new(Self { source: self.source.clone(), modified, parsed: self.parsed.clone() })
    }

    /// Parses the file once, so that a reload pays only for what changed.
    pub(crate) fn parsed<T: Any + Clone + Send + Sync>(&self, parse: impl Fn(&Arc<Source>) -> T) -> T {
        let kept = self.parsed.get_or_init(|| Box::new(parse(&self.source)));
        kept.downcast_ref().cloned().unwrap_or_else(|| parse(&self.source))
    }
}

/// Where a value was written.
#[derive(Clone, Debug)]
pub struct Place {
    pub(crate) source: Arc<Source>,
    /// In bytes of the text. It is empty for a whole file.
    pub(crate) span: Range<usize>,
    /// The same for its key, or for the value again if it has none.
    pub(crate) key_span: Range<usize>,
}

impl Place {
    pub fn line(&self) -> usize {
        self.source.line_at(self.span.start)
    }

    /// `file:line`, with the mod's folder in front.
    pub fn location(&self) -> String {
        self.problem("").location()
    }

    pub(crate) fn problem(&self, cause: impl ToString) -> Problem {
        if self.span.is_empty() {
            return self.source.problem(Some(self.line()), cause);
        }
        self.source.problem_at(self.span.clone(), cause)
    }

    /// The place of the key, for when that is at fault rather than the value.
    pub(crate) fn key(&self) -> Self {
        Self { span: self.key_span.clone(), ..self.clone() }
    }
}
