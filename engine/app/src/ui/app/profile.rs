//! The player's settings and scores, and what is remembered of them, kept in step with their files.

use cavein_host::Pack;
use cavein_host::session::{Memory, MemoryChange};
use cavein_host::store::{Home, Memories, Scores, Settings, Shared, Unfinished};
use cavein_rules::Message;

pub(super) struct Profile {
    pub(super) home: Home,
    pub(super) settings: Settings,
    pub(super) scores: Scores,
    /// `None` for a profile that stores nothing.
    files: Option<Files>,
    /// What has gone wrong with the files, until the player is told.
    pub(super) troubles: Vec<Message>,
}

struct Files {
    settings: Shared<Settings>,
    scores: Shared<Scores>,
    memories: Shared<Memories>,
}

impl Profile {
    /// The usual settings and no scores. Nothing is read or written.
    pub(super) fn temporary(home: Home) -> Self {
        Self { home, settings: Settings::default(), scores: Scores::default(), files: None, troubles: Vec::new() }
    }

    pub(super) fn load(home: Home, pack: &Pack) -> Self {
        let mut files = Files { settings: home.settings(), scores: home.scores(), memories: home.memories() };
        let mut troubles = Vec::new();
        let settings = files.settings.sync(&mut troubles);
        let scores = files.scores.sync(&mut troubles);
        troubles.extend(files.settings.unknown_names(&settings, pack));
        Self { home, settings, scores, files: Some(files), troubles }
    }

    /// The player's folder, if anything may be stored there.
    pub(super) fn storage(&self) -> Option<&Home> {
        self.files.is_some().then_some(&self.home)
    }

    /// The change is made both here and to the file as it now is, which another copy of the game may have written.
    pub(super) fn change_settings(&mut self, change: impl Fn(&mut Settings) + Send + 'static) {
        change(&mut self.settings);
        if let Some(files) = &mut self.files {
            files.settings.change(&mut self.troubles, change);
        }
    }

    pub(super) fn change_scores(&mut self, change: impl Fn(&mut Scores) + Send + 'static) {
        if let Some(files) = &mut self.files {
            self.scores = files.scores.change(&mut self.troubles, change);
        }
    }

    pub(super) fn reread_scores(&mut self) {
        if let Some(files) = &mut self.files {
            self.scores = files.scores.sync(&mut self.troubles);
        }
    }

    pub(super) fn memory(&mut self, game: &str) -> Memory {
        self.files.as_mut().map(|files| files.memories.sync(&mut self.troubles).of(game)).unwrap_or_default()
    }

    pub(super) fn remember(&mut self, game: String, changes: Vec<MemoryChange>) {
        if let Some(files) = &mut self.files {
            files.memories.change(&mut self.troubles, move |memories| memories.change(&game, &changes));
        }
    }

    /// Tries again to write whatever a full disk refused.
    pub(super) fn retry_writes(&mut self) {
        let Some(files) = &mut self.files else { return };
        if !files.settings.is_written() {
            files.settings.sync(&mut self.troubles);
        }
        if !files.memories.is_written() {
            files.memories.sync(&mut self.troubles);
        }
        if !files.scores.is_written() {
            self.reread_scores();
        }
    }

    pub(super) fn unfinished_games(&mut self) -> Vec<Unfinished> {
        if self.files.is_some() { self.home.unfinished(&mut self.troubles) } else { Vec::new() }
    }
}
