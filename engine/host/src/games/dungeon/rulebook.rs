//! The dungeon's rules.toml, levels.toml, powers.toml, fortunes.toml and maps/.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cavein_rules::dungeon::{Drawing, Plan, Powers, Reach, Scoring};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::LAYOUT;
use super::rooms::{Density, read_rooms};
use crate::content::node::Node;
use crate::content::reader::{Document, Reader};
use crate::content::{CellName, Listing, Staging, Text};
use crate::files::Place;
use crate::games::mechanics::{Declared, PowerTable, Words};
use crate::kind::{Loading, Staged};
use crate::problem::{quote, unknown};
use crate::script::Script;
use cavein_rules::mechanics::Mechanics;

const DEEPEST: u32 = 999;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct RulesFile {
    /// Deal again until a route without powers is found. False deals once, unchecked.
    pub(super) winnable_deals: bool,
    /// False shows every room from the start.
    pub(super) fog: Option<bool>,
    /// Each room that Tarumod has stood in shows how far it is from the nearest cookie.
    #[serde(default)]
    pub(super) nose: bool,
    /// The time for each move in Expert mode.
    #[schemars(range(min = 0.1, max = 3600))]
    pub(super) expert_seconds: f32,
    /// The change of score for each deed.
    pub(super) scoring: Scoring,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct LevelsFile {
    /// The levels, numbered from 1 with no gaps. A figure left out is that of the level before.
    levels: IndexMap<String, LevelTable>,
}

#[derive(Clone, Default, Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
struct LevelTable {
    /// Its width in rooms.
    #[schemars(range(min = 1, max = 64))]
    columns: Option<u8>,
    /// Its height in rooms.
    #[schemars(range(min = 1, max = 64))]
    rows: Option<u8>,
    /// How many cookies it holds.
    #[schemars(range(min = 1, max = 64))]
    cookies: Option<u8>,
    /// The fraction of its rooms that are beams.
    #[schemars(range(min = 0, max = 1))]
    beams: Option<f64>,
    /// The id of a drawn map to play instead of a random deal.
    map: Option<String>,
    /// Its name in play.
    name: Option<Text>,
    #[serde(flatten)]
    staging: Staging,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct PowersFile {
    /// The powers gained on entering each level. They last until a deeper level changes them.
    #[serde(default)]
    levels: IndexMap<String, Gain>,
    /// Added powers, by id. Each one's hooks are in scripts/GAME/powers/ID.lua.
    #[serde(default)]
    powers: IndexMap<String, PowerTable>,
}

#[derive(Clone, Copy, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Gain {
    /// Where Elgaé can teleport.
    teleport: Option<Reach>,
    /// Where Tarumod can jump.
    jump: Option<Reach>,
}

impl Gain {
    pub(super) fn over(self, before: Powers) -> Powers {
        Powers { teleport: self.teleport.unwrap_or(before.teleport), jump: self.jump.unwrap_or(before.jump) }
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct FortunesFile {
    /// What the cookies say, by id.
    fortunes: IndexMap<String, Text>,
}

#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub(super) struct MapFile {
    /// The rooms, a row a line: N NE SE S SW NW a key, ? a random key, * a cookie, # a beam, . no room.
    map: String,
    /// Elgaé's first room.
    elgae: CellName,
    /// Tarumod's first room.
    tarumod: CellName,
    /// Its name in menus; its id if left out.
    name: Option<Text>,
    /// Its place in the ladder of a campaign that has no levels.toml.
    rank: Option<u16>,
    /// What it has in place of its level's powers.
    powers: Option<Gain>,
    /// Keeps it out of the menus.
    #[serde(default)]
    hidden: bool,
    /// The fewest moves that win it.
    par: Option<u16>,
    #[serde(flatten)]
    staging: Staging,
}

pub(super) struct MapEntry {
    pub(super) staged: Staged,
    pub(super) listing: Listing,
    pub(super) drawing: Drawing,
    pub(super) gain: Gain,
    pub(super) place: Place,
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub(super) struct Figures {
    pub(super) columns: u8,
    pub(super) rows: u8,
    pub(super) cookies: u8,
    pub(super) beams: f64,
}

/// Where a level's rooms come from.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Rooms {
    Dealt(#[serde(skip)] Figures, Plan),
    Drawn(Drawing),
}

pub(super) struct LevelEntry {
    /// The id of its drawn map.
    pub(super) map: Option<String>,
    pub(super) name: Option<Text>,
    pub(super) staged: Staged,
    pub(super) rooms: Rooms,
    pub(super) powers: Powers,
    pub(super) place: Place,
}

pub(crate) struct Rulebook {
    pub(super) rules: RulesFile,
    pub(super) levels: Vec<LevelEntry>,
    pub(super) maps: IndexMap<String, MapEntry>,
    /// It is a ladder of single maps, and its one level is the first of them.
    pub(super) is_ladder: bool,
    pub(super) fortunes: Vec<Text>,
    pub(super) layout_script: Option<Arc<Script>>,
    /// Where the maps are, within a mod.
    pub(super) folder: String,
    pub(super) mechanics: Arc<Mechanics>,
    pub(super) words: Words,
    pub(super) densities: Vec<Density>,
}

impl Rulebook {
    pub(super) fn from_files(loading: &mut Loading) -> Option<Self> {
        let layout_script = loading.script(&loading.script_path("layout.lua"), &LAYOUT).map(Arc::new);
        let [rules, fortunes, powers, levels, folder] =
            ["rules.toml", "fortunes.toml", "powers.toml", "levels.toml", "maps"].map(|name| loading.path(name));
        let mut declared = Declared::new(&super::DIALECT);
        let densities = read_rooms(&mut declared, loading);
        let powers = loading.reader.required::<PowersFile>(&powers);
        if let Some(file) = &powers {
            for (id, table) in &file.value.powers {
                declared.add_power(id, table, file.node.nearest(&["powers", id]), loading);
            }
        }
        let (mechanics, words) = declared.finish(loading)?;
        let reader = &mut *loading.reader;
        let rules = reader.required::<RulesFile>(&rules);
        let fortunes = reader.required::<FortunesFile>(&fortunes);
        let gains = powers.map(|file| numbered(file.value.levels, file.node.nearest(&["levels"]), reader));
        let maps = read_maps(&folder, &mechanics, reader);
        let gains = gains.unwrap_or_default();
        let ranked = maps.iter().filter(|(_, map)| map.listing.rank.is_some());
        let first =
            ranked.min_by_key(|(_, map)| (map.listing.hidden, map.listing.rank)).filter(|_| !reader.has(&levels));
        let is_ladder = first.is_some();
        let levels = match first {
            Some((id, map)) => {
                reader.asked.insert(levels);
                vec![LevelEntry {
                    map: Some(id.clone()),
                    name: None,
                    staged: map.staged.clone(),
                    rooms: Rooms::Drawn(map.drawing.clone()),
                    powers: gains.get(&1).copied().unwrap_or_default().over(Powers::default()),
                    place: map.place.clone(),
                }]
            }
            None => read_levels(reader.required::<LevelsFile>(&levels)?, &gains, &maps, &reader.ids(&folder), reader),
        };
        if levels.is_empty() {
            return None;
        }
        let fortunes = fortunes?.value.fortunes.into_values().collect();
        Some(Self {
            rules: rules?.value,
            levels,
            maps,
            is_ladder,
            fortunes,
            layout_script,
            folder,
            mechanics,
            words,
            densities,
        })
    }
}

fn read_maps(folder: &str, mechanics: &Mechanics, reader: &mut Reader) -> IndexMap<String, MapEntry> {
    let mut maps = IndexMap::new();
    for (id, document) in reader.folder::<MapFile>(folder) {
        let file = &document.value;
        match Drawing::with_kinds(&file.map, file.elgae.0, file.tarumod.0, &mechanics.cells) {
            Err(error) => reader.problems.push(document.map_problem(&error)),
            Ok(drawing) => {
                let listing = Listing::new(&id, file.name.as_ref(), file.rank, file.hidden, file.par);
                let staged = Staged { staging: file.staging.clone(), node: document.node.clone() };
                maps.insert(
                    id,
                    MapEntry {
                        staged,
                        listing,
                        drawing,
                        gain: file.powers.unwrap_or_default(),
                        place: document.at(&["map"]).clone(),
                    },
                );
            }
        }
    }
    maps
}

/// The values of the table at `node`, in the order of the levels' numbers that are their keys.
pub(super) fn numbered<T>(tables: IndexMap<String, T>, node: &Node, reader: &mut Reader) -> BTreeMap<u32, T> {
    let number =
        |key: &str| key.parse().ok().filter(|number: &u32| (1..=DEEPEST).contains(number) && number.to_string() == key);
    for key in tables.keys().filter(|key| number(key).is_none()) {
        reader.report(
            &node.nearest(&[key]).place,
            format!("`{}` is not a level's number, from 1 to {DEEPEST}", quote(key)),
        );
    }
    tables.into_iter().filter_map(|(key, table)| Some((number(&key)?, table))).collect()
}

fn read_levels(
    file: Document<LevelsFile>,
    gains: &BTreeMap<u32, Gain>,
    maps: &IndexMap<String, MapEntry>,
    map_ids: &BTreeSet<String>,
    reader: &mut Reader,
) -> Vec<LevelEntry> {
    let tables = numbered(file.value.levels, file.node.nearest(&["levels"]), reader);
    if tables.is_empty() {
        reader.report(&file.node.place, "there must be a [levels.1]");
    }
    let is_written = |key: &str, down_to: u32| {
        (1..=down_to).any(|number| file.node.nearest(&["levels", &number.to_string()]).get(key).is_some())
    };
    let mut levels = Vec::new();
    let mut above = LevelTable::default();
    let mut powers = Powers::default();
    let mut previous = 0;
    for (number, table) in tables {
        let node = file.node.nearest(&["levels", &number.to_string()]);
        if std::mem::replace(&mut previous, number) != number - 1 {
            reader.report(node.blame(), format!("there is a level {number}, but no level {}", number - 1));
        }
        if let Some(gain) = gains.get(&number) {
            powers = gain.over(powers);
        }
        above = LevelTable {
            columns: table.columns.or(above.columns),
            rows: table.rows.or(above.rows),
            cookies: table.cookies.or(above.cookies),
            beams: table.beams.or(above.beams),
            map: table.map,
            name: table.name,
            staging: table.staging,
        };
        let rooms = match &above {
            LevelTable { map: Some(id), .. } => match maps.get(id) {
                Some(map) => Ok(Rooms::Drawn(map.drawing.clone())),
                None if map_ids.contains(id) => continue,
                None => Err(unknown("map", id, map_ids)),
            },
            &LevelTable { columns: Some(columns), rows: Some(rows), cookies: Some(cookies), beams, .. } => {
                let figures = Figures { columns, rows, cookies, beams: beams.unwrap_or(0.0) };
                Plan::new(columns, rows, cookies.into(), figures.beams).map(|plan| Rooms::Dealt(figures, plan))
            }
            // A figure that was written, but refused, has been reported already.
            _ if ["columns", "rows", "cookies"].iter().all(|key| is_written(key, number)) => continue,
            _ => Err("it needs `columns`, `rows` and `cookies`, or a `map`".into()),
        };
        match rooms {
            Ok(rooms) => {
                let staged = Staged { staging: above.staging.clone(), node: Arc::new(node.clone()) };
                levels.push(LevelEntry {
                    rooms,
                    powers,
                    map: above.map.clone(),
                    name: above.name.clone(),
                    staged,
                    place: node.blame().clone(),
                });
            }
            Err(cause) => reader.report(node.blame(), format!("level {number}: {cause}")),
        }
    }
    levels
}
