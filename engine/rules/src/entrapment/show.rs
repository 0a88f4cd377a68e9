//! An Entrapment position as a view, a preview and JSON.

use serde_json::{Value, json};

use super::Entrapment;
use super::position::{Ending, OPPONENT, Phase, WIZARD};
use crate::view::{Action, Piece, Preview, Tally, Target, Tile, View};
use crate::{Cell, Game, Message, Status, Turn};

impl Entrapment {
    pub(super) fn leaps_needed(&self) -> usize {
        self.unvisited.len().saturating_sub(if self.wizard().is_some() { 1 } else { 2 })
    }
}

pub(super) fn view(game: &Entrapment) -> View {
    let grid = game.board().grid;
    let piece = |id: &'static str, art: &'static str, symbol: &'static str, cell: Option<Cell>| {
        cell.map(|cell| Piece { id: id.into(), cell, art: art.into(), symbol: symbol.into(), underfoot: None })
    };
    let standing = game.wizard().filter(|_| game.phase != Phase::Ended(Ending::Pit));
    let pieces =
        [piece(WIZARD, "entrapment/wizard", "W", standing), piece(OPPONENT, "entrapment/opponent", "M", game.opponent)];
    let mut targets = Vec::new();
    if game.phase == Phase::Wizard {
        targets.extend(game.safe_squares().into_iter().map(|cell| Target::new(cell, cell)));
        targets
            .extend(game.deadly_squares().into_iter().map(|cell| Target { deadly: true, ..Target::new(cell, cell) }));
    }
    let action = |id: &'static str, label: &'static str| Action {
        terms: None,
        hidden: false,
        id: id.into(),
        label: Message::new(label),
        cursor: None,
        refusal: None,
    };
    let actions = match game.phase {
        Phase::Ended(_) if game.turn() == Turn::Over => Vec::new(),
        Phase::Ended(_) => vec![action("next", "entrapment.action.next")],
        _ if game.can_pass() => vec![action("pass", "entrapment.action.pass")],
        _ => Vec::new(),
    };
    let out_of = |count: u32| format!("{count} / {}", game.setup.wins_needed);
    let mut tally = vec![Tally::new(Message::new("entrapment.tally.leaps"), game.leaps_needed(), "entrapment/square")];
    if game.setup.wins_needed > 1 {
        tally.push(Tally::new(Message::new("entrapment.tally.wins"), out_of(game.wins()), "entrapment/round-won"));
        tally.push(Tally::new(Message::new("entrapment.tally.losses"), out_of(game.losses()), "entrapment/round-lost"));
    }
    let prompt = Message::new(prompt(game))
        .with("round", game.round)
        .with("wins_needed", game.setup.wins_needed)
        .with("pit", u32::from(game.phase == Phase::Ended(Ending::Pit)));
    View {
        grid,
        tiles: grid.cells().map(|cell| tile(game, cell)).collect(),
        pieces: pieces.into_iter().flatten().collect(),
        labels: Vec::new(),
        dimmed: Vec::new(),
        targets,
        actions,
        tally,
        prompt,
        stage: game.round,
    }
}

fn tile(game: &Entrapment, cell: Cell) -> Tile {
    if !game.board().has_square(cell) {
        return Tile { symbol: "#".into(), ..Tile::default() };
    }
    let (ground, symbol) = match (game.is_pit(cell), (cell.column + cell.row) % 2) {
        (true, _) => ("entrapment/pit", "x"),
        (false, 0) => ("entrapment/ice", "."),
        (false, _) => ("entrapment/ice-dark", "."),
    };
    let cracking = game.wizard() == Some(cell) && !game.is_pit(cell);
    let marking = game.kind_at(cell).map(|kind| game.board().mechanics.marking(kind, game.state_at(cell)));
    let symbol = match (&marking, game.state_at(cell)) {
        (None, _) => symbol.into(),
        (Some(marking), 0) => marking.symbol.clone(),
        (Some(marking), state) => format!("{}{state}", marking.symbol).into(),
    };
    Tile { ground: Some(ground.into()), item: cracking.then(|| "entrapment/cracks".into()), symbol, marking }
}

