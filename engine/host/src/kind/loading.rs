//! What a kind reads one game from.

use std::collections::BTreeSet;

use crate::content::Listing;
use crate::content::node::{Item, Node};
use crate::content::reader::{Document, Reader};
use crate::files::Place;
use crate::problem::unknown;
use crate::script::roles::Role;
use crate::script::{Console, Script, Scripts};

pub(crate) struct Loading<'a> {
    pub(crate) game: &'a str,
    /// The games that it extends, its parent first.
    pub(crate) ancestors: &'a [String],
    pub(crate) reader: &'a mut Reader,
    pub(crate) scripts: &'a Scripts,
    pub(crate) console: &'a Console,
    /// The scripts that have a job, or are required by one that has.
    pub(crate) used: &'a mut BTreeSet<String>,
    /// A fault has been reported that would make the game's other files seem faulty, so they are not read.
    pub(crate) is_abandoned: bool,
}

impl Loading<'_> {
    /// The path of one of the game's files or folders.
    pub(crate) fn path(&self, name: &str) -> String {
        format!("content/{}/{name}", self.game)
    }

    /// The game's own script of this name or, if it has none, the nearest that it inherits.
    pub(crate) fn script_path(&self, name: &str) -> String {
        let own = format!("scripts/{}/{name}", self.game);
        let inherited = self.ancestors.iter().map(|game| format!("scripts/{game}/{name}"));
        [own.clone()].into_iter().chain(inherited).find(|path| self.scripts.source(path).is_some()).unwrap_or(own)
    }

    /// The layout that `key` in the rules names or, failing that, the first by rank. A parent's choice is not inherited.
    pub(crate) fn usual_layout<'l, T>(
        &mut self,
        rules: &Document<T>,
        key: &str,
        folder: &str,
        listings: impl Iterator<Item = &'l Listing>,
    ) -> Option<String> {
        let ids = self.reader.ids(folder);
        if ids.is_empty() {
            let about = self.reader.merged.get(&self.path("game.toml")).and_then(|about| about.get("extends"));
            let place = about.map_or(rules.at(&[]), |extends| &extends.place).clone();
            self.reader.report(&place, format!("the game needs a {key}, in {folder}/"));
            return None;
        }
        let Some(Node { item: Item::Text(id), place, .. }) =
            rules.node.get(key).filter(|node| self.is_own(&node.place))
        else {
            return Some(listings.min_by_key(|listing| (listing.hidden, listing.rank.unwrap_or(u16::MAX)))?.id.clone());
        };
        if !ids.contains(id) {
            self.reader.report(place, unknown(key, id, ids));
        }
        Some(id.clone())
    }

    /// Whether a value was written for this game, rather than inherited.
    pub(crate) fn is_own(&self, place: &Place) -> bool {
        place.source.path.starts_with(&self.path(""))
    }

    /// `None` if there is no such file, or if it is faulty, which is reported.
    pub(crate) fn script(&mut self, path: &str, role: &'static Role) -> Option<Script> {
        self.reader.asked.insert(path.into());
        if let Some(name) = self.ancestors.iter().find_map(|game| path.strip_prefix(&format!("scripts/{game}/"))) {
            self.reader.asked.insert(format!("scripts/{}/{name}", self.game));
        }
        let loaded = Script::reload(self.game, self.scripts, path, role, self.console)?;
        self.used.insert(path.into());
        match loaded {
            Ok(script) => {
                self.used.extend(script.files().0.values().map(|file| file.source.path.clone()));
                Some(script)
            }
            Err(problems) => {
                self.reader.problems.extend(problems);
                None
            }
        }
    }
}
