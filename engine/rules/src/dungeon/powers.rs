//! Teleport and Jump: who may use them, and where they can land.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Dungeon;
use crate::{Message, Seed};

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
}

impl Power {
    pub(super) const BOTH: [Power; 2] = [Self::Teleport, Self::Jump];

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Teleport => "teleport",
            Self::Jump => "jump",
        }
    }

    pub(super) fn named(name: &str) -> Option<Self> {
        Self::BOTH.into_iter().find(|power| power.name() == name)
    }

    pub(super) fn label(self) -> Message {
        Message::new(match self {
            Self::Teleport => "dungeon.action.teleport",
            Self::Jump => "dungeon.action.jump",
        })
    }

    pub(super) fn refusal(self, id: &'static str) -> Message {
        Message::new(id).with_message("power", self.label())
    }
}

impl Dungeon {
    pub(super) fn reach(&self, power: Power) -> Reach {
        match power {
            Power::Teleport => self.level().powers.teleport,
            Power::Jump => self.level().powers.jump,
        }
    }

    pub(super) fn cost(&self, power: Power) -> i16 {
        match power {
            Power::Teleport => self.setup.scoring.teleport,
            Power::Jump => self.setup.scoring.jump,
        }
    }

    /// Whether the player to move can use the power.
    pub(super) fn ready(&self, power: Power) -> Result<(), Message> {
        let needed = match power {
            Power::Teleport => self.setup.scoring.teleport_needs,
            Power::Jump => self.setup.scoring.jump_needs,
        };
        if self.reach(power) == Reach::None {
            Err(power.refusal("dungeon.refused.no_power"))
        } else if self.edible[self.seat] == 0 {
            Err(power.refusal("dungeon.refused.no_cookie"))
        } else if needed > 0 && self.scores[self.seat] < needed.into() {
            Err(power.refusal("dungeon.refused.points").with("points", needed))
        } else if self.landings(power).is_empty() {
            Err(power.refusal("dungeon.refused.no_landing"))
        } else {
            Ok(())
        }
    }

    /// Where the power may land, as far as the player can tell: an unseen cookie's room is not left out.
    pub(super) fn landings(&self, power: Power) -> Vec<usize> {
        let (reach, traveller) = (self.reach(power), if power == Power::Teleport { self.elgae } else { self.tarumod });
        let shuns_cookies = power == Power::Teleport && reach != Reach::Anywhere;
        let mut rooms: Vec<usize> =
            self.standing.iter().filter(|&room| room != self.elgae && room != self.tarumod).collect();
        rooms.retain(|&room| {
            if self.seen.contains(room) { !(shuns_cookies && self.has_cookie(room)) } else { reach != Reach::Seen }
        });
        let beside = self.layout().exits(traveller);
        if reach != Reach::Chosen && rooms.iter().any(|room| !beside.contains(room)) {
            rooms.retain(|room| !beside.contains(room));
        }
        rooms
    }

    /// Depends only on the seed and the moment, so undoing a power and using it again lands in the same room.
    pub(super) fn random_landing(&self, power: Power, seed: Seed) -> Option<usize> {
        let moment = u64::from(self.level().number) << 32 | u64::from(self.steps);
        seed.dice(power.name(), moment).pick(&self.landings(power)).copied()
    }
}
