//! The engine's commands and the games' actions, as one list.

use cavein_rules::mechanics::name_id;
use indexmap::IndexSet;

use super::Games;
use crate::content::reader::{Document, Reader};
use crate::content::{Command, Keys, Strings};
use crate::kind::{KindEntry, UsualKeys};
use crate::problem::unknown;

/// Reports any name in keys.toml that is neither.
pub(super) fn list(keys: &Document<Keys>, kinds: &[KindEntry], games: &Games, reader: &mut Reader) -> Vec<Command> {
    let mut own: Vec<Command> = keys.value.keys.keys().copied().collect();
    own.retain(|command| !matches!(command, Command::Action(_)));
    let (moving, rest) = own.split_at(own.partition_point(|&command| command <= Command::Pass));
    let of_kinds = kinds.iter().flat_map(|kind| kind.actions);
    let of_games = games.values().flat_map(|game| &game.features.actions);
    let mut commands: IndexSet<Command> = moving.iter().copied().collect();
    commands.extend(of_kinds.chain(of_games).map(|&id| Command::Action(id)));
    commands.extend(rest);
    let on_keys = keys.value.keys.keys().map(|command| ("keys", command));
    for (table, command) in on_keys.chain(keys.value.pad.keys().map(|command| ("pad", command))) {
        if !commands.contains(command) {
            let known = commands.iter().map(|command| command.id());
            reader.report(&keys.at(&[table, &command.id()]).key(), unknown("key", &command.id(), known));
        }
    }
    commands.into_iter().collect()
}

/// Gives the actions that mods have added their keys, unless keys.toml does, and their names for the settings.
pub(super) fn add_usual_keys(games: &Games, keys: &mut Keys, strings: &mut Strings) {
    let named: Vec<Command> = keys.keys.keys().copied().collect();
    for game in games.values() {
        for UsualKeys { action, chords: usual, .. } in &game.features.keys {
            let command = Command::Action(*action);
            if !named.contains(&command) {
                let chords = keys.keys.entry(command).or_default();
                chords.retain(|chord| !usual.contains(chord));
                chords.extend_from_slice(usual);
            }
            if let Some((_, name)) = game.features.strings.iter().find(|(id, _)| *id == name_id(action.0)) {
                strings.define(&format!("command.{}", action.0), name);
            }
        }
    }
}
