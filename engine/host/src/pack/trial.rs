//! Dealing or beginning a game to see whether its files will do. That takes time, so it is done only when asked for.

use std::sync::Arc;

use indexmap::IndexMap;

use super::GameContent;
use crate::files::Stack;
use crate::problem::Problem;

/// Which games are tried when a pack is loaded.
#[derive(Clone, Debug)]
pub(crate) enum Trial {
    NoGame,
    Game(String),
    EveryGame,
}

impl Trial {
    pub(crate) fn faults(&self, games: &IndexMap<String, Arc<GameContent>>, stack: &Stack) -> Vec<Problem> {
        match self {
            Self::NoGame => Vec::new(),
            Self::Game(id) => games.get(id).map(|content| faults(content)).unwrap_or_default(),
            Self::EveryGame => {
                let games = games.values().filter(|content| stack.bears_on(&content.id, &content.ancestors));
                games.flat_map(|content| faults(content)).collect()
            }
        }
    }
}

fn faults(content: &GameContent) -> Vec<Problem> {
    content.rulebook.as_ref().map(|rulebook| rulebook.try_out()).unwrap_or_default()
}
