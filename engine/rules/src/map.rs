//! Boards drawn as text. However a map is indented, spaced or capitalised, it reads the same, unless
//! the space is one of its symbols.

use std::ops::Range;

use crate::{Grid, Shape};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MapError {
    /// The line of the map's text at fault, from 0.
    pub line: Option<usize>,
    /// The bytes of the map's text at fault, within that line.
    pub span: Option<Range<usize>>,
    pub cause: String,
    /// The key at fault, where that is not the map but something that refers to it.
    pub key: Option<&'static str>,
}

impl MapError {
    pub(crate) fn whole(cause: impl Into<String>) -> Self {
        Self { line: None, span: None, cause: cause.into(), key: None }
    }

    pub(crate) fn in_key(key: &'static str, cause: String) -> Self {
        Self { line: None, span: None, cause, key: Some(key) }
    }
}

impl std::fmt::Display for MapError {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&self.cause)
    }
}

/// Reads a map into its grid and, in reading order, each cell's place in `symbols`.
///
/// Spaces between cells are needed only when some symbol is longer than one character.
pub fn read(text: &str, shape: Shape, symbols: &[&str]) -> Result<(Grid, Vec<usize>), MapError> {
    if symbols.contains(&" ") {
        return read_ragged(text, shape, symbols);
    }
    let spaced = symbols.iter().any(|symbol| symbol.chars().count() > 1);
    let longest = usize::from(Grid::LONGEST_SIDE);
    // Word processors turn three dots into one character. It is three bytes too, so spans hold for the original.
    let text = text.replace('…', "...");
    let fault = |line: usize, part: &str, cause: String| {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        MapError { line: Some(line), span: Some(start..start + part.len()), cause, key: None }
    };
    let mut rows: Vec<(usize, Vec<usize>)> = Vec::new();
    for (line, row) in text.lines().enumerate() {
        let number = rows.len() + 1;
        let tokens: Vec<&str> = if spaced {
            row.split_whitespace().take(longest + 1).collect()
        } else {
            row.matches(|c: char| !c.is_whitespace()).take(longest + 1).collect()
        };
        if tokens.is_empty() {
            continue;
        }
        if tokens.len() > longest || number > longest {
            return Err(fault(line, row.trim(), format!("a map can be at most {longest} by {longest}")));
        }
        let cells = tokens.iter().map(|token| {
            symbols.iter().position(|symbol| same_symbol(symbol, token)).ok_or_else(|| {
                let shown: String = token.chars().take(20).collect();
                let spacing = if spaced { ", with spaces between them" } else { "" };
                fault(
                    line,
                    token,
                    format!("row {number} has `{shown}`; the symbols are {}{spacing}", symbols.join(" ")),
                )
            })
        });
        rows.push((line, cells.collect::<Result<_, _>>()?));
    }
    let width = usual_width(&rows).ok_or_else(|| MapError::whole("the map is empty"))?;
    if let Some((at, (line, row))) = rows.iter().enumerate().find(|(_, (_, row))| row.len() != width) {
        let cause = format!("row {} has {} cells, but other rows have {width}", at + 1, row.len());
        return Err(fault(*line, text.lines().nth(*line).unwrap_or(&text).trim(), cause));
    }
    let grid = Grid { shape, columns: width as u8, rows: rows.len() as u8 };
    Ok((grid, rows.into_iter().flat_map(|(_, row)| row).collect()))
}

/// What stands for a space where a space would be lost, unless it is a symbol itself.
const VISIBLE_SPACES: [&str; 2] = ["-", "_"];
const TAB_STOP: usize = 8;

/// Whether `read_ragged` takes this for a cell.
pub fn is_cell(token: &str, symbols: &[&str]) -> bool {
    VISIBLE_SPACES.contains(&token) || symbols.iter().any(|symbol| same_symbol(symbol, token))
}

