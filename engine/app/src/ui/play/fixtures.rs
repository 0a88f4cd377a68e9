//! Small views for tests.

use cavein_rules::view::{Piece, Tile, View};
use cavein_rules::{Cell, Grid, Message, Shape};

pub(super) fn cell(name: &str) -> Cell {
    name.parse().unwrap()
}

/// Four cells each way, with pieces by id and cell, and no moves.
pub(super) fn board(pieces: &[(&'static str, &str)]) -> View {
    let piece = |&(id, at): &(&'static str, &str)| Piece {
        id: id.into(),
        cell: cell(at),
        art: id.into(),
        symbol: id.into(),
        underfoot: None,
    };
    View {
        grid: Grid { shape: Shape::Square, columns: 4, rows: 4 },
        tiles: vec![Tile::default(); 16],
        pieces: pieces.iter().map(piece).collect(),
        labels: Vec::new(),
        dimmed: Vec::new(),
        targets: Vec::new(),
        actions: Vec::new(),
        tally: Vec::new(),
        prompt: Message::new("prompt"),
        stage: 1,
    }
}
