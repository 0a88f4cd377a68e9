//! A pack: all content, scripts and assets, merged and checked. Whatever is at fault is left out.

mod assets;
mod bot;
mod build;
mod campaigns;
mod commands;
mod game;
mod read_game;
mod salvage;
mod sources;
mod stand_ins;
mod strays;
#[cfg(test)]
pub(crate) mod tests;
mod translations;
mod trial;

use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use bot::Bot;
pub(crate) use campaigns::extension_made_by;
pub use game::GameContent;

use indexmap::IndexMap;
pub(crate) use salvage::{Loaded, Part};
pub use sources::{Base, Sources};
pub use stand_ins::StandIns;
pub(crate) use trial::Trial;

use crate::assets::{Art, Fonts, Sound};
use crate::content::language::Language;
use crate::content::node::Node;
use crate::content::{Command, Keys, Reference, Strings, Theme};
use crate::files::bundle::Edition;
use crate::files::{ModInfo, Stack, Trust};
use crate::kind::KindEntry;
use crate::problem::Problem;
use crate::script::{Console, Scripts};

pub(crate) type Games = IndexMap<String, Arc<GameContent>>;

pub struct Pack {
    pub strings: Arc<Strings>,
    pub theme: Theme,
    pub fonts: Fonts,
    pub keys: Keys,
    /// Every command that can have a key, in the order shown.
    pub commands: Vec<Command>,
    /// In the order of the title screen.
    pub games: IndexMap<String, Arc<GameContent>>,
    pub art: BTreeMap<String, Art>,
    pub sounds: BTreeMap<String, Sound>,
    pub console: Console,
    pub(crate) kinds: &'static [KindEntry],
    pub(crate) scripts: Scripts,
    pub(crate) stack: Stack,
    pub(crate) merged: BTreeMap<String, Arc<Node>>,
    pub(crate) references: Vec<Reference>,
    pub(crate) languages: BTreeMap<String, Language>,
    /// The id of the one that it is in, unless that is English.
    language: Option<String>,
}

impl Pack {
    /// Always gives something to play: files at fault are left out, and are among the problems.
    pub fn load(sources: &Sources) -> (Arc<Self>, Vec<Problem>) {
        Self::load_and_try(sources, &Trial::NoGame)
    }

    pub(crate) fn load_and_try(sources: &Sources, trial: &Trial) -> (Arc<Self>, Vec<Problem>) {
        let loaded = Loaded::new(sources, &sources.scan(None, Trust::Nothing), trial, &Console::default());
        (loaded.pack, loaded.problems)
    }

    /// The enabled mods in load order, then the rest. An exported program's own are not among them.
    pub fn mods(&self) -> &[ModInfo] {
        let own = self.stack.bundle.as_ref().map_or(0, |bundle| bundle.layers.len());
        self.stack.mods.get(own..).unwrap_or_default()
    }

    /// `None` unless this is an exported program.
    pub fn edition(&self) -> Option<&Edition> {
        Some(&self.stack.bundle.as_ref()?.edition)
    }

    pub fn has_workbench(&self) -> bool {
        self.edition().is_none_or(|edition| edition.has_workbench)
    }

    /// Whether a mod has drawn the picture with this id, rather than the base game.
    pub fn is_redrawn(&self, art: &str) -> bool {
        let from = format!("assets/{art}.");
        self.stack.layers[1..]
            .iter()
            .any(|layer| layer.files.range(from.clone()..).next().is_some_and(|(path, _)| path.starts_with(&from)))
    }

    /// The id of the sound to play for a line's recording: the language's own, if there is one.
    pub fn recording(&self, sound: &str) -> String {
        let own = self.language.as_ref().map(|language| format!("{language}/{sound}"));
        own.filter(|id| self.sounds.contains_key(id)).unwrap_or(sound.into())
    }

    /// Each translation's id and name.
    pub fn languages(&self) -> impl Iterator<Item = (&str, &str)> {
        self.languages.iter().map(|(id, language)| (id.as_str(), language.name.as_str()))
    }
}
