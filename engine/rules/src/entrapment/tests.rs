use std::collections::HashSet;
use std::sync::Arc;

use serde_json::json;

use super::solve::{count_routes, count_tours};
use super::*;
use crate::{Budget, Event, Move, Position, Seed, Status, Turn, Verdict};

const KNIGHT: [[i8; 2]; 8] = [[1, 2], [2, 1], [-1, 2], [-2, 1], [1, -2], [2, -1], [-1, -2], [-2, -1]];
const ROUTE: &str = "a1 b3 c1 d3 b4 a2 c3 d1 b2 c4 d2 b1 a3 c2 d4";

fn classic() -> Rules {
    Rules { leaps: KNIGHT.to_vec(), may_block: false, must_move: false, may_pass: false }
}

fn full(columns: usize, rows: usize, rules: Rules) -> Board {
    Board::new(&(".".repeat(columns) + "\n").repeat(rows), rules).unwrap()
}

fn start(board: Board) -> Position {
    Arc::new(Entrapment::new(Arc::new(Setup { wins_needed: 2, board: Arc::new(board), earlier_boards: Vec::new() })))
}

fn after(game: &Position, wish: &str) -> Position {
    game.apply(&Move::typed(wish)).unwrap_or_else(|refusal| panic!("{wish}: {refusal:?}")).position
}

/// Plays the Wizard's moves, with the opponent taking his last choice.
fn play(game: &Position, moves: &str) -> Position {
    moves.split(' ').fold(game.clone(), |game, wish| {
        let game = after(&game, wish);
        if game.turn() == Turn::Computer { after(&game, game.legal().last().unwrap()) } else { game }
    })
}

fn refusal(game: &Position, wish: &str) -> String {
    game.apply(&Move::typed(wish)).err().expect("a refusal").id.to_string()
}

/// Every position that the opponent can bring about after this move.
fn replies(game: &Position, wish: &str) -> Vec<Position> {
    let game = after(game, wish);
    if game.turn() == Turn::Computer {
        game.legal().iter().map(|reply| after(&game, reply)).collect()
    } else {
        vec![game]
    }
}

fn solve(game: &Position) -> Verdict {
    game.solve(Seed(0), &mut Budget::nodes(100_000_000))
}

/// Every route, by plain enumeration.
fn routes(board: &Board) -> Vec<Vec<crate::Cell>> {
    let mut paths: Vec<Vec<crate::Cell>> = board.squares.iter().map(|at| vec![board.grid.cell(at)]).collect();
    for _ in 2..board.squares.len() {
        let longer = |path: &Vec<_>| {
            let fresh = board.leaps_from(path[path.len() - 1]).filter(|cell| !path.contains(cell));
            fresh.map(|cell| [path.clone(), vec![cell]].concat()).collect::<Vec<_>>()
        };
        paths = paths.iter().flat_map(longer).collect();
    }
    paths
}

#[test]
fn all_320_classic_routes_win_whatever_the_opponent_chooses() {
    let routes = routes(&full(4, 4, classic()));
    assert_eq!(routes.len(), 320);
    for route in routes {
        let mut positions = vec![start(full(4, 4, classic()))];
        for square in &route {
            let mut squares = HashSet::new();
            positions = positions.iter().flat_map(|game| replies(game, &square.to_string())).collect();
            positions.retain(|game| squares.insert(game.field("opponent", false).to_string()));
        }
        assert!(!positions.is_empty() && positions.iter().all(|game| game.status() == Status::Won), "{route:?}");
    }
}

#[test]
fn a_leap_caves_in_the_square_left() {
    let outcome = play(&start(full(4, 4, classic())), "a1").apply(&"b3".into()).unwrap();
    let (a1, b3) = ("a1".parse().unwrap(), "b3".parse().unwrap());
    assert_eq!(outcome.events, [Event::travel("leap", "wizard", Some(a1), b3), Event::at("cave_in", a1)]);
    assert_eq!(outcome.position.field("pits", false), json!(["a1"]));
}

