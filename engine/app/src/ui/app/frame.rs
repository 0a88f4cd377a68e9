//! The whole interface, a frame at a time.

use cavein_host::StandIns;
use cavein_host::content::Command;
use egui::output::OutputEvent;
use egui::{Align2, CentralPanel, FullOutput, Rect, Ui};

use super::state::{App, Startup};
use crate::platform::{self, Application, Input, Status};
use crate::ui::action::Action;
use crate::ui::entries::Record;
use crate::ui::kit::keymap::PendingKey;
use crate::ui::kit::textures::Patience;
use crate::ui::kit::typeset;
use crate::ui::pad::hints;
use crate::ui::play::{Attention, Play};
use crate::ui::workbench::{self, Workbench};
use crate::ui::{dialogs, notices};

/// After this long untouched, the window is not in use, and everything comes to rest.
const ATTENTION_SECONDS: f64 = 20.0;

const SETTLING_FRAMES: u8 = 4;

impl Application for App {
    fn context(&self) -> &egui::Context {
        &self.gfx.ctx
    }

    fn frame(&mut self, mut input: Input) -> FullOutput {
        let now = input.raw.time.unwrap_or_default();
        self.timing.now = now;
        if !input.raw.events.is_empty() {
            self.timing.last_touched = now;
        }
        let top_dialog = |app: &Self| app.dialogs.last().map(std::mem::discriminant);
        let dialog_before = top_dialog(self);
        self.take_reload();
        self.dropped.extend(input.dropped.drain(..));
        self.take_dropped_file();
        self.route_pad(&mut input);
        let mut key = self.route_keys(&mut input);
        if input.closing {
            self.obey(Command::Quit);
        }
        self.gfx.restyle(self.profile.settings.text_size);
        let focused = input.raw.focused;
        let attention = Attention {
            present: !self.gfx.headless && focused && now - self.timing.last_touched < ATTENTION_SECONDS,
            shifted: input.shifted,
            in_menu: self.menus.is_open(),
            is_covered: !self.dialogs.is_empty(),
        };
        let output = self.gfx.ctx.clone().run_ui(input.raw, |ui| self.show(ui, &mut key, attention));
        if output.platform_output.events.iter().any(|event| matches!(event, OutputEvent::Clicked(_))) {
            self.play_sound("click");
        }
        let field = output.platform_output.ime.map(|ime| ime.rect);
        if std::mem::replace(&mut self.pad.field, field).is_some() != field.is_some() && self.gfx.uses_pad {
            platform::wake();
        }
        let opened = top_dialog(self).is_some_and(|dialog| Some(dialog) != dialog_before);
        self.timing.settling = if opened { SETTLING_FRAMES } else { self.timing.settling.saturating_sub(1) };
        if self.timing.settling > 0 {
            platform::wake();
        }
        self.update_audio(focused);
        if self.timing.startup == Startup::FirstFrame {
            self.timing.startup = Startup::Shown;
            // The next frame opens the sound device, which would hold this one up.
            platform::wake();
        }
        output
    }

    fn warm_up(&mut self, input: Input) -> FullOutput {
        self.timing.startup = Startup::WarmingUp;
        let output = self.frame(input);
        self.timing.startup = Startup::FirstFrame;
        output
    }

    /// False for a moment after a dialog opens, so that keys typed ahead reach its field.
    fn is_ready_for_input(&self) -> bool {
        self.timing.settling == 0
    }

    fn wants_full_screen(&self) -> bool {
        self.profile.settings.full_screen
    }

    fn has_quit(&self) -> bool {
        self.quit
    }

    fn status(&self) -> Status {
        let painted = self.open_workbench().and_then(Workbench::canvas_geometry);
        let cells = match painted.or(self.play.as_ref().and_then(Play::geometry)) {
            Some(geometry) => geometry.grid.cells().map(|cell| (cell, geometry.centre(cell))).collect(),
            None => Vec::new(),
        };
        Status { busy: self.is_busy(), cells, game: self.play.as_ref().map(|play| play.session.state()) }
    }
}

impl App {
    /// Something is still moving, being thought about or being drawn.
    pub(super) fn is_busy(&self) -> bool {
        self.play.as_ref().is_some_and(Play::is_busy)
            || self.is_running_task()
            || self.gfx.is_loading_pictures()
            || self.workbench.as_ref().is_some_and(Workbench::is_busy)
    }

