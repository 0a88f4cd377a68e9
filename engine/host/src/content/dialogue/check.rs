//! Finds the unknown names in dialogue, and the lines that can never be spoken.

use indexmap::{IndexMap, IndexSet};
use schemars::JsonSchema;
use serde::Deserialize;

use super::condition::{Condition, Conditions, Plain};
use super::memory::{Settings, days_since};
use super::{Dialogue, Ids, SESSION_CUES};
use crate::content::conform::{choices, has_type};
use crate::content::reader::{Document, Reader, schema_of};
use crate::content::template;
use crate::problem::unknown;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(crate) enum FactKind {
    Flag,
    Number,
    Text,
}

impl FactKind {
    fn described(self) -> &'static str {
        match self {
            Self::Flag => "true or false",
            Self::Number => "a number",
            Self::Text => "text in quotes",
        }
    }
}

/// What a fact can be.
#[derive(Clone, PartialEq)]
struct Domain {
    kind: FactKind,
    least: f64,
    most: f64,
    /// Any text, if empty.
    choices: Vec<String>,
}

impl Domain {
    fn of(kind: FactKind) -> Self {
        Self { kind, least: f64::NEG_INFINITY, most: f64::INFINITY, choices: Vec::new() }
    }

    fn fault(&self, name: &str, condition: &Condition) -> Option<String> {
        let never = |why: String| Some(format!("this can never be spoken: {why}"));
        let wrong_kind = || never(format!("`{name}` is {}", self.kind.described()));
        let span = |low: f64, high: f64| match () {
            _ if self.kind != FactKind::Number => wrong_kind(),
            _ if high < self.least => never(format!("`{name}` is never below {}", self.least)),
            _ if low > self.most => never(format!("`{name}` is never above {}", self.most)),
            _ if low > high => never("`min` is above `max`".into()),
            _ => None,
        };
        let value = |value: &Plain| match (value, self.kind) {
            (Plain::Number(number), _) => span(*number, *number),
            (Plain::Flag(_), FactKind::Flag) => None,
            (Plain::Text(text), FactKind::Text) => {
                let possible =
                    self.choices.is_empty() || self.choices.iter().any(|choice| choice.eq_ignore_ascii_case(text));
                (!possible).then(|| unknown(name, text, &self.choices))
            }
            _ => wrong_kind(),
        };
        match condition {
            Condition::Is(plain) => value(plain),
            Condition::AnyOf(values) if values.is_empty() => never("the list is empty".into()),
            Condition::AnyOf(values) => values.iter().find_map(value),
            Condition::Within(range) => {
                span(range.min.unwrap_or(f64::NEG_INFINITY), range.max.unwrap_or(f64::INFINITY))
            }
        }
    }
}

/// The triggers and facts that a game's rules give.
#[derive(Clone, PartialEq)]
pub(crate) struct Vocabulary {
    triggers: Vec<String>,
    facts: IndexMap<String, Domain>,
}

impl Vocabulary {
    pub(crate) fn of<Facts: JsonSchema + 'static>(triggers: impl IntoIterator<Item = impl ToString>) -> Self {
        let schema = schema_of::<Facts>();
        let facts = schema["properties"].as_object().into_iter().flatten().map(|(name, schema)| {
            let kinds = [("boolean", FactKind::Flag), ("string", FactKind::Text)];
            let kind =
                kinds.iter().find(|(name, _)| has_type(schema, name)).map_or(FactKind::Number, |(_, kind)| *kind);
            let (least, most) = (
                schema["minimum"].as_f64().unwrap_or(f64::NEG_INFINITY),
                schema["maximum"].as_f64().unwrap_or(f64::INFINITY),
            );
            (name.clone(), Domain { kind, least, most, choices: choices(schema).into_iter().map(Into::into).collect() })
        });
        Self { triggers: triggers.into_iter().map(|trigger| trigger.to_string()).collect(), facts: facts.collect() }
    }

    /// With the triggers of a game's added kinds, and the ids that the fact `layout` can be.
    pub(crate) fn with(mut self, triggers: &[String], layouts: Vec<String>) -> Self {
        self.triggers.extend_from_slice(triggers);
        // A level that is dealt has no id.
        let choices = layouts.into_iter().chain([String::new()]).collect();
        self.facts.insert("layout".into(), Domain { choices, ..Domain::of(FactKind::Text) });
        self
    }
}

