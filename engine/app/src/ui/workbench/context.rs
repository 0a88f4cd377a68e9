//! What the workbench's tabs work with: drawing, the mod that they write to, and the actions that they return.

use cavein_host::editing::{Change, LevelEdit, Refusal, Revision, Writer};
use cavein_host::store::Settings;
use cavein_rules::Message;

use super::Tab;
use crate::ui::action::Action;
use crate::ui::kit::gfx::Gfx;

pub(super) struct Context<'a> {
    pub(super) gfx: &'a Gfx,
    pub(super) settings: &'a Settings,
    /// `None` until a mod is open.
    pub(super) writer: Option<&'a mut Writer>,
    pub(super) actions: Vec<Action>,
    /// The one to turn to.
    pub(super) tab: Option<Tab>,
}

impl<'a> Context<'a> {
    pub(super) fn new(gfx: &'a Gfx, settings: &'a Settings, writer: Option<&'a mut Writer>) -> Self {
        Self { gfx, settings, writer, actions: Vec::new(), tab: None }
    }

    pub(super) fn notify(&mut self, message: Message) {
        self.actions.push(Action::Notify(message));
    }

    pub(super) fn warn(&mut self, message: Message) {
        self.actions.push(Action::Warn(message));
    }

    /// Edits a game's list of levels, and gives what undoes that. `None`, with a word to the designer, if it could not.
    pub(super) fn revise(&mut self, game: &str, id: &str, edit: &LevelEdit) -> Option<Revision> {
        let pack = &self.gfx.pack;
        let Some((writer, game)) = self.writer.as_ref().zip(pack.games.get(game)) else {
            self.notify(Message::new("bench.no_mod"));
            return None;
        };
        writer.revise(pack, game, id, edit).and_then(Revision::apply).map_err(|trouble| self.warn(trouble)).ok()
    }

    /// Sets keys in one of the open mod's files. False, with a word to the designer, if it could not. A new file begins
    /// as a copy of `model`.
    pub(super) fn write(&mut self, file: &str, changes: &[Change], model: Option<&str>) -> bool {
        let Some(writer) = &mut self.writer else {
            self.notify(Message::new("bench.no_mod"));
            return false;
        };
        let result = writer.write(&self.gfx.pack, file, changes, model);
        match &result {
            Ok(None) => {}
            Ok(Some(backup)) => self.warn(Message::new("bench.backed_up").with("file", backup.display())),
            Err(Refusal::Unseen(problem)) => self.warn(Message::new("bench.unseen").with("cause", problem)),
            Err(Refusal::Failed(problem)) => self.warn(Message::new("bench.not_saved").with("cause", problem)),
        }
        result.is_ok()
    }
}
