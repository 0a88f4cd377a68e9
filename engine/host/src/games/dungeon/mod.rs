//! The dungeon, as a kind of game.

mod plan;
mod rooms;
mod rulebook;

use std::any::Any;
use std::sync::Arc;

use cavein_rules::dungeon::{CUES, Drawing, Dungeon, Facts, GROUNDS, PIECES, SYMBOLS, Setup, symbols};
use cavein_rules::{Cell, Direction, Move, Position, Seed, Shape};
use indexmap::IndexMap;
use plan::DungeonPlan;
pub(super) use plan::LAYOUT;
pub(super) use rulebook::Rulebook;
use rulebook::{FortunesFile, LevelsFile, MapFile, PowersFile, Rooms, RulesFile};

use super::mechanics::{self, Dialect};
use crate::Progress;
use crate::content::dialogue::Vocabulary;
use crate::content::reader::schema_of;
use crate::content::{ActionId, Command, Look};
use crate::kind::{
    Brush, Clock, Earlier, Features, FileSchema, Kind, Layout, Level, Loading, Mode, Numbering, Options, Palette,
    Sketch, Start, Terrain, Tunables, Unplayable,
};
use crate::problem::{Problem, unknown};
use crate::script::Console;

const TELEPORT: ActionId = ActionId("teleport");
const JUMP: ActionId = ActionId("jump");

#[allow(non_upper_case_globals, reason = "they are used as the other commands are")]
impl Command {
    pub const Teleport: Self = Self::Action(TELEPORT);
    pub const Jump: Self = Self::Action(JUMP);
}

const STARTS: [Start; 2] = [
    Start { key: "elgae", name: "bench.brush.elgae", art: "dungeon/elgae" },
    Start { key: "tarumod", name: "bench.brush.tarumod", art: "dungeon/tarumod" },
];

static DIALECT: Dialect = Dialect {
    cells: "rooms",
    pieces: PIECES,
    grounds: &GROUNDS,
    effects: &["move", "swap", "set", "collapse", "restore", "keep", "run", "collect", "score", "reveal"],
    // Text play prints a ruin as x, and an empty room as -.
    symbols: &["N", "NE", "SE", "S", "SW", "NW", "*", "#", ".", "?", "x", "-"],
    longest_symbol: 2,
    reserved: &[CUES, &["run", "collapse", "score", "n", "ne", "e", "se", "s", "sw", "w", "nw"]],
};

impl Kind for Rulebook {
    type Plan = DungeonPlan;
    type Setup = Setup;

    const ID: &str = "dungeon";
    const GAME: Option<&str> = Some("dungeon");
    const LAYOUTS: &str = "maps";
    const OWN_FILES: &[&str] = &["levels.toml"];
    const CAMPAIGN: &[(&str, &str)] = &[("levels.toml", include_str!("../../../templates/campaign/levels.toml"))];
    const CUES: &[&str] = CUES;
    const ACTIONS: &[ActionId] = &[TELEPORT, JUMP];

    fn schemas() -> Vec<FileSchema> {
        vec![
            FileSchema::of::<RulesFile>("dungeon-rules", "content/dungeon/rules.toml"),
            FileSchema::of::<LevelsFile>("dungeon-levels", "content/*/levels.toml"),
            FileSchema::of::<PowersFile>("dungeon-powers", "content/*/powers.toml"),
            FileSchema::of::<FortunesFile>("dungeon-fortunes", "content/*/fortunes.toml"),
            FileSchema::of::<MapFile>("dungeon-map", "content/*/maps/*.toml"),
            FileSchema::of::<rooms::RoomsFile>("dungeon-rooms", "content/*/rooms.toml"),
        ]
    }

    fn read(loading: &mut Loading) -> Option<Self> {
        Self::from_files(loading)
    }

    fn vocabulary(_look: &Look) -> Vocabulary {
        Vocabulary::of::<Facts>(CUES)
    }

