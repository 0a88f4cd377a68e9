//! The TOML that declares a kind, and what the rest of the engine is told of it.

use std::collections::BTreeMap;
use std::sync::Arc;

use cavein_rules::mechanics::{CellKind, Mechanics, PowerKind, help_id, name_id, reach_id};
use cavein_rules::view::Marking;
use cavein_rules::{Cell, Message};
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::Dialect;
use super::hooks::{CELL, LuaHooks, POWER};
use crate::content::node::Node;
use crate::content::reader::Document;
use crate::content::{ActionId, ArtId, Chord, Command, HelpPage, Text};
use crate::kind::{Brush, Features, Loading, UsualKeys};
use crate::problem::{Problem, quote};
use crate::script::Script;

/// A position keeps a cell's kind in one byte, and each kind has a Lua state.
const MOST_KINDS: usize = 64;
/// Words that text play keeps for itself.
const TEXT_COMMANDS: [&str; 4] = ["state", "restore", "think", "timeout"];

#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub(crate) struct CellTable {
    /// How it is written in maps and in text play.
    symbol: String,
    /// Its name.
    name: Text,
    /// A line that says what it does.
    help: Text,
    /// Its picture, which lies on the floor. A list has one for each state from 0. Without one, its symbol is drawn.
    art: Option<Pictures>,
    /// The number that each such cell holds at the start, for its hooks to read and change.
    #[serde(default)]
    state: i16,
}

#[derive(Deserialize, JsonSchema)]
#[serde(untagged)]
enum Pictures {
    One(ArtId),
    ByState(Vec<ArtId>),
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct PowerTable {
    /// Its name.
    name: Text,
    /// A line that says what it does.
    help: Text,
    /// A few words for its button; the start of `help` if left out.
    reach: Option<Text>,
    /// Its picture in the help, and its cursor if it is aimed.
    art: Option<ArtId>,
    /// The keys that use it, such as ["W"].
    #[serde(default)]
    keys: Vec<Chord>,
    /// The first level that has it; 1 if left out.
    #[schemars(range(min = 1, max = 999))]
    level: Option<u32>,
    /// How many cookies it eats; 1 if left out.
    #[schemars(range(min = 0, max = 64))]
    cookies: Option<u32>,
    /// The change of score for using it.
    #[serde(default)]
    points: i16,
}

/// A game's added kinds, as they are read.
pub(crate) struct Declared {
    dialect: &'static Dialect,
    cells: Vec<(CellKind, Option<Script>)>,
    powers: Vec<(PowerKind, Script)>,
    words: Words,
    /// How many kinds the files declare, sound or not.
    declared: usize,
}

/// What is said of the kinds. It is no part of their rules.
#[derive(Clone, Default)]
pub(crate) struct Words {
    /// What each power does, in a few words.
    reaches: Vec<(String, Text)>,
    help: Vec<(String, HelpPage)>,
    keys: Vec<UsualKeys>,
}

impl Declared {
    pub(crate) fn new(dialect: &'static Dialect) -> Self {
        Self { dialect, cells: Vec::new(), powers: Vec::new(), words: Words::default(), declared: 0 }
    }

    /// Reads the file of added cells, if the game has one.
    pub(crate) fn read_file<T: DeserializeOwned + JsonSchema + 'static>(
        &self,
        loading: &mut Loading,
    ) -> Option<Document<T>> {
        let path = loading.path(&format!("{}.toml", self.dialect.cells));
        let known = loading.reader.problems.len();
        let file = loading.reader.optional(&path);
        loading.is_abandoned |= loading.reader.problems[known..].iter().any(Problem::is_error);
        loading.is_abandoned |= file.is_none() && loading.reader.has(&path);
        file
    }

