//! Where a pack's files come from, and one reading of them all.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use crate::files::{Layer, Origin, Trust, is_litter, mod_root};

/// The base game: as built into the binary, and on disk when run from its checkout.
#[derive(Clone)]
pub struct Base {
    embedded: Layer,
    checkout: Option<PathBuf>,
}

impl Base {
    /// Takes each file's path, such as `content/theme.toml`, and its bytes.
    pub fn embedded(files: &[(String, &'static [u8])]) -> Self {
        Self { embedded: Layer::embedded(files), checkout: None }
    }

    /// The files built into the binary.
    pub(crate) fn files(&self) -> impl Iterator<Item = (&str, &std::sync::Arc<crate::files::File>)> {
        self.embedded.files.iter().map(|(path, file)| (path.as_str(), file))
    }

    /// A built-in picture, for before any pack is loaded.
    pub fn picture(&self, id: &str) -> Option<crate::assets::Art> {
        self.embedded.files.get(&format!("assets/{id}.svg")).map(|file| crate::assets::Art::new(file, false))
    }

    /// Prefers the files of a checkout that holds the working folder or the running binary.
    pub fn or_checkout(self) -> Self {
        let is_checkout = |folder: &&Path| {
            let manifest = std::fs::read_to_string(folder.join("Cargo.toml")).unwrap_or_default();
            manifest.lines().any(|line| line.trim() == "name = \"cavein\"") && folder.join("content").is_dir()
        };
        let starts = [std::env::current_dir(), std::env::current_exe()].into_iter().flatten();
        Self {
            checkout: starts.into_iter().find_map(|start| start.ancestors().find(is_checkout).map(Into::into)),
            ..self
        }
    }
}

/// Which of the player's installed mods apply.
#[derive(Clone, Debug, PartialEq)]
pub enum Installed {
    AllBut(BTreeSet<String>),
    /// Only those that a named mod depends on.
    AsNeeded,
}

#[derive(Clone)]
pub struct Sources {
    pub base: Base,
    /// The folder that holds installed mods.
    pub mods_folder: Option<PathBuf>,
    pub installed: Installed,
    /// Folders and zips named with `--mod`.
    pub named: Vec<PathBuf>,
    pub language: Option<String>,
}

impl Sources {
    pub(crate) fn scan(&self, earlier: Option<&Scan>, trust: Trust) -> Scan {
        let earlier = earlier.map(Scan::by_origin).unwrap_or_default();
        let read = |origin: Origin| {
            let earlier = earlier.get(&origin).copied();
            Layer::read(origin, earlier, trust)
        };
        let read_mod = |path: &PathBuf| read(Origin::Mod(mod_root(path)));
        let installed = self.mods_folder.as_deref().map(installed_paths).unwrap_or_default();
        Scan {
            embedded: self.base.embedded.clone(),
            base: self
                .base
                .checkout
                .clone()
                .map_or_else(|| self.base.embedded.clone(), |root| read(Origin::Checkout(root))),
            installed: installed.iter().map(read_mod).collect(),
            named: self.named.iter().map(read_mod).collect(),
        }
    }
}

/// The folders and zips in the player's mods folder.
pub(crate) fn installed_paths(mods_folder: &Path) -> BTreeSet<PathBuf> {
    let mut paths = BTreeSet::new();
    for entry in std::fs::read_dir(mods_folder).into_iter().flatten().flatten() {
        let path = entry.path();
        let is_zip = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("zip"));
        if !is_litter(&entry.file_name().to_string_lossy()) && (is_zip || path.is_dir()) {
            paths.insert(path);
        }
    }
    paths
}

#[derive(Clone)]
pub(crate) struct Scan {
    pub(crate) embedded: Layer,
    pub(crate) base: Layer,
    pub(crate) installed: Vec<Layer>,
    pub(crate) named: Vec<Layer>,
}

impl Scan {
    pub(crate) fn layers(&self) -> impl Iterator<Item = &Layer> {
        [&self.base].into_iter().chain(&self.installed).chain(&self.named)
    }

    pub(crate) fn by_origin(&self) -> HashMap<&Origin, &Layer> {
        self.layers().map(|layer| (&*layer.origin, layer)).collect()
    }

    pub(crate) fn same_as(&self, other: &Scan) -> bool {
        self.layers().count() == other.layers().count() && self.layers().zip(other.layers()).all(|(a, b)| a.same_as(b))
    }

    /// With these versions of some of its layers instead.
    pub(crate) fn with(&self, versions: &[&Layer]) -> Self {
        let mut scan = self.clone();
        for layer in [&mut scan.base].into_iter().chain(&mut scan.installed).chain(&mut scan.named) {
            if let Some(&version) = versions.iter().find(|version| version.origin == layer.origin) {
                layer.clone_from(version);
            }
        }
        scan
    }
}