    fn features(&self) -> Features {
        let palette = self.palette();
        let level = |level: &rulebook::LevelEntry| Level {
            layout: level.map.clone(),
            name: level.name.clone(),
            staged: level.staged.clone(),
        };
        let mut features = Features {
            numbered: self.levels.iter().map(level).collect(),
            numbering: Some(Numbering::Tables { file: "levels.toml", table: "levels", key: "map" }),
            modes: &[Mode::Solitaire, Mode::TwoPeople, Mode::AgainstComputer],
            levels: Some(self.levels.len() as u32),
            has_daily: true,
            directions: Direction::HEX.into(),
            has_fog: self.rules.fog != Some(false),
            has_checked_deals: self.rules.winnable_deals && !self.is_ladder,
            has_watch: true,
            fortunes: Some(self.fortunes.clone()),
            clock: Some(Clock {
                seconds: self.rules.expert_seconds,
                timeout: Move::new("timeout"),
                icon: "dungeon/hourglass",
            }),
            actions: Self::ACTIONS.into(),
            layouts: self.layouts(&palette),
            palette: Some(Arc::new(palette)),
            tunables: vec![
                Tunables { file: "levels.toml", table: None, schema: schema_of::<LevelsFile>() },
                Tunables { file: "rules.toml", table: None, schema: schema_of::<RulesFile>() },
                Tunables { file: "rooms.toml", table: None, schema: schema_of::<rooms::RoomsFile>() },
                Tunables { file: "powers.toml", table: Some("powers"), schema: schema_of::<PowersFile>() },
            ],
            ..Features::default()
        };
        if self.is_ladder {
            features = Features {
                numbered: Vec::new(),
                numbering: None,
                modes: &[Mode::Solitaire],
                levels: None,
                has_daily: false,
                has_high_scores: false,
                shows_seed: false,
                usual_layout: self.levels[0].map.clone(),
                ..features
            };
        }
        self.words.add_to(&mut features);
        features
    }

    fn plan(&self, options: &Options, mode: Mode) -> Result<DungeonPlan, Unplayable> {
        let drawn = match (&options.sketch, &options.layout) {
            (Some(sketch), _) => {
                let [elgae, tarumod] = STARTS.map(|Start { key, .. }| {
                    sketch
                        .starts
                        .get(key)
                        .copied()
                        .ok_or(Unplayable::Choice(format!("`{key}` has no room to start in")))
                });
                Some(Drawing::with_kinds(&sketch.map, elgae?, tarumod?, &self.mechanics.cells)?)
            }
            (None, Some(id)) => match self.maps.get(id) {
                Some(map) => Some(map.drawing.clone()),
                None => return Err(Unplayable::Choice(unknown("map", id, self.maps.keys()))),
            },
            (None, None) => None,
        };
        Ok(DungeonPlan::new(self, options, drawn, mode))
    }

    fn deal(
        plan: &DungeonPlan,
        seed: Seed,
        earlier: Option<Earlier<Self>>,
        progress: &Progress,
    ) -> Result<Setup, Unplayable> {
        let kept = |number: u32| {
            let earlier = earlier.as_ref()?;
            let is_kept =
                number < earlier.stage || earlier.plan.is_some_and(|before| plan.deals_the_same(before, number));
            earlier.setup.levels.iter().find(|level| is_kept && level.number == number).map(|level| &level.layout)
        };
        plan.deal(seed, kept, progress)
    }

    fn start(setup: &Arc<Setup>, _seed: Seed, console: Option<&Console>) -> Result<Position, Unplayable> {
        mechanics::make_playable(&setup.mechanics, &DIALECT, console)?;
        Ok(Arc::new(Dungeon::new(setup.clone()).ok_or(Unplayable::Choice("the dungeon has no levels".into()))?))
    }

    fn sketch(setup: &Setup, stage: u32) -> Sketch {
        let level = setup.levels.iter().find(|level| level.number == stage);
        level
            .map(|level| sketch(level.layout.map_with(&setup.mechanics.cells), level.layout.starts()))
            .unwrap_or_default()
    }

