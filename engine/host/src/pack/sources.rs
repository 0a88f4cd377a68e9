//! Where a pack's files come from.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::assets::Art;
use crate::assets::formats::PICTURE_ENDINGS;
use crate::files::bundle::{Bundle, Edition};
use crate::files::{Installed, Layer, Origin, Scan, Trust, installed_paths, mod_root};
use crate::kind::KindEntry;
use crate::problem::Problem;

/// The base game: as built into the binary, and on disk when run from its checkout.
#[derive(Clone)]
pub struct Base {
    embedded: Layer,
    checkout: Option<PathBuf>,
    bundle: Option<Arc<Bundle>>,
    pub(crate) kinds: &'static [KindEntry],
}

impl Base {
    /// `Base::embedded` supplies the kinds.
    pub(crate) fn new(files: &[(String, &'static [u8])], kinds: &'static [KindEntry]) -> Self {
        Self { embedded: Layer::embedded(files), checkout: None, bundle: None, kinds }
    }

    /// The files built into the binary.
    pub(crate) fn files(&self) -> impl Iterator<Item = (&str, &Arc<crate::files::File>)> {
        self.embedded.files.iter().map(|(path, file)| (path.as_str(), file))
    }

    /// A built-in picture, for before any pack is loaded.
    pub fn picture(&self, id: &str) -> Option<Art> {
        let bundled = self.bundle.iter().flat_map(|bundle| bundle.layers.iter().rev());
        let find = |layer: &'_ Layer| {
            let file = PICTURE_ENDINGS.iter().find_map(|ending| layer.files.get(&format!("assets/{id}.{ending}")))?;
            Some(Art::new(file, false))
        };
        bundled.chain([&self.embedded]).find_map(find)
    }

    /// As the running program has it: with the mods that it was exported with, or else with any checkout's files.
    pub fn of_this_program(self) -> Result<Self, Problem> {
        Ok(match Bundle::find()? {
            Some(bundle) => Self { bundle: Some(Arc::new(bundle)), ..self },
            None => self.or_checkout(),
        })
    }

    /// `None` unless this is an exported program.
    pub fn edition(&self) -> Option<&Edition> {
        Some(&self.bundle.as_ref()?.edition)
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
            bundle: self.base.bundle.clone(),
            installed: installed.iter().map(read_mod).collect(),
            named: self.named.iter().map(read_mod).collect(),
        }
    }
}
