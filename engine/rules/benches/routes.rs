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

/// The baseline: depth-first on bitboards, pruning dead ends, from one start of each symmetric set.
fn plain_tours_on_6x6() -> u128 {
    fn tours(exits: &[u64], tip: usize, free: u64) -> u128 {
        let squares = |mask: u64| {
            let masks = std::iter::successors(Some(mask), |mask| Some(mask & mask.wrapping_sub(1)));
            masks.take_while(|&mask| mask != 0).map(|mask| mask.trailing_zeros() as usize)
        };
        let ways = |square: usize| (exits[square] & (free | 1 << tip)).count_ones();
        if free == 0 {
            return 1;
        }
        if squares(free).map(|square| 2u32.saturating_sub(ways(square))).sum::<u32>() > 1 {
            return 0;
        }
        squares(exits[tip] & free).map(|next| tours(exits, next, free & !(1 << next))).sum()
    }
    let exits_of = |square: i8| {
        let landings = KNIGHT.iter().map(|[right, down]| (square % 6 + right, square / 6 + down));
        landings.filter(|(x, y)| (0..6).contains(x) && (0..6).contains(y)).map(|(x, y)| 1u64 << (y * 6 + x)).sum()
    };
    let exits: Vec<u64> = (0..36).map(exits_of).collect();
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
    assert_eq!(count.map(|count| count.total), Some(plain));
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
