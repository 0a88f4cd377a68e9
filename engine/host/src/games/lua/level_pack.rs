//! Many levels in one text file, as collections of Sokoban levels come: rows of symbols, among titles and comments.

use std::ops::Range;
use std::sync::Arc;

use cavein_rules::{Shape, map};
use indexmap::IndexMap;

use crate::content::node::{Item, Node};
use crate::files::{Place, Source};
use crate::problem::{Problem, quote};

pub(super) const ENDINGS: [&str; 3] = ["txt", "xsb", "sok"];

const MOST_LEVELS: usize = 10_000;
const MOST_PROBLEMS: usize = 20;
/// A longer line beside a level is a remark, and not its title.
const LONGEST_CAPTION: usize = 40;
const COMMENT_MARKS: [&str; 4] = [";", "::", "//", "'"];

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Blank,
    Row,
    Comment,
    Text,
}

struct Line<'a> {
    sort: Sort,
    text: &'a str,
    /// In bytes of the file.
    start: usize,
}

impl Line<'_> {
    fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// Without the marks around a comment.
    fn words(&self) -> &str {
        self.text.trim_matches(|c: char| c.is_whitespace() || ";:/'\"#".contains(c))
    }

    /// What follows `Title:`.
    fn title(&self) -> Option<&str> {
        let (key, title) = self.words().split_once(':')?;
        key.trim().eq_ignore_ascii_case("title").then(|| title.trim())
    }

    /// Its words, if they could be a title and are not something like `Author: …`.
    fn caption(&self) -> Option<&str> {
        let words = self.words();
        let is_property = words.split_once(':').is_some_and(|(key, _)| key.chars().all(char::is_alphabetic));
        let is_short = words.chars().count() <= LONGEST_CAPTION;
        (is_short && !is_property && words.contains(char::is_alphanumeric)).then_some(words)
    }
}

pub(super) struct LevelPack<'a> {
    pub(super) source: &'a Arc<Source>,
    /// The file's, without its ending.
    pub(super) name: &'a str,
    pub(super) shape: Shape,
    pub(super) symbols: &'a [&'a str],
}

