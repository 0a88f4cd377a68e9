//! The rules of play.

use std::sync::Arc;

use serde::Serialize;

use super::step::Report;
use super::{Board, Setup, facts, show, solve};
use crate::cell_set::CellSet;
use crate::mechanics::Marks;
use crate::view::{Preview, View};
use crate::{
    Budget, Cell, Count, Counted, Event, Game, Impasse, Message, Move, Outcome, Score, Seed, Status, Trail, Turn,
    Verdict,
};

pub(super) const WIZARD: &str = "wizard";
pub(super) const OPPONENT: &str = "opponent";
pub const PIECES: [&str; 2] = [WIZARD, OPPONENT];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Ending {
    Won,
    Pit,
    Trapped,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Phase {
    Wizard,
    /// The opponent answers, and then this cue is given.
    Reply(&'static str),
    Ended(Ending),
}

#[derive(Clone, Debug)]
pub struct Entrapment {
    pub(super) setup: Arc<Setup>,
    pub(super) round: u32,
    pub(super) phase: Phase,
    /// Solid squares that the Wizard has yet to stand on. The opponent's is among them.
    pub(super) unvisited: CellSet,
    pub(super) marks: Marks,
    pub(super) trail: Trail<Cell>,
    pub(super) opponent: Option<Cell>,
    pub(super) ended_rounds: Vec<(Trail<Cell>, Ending)>,
}

impl Entrapment {
    pub fn new(setup: Arc<Setup>) -> Self {
        Self::at_round(setup, 1, Vec::new())
    }

    fn at_round(setup: Arc<Setup>, round: u32, ended_rounds: Vec<(Trail<Cell>, Ending)>) -> Self {
        let board = setup.board_of(round);
        let unvisited = board.squares.clone();
        let marks = Marks::new(&board.special, board.grid, &board.mechanics);
        Self {
            setup,
            round,
            phase: Phase::Wizard,
            unvisited,
            marks,
            trail: Trail::default(),
            opponent: None,
            ended_rounds,
        }
    }

    /// The current round's board.
    pub fn board(&self) -> &Board {
        self.setup.board_of(self.round)
    }

    pub(super) fn wizard(&self) -> Option<Cell> {
        self.trail.backwards().next().copied()
    }

    pub(super) fn is_unvisited(&self, cell: Cell) -> bool {
        self.unvisited.contains(self.board().grid.index(cell))
    }

    pub(super) fn is_pit(&self, cell: Cell) -> bool {
        let stood_on = self.wizard() == Some(cell) && self.phase != Phase::Ended(Ending::Pit);
        self.board().has_square(cell) && !self.is_unvisited(cell) && !stood_on
    }

    pub(super) fn wins(&self) -> u32 {
        self.ended_rounds.iter().filter(|(_, ending)| *ending == Ending::Won).count() as u32
    }

    pub(super) fn losses(&self) -> u32 {
        self.ended_rounds.len() as u32 - self.wins()
    }

    pub(super) fn match_status(&self) -> Status {
        match self.phase {
            Phase::Ended(_) if self.wins() >= self.setup.wins_needed => Status::Won,
            Phase::Ended(_) if self.losses() >= self.setup.wins_needed => Status::Lost,
            _ => Status::Playing,
        }
    }

    /// The squares within a leap, or every square while the Wizard has yet to be placed.
    fn within_reach(&self) -> Vec<Cell> {
        let board = self.board();
        let mut cells: Vec<Cell> = match self.wizard() {
            Some(wizard) => board.leaps_from(wizard).collect(),
            None => board.squares.iter().map(|index| board.grid.cell(index)).collect(),
        };
        cells.sort_unstable();
        cells
    }

    /// The solid squares within reach that the opponent is not on.
    pub(super) fn open_squares(&self) -> Vec<Cell> {
        let mut cells = self.within_reach();
        cells.retain(|&cell| self.is_unvisited(cell) && Some(cell) != self.opponent);
        cells
    }

    /// A leap whose hook fails counts, so that whoever tries it is told why it is refused.
    pub(super) fn safe_squares(&self) -> Vec<Cell> {
        let mut cells = self.open_squares();
        cells.retain(|&cell| !self.is_scripted_leap(cell) || !self.is_shut(cell) && !self.try_leap(cell).1.fell);
        cells
    }

    pub(super) fn deadly_squares(&self) -> Vec<Cell> {
        let is_deadly = |&cell: &Cell| {
            self.is_pit(cell)
                || Some(cell) != self.opponent && self.is_scripted_leap(cell) && self.try_leap(cell).1.fell
        };
        self.within_reach().into_iter().filter(is_deadly).collect()
    }

    /// The squares on which the opponent would be in the Wizard's way: those within a leap, and any that a leap would
    /// carry him to or bring down.
    pub(super) fn in_the_way(&self) -> Vec<Cell> {
        let mut cells = self.within_reach();
        if !self.marks.is_empty() {
            let alone = Self { opponent: None, ..self.clone() };
            for to in alone.open_squares() {
                if alone.is_scripted_leap(to) {
                    cells.extend(alone.try_leap(to).1.touched);
                }
            }
        }
        cells
    }

    pub(super) fn can_pass(&self) -> bool {
        self.board().rules.may_pass && self.wizard().is_some()
    }

    /// Where the opponent may go. With nowhere, he stays.
    pub(super) fn opponent_squares(&self) -> Vec<Cell> {
        let board = self.board();
        let reach = if board.rules.may_block { Vec::new() } else { self.in_the_way() };
        let others =
            self.unvisited.iter().map(|index| board.grid.cell(index)).filter(|&cell| Some(cell) != self.opponent);
        let (blocks, aside): (Vec<Cell>, Vec<Cell>) = others.partition(|cell| reach.contains(cell));
        if aside.is_empty() && (board.rules.must_move || self.opponent.is_none()) { blocks } else { aside }
    }

    fn move_wizard(&mut self, to: Cell, report: &mut Report) -> Result<(), Message> {
        let refuse = |id: &'static str| Err(Message::new(id).with("square", to));
        if !self.board().grid.contains(to) {
            return refuse("entrapment.refused.off_board");
        } else if !self.board().has_square(to) {
            return refuse("entrapment.refused.hole");
        } else if self.opponent == Some(to) {
            return refuse("entrapment.refused.occupied");
        } else if !self.within_reach().contains(&to) {
            return refuse("entrapment.refused.not_a_leap");
        }
        let is_placing = self.wizard().is_none();
        self.leap(to, report)?;
        if report.fell {
            self.end_round(Ending::Pit, report);
        } else if is_placing {
            self.await_reply("placing", report);
        } else if self.is_down_to_the_last() {
            self.end_round(Ending::Won, report);
        } else {
            self.await_reply("move", report);
        }
        Ok(())
    }

    /// No square is left but the opponent's.
    pub(super) fn is_down_to_the_last(&self) -> bool {
        self.unvisited.len() <= 1
    }

    fn await_reply(&mut self, cue: &'static str, report: &mut Report) {
        if self.opponent_squares().is_empty() {
            self.hand_back(cue, report);
        } else {
            self.phase = Phase::Reply(cue);
        }
    }

    fn move_opponent(&mut self, to: Cell, cue: &'static str, report: &mut Report) -> Result<(), Message> {
        if !self.opponent_squares().contains(&to) {
            return Err(Message::new("entrapment.refused.opponent").with("square", to));
        }
        report.events.push(Event::travel("opponent_move", OPPONENT, self.opponent, to));
        self.opponent = Some(to);
        self.hand_back(cue, report);
        Ok(())
    }

    fn hand_back(&mut self, cue: &'static str, report: &mut Report) {
        // Passing moves the opponent on, so a Wizard who may pass is not trapped by him.
        let can_wait = self.can_pass() && self.within_reach().iter().any(|&cell| self.is_unvisited(cell));
        if self.is_down_to_the_last() {
            self.end_round(Ending::Won, report);
        } else if self.safe_squares().is_empty() && !can_wait {
            self.end_round(Ending::Trapped, report);
        } else {
            self.phase = Phase::Wizard;
            report.cues.push(cue.into());
        }
    }

    fn end_round(&mut self, ending: Ending, report: &mut Report) {
        self.phase = Phase::Ended(ending);
        self.ended_rounds.push((self.trail.clone(), ending));
        match ending {
            Ending::Won => {}
            Ending::Pit => report.cues.push("pit".into()),
            Ending::Trapped => report.cues.push("trapped".into()),
        }
        let result = match (self.match_status(), ending) {
            (Status::Won, _) => "match_won",
            (Status::Lost, _) => "match_lost",
            (_, Ending::Won) => "round_won",
            _ => "round_lost",
        };
        report.events.push(Event::new(result));
        report.cues.push(result.into());
    }
}

impl Game for Entrapment {
    fn turn(&self) -> Turn {
        match self.phase {
            Phase::Reply(_) => Turn::Computer,
            _ if self.match_status() != Status::Playing => Turn::Over,
            _ => Turn::Person,
        }
    }

    fn seat(&self) -> usize {
        usize::from(self.turn() == Turn::Computer)
    }

    fn status(&self) -> Status {
        match self.phase {
            Phase::Ended(Ending::Won) => Status::Won,
            Phase::Ended(_) => Status::Lost,
            _ => Status::Playing,
        }
    }

    fn stage(&self) -> u32 {
        self.round
    }

    /// Its leaps, short of any into a pit.
    fn score(&self) -> Option<Score> {
        let leaps = self.board().squares.len() as i64 - 2 - self.leaps_needed() as i64;
        Some(Score { points: leaps, stage: self.round })
    }

    fn legal(&self) -> Vec<Move> {
        let names = |cells: Vec<Cell>| cells.into_iter().map(Move::from);
        match self.phase {
            Phase::Wizard => names(self.safe_squares()).chain(self.can_pass().then(|| Move::new("pass"))).collect(),
            Phase::Reply(_) => names(self.opponent_squares()).collect(),
            Phase::Ended(_) if self.turn() == Turn::Over => Vec::new(),
            Phase::Ended(_) => vec![Move::new("next")],
        }
    }

    fn apply(&self, recorded: &Move) -> Result<Outcome, Message> {
        let refuse = |id: &'static str| Err(Message::new(id));
        let mut next = self.clone();
        let mut report = Report::default();
        match (self.phase, recorded.as_str(), recorded.parse::<Cell>()) {
            _ if self.turn() == Turn::Over => return refuse("entrapment.refused.match_over"),
            (Phase::Ended(_), "next", _) => {
                next = Self::at_round(next.setup, self.round + 1, next.ended_rounds);
                report.events.push(Event::new("round"));
                report.cues.push("challenge".into());
            }
            (Phase::Ended(_), ..) => return refuse("entrapment.refused.round_over"),
            (_, "next", _) => return refuse("entrapment.refused.round_not_over"),
            (Phase::Wizard, "pass", _) if self.can_pass() => {
                report.events.push(Event::new("pass"));
                next.await_reply("pass", &mut report);
            }
            (_, "pass", _) => return refuse("entrapment.refused.no_passing"),
            (Phase::Wizard, _, Ok(square)) => next.move_wizard(square, &mut report)?,
            (Phase::Reply(cue), _, Ok(square)) => next.move_opponent(square, cue, &mut report)?,
            (.., Err(_)) => return Err(Message::new("entrapment.refused.unknown").with("move", recorded)),
        }
        let finished = (next.round != self.round).then(|| Arc::new(self.clone()) as _);
        Ok(Outcome { position: Arc::new(next), events: report.events, cues: report.cues, finished })
    }

    fn trace(&self, offered: &Move) -> Option<crate::Position> {
        let mut report = Report::default();
        let mut next = self.clone();
        if self.phase != Phase::Wizard {
            return None;
        }
        next.move_wizard(offered.parse().ok()?, &mut report).ok()?;
        if let Phase::Reply(cue) = next.phase {
            next.opponent = None;
            next.hand_back(cue, &mut report);
        }
        Some(Arc::new(next))
    }

    fn view(&self, _look: bool) -> View {
        show::view(self)
    }

    fn preview(&self, wish: &Move) -> Option<Preview> {
        show::preview(self, wish.parse().ok()?)
    }

    fn fields(&self) -> &'static [&'static str] {
        show::FIELDS
    }

    fn field(&self, name: &str, _look: bool) -> serde_json::Value {
        show::field(self, name)
    }

    fn facts(&self) -> crate::Facts {
        crate::game::to_facts(facts::Facts::of(self))
    }

    fn solve(&self, _seed: Seed, budget: &mut Budget) -> Verdict {
        solve::round(self, budget)
    }

    fn impasse(&self) -> Option<Impasse> {
        solve::impasse(self)
    }

    fn starts(&self, budget: &mut Budget) -> Vec<(Cell, Verdict)> {
        solve::starts(self, budget)
    }

    fn can_count(&self) -> bool {
        self.marks.is_empty()
    }

    fn count(&self, what: Counted, budget: &mut Budget) -> Option<Count> {
        match what {
            Counted::Routes => solve::count_routes(self.board(), budget),
            Counted::Tours => solve::count_tours(self.board(), budget),
        }
    }

    fn moves_to_win(&self) -> Option<usize> {
        self.marks.is_empty().then(|| self.leaps_needed() + usize::from(self.wizard().is_none()))
    }

    fn best_effort(&self, _seed: Seed) -> Option<Move> {
        // The square with the fewest ways on, short of a dead end, keeps the most ice in reach.
        let ways_on = |&cell: &Cell| self.board().leaps_from(cell).filter(|&next| self.is_unvisited(next)).count();
        let tightest = self.safe_squares().into_iter().min_by_key(|cell| ways_on(cell).wrapping_sub(1));
        tightest.filter(|_| self.phase == Phase::Wizard).map(Move::from).or_else(|| self.legal().into_iter().next())
    }
}
