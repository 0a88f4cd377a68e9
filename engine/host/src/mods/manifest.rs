//! mod.toml.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use schemars::JsonSchema;
use semver::{Version, VersionReq};
use serde::{Deserialize, Serialize, Serializer};

use crate::content::reader::Reader;
use crate::files::{Layer, MANIFEST, Place};
use crate::problem::{Problem, quote};

/// The version of the TOML keys and Lua API that this release offers. It runs mods written for any up to this.
pub(crate) const API: u32 = 1;

#[derive(Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ManifestFile {
    /// Lower-case letters, digits, `-` and `_`. The folder's name if left out.
    id: Option<String>,
    /// Its name on the Mods screen.
    name: Option<String>,
    /// A sentence about it.
    description: Option<String>,
    /// Who made it.
    author: Option<String>,
    /// Three numbers, such as "1.0.0".
    version: Option<String>,
    /// The version of Cave-In's modding interface that it was written for.
    #[schemars(range(min = 1, max = 1000))]
    api: Option<u32>,
    /// Enlarges this mod's PNG, JPEG and WebP pictures with crisp, square pixels. Other mods' are not affected.
    pixel_art: bool,
    /// The mods that must load first, by id, with the versions that will do: "*" for any, or "1.2" for 1.2 up to 2.
    dependencies: BTreeMap<String, String>,
}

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
    /// For each of `dependencies`, the versions that will do and where that is written.
    #[serde(skip)]
    pub(crate) pixel_art: bool,
    #[serde(skip)]
    pub(super) wants: Vec<(VersionReq, Place)>,
    /// Its dependencies, theirs, and so on.
    #[serde(skip)]
    pub(super) needs: BTreeSet<String>,
    /// Its id is in mod.toml, rather than taken from its folder.
    #[serde(skip)]
    pub(super) has_own_id: bool,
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
pub(super) fn parse_version(text: &str) -> Option<Version> {
    ["", ".0", ".0.0"].iter().find_map(|zeros| Version::parse(&format!("{text}{zeros}")).ok())
}

impl ModInfo {
    pub(crate) fn read(layer: &Layer) -> Self {
        let folder: PathBuf = layer.origin.mod_folder().map(Into::into).unwrap_or_default();
        let mut reader = Reader::default();
        let node = layer.files.get(MANIFEST).and_then(|file| reader.parse(file));
        let file = node
            .clone()
            .and_then(|node| reader.typed::<ManifestFile>(node, ""))
            .map(|document| document.value)
            .unwrap_or_default();
        let place = |keys: &[&str]| node.as_ref().map(|node| node.nearest(keys).place.clone());
        let mut report = |keys: &[&str], cause: String| {
            if let Some(place) = place(keys) {
                reader.report(&place, cause);
            }
        };

        let absolute = folder.canonicalize().unwrap_or_else(|_| folder.clone());
        let name = if folder.is_file() { absolute.file_stem() } else { absolute.file_name() }
            .unwrap_or_default()
            .to_string_lossy();
        let has_own_id = file.id.is_some();
        let id = file.id.unwrap_or_else(|| as_id(&name));
        if !id.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_'))
            || !(1..=64).contains(&id.len())
        {
            report(
                &["id"],
                format!("an id has only lower-case letters, digits, - and _; did you mean `{}`?", as_id(&id)),
            );
        }
        let version = file.version.unwrap_or("0.0.0".into());
        if parse_version(&version).is_none() {
            report(
                &["version"],
                format!("`{}` is not a version; write three numbers, such as \"1.0.0\"", quote(&version)),
            );
        }
        let newer_api = file.api.filter(|&api| api > API);
        if let Some(api) = newer_api {
            report(
                &["api"],
                format!("this mod needs API {api}, and this Cave-In has {API}; a newer Cave-In will run it"),
            );
        }
        let mut dependencies = Vec::new();
        let mut wants = Vec::new();
        for (other, wanted) in file.dependencies {
            match (VersionReq::parse(&wanted), place(&["dependencies", &other])) {
                (Ok(wanted), Some(place)) => {
                    dependencies.push(other);
                    wants.push((wanted, place));
                }
                _ => report(
                    &["dependencies", &other],
                    format!("`{}` is not a range of versions; write \"*\" or \"1.2\"", quote(&wanted)),
                ),
            }
        }
        let mut problems = layer.problems.clone();
        problems.append(&mut reader.problems);
        let state = if problems.is_empty() {
            ModState::On
        } else if newer_api.is_some() || layer.files.is_empty() {
            ModState::NotLoaded
        } else {
            ModState::PartlyLoaded
        };
        Self {
            id: quote(&id),
            name: quote(file.name.as_ref().filter(|name| !name.trim().is_empty()).unwrap_or(&id)),
            version: quote(&version),
            description: quote(&file.description.unwrap_or_default()),
            author: quote(&file.author.unwrap_or_default()),
            folder,
            installed: false,
            enabled: true,
            dependencies,
            state,
            problems,
            pixel_art: file.pixel_art,
            wants,
            needs: BTreeSet::new(),
            has_own_id,
        }
    }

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
