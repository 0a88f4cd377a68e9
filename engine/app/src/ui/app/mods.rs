//! Switching, installing, uninstalling, making and packing mods.

use std::path::PathBuf;

use cavein_host::mods::{self, Installation, NotInstalled, Template};
use cavein_host::session::Options;
use cavein_host::{Effort, Installed, Sources};
use cavein_rules::Message;

use super::state::{App, AwaitedGame};
use crate::ui::action::TaskResult;

impl App {
    pub(super) fn switch_mod(&mut self, id: String, on: bool) {
        self.profile.change_settings(move |settings| settings.switch_mod(&id, on));
        let off = self.profile.settings.disabled_mods.clone();
        self.library.configure(|sources| sources.installed = Installed::AllBut(off));
    }

    pub(super) fn uninstall_mod(&mut self, id: &str) {
        let pack = self.gfx.pack.clone();
        let name = pack.mods().iter().find(|info| info.installed && info.id == id).map_or(id, |info| &info.name);
        let removed = match mods::uninstall(id, &self.profile.home) {
            Ok(removed) => removed,
            Err(problem) => return self.warn(&Message::new("mods.not_uninstalled").with("cause", problem)),
        };
        // A warning stays up, so there is time to note the folder.
        for copy in removed {
            self.warn(&Message::new("mods.uninstalled").with("name", name).with("folder", copy.kept_in.display()));
        }
        let needing: Vec<&str> =
            pack.mods().iter().filter(|other| other.depends_on(id)).map(|other| other.name.as_str()).collect();
        if !needing.is_empty() {
            self.warn(&Message::new("mods.needed_by").with("name", name).with("mods", needing.join(", ")));
        }
        // Otherwise the library would wait to see whether the files come back.
        self.library.configure(|_| {});
    }

    pub(super) fn install_mod(&mut self, path: PathBuf) {
        // A fault in the mod being worked on is no reason to refuse another.
        let sources = Sources { named: Vec::new(), ..self.library.sources().clone() };
        let home = self.profile.home.clone();
        self.run_task("task.installing", move |progress| {
            TaskResult::Installed(mods::check_and_install(&sources, &path, &home, progress))
        });
    }

    pub(super) fn finish_installing(&mut self, outcome: Result<Installation, NotInstalled>) {
        let installation = match outcome {
            Ok(installation) => installation,
            Err(NotInstalled::Cancelled) => return,
            Err(NotInstalled::Faulty(problems)) => {
                if let Some(problem) = problems.first() {
                    self.warn(&Message::new("mods.refused").with("cause", problem));
                }
                return;
            }
        };
        let info = &installation.info;
        self.switch_mod(info.id.clone(), true);
        self.notify(&Message::new("mods.installed").with("name", &info.name));
        if let Some(newer) = installation.newer_copy() {
            let older = Message::new("mods.older").with("name", &info.name).with("version", &info.version);
            self.warn(&older.with("replaced", &newer.info.version).with("folder", newer.kept_in.display()));
        }
        if let Some(clash) = installation.clashes.first() {
            self.warn(&Message::new("mods.clashes").with("name", &info.name).with("cause", clash.within_its_mod()));
        }
    }

    pub(super) fn create_mod(&mut self) {
        let mut folders = (1..).map(|number| self.profile.home.mods().join(format!("my-mod-{number}")));
        let folder = folders.find(|folder| !folder.exists()).unwrap_or_default();
        match mods::create(&folder, Template::Empty, &self.library.sources().base) {
            Ok(_) => self.edit_mod(folder),
            Err(problem) => self.warn(&Message::new("bench.not_saved").with("cause", problem)),
        }
    }

    pub(super) fn create_campaign(&mut self, id: &str, parent: &str) {
        let pack = self.gfx.pack.clone();
        let Some(parent) = pack.games.get(parent) else { return };
        if id.is_empty() || !id.chars().all(|c| c.is_alphanumeric() || "-_".contains(c)) {
            return self.notify(&Message::new("bench.bad_id"));
        }
        let folder = self.profile.home.mods().join(id);
        match mods::create_campaign(&folder, parent, &pack, &self.library.sources().base) {
            Ok(game) => {
                self.awaited = Some(AwaitedGame { options: Options::new(&game), with_workbench: true });
                self.edit_mod(folder);
            }
            Err(problem) => self.warn(&Message::new("bench.not_saved").with("cause", problem)),
        }
    }

    /// The folder that the workbench saves to.
    pub(super) fn edited_mod(&self) -> Option<PathBuf> {
        self.open_workbench()?.folder().map(Into::into)
    }

    pub(super) fn pack_mod(&mut self, out: PathBuf) {
        let Some(folder) = self.edited_mod() else { return };
        let mut sources = self.library.sources().clone();
        sources.named.retain(|named| !folder.starts_with(named));
        self.run_task("task.installing", move |progress| {
            let mut problems = mods::check_alone(&sources, std::slice::from_ref(&folder), Effort::Quick, progress);
            problems.retain(|problem| problem.is_error());
            if progress.is_cancelled() {
                return TaskResult::Done(Message::new("task.cancelled"));
            }
            match if problems.is_empty() { mods::pack(&folder, Some(&out)) } else { Err(problems) } {
                Ok(zip) => TaskResult::Done(Message::new("chooser.saved").with("file", zip.display())),
                Err(problems) => TaskResult::Failed(Message::new("bench.not_saved").with("cause", &problems[0])),
            }
        });
    }

    pub(super) fn add_playtest(&mut self, save: PathBuf) {
        let Some(folder) = self.edited_mod() else { return self.notify(&Message::new("bench.no_mod")) };
        let pack = self.gfx.pack.clone();
        self.run_task("task.opening", move |progress| {
            match cavein_host::design::add_playtest(&pack, &save, &folder, progress) {
                Ok(copy) => TaskResult::Done(Message::new("chooser.saved").with("file", copy.display())),
                Err(trouble) => TaskResult::Failed(trouble),
            }
        });
    }

    pub(super) fn edit_mod(&mut self, folder: PathBuf) {
        self.library.configure(|sources| sources.named.push(folder));
    }
}
