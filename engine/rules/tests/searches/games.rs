//! Seeded boards and levels, with added kinds whose hooks are in Rust.

use std::sync::Arc;

use cavein_rules::dungeon::{self, Dungeon, Level, Plan, Powers, Reach, Scoring};
use cavein_rules::entrapment::{self, Board, Entrapment, Rules};
use cavein_rules::mechanics::{self, Answer, Call, CellKind, Effect, Hook, Hooks, Mechanics, Owner, PowerKind};
use cavein_rules::{Dice, Direction, Message, Position, Seed};

pub(crate) const KNIGHT: [[i8; 2]; 8] = [[1, 2], [2, 1], [-1, 2], [-2, 1], [1, -2], [2, -1], [-1, -2], [-2, -1]];
pub(crate) const KING: [[i8; 2]; 8] = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [1, -1], [-1, 1], [-1, -1]];

/// Holds the first time that it is left.
const STURDY: Owner = Owner::Cell(0);
/// Brings down the cell to its south when it is entered.
const SHAKY: Owner = Owner::Cell(1);
/// Sends Tarumod south twice, for a cookie.
const DASH: Owner = Owner::Power(0);

struct Kinds;

impl Hooks for Kinds {
    fn has(&self, owner: Owner, hook: Hook) -> bool {
        matches!((owner, hook), (STURDY, Hook::Leave) | (SHAKY, Hook::Enter) | (DASH, Hook::Use))
    }

    fn call(&self, owner: Owner, _: Hook, call: &Call, board: Arc<dyn mechanics::Board>) -> Result<Answer, Message> {
        let effects = match (owner, call.cell) {
            (STURDY, Some(cell)) if call.state == 0 => {
                vec![Effect::Keep, Effect::Set { cell, kind: None, state: Some(1), key: None }]
            }
            (SHAKY, Some(cell)) => board.grid().step(cell, Direction::S).map(Effect::Collapse).into_iter().collect(),
            (DASH, _) => vec![Effect::Run(Direction::S); 2],
            _ => Vec::new(),
        };
        Ok(Answer { effects, ..Answer::default() })
    }

    fn endless(&self, _: Owner) -> Message {
        Message::new("endless")
    }

    fn take_cost(&self) -> u64 {
        0
    }
}

/// `dash_level` is the first that has the power.
fn mechanics(dash_level: u32) -> Arc<Mechanics> {
    let kind = |id: &str, symbol: &str| CellKind {
        id: id.into(),
        symbol: symbol.into(),
        art: Vec::new(),
        state: 0,
        has_key: true,
        is_landmark: false,
        script: None,
    };
    let dash = PowerKind { id: "dash".into(), art: None, level: dash_level, cookies: 1, points: 0, script: "".into() };
    Arc::new(Mechanics {
        cells: vec![kind("sturdy", "T"), kind("shaky", "K")],
        powers: vec![dash],
        hooks: (Arc::new(Kinds) as Arc<dyn Hooks>).into(),
        ..Mechanics::default()
    })
}

pub(crate) fn rules(leaps: &[[i8; 2]]) -> Rules {
    Rules { leaps: leaps.into(), may_block: false, must_move: false, may_pass: false }
}

/// A map whose squares are drawn from `symbols`.
pub(crate) fn map(columns: usize, rows: usize, symbols: &str, dice: &mut Dice) -> String {
    let symbols: Vec<char> = symbols.chars().collect();
    let mut row = || (0..columns).map(|_| symbols[dice.below(symbols.len())]).collect::<String>() + "\n";
    (0..rows).map(|_| row()).collect()
}

pub(crate) fn round(map: &str, rules: Rules) -> Option<Position> {
    let board = Arc::new(Board::with_kinds(map, rules, &mechanics(1)).ok()?);
    Some(Arc::new(Entrapment::new(Arc::new(entrapment::Setup { wins_needed: 1, board, earlier_boards: Vec::new() }))))
}

/// What a level has besides its plan.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Extras {
    pub(crate) powers: Powers,
    /// Of each added kind.
    pub(crate) added_rooms: usize,
    pub(crate) has_dash: bool,
    pub(crate) two_players: bool,
    pub(crate) rival: bool,
}

pub(crate) const REACHES: [Reach; 4] = [Reach::None, Reach::Seen, Reach::Anywhere, Reach::Chosen];

pub(crate) fn level(plan: Plan, extras: Extras, seed: u64) -> Position {
    let mut dice = Seed(seed).dice("level", 0);
    let mut layout = plan.lay_out(&mut dice);
    for kind in ["sturdy", "shaky"] {
        layout.scatter(kind, extras.added_rooms, 1, &mut dice);
    }
    let setup = dungeon::Setup {
        two_players: extras.two_players,
        rival: extras.rival,
        senses: Default::default(),
        depth: 1,
        scoring: Scoring { run: 1, blocked: -1, cookie: 10, teleport: -10, teleport_needs: 10, ..Scoring::default() },
        levels: vec![Arc::new(Level { number: 1, powers: extras.powers, layout })],
        mechanics: mechanics(if extras.has_dash { 1 } else { 2 }),
    };
    Arc::new(Dungeon::new(Arc::new(setup)).unwrap())
}
