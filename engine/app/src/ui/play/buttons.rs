//! The buttons round the board: which there are, and where they go.

use cavein_host::content::Command;
use cavein_host::session::Finding;
use cavein_rules::view::{Needs, Terms};
use cavein_rules::{Message, Name, Status, Turn, Value};
use egui::{Align, Align2, Layout, Rect, Response, Ui, UiBuilder, Vec2, vec2};

use super::state::{Intent, Play, Purpose};
use crate::ui::action::Action;
use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::widgets::Button;

const ON_A_PAGE: usize = 8;
/// Besides the aids.
const IN_A_ROW: usize = 4;
/// The width in which the four aids fit on one row.
const ROOM_FOR_FOUR: f32 = 280.0;

pub(super) struct GameButton {
    pub(super) label: Value,
    intent: Intent,
    icon: Option<Name>,
    refusal: Option<Message>,
    terms: Option<Terms>,
    small: bool,
    /// The move key presses it.
    pub(super) main: bool,
}

impl GameButton {
    fn new(label: Message, intent: Intent) -> Self {
        Self { label: Value::Message(label), intent, icon: None, refusal: None, terms: None, small: false, main: false }
    }

    fn command(command: Command) -> Self {
        Self::new(Message::new(format!("command.{}", command.id())), Intent::Command(command))
    }

    pub(super) fn is_an_aid(&self) -> bool {
        self.intent.as_aid().is_some()
    }
}

impl Play {
    /// All those that the keys can reach, in the order that they do.
    pub(super) fn buttons(&self) -> Vec<GameButton> {
        let mut buttons = self.prompt_buttons();
        buttons.extend(self.action_buttons());
        buttons
    }

    /// The buttons under the board: what there is to do once play has stopped.
    pub(super) fn prompt_buttons(&self) -> Vec<GameButton> {
        let mut buttons = Vec::new();
        if let Some(lesson) = self.lesson() {
            if lesson.play.is_none() {
                let label = Message::new(if self.is_last_lesson() { "tutorial.finish" } else { "button.next" });
                buttons.push(GameButton { main: true, ..GameButton::new(label, Intent::NextLesson) });
            }
            if !self.is_last_lesson() {
                buttons.push(GameButton::new(Message::new("tutorial.leave"), Intent::LeaveTutorial));
            }
            return buttons;
        }
        if let Some(trace) = &self.trace {
            if trace.len() > 0 {
                let make = GameButton::new(Message::new("trace.make"), Intent::MakeTraced);
                buttons.push(GameButton { main: true, small: true, ..make });
            }
            let cancel = GameButton::new(Message::new("button.cancel"), Intent::Command(Command::Trace));
            buttons.push(GameButton { small: true, ..cancel });
            return buttons;
        }
        if self.animator.is_paused() {
            let go_on = GameButton::new(Message::new("card.go_on"), Intent::GoOn);
            buttons.push(GameButton { main: true, ..go_on });
            if self.card.is_some() {
                buttons.push(GameButton::command(Command::CopyResult));
            }
            return buttons;
        }
        let position = self.session.position();
        if position.status() == Status::Playing || self.purpose == Purpose::Film || self.animator.scenes_due().is_some()
        {
            return buttons;
        }
        let is_stuck = position.status() == Status::Stuck;
        for action in &self.view.actions {
            if action.refusal.is_none() && !is_stuck {
                buttons.push(GameButton::new(action.label.clone(), Intent::Action(action.id.clone())));
            }
        }
        if let Some(id) = self.next_level() {
            buttons.push(GameButton::new(Message::new("play.next_level"), Intent::NextLevel(id.into())));
        }
        if let Some(Finding::Blunder { cursor, .. }) = self.advice.finding
            && self.allows(Command::Undo)
        {
            buttons.push(GameButton::new(Message::new("play.go_back"), Intent::Seek(cursor)));
        }
        // Between rivals, being stuck settles who has won.
        let is_over = position.turn() == Turn::Over || is_stuck && self.session.is_a_contest();
        let is_on_a_ladder = self.is_on_a_ladder();
        if is_over && is_on_a_ladder {
            buttons.push(GameButton::new(Message::new("play.try_again"), Intent::Command(Command::NewGame)));
            buttons.push(GameButton::command(Command::Levels));
            // After the last of them, there is more to see among the others.
            if position.status() == Status::Won && buttons.len() == 2 {
                buttons.reverse();
            }
        } else if is_over {
            buttons.extend([Command::NewGame, Command::Title].map(GameButton::command));
        }
        if self.card.is_some() && !is_on_a_ladder || self.session.options().daily.is_some() && (is_over || is_stuck) {
            buttons.push(GameButton::command(Command::CopyResult));
        }
        if is_stuck {
            buttons.extend(
                [Command::Undo, Command::Replay].into_iter().filter(|&aid| self.allows(aid)).map(GameButton::command),
            );
        }
        if is_stuck && !is_over {
            buttons.push(GameButton::command(if is_on_a_ladder { Command::Levels } else { Command::NewGame }));
        } else if let Some(first) = buttons.iter_mut().find(|button| !button.is_an_aid()) {
            // The move key presses the main button, so that is never an aid.
            first.main = true;
        }
        buttons
    }

