//! Work that may be long, done behind a dialog that can cancel it.

use std::time::Duration;

use cavein_host::Progress;
use cavein_rules::Message;

use super::state::{App, AwaitedGame};
use crate::ui::action::TaskResult;
use crate::ui::dialogs::Dialog;
use crate::ui::kit::job::Job;

/// Work that ends within this is simply waited for. Anything longer shows its progress.
const A_MOMENT: Duration = Duration::from_millis(250);

impl App {
    pub(super) fn run_task(
        &mut self,
        title: &'static str,
        work: impl FnOnce(&Progress) -> TaskResult + Send + 'static,
    ) {
        let job = Job::start(work);
        match job.wait(if self.gfx.headless { Duration::MAX } else { A_MOMENT }) {
            Some(result) => self.finish_task(result.unwrap_or_else(TaskResult::Failed)),
            None => self.dialogs.push(Dialog::Progress(title, job)),
        }
        self.gfx.redraw();
    }

    /// A task may be about to replace the game, which stands still meanwhile.
    pub(super) fn is_running_task(&self) -> bool {
        self.dialogs.iter().any(|dialog| matches!(dialog, Dialog::Progress(..)))
    }

    pub(super) fn finish_task(&mut self, result: TaskResult) {
        match result {
            TaskResult::Ready(session, destination) => self.arrive(session, destination),
            TaskResult::Reloaded(session, notice) => {
                let Some(play) = &mut self.play else { return };
                self.gfx.strings = session.strings().clone();
                play.finish_reload(session);
                self.notify(&notice.unwrap_or(Message::new("reload.done")));
            }
            TaskResult::NotDealt(options, why) if self.play.is_none() => {
                self.notify(&why);
                self.awaited = Some(AwaitedGame { options, with_workbench: self.workbench_open });
            }
            TaskResult::NotDealt(_, why) | TaskResult::Failed(why) => self.warn(&why),
            TaskResult::Installed(outcome) => self.finish_installing(outcome),
            TaskResult::Done(message) => self.notify(&message),
        }
    }
}
