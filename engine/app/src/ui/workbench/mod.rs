//! The designer's workbench, beside the running game. It only writes the mod's TOML; changes come back by hot reload.

mod appraisal;
mod console;
mod dialogue;
mod editor;
mod editor_panel;
mod timeline;
mod tuning;

use std::path::PathBuf;

use cavein_host::content::Command;
use cavein_host::editing::{Change, Refusal, Writer};
use cavein_host::mods::{self, Template};
use cavein_host::session::Session;
use cavein_rules::Message;
use egui::{Panel, Ui};
pub(super) use timeline::export;

use super::board::Geometry;
use super::kit::widgets::scrolling;
use super::play::Play;
use super::shell::Shell;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tab {
    Level,
    Tuning,
    Timeline,
    Dialogue,
    Console,
}

const TABS: [(Tab, &str); 5] = [
    (Tab::Level, "bench.tab.level"),
    (Tab::Tuning, "bench.tab.tuning"),
    (Tab::Timeline, "bench.tab.timeline"),
    (Tab::Dialogue, "bench.tab.dialogue"),
    (Tab::Console, "bench.tab.console"),
];

pub(super) struct Workbench {
    game: String,
    pub(super) tab: Tab,
    /// None for a game whose mod is gone.
    editor: Option<editor::Editor>,
    tuning: tuning::Tuning,

    dialogue: dialogue::Inspector,
    console: console::Prompt,
    /// The keyboard has been sent here, and the tabs should take it.
    summoned: bool,
}

impl Workbench {
    pub(super) fn new(session: &Session, shell: &mut Shell) -> Self {
        let editor = editor::Editor::new(session, shell);
        Self {
            game: session.options().game.clone(),
            tab: if editor.is_some() { Tab::Level } else { Tab::Timeline },
            editor,
            tuning: Default::default(),

            dialogue: Default::default(),
            console: Default::default(),
            summoned: false,
        }
    }

    pub(super) fn game(&self) -> &str {
        &self.game
    }

    pub(super) fn pins_seed(&self) -> bool {
        self.tuning.pinned
    }

    /// The canvas is shown in place of the game.
    pub(super) fn is_painting(&self) -> bool {
        self.tab == Tab::Level && self.editor.as_ref().is_some_and(|editor| !editor.playtesting)
    }

    pub(super) fn is_busy(&self) -> bool {
        self.editor.as_ref().is_some_and(|editor| editor.appraisal.is_busy() && self.is_painting())
            || self.tuning.is_busy()
    }

    pub(super) fn canvas_geometry(&self) -> Option<Geometry> {
        self.editor.as_ref().filter(|_| self.is_painting())?.geometry
    }

    /// True if the command was the workbench's to obey.
    pub(super) fn obey(&mut self, command: Command, shell: &mut Shell) -> bool {
        let painting = self.is_painting();
        self.summoned = command == Command::Panel || painting && command == Command::NextTarget;
        self.summoned || self.editor.as_mut().filter(|_| painting).is_some_and(|editor| editor.obey(command, shell))
    }

    pub(super) fn show(&mut self, ui: &mut Ui, shell: &mut Shell, play: &mut Play) {
        let ctx = &ui.ctx().clone();
        let width = (400.0 * shell.look.zoom).min(ctx.content_rect().width() / 2.0);
        let frame = shell.look.solid_frame().corner_radius(0).inner_margin(8);
        let folder = open_mod(shell);
        if shell.writer.as_ref().map(Writer::folder) != folder.as_deref() {
            shell.writer = folder.as_deref().map(Writer::new);
        }
        Panel::right("workbench").exact_size(width).resizable(false).frame(frame).show(ui, |ui| {
            let style = ui.style_mut();
            style.text_styles.extend([
                (egui::TextStyle::Body, shell.look.body(17.0)),
                (egui::TextStyle::Button, shell.look.body(17.0)),
            ]);
            (style.spacing.item_spacing, style.spacing.interact_size.y) = (egui::vec2(6.0, 6.0), 24.0);
            if std::mem::take(&mut self.summoned) {
                ctx.memory_mut(|memory| memory.request_focus(ui.scope_id().with("way in")));
            }
            // An invisible first stop, from which Tab goes on to the tabs.
            ui.interact(
                egui::Rect::from_min_size(ui.cursor().min, egui::Vec2::ZERO),
                ui.scope_id().with("way in"),
                egui::Sense::focusable_noninteractive(),
            );
            let names = TABS.map(|(_, id)| shell.text(id));
            if let Some(at) = shell.choice(ui, &names, TABS.iter().position(|(tab, _)| *tab == self.tab)) {
                self.tab = TABS[at].0;
            }
            mod_line(ui, shell);
            ui.separator();
            scrolling(ui, ui.available_height(), |ui| match (self.tab, &mut self.editor) {
                (Tab::Level, Some(editor)) => editor.show_panel(ui, shell, &play.session),
                (Tab::Level, None) => shell.note(ui, shell.text("bench.mod_gone")),
                (Tab::Tuning, _) => self.tuning.show(ui, shell, &play.session),
                (Tab::Timeline, _) => timeline::show(ui, shell, play),
                (Tab::Dialogue, _) => self.dialogue.show(ui, shell, play),
                (Tab::Console, _) => self.console.show(ui, shell, &play.session),
            });
        });
    }

