//! A position of the dungeon. `step` has the rules of one move.

use std::sync::{Arc, OnceLock};

use schemars::JsonSchema;
use serde::Serialize;

use super::level::Room;
use super::powers::Power;
use super::scent::Scent;
use super::step::Report;
use super::{Layout, Level, Setup, facts, show, solve};
use crate::cell_set::CellSet;
use crate::mechanics::{FAULT, Marks, Mechanics};
use crate::view::{Preview, View};
use crate::{
    Budget, Cell, Direction, Event, Game, Impasse, Message, Move, Outcome, Position, Seed, Status, Turn, Verdict,
};

pub(super) const ELGAE: &str = "elgae";
pub(super) const TARUMOD: &str = "tarumod";
pub const PIECES: [&str; 2] = [ELGAE, TARUMOD];

/// What stopped Tarumod.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum Obstacle {
    None,
    Wall,
    Beam,
    Ruin,
    Elgae,
    /// A room of an added kind would not have him.
    Room,
}

#[derive(Clone, Debug)]
pub struct Dungeon {
    pub(super) setup: Arc<Setup>,
    /// The current level's place in `setup.levels`.
    pub(super) floor: usize,
    pub(super) elgae: usize,
    pub(super) tarumod: usize,
    pub(super) standing: CellSet,
    pub(super) seen: CellSet,
    /// The rooms whose cookies are still there.
    pub(super) cookies: CellSet,
    pub(super) scores: [i64; 2],
    pub(super) edible: [u32; 2],
    pub(super) seat: usize,
    /// Steps and powers on this level.
    pub(super) steps: u32,
    /// Steps in a row that moved Tarumod or, below zero, failed to.
    pub(super) streak: i32,
    pub(super) obstacle: Obstacle,
    /// Cookies picked up in the whole game.
    pub(super) collected: u32,
    pub(super) marks: Marks,
    /// `None` unless Tarumod has a nose.
    pub(super) scent: Option<Box<Scent>>,
    /// It follows from what the player has seen alone. Unseen rooms are empty, and stay unseen.
    pub(super) imagined: bool,
    pub(super) stuck: OnceLock<bool>,
}

impl Dungeon {
    /// `None` if the setup has no level.
    pub fn new(setup: Arc<Setup>) -> Option<Self> {
        (!setup.levels.is_empty()).then(|| Self::entering(setup, 0))
    }

    /// Starts from the score of levels played elsewhere, so that a simulation deals only the levels that it reaches.
    pub fn with_score(mut self, score: i64) -> Self {
        self.scores[0] = score;
        self
    }

    fn entering(setup: Arc<Setup>, floor: usize) -> Self {
        let layout = &setup.levels[floor].layout;
        let area = layout.rooms.len();
        let mut game = Self {
            floor,
            elgae: layout.elgae,
            tarumod: layout.tarumod,
            standing: layout.standing(),
            seen: CellSet::of(area, |_| setup.senses.sees_all),
            scent: None,
            cookies: CellSet::of(area, |room| layout.rooms[room] == Room::Cookie),
            scores: [0; 2],
            edible: [0; 2],
            seat: 0,
            steps: 0,
            streak: 0,
            obstacle: Obstacle::None,
            collected: 0,
            marks: Marks::new(&layout.special, layout.grid, &setup.mechanics),
            imagined: false,
            stuck: OnceLock::new(),
            setup,
        };
        game.look_around();
        game.sniff();
        game
    }

    pub fn mechanics(&self) -> &Mechanics {
        &self.setup.mechanics
    }

    pub(super) fn level(&self) -> &Level {
        &self.setup.levels[self.floor]
    }

    pub(super) fn layout(&self) -> &Layout {
        &self.level().layout
    }

    pub(super) fn cell(&self, room: usize) -> Cell {
        self.layout().grid.cell(room)
    }

    pub(super) fn players(&self) -> usize {
        1 + usize::from(self.setup.two_players)
    }

    /// Whether what is in a room has any effect.
    fn is_known(&self, room: usize) -> bool {
        !self.imagined || self.seen.contains(room)
    }