#[test]
fn the_opponent_keeps_out_of_reach_unless_he_may_block() {
    let choices = |rules| after(&start(full(4, 4, rules)), "a1").legal();
    assert_eq!(choices(classic()).len(), 13);
    assert!(choices(classic()).contains(&"a2".into()) && !choices(classic()).contains(&"b3".into()));
    assert_eq!(choices(Rules { may_block: true, ..classic() }).len(), 15);
}

#[test]
fn with_nowhere_out_of_reach_he_stays_unless_he_must_move() {
    // On a line of three with steps of one, the middle reaches both ends.
    let line = |must_move| {
        let rules = Rules { leaps: vec![[1, 0], [-1, 0]], must_move, may_pass: true, ..classic() };
        let placed = after(&start(full(3, 1, rules)), "b1");
        assert_eq!(placed.legal(), ["a1", "c1"]);
        after(&after(&placed, "a1"), "pass")
    };
    assert_eq!(line(false).turn(), Turn::Person);
    assert_eq!((line(true).turn(), line(true).legal()), (Turn::Computer, vec!["c1".into()]));
}

#[test]
fn a_pit_is_marked_deadly_is_not_listed_and_loses() {
    let game = play(&start(full(4, 4, classic())), "a1 b3");
    assert!(!game.legal().contains(&"a1".into()));
    assert!(game.view(false).targets.iter().any(|target| target.deadly && target.wish == "a1"));
    let outcome = game.apply(&"a1".into()).unwrap();
    assert_eq!((outcome.position.status(), outcome.cues), (Status::Lost, vec!["pit".into(), "round_lost".into()]));
}

#[test]
fn no_safe_move_loses() {
    let game = play(&start(full(3, 3, classic())), "b2");
    assert_eq!((game.status(), game.legal()), (Status::Lost, vec!["next".into()]));
}

#[test]
fn refusals_are_named() {
    let game = play(&start(Board::new("....\n..#.\n....\n....", classic()).unwrap()), "a1");
    for (wish, reason) in [
        ("e1", "off_board"),
        ("c2", "hole"),
        ("d4", "occupied"),
        ("a2", "not_a_leap"),
        ("pass", "no_passing"),
        ("next", "round_not_over"),
        ("dance", "unknown"),
    ] {
        assert_eq!(refusal(&game, wish), format!("entrapment.refused.{reason}"));
    }
}

#[test]
fn two_rounds_of_three_take_the_match() {
    let level = play(&start(full(4, 4, classic())), &format!("{ROUTE} next a1 b3 a1 next"));
    assert_eq!((level.stage(), level.field("wins", false), level.field("losses", false)), (3, json!(1), json!(1)));
    let (won, lost) = (play(&level, ROUTE), play(&level, "a1 b3 a1"));
    assert_eq!((won.turn(), won.field("match", false)), (Turn::Over, json!("won")));
    assert_eq!((lost.turn(), lost.field("match", false)), (Turn::Over, json!("lost")));
    assert_eq!(refusal(&won, "next"), "entrapment.refused.match_over");
}

#[test]
fn counts_match_the_known_values() {
    let budget = || Budget::nodes(1_000_000_000);
    for (columns, rows, routes, tours) in
        [(3, 3, 16, 0), (3, 4, 40, 16), (4, 4, 320, 0), (3, 7, 944, 104), (4, 5, 1264, 164), (5, 5, 36128, 1728)]
    {
        for board in [full(columns, rows, classic()), full(rows, columns, classic())] {
            assert_eq!(count_routes(&board, &mut budget()).unwrap().total, routes, "{columns}x{rows}");
            assert_eq!(count_tours(&board, &mut budget()).unwrap().total, tours, "{columns}x{rows}");
        }
    }
    assert_eq!(count_tours(&full(6, 6, classic()), &mut budget()).unwrap().total, 6_637_920);
    let starts = count_routes(&full(4, 4, classic()), &mut budget()).unwrap().starts;
    let starts: Vec<u128> = starts.into_iter().map(|(_, routes)| routes).collect();
    assert_eq!(starts, [48, 16, 16, 48, 16, 0, 0, 16, 16, 0, 0, 16, 48, 16, 16, 48]);
}

