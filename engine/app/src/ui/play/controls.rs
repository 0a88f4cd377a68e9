//! What clicks and keys do in a game.

use cavein_host::content::Command;
use cavein_host::session::Options;
use cavein_rules::view::{Needs, Target};
use cavein_rules::{Cell, Direction, Message, Move, Name, Shape};

use super::Play;
use super::offers::Offer;
use crate::ui::dialogs::Dialog;
use crate::ui::kit::job::Job;
use crate::ui::shell::{Next, Request, Shell};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Intent {
    Command(Command),
    Click(Cell),
    /// One of the view's actions.
    Action(Name),
    /// One of the moves that a clicked cell could mean.
    Alternative(usize),
    Seek(usize),
    NextLevel(String),
    NextLesson,
    LeaveTutorial,
    Cancel,
}

impl Intent {
    /// It bars the high scores.
    pub(super) fn is_an_aid(&self) -> bool {
        use Command::{Hint, Look, Redo, Replay, Undo};
        matches!(self, Self::Seek(_) | Self::Command(Undo | Redo | Replay | Look | Hint))
    }
}

pub(crate) fn direction(command: Command) -> Option<Direction> {
    Some(match command {
        Command::NorthWest => Direction::NW,
        Command::North => Direction::N,
        Command::NorthEast => Direction::NE,
        Command::SouthWest => Direction::SW,
        Command::South => Direction::S,
        Command::SouthEast => Direction::SE,
        Command::West => Direction::W,
        Command::East => Direction::E,
        _ => return None,
    })
}

impl Play {
    pub(crate) fn intend(&mut self, intent: Intent) {
        self.intents.push_back(intent);
    }

    /// Whether Escape has something to put down.
    pub(crate) fn is_holding(&self) -> bool {
        self.chosen != Needs::Nothing || self.armed.is_some() || !self.alternatives.is_empty() || self.hint.is_some()
    }

    /// The targets that a click could choose now.
    pub(super) fn targets(&self) -> impl Iterator<Item = &Target> {
        self.view.targets.iter().filter(|target| {
            target.needs == self.chosen || target.needs == Needs::Nothing && matches!(self.chosen, Needs::Piece(_))
        })
    }

    pub(super) fn pickable(&self) -> Vec<Cell> {
        let mut cells: Vec<Cell> = self
            .view
            .targets
            .iter()
            .filter_map(|target| if let Needs::Piece(cell) = target.needs { Some(cell) } else { None })
            .collect();
        cells.sort();
        cells.dedup();
        cells
    }

    /// The move that a hint or a lesson is pointing at.
    pub(super) fn guide(&self) -> Option<&str> {
        self.current_lesson().and_then(|lesson| lesson.play.as_deref()).or(self.hinted.as_deref())
    }

    pub(super) fn press(&mut self, offer: &Offer, shell: &mut Shell) {
        match &offer.intent {
            Intent::Command(command) => shell.ask(Request::Command(*command)),
            intent => self.intend(intent.clone()),
        }
    }

    /// Picks up a piece or a power, or puts one down.
    fn hold(&mut self, chosen: Needs) {
        (self.chosen, self.armed, self.remark, self.alternatives) = (chosen, None, None, Vec::new());
    }

    pub(super) fn act(&mut self, intent: Intent, shell: &mut Shell) {
        let is_possible = match intent {
            Intent::Command(Command::Undo) => self.session.can_undo(),
            Intent::Command(Command::Redo) => self.session.can_redo(),
            Intent::Command(Command::Hint) => self.session.hint_search().is_some(),
            _ => true,
        };
        if intent.is_an_aid() && is_possible && self.must_ask_before_an_aid(shell) {
            // What was typed ahead counted on the aid.
            self.intents.clear();
            return shell.ask(Request::Show(Dialog::Aid(intent)));
        }
        let mut result = Ok(());
        match intent {
            Intent::Command(command) => result = self.obey(command, shell),
            Intent::Click(cell) => result = self.click(cell),
            Intent::Action(id) => result = self.use_action(&id),
            Intent::Alternative(at) => {
                result = self.alternatives.get(at).cloned().map_or(Ok(()), |target| self.take(&target))
            }
            Intent::Seek(cursor) => self.session.seek(cursor),
            Intent::NextLevel(id) => {
                shell.ask(Request::Leave(Next::Start(Options { layout: Some(id), ..self.session.options().again() })))
            }
            Intent::NextLesson => self.lesson = self.lesson.map(|at| at + 1),
            Intent::LeaveTutorial => {
                self.lesson = self.session.content().tutorial.as_ref().map(|tutorial| tutorial.lessons.len())
            }
            Intent::Cancel => {
                self.hint = None;
                self.hold(Needs::Nothing);
            }
        }
        if let Err(why) = result {
            shell.sound("refuse");
            self.remark = Some((why, true));
        }
    }

