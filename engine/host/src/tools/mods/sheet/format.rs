//! The sheet as CSV: written in one way, and read in whichever way a spreadsheet has saved it.

use std::io::Read;
use std::path::{Path, PathBuf};

use csv::{QuoteStyle, ReaderBuilder, StringRecord, Terminator, WriterBuilder};
use encoding_rs::{Encoding, WINDOWS_1252};

use super::cell::{guard, is_unchanged, unguard};
use crate::files::{decode, line_number, line_read_as_windows_1252};
use crate::problem::Problem;

const COLUMNS: [&str; 6] = ["id", "speaker", "context", "source", "translation", "status"];
const DELIMITERS: [u8; 4] = *b",;\t|";
/// Titles, notes and Excel's `sep=` may come before the header.
const MOST_LINES_ABOVE_HEADER: usize = 50;
const LARGEST_MIB: u64 = 64;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Status {
    New,
    Done,
    Stale,
}

impl Status {
    fn name(self) -> &'static str {
        match self {
            Self::New => "new",
            Self::Done => "done",
            Self::Stale => "stale",
        }
    }

    fn parse(cell: &str) -> Option<Self> {
        [Self::New, Self::Done, Self::Stale].into_iter().find(|status| cell.trim().eq_ignore_ascii_case(status.name()))
    }
}

/// A row to write.
pub(super) struct NewRow<'a> {
    pub(super) id: &'a str,
    pub(super) speaker: &'a str,
    pub(super) context: String,
    pub(super) source: &'a str,
    pub(super) translation: &'a str,
    pub(super) status: Status,
}

pub(super) fn write(rows: &[NewRow]) -> csv::Result<Vec<u8>> {
    // Excel needs the mark to read UTF-8. LibreOffice splits at semicolons and tabs too, unless they are quoted.
    let mut writer = WriterBuilder::new()
        .quote_style(QuoteStyle::Always)
        .terminator(Terminator::CRLF)
        .from_writer(Vec::from("\u{feff}".to_owned() + &COLUMNS.join(",") + "\r\n"));
    for row in rows {
        let cells = [row.id, row.speaker, &row.context, row.source, row.translation, row.status.name()];
        writer.write_record(cells.map(guard))?;
    }
    Ok(writer.into_inner().map_err(|error| error.into_error())?)
}

/// A row that has been read. A missing cell is empty.
pub(super) struct Row {
    /// The line of the file on which it begins.
    pub(super) line: usize,
    pub(super) id: String,
    pub(super) source: String,
    pub(super) translation: String,
    pub(super) status: Option<Status>,
    /// Something is written in a column of someone's own.
    pub(super) has_notes: bool,
    /// Its file can hold any letter.
    is_unicode: bool,
}

impl Row {
    /// Whether nobody has changed one of its cells from `text`.
    pub(super) fn keeps(&self, cell: &str, text: &str) -> bool {
        is_unchanged(cell, text, self.is_unicode)
    }
}

pub(super) struct Sheet {
    path: PathBuf,
    header: Header,
    pub(super) rows: Vec<Row>,
    /// The rows that could not be read.
    pub(super) faults: Vec<Problem>,
    pub(super) first_line_not_unicode: Option<usize>,
    /// Plain ASCII is not, since it may be a code page that has lost letters.
    is_unicode: bool,
}

struct Header {
    /// In bytes of the text.
    start: usize,
    line: usize,
    delimiter: u8,
    names: Vec<String>,
}

impl Sheet {
    /// Fails if the file is no sheet at all.
    pub(super) fn read(path: &Path) -> Result<Self, Problem> {
        let bytes = read_bytes(path)?;
        let first_line_not_unicode = line_read_as_windows_1252(&bytes);
        let is_code_page = first_line_not_unicode.is_some() && Encoding::for_bom(&bytes).is_none();
        // A spreadsheet never mixes encodings, though the bytes of É and a no-break space would pass for UTF-8.
        let text = if is_code_page { decode(WINDOWS_1252.decode(&bytes).0.as_bytes()) } else { decode(&bytes) };
        let Some(header) = Header::find(&text) else {
            let cause = if bytes.starts_with(b"PK") || bytes.starts_with(b"\xd0\xcf") {
                "this is not a CSV file; in the spreadsheet, save it as CSV"
            } else {
                "this is not a sheet of texts: no row names the columns `id`, and `source` or `translation`"
            };
            return Err(Problem { line: Some(1), ..Problem::in_file(path, cause) });
        };
        let mut sheet = Self {
            path: path.into(),
            header,
            rows: Vec::new(),
            faults: Vec::new(),
            first_line_not_unicode,
            is_unicode: !is_code_page && !bytes.is_ascii(),
        };
        sheet.read_rows(&text[sheet.header.start..]);
        Ok(sheet)
    }

