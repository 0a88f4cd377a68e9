//! Chooses what is said: the most specific line not yet spoken, unless a taunts script knows better, and then the lines
//! that follow from it.

use std::collections::HashSet;

use cavein_rules::{Dice, Facts, Position, Seed};

use super::memory::Recollection;
use super::speech::{Speech, resting_mood};
use super::taunts::{observe, overrule};
use crate::content::{Dialogue, Line, template};
use crate::pack::GameContent;
use crate::problem::Problem;
use crate::script::{RandomStream, Script, Snapshot};

#[derive(Clone, Default)]
pub(super) struct Narrator {
    spoken: HashSet<String>,
    last: Option<String>,
    cues: u64,
    pub(super) undos: u32,
    pub(super) hints: u32,
    pub(super) recollection: Recollection,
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
    pub(super) taunts: &'a [Script],
    pub(super) game: &'a Snapshot,
    pub(super) seed: Seed,
    /// Who says the lines that name nobody.
    pub(super) speaker: &'a String,
    pub(super) layout: &'a str,
}

type Pool<'a> = Vec<(&'a String, &'a Line)>;

impl Narrator {
    /// The whole exchange that answers a trigger. `certain` answers it whatever its chance. A script's failure goes into
    /// `problems`, and the usual choice stands.
    pub(super) fn cue(
        &mut self,
        trigger: &str,
        certain: bool,
        moment: &Moment,
        problems: &mut Vec<Problem>,
    ) -> Vec<Speech> {
        let dialogue = &moment.content.dialogue;
        self.cues += 1;
        let mut facts = self.facts(trigger, moment, problems);
        let notes = dialogue.notes.values().filter(|note| note.trigger == trigger && note.when.hold(&facts));
        let notes: Vec<_> = notes.collect();
        let mut dice = moment.seed.dice("dialogue", self.cues);
        let opening = self.opening(trigger, certain, moment, &facts, &mut dice, problems);
        if let Some(speech) = &opening {
            self.last.clone_from(&speech.line);
        }
        let exchange = self.exchange(opening, moment, &mut facts, &mut dice);
        for note in notes {
            self.recollection.set_and_count(dialogue, &note.set, &note.count, &facts);
        }
        exchange
    }

    /// The exchange that a line begins, whether or not it fits.
    pub(super) fn rehearse(mut self, line: &str, moment: &Moment) -> Vec<Speech> {
        let dialogue = &moment.content.dialogue;
        let trigger = dialogue.lines.get(line).map_or("", |line| &line.trigger);
        let mut facts = self.facts(trigger, moment, &mut Vec::new());
        let opening = self.silence(trigger, moment, &facts, &Pool::new()).with_line(line, dialogue);
        self.exchange(opening, moment, &mut facts, &mut moment.seed.dice("dialogue", self.cues))
    }

    /// Says a line and those that follow. Each sees what the ones before it have set and counted.
    fn exchange(
        &mut self,
        mut next: Option<Speech>,
        moment: &Moment,
        facts: &mut Facts,
        dice: &mut Dice,
    ) -> Vec<Speech> {
        let dialogue = &moment.content.dialogue;
        let mut exchange = Vec::new();
        while let Some(speech) = next.take() {
            if let Some((id, line)) = speech.line.as_ref().and_then(|id| dialogue.lines.get_key_value(id)) {
                self.spoken.insert(id.clone());
                if let Some(lasts) = line.once.and_then(|once| once.lasts()) {
                    self.recollection.mark_said(id, lasts);
                }
                self.recollection.set_and_count(dialogue, &line.set, &line.count, facts);
                self.recollection.add_facts(dialogue, facts);
                // A pack of last resort may hold a circle.
                if exchange.len() < dialogue.lines.len() {
                    next = self.reply(line, &speech.trigger, moment, facts, dice);
                }
            }
            exchange.push(speech);
        }
        exchange
    }

    fn stream(&self, moment: &Moment) -> RandomStream {
        RandomStream { seed: moment.seed, place: self.cues }
    }

