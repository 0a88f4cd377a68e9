//! What the workbench's tabs work with: drawing, the mod that they write to, and the actions that they return.

use cavein_host::editing::{Change, Refusal, Writer};
use cavein_host::store::Settings;
use cavein_rules::Message;

use crate::ui::action::Action;
use crate::ui::kit::gfx::Gfx;

pub(super) struct Context<'a> {
    pub(super) gfx: &'a Gfx,
    pub(super) settings: &'a Settings,
    /// `None` until a mod is open.
    pub(super) writer: Option<&'a mut Writer>,
    pub(super) actions: Vec<Action>,
}

impl<'a> Context<'a> {
    pub(super) fn new(gfx: &'a Gfx, settings: &'a Settings, writer: Option<&'a mut Writer>) -> Self {
        Self { gfx, settings, writer, actions: Vec::new() }
    }

    pub(super) fn notify(&mut self, message: Message) {
        self.actions.push(Action::Notify(message));
    }

    pub(super) fn warn(&mut self, message: Message) {
        self.actions.push(Action::Warn(message));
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
