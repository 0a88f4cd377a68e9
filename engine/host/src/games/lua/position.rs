//! A position of a Lua game: the script's plain data, with what the script says of it.

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, Weak};

use cavein_rules::view::View;
use cavein_rules::{Budget, Event, Game, Grid, Message, Move, Name, Outcome, Seed, Status, Turn, Verdict};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use super::history::{Chunks, Detail, Recent};
use super::rules::{Ending, Roll, Rules, Work};
use super::{Setup, answers, search, show};
use crate::kind::Mode;
use crate::problem::{Problem, quote};
use crate::script::{Console, Data, Packed};

/// The triggers of every Lua game, besides its own events. The first opens the game.
pub(crate) const CUES: [&str; 6] = ["start", "move", "reply", "won", "lost", "drawn"];

/// A computer that never gave up the move would hang text play.
const LONGEST_TURN: u32 = 200;
const FAULTS_KEPT: usize = 8;

const OPPONENT_NODES: u64 = 8_000_000;
/// This comes on top of a hint's own search.
const BEST_EFFORT_NODES: u64 = 500_000;

#[derive(Serialize, JsonSchema)]
pub(crate) struct Facts {
    /// The id of the level.
    level: String,
    /// Moves made so far, by anyone.
    moves: u32,
    /// Moves open to whoever is next.
    choices: usize,
    /// The state's `score`, or 0.
    score: i64,
    /// The state's `progress`, or 0.
    progress: f64,
}

/// What every position of one game shares.
pub(super) struct Engine {
    pub(super) setup: Arc<Setup>,
    pub(super) grid: Grid,
    /// Each cell's place in the palette, as the map has it.
    pub(super) cells: Vec<usize>,
    pub(super) rules: Rules,
    recent: Recent,
    faults: Mutex<Vec<Problem>>,
}

impl Engine {
    pub(super) fn note(&self, problem: Problem) {
        let mut faults = crate::lock(&self.faults);
        if faults.len() < FAULTS_KEPT && !faults.contains(&problem) {
            faults.push(problem);
        }
    }
}

pub(crate) struct LuaGame {
    pub(super) engine: Arc<Engine>,
    chunks: Chunks,
    detail: Mutex<Weak<Detail>>,
    pub(super) ending: Option<Ending>,
    seat: usize,
    ply: u32,
    /// Moves in a row by this seat.
    run: u32,
}

impl LuaGame {
    pub(crate) fn start(setup: Arc<Setup>, seed: Seed, console: Option<&Console>) -> Result<Self, Problem> {
        let (grid, cells) =
            setup.cells().map_err(|error| Problem::in_file(Path::new(&quote(&setup.script_path())), &error.cause))?;
        let rules = Rules::load(&setup, grid, &cells, seed, console)?;
        let state = rules.setup()?;
        let engine = Engine { setup, grid, cells, rules, recent: Recent::default(), faults: Mutex::default() };
        Self::at(Arc::new(engine), state, "setup", None)
    }

    fn at(engine: Arc<Engine>, state: Packed, made_by: &str, before: Option<&Self>) -> Result<Self, Problem> {
        let (rules, work) = (&engine.rules, &mut Work::default());
        let seat = rules.seat(&state, made_by)?;
        let mut ending = rules.result(&state, work)?;
        let mut offers = Vec::new();
        if ending.is_none() {
            offers = rules.offers(&state, work)?;
            ending = offers.is_empty().then(|| Ending::with_no_move_for(seat));
        }
        let run = before.filter(|before| before.seat == seat).map_or(0, |before| before.run + 1);
        if rules.is_duel && run > LONGEST_TURN {
            return Err(rules.script.blame(made_by, format!("has not changed `state.turn` for {LONGEST_TURN} moves")));
        }
        Ok(Self {
            chunks: Chunks::new(&state, before.map(|before| &before.chunks)),
            detail: Mutex::new(Arc::downgrade(&engine.recent.keep(state, offers))),
            ply: before.map_or(0, |before| before.ply + 1),
            engine,
            ending,
            seat,
            run,
        })
    }

    /// Asks the rules again, if the position has not been used for a while.
    fn detail(&self) -> Arc<Detail> {
        let mut known = crate::lock(&self.detail);
        if let Some(detail) = known.upgrade() {
            return detail;
        }
        let state = self.chunks.joined();
        let mut offers = Vec::new();
        if self.ending.is_none() {
            match self.engine.rules.offers(&state, &mut Work::default()) {
                Ok(again) => offers = again,
                Err(problem) => self.engine.note(problem),
            }
        }
        let detail = self.engine.recent.keep(state, offers);
        *known = Arc::downgrade(&detail);
        detail
    }

    pub(super) fn state(&self) -> Packed {
        self.detail().state.clone()
    }

    /// The legal move, as the rules spell it.
    fn find(&self, wish: &Move) -> Option<Move> {
        let wish = wish.to_lowercase();
        self.detail().offers.iter().find(|known| known.text.to_lowercase() == wish).map(|known| known.text.clone())
    }

    pub(super) fn after(&self, wish: &str, roll: Roll) -> Result<(Self, Data), Problem> {
        let (state, events) = self.engine.rules.play(&self.state(), wish, roll, true, &mut Work::default())?;
        Ok((Self::at(self.engine.clone(), state, "play", Some(self))?, events))
    }

