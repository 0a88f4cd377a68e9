//! What is known of one mod: what it says of itself, and how much of it has loaded.

use std::collections::BTreeSet;
use std::path::PathBuf;

use semver::{Version, VersionReq};
use serde::{Serialize, Serializer};

use super::{MANIFEST, Place};
use crate::problem::Problem;

/// How much of a mod is in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ModState {
    On,
    Off,
    PartlyLoaded,
    NotLoaded,
}

#[derive(Clone, Debug, Serialize)]
pub struct ModInfo {
    pub id: String,
    pub name: String,
    pub version: String,
    pub description: String,
    pub author: String,
    pub folder: PathBuf,
    /// It is in the player's mods folder, rather than named with `--mod`.
    pub installed: bool,
    pub enabled: bool,
    pub dependencies: Vec<String>,
    pub state: ModState,
    /// Why it is not wholly loaded.
    #[serde(serialize_with = "as_texts")]
    pub problems: Vec<Problem>,
    #[serde(skip)]
    pub(crate) pixel_art: bool,
    #[serde(skip)]
    pub(crate) credits: String,
    #[serde(skip)]
    pub(crate) exports_workbench: bool,
    /// For each of `dependencies`, the versions that will do and where that is written.
    #[serde(skip)]
    pub(crate) wants: Vec<(VersionReq, Place)>,
    /// Its dependencies, theirs, and so on.
    #[serde(skip)]
    pub(crate) needs: BTreeSet<String>,
    /// Its id is in mod.toml, rather than taken from its folder.
    #[serde(skip)]
    pub(crate) has_own_id: bool,
}

fn as_texts<S: Serializer>(problems: &[Problem], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(problems.iter().map(ToString::to_string))
}

/// A name made fit to be an id, and so a folder's name on any system.
pub(crate) fn as_id(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    let id: String = words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(64).collect();
    if id.is_empty() {
        "mod".into()
    } else if id.parse::<u64>().is_ok() {
        format!("mod-{id}")
    } else {
        id
    }
}

/// "1" and "1.2" are taken as 1.0.0 and 1.2.0.
pub(crate) fn parse_version(text: &str) -> Option<Version> {
    ["", ".0", ".0.0"].iter().find_map(|zeros| Version::parse(&format!("{text}{zeros}")).ok())
}

impl ModInfo {
    pub(crate) fn is_loaded(&self) -> bool {
        matches!(self.state, ModState::On | ModState::PartlyLoaded)
    }

    pub fn depends_on(&self, id: &str) -> bool {
        self.dependencies.iter().any(|needed| needed == id)
    }

    /// Whether it is `other`, or depends on it however indirectly.
    pub(crate) fn builds_on(&self, other: &ModInfo) -> bool {
        self.folder == other.folder || self.needs.contains(&other.id)
    }

    /// Whether its version comes before `other`'s.
    pub fn is_older_than(&self, other: &ModInfo) -> bool {
        match (parse_version(&self.version), parse_version(&other.version)) {
            (Some(own), Some(other)) => own.cmp_precedence(&other).is_lt(),
            _ => false,
        }
    }

    /// The first fault that may have kept its id or version from being read.
    pub fn manifest_problem(&self) -> Option<&Problem> {
        self.problems.iter().find(|problem| problem.file == MANIFEST || problem.folder.is_none())
    }

    pub(super) fn switched_off(self) -> Self {
        Self { enabled: false, state: ModState::Off, ..self }
    }

    /// Records why some of it is left out.
    pub(crate) fn note(&mut self, problem: Problem) {
        if self.state == ModState::On {
            self.state = ModState::PartlyLoaded;
        }
        self.problems.push(problem);
    }

    pub(crate) fn refuse(&mut self, problem: Problem) {
        self.state = ModState::NotLoaded;
        self.problems.push(problem);
    }

    /// The problem of depending on the mod `id`, which is not loaded.
    pub(crate) fn lacks(&self, id: &str) -> Problem {
        let cause = format!("`{}` needs `{id}`, which is not loaded", self.id);
        match self.dependencies.iter().position(|needed| needed == id) {
            Some(at) => self.wants[at].1.problem(cause),
            None => Problem::in_file(&self.folder, cause),
        }
    }
}
