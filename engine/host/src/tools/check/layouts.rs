//! Finding the boards, maps and levels that cannot be won, and the tutorials that cannot be followed.

use std::sync::Arc;

use cavein_rules::{Budget, Move, Position, Seed, Status, Turn, Verdict};

use super::Effort;
use super::hooks::try_moves_along_a_win;
use crate::Progress;
use crate::kind::Layout;
use crate::pack::{GameContent, Pack};
use crate::problem::Problem;
use crate::session::{Options, Session, Unplayable};

/// For each layout or, in a quick check, for all of a game's.
const SOLVER_NODES: u64 = 10_000_000;
const SEED: Seed = Seed(1);

pub(super) fn examine_layouts(
    pack: &Arc<Pack>,
    content: &GameContent,
    effort: Effort,
    progress: &Progress,
) -> Vec<Problem> {
    let layouts = &content.features.layouts;
    let nodes = match effort {
        Effort::Quick => SOLVER_NODES / layouts.len().max(1) as u64,
        Effort::Thorough => SOLVER_NODES,
    };
    let mut problems = Vec::new();
    for layout in layouts.values() {
        if progress.is_cancelled() {
            break;
        }
        let budget = Budget::nodes(nodes).until(progress.cancelled.clone());
        match examine(pack, content, layout, budget) {
            Ok(found) => problems.extend(found),
            Err(Unplayable::Content(problem)) => problems.push(problem),
            Err(_) => {}
        }
        progress.finish_step();
    }
    problems
}

fn examine(
    pack: &Arc<Pack>,
    content: &GameContent,
    layout: &Layout,
    budget: Budget,
) -> Result<Vec<Problem>, Unplayable> {
    let options = Options {
        layout: Some(layout.listing.id.clone()),
        level: layout.level,
        ..Options::new(&content.id).with_seed(SEED)
    };
    // A session would deal every level below this one too.
    let plan = content.plan(&options)?;
    if let Some(start) = plan.start_level(0, SEED, 0)? {
        try_moves_along_a_win(content, &start, SEED);
        return Ok(unwinnable(&start, layout, budget).into_iter().chain(plan.faults(&start)).collect());
    }
    let mut session = Session::start(pack.clone(), options)?;
    let fault = if let Some((moves, place)) = &layout.solution {
        faulty_solution(&mut session, moves).map(|cause| place.problem(cause))
    } else if content.features.is_even_contest {
        None
    } else {
        unwinnable(session.position(), layout, budget)
    };
    Ok(fault.into_iter().chain(session.problems()).collect())
}

fn unwinnable(start: &Position, layout: &Layout, mut budget: Budget) -> Option<Problem> {
    let is_full_search = budget.left() == SOLVER_NODES;
    let cause = match start.solve(SEED, &mut budget) {
        Verdict::Impossible => "this cannot be won",
        Verdict::Unknown if is_full_search => {
            "no way to win this was found, though there may be one; `cavein solve` searches further"
        }
        Verdict::Winnable(moves)
            if layout.listing.par.is_some_and(|par| moves.len() < par.into()) && wins_outright(start, &moves) =>
        {
            let cause = format!("this can be won in {} moves, which is under its par", moves.len());
            return Some(layout.staged.node.nearest(&["par"]).place.problem(cause).warning());
        }
        Verdict::Unknown | Verdict::Winnable(_) => return None,
    };
    Some(layout.place.problem(cause).warning())
}

/// Against an opponent, a verdict may hold only the first few moves of a win.
fn wins_outright(start: &Position, moves: &[Move]) -> bool {
    let play =
        |position: Position, wish: &Move| Some(position.apply(&position.decide(wish, SEED).ok()?).ok()?.position);
    start.moves_to_win() == Some(moves.len())
        || moves.iter().try_fold(start.clone(), play).is_some_and(|end| end.status() == Status::Won)
}

fn faulty_solution(session: &mut Session, moves: &[String]) -> Option<String> {
    for (number, wish) in (1..).zip(moves) {
        if session.position().is_called_dead() {
            return Some(format!("`is_dead` is true before move {number} of the solution, so searches will miss it"));
        }
        if let Err(refusal) = session.play_silently(wish) {
            return Some(format!("move {number} of the solution is refused: {}", session.strings().say(&refusal)));
        }
    }
    (session.position().status() != Status::Won).then(|| "the solution does not win".into())
}

pub(super) fn faulty_tutorial(pack: &Arc<Pack>, content: &GameContent) -> Option<Problem> {
    let mut session = Session::start(pack.clone(), Options::for_tutorial(content)?).ok()?;
    let file = pack.merged.get(&format!("content/{}/tutorial.toml", content.id))?;
    content.tutorial.as_ref()?.lessons.iter().find_map(|(id, lesson)| {
        let refusal = session
            .play_silently(lesson.play.as_ref()?)
            .err()
            .filter(|_| session.position().turn() != Turn::Computer)?;
        // A mod that changes the rules may never have thought of the tutorial.
        Some(
            file.nearest(&["lessons", id, "play"])
                .place
                .problem(format!("this move is refused: {}", session.strings().say(&refusal)))
                .warning(),
        )
    })
}
