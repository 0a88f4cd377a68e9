//! Entrapment's rules.toml and boards/.

use std::sync::Arc;

use cavein_rules::Seed;
use cavein_rules::entrapment::{Board, Rules, Setup};
use cavein_rules::map::MapError;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::content::{Listing, Text};
use crate::files::Place;
use crate::kind::Loading;
use crate::problem::unknown;

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct RulesFile {
    /// The id of the board played unless another is chosen.
    pub(super) board: String,
    /// The rounds that win a match.
    #[schemars(range(min = 1, max = 99))]
    wins_needed: u32,
    /// The Wizard's leaps, each as [columns to the right, rows down].
    #[schemars(length(min = 1, max = 64))]
    leaps: Vec<[i8; 2]>,
    /// The opponent may stand where the Wizard could leap.
    may_block: bool,
    /// The opponent must move whenever any square is free.
    must_move: bool,
    /// The Wizard may pass.
    may_pass: bool,
    /// The board dealt from the date.
    daily: Daily,
}

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct Daily {
    /// Its width.
    #[schemars(range(min = 2, max = 16))]
    columns: u8,
    /// Its height.
    #[schemars(range(min = 2, max = 16))]
    rows: u8,
    /// How many of its cells are squares. It has fewer if no route is found through so many.
    #[schemars(range(min = 2, max = 256))]
    squares: usize,
    /// The rounds that win it.
    #[schemars(range(min = 1, max = 99))]
    wins_needed: u32,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct BoardFile {
    /// The board, a row a line: `.` is a square and `#` a hole.
    map: String,
    /// Its name in menus; its id if left out.
    name: Option<Text>,
    /// Its place in the Gauntlet, if it belongs there.
    rank: Option<u16>,
    /// Keeps it out of the menus.
    #[serde(default)]
    hidden: bool,
    /// Overrides rules.toml for this board.
    #[schemars(range(min = 1, max = 99))]
    wins_needed: Option<u32>,
    /// Overrides rules.toml for this board.
    #[schemars(length(min = 1, max = 64))]
    leaps: Option<Vec<[i8; 2]>>,
    /// Overrides rules.toml for this board.
    may_block: Option<bool>,
    /// Overrides rules.toml for this board.
    must_move: Option<bool>,
    /// Overrides rules.toml for this board.
    may_pass: Option<bool>,
}

pub(super) struct BoardEntry {
    pub(super) listing: Listing,
    pub(super) setup: Setup,
    pub(super) place: Place,
}

pub(crate) struct Rulebook {
    pub(super) rules: RulesFile,
    pub(super) boards: IndexMap<String, BoardEntry>,
    /// Where the boards are, within a mod.
    pub(super) folder: String,
}

impl RulesFile {
    fn for_board(&self, file: Option<&BoardFile>) -> Rules {
        Rules {
            leaps: file.and_then(|file| file.leaps.clone()).unwrap_or_else(|| self.leaps.clone()),
            may_block: file.and_then(|file| file.may_block).unwrap_or(self.may_block),
            must_move: file.and_then(|file| file.must_move).unwrap_or(self.must_move),
            may_pass: file.and_then(|file| file.may_pass).unwrap_or(self.may_pass),
        }
    }
}

fn setup(board: Board, wins_needed: u32) -> Setup {
    Setup { wins_needed, board: Arc::new(board), earlier_boards: Vec::new() }
}

impl Rulebook {
    pub(super) fn from_files(loading: &mut Loading) -> Option<Self> {
        let folder = loading.path("boards");
        let rules_path = loading.path("rules.toml");
        let reader = &mut *loading.reader;
        let rules = reader.required::<RulesFile>(&rules_path);
        let mut boards = IndexMap::new();
        for (id, document) in reader.folder::<BoardFile>(&folder) {
            let file = &document.value;
            // The map can be checked even when rules.toml is at fault.
            let unknown_rules = Rules { leaps: Vec::new(), may_block: false, must_move: false, may_pass: false };
            match Board::new(&file.map, rules.as_ref().map_or(unknown_rules, |rules| rules.value.for_board(Some(file))))
            {
                Err(error) => reader.problems.push(document.map_problem(&error)),
                Ok(board) => {
                    let wins_needed =
                        file.wins_needed.or(rules.as_ref().map(|rules| rules.value.wins_needed)).unwrap_or(1);
                    let listing = Listing::new(&id, file.name.as_ref(), file.rank, file.hidden);
                    boards.insert(
                        id,
                        BoardEntry { listing, setup: setup(board, wins_needed), place: document.at(&["map"]).clone() },
                    );
                }
            }
        }
        let (rules, ids) = (rules?, reader.ids(&folder));
        if !ids.contains(&rules.value.board) {
            reader.report(rules.at(&["board"]), unknown("board", &rules.value.board, ids));
        }
        let Daily { columns, rows, squares, .. } = rules.value.daily;
        if squares > usize::from(columns) * usize::from(rows) {
            let cause = format!("a daily board of {columns} by {rows} cannot hold {squares} squares");
            reader.report(rules.node.nearest(&["daily"]).blame(), cause);
        }
        Some(Self { rules: rules.value, boards, folder })
    }

    /// `None` if the leaps fit nowhere on it.
    pub(super) fn daily(&self, seed: Seed) -> Option<Setup> {
        let Daily { columns, rows, squares, wins_needed } = self.rules.daily;
        Some(setup(
            Board::scattered(columns, rows, squares, self.rules.for_board(None), &mut seed.dice("daily", 0))?,
            wins_needed,
        ))
    }

    /// A map that is not saved yet, under the rules of the board that it will be saved as.
    pub(super) fn sketch(&self, id: Option<&str>, map: &str) -> Result<Setup, MapError> {
        let rules = id
            .and_then(|id| self.boards.get(id))
            .map_or_else(|| self.rules.for_board(None), |entry| entry.setup.board.rules().clone());
        Ok(setup(Board::new(map, rules)?, self.rules.wins_needed))
    }
}
