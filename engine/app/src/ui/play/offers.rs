//! The buttons round the board: what is on offer, and where it goes.

use cavein_host::content::Command;
use cavein_host::session::Finding;
use cavein_rules::view::Needs;
use cavein_rules::{Message, Name, Status, Turn};
use egui::{Rect, Ui, UiBuilder};

use super::{Intent, Play};
use crate::ui::kit::widgets::Button;
use crate::ui::shell::Shell;

const ACTIONS_SHOWN: usize = 8;

pub(super) struct Offer {
    pub(super) label: String,
    pub(super) intent: Intent,
    pub(super) icon: Option<Name>,
    pub(super) refusal: Option<Message>,
    pub(super) main: bool,
}

impl Play {
    /// The buttons under the board: what there is to do once play has stopped.
    pub(super) fn next_steps(&self, shell: &Shell) -> Vec<Offer> {
        let offer = |label: String, intent: Intent| Offer { label, intent, icon: None, refusal: None, main: false };
        let command = |command: Command| offer(shell.command_name(command), Intent::Command(command));
        let position = self.session.position();
        let mut offers = Vec::new();
        if let Some((at, lesson)) = self.lesson.zip(self.current_lesson()) {
            let is_last =
                self.session.content().tutorial.as_ref().is_some_and(|tutorial| at + 1 == tutorial.lessons.len());
            offers.extend(lesson.play.is_none().then(|| Offer {
                main: true,
                ..offer(shell.text(if is_last { "tutorial.finish" } else { "button.next" }), Intent::NextLesson)
            }));
            offers.extend((!is_last).then(|| offer(shell.text("tutorial.leave"), Intent::LeaveTutorial)));
            return offers;
        } else if position.status() == Status::Playing || self.replaying || self.animator.has_a_scene_to_come() {
            return offers;
        }
        let go_on =
            self.view.actions.iter().filter(|action| action.refusal.is_none() && position.status() != Status::Stuck);
        offers.extend(go_on.map(|action| offer(shell.say(&action.label), Intent::Action(action.id.clone()))));
        offers.extend(self.next_rung().map(|id| offer(shell.text("play.next_level"), Intent::NextLevel(id.into()))));
        if let Some(Finding::Blunder { cursor, .. }) = self.finding {
            offers.push(offer(shell.text("play.go_back"), Intent::Seek(cursor)));
        }
        let is_stuck = position.status() == Status::Stuck;
        // Between rivals, being stuck settles who has won.
        let is_over = position.turn() == Turn::Over || is_stuck && self.session.is_a_contest();
        if is_over {
            offers.extend([Command::NewGame, Command::Title].map(command));
        }
        if is_stuck {
            offers.extend([Command::Undo, Command::Replay].map(command));
        }
        if is_stuck && !is_over {
            offers.push(command(Command::NewGame));
        } else if let Some(first) = offers.iter_mut().find(|offer| !offer.intent.is_an_aid()) {
            // The move key presses the main button, so that is never an aid.
            first.main = true;
        }
        offers
    }

    /// The buttons beside the board: the game's own actions.
    pub(super) fn actions(&self, shell: &Shell) -> Vec<Offer> {
        let in_play = matches!(self.session.position().status(), Status::Playing | Status::Stuck);
        let offers =
            self.view.actions.iter().filter(|action| in_play || action.refusal.is_some()).map(|action| Offer {
                label: shell.say(&action.label),
                intent: Intent::Action(action.id.clone()),
                icon: action.cursor.clone(),
                refusal: action.refusal.clone(),
                main: self.chosen == Needs::Action(action.id.clone()) || self.guide() == Some(&*action.id),
            });
        let alternatives = self.alternatives.iter().enumerate().map(|(at, target)| Offer {
            label: target.label.as_ref().map_or(target.wish.to_string(), |label| shell.say(label)),
            intent: Intent::Alternative(at),
            icon: None,
            refusal: None,
            main: self.guide() == Some(&target.wish),
        });
        alternatives.chain(offers).collect()
    }

    pub(super) fn show_offer(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell,
        offer: &Offer,
        place: Option<usize>,
        width: f32,
    ) {
        let button = Button {
            icon: offer.icon.as_deref(),
            main: offer.main,
            dim: offer.refusal.is_some(),
            pointed: place.is_some() && place == self.button_cursor,
            small: place.is_none(),
            width: Some(width),
            ..Button::new(&offer.label)
        };
        let response = button.show(ui, shell);
        let response = offer.refusal.iter().fold(response, |response, why| response.on_hover_text(shell.say(why)));
        if response.clicked() {
            self.press(offer, shell);
        }
    }

    /// Returns the height at which they begin.
    pub(super) fn show_buttons(&mut self, ui: &mut Ui, shell: &mut Shell, area: Rect) -> f32 {
        let aids = [
            (Command::Undo, self.session.can_undo() || self.replaced.is_some(), "refused.nothing_to_undo"),
            (Command::Redo, self.session.can_redo(), "refused.nothing_to_redo"),
            (Command::Hint, true, ""),
        ];
        let aids = aids.map(|(command, possible, why)| Offer {
            label: shell.command_name(command),
            intent: Intent::Command(command),
            icon: None,
            refusal: (!possible).then(|| Message::new(why)),
            main: false,
        });
        let (actions, first) = (self.actions(shell), self.next_steps(shell).len());
        let pages = actions.len().div_ceil(ACTIONS_SHOWN).max(1);
        self.button_page =
            self.button_cursor.map_or(self.button_page, |at| at.saturating_sub(first) / ACTIONS_SHOWN).min(pages - 1);
        let skipped = self.button_page * ACTIONS_SHOWN;
        let shown: Vec<(usize, &Offer)> = actions.iter().enumerate().skip(skipped).take(ACTIONS_SHOWN).collect();
        let line = 22.0 * shell.look.zoom;
        let top =
            area.bottom() - (line + 8.0) - (shown.len().div_ceil(2) + usize::from(pages > 1)) as f32 * (line + 25.0);
        ui.scope_builder(UiBuilder::new().max_rect(area.with_min_y(top)), |ui| {
            let width = |count: usize| (area.width() + 8.0) / count as f32 - 8.0;
            let page = shell.say(&Message::new("title.page").with("page", self.button_page + 1).with("pages", pages));
            if let Some(step) =
                (pages > 1).then(|| shell.stepper(ui, &page, (area.width() - 90.0) / shell.look.zoom)).flatten()
            {
                (self.button_page, self.button_cursor) =
                    ((self.button_page + pages).wrapping_add_signed(step) % pages, None);
            }
            for row in shown.chunks(2) {
                ui.horizontal(|ui| {
                    row.iter()
                        .for_each(|(at, offer)| self.show_offer(ui, shell, offer, Some(first + at), width(row.len())))
                });
            }
            ui.horizontal(|ui| {
                aids.iter().for_each(|offer| self.show_offer(ui, shell, offer, None, width(aids.len())))
            });
        });
        top
    }
}