    fn faults(position: &Position) -> Vec<Problem> {
        let game: Option<&Dungeon> = (&**position as &dyn Any).downcast_ref();
        game.map(|game| mechanics::faults(game.mechanics())).unwrap_or_default()
    }

    fn try_out(&self) -> Vec<Problem> {
        self.undealable()
    }

    fn for_another_thread(plan: &DungeonPlan) -> Result<DungeonPlan, Vec<Problem>> {
        plan.for_another_thread()
    }

    fn start_level(plan: &DungeonPlan, index: usize, seed: Seed, score: i64) -> Result<Option<Position>, Unplayable> {
        if index >= plan.len() {
            return Ok(None);
        }
        let level = Dungeon::new(Arc::new(plan.deal_one(index, seed)?));
        Ok(level.map(|level| Arc::new(level.with_score(score)) as Position))
    }
}

fn sketch(map: String, starts: [Cell; 2]) -> Sketch {
    Sketch { map, starts: STARTS.iter().map(|start| start.key.to_owned()).zip(starts).collect() }
}

impl Rulebook {
    fn layouts(&self, palette: &Palette) -> IndexMap<String, Layout> {
        let mut layouts = IndexMap::new();
        for (id, map) in &self.maps {
            // A map among the levels has that level's powers to help it.
            let index = self
                .levels
                .iter()
                .position(|level| matches!(&level.rooms, Rooms::Drawn(drawn) if *drawn == map.drawing));
            let (text, starts) = map.drawing.clone().into();
            let layout = Layout {
                listing: map.listing.clone(),
                sketch: palette.tidied(sketch(text, starts)),
                place: map.place.clone(),
                level: index.unwrap_or(0) as u32 + 1,
                solution: None,
                staged: map.staged.clone(),
            };
            layouts.insert(id.clone(), layout);
        }
        layouts
    }

    fn palette(&self) -> Palette {
        let room = Some("dungeon/room");
        let brushes = SYMBOLS.map(|symbol| match symbol {
            "*" => Brush::new("bench.brush.cookie", symbol, room, Some("dungeon/cookie")),
            "#" => Brush::new("bench.brush.beam", symbol, Some("dungeon/beam"), None),
            "." => Brush::new("bench.brush.no_room", symbol, None, None),
            "?" => Brush::new("bench.brush.random", symbol, Some("dungeon/fog"), None),
            _ => {
                let way = symbol.to_lowercase();
                Brush::new(&format!("dungeon.key.{way}"), symbol, room, Some(&format!("dungeon/key-{way}")))
            }
        });
        let mut brushes = Vec::from(brushes);
        for symbol in symbols(&self.mechanics.cells).split_off(SYMBOLS.len()) {
            let (own, key) = symbol.split_once(':').unwrap_or((&symbol, ""));
            let Some(kind) = self.mechanics.cells.iter().find(|kind| kind.symbol == own) else { continue };
            let key = (!key.is_empty()).then(|| format!("dungeon/key-{}", key.to_lowercase()));
            brushes.push(Brush::of_kind(kind, &symbol, "dungeon/room", key.as_deref()));
        }
        let mut terrain = Terrain::default();
        for (at, brush) in brushes.iter_mut().enumerate() {
            let (kind, key) = brush.tile.symbol.split_once(':').unwrap_or(("", &brush.tile.symbol));
            brush.facing =
                Direction::named(key).filter(|way| Direction::HEX.contains(way)).map(|way| (kind.into(), way));
            if kind.is_empty() && brush.facing.is_some() {
                terrain.floors.push(at);
            } else if ["#", "."].contains(&&*brush.tile.symbol) {
                terrain.solids.push(at);
            }
        }
        Palette {
            terrain: Some(terrain),
            shape: Shape::Hex,
            blank: SYMBOLS.len() - 1,
            brushes,
            starts: STARTS.into(),
            folder: self.folder.clone(),
        }
    }
}
