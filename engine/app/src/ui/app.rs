//! The whole interface, a frame at a time.

use std::path::PathBuf;

use cavein_host::content::Command;
use cavein_host::session::{Options, Session};
use cavein_host::store::Home;
use cavein_host::{Library, Problem, Reload};
use cavein_rules::{Cell, Message};
use egui::{CentralPanel, Context, Event, Frame, FullOutput, Panel, Pos2, Ui, Vec2};

use super::cutscene::Cutscene;
use super::dialogs::{self, Dialog};
use super::kit::notices;
use super::kit::style::{self, Look};
use super::menus::Menus;
use super::play::{Intent, Play};
use super::scale;
use super::shell::{Next, Request, Shell};
use super::title::Title;
use super::workbench::Workbench;
use crate::platform::Input;

/// After this long untouched, the window is not in use, and everything comes to rest.
const ATTENTION_SECONDS: f64 = 20.0;

const SETTLING_FRAMES: u8 = 4;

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

pub(crate) struct App {
    pub(super) shell: Shell,
    pub(super) title: Title,
    pub(super) play: Option<Play>,
    pub(super) menus: Menus,
    /// The last is on top.
    pub(super) dialogs: Vec<Dialog>,
    pub(super) cutscene: Option<Cutscene>,
    /// Kept while it is closed, for the sake of its undo.
    pub(super) workbench: Option<Workbench>,
    pub(super) workbench_open: bool,
    pub(super) awaited: Option<(Options, bool)>,
    pub(super) quit: bool,
    last_touched: f64,
    /// Frames left for a new dialog to be laid out and take the focus.
    settling: u8,
    /// False until the window exists.
    shown: bool,
}

impl App {
    /// An app that is not `live` has no window: it uses the usual settings and stores nothing.
    pub(crate) fn new(library: Library, home: Home, live: bool, opening: Opening) -> Self {
        let mut shell = Shell::new(library, home, live);
        let title = if matches!(opening, Opening::Game(..)) { Title::default() } else { Title::new(&mut shell) };
        let (menus, dialogs) = (Menus::default(), Vec::new());
        let mut app = Self {
            shell,
            title,
            play: None,
            menus,
            dialogs,
            cutscene: None,
            workbench: None,
            workbench_open: false,
            awaited: None,
            quit: false,
            last_touched: 0.0,
            settling: 0,
            shown: false,
        };
        match opening {
            Opening::Title => {}
            Opening::Game(session, workbench) => {
                app.begin(*session, true);
                app.set_workbench(workbench);
            }
            Opening::Dealing(options, workbench) => {
                app.workbench_open = workbench;
                let strength = options.strength.clone().or(app.shell.options_for(&options.game).strength);
                app.proceed(Next::Start(Options { strength, ..options }));
            }
            Opening::SlowSave(path, workbench) => {
                app.workbench_open = workbench;
                app.proceed(Next::Open(path));
            }
            Opening::WhenMended(options, workbench) => app.awaited = Some((options, workbench)),
        }
        app
    }

    /// Runs a frame that nobody sees, so that its glyphs and pictures are made while the window is still opening.
    pub(crate) fn warmed_up(mut self, size: Vec2) -> (Self, egui::TexturesDelta) {
        let textures = self.frame(Input::new(size, scale(size), 0.0)).textures_delta;
        self.shown = true;
        (self, textures)
    }

    pub(crate) fn context(&self) -> &Context {
        &self.shell.ctx
    }

    /// False for a moment after a dialog opens, so that keys typed ahead reach its field.
    pub(crate) fn is_ready_for_input(&self) -> bool {
        self.settling == 0
    }

    pub(crate) fn has_quit(&self) -> bool {
        self.quit
    }

    pub(crate) fn wants_full_screen(&self) -> bool {
        self.shell.settings.full_screen
    }

    /// Something is still moving, being thought about or being drawn.
    pub(crate) fn is_busy(&self) -> bool {
        self.play.as_ref().is_some_and(Play::is_busy)
            || self.is_working()
            || self.shell.gallery.is_drawing()
            || self.workbench.as_ref().is_some_and(Workbench::is_busy)
    }

    pub(crate) fn state(&self) -> Option<serde_json::Value> {
        Some(self.play.as_ref()?.session.state())
    }

