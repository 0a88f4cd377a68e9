//! Asking a taunts script for facts, and whether it would say something else.

use cavein_rules::Facts;
use serde_json::{Value, json};

use super::speech::{Speech, fill};
use crate::content::Dialogue;
use crate::problem::{Problem, unknown};
use crate::script::{Argument, Data, QUICK, RandomStream, Script, Snapshot};

pub(super) fn observe(
    script: &Script,
    dialogue: &Dialogue,
    game: &Snapshot,
    (trigger, known): (&str, &Facts),
    stream: RandomStream,
) -> Result<Facts, Problem> {
    use crate::content::dialogue::FactKind;
    let [answer, _] = script.call(
        "observe",
        QUICK,
        stream,
        &[Argument::Game(game), Argument::Text(trigger), Argument::Json(&Value::Object(known.clone()))],
    )?;
    if !matches!(answer, Data::Nil | Data::Table(_)) {
        return Err(script.blame("observe", format!("returned {}, not a table of facts", answer.described())));
    }
    let facts = answer.entries().map(|(name, value)| match (dialogue.facts.get(&name.plain()), value) {
        (Some(FactKind::Flag), Data::Flag(_))
        | (Some(FactKind::Text), Data::Text(_))
        | (Some(FactKind::Number), Data::Whole(_) | Data::Fraction(_)) => Ok(Some((name.plain(), value.to_json()))),
        (Some(_), _) => Err(format!(
            "gave `{}` the value {}, which is not the kind declared under [facts]",
            name.plain(),
            value.described()
        )),
        // A mod may replace the dialogue and keep the script, so only a likely slip is a fault.
        (None, _) => match crate::problem::closest(
            &name.plain(),
            dialogue.facts.keys().filter(|name| *answer.get(name) == Data::Nil && !known.contains_key(*name)),
        ) {
            Some(meant) => Err(format!("gave an {}", unknown("fact", &name.plain(), [meant]))),
            None => Ok(None),
        },
    });
    facts.filter_map(Result::transpose).collect::<Result<_, String>>().map_err(|cause| script.blame("observe", cause))
}

/// `None` leaves the usual choice, and `Some(None)` is silence.
pub(super) fn overrule(
    script: &Script,
    dialogue: &Dialogue,
    game: &Snapshot,
    stream: RandomStream,
    (silent, usual): (&Speech, Option<&Speech>),
) -> Result<Option<Option<Speech>>, Problem> {
    if !script.has("speak") {
        return Ok(None);
    }
    let lines: Vec<&String> = silent.eligible.iter().map(|(id, _)| id).collect();
    let spent: Facts =
        silent.eligible.iter().filter(|(_, spent)| *spent).map(|(id, _)| (id.clone(), true.into())).collect();
    let cue = json!({"trigger": silent.trigger, "speaker": silent.speaker, "facts": silent.facts, "lines": lines, "spent": spent, "chosen": usual.map(|speech| &speech.line), "text": usual.map(|speech| &speech.text)});
    let [answer, _] = script.call("speak", QUICK, stream, &[Argument::Game(game), Argument::Json(&cue)])?;
    let words = |text: &str| Speech {
        text: fill(&text.chars().filter(|c| !c.is_control()).take(400).collect::<String>(), &silent.facts),
        ..silent.clone()
    };
    let read = || {
        answer.stray_key(&["line", "text", "mood"])?;
        let speech = match (&answer, answer.get("line"), answer.get("text")) {
            (Data::Nil, ..) => return Ok(None),
            (Data::Flag(false), ..) => None,
            (Data::Text(text), ..) | (_, _, Data::Text(text)) => Some(words(text)),
            (_, Data::Text(id), _) => Some(
                silent
                    .with_line(id, dialogue)
                    .ok_or_else(|| format!("chose an {}", unknown("line", id, dialogue.lines.keys())))?,
            ),
            _ if answer.get("mood").text().is_some() => usual.cloned(),
            _ => {
                return Err(format!(
                    "returned {}; it may return nil, false, text, or a table with `line`, `text` or `mood`",
                    answer.described()
                ));
            }
        };
        let moods = &dialogue.speakers[&speech.as_ref().unwrap_or(silent).speaker].moods;
        match answer.get("mood").text() {
            Some(mood) if !moods.iter().any(|known| known == mood) => {
                Err(format!("chose an {}", unknown("mood", mood, moods)))
            }
            mood => Ok(Some(speech.map(|speech| Speech {
                mood: mood.map_or(speech.mood.clone(), Into::into),
                scripted: true,
                ..speech
            }))),
        }
    };
    read().map_err(|cause| script.blame("speak", cause))
}
