//! The games that were left or replaced, to continue or discard.

use cavein_host::store::Unfinished;
use cavein_rules::Message;
use egui::{RichText, Ui};

use super::page::Page;
use crate::ui::action::{Action, Destination};
use crate::ui::kit::gfx::Gfx;

const ON_A_PAGE: usize = 10;

struct Row {
    game: Unfinished,
    is_discarded: bool,
}

pub(crate) struct UnfinishedList {
    rows: Vec<Row>,
    page: usize,
}

impl UnfinishedList {
    pub(crate) fn new(games: Vec<Unfinished>) -> Self {
        Self { rows: games.into_iter().map(|game| Row { game, is_discarded: false }).collect(), page: 0 }
    }

    pub(super) fn show(&mut self, page: &mut Page, over_the_title: bool) {
        let gfx = page.gfx;
        page.title(gfx.text("unfinished.title"), 780.0);
        page.body(40.0, |ui, actions| {
            if self.rows.is_empty() {
                gfx.note(ui, gfx.text("chooser.empty"));
            }
            for row in self.rows.iter_mut().skip(self.page * ON_A_PAGE).take(ON_A_PAGE) {
                ui.horizontal(|ui| row.show(ui, gfx, actions));
            }
        });
        let pages = self.rows.len().div_ceil(ON_A_PAGE);
        if pages > 1
            && let Some(turned_to) = gfx.pager(page.ui, self.page, pages, 110.0)
        {
            self.page = turned_to;
        }
        page.buttons(&["button.close"]);
        if page.closed && over_the_title {
            // The title screen reads the folder afresh.
            page.actions.push(Action::Go(Destination::Title));
        }
    }
}

impl Row {
    fn show(&mut self, ui: &mut Ui, gfx: &Gfx, actions: &mut Vec<Action>) {
        // A second click where Discard was must not undo the first, so Bring Back takes the place of Continue.
        let mut moved = None;
        if self.is_discarded {
            if gfx.small_button(ui, "unfinished.bring_back") {
                moved = Some(self.game.bring_back());
            }
        } else {
            if gfx.small_button(ui, "title.continue") {
                actions.push(Action::Leave(Destination::Resume(self.game.path.clone())));
            }
            if gfx.small_button(ui, "unfinished.forget") {
                moved = Some(self.game.discard());
            }
        }
        match moved {
            Some(Ok(())) => self.is_discarded = !self.is_discarded,
            Some(Err(trouble)) => actions.push(Action::Warn(trouble)),
            None => {}
        }
        let Unfinished { title, seed, moves, .. } = &self.game;
        let entry = Message::new("unfinished.entry").with("game", title).with("seed", seed.0).with("moves", moves);
        let mut text = RichText::new(gfx.say(&entry));
        if self.is_discarded {
            text = text.strikethrough().color(gfx.style.faint);
        }
        ui.add(egui::Label::new(text).truncate());
    }
}