    pub(super) fn has_cookie(&self, room: usize) -> bool {
        self.cookies.contains(room) && self.is_known(room)
    }

    /// The added kind of a standing room. A ruin has none until it is restored.
    pub(super) fn kind_at(&self, room: usize) -> Option<usize> {
        let kind = usize::from(self.marks.get(room).kind?);
        let is_known = self.is_known(room) || self.setup.mechanics.cells[kind].is_landmark;
        (is_known && self.standing.contains(room)).then_some(kind)
    }

    pub(super) fn key(&self, room: usize) -> Option<Direction> {
        let mark = self.marks.get(room);
        let has_key = mark.kind.is_none_or(|kind| self.setup.mechanics.cells[usize::from(kind)].has_key);
        mark.key.or(self.layout().key(room)).filter(|_| has_key && self.is_known(room))
    }

    /// Whether a mod's kinds have a say on this level. If not, the quick solvers know all that can happen.
    pub(super) fn is_scripted(&self) -> bool {
        !self.marks.is_empty() || self.setup.mechanics.powers.iter().any(|power| power.level <= self.level().number)
    }

    /// The same position, knowing only what the player does.
    pub(super) fn as_seen(&self) -> Self {
        let mut game = Self { imagined: true, stuck: OnceLock::new(), ..self.clone() };
        // Elgaé has not noticed a cookie that he stands on.
        if self.has_cookie(self.elgae) {
            game.seen.remove(self.elgae);
        }
        game
    }

    pub(super) fn is_cleared(&self) -> bool {
        self.cookies.len() == 0
    }

    pub(super) fn look_around(&mut self) {
        if self.imagined {
            return;
        }
        let area = self.layout().rooms.len();
        for room in self.layout().exits(self.elgae).into_iter().chain([self.elgae]).filter(|&room| room < area) {
            self.seen.insert(room);
        }
    }

    /// Why a room cannot be entered by anyone, if it cannot.
    pub(super) fn obstacle_at(&self, room: usize) -> Obstacle {
        match self.layout().rooms.get(room) {
            None | Some(Room::Missing) => Obstacle::Wall,
            Some(_) if self.standing.contains(room) => Obstacle::None,
            Some(Room::Beam) => Obstacle::Beam,
            Some(_) => Obstacle::Ruin,
        }
    }

    fn is_stuck(&self) -> bool {
        *self.stuck.get_or_init(|| {
            // A power whose hook fails might have been the way out.
            let may_be_ready = |power| self.ready(power).err().is_none_or(|refusal| refusal.id == FAULT);
            let can_move = self.ways().next().is_some() || self.powers().any(may_be_ready);
            !can_move || !self.imagined && solve::plainly_hopeless(self)
        })
    }
}

impl Game for Dungeon {
    fn turn(&self) -> Turn {
        match self.seat {
            _ if self.is_cleared() => Turn::Over,
            1 if self.setup.rival && !self.legal().is_empty() => Turn::Computer,
            _ => Turn::Person,
        }
    }

    fn seat(&self) -> usize {
        self.seat
    }

    fn status(&self) -> Status {
        if self.is_cleared() {
            Status::Won
        } else if self.is_stuck() {
            Status::Stuck
        } else {
            Status::Playing
        }
    }

    fn stage(&self) -> u32 {
        self.level().number
    }

    fn scores(&self) -> Vec<i64> {
        self.scores[..self.players()].to_vec()
    }

    fn changes_of_watch(&self) -> u32 {
        self.collected
    }

    fn shares_pieces(&self) -> bool {
        self.setup.rival
    }

    fn legal(&self) -> Vec<Move> {
        if self.is_cleared() {
            return Vec::new();
        }
        let mut moves: Vec<Move> = self.ways().map(|way| Move::new(way.name())).collect();
        for power in self.powers().filter(|&power| self.ready(power).is_ok()) {
            let name = self.name(power);
            if self.is_aimed(power) {
                moves.extend(self.landings(power).into_iter().map(|room| Move::aimed(&name, self.cell(room))));
            } else {
                moves.push(Move::new(name));
            }
        }
        moves
    }