impl LevelPack<'_> {
    /// Each level as the table that a level's own file would hold, and the mistakes.
    pub(super) fn read(&self) -> (Vec<Node>, Vec<Problem>) {
        let lines = self.lines();
        let blocks = self.blocks(&lines);
        if blocks.is_empty() {
            let cause = format!("this holds no level; rows are drawn with {}", quote(self.symbols.join(" ").trim()));
            return (Vec::new(), vec![self.source.whole_file_problem(cause)]);
        }
        if let Some(extra) = blocks.get(MOST_LEVELS) {
            let cause = format!("a pack can hold at most {MOST_LEVELS} levels");
            return (Vec::new(), vec![self.source.problem_at(lines[extra.start].span(), cause)]);
        }
        let (mut levels, mut problems) = (Vec::new(), Vec::new());
        for (block, title) in blocks.iter().zip(titles(&lines, &blocks)) {
            match self.level(&lines[block.clone()], title) {
                Ok(level) => levels.push(level),
                Err(problem) if problems.len() < MOST_PROBLEMS => problems.push(problem),
                Err(_) => {}
            }
        }
        (levels, problems)
    }

    fn is_spaced(&self) -> bool {
        self.symbols.iter().any(|symbol| symbol.chars().count() > 1)
    }

    /// How many of a line's cells are symbols, and how many are not. Spaces are neither.
    fn count_symbols(&self, text: &str) -> (usize, usize) {
        let cells: Vec<&str> = if self.is_spaced() {
            text.split_whitespace().collect()
        } else {
            text.matches(|c: char| !c.is_whitespace()).collect()
        };
        let known = cells.iter().filter(|cell| map::is_cell(cell, self.symbols)).count();
        (known, cells.len() - known)
    }

    fn lines(&self) -> Vec<Line<'_>> {
        let (mut lines, mut start) = (Vec::new(), 0);
        for text in self.source.text().split('\n') {
            let is_marked = |mark: &&str| text.trim_start().starts_with(mark) && !self.symbols.contains(&&mark[..1]);
            let sort = match self.count_symbols(text) {
                (0, 0) => Sort::Blank,
                (_, 0) => Sort::Row,
                _ if COMMENT_MARKS.iter().any(is_marked) => Sort::Comment,
                _ => Sort::Text,
            };
            lines.push(Line { sort, text, start });
            start += text.len() + 1;
        }
        // Whatever lies between `Comment:` and `Comment-End:` is a comment, even a diagram.
        let mut opened = None;
        for at in 0..lines.len() {
            match lines[at].words().to_lowercase().as_str() {
                "comment" => opened = Some(at),
                "comment-end" | "comment_end" => {
                    for line in &mut lines[opened.take().unwrap_or(at)..=at] {
                        *line = Line { sort: Sort::Comment, text: "", ..*line };
                    }
                }
                _ => {}
            }
        }
        for at in 0..lines.len() {
            if lines[at].sort == Sort::Text && self.is_mistyped_row(&lines, at) {
                lines[at].sort = Sort::Row;
            }
        }
        lines
    }

    /// Taking such a row for a title would quietly cut its level in two.
    fn is_mistyped_row(&self, lines: &[Line], at: usize) -> bool {
        let is_row = |at: Option<usize>| at.and_then(|at| lines.get(at)).is_some_and(|line| line.sort == Sort::Row);
        let (follows_row, leads_row) = (is_row(at.checked_sub(1)), is_row(Some(at + 1)));
        let text = lines[at].text.trim();
        let (known, unknown) = self.count_symbols(text);
        let has_word = text.split(|c: char| !c.is_alphabetic()).any(|word| word.chars().count() >= 4);
        let is_walled = known >= 2 && text.chars().next() == text.chars().next_back();
        if follows_row && leads_row {
            known > unknown || is_walled
        } else {
            known > unknown && !has_word && (follows_row || leads_row || known > 2)
        }
    }

    /// The lines of each level. One row of one symbol is only a rule across the page.
    fn blocks(&self, lines: &[Line]) -> Vec<Range<usize>> {
        let (mut blocks, mut start) = (Vec::new(), 0);
        for run in lines.chunk_by(|a, b| a.sort == b.sort) {
            let mut marks = run[0].text.chars().filter(|c| !c.is_whitespace());
            let first = marks.next();
            let is_rule = run.len() == 1 && marks.all(|mark| Some(mark) == first);
            if run[0].sort == Sort::Row && !is_rule {
                blocks.push(start..start + run.len());
            }
            start += run.len();
        }
        blocks
    }

    fn level(&self, rows: &[Line], title: Option<(&str, &Line)>) -> Result<Node, Problem> {
        let start = rows[0].start;
        let text = &self.source.text()[start..rows[rows.len() - 1].span().end];
        let read = if self.is_spaced() { map::read } else { map::read_ragged };
        let (grid, cells) = read(text, self.shape, self.symbols).map_err(|error| {
            let span = error.span.map_or(rows[0].span(), |span| start + span.start..start + span.end);
            self.source.problem_at(span, quote(&error.cause))
        })?;
        let node = |item: Item, line: &Line| Node {
            item,
            place: Place { source: self.source.clone(), span: line.span(), key_span: line.span() },
        };
        let mut table = IndexMap::new();
        table.insert("map".to_owned(), node(Item::Text(map::write(grid, self.symbols, cells)), &rows[0]));
        if let Some((title, line)) = title {
            // A bare number would not tell one pack's level from another's.
            let name = if title.parse::<u32>().is_ok() { format!("{} {title}", self.name) } else { title.into() };
            table.insert("name".to_owned(), node(Item::Text(quote(&name)), line));
        }
        Ok(node(Item::Table(table), &rows[0]))
    }
}

/// Some collections put titles above their levels and some below. What comes after the last level shows which.
fn titles<'a>(lines: &'a [Line], blocks: &[Range<usize>]) -> Vec<Option<(&'a str, &'a Line<'a>)>> {
    let title = |line: &'a Line| Some((line.title()?, line));
    let caption = |line: &'a Line| Some((line.caption()?, line));
    let tail = &lines[blocks[blocks.len() - 1].end..];
    let titles_follow = tail.iter().any(|line| line.title().is_some());
    let captions_follow = tail.first().is_some_and(|line| line.sort == Sort::Comment && line.caption().is_some());
    let mut titles = Vec::new();
    for (at, block) in blocks.iter().enumerate() {
        let above = &lines[at.checked_sub(1).map_or(0, |before| blocks[before].end)..block.start];
        let below = &lines[block.end..blocks.get(at + 1).map_or(lines.len(), |next| next.start)];
        let stated = if titles_follow { below.iter().find_map(title) } else { above.iter().rev().find_map(title) };
        // Of the lines just above, only the nearest few can be about this level.
        let near = above.iter().rev().skip_while(|line| line.sort == Sort::Blank);
        let mut near = near.take_while(|line| line.sort != Sort::Blank).take(3);
        let implied = if captions_follow { below.first().and_then(caption) } else { near.find_map(caption) };
        titles.push(stated.or(implied));
    }
    titles
}

/// Any file gives levels or a reason, with symbols of one character and of several.
#[cfg(fuzzing)]
pub fn fuzz(bytes: &[u8]) {
    let file = crate::files::File::new("pack.txt", &Arc::new(crate::files::Origin::Embedded), bytes.to_vec(), None);
    for (shape, symbols) in [(Shape::Square, &[" ", "#", "@", "$", ".", "é"][..]), (Shape::Hex, &["..", "##", "@"])] {
        let (levels, problems) = LevelPack { source: &file.source, name: "pack", shape, symbols }.read();
        assert!(!levels.is_empty() || !problems.is_empty());
    }
}
