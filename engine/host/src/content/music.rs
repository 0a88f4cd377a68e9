//! music.toml: scores, each of which becomes a recipe that loops.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::reader::Reader;
use super::sounds::{Note, Recipe, Wave};
use crate::problem::quote;

/// A score is synthesised whole, so these bound its memory and its time.
const LONGEST_SECONDS: f32 = 180.0;
const MOST_NOTES: usize = 4000;
const MOST_NOTE_SECONDS: f32 = 3000.0;

const SHORTEST_BEATS: f32 = 0.1;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct MusicFile {
    /// Scores by id. A recipe or a sound file with the same id takes the place of a score.
    scores: IndexMap<String, Score>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Score {
    /// The loudness of its loudest moment.
    #[schemars(range(min = 0, max = 1))]
    volume: f32,
    /// How much it rings, as in a stone hall.
    #[serde(default)]
    #[schemars(range(min = 0, max = 1))]
    echo: f32,
    /// Beats in a minute.
    #[schemars(range(min = 30, max = 300))]
    tempo: f32,
    /// Beats in a bar.
    #[schemars(range(min = 1, max = 16))]
    beats: u8,
    /// Its instruments, by any names. All have the same number of bars.
    parts: IndexMap<String, Part>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Part {
    /// Its timbre.
    wave: Wave,
    /// Its loudness beside the other parts; 1 if left out.
    #[schemars(range(min = 0, max = 1))]
    level: Option<f32>,
    /// Seconds for a note to reach full loudness. It dies away over the rest.
    #[serde(default)]
    #[schemars(range(min = 0, max = 8))]
    attack: f32,
    /// Seconds that a note sounds beyond its written length.
    #[serde(default)]
    #[schemars(range(min = 0, max = 8))]
    ring: f32,
    /// Bars with `|` between them. `Bb4` lasts a beat, `F#4:0.5` half of one, `D3+F3+A3:4` is a chord, and `-` a rest.
    notes: String,
}

/// The recipe of each score. `None` if the file cannot be read.
pub(crate) fn read(reader: &mut Reader) -> Option<Vec<(String, Recipe)>> {
    const PATH: &str = "content/music.toml";
    let Some(file) = reader.optional::<MusicFile>(PATH) else {
        return if reader.has(PATH) { None } else { Some(Vec::new()) };
    };
    let mut recipes = Vec::new();
    for (id, score) in &file.value.scores {
        let recipe = score.recipe().unwrap_or_else(|Fault { part, cause }| {
            let place = match part {
                Some(part) => file.at(&["scores", id, "parts", part, "notes"]),
                None => file.at(&["scores", id]),
            };
            reader.report(place, cause);
            // Silence keeps its id known, so that the one fault is reported once.
            Recipe { volume: 0.0, echo: 0.0, loops: Some(1.0), notes: Vec::new() }
        });
        recipes.push((id.clone(), recipe));
    }
    Some(recipes)
}

#[derive(Debug)]
struct Fault<'a> {
    part: Option<&'a str>,
    cause: String,
}

impl Score {
    fn recipe(&self) -> Result<Recipe, Fault<'_>> {
        let bars = self.parts.values().map(|part| part.bars().count()).max().unwrap_or(0);
        let seconds = bars as f32 * f32::from(self.beats) * 60.0 / self.tempo;
        if bars == 0 || seconds > LONGEST_SECONDS {
            let cause = format!("a score lasts from one bar to {LONGEST_SECONDS} seconds, and this has {bars} bars");
            return Err(Fault { part: None, cause });
        }
        let mut notes = Vec::new();
        for (name, part) in &self.parts {
            let fault = |cause| Fault { part: Some(name), cause };
            let own = part.bars().count();
            if own != bars {
                return Err(fault(format!("this part has {own} bars, and another has {bars}")));
            }
            for (index, bar) in part.bars().enumerate() {
                self.add_bar(part, index, bar, &mut notes)
                    .map_err(|cause| fault(format!("bar {}: {cause}", index + 1)))?;
            }
        }
        if notes.iter().map(|note| note.seconds).sum::<f32>() > MOST_NOTE_SECONDS {
            let cause = format!("this score's notes add up to more than the limit of {MOST_NOTE_SECONDS} seconds");
            return Err(Fault { part: None, cause });
        }
        Ok(Recipe { volume: self.volume, echo: self.echo, loops: Some(seconds), notes })
    }

    fn add_bar(&self, part: &Part, index: usize, bar: &str, notes: &mut Vec<Note>) -> Result<(), String> {
        let (beats_in_bar, beat_seconds) = (f32::from(self.beats), 60.0 / self.tempo);
        let mut beat = 0.0;
        for word in bar.split_whitespace() {
            let (chord, length) = word.split_once(':').unwrap_or((word, "1"));
            let Some(beats) = length.parse().ok().filter(|beats| (SHORTEST_BEATS..=beats_in_bar).contains(beats))
            else {
                return Err(format!("`{}` must last from {SHORTEST_BEATS} to {beats_in_bar} beats", quote(word)));
            };
            for name in chord.split('+').filter(|&name| name != "-") {
                let Some(pitch) = pitch(name) else {
                    return Err(format!("`{}` is not a note; write one such as `C4`, `Bb3` or `F#5`", quote(name)));
                };
                if notes.len() == MOST_NOTES {
                    return Err(format!("the score has more than the limit of {MOST_NOTES} notes"));
                }
                notes.push(Note {
                    wave: part.wave,
                    pitch,
                    to: None,
                    at: (index as f32 * beats_in_bar + beat) * beat_seconds,
                    seconds: beats * beat_seconds + part.ring,
                    attack: part.attack,
                    level: part.level,
                    vowel: None,
                });
            }
            beat += beats;
        }
        // Thirds of a beat can only be written nearly.
        if (beat - beats_in_bar).abs() > 0.05 {
            return Err(format!("it has {beat} beats, and needs {beats_in_bar}"));
        }
        Ok(())
    }
}

