//! What a pack needs to know of a script, kept from when it last loaded.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use mlua::Function;

use super::roles::Role;
use super::{Running, Scripts};
use crate::lock;

pub(super) struct Outline {
    pub(super) role: &'static Role,
    /// All that it could have required, and what it did.
    pub(super) scripts: Scripts,
    pub(super) used: Scripts,
    pub(super) hooks: Vec<&'static str>,
}

impl Outline {
    pub(super) fn of(running: &Running, role: &'static Role) -> Self {
        let hooks = role.hooks().filter(|&hook| running.hooks.raw_get::<Function>(hook).is_ok()).collect();
        Self { role, scripts: running.sandbox.scripts(), used: running.sandbox.used(), hooks }
    }
}

/// By game and path.
#[derive(Default)]
pub(super) struct Outlines(Mutex<HashMap<[String; 2], Arc<Outline>>>);

impl Outlines {
    pub(super) fn keep(&self, game: &str, path: &str, outline: &Arc<Outline>) {
        lock(&self.0).insert([game.into(), path.into()], outline.clone());
    }

    /// `None` if any script has changed, since even a file's absence can be noticed.
    pub(super) fn find(&self, game: &str, path: &str, scripts: &Scripts, role: &Role) -> Option<Arc<Outline>> {
        let outline = lock(&self.0).get(&[game.into(), path.into()])?.clone();
        let (then, now) = (&outline.scripts.0, &scripts.0);
        let is_same = then.keys().eq(now.keys())
            && then.values().zip(now.values()).all(|(then, now)| Arc::ptr_eq(&then.source, &now.source));
        (is_same && std::ptr::eq(outline.role, role)).then_some(outline)
    }
}
