//! The ways from one game or screen to another.

use std::path::PathBuf;

use cavein_host::Library;
use cavein_host::session::{Options, Session, Standing};
use cavein_host::store::{Autosave, Home};
use cavein_rules::{Message, Turn};

use super::state::{App, AwaitedGame, ScorePrompt};
use crate::platform;
use crate::ui::action::{Action, Destination, TaskResult};
use crate::ui::dialogs::{Dialog, NameEntry};
use crate::ui::games::usual_options;
use crate::ui::menus::MenuBar;
use crate::ui::play::{Play, Purpose};
use crate::ui::title::Title;

/// What the window shows first.
pub(crate) enum Opening {
    Title,
    /// With whether the workbench is open.
    Game(Box<Session>, bool),
    /// A game that takes a while to deal.
    Dealing(Options, bool),
    /// A save that takes a while to open.
    SlowSave(PathBuf, bool),
    /// A game that will start as soon as the files allow it.
    WhenMended(Options, bool),
}

impl App {
    pub(crate) fn open(library: Library, home: Home, opening: Opening) -> Self {
        let mut app = Self::new(library, home, false);
        if !matches!(opening, Opening::Game(..)) {
            app.title = Title::new(app.profile.unfinished_games());
        }
        match opening {
            Opening::Title => {}
            Opening::Game(mut session, workbench) => {
                app.introduce_player(&mut session);
                app.workbench_open = workbench;
                app.begin(*session, Purpose::Game);
            }
            Opening::Dealing(mut options, workbench) => {
                app.workbench_open = workbench;
                if options.strength.is_none() {
                    options.strength = usual_options(&app.gfx.pack, &app.profile.settings, &options.game).strength;
                }
                app.go(Destination::Start(options));
            }
            Opening::SlowSave(path, workbench) => {
                app.workbench_open = workbench;
                app.go(Destination::Open(path));
            }
            Opening::WhenMended(options, with_workbench) => app.awaited = Some(AwaitedGame { options, with_workbench }),
        }
        app
    }

    /// Goes somewhere, first offering the current game a high score if it has earned one.
    pub(super) fn leave(&mut self, destination: Destination) {
        if let Some(standing) = self.score_to_offer(&destination) {
            self.cutscene = None;
            let name = self.profile.settings.name.clone();
            self.dialogs = vec![Dialog::Name(NameEntry { standing, name, then: destination })];
        } else {
            self.go(destination);
        }
    }

    fn score_to_offer(&self, destination: &Destination) -> Option<Standing> {
        use Destination::{Introduce, Quit, Start, Stay};
        let session = &self.play.as_ref()?.session;
        let gives_up = matches!(destination, Start(_) | Introduce(_) | Quit | Stay);
        if self.score_prompt.answered || !gives_up && session.position().turn() != Turn::Over {
            return None;
        }
        session.standing().filter(|standing| self.profile.scores.qualifies(standing))
    }

    /// It waits until the ending has been shown, and for a frame that is otherwise `quiet`.
    pub(super) fn offer_score_at_the_end(&mut self, quiet: bool) {
        let Some(play) = &self.play else { return };
        if play.session.position().turn() != Turn::Over {
            self.score_prompt.game_ended = false;
        } else if quiet && play.is_at_rest() && !self.score_prompt.game_ended && !self.gfx.headless {
            self.score_prompt.game_ended = true;
            self.perform(Action::Leave(Destination::Stay));
        }
    }

    pub(super) fn go(&mut self, destination: Destination) {
        match &destination {
            Destination::Stay => {}
            Destination::Title | Destination::Quit => {
                self.end_game();
                self.title = Title::new(self.profile.unfinished_games());
                self.workbench_open = false;
                self.quit = matches!(destination, Destination::Quit);
            }
            Destination::Resume(path) | Destination::Open(path) => {
                let (pack, path) = (self.gfx.pack.clone(), path.clone());
                self.run_task("task.opening", move |progress| match Session::resume(pack, &path, progress) {
                    Ok(session) => TaskResult::Ready(session, destination),
                    Err(trouble) => TaskResult::Failed(trouble),
                });
            }
            Destination::Start(options) | Destination::Introduce(options) => self.deal(options.clone(), destination),
            Destination::Line(occasion) => {
                let (pack, occasion) = (self.gfx.pack.clone(), occasion.clone());
                self.run_task("task.dealing", move |progress| match occasion.session(pack, progress) {
                    Ok(session) => TaskResult::Ready(session, destination),
                    Err(why) => TaskResult::Failed(Message::new("set_up.cannot_start").with("cause", why)),
                });
            }
            Destination::Tutorial(game) => {
                if let Some(options) = self.gfx.pack.games.get(game).and_then(|content| Options::for_tutorial(content))
                {
                    self.deal(options, destination);
                }
            }
        }
    }

