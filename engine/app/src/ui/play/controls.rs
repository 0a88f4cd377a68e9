//! What clicks and keys do in a game.

use cavein_host::content::Command;
use cavein_host::session::Options;
use cavein_host::store::Settings;
use cavein_rules::view::Needs;
use cavein_rules::{Direction, Event, Message, Move, Status};

use super::animator::BUMP;
use super::buttons::GameButton;
use super::selection::Choice;
use super::state::{Intent, Play, Purpose, Remark};
use super::tutorial;
use crate::ui::action::{Action, Aid, Destination};
use crate::ui::kit::keymap::direction;

impl Play {
    pub(super) fn act(&mut self, intent: Intent, settings: &Settings, actions: &mut Vec<Action>) {
        let aid = match intent {
            Intent::Command(Command::Trace) if self.is_tracing_an_aid() => Some(Aid::Command(Command::Trace)),
            Intent::Command(Command::Undo) if self.trace.is_some() => None,
            _ => intent.as_aid(),
        };
        if self.leave_card(&intent) {
            return;
        }
        if let Some(aid) = aid
            && self.is_possible(&intent)
            && self.must_ask_before_an_aid()
        {
            // What was typed ahead counted on the aid.
            self.intents.clear();
            actions.push(Action::ConfirmAid(aid));
        } else if let Err(why) = self.try_to_act(intent, settings, actions) {
            actions.push(Action::Sound("refuse".into()));
            self.remark = Some(Remark::Refusal(why));
        }
    }

    /// The next level, or the next person's secrets, are not yet in sight. So what would be a move only goes on to
    /// them. True if that is all.
    fn leave_card(&mut self, intent: &Intent) -> bool {
        if !self.animator.has_a_pause() {
            return false;
        }
        match intent {
            Intent::Command(Command::Undo | Command::ZoomIn | Command::ZoomOut) => return false,
            // No slip of the finger must show another person's secrets.
            _ if self.card.is_none() && !matches!(intent, Intent::GoOn | Intent::Command(Command::Choose)) => {}
            _ if self.animator.is_paused() => {
                self.card = None;
                self.animator.resume();
            }
            _ => self.animator.hurry(),
        }
        true
    }

    fn is_possible(&self, intent: &Intent) -> bool {
        match intent {
            Intent::Command(Command::Undo) => self.session.can_undo(),
            Intent::Command(Command::Redo) => self.session.can_redo(),
            Intent::Command(Command::Hint) => self.session.hint_search().is_some(),
            _ => true,
        }
    }

    fn try_to_act(&mut self, intent: Intent, settings: &Settings, actions: &mut Vec<Action>) -> Result<(), Message> {
        match intent {
            Intent::Command(command) => self.obey(command, settings, actions)?,
            Intent::Click(_) if self.card.is_some() => {}
            Intent::Click(cell) => {
                let choice = self.selection.click(&self.view, cell)?;
                self.follow(choice)?;
            }
            Intent::Action(id) => self.use_action(&id)?,
            Intent::Alternative(at) => {
                let choice = self.selection.choose_alternative(at)?;
                self.follow(choice)?;
            }
            Intent::Seek(cursor) => self.session.seek(cursor),
            Intent::NextLevel(id) => {
                actions.push(Action::start(Options { layout: Some(id), ..self.session.options().again() }));
            }
            Intent::GoOn => {}
            Intent::MakeTraced => self.make_traced_moves(),
            Intent::Traced(wish, stage) => self.make_traced_move(&wish, stage)?,
            Intent::Cancel if self.trace.is_some() && !self.selection.is_under_way() => self.toggle_trace()?,
            Intent::NextLesson => self.next_lesson(),
            Intent::LeaveTutorial => self.skip_lessons(),
            Intent::Cancel => {
                self.advice.cancel_hint();
                let choice = self.selection.cancel();
                self.follow(choice)?;
            }
        }
        Ok(())
    }

    fn follow(&mut self, choice: Choice) -> Result<(), Message> {
        match choice {
            Choice::Pointed => {}
            Choice::HandChanged => self.remark = None,
            Choice::Ask(question) => self.remark = Some(Remark::Note(question)),
            Choice::Blocked(_) if self.bumps() => self.bump(),
            Choice::Play(wish) if self.bumps() && !self.position().legal().contains(&wish) => self.bump(),
            Choice::Play(wish) if self.trace.is_some() => self.extend_trace(&wish)?,
            Choice::Play(wish) => self.play(&wish)?,
            Choice::Blocked(way) => {
                self.position().apply(&Move::new(way.name()))?;
            }
        }
        Ok(())
    }

