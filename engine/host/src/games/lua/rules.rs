//! A game's rules.lua, running for one level, with its answers checked.

use std::path::Path;
use std::sync::Arc;

use cavein_rules::{Cell, Grid, Seed, fingerprint};
use serde_json::{Value, json};

use super::answers;
use super::setup::{Floor, Setup};
use crate::problem::{Problem, quote};
use crate::script::roles::Role;
use crate::script::{Answer, Argument, Console, Data, Item, Packed, QUICK, RandomStream, Script, StateCall};

pub(crate) static ROLE: Role = Role {
    required: &["setup", "moves", "play", "result", "view"],
    optional: &["lay_out", "hide", "guess", "evaluate", "identity", "is_dead", "steps"],
    has_fallback: false,
};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    /// The seat that won. A puzzle's only seat is 0, and 1 stands for the puzzle.
    Winner(usize),
    Drawn,
}

/// Which dice a move throws.
#[derive(Clone, Copy)]
pub(super) enum Roll {
    /// They depend on the state and the move alone, which keeps `play` a pure function.
    Real,
    /// So do these, but they are others, so that the computer cannot foresee the real ones.
    Imagined,
    /// One of many throws, each with a number of its own.
    Sampled(u64),
}

/// What some calls have taken.
#[derive(Default)]
pub(super) struct Work {
    pub(super) calls: u64,
    pub(super) steps: u64,
    /// Of the states that were built in Lua or read back.
    pub(super) bytes: u64,
    /// `play` drew a random number.
    pub(super) drew_dice: bool,
}

pub(super) struct Rules {
    pub(super) script: Script,
    pub(super) grid: Grid,
    pub(super) is_duel: bool,
    pub(super) seats: usize,
    /// It has a `hide` hook.
    pub(super) hides: bool,
    level: Arc<Data>,
    number: u32,
    /// The last state of the level before, or nil.
    carried: Arc<Data>,
    seed: Seed,
}

impl Rules {
    /// `cells` holds each cell's place in the palette.
    pub(super) fn load(
        setup: &Setup,
        (floor, number): (&Floor, u32),
        (grid, cells): (Grid, &[usize]),
        carried: Data,
        seed: Seed,
        console: Option<&Console>,
    ) -> Result<Self, Problem> {
        let script = Script::load(&setup.scripts, &setup.script_path(), &ROLE, console)
            .ok_or_else(|| Problem::in_file(Path::new(&quote(&setup.script_path())), "the rules are missing"))?
            .map_err(|mut problems| problems.swap_remove(0))?;
        let mut kinds = serde_json::Map::new();
        for (cell, &kind) in grid.cells().zip(cells) {
            kinds.insert(cell.to_string(), json!(setup.palette.get_index(kind).map(|(id, _)| id)));
        }
        let seats = setup.seats().count;
        let names: Vec<Cell> = grid.cells().collect();
        let level: Value = json!({
            "id": floor.level,
            "number": number,
            "levels": setup.sequence.as_ref().map_or(1, |sequence| sequence.depth),
            "players": seats,
            "grid": grid.shape,
            "columns": grid.columns,
            "rows": grid.rows,
            "cells": kinds,
            "names": names,
            "values": floor.values,
        });
        Ok(Self {
            hides: script.has("hide"),
            script,
            grid,
            is_duel: seats > 1,
            seats,
            level: Arc::new((&level).into()),
            number,
            carried: Arc::new(carried),
            seed,
        })
    }

    /// The same rules in a Lua state of their own.
    pub(super) fn for_a_search(&self) -> Result<Self, Problem> {
        let script = self.script.for_a_search().map_err(|mut problems| problems.swap_remove(0))?;
        let copy = Self { script, level: self.level.clone(), carried: self.carried.clone(), ..*self };
        // `setup` may fill caches that the other hooks rely on.
        copy.setup()?;
        Ok(copy)
    }

    pub(super) fn setup(&self) -> Result<Packed, Problem> {
        let stream = RandomStream { seed: self.seed, place: self.number.saturating_sub(1).into() };
        let arguments = [Argument::Constant(&self.level), Argument::Copy(&self.carried)];
        let [state, _] = self.script.call("setup", QUICK, stream, &arguments)?;
        Ok(Packed::from(&state))
    }

    /// `None` if the hook gives up this attempt.
    pub(super) fn lay_out(&self, attempt: u32) -> Result<Option<String>, Problem> {
        let stream = RandomStream { seed: self.seed, place: u64::from(self.number) << 32 | u64::from(attempt) };
        let arguments = [Argument::Constant(&self.level), Argument::Copy(&Data::Whole(attempt.into()))];
        match self.script.call("lay_out", QUICK, stream, &arguments)? {
            [Data::Nil, _] => Ok(None),
            [Data::Text(map), _] => Ok(Some(map)),
            [other, _] => {
                let cause = format!("returned {}; it must return a map as text, or nil", other.described());
                Err(self.script.blame("lay_out", cause))
            }
        }
    }

    /// What a seat sees, or with `None` an onlooker.
    pub(super) fn hide(&self, state: &Packed, seat: Option<usize>, work: &mut Work) -> Result<Packed, Problem> {
        let seen = self.ask_with("hide", state, &seat_number(seat), work)?;
        self.seat(&seen, "hide")?;
        Ok(seen)
    }

    /// One of the states that would look like this to a seat. Each `number` throws other dice.
    pub(super) fn guess(&self, seen: &Packed, seat: usize, number: u64) -> Result<Packed, Problem> {
        let call = StateCall {
            extra: Some(&seat_number(Some(seat))),
            stream: RandomStream { seed: self.seed, place: number },
            ..self.plain_call("guess", seen)
        };
        Ok(self.call(&call, &mut Work::default())?.first)
    }

