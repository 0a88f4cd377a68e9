//! Times Entrapment's solvers: counting tours beside a plain search, and one route on every full board.

use std::sync::Arc;
use std::time::{Duration, Instant};

use cavein_rules::entrapment::{Board, Entrapment, Rules, Setup, solve};
use cavein_rules::{Budget, Game, Seed, Verdict};

const KNIGHT: [[i8; 2]; 8] = [[1, 2], [2, 1], [-1, 2], [-2, 1], [1, -2], [2, -1], [-1, -2], [-2, -1]];

fn full(columns: usize, rows: usize) -> Board {
    let rules = Rules { leaps: KNIGHT.to_vec(), may_block: false, must_move: false, may_pass: false };
    Board::new(&(".".repeat(columns) + "\n").repeat(rows), rules).expect("a full board")
}

fn take_lowest(squares: &mut u64) -> usize {
    let lowest = squares.trailing_zeros() as usize;
    *squares &= *squares - 1;
    lowest
}

/// The baseline: depth-first on bitboards, pruning dead ends, from one start of each symmetric set.
fn plain_tours_on_6x6() -> u64 {
    fn tours(exits: &[u64; 64], tip: usize, free: u64) -> u64 {
        if free == 0 {
            return 1;
        }
        let (mut unchecked, mut has_a_dead_end) = (free, false);
        while unchecked != 0 {
            let ways = exits[take_lowest(&mut unchecked)] & (free | 1 << tip);
            // A portable build has no instruction that counts bits, so this asks only whether there are two.
            if ways & ways.wrapping_sub(1) == 0 {
                if ways == 0 || has_a_dead_end {
                    return 0;
                }
                has_a_dead_end = true;
            }
        }
        let (mut untried, mut total) = (exits[tip] & free, 0);
        while untried != 0 {
            let next = take_lowest(&mut untried);
            total += tours(exits, next, free & !(1 << next));
        }
        total
    }
    let exits_of = |square: i8| {
        let landings = KNIGHT.iter().map(|[right, down]| (square % 6 + right, square / 6 + down));
        landings.filter(|(x, y)| (0..6).contains(x) && (0..6).contains(y)).map(|(x, y)| 1u64 << (y * 6 + x)).sum()
    };
    let exits: [u64; 64] = std::array::from_fn(|square| exits_of(square as i8));
    let starts = [(0, 4), (1, 8), (2, 8), (7, 4), (8, 8), (14, 4)];
    starts.iter().map(|&(start, copies)| copies * tours(&exits, start, (1 << 36) - 1 - (1 << start))).sum()
}

fn best_of_three<T>(work: impl Fn() -> T) -> (T, Duration) {
    let runs = (0..3).map(|_| {
        let began = Instant::now();
        (work(), began.elapsed())
    });
    runs.min_by_key(|(_, took)| *took).expect("three runs")
}

fn main() {
    let (plain, plain_took) = best_of_three(plain_tours_on_6x6);
    let (count, took) = best_of_three(|| solve::count_tours(&full(6, 6), &mut Budget::nodes(u64::MAX)));
    assert_eq!(count.map(|count| count.total), Some(plain.into()));
    let ratio = plain_took.as_secs_f64() / took.as_secs_f64();
    println!("6x6 tours ({plain}): merged classes {took:.0?}, plain search {plain_took:.2?}, {ratio:.1} times as fast");

    let (mut slowest, mut unknown) = ((Duration::ZERO, 0, 0), Vec::new());
    for (columns, rows) in (1..=64).flat_map(|columns| (1..=64).map(move |rows| (columns, rows))).skip(1) {
        let setup = Setup { wins_needed: 1, board: Arc::new(full(columns, rows)), earlier_boards: Vec::new() };
        let began = Instant::now();
        if Entrapment::new(Arc::new(setup)).solve(Seed(0), &mut Budget::nodes(50_000_000)) == Verdict::Unknown {
            unknown.push((columns, rows));
        }
        slowest = slowest.max((began.elapsed(), columns, rows));
    }
    println!("one route, every full board to 64x64: slowest {:.0?} ({}x{})", slowest.0, slowest.1, slowest.2);
    assert!(unknown.is_empty(), "not solved: {unknown:?}");
}
