//! The level being edited: its undo, how it stands to the files, and the draft that outlives the process.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cavein_host::Pack;
use cavein_host::editing::{Canvas, Draft, DraftFile, Palette};
use cavein_host::session::Sketch;
use cavein_host::store::Home;
use cavein_rules::Message;

use crate::ui::action::Action;

const UNDO_STEPS: usize = 500;

/// A canvas, and the layout that it stands for.
#[derive(Clone)]
pub(super) struct Snapshot {
    pub(super) canvas: Canvas,
    pub(super) id: String,
    /// What the files held under `id` when it was last loaded or saved.
    pub(super) began_from: Option<Sketch>,
    /// The layout whose other keys it takes, if it is saved under a new id.
    pub(super) copy_of: Option<String>,
}

struct Drafts {
    home: Home,
    file: DraftFile,
}

pub(crate) struct Document {
    pub(super) game: String,
    pub(super) palette: Arc<Palette>,
    pub(super) current: Snapshot,
    /// There is painting here that is in no file.
    pub(crate) unsaved: bool,
    /// The ids of drafts that other windows left, by their files.
    pub(super) other_drafts: Vec<(PathBuf, String)>,
    /// What has just been saved, until the reload brings it back.
    in_flight: Option<Sketch>,
    /// `None` where nothing is stored.
    drafts: Option<Drafts>,
    undo: Vec<Snapshot>,
    redo: Vec<Snapshot>,
}

impl Document {
    pub(super) fn new(game: &str, palette: Arc<Palette>, current: Snapshot, home: Option<&Home>) -> Self {
        Self {
            game: game.into(),
            palette,
            current,
            unsaved: false,
            other_drafts: Vec::new(),
            in_flight: None,
            drafts: home.map(|home| Drafts { home: home.clone(), file: DraftFile::new(home, game) }),
            undo: Vec::new(),
            redo: Vec::new(),
        }
    }

    pub(super) fn sketch(&self) -> Sketch {
        self.palette.sketch(&self.current.canvas)
    }

    /// What the files hold under its id now.
    pub(super) fn on_file(&self, pack: &Pack) -> Option<Sketch> {
        pack.games.get(&self.game)?.sketch(&self.current.id)
    }

    /// The layout that it is a copy of, until it has a file of its own.
    pub(super) fn model(&self) -> Option<&str> {
        if self.current.began_from.is_none() { self.current.copy_of.as_deref() } else { None }
    }

    /// Takes up the draft in this file, or else the newest. Whatever is unsaved here stays in its own file.
    pub(crate) fn recover_draft(&mut self, wanted: Option<&Path>, actions: &mut Vec<Action>) {
        let Some(drafts) = &mut self.drafts else { return };
        let mut troubles = Vec::new();
        let mut found = None;
        self.other_drafts.clear();
        for (file, draft) in DraftFile::unclaimed(&drafts.home, &self.game, &mut troubles) {
            match self.palette.canvas_from(&draft.sketch, &draft.symbols) {
                None => troubles
                    .push(Message::new("bench.draft_kept").with("id", &draft.id).with("file", file.path().display())),
                Some(canvas) if found.is_none() && wanted.is_none_or(|path| path == file.path()) => {
                    found = Some((file, draft, canvas));
                }
                Some(_) => self.other_drafts.push((file.path().into(), draft.id)),
            }
        }
        actions.extend(troubles.into_iter().map(Action::Warn));
        let Some((file, Draft { id, began_from, copy_of, .. }, canvas)) = found else { return };
        if self.unsaved {
            self.other_drafts.push((drafts.file.path().into(), self.current.id.clone()));
        }
        drafts.file = file;
        self.current = Snapshot { canvas, id, began_from, copy_of };
        self.in_flight = None;
        self.unsaved = true;
        self.undo.clear();
        self.redo.clear();
        actions.push(Action::Notify(Message::new("bench.recovered")));
    }

    fn keep_draft(&mut self, actions: &mut Vec<Action>) {
        let sketch = self.sketch();
        self.unsaved = self.in_flight.as_ref().or(self.current.began_from.as_ref()) != Some(&sketch);
        let Some(drafts) = &mut self.drafts else { return };
        if !self.unsaved {
            drafts.file.discard();
            return;
        }
        let Snapshot { id, began_from, copy_of, .. } = self.current.clone();
        if let Err(trouble) =
            drafts.file.keep(&Draft { id, sketch, began_from, copy_of, symbols: self.palette.legend() })
        {
            actions.push(Action::Warn(trouble));
        }
    }

