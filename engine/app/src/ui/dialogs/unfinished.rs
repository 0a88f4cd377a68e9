//! The games that were left or replaced, to continue or discard.

use cavein_host::store::Unfinished;
use cavein_rules::Message;
use egui::{RichText, Ui};

use super::Page;
use crate::ui::shell::{Next, Request, Shell};

const ON_A_PAGE: usize = 10;

struct Row {
    game: Unfinished,
    is_discarded: bool,
}

pub(crate) struct List {
    rows: Vec<Row>,
    page: usize,
}

impl List {
    pub(super) fn new(games: Vec<Unfinished>) -> Self {
        Self { rows: games.into_iter().map(|game| Row { game, is_discarded: false }).collect(), page: 0 }
    }

    pub(super) fn show(&mut self, page: &mut Page, over_the_title: bool) {
        page.title(page.shell.text("unfinished.title"), 780.0);
        page.body(40.0, |ui, shell| {
            if self.rows.is_empty() {
                shell.note(ui, shell.text("chooser.empty"));
            }
            for row in self.rows.iter_mut().skip(self.page * ON_A_PAGE).take(ON_A_PAGE) {
                ui.horizontal(|ui| row.show(ui, shell));
            }
        });
        let pages = self.rows.len().div_ceil(ON_A_PAGE);
        if pages > 1 {
            let label = page.shell.say(&Message::new("title.page").with("page", self.page + 1).with("pages", pages));
            let step = page.shell.stepper(page.ui, &label, 110.0).unwrap_or(0);
            self.page = (self.page + pages).wrapping_add_signed(step) % pages;
        }
        page.buttons(&["button.close"]);
        if page.closed && over_the_title {
            // The title screen reads the folder afresh.
            page.shell.ask(Request::Proceed(Next::Title));
        }
    }
}

impl Row {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) {
        // A second click where Discard was must not undo the first, so Bring Back takes the place of Continue.
        let mut moved = None;
        if self.is_discarded {
            if shell.small_button(ui, "unfinished.bring_back") {
                moved = Some(self.game.bring_back());
            }
        } else {
            if shell.small_button(ui, "title.continue") {
                shell.ask(Request::Leave(Next::Resume(self.game.path.clone())));
            }
            if shell.small_button(ui, "unfinished.forget") {
                moved = Some(self.game.discard());
            }
        }
        match moved {
            Some(Ok(())) => self.is_discarded = !self.is_discarded,
            Some(Err(trouble)) => shell.warn(&trouble),
            None => {}
        }
        let Unfinished { title, seed, moves, .. } = &self.game;
        let entry = Message::new("unfinished.entry").with("game", title).with("seed", seed.0).with("moves", moves);
        let mut text = RichText::new(shell.say(&entry));
        if self.is_discarded {
            text = text.strikethrough().color(shell.look.faint);
        }
        ui.add(egui::Label::new(text).truncate());
    }
}
