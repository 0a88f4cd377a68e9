//! The base game and the enabled mods, in the order that they apply.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::bundle::Bundle;
use super::order::load_order;
use super::{File, Installed, Layer, ModInfo, Origin, Scan, Source};
use crate::problem::Problem;

#[derive(Clone)]
pub(crate) struct Stack {
    pub(crate) embedded: Layer,
    /// The base game, then each of `mods` that is loaded.
    pub(crate) layers: Vec<Layer>,
    /// The enabled mods in order, then the rest.
    pub(crate) mods: Vec<ModInfo>,
    /// Its mods are the first of `mods`.
    pub(crate) bundle: Option<Arc<Bundle>>,
}

impl Stack {
    /// Installed mods come in order of id, then those named with `--mod` as given, and each after its dependencies.
    pub(crate) fn new(scan: &Scan, installed: &Installed, read_manifest: fn(&Layer) -> ModInfo) -> Self {
        let named: Vec<ModInfo> = scan.named.iter().map(read_manifest).collect();
        let mut found: Vec<ModInfo> =
            scan.installed.iter().map(|layer| ModInfo { installed: true, ..read_manifest(layer) }).collect();
        found.sort_by(|a, b| a.id.cmp(&b.id));
        for at in 1..found.len() {
            let previous = &found[at - 1];
            if found[at].id == previous.id {
                let cause =
                    format!("{} has the same id, `{}`; remove one of them", previous.folder.display(), previous.id);
                let problem = Problem::in_file(&found[at].folder, cause);
                found[at].refuse(problem);
            }
        }
        // The copy being worked on stands in for the installed one.
        found.retain(|info| named.iter().all(|other| other.id != info.id));
        found.extend(named);
        let bundled: Vec<ModInfo> = scan.bundled().iter().map(read_manifest).collect();
        for info in &mut found {
            // An exported program's own mods are its base game, which every other builds on.
            info.needs.extend(bundled.iter().map(|own| own.id.clone()));
            if bundled.iter().any(|own| own.id == info.id) {
                let cause = format!("`{}` is part of this program; give the mod another id", info.id);
                info.refuse(Problem::in_file(&info.folder, cause));
            }
        }
        found.splice(..0, bundled);

        let order = load_order(&mut found, installed);
        let mut mods: Vec<ModInfo> = order.iter().map(|&at| found[at].clone()).collect();
        for (at, info) in found.into_iter().enumerate() {
            if !order.contains(&at) {
                mods.push(info.switched_off());
            }
        }
        let by_origin = scan.by_origin();
        let mut layers = vec![scan.base.clone()];
        for info in mods.iter().filter(|info| info.is_loaded()) {
            layers.push(by_origin[&Origin::Mod(info.folder.clone())].clone());
        }
        Self { embedded: scan.embedded.clone(), layers, mods, bundle: scan.bundle.clone() }
    }

    /// The base game and only these of the mods.
    pub(crate) fn only(&self, wanted: impl Fn(&ModInfo) -> bool) -> Self {
        let layers = self.layers.iter().filter(|layer| self.mod_at(&layer.origin).is_none_or(&wanted));
        let (embedded, mods, bundle) = (self.embedded.clone(), self.mods.clone(), self.bundle.clone());
        Self { embedded, layers: layers.cloned().collect(), mods, bundle }
    }

    /// An exported program has only the games of the mod that it was made from, and those that players add.
    pub(crate) fn offers(&self, game: &str) -> bool {
        let Some((_, needed)) = self.bundle.as_ref().and_then(|bundle| bundle.layers.split_last()) else { return true };
        let path = format!("content/{game}/game.toml");
        needed.iter().chain([&self.embedded]).all(|layer| !layer.files.contains_key(&path))
    }

    /// Every version of every file, earliest first.
    pub(crate) fn files(&self) -> impl Iterator<Item = (&str, &Arc<File>)> {
        self.layers.iter().flat_map(|layer| &layer.files).map(|(path, file)| (path.as_str(), file))
    }

