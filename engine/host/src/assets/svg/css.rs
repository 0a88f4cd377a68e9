//! Finds the declarations in CSS. usvg's own parser gives up at a custom property or a nested function.

use std::ops::Range;

pub(super) struct Declaration<'a> {
    pub(super) name: &'a str,
    /// Without `!important`.
    pub(super) value: &'a str,
    pub(super) important: bool,
    /// With the semicolon that ends it.
    pub(super) range: Range<usize>,
}

/// With a space for each byte of a comment, so that everything keeps its place.
pub(super) fn without_comments(mut css: &str) -> String {
    let mut plain = String::new();
    while let Some((before, rest)) = css.split_once("/*") {
        let length = rest.find("*/").map_or(rest.len(), |end| end + 2);
        plain += before;
        plain += "  ";
        plain.extend(rest.bytes().take(length).map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
        css = &rest[length..];
    }
    plain + css
}

/// Of a style sheet or a `style` attribute that has no comments. Those under `@media` and its kin do not apply.
pub(super) fn declarations(css: &str) -> Vec<Declaration<'_>> {
    let mut found = Vec::new();
    let mut start = 0;
    let mut quote = None;
    let mut brackets = 0usize;
    let mut braces = 0usize;
    for (at, byte) in css.bytes().chain([b';']).enumerate() {
        match byte {
            _ if quote == Some(byte) => quote = None,
            _ if quote.is_some() => {}
            b'"' | b'\'' => quote = Some(byte),
            b'(' => brackets += 1,
            b')' => brackets = brackets.saturating_sub(1),
            b'{' => {
                braces += 1;
                start = at + 1;
            }
            b';' | b'}' if brackets == 0 || byte == b'}' || at == css.len() => {
                let text = css[start..at].trim_start();
                if let Some((name, value)) = text.split_once(':').filter(|_| braces < 2) {
                    let (value, important) =
                        value.split_once("!important").map_or((value, false), |(value, _)| (value, true));
                    let end = if byte == b';' { css.len().min(at + 1) } else { at };
                    found.push(Declaration {
                        name: name.trim(),
                        value: value.trim(),
                        important,
                        range: at - text.len()..end,
                    });
                }
                if byte == b'}' {
                    braces = braces.saturating_sub(1);
                    brackets = 0;
                }
                start = at + 1;
            }
            _ => {}
        }
    }
    found
}

/// Splits what follows an opening bracket into what it holds and what comes after it.
pub(super) fn bracketed(text: &str) -> Option<(&str, &str)> {
    let mut depth = 0usize;
    for (at, byte) in text.bytes().enumerate() {
        match byte {
            b'(' => depth += 1,
            b')' if depth == 0 => return Some((&text[..at], &text[at + 1..])),
            b')' => depth -= 1,
            _ => {}
        }
    }
    None
}
