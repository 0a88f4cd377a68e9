//! The designer's workbench, beside the running game. It only writes the mod's TOML; changes come back by hot reload.

mod campaign;
mod chart;
mod conflict;
mod console;
mod context;
mod dialogue;
mod editor;
mod form;
mod knobs;
mod level_list;
mod line_editor;
mod line_list;
mod open_mod;
mod surveyor;
mod thumbnail;
mod timeline;
mod tuning;

use cavein_host::Library;
use cavein_host::content::Command;
use cavein_host::editing::Writer;
use cavein_host::session::{Session, Speech};
use cavein_host::store::{Home, Settings};
use context::Context;
use editor::{Editor, Source};
use egui::{Panel, Rect, Sense, TextStyle, Ui, Vec2, vec2};

use crate::ui::action::Action;
use crate::ui::board::Geometry;
use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::keymap::PendingKey;
use crate::ui::kit::widgets::scrolling;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tab {
    Level,
    Levels,
    Campaign,
    Tuning,
    Timeline,
    Dialogue,
    Lines,
    Console,
}

const TABS: [(Tab, &str); 8] = [
    (Tab::Level, "bench.tab.level"),
    (Tab::Levels, "bench.tab.levels"),
    (Tab::Campaign, "bench.tab.campaign"),
    (Tab::Tuning, "bench.tab.tuning"),
    (Tab::Timeline, "bench.tab.timeline"),
    (Tab::Dialogue, "bench.tab.dialogue"),
    (Tab::Lines, "bench.tab.lines"),
    (Tab::Console, "bench.tab.console"),
];

/// What the workbench may read.
pub(super) struct Model<'a> {
    pub(super) session: &'a Session,
    pub(super) last_speech: Option<&'a Speech>,
    pub(super) library: &'a Library,
    pub(super) settings: &'a Settings,
}

pub(super) struct Workbench {
    game: String,
    pub(super) tab: Tab,
    writer: Option<Writer>,
    /// None for a game whose mod is gone.
    editor: Option<Editor>,
    surveyor: surveyor::Surveyor,
    levels: level_list::LevelList,
    campaign: campaign::Campaign,
    tuning: tuning::Tuning,
    dialogue: dialogue::Inspector,
    lines: line_list::LineList,
    console: console::Console,
    /// The keyboard has been sent here, and the tabs should take it.
    wants_focus: bool,
}

impl Workbench {
    /// Unsaved painting is kept in `home`, and any that was left there is taken up.
    pub(super) fn open(session: &Session, home: Option<&Home>) -> (Self, Vec<Action>) {
        let mut actions = Vec::new();
        let mut editor = Editor::new(session, home);
        if let Some(editor) = &mut editor {
            editor.document.recover_draft(None, &mut actions);
        }
        let workbench = Self {
            game: session.options().game.clone(),
            tab: if editor.is_some() { Tab::Level } else { Tab::Timeline },
            writer: None,
            editor,
            surveyor: Default::default(),
            levels: Default::default(),
            campaign: Default::default(),
            tuning: Default::default(),
            dialogue: Default::default(),
            lines: Default::default(),
            console: Default::default(),
            wants_focus: false,
        };
        (workbench, actions)
    }

    pub(super) fn game(&self) -> &str {
        &self.game
    }

    pub(super) fn pins_seed(&self) -> bool {
        self.tuning.pinned
    }

    /// The editor, while its canvas is shown in place of the game.
    fn painting(&self) -> Option<&Editor> {
        self.editor.as_ref().filter(|editor| matches!(self.tab, Tab::Level | Tab::Levels) && !editor.playtesting)
    }

    pub(super) fn is_painting(&self) -> bool {
        self.painting().is_some()
    }

    pub(super) fn is_busy(&self) -> bool {
        self.painting().is_some_and(Editor::is_busy)
            || self.tab == Tab::Levels && self.surveyor.is_busy()
            || self.tuning.is_busy()
            || self.tab == Tab::Lines && self.lines.is_busy()
    }

    pub(super) fn canvas_geometry(&self) -> Option<Geometry> {
        self.painting()?.geometry
    }

    /// `None` if the command is not the workbench's to obey.
    pub(super) fn obey(&mut self, command: Command, gfx: &Gfx, settings: &Settings) -> Option<Vec<Action>> {
        self.wants_focus = command == Command::Panel || self.is_painting() && command == Command::NextTarget;
        if self.wants_focus {
            return Some(Vec::new());
        }
        if !self.is_painting() {
            return None;
        }
        let mut cx = Context::new(gfx, settings, self.writer.as_mut());
        self.editor.as_mut()?.obey(command, &mut cx).then_some(cx.actions)
    }