/// Returns every trigger that the game has.
pub(super) fn check(document: &Document<Dialogue>, mut vocabulary: Vocabulary, reader: &mut Reader) -> Vec<String> {
    let dialogue = &document.value;
    vocabulary.triggers.extend(SESSION_CUES.map(String::from));
    for name in ["undos", "hints"] {
        vocabulary.facts.insert(name.into(), Domain { least: 0.0, ..Domain::of(FactKind::Number) });
    }
    if !dialogue.phases.is_empty() {
        vocabulary.facts.insert(
            "phase".into(),
            Domain { choices: dialogue.phases.keys().cloned().collect(), ..Domain::of(FactKind::Text) },
        );
    }
    vocabulary.facts.insert("player_name".into(), Domain::of(FactKind::Text));
    for (name, declared) in &dialogue.memory {
        if vocabulary.facts.insert(name.clone(), Domain::of(declared.kind)).is_some() {
            let cause = format!("the game already gives a fact named `{}`", crate::quote(name));
            reader.report(&document.at(&["memory", name]).key(), cause);
        }
        vocabulary.facts.insert(days_since(name), Domain { least: 0.0, ..Domain::of(FactKind::Number) });
    }
    vocabulary.facts.extend(dialogue.facts.iter().map(|(name, &kind)| (name.clone(), Domain::of(kind))));

    for (id, chance) in &dialogue.chances {
        check_cue(document, ["chances", id], &chance.trigger, &chance.when, &vocabulary, reader);
    }
    for (id, line) in &dialogue.lines {
        check_cue(document, ["lines", id], &line.trigger, &line.when, &vocabulary, reader);
        check_changes(document, ["lines", id], &line.set, &line.count, &vocabulary, reader);
    }
    for (id, note) in &dialogue.notes {
        check_cue(document, ["notes", id], &note.trigger, &note.when, &vocabulary, reader);
        check_changes(document, ["notes", id], &note.set, &note.count, &vocabulary, reader);
    }

    let mut report = |keys: &[&str], cause: Option<String>| {
        if let Some(cause) = cause {
            reader.report(document.at(keys), cause);
        }
    };
    let all_moods: IndexSet<&String> = dialogue.speakers.values().flat_map(|speaker| &speaker.moods).collect();
    let mood_fault = |mood: &Option<String>, speaker: &Option<String>| {
        let mood = mood.as_ref()?;
        let moods = match speaker {
            Some(id) => &dialogue.speakers.get(id)?.moods.iter().collect(),
            None => &all_moods,
        };
        if moods.contains(mood) { None } else { Some(unknown("mood", mood, moods)) }
    };
    for (id, phase) in &dialogue.phases {
        report(&["phases", id, "mood"], mood_fault(&phase.mood, &None));
    }
    for (id, line) in &dialogue.lines {
        for name in template::placeholders(&line.text).filter(|name| !vocabulary.facts.contains_key(*name)) {
            report(
                &["lines", id, "text"],
                Some(
                    unknown("placeholder", name, vocabulary.facts.keys())
                        + " (a taunts script's facts are declared under [facts])",
                ),
            );
        }
        for name in template::counted(&line.text) {
            if vocabulary.facts.get(name).is_some_and(|fact| fact.kind != FactKind::Number) {
                report(&["lines", id, "text"], Some(format!("a plural counts a number, and `{name}` is not one")));
            }
        }
        match line.speaker.as_ref().filter(|speaker| !dialogue.speakers.contains_key(*speaker)) {
            Some(speaker) => {
                report(&["lines", id, "speaker"], Some(unknown("speaker", speaker, dialogue.speakers.keys())))
            }
            None => report(&["lines", id, "mood"], mood_fault(&line.mood, &line.speaker)),
        }
    }
    if dialogue.speakers.is_empty() && !dialogue.lines.is_empty() {
        report(&["lines"], Some("these can never be spoken: there is no table under [speakers]".into()));
    }
    vocabulary.triggers
}

/// Checks the trigger and the conditions of one line, chance or note.
fn check_cue(
    document: &Document<Dialogue>,
    [table, id]: [&str; 2],
    trigger: &String,
    when: &Conditions,
    vocabulary: &Vocabulary,
    reader: &mut Reader,
) {
    if !vocabulary.triggers.contains(trigger) && document.node.nearest(&[table, id]).get("trigger").is_some() {
        reader.report(document.at(&[table, id, "trigger"]), unknown("trigger", trigger, &vocabulary.triggers));
    }
    for (name, condition) in &when.0 {
        let place = document.at(&[table, id, "when", name]);
        let Some(domain) = vocabulary.facts.get(name) else {
            reader.report(&place.key(), unknown("fact", name, vocabulary.facts.keys()));
            continue;
        };
        if let Some(cause) = domain.fault(name, condition) {
            reader.report(place, cause);
        }
    }
}

/// Checks what one line or note sets and counts.
fn check_changes(
    document: &Document<Dialogue>,
    [table, id]: [&str; 2],
    set: &Settings,
    count: &Ids,
    vocabulary: &Vocabulary,
    reader: &mut Reader,
) {
    let memory = &document.value.memory;
    let undeclared =
        |name: &str| unknown("fact", name, memory.keys()) + " (what is remembered is declared under [memory])";
    for name in count.iter() {
        let cause = match memory.get(name) {
            None => undeclared(name),
            Some(declared) if declared.kind != FactKind::Number => {
                format!("`{name}` is not a number, so it cannot be counted")
            }
            Some(_) => continue,
        };
        reader.report(document.at(&[table, id, "count"]), cause);
    }
    for (name, value) in set {
        let place = document.at(&[table, id, "set", name]);
        let Some(declared) = memory.get(name) else {
            reader.report(&place.key(), undeclared(name));
            continue;
        };
        let mut kind = value.kind();
        if let Plain::Text(text) = value {
            let stranger = template::placeholders(text).find(|name| !vocabulary.facts.contains_key(*name));
            if let Some(cause) =
                template::fault(text).or(stranger.map(|name| unknown("placeholder", name, vocabulary.facts.keys())))
            {
                reader.report(place, cause);
                continue;
            }
            // A placeholder alone copies a fact, of whatever kind.
            let copied = text.strip_prefix('{').and_then(|name| vocabulary.facts.get(name.strip_suffix('}')?));
            if let Some(copied) = copied.filter(|_| declared.kind != FactKind::Text) {
                kind = copied.kind;
            }
        }
        if kind != declared.kind {
            reader.report(place, format!("`{name}` is {}", declared.kind.described()));
        }
    }
}
