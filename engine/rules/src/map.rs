//! Boards drawn as text. However a map is indented, spaced or capitalised, it reads the same.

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
    fn the_ragged_row_is_named_even_when_it_is_first() {
        let error = read("\n...\n....\n....\n", Shape::Square, &["."]).unwrap_err();
        assert_eq!((error.line, error.cause.as_str()), (Some(1), "row 1 has 3 cells, but other rows have 4"));
    }
}
