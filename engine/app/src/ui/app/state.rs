//! Everything that the interface holds.

use std::collections::VecDeque;
use std::path::PathBuf;

use cavein_host::Library;
use cavein_host::session::Options;
use cavein_host::store::Home;
use cavein_rules::Message;

use super::gamepad::PadState;
use super::profile::Profile;
use crate::ui::cutscene::Cutscene;
use crate::ui::dialogs::Dialog;
use crate::ui::kit::audio::Audio;
use crate::ui::kit::gfx::Gfx;
use crate::ui::menus::MenuBar;
use crate::ui::notices::Notices;
use crate::ui::play::Play;
use crate::ui::problems::{Problems, ProblemsPanel};
use crate::ui::title::Title;
use crate::ui::workbench::Workbench;

pub(crate) struct App {
    pub(super) library: Library,
    pub(super) profile: Profile,
    pub(super) gfx: Gfx,
    pub(super) audio: Audio,

    pub(super) title: Title,
    pub(super) play: Option<Play>,
    pub(super) menus: MenuBar,
    /// The last is on top.
    pub(super) dialogs: Vec<Dialog>,
    pub(super) cutscene: Option<Cutscene>,
    /// Kept while it is closed, for the sake of its undo.
    pub(super) workbench: Option<Workbench>,
    pub(super) workbench_open: bool,
    pub(super) notices: Notices,
    pub(super) problems_panel: ProblemsPanel,
    pub(super) pad: PadState,

    /// Files dropped on the window, which are taken one at a time.
    pub(super) dropped: VecDeque<PathBuf>,
    pub(super) awaited: Option<AwaitedGame>,
    pub(super) score_prompt: ScorePrompt,
    pub(super) timing: Timing,
    pub(super) quit: bool,
}

/// A game that will start as soon as the files allow it.
#[derive(Clone)]
pub(super) struct AwaitedGame {
    pub(super) options: Options,
    pub(super) with_workbench: bool,
}

/// How far the current game has come towards its high score.
#[derive(Default)]
pub(super) struct ScorePrompt {
    /// The game has ended, and everything that follows has been shown.
    pub(super) game_ended: bool,
    /// The score has been recorded or declined.
    pub(super) answered: bool,
}

#[derive(Default)]
pub(super) struct Timing {
    /// Seconds since the window opened.
    pub(super) now: f64,
    pub(super) last_touched: f64,
    /// Frames left for a new dialog to be laid out and take the focus.
    pub(super) settling: u8,
    pub(super) startup: Startup,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Startup {
    #[default]
    Windowless,
    /// The frame that nobody sees.
    WarmingUp,
    FirstFrame,
    Shown,
}

impl App {
    /// A `headless` app has no window: it uses the usual settings and stores nothing.
    pub(super) fn new(library: Library, home: Home, headless: bool) -> Self {
        Self {
            profile: if headless { Profile::temporary(home) } else { Profile::load(home, library.pack()) },
            gfx: Gfx::new(library.pack().clone(), headless),
            audio: Audio::new(),
            library,
            title: Title::default(),
            play: None,
            menus: MenuBar::default(),
            dialogs: Vec::new(),
            cutscene: None,
            workbench: None,
            workbench_open: false,
            notices: Notices::default(),
            problems_panel: ProblemsPanel::default(),
            pad: PadState::default(),
            dropped: VecDeque::new(),
            awaited: None,
            score_prompt: ScorePrompt::default(),
            timing: Timing::default(),
            quit: false,
        }
    }

    pub(super) fn notify(&mut self, message: &Message) {
        self.notices.notify(self.gfx.say(message), self.timing.now);
    }

    pub(super) fn warn(&mut self, message: &Message) {
        self.notices.warn(self.gfx.say(message), self.timing.now);
    }

    pub(super) fn play_sound(&self, id: &str) {
        self.audio.play_effect(&self.gfx.pack, id);
    }

    pub(super) fn open_workbench(&self) -> Option<&Workbench> {
        if self.workbench_open { self.workbench.as_ref() } else { None }
    }

    /// Something lies over the screen, and has the keyboard.
    pub(super) fn is_covered(&self) -> bool {
        self.cutscene.is_some() || !self.dialogs.is_empty() || self.menus.is_open()
    }

    pub(super) fn problems(&self) -> Problems {
        let mut list = self.library.errors();
        let left_out = !list.is_empty() && !self.library.is_held_back();
        if let Some(play) = &self.play {
            list.extend(play.session.problems());
        }
        Problems { list, left_out }
    }

    pub(super) fn shows_warnings(&self) -> bool {
        self.notices.has_warnings() || self.problems_panel.is_showing(&self.problems())
    }

    pub(super) fn dismiss_warnings(&mut self) {
        self.notices.dismiss_warnings();
        self.problems_panel.hide(self.problems());
    }
}
