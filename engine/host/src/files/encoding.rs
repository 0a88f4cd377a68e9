//! Text as editors really save it.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// Which kind of UTF-16 the bytes are, if any.
fn utf_16(bytes: &[u8]) -> Option<&'static Encoding> {
    let zeros_at = |first: usize| bytes.iter().skip(first).step_by(2).take(64).filter(|&&byte| byte == 0).count();
    match Encoding::for_bom(bytes) {
        Some((encoding, _)) if encoding != encoding_rs::UTF_8 => Some(encoding),
        _ if zeros_at(1) > 2 * zeros_at(0) + 1 => Some(UTF_16LE),
        _ if zeros_at(0) > 2 * zeros_at(1) + 1 => Some(UTF_16BE),
        _ => None,
    }
}

/// Any usual encoding, to plain text with `\n` line ends.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let text = match utf_16(bytes) {
        Some(encoding) => encoding.decode(bytes).0,
        // A file edited on two systems can mix UTF-8 with stray Windows bytes.
        None => {
            let parts = bytes
                .utf8_chunks()
                .map(|chunk| chunk.valid().to_owned() + &WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
            parts.collect::<String>().into()
        }
    };
    text.trim_start_matches('\u{feff}').trim_end_matches(['\u{1a}', '\0']).replace("\r\n", "\n").replace('\r', "\n")
}

/// The first line in which `decode` takes a byte as Windows-1252, which is wrong for every other code page.
pub(crate) fn line_read_as_windows_1252(bytes: &[u8]) -> Option<usize> {
    if utf_16(bytes).is_some() {
        return None;
    }
    let before = decode(&bytes[..str::from_utf8(bytes).err()?.valid_up_to()]);
    Some(line_number(&before, before.len()))
}

/// The line, from 1, that holds the byte at `offset`.
pub(crate) fn line_number(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// Advice for a line that would not parse because of a character that looks right and is not.
pub(crate) fn typing_hint(line: &str) -> Option<&'static str> {
    let outside_quotes = || line.split('"').step_by(2);
    let unclosed = line.matches('"').count() % 2 == 1;
    let has = |wanted: &[char]| outside_quotes().any(|part| part.contains(wanted));
    let curly = ['“', '”', '„', '‘', '’', '«', '»'];
    if line.starts_with("{\\rtf") {
        Some("this file is rich text; save it as plain text")
    } else if line.trim_start().starts_with("```") {
        Some("this line is a code fence from a web page or a chat; delete it")
    } else if has(&curly) || unclosed && line.contains(curly) {
        Some("curly quotes cannot enclose text; use straight ones (\")")
    } else if has(&['–', '—', '−']) {
        Some("a dash has replaced a plain hyphen (-)")
    } else if line.contains('\\') {
        Some("write paths with / rather than \\")
    } else {
        None
    }
}
