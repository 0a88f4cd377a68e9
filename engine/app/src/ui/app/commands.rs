//! The commands that keys, menus and buttons give.

use cavein_host::content::Command;
use cavein_host::session::{Mode, Options};
use cavein_host::store::Settings;
use cavein_rules::Message;

use super::state::App;
use crate::ui::action::{Aid, Destination, FilePurpose};
use crate::ui::dialogs::{Dialog, SetUp, SettingsDialog, SettingsTab};
use crate::ui::games::{applies, usual_options};
use crate::ui::menus::Menu;
use crate::ui::play::{Intent, Play, Purpose};
use crate::ui::workbench::Workbench;

impl App {
    pub(super) fn obey(&mut self, command: Command) {
        match command {
            Command::Quit => {
                // Closing the window a second time must close it, and must not cost the score.
                if let Some(Dialog::Name(entry)) = self.dialogs.last() {
                    self.perform(entry.record());
                    self.go(Destination::Quit);
                } else {
                    self.leave(Destination::Quit);
                }
            }
            Command::Open => self.choose_file(FilePurpose::Open),
            Command::Scores => {
                // Another copy of the game may have set a score since they were last read.
                self.profile.reread_scores();
                self.dialogs.push(Dialog::Scores);
            }
            Command::Settings => self.dialogs.push(Dialog::Settings(SettingsDialog::new(SettingsTab::General))),
            Command::Mods => self.dialogs.push(Dialog::Mods),
            Command::Mute => {
                let muted = !self.profile.settings.muted;
                self.profile.change_settings(move |settings| settings.muted = muted);
            }
            Command::FullScreen => {
                let full_screen = !self.profile.settings.full_screen;
                self.profile.change_settings(move |settings| settings.full_screen = full_screen);
            }
            Command::Faster => self.change_speed(1),
            Command::Slower => self.change_speed(-1),
            _ => self.obey_in_game(command),
        }
    }

    fn change_speed(&mut self, step: i8) {
        let speed = self.profile.settings.speed.saturating_add_signed(step).min(Settings::INSTANT);
        self.profile.change_settings(move |settings| settings.speed = speed);
        let id = if speed == Settings::INSTANT { "play.instant" } else { "play.speed" };
        self.notify(&Message::new(id).with("speed", speed + 1).with("fastest", Settings::INSTANT + 1));
    }

    fn obey_in_game(&mut self, command: Command) {
        let Some(play) = &self.play else { return };
        if !applies(command, &play.session) {
            return self.notify(&Message::new("play.not_here").with("command", self.gfx.command_name(command)));
        }
        if self.workbench_open
            && let Some(workbench) = &mut self.workbench
            && let Some(actions) = workbench.obey(command, &self.gfx, &self.profile.settings)
        {
            return self.perform_all(actions);
        }
        let opens_workbench = command == Command::Workbench && !self.workbench_open;
        if (command == Command::Save || opens_workbench) && play.must_ask_before_an_aid() {
            return self.dialogs.push(Dialog::Aid(Aid::Command(command)));
        }
        let again = self.options_for_another(play);
        let Some(play) = &mut self.play else { return };
        let in_mode = |mode: Mode| Destination::Start(Options { mode: Some(mode), seats: None, ..again.clone() });
        match command {
            Command::NewGame => self.leave(Destination::Start(again)),
            Command::Solitaire => self.leave(in_mode(Mode::Solitaire)),
            Command::TwoPlayers => self.leave(in_mode(Mode::TwoPeople)),
            Command::Rival => self.leave(in_mode(Mode::AgainstComputer)),
            Command::Tutorial => self.leave(Destination::Tutorial(again.game)),
            Command::Title => self.leave(Destination::Title),
            Command::SetUp => self.dialogs.push(Dialog::SetUp(SetUp::new(again.as_filed(play.session.content())))),
            Command::Levels => self.dialogs.push(Dialog::Levels(again.game)),
            Command::Save => self.choose_file(FilePurpose::Save),
            Command::CopySeed => {
                self.gfx.ctx.copy_text(play.session.options().seed.0.to_string());
                self.notify(&Message::new("play.copied"));
            }
            Command::CopyResult => {
                self.gfx.ctx.copy_text(super::share::result_text(&self.gfx, &play.session, &self.profile.scores));
                self.notify(&Message::new("share.copied"));
            }
            Command::Help => self.dialogs.push(Dialog::Help),
            Command::Menu => self.menus.open(Menu::File),
            Command::Workbench => self.set_workbench(!self.workbench_open),
            Command::Expert => {
                play.reset_clock();
                let expert = !self.profile.settings.expert;
                self.profile.change_settings(move |settings| settings.expert = expert);
                self.notify(&Message::new(if expert { "play.expert_on" } else { "play.expert_off" }));
            }
            _ => play.intend(Intent::Command(command)),
        }
    }

    /// What New Game would start.
    fn options_for_another(&self, play: &Play) -> Options {
        let current = play.session.options();
        let again = match play.purpose {
            Purpose::Tutorial(_) => usual_options(&self.gfx.pack, &self.profile.settings, &current.game),
            Purpose::Game | Purpose::Film => current.again(),
        };
        if self.open_workbench().is_some_and(Workbench::pins_seed) { again.with_seed(current.seed) } else { again }
    }

    pub(super) fn set_workbench(&mut self, open: bool) {
        let Some(play) = &mut self.play else { return };
        self.workbench_open = open;
        if !open {
            return;
        }
        play.session.mark_assisted();
        if self.workbench.as_ref().is_none_or(|workbench| workbench.game() != play.session.options().game) {
            let (workbench, actions) = Workbench::open(&play.session, self.profile.storage());
            self.workbench = Some(workbench);
            self.perform_all(actions);
        }
    }
}
