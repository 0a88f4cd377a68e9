//! One game's share of a pack.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Bot;
use crate::content::scene::Scene;
use crate::content::{About, Dialogue, Listing, Look, Tutorial, dungeon, entrapment};
use crate::lua_game;
use crate::script::Script;

#[derive(Default)]
pub(crate) enum Rulebook {
    Entrapment(entrapment::Rulebook),
    Dungeon(dungeon::Rulebook),
    Lua(Box<lua_game::Rulebook>),
    /// The game's mod is gone, and only a save remembers it.
    #[default]
    Gone,
}

#[derive(Default)]
pub struct GameContent {
    pub id: String,
    pub about: About,
    pub look: Look,
    pub dialogue: Dialogue,
    pub tutorial: Option<Tutorial>,
    pub scenes: BTreeMap<String, Scene>,
    pub(crate) rulebook: Rulebook,
    pub(crate) opponent: Option<Arc<Script>>,
    pub(crate) taunts: Option<Script>,
    pub(crate) layout: Option<Arc<Script>>,
    pub(crate) bots: BTreeMap<String, Arc<Bot>>,
}

impl GameContent {
    /// Its boards, maps or levels: those with a rank in its order, after the others.
    pub fn listings(&self) -> Vec<&Listing> {
        let mut listings: Vec<&Listing> = match &self.rulebook {
            Rulebook::Entrapment(book) => book.boards.values().map(|entry| &entry.listing).collect(),
            Rulebook::Dungeon(book) => book.maps.values().map(|entry| &entry.listing).collect(),
            Rulebook::Lua(book) => book.levels.values().map(|entry| &entry.listing).collect(),
            Rulebook::Gone => Vec::new(),
        };
        listings.sort_by_key(|listing| listing.rank);
        listings
    }

    /// The board or level played unless another is chosen. The dungeon has none: it is dealt.
    pub fn usual_layout(&self) -> Option<&str> {
        match &self.rulebook {
            Rulebook::Entrapment(book) => Some(&book.rules.board),
            Rulebook::Lua(book) => Some(&book.first_level),
            _ => None,
        }
    }

    /// How many levels a game can be started on.
    pub fn depth(&self) -> u32 {
        if let Rulebook::Dungeon(book) = &self.rulebook { book.levels.len() as u32 } else { 1 }
    }

    /// The time for each move in Expert mode, in a game that has one.
    pub fn expert_seconds(&self) -> Option<f32> {
        if let Rulebook::Dungeon(book) = &self.rulebook { Some(book.rules.expert_seconds) } else { None }
    }

    pub fn has_daily(&self) -> bool {
        matches!(self.rulebook, Rulebook::Entrapment(_) | Rulebook::Dungeon(_))
    }
}