    /// Why a tutorial refuses whatever it did not ask for.
    fn off_lesson(&self) -> Message {
        let has_a_move = self.current_lesson().is_some_and(|lesson| lesson.play.is_some());
        Message::new(if has_a_move { "tutorial.wrong" } else { "tutorial.read_on" })
    }

    fn obey(&mut self, command: Command, shell: &mut Shell) -> Result<(), Message> {
        match command {
            Command::Undo | Command::Redo | Command::Replay | Command::Hint
                if self.lesson.is_some() && !self.is_last_words() =>
            {
                return Err(self.off_lesson());
            }
            Command::Undo if let Some(path) = self.replaced.take() => shell.ask(Request::Proceed(Next::Resume(path))),
            Command::Undo => self.session.undo().map(|()| shell.sound("undo"))?,
            Command::Redo => self.session.redo().map(|()| shell.sound("undo"))?,
            Command::Replay => self.session.replay(),
            Command::Look => self.session.toggle_look(),
            Command::Hint => {
                let search = self.session.hint_search().ok_or(Message::new("refused.no_hint"))?;
                (self.hint, self.remark) = (
                    Some(Job::start(|progress| search.run(progress.cancelled.clone()))),
                    Some((Message::new("play.thinking"), false)),
                );
            }
            Command::Action(id) => self.use_action(id.0)?,
            Command::Pass => {
                let with_keys = &self.session.content().features.actions;
                let plain = self
                    .view
                    .actions
                    .iter()
                    .find(|action| action.cursor.is_none() && with_keys.iter().all(|id| id.0 != action.id));
                self.use_action(&plain.map_or(command.id().into(), |action| action.id.clone()))?;
            }
            Command::NextTarget => self.cycle(shell),
            Command::Choose => {
                let buttons: Vec<Offer> = self.next_steps(shell).into_iter().chain(self.actions(shell)).collect();
                let on_a_target = self.cursor.is_some_and(|cell| self.targets().any(|target| target.cell == cell))
                    && (self.is_last_words() || self.current_lesson().is_none_or(|lesson| lesson.play.is_some()));
                let by_default =
                    buttons.iter().position(|offer| offer.main && self.chosen == Needs::Nothing && !on_a_target);
                match (self.button_cursor.or(by_default).and_then(|at| buttons.get(at)), self.cursor) {
                    (Some(offer), _) => self.press(offer, shell),
                    (None, Some(cell)) => self.click(cell)?,
                    (None, None) => {
                        self.cycle(shell);
                        // Pressed again and again, the move key must never come to an aid.
                        self.button_cursor.take_if(|at| buttons.get(*at).is_some_and(|offer| offer.intent.is_an_aid()));
                    }
                }
            }
            _ => direction(command).map_or(Ok(()), |way| self.steer(way, shell))?,
        }
        Ok(())
    }

    fn play(&mut self, wish: &str) -> Result<(), Message> {
        let Some(lesson) = self.current_lesson().filter(|_| !self.is_last_words()) else {
            return self.session.play(wish);
        };
        let (position, seed) = (self.session.position(), self.session.options().seed);
        if lesson.play.as_ref().is_none_or(|taught| position.decide(taught, seed) != position.decide(wish, seed)) {
            return Err(self.off_lesson());
        }
        self.session.play(wish)?;
        self.lesson = self.lesson.map(|at| at + 1);
        Ok(())
    }

    fn take(&mut self, target: &Target) -> Result<(), Message> {
        if target.deadly && self.armed.replace(target.wish.clone()).as_ref() != Some(&target.wish) {
            return Err(Message::new("play.confirm_deadly"));
        }
        self.play(&target.wish)
    }