    fn facts(&self, trigger: &str, moment: &Moment, problems: &mut Vec<Problem>) -> Facts {
        let dialogue = &moment.content.dialogue;
        let mut facts = moment.game.position.facts();
        facts.insert("layout".into(), moment.layout.into());
        facts.extend([("undos".to_owned(), self.undos.into()), ("hints".to_owned(), self.hints.into())]);
        if let Some((id, _)) = dialogue.phase(&facts) {
            facts.insert("phase".into(), id.as_str().into());
        }
        self.recollection.add_facts(dialogue, &mut facts);
        for script in moment.taunts {
            match observe(script, dialogue, moment.game, (trigger, &facts), self.stream(moment)) {
                Ok(observed) => facts.extend(observed),
                Err(problem) => problems.push(problem),
            }
        }
        facts
    }

    /// Whether a line could be said now, by a speaker who is there.
    fn fits(&self, (id, line): (&String, &Line), moment: &Moment, facts: &Facts) -> bool {
        let is_used_up =
            line.once.and_then(|once| once.lasts()).is_some_and(|lasts| self.recollection.has_said(id, lasts));
        let has_a_speaker = line.speaker.is_some() || !moment.content.dialogue.speakers[moment.speaker].own_lines_only;
        has_a_speaker
            && !is_used_up
            && line.when.hold(facts)
            && template::placeholders(&line.text).all(|name| facts.contains_key(name))
    }

    /// What is said if no line of the pool is.
    fn silence(&self, trigger: &str, moment: &Moment, facts: &Facts, pool: &Pool) -> Speech {
        let dialogue = &moment.content.dialogue;
        Speech {
            speaker: moment.speaker.clone(),
            text: String::new(),
            mood: resting_mood(dialogue, &dialogue.speakers[moment.speaker], facts),
            line: None,
            sound: None,
            trigger: trigger.into(),
            follows: false,
            facts: facts.clone(),
            scripted: false,
            eligible: pool.iter().map(|(id, _)| ((*id).clone(), self.spoken.contains(*id))).collect(),
        }
    }

    fn opening(
        &mut self,
        trigger: &str,
        certain: bool,
        moment: &Moment,
        facts: &Facts,
        dice: &mut Dice,
        problems: &mut Vec<Problem>,
    ) -> Option<Speech> {
        let dialogue: &Dialogue = &moment.content.dialogue;
        let is_present = |speaker: &String| speaker == moment.speaker || !moment.content.features.has_watch;
        let answers = |line: &Line| line.trigger == trigger && line.speaker.as_ref().is_none_or(is_present);
        let pool: Pool =
            dialogue.lines.iter().filter(|&(id, line)| answers(line) && self.fits((id, line), moment, facts)).collect();
        let silence = self.silence(trigger, moment, facts, &pool);
        let chance = dialogue.chances.values().rfind(|chance| chance.trigger == trigger && chance.when.hold(facts));
        let mut usual = None;
        if dice.fraction() < chance.map_or(1.0, |chance| chance.chance) || certain {
            usual = self.choose(&pool, dice.fraction()).and_then(|id| silence.with_line(id, dialogue));
        }
        // The last script has the last word.
        for script in moment.taunts.iter().rev() {
            match overrule(script, dialogue, moment.game, self.stream(moment), (&silence, usual.as_ref())) {
                Ok(Some(answer)) => return answer,
                Ok(None) => {}
                Err(problem) => problems.push(problem),
            }
        }
        usual
    }

    fn reply(&mut self, to: &Line, trigger: &str, moment: &Moment, facts: &Facts, dice: &mut Dice) -> Option<Speech> {
        let dialogue = &moment.content.dialogue;
        let named = to.then.iter().filter_map(|id| dialogue.lines.get_key_value(id));
        let pool: Pool = named.filter(|&line| self.fits(line, moment, facts)).collect();
        let silence = Speech { follows: true, ..self.silence(trigger, moment, facts, &pool) };
        let chosen = match pool[..] {
            // Its weight is for when it competes.
            [(only, _)] => only,
            _ => self.choose(&pool, dice.fraction())?,
        };
        silence.with_line(chosen, dialogue)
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
