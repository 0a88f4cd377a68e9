//! What every screen shares: the content, the player's files, pictures, sound, and this frame's input.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use cavein_host::content::{Command, Strings};
use cavein_host::editing::Writer;
use cavein_host::mods::{Installation, NotInstalled};
use cavein_host::session::{Options, Session};
use cavein_host::store::{Home, Scores, Settings, Shared};
use cavein_host::{Library, Pack, Progress};
use cavein_rules::Message;

use super::dialogs::Dialog;
use super::kit::gallery::Gallery;
use super::kit::job::Job;
use super::kit::jukebox::Jukebox;
use super::kit::notices::Notices;
use super::kit::style::{self, Look};
use super::play::Intent;
use crate::platform::Press;

/// Work that ends within this is simply waited for. Anything longer shows its progress.
const A_MOMENT: Duration = Duration::from_millis(250);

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
    /// The player has agreed to give up the high score for this.
    AcceptAid(Intent),
    /// Lists the unfinished games.
    Unfinished,
    /// Plays the game's opening again.
    Story,
    /// Shows a game that has been dealt or opened for this purpose.
    Begin(Box<Session>, Next),
    /// The game in play, carried over a reload, and what became of it.
    Revised(Box<Session>, Option<Message>),
    /// A game could not be dealt. It starts if a reload mends that, as when the file at fault is left out.
    Undealt(Options, Message),
    Installed(Box<Result<Installation, NotInstalled>>),
    Tell(Message),
    Warn(Message),
}

#[derive(Clone)]
pub(super) enum Next {
    Stay,
    Title,
    Quit,
    /// Leaves the current game for a new one.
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
    /// For the mod that the workbench has saved to.
    pub(super) writer: Option<Writer>,
    /// There is a window. Without one nothing is stored, and nothing is left for a later frame.
    pub(super) live: bool,
    pub(super) settings: Settings,
    pub(super) scores: Scores,
    settings_file: Shared<Settings>,
    scores_file: Shared<Scores>,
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
    pub(super) fn new(library: Library, home: Home, live: bool) -> Self {
        let (ctx, pack) = (egui::Context::default(), library.pack().clone());
        style::set_fonts(&ctx, &pack.fonts);
        let mut shell = Self {
            strings: pack.strings.clone(),
            look: Look::default(),
            settings: Settings::default(),
            scores: Scores::default(),
            settings_file: home.settings(),
            scores_file: home.scores(),
            gallery: Gallery::new(),
            jukebox: Jukebox::new(),
            notices: Notices::default(),
            requests: Vec::new(),
            press: None,
            writer: None,
            shifted: false,
            now: 0.0,
            in_use: live,
            ctx,
            library,
            pack,
            home,
            live,
        };
        shell.settings = shell.store(|shell, troubles| shell.settings_file.sync(troubles));
        shell.reread_scores();
        for slip in shell.settings_file.unknown_names(&shell.settings, &shell.pack) {
            shell.warn(&slip);
        }
        shell
    }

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

    /// Does work that may be long, behind a dialog that can cancel it, and then makes the request that it returns.
    pub(super) fn run_task(&mut self, title: &'static str, work: impl FnOnce(&Progress) -> Request + Send + 'static) {
        let job = Job::start(work);
        self.ask(match job.wait(if self.live { A_MOMENT } else { Duration::MAX }) {
            Some(result) => result.unwrap_or_else(Request::Warn),
            None => Request::Show(Dialog::Working(title, job)),
        });
    }

    /// Empties a slot once its job has ended, and warns if it failed. With no window there is no frame to keep up, so it waits.
    pub(super) fn finish<T: Send + 'static>(&mut self, slot: &mut Option<Job<T>>) -> Option<T> {
        let result = slot.as_ref()?.wait(if self.live { Duration::ZERO } else { Duration::MAX })?;
        *slot = None;
        result.map_err(|failure| self.warn(&failure)).ok()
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
    pub(super) fn change_settings(&mut self, change: impl Fn(&mut Settings) + Send + 'static) {
        change(&mut self.settings);
        self.store(|shell, troubles| drop(shell.settings_file.change(troubles, change)));
    }

    pub(super) fn change_scores(&mut self, change: impl Fn(&mut Scores) + Send + 'static) {
        self.store(|shell, troubles| shell.scores = shell.scores_file.change(troubles, change));
    }

    pub(super) fn reread_scores(&mut self) {
        self.store(|shell, troubles| shell.scores = shell.scores_file.sync(troubles));
    }

    /// Tries again to write whatever a full disk refused.
    pub(super) fn write_what_is_owed(&mut self) {
        if !self.settings_file.is_written() {
            self.store(|shell, troubles| drop(shell.settings_file.sync(troubles)));
        }
        if !self.scores_file.is_written() {
            self.reread_scores();
        }
    }

    /// Does something with the player's files, if there is a window, and warns of any trouble.
    pub(super) fn store<T: Default>(&mut self, work: impl FnOnce(&mut Self, &mut Vec<Message>) -> T) -> T {
        let mut troubles = Vec::new();
        let result = if self.live { work(self, &mut troubles) } else { T::default() };
        troubles.iter().for_each(|trouble| self.warn(trouble));
        result
    }

    /// Remembers the computer's strength for the next game of this kind.
    pub(super) fn choose_strength(&mut self, game: &str, id: &str) {
        let choice = (game.to_owned(), id.to_owned());
        self.change_settings(move |settings| settings.strengths.extend([choice.clone()]));
    }

    /// The usual options for a game, at the strength that the player last chose for it.
    pub(super) fn options_for(&self, game: &str) -> Options {
        let offered =
            |id: &&String| self.pack.games.get(game).is_some_and(|content| content.about.strengths.contains_key(*id));
        Options { strength: self.settings.strengths.get(game).filter(offered).cloned(), ..Options::new(game) }
    }
}
