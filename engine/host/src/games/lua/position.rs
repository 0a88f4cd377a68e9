//! A position of a Lua game: the script's plain data, with what the script says of it.

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, OnceLock};

use cavein_rules::view::View;
use cavein_rules::{
    Budget, Cell, Event, Game, Grid, Message, Move, Name, Outcome, Seed, Status, Turn, Verdict, fingerprint,
};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use super::{Setup, answers, search, show};
use crate::kind::Mode;
use crate::problem::{Problem, quote};
use crate::script::{Argument, Console, Data, QUICK, RandomStream, Script};

/// The triggers of every Lua game, besides its own events. The first opens the game.
pub(crate) const CUES: [&str; 6] = ["start", "move", "reply", "won", "lost", "drawn"];

/// A computer that never gave up the move would hang text play.
const LONGEST_TURN: u32 = 200;
const FAULTS_KEPT: usize = 8;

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
    level: Arc<Data>,
    pub(super) script: Script,
    seed: Seed,
    faults: Mutex<Vec<Problem>>,
}

impl Engine {
    pub(super) fn call(
        &self,
        hook: &'static str,
        place: u64,
        arguments: &[Argument],
        steps: &mut u64,
    ) -> Result<[Data; 2], Problem> {
        self.script.call_counted(hook, QUICK, RandomStream { seed: self.seed, place }, arguments, steps)
    }

    /// Calls a hook that only looks at a state.
    pub(super) fn ask(&self, hook: &'static str, state: &Data, steps: &mut u64) -> Result<Data, Problem> {
        self.call(hook, 0, &[Argument::Copy(state), Argument::Constant(&self.level)], steps).map(|[answer, _]| answer)
    }

