//! Text with `{placeholders}` and `{count, plural, one {…} other {…}}`. `{{` and `}}` stand for braces, and what is
//! filled in is never read again.

use super::plural::{self, Selector};

/// Longer texts would not fit any screen.
const LONGEST: usize = 2_000;
const DEEPEST_PLURAL: usize = 4;

const KEYWORD: &str = "plural";
/// After the keyword, it marks the language of a translation. English has no mark.
const LANGUAGE_MARK: char = '@';

const STRAY_BRACE: &str = "a `{` must begin a placeholder such as {square}; write `{{` for a brace";
const PLURAL_USAGE: &str = "write a plural like this: {moves, plural, one {# leap} other {# leaps}}";

enum Part<'a> {
    Plain(&'a str),
    Placeholder(&'a str),
    /// `#`, within a plural.
    Count,
    Plural(Plural<'a>),
}

struct Plural<'a> {
    name: &'a str,
    language: &'a str,
    forms: Vec<(Selector, Vec<Part<'a>>)>,
    written: &'a str,
}

struct Parser<'a> {
    whole: &'a str,
    rest: &'a str,
    /// The first thing wrong. What is wrong is read as plain text.
    fault: Option<String>,
    /// For each plural, the bytes between its keyword and the comma.
    marks: Vec<std::ops::Range<usize>>,
}

impl<'a> Parser<'a> {
    fn parse(text: &'a str) -> (Vec<Part<'a>>, Self) {
        let mut parser = Self { whole: text, rest: text, fault: None, marks: Vec::new() };
        (parser.parts(0), parser)
    }

    fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest;
        taken
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len()))
    }

    fn skip(&mut self, word: &str) -> bool {
        self.rest.strip_prefix(word).map(|rest| self.rest = rest).is_some()
    }

    fn skip_spaced(&mut self, word: &str) -> bool {
        self.take_while(char::is_whitespace);
        self.skip(word)
    }

    fn offset(&self) -> usize {
        self.whole.len() - self.rest.len()
    }

    /// Up to the end of the text or, within a plural, of the form.
    fn parts(&mut self, depth: usize) -> Vec<Part<'a>> {
        let mut parts = Vec::new();
        while let Some(first) = self.rest.chars().next() {
            if depth > 0 && first == '}' {
                break;
            }
            let before = self.rest;
            if self.skip("{{") || self.skip("}}") {
                parts.push(Part::Plain(&before[..1]));
            } else if depth > 0 && self.skip("'#'") {
                parts.push(Part::Plain("#"));
            } else if depth > 0 && self.skip("#") {
                parts.push(Part::Count);
            } else if first == '{' {
                match self.placeholder(depth) {
                    Ok(part) => parts.push(part),
                    Err(cause) => {
                        self.fault.get_or_insert(cause);
                        parts.push(Part::Plain(&before[..before.len() - self.rest.len()]));
                    }
                }
            } else {
                self.take(first.len_utf8());
                self.take_while(|c| !"{}#'".contains(c));
                parts.push(Part::Plain(&before[..before.len() - self.rest.len()]));
            }
        }
        parts
    }

    fn placeholder(&mut self, depth: usize) -> Result<Part<'a>, String> {
        let start = self.offset();
        self.skip("{");
        let has_space = !self.take_while(char::is_whitespace).is_empty();
        let name = self.take_while(|c| c.is_alphanumeric() || c == '_');
        if !name.is_empty() && !has_space && self.skip("}") {
            return Ok(Part::Placeholder(name));
        }
        if name.is_empty() || !self.skip_spaced(",") {
            return Err(STRAY_BRACE.into());
        }
        if !self.skip_spaced(KEYWORD) {
            return Err(PLURAL_USAGE.into());
        }
        if depth == DEEPEST_PLURAL {
            return Err(format!("plurals are nested deeper than the limit of {DEEPEST_PLURAL}"));
        }
        let mark = self.offset();
        let language = self.take_while(|c| c != ',' && !c.is_whitespace());
        self.marks.push(mark..self.offset());
        if !(language.is_empty() || language.starts_with(LANGUAGE_MARK)) || !self.skip_spaced(",") {
            return Err(PLURAL_USAGE.into());
        }
        let forms = self.forms(depth)?;
        let language = language.trim_start_matches(LANGUAGE_MARK);
        Ok(Part::Plural(Plural { name, language, forms, written: &self.whole[start..self.offset()] }))
    }

    fn forms(&mut self, depth: usize) -> Result<Vec<(Selector, Vec<Part<'a>>)>, String> {
        let mut forms: Vec<(Selector, Vec<Part>)> = Vec::new();
        while !self.skip_spaced("}") {
            let word = self.take_while(|c| c != '{' && c != '}' && !c.is_whitespace());
            if word.is_empty() {
                return Err(format!("a plural is not closed; {PLURAL_USAGE}"));
            }
            let selector = Selector::named(word)?;
            if forms.iter().any(|(known, _)| *known == selector) {
                return Err(format!("a plural has the form `{word}` twice"));
            }
            if !self.skip_spaced("{") {
                return Err(PLURAL_USAGE.into());
            }
            forms.push((selector, self.parts(depth + 1)));
            self.skip("}");
        }
        if forms.iter().all(|(selector, _)| *selector != Selector::Other) {
            return Err("a plural needs the form `other`, for every number that it does not name".into());
        }
        Ok(forms)
    }
}