    pub(super) fn problem(&self, line: usize, cause: impl ToString) -> Problem {
        Problem { line: Some(line), ..Problem::in_file(&self.path, cause) }
    }

    pub(super) fn require_column(&self, name: &str) -> Result<(), Problem> {
        let count = |name: &str| self.header.names.iter().filter(|known| *known == name).count();
        if let Some(twice) = ["id", "source", "translation", "status"].into_iter().find(|name| count(name) > 1) {
            return Err(self.problem(self.header.line, format!("two columns are named `{twice}`; rename one")));
        }
        if count(name) == 0 {
            return Err(self.problem(self.header.line, format!("there is no column `{name}`")));
        }
        Ok(())
    }

    /// `text` begins with the header.
    fn read_rows(&mut self, text: &str) {
        let mut reader = reader(text, self.header.delimiter);
        let mut record = StringRecord::new();
        let (mut start, mut next_line) = (0, self.header.line);
        loop {
            match reader.read_record(&mut record) {
                Ok(true) => {}
                Ok(false) => return,
                Err(error) => return self.faults.push(self.problem(next_line, error)),
            }
            let end = reader.position().byte() as usize;
            let with_blank_lines = &text[start..end];
            let written = with_blank_lines.trim_start_matches('\n');
            let line = next_line + with_blank_lines.len() - written.len();
            (start, next_line) = (end, line + written.matches('\n').count());
            if let Some(at) = unclosed_quote(written, &record) {
                let cause = "a cell begins with a quote (\") that is not closed at its end; within a cell, write \"\"";
                // What follows may be inside or outside quotes, so it cannot be judged.
                return self.faults.push(self.problem(line + line_number(written, at) - 1, cause));
            }
            self.add_row(line, &record);
        }
    }

    fn add_row(&mut self, line: usize, record: &StringRecord) {
        let names = &self.header.names;
        let cell = |name: &str| {
            let column = names.iter().position(|known| known == name);
            unguard(column.and_then(|at| record.get(at)).unwrap_or_default())
        };
        // Sheets that have been pasted together repeat the header.
        if cell("id").trim().eq_ignore_ascii_case("id") {
            return;
        }
        let status = Status::parse(cell("status"));
        let filled = || record.iter().enumerate().filter(|(_, cell)| !cell.trim().is_empty()).map(|(at, _)| at);
        if status.is_none() && filled().any(|at| at >= names.len()) {
            let delimiter = char::from(self.header.delimiter);
            let cause =
                format!("this row has more cells than the header; put quotes around a cell that holds {delimiter:?}");
            return self.faults.push(self.problem(line, cause));
        }
        self.rows.push(Row {
            line,
            id: cell("id").trim().into(),
            source: cell("source").into(),
            translation: cell("translation").into(),
            status,
            is_unicode: self.is_unicode,
            has_notes: filled().any(|at| names.get(at).is_none_or(|name| !COLUMNS.contains(&name.as_str()))),
        });
    }
}

impl Header {
    fn find(text: &str) -> Option<Self> {
        let mut start = 0;
        for (line, written) in (1..).zip(text.split_inclusive('\n')).take(MOST_LINES_ABOVE_HEADER) {
            for delimiter in DELIMITERS {
                let Some(Ok(record)) = reader(&text[start..], delimiter).records().next() else { continue };
                let names: Vec<String> = record.iter().map(|name| name.trim().to_lowercase()).collect();
                let has = |wanted: &str| names.iter().any(|name| name == wanted);
                if written != "\n" && has("id") && (has("source") || has("translation")) {
                    return Some(Self { start, line, delimiter, names });
                }
            }
            start += written.len();
        }
        None
    }
}

fn read_bytes(path: &Path) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    let limit = LARGEST_MIB << 20;
    std::fs::File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|error| Problem::in_file(path, format!("cannot be read: {error}")))?;
    if bytes.len() as u64 > limit {
        return Err(Problem::in_file(path, format!("the file is larger than the limit of {LARGEST_MIB} MiB")));
    }
    Ok(bytes)
}

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(text.as_bytes())
}

/// Where the first badly quoted cell begins. The library would read on, and take later rows as part of it.
fn unclosed_quote(written: &str, record: &StringRecord) -> Option<usize> {
    let mut at = 0;
    for cell in record {
        let rest = written.get(at..)?;
        if rest.starts_with('"') {
            let quoted = format!("\"{}\"", cell.replace('"', "\"\""));
            if !rest.starts_with(&quoted) {
                return Some(at);
            }
            at += quoted.len() + 1;
        } else {
            at += cell.len() + 1;
        }
    }
    None
}
