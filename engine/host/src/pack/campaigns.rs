//! Games that extend others. A campaign begins from its parent's files, and its own merge over them as a mod's do.
//!
//! It has only those of the parent's files that its own mod was written with in mind: the base game's, its
//! dependencies' and its own. So no unrelated mod can break it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::content::node::{Item, Node};
use crate::files::{File, Place, Stack};
use crate::kind::KindEntry;
use crate::problem::{Problem, quote, unknown};
use crate::script::Scripts;

const LONGEST_LINE_OF_DESCENT: usize = 8;
/// It is played on one of the parent's layouts.
const NEVER_INHERITED: &str = "tutorial.toml";

pub(super) struct Campaign {
    /// Its parent first.
    pub(super) ancestors: Vec<String>,
    /// Where its `extends` is written.
    place: Place,
}

#[derive(Default)]
pub(super) struct Campaigns {
    pub(super) sound: BTreeMap<String, Campaign>,
    /// Those whose `extends` is at fault.
    pub(super) faulty: BTreeSet<String>,
}

/// The id of the game that a file makes, if it is one that does.
pub(super) fn game_made_by(path: &str) -> Option<&str> {
    let (id, rest) = path.strip_prefix("content/").or(path.strip_prefix("scripts/"))?.split_once('/')?;
    (rest == "rules.lua" && id != "lib" || rest == "game.toml").then_some(id)
}

/// If a file is a campaign's game.toml: its id, its parent's, and where that is written.
pub(crate) fn extension_made_by<'a>(path: &'a str, file: &File) -> Option<(&'a str, String, Place)> {
    let id = game_made_by(path).filter(|_| path.starts_with("content/") && path.ends_with("/game.toml"))?;
    match file.parsed(Node::parse).ok()?.get("extends")? {
        Node { item: Item::Text(parent), place, .. } => Some((id, parent.clone(), place.clone())),
        _ => None,
    }
}

impl Campaigns {
    pub(super) fn find(stack: &Stack, kinds: &[KindEntry], problems: &mut Vec<Problem>) -> Self {
        let mut parents: BTreeMap<String, (String, Place)> = BTreeMap::new();
        for (path, file) in stack.files() {
            if let Some((id, parent, place)) = extension_made_by(path, file) {
                parents.insert(id.into(), (parent, place));
            }
        }
        let mut campaigns = Self::default();
        for (id, (_, place)) in &parents {
            let is_built_in = kinds.iter().any(|kind| kind.game == Some(id));
            match ancestors(id, &parents, stack) {
                _ if is_built_in => {
                    let cause = format!(
                        "`{id}` cannot extend a game; move the campaign's files to a folder of its own under content/"
                    );
                    problems.push(place.problem(cause));
                }
                Ok(ancestors) => {
                    campaigns.sound.insert(id.clone(), Campaign { ancestors, place: place.clone() });
                }
                Err(cause) => {
                    problems.push(place.problem(cause));
                    campaigns.faulty.insert(id.clone());
                }
            }
        }
        campaigns
    }

    pub(super) fn ancestors(&self, game: &str) -> &[String] {
        self.sound.get(game).map_or(&[], |campaign| &campaign.ancestors)
    }

    /// Names the campaign in those of its problems that lie in inherited files, since such a file may be sound in its
    /// own game. Those that are `known` from that game are left out.
    pub(super) fn attribute(&self, game: &str, problems: Vec<Problem>, known: &mut BTreeSet<Problem>) -> Vec<Problem> {
        let mut attributed = Vec::new();
        for problem in problems {
            let folder = problem.file.split('/').nth(1);
            let is_new = known.insert(problem.clone());
            if !self.ancestors(game).iter().any(|ancestor| Some(ancestor.as_str()) == folder) {
                attributed.push(problem);
            } else if is_new {
                let cause = format!("in the campaign `{game}`, which inherits this file: {}", problem.cause);
                attributed.push(Problem { cause, ..problem });
            }
        }
        attributed
    }

