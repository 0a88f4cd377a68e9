//! The progress of long work, and a way to cancel it.

use std::time::Duration;

use super::Page;
use crate::ui::kit::job::Job;
use crate::ui::shell::Request;

pub(super) fn show(page: &mut Page, title: &str, job: &Job<Request>) {
    page.title(page.shell.text(title), 460.0);
    page.shell.progress_bar(page.ui, job.part_done());
    page.buttons(&["button.cancel"]);
    if let Some(result) = job.wait(Duration::ZERO) {
        page.closed = true;
        page.shell.ask(result.unwrap_or_else(Request::Warn));
    }
}
