//! Which form of a plural a number takes, by CLDR's rules for the language.

use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};
use unic_langid::LanguageIdentifier;

use crate::problem::unknown;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Selector {
    Exactly(f64),
    Zero,
    One,
    Two,
    Few,
    Many,
    Other,
}

const NAMES: [(&str, Selector); 6] = [
    ("zero", Selector::Zero),
    ("one", Selector::One),
    ("two", Selector::Two),
    ("few", Selector::Few),
    ("many", Selector::Many),
    ("other", Selector::Other),
];

impl Selector {
    pub(super) fn named(word: &str) -> Result<Self, String> {
        if let Some(number) = word.strip_prefix('=').and_then(|number| number.parse().ok()) {
            return Ok(Self::Exactly(number));
        }
        let known = NAMES.iter().find(|(name, _)| *name == word);
        known.map(|(_, selector)| *selector).ok_or_else(|| unknown("plural form", word, NAMES.map(|(name, _)| name)))
    }
}

/// Those of the language and region, or of the language alone, or else of English.
fn rules(language: &str) -> Option<PluralRules> {
    let ids = [language, language.split('-').next().unwrap_or(language), "en"];
    ids.into_iter()
        .find_map(|id| PluralRules::create(id.parse::<LanguageIdentifier>().ok()?, PluralRuleType::CARDINAL).ok())
}

/// What is not a number takes `other`.
pub(super) fn choose<'a, T>(forms: &'a [(Selector, T)], count: &str, language: &str) -> Option<&'a T> {
    let by_rule = match rules(language).and_then(|rules| rules.select(count).ok()) {
        Some(PluralCategory::ZERO) => Selector::Zero,
        Some(PluralCategory::ONE) => Selector::One,
        Some(PluralCategory::TWO) => Selector::Two,
        Some(PluralCategory::FEW) => Selector::Few,
        Some(PluralCategory::MANY) => Selector::Many,
        Some(PluralCategory::OTHER) | None => Selector::Other,
    };
    let wanted = count.parse().ok().map(Selector::Exactly).into_iter().chain([by_rule, Selector::Other]);
    wanted.filter_map(|wanted| forms.iter().find(|(selector, _)| *selector == wanted)).map(|(_, form)| form).next()
}
