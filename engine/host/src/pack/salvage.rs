//! Loading as much as can be: finding whose fault each error is, and leaving out no more than that.
//!
//! An error's place does not always tell. One mod can break a file of another, or of the base game, so the pack is
//! built again with fewer mods to see when the error goes away.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::build::{Built, build};
use super::{Pack, Sources, Trial};
use crate::content::manifest;
use crate::files::{FOLDERS, Layer, Origin, Scan};
use crate::files::{ModInfo, ModState, Stack};
use crate::kind::KindEntry;
use crate::problem::Problem;
use crate::script::Console;

/// Leaving out one file can break another that referred to it. A mod that is not sound after this many is given up.
const MOST_ROUNDS: usize = 6;

/// A file of a mod or of the base game, or the whole of one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Part {
    folder: Option<PathBuf>,
    file: Option<String>,
}

impl Part {
    fn file_of(problem: &Problem) -> Self {
        Self { folder: problem.folder.clone(), file: Some(problem.file.clone()) }
    }

    fn whole(folder: Option<&Path>) -> Self {
        Self { folder: folder.map(Into::into), file: None }
    }
}

pub(crate) struct Loaded {
    pub(crate) pack: Arc<Pack>,
    /// Errors first, each kind in order of file and line.
    pub(crate) problems: Vec<Problem>,
    pub(crate) left_out: BTreeSet<Part>,
}

impl Loaded {
    pub(crate) fn new(sources: &Sources, scan: &Scan, trial: &Trial, console: &Console) -> Self {
        crate::with_deep_stack(|| {
            let salvage = Salvage {
                stack: Stack::new(scan, &sources.installed, manifest::read),
                kinds: sources.base.kinds,
                language: sources.language.as_deref(),
                trial,
                console,
                problems: BTreeSet::new(),
                left_out: BTreeSet::new(),
                beyond_repair: BTreeSet::new(),
                rounds: BTreeMap::new(),
            };
            salvage.run()
        })
    }
}

struct Salvage<'a> {
    /// What is still to be loaded.
    stack: Stack,
    kinds: &'static [KindEntry],
    language: Option<&'a str>,
    trial: &'a Trial,
    console: &'a Console,
    problems: BTreeSet<Problem>,
    left_out: BTreeSet<Part>,
    /// `cargo run` builds a checkout's faults into the binary, so even the built-in game may not load whole.
    beyond_repair: BTreeSet<Part>,
    /// How often each mod has had files left out.
    rounds: BTreeMap<PathBuf, usize>,
}

