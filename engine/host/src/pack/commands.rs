//! The engine's commands and the games' actions, as one list.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use super::GameContent;
use crate::content::reader::{Document, Reader};
use crate::content::{Command, Keys};
use crate::kind::KindEntry;
use crate::problem::unknown;

/// Reports any name in keys.toml that is neither.
pub(super) fn list(
    keys: &Document<Keys>,
    kinds: &[KindEntry],
    games: &IndexMap<String, Arc<GameContent>>,
    reader: &mut Reader,
) -> Vec<Command> {
    let (named_actions, own): (Vec<Command>, Vec<Command>) =
        keys.value.keys.keys().partition(|command| matches!(command, Command::Action(_)));
    let (moving, rest) = own.split_at(own.partition_point(|&command| command <= Command::Pass));
    let of_kinds = kinds.iter().flat_map(|kind| kind.actions);
    let of_games = games.values().flat_map(|game| &game.features.actions);
    let mut commands: IndexSet<Command> = moving.iter().copied().collect();
    commands.extend(of_kinds.chain(of_games).map(|&id| Command::Action(id)));
    commands.extend(rest);
    for command in named_actions {
        if !commands.contains(&command) {
            let known = commands.iter().map(|command| command.id());
            reader.report(&keys.at(&["keys", &command.id()]).key(), unknown("key", &command.id(), known));
        }
    }
    commands.into_iter().collect()
}