    /// The file as this release ships it.
    pub(crate) fn reference(&self, path: &str) -> Option<&Arc<File>> {
        self.embedded.files.get(path)
    }

    /// The last version of each file under `folder` with one of `endings`, by the id that `id` gives its path.
    pub(crate) fn latest(
        &self,
        folder: &str,
        endings: &[&str],
        id: impl Fn(&str) -> &str,
        problems: &mut Vec<Problem>,
    ) -> BTreeMap<String, Arc<File>> {
        let mut latest = BTreeMap::new();
        for (path, file) in self.files() {
            if !path.starts_with(folder) || !endings.iter().any(|ending| path.ends_with(ending)) {
                continue;
            }
            let Some(earlier) = latest.insert(id(path).to_owned(), file.clone()) else { continue };
            if earlier.source.origin == file.source.origin {
                let cause = format!("{path} has the same id, and is used instead");
                problems.push(earlier.source.problem(None, cause).warning());
            } else if let Some(clash) = self.clash("this file", &earlier.source, &file.source, 1) {
                problems.push(clash);
            }
        }
        latest
    }

    pub(crate) fn mod_at(&self, origin: &Origin) -> Option<&ModInfo> {
        self.mod_in(origin.mod_folder()?)
    }

    pub(crate) fn mod_in(&self, folder: &Path) -> Option<&ModInfo> {
        self.mods.iter().find(|info| info.folder == folder)
    }

    /// Whether the files from `origin` were written with those from `other` in mind.
    pub(crate) fn builds_on(&self, origin: &Origin, other: &Origin) -> bool {
        let Some(other) = self.mod_at(other) else { return true };
        self.mod_at(origin).is_some_and(|info| info.builds_on(other))
    }

    /// The ids of the earlier and the later mod, when one overrides another that it does not depend on.
    fn clashing_mods(&self, old: &Source, new: &Source) -> Option<(&str, &str)> {
        let loser = self.mod_at(&old.origin)?;
        let winner = self.mod_at(&new.origin)?;
        if winner.builds_on(loser) { None } else { Some((&loser.id, &winner.id)) }
    }

    /// A warning when one mod sets what another has set, without depending on it.
    pub(crate) fn clash(&self, what: &str, old: &Source, new: &Source, line: usize) -> Option<Problem> {
        let (loser, winner) = self.clashing_mods(old, new)?;
        let cause = format!(
            "{what} is set by both `{loser}` and `{winner}`; `{winner}` loads later and wins. If that is meant, list `{loser}` in its dependencies"
        );
        Some(new.problem(Some(line), cause).warning())
    }

    /// The same, when it takes it away.
    pub(crate) fn removal_clash(&self, what: &str, old: &Source, new: &Source, line: usize) -> Option<Problem> {
        let (loser, winner) = self.clashing_mods(old, new)?;
        let cause = format!(
            "{what} is set by `{loser}`, but `{winner}` loads later and removes it. If that is meant, list `{loser}` in its dependencies"
        );
        Some(new.problem(Some(line), cause).warning())
    }

    /// Whether a game is worth playing in a check: every one is if there is no mod, and otherwise those that a mod can
    /// have changed. A mod of a game does not reach that game's campaigns in the base game.
    pub(crate) fn bears_on(&self, game: &str, ancestors: &[String]) -> bool {
        let mut mods = self.layers.iter().filter(|layer| layer.origin.mod_folder().is_some()).peekable();
        if mods.peek().is_none() {
            return true;
        }
        let is_shared = |folder: &str| folder == "bots" || folder == "lib" && ancestors.is_empty();
        let mut folders = mods.flat_map(|layer| layer.files.keys()).filter_map(|path| path.split('/').nth(1));
        folders.any(|folder| folder == game || is_shared(folder))
    }
}