    /// Of the board being played or painted.
    pub(crate) fn cell_centres(&self) -> Vec<(Cell, Pos2)> {
        let painted = self.workbench.as_ref().filter(|_| self.workbench_open).and_then(Workbench::canvas_geometry);
        let geometry = painted.or(self.play.as_ref().and_then(|play| play.geometry));
        geometry
            .into_iter()
            .flat_map(|geometry| geometry.grid.cells().map(move |cell| (cell, geometry.centre(cell))))
            .collect()
    }

    fn problems(&self) -> Vec<Problem> {
        let in_files = self.shell.library.errors().into_iter();
        in_files.chain(self.play.iter().flat_map(|play| play.session.problems())).collect()
    }

    pub(crate) fn frame(&mut self, mut input: Input) -> FullOutput {
        let now = input.raw.time.unwrap_or_default();
        if !input.raw.events.is_empty() {
            self.last_touched = now;
        }
        let shell = &mut self.shell;
        (shell.now, shell.press, shell.shifted) = (now, input.press.take(), input.shifted);
        shell.in_use = shell.live && input.raw.focused && now - self.last_touched < ATTENTION_SECONDS;
        let top_dialog = |app: &Self| app.dialogs.last().map(std::mem::discriminant);
        let dialog_before = top_dialog(self);
        self.take_reload();
        self.route_keys(&mut input);
        if input.closing {
            self.shell.ask(Request::Command(Command::Quit));
        }
        let look = Look::new(&self.shell.pack, self.shell.settings.text_size);
        if std::mem::replace(&mut self.shell.look, look) != look {
            look.apply(&self.shell.ctx);
        }
        let focused = input.raw.focused;
        let output = self.shell.ctx.clone().run_ui(input.raw, |ui| self.show(ui));
        if output.platform_output.events.iter().any(|event| matches!(event, egui::output::OutputEvent::Clicked(_))) {
            self.shell.sound("click");
        }
        let opened = top_dialog(self).is_some_and(|dialog| Some(dialog) != dialog_before);
        self.settling = if opened { SETTLING_FRAMES } else { self.settling.saturating_sub(1) };
        if self.settling > 0 {
            crate::platform::wake();
        }
        self.tend_sound(focused);
        output
    }

    /// Long work may be about to replace the game, which stands still meanwhile.
    fn is_working(&self) -> bool {
        self.dialogs.iter().any(|dialog| matches!(dialog, Dialog::Working(..)))
    }

    fn take_reload(&mut self) {
        if let Some(play) = &self.play {
            self.shell.library.set_game(&play.session.options().game);
        }
        if self.is_working() || self.shell.library.poll() != Some(Reload::Loaded) {
            return;
        }
        let shell = &mut self.shell;
        let earlier = std::mem::replace(&mut shell.pack, shell.library.pack().clone());
        if earlier.fonts != shell.pack.fonts {
            style::set_fonts(&shell.ctx, &shell.pack.fonts);
        }
        shell.sound("notice");
        if let Some(play) = &mut self.play {
            let mut session = play.session_to_revise();
            let pack = shell.pack.clone();
            shell.run_task("task.replaying", move |progress| {
                let notice = session.adopt_with(pack, progress);
                Request::Revised(Box::new(session), notice)
            });
        } else {
            shell.strings = shell.pack.strings.clone();
            shell.tell(&Message::new("reload.done"));
        }
        if let Some((options, workbench)) = self.awaited.clone()
            && shell.pack.games.get(&options.game).is_some_and(|game| game.check_options(&options).is_ok())
        {
            self.workbench_open = workbench;
            self.proceed(Next::Start(options));
        }
        self.fulfil_requests();
        // Freeing a pack takes milliseconds, which the frame that shows the change cannot spare.
        std::thread::spawn(move || drop(earlier));
    }