impl Salvage<'_> {
    fn run(mut self) -> Loaded {
        self.note_what_was_not_read();
        let mut built = self.build(self.stack.clone());
        let remarks = std::mem::take(&mut built.remarks);
        self.problems.extend(built.errors.iter().cloned());
        loop {
            built.errors.retain(|error| !self.beyond_repair.contains(&Part::file_of(error)));
            if built.errors.is_empty() {
                break;
            }
            if !self.leave_out_own_faults(&built.errors) {
                self.settle_clash(&built.errors);
            }
            built = self.build(self.stack.clone());
        }
        for stray in remarks.iter().filter(|remark| remark.is_error()) {
            if let Some(info) = stray.folder.as_deref().and_then(|folder| self.info(folder)) {
                info.note(stray.clone());
            }
        }
        self.problems.extend(remarks);
        for info in self.stack.mods.iter().filter(|info| info.enabled) {
            self.problems.extend(info.problems.iter().cloned());
        }
        let mut pack = built.pack;
        pack.stack.mods = self.stack.mods;
        Loaded { pack: Arc::new(pack), problems: Vec::from_iter(self.problems), left_out: self.left_out }
    }

    fn build(&self, stack: Stack) -> Built {
        build(stack, self.kinds, self.language, self.trial, self.console)
    }

    fn info(&mut self, folder: &Path) -> Option<&mut ModInfo> {
        self.stack.mods.iter_mut().find(|info| info.folder == folder)
    }

    fn loading(&self) -> Vec<ModInfo> {
        self.stack.layers.iter().filter_map(|layer| self.stack.mod_at(&layer.origin)).cloned().collect()
    }

    fn note_what_was_not_read(&mut self) {
        for problem in &self.stack.layers[0].problems {
            self.left_out.insert(Part::file_of(problem));
            self.problems.insert(problem.clone());
        }
        for info in self.stack.mods.iter().filter(|info| info.enabled) {
            self.left_out.extend(info.problems.iter().map(Part::file_of));
            if !info.is_loaded() {
                self.left_out.insert(Part::whole(Some(&info.folder)));
            }
        }
    }

    /// Those of `errors` that are still there with only the base game and the `wanted` mods.
    fn remaining(&self, errors: &[Problem], wanted: impl Fn(&ModInfo) -> bool) -> Vec<Problem> {
        let stack = self.stack.only(wanted);
        if errors.is_empty() || stack.layers.len() == self.stack.layers.len() {
            return errors.to_vec();
        }
        // A cause may list what else there is, so only the place is compared.
        let place = |error: &Problem| (Part::file_of(error), error.line);
        let places: BTreeSet<_> = self.build(stack).errors.iter().map(place).collect();
        errors.iter().filter(|error| places.contains(&place(error))).cloned().collect()
    }

    /// Leaves out the files that would be faulty with no other mod beside them. False if there are none.
    fn leave_out_own_faults(&mut self, errors: &[Problem]) -> bool {
        let in_base = self.remaining(&within(None, errors), |_| false);
        if !in_base.is_empty() {
            self.mend_base(&in_base);
            return true;
        }
        let mut faulty: Vec<ModInfo> = Vec::new();
        for info in self.loading() {
            // Its errors may be only echoes of its dependency's.
            if faulty.iter().any(|other| info.builds_on(other)) {
                continue;
            }
            let own = self.remaining(&within(Some(&info.folder), errors), |other| info.builds_on(other));
            if !own.is_empty() {
                self.leave_out(&info, &own);
                faulty.push(info);
            }
        }
        !faulty.is_empty()
    }

    /// Takes the built-in version of each file, and failing that of the whole base game.
    fn mend_base(&mut self, errors: &[Problem]) {
        let parts: BTreeSet<Part> = errors.iter().map(Part::file_of).collect();
        let Stack { layers, embedded, .. } = &mut self.stack;
        if *layers[0].origin == Origin::Embedded {
            self.beyond_repair.extend(parts);
        } else if parts.is_subset(&self.left_out) {
            layers[0] = embedded.clone();
            self.left_out.insert(Part::whole(None));
        } else {
            for error in errors {
                match embedded.files.get(&error.file) {
                    Some(file) => layers[0].files.insert(error.file.clone(), file.clone()),
                    None => layers[0].files.remove(&error.file),
                };
            }
            self.left_out.extend(parts);
        }
    }

    /// Deals with the first file that is faulty only beside some other mod, and names that mod.
    fn settle_clash(&mut self, errors: &[Problem]) {
        let part = Part::file_of(&errors[0]);
        let mut errors: Vec<Problem> = errors.iter().filter(|error| Part::file_of(error) == part).cloned().collect();
        let owner = part
            .folder
            .as_deref()
            .and_then(|folder| self.stack.mod_in(folder))
            .filter(|info| info.is_loaded())
            .cloned();
        let Some(other) = self.first_to_cause(&errors, owner.as_ref()) else {
            self.beyond_repair.insert(part);
            return;
        };
        let note = match &owner {
            Some(owner) => format!(" (`{}` clashes with `{}`; switch one of them off)", owner.id, other.id),
            None => format!(" (the mod `{}` causes this)", other.id),
        };
        for error in &mut errors {
            let was_reported = self.problems.remove(error);
            error.cause += &note;
            if was_reported {
                self.problems.insert(error.clone());
            }
        }
        self.leave_out(&owner.unwrap_or(other), &errors);
    }

    /// The earliest mod in the load order with which any of `errors` appears.
    fn first_to_cause(&self, errors: &[Problem], owner: Option<&ModInfo>) -> Option<ModInfo> {
        let is_own = |info: &ModInfo| owner.is_some_and(|owner| owner.builds_on(info));
        let mut others = self.loading();
        others.retain(|info| !is_own(info));
        let counts: Vec<usize> = (1..others.len()).collect();
        let harmless = counts.partition_point(|&count| {
            let is_among = |info: &ModInfo| others[..count].iter().any(|other| other.folder == info.folder);
            self.remaining(errors, |info| is_own(info) || is_among(info)).is_empty()
        });
        others.into_iter().nth(harmless)
    }

    /// Leaves out the mod's version of each file with an error, or the whole mod if that cannot help.
    fn leave_out(&mut self, info: &ModInfo, errors: &[Problem]) {
        let rounds = self.rounds.entry(info.folder.clone()).or_default();
        *rounds += 1;
        let rounds = *rounds;
        // What goes wrong in later rounds is only for want of the files left out.
        if rounds == 1
            && let Some(info) = self.info(&info.folder)
        {
            for error in errors {
                info.note(error.clone());
            }
        }
        let is_its = |layer: &Layer| layer.origin.mod_folder() == Some(&info.folder);
        let mut has_helped = false;
        let mut is_empty = true;
        for layer in self.stack.layers.iter_mut().filter(|layer| is_its(layer)) {
            for error in errors {
                has_helped |= layer.files.remove(&error.file).is_some();
                self.left_out.insert(Part { folder: Some(info.folder.clone()), file: Some(error.file.clone()) });
            }
            is_empty = !layer.files.keys().any(|path| FOLDERS.iter().any(|folder| path.starts_with(folder)));
        }
        if !has_helped || rounds > MOST_ROUNDS {
            self.give_up(info);
        } else if is_empty && let Some(info) = self.info(&info.folder) {
            info.state = ModState::NotLoaded;
        }
    }

    /// Leaves out a whole mod, and those that depend on it.
    fn give_up(&mut self, faulty: &ModInfo) {
        for info in self.stack.mods.iter_mut().filter(|info| info.enabled && info.builds_on(faulty)) {
            if info.folder != faulty.folder {
                info.problems.push(info.lacks(&faulty.id));
            }
            info.state = ModState::NotLoaded;
            self.stack.layers.retain(|layer| layer.origin.mod_folder() != Some(&info.folder));
            self.left_out.insert(Part::whole(Some(&info.folder)));
        }
    }
}

/// The errors in the files of one mod, or of the base game.
fn within(folder: Option<&Path>, errors: &[Problem]) -> Vec<Problem> {
    errors.iter().filter(|error| error.folder.as_deref() == folder).cloned().collect()
}
