//! A position of a Lua game: the script's plain data, with what the script says of it.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, Weak};

use cavein_rules::view::{Preview, View};
use cavein_rules::{Budget, Event, Game, Message, Move, Name, Outcome, Position, Seed, Status, Turn, Verdict};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use super::answers::{self, Offer};
use super::engine::Engine;
use super::history::{Chunks, Detail};
use super::rules::{Ending, Roll, Work, seat_number};
use super::setup::Setup;
use super::{preview, search, show};
use crate::problem::Problem;
use crate::script::{Console, Data, Packed};

/// The triggers of every Lua game, besides its own events. The first opens the game.
pub(crate) const CUES: [&str; 6] = ["start", "move", "reply", "won", "lost", "drawn"];

/// The event and the trigger of going on to the next level.
pub(super) const LEVEL: &str = "level";
/// What the Expert clock plays.
pub(super) const TIMEOUT: &str = "timeout";

/// A computer that never gave up the move would hang text play.
const LONGEST_TURN: u32 = 200;

const OPPONENT_NODES: u64 = 8_000_000;
/// This comes on top of a hint's own search.
const BEST_EFFORT_NODES: u64 = 500_000;

#[derive(Serialize, JsonSchema)]
pub(crate) struct Facts {
    /// The id of the level.
    level: String,
    /// Moves made on it so far, by anyone.
    moves: u32,
    /// Moves open to whoever is next.
    choices: usize,
    /// The state's `score`, or 0.
    score: i64,
    /// The state's `progress`, or 0.
    progress: f64,
}

pub(crate) struct LuaGame {
    pub(super) engine: Arc<Engine>,
    chunks: Chunks,
    detail: Mutex<Weak<Detail>>,
    pub(super) ending: Option<Ending>,
    seat: usize,
    pub(super) ply: u32,
    /// Moves in a row by this seat.
    run: u32,
    /// The seat whose secrets are shown: that of the last person to have had the move. `None` is an onlooker.
    pub(super) viewer: Option<usize>,
    /// Its state is one seat's idea of the game, and so has no secrets from that seat.
    pub(super) is_partial: bool,
}

/// A move that has been played, on this level.
pub(super) struct Played {
    pub(super) next: LuaGame,
    events: Data,
    drew_dice: bool,
}

impl LuaGame {
    pub(crate) fn start(setup: Arc<Setup>, seed: Seed, console: Option<&Console>) -> Result<Self, Problem> {
        Self::begin(Engine::new(setup, 0, Data::Nil, seed, console)?)
    }

    fn begin(engine: Engine) -> Result<Self, Problem> {
        let state = engine.rules.setup()?;
        Self::at(Arc::new(engine), state, "setup", None)
    }

    pub(super) fn at(
        engine: Arc<Engine>,
        state: Packed,
        made_by: &str,
        before: Option<&Self>,
    ) -> Result<Self, Problem> {
        let rules = &engine.rules;
        let is_partial = before.is_some_and(|before| before.is_partial);
        let seat = rules.seat(&state, made_by)?;
        let mut ending = rules.result(&state, &mut Work::default())?;
        let mut offers = Vec::new();
        if ending.is_none() {
            offers = engine.offers(&state, seat, is_partial)?;
            if offers.is_empty() {
                ending = Some(rules.with_no_move_for(seat)?);
            }
        }
        let run = before.filter(|before| before.seat == seat).map_or(0, |before| before.run + 1);
        if rules.is_duel && run > LONGEST_TURN {
            return Err(rules.script.blame(made_by, format!("has not changed `state.turn` for {LONGEST_TURN} moves")));
        }
        let viewer = match before {
            Some(before) if is_partial || ending.is_some() || !engine.seats.people.contains(&seat) => before.viewer,
            _ if engine.seats.people.contains(&seat) => Some(seat),
            _ if rules.hides && engine.seats.people.len() > 1 => None,
            _ => Some(engine.seats.first_person()),
        };
        Ok(Self {
            chunks: Chunks::new(&state, before.map(|before| &before.chunks)),
            detail: Mutex::new(Arc::downgrade(&engine.recent.keep(state, offers))),
            ply: before.map_or(0, |before| before.ply + 1),
            engine,
            ending,
            seat,
            run,
            viewer,
            is_partial,
        })
    }

    /// The same moment, for another viewer.
    pub(super) fn copy_with(&self, state: Packed, offers: Vec<Offer>, viewer: Option<usize>, is_partial: bool) -> Self {
        Self {
            chunks: Chunks::new(&state, Some(&self.chunks)),
            detail: Mutex::new(Arc::downgrade(&self.engine.recent.keep(state, offers))),
            engine: self.engine.clone(),
            viewer,
            is_partial,
            ..*self
        }
    }

