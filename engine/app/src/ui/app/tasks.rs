//! Work that may be long, done behind a dialog that can cancel it.

use std::time::{Duration, Instant};

use cavein_host::Progress;
use cavein_rules::Message;

use super::state::{App, AwaitedGame};
use crate::ui::action::TaskResult;
use crate::ui::dialogs::Dialog;
use crate::ui::kit::job::Job;

/// Work that ends within this is simply waited for. Anything longer shows its progress.
const A_MOMENT: Duration = Duration::from_millis(250);

const A_FRAME: Duration = Duration::from_millis(16);

/// Stops waiting as soon as the work's own pace shows that it will take far longer.
fn wait_a_moment(job: &Job<TaskResult>) -> Option<Result<TaskResult, Message>> {
    let began = Instant::now();
    loop {
        let result = job.wait(A_FRAME);
        let is_long = job.part_done().is_some_and(|part| part > 0.0 && began.elapsed() > A_MOMENT.mul_f32(4.0 * part));
        if result.is_some() || is_long || began.elapsed() >= A_MOMENT {
            return result;
        }
    }
}

impl App {
    pub(super) fn run_task(
        &mut self,
        title: &'static str,
        work: impl FnOnce(&Progress) -> TaskResult + Send + 'static,
    ) {
        let job = Job::start(work);
        match if self.gfx.headless { job.wait(Duration::MAX) } else { wait_a_moment(&job) } {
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
            TaskResult::Saved(message) => {
                if let Some(play) = &mut self.play {
                    play.session.mark_assisted();
                }
                self.notify(&message);
            }
            TaskResult::Done(message) => self.notify(&message),
        }
    }
}
