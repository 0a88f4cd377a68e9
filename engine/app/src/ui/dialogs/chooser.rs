//! The file chooser. It is the game's own, so that it needs no desktop library and looks like everything else.

use std::path::{Path, PathBuf};

use cavein_rules::Message;
use egui::text::{CCursor, CCursorRange};
use egui::{Label, RichText, TextEdit, Ui};

use super::page::Page;
use crate::ui::action::{Action, FilePurpose};
use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::widgets::focus_by_default;

/// A longer listing would slow each frame. Any file can still be named in full.
const MOST_ENTRIES: usize = 500;

fn title(purpose: FilePurpose) -> &'static str {
    match purpose {
        FilePurpose::Open => "chooser.open",
        FilePurpose::Save => "chooser.save",
        FilePurpose::Install => "chooser.install",
        FilePurpose::Export => "chooser.export",
        FilePurpose::Pack => "chooser.pack",
        FilePurpose::Playtest => "chooser.playtest",
    }
}

fn extension(purpose: FilePurpose) -> &'static str {
    match purpose {
        FilePurpose::Open | FilePurpose::Save | FilePurpose::Playtest => "toml",
        FilePurpose::Install | FilePurpose::Pack => "zip",
        FilePurpose::Export => "gif",
    }
}

struct Entry {
    name: String,
    is_file: bool,
}

pub(crate) struct FileChooser {
    purpose: FilePurpose,
    saves: PathBuf,
    folder: PathBuf,
    /// Folders come first.
    entries: Vec<Entry>,
    name: String,
    /// The file that the player has been warned of replacing.
    warned: Option<PathBuf>,
    has_had_focus: bool,
}

impl FileChooser {
    pub(crate) fn new(purpose: FilePurpose, name: String, saves: PathBuf) -> Self {
        let folder = match std::env::home_dir() {
            Some(home) if matches!(purpose, FilePurpose::Install | FilePurpose::Pack) => home,
            _ => saves.clone(),
        };
        let entries = list(&folder, purpose);
        Self { purpose, saves, folder, entries, name, warned: None, has_had_focus: false }
    }

    pub(super) fn show(&mut self, page: &mut Page) {
        let gfx = page.gfx;
        page.title(gfx.text(title(self.purpose)), 720.0);
        let mut chosen = page.ui.horizontal(|ui| self.show_places(ui, gfx)).inner;
        page.body(130.0, |ui, _| {
            if let Some(path) = self.show_entries(ui, gfx) {
                chosen = Some(path);
            }
        });
        let entered = self.show_name(page);
        if let Some(path) = &self.warned {
            let warning = Message::new("chooser.replace").with("file", path.file_name().unwrap_or_default().display());
            page.ui.label(RichText::new(gfx.say(&warning)).color(gfx.style.bad));
        }
        if page.buttons(&["chooser.confirm", "button.cancel"]) == Some("chooser.confirm") || entered {
            page.closed = false;
            if !self.name.trim().is_empty() {
                chosen = Some(self.folder.join(self.name.trim()));
            }
        }
        let Some(path) = chosen else { return };
        gfx.redraw();
        if let Some(file) = self.choose(path) {
            page.closed = true;
            page.actions.push(Action::FileChosen(self.purpose, file));
        }
    }

    /// Returns the folder whose button is pressed.
    fn show_places(&self, ui: &mut Ui, gfx: &Gfx) -> Option<PathBuf> {
        let mut chosen = None;
        for (id, folder) in [
            ("chooser.up", self.folder.parent().map(PathBuf::from)),
            ("chooser.home", std::env::home_dir()),
            ("chooser.saves", Some(self.saves.clone())),
        ] {
            if folder.is_some() && gfx.small_button(ui, id) {
                chosen = folder;
            }
        }
        ui.add(Label::new(RichText::new(self.folder.display().to_string()).small().color(gfx.style.faint)).truncate());
        chosen
    }

    /// Returns a folder that is clicked, or a file that is clicked a second time.
    fn show_entries(&mut self, ui: &mut Ui, gfx: &Gfx) -> Option<PathBuf> {
        let mut chosen = None;
        ui.set_min_height(220.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        if self.entries.is_empty() {
            gfx.note(ui, gfx.text("chooser.empty"));
        }
        for Entry { name, is_file } in &self.entries {
            let label = if *is_file { name.clone() } else { format!("▸ {name}") };
            if !ui.selectable_label(*name == self.name, label).clicked() {
                continue;
            }
            if *is_file && *name != self.name {
                self.name.clone_from(name);
            } else {
                chosen = Some(self.folder.join(name));
            }
        }
        chosen
    }

    /// True when Enter is pressed in it.
    fn show_name(&mut self, page: &mut Page) -> bool {
        let mut field = page.gfx.row(page.ui, "chooser.name", |ui| {
            TextEdit::singleline(&mut self.name).desired_width(f32::INFINITY).show(ui)
        });
        // Typing replaces the suggested name.
        if field.response.has_focus() && !self.has_had_focus {
            self.has_had_focus = true;
            let whole = CCursorRange::two(CCursor::new(0), CCursor::new(self.name.chars().count()));
            field.state.cursor.set_char_range(Some(whole));
            field.state.store(page.ui.ctx(), field.response.id);
        }
        let entered = field.response.lost_focus() && page.key.take_named("Enter");
        focus_by_default(&field.response);
        entered
    }

    /// Goes into a folder, or warns of replacing a file. Otherwise it returns the file.
    fn choose(&mut self, mut path: PathBuf) -> Option<PathBuf> {
        if path.is_dir() {
            if self.folder.join(self.name.trim()) == path {
                self.name.clear();
            }
            self.folder = path.canonicalize().unwrap_or(path);
            self.entries = list(&self.folder, self.purpose);
            return None;
        }
        let writes = matches!(self.purpose, FilePurpose::Save | FilePurpose::Export | FilePurpose::Pack);
        if !suits(&path, self.purpose) && (writes || !path.exists()) {
            path.add_extension(extension(self.purpose));
        }
        if writes && path.exists() && self.warned.as_ref() != Some(&path) {
            self.warned = Some(path);
            return None;
        }
        Some(path)
    }
}

fn suits(path: &Path, purpose: FilePurpose) -> bool {
    path.extension().is_some_and(|has| has.eq_ignore_ascii_case(extension(purpose)))
}

fn list(folder: &Path, purpose: FilePurpose) -> Vec<Entry> {
    let mut entries = Vec::new();
    let Ok(listing) = std::fs::read_dir(folder) else { return entries };
    for entry in listing.flatten() {
        let Ok(name) = entry.file_name().into_string() else { continue };
        let is_file = !entry.path().is_dir();
        if !name.starts_with('.') && (!is_file || suits(&entry.path(), purpose)) {
            entries.push(Entry { name, is_file });
        }
    }
    entries.sort_by_key(|entry| (entry.is_file, entry.name.to_lowercase()));
    entries.truncate(MOST_ENTRIES);
    entries
}
