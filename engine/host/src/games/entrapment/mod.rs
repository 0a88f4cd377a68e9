//! Entrapment, as a kind of game.

mod rulebook;

use std::sync::Arc;

use cavein_rules::entrapment::{CUES, Entrapment, Facts, SYMBOLS, Setup};
use cavein_rules::{Position, Seed, Shape};
use indexmap::IndexMap;
pub(super) use rulebook::Rulebook;
use rulebook::{BoardFile, RulesFile};

use crate::Progress;
use crate::content::Look;
use crate::content::dialogue::Vocabulary;
use crate::content::reader::schema_of;
use crate::kind::{
    Brush, Earlier, Features, FileSchema, Kind, Ladder, Layout, Loading, Mode, Options, Palette, Sketch, Tunables,
    Unplayable,
};
use crate::problem::unknown;
use crate::script::Console;

impl Kind for Rulebook {
    /// Only a daily board is left to chance, and that is part of its rules.
    type Plan = Setup;
    type Setup = Setup;

    const ID: &str = "entrapment";
    const GAME: Option<&str> = Some("entrapment");
    const LAYOUTS: &str = "boards";
    const CUES: &[&str] = CUES;

    fn schemas() -> Vec<FileSchema> {
        vec![
            FileSchema::of::<RulesFile>("entrapment-rules", "content/entrapment/rules.toml"),
            FileSchema::of::<BoardFile>("entrapment-board", "content/entrapment/boards/*.toml"),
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
            let sketch = Sketch::of(board.setup.board.map());
            layouts.insert(
                id.clone(),
                Layout { listing: board.listing.clone(), sketch, place: board.place.clone(), level: 1, solution: None },
            );
        }
        let [square, hole] = SYMBOLS;
        let brushes = vec![
            Brush::new("bench.brush.square", square, Some("entrapment/ice"), None),
            Brush::new("bench.brush.hole", hole, None, None),
        ];
        let palette =
            Palette { shape: Shape::Square, brushes, blank: 0, starts: Vec::new(), folder: self.folder.clone() };
        Features {
            modes: &[Mode::AgainstComputer],
            has_daily: true,
            ladder: Ladder { title: "title.ladder", stands_apart: true },
            palette: Some(Arc::new(palette)),
            layouts,
            usual_layout: Some(self.rules.board.clone()),
            tunables: vec![Tunables { file: "rules.toml", table: None, schema: schema_of::<RulesFile>() }],
            ..Features::default()
        }
    }

    fn plan(&self, options: &Options, _mode: Mode) -> Result<Setup, Unplayable> {
        let id = options.layout.as_ref().unwrap_or(&self.rules.board);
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
        while earlier_boards.last() == Some(&plan.board) {
            earlier_boards.pop();
        }
        Ok(Setup { earlier_boards, ..plan.clone() })
    }

    fn start(setup: &Arc<Setup>, _seed: Seed, _console: Option<&Console>) -> Result<Position, Unplayable> {
        Ok(Arc::new(Entrapment::new(setup.clone())))
    }

    fn sketch(setup: &Setup, round: u32) -> Sketch {
        Sketch::of(setup.board_of(round).map())
    }
}
