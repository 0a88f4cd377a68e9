//! One thread's view of the rules: a Lua state of its own, and a budget that every call is charged to.

use cavein_rules::Budget;

use crate::games::lua::engine::Engine;
use crate::games::lua::rules::{Ending, Roll, Rules, Work, seat_number};
use crate::problem::Problem;
use crate::script::{Item, Packed};

/// What a hook's call costs, in the nodes by which every solver counts. Six million take about a second.
const CALL: u64 = 4;
const STEPS_TO_A_NODE: u64 = 5;
const BYTES_TO_A_NODE: u64 = 12;

/// A search that has taken this many steps is likely to repay compiling the rules.
const STEPS_BEFORE_COMPILING: u64 = 300_000;

/// Keeps an estimate well below a certain result.
const LARGEST_ESTIMATE: f64 = 2.5e11;

/// Separates the moves of a step. No move can hold it.
pub(super) const THEN: char = '\n';

/// Its methods give `None` once the budget is spent, or if the script fails, which is noted.
pub(super) struct Lane<'a> {
    pub(super) engine: &'a Engine,
    rules: Rules,
    pub(super) budget: Budget,
    pub(super) has_evaluate: bool,
    /// The seat that `evaluate` speaks for.
    pub(super) side: usize,
    has_identity: bool,
    has_is_dead: bool,
    /// Some move has thrown dice.
    pub(super) has_chance: bool,
    pub(super) stops_at_chance: bool,
    steps: u64,
}

/// What `moves` returned.
#[derive(Clone)]
pub(super) struct Moves(Packed);

fn list(answer: &Packed) -> impl Iterator<Item = Item<'_>> {
    let table = if let Item::Table(table) = answer.item() { Some(table) } else { None };
    table.into_iter().flat_map(|table| table.list())
}

fn is_list(answer: Item) -> bool {
    matches!(answer, Item::Nil) || matches!(answer, Item::Table(table) if table.others == 0)
}

fn text_of_move<'a>(entry: Item<'a>) -> Option<&'a str> {
    entry.text().or_else(|| entry.get("move").text())
}

impl Moves {
    pub(super) fn iter(&self) -> impl Iterator<Item = &str> {
        list(&self.0).map(|entry| text_of_move(entry).unwrap_or_default())
    }

    pub(super) fn len(&self) -> usize {
        if let Item::Table(table) = self.0.item() { table.listed } else { 0 }
    }
}

pub(super) struct Step {
    /// Joined by `THEN`.
    pub(super) moves: String,
    /// Where they lead, if the rules say.
    pub(super) state: Option<Packed>,
}

/// Where a game stands in some state.
#[derive(Clone)]
pub(super) enum Standing {
    Over(Ending),
    Open { seat: usize, moves: Moves },
}

impl<'a> Lane<'a> {
    pub(super) fn new(engine: &'a Engine, budget: Budget) -> Option<Self> {
        let rules = engine.rules.for_a_search().map_err(|problem| engine.note(problem)).ok()?;
        Some(Self {
            engine,
            budget,
            has_evaluate: rules.script.has("evaluate"),
            side: 0,
            has_identity: rules.script.has("identity"),
            has_is_dead: rules.script.has("is_dead"),
            has_chance: false,
            stops_at_chance: false,
            steps: 0,
            rules,
        })
    }

    /// With more than two seats, `evaluate` is asked about the one that is choosing.
    pub(super) fn choosing_for(self, seat: usize) -> Self {
        Self { side: if self.rules.seats > 2 { seat } else { 0 }, ..self }
    }

    /// Dice depend on the whole state, so two states with one identity may not have one future after all.
    pub(super) fn proves(&self) -> bool {
        !(self.has_identity && self.has_chance)
    }

    fn charged<T>(&mut self, calls: impl FnOnce(&Rules, &mut Work) -> Result<T, Problem>) -> Option<T> {
        let mut work = Work::default();
        let answer = calls(&self.rules, &mut work).map_err(|problem| self.engine.note(problem)).ok()?;
        self.has_chance |= work.drew_dice;
        if self.steps < STEPS_BEFORE_COMPILING && self.steps + work.steps >= STEPS_BEFORE_COMPILING {
            self.rules.script.compile_natively();
        }
        self.steps += work.steps;
        self.budget.spend(work.calls * CALL + work.steps / STEPS_TO_A_NODE + work.bytes / BYTES_TO_A_NODE)?;
        if self.has_chance && self.stops_at_chance { None } else { Some(answer) }
    }

