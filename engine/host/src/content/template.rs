//! Text with `{placeholders}`. `{{` and `}}` stand for braces, and what is filled in is never read again.

/// Longer texts would not fit any screen.
const LONGEST: usize = 2_000;

enum Part<'a> {
    Plain(&'a str),
    Placeholder(&'a str),
}

fn parts(mut rest: &str) -> impl Iterator<Item = Part<'_>> {
    std::iter::from_fn(move || {
        let name = rest.strip_prefix('{').and_then(|after| {
            let end = after.find(|c: char| !c.is_alphanumeric() && c != '_')?;
            (end > 0 && after[end..].starts_with('}')).then(|| &after[..end])
        });
        let first = rest.chars().next()?.len_utf8();
        let (part, length) = match name {
            Some(name) => (Part::Placeholder(name), name.len() + 2),
            None if rest.starts_with("{{") || rest.starts_with("}}") => (Part::Plain(&rest[..1]), 2),
            None => {
                let end = rest[first..].find(['{', '}']).map_or(rest.len(), |at| at + first);
                (Part::Plain(&rest[..end]), end)
            }
        };
        rest = &rest[length..];
        Some(part)
    })
}

pub(crate) fn placeholders(text: &str) -> impl Iterator<Item = &str> {
    parts(text).filter_map(|part| if let Part::Placeholder(name) = part { Some(name) } else { None })
}

/// A placeholder with no value is left as written, where its author will notice it.
pub(crate) fn fill(text: &str, value: impl Fn(&str) -> Option<String>) -> String {
    let filled = parts(text).map(|part| match part {
        Part::Plain(text) => text.to_owned(),
        Part::Placeholder(name) => value(name).unwrap_or_else(|| format!("{{{name}}}")),
    });
    filled.collect()
}

pub(crate) fn fault(text: &str) -> Option<String> {
    let plain = text.replace("{{", "");
    if text.chars().count() > LONGEST {
        Some(format!("this text is longer than the limit of {LONGEST} characters"))
    } else if text.contains(|c: char| c.is_control() && !c.is_whitespace()) {
        Some("this text holds a control character; to write a backslash, double it".into())
    } else if plain.matches('{').count() > placeholders(&plain).count() {
        Some("a `{` must begin a placeholder such as {square}; write `{{` for a brace".into())
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_stay_text() {
        let filled = fill("é{a} {{a}} {b}}", |name| (name == "a").then(|| "{b}".to_owned()));
        assert_eq!(filled, "é{b} {a} {b}}");
    }

    #[test]
    fn a_broken_placeholder_is_a_fault() {
        assert!(fault("at {square").is_some() && fault("at { square }").is_some());
        assert_eq!(fault("{{ and {square}"), None);
    }
}
