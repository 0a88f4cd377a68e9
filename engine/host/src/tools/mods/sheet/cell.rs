//! Getting a text through a spreadsheet program unchanged.

use encoding_rs::WINDOWS_1252;

/// Spreadsheets take a cell that begins with this as text, and save it with the mark still there.
const GUARD: char = '\'';

const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
const TRUTH_VALUES: [&str; 2] = ["true", "false"];
/// As in 1e5, 9 pm and 2024-01-02T03:04.
const LETTERS_IN_NUMBERS: [&str; 6] = ["e", "t", "a", "p", "am", "pm"];
const WORDS_IN_DATES: &str = "january february march april may june july august september october november december \
                              monday tuesday wednesday thursday friday saturday sunday";

pub(super) fn guard(text: &str) -> String {
    if needs_guard(text) { format!("{GUARD}{text}") } else { text.into() }
}

/// An apostrophe that guards nothing is the writer's own, as in 'Tis.
pub(super) fn unguard(cell: &str) -> &str {
    cell.strip_prefix(GUARD).filter(|text| needs_guard(text)).unwrap_or(cell)
}

fn needs_guard(text: &str) -> bool {
    text.starts_with(|first: char| first == GUARD || first.is_whitespace() || FORMULA_STARTS.contains(&first))
        || TRUTH_VALUES.iter().any(|value| text.trim().eq_ignore_ascii_case(value))
        || could_be_a_number_or_date(text)
}

fn could_be_a_number_or_date(text: &str) -> bool {
    let is_in_dates = |word: &str| word.len() >= 3 && WORDS_IN_DATES.split(' ').any(|name| name.starts_with(word));
    let mut words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase);
    text.contains(|c: char| c.is_ascii_digit())
        && words.all(|word| LETTERS_IN_NUMBERS.contains(&word.as_str()) || is_in_dates(&word))
}

/// Whether a cell is `text`, but for what saving does to it.
pub(super) fn is_unchanged(cell: &str, text: &str, is_unicode: bool) -> bool {
    // Outside Unicode, spreadsheets write `?` for whatever the code page lacks.
    let is_lost = |c: char| !is_unicode && WINDOWS_1252.encode(c.encode_utf8(&mut [0; 4])).2;
    let matches = |text: &str| {
        cell.chars().count() == text.chars().count()
            && cell.chars().zip(text.chars()).all(|(saved, c)| saved == c || saved == '?' && is_lost(c))
    };
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    // LibreOffice drops the tabs in a cell.
    matches(&text) || text.contains('\t') && matches(unguard(&guard(&text).replace('\t', "")))
}