#[test]
fn a_perfect_opponent_wins_if_he_may_block_or_must_move() {
    assert_eq!(solve(&start(full(4, 4, Rules { may_block: true, ..classic() }))), Verdict::Impossible);
    assert_eq!(solve(&start(full(4, 4, Rules { must_move: true, ..classic() }))), Verdict::Impossible);
}

#[test]
fn with_every_switch_on_the_twelve_outer_squares_win() {
    let game = start(full(4, 4, Rules { may_block: true, must_move: true, may_pass: true, ..classic() }));
    let wins = |square: &Move| replies(&game, square).iter().all(|game| matches!(solve(game), Verdict::Winnable(_)));
    assert_eq!(game.legal().into_iter().filter(|square| !wins(square)).collect::<Vec<_>>(), ["b2", "c2", "b3", "c3"]);
}

#[test]
fn a_spent_budget_says_unknown() {
    let game = start(full(8, 8, classic()));
    assert_eq!(game.solve(Seed(0), &mut Budget::nodes(10)), Verdict::Unknown);
    assert_eq!(count_tours(&full(8, 8, classic()), &mut Budget::nodes(10_000)), None);
}

#[test]
fn routes_are_found_on_large_and_narrow_boards() {
    for (columns, rows) in [(3, 64), (64, 4), (4, 33), (5, 64), (7, 7), (13, 50), (64, 64)] {
        let game = start(full(columns, rows, classic()));
        let Verdict::Winnable(moves) = solve(&game) else { panic!("{columns}x{rows}") };
        let squares: Vec<crate::Cell> = moves.iter().map(|name| name.parse().unwrap()).collect();
        assert_eq!(squares.iter().collect::<HashSet<_>>().len(), columns * rows - 1);
        assert!(
            squares
                .windows(2)
                .all(|leap| leap[0].column.abs_diff(leap[1].column) * leap[0].row.abs_diff(leap[1].row) == 2)
        );
    }
    assert_eq!(solve(&start(full(2, 64, classic()))), Verdict::Impossible);
}

/// Plain minimax over the rules of play, with at most `passes` passes in a row.
fn can_force_a_win(game: &Position, passes: u32) -> bool {
    match game.status() {
        Status::Playing => game.legal().iter().any(|wish| {
            let passes = if *wish == "pass" { passes.checked_sub(1) } else { Some(2) };
            passes.is_some_and(|passes| replies(game, wish).iter().all(|game| can_force_a_win(game, passes)))
        }),
        status => status == Status::Won,
    }
}

#[test]
fn solvers_agree_with_brute_force_on_random_boards_and_rules() {
    let mut dice = Seed(1).dice("boards", 0);
    let mut winnable = 0;
    for _ in 0..400 {
        let mut leaps = vec![[1, 0], [0, 1], [1, 1], [1, 2], [2, 1], [1, -1]];
        leaps.retain(|_| dice.below(3) > 0);
        let backwards: Vec<[i8; 2]> = leaps.iter().map(|&[right, down]| [-right, -down]).collect();
        leaps.extend(backwards.into_iter().filter(|_| dice.below(8) > 0));
        let mut switch = || dice.below(3) == 0;
        let rules = Rules { leaps, may_block: switch(), must_move: switch(), may_pass: switch() };
        let map: String =
            (0..8).map(|at| if at == 3 || at == 7 { '\n' } else { ['.', '.', '.', '.', '#'][dice.below(5)] }).collect();
        let Ok(board) = Board::new(&map, rules) else { continue };

        assert_eq!(
            count_routes(&board, &mut Budget::nodes(1_000_000)).unwrap().total,
            routes(&board).len() as u128,
            "{board:?}"
        );

        let game = start(board.clone());
        let expected = can_force_a_win(&game, 2);
        assert_eq!(solve(&game) != Verdict::Impossible, expected, "{board:?}");
        winnable += usize::from(expected);
    }
    assert!((50..350).contains(&winnable), "{winnable}");
}
