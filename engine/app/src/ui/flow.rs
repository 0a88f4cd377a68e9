//! Commands, and the ways from one game or screen to another.

use std::path::PathBuf;

use cavein_host::content::Command;
use cavein_host::session::{Mode, Options, Session};
use cavein_host::store::Settings;
use cavein_rules::Message;

use super::App;
use super::cutscene::Cutscene;
use super::dialogs::{Dialog, Purpose};
use super::menus::{Menus, applies};
use super::play::{Intent, Play};
use super::shell::{Next, Request};
use super::title::Title;
use super::workbench::Workbench;

impl App {
    pub(super) fn fulfil_requests(&mut self) {
        while !self.shell.requests.is_empty() {
            self.shell.keep_moving();
            for request in std::mem::take(&mut self.shell.requests) {
                self.fulfil(request);
            }
        }
    }

    fn fulfil(&mut self, request: Request) {
        let shell = &mut self.shell;
        match (request, &mut self.play) {
            (Request::Command(command), _) => self.obey(command),
            (Request::Leave(next), _) => self.leave(next),
            (Request::Proceed(next), play) => {
                play.iter_mut().for_each(|play| play.offered_score = matches!(next, Next::Stay));
                self.proceed(next);
            }
            (Request::Show(dialog), _) => self.dialogs.push(dialog),
            (Request::Scenes(scenes), Some(play)) => {
                self.cutscene = Some(Cutscene::new(&play.session.options().game, scenes))
            }
            (Request::Save(path), Some(play)) => match play.session.save(&path) {
                Ok(()) => shell.tell(&Message::new("chooser.saved").with("file", path.display())),
                Err(trouble) => shell.warn(&trouble),
            },
            (Request::Export(path), Some(play)) => super::workbench::export(&play.session, path, shell),
            (Request::Strength(id), Some(play)) => {
                play.session.set_strength(&id);
                shell.choose_strength(&play.session.options().game, &id);
            }
            (Request::AcceptAid(intent), Some(play)) => {
                play.accepts_aids = true;
                match intent {
                    Intent::Command(command) => self.obey(command),
                    intent => play.intend(intent),
                }
            }
            (Request::Unfinished, play) => {
                let mut games = shell.store(|shell, troubles| shell.home.unfinished(troubles));
                games.retain(|game| !play.as_ref().is_some_and(|play| play.is_kept_in(&game.path)));
                self.dialogs.push(Dialog::unfinished(games));
            }
            (Request::Story, Some(play)) => {
                let content = play.session.content();
                self.cutscene = content.look.opening.clone().map(|scene| Cutscene::new(&content.id, vec![scene]));
            }
            (Request::Begin(session, next), _) => self.switch_to(*session, next),
            (Request::Revised(session, notice), Some(play)) => {
                shell.strings = session.strings().clone();
                play.revise(*session);
                shell.tell(&notice.unwrap_or(Message::new("reload.done")));
            }
            (Request::Undealt(options, why), None) => {
                shell.tell(&why);
                self.awaited = Some((options, self.workbench_open));
            }
            (Request::Undealt(_, why), Some(_)) => shell.warn(&why),
            (Request::Installed(outcome), _) => super::dialogs::finish_installing(shell, *outcome),
            (Request::Tell(message), _) => shell.tell(&message),
            (Request::Warn(message), _) => shell.warn(&message),
            (Request::Restore, Some(play)) => play.session.restore().unwrap_or_else(|refusal| shell.tell(&refusal)),
            (_, None) => {}
        }
    }