    /// The buttons beside the board: the moves that a clicked cell could mean, and the game's own actions.
    fn action_buttons(&self) -> Vec<GameButton> {
        let mut buttons = Vec::new();
        for (at, target) in self.selection.alternatives().iter().enumerate() {
            let label = target.label.clone().map_or_else(|| Value::Plain(target.wish.to_string()), Value::Message);
            let main = self.suggested_move() == Some(target.wish.as_str());
            buttons.push(GameButton {
                label,
                intent: Intent::Alternative(at),
                icon: None,
                refusal: None,
                terms: None,
                small: false,
                main,
            });
        }
        // The next level's powers, or the next person's moves, are not shown ahead of time.
        let view = if self.view.stage == self.shown_stage() && !self.animator.has_a_pause() {
            &self.view
        } else {
            &self.animator.shown
        };
        let in_play = matches!(self.position().status(), Status::Playing | Status::Stuck);
        let actions = view.actions.iter().filter(|action| !action.hidden);
        for action in actions.filter(|action| in_play || action.refusal.is_some()) {
            let is_aimed = *self.selection.held() == Needs::Action(action.id.clone());
            buttons.push(GameButton {
                label: Value::Message(action.label.clone()),
                intent: Intent::Action(action.id.clone()),
                icon: action.cursor.clone(),
                refusal: action.refusal.clone(),
                terms: action.terms.clone(),
                small: false,
                main: is_aimed || self.suggested_move() == Some(&*action.id),
            });
        }
        buttons
    }

    fn allows(&self, aid: Command) -> bool {
        self.session.content().about.interface.allows(aid)
    }

    fn aid_buttons(&self) -> Vec<GameButton> {
        let [mut undo, mut redo, hint, mut trace] =
            [Command::Undo, Command::Redo, Command::Hint, Command::Trace].map(GameButton::command);
        trace.main = self.trace.is_some();
        if self.trace.is_none() && !self.session.can_undo() && self.replaced.is_none() {
            undo.refusal = Some(Message::new("refused.nothing_to_undo"));
        }
        if !self.session.can_redo() {
            redo.refusal = Some(Message::new("refused.nothing_to_redo"));
        }
        let mut buttons = vec![undo, redo, hint, trace];
        buttons.retain(|button| matches!(button.intent, Intent::Command(aid) if self.allows(aid)));
        buttons
    }

    pub(super) fn press(&mut self, button: &GameButton, actions: &mut Vec<Action>) {
        match button.intent.clone() {
            Intent::Command(command) => actions.push(Action::Command(command)),
            intent => self.intend(intent),
        }
    }

    /// `place` is its place among `buttons`. One that has none is small.
    pub(super) fn show_button(
        &self,
        ui: &mut Ui,
        gfx: &Gfx,
        button: &GameButton,
        place: Option<usize>,
        width: f32,
    ) -> Response {
        let details =
            button.terms.iter().flat_map(|terms| [gfx.say(&terms.cost), gfx.say(&terms.reach)]).collect::<Vec<_>>();
        let widget = Button {
            details: &details,
            label: &gfx.strings.value(&button.label),
            icon: button.icon.as_deref(),
            main: button.main,
            dim: button.refusal.is_some(),
            pointed: place.is_some() && place == self.selection.button(),
            small: place.is_none() || button.small,
            width: Some(width),
        };
        let mut response = widget.show(ui, gfx);
        if let Some(words) = &button.refusal {
            response = response.on_hover_text(gfx.say(words));
        }
        response
    }

