//! What the tests of pictures and sounds share.

use std::sync::Arc;

use cavein_host::{Base, Installed, Pack, Sources};

use crate::support::{Desk, repository};

pub(crate) const WIZARD: &str = "assets/entrapment/wizard.svg";

pub(crate) fn sample(name: &str) -> Vec<u8> {
    std::fs::read(repository().join("tests/samples").join(name)).unwrap()
}

/// These mods alone, with no base game.
pub(crate) fn load(desk: &Desk, mods: &[&str]) -> Arc<Pack> {
    let named = mods.iter().map(|name| desk.path(name)).collect();
    let base = Base::embedded(&[]);
    Pack::load(&Sources { base, mods_folder: None, installed: Installed::AsNeeded, named, language: None }).0
}

/// Premultiplied RGBA, of the picture drawn 64 pixels wide.
pub(crate) fn pixel(pack: &Pack, id: &str, x: usize, y: usize) -> [u8; 4] {
    let bitmap = pack.art[id].draw("", 64).unwrap_or_else(|| panic!("{id}: {:?}", pack.asset_faults()));
    bitmap.pixels.as_chunks().0[y * bitmap.width + x]
}

#[track_caller]
pub(crate) fn assert_near(found: [u8; 4], wanted: [u8; 4], what: &str) {
    assert!(found.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 4), "{what}: {found:?} is not {wanted:?}");
}
