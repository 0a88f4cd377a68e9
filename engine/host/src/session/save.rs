//! A saved game: its setup and its moves. Opening one asks no generator or opponent anything.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use cavein_rules::{Message, Turn};
use serde::{Deserialize, Serialize};

use super::revision::Shelf;
use super::{Blueprint, Options, Session, Setup, Timeline};
use crate::Progress;
use crate::content::{About, Strength, Strings, Text};
use crate::pack::{GameContent, Pack};
use crate::store::{self, Stored, Trouble};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Save {
    id: String,
    /// The game's title when it was saved.
    pub title: String,
    assisted: bool,
    look: bool,
    rule_set: String,
    /// How many of `moves` stand. The rest were undone, and can be redone.
    pub cursor: usize,
    moves: Vec<String>,
    /// How far ahead the computer looks, for when the game's mod is gone.
    depth: Option<u8>,
    pub options: Options,
    setup: Setup,
    /// A Lua game's own strings, for when its mod is gone.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    strings: BTreeMap<String, String>,
}

impl Stored for Save {
    const FORMAT: &str = "cavein save";
    const VERSION: u32 = 1;
}

impl Save {
    fn timeline(&self, pack: &Pack, progress: &Progress) -> Result<Timeline, Trouble> {
        let damaged = |cause: String| Trouble::Damaged { line: None, cause };
        if !self.setup.is_of(&self.options.game) {
            return Err(damaged(
                pack.strings.say(&Message::new("file.other_game").with("game", crate::quote(&self.options.game))),
            ));
        }
        let start = self.setup.start(self.options.seed, Some(&pack.console)).map_err(|why| damaged(why.to_string()))?;
        let mut timeline = Timeline::replayed(start, &self.moves, progress).map_err(|(number, refusal)| {
            damaged(
                pack.strings.say(&Message::new("file.bad_move").with("number", number).with_message("cause", refusal)),
            )
        })?;
        timeline.seek(self.cursor);
        Ok(timeline)
    }
}

impl Session {
    fn to_save(&self) -> Save {
        let prefix = format!("{}.", self.options.game);
        let own_strings =
            self.strings.0.iter().filter(|(id, _)| matches!(self.setup, Setup::Lua(_)) && id.starts_with(&prefix));
        Save {
            id: self.id.clone(),
            title: self.content.about.name.to_string(),
            assisted: self.assisted,
            look: self.look,
            rule_set: self.rule_set.clone(),
            cursor: self.timeline.cursor(),
            moves: self.timeline.moves(),
            depth: self.content.strength(&self.options).map(|(_, depth)| depth),
            options: self.options.clone(),
            setup: self.setup.clone(),
            strings: own_strings.map(|(id, text)| (id.clone(), text.clone())).collect(),
        }
    }

    pub(super) fn shelved_save(&self, shelf: &Shelf) -> Save {
        let Shelf { setup, timeline, assisted, .. } = shelf;
        Save {
            setup: setup.clone(),
            cursor: timeline.cursor(),
            moves: timeline.moves(),
            assisted: *assisted,
            ..self.to_save()
        }
    }

    /// What to keep in case the process is killed: whatever edits have displaced, and then the game in play.
    pub fn autosaves(&self) -> Vec<Save> {
        self.saves(true)
    }

    /// What to keep on leaving. A finished game is not offered again.
    pub fn unfinished_saves(&self) -> Vec<Save> {
        self.saves(self.position().turn() != Turn::Over)
    }

    fn saves(&self, with_current: bool) -> Vec<Save> {
        let mut saves = self.displaced.clone();
        if let Some(shelf) = self.shelf.as_ref().filter(|shelf| shelf.is_missed) {
            saves.push(self.shelved_save(shelf));
            // Until a move is made, the edited game holds nothing of the player's.
            if shelf.untouched {
                return saves;
            }
        }
        if with_current && self.timeline.end() > 0 {
            saves.push(self.to_save());
        }
        saves
    }

    /// Saving bars the high scores. It replaces only a sound save, or an empty file.
    pub fn save(&mut self, path: &Path) -> Result<(), Message> {
        store::replace(path, &Save { assisted: true, ..self.to_save() }, |old| {
            old.timeline(&self.pack, &Progress::default()).map(drop)
        })?;
        self.mark_assisted();
        Ok(())
    }

    /// Opening bars the high scores.
    pub fn open(pack: Arc<Pack>, path: &Path) -> Result<Self, Message> {
        Ok(Self { assisted: true, ..Self::resume(pack, path, &Progress::default())? })
    }

    /// Carries on from an automatic save, which does not bar the high scores.
    pub fn resume(pack: Arc<Pack>, path: &Path, progress: &Progress) -> Result<Self, Message> {
        store::read(path).and_then(|save| Self::restored(pack, save, progress)).map_err(|trouble| trouble.message(path))
    }

    /// A copy of the game, wound back to its start, to be shown again with `step_forward`.
    pub fn rewound(&self) -> Option<Self> {
        let mut moves = self.timeline.moves();
        moves.truncate(self.timeline.cursor());
        let mut copy =
            Self::restored(self.pack.clone(), Save { cursor: 0, moves, ..self.to_save() }, &Progress::default())
                .ok()?;
        copy.cue(copy.setup.opening_cue());
        Some(copy)
    }

    fn restored(pack: Arc<Pack>, save: Save, progress: &Progress) -> Result<Self, Trouble> {
        let timeline = save.timeline(&pack, progress)?;
        let mut session = Self::assemble(pack.clone(), save.options, save.setup, timeline);
        session.dress(pack, Some((save.title, Strings(save.strings.into_iter().collect()), save.depth)));
        // The save keeps its own rules until the files change again.
        session.blueprint = Blueprint::new(&session.content, &session.options).ok();
        Ok(Self { id: save.id, assisted: save.assisted, look: save.look, rule_set: save.rule_set, ..session })
    }

    /// Takes the game's look and words from a pack. Without the game there, the title and strings already known serve.
    pub(super) fn dress(&mut self, pack: Arc<Pack>, saved: Option<(String, Strings, Option<u8>)>) {
        if let Some(content) = pack.games.get(&self.options.game) {
            (self.content, self.strings) = (content.clone(), pack.strings.clone());
        } else {
            let depth = self.content.strength(&self.options).map(|(_, depth)| depth);
            let (title, mut strings, depth) =
                saved.unwrap_or_else(|| (self.content.about.name.to_string(), (*self.strings).clone(), depth));
            strings.0.extend(pack.strings.0.clone());
            let id = crate::quote(self.options.strength.as_deref().unwrap_or_default());
            let strengths = depth.map(|depth| (id.clone(), Strength { name: Text(id), depth })).into_iter().collect();
            let about = About { name: Text(crate::quote(&title)), strengths, ..About::default() };
            self.content = Arc::new(GameContent { id: self.options.game.clone(), about, ..GameContent::default() });
            self.strings = Arc::new(strings);
        }
        self.pack = pack;
    }
}