    /// Asks the rules again, if the position has not been used for a while.
    pub(super) fn detail(&self) -> Arc<Detail> {
        let mut known = crate::lock(&self.detail);
        if let Some(detail) = known.upgrade() {
            return detail;
        }
        let state = self.chunks.joined();
        let mut offers = Vec::new();
        if self.ending.is_none() {
            match self.engine.offers(&state, self.seat, self.is_partial) {
                Ok(again) => offers = again,
                Err(problem) if !self.is_partial => self.engine.note(problem),
                Err(_) => {}
            }
        }
        let detail = self.engine.recent.keep(state, offers);
        *known = Arc::downgrade(&detail);
        detail
    }

    pub(super) fn state(&self) -> Packed {
        self.detail().state.clone()
    }

    /// Whether the moves on offer are the viewer's to know.
    pub(super) fn shows_moves(&self) -> bool {
        !self.has_secrets() || self.viewer == Some(self.seat)
    }

    /// The legal move, as the rules spell it.
    fn find(&self, wish: &Move) -> Option<Move> {
        let wish = wish.to_lowercase();
        if wish == TIMEOUT && self.engine.setup.extras.has_clock && self.ending.is_none() {
            return Some(Move::new(TIMEOUT));
        }
        let detail = self.detail();
        let found = detail.offers.iter().find(|known| known.text.to_lowercase() == wish)?.text.clone();
        // It was offered on what its player sees, and something unseen may be in the way.
        if self.has_secrets() {
            let real = self.engine.rules.offers(&detail.state, &mut Work::default()).ok()?;
            return real.iter().any(|known| known.text == found).then_some(found);
        }
        Some(found)
    }

    pub(super) fn after(&self, wish: &str, roll: Roll) -> Result<Played, Problem> {
        let mut work = Work::default();
        let (state, events) = self.engine.rules.play(&self.state(), wish, roll, true, &mut work)?;
        let next = Self::at(self.engine.clone(), state, "play", Some(self))?;
        Ok(Played { next, events, drew_dice: work.drew_dice })
    }

    /// The move as its player can imagine it, with the position that they imagine it in.
    fn imagined<T>(&self, offered: &Move, then: impl FnOnce(&Self, Played) -> Option<T>) -> Option<T> {
        let partial = if self.has_secrets() { Some(self.partial(self.viewer?)) } else { None };
        let game = partial.as_ref().unwrap_or(self);
        then(game, game.after(&game.find(offered)?, Roll::Imagined).ok()?)
    }

    fn play_in_earnest(&self, wish: &Move) -> Result<Outcome, Problem> {
        let Played { next, events, .. } = self.after(wish, Roll::Real)?;
        let changes_hands = self.has_secrets() && next.viewer != self.viewer;
        let witness = seat_number(self.viewer);
        let mut events = answers::read_events(&events, self.engine.grid, &witness, self.engine.seats.count)
            .map_err(|cause| self.engine.rules.script.blame("play", cause))?;
        let mut cues = self.cues(&next, &events);
        let goes_on = next.ending.is_some() && (self.engine.rules.is_duel || next.status() == Status::Won);
        if goes_on && let Some(engine) = self.engine.next_level(&next.state())? {
            cues.pop();
            cues.push(LEVEL.into());
            events.push(Event { kind: LEVEL.into(), ..Event::default() });
            return Ok(Outcome {
                position: Arc::new(Self::begin(engine)?),
                events,
                cues,
                finished: Some(Arc::new(next)),
            });
        }
        if let Some(kind) = next.ending.and(cues.last()) {
            events.push(Event { kind: kind.clone(), ..Event::default() });
        }
        let between = if changes_hands { next.for_an_onlooker() } else { None };
        Ok(Outcome { position: Arc::new(next), events, cues, finished: between })
    }

    pub(super) fn faults(&self) -> Vec<Problem> {
        self.engine.faults()
    }

    pub(super) fn faults_when_shown(&self) -> Vec<Problem> {
        self.view(false);
        if self.has_secrets() {
            self.try_secret_hooks();
        }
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
        match self.ending {
            Some(_) => Turn::Over,
            None if self.engine.seats.people.contains(&self.seat) => Turn::Person,
            None => Turn::Computer,
        }
    }

    fn seat(&self) -> usize {
        self.seat
    }

    /// With several players, as the first person among them sees it.
    fn status(&self) -> Status {
        match self.ending {
            None => Status::Playing,
            Some(Ending::Winner(seat)) if seat == self.engine.seats.first_person() => Status::Won,
            Some(Ending::Winner(_)) => Status::Lost,
            Some(Ending::Drawn) => Status::Drawn,
        }
    }

    fn stage(&self) -> u32 {
        self.engine.number()
    }

    fn scores(&self) -> Vec<i64> {
        let detail = self.detail();
        let state = if self.ending.is_some() { &detail.state } else { self.seen(&detail) };
        state.item().get("score").number().map(|score| score as i64).into_iter().collect()
    }

    fn legal(&self) -> Vec<Move> {
        self.detail().offers.iter().map(|known| known.text.clone()).collect()
    }