impl Part {
    fn bars(&self) -> impl Iterator<Item = &str> {
        self.notes.split('|').filter(|bar| !bar.trim().is_empty())
    }
}

/// In hertz. `C4` is middle C.
fn pitch(name: &str) -> Option<f32> {
    let (letter, shift, octave) = match *name.as_bytes() {
        [letter, octave] => (letter, 0, octave),
        [letter, b'#', octave] => (letter, 1, octave),
        [letter, b'b', octave] => (letter, -1, octave),
        _ => return None,
    };
    let semitone = b"C D EF G A B".iter().position(|&known| known == letter)? as i32;
    let octave = char::from(octave).to_digit(9)? as i32;
    let above_a4 = (octave - 4) * 12 + semitone + shift - 9;
    Some(440.0 * (above_a4 as f32 / 12.0).exp2())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn score(parts: &[&str]) -> Score {
        let part = |notes: &str| Part { wave: Wave::Sine, level: None, attack: 0.0, ring: 1.0, notes: notes.into() };
        let parts = parts.iter().enumerate().map(|(at, notes)| (at.to_string(), part(notes))).collect();
        Score { volume: 0.5, echo: 0.0, tempo: 120.0, beats: 2, parts }
    }

    #[test]
    fn notes_have_their_pitch_start_and_length() {
        let recipe = score(&["A4 -:0.5 Bb3:0.5 |\n C4+F#5:2 |\n"]).recipe().unwrap();
        let notes: Vec<_> = recipe.notes.iter().map(|note| (note.pitch.round(), note.at, note.seconds)).collect();
        assert_eq!(notes, [(440.0, 0.0, 1.5), (233.0, 0.75, 1.25), (262.0, 1.0, 2.0), (740.0, 1.0, 2.0)]);
        assert_eq!(recipe.loops, Some(2.0));
    }

    #[test]
    fn a_faulty_score_is_told_why() {
        let chord = |count| format!("{}:2", vec!["A4"; count].join("+"));
        for (parts, cause) in [
            (&["A4:2 | H4:2"][..], "bar 2: `H4` is not a note"),
            (&["A4:NaN"], "must last from 0.1 to 2 beats"),
            (&["A4 A4 A4"], "it has 3 beats, and needs 2"),
            (&["A4:2", "A4:2 | A4:2"], "this part has 1 bars, and another has 2"),
            (&[], "this has 0 bars"),
            (&[&"A4:2 |".repeat(181)], "this has 181 bars"),
            (&[&chord(4001)], "limit of 4000 notes"),
            (&[&chord(2000)], "limit of 3000 seconds"),
        ] {
            let found = score(parts).recipe().unwrap_err().cause;
            assert!(found.contains(cause), "{found}");
        }
    }
}
