//! The rules of play.

use std::sync::{Arc, OnceLock};

use schemars::JsonSchema;
use serde::Serialize;

use super::level::Room;
use super::powers::Power;
use super::{Layout, Level, Reach, Setup, facts, show, solve};
use crate::cell_set::CellSet;
use crate::view::{Preview, View};
use crate::{Budget, Cell, Direction, Event, Game, Message, Move, Outcome, Seed, Status, Turn, Verdict};

pub(super) const ELGAE: &str = "elgae";
pub(super) const TARUMOD: &str = "tarumod";

/// What stopped Tarumod.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub(super) enum Obstacle {
    None,
    Wall,
    Beam,
    Ruin,
    Elgae,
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
    stuck: OnceLock<bool>,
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
            seen: CellSet::empty(area),
            cookies: CellSet::of(area, |room| layout.rooms[room] == Room::Cookie),
            scores: [0; 2],
            edible: [0; 2],
            seat: 0,
            steps: 0,
            streak: 0,
            obstacle: Obstacle::None,
            collected: 0,
            stuck: OnceLock::new(),
            setup,
        };
        game.look_around();
        game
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

    pub(super) fn has_cookie(&self, room: usize) -> bool {
        self.cookies.contains(room)
    }

    pub(super) fn is_cleared(&self) -> bool {
        self.cookies.len() == 0
    }

    fn look_around(&mut self) {
        let area = self.layout().rooms.len();
        for room in self.layout().exits(self.elgae).into_iter().chain([self.elgae]).filter(|&room| room < area) {
            self.seen.insert(room);
        }
    }

    /// Why a room cannot be entered by anyone, if it cannot.
    pub(super) fn obstacle_at(&self, room: usize) -> Obstacle {
        match self.layout().rooms.get(room) {
            None | Some(Room::Missing) => Obstacle::Wall,
            Some(Room::Beam) => Obstacle::Beam,
            Some(_) if !self.standing.contains(room) => Obstacle::Ruin,
            Some(_) => Obstacle::None,
        }
    }

    fn vacant(&self, room: usize) -> Result<(), &'static str> {
        match self.obstacle_at(room) {
            Obstacle::Wall => Err("dungeon.refused.outside"),
            Obstacle::Beam => Err("dungeon.refused.beam"),
            Obstacle::Ruin => Err("dungeon.refused.ruin"),
            _ if room == self.tarumod => Err("dungeon.refused.tarumod"),
            _ if room == self.elgae => Err("dungeon.refused.elgae"),
            _ => Ok(()),
        }
    }

    /// The key that Elgaé would find in a room that he may enter.
    fn key_for_elgae(&self, room: usize) -> Result<Direction, &'static str> {
        self.vacant(room)?;
        self.layout().key(room).ok_or("dungeon.refused.cookie")
    }

    /// The ways in which Elgaé can step.
    pub(super) fn ways(&self) -> impl Iterator<Item = Direction> {
        Direction::HEX.into_iter().filter(|&way| self.key_for_elgae(self.layout().beside(self.elgae, way)).is_ok())
    }

    pub(super) fn way_to(&self, room: usize) -> Option<Direction> {
        Direction::HEX.into_iter().find(|&way| self.layout().beside(self.elgae, way) == room)
    }

    /// The change that these points would really make.
    pub(super) fn gain(&self, points: i16) -> i64 {
        let score = self.scores[self.seat];
        (score + i64::from(points)).max(i64::from(self.setup.scoring.floor).min(score)) - score
    }

    fn award(&mut self, kind: &'static str, points: i16, room: usize, events: &mut Vec<Event>) {
        let gain = self.gain(points);
        self.scores[self.seat] += gain;
        events.push(Event { points: Some(gain), ..Event::at(kind, self.cell(room)) });
    }

    fn move_elgae(&mut self, kind: &'static str, room: usize, events: &mut Vec<Event>) {
        events.push(Event::travel(kind, ELGAE, Some(self.cell(self.elgae)), self.cell(room)));
        self.elgae = room;
        self.steps += 1;
        self.look_around();
    }

    /// Returns whether he found a cookie.
    fn move_tarumod(&mut self, kind: &'static str, room: usize, points: i16, events: &mut Vec<Event>) -> bool {
        let left = std::mem::replace(&mut self.tarumod, room);
        self.standing.remove(left);
        events.push(Event::travel(kind, TARUMOD, Some(self.cell(left)), self.cell(room)));
        events.push(Event::at("collapse", self.cell(left)));
        self.award("score", points, room, events);
        let found = self.has_cookie(room);
        if found {
            self.cookies.remove(room);
            self.edible[self.seat] += 1;
            self.collected += 1;
            self.award("cookie", self.setup.scoring.cookie, room, events);
        }
        found
    }

    /// Each kind of move returns its cue.
    fn step(&mut self, room: usize, events: &mut Vec<Event>) -> Result<&'static str, Message> {
        let key = self.key_for_elgae(room).map_err(Message::new)?;
        self.move_elgae("step", room, events);
        let next = self.layout().beside(self.tarumod, key);
        let obstacle = if next == self.elgae { Obstacle::Elgae } else { self.obstacle_at(next) };
        if obstacle == Obstacle::None {
            self.streak = self.streak.max(0) + 1;
            return Ok(if self.move_tarumod("run", next, self.setup.scoring.run, events) { "cookie" } else { "step" });
        }
        self.streak = self.streak.min(0) - 1;
        self.obstacle = obstacle;
        events.push(Event::travel("blocked", TARUMOD, None, self.cell(self.tarumod)));
        self.award("score", self.setup.scoring.blocked, self.tarumod, events);
        Ok("blocked")
    }

    fn use_power(&mut self, power: Power, room: usize, events: &mut Vec<Event>) -> Result<&'static str, Message> {
        self.ready(power)?;
        self.vacant(room).map_err(Message::new)?;
        if power == Power::Teleport && self.reach(power) == Reach::Chosen {
            if self.way_to(room).is_some() {
                return self.step(room, events);
            }
            self.key_for_elgae(room).map_err(Message::new)?;
        }
        if !self.landings(power).contains(&room) {
            return Err(power.refusal("dungeon.refused.no_landing"));
        }
        self.edible[self.seat] -= 1;
        if power == Power::Teleport {
            self.move_elgae("teleport", room, events);
            self.award("score", self.cost(power), room, events);
            return Ok("teleport");
        }
        self.steps += 1;
        Ok(if self.move_tarumod("jump", room, self.cost(power), events) { "cookie" } else { "jump" })
    }

    fn room_named(&self, name: &str) -> Result<usize, Message> {
        let cell: Cell = name.parse().map_err(|_| Message::new("dungeon.refused.unknown").with("move", name))?;
        let grid = self.layout().grid;
        if grid.contains(cell) { Ok(grid.index(cell)) } else { Err(Message::new("dungeon.refused.outside")) }
    }

    pub(super) fn play(&self, recorded: &str, events: &mut Vec<Event>) -> Result<(Self, &'static str), Message> {
        if self.is_cleared() {
            return Err(Message::new("dungeon.refused.game_over"));
        }
        let mut next = Self { stuck: OnceLock::new(), ..self.clone() };
        let (word, room) = recorded.split_once(' ').unwrap_or((recorded, ""));
        let cue = match (Direction::named(recorded).filter(|way| Direction::HEX.contains(way)), Power::named(word)) {
            (Some(way), _) => next.step(self.layout().beside(self.elgae, way), events)?,
            (_, Some(power)) => next.use_power(power, self.room_named(room)?, events)?,
            _ if recorded == "timeout" => {
                next.award("timeout", self.setup.scoring.timeout, self.elgae, events);
                "timeout"
            }
            _ => return Err(Message::new("dungeon.refused.unknown").with("move", recorded)),
        };
        next.seat = (self.seat + 1) % self.players();
        Ok((next, cue))
    }

    fn is_stuck(&self) -> bool {
        *self.stuck.get_or_init(|| {
            let can_move =
                self.ways().next().is_some() || Power::BOTH.into_iter().any(|power| self.ready(power).is_ok());
            !can_move || solve::plainly_hopeless(self)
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
        for power in Power::BOTH.into_iter().filter(|&power| self.ready(power).is_ok()) {
            if self.reach(power) == Reach::Chosen {
                moves.extend(self.landings(power).into_iter().map(|room| Move::aimed(power.name(), self.cell(room))));
            } else {
                moves.push(Move::new(power.name()));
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
        let Some(power) = Power::named(word) else { return Ok(wish) };
        self.ready(power)?;
        let landing = match (self.reach(power), room) {
            (Reach::Chosen, "") => return Err(power.refusal("dungeon.refused.choose")),
            (Reach::Chosen, room) => self.room_named(room)?,
            (_, "") => self.random_landing(power, seed).ok_or_else(|| power.refusal("dungeon.refused.no_landing"))?,
            _ => return Err(power.refusal("dungeon.refused.random")),
        };
        Ok(Move::aimed(word, self.cell(landing)))
    }

    fn apply(&self, recorded: &Move) -> Result<Outcome, Message> {
        let mut events = Vec::with_capacity(5);
        let (next, cue) = self.play(recorded, &mut events)?;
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
        Ok(Outcome { position: Arc::new(position), events, cues: vec![cue.into()], finished })
    }

    fn view(&self, look: bool) -> View {
        show::view(self, look)
    }

    fn preview(&self, wish: &Move) -> Option<Preview> {
        show::preview(self, wish)
    }

    fn fields(&self) -> &'static [&'static str] {
        show::FIELDS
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

    fn best_effort(&self, _seed: Seed) -> Option<Move> {
        let points = |wish: &Move| self.preview(wish).and_then(|preview| preview.points);
        solve::towards_a_cookie(self).or_else(|| self.legal().into_iter().max_by_key(points))
    }
}
