//! The pack in use and the files that it came from, and which saves are let into the next one.
//!
//! A save that would leave out something more is held back, and that mod's last good version stays. Everything else
//! goes ahead: other mods' saves, and mods that are installed or switched on, however faulty.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::files::Layer;
use crate::files::Scan;
use crate::pack::{Loaded, Pack, Part, Sources, Trial};
use crate::problem::Problem;
use crate::script::Console;

pub(super) struct Update {
    /// None if the last one stays.
    pub(super) pack: Option<Arc<Pack>>,
    /// With the files as they are now.
    pub(super) problems: Vec<Problem>,
    /// A faulty save is not in the pack.
    pub(super) held_back: bool,
}

pub(super) struct Edition {
    scan: Scan,
    pack: Arc<Pack>,
    left_out: BTreeSet<Part>,
}

impl Edition {
    pub(super) fn first(sources: &Sources, scan: Scan, trial: &Trial) -> (Self, Vec<Problem>) {
        let Loaded { pack, problems, left_out } = Loaded::new(sources, &scan, trial, &Console::default());
        (Self { scan, pack, left_out }, problems)
    }

    pub(super) fn pack(&self) -> &Arc<Pack> {
        &self.pack
    }

    /// `reconfigured` says that more than the files has changed.
    pub(super) fn revise(&mut self, sources: &Sources, scan: &Scan, trial: &Trial, reconfigured: bool) -> Update {
        let load = |scan: &Scan| Loaded::new(sources, scan, trial, &self.pack.console);
        let fresh = load(scan);
        let mut held = self.saved_over(scan);
        if held.is_empty() || fresh.left_out.is_subset(&self.left_out) {
            return self.adopt(scan.clone(), fresh);
        }
        // What is left out even without the saves is no fault of theirs.
        let without_saves = scan.with(&held);
        let mut best =
            if reconfigured || !without_saves.same_as(&self.scan) { Some(load(&without_saves)) } else { None };
        let anyway = best.as_ref().map_or(&self.left_out, |loaded| &loaded.left_out).clone();
        if fresh.left_out.is_subset(&anyway) {
            return self.adopt(scan.clone(), fresh);
        }
        for layer in held.clone() {
            let rest: Vec<&Layer> = held.iter().copied().filter(|other| other.origin != layer.origin).collect();
            if rest.is_empty() {
                break;
            }
            let loaded = load(&scan.with(&rest));
            if loaded.left_out.is_subset(&anyway) {
                held = rest;
                best = Some(loaded);
            }
        }
        let accepted = scan.with(&held);
        let pack = best.and_then(|loaded| self.adopt(accepted, loaded).pack);
        Update { pack, problems: fresh.problems, held_back: true }
    }

    /// The earlier versions of the layers that are in the pack and have changed since.
    fn saved_over(&self, scan: &Scan) -> Vec<&Layer> {
        let now = scan.by_origin();
        let has_changed = |old: &&Layer| now.get(&*old.origin).is_some_and(|new| !new.same_as(old));
        let is_loaded = |old: &&Layer| self.pack.stack.layers.iter().any(|layer| layer.origin == old.origin);
        self.scan.layers().filter(is_loaded).filter(has_changed).collect()
    }

    fn adopt(&mut self, scan: Scan, loaded: Loaded) -> Update {
        *self = Self { scan, pack: loaded.pack.clone(), left_out: loaded.left_out };
        Update { pack: Some(loaded.pack), problems: loaded.problems, held_back: false }
    }
}