    fn show(&mut self, ui: &mut Ui, key: &mut PendingKey, attention: Attention) {
        self.gfx.begin_frame(match self.timing.startup {
            // Asking for them all at once lets both threads draw.
            Startup::WarmingUp => Patience::None,
            Startup::Windowless | Startup::FirstFrame => Patience::Endless,
            Startup::Shown => Patience::Brief,
        });
        self.update_game();
        self.gfx.stand_ins = match &self.play {
            Some(play) => self.gfx.pack.stand_ins(play.session.content(), &play.staging()),
            None => StandIns::default(),
        };

        let (gfx, settings) = (&self.gfx, &self.profile.settings);
        let mut room = gfx.ctx.content_rect();
        let mut actions = if let Some(cutscene) = &mut self.cutscene {
            CentralPanel::no_frame().show(ui, |ui| cutscene.show(ui, gfx, key, settings.reduced_motion)).inner
        } else if self.play.is_none() {
            let record = Record { settings, scores: &self.profile.scores };
            let wants_focus = key.0.is_some() || gfx.uses_pad;
            CentralPanel::no_frame().show(ui, |ui| self.title.show(ui, gfx, &record, wants_focus)).inner
        } else {
            self.show_game(ui, key, attention, &mut room)
        };
        if self.cutscene.is_none() {
            actions.extend(self.show_dialog(key));
        }
        self.perform_all(actions);
        self.show_messages(room);
        self.show_pad();
        typeset::mend_frame(ui.ctx());
    }

    fn update_game(&mut self) {
        if self.is_running_task() {
            return;
        }
        let paused = self.is_covered() || self.open_workbench().is_some_and(Workbench::is_painting);
        let Some(play) = &mut self.play else { return };
        let actions = play.update(&self.gfx, &self.profile.settings, paused);
        let is_quiet = actions.is_empty() && !paused;
        self.note_help_with_daily();
        self.perform_all(actions);
        self.offer_score_at_the_end(is_quiet);
    }

    /// Shrinks `room` to what the menus and the workbench leave.
    fn show_game(&mut self, ui: &mut Ui, key: &mut PendingKey, attention: Attention, room: &mut Rect) -> Vec<Action> {
        let (gfx, settings) = (&self.gfx, &self.profile.settings);
        let Some(play) = &mut self.play else { return Vec::new() };
        play.draw_backdrop(gfx);
        let mut actions = self.menus.show(ui, gfx, key, &play.session, play.shown_stage(), settings);
        if self.pad.has_been_used {
            hints::leave_room(ui, gfx);
        }
        let mut workbench = if self.workbench_open { self.workbench.as_mut() } else { None };
        if let Some(workbench) = &mut workbench {
            let model = workbench::Model {
                session: &play.session,
                last_speech: play.last_speech(),
                library: &self.library,
                settings,
            };
            actions.extend(workbench.show(ui, gfx, key, &model));
        }
        *room = ui.available_rect_before_wrap();
        let centre = CentralPanel::no_frame().show(ui, |ui| match workbench {
            Some(workbench) if workbench.is_painting() => workbench.show_canvas(ui, gfx, settings, attention.in_menu),
            _ => play.show(ui, gfx, settings, attention),
        });
        actions.extend(centre.inner);
        actions
    }

    fn show_dialog(&mut self, key: &mut PendingKey) -> Vec<Action> {
        let model = dialogs::Model {
            session: self.play.as_ref().map(|play| &play.session),
            settings: &self.profile.settings,
            scores: &self.profile.scores,
            home: &self.profile.home,
            language: self.library.sources().language.as_deref(),
            has_audio: !self.audio.has_no_device(),
        };
        dialogs::show(&mut self.dialogs, &self.gfx, key, &model)
    }

    /// The notices and the panel of problems, over everything else.
    fn show_messages(&mut self, room: Rect) {
        for trouble in std::mem::take(&mut self.profile.troubles) {
            self.warn(&trouble);
        }
        let problems = self.problems();
        let mut actions = if self.play.is_none() && self.dialogs.is_empty() {
            // The title screen's buttons are all at its foot, and its Mods button may be the way to mend things.
            let beside_notices = room.with_max_x(room.right() - notices::COLUMN_WIDTH);
            self.problems_panel.show(&self.gfx, &problems, beside_notices, Align2::LEFT_TOP)
        } else {
            self.problems_panel.show(&self.gfx, &problems, room, Align2::LEFT_BOTTOM)
        };
        actions.extend(self.notices.show(&self.gfx, room));
        self.perform_all(actions);
    }

    fn update_audio(&mut self, focused: bool) {
        if self.timing.startup == Startup::Shown {
            self.audio.open_device();
        }
        let ambience = match &self.play {
            _ if !focused || self.cutscene.is_some() => None,
            Some(play) => play.staging().look.ambience.or(play.session.content().look.ambience.clone()),
            None => self.gfx.pack.theme.ambience.clone(),
        };
        let music = match &self.play {
            Some(play) => play.staging().look.music.or(play.session.content().look.music.clone()),
            None => self.gfx.pack.theme.music.clone(),
        };
        self.gfx.is_recording_playing = self.audio.is_playing_recording();
        self.audio.set_volumes(&self.profile.settings);
        self.audio.set_ambience(&self.gfx.pack, ambience.as_deref());
        self.audio.set_music(&self.gfx.pack, music.as_deref(), focused);
    }
}