    fn decide(&self, wish: &str, seed: Seed) -> Result<Move, Message> {
        let wish = Move::typed(wish);
        if self.is_cleared() {
            return Ok(wish);
        }
        // A click names a room rather than a direction.
        if wish.parse::<Cell>().is_ok() {
            let way = self.way_to(self.room_named(&wish)?).ok_or(Message::new("dungeon.refused.too_far"))?;
            return Ok(Move::new(way.name()));
        }
        let (word, room) = wish.split_once(' ').unwrap_or((&wish, ""));
        let Some(power) = self.power_named(word) else { return Ok(wish) };
        self.ready(power)?;
        let landing = match (self.is_aimed(power), room) {
            (true, "") => return Err(self.refusal(power, "dungeon.refused.choose")),
            (true, room) => self.room_named(room)?,
            (false, "") if matches!(power, Power::Added(_)) => return Ok(wish),
            (false, "") => {
                self.random_landing(power, seed).ok_or_else(|| self.refusal(power, "dungeon.refused.no_landing"))?
            }
            _ if matches!(power, Power::Added(_)) => {
                return Err(Message::new("dungeon.refused.unknown").with("move", &wish));
            }
            _ => return Err(self.refusal(power, "dungeon.refused.random")),
        };
        Ok(Move::aimed(word, self.cell(landing)))
    }

    fn apply(&self, recorded: &Move) -> Result<Outcome, Message> {
        let (next, Report { mut events, cue, mut cues, .. }) = self.play(recorded)?;
        // A scripted level is not searched after every move, but what was hopeless stays so.
        if self.is_scripted() && self.is_stuck() && !self.legal().is_empty() {
            next.stuck.get_or_init(|| true);
        }
        let (cue, position, finished) = if !next.is_cleared() {
            (if next.is_stuck() && !self.is_stuck() { "stuck" } else { cue }, next, None)
        } else if self.floor + 1 == self.setup.levels.len() {
            ("won", next, None)
        } else {
            let below = Self::entering(self.setup.clone(), self.floor + 1);
            ("level", Self { scores: next.scores, seat: next.seat, collected: next.collected, ..below }, Some(next))
        };
        if matches!(cue, "stuck" | "won" | "level") {
            events.push(Event::new(cue));
        }
        let finished = finished.map(|game| Arc::new(game) as _);
        // The next level's speaker did not see what happened on this one.
        if finished.is_some() {
            cues.clear();
        }
        if !cue.is_empty() {
            cues.push(cue.into());
        }
        Ok(Outcome { position: Arc::new(position), events, cues, finished })
    }

    fn view(&self, look: bool) -> View {
        show::view(self, look)
    }

    fn preview(&self, wish: &Move) -> Option<Preview> {
        show::preview(self, wish)
    }

    fn imagine(&self, offered: &Move) -> Option<Position> {
        Some(Arc::new(self.as_seen().play(offered).ok()?.0))
    }

    fn trace(&self, offered: &Move) -> Option<Position> {
        let (after, _) = self.as_seen().play(offered).ok()?;
        let is_known = after.elgae == self.elgae || self.seen.contains(after.elgae);
        is_known.then(|| Arc::new(after) as Position)
    }

    fn fields(&self) -> &'static [&'static str] {
        if self.setup.senses.has_nose { show::FIELDS } else { &show::FIELDS[..show::FIELDS.len() - 1] }
    }

    fn field(&self, name: &str, look: bool) -> serde_json::Value {
        show::field(self, name, look)
    }

    fn facts(&self) -> crate::Facts {
        crate::game::to_facts(facts::Facts::of(self))
    }

    fn solve(&self, seed: Seed, budget: &mut Budget) -> Verdict {
        solve::level(self, seed, budget)
    }

    fn impasse(&self) -> Option<Impasse> {
        solve::impasse(self)
    }

    fn best_effort(&self, _seed: Seed) -> Option<Move> {
        let points = |wish: &Move| self.preview(wish).and_then(|preview| preview.points);
        solve::towards_a_cookie(self).or_else(|| self.legal().into_iter().max_by_key(points))
    }
}
