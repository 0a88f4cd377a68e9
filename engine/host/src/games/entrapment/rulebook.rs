//! Entrapment's rules.toml, squares.toml and boards/.

use std::sync::Arc;

use cavein_rules::Seed;
use cavein_rules::entrapment::{Board, Rules, Setup};
use cavein_rules::map::MapError;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::content::reader::Reader;
use crate::content::{Listing, Staging, Text};
use crate::files::Place;
use crate::games::mechanics::{CellTable, Declared, Words};
use crate::kind::{Loading, Staged};
use crate::problem::unknown;
use cavein_rules::mechanics::Mechanics;

#[derive(Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct RulesFile {
    /// The id of the board played unless another is chosen; the first by rank if left out.
    #[serde(rename = "board")]
    _board: Option<String>,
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
#[schemars(deny_unknown_fields)]
pub(super) struct BoardFile {
    /// The board, a row a line: `.` is a square, `#` a hole, and any other symbol a kind in squares.toml.
    map: String,
    /// Its name in menus; its id if left out.
    name: Option<Text>,
    /// Its place in the game's ladder of boards, if it belongs there.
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
    /// The ids of the boards of its second, third… rounds. The last serves for any later round.
    #[serde(default)]
    #[schemars(length(max = 200))]
    rounds: Vec<String>,
    /// The fewest moves that win it.
    par: Option<u16>,
    #[serde(flatten)]
    staging: Staging,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct SquaresFile {
    /// The added kinds of square, by id. Each one's hooks are in scripts/GAME/squares/ID.lua.
    #[serde(default)]
    squares: IndexMap<String, CellTable>,
}

pub(super) struct BoardEntry {
    pub(super) staged: Staged,
    pub(super) listing: Listing,
    pub(super) setup: Setup,
    pub(super) place: Place,
}

pub(crate) struct Rulebook {
    pub(super) rules: RulesFile,
    pub(super) boards: IndexMap<String, BoardEntry>,
    /// Where the boards are, within a mod.
    pub(super) folder: String,
    pub(super) usual_board: String,
    pub(super) mechanics: Arc<Mechanics>,
    pub(super) words: Words,
    pub(super) is_campaign: bool,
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

/// The maps are checked even when rules.toml is at fault.
fn read_boards(
    folder: &str,
    rules: Option<&RulesFile>,
    mechanics: &Arc<Mechanics>,
    reader: &mut Reader,
) -> IndexMap<String, BoardEntry> {
    let mut boards = IndexMap::new();
    let mut matches = Vec::new();
    for (id, document) in reader.folder::<BoardFile>(folder) {
        let file = &document.value;
        let unknown_rules = Rules { leaps: Vec::new(), may_block: false, must_move: false, may_pass: false };
        match Board::with_kinds(&file.map, rules.map_or(unknown_rules, |rules| rules.for_board(Some(file))), mechanics)
        {
            Err(error) => reader.problems.push(document.map_problem(&error)),
            Ok(board) => {
                let entry = BoardEntry {
                    listing: Listing::new(&id, file.name.as_ref(), file.rank, file.hidden, file.par),
                    setup: setup(board, file.wins_needed.or(rules.map(|rules| rules.wins_needed)).unwrap_or(1)),
                    place: document.at(&["map"]).clone(),
                    staged: Staged { staging: file.staging.clone(), node: document.node.clone() },
                };
                if !file.rounds.is_empty() {
                    matches.push((id.clone(), file.rounds.clone(), document.at(&["rounds"]).clone()));
                }
                boards.insert(id, entry);
            }
        }
    }
    let ids = reader.ids(folder);
    for (id, rounds, place) in matches {
        let mut played = vec![boards[&id].setup.board_of(1).clone()];
        for round in rounds {
            match boards.get(&round) {
                Some(board) => played.push(board.setup.board_of(1).clone()),
                // One that is at fault has been reported.
                None if ids.contains(&round) => {}
                None => reader.report(&place, unknown("board", &round, &ids)),
            }
        }
        if let Some(board) = played.pop() {
            boards[&id].setup = Setup { board, earlier_boards: played, ..boards[&id].setup };
        }
    }
    boards
}

impl Rulebook {
    pub(super) fn from_files(loading: &mut Loading) -> Option<Self> {
        let mut declared = Declared::new(&super::DIALECT);
        if let Some(file) = declared.read_file::<SquaresFile>(loading) {
            for (id, table) in &file.value.squares {
                declared.add_cell(id, table, file.node.nearest(&["squares", id]), loading);
            }
        }
        let (mechanics, words) = declared.finish(loading)?;
        let folder = loading.path("boards");
        let rules = loading.reader.required::<RulesFile>(&loading.path("rules.toml"));
        let boards = read_boards(&folder, rules.as_ref().map(|rules| &rules.value), &mechanics, loading.reader);
        let rules = rules?;
        let Daily { columns, rows, squares, .. } = rules.value.daily;
        if squares > usize::from(columns) * usize::from(rows) {
            let cause = format!("a daily board of {columns} by {rows} cannot hold {squares} squares");
            loading.reader.report(rules.node.nearest(&["daily"]).blame(), cause);
        }
        let listings = boards.values().map(|board| &board.listing);
        let usual_board = loading.usual_layout(&rules, "board", &folder, listings)?;
        let is_campaign = !loading.ancestors.is_empty();
        Some(Self { rules: rules.value, boards, folder, usual_board, mechanics, words, is_campaign })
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
        let filed = id.and_then(|id| self.boards.get(id)).map(|entry| &entry.setup);
        let rules = filed.map_or_else(|| self.rules.for_board(None), |filed| filed.board_of(1).rules().clone());
        let wins_needed = filed.map_or(self.rules.wins_needed, |filed| filed.wins_needed);
        Ok(setup(Board::with_kinds(map, rules, &self.mechanics)?, wins_needed))
    }
}
