//! Two games that differ only in what is unseen cannot be told apart.

use cavein_host::session::{Options, Session, Sketch};
use cavein_rules::{Cell, Status};

use super::observation::{Observation, unseen_cells};
use super::playthrough::Playthrough;

const MOMENTS_BETWEEN_CHECKS: usize = 6;

pub(crate) fn nothing_leaks(playthrough: &Playthrough) -> usize {
    let start = &playthrough.moments[0];
    // A nose tells of unseen cookies on purpose, and a Lua game may do anything with what it hides.
    if start.position().fields().contains(&"scent") || start.position().seen_by(None).is_some() {
        return 0;
    }
    let stage = start.position().stage();
    let mut unseen = unseen_cells(start.position());
    // A landmark's key may be unseen, but where it lies is not.
    let view = start.position().view(false);
    unseen.retain(|&cell| view.tile(cell).is_some_and(|tile| tile.marking.is_none()));
    let mut checked = 0;
    // A sketch stands in for the first level only.
    for (cursor, moment) in playthrough.moments.iter().enumerate() {
        let position = moment.position();
        // What lies under a piece has had its effect on the game, seen or not.
        let pieces = position.view(false).pieces;
        let still_unseen = unseen_cells(position);
        unseen.retain(|cell| still_unseen.contains(cell) && pieces.iter().all(|piece| piece.cell != *cell));
        if unseen.len() < 2 || position.stage() != stage {
            break;
        }
        let is_due = cursor % MOMENTS_BETWEEN_CHECKS == 0 || cursor + 1 == playthrough.moments.len();
        if is_due && moment.thought().is_none() && compare(playthrough, moment, &unseen) {
            checked += 1;
        }
    }
    checked
}

/// All that is shown of a game with secrets can be had from a position that holds none of them.
pub(crate) fn only_the_seen_state_shows(playthrough: &Playthrough) -> usize {
    let mut checked = 0;
    for moment in playthrough.pauses().filter(|moment| moment.position().result().is_none()) {
        let Some(seen) = moment.position().seen_by(None) else { continue };
        let place = playthrough.place(moment);
        Observation::of_position(moment.position()).assert_same(
            &Observation::of_position(&seen),
            "as it is seen",
            &place,
        );
        assert_eq!(seen.field("state", true), moment.position().field("state", false), "{place}");
        checked += 1;
    }
    checked
}

/// Plays up to `moment` on the level as dealt, and on a copy with its `unseen` cells shuffled. False if the two cannot
/// be compared.
fn compare(playthrough: &Playthrough, moment: &Session, unseen: &[Cell]) -> bool {
    let place = playthrough.place(moment);
    let dealt = playthrough.moments[0].sketch();
    let shuffled = Sketch { map: shuffle(&dealt.map, unseen, moment), ..dealt.clone() };
    if shuffled.map.split_whitespace().eq(dealt.map.split_whitespace()) {
        return false;
    }
    let mut games = [dealt, shuffled].map(|sketch| {
        let options = Options { sketch: Some(sketch), ..moment.options().clone() };
        Session::start(playthrough.pack.clone(), options).unwrap_or_else(|why| panic!("{why}: {place}"))
    });
    let mut wishes = playthrough.wishes.iter().filter(|(cursor, _)| *cursor < moment.timeline().cursor());
    loop {
        // The one thing that a game may say of what is unseen is that the level cannot be finished.
        if is_stuck(&games[0]) != is_stuck(&games[1]) {
            return false;
        }
        if games[0].thought().is_some() {
            for game in &mut games {
                let thought = game.thought().unwrap_or_else(|| panic!("what is unseen changes the turn: {place}"));
                assert!(game.conclude(thought.think()), "the computer has no move: {place}");
            }
        } else if let Some((_, wish)) = wishes.next() {
            for game in &mut games {
                game.play(wish).unwrap_or_else(|why| panic!("`{wish}` was refused with {why:?}: {place}"));
            }
        } else {
            break;
        }
    }
    Observation::of(&games[0]).assert_same(&Observation::of(&games[1]), "with other unseen cells", &place);
    true
}

fn is_stuck(game: &Session) -> bool {
    game.position().status() == Status::Stuck
}

fn shuffle(map: &str, cells: &[Cell], moment: &Session) -> String {
    let grid = moment.position().view(false).grid;
    let mut symbols: Vec<&str> = map.split_whitespace().collect();
    if symbols.len() != grid.area() {
        symbols = map.matches(|c: char| !c.is_whitespace()).collect();
    }
    let mut moved: Vec<&str> = cells.iter().map(|&cell| symbols[grid.index(cell)]).collect();
    moment.options().seed.dice("shuffle", moment.timeline().cursor() as u64).shuffle(&mut moved);
    for (&cell, symbol) in cells.iter().zip(moved) {
        symbols[grid.index(cell)] = symbol;
    }
    let rows: Vec<String> = symbols.chunks(grid.columns.into()).map(|row| row.join(" ")).collect();
    rows.join("\n")
}
