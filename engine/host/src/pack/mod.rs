//! A pack: all content, scripts and assets, merged and checked. It is built whole or not at all.

mod assets;
mod build;
mod game;
mod read_game;
mod sources;
mod strays;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use game::GameContent;
pub(crate) use game::Rulebook;
use indexmap::IndexMap;
pub(crate) use sources::Scan;
pub use sources::{Base, Installed, Sources};

use crate::assets::{Art, Fonts, Sound};
use crate::content::language::Language;
use crate::content::node::Node;
use crate::content::{Keys, Mention, Strings, Theme};
use crate::files::Trust;
use crate::mods::{ModInfo, Stack};
use crate::problem::Problem;
use crate::script::{Console, Scripts};

pub struct Pack {
    pub strings: Arc<Strings>,
    pub theme: Theme,
    pub fonts: Fonts,
    pub keys: Keys,
    /// In the order of the title screen.
    pub games: IndexMap<String, Arc<GameContent>>,
    pub art: BTreeMap<String, Art>,
    pub sounds: BTreeMap<String, Sound>,
    pub console: Console,
    pub(crate) scripts: Scripts,
    pub(crate) stack: Stack,
    pub(crate) merged: BTreeMap<String, Arc<Node>>,
    pub(crate) mentions: Vec<Mention>,
    pub(crate) languages: BTreeMap<String, Language>,
}

impl Pack {
    /// Always gives something to play: files at fault are left out, and are among the problems.
    pub fn load(sources: &Sources) -> (Arc<Self>, Vec<Problem>) {
        Self::salvage(sources, &sources.scan(None, Trust::Nothing), &Console::default())
    }

    pub(crate) fn salvage(sources: &Sources, scan: &Scan, console: &Console) -> (Arc<Self>, Vec<Problem>) {
        let (first, problems) = Self::build(sources, scan, console);
        // Leaving out one file can break another that referred to it, so this takes a few rounds.
        let (mut pack, mut scan, mut faults) = (first.clone(), scan.clone(), problems.clone());
        for _ in 0..3 {
            if pack.is_err() {
                scan = scan.without(&faults);
                (pack, faults) = Self::build(sources, &scan, console);
            }
        }
        // `cargo run` builds a checkout's faults into the binary, so even the built-in game may not load whole.
        let built_in = |_| Self::build(sources, &scan.only_embedded(), console).0.or(first);
        (pack.or_else(built_in).unwrap_or_else(|partial| partial), problems)
    }

    pub(crate) fn build(
        sources: &Sources,
        scan: &Scan,
        console: &Console,
    ) -> (Result<Arc<Self>, Arc<Self>>, Vec<Problem>) {
        let (pack, mut problems) = crate::with_deep_stack(|| build::build(sources, scan, console));
        problems.sort();
        problems.dedup();
        (pack, problems)
    }

    /// The enabled mods in load order, then the rest.
    pub fn mods(&self) -> &[ModInfo] {
        &self.stack.mods
    }

    /// Each translation's id and name.
    pub fn languages(&self) -> impl Iterator<Item = (&str, &str)> {
        self.languages.iter().map(|(id, language)| (id.as_str(), language.name.as_str()))
    }
}
