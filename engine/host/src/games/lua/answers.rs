//! Reading what a game's `moves` and `play` hooks return.

use cavein_rules::{Cell, Direction, Event, Grid, Move, Name};

use crate::problem::quote;
use crate::script::Data;

/// Words that text play keeps for itself.
pub(super) const RESERVED: [&str; 10] =
    ["state", "undo", "redo", "hint", "save", "replay", "look", "restore", "help", "quit"];

const LONGEST_MOVE: usize = 100;
const MOST_EVENTS: usize = 5_000;

/// A move, and how it is made.
#[derive(Clone)]
pub(super) struct Offer {
    pub(super) text: Move,
    pub(super) from: Option<Cell>,
    /// Clicking any of these makes it.
    pub(super) at: Vec<Cell>,
    pub(super) direction: Option<Direction>,
    pub(super) deadly: bool,
    pub(super) label: Data,
}

pub(super) fn cell(value: &Data, grid: Grid) -> Result<Option<Cell>, String> {
    let parsed = value.text().and_then(|name| name.parse().ok()).filter(|&cell| grid.contains(cell));
    if parsed.is_none() && *value != Data::Nil {
        Err(format!("gave {}, which is not a cell of this board", value.described()))
    } else {
        Ok(parsed)
    }
}

pub(super) fn list<'a>(value: &'a Data, what: &str) -> Result<impl Iterator<Item = &'a Data>, String> {
    let is_list = matches!(value, Data::Nil | Data::Table(_)) && value.list().count() == value.entries().count();
    if is_list { Ok(value.list()) } else { Err(format!("gave {}, where a list of {what} belongs", value.described())) }
}

/// A move's words say how it is made: `b3` is a click, `a1 b3` a piece and then a target, `ne` a direction key, and
/// anything else a button. A table can say otherwise.
pub(super) fn read_moves(answer: &Data, grid: Grid) -> Result<Vec<Offer>, String> {
    let read = |entry: &Data| {
        entry.stray_key(&["move", "from", "at", "direction", "deadly", "label"])?;
        let text = entry
            .text()
            .or(entry.get("move").text())
            .ok_or_else(|| format!("gave {}; a move is text, or a table with `move`", entry.described()))?;
        let words: Vec<&str> = text.split(' ').collect();
        if words.iter().any(|word| word.is_empty() || word.contains(char::is_control))
            || text.len() > LONGEST_MOVE
            || RESERVED.contains(&words[0].to_lowercase().as_str())
        {
            return Err(format!(
                "gave the move {}; a move is words with single spaces, at most {LONGEST_MOVE} bytes in all, and does not begin with any of {}",
                entry.described(),
                RESERVED.join(", ")
            ));
        }
        let cells: Vec<Cell> = text
            .split([' ', '-'])
            .map(|word| word.parse().ok().filter(|&cell| grid.contains(cell)))
            .collect::<Option<_>>()
            .unwrap_or_default();
        let direction = match entry.get("direction") {
            Data::Nil => Direction::named(text),
            named => Some(
                named
                    .text()
                    .and_then(Direction::named)
                    .ok_or_else(|| format!("gave {}, which is not a direction", named.described()))?,
            ),
        };
        let (from, at) = match cells[..] {
            [at] => (None, Some(at)),
            [from, at] => (Some(from), Some(at)),
            _ => (None, None),
        };
        let mut clicked = Vec::new();
        match entry.get("at") {
            several @ Data::Table(_) => {
                for name in list(several, "cells")? {
                    clicked.extend(cell(name, grid)?);
                }
            }
            one => clicked.extend(cell(one, grid)?.or(at)),
        }
        clicked.sort();
        clicked.dedup();
        let deadly = *entry.get("deadly") == Data::Flag(true);
        Ok(Offer {
            text: Move::new(text.to_owned()),
            from: cell(entry.get("from"), grid)?.or(from),
            at: clicked,
            direction,
            deadly,
            label: entry.get("label").clone(),
        })
    };
    let moves: Vec<Offer> = list(answer, "moves")?.map(read).collect::<Result<_, _>>()?;
    repeated(moves.iter().map(|known| known.text.to_lowercase()))
        .map_or(Ok(moves), |text| Err(format!("gave the move `{text}` twice")))
}

pub(super) fn repeated<T: std::hash::Hash + Eq + Clone>(mut items: impl Iterator<Item = T>) -> Option<T> {
    let mut seen = std::collections::HashSet::new();
    items.find(|item| !seen.insert(item.clone()))
}

/// Those that `viewer` may know of. It is a seat's number, as scripts count them.
pub(super) fn read_events(answer: &Data, grid: Grid, viewer: &Data, seats: usize) -> Result<Vec<Event>, String> {
    let read = |entry: &Data| {
        entry.stray_key(&["kind", "piece", "from", "at", "points", "seen_by"])?;
        let name = |key: &str| {
            Some(entry.get(key)).filter(|value| **value != Data::Nil).map(|value| Name::from(quote(&value.plain())))
        };
        let kind = name("kind").ok_or_else(|| format!("gave the event {}, which has no `kind`", entry.described()))?;
        let points = match entry.get("points") {
            Data::Nil => None,
            Data::Whole(points) => Some(*points),
            other => return Err(format!("gave `points` as {}, not a whole number", other.described())),
        };
        Ok(Event {
            kind,
            piece: name("piece"),
            from: cell(entry.get("from"), grid)?,
            at: cell(entry.get("at"), grid)?,
            points,
        })
    };
    let mut events = Vec::new();
    for entry in list(answer, "events")?.take(MOST_EVENTS) {
        let (event, witnesses) = (read(entry)?, entry.get("seen_by"));
        let is_a_seat = |seat: &&Data| matches!(seat, Data::Whole(number) if (1..=seats as i64).contains(number));
        if let Some(stranger) = list(witnesses, "players")?.find(|seat| !is_a_seat(seat)) {
            return Err(format!("gave {} in `seen_by`, but the players are 1 to {seats}", stranger.described()));
        }
        if *witnesses == Data::Nil || list(witnesses, "players")?.any(|seat| seat == viewer) {
            events.push(event);
        }
    }
    Ok(events)
}
