//! A saved game: its setup and its moves. Opening one asks no generator or opponent anything.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use cavein_rules::{Message, Move, Turn};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize, Serializer};

use super::revision::EarlierGame;
use super::{Memory, Options, Session, Timeline};
use crate::Progress;
use crate::content::{About, Strength, Strings, Text};
use crate::files::envelope::{self, Found, Stored, Trouble};
use crate::kind::Setup;
use crate::pack::{GameContent, Pack};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Save<S = SavedSetup> {
    id: String,
    /// The game's title when it was saved.
    pub title: String,
    assisted: bool,
    look: bool,
    rule_set: String,
    /// How many of `moves` stand. The rest were undone, and can be redone.
    pub cursor: usize,
    moves: Vec<Move>,
    /// How far ahead the computer looks, for when the game's mod is gone.
    depth: Option<u8>,
    pub options: Options,
    pub(crate) setup: S,
    /// The strings that a mod gave the game, for when the mod is gone.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    strings: BTreeMap<String, String>,
    /// What the speakers remember of this game.
    #[serde(default, skip_serializing_if = "Memory::is_empty")]
    memory: Memory,
}

/// A save as it is first read. Only the kind whose name is in `setup` can read the rest.
pub(crate) type SaveHeading = Save<BTreeMap<String, IgnoredAny>>;

/// It is written under the name of its kind.
#[derive(Clone)]
pub struct SavedSetup(Arc<dyn Setup>);

impl PartialEq for SavedSetup {
    fn eq(&self, other: &Self) -> bool {
        *self.0 == *other.0
    }
}

impl Serialize for SavedSetup {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map([(self.0.kind(), self.0.to_toml().map_err(serde::ser::Error::custom)?)])
    }
}

impl<S: Send> Stored for Save<S> {
    const FORMAT: &str = "cavein save";
    const VERSION: u32 = 1;
}

fn damaged(cause: String) -> Trouble {
    Trouble::Damaged { line: None, cause }
}

/// The setup of a save that has been found, unless it is not of the kind that its game is.
fn read_setup(found: &Found<SaveHeading>, pack: &Pack) -> Result<Arc<dyn Setup>, Trouble> {
    let game = &found.value.options.game;
    let wanted = pack.games.get(game).and_then(|content| content.rulebook.as_ref()).map(|rulebook| rulebook.kind());
    let kind = pack.kinds.iter().find(|kind| found.value.setup.contains_key(kind.id));
    match kind.filter(|kind| wanted.is_none_or(|wanted| wanted == kind.id)) {
        Some(kind) => crate::with_deep_stack(|| (kind.read_setup)(&found.text)),
        None => Err(damaged(pack.strings.say(&Message::new("file.other_game").with("game", crate::quote(game))))),
    }
}

impl<S> Save<S> {
    fn timeline(&self, setup: &dyn Setup, pack: &Pack, progress: &Progress) -> Result<Timeline, Trouble> {
        let start = setup.start(self.options.seed, Some(&pack.console)).map_err(|why| damaged(why.to_string()))?;
        let mut timeline = Timeline::replayed(start, &self.moves, progress).map_err(|(number, refusal)| {
            let cause = Message::new("file.bad_move").with("number", number).with_message("cause", refusal);
            damaged(pack.strings.say(&cause))
        })?;
        timeline.seek(self.cursor);
        Ok(timeline)
    }
}