    /// A game takes the keyboard for itself, unless a dialog is up or something in the workbench has the focus.
    fn route_keys(&mut self, input: &mut Input) {
        let has_focus = self.shell.ctx.memory(|memory| memory.focused().is_some());
        let for_widgets = self.cutscene.is_none()
            && !self.menus.is_open()
            && !self.dialogs.last().is_some_and(Dialog::wants_raw_keys)
            && (self.play.is_none() || !self.dialogs.is_empty() || has_focus);
        if !for_widgets {
            input.raw.events.retain(|event| !matches!(event, Event::Key { .. } | Event::Text(_)));
        }
        let quits = self
            .shell
            .press
            .as_ref()
            .is_some_and(|press| press.control && self.shell.command_for(press) == Some(Command::Quit));
        let is_covered = self.cutscene.is_some() || !self.dialogs.is_empty() || self.menus.is_open();
        if quits && !self.dialogs.last().is_some_and(Dialog::wants_raw_keys) {
            self.shell.press = None;
            return self.obey(Command::Quit);
        } else if is_covered {
            return;
        }
        let Some(press) = self.shell.press.clone() else { return };
        let is_function_key = press.key.as_ref().is_some_and(|key| key.len() > 1 && key.starts_with('F'));
        // A text field in the workbench has its own use for every shortcut but Save.
        let is_shortcut = press.control && (self.play.is_none() || press.is("S"));
        if for_widgets && !is_function_key && !is_shortcut {
            return;
        }
        self.shell.press = None;
        let problems = self.problems();
        match (&mut self.play, self.shell.command_for(&press)) {
            (Some(play), _) if press.is("Escape") && play.is_holding() => play.intend(Intent::Cancel),
            _ if press.is("Escape") && self.shell.notices.dismiss(&problems) => {}
            (_, Some(command)) => self.obey(command),
            (_, None) => {}
        }
    }

    fn show(&mut self, ui: &mut Ui) {
        let ctx = &ui.ctx().clone();
        self.shell.gallery.begin_frame(ctx, !self.shell.live || !self.shown);
        let painting = self.workbench_open && self.workbench.as_ref().is_some_and(Workbench::is_painting);
        let paused = self.cutscene.is_some() || !self.dialogs.is_empty() || self.menus.is_open() || painting;
        let is_working = self.is_working();
        if let Some(play) = self.play.as_mut().filter(|_| !is_working) {
            play.update(&mut self.shell, paused);
        }
        self.fulfil_requests();

        let bare = CentralPanel::default().frame(Frame::NONE);
        let (shell, mut room) = (&mut self.shell, ctx.content_rect());
        match (&mut self.cutscene, &mut self.play) {
            (Some(cutscene), _) => {
                if !bare.show(ui, |ui| cutscene.show(ui, shell)).inner {
                    self.cutscene = None;
                    shell.keep_moving();
                }
            }
            (None, None) => bare.show(ui, |ui| self.title.show(ui, shell)).inner,
            (None, Some(play)) => {
                play.draw_backdrop(ctx, shell);
                let covered = self.menus.is_open();
                let bar = Panel::top("menus")
                    .resizable(false)
                    .exact_size(34.0 * shell.look.zoom)
                    .frame(Frame::NONE.fill(shell.look.panel).inner_margin(egui::vec2(8.0, 0.0)));
                bar.show(ui, |ui| self.menus.show(ui, shell, &play.session));
                let mut workbench = self.workbench.as_mut().filter(|_| self.workbench_open);
                workbench.iter_mut().for_each(|workbench| workbench.show(ui, shell, play));
                room = ui.available_rect_before_wrap();
                bare.show(ui, |ui| match workbench.filter(|workbench| workbench.is_painting()) {
                    Some(workbench) => workbench.show_canvas(ui, shell, covered),
                    None => play.show(ui, shell, covered),
                });
            }
        }
        if self.cutscene.is_none() {
            dialogs::show(&mut self.dialogs, &mut self.shell, self.play.as_ref().map(|play| &play.session));
        }
        let problems = self.problems();
        notices::show(&mut self.shell, &problems, room);
        self.fulfil_requests();
    }

    fn tend_sound(&mut self, focused: bool) {
        let shell = &mut self.shell;
        if shell.live && self.shown && shell.now > 0.0 {
            shell.jukebox.switch_on();
        }
        let ambience =
            self.play.as_ref().map_or(&shell.pack.theme.ambience, |play| &play.session.content().look.ambience);
        shell.jukebox.set_volumes(&shell.settings);
        shell.jukebox.set_ambience(&shell.pack, ambience.as_deref().filter(|_| focused && self.cutscene.is_none()));
    }
}
