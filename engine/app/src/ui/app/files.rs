//! The files that the player names: saves, films and mods to install.

use std::path::PathBuf;

use cavein_host::Library;
use cavein_rules::Message;

use super::capture;
use super::state::App;
use crate::ui::action::{Destination, FilePurpose, TaskResult};
use crate::ui::dialogs::{Dialog, FileChooser};

const GIF_SIZE: [u32; 2] = [640, 480];

impl App {
    pub(super) fn choose_file(&mut self, purpose: FilePurpose) {
        if let Some(home) = self.profile.storage() {
            // If it cannot be made, saving will say so.
            let _ = std::fs::create_dir_all(home.saves());
        }
        let name = match (purpose, &self.play) {
            (FilePurpose::Save | FilePurpose::Export, Some(play)) => {
                let options = play.session.options();
                format!("{}-{}", options.game, options.seed.0)
            }
            (FilePurpose::Pack, _) => {
                let info = self.gfx.pack.mods().iter().find(|info| Some(&info.folder) == self.edited_mod().as_ref());
                info.map(|info| format!("{}-{}.zip", info.id, info.version)).unwrap_or_default()
            }
            _ => String::new(),
        };
        self.dialogs.push(Dialog::Chooser(FileChooser::new(purpose, name, self.profile.home.saves())));
    }

    pub(super) fn use_file(&mut self, purpose: FilePurpose, path: PathBuf) {
        match purpose {
            FilePurpose::Open => self.leave(Destination::Open(path)),
            FilePurpose::Save => self.save(path),
            FilePurpose::Export => self.export(path),
            FilePurpose::Install => self.install_mod(path),
            FilePurpose::Pack => self.pack_mod(path),
            FilePurpose::Playtest => self.add_playtest(path),
        }
    }

    /// A zip or a folder is a mod. Anything else is taken for a save: a tester's, if the workbench is open.
    pub(super) fn take_dropped_file(&mut self) {
        let is_asking = matches!(self.dialogs.last(), Some(Dialog::Name(_) | Dialog::Aid(_)));
        if self.is_running_task() || is_asking {
            return;
        }
        let Some(path) = self.dropped.pop_front() else { return };
        let purpose = if path.is_dir() || path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip")) {
            FilePurpose::Install
        } else if self.open_workbench().is_some() {
            FilePurpose::Playtest
        } else {
            self.dialogs.clear();
            FilePurpose::Open
        };
        self.cutscene = None;
        self.use_file(purpose, path);
        self.gfx.redraw();
    }

    fn save(&mut self, path: PathBuf) {
        let Some(play) = &self.play else { return };
        let mut session = play.session.clone();
        // A file that is there already is played through first, which for a long game takes a while.
        self.run_task("task.saving", move |progress| match session.save_with(&path, progress) {
            Ok(()) => TaskResult::Saved(Message::new("chooser.saved").with("file", path.display())),
            Err(trouble) => TaskResult::Failed(trouble),
        });
    }

    fn export(&mut self, path: PathBuf) {
        let Some(play) = &self.play else { return };
        let (session, sources) = (play.session.clone(), self.library.sources().clone());
        self.run_task("bench.exporting", move |progress| {
            let failed = |cause: String| {
                TaskResult::Failed(Message::new("file.unwritable").with("file", path.display()).with("cause", cause))
            };
            let Some(rewound) = session.rewound() else {
                return TaskResult::Failed(Message::new("bench.not_repeatable"));
            };
            let film = match capture::film(Library::open(sources, || {}), rewound, GIF_SIZE, progress) {
                Ok(film) => film,
                Err(error) => return failed(error.to_string()),
            };
            // Half a film must not replace a whole one.
            if progress.is_cancelled() {
                return TaskResult::Done(Message::new("task.cancelled"));
            }
            match cavein_host::write_atomically(&path, &film) {
                Ok(()) => TaskResult::Done(Message::new("chooser.saved").with("file", path.display())),
                Err(error) => failed(error.to_string()),
            }
        });
    }
}
