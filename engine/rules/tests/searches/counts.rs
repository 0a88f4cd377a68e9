//! Counts by start, against walking every path.

use cavein_rules::{Budget, Cell, Counted, Seed};

use crate::games::{KING, KNIGHT, map, round, rules};

/// The paths from `tip` over all of `free` but `spare`.
fn paths(tip: Cell, free: &[Cell], spare: usize, leaps: &[[i8; 2]]) -> u128 {
    if free.len() == spare {
        return 1;
    }
    let mut total = 0;
    for &next in free {
        if leaps.contains(&[next.column as i8 - tip.column as i8, next.row as i8 - tip.row as i8]) {
            total += paths(next, &without(free, next), spare, leaps);
        }
    }
    total
}

fn without(squares: &[Cell], one: Cell) -> Vec<Cell> {
    squares.iter().copied().filter(|&square| square != one).collect()
}

#[test]
fn counts_by_start_match_a_walk_of_every_path() {
    let mut dice = Seed(1).dice("counts", 0);
    let mut with_tours = 0;
    for case in 0..240 {
        // Leaps that keep a colour or always change it. One that cannot be made backwards suits only the layers.
        let mut leaps = if case % 2 == 0 { KING.to_vec() } else { [&KING[..4], &KNIGHT[..]].concat() };
        dice.shuffle(&mut leaps);
        leaps.truncate(6 + dice.below(2));
        let Some(game) = round(&map(4, 3, "......#", &mut dice), rules(&leaps)) else { continue };
        let squares: Vec<Cell> = game.legal().iter().map(|name| name.parse().unwrap()).collect();
        for (what, spare) in [(Counted::Routes, 1), (Counted::Tours, 0)] {
            let walk = |&start: &Cell| (start, paths(start, &without(&squares, start), spare, &leaps));
            let count = game.count(what, &mut Budget::nodes(u64::MAX)).unwrap();
            assert_eq!(count.starts, squares.iter().map(walk).collect::<Vec<_>>(), "case {case}, {what:?}");
            with_tours += usize::from(spare == 0 && count.total > 0);
        }
    }
    assert!(with_tours > 100, "{with_tours}");
}

#[test]
fn a_board_of_58_squares_is_counted() {
    let corridor = round(&".".repeat(58), rules(&[[1, 0]])).unwrap();
    let total = |what| corridor.count(what, &mut Budget::nodes(1_000_000)).unwrap().total;
    assert_eq!((total(Counted::Tours), total(Counted::Routes)), (1, 2));
}