    fn click(&mut self, cell: Cell) -> Result<(), Message> {
        (self.cursor, self.button_cursor) = (Some(cell), None);
        self.alternatives = self.targets().filter(|target| target.cell == cell).cloned().collect();
        if self.alternatives.len() > 1 {
            (self.remark, self.button_cursor) = (Some((Message::new("play.which"), false)), Some(0));
            return Ok(());
        } else if let Some(target) = self.alternatives.pop() {
            return self.take(&target);
        }
        self.armed = None;
        match &self.chosen {
            Needs::Action(power) => self.play(&Move::aimed(power, cell))?,
            Needs::Piece(held) if *held == cell => self.hold(Needs::Nothing),
            _ if self.pickable().contains(&cell) => self.hold(Needs::Piece(cell)),
            Needs::Piece(_) => return Err(Message::new("play.no_way")),
            Needs::Nothing if !self.pickable().is_empty() => return Err(Message::new("play.pick_piece")),
            // The rules know best why it cannot be done.
            Needs::Nothing => self.play(&cell.to_string())?,
        }
        Ok(())
    }

    fn use_action(&mut self, id: &str) -> Result<(), Message> {
        let Some(action) = self.view.actions.iter().find(|action| action.id == id).cloned() else {
            return self.play(id);
        };
        let aimed = Needs::Action(action.id);
        match (action.refusal, action.cursor) {
            (Some(why), _) => return Err(why),
            (None, None) => self.play(id)?,
            (None, Some(_)) if self.chosen == aimed => self.hold(Needs::Nothing),
            (None, Some(_)) => {
                self.hold(aimed);
                (self.cursor, self.button_cursor) = (self.traveller().or(self.cursor), None);
                self.remark = Some((Message::new("play.aim").with_message("power", action.label), false));
            }
        }
        Ok(())
    }

    /// Where the piece is that the power being aimed would move.
    fn traveller(&self) -> Option<Cell> {
        let lands_on = |target: &Target| {
            self.session.position().preview(&target.wish)?.lands.filter(|(_, cell)| *cell == target.cell)
        };
        let (id, _) = self.targets().find_map(lands_on)?;
        self.view.pieces.iter().find(|piece| piece.id == id).map(|piece| piece.cell)
    }

    /// A direction key points at the move that way, where moves have directions, and otherwise moves the cursor.
    fn steer(&mut self, way: Direction, shell: &Shell) -> Result<(), Message> {
        let (grid, home) = (self.view.grid, self.view.pieces.first().map(|piece| piece.cell));
        self.button_cursor = None;
        if !self.targets().any(|target| target.direction.is_some()) {
            let from = self.cursor.or(home);
            let sideways = |from: Cell| grid.offset(from, way.offset().0, 0).filter(|_| way.offset().1 == 0);
            self.cursor = from
                .and_then(|from| grid.step(from, way).or_else(|| sideways(from)))
                .or(from)
                .or(Some(Cell { column: 0, row: 0 }));
            return Ok(());
        }
        // Left and Right have two meanings each on hexagons, so they only ever point, and pressing again swaps.
        let ways = match (grid.shape, way) {
            (Shape::Hex, Direction::W) => vec![Direction::NW, Direction::SW],
            (Shape::Hex, Direction::E) => vec![Direction::NE, Direction::SE],
            _ => vec![way],
        };
        let those = self.targets().filter(|target| target.direction.is_some_and(|direction| ways.contains(&direction)));
        let Some(target) = those.min_by_key(|target| Some(target.cell) == self.cursor).cloned() else {
            self.cursor = None;
            return self.session.position().apply(&Move::new(ways[0].name())).map(drop);
        };
        let has_preview = self.session.position().preview(&target.wish).is_some();
        self.cursor = Some(target.cell);
        if ways.len() == 1 && (shell.settings.step_at_once || !has_preview) {
            self.take(&target).map(|()| self.cursor = None)
        } else {
            Ok(())
        }
    }

    /// Goes round the targets, the pieces that can be picked up, and the buttons.
    fn cycle(&mut self, shell: &Shell) {
        let mut cells: Vec<Cell> = self.targets().map(|target| target.cell).chain(self.pickable()).collect();
        cells.sort();
        cells.dedup();
        let buttons = self.next_steps(shell).len() + self.actions(shell).len();
        let now =
            self.button_cursor.map(|at| cells.len() + at).or(cells.iter().position(|&cell| Some(cell) == self.cursor));
        let next = now.map_or(0, |now| (now + 1) % (cells.len() + buttons).max(1));
        (self.cursor, self.button_cursor) =
            (cells.get(next).copied(), next.checked_sub(cells.len()).filter(|&at| at < buttons));
    }
}
