//! A campaign's or a level's own pictures and words, in place of those that its rules and inherited files ask for.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{GameContent, Pack};
use crate::content::{Staging, Strings};
use crate::kind::UsualKeys;

/// The id of the picture to draw, by the id that is asked for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct StandIns(BTreeMap<String, String>);

impl StandIns {
    pub fn get<'a>(&'a self, id: &'a str) -> &'a str {
        self.0.get(id).map_or(id, String::as_str)
    }

    pub(crate) fn pictures(&self) -> impl Iterator<Item = &String> {
        self.0.values()
    }
}

impl Pack {
    pub fn stand_ins(&self, game: &GameContent, staging: &Staging) -> StandIns {
        // From the first game to the level's own folder, each stands in for all before it.
        let folders: Vec<&String> =
            game.ancestors.iter().rev().chain([&game.id]).chain(&staging.look.pictures).collect();
        let mut stand_ins = BTreeMap::new();
        for (at, folder) in folders.iter().enumerate().skip(1) {
            let prefix = format!("{folder}/");
            for (id, _) in self.art.range(prefix.clone()..) {
                let Some(name) = id.strip_prefix(&prefix) else { break };
                for replaced in folders[..at].iter().map(|earlier| format!("{earlier}/{name}")) {
                    if self.art.contains_key(&replaced) {
                        stand_ins.insert(replaced, id.clone());
                    }
                }
            }
        }
        StandIns(stand_ins)
    }

    /// The strings with which a game is played.
    pub fn strings_for(&self, game: &GameContent) -> Arc<Strings> {
        if game.ancestors.is_empty() && game.features.strings.is_empty() {
            return self.strings.clone();
        }
        let mut strings = (*self.strings).clone();
        let prefix = format!("{}.", game.id);
        for (id, text) in &self.strings.0 {
            let Some(name) = id.strip_prefix(&prefix) else { continue };
            for ancestor in &game.ancestors {
                strings.0.insert(format!("{ancestor}.{name}"), text.clone());
            }
        }
        for (id, message) in &game.features.strings {
            strings.define(id, message);
        }
        for UsualKeys { action, .. } in &game.features.keys {
            strings.define(
                &format!("command.{}", action.0),
                &cavein_rules::Message::new(cavein_rules::mechanics::name_id(action.0)),
            );
        }
        Arc::new(strings)
    }
}