    fn fault_in_id(&self, id: &str) -> Option<String> {
        let is_a_word = id.starts_with(|c: char| c.is_ascii_lowercase())
            && id.len() <= 32
            && id.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || "_-".contains(c));
        let is_a_command =
            serde_json::from_value(id.into()).is_ok_and(|command| !matches!(command, Command::Action(_)));
        let is_reserved =
            [self.dialect.grounds, &TEXT_COMMANDS].iter().chain(self.dialect.reserved).any(|words| words.contains(&id));
        if !is_a_word || id.parse::<Cell>().is_ok() {
            Some(format!("`{}` cannot be an id; write a word in lower case, such as `thick_ice`", quote(id)))
        } else if is_a_command || is_reserved || self.words.help.iter().any(|(other, _)| other == id) {
            Some(format!("`{id}` already means something in this game; choose another id"))
        } else if self.words.help.len() == MOST_KINDS {
            Some(format!("a game can add at most {MOST_KINDS} kinds"))
        } else {
            None
        }
    }

    fn fault_in_symbol(&self, symbol: &str) -> Option<String> {
        let longest = self.dialect.longest_symbol;
        let others = self.cells.iter().map(|(kind, _)| kind.symbol.as_str());
        if !(1..=longest).contains(&symbol.chars().count())
            || symbol.contains(|c: char| c.is_whitespace() || c.is_control() || "\"\\…:".contains(c))
        {
            let length = if longest == 1 { "one character".into() } else { format!("1 to {longest} characters") };
            Some(format!("a symbol is {length}, and not a space, a quote, a colon or a backslash"))
        } else if self
            .dialect
            .symbols
            .iter()
            .copied()
            .chain(others)
            .any(|other| other.to_lowercase() == symbol.to_lowercase())
        {
            Some(format!("the symbol `{symbol}` is taken, and letter case does not count"))
        } else {
            None
        }
    }

    /// `node` is its table. `None` if it is faulty, which is reported.
    pub(crate) fn add_cell(
        &mut self,
        id: &str,
        table: &CellTable,
        node: &Node,
        loading: &mut Loading,
    ) -> Option<&mut CellKind> {
        let path = loading.script_path(&format!("{}/{id}.lua", self.dialect.cells));
        let script = loading.script(&path, &CELL);
        self.declared += 1;
        if let Some(cause) = self.fault_in_id(id) {
            loading.reader.report(&node.place, cause);
            return None;
        }
        if let Some(cause) = self.fault_in_symbol(&table.symbol) {
            loading.reader.report(&node.nearest(&["symbol"]).place, cause);
            return None;
        }
        let art = match &table.art {
            None => &[][..],
            Some(Pictures::One(art)) => std::slice::from_ref(art),
            Some(Pictures::ByState(pictures)) => pictures,
        };
        let first_art = art.get(table.state.max(0) as usize).or(art.last()).cloned();
        self.words
            .help
            .push((id.into(), HelpPage { title: table.name.clone(), text: table.help.clone(), art: first_art }));
        let kind = CellKind {
            id: id.into(),
            symbol: table.symbol.clone(),
            art: art.iter().map(|art| art.to_string()).collect(),
            state: table.state.into(),
            has_key: false,
            is_landmark: false,
            script: script.is_some().then_some(path),
        };
        self.cells.push((kind, script));
        self.cells.last_mut().map(|(kind, _)| kind)
    }

    pub(crate) fn add_power(&mut self, id: &str, table: &PowerTable, node: &Node, loading: &mut Loading) {
        let path = loading.script_path(&format!("powers/{id}.lua"));
        let script = loading.script(&path, &POWER);
        self.declared += 1;
        if let Some(cause) = self.fault_in_id(id) {
            return loading.reader.report(&node.place, cause);
        }
        if loading.scripts.source(&path).is_none() {
            return loading.reader.report(&node.place, format!("this power needs its script in {path}"));
        }
        let Some(script) = script else { return };
        self.words.help.push((
            id.into(),
            HelpPage { title: table.name.clone(), text: table.help.clone(), art: table.art.clone() },
        ));
        self.words.reaches.push((id.into(), table.reach.clone().unwrap_or(table.help.clone())));
        let place = node.nearest(&["keys"]).place.clone();
        self.words.keys.push(UsualKeys { action: ActionId::new(id), chords: table.keys.clone(), place });
        let kind = PowerKind {
            id: id.into(),
            art: table.art.as_deref().map(String::from),
            level: table.level.unwrap_or(1),
            cookies: table.cookies.unwrap_or(1),
            points: table.points,
            script: path,
        };
        self.powers.push((kind, script));
    }

    /// `None` if any kind is faulty. Every map and line that names it would then seem so too.
    pub(crate) fn finish(self, loading: &mut Loading) -> Option<(Arc<Mechanics>, Words)> {
        loading.is_abandoned |= self.cells.len() + self.powers.len() < self.declared;
        if loading.is_abandoned {
            return None;
        }
        let (cells, cell_scripts): (Vec<_>, Vec<_>) = self.cells.into_iter().unzip();
        let (powers, power_scripts): (Vec<_>, Vec<_>) = self.powers.into_iter().unzip();
        let mut scripts = BTreeMap::new();
        for script in cell_scripts.iter().flatten().chain(&power_scripts) {
            scripts.extend(BTreeMap::from(script.files()));
        }
        let mechanics = Mechanics { cells, powers, scripts, ..Mechanics::default() };
        let hooks = LuaHooks::new(&mechanics, self.dialect, cell_scripts, power_scripts);
        mechanics.hooks.get_or_init(|| Arc::new(hooks));
        Some((Arc::new(mechanics), self.words))
    }
}

impl Words {
    pub(crate) fn add_to(&self, features: &mut Features) {
        for (id, page) in &self.help {
            features.events.push(id.clone());
            features.help.push((format!("kind.{id}"), page.clone()));
            features.strings.push((name_id(id), Message::new("kind.name").with("name", &*page.title)));
            features
                .strings
                .push((help_id(id), Message::new("kind.help").with("name", &*page.title).with("help", &*page.text)));
        }
        for (id, reach) in &self.reaches {
            features.strings.push((reach_id(id), Message::new("kind.name").with("name", &**reach)));
        }
        for keys in &self.keys {
            features.actions.push(keys.action);
            features.keys.push(keys.clone());
        }
    }
}

impl Brush {
    /// Paints an added kind as `symbol`, over the game's usual pictures.
    pub(crate) fn of_kind(kind: &CellKind, symbol: &str, ground: &str, item: Option<&str>) -> Self {
        let art = kind.art.get(kind.state.max(0) as usize).or(kind.art.last());
        let mut brush = Self::new(&name_id(&kind.id), symbol, Some(ground), item);
        brush.id = format!("{} {}", kind.id, item.unwrap_or_default());
        brush.tile.marking = Some(Marking {
            art: art.cloned().map(Into::into),
            symbol: kind.symbol.clone().into(),
            help: help_id(&kind.id).into(),
        });
        brush
    }
}