    pub(super) fn note(&self, problem: Problem) {
        let mut faults = crate::lock(&self.faults);
        if faults.len() < FAULTS_KEPT && !faults.contains(&problem) {
            faults.push(problem);
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    /// The seat that won. A puzzle's only seat is 0, and 1 stands for the puzzle.
    Winner(usize),
    Drawn,
}

pub(crate) struct LuaGame {
    pub(super) engine: Arc<Engine>,
    pub(super) state: Data,
    pub(super) moves: Vec<answers::Offer>,
    pub(super) ending: Option<Ending>,
    seat: usize,
    ply: u32,
    /// Moves in a row by this seat.
    run: u32,
    /// The script's steps in reaching this position.
    pub(super) cost: u64,
    view: OnceLock<View>,
}

impl LuaGame {
    pub(crate) fn start(setup: Arc<Setup>, seed: Seed, console: Option<&Console>) -> Result<Self, Problem> {
        let path = format!("scripts/{}/rules.lua", setup.game);
        let fault = |cause: &str| Problem::in_file(Path::new(&quote(&path)), cause);
        let script = Script::load(&setup.scripts, &path, &super::RULES, console)
            .ok_or_else(|| fault("the rules are missing"))?;
        let script = script.map_err(|mut problems| problems.swap_remove(0))?;
        let (grid, cells) = setup.cells().map_err(|error| fault(&error.cause))?;
        let kinds: serde_json::Map<String, Value> = grid
            .cells()
            .zip(&cells)
            .map(|(cell, &kind)| (cell.to_string(), json!(setup.palette.get_index(kind).map(|(id, _)| id))))
            .collect();
        let names: Vec<Cell> = grid.cells().collect();
        let level = json!({"id": setup.level, "grid": grid.shape, "columns": grid.columns, "rows": grid.rows, "cells": kinds, "names": names, "values": setup.values});
        let engine = Arc::new(Engine {
            level: Arc::new((&level).into()),
            setup,
            grid,
            cells,
            script,
            seed,
            faults: Mutex::default(),
        });
        let mut cost = 0;
        let [state, _] = engine.call("setup", 0, &[Argument::Constant(&engine.level)], &mut cost)?;
        Self::at(engine, state, "setup", None, cost)
    }

    fn at(
        engine: Arc<Engine>,
        state: Data,
        made_by: &str,
        before: Option<&Self>,
        mut cost: u64,
    ) -> Result<Self, Problem> {
        let (script, duel) = (&engine.script, engine.setup.mode != Mode::Solitaire);

        let seat = match (&state, state.get("turn")) {
            (Data::Table(_), _) if !duel => 0,
            (Data::Table(_), Data::Whole(turn @ 1..=2)) => *turn as usize - 1,
            (Data::Table(_), turn) => {
                return Err(script.blame(
                    made_by,
                    format!("left `state.turn` as {}; with two players it must be 1 or 2", turn.described()),
                ));
            }
            _ => {
                return Err(script.blame(
                    made_by,
                    format!("returned {}; it must return the state, which is a table", state.described()),
                ));
            }
        };
        if let Some(key) = ["score", "progress"]
            .into_iter()
            .find(|key| *state.get(key) != Data::Nil && state.get(key).as_number().is_none())
        {
            return Err(script.blame(
                made_by,
                format!(
                    "left `state.{key}` as {}; the engine reads that key, so it must be a number",
                    state.get(key).described()
                ),
            ));
        }
        let result = engine.ask("result", &state, &mut cost)?;
        let mut ending = match (&result, result.text(), duel) {
            (Data::Nil | Data::Flag(false), ..) => None,
            (_, Some("drawn"), _) => Some(Ending::Drawn),
            (_, Some("won"), false) => Some(Ending::Winner(0)),
            (_, Some("lost"), false) => Some(Ending::Winner(1)),
            (Data::Whole(winner @ 1..=2), _, true) => Some(Ending::Winner(*winner as usize - 1)),
            _ => {
                return Err(script.blame(
                    "result",
                    format!(
                        "returned {}; it may return nil, {} or \"drawn\"",
                        result.described(),
                        if duel { "1, 2" } else { "\"won\", \"lost\"" }
                    ),
                ));
            }
        };

        let mut moves = Vec::new();
        if ending.is_none() {
            moves = answers::read_moves(&engine.ask("moves", &state, &mut cost)?, engine.grid)
                .map_err(|cause| script.blame("moves", cause))?;

            // Whoever cannot move, in a game that `result` has not ended, has lost.
            ending = moves.is_empty().then_some(Ending::Winner(1 - seat));
        }
        let run = before.filter(|before| before.seat == seat).map_or(0, |before| before.run + 1);
        if duel && run > LONGEST_TURN {
            return Err(script.blame(made_by, format!("has not changed `state.turn` for {LONGEST_TURN} moves")));
        }
        Ok(Self {
            ply: before.map_or(0, |before| before.ply + 1),
            engine,
            state,
            moves,
            ending,
            seat,
            run,
            cost,
            view: OnceLock::new(),
        })
    }

    /// An `imagined` move throws other dice than the real one would, so that the computer cannot foresee them.
    pub(super) fn after(&self, wish: &str, imagined: bool) -> Result<(Self, Data), Problem> {
        // Chance depends on the state and the move alone, which keeps `play` a pure function.
        let identity = self.state.fingerprint() ^ fingerprint(wish.as_bytes()) ^ u64::from(imagined);
        let arguments = [Argument::Copy(&self.state), Argument::Text(wish), Argument::Constant(&self.engine.level)];
        let mut cost = 0;
        let [state, events] = self.engine.call("play", identity, &arguments, &mut cost)?;
        Ok((Self::at(self.engine.clone(), state, "play", Some(self), cost)?, events))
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
        self.state.get("score").as_number().map(|score| score as i64).into_iter().collect()
    }

    fn legal(&self) -> Vec<Move> {
        self.moves.iter().map(|known| known.text.clone()).collect()
    }

    fn apply(&self, recorded: &Move) -> Result<Outcome, Message> {
        let refusal = Message::new(if self.ending.is_some() { "game.refused.over" } else { "game.refused.illegal" })
            .with("move", recorded);
        let known =
            self.moves.iter().find(|known| known.text.to_lowercase() == recorded.to_lowercase()).ok_or(refusal)?;
        let played = self.after(&known.text, false).and_then(|(next, events)| {
            Ok((
                next,
                answers::read_events(&events, self.engine.grid)
                    .map_err(|cause| self.engine.script.blame("play", cause))?,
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
        self.view.get_or_init(|| show::view(self)).clone()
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
            ("state", _) => self.state.to_json(),
            _ => Value::Null,
        }
    }

    fn facts(&self) -> cavein_rules::Facts {
        let number = |key: &str| self.state.get(key).as_number().unwrap_or(0.0);
        let facts = Facts {
            level: self.engine.setup.level.clone(),
            moves: self.ply,
            choices: self.moves.len(),
            score: number("score") as i64,
            progress: number("progress"),
        };
        serde_json::from_value(json!(facts)).unwrap_or_default()
    }

    fn solve(&self, _seed: Seed, budget: &mut Budget) -> Verdict {
        search::solve(self, budget)
    }

    fn search_for_move(&self, depth: Option<u8>, seed: Seed, cancelled: Arc<AtomicBool>) -> Option<Move> {
        search::best_move(self, depth, seed, cancelled)
    }

    fn best_effort(&self, seed: Seed) -> Option<Move> {
        search::best_move(self, None, seed, Arc::default())
    }
}