    pub(super) fn show(&mut self, ui: &mut Ui, gfx: &Gfx, key: &mut PendingKey, model: &Model) -> Vec<Action> {
        let folder = open_mod::folder(model.library.sources(), &gfx.pack);
        if self.writer.as_ref().map(Writer::folder) != folder.as_deref() {
            self.writer = folder.as_deref().map(Writer::new);
        }
        let mut cx = Context::new(gfx, model.settings, self.writer.as_mut());
        // With no window every job is waited for, so this one is begun only where it shows.
        if !gfx.headless || self.tab == Tab::Levels {
            self.surveyor.update(&self.game, gfx, &mut cx.actions);
        }
        if let Some(editor) = &mut self.editor {
            editor.is_in_hand = self.tab == Tab::Level;
            if self.tab == Tab::Levels {
                editor.follow_files(model.session, &mut cx);
            }
        }
        let width = (400.0 * gfx.style.zoom).min(gfx.ctx.content_rect().width() / 2.0);
        let frame = gfx.style.solid_frame().corner_radius(0).inner_margin(8);
        Panel::right("workbench").exact_size(width).resizable(false).frame(frame).show(ui, |ui| {
            let style = ui.style_mut();
            style.text_styles.insert(TextStyle::Body, gfx.style.body(17.0));
            style.text_styles.insert(TextStyle::Button, gfx.style.body(17.0));
            style.spacing.item_spacing = vec2(6.0, 6.0);
            style.spacing.interact_size.y = 24.0;
            // An invisible first stop, from which Tab goes on to the tabs.
            let way_in = ui.scope_id().with("way in");
            if self.wants_focus {
                self.wants_focus = false;
                ui.memory_mut(|memory| memory.request_focus(way_in));
            }
            ui.interact(Rect::from_min_size(ui.cursor().min, Vec2::ZERO), way_in, Sense::focusable_noninteractive());
            if let Some(tab) = gfx.options(ui, &TABS, Some(self.tab)) {
                self.tab = tab;
            }
            open_mod::show(ui, gfx, folder.as_deref(), &mut cx.actions);
            ui.separator();
            let survey = &self.surveyor.survey;
            // These two keep their buttons in sight, and scroll only what is below them.
            match (self.tab, &mut self.editor) {
                (Tab::Level, Some(editor)) => return editor.show_panel(ui, &mut cx, model.session, survey),
                (Tab::Levels, Some(editor)) => return self.levels.show(ui, &mut cx, editor, model.session, survey),
                _ => {}
            }
            scrolling(ui, ui.available_height(), |ui| match (self.tab, &mut self.editor) {
                (Tab::Level | Tab::Levels, _) => gfx.note(ui, gfx.text("bench.mod_gone")),
                (Tab::Campaign, _) => self.campaign.show(ui, &mut cx, model.session.content()),
                (Tab::Tuning, editor) => {
                    if let Some(id) = self.tuning.show(ui, &mut cx, model.session, model.library.errors())
                        && editor
                            .as_mut()
                            .is_some_and(|editor| editor.begin_from(Source::Layout(id), &mut cx, model.session))
                    {
                        cx.tab = Some(Tab::Level);
                    }
                }
                (Tab::Timeline, _) => timeline::show(ui, gfx, model.session.timeline(), &mut cx.actions),
                (Tab::Dialogue, _) => {
                    let language = model.library.sources().language.as_deref();
                    self.dialogue.show(ui, &mut cx, model.session.content(), model.last_speech, language);
                }
                (Tab::Lines, _) => self.lines.show(ui, &mut cx, model.session),
                (Tab::Console, _) => self.console.show(ui, gfx, key, model.session),
            });
        });
        if let Some(tab) = cx.tab {
            self.tab = tab;
            gfx.redraw();
        }
        cx.actions
    }

    /// The folder of the mod that it saves to.
    pub(super) fn folder(&self) -> Option<&std::path::Path> {
        self.writer.as_ref().map(Writer::folder)
    }

    /// `in_menu` means that a menu is open, and the click that closes it must not paint.
    pub(super) fn show_canvas(&mut self, ui: &mut Ui, gfx: &Gfx, settings: &Settings, in_menu: bool) -> Vec<Action> {
        let mut cx = Context::new(gfx, settings, self.writer.as_mut());
        if let Some(editor) = &mut self.editor {
            editor.show_canvas(ui, &mut cx, in_menu);
        }
        cx.actions
    }
}

/// Gives something that comes and goes a room of fixed height, so that nothing below it moves.
fn slot(ui: &mut Ui, height: f32, contents: impl FnOnce(&mut Ui)) {
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let mut inner = ui.new_child(egui::UiBuilder::new().max_rect(area));
    inner.shrink_clip_rect(area);
    contents(&mut inner);
}