    pub(super) fn show_canvas(&mut self, ui: &mut Ui, shell: &mut Shell, covered: bool) {
        self.editor.iter_mut().for_each(|editor| editor.show_canvas(ui, shell, covered));
    }
}

/// The mod that edits go to: the last folder named with `--mod`, or opened here.
fn open_mod(shell: &Shell) -> Option<PathBuf> {
    let last = shell.library.sources().named.last().filter(|path| path.is_dir())?;
    Some(shell.pack.mods().iter().rfind(|info| info.folder.starts_with(last)).map_or(last, |info| &info.folder).clone())
}

fn mod_line(ui: &mut Ui, shell: &mut Shell) {
    if let Some(folder) = open_mod(shell) {
        let text = shell.say(&Message::new("bench.saving_to").with("folder", folder.display()));
        ui.add(egui::Label::new(egui::RichText::new(text).small().color(shell.look.faint)).truncate());
        return;
    }
    shell.note(ui, shell.text("bench.no_mod"));
    let installed: Vec<_> = shell
        .pack
        .mods()
        .iter()
        .filter(|info| info.installed && info.enabled && info.folder.is_dir())
        .cloned()
        .collect();
    let labels: Vec<String> = [shell.text("bench.make_mod")]
        .into_iter()
        .chain(installed.iter().map(|info| shell.say(&Message::new("bench.open_mod").with("name", &info.name))))
        .collect();
    let folder = match shell.choice(ui, &labels, Some(0)) {
        None => return,
        Some(0) => {
            let free = (1..)
                .map(|number| shell.home.mods().join(format!("my-mod-{number}")))
                .find(|folder| !folder.exists())
                .unwrap_or_default();
            mods::create(&free, Template::Empty, &shell.library.sources().base).map(|_| free)
        }
        Some(at) => Ok(installed[at - 1].folder.clone()),
    };
    match folder {
        Ok(folder) => shell.library.configure(|sources| sources.named.push(folder)),
        Err(problem) => shell.warn(&Message::new("bench.not_saved").with("cause", problem)),
    }
}

/// Sets keys in one of the open mod's files. False, with a word to the designer, if it could not. A new file begins as
/// a copy of `model`.
fn write(shell: &mut Shell, file: &str, changes: &[Change], model: Option<&str>) -> bool {
    let Some(writer) = &mut shell.writer else {
        shell.tell(&Message::new("bench.no_mod"));
        return false;
    };
    let result = writer.write(&shell.pack, file, changes, model);
    match &result {
        Ok(None) => {}
        Ok(Some(backup)) => shell.warn(&Message::new("bench.backed_up").with("file", backup.display())),
        Err(Refusal::Unseen(problem)) => shell.warn(&Message::new("bench.unseen").with("cause", problem)),
        Err(Refusal::Failed(problem)) => shell.warn(&Message::new("bench.not_saved").with("cause", problem)),
    }
    result.is_ok()
}

/// Asks what to do about a change made outside. True keeps the designer's version, and false takes the file's.
fn conflict(ui: &mut Ui, shell: &mut Shell, id: &str) -> Option<bool> {
    let frame = shell.look.frame().stroke(egui::Stroke::new(2.0_f32, shell.look.bad)).inner_margin(8);
    let shown = frame.show(ui, |ui| {
        ui.label(shell.say(&Message::new("bench.conflict").with("id", id)));
        let labels = ["bench.keep_mine", "bench.take_theirs"].map(|id| shell.text(id));
        shell.choice(ui, &labels, None).map(|at| at == 0)
    });
    shown.inner
}
