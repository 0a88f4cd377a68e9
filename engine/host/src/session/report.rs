//! What a session says of itself: its state as JSON, who is speaking, and what it is worth.

use cavein_rules::{Status, Turn};
use serde_json::{Value, json};

use super::{Mode, Session, Setup, Sketch, narrator};
use crate::content::Speaker;
use crate::pack::Rulebook;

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
            "legal": position.legal(),
            "assisted": self.assisted,
            "seed": self.options.seed.0,
        });
        position.fields().iter().for_each(|&name| state[name] = position.field(name, self.look));
        if let Setup::Dungeon(_) = self.setup {
            state["look"] = self.look.into();
            state["watcher"] = json!(self.speaker().map(|(id, _)| id));
            state["fortune"] = json!(self.fortune());
        }
        state
    }

    /// Whoever is watching now.
    pub fn speaker(&self) -> Option<(&String, &Speaker)> {
        narrator::speaker(&self.content.dialogue, self.options.seed, &self.position().facts())
    }

    pub fn resting_mood(&self) -> String {
        self.speaker()
            .map(|(_, speaker)| narrator::resting_mood(&self.content.dialogue, speaker, &self.position().facts()))
            .unwrap_or_default()
    }

    pub fn has_fortunes(&self) -> bool {
        matches!(self.setup, Setup::Dungeon(_))
    }

    /// What the last cookie said.
    pub fn fortune(&self) -> Option<&str> {
        let Rulebook::Dungeon(book) = &self.content.rulebook else { return None };
        let facts = Some(self.position().facts()).filter(|facts| facts["collected"] != 0)?;
        Some(&book.fortunes[narrator::in_rotation("fortunes", book.fortunes.len(), self.options.seed, &facts)?])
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
        self.options.daily.is_some() || self.mode() == Mode::Solitaire && !self.position().scores().is_empty()
    }

    /// The current round's board or the current level, as it began.
    pub fn sketch(&self) -> Sketch {
        let stage = self.position().stage();
        match &self.setup {
            Setup::Entrapment(setup) => Sketch { map: setup.board_of(stage).map(), ..Sketch::default() },
            Setup::Lua(setup) => Sketch { map: setup.map.clone(), ..Sketch::default() },
            Setup::Dungeon(setup) => {
                let level = setup.levels.iter().find(|level| level.number == stage);
                level.map(|level| Sketch::of_dungeon(level.layout.map(), level.layout.starts())).unwrap_or_default()
            }
        }
    }

    /// `None` if the game is barred from the high scores, or has no score.
    pub fn standing(&self) -> Option<Standing> {
        self.standing_if_unaided().filter(|standing| !self.assisted && standing.score > 0)
    }

    /// What it would be worth with no bar on it.
    pub fn standing_if_unaided(&self) -> Option<Standing> {
        let position = self.position();
        let score = match &self.setup {
            // A daily board is scored by its leaps, short of any into a pit.
            Setup::Entrapment(_) if self.options.daily.is_some() => {
                let facts = position.facts();
                facts["squares"].as_i64()? - 2 - facts["moves_left"].as_i64()?
            }
            _ if self.mode() == Mode::Solitaire => *position.scores().first()?,
            _ => return None,
        };
        Some(Standing {
            table: self.table(),
            score,
            stage: position.stage(),
            seed: self.options.seed.0,
            session: self.id.clone(),
        })
    }

    /// The id of the board or level that has just been won, for the record of progress.
    pub fn cleared(&self) -> Option<&str> {
        let won = self.position().turn() == Turn::Over && self.position().status() == Status::Won;
        let listed = self.options.daily.is_none() && self.options.sketch.is_none() && self.mode() != Mode::TwoPeople;
        self.options.layout.as_deref().or(self.content.usual_layout()).filter(|_| won && listed)
    }
}
