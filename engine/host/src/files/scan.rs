//! One reading of the base game and of every mod.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::bundle::Bundle;
use super::{Layer, Origin, is_litter};

/// Which of the player's installed mods apply.
#[derive(Clone, Debug, PartialEq)]
pub enum Installed {
    AllBut(BTreeSet<String>),
    /// Only those that a named mod depends on.
    AsNeeded,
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
    /// What an exported program was made of.
    pub(crate) bundle: Option<Arc<Bundle>>,
    pub(crate) installed: Vec<Layer>,
    pub(crate) named: Vec<Layer>,
}

impl Scan {
    pub(crate) fn layers(&self) -> impl Iterator<Item = &Layer> {
        [&self.base].into_iter().chain(self.bundled()).chain(&self.installed).chain(&self.named)
    }

    pub(crate) fn bundled(&self) -> &[Layer] {
        self.bundle.as_ref().map_or(&[], |bundle| &bundle.layers)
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