    fn apply(&self, recorded: &Move) -> Result<Outcome, Message> {
        let refusal = Message::new(if self.ending.is_some() { "game.refused.over" } else { "game.refused.illegal" })
            .with("move", recorded);
        let wish = self.find(recorded).ok_or(refusal)?;
        self.play_in_earnest(&wish).map_err(|problem| {
            self.engine.note(problem.clone());
            Message::new("game.refused.fault").with("cause", problem)
        })
    }

    fn view(&self, look: bool) -> View {
        let detail = self.detail();
        if look && self.has_secrets() {
            return show::view(self, &detail.state, &detail.offers, true);
        }
        View::clone(detail.view.get_or_init(|| Box::new(show::view(self, self.seen(&detail), &detail.offers, false))))
    }

    fn preview(&self, offered: &Move) -> Option<Preview> {
        if !self.engine.setup.extras.previews || !self.shows_moves() {
            return None;
        }
        let detail = self.detail();
        let mut last = crate::lock(&detail.preview);
        if last.as_ref().is_none_or(|(wish, _)| wish != offered) {
            let compare = |game: &Self, played: Played| {
                if played.drew_dice { None } else { preview::between(game, &played.next) }
            };
            *last = Some((offered.clone(), self.imagined(offered, compare)));
        }
        last.as_ref()?.1.clone()
    }

    fn imagine(&self, offered: &Move) -> Option<Position> {
        self.imagined(offered, |_, played| Some(Arc::new(played.next) as Position))
    }

    fn trace(&self, offered: &Move) -> Option<Position> {
        self.imagined(offered, |_, played| (!played.drew_dice).then(|| Arc::new(played.next) as Position))
    }

    fn for_an_onlooker(&self) -> Option<Position> {
        let is_shared = self.has_secrets() && self.engine.seats.people.len() > 1 && self.turn() == Turn::Person;
        is_shared.then(|| Arc::new(self.onlooker()) as Position)
    }

    fn seen_by(&self, seat: Option<usize>) -> Option<Position> {
        let seat = seat.or(self.viewer).filter(|_| self.has_secrets())?;
        Some(Arc::new(self.partial(seat)))
    }

    fn fields(&self) -> &'static [&'static str] {
        const FIELDS: [&str; 8] = ["level", "columns", "rows", "turn", "winner", "state", "number", "levels"];
        if self.engine.setup.sequence.is_some() { &FIELDS } else { &FIELDS[..6] }
    }

    fn field(&self, name: &str, look: bool) -> Value {
        match (name, self.ending) {
            ("level", _) => json!(self.engine.floor.level),
            ("number", _) => json!(self.engine.number()),
            ("levels", _) => json!(self.engine.setup.sequence.as_ref().map(|sequence| sequence.depth)),
            ("columns", _) => json!(self.engine.grid.columns),
            ("rows", _) => json!(self.engine.grid.rows),
            ("turn", _) => json!(self.seat),
            ("winner", Some(Ending::Winner(seat))) if self.engine.rules.is_duel => json!(seat),
            ("state", _) if look => self.state().item().to_data().to_json(),
            ("state", _) => self.seen(&self.detail()).item().to_data().to_json(),
            _ => Value::Null,
        }
    }

    fn facts(&self) -> cavein_rules::Facts {
        let detail = self.detail();
        let number = |key: &str| self.seen(&detail).item().get(key).number().unwrap_or(0.0);
        let facts = Facts {
            level: self.engine.floor.level.clone(),
            moves: self.ply,
            choices: if self.shows_moves() { detail.offers.len() } else { 0 },
            score: number("score") as i64,
            progress: number("progress"),
        };
        serde_json::from_value(json!(facts)).unwrap_or_default()
    }

    fn solve(&self, _seed: Seed, budget: &mut Budget) -> Verdict {
        search::solve(self, budget)
    }

    fn solve_for_a_hint(&self, seed: Seed, budget: &mut Budget) -> Verdict {
        if self.has_secrets() { Verdict::Unknown } else { self.solve(seed, budget) }
    }

    fn identity(&self) -> Option<u128> {
        Some(self.detail().state.hash())
    }

    fn is_called_dead(&self) -> bool {
        let answer = self.engine.rules.ask("is_dead", &self.state(), &mut Work::default());
        answer.map_err(|problem| self.engine.note(problem)).is_ok_and(|answer| answer.item().is_true())
    }

    fn search_for_move(&self, depth: Option<u8>, seed: Seed, cancelled: Arc<AtomicBool>) -> Option<Move> {
        let budget = Budget::nodes(OPPONENT_NODES).until(cancelled);
        if self.has_secrets() {
            self.best_unseen(depth, seed, &budget)
        } else {
            search::best_move(self, depth, seed, budget)
        }
    }

    fn best_effort(&self, seed: Seed) -> Option<Move> {
        if self.has_secrets() {
            let budget = Budget::nodes(4 * BEST_EFFORT_NODES);
            return self.towards_a_guessed_win(seed).or_else(|| self.best_unseen(None, seed, &budget));
        }
        search::best_move(self, None, seed, Budget::nodes(BEST_EFFORT_NODES))
    }
}
