//! The games that were left, to continue or forget.

use cavein_host::store::Unfinished;
use cavein_rules::Message;

use super::Page;
use crate::ui::shell::{Next, Request};

pub(super) fn show(page: &mut Page, games: &mut Vec<Unfinished>) {
    page.title(page.shell.text("unfinished.title"), 780.0);
    page.body(0.0, |ui, shell| {
        if games.is_empty() {
            shell.note(ui, shell.text("chooser.empty"));
        }
        games.retain(|left| {
            let row = ui.horizontal(|ui| {
                let (resume, discard) =
                    (shell.small_button(ui, "title.continue"), shell.small_button(ui, "unfinished.forget"));
                let entry = Message::new("unfinished.entry")
                    .with("game", &left.save.title)
                    .with("seed", left.save.options.seed.0)
                    .with("moves", left.save.cursor);
                ui.add(egui::Label::new(shell.say(&entry)).truncate());
                shell.requests.extend(resume.then(|| Request::Leave(Next::Resume(left.path.clone()))));
                !discard || std::fs::remove_file(&left.path).is_err()
            });
            row.inner
        });
    });
    page.buttons(&["button.close"]);
    // The title screen reads the folder afresh.
    page.shell.requests.extend(page.closed.then_some(Request::Proceed(Next::Title)));
}
