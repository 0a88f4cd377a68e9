//! Whether a board can be won, from where, how, and in how many ways.
//!
//! A *route* is a directed path over all squares but one; a *tour* covers them all.

mod classes;
mod duel;
mod exhaustive;
mod frontier;
mod graph;
mod impasse;
mod layers;
mod scripted;
mod tally;
mod wander;

use graph::Graph;
pub(super) use impasse::impasse;

use super::position::{Ending, Phase};
use super::{Board, Entrapment, Rules};
use crate::{Budget, Cell, Count, Move, Verdict, memory};

/// What a move takes up in a verdict, with its text.
const MOVE_BYTES: usize = size_of::<Move>() + 2 * memory::BLOCK;

/// Exact, or `None` if the budget runs out or the number is too large to hold.
pub fn count_routes(board: &Board, budget: &mut Budget) -> Option<Count> {
    count(board, 1, budget)
}

/// Exact, or `None` if the budget runs out or the number is too large to hold.
pub fn count_tours(board: &Board, budget: &mut Budget) -> Option<Count> {
    count(board, 0, budget)
}

fn count(board: &Board, spare: usize, budget: &mut Budget) -> Option<Count> {
    let graph = Graph::new(board, &board.squares);
    let counts = if graph.rules_out(None, spare) {
        vec![0; graph.len()]
    } else if frontier::suits(&graph) && (graph.is_narrow() || !layers::suits(&graph)) {
        budget.beside(graph.bytes(), |budget| frontier::count(&graph, spare, budget))?
    } else if layers::suits(&graph) {
        layers::count(&graph, spare, budget)?
    } else {
        return None;
    };
    let total = counts.iter().try_fold(0u128, |sum, &count| sum.checked_add(count))?;
    let mut starts: Vec<(Cell, u128)> = graph.cells.iter().copied().zip(counts).collect();
    starts.sort_unstable();
    Some(Count { total, starts })
}

/// The verdict for each square that the Wizard could be placed on, sharing the budget among them. There are none once
/// he has been placed. Once their routes fill a quarter of the memory, the rest have only their first move.
pub fn starts(game: &Entrapment, budget: &mut Budget) -> Vec<(Cell, Verdict)> {
    let squares = if game.wizard().is_none() { game.safe_squares() } else { Vec::new() };
    let share = budget.left() / squares.len().max(1) as u64;
    let graph = graph_of(game);
    let (mut verdicts, mut held) = (Vec::new(), graph.bytes());
    for square in squares {
        let mut verdict =
            budget.beside(held, |budget| budget.lend(share, |budget| search(game, &graph, Some(square), budget)));
        if let Verdict::Winnable(moves) = &mut verdict {
            if held > budget.memory() / 4 {
                moves.truncate(1);
            }
            moves.shrink_to_fit();
            held += moves.len() * MOVE_BYTES;
        }
        verdicts.push((square, verdict));
    }
    verdicts
}

/// Solves the current round against the best possible opponent.
pub(super) fn round(game: &Entrapment, budget: &mut Budget) -> Verdict {
    budget.findings.states += 1;
    let verdict = match game.phase {
        Phase::Ended(Ending::Won) => Verdict::Winnable(Vec::new()),
        Phase::Ended(_) => Verdict::Impossible,
        Phase::Reply(_) => Verdict::Unknown,
        Phase::Wizard if budget.wants_shortest() && !game.marks.is_empty() => scripted::shortest(game, budget),
        Phase::Wizard => {
            let graph = graph_of(game);
            budget.beside(graph.bytes(), |budget| search(game, &graph, None, budget))
        }
    };
    // Without added squares, every win has the same number of leaps.
    let is_proved = game.marks.is_empty() || budget.wants_shortest() || game.phase != Phase::Wizard;
    budget.findings.is_shortest = is_proved && matches!(verdict, Verdict::Winnable(_));
    verdict
}

/// The solid squares.
fn graph_of(game: &Entrapment) -> Graph {
    let mut squares = game.unvisited.clone();
    if let Some(wizard) = game.wizard() {
        squares.insert(game.board().grid.index(wizard));
    }
    Graph::new(game.board(), &squares)
}

/// `start` settles where a Wizard not yet placed will stand.
fn search(game: &Entrapment, graph: &Graph, start: Option<Cell>, budget: &mut Budget) -> Verdict {
    if !game.marks.is_empty() {
        return scripted::search(game, start, None, budget);
    }
    let board = game.board();
    let wizard = game.wizard().and_then(|cell| graph.node(cell));
    let opponent = game.opponent.and_then(|cell| graph.node(cell));
    let first = wizard.or(start.and_then(|cell| graph.node(cell)));
    let name = |node: usize| graph.cells[node];

    if can_interfere(&board.rules, graph) || graph.len() <= 3 {
        let half = budget.left() / 2;
        if budget.lend(half, |budget| find_route(graph, first, budget)) == Some(None) {
            return Verdict::Impossible;
        }
        return match duel::first_move(graph, &board.rules, first, opponent, budget) {
            Some(Some(duel::Move::To(node))) => Verdict::Winnable(vec![name(node).into()]),
            Some(Some(duel::Move::Pass)) => Verdict::Winnable(vec![Move::new("pass")]),
            Some(None) => Verdict::Impossible,
            None => Verdict::Unknown,
        };
    }
    match find_route(graph, first, budget) {
        Some(Some(route)) => {
            let sure = route.len() - usize::from(!graph.ends_firmly(&route));
            Verdict::Winnable(
                route[usize::from(wizard.is_some())..sure].iter().map(|&node| name(node).into()).collect(),
            )
        }
        Some(None) => Verdict::Impossible,
        None => Verdict::Unknown,
    }
}

/// Where leaps always change colour, the square after next is never within a leap. An opponent who must keep out of
/// reach therefore always has somewhere harmless to stand, and any route wins.
fn can_interfere(rules: &Rules, graph: &Graph) -> bool {
    rules.may_block || rules.must_move || graph.colours.is_none()
}

/// `None` if the budget runs out, and `Some(None)` if there is no route.
fn find_route(graph: &Graph, start: Option<usize>, budget: &mut Budget) -> Option<Option<Vec<usize>>> {
    if graph.rules_out(start, 1) {
        return Some(None);
    }
    // Luck finds routes fastest, but only a complete search can show that there is none.
    let glance = (graph.len() as u64).pow(2) * 4;
    if let Some(route) = budget.lend(glance.min(budget.left() / 2), |budget| wander::find(graph, start, 0, budget)) {
        return Some(Some(route));
    }
    let quarter = budget.left() / 4;
    if let Some(answer) = budget.lend(quarter, |budget| exhaustive::find(graph, start, budget)) {
        return Some(answer);
    }
    if let Some(route) = budget.lend(quarter, |budget| wander::find(graph, start, 1, budget)) {
        return Some(Some(route));
    }
    if !frontier::suits(graph) {
        return None;
    }
    let counts = frontier::count(graph, 1, budget)?;
    let has_no_route = start.map_or_else(|| counts.iter().all(|&count| count == 0), |start| counts[start] == 0);
    if has_no_route { Some(None) } else { None }
}