impl Session {
    fn to_save(&self) -> Save {
        let is_built_in = self.pack.kinds.iter().any(|kind| kind.game == Some(&self.options.game));
        let games = self.content.ancestors.iter().chain([&self.options.game]).filter(|_| !is_built_in);
        let prefixes: Vec<String> = games.map(|game| format!("{game}.")).collect();
        // A string that the pack lacks is about an added kind, or came with a save.
        let is_own =
            |id: &String| !self.pack.strings.0.contains_key(id) || prefixes.iter().any(|prefix| id.starts_with(prefix));
        let own_strings = self.strings.0.iter().filter(|(id, _)| is_own(id));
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
            setup: SavedSetup(self.setup.clone()),
            strings: own_strings.map(|(id, text)| (id.clone(), text.clone())).collect(),
            memory: self.narrator.recollection.of_game.clone(),
        }
    }

    pub(super) fn earlier_save(&self, game: &EarlierGame) -> Save {
        let EarlierGame { setup, timeline, assisted, .. } = game;
        Save {
            setup: SavedSetup(setup.clone()),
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
        if let Some(game) = self.before_edit.as_ref().filter(|game| game.is_missed) {
            saves.push(self.earlier_save(game));
            // Until a move is made, the edited game holds nothing of the player's.
            if game.untouched {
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
        self.save_with(path, &Progress::default())
    }

    /// As `save`, for a caller who may not wait.
    pub fn save_with(&mut self, path: &Path, progress: &Progress) -> Result<(), Message> {
        let is_sound = |old: Found<SaveHeading>| {
            old.value.timeline(&*read_setup(&old, &self.pack)?, &self.pack, progress)?;
            Ok(())
        };
        envelope::replace(path, &Save { assisted: true, ..self.to_save() }, is_sound)?;
        self.mark_assisted();
        Ok(())
    }

    /// Opening bars the high scores.
    pub fn open(pack: Arc<Pack>, path: &Path) -> Result<Self, Message> {
        Ok(Self { assisted: true, ..Self::resume(pack, path, &Progress::default())? })
    }

    /// Carries on from an automatic save, which does not bar the high scores.
    pub fn resume(pack: Arc<Pack>, path: &Path, progress: &Progress) -> Result<Self, Message> {
        let read = || {
            let found = envelope::find::<SaveHeading>(path)?;
            let setup = read_setup(&found, &pack)?;
            Self::restored(pack, found.value, setup, progress)
        };
        read().map_err(|trouble| trouble.message(path))
    }

    /// A save that has been read already, such as a playtest in a mod.
    pub(crate) fn from_bytes(pack: Arc<Pack>, bytes: &[u8], progress: &Progress) -> Result<Self, Trouble> {
        let found = envelope::find_in::<SaveHeading>(bytes)?;
        let setup = read_setup(&found, &pack)?;
        Self::restored(pack, found.value, setup, progress)
    }

    /// A copy of the game, wound back to its start, to be shown again with `step_forward`.
    pub fn rewound(&self) -> Option<Self> {
        let mut moves = self.timeline.moves();
        moves.truncate(self.timeline.cursor());
        let mut copy = Self::restored(
            self.pack.clone(),
            Save { cursor: 0, moves, memory: Memory::default(), ..self.to_save() },
            self.setup.clone(),
            &Progress::default(),
        )
        .ok()?;
        copy.cue(copy.setup.opening_cue());
        Some(copy)
    }

    fn restored<S>(
        pack: Arc<Pack>,
        save: Save<S>,
        setup: Arc<dyn Setup>,
        progress: &Progress,
    ) -> Result<Self, Trouble> {
        let timeline = save.timeline(&*setup, &pack, progress)?;
        let mut session = Self::assemble(pack.clone(), save.options, setup, timeline);
        session.use_pack(pack, Some((save.title, Strings(save.strings.into_iter().collect()), save.depth)));
        session.narrator.recollection.of_game = save.memory;
        // The save keeps its own rules until the files change again.
        session.plan = session.content.plan(&session.options).ok();
        Ok(Self { id: save.id, assisted: save.assisted, look: save.look, rule_set: save.rule_set, ..session })
    }

    /// Takes the game's look and words from a pack. For what is not there, the title and strings already known serve.
    pub(super) fn use_pack(&mut self, pack: Arc<Pack>, saved: Option<(String, Strings, Option<u8>)>) {
        let (title, mut strings, depth) = saved.unwrap_or_else(|| {
            let depth = self.content.strength(&self.options).map(|(_, depth)| depth);
            (self.content.about.name.to_string(), (*self.strings).clone(), depth)
        });
        self.content = pack.games.get(&self.options.game).cloned().unwrap_or_else(|| {
            let id = crate::quote(self.options.strength.as_deref().unwrap_or_default());
            let strengths = depth.map(|depth| (id.clone(), Strength { name: Text(id), depth })).into_iter().collect();
            let about = About { name: Text(crate::quote(&title)), strengths, ..About::default() };
            Arc::new(GameContent { id: self.options.game.clone(), about, ..GameContent::default() })
        });
        strings.0.extend(pack.strings_for(&self.content).0.clone());
        self.strings = Arc::new(strings);
        self.pack = pack;
    }
}