    /// Takes up the palette as it now is, unless that would lose some of the painting.
    pub(super) fn follow_palette(&mut self, palette: Arc<Palette>) {
        let legend = self.palette.legend();
        if !legend.iter().eq(&palette.legend()) {
            let Some(canvas) = palette.repainted(&self.current.canvas, &legend) else { return };
            self.current.canvas = canvas;
            for history in [&mut self.undo, &mut self.redo] {
                history.retain_mut(|snapshot| {
                    let Some(canvas) = palette.repainted(&snapshot.canvas, &legend) else { return false };
                    snapshot.canvas = canvas;
                    true
                });
            }
        }
        self.palette = palette;
    }

    /// Follows the files while there is nothing here to lose. True if there is, and they have changed.
    pub(super) fn follow_files(&mut self, pack: &Pack, actions: &mut Vec<Action>) -> bool {
        let on_file = self.on_file(pack);
        if self.in_flight.is_some() && self.in_flight == on_file {
            self.current.began_from = self.in_flight.take();
            self.current.copy_of = None;
            self.keep_draft(actions);
        }
        match on_file {
            same if same == self.current.began_from => {}
            Some(sketch) if !self.unsaved || sketch == self.sketch() => self.reload(&sketch, pack, actions),
            Some(_) => return true,
            None => self.current.began_from = None,
        }
        false
    }

    pub(super) fn mark_saved(&mut self, actions: &mut Vec<Action>) {
        self.in_flight = Some(self.sketch());
        self.keep_draft(actions);
    }

    pub(super) fn rename(&mut self, id: String, actions: &mut Vec<Action>) {
        let was_on_file = self.current.began_from.is_some() || self.in_flight.is_some();
        if was_on_file && self.current.copy_of.is_none() {
            self.current.copy_of = Some(self.current.id.clone());
        }
        self.current.id = id;
        // Under the id of another layout this is now a clash, and saving will ask first.
        self.current.began_from = None;
        self.in_flight = None;
        self.keep_draft(actions);
    }

    /// Its file has been given another id, which the reload has yet to bring.
    pub(crate) fn follow_rename(&mut self, id: String, actions: &mut Vec<Action>) {
        self.current.id = id;
        self.in_flight = self.current.began_from.take();
        self.keep_draft(actions);
    }

    /// Takes up a layout, as one undoable change.
    pub(super) fn load(
        &mut self,
        id: String,
        sketch: &Sketch,
        copy_of: Option<String>,
        pack: &Pack,
        actions: &mut Vec<Action>,
    ) {
        let before = self.current.clone();
        let began_from = pack.games.get(&self.game).and_then(|content| content.sketch(&id));
        let canvas = self.palette.canvas(sketch).unwrap_or_else(|| before.canvas.clone());
        self.current = Snapshot { canvas, id, began_from, copy_of };
        self.in_flight = None;
        self.record(before, actions);
    }

    /// Takes up another version of the same layout.
    pub(super) fn reload(&mut self, sketch: &Sketch, pack: &Pack, actions: &mut Vec<Action>) {
        self.load(self.current.id.clone(), sketch, self.current.copy_of.clone(), pack, actions);
    }

    /// Makes whatever has been done to the canvas since it was `before` one undoable change.
    pub(super) fn commit(&mut self, before: Canvas, actions: &mut Vec<Action>) {
        if before != self.current.canvas {
            self.record(Snapshot { canvas: before, ..self.current.clone() }, actions);
        }
    }

    fn record(&mut self, before: Snapshot, actions: &mut Vec<Action>) {
        self.undo.drain(..self.undo.len().saturating_sub(UNDO_STEPS));
        self.undo.push(before);
        self.redo.clear();
        self.keep_draft(actions);
    }

    pub(super) fn undo(&mut self, actions: &mut Vec<Action>) {
        if let Some(snapshot) = self.undo.pop() {
            self.redo.push(self.current.clone());
            self.restore(snapshot, actions);
        }
    }

    pub(super) fn redo(&mut self, actions: &mut Vec<Action>) {
        if let Some(snapshot) = self.redo.pop() {
            self.undo.push(self.current.clone());
            self.restore(snapshot, actions);
        }
    }

    fn restore(&mut self, mut snapshot: Snapshot, actions: &mut Vec<Action>) {
        // A save made since is not undone, so for the same layout what the files hold stays known.
        if snapshot.id == self.current.id {
            snapshot.began_from = self.in_flight.clone().or(self.current.began_from.clone());
        }
        self.current = snapshot;
        self.in_flight = None;
        self.keep_draft(actions);
    }
}
