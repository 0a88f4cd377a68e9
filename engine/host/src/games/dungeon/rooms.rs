//! rooms.toml: the kinds of room that a mod adds, and how thickly each is dealt.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::rulebook::{Figures, numbered};
use crate::games::mechanics::{CellTable, Declared};
use crate::kind::Loading;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct RoomsFile {
    /// The added kinds of room, by id. Each one's hooks are in scripts/GAME/rooms/ID.lua.
    #[serde(default)]
    rooms: IndexMap<String, RoomTable>,
}

#[derive(Deserialize, JsonSchema)]
#[schemars(deny_unknown_fields)]
struct RoomTable {
    #[serde(flatten)]
    cell: CellTable,
    /// It holds a key, as ordinary rooms do; true if left out.
    key: Option<bool>,
    /// It shows through the fog, as beams do.
    #[serde(default)]
    landmark: bool,
    /// The fraction of a dealt level's rooms that are of this kind, by level. Each lasts until a deeper one.
    #[serde(default)]
    density: IndexMap<String, Fraction>,
    /// It is dealt in groups of this many, such as 2 for pairs, and at least one group wherever it has a density.
    #[schemars(range(min = 1, max = 64))]
    group: Option<usize>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
struct Fraction(#[schemars(range(min = 0, max = 1))] f64);

pub(super) struct Density {
    kind: String,
    by_level: BTreeMap<u32, Fraction>,
    group: usize,
}

/// How many rooms of a kind one level is dealt.
#[derive(Clone, PartialEq, Serialize)]
pub(super) struct Scatter {
    pub(super) kind: String,
    pub(super) count: usize,
    pub(super) group: usize,
}

impl Density {
    pub(super) fn on_level(&self, number: u32, figures: &Figures) -> Option<Scatter> {
        let (_, &Fraction(fraction)) =
            self.by_level.range(..=number).next_back().filter(|(_, fraction)| fraction.0 > 0.0)?;
        let rooms = f64::from(figures.columns) * f64::from(figures.rows);
        let groups = ((fraction * rooms / self.group as f64).round() as usize).max(1);
        Some(Scatter { kind: self.kind.clone(), count: groups * self.group, group: self.group })
    }
}

pub(super) fn read_rooms(declared: &mut Declared, loading: &mut Loading) -> Vec<Density> {
    let Some(file) = declared.read_file::<RoomsFile>(loading) else { return Vec::new() };
    let mut densities = Vec::new();
    for (id, table) in file.value.rooms {
        let node = file.node.nearest(&["rooms", &id]);
        let Some(kind) = declared.add_cell(&id, &table.cell, node, loading) else { continue };
        kind.has_key = table.key.unwrap_or(true);
        kind.is_landmark = table.landmark;
        let by_level = numbered(table.density, node.nearest(&["density"]), loading.reader);
        densities.push(Density { kind: id, by_level, group: table.group.unwrap_or(1) });
    }
    densities
}
