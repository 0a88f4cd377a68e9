//! One move. Play, previews and the search of scripted levels all use it.

use std::sync::OnceLock;

use super::Dungeon;
use super::position::{ELGAE, Obstacle, TARUMOD};
use super::powers::Power;
use crate::mechanics::{Call, Chain, Effect, Hook, Owner, help_id};
use crate::{Cell, Direction, Event, Message, Name};

/// What a move has done so far.
#[derive(Default)]
pub(super) struct Report {
    pub(super) events: Vec<Event>,
    /// The dialogue trigger for the move itself. A mod's power has none but its id.
    pub(super) cue: &'static str,
    /// The ids of the added kinds that the player saw act.
    pub(super) cues: Vec<Name>,
    /// The way in which Tarumod first failed to run.
    pub(super) blocked: Option<Direction>,
    pub(super) chain: Chain,
}

impl Dungeon {
    pub(super) fn play(&self, recorded: &str) -> Result<(Self, Report), Message> {
        if self.is_cleared() {
            return Err(Message::new("dungeon.refused.game_over"));
        }
        let mut next = Self { stuck: OnceLock::new(), ..self.clone() };
        let mut report = Report { events: Vec::with_capacity(5), ..Report::default() };
        let (word, room) = recorded.split_once(' ').unwrap_or((recorded, ""));
        if recorded == "timeout" {
            next.award("timeout", self.setup.scoring.timeout, self.elgae, &mut report);
            report.cue = "timeout";
        } else {
            if let Some(way) = Direction::named(recorded).filter(|way| Direction::HEX.contains(way)) {
                next.step(self.layout().beside(self.elgae, way), &mut report)?;
            } else if let Some(power) = self.power_named(word) {
                let is_unaimed = matches!(power, Power::Added(_)) && !self.is_aimed(power) && room.is_empty();
                let room = if is_unaimed { None } else { Some(self.room_named(room)?) };
                next.use_power(power, room, &mut report)?;
            } else {
                return Err(Message::new("dungeon.refused.unknown").with("move", recorded));
            }
            next.give_rooms_their_turn(&mut report)?;
        }
        if next.collected > self.collected {
            report.cue = "cookie";
        }
        next.sniff();
        next.seat = (self.seat + 1) % self.players();
        Ok((next, report))
    }

    pub(super) fn room_named(&self, name: &str) -> Result<usize, Message> {
        let cell: Cell = name.parse().map_err(|_| Message::new("dungeon.refused.unknown").with("move", name))?;
        let grid = self.layout().grid;
        if grid.contains(cell) { Ok(grid.index(cell)) } else { Err(Message::new("dungeon.refused.outside")) }
    }