/// As `read`, where every character is a cell. A space is the symbol that is a space, `-` or `_`, or else the first.
/// Short rows are filled with it, and indentation that every row has is dropped.
pub fn read_ragged(text: &str, shape: Shape, symbols: &[&str]) -> Result<(Grid, Vec<usize>), MapError> {
    let place = |token: &str| symbols.iter().position(|symbol| same_symbol(symbol, token));
    let blank = [" "].into_iter().chain(VISIBLE_SPACES).find_map(place).unwrap_or(0);
    let longest = usize::from(Grid::LONGEST_SIDE);
    let fault = |line: usize, part: &str, cause: String| {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        MapError { line: Some(line), span: Some(start..start + part.len()), cause, key: None }
    };
    let next_column = |column: usize, c: char| if c == '\t' { (column / TAB_STOP + 1) * TAB_STOP } else { column + 1 };
    let rows = || text.lines().enumerate().filter(|(_, row)| !row.trim().is_empty());
    let indent_of = |row: &str| row.chars().take_while(|c| c.is_whitespace()).fold(0, next_column);
    let indent = rows().map(|(_, row)| indent_of(row)).min().ok_or_else(|| MapError::whole("the map is empty"))?;
    let mut cells: Vec<Vec<usize>> = Vec::new();
    for (line, row) in rows() {
        let (mut read, mut column) = (Vec::new(), 0);
        for (at, c) in row.trim_end().char_indices() {
            column = next_column(column, c);
            if column > indent + longest || cells.len() == longest {
                return Err(fault(line, row.trim(), format!("a map can be at most {longest} by {longest}")));
            }
            let token = &row[at..at + c.len_utf8()];
            let is_blank = c.is_whitespace() || VISIBLE_SPACES.contains(&token);
            let Some(cell) = place(token).or(is_blank.then_some(blank)) else {
                let known = symbols.iter().filter(|symbol| **symbol != " ").copied().collect::<Vec<_>>().join(" ");
                let cause = format!("row {} has `{token}`; the symbols are {known} and the space", cells.len() + 1);
                return Err(fault(line, token, cause));
            };
            read.resize(column.saturating_sub(indent), cell);
        }
        cells.push(read);
    }
    let width = cells.iter().map(Vec::len).max().unwrap_or(0);
    for row in &mut cells {
        row.resize(width, blank);
    }
    Ok((Grid { shape, columns: width as u8, rows: cells.len() as u8 }, cells.concat()))
}

fn same_symbol(symbol: &str, token: &str) -> bool {
    symbol.chars().flat_map(char::to_lowercase).eq(token.chars().flat_map(char::to_lowercase))
}

/// The width of most rows, so that the odd one out is blamed even when it comes first.
fn usual_width(rows: &[(usize, Vec<usize>)]) -> Option<usize> {
    let widths = || rows.iter().map(|(_, row)| row.len());
    widths().rev().max_by_key(|&width| widths().filter(|&other| other == width).count())
}

/// Writes a map that `read` reads back.
pub fn write(grid: Grid, symbols: &[&str], cells: impl IntoIterator<Item = usize>) -> String {
    // Spaces would be lost from the edges.
    let space = VISIBLE_SPACES.into_iter().find(|visible| !symbols.contains(visible)).unwrap_or(" ");
    let symbols: Vec<&str> = symbols.iter().map(|&symbol| if symbol == " " { space } else { symbol }).collect();
    let widest = symbols.iter().map(|symbol| symbol.chars().count()).max().unwrap_or(1);
    let width = if widest > 1 { widest + 1 } else { 1 };
    let cells: Vec<String> = cells.into_iter().map(|cell| format!("{:width$}", symbols[cell])).collect();
    cells.chunks(grid.columns.into()).map(|row| row.concat().trim_end().to_owned() + "\n").collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn untidy_typing_reads_the_same() {
        let clean = read("N SE\n* N\n", Shape::Hex, &["N", "SE", "*"]);
        assert_eq!(read("\r\n\t n \u{a0}se  \r\n\n  *\tN\n  ", Shape::Hex, &["N", "SE", "*"]), clean);
        assert_eq!(read(" . . . #\n…#", Shape::Square, &[".", "#"]).unwrap().1, [0, 0, 0, 1, 0, 0, 0, 1]);
    }

    #[test]
    fn where_the_space_is_a_symbol_rows_may_be_ragged_and_indented() {
        let symbols = ["#", " ", "@"];
        let clean = read("-##\n#@-\n---\n", Shape::Square, &symbols).unwrap();
        assert_eq!(clean.1, [1, 0, 0, 0, 2, 1, 1, 1, 1]);
        assert_eq!(read("\r\n\t ##  \r\n        #@\r\n\t_\r\n  ", Shape::Square, &symbols).as_ref(), Ok(&clean));
        assert_eq!(read(&write(clean.0, &symbols, clean.1.clone()), Shape::Square, &symbols), Ok(clean));
    }

    #[test]
    fn the_ragged_row_is_named_even_when_it_is_first() {
        let error = read("\n...\n....\n....\n", Shape::Square, &["."]).unwrap_err();
        assert_eq!((error.line, error.cause.as_str()), (Some(1), "row 1 has 3 cells, but other rows have 4"));
    }
}