    pub(super) fn obey(&mut self, command: Command) {
        let shell = &mut self.shell;
        match command {
            Command::Quit => match self.dialogs.last() {
                // Closing the window a second time must close it, and must not cost the score.
                Some(Dialog::Name(entry)) => {
                    entry.record(shell);
                    self.proceed(Next::Quit);
                }
                _ => self.leave(Next::Quit),
            },
            Command::Open => self.dialogs.push(Dialog::chooser(Purpose::Open, "", shell)),
            Command::Scores => self.dialogs.push(Dialog::scores(shell)),
            Command::Settings => self.dialogs.push(Dialog::settings()),
            Command::Mods => self.dialogs.push(Dialog::Mods),
            Command::Mute => {
                let muted = !shell.settings.muted;
                shell.change_settings(move |settings| settings.muted = muted);
            }
            Command::FullScreen => {
                let full_screen = !shell.settings.full_screen;
                shell.change_settings(move |settings| settings.full_screen = full_screen);
            }
            Command::Faster | Command::Slower => {
                let speed = shell
                    .settings
                    .speed
                    .saturating_add_signed(if command == Command::Faster { 1 } else { -1 })
                    .min(Settings::INSTANT);
                shell.change_settings(move |settings| settings.speed = speed);
                let id = if speed == Settings::INSTANT { "play.instant" } else { "play.speed" };
                shell.tell(&Message::new(id).with("speed", speed + 1).with("fastest", Settings::INSTANT + 1));
            }
            _ => self.obey_in_game(command),
        }
    }

    fn obey_in_game(&mut self, command: Command) {
        let (shell, Some(play)) = (&mut self.shell, &mut self.play) else { return };
        if !applies(command, &play.session) {
            return shell.tell(&Message::new("play.not_here").with("command", shell.command_name(command)));
        }
        if self
            .workbench
            .as_mut()
            .filter(|_| self.workbench_open)
            .is_some_and(|workbench| workbench.obey(command, shell))
        {
            return;
        }
        let opens_workbench = command == Command::Workbench && !self.workbench_open;
        if (command == Command::Save || opens_workbench) && play.must_ask_before_an_aid(shell) {
            return self.dialogs.push(Dialog::Aid(Intent::Command(command)));
        }
        let options = play.session.options();
        let again = if play.lesson.is_some() { shell.options_for(&options.game) } else { options.again() };
        let pinned = self
            .workbench
            .as_ref()
            .filter(|workbench| self.workbench_open && workbench.pins_seed())
            .map(|_| options.seed);
        let again = pinned.into_iter().fold(again, Options::with_seed);
        let in_mode = |mode: Mode| Next::Start(Options { mode: Some(mode), ..again.clone() });
        match command {
            Command::NewGame => self.leave(Next::Start(again)),
            Command::Solitaire => self.leave(in_mode(Mode::Solitaire)),
            Command::TwoPlayers => self.leave(in_mode(Mode::TwoPeople)),
            Command::Rival => self.leave(in_mode(Mode::AgainstComputer)),
            Command::Tutorial => self.leave(Next::Tutorial(again.game)),
            Command::Title => self.leave(Next::Title),
            Command::SetUp => self.dialogs.push(Dialog::set_up(again.as_filed(play.session.content()))),
            Command::Save => self.dialogs.push(Dialog::chooser(
                Purpose::Save,
                &format!("{}-{}", options.game, options.seed.0),
                shell,
            )),
            Command::CopySeed => {
                shell.ctx.copy_text(options.seed.0.to_string());
                shell.tell(&Message::new("play.copied"));
            }
            Command::Help => self.dialogs.push(Dialog::Help),
            Command::Menu => self.menus.open(0),
            Command::Workbench => self.set_workbench(!self.workbench_open),
            Command::Expert => {
                let expert = !shell.settings.expert;
                shell.change_settings(move |settings| settings.expert = expert);
                shell.tell(&Message::new(if expert { "play.expert_on" } else { "play.expert_off" }));
                play.reset_clock();
            }
            _ => play.intend(Intent::Command(command)),
        }
    }

    pub(super) fn set_workbench(&mut self, open: bool) {
        let Some(play) = &mut self.play else { return };
        self.workbench_open = open;
        if open {
            play.session.mark_assisted();
            self.workbench.take_if(|workbench| workbench.game() != play.session.options().game);
            self.workbench.get_or_insert_with(|| Workbench::new(&play.session, &mut self.shell));
        }
    }