    fn bumps(&self) -> bool {
        self.session.content().about.interface.bump
            && !self.is_tutorial()
            && self.position().status() == Status::Playing
    }

    /// Stands for a refusal.
    fn bump(&mut self) {
        if let Some(piece) = self.view.pieces.first().filter(|_| self.trace.is_none()) {
            let event =
                Event { kind: BUMP.into(), piece: Some(piece.id.clone()), at: Some(piece.cell), ..Event::default() };
            self.animator.hurry();
            self.animator.play(vec![event], None, self.view.clone());
        }
    }

    fn obey(&mut self, command: Command, settings: &Settings, actions: &mut Vec<Action>) -> Result<(), Message> {
        match command {
            Command::Undo | Command::Redo | Command::Replay | Command::Hint | Command::Trace
                if let Some(lesson) = self.binding_lesson() =>
            {
                return Err(tutorial::refusal(lesson));
            }
            Command::Trace => self.toggle_trace()?,
            Command::Undo if self.trace.is_some() => self.shorten_trace(),
            Command::ZoomIn | Command::ZoomOut => self.camera.zoom(command == Command::ZoomIn, None),
            Command::Undo if let Some(path) = self.replaced.take() => {
                actions.push(Action::Go(Destination::Resume(path)))
            }
            Command::Undo => {
                self.session.undo()?;
                actions.push(Action::Sound("undo".into()));
            }
            Command::Redo => {
                self.session.redo()?;
                actions.push(Action::Sound("undo".into()));
            }
            Command::Replay => self.session.replay(),
            Command::Look => self.session.toggle_look(),
            Command::Hint => {
                if self.trace.is_some() {
                    self.toggle_trace()?;
                }
                self.advice.seek_hint(&self.session)?;
                self.remark = Some(Remark::Note(Message::new("play.thinking")));
            }
            Command::Action(id) => self.use_action(id.0)?,
            Command::Pass => self.pass()?,
            Command::NextTarget => self.selection.cycle(&self.view, self.buttons().len()),
            Command::Choose => self.choose(actions)?,
            _ if let Some(way) = direction(command) => self.steer(way, settings)?,
            _ => {}
        }
        Ok(())
    }

    fn use_action(&mut self, id: &str) -> Result<(), Message> {
        let position = self.position().clone();
        let choice = self.selection.use_action(&self.view, id, &|target| position.preview(&target.wish))?;
        self.follow(choice)
    }

    /// Uses the first action that needs no aim and has no key of its own.
    fn pass(&mut self) -> Result<(), Message> {
        let with_keys = &self.session.content().features.actions;
        let plain = self
            .view
            .actions
            .iter()
            .find(|action| action.cursor.is_none() && with_keys.iter().all(|id| id.0 != action.id));
        self.use_action(&plain.map_or(Command::Pass.id(), |action| action.id.to_string()))
    }

    fn steer(&mut self, way: Direction, settings: &Settings) -> Result<(), Message> {
        let position = self.position().clone();
        let at_once = settings.step_at_once || self.session.content().features.steps_at_once;
        let choice = self.selection.steer(&self.view, way, at_once, &|target| position.preview(&target.wish))?;
        let steps = matches!(choice, Choice::Play(_));
        if choice == Choice::Pointed && self.purpose == Purpose::Game {
            self.remark = self.selection.pointed_target(&self.view).map(|_| Remark::Pointed);
        }
        self.follow(choice)?;
        if steps {
            self.selection.point_at(None);
        }
        Ok(())
    }

    /// The move key: it presses the button or clicks the cell pointed at, or else points at something.
    fn choose(&mut self, actions: &mut Vec<Action>) -> Result<(), Message> {
        let buttons = self.buttons();
        let may_move = self.binding_lesson().is_none_or(|lesson| lesson.play.is_some());
        let is_on_a_move = may_move && self.selection.pointed_target(&self.view).is_some();
        let button = match self.selection.button() {
            Some(at) => buttons.get(at),
            None if is_on_a_move || *self.selection.held() != Needs::Nothing => None,
            None => buttons.iter().find(|button| button.main),
        };
        if let Some(button) = button {
            self.press(button, actions);
        } else if let Some(cell) = self.selection.cursor() {
            let choice = self.selection.click(&self.view, cell)?;
            self.follow(choice)?;
        } else {
            self.selection.cycle(&self.view, buttons.len());
            // Pressed again and again, the move key must never come to an aid.
            if self.selection.button().and_then(|at| buttons.get(at)).is_some_and(GameButton::is_an_aid) {
                self.selection.leave_buttons();
            }
        }
        Ok(())
    }
}
