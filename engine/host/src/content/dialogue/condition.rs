//! What a line asks of the facts.

use cavein_rules::Facts;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::FactKind;

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub(crate) struct Conditions(pub(super) IndexMap<String, Condition>);

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(untagged)]
pub(super) enum Condition {
    Is(Plain),
    AnyOf(Vec<Plain>),
    Within(Range),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub(crate) enum Plain {
    Flag(bool),
    Number(f64),
    Text(String),
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Range {
    /// The least that the fact may be.
    pub(super) min: Option<f64>,
    /// The most that the fact may be.
    pub(super) max: Option<f64>,
}

impl Range {
    fn holds(&self, number: f64) -> bool {
        self.min.is_none_or(|min| number >= min) && self.max.is_none_or(|max| number <= max)
    }
}

impl Plain {
    pub(crate) fn read(text: &str, kind: FactKind) -> Option<Self> {
        Some(match kind {
            FactKind::Flag => Self::Flag(text.parse().ok()?),
            FactKind::Number => Self::Number(text.parse().ok().filter(|number: &f64| number.is_finite())?),
            FactKind::Text => Self::Text(text.into()),
        })
    }

    pub(crate) fn kind(&self) -> FactKind {
        match self {
            Self::Flag(_) => FactKind::Flag,
            Self::Number(_) => FactKind::Number,
            Self::Text(_) => FactKind::Text,
        }
    }

    pub(crate) fn to_json(&self) -> Value {
        match self {
            Self::Flag(flag) => (*flag).into(),
            Self::Number(number) => (*number).into(),
            Self::Text(text) => text.as_str().into(),
        }
    }

    fn equals(&self, fact: &Value) -> bool {
        match self {
            // A script may leave out a flag that is not set.
            Self::Flag(flag) => fact.as_bool().unwrap_or(false) == *flag,
            Self::Number(number) => fact.as_f64() == Some(*number),
            Self::Text(text) => fact.as_str().is_some_and(|fact| fact.eq_ignore_ascii_case(text)),
        }
    }
}

impl Conditions {
    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    pub(crate) fn hold(&self, facts: &Facts) -> bool {
        self.0.iter().all(|(name, condition)| {
            let fact = facts.get(name).unwrap_or(&Value::Null);
            match condition {
                Condition::Is(value) => value.equals(fact),
                Condition::AnyOf(values) => values.iter().any(|value| value.equals(fact)),
                Condition::Within(range) => fact.as_f64().is_some_and(|number| range.holds(number)),
            }
        })
    }
}
