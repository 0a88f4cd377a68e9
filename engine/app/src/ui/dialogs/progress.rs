//! The progress of long work, and a way to cancel it.

use std::time::Duration;

use super::page::Page;
use crate::ui::action::{Action, TaskResult};
use crate::ui::kit::job::Job;

pub(super) fn show(page: &mut Page, title: &str, job: &Job<TaskResult>) {
    page.title(page.gfx.text(title), 460.0);
    page.gfx.progress_bar(page.ui, job.part_done());
    page.buttons(&["button.cancel"]);
    if let Some(result) = job.wait(Duration::ZERO) {
        page.closed = true;
        page.actions.push(Action::Finished(Box::new(result.unwrap_or_else(TaskResult::Failed))));
    }
}
