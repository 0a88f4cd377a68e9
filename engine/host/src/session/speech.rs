//! One thing that is said, with why it was chosen.

use cavein_rules::Facts;
use serde_json::Value;

use crate::content::{Dialogue, Speaker, template};

#[derive(Clone, Debug, PartialEq)]
pub struct Speech {
    pub speaker: String,
    pub text: String,
    pub mood: String,
    /// The id of the line, unless the script made up the words.
    pub line: Option<String>,
    /// The id of its recording, as the line names it.
    pub sound: Option<String>,
    pub trigger: String,
    /// It carries on an exchange.
    pub follows: bool,
    pub facts: Facts,
    /// The script overruled the usual choice.
    pub scripted: bool,
    /// Every line that matched, with whether it had already been said.
    pub eligible: Vec<(String, bool)>,
}

impl Speech {
    /// The same speech with one of the game's lines, as it now reads.
    pub fn with_line(&self, id: &str, dialogue: &Dialogue) -> Option<Self> {
        let line = dialogue.lines.get(id)?;
        let speaker = line.speaker.as_ref().unwrap_or(&self.speaker);
        let usual_mood = match dialogue.speakers.get(speaker) {
            Some(other) if *speaker != self.speaker => resting_mood(dialogue, other, &self.facts),
            _ => self.mood.clone(),
        };
        Some(Self {
            text: fill(&line.text, &self.facts),
            mood: line.mood.clone().unwrap_or(usual_mood),
            line: Some(id.into()),
            sound: line.sound.as_deref().map(String::from),
            speaker: speaker.clone(),
            ..self.clone()
        })
    }
}

/// The phase's mood, for a speaker who has it.
pub(super) fn resting_mood(dialogue: &Dialogue, speaker: &Speaker, facts: &Facts) -> String {
    let of_phase = dialogue.phase(facts).and_then(|(_, phase)| phase.mood.as_ref());
    of_phase.filter(|mood| speaker.moods.contains(mood)).or(speaker.moods.first()).cloned().unwrap_or_default()
}

pub(super) fn fill(text: &str, facts: &Facts) -> String {
    let words = |fact: &Value| match (fact.as_str(), fact.as_f64()) {
        (Some(text), _) => crate::problem::quote(text),
        (_, Some(number)) => ((number * 100.0).round() / 100.0).to_string(),
        _ => fact.to_string(),
    };
    template::fill(text, |name| facts.get(name).map(words))
}
