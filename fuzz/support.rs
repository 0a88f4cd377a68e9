//! What the fuzz targets share.

use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use cavein_host::{Base, Installed, Pack, Sources};

/// The base game of the checkout, with one Lua game.
pub static PACK: LazyLock<Arc<Pack>> = LazyLock::new(|| {
    let (base, named) =
        (Base::embedded(&[]).or_checkout(), vec![concat!(env!("CARGO_MANIFEST_DIR"), "/../mods/isolation").into()]);
    Pack::load(&Sources { base, mods_folder: None, installed: Installed::AsNeeded, named, language: None }).0
});

static SCRATCH: LazyLock<tempfile::TempDir> = LazyLock::new(|| tempfile::tempdir().expect("a scratch folder"));

pub fn scratch_file(name: &str, bytes: &[u8]) -> PathBuf {
    let path = SCRATCH.path().join(name);
    std::fs::write(&path, bytes).expect("a scratch file");
    path
}
