//! The base game and the enabled mods, in the order that they apply.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::ModInfo;
use super::manifest::parse_version;
use crate::files::{File, Layer, Origin, Source};
use crate::pack::{Installed, Scan};
use crate::problem::{Problem, unknown};

pub(crate) struct Stack {
    embedded: Layer,
    /// The base game, then each of `mods` that is enabled.
    pub(crate) layers: Vec<Layer>,
    /// The enabled mods in order, then the rest.
    pub(crate) mods: Vec<ModInfo>,
    pub(crate) problems: Vec<Problem>,
}

impl Stack {
    /// Installed mods come in order of id, then those named with `--mod` as given, and each after its dependencies.
    pub(crate) fn new(scan: &Scan, installed: &Installed) -> Self {
        let read = |layer: &Layer, is_installed: bool| {
            let mut problems = layer.problems.clone();
            (ModInfo { installed: is_installed, ..ModInfo::read(layer, &mut problems) }, layer.clone(), problems)
        };
        let named: Vec<_> = scan.named.iter().map(|layer| read(layer, false)).collect();
        let mut found: Vec<_> = scan.installed.iter().map(|layer| read(layer, true)).collect();
        found.sort_by(|a, b| a.0.id.cmp(&b.0.id));
        for at in 1..found.len() {
            if found[at].0.id == found[at - 1].0.id {
                let cause = format!(
                    "{} has the same id, `{}`; remove one of them",
                    found[at - 1].0.folder.display(),
                    found[at].0.id
                );
                let problem = Problem::in_file(&found[at].0.folder, cause);
                found[at].2.push(problem);
            }
        }
        // The copy being worked on stands in for the installed one.
        found.retain(|(info, ..)| named.iter().all(|(other, ..)| other.id != info.id));
        found.extend(named);

        let mut ordering = Ordering {
            mods: found.iter().map(|(info, ..)| info).collect(),
            installed,
            order: Vec::new(),
            path: Vec::new(),
            problems: scan.base.problems.clone(),
        };
        for (at, (info, ..)) in found.iter().enumerate() {
            if !info.installed || matches!(installed, Installed::AllBut(off) if !off.contains(&info.id)) {
                ordering.visit(at);
            }
        }
        let Ordering { order, mut problems, .. } = ordering;
        problems.extend(order.iter().flat_map(|&at| found[at].2.clone()));
        let rest = (0..found.len())
            .filter(|at| !order.contains(at))
            .map(|at| ModInfo { enabled: false, ..found[at].0.clone() });
        Self {
            embedded: scan.embedded.clone(),
            layers: [scan.base.clone()].into_iter().chain(order.iter().map(|&at| found[at].1.clone())).collect(),
            mods: order.iter().map(|&at| found[at].0.clone()).chain(rest).collect(),
            problems,
        }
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
        for (path, file) in self
            .files()
            .filter(|(path, _)| path.starts_with(folder) && endings.iter().any(|ending| path.ends_with(ending)))
        {
            if let Some(earlier) = latest.insert(id(path).to_owned(), file.clone()) {
                let same_mod = (earlier.source.origin == file.source.origin).then(|| {
                    earlier.source.problem(None, format!("{path} has the same id, and is used instead")).warning()
                });
                problems.extend(same_mod.or_else(|| self.clash("this file", &earlier.source, &file.source, 1)));
            }
        }
        latest
    }

    pub(crate) fn mod_at(&self, origin: &Origin) -> Option<&ModInfo> {
        self.mods.iter().find(|info| Some(info.folder.as_path()) == origin.mod_folder())
    }

    /// A warning when one mod overrides another that it does not depend on.
    pub(crate) fn clash(&self, what: &str, old: &Source, new: &Source, line: usize) -> Option<Problem> {
        let (loser, winner) = (self.mod_at(&old.origin)?, self.mod_at(&new.origin)?);
        let (mut needed, mut pending) = (BTreeSet::new(), vec![winner]);
        while let Some(info) = pending.pop() {
            pending.extend(
                self.mods.iter().filter(|other| info.dependencies.contains(&other.id) && needed.insert(&other.id)),
            );
        }
        let cause = format!(
            "{what} is set by both `{}` and `{}`; `{1}` loads later and wins. If that is meant, list `{0}` in its dependencies",
            loser.id, winner.id
        );
        (!needed.contains(&loser.id) && loser.folder != winner.folder).then(|| new.problem(Some(line), cause).warning())
    }
}

struct Ordering<'a> {
    mods: Vec<&'a ModInfo>,
    installed: &'a Installed,
    order: Vec<usize>,
    /// The mods whose dependencies are being followed.
    path: Vec<usize>,
    problems: Vec<Problem>,
}

impl Ordering<'_> {
    fn visit(&mut self, at: usize) {
        if self.order.contains(&at) {
            return;
        }
        self.path.push(at);
        let info = self.mods[at];
        for (id, (versions, place)) in info.dependencies.iter().zip(&info.wants) {
            let cause = match self.mods.iter().position(|other| other.id == *id).map(|next| (next, self.mods[next])) {
                None => format!(
                    "a dependency is missing: {}",
                    unknown("mod", id, self.mods.iter().map(|other| &other.id).filter(|other| **other != info.id))
                ),
                Some((_, other))
                    if other.installed && matches!(self.installed, Installed::AllBut(off) if off.contains(id)) =>
                {
                    format!("`{}` needs `{id}`, which is switched off", info.id)
                }
                Some((_, other))
                    if !parse_version(&other.version).is_some_and(|version| versions.matches(&version)) =>
                {
                    format!("`{}` needs `{id}` {versions}, but its version is {}", info.id, other.version)
                }
                Some((next, _)) if self.path.contains(&next) => {
                    let circle: Vec<&str> =
                        self.path.iter().skip_while(|&&on| on != next).map(|&on| self.mods[on].id.as_str()).collect();
                    format!("these mods depend on each other in a cycle: {} → {id}", circle.join(" → "))
                }
                Some((next, _)) => {
                    self.visit(next);
                    continue;
                }
            };
            self.problems.push(place.problem(cause));
        }
        self.path.pop();
        self.order.push(at);
    }
}
