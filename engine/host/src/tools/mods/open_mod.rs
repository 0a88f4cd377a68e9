//! A mod whose texts are being worked on: which they are, and changing its files all together or not at all.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use indexmap::IndexMap;

use crate::content::{Format, Reference};
use crate::files::{File, Layer, Origin, Trust, mod_root, write_together};
use crate::pack::{Loaded, Pack, Sources, Trial};
use crate::problem::Problem;
use crate::script::Console;

/// Every text that has words to translate, by id, in the order of the files.
pub(crate) fn texts(pack: &Pack) -> IndexMap<&str, &Reference> {
    let texts = pack.references.iter().filter(|text| text.format == Format::Text && !text.value.is_empty());
    texts.map(|text| (text.id.as_str(), text)).collect()
}

/// The next contents of one of a mod's files.
pub(super) struct NewFile {
    /// From the mod's top.
    pub(super) path: String,
    pub(super) contents: String,
}

pub struct OpenMod {
    pub(super) pack: Arc<Pack>,
    pub(super) layer: Layer,
    sources: Sources,
    root: PathBuf,
}

impl OpenMod {
    /// Loads the mod in `folder` over `sources`. Any error stops it, since texts would be missing.
    pub fn load(sources: &Sources, folder: &Path) -> Result<Self, Vec<Problem>> {
        super::require_folder(folder).map_err(|problem| vec![problem])?;
        let mut sources = Sources { language: None, ..sources.clone() };
        sources.named.retain(|other| other.canonicalize().ok() != folder.canonicalize().ok());
        sources.named.push(folder.into());
        let (pack, problems) = Pack::load(&sources);
        refuse_errors(problems)?;
        let root = mod_root(folder);
        let Some(layer) = pack.stack.layers.iter().find(|layer| layer.origin.mod_folder() == Some(&root)).cloned()
        else {
            return Err(vec![Problem::in_file(folder, "this mod does not load; `cavein check` says why")]);
        };
        Ok(Self { pack, layer, sources, root })
    }

    pub(super) fn owns(&self, text: &Reference) -> bool {
        text.place.source.origin == self.layer.origin
    }

    pub(super) fn path(&self, file: &str) -> PathBuf {
        self.root.join(file)
    }

    /// One of its files, or else what that would begin as.
    pub(super) fn file_or_new(&self, path: &str, beginning: &str) -> Arc<File> {
        self.layer.files.get(path).cloned().unwrap_or_else(|| {
            let text = super::schema_line(path) + beginning;
            File::new(path, &self.layer.origin, text.into_bytes(), None)
        })
    }

    /// The pack that these files would make, with nothing written.
    pub(super) fn try_out(&self, files: &[NewFile]) -> Result<Arc<Pack>, Vec<Problem>> {
        let mut scan = self.sources.scan(None, Trust::Nothing);
        let origin = Origin::Mod(self.root.clone());
        for layer in scan.named.iter_mut().filter(|layer| *layer.origin == origin) {
            for file in files {
                layer.replace(&file.path, file.contents.clone().into_bytes());
            }
        }
        let loaded = Loaded::new(&self.sources, &scan, &Trial::NoGame, &Console::default());
        refuse_errors(loaded.problems)?;
        Ok(loaded.pack)
    }

    /// Returns their paths.
    pub(super) fn save(&self, files: &[NewFile]) -> Result<Vec<PathBuf>, Vec<Problem>> {
        let files: Vec<_> = files.iter().map(|file| (self.path(&file.path), file.contents.as_bytes())).collect();
        write_together(&files).map_err(|problem| vec![problem])?;
        Ok(files.into_iter().map(|(path, _)| path).collect())
    }
}

fn refuse_errors(mut problems: Vec<Problem>) -> Result<(), Vec<Problem>> {
    problems.retain(Problem::is_error);
    if problems.is_empty() { Ok(()) } else { Err(problems) }
}
