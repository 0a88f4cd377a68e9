//! Reading a Lua game's rules.toml and levels/.

use std::collections::HashMap;
use std::sync::Arc;

use cavein_rules::{Grid, map};
use indexmap::{IndexMap, IndexSet};

use super::answers::RESERVED;
use super::files::{AppearanceTable, LevelFile, RulesFile};
use super::level_pack::{ENDINGS, LevelPack};
use super::position::TIMEOUT;
use super::search::Method;
use super::setup::{ActionKind, Appearance, Extras, Setup};
use crate::content::reader::{Document, Reader};
use crate::content::{ArtId, Command, Listing, Text};
use crate::files::{Place, as_id, is_about_the_mod};
use crate::kind::{Loading, Mode, Staged};
use crate::problem::{quote, unknown};
use crate::script::Script;

pub(crate) struct LevelEntry {
    pub(super) staged: Staged,
    pub(crate) listing: Listing,
    pub(super) name: Option<Text>,
    pub(crate) setup: Setup,
    pub(crate) place: Place,
    pub(crate) solution: Option<(Vec<String>, Place)>,
}

pub(crate) struct Rulebook {
    /// What every level shares.
    pub(crate) common: Setup,
    pub(crate) levels: IndexMap<String, LevelEntry>,
    pub(crate) first_level: String,
    /// Where the levels are, within a mod.
    pub(super) folder: String,
    pub(super) script_path: String,
    pub(super) players: u8,
    /// A person's usual one, from 1.
    pub(super) seat: u8,
    /// The ids of the levels that are played in a row.
    pub(super) sequence: Vec<String>,
    pub(super) has_daily: bool,
    pub(super) has_secrets: bool,
    pub(super) expert_seconds: Option<f32>,
    /// Each one's id, name and place.
    pub(super) actions: Vec<(String, Text, Place)>,
}

