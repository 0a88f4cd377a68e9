//! Teleport, Jump and a mod's own powers: who may use them, and where they can land.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Dungeon;
use super::position::{ELGAE, TARUMOD};
use crate::mechanics::{Call, Hook, Owner, name_id};
use crate::{Message, Name, Seed};

/// Where a power can take its traveller.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Reach {
    /// The power has not been gained.
    #[default]
    None,
    /// A random room that has been seen. Teleport avoids cookies.
    Seen,
    /// Any random room.
    Anywhere,
    /// A chosen room. Teleport cannot choose a cookie.
    Chosen,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Powers {
    pub teleport: Reach,
    pub jump: Reach,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Power {
    Teleport,
    Jump,
    /// A mod's, by its place among them.
    Added(usize),
}

impl Power {
    pub(super) const BOTH: [Power; 2] = [Self::Teleport, Self::Jump];

    /// The piece that Teleport or Jump moves.
    pub(super) fn traveller(self) -> &'static str {
        if self == Self::Teleport { ELGAE } else { TARUMOD }
    }
}

impl Dungeon {
    /// Every power of the game, gained or not.
    pub(super) fn powers(&self) -> impl Iterator<Item = Power> + use<> {
        Power::BOTH.into_iter().chain((0..self.setup.mechanics.powers.len()).map(Power::Added))
    }

    pub(super) fn name(&self, power: Power) -> Name {
        match power {
            Power::Teleport => "teleport".into(),
            Power::Jump => "jump".into(),
            Power::Added(kind) => self.setup.mechanics.powers[kind].id.clone().into(),
        }
    }

    pub(super) fn power_named(&self, name: &str) -> Option<Power> {
        self.powers().find(|&power| self.name(power) == name)
    }

    pub(super) fn label(&self, power: Power) -> Message {
        match power {
            Power::Teleport => Message::new("dungeon.action.teleport"),
            Power::Jump => Message::new("dungeon.action.jump"),
            Power::Added(_) => Message::new(name_id(&self.name(power))),
        }
    }

    pub(super) fn refusal(&self, power: Power, id: &'static str) -> Message {
        Message::new(id).with_message("power", self.label(power))
    }

    /// An added power is `Chosen` from its level on, whether or not it is aimed.
    pub(super) fn reach(&self, power: Power) -> Reach {
        match power {
            Power::Teleport => self.level().powers.teleport,
            Power::Jump => self.level().powers.jump,
            Power::Added(kind) if self.setup.mechanics.powers[kind].level <= self.level().number => Reach::Chosen,
            Power::Added(_) => Reach::None,
        }
    }

    /// Whether this level has any.
    pub(super) fn has_powers(&self) -> bool {
        self.powers().any(|power| self.reach(power) != Reach::None)
    }

    /// Whether any level of this game has it.
    pub(super) fn is_ever_gained(&self, power: Power) -> bool {
        self.setup.levels.iter().any(|level| match power {
            Power::Teleport => level.powers.teleport != Reach::None,
            Power::Jump => level.powers.jump != Reach::None,
            Power::Added(kind) => self.setup.mechanics.powers[kind].level <= level.number,
        })
    }

    /// Whether the player chooses a room for it.
    pub(super) fn is_aimed(&self, power: Power) -> bool {
        match power {
            Power::Added(kind) => self.setup.mechanics.has(Owner::Power(kind), Hook::Targets),
            _ => self.reach(power) == Reach::Chosen,
        }
    }

    pub(super) fn cost(&self, power: Power) -> i16 {
        match power {
            Power::Teleport => self.setup.scoring.teleport,
            Power::Jump => self.setup.scoring.jump,
            Power::Added(kind) => self.setup.mechanics.powers[kind].points,
        }
    }

    /// How many cookies it eats.
    pub(super) fn price(&self, power: Power) -> u32 {
        if let Power::Added(kind) = power { self.setup.mechanics.powers[kind].cookies } else { 1 }
    }

    /// Whether the player to move can use the power.
    pub(super) fn ready(&self, power: Power) -> Result<(), Message> {
        let refuse = |id: &'static str| Err(self.refusal(power, id));
        if self.reach(power) == Reach::None {
            return refuse("dungeon.refused.no_power");
        }
        if self.edible[self.seat] < self.price(power) {
            let id = if self.price(power) == 1 { "dungeon.refused.no_cookie" } else { "dungeon.refused.cookies" };
            return Err(self.refusal(power, id).with("cookies", self.price(power)));
        }
        let needed = match power {
            Power::Teleport => self.setup.scoring.teleport_needs,
            Power::Jump => self.setup.scoring.jump_needs,
            Power::Added(kind) => {
                let has_no_target = self.is_aimed(power) && self.targets_of(kind)?.is_empty();
                let is_refused = has_no_target || self.ask_power(kind, Hook::Allow, Call::default())?.refuses;
                return if is_refused { refuse("dungeon.refused.not_now") } else { Ok(()) };
            }
        };
        if needed > 0 && self.scores[self.seat] < needed.into() {
            Err(self.refusal(power, "dungeon.refused.points").with("points", needed))
        } else if self.open_rooms(power).next().is_none() {
            refuse("dungeon.refused.no_landing")
        } else {
            Ok(())
        }
    }

    /// The rooms in reach of Teleport or Jump that seem able to take its traveller.
    fn open_rooms(&self, power: Power) -> impl Iterator<Item = usize> {
        let reach = self.reach(power);
        let shuns_cookies = power == Power::Teleport && reach != Reach::Anywhere;
        let may_be_shut = !self.marks.is_empty() && self.setup.mechanics.any_cell_has(Hook::Allow);
        let (as_seen, name) = (may_be_shut.then(|| self.as_seen()), self.name(power));
        self.standing.iter().filter(move |&room| {
            let is_in_reach =
                if self.seen.contains(room) { !(shuns_cookies && self.has_cookie(room)) } else { reach != Reach::Seen };
            is_in_reach
                && room != self.elgae
                && room != self.tarumod
                && as_seen.as_ref().is_none_or(|game| game.is_shut(power.traveller(), room, &name) != Ok(true))
        })
    }

    /// Where the power may land, as far as the player can tell: an unseen cookie's room is not left out.
    pub(super) fn landings(&self, power: Power) -> Vec<usize> {
        if let Power::Added(kind) = power {
            return self.targets_of(kind).unwrap_or_default();
        }
        let traveller = if power == Power::Teleport { self.elgae } else { self.tarumod };
        let mut rooms: Vec<usize> = self.open_rooms(power).collect();
        let beside = self.layout().exits(traveller);
        if self.reach(power) != Reach::Chosen && rooms.iter().any(|room| !beside.contains(room)) {
            rooms.retain(|room| !beside.contains(room));
        }
        rooms
    }

    /// Depends only on the seed and the moment, so undoing a power and using it again lands in the same room.
    pub(super) fn random_landing(&self, power: Power, seed: Seed) -> Option<usize> {
        let moment = u64::from(self.level().number) << 32 | u64::from(self.steps);
        let name = self.name(power);
        let mut rooms = self.landings(power);
        if self.setup.mechanics.any_cell_has(Hook::Allow) {
            rooms.retain(|&room| self.is_shut(power.traveller(), room, &name) != Ok(true));
        }
        seed.dice(&name, moment).pick(&rooms).copied()
    }
}