    /// Of two, whoever cannot move in a game that `result` has not ended has lost. More have no such rule.
    pub(super) fn with_no_move_for(&self, seat: usize) -> Result<Ending, Problem> {
        if self.seats > 2 {
            let cause = format!("gave player {} no move; with more than two players, offer a pass", seat + 1);
            return Err(self.script.blame("moves", cause));
        }
        Ok(Ending::Winner(1 - seat))
    }

    fn plain_call<'a>(&'a self, hook: &'static str, state: &'a Packed) -> StateCall<'a> {
        StateCall {
            hook,
            state,
            wish: None,
            level: &self.level,
            extra: None,
            stream: RandomStream { seed: self.seed, place: 0 },
            dice_follow_state: false,
            wants_second_result: false,
        }
    }

    fn call(&self, call: &StateCall, work: &mut Work) -> Result<Answer, Problem> {
        let answer = self.script.call_on_state(call)?;
        work.calls += 1;
        work.steps += answer.steps;
        work.bytes += answer.bytes as u64;
        Ok(answer)
    }

    /// Calls a hook that only looks at a state.
    pub(super) fn ask(&self, hook: &'static str, state: &Packed, work: &mut Work) -> Result<Packed, Problem> {
        Ok(self.call(&self.plain_call(hook, state), work)?.first)
    }

    /// The same, with one more argument.
    pub(super) fn ask_with(
        &self,
        hook: &'static str,
        state: &Packed,
        extra: &Data,
        work: &mut Work,
    ) -> Result<Packed, Problem> {
        Ok(self.call(&StateCall { extra: Some(extra), ..self.plain_call(hook, state) }, work)?.first)
    }

    /// The next state and, if they are wanted, the move's events.
    pub(super) fn play(
        &self,
        state: &Packed,
        wish: &str,
        roll: Roll,
        wants_events: bool,
        work: &mut Work,
    ) -> Result<(Packed, Data), Problem> {
        let place = match roll {
            Roll::Real => fingerprint(wish.as_bytes()),
            Roll::Imagined => fingerprint(wish.as_bytes()) ^ 1,
            Roll::Sampled(number) => number,
        };
        let call = StateCall {
            wish: Some(wish),
            stream: RandomStream { seed: self.seed, place },
            dice_follow_state: !matches!(roll, Roll::Sampled(_)),
            wants_second_result: wants_events,
            ..self.plain_call("play", state)
        };
        let answer = self.call(&call, work)?;
        work.drew_dice |= answer.drew_dice;
        Ok((answer.first, answer.second))
    }

    /// Whose move it is. It also checks the other keys that the engine reads.
    pub(super) fn seat(&self, state: &Packed, made_by: &str) -> Result<usize, Problem> {
        let fault = |cause: String| Err(self.script.blame(made_by, cause));
        let described = |item: Item| item.to_data().described();
        let Item::Table(table) = state.item() else {
            return fault(format!("returned {}; it must return the state, which is a table", described(state.item())));
        };
        let mut turn = Item::Nil;
        for (key, value) in table.entries() {
            match key {
                Item::Text(b"turn") => turn = value,
                Item::Text(b"score" | b"progress") if value.number().is_none() => {
                    return fault(format!(
                        "left `state.{}` as {}; the engine reads that key, so it must be a number",
                        key.to_data().plain(),
                        described(value)
                    ));
                }
                _ => {}
            }
        }
        match self.seat_named(turn) {
            _ if !self.is_duel => Ok(0),
            Some(seat) => Ok(seat),
            None if self.seats == 2 => {
                fault(format!("left `state.turn` as {}; with two players it must be 1 or 2", described(turn)))
            }
            None => fault(format!("left `state.turn` as {}; it must be from 1 to {}", described(turn), self.seats)),
        }
    }

    fn seat_named(&self, number: Item) -> Option<usize> {
        let number = number.number()?;
        (0..self.seats).find(|&seat| (seat + 1) as f64 == number)
    }

    pub(super) fn result(&self, state: &Packed, work: &mut Work) -> Result<Option<Ending>, Problem> {
        let result = self.ask("result", state, work)?;
        Ok(match (result.item(), self.is_duel) {
            (Item::Nil | Item::Flag(false), _) => None,
            (Item::Text(b"drawn"), _) => Some(Ending::Drawn),
            (Item::Text(b"won"), false) => Some(Ending::Winner(0)),
            (Item::Text(b"lost"), false) => Some(Ending::Winner(1)),
            (number, true) if let Some(seat) = self.seat_named(number) => Some(Ending::Winner(seat)),
            (other, _) => {
                let numbers: Vec<String> = (1..=self.seats).map(|number| number.to_string()).collect();
                let winners = if self.is_duel { numbers.join(", ") } else { "\"won\", \"lost\"".into() };
                let other = other.to_data().described();
                let cause = format!("returned {other}; it may return nil, {winners} or \"drawn\"");
                return Err(self.script.blame("result", cause));
            }
        })
    }

    pub(super) fn offers(&self, state: &Packed, work: &mut Work) -> Result<Vec<answers::Offer>, Problem> {
        let answer = self.ask("moves", state, work)?.item().to_data();
        answers::read_moves(&answer, self.grid).map_err(|cause| self.script.blame("moves", cause))
    }
}

/// As scripts count them, where 0 is an onlooker.
pub(super) fn seat_number(seat: Option<usize>) -> Data {
    Data::Whole(seat.map_or(0, |seat| seat as i64 + 1))
}