    /// The TOML that the campaigns inherit, earliest first, under the paths that it has in them.
    pub(super) fn inherited_files(&self, stack: &Stack, kinds: &[KindEntry]) -> Vec<(String, Arc<File>)> {
        let mut files = Vec::new();
        for (id, campaign) in &self.sound {
            let root = campaign.ancestors.last().map_or("", String::as_str);
            let Some(kind) = KindEntry::for_game(kinds, root) else { continue };
            for ancestor in campaign.ancestors.iter().rev() {
                for (name, file) in campaign.files_under(&format!("content/{ancestor}/"), stack) {
                    let is_own = name == NEVER_INHERITED
                        || kind.own_files.contains(&name)
                        || name.split('/').next() == Some(kind.layouts);
                    if !is_own {
                        files.push((format!("content/{id}/{name}"), file.clone()));
                    }
                }
            }
        }
        files
    }

    /// The scripts that a game can see. `all` has the last version of every mod's.
    pub(super) fn scripts(&self, game: &str, all: &Scripts, stack: &Stack) -> Scripts {
        let Some(campaign) = self.sound.get(game) else { return all.clone() };
        let own = format!("scripts/{game}/");
        let folders: Vec<String> = campaign.ancestors.iter().map(|ancestor| format!("scripts/{ancestor}/")).collect();
        // A mod of the campaign itself may bring modules of its own.
        let mut scripts = (*all.0).clone();
        scripts.retain(|path, _| !folders.iter().any(|folder| path.starts_with(folder)));
        for (name, file) in campaign.files_under("scripts/", stack) {
            if name.ends_with(".lua") && !file.source.path.starts_with(&own) {
                scripts.insert(file.source.path.clone(), file.clone());
            }
        }
        // Its modules stand in for those that inherited scripts require. Its hooks need not, and so can require the
        // very scripts that they replace.
        let line: Vec<&String> = [&own].into_iter().chain(&folders).collect();
        for (at, folder) in line.iter().enumerate().rev() {
            let modules = format!("{folder}lib/");
            for (path, file) in scripts.clone().into_iter().filter(|(path, _)| path.starts_with(&modules)) {
                for older in &line[at + 1..] {
                    if let Some(replaced) = scripts.get_mut(&path.replacen(*folder, older, 1)) {
                        *replaced = file.clone();
                    }
                }
            }
        }
        Scripts(Arc::new(scripts))
    }
}

impl Campaign {
    /// Every version that it inherits of the files in a folder, by their paths within that.
    fn files_under<'a>(&self, folder: &str, stack: &'a Stack) -> Vec<(&'a str, &'a Arc<File>)> {
        let mut files = Vec::new();
        for layer in stack.layers.iter().filter(|layer| stack.builds_on(&self.place.source.origin, &layer.origin)) {
            let within = layer.files.range(folder.to_owned()..);
            files.extend(within.map_while(|(path, file)| Some((path.strip_prefix(folder)?, file))));
        }
        files
    }
}

fn ancestors(id: &str, parents: &BTreeMap<String, (String, Place)>, stack: &Stack) -> Result<Vec<String>, String> {
    let origin = &parents[id].1.source.origin;
    let mut ancestors: Vec<String> = Vec::new();
    let mut game = id;
    while let Some((parent, _)) = parents.get(game) {
        if parent == id || ancestors.contains(parent) {
            return Err(format!(
                "these games extend each other in a circle: {id} → {}",
                quote(&[&ancestors[..], std::slice::from_ref(parent)].concat().join(" → "))
            ));
        }
        if ancestors.len() == LONGEST_LINE_OF_DESCENT {
            return Err(format!("a campaign can be at most {LONGEST_LINE_OF_DESCENT} steps from its first game"));
        }
        let path = format!("content/{parent}/game.toml");
        let makers: Vec<_> = stack.layers.iter().filter(|layer| layer.files.contains_key(&path)).collect();
        let Some(maker) = makers.first() else {
            let games: BTreeSet<&str> =
                stack.files().filter_map(|(path, _)| game_made_by(path)).filter(|&game| game != id).collect();
            return Err(unknown("game", parent, games));
        };
        if let Some(info) = stack.mod_at(&maker.origin).filter(|_| !stack.builds_on(origin, &maker.origin)) {
            return Err(format!(
                "`{parent}` comes from the mod `{0}`; add `{0} = \"*\"` under [dependencies] in mod.toml",
                info.id
            ));
        }
        ancestors.push(parent.clone());
        game = parent;
    }
    Ok(ancestors)
}
