//! Laying one mod's TOML over what came before it, key by key.

use std::collections::{HashMap, HashSet};

use super::node::{Item, Node, dotted};
use crate::files::Place;
use crate::files::Stack;
use crate::problem::{Problem, quote, unknown};

/// The top-level key with which a file takes away earlier entries, or with `true` the whole earlier file.
pub(crate) const REMOVE: &str = "remove";

const USAGE: &str = "`remove` is true, or a list of keys such as [\"lines.some_id\"]";

/// `None` if nothing is left of the file.
pub(super) fn overlay(
    mut below: Option<Node>,
    mut above: Node,
    stack: &Stack,
    problems: &mut Vec<Problem>,
) -> Option<Node> {
    let Item::Table(table) = &mut above.item else { return below };
    let mut overlay = Overlay { stack, problems };
    if let Some(removal) = table.shift_remove(REMOVE) {
        match (&removal.item, &mut below) {
            (Item::Flag(false), _) => {}
            (Item::Flag(true) | Item::List(_), None) => {
                overlay.problems.push(removal.place.problem("there is no earlier file of this name to remove from"))
            }
            (Item::Flag(true), Some(below)) => {
                overlay.warn_of_removal("", below, &removal.place);
                return if table.is_empty() { None } else { Some(above) };
            }
            (Item::List(keys), Some(below)) => overlay.remove(below, keys),
            _ => overlay.problems.push(removal.place.problem(USAGE)),
        }
    }
    let Some(mut below) = below else { return Some(above) };
    overlay.merge(&mut below, above, "");
    Some(below)
}

struct Overlay<'a> {
    stack: &'a Stack,
    problems: &'a mut Vec<Problem>,
}

impl Overlay<'_> {
    fn remove(&mut self, file: &mut Node, keys: &[Node]) {
        let mut doomed = HashSet::new();
        for key in keys {
            let Item::Text(name) = &key.item else {
                self.problems.push(key.place.problem(USAGE));
                continue;
            };
            match find(file, name) {
                Ok(node) => {
                    if doomed.insert(name.split('.').collect()) {
                        self.warn_of_removal(name, node, &key.place);
                    }
                }
                Err(cause) => self.problems.push(key.place.problem(cause)),
            }
        }
        // All at once, since each removal by itself would shift the rest of its table.
        prune(file, &doomed.into_iter().collect::<Vec<_>>(), 0);
    }

    /// Once for each other mod that wrote any of what is removed.
    fn warn_of_removal(&mut self, key: &str, node: &Node, by: &Place) {
        let mut authors = HashSet::new();
        for (rest, leaf) in node.leaves() {
            if authors.insert(&leaf.place.source.origin) {
                let what = format!("`{}`", quote(&dotted(key, &rest)));
                if let Some(clash) = self.stack.removal_clash(&what, &leaf.place.source, &by.source, by.line()) {
                    self.problems.push(clash);
                }
            }
        }
    }

    fn merge(&mut self, below: &mut Node, above: Node, key: &str) {
        match (&mut below.item, above.item) {
            (Item::Table(table), Item::Table(entries)) => {
                for (name, node) in entries {
                    match table.get_mut(&name) {
                        Some(earlier) => self.merge(earlier, node, &dotted(key, &name)),
                        None => {
                            table.insert(name, node);
                        }
                    }
                }
            }
            (_, item) => {
                let what = format!("`{}`", quote(key));
                let place = above.place;
                if let Some(clash) = self.stack.clash(&what, &below.place.source, &place.source, place.line()) {
                    self.problems.push(clash);
                }
                *below = Node { item, place };
            }
        }
    }
}

fn find<'a>(mut node: &'a Node, key: &str) -> Result<&'a Node, String> {
    for part in key.split('.') {
        let Item::Table(table) = &node.item else {
            return Err(format!("there is no table that holds `{}`", quote(part)));
        };
        node = table.get(part).ok_or_else(|| unknown("key to remove", part, table.keys()))?;
    }
    Ok(node)
}

/// Takes out these dotted keys, of which `node` is what the first `depth` parts name.
fn prune(node: &mut Node, keys: &[Vec<&str>], depth: usize) {
    let Item::Table(table) = &mut node.item else { return };
    let mut by_name: HashMap<&str, Vec<Vec<&str>>> = HashMap::new();
    for key in keys {
        by_name.entry(key[depth]).or_default().push(key.clone());
    }
    table.retain(|name, child| {
        let Some(keys) = by_name.get(name.as_str()) else { return true };
        let is_removed = keys.iter().any(|key| key.len() == depth + 1);
        if !is_removed {
            prune(child, keys, depth + 1);
        }
        !is_removed
    });
}
