//! Entrapment, as a kind of game.

mod rulebook;

use std::any::Any;
use std::sync::Arc;

use cavein_rules::entrapment::{Board, CUES, Entrapment, Facts, GROUNDS, PIECES, SYMBOLS, Setup};
use cavein_rules::{Position, Seed, Shape};
use indexmap::IndexMap;
pub(super) use rulebook::Rulebook;
use rulebook::{BoardFile, RulesFile, SquaresFile};

use super::mechanics::{self, Dialect};
use crate::Progress;
use crate::content::Look;
use crate::content::dialogue::Vocabulary;
use crate::content::reader::schema_of;
use crate::kind::{
    Brush, Earlier, Features, FileSchema, Kind, Ladder, Layout, Loading, Mode, Options, Palette, Sketch, Terrain,
    Tunables, Unplayable,
};
use crate::problem::{Problem, unknown};
use crate::script::Console;

static DIALECT: Dialect = Dialect {
    cells: "squares",
    pieces: PIECES,
    grounds: &GROUNDS,
    effects: &["move", "swap", "set", "collapse", "restore", "keep"],
    // Text play prints a pit as x.
    symbols: &[SYMBOLS[0], SYMBOLS[1], "x"],
    longest_symbol: 1,
    reserved: &[CUES, &["place", "leap", "cave_in", "fall", "opponent_move", "round", "next"]],
};

impl Kind for Rulebook {
    /// Only a daily board is left to chance, and that is part of its rules.
    type Plan = Setup;
    type Setup = Setup;

    const ID: &str = "entrapment";
    const GAME: Option<&str> = Some("entrapment");
    const LAYOUTS: &str = "boards";
    const CUES: &[&str] = CUES;
    const CAMPAIGN: &[(&str, &str)] = &[
        ("boards/first.toml", include_str!("../../../templates/campaign/first.toml")),
        ("boards/second.toml", include_str!("../../../templates/campaign/second.toml")),
    ];

    fn schemas() -> Vec<FileSchema> {
        vec![
            FileSchema::of::<RulesFile>("entrapment-rules", "content/entrapment/rules.toml"),
            FileSchema::of::<BoardFile>("entrapment-board", "content/*/boards/*.toml"),
            FileSchema::of::<SquaresFile>("entrapment-squares", "content/*/squares.toml"),
        ]
    }

    fn read(loading: &mut Loading) -> Option<Self> {
        Self::from_files(loading)
    }

    fn vocabulary(_look: &Look) -> Vocabulary {
        Vocabulary::of::<Facts>(CUES)
    }

    fn features(&self) -> Features {
        let mut layouts = IndexMap::new();
        for (id, board) in &self.boards {
            let sketch = Sketch::of(board.setup.board_of(1).map());
            layouts.insert(
                id.clone(),
                Layout {
                    listing: board.listing.clone(),
                    sketch,
                    place: board.place.clone(),
                    level: 1,
                    staged: board.staged.clone(),
                    solution: None,
                },
            );
        }
        let [square, hole] = SYMBOLS;
        let mut brushes = vec![
            Brush::new("bench.brush.square", square, Some("entrapment/ice"), None),
            Brush::new("bench.brush.hole", hole, None, None),
        ];
        for kind in &self.mechanics.cells {
            brushes.push(Brush::of_kind(kind, &kind.symbol, "entrapment/ice", None));
        }
        let title = if self.is_campaign { "title.levels" } else { "title.ladder" };
        let terrain = Some(Terrain { floors: vec![0], solids: vec![1] });
        let palette = Palette {
            shape: Shape::Square,
            brushes,
            blank: 0,
            starts: Vec::new(),
            terrain,
            folder: self.folder.clone(),
        };
        let mut features = Features {
            modes: &[Mode::AgainstComputer],
            // A campaign's would be the same as its parent's.
            has_daily: !self.is_campaign,
            ladder: Ladder { title, stands_apart: !self.is_campaign, has_one_finale: true },
            palette: Some(Arc::new(palette)),
            layouts,
            usual_layout: Some(self.usual_board.clone()),
            tunables: vec![Tunables { file: "rules.toml", table: None, schema: schema_of::<RulesFile>() }],
            ..Features::default()
        };
        self.words.add_to(&mut features);
        features
    }

    fn plan(&self, options: &Options, _mode: Mode) -> Result<Setup, Unplayable> {
        let id = options.layout.as_ref().unwrap_or(&self.usual_board);
        if let Some(sketch) = &options.sketch {
            return Ok(self.sketch(Some(id), &sketch.map)?);
        }
        if options.daily.is_some() {
            return self.daily(options.seed).ok_or(Unplayable::Choice("no leap fits on the daily board".into()));
        }
        match self.boards.get(id) {
            Some(board) => Ok(board.setup.clone()),
            None => Err(Unplayable::Choice(unknown("board", id, self.boards.keys()))),
        }
    }

    fn deal(plan: &Setup, _seed: Seed, earlier: Option<Earlier<Self>>, _: &Progress) -> Result<Setup, Unplayable> {
        let Some(earlier) = earlier else { return Ok(plan.clone()) };
        let mut earlier_boards: Vec<_> =
            (1..earlier.stage).map(|round| earlier.setup.board_of(round).clone()).collect();
        earlier_boards.extend(plan.earlier_boards.iter().skip(earlier_boards.len()).cloned());
        while earlier_boards.last() == Some(&plan.board) {
            earlier_boards.pop();
        }
        Ok(Setup { earlier_boards, ..plan.clone() })
    }

    fn start(setup: &Arc<Setup>, _seed: Seed, console: Option<&Console>) -> Result<Position, Unplayable> {
        for board in setup.earlier_boards.iter().chain([&setup.board]) {
            mechanics::make_playable(board.mechanics(), &DIALECT, console)?;
        }
        Ok(Arc::new(Entrapment::new(setup.clone())))
    }

    fn for_another_thread(plan: &Setup) -> Result<Setup, Vec<Problem>> {
        let mechanics = mechanics::for_another_thread(plan.board.mechanics())?;
        let copy = |board: &Arc<Board>| Arc::new(board.with_mechanics(mechanics.clone()));
        Ok(Setup { board: copy(&plan.board), earlier_boards: plan.earlier_boards.iter().map(copy).collect(), ..*plan })
    }

    fn faults(position: &Position) -> Vec<Problem> {
        let game: Option<&Entrapment> = (&**position as &dyn Any).downcast_ref();
        game.map(|game| mechanics::faults(game.board().mechanics())).unwrap_or_default()
    }

    fn sketch(setup: &Setup, round: u32) -> Sketch {
        Sketch::of(setup.board_of(round).map())
    }
}