    fn leave(&mut self, next: Next) {
        let gives_up = matches!(next, Next::Start(_) | Next::Introduce(_) | Next::Quit | Next::Stay);
        let is_over = self.play.as_ref().is_some_and(|play| play.session.position().turn() == cavein_rules::Turn::Over);
        let standing = self
            .play
            .as_ref()
            .filter(|play| !play.offered_score && (gives_up || is_over))
            .and_then(|play| play.session.standing());
        match standing.filter(|standing| self.shell.scores.qualifies(standing)) {
            Some(standing) => {
                self.cutscene = None;
                self.dialogs = vec![Dialog::name(standing, next, &self.shell)];
            }
            None => self.proceed(next),
        }
    }

    pub(super) fn proceed(&mut self, next: Next) {
        let pack = self.shell.pack.clone();
        let options = match &next {
            Next::Stay => return,
            Next::Title | Next::Quit => {
                self.end_game();
                self.title = Title::new(&mut self.shell);
                self.workbench_open = false;
                self.quit = matches!(next, Next::Quit);
                return;
            }
            Next::Resume(path) | Next::Open(path) => {
                let path = path.clone();
                return self.shell.run_task("task.opening", move |progress| {
                    match Session::resume(pack, &path, progress) {
                        Ok(session) => Request::Begin(Box::new(session), next),
                        Err(trouble) => Request::Warn(trouble),
                    }
                });
            }
            Next::Start(options) | Next::Introduce(options) => Some(options.clone()),
            Next::Tutorial(game) => pack.games.get(game).and_then(|content| Options::for_tutorial(content)),
        };
        let Some(options) = options else { return };
        self.shell.library.set_game(&options.game);
        self.shell.run_task("task.dealing", move |progress| match Session::deal(pack, options.clone(), progress) {
            Ok(session) => Request::Begin(Box::new(session), next),
            Err(why) => Request::Undealt(options, Message::new("set_up.cannot_start").with("cause", why)),
        });
    }

    fn switch_to(&mut self, mut session: Session, next: Next) {
        let content = session.content().clone();
        let game = content.id.clone();
        if matches!(next, Next::Open(_)) {
            session.mark_assisted();
        }
        // A new game that is replaced before its first move passes on the one that it replaced.
        let replaced_before = self.play.as_mut().and_then(|play| play.replaced.take());
        let replaced = self.end_game();
        self.begin(session, !matches!(next, Next::Tutorial(_)));
        let Some(play) = &mut self.play else { return };
        match next {
            Next::Tutorial(_) => {
                play.lesson = Some(0);
                self.shell.change_settings(move |settings| {
                    settings.taught.insert(game.clone());
                });
            }
            // The game now has an automatic save of its own, so two copies that continue it never share a file.
            Next::Resume(path) if play.keep() => drop(std::fs::remove_file(path)),
            Next::Start(_) if !self.workbench_open => {
                if replaced.is_some() {
                    self.shell.tell(&Message::new("play.replaced"));
                }
                play.replaced = replaced.or(replaced_before);
            }
            Next::Introduce(_) if !self.shell.settings.introduced.contains(&game) => {
                self.shell.ask(Request::Story);
                if content.tutorial.is_some() && !self.shell.settings.taught.contains(&game) {
                    self.dialogs.push(Dialog::Welcome);
                }
                self.shell.change_settings(move |settings| {
                    settings.introduced.insert(game.clone());
                });
            }
            _ => {}
        }
    }

    /// Returns where the game was kept, if it was unfinished.
    fn end_game(&mut self) -> Option<PathBuf> {
        let kept = self.play.take().and_then(|play| play.close(&mut self.shell));
        self.cutscene = None;
        self.awaited = None;
        self.menus = Menus::default();
        self.shell.strings = self.shell.pack.strings.clone();
        self.dialogs.clear();
        self.shell.write_what_is_owed();
        kept
    }

    /// A game that is `kept` is saved as it goes.
    pub(super) fn begin(&mut self, mut session: Session, kept: bool) {
        if self.shell.scores.was_helped(&session.table()) {
            session.mark_assisted();
        }
        (self.shell.strings, self.awaited) = (session.strings().clone(), None);
        self.shell.ctx.memory_mut(|memory| memory.stop_text_input());
        self.play = Some(Play::new(session, kept, &self.shell));
        self.set_workbench(self.workbench_open);
    }
}