    pub(super) fn play(&mut self, state: &Packed, wish: &str, roll: Roll) -> Option<Packed> {
        self.charged(|rules, work| Ok(rules.play(state, wish, roll, false, work)?.0))
    }

    /// The same for states that the search may treat as one.
    pub(super) fn identity(&mut self, state: &Packed) -> Option<u128> {
        if !self.has_identity {
            return Some(state.hash());
        }
        self.charged(|rules, work| {
            let identity = rules.ask("identity", state, work)?;
            if matches!(identity.item(), Item::Nil) {
                return Err(rules
                    .script
                    .blame("identity", "returned nil; it must return the parts of the state that matter"));
            }
            // Whose turn it is always matters, and is easily forgotten.
            Ok(identity.hash() ^ if rules.is_duel { rules.seat(state, "play")? as u128 } else { 0 })
        })
    }

    /// What `result` says, which is not all that can end a game.
    pub(super) fn result(&mut self, state: &Packed) -> Option<Option<Ending>> {
        self.charged(|rules, work| {
            rules.seat(state, "play")?;
            rules.result(state, work)
        })
    }

    /// Only their shape is checked. A move that is played in earnest is checked in full.
    pub(super) fn moves(&mut self, state: &Packed) -> Option<Moves> {
        self.charged(|rules, work| {
            let answer = rules.ask("moves", state, work)?;
            if !is_list(answer.item()) || list(&answer).any(|entry| text_of_move(entry).is_none()) {
                rules.offers(state, work)?;
            }
            Ok(Moves(answer))
        })
    }

    pub(super) fn standing(&mut self, state: &Packed) -> Option<Standing> {
        let (seat, ending) =
            self.charged(|rules, work| Ok((rules.seat(state, "play")?, rules.result(state, work)?)))?;
        if let Some(ending) = ending {
            return Some(Standing::Over(ending));
        }
        let moves = self.moves(state)?;
        Some(match moves.len() {
            0 => Standing::Over(self.charged(|rules, _| rules.with_no_move_for(seat))?),
            _ => Standing::Open { seat, moves },
        })
    }

    /// The script's opinion, where higher is better for `side`; 0 if it has none.
    pub(super) fn evaluate(&mut self, state: &Packed) -> Option<f64> {
        if !self.has_evaluate {
            return Some(0.0);
        }
        let side = seat_number(Some(self.side));
        self.charged(|rules, work| {
            let answer = match rules.seats {
                ..=2 => rules.ask("evaluate", state, work)?,
                _ => rules.ask_with("evaluate", state, &side, work)?,
            };
            match answer.item() {
                Item::Number(value) => Ok(value.clamp(-LARGEST_ESTIMATE, LARGEST_ESTIMATE)),
                other => {
                    let cause = format!("returned {}, not a number", other.to_data().described());
                    Err(rules.script.blame("evaluate", cause))
                }
            }
        })
    }

    /// Only a puzzle's search asks.
    pub(super) fn is_dead(&mut self, state: &Packed) -> Option<bool> {
        if !self.has_is_dead {
            return Some(false);
        }
        self.charged(|rules, work| Ok(rules.ask("is_dead", state, work)?.item().is_true()))
    }

    pub(super) fn steps(&mut self, state: &Packed) -> Option<Vec<Step>> {
        self.charged(|rules, work| {
            let answer = rules.ask("steps", state, work)?;
            let fault = |item: Item| {
                let cause = format!(
                    "gave {}; it must return a list of lists of moves, each with no other key than `state`",
                    item.to_data().described()
                );
                rules.script.blame("steps", cause)
            };
            if !is_list(answer.item()) {
                return Err(fault(answer.item()));
            }
            list(&answer).map(|step| read_step(step).ok_or_else(|| fault(step))).collect()
        })
    }
}

fn read_step(step: Item) -> Option<Step> {
    let Item::Table(table) = step else { return None };
    let mut moves = String::with_capacity(2 * table.listed);
    for entry in table.list() {
        moves.push_str(text_of_move(entry)?);
        moves.push(THEN);
    }
    moves.pop()?;
    match (table.others, step.get("state")) {
        (0, _) => Some(Step { moves, state: None }),
        (1, Item::Table(state)) => Some(Step { moves, state: Some(state.into()) }),
        _ => None,
    }
}

/// Does one job on this thread and one on another. A search always has two lanes, whatever the machine's cores, so that
/// its answer is the same everywhere.
pub(super) fn side_by_side<A, B: Send>(first: impl FnOnce() -> A, second: impl FnOnce() -> B + Send) -> (A, B) {
    std::thread::scope(|scope| {
        let other = scope.spawn(second);
        (first(), other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}