    /// Whether all the buttons go in one row below the board, rather than beside it.
    pub(super) fn is_centred(&self) -> bool {
        self.session.content().about.interface.centred
            && self.session.speaker().is_none()
            && self.action_buttons().len() <= IN_A_ROW
    }

    /// Returns the height at which it begins.
    pub(super) fn show_button_row(&mut self, ui: &mut Ui, gfx: &Gfx, area: Rect, actions: &mut Vec<Action>) -> f32 {
        let first = self.prompt_buttons().len();
        let own = self
            .action_buttons()
            .into_iter()
            .zip(first..)
            .map(|(button, at)| (GameButton { small: true, ..button }, Some(at)));
        let buttons: Vec<_> = own.chain(self.aid_buttons().into_iter().map(|button| (button, None))).collect();
        let width = ((area.width() + 8.0) / buttons.len() as f32 - 8.0).min(130.0 * gfx.style.zoom);
        let size = vec2((width + 8.0) * buttons.len() as f32 - 8.0, 22.0 * gfx.style.zoom + 10.0);
        let row = Align2::CENTER_BOTTOM.anchor_size(area.center_bottom(), size.max(Vec2::ZERO));
        self.pointed_action = None;
        ui.scope_builder(UiBuilder::new().max_rect(row).layout(Layout::left_to_right(Align::Min)), |ui| {
            for (button, place) in &buttons {
                let response = self.show_button(ui, gfx, button, *place, width);
                self.respond(button, *place, &response, actions);
            }
        });
        if buttons.is_empty() { area.bottom() } else { row.top() - 8.0 }
    }

    fn respond(&mut self, button: &GameButton, place: Option<usize>, response: &Response, actions: &mut Vec<Action>) {
        if let Intent::Action(id) = &button.intent
            && (response.hovered() || place.is_some() && self.selection.button() == place)
        {
            self.pointed_action = Some(id.clone());
        }
        if response.clicked() {
            self.press(button, actions);
        }
    }

    /// Those beside the board. Returns the height at which they begin.
    pub(super) fn show_side_buttons(&mut self, ui: &mut Ui, gfx: &Gfx, area: Rect, actions: &mut Vec<Action>) -> f32 {
        let (buttons, aids) = (self.action_buttons(), self.aid_buttons());
        let first = self.prompt_buttons().len();
        let pages = buttons.len().div_ceil(ON_A_PAGE).max(1);
        let page = self.selection.button_page(first, ON_A_PAGE, pages);
        let shown: Vec<(usize, &GameButton)> =
            buttons.iter().enumerate().skip(page * ON_A_PAGE).take(ON_A_PAGE).collect();
        let line = 22.0 * gfx.style.zoom;
        // A button that explains itself needs the whole width.
        let mut rows: Vec<&[(usize, &GameButton)]> = Vec::new();
        for run in shown.chunk_by(|(_, a), (_, b)| a.terms.is_none() && b.terms.is_none()) {
            rows.extend(run.chunks(2));
        }
        let on_a_row = if area.width() < ROOM_FOR_FOUR * gfx.style.zoom { 2 } else { 4 };
        let aid_rows = aids.len().div_ceil(on_a_row);
        let explained = shown.iter().filter(|(_, button)| button.terms.is_some()).count();
        let top = area.bottom() - (line + 16.0) * aid_rows as f32 + 8.0
            - (rows.len() + usize::from(pages > 1)) as f32 * (line + 25.0)
            - explained as f32 * (2.0 * Button::DETAIL_HEIGHT * gfx.style.zoom - 6.0);
        self.pointed_action = None;
        let width = |count: usize| (area.width() + 8.0) / count as f32 - 8.0;
        ui.scope_builder(UiBuilder::new().max_rect(area.with_min_y(top)), |ui| {
            if pages > 1
                && let Some(page) = gfx.pager(ui, page, pages, (area.width() - 90.0) / gfx.style.zoom)
            {
                self.selection.turn_to_page(page);
            }
            for row in rows {
                ui.horizontal(|ui| {
                    for (at, button) in row {
                        let response = self.show_button(ui, gfx, button, Some(first + at), width(row.len()));
                        self.respond(button, Some(first + at), &response, actions);
                    }
                });
            }
            for row in aids.chunks(on_a_row) {
                ui.horizontal(|ui| {
                    for button in row {
                        if self.show_button(ui, gfx, button, None, width(row.len())).clicked() {
                            self.press(button, actions);
                        }
                    }
                });
            }
        });
        top
    }
}
