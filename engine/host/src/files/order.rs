//! Putting each mod after those that it depends on.

use super::{Installed, ModInfo, as_id, parse_version};
use crate::problem::{Problem, quote, unknown};

/// The places in `mods` of those that are on, in the order that they load. One whose dependencies are not met is
/// marked as not loaded.
pub(super) fn load_order(mods: &mut [ModInfo], installed: &Installed) -> Vec<usize> {
    let mut ordering = Ordering { mods, installed, order: Vec::new(), path: Vec::new() };
    for at in 0..ordering.mods.len() {
        let info = &ordering.mods[at];
        if !info.installed || matches!(installed, Installed::AllBut(off) if !off.contains(&info.id)) {
            ordering.visit(at);
        }
    }
    ordering.order
}

struct Ordering<'a> {
    mods: &'a mut [ModInfo],
    installed: &'a Installed,
    order: Vec<usize>,
    /// The mods whose dependencies are being followed.
    path: Vec<usize>,
}

impl Ordering<'_> {
    fn visit(&mut self, at: usize) {
        if self.order.contains(&at) {
            return;
        }
        self.path.push(at);
        for wanted in 0..self.mods[at].dependencies.len() {
            match self.follow(at, wanted) {
                Ok(next) => {
                    let mut needs = self.mods[next].needs.clone();
                    needs.insert(self.mods[next].id.clone());
                    self.mods[at].needs.append(&mut needs);
                }
                Err(problem) => self.mods[at].refuse(problem),
            }
        }
        self.path.pop();
        self.order.push(at);
    }

    /// Orders one of a mod's dependencies, and returns its place.
    fn follow(&mut self, at: usize, wanted: usize) -> Result<usize, Problem> {
        let info = &self.mods[at];
        let id = &info.dependencies[wanted];
        let (versions, place) = &info.wants[wanted];
        let Some(next) = self.mods.iter().position(|other| other.id == *id) else {
            return Err(place.problem(format!("a dependency is missing: {}", self.why_missing(info, id))));
        };
        let other = &self.mods[next];
        if other.installed && matches!(self.installed, Installed::AllBut(off) if off.contains(id)) {
            return Err(place.problem(format!("`{}` needs `{id}`, which is switched off", info.id)));
        }
        if !parse_version(&other.version).is_some_and(|version| versions.matches(&version)) {
            let cause = format!("`{}` needs `{id}` {versions}, but its version is {}", info.id, other.version);
            return Err(place.problem(cause + &manifest_fault(other)));
        }
        if let Some(start) = self.path.iter().position(|&on| on == next) {
            let circle: Vec<&str> = self.path[start..].iter().map(|&on| self.mods[on].id.as_str()).collect();
            let cause = format!("these mods depend on each other in a cycle: {} → {id}", circle.join(" → "));
            return Err(place.problem(cause));
        }
        self.visit(next);
        if self.mods[next].is_loaded() { Ok(next) } else { Err(self.mods[at].lacks(&self.mods[next].id)) }
    }

    /// A download is often unzipped as `x-master` or `x-1.2`, and without an `id` is known by that name.
    fn why_missing(&self, info: &ModInfo, id: &str) -> String {
        let others = || self.mods.iter().filter(|other| other.id != info.id);
        let prefix = format!("{id}-");
        let renamed =
            others().find(|other| !other.has_own_id && (other.id.starts_with(&prefix) || as_id(&other.name) == id));
        match renamed {
            Some(other) => format!(
                "no mod has the id `{id}`. `{}` takes its id from its folder; if it is the one, set `id = \"{id}\"` in its mod.toml{}",
                other.id,
                manifest_fault(other),
                id = quote(id)
            ),
            None => unknown("mod", id, others().map(|other| &other.id)),
        }
    }
}

/// A mod whose mod.toml cannot be read seems to have no id or version.
fn manifest_fault(info: &ModInfo) -> String {
    match info.manifest_problem() {
        Some(problem) => format!(". That mod has a fault at {}: {}", problem.location(), problem.cause),
        None => String::new(),
    }
}
