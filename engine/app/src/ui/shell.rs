//! What every screen shares: the content, the player's files, pictures, sound, and this frame's input.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use cavein_host::content::{Command, Strings};
use cavein_host::session::Options;
use cavein_host::store::{Home, Scores, Settings};
use cavein_host::{Library, Pack};
use cavein_rules::Message;

use super::dialogs::Dialog;
use super::gallery::Gallery;
use super::jukebox::Jukebox;
use super::notices::Notices;
use super::style::Look;
use crate::platform::Press;

/// Something that a screen asks the app to do once the frame is drawn.
pub(super) enum Request {
    Command(Command),
    /// Leaves the current game for something else, first offering it a high score if it has earned one.
    Leave(Next),
    /// The same, with the high score already dealt with.
    Proceed(Next),
    Show(Dialog),
    /// Plays scenes of the current game.
    Scenes(Vec<String>),
    Save(PathBuf),
    Export(PathBuf),
    Strength(String),
    Restore,
}

#[derive(Clone)]
pub(super) enum Next {
    Stay,
    Title,
    Quit,
    /// Gives up the current game for another.
    Start(Options),
    /// As `Start`, but with the opening and the offer of a tutorial if the game is new to the player.
    Introduce(Options),
    Tutorial(String),
    Resume(PathBuf),
    Open(PathBuf),
}

pub(super) struct Shell {
    pub(super) ctx: egui::Context,
    pub(super) library: Library,
    pub(super) pack: Arc<Pack>,
    /// The current game's, or else the pack's.
    pub(super) strings: Arc<Strings>,
    pub(super) look: Look,
    pub(super) home: Home,
    /// There is a window. Without one nothing is stored, and nothing is left for a later frame.
    pub(super) live: bool,
    pub(super) settings: Settings,
    pub(super) scores: Scores,
    pub(super) gallery: Gallery,
    pub(super) jukebox: Jukebox,
    pub(super) notices: Notices,
    pub(super) requests: Vec<Request>,
    /// This frame's key, until some screen takes it.
    pub(super) press: Option<Press>,
    /// Shift is held or Caps Lock is on.
    pub(super) shifted: bool,
    /// Seconds since the window opened.
    pub(super) now: f64,
    /// The window has the focus, and has been touched lately.
    pub(super) in_use: bool,
}

impl Shell {
    pub(super) fn text(&self, id: &str) -> String {
        self.strings.say(&Message::new(id.to_owned()))
    }

    pub(super) fn say(&self, message: &Message) -> String {
        self.strings.say(message)
    }

    pub(super) fn command_name(&self, command: Command) -> String {
        self.text(&format!("command.{}", command.id()))
    }

    pub(super) fn ask(&mut self, request: Request) {
        self.requests.push(request);
    }

    /// Takes this frame's key if it is the one named.
    pub(super) fn take_key(&mut self, key: &str) -> bool {
        self.press.take_if(|press| press.is(key) && !press.control).is_some()
    }

    pub(super) fn tell(&mut self, message: &Message) {
        self.notices.add(self.strings.say(message), false, self.now);
    }

    /// Stays until it is dismissed.
    pub(super) fn warn(&mut self, message: &Message) {
        self.notices.add(self.strings.say(message), true, self.now);
    }

    pub(super) fn sound(&self, id: &str) {
        self.jukebox.effect(&self.pack, id);
    }

    /// Asks for the next frame as soon as may be.
    pub(super) fn keep_moving(&self) {
        self.ctx.request_repaint();
    }

    pub(super) fn redraw_in(&self, seconds: f64) {
        self.ctx.request_repaint_after(Duration::from_secs_f64(seconds.clamp(0.001, 3600.0)));
    }

    /// The change is made both here and to the file as it now is, which another copy of the game may have written.
    pub(super) fn change_settings(&mut self, change: impl Fn(&mut Settings)) {
        change(&mut self.settings);
        if self.live {
            let mut troubles = Vec::new();
            self.home.settings(&mut troubles, change);
            troubles.iter().for_each(|trouble| self.warn(trouble));
        }
    }

    pub(super) fn change_scores(&mut self, change: impl Fn(&mut Scores)) {
        change(&mut self.scores);
        if self.live {
            let mut troubles = Vec::new();
            let stored = self.home.scores(&mut troubles, change);
            troubles.iter().for_each(|trouble| self.warn(trouble));
            if troubles.is_empty() {
                self.scores = stored;
            }
        }
    }

    /// The usual options for a game, at the strength that the player last chose for it.
    pub(super) fn options_for(&self, game: &str) -> Options {
        let offered =
            |id: &&String| self.pack.games.get(game).is_some_and(|content| content.about.strengths.contains_key(*id));
        Options { strength: self.settings.strengths.get(game).filter(offered).cloned(), ..Options::new(game) }
    }
}
