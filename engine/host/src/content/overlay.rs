//! Laying one mod's TOML over what came before it, key by key.

use super::node::{Item, Node, dotted};
use crate::files::Place;
use crate::problem::{Problem, unknown};

/// The top-level key with which a file takes away earlier entries, or with `true` the whole earlier file.
pub(crate) const REMOVE: &str = "remove";

/// Calls `replaced` with the key, the old place and the new place of each value that is overwritten.
pub(super) fn overlay(
    below: Option<Node>,
    mut above: Node,
    problems: &mut Vec<Problem>,
    replaced: &mut impl FnMut(&str, &Place, &Place),
) -> Option<Node> {
    let Item::Table(table) = &mut above.item else { return below };
    let mut below = below;
    if let Some(removal) = table.shift_remove(REMOVE) {
        match (&removal.item, &mut below) {
            (Item::Flag(false), _) => {}
            (Item::Flag(true) | Item::List(_), None) => {
                problems.push(removal.place.problem("there is no earlier file of this name to remove from"))
            }
            (Item::Flag(true), _) => {
                return Some(above).filter(|above| !matches!(&above.item, Item::Table(rest) if rest.is_empty()));
            }
            (Item::List(keys), Some(below)) => problems
                .extend(keys.iter().filter_map(|key| remove(below, key).err().map(|cause| key.place.problem(cause)))),
            _ => problems.push(removal.place.problem(USAGE)),
        }
    }
    Some(match below {
        Some(mut below) => {
            merge(&mut below, above, "", replaced);
            below
        }
        None => above,
    })
}

const USAGE: &str = "`remove` is true, or a list of keys such as [\"lines.some_id\"]";

fn remove(mut node: &mut Node, key: &Node) -> Result<(), String> {
    let Item::Text(key) = &key.item else { return Err(USAGE.into()) };
    let mut parts = key.split('.').peekable();
    while let Some(part) = parts.next() {
        let Item::Table(table) = &mut node.item else { return Err(format!("there is no table that holds `{part}`")) };
        let Some(at) = table.get_index_of(part) else { return Err(unknown("key to remove", part, table.keys())) };
        if parts.peek().is_none() {
            table.shift_remove_index(at);
            break;
        }
        node = &mut table[at];
    }
    Ok(())
}

fn merge(below: &mut Node, above: Node, key: &str, replaced: &mut impl FnMut(&str, &Place, &Place)) {
    match (&mut below.item, above.item) {
        (Item::Table(table), Item::Table(entries)) => {
            for (name, node) in entries {
                match table.get_mut(&name) {
                    Some(earlier) => merge(earlier, node, &dotted(key, &name), replaced),
                    None => drop(table.insert(name, node)),
                }
            }
        }
        (_, item) => {
            replaced(key, &below.place, &above.place);
            *below = Node { item, place: above.place };
        }
    }
}