    pub(super) fn faults(&self) -> Vec<Problem> {
        crate::lock(&self.engine.faults).clone()
    }

    pub(super) fn faults_when_shown(&self) -> Vec<Problem> {
        self.view(false);
        self.faults()
    }

    fn cues(&self, next: &Self, events: &[Event]) -> Vec<Name> {
        let by_computer = self.turn() == Turn::Computer;
        let last = match next.status() {
            Status::Won => "won",
            Status::Lost => "lost",
            Status::Drawn => "drawn",
            _ if by_computer => "reply",
            _ => "move",
        };
        let own = events.iter().map(|event| event.kind.clone()).filter(|kind| !CUES.contains(&&**kind));
        own.collect::<indexmap::IndexSet<_>>().into_iter().take(8).chain([last.into()]).collect()
    }
}

impl Game for LuaGame {
    fn turn(&self) -> Turn {
        match (self.ending, self.engine.setup.mode, self.seat) {
            (Some(_), ..) => Turn::Over,
            (_, Mode::AgainstComputer, 1) => Turn::Computer,
            _ => Turn::Person,
        }
    }

    fn seat(&self) -> usize {
        self.seat
    }

    /// With two players, as the first of them sees it.
    fn status(&self) -> Status {
        match self.ending {
            None => Status::Playing,
            Some(Ending::Winner(0)) => Status::Won,
            Some(Ending::Winner(_)) => Status::Lost,
            Some(Ending::Drawn) => Status::Drawn,
        }
    }

    fn stage(&self) -> u32 {
        1
    }

    fn scores(&self) -> Vec<i64> {
        self.state().item().get("score").number().map(|score| score as i64).into_iter().collect()
    }

    fn legal(&self) -> Vec<Move> {
        self.detail().offers.iter().map(|known| known.text.clone()).collect()
    }

    fn apply(&self, recorded: &Move) -> Result<Outcome, Message> {
        let refusal = Message::new(if self.ending.is_some() { "game.refused.over" } else { "game.refused.illegal" })
            .with("move", recorded);
        let wish = self.find(recorded).ok_or(refusal)?;
        let played = self.after(&wish, Roll::Real).and_then(|(next, events)| {
            Ok((
                next,
                answers::read_events(&events, self.engine.grid)
                    .map_err(|cause| self.engine.rules.script.blame("play", cause))?,
            ))
        });
        let (next, mut events) = played.map_err(|problem| {
            self.engine.note(problem.clone());
            Message::new("game.refused.fault").with("cause", problem)
        })?;
        let cues = self.cues(&next, &events);
        if let Some(kind) = next.ending.and(cues.last()) {
            events.push(Event { kind: kind.clone(), ..Event::default() });
        }
        Ok(Outcome { position: Arc::new(next), events, cues, finished: None })
    }

    fn view(&self, _look: bool) -> View {
        let detail = self.detail();
        View::clone(detail.view.get_or_init(|| Box::new(show::view(self, &detail))))
    }

    fn imagine(&self, offered: &Move) -> Option<cavein_rules::Position> {
        Some(Arc::new(self.after(&self.find(offered)?, Roll::Imagined).ok()?.0))
    }

    fn fields(&self) -> &'static [&'static str] {
        &["level", "columns", "rows", "turn", "winner", "state"]
    }

    fn field(&self, name: &str, _look: bool) -> Value {
        match (name, self.ending) {
            ("level", _) => json!(self.engine.setup.level),
            ("columns", _) => json!(self.engine.grid.columns),
            ("rows", _) => json!(self.engine.grid.rows),
            ("turn", _) => json!(self.seat),
            ("winner", Some(Ending::Winner(seat))) if self.engine.setup.mode != Mode::Solitaire => json!(seat),
            ("state", _) => self.state().item().to_data().to_json(),
            _ => Value::Null,
        }
    }

    fn facts(&self) -> cavein_rules::Facts {
        let detail = self.detail();
        let number = |key: &str| detail.state.item().get(key).number().unwrap_or(0.0);
        let facts = Facts {
            level: self.engine.setup.level.clone(),
            moves: self.ply,
            choices: detail.offers.len(),
            score: number("score") as i64,
            progress: number("progress"),
        };
        serde_json::from_value(json!(facts)).unwrap_or_default()
    }

    fn solve(&self, _seed: Seed, budget: &mut Budget) -> Verdict {
        search::solve(self, budget)
    }

    fn is_called_dead(&self) -> bool {
        let answer = self.engine.rules.ask("is_dead", &self.state(), &mut Work::default());
        answer.map_err(|problem| self.engine.note(problem)).is_ok_and(|answer| answer.item().is_true())
    }

    fn search_for_move(&self, depth: Option<u8>, seed: Seed, cancelled: Arc<AtomicBool>) -> Option<Move> {
        search::best_move(self, depth, seed, Budget::nodes(OPPONENT_NODES).until(cancelled))
    }

    fn best_effort(&self, seed: Seed) -> Option<Move> {
        search::best_move(self, None, seed, Budget::nodes(BEST_EFFORT_NODES))
    }
}