/// Each name that the text uses, with whether it is counted by a plural.
fn names<'a>(parts: &[Part<'a>], found: &mut Vec<(&'a str, bool)>) {
    for part in parts {
        match part {
            Part::Placeholder(name) => found.push((name, false)),
            Part::Plural(plural) => {
                found.push((plural.name, true));
                for (_, parts) in &plural.forms {
                    names(parts, found);
                }
            }
            Part::Plain(_) | Part::Count => {}
        }
    }
}

fn names_in(text: &str) -> Vec<(&str, bool)> {
    let mut found = Vec::new();
    if text.contains('{') {
        names(&Parser::parse(text).0, &mut found);
    }
    found
}

pub(crate) fn placeholders(text: &str) -> impl Iterator<Item = &str> {
    names_in(text).into_iter().map(|(name, _)| name)
}

/// The placeholders that plurals count.
pub(crate) fn counted(text: &str) -> impl Iterator<Item = &str> {
    names_in(text).into_iter().filter_map(|(name, is_counted)| is_counted.then_some(name))
}

/// A placeholder with no value is left as written, where its author will notice it.
pub(crate) fn fill(text: &str, value: impl Fn(&str) -> Option<String>) -> String {
    let mut filled = String::new();
    write(&Parser::parse(text).0, &value, "", &mut filled);
    filled
}

fn write(parts: &[Part], value: &impl Fn(&str) -> Option<String>, count: &str, filled: &mut String) {
    for part in parts {
        match part {
            Part::Plain(text) => filled.push_str(text),
            Part::Count => filled.push_str(count),
            Part::Placeholder(name) => filled.push_str(&value(name).unwrap_or_else(|| format!("{{{name}}}"))),
            Part::Plural(Plural { name, language, forms, written }) => match value(name) {
                Some(count) => {
                    write(plural::choose(forms, &count, language).map_or(&[], Vec::as_slice), value, &count, filled)
                }
                None => filled.push_str(written),
            },
        }
    }
}

/// The same text, with its plurals marked to follow a language's rules; or unmarked, for none.
///
/// The mark goes wherever the text does, so a text that stays in English beside a translation keeps English rules.
pub(crate) fn in_language(text: &str, language: Option<&str>) -> String {
    let mut marked = text.to_owned();
    if text.contains(KEYWORD) {
        let tag = language.map(|id| id.replace(|c: char| !c.is_alphanumeric(), "-"));
        let mark = tag.map(|tag| format!("{LANGUAGE_MARK}{tag}")).unwrap_or_default();
        for span in Parser::parse(text).1.marks.into_iter().rev() {
            marked.replace_range(span, &mark);
        }
    }
    marked
}

