//! A view as text.

use cavein_host::content::Strings;
use cavein_rules::view::View;
use cavein_rules::{Cell, Message, Shape};

pub(super) fn tally(view: &View, strings: &Strings) -> String {
    let figures: Vec<String> = view
        .tally
        .iter()
        .map(|figure| format!("{}: {}", strings.say(&figure.label), strings.value(&figure.value)))
        .collect();
    figures.join("   ")
}

/// A line for each symbol on the board that a mod has added.
pub(super) fn legend(view: &View, strings: &Strings) -> Vec<Message> {
    let mut legend = Vec::new();
    for tile in &view.tiles {
        let Some(marking) = &tile.marking else { continue };
        let line = Message::new("text.legend")
            .with("symbol", &*marking.symbol)
            .with("help", strings.say(&Message::new(marking.help.clone())));
        if !legend.contains(&line) {
            legend.push(line);
        }
    }
    legend
}

/// Pieces are in brackets. On a hex board each row takes two lines, so that the lower columns sit lower.
pub(super) fn board(view: &View) -> String {
    let grid = view.grid;
    let mut symbols: Vec<String> = view.tiles.iter().map(|tile| tile.symbol.to_string()).collect();
    for piece in &view.pieces {
        symbols[grid.index(piece.cell)] = format!("[{}]", piece.symbol);
    }
    for (cell, label) in &view.labels {
        symbols[grid.index(*cell)] += label;
    }
    let width = if grid.shape == Shape::Hex { 4 } else { 3 }
        .max(symbols.iter().map(|symbol| symbol.chars().count()).max().unwrap_or(0));
    let line = |label: String, text: &dyn Fn(u8) -> String| {
        let cells: String = (0..grid.columns).map(|column| format!("{:^width$}", text(column))).collect();
        format!("{label:>2} {cells}").trim_end().to_owned() + "\n"
    };
    let mut text = line(String::new(), &|column| Cell { column, row: 0 }.column_name());
    let halves = if grid.shape == Shape::Hex { 2 } else { 1 };
    for (row, half) in (0..grid.rows).flat_map(|row| (0..halves).map(move |half| (row, half))) {
        let symbol = |column: u8| {
            if column % halves == half { symbols[grid.index(Cell { column, row })].clone() } else { String::new() }
        };
        text += &line(if half == 0 { (row + 1).to_string() } else { String::new() }, &symbol);
    }
    text
}
