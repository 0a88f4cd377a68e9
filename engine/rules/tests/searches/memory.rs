//! What searches really allocate, against their cap.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use cavein_rules::dungeon::{Plan, Powers, Reach};
use cavein_rules::entrapment::Rules;
use cavein_rules::{Budget, Counted, Seed, Verdict};

use crate::games::{Extras, KING, KNIGHT, level, map, round, rules};

const CAP: usize = 1_500_000;
const NODES: u64 = 1_500_000;

thread_local! {
    /// The bytes that this thread holds, and the most that it has.
    static HELD: Cell<(isize, isize)> = const { Cell::new((0, 0)) };
}

fn note(change: isize) {
    let (held, most) = HELD.get();
    HELD.set((held + change, most.max(held + change)));
}

struct Counting;

// SAFETY: every call is passed on unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        note(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        note(-(layout.size() as isize));
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        note(size as isize - layout.size() as isize);
        unsafe { System.realloc(block, layout, size) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

fn peak(memory: usize, search: &impl Fn(&mut Budget)) -> usize {
    HELD.set((0, 0));
    search(&mut Budget::nodes(NODES).with_memory(memory));
    HELD.get().1 as usize
}

/// The search must be one that would go past the cap.
fn keeps_to_the_cap(name: &str, search: impl Fn(&mut Budget)) {
    let (capped, free) = (peak(CAP, &search), peak(16 * CAP, &search));
    assert!(capped <= CAP && free > CAP && free <= 16 * CAP, "{name}: {capped} bytes, and {free} with more room");
}

#[test]
fn entrapments_searches_keep_to_the_cap() {
    let board = |columns, rows, symbols, rules| {
        round(&map(columns, rows, symbols, &mut Seed(1).dice("map", 0)), rules).unwrap()
    };
    let blocking = Rules { may_block: true, ..rules(&KNIGHT) };
    for (name, game) in [
        ("duel", board(9, 9, ".", blocking.clone())),
        ("scripted", board(8, 8, "....T", blocking.clone())),
        ("large and scripted", board(64, 64, "T", rules(&KNIGHT))),
    ] {
        keeps_to_the_cap(name, |budget| drop(game.solve(Seed(0), budget)));
    }
    for (name, game) in
        [("layers", board(7, 7, ".", rules(&KING[1..]))), ("frontier", board(64, 8, ".", rules(&KNIGHT)))]
    {
        keeps_to_the_cap(name, |budget| drop(game.count(Counted::Routes, budget)));
    }
    let game = board(26, 26, ".", rules(&KNIGHT));
    keeps_to_the_cap("starts", |budget| drop(game.starts(budget)));
}

#[test]
fn the_dungeons_searches_keep_to_the_cap() {
    let scripted = Extras { added_rooms: 10, ..Extras::default() };
    let with_powers = Extras { powers: Powers { teleport: Reach::Chosen, jump: Reach::None }, ..scripted };
    for (name, side, extras) in [
        ("plain", 12, Extras::default()),
        ("scripted", 12, scripted),
        ("scripted, with powers", 12, with_powers),
        ("large and scripted", 32, Extras { added_rooms: 400, ..scripted }),
    ] {
        let game = level(Plan::new(side, side, 60, 0.1).unwrap(), extras, 3);
        keeps_to_the_cap(name, |budget| drop(game.solve(Seed(0), budget)));
        keeps_to_the_cap(name, |budget| drop(game.solve(Seed(0), &mut budget.clone().for_shortest())));
    }
}

#[test]
fn a_duel_goes_on_when_it_can_remember_no_more() {
    let game = round("....\n....\n....\n....", Rules { may_block: true, ..rules(&KNIGHT) }).unwrap();
    assert_eq!(game.solve(Seed(0), &mut Budget::nodes(NODES).with_memory(0)), Verdict::Impossible);
}
