//! What a session says of itself: its state as JSON, who is speaking, and what it is worth.

use cavein_rules::{GameResult, Position, Score};
use serde_json::{Value, json};

use super::{Mode, Session, Sketch, narrator, speech};
use crate::content::{Speaker, Staging};

/// A game's claim to a place in the high scores.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Standing {
    pub table: String,
    pub score: i64,
    pub stage: u32,
    pub seed: u64,
    pub(crate) session: String,
}

impl Session {
    pub fn state(&self) -> Value {
        let position = self.position();
        let mut state = json!({
            "game": self.options.game,
            "status": position.status(),
            "legal": self.as_seen().legal(),
            "assisted": self.assisted,
            "seed": self.options.seed.0,
        });
        for &name in position.fields() {
            state[name] = position.field(name, self.look);
        }
        let features = &self.content.features;
        if features.has_fog {
            state["look"] = self.look.into();
        }
        if features.has_watch {
            state["watcher"] = json!(self.speaker().map(|(id, _)| id));
        }
        if features.fortunes.is_some() {
            state["fortune"] = json!(self.fortune());
        }
        state
    }

    /// Whoever is watching now, and says the lines that name nobody.
    pub fn speaker(&self) -> Option<(&String, &Speaker)> {
        self.speaker_of(self.position().stage())
    }

    /// The same, for a round or level that play may have left.
    pub fn speaker_of(&self, stage: u32) -> Option<(&String, &Speaker)> {
        let (speakers, watchers) = (&self.content.dialogue.speakers, &self.content.watchers);
        if let Some(placed) = self.content.staging(&self.options, stage).speaker {
            return speakers.get_key_value(&placed);
        }
        if !self.content.features.has_watch {
            return speakers.first();
        }
        speakers.get_key_value(
            &watchers[narrator::in_rotation("speakers", watchers.len(), self.options.seed, self.position())?],
        )
    }

    /// How the current layout or level is presented.
    pub fn staging(&self) -> Staging {
        self.content.staging(&self.options, self.position().stage())
    }

    pub fn resting_mood(&self) -> String {
        self.speaker()
            .map(|(_, speaker)| speech::resting_mood(&self.content.dialogue, speaker, &self.position().facts()))
            .unwrap_or_default()
    }

    /// The fortune that was read last.
    pub fn fortune(&self) -> Option<&str> {
        let fortunes = self.content.features.fortunes.as_ref().filter(|_| self.position().changes_of_watch() > 0)?;
        Some(&fortunes[narrator::in_rotation("fortunes", fortunes.len(), self.options.seed, self.position())?])
    }

    /// The table of high scores for games like this one.
    pub fn table(&self) -> String {
        format!(
            "{}/{}{}",
            self.options.game,
            self.rule_set,
            self.options.daily.as_ref().map(|day| format!("/{day}")).unwrap_or_default()
        )
    }

    /// Whether games like this one have high scores at all.
    pub fn is_scored(&self) -> bool {
        self.score().is_some()
    }

    /// Against an opponent, only a daily game is the same test for everyone.
    fn score(&self) -> Option<Score> {
        let is_the_same_test = self.options.daily.is_some() || self.mode() == Mode::Solitaire;
        self.position().score().filter(|_| is_the_same_test && self.content.features.has_high_scores)
    }

    /// The current round's board or the current level, as it began.
    pub fn sketch(&self) -> Sketch {
        self.setup.sketch(self.position().stage())
    }

    /// `None` if the game is barred from the high scores, or has no score.
    pub fn standing(&self) -> Option<Standing> {
        self.standing_if_unaided().filter(|standing| !self.assisted && standing.score > 0)
    }

    /// What it would be worth with no bar on it.
    pub fn standing_if_unaided(&self) -> Option<Standing> {
        let Score { points, stage } = self.score()?;
        Some(Standing {
            table: self.table(),
            score: points,
            stage,
            seed: self.options.seed.0,
            session: self.id.clone(),
        })
    }

    /// The id of the board or level that has just been won, for the record of progress.
    pub fn cleared(&self) -> Option<&str> {
        let won = self.position().result() == Some(GameResult::Won);
        self.options.layout.as_deref().or(self.content.usual_layout()).filter(|_| won && self.counts_as_progress())
    }

    /// The numbered level that a move from one position to the other has cleared, for the record of progress.
    pub fn level_cleared_by(&self, before: &Position, after: &Position) -> Option<u32> {
        let is_numbered = self.content.features.levels.is_some() && self.options.layout.is_none();
        let is_cleared = after.stage() != before.stage() || after.result() == Some(GameResult::Won);
        (is_numbered && is_cleared && self.counts_as_progress()).then(|| before.stage())
    }

    /// The date of a daily game, if it was begun on that day.
    pub fn live_daily(&self) -> Option<String> {
        self.options.daily.clone().filter(|_| !self.options.chosen_seed)
    }

    /// The id of the layout whose fewest moves this stage could be a record for.
    pub fn layout_for_the_record(&self, stage: u32) -> Option<&str> {
        self.content.layout_of(&self.options, stage).filter(|_| self.counts_as_progress())
    }

    fn counts_as_progress(&self) -> bool {
        self.options.daily.is_none() && self.options.sketch.is_none() && self.mode() != Mode::TwoPeople
    }
}