pub(crate) fn fault(text: &str) -> Option<String> {
    if text.chars().count() > LONGEST {
        Some(format!("this text is longer than the limit of {LONGEST} characters"))
    } else if text.contains(|c: char| c.is_control() && !c.is_whitespace()) {
        Some("this text holds a control character; to write a backslash, double it".into())
    } else if text.contains('{') {
        Parser::parse(text).1.fault
    } else {
        None
    }
}

/// The input is a language, a count and a text, on a line each. Marking a text's plurals can always be undone.
#[cfg(fuzzing)]
pub fn fuzz(input: &str) {
    let [language, count, text] = input.splitn(3, '\n').collect::<Vec<_>>()[..] else { return };
    let marked = in_language(text, Some(language));
    fill(&marked, |_| Some(count.into()));
    if fault(text).is_none() {
        assert_eq!(in_language(&marked, None), in_language(text, None));
        assert!(counted(text).all(|name| placeholders(text).any(|known| known == name)));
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

    fn forms(text: &str, language: Option<&str>, counts: &[&str]) -> Vec<String> {
        let text = in_language(text, language);
        counts.iter().map(|count| fill(&text, |name| Some(if name == "n" { count } else { "#" }.to_string()))).collect()
    }

    #[test]
    fn a_plural_follows_its_own_language() {
        let text = "{n, plural, one {#a} two {#b} few {#c} many {#d} zero {#z} other {#e}}";
        let counts = ["0", "1", "2", "5", "21", "1.5", "-1", "lots"];
        assert_eq!(forms(text, None, &counts), ["0e", "1a", "2e", "5e", "21e", "1.5e", "-1a", "lotse"]);
        assert_eq!(forms(text, Some("fr"), &counts), ["0a", "1a", "2e", "5e", "21e", "1.5a", "-1a", "lotse"]);
        assert_eq!(forms(text, Some("ru_RU"), &counts), ["0d", "1a", "2c", "5d", "21a", "1.5e", "-1a", "lotse"]);
        assert_eq!(forms(text, Some("ar"), &counts[..5]), ["0z", "1a", "2b", "5c", "21d"]);
        assert_eq!(forms(text, Some("pirate"), &counts), forms(text, None, &counts));
        assert_eq!(in_language(&in_language(text, Some("fr")), None), text);
    }

    #[test]
    fn a_form_can_be_exact_and_hold_anything() {
        let text = "#{ n,plural,other{l'a '#'# {b}{n, plural, one {} other {s}}} =0 {none}}}}";
        assert_eq!(fault(text), None);
        assert_eq!(forms(text, None, &["0", "1", "2"]), ["#none}", "#l'a #1 #}", "#l'a #2 #s}"]);
        assert_eq!(placeholders(text).collect::<Vec<_>>(), ["n", "b", "n"]);
    }

    #[test]
    fn a_broken_plural_says_what_is_wrong_and_is_shown_as_written() {
        for (text, cause) in [
            ("{n, plural, one {a}}", "needs the form `other`"),
            ("{n, plural, one {a} other {b}", "not closed"),
            ("{n, plural, one {a} other {b", "not closed"),
            ("{n, plural, onw {a} other {b}}", "did you mean `one`"),
            ("{n, plural, one {a} one {b} other {c}}", "twice"),
            ("{n, plurals, other {b}}", "like this"),
            ("{n, select, other {b}}", "like this"),
            (&"{n, plural, other {".repeat(100), "nested deeper"),
        ] {
            assert!(fault(text).is_some_and(|fault| fault.contains(cause)), "{text}: {:?}", fault(text));
        }
        assert_eq!(fill("a {n, plural, one {b}} c", |_| None), "a {n, plural, one {b}} c");
    }
}