impl Rulebook {
    pub(super) fn from_files(loading: &mut Loading) -> Option<Self> {
        let game = loading.game;
        let script_path = loading.script_path("rules.lua");
        let script = loading.script(&script_path, &super::rules::ROLE);
        let script = script.as_ref();
        if loading.scripts.source(&script_path).is_none() {
            // A game.toml that does not parse has been reported, and may well say `extends`.
            if let Some(about) = loading.reader.merged.get(&loading.path("game.toml")).cloned() {
                let cause = format!("a new game needs its rules in {script_path}, or `extends` to make it a campaign");
                loading.reader.report(&about.place, cause);
            }
            loading.is_abandoned = true;
            return None;
        }
        let reader = &mut *loading.reader;
        let folder = format!("content/{game}/levels");
        let rules = reader.required::<RulesFile>(&format!("content/{game}/rules.toml"));
        let packed = read_packs(reader, &folder, rules.as_ref().map(|rules| &rules.value));
        let files = reader.folder::<LevelFile>(&folder);
        let rules = rules?;
        check_symbols(&rules, reader);
        check_extras(&rules, reader);
        let kinds = |tables: &IndexMap<String, AppearanceTable>| {
            let art = |art: &Option<ArtId>| art.as_deref().map(String::from);
            tables
                .iter()
                .map(|(id, kind)| {
                    (id.clone(), Appearance { symbol: quote(&kind.symbol), art: art(&kind.art), item: art(&kind.item) })
                })
                .collect()
        };
        let common = Setup {
            // A campaign's rules may be its parent's.
            game: script_path.split('/').nth(1).unwrap_or(game).into(),
            mode: if rules.value.players > 1 { Mode::AgainstComputer } else { Mode::Solitaire },
            shape: rules.value.grid,
            level: String::new(),
            map: String::new(),
            values: rules.value.values.clone().into(),
            palette: Arc::new(kinds(&rules.value.palette)),
            pieces: Arc::new(kinds(&rules.value.pieces)),
            scripts: script.map(Script::files).unwrap_or_default(),
            search: rules.value.search,
            is_generated: false,
            seats: None,
            sequence: None,
            extras: Arc::new(extras(&rules.value)),
            is_checked: rules.value.winnable_deals,
        };
        let mut levels = IndexMap::new();
        for (id, document) in files {
            let file = &document.value;
            let Some(map) = read_map(&document, &common, script, reader) else { continue };
            let mut setup = Setup { map, is_generated: file.map.is_none(), ..common.clone() };
            setup.level.clone_from(&id);
            setup.values = common.values.with(file.values.clone());
            if file.solution.is_some() && setup.mode != Mode::Solitaire {
                // Its author answered alpha-beta's replies, and would be at a loss against others.
                setup.search.get_or_insert(Method::AlphaBeta);
            }
            let solution = file.solution.clone().map(|moves| (moves, document.at(&["solution"]).clone()));
            // A level of the sequence is reached by its number.
            let is_hidden = file.hidden || rules.value.sequence.contains(&id);
            let listing = Listing::new(&id, file.name.as_ref(), file.rank, is_hidden, file.par);
            let staged = Staged { staging: file.staging.clone(), node: document.node.clone() };
            let (name, place) = (file.name.clone(), document.at(&["map"]).clone());
            levels.insert(id, LevelEntry { staged, listing, name, setup, place, solution });
        }
        // A pack's levels join the ladder, after those that have a rank of their own.
        let last_rank = levels.values().filter_map(|level| level.listing.rank).max().unwrap_or(0);
        for (id, rank) in packed.iter().zip(last_rank.saturating_add(1)..u16::MAX) {
            if let Some(level) = levels.get_mut(id) {
                level.listing.rank.get_or_insert(rank);
            }
        }
        // A campaign's levels are its own, so its parent's sequence means nothing to it.
        let mut sequence = rules.value.sequence.clone();
        if !loading.is_own(rules.at(&["sequence"])) {
            sequence.clear();
        }
        let ids = loading.reader.ids(&folder);
        for id in sequence.iter().filter(|id| !ids.contains(*id)) {
            loading.reader.report(rules.at(&["sequence"]), unknown("level", id, &ids));
        }
        let first_level =
            loading.usual_layout(&rules, "level", &folder, levels.values().map(|level| &level.listing))?;
        if sequence.iter().chain([&first_level]).any(|id| !levels.contains_key(id)) {
            return None;
        }
        let mut actions = Vec::new();
        for (id, action) in &rules.value.actions {
            actions.push((id.clone(), action.name.clone(), rules.at(&["actions", id]).clone()));
        }
        Some(Self {
            has_secrets: script?.has("hide"),
            players: rules.value.players,
            seat: rules.value.seat.unwrap_or(1).min(rules.value.players),
            has_daily: rules.value.daily,
            expert_seconds: rules.value.expert_seconds,
            common,
            levels,
            first_level,
            folder,
            script_path,
            sequence,
            actions,
        })
    }
}

fn extras(rules: &RulesFile) -> Extras {
    let mut extras =
        Extras { previews: rules.previews, has_clock: rules.expert_seconds.is_some(), ..Extras::default() };
    for (id, action) in &rules.actions {
        extras.actions.insert(id.clone(), ActionKind { cursor: action.cursor.as_deref().map(String::from) });
    }
    extras
}

/// A level's map, or the blank that stands for one that `lay_out` will draw.
fn read_map(
    level: &Document<LevelFile>,
    common: &Setup,
    script: Option<&Script>,
    reader: &mut Reader,
) -> Option<String> {
    let LevelFile { map, columns, rows, .. } = &level.value;
    if let Some(map) = map {
        return common.tidied(map).map_err(|error| reader.problems.push(level.map_problem(&error))).ok();
    }
    let Some((columns, rows)) = columns.zip(*rows) else {
        reader.report(level.at(&[]), "the key `map` is missing; a generated level has `columns` and `rows` instead");
        return None;
    };
    if !script?.has("lay_out") {
        reader.report(level.at(&["columns"]), "a level with no `map` needs a `lay_out` hook in rules.lua to draw one");
        return None;
    }
    let (grid, symbols) = (Grid { shape: common.shape, columns, rows }, common.symbols());
    if symbols.is_empty() {
        reader.report(level.at(&["columns"]), "the palette in rules.toml is empty");
        return None;
    }
    Some(map::write(grid, &symbols, vec![0; grid.area()]))
}