fn prompt(game: &Entrapment) -> &'static str {
    match (game.match_status(), game.phase) {
        (Status::Won, _) => "entrapment.prompt.match_won",
        (Status::Lost, _) => "entrapment.prompt.match_lost",
        (_, Phase::Ended(Ending::Won)) => "entrapment.prompt.won",
        (_, Phase::Ended(Ending::Pit)) => "entrapment.prompt.pit",
        (_, Phase::Ended(Ending::Trapped)) => "entrapment.prompt.trapped",
        _ if game.wizard().is_none() => "entrapment.prompt.place",
        (_, Phase::Wizard) if game.safe_squares().is_empty() => "entrapment.prompt.pass",
        _ => "entrapment.prompt.leap",
    }
}

pub(super) fn preview(game: &Entrapment, to: Cell) -> Option<Preview> {
    if game.phase != Phase::Wizard || !game.safe_squares().contains(&to) {
        return None;
    }
    let after = game.try_leap(to).0.ok()?;
    let falls = game.wizard().filter(|&left| after.is_pit(left));
    let mut preview = Preview { lands: Some((WIZARD.into(), after.wizard()?)), falls, ..Preview::default() };
    // The opponent will have moved by then.
    preview.onward = Entrapment { opponent: None, ..after.clone() }.safe_squares();
    if let Some(cell) = after.opponent.filter(|_| after.opponent != game.opponent) {
        preview.carried.push((OPPONENT.into(), cell));
    }
    if !game.marks.is_empty() {
        let looks = |game: &Entrapment, cell: Cell| (game.is_pit(cell), game.kind_at(cell), game.state_at(cell));
        let cells = game.board().grid.cells();
        preview.changes =
            cells.filter(|&cell| Some(cell) != falls && looks(game, cell) != looks(&after, cell)).collect();
    }
    Some(preview)
}

pub(super) const FIELDS: &[&str] = &[
    "player",
    "opponent",
    "pits",
    "deadly",
    "holes",
    "path",
    "columns",
    "rows",
    "round",
    "wins",
    "losses",
    "wins_needed",
    "match",
    "rounds",
    "rules",
    "special",
];

pub(super) fn field(game: &Entrapment, name: &str) -> Value {
    let board = game.board();
    let squares =
        |wanted: &dyn Fn(Cell) -> bool| json!(board.grid.cells().filter(|&cell| wanted(cell)).collect::<Vec<_>>());
    match name {
        "player" => json!(game.wizard()),
        "opponent" => json!(game.opponent),
        "pits" => squares(&|cell| game.is_pit(cell)),
        "deadly" if game.status() == Status::Playing => json!(game.deadly_squares()),
        "deadly" => json!([]),
        "holes" => squares(&|cell| !board.has_square(cell)),
        "path" => json!(game.trail.in_order()),
        "columns" => json!(board.grid.columns),
        "rows" => json!(board.grid.rows),
        "round" => json!(game.round),
        "wins" => json!(game.wins()),
        "losses" => json!(game.losses()),
        "wins_needed" => json!(game.setup.wins_needed),
        "match" => json!(game.match_status()),
        "rounds" => game
            .ended_rounds
            .iter()
            .map(|(trail, ending)| json!({"path": trail.in_order(), "result": ending}))
            .collect(),
        "rules" => json!(board.rules),
        "special" => {
            let special = |(index, _)| {
                let cell = board.grid.cell(index);
                let id = &board.mechanics.cells[game.kind_at(cell)?].id;
                Some((cell.to_string(), json!({"kind": id, "state": game.state_at(cell)})))
            };
            Value::Object(game.marks.kinds().filter_map(special).collect())
        }
        _ => Value::Null,
    }
}