    fn deal(&mut self, options: Options, destination: Destination) {
        let pack = self.gfx.pack.clone();
        self.library.set_game(&options.game);
        self.run_task("task.dealing", move |progress| match Session::deal(pack, options.clone(), progress) {
            Ok(session) => TaskResult::Ready(session, destination),
            Err(why) => TaskResult::NotDealt(options, Message::new("set_up.cannot_start").with("cause", why)),
        });
    }

    /// Shows a game that has been dealt or opened.
    pub(super) fn arrive(&mut self, mut session: Session, destination: Destination) {
        let game = session.content().id.clone();
        let has_tutorial = session.content().tutorial.is_some();
        if matches!(destination, Destination::Open(_)) {
            session.mark_assisted();
        }
        // A new game that is replaced before its first move passes on the one that it replaced.
        let replaced_before = self.play.as_mut().and_then(|play| play.replaced.take());
        let replaced = self.end_game();
        let is_tutorial = matches!(destination, Destination::Tutorial(_));
        if !matches!(destination, Destination::Line(_) | Destination::Tutorial(_)) {
            self.introduce_player(&mut session);
        }
        self.begin(session, if is_tutorial { Purpose::Tutorial(0) } else { Purpose::Game });
        let Some(play) = &mut self.play else { return };
        match destination {
            Destination::Tutorial(_) => self.profile.change_settings(move |settings| {
                settings.taught.insert(game.clone());
            }),
            // The game now has an automatic save of its own, so two copies that continue it never share a file.
            Destination::Resume(path) if play.save_now() => {
                let _ = std::fs::remove_file(path);
            }
            Destination::Start(_) if !self.workbench_open => {
                play.replaced = replaced.clone().or(replaced_before);
                if replaced.is_some() {
                    self.notify(&Message::new("play.replaced"));
                }
            }
            Destination::Introduce(_) if !self.profile.settings.introduced.contains(&game) => {
                self.perform(Action::PlayStory);
                if has_tutorial && !self.profile.settings.taught.contains(&game) {
                    self.dialogs.push(Dialog::Welcome);
                }
                self.profile.change_settings(move |settings| {
                    settings.introduced.insert(game.clone());
                });
            }
            _ => {}
        }
    }

    fn introduce_player(&mut self, session: &mut Session) {
        let memory = self.profile.memory(&session.options().game);
        session.meet(&self.profile.settings.name, memory);
    }

    /// Returns where the game was kept, if it was unfinished.
    fn end_game(&mut self) -> Option<PathBuf> {
        let mut kept = None;
        if let Some(play) = self.play.take() {
            match play.close() {
                Ok(path) => kept = path,
                Err(trouble) => self.warn(&trouble),
            }
        }
        self.perform(Action::Hush);
        self.cutscene = None;
        self.awaited = None;
        self.menus = MenuBar::default();
        self.gfx.strings = self.gfx.pack.strings.clone();
        self.dialogs.clear();
        self.profile.retry_writes();
        kept
    }

    pub(super) fn begin(&mut self, mut session: Session, purpose: Purpose) {
        if self.profile.scores.was_helped(&session.table()) {
            session.mark_assisted();
        }
        self.gfx.strings = session.strings().clone();
        self.gfx.ctx.memory_mut(|memory| memory.stop_text_input());
        self.awaited = None;
        self.score_prompt = ScorePrompt::default();
        let autosave = match self.profile.storage() {
            Some(home) if purpose == Purpose::Game => Some(Autosave::new(home, platform::wake)),
            _ => None,
        };
        self.play = Some(Play::new(session, purpose, autosave));
        self.set_workbench(self.workbench_open);
    }
}
