//! From words on the screen back to the translation that they came from.

use super::Pack;
use crate::problem::Problem;

impl Pack {
    /// A warning at each translation that could have been shown as `shown`. There are none if it was not translated.
    pub fn warn_of_translation(&self, language: &str, shown: &str, cause: &str) -> Vec<Problem> {
        let Some(language) = self.languages.get(language) else { return Vec::new() };
        let mut matches: Vec<_> =
            language.texts.iter().filter_map(|text| Some((matched(&text.value, shown)?, text))).collect();
        // A text that is mostly placeholders matches almost anything.
        let best = matches.iter().map(|(length, _)| *length).max().filter(|&length| length > 0);
        matches.retain(|(length, _)| Some(*length) == best);
        let doubt =
            if matches.len() > 1 { "; several texts have these words, and it is at least one of them" } else { "" };
        matches.iter().map(|(_, text)| text.place.problem(format!("{cause}{doubt}")).warning()).collect()
    }
}

/// How many bytes of `shown` are the template's own words, if filling it in could give that.
fn matched(template: &str, shown: &str) -> Option<usize> {
    if template == shown {
        return Some(shown.len());
    }
    let (first, rest) = template.split_once('{')?;
    let mut left = shown.strip_prefix(first)?;
    let mut length = first.len();
    let mut last = "";
    for part in rest.split('{') {
        last = part.rsplit('}').next()?;
        left = left.split_once(last)?.1;
        length += last.len();
    }
    shown.ends_with(last).then_some(length)
}