    /// Fails with the id of a refusal, unless the room is standing and empty of both.
    pub(super) fn vacant(&self, room: usize) -> Result<(), &'static str> {
        match self.obstacle_at(room) {
            Obstacle::Wall => Err("dungeon.refused.outside"),
            Obstacle::Beam => Err("dungeon.refused.beam"),
            Obstacle::Ruin => Err("dungeon.refused.ruin"),
            _ if room == self.tarumod => Err("dungeon.refused.tarumod"),
            _ if room == self.elgae => Err("dungeon.refused.elgae"),
            _ => Ok(()),
        }
    }

    pub(super) fn open_to_elgae(&self, room: usize) -> Result<(), &'static str> {
        self.vacant(room)?;
        if self.has_cookie(room) { Err("dungeon.refused.cookie") } else { Ok(()) }
    }

    /// The ways in which Elgaé can step. One whose hook fails counts, so that whoever tries it is told why.
    pub(super) fn ways(&self) -> impl Iterator<Item = Direction> {
        Direction::HEX.into_iter().filter(|&way| {
            let room = self.layout().beside(self.elgae, way);
            self.open_to_elgae(room).is_ok() && self.is_shut(ELGAE, room, "step") != Ok(true)
        })
    }

    pub(super) fn way_to(&self, room: usize) -> Option<Direction> {
        Direction::HEX.into_iter().find(|&way| self.layout().beside(self.elgae, way) == room)
    }

    /// A room that will not have a piece says what it is.
    fn refuse_if_shut(&self, piece: &'static str, room: usize, cause: &str) -> Result<(), Message> {
        match self.kind_at(room) {
            Some(kind) if self.is_shut(piece, room, cause)? => {
                Err(Message::new(help_id(&self.setup.mechanics.cells[kind].id)))
            }
            _ => Ok(()),
        }
    }

    /// No single change takes the score below its floor.
    pub(super) fn award(&mut self, kind: &'static str, points: i16, room: usize, report: &mut Report) {
        let before = self.scores[self.seat];
        let after = (before + i64::from(points)).max(i64::from(self.setup.scoring.floor).min(before));
        self.scores[self.seat] = after;
        report.events.push(Event { points: Some(after - before), ..Event::at(kind, self.cell(room)) });
    }

    pub(super) fn collect(&mut self, room: usize, report: &mut Report) {
        if self.has_cookie(room) {
            self.cookies.remove(room);
            self.edible[self.seat] += 1;
            self.collected += 1;
            self.award("cookie", self.setup.scoring.cookie, room, report);
        }
    }

    fn step(&mut self, room: usize, report: &mut Report) -> Result<(), Message> {
        self.open_to_elgae(room).map_err(Message::new)?;
        self.refuse_if_shut(ELGAE, room, "step")?;
        self.steps += 1;
        report.cue = "step";
        match self.move_elgae(room, "step".into(), report)? {
            Some(key) if !self.is_cleared() => self.run(key, report),
            _ => Ok(()),
        }
    }

    /// Returns the key of the room that he comes to rest in, as it was when he arrived.
    pub(super) fn move_elgae(
        &mut self,
        room: usize,
        cause: Name,
        report: &mut Report,
    ) -> Result<Option<Direction>, Message> {
        let left = self.elgae;
        let call = self.passage(ELGAE, room, &cause);
        let leaving = self.ask(Hook::Leave, left, call)?;
        report.events.push(Event::travel(cause.clone(), ELGAE, call.from, self.cell(room)));
        self.elgae = room;
        self.look_around();
        let key = self.key(room);
        self.carry_out(leaving, left, report)?;
        if self.elgae == room {
            self.carry_out(self.ask(Hook::Enter, room, call)?, room, report)?;
        }
        Ok(if self.elgae == room { key } else { self.key(self.elgae) })
    }

    /// Sends Tarumod one room, as a key does.
    pub(super) fn run(&mut self, way: Direction, report: &mut Report) -> Result<(), Message> {
        let next = self.layout().beside(self.tarumod, way);
        let obstacle = match self.obstacle_at(next) {
            Obstacle::None if next == self.elgae => Obstacle::Elgae,
            Obstacle::None if self.is_shut(TARUMOD, next, "run")? => Obstacle::Room,
            obstacle => obstacle,
        };
        if obstacle == Obstacle::None {
            self.streak = self.streak.max(0) + 1;
            return self.move_tarumod(next, "run".into(), Some(self.setup.scoring.run), report);
        }
        self.streak = self.streak.min(0) - 1;
        self.obstacle = obstacle;
        report.cue = "blocked";
        report.blocked.get_or_insert(way);
        report.events.push(Event::travel("blocked", TARUMOD, None, self.cell(self.tarumod)));
        self.award("score", self.setup.scoring.blocked, self.tarumod, report);
        Ok(())
    }

    pub(super) fn move_tarumod(
        &mut self,
        room: usize,
        cause: Name,
        points: Option<i16>,
        report: &mut Report,
    ) -> Result<(), Message> {
        let left = self.tarumod;
        let call = self.passage(TARUMOD, room, &cause);
        let leaving = self.ask(Hook::Leave, left, call)?;
        report.events.push(Event::travel(cause.clone(), TARUMOD, call.from, self.cell(room)));
        self.tarumod = room;
        if !leaving.as_ref().is_some_and(|(_, effects)| effects.contains(&Effect::Keep)) {
            self.standing.remove(left);
            report.events.push(Event::at("collapse", self.cell(left)));
        }
        if let Some(points) = points {
            self.award("score", points, room, report);
        }
        self.collect(room, report);
        self.carry_out(leaving, left, report)?;
        if self.tarumod == room {
            self.carry_out(self.ask(Hook::Enter, room, call)?, room, report)?;
        }
        Ok(())
    }

    fn use_power(&mut self, power: Power, room: Option<usize>, report: &mut Report) -> Result<(), Message> {
        self.ready(power)?;
        if let Power::Added(kind) = power {
            return self.use_added_power(kind, room, report);
        }
        let room = room.ok_or_else(|| self.refusal(power, "dungeon.refused.choose"))?;
        self.vacant(room).map_err(Message::new)?;
        if power == Power::Teleport && self.is_aimed(power) {
            if self.way_to(room).is_some() {
                return self.step(room, report);
            }
            self.open_to_elgae(room).map_err(Message::new)?;
        }
        let name = self.name(power);
        self.refuse_if_shut(power.traveller(), room, &name)?;
        if !self.landings(power).contains(&room) {
            return Err(self.refusal(power, "dungeon.refused.no_landing"));
        }
        self.edible[self.seat] -= 1;
        self.steps += 1;
        if power == Power::Jump {
            report.cue = "jump";
            return self.move_tarumod(room, name, Some(self.cost(power)), report);
        }
        report.cue = "teleport";
        self.move_elgae(room, name, report)?;
        self.award("score", self.cost(power), room, report);
        Ok(())
    }

    fn use_added_power(&mut self, kind: usize, room: Option<usize>, report: &mut Report) -> Result<(), Message> {
        let power = Power::Added(kind);
        if let Some(room) = room.filter(|_| self.is_aimed(power))
            && !self.targets_of(kind)?.contains(&room)
        {
            return Err(self.refusal(power, "dungeon.refused.not_there"));
        }
        let state = room.map_or(0, |room| self.marks.get(room).state);
        let call = Call { cell: room.map(|room| self.cell(room)), state, ..Call::default() };
        let effects = self.ask_power(kind, Hook::Use, call)?.effects;
        self.edible[self.seat] -= self.setup.mechanics.powers[kind].cookies;
        self.steps += 1;
        let at = room.unwrap_or(self.elgae);
        if self.cost(power) != 0 {
            self.award("score", self.cost(power), at, report);
        }
        self.carry_out(Some((Owner::Power(kind), effects)), at, report)
    }
}
