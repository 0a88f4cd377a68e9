//! Chooses what is said: the most specific line not yet spoken, unless the taunts script knows better.

use std::collections::HashSet;

use cavein_rules::{Facts, Position, Seed};
use serde_json::{Value, json};

use crate::content::{Dialogue, Line, Speaker, template};
use crate::pack::GameContent;
use crate::problem::{Problem, unknown};
use crate::script::{Argument, Data, QUICK, RandomStream, Script, Snapshot};

#[derive(Clone, Debug, PartialEq)]
pub struct Speech {
    pub speaker: String,
    pub text: String,
    pub mood: String,
    /// The id of the line, unless the script made up the words.
    pub line: Option<String>,
    pub trigger: String,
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
        let mood = line.mood.clone().unwrap_or_else(|| self.mood.clone());
        Some(Self {
            text: fill(&line.text, &self.facts),
            mood,
            line: Some(id.into()),
            speaker: line.speaker.clone().unwrap_or_else(|| self.speaker.clone()),
            ..self.clone()
        })
    }
}

#[derive(Clone, Default)]
pub(crate) struct Narrator {
    spoken: HashSet<String>,
    last: Option<String>,
    cues: u64,
    pub(super) undos: u32,
    pub(super) hints: u32,
}

/// Picks from `count` things in an order shuffled by the seed, moving on with each change of watch.
pub(super) fn in_rotation(purpose: &str, count: usize, seed: Seed, position: &Position) -> Option<usize> {
    let mut order: Vec<usize> = (0..count).collect();
    seed.dice(purpose, 0).shuffle(&mut order);
    order.get((position.changes_of_watch() as usize).checked_rem(count)?).copied()
}

/// Where the game stands when a trigger is given.
pub(super) struct Moment<'a> {
    pub(super) content: &'a GameContent,
    pub(super) game: &'a Snapshot,
    pub(super) seed: Seed,
    pub(super) speaker: &'a String,
    pub(super) layout: &'a str,
}

pub(super) fn resting_mood(dialogue: &Dialogue, speaker: &Speaker, facts: &Facts) -> String {
    dialogue
        .phase(facts)
        .and_then(|(_, phase)| phase.mood.as_ref())
        .or(speaker.moods.first())
        .cloned()
        .unwrap_or_default()
}

fn fill(text: &str, facts: &Facts) -> String {
    let words = |fact: &Value| match (fact.as_str(), fact.as_f64()) {
        (Some(text), _) => crate::problem::quote(text),
        (_, Some(number)) => ((number * 100.0).round() / 100.0).to_string(),
        _ => fact.to_string(),
    };
    template::fill(text, |name| facts.get(name).map(words))
}

impl Narrator {
    /// `certain` answers the trigger whatever its chance. A script's failure goes into `problems`, and the usual choice stands.
    pub(super) fn cue(
        &mut self,
        trigger: &str,
        certain: bool,
        &Moment { content, game, seed, speaker: speaker_id, layout }: &Moment,
        problems: &mut Vec<Problem>,
    ) -> Option<Speech> {
        let dialogue = &content.dialogue;
        let mut facts = game.position.facts();
        let speaker = dialogue.speakers.get(speaker_id)?;
        facts.insert("layout".into(), layout.into());
        self.cues += 1;
        let stream = RandomStream { seed, place: self.cues };
        facts.extend([("undos".to_owned(), self.undos.into()), ("hints".to_owned(), self.hints.into())]);
        if let Some((id, _)) = dialogue.phase(&facts) {
            facts.insert("phase".into(), id.as_str().into());
        }
        for script in &content.taunts {
            match observe(script, dialogue, game, (trigger, &facts), stream) {
                Ok(observed) => facts.extend(observed),
                Err(problem) => problems.push(problem),
            }
        }

        let fits = |line: &Line| {
            line.trigger == trigger
                && line.speaker.as_ref().map_or(!speaker.own_lines_only, |only| only == speaker_id)
                && line.when.hold(&facts)
                && template::placeholders(&line.text).all(|name| facts.contains_key(name))
        };
        let pool: Vec<(&String, &Line)> = dialogue.lines.iter().filter(|(_, line)| fits(line)).collect();
        let eligible = pool.iter().map(|(id, _)| ((*id).clone(), self.spoken.contains(*id))).collect();
        let mut dice = seed.dice("dialogue", self.cues);
        let chance = dialogue
            .chances
            .values()
            .rfind(|chance| chance.trigger == trigger && chance.when.hold(&facts))
            .map_or(1.0, |chance| chance.chance);
        let chosen = (dice.fraction() < chance || certain).then(|| self.choose(&pool, dice.fraction())).flatten();

        let mood = resting_mood(dialogue, speaker, &facts);
        let silent = Speech {
            speaker: speaker_id.clone(),
            text: String::new(),
            mood,
            line: None,
            trigger: trigger.into(),
            facts,
            scripted: false,
            eligible,
        };
        let usual = chosen.and_then(|id| silent.with_line(id, dialogue));
        // The last script has the last word.
        let mut overruled = None;
        for script in content.taunts.iter().rev() {
            match overrule(script, dialogue, game, stream, (&silent, usual.as_ref())) {
                Ok(answer) => overruled = answer,
                Err(problem) => problems.push(problem),
            }
            if overruled.is_some() {
                break;
            }
        }
        let speech = overruled.unwrap_or(usual)?;
        if let Some(line) = &speech.line {
            self.spoken.insert(line.clone());
        }
        self.last.clone_from(&speech.line);
        Some(speech)
    }

    fn choose<'a>(&mut self, pool: &[(&'a String, &Line)], roll: f64) -> Option<&'a String> {
        let weight = |line: &Line| line.weight.unwrap_or(1.0);
        let mut fresh: Vec<_> = pool.iter().filter(|(_, line)| weight(line) > 0.0).collect();
        if fresh.iter().all(|(id, _)| self.spoken.contains(*id)) {
            for (id, _) in &fresh {
                self.spoken.remove(*id);
            }
            // The first line of the new round should not be the last of the old.
            let several = fresh.len() > 1;
            fresh.retain(|(id, _)| !several || self.last.as_ref() != Some(*id));
        }
        fresh.retain(|(id, _)| !self.spoken.contains(*id));
        let most = fresh.iter().map(|(_, line)| line.conditions()).max()?;
        fresh.retain(|(_, line)| line.conditions() == most);
        let mut left = roll * fresh.iter().map(|(_, line)| weight(line)).sum::<f64>();
        let hit = fresh.iter().find(|(_, line)| {
            left -= weight(line);
            left < 0.0
        });
        hit.or(fresh.last()).map(|(id, _)| *id)
    }
}

fn observe(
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
fn overrule(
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
        let moods = &dialogue.speakers[&silent.speaker].moods;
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
