//! A session's dialogue: giving it triggers, and passing on what it says and remembers.

use super::memory::Recollection;
use super::narrator::{Moment, Narrator};
use super::{Memory, News, Session, Speech};
use crate::content::dialogue::memory::Lasts;
use crate::script::Snapshot;

impl Session {
    /// Gives the dialogue a trigger, which may go unanswered.
    pub fn cue(&mut self, trigger: &str) {
        self.speak(trigger, false);
        let mut of_player = Vec::new();
        for (lasts, change) in std::mem::take(&mut self.narrator.recollection.changes) {
            match lasts {
                Lasts::Game => self.news.push(News::Changed),
                Lasts::Player => of_player.push(change),
            }
        }
        if !of_player.is_empty() && self.narrator.recollection.knows_player {
            self.news.push(News::Remembered(of_player));
        }
    }

    /// Gives the dialogue a trigger, and has it answered if any line fits. Nothing of it is remembered.
    pub fn audition(&mut self, trigger: &str) {
        let before = self.narrator.recollection.clone();
        self.speak(trigger, true);
        self.narrator.recollection = before;
    }

    fn speak(&mut self, trigger: &str, certain: bool) {
        let game = self.snapshot();
        let mut problems = Vec::new();

        let mut narrator = std::mem::take(&mut self.narrator);
        let exchange = match self.speaker() {
            Some((speaker, _)) => narrator.cue(trigger, certain, &self.moment(&game, speaker), &mut problems),
            None => Vec::new(),
        };
        self.narrator = narrator;
        self.news.extend(exchange.into_iter().map(News::Said));
        self.note(problems);
    }

    fn moment<'a>(&'a self, game: &'a Snapshot, speaker: &'a String) -> Moment<'a> {
        Moment {
            content: &self.content,
            taunts: self.own_taunts.as_deref().unwrap_or(&self.content.taunts),
            game,
            seed: self.options.seed,
            speaker,
            layout: self.content.layout_of(&self.options, self.position().stage()).unwrap_or_default(),
        }
    }

    /// Tells a game that has just been dealt or opened who is playing. A session knows nobody until it is told.
    pub fn meet(&mut self, name: &str, of_player: Memory) {
        let of_game = std::mem::take(&mut self.narrator.recollection.of_game);
        self.narrator.recollection = Recollection {
            of_game,
            of_player,
            knows_player: true,
            player_name: name.trim().into(),
            changes: Vec::new(),
        };
        if self.is_opening {
            // The first words were chosen for a stranger.
            self.news.retain(|news| !matches!(news, News::Said(_)));
            let recollection = Recollection { of_game: Memory::default(), ..self.narrator.recollection.clone() };
            self.narrator = Narrator::default();
            self.narrator.recollection = recollection;
            self.cue(self.setup.opening_cue());
        }
    }

    /// For a game that has been played on in a hurry, and is now to be shown as it stands.
    pub(crate) fn keep_only_speech(&mut self) {
        self.news.retain(|news| matches!(news, News::Said(_)));
    }

    /// A line and those that follow it, as they would be said now. It changes nothing.
    pub fn rehearsal(&self, line: &str) -> Vec<Speech> {
        let Some((speaker, _)) = self.speaker() else { return Vec::new() };
        let game = self.snapshot();
        let moment = self.moment(&game, speaker);
        self.narrator.clone().rehearse(line, &moment)
    }
}
