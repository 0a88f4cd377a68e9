//! Dialogs that ask yes or no.

use cavein_host::GameContent;
use cavein_rules::Message;

use super::page::Page;
use crate::ui::action::{Action, Aid, Destination};

pub(super) fn offer_tutorial(page: &mut Page, game: &GameContent) {
    page.title(page.gfx.text("tutorial.offer"), 480.0);
    page.ui.label(page.gfx.say(&Message::new("tutorial.question").with("game", &*game.about.name)));
    if page.buttons(&["tutorial.accept", "tutorial.decline"]) == Some("tutorial.accept") {
        page.actions.push(Action::Go(Destination::Tutorial(game.id.clone())));
    }
}

pub(super) fn confirm_aid(page: &mut Page, aid: &Aid, is_daily: bool) {
    page.title(page.gfx.text("aid.title"), 560.0);
    let name = match aid {
        Aid::Command(command) => page.gfx.command_name(*command),
        Aid::Seek(_) => page.gfx.text("play.go_back"),
    };
    let question = Message::new(if is_daily { "aid.daily" } else { "aid.question" });
    page.ui.label(page.gfx.say(&question.with("aid", name.trim_end_matches('…'))));
    // The move key presses the first, and must never take an aid.
    if page.buttons(&["aid.decline", "aid.accept"]) == Some("aid.accept") {
        page.actions.push(Action::AcceptAid(aid.clone()));
    }
}
