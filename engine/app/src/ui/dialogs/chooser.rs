//! The file chooser. It is the game's own, so that it needs no desktop library and looks like everything else.

use std::path::{Path, PathBuf};

use cavein_rules::Message;
use egui::RichText;

use super::Page;
use crate::ui::kit::widgets::focus_by_default;
use crate::ui::shell::{Next, Request, Shell};

/// A longer listing would slow each frame. Any file can still be named in full.
const MOST_ENTRIES: usize = 500;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Open,
    Save,
    Install,
    Export,
}

impl Purpose {
    fn title_and_ending(self) -> (&'static str, &'static str) {
        match self {
            Self::Open => ("chooser.open", "toml"),
            Self::Save => ("chooser.save", "toml"),
            Self::Install => ("chooser.install", "zip"),
            Self::Export => ("chooser.export", "gif"),
        }
    }
}

pub(crate) struct Chooser {
    purpose: Purpose,
    folder: PathBuf,
    /// Names, each with whether it is a file. Folders come first.
    entries: Vec<(bool, String)>,
    name: String,
    /// The file that the player has been warned of replacing.
    warned: Option<PathBuf>,
    fresh: bool,
}

impl Chooser {
    pub(super) fn new(purpose: Purpose, suggested_name: &str, shell: &Shell) -> Self {
        let mut chooser = Self {
            purpose,
            folder: PathBuf::new(),
            entries: Vec::new(),
            name: suggested_name.into(),
            warned: None,
            fresh: true,
        };
        if shell.live {
            let _ = std::fs::create_dir_all(shell.home.saves());
        }
        chooser.enter(std::env::home_dir().filter(|_| purpose == Purpose::Install).unwrap_or(shell.home.saves()));
        chooser
    }

    fn enter(&mut self, folder: PathBuf) {
        let entries = std::fs::read_dir(&folder)
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(|entry| Some((!entry.path().is_dir(), entry.file_name().into_string().ok()?)));
        let wanted = |name: &str| {
            Path::new(name)
                .extension()
                .is_some_and(|ending| ending.eq_ignore_ascii_case(self.purpose.title_and_ending().1))
        };
        self.entries = entries.filter(|(is_file, name)| !name.starts_with('.') && (!is_file || wanted(name))).collect();
        self.entries.sort_by_key(|(is_file, name)| (*is_file, name.to_lowercase()));
        self.entries.truncate(MOST_ENTRIES);
        self.folder = folder;
    }

    pub(super) fn show(&mut self, page: &mut Page) {
        page.title(page.shell.text(self.purpose.title_and_ending().0), 720.0);
        let mut chosen = None;
        page.ui.horizontal(|ui| {
            for (id, folder) in [
                ("chooser.up", self.folder.parent().map(PathBuf::from)),
                ("chooser.home", std::env::home_dir()),
                ("chooser.saves", Some(page.shell.home.saves())),
            ] {
                chosen = folder.filter(|_| page.shell.small_button(ui, id)).or(chosen.take());
            }
            ui.add(
                egui::Label::new(RichText::new(self.folder.display().to_string()).small().color(page.shell.look.faint))
                    .truncate(),
            );
        });
        page.body(130.0, |ui, shell| {
            ui.set_min_height(220.0);
            ui.spacing_mut().item_spacing.y = 0.0;
            if self.entries.is_empty() {
                shell.note(ui, shell.text("chooser.empty"));
            }
            for (is_file, name) in &self.entries {
                let response =
                    ui.selectable_label(*name == self.name, if *is_file { name.clone() } else { format!("▸ {name}") });
                if response.clicked() && (!is_file || *name == self.name) {
                    chosen = Some(self.folder.join(name));
                } else if response.clicked() {
                    self.name.clone_from(name);
                }
            }
        });
        let mut field = page.shell.row(page.ui, "chooser.name", |ui, _| {
            egui::TextEdit::singleline(&mut self.name).desired_width(f32::INFINITY).show(ui)
        });
        // Typing replaces the suggested name.
        if field.response.has_focus() && std::mem::take(&mut self.fresh) {
            field.state.cursor.set_char_range(Some(egui::text::CCursorRange::two(
                egui::text::CCursor::new(0),
                egui::text::CCursor::new(self.name.chars().count()),
            )));
            field.state.store(page.ui.ctx(), field.response.id);
        }
        let entered = field.response.lost_focus() && page.shell.take_key("Enter");
        focus_by_default(&field.response);
        if let Some(path) = &self.warned {
            let warning = Message::new("chooser.replace").with("file", path.file_name().unwrap_or_default().display());
            page.ui.label(RichText::new(page.shell.say(&warning)).color(page.shell.look.bad));
        }
        if page.buttons(&["chooser.confirm", "button.cancel"]) == Some(0) || entered {
            page.closed = false;
            chosen = Some(self.name.trim()).filter(|name| !name.is_empty()).map(|name| self.folder.join(name));
        }
        if let Some(path) = chosen {
            page.closed = self.choose(path, page.shell);
        }
    }

    /// True when the chooser's work is done.
    fn choose(&mut self, mut path: PathBuf, shell: &mut Shell) -> bool {
        shell.keep_moving();
        if path.is_dir() {
            if self.folder.join(self.name.trim()) == path {
                self.name.clear();
            }
            self.enter(path.canonicalize().unwrap_or(path));
            return false;
        }
        let (ending, writes) =
            (self.purpose.title_and_ending().1, matches!(self.purpose, Purpose::Save | Purpose::Export));
        if path.extension().is_none_or(|has| !has.eq_ignore_ascii_case(ending)) && (writes || !path.exists()) {
            path.add_extension(ending);
        }
        if writes && path.exists() && self.warned.replace(path.clone()).as_ref() != Some(&path) {
            return false;
        }
        match self.purpose {
            Purpose::Open => shell.ask(Request::Leave(Next::Open(path))),
            Purpose::Save => shell.ask(Request::Save(path)),
            Purpose::Export => shell.ask(Request::Export(path)),
            Purpose::Install => super::mods::install(shell, &path),
        }
        true
    }
}