fn check_extras(rules: &Document<RulesFile>, reader: &mut Reader) {
    let RulesFile { players, seat, winnable_deals, actions, .. } = &rules.value;
    if seat.is_some_and(|seat| seat > *players) {
        reader.report(rules.at(&["seat"]), format!("there is no such seat, since `players` is {players}"));
    }
    if *winnable_deals && *players > 1 {
        reader.report(rules.at(&["winnable_deals"]), "only a puzzle can be proved winnable, and `players` is not 1");
    }
    for id in actions.keys() {
        let is_a_command = !matches!(serde_json::from_value(id.as_str().into()), Ok(Command::Action(_)));
        if *id != as_id(id) || is_a_command || id == TIMEOUT || RESERVED.contains(&id.as_str()) {
            let cause = "an action's id is one word in lower case, and not the name of a command in keys.toml";
            reader.report(&rules.at(&["actions", id]).key(), cause);
        }
    }
}

fn check_symbols(rules: &Document<RulesFile>, reader: &mut Reader) {
    let is_spaced = rules.value.palette.values().any(|kind| kind.symbol.chars().count() > 1);
    let mut owners = HashMap::new();
    for (id, kind) in &rules.value.palette {
        let other = *owners.entry(kind.symbol.to_lowercase()).or_insert(id);
        if other != id {
            reader.report(
                rules.at(&["palette", id, "symbol"]),
                format!("`{}` has this symbol too, and letter case does not count", quote(other)),
            );
        } else if kind.symbol == " " {
            let is_taken = |symbol: &str| rules.value.palette.values().any(|kind| kind.symbol == symbol);
            if is_spaced || is_taken("-") && is_taken("_") {
                let cause =
                    "a space can be a symbol only if all are one character, and `-` or `_` is free to stand for it";
                reader.report(rules.at(&["palette", id, "symbol"]), cause);
            }
        } else if !(1..=3).contains(&kind.symbol.chars().count())
            || kind.symbol.contains(|c: char| c.is_whitespace() || "\"\\…".contains(c))
        {
            reader.report(
                rules.at(&["palette", id, "symbol"]),
                "a symbol is one to three characters, with no space, quote or backslash; or it is one space",
            );
        }
    }
}

/// Has the reader take each level of the folder's packs for a file of its own, and gives their ids in order.
fn read_packs(reader: &mut Reader, folder: &str, rules: Option<&RulesFile>) -> Vec<String> {
    let prefix = format!("{folder}/");
    let mut ids = IndexSet::new();
    let files = reader.other_files.range(prefix.clone()..).take_while(|(path, _)| path.starts_with(&prefix));
    for (path, file) in files.map(|(path, file)| (path.clone(), file.clone())).collect::<Vec<_>>() {
        let Some((name, ending)) = path[prefix.len()..].rsplit_once('.') else { continue };
        if name.contains('/') || !ENDINGS.contains(&ending.to_lowercase().as_str()) || is_about_the_mod(name) {
            continue;
        }
        reader.asked.insert(path.clone());
        let Some(rules) = rules.filter(|rules| !rules.palette.is_empty()) else { continue };
        let symbols: Vec<&str> = rules.palette.values().map(|kind| kind.symbol.as_str()).collect();
        let (levels, problems) = LevelPack { source: &file.source, name, shape: rules.grid, symbols: &symbols }.read();
        reader.problems.extend(problems);
        for (number, level) in (1..).zip(levels) {
            let id = format!("{name}-{number}");
            if !ids.insert(id.clone()) {
                let cause = format!("another pack is named `{}` too, so their levels' ids clash", quote(name));
                reader.problems.push(file.source.whole_file_problem(cause));
                break;
            }
            reader.lay_under(format!("{prefix}{id}.toml"), level);
        }
    }
    ids.into_iter().collect()
}
