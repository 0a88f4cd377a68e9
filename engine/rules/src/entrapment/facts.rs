//! What Entrapment's dialogue can react to.

use schemars::JsonSchema;
use serde::Serialize;

use super::Entrapment;
use crate::Cell;

/// The triggers that the rules give. The first opens the game.
pub const CUES: &[&str] =
    &["challenge", "placing", "move", "pass", "pit", "trapped", "round_won", "round_lost", "match_won", "match_lost"];

#[derive(Serialize, JsonSchema)]
pub struct Facts {
    /// The round, from 1.
    #[schemars(range(min = 1))]
    round: u32,
    /// Rounds that the player has won.
    wins: u32,
    /// Rounds that the player has lost.
    losses: u32,
    /// Rounds that win the match.
    wins_needed: u32,
    /// Leaps made in this round.
    moves: usize,
    /// Leaps still needed to win it.
    moves_left: usize,
    /// Squares visited, the current one included, over all squares.
    #[schemars(range(min = 0, max = 1))]
    progress: f64,
    /// Safe leaps from here.
    exits: usize,
    /// Squares on the board.
    squares: usize,
    /// The Wizard's square.
    square: String,
    /// The square that he last left.
    from: String,
    /// His first square in this round.
    start: String,
    /// The opponent's square.
    opponent_square: String,
    /// The Wizard is in a corner.
    corner: bool,
    /// He is on the rim, but not in a corner.
    edge: bool,
    /// He is off the rim.
    centre: bool,
    /// The opponent stands next to him.
    beside: bool,
    /// The opponent may block.
    may_block: bool,
}

impl Facts {
    pub(super) fn of(game: &Entrapment) -> Self {
        let (board, wizard) = (game.board(), game.wizard());
        let name = |cell: Option<Cell>| cell.map(String::from).unwrap_or_default();
        let rims = wizard.map(|cell| {
            let on_rim = |place: u8, size: u8| usize::from(place == 0 || place == size - 1);
            on_rim(cell.column, board.grid.columns) + on_rim(cell.row, board.grid.rows)
        });
        let squares = board.squares.len();
        let apart = wizard.zip(game.opponent).map(|(a, b)| a.column.abs_diff(b.column).max(a.row.abs_diff(b.row)));
        Self {
            round: game.round,
            wins: game.wins(),
            losses: game.losses(),
            wins_needed: game.setup.wins_needed,
            moves: game.trail.backwards().count().saturating_sub(1),
            moves_left: game.leaps_needed(),
            progress: (squares - game.unvisited.len()) as f64 / squares as f64,
            exits: game.safe_squares().len(),
            squares,
            square: name(wizard),
            from: name(game.trail.backwards().nth(1).copied()),
            start: name(game.trail.backwards().last().copied()),
            opponent_square: name(game.opponent),
            corner: rims == Some(2),
            edge: rims == Some(1),
            centre: rims == Some(0),
            beside: apart == Some(1),
            may_block: board.rules.may_block,
        }
    }
}
