//! Putting a mod among the player's, and taking it out again.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io, slice};

use super::share::read;
use super::{ModInfo, check_alone};
use crate::files::as_id;
use crate::files::{Installed, installed_paths};
use crate::files::{Layer, Origin, Staging, Trust, mod_root};
use crate::pack::{Pack, Sources, Trial};
use crate::problem::Problem;
use crate::store::Home;
use crate::{Effort, Progress};

pub struct Installation {
    pub info: ModInfo,
    /// The copies that were installed before.
    pub replaced: Vec<SetAside>,
    /// About the mod by itself.
    pub warnings: Vec<Problem>,
    /// About the mod beside the others that are on, errors first.
    pub clashes: Vec<Problem>,
}

impl Installation {
    /// The replaced copy, if its version is higher than the one installed.
    pub fn newer_copy(&self) -> Option<&SetAside> {
        self.replaced.iter().find(|copy| self.info.is_older_than(&copy.info))
    }
}

#[derive(Debug)]
pub enum NotInstalled {
    Cancelled,
    /// Errors first.
    Faulty(Vec<Problem>),
}

/// A mod that is installed no longer. It may have been edited in place, so it is kept.
#[derive(Debug)]
pub struct SetAside {
    pub info: ModInfo,
    pub kept_in: PathBuf,
}

/// Refuses a mod that is faulty by itself. One that only clashes is installed, since the player may prefer it to the
/// other. It is for the caller to switch it on.
pub fn check_and_install(
    sources: &Sources,
    path: &Path,
    home: &Home,
    progress: &Progress,
) -> Result<Installation, NotInstalled> {
    progress.add_steps(1);
    let warnings = check_alone(sources, slice::from_ref(&path.to_owned()), Effort::Quick, progress);
    if progress.is_cancelled() {
        return Err(NotInstalled::Cancelled);
    }
    if warnings.iter().any(Problem::is_error) {
        return Err(NotInstalled::Faulty(warnings));
    }
    let (info, replaced) = install(path, home).map_err(NotInstalled::Faulty)?;
    let told: BTreeSet<(&str, &str)> = warnings.iter().map(|told| (told.file.as_str(), told.cause.as_str())).collect();
    let mut clashes = clashes(sources, &info.id);
    clashes.retain(|clash| !told.contains(&(clash.file.as_str(), clash.cause.as_str())));
    progress.finish_step();
    Ok(Installation { info, replaced, warnings, clashes })
}

/// The problems that come of having this installed mod on beside the others that are, errors first.
pub fn clashes(sources: &Sources, id: &str) -> Vec<Problem> {
    let problems_with = |off: &BTreeSet<String>| {
        let sources = Sources { installed: Installed::AllBut(off.clone()), named: Vec::new(), ..sources.clone() };
        Pack::load_and_try(&sources, &Trial::EveryGame).1
    };
    let mut off = match &sources.installed {
        Installed::AllBut(off) => off.clone(),
        Installed::AsNeeded => BTreeSet::new(),
    };
    off.remove(id);
    let mut problems = problems_with(&off);
    if !problems.is_empty() {
        off.insert(id.into());
        let anyway = BTreeSet::from_iter(problems_with(&off));
        problems.retain(|problem| !anyway.contains(problem));
    }
    problems
}

/// Copies a folder or zip into the player's mods, and sets aside any earlier copy.
pub fn install(from: &Path, home: &Home) -> Result<(ModInfo, Vec<SetAside>), Vec<Problem>> {
    let (info, layer) = read(from)?;
    let mods = home.mods();
    let folder = mods.join(as_id(&info.id));
    let replaced = copy_in(&layer, &info.id, &mods, &folder).map_err(|error| vec![unwritable(&mods, &error)])?;
    Ok((ModInfo { folder, installed: true, ..info }, replaced))
}

fn copy_in(layer: &Layer, id: &str, mods: &Path, folder: &Path) -> io::Result<Vec<SetAside>> {
    fs::create_dir_all(mods)?;
    let staging = Staging::new(mods)?;
    let staged = staging.folder();
    for (path, file) in &layer.files {
        let path = staged.join(path);
        fs::create_dir_all(path.parent().unwrap_or(&staged))?;
        fs::write(&path, &file.source.bytes)?;
    }
    let mut replaced = Vec::new();
    // An earlier copy may have been unzipped by hand under any name.
    for (path, info) in installed(mods) {
        if path == folder || info.id == id {
            let kept_in = free_name(mods, "replaced", id);
            crate::files::rename(&path, &kept_in)?;
            replaced.push(SetAside { info, kept_in });
        }
    }
    crate::files::rename(&staged, folder)?;
    Ok(replaced)
}

/// Sets aside every installed mod with this id. There is usually one.
pub fn uninstall(id: &str, home: &Home) -> Result<Vec<SetAside>, Problem> {
    let mods = home.mods();
    let mut removed = Vec::new();
    for (path, info) in installed(&mods) {
        if info.id != id {
            continue;
        }
        // It keeps its own name, from which it may take its id if it is installed again.
        let shelf = free_name(&mods, "removed", id);
        let kept_in = shelf.join(path.file_name().unwrap_or_default());
        fs::create_dir(&shelf).map_err(|error| unwritable(&mods, &error))?;
        crate::files::rename(&path, &kept_in)
            .map_err(|error| Problem::in_file(&path, format!("cannot be moved: {error}")))?;
        removed.push(SetAside { info, kept_in });
    }
    Ok(removed)
}

/// Each folder or zip in `mods`, sound or not, with the mod that it holds.
fn installed(mods: &Path) -> Vec<(PathBuf, ModInfo)> {
    let read = |path: PathBuf| {
        let info = crate::content::manifest::read(&Layer::read(Origin::Mod(mod_root(&path)), None, Trust::Nothing));
        (path, info)
    };
    installed_paths(mods).into_iter().map(read).collect()
}

/// Hidden, so that what is kept there is not loaded.
fn free_name(mods: &Path, reason: &str, id: &str) -> PathBuf {
    let mut names = (1..).map(|number| mods.join(format!(".{reason}-{}-{number}", as_id(id))));
    names.find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}

fn unwritable(mods: &Path, error: &io::Error) -> Problem {
    Problem::in_file(mods, format!("cannot be written: {error}"))
}
