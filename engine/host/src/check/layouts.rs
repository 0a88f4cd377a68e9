//! Finding the boards, maps and levels that cannot be won, and the tutorials that cannot be followed.

use std::sync::Arc;

use cavein_rules::{Budget, Position, Seed, Status, Turn, Verdict};

use super::Effort;
use crate::Progress;
use crate::content::dungeon::Rooms;
use crate::files::Place;
use crate::pack::{GameContent, Pack, Rulebook};
use crate::problem::Problem;
use crate::session::{Blueprint, Options, Session, Setup, Unplayable};

/// For each layout or, in a quick check, for all of a game's.
const SOLVER_NODES: u64 = 10_000_000;
const SEED: Seed = Seed(1);

/// A board, a map or a level.
struct Layout<'a> {
    id: &'a str,
    /// The level whose powers it is played with.
    level: u32,
    place: &'a Place,
    solution: Option<&'a (Vec<String>, Place)>,
}

fn layouts(content: &GameContent) -> Vec<Layout<'_>> {
    let mut layouts = Vec::new();
    match &content.rulebook {
        Rulebook::Entrapment(book) => {
            for (id, board) in &book.boards {
                layouts.push(Layout { id, level: 1, place: &board.place, solution: None });
            }
        }
        Rulebook::Lua(book) => {
            for (id, level) in &book.levels {
                layouts.push(Layout { id, level: 1, place: &level.place, solution: level.solution.as_ref() });
            }
        }
        Rulebook::Dungeon(book) => {
            for (id, map) in &book.maps {
                // A map in the campaign has that level's powers to help it.
                let used_at = book
                    .levels
                    .iter()
                    .position(|level| matches!(&level.rooms, Rooms::Drawn(drawing) if *drawing == map.drawing));
                let level = used_at.map_or(1, |at| at as u32 + 1);
                layouts.push(Layout { id, level, place: &map.place, solution: None });
            }
        }
        Rulebook::Gone => {}
    }
    layouts
}

pub(super) fn examine_layouts(
    pack: &Arc<Pack>,
    content: &GameContent,
    effort: Effort,
    progress: &Progress,
) -> Vec<Problem> {
    let layouts = layouts(content);
    let nodes = match effort {
        Effort::Quick => SOLVER_NODES / layouts.len().max(1) as u64,
        Effort::Thorough => SOLVER_NODES,
    };
    let mut problems = Vec::new();
    for layout in &layouts {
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
    let options =
        Options { layout: Some(layout.id.into()), level: layout.level, ..Options::new(&content.id).with_seed(SEED) };
    // A session would deal every level below this one too.
    if let Blueprint::Dungeon(plan) = Blueprint::new(content, &options)? {
        let start = Setup::Dungeon(Arc::new(plan.deal_one(0, SEED)?)).start(SEED, None)?;
        return Ok(Vec::from_iter(unwinnable(&start, layout.place, budget)));
    }
    let mut session = Session::start(pack.clone(), options)?;
    let fault = if let Some((moves, place)) = layout.solution {
        faulty_solution(&mut session, moves).map(|cause| place.problem(cause))
    } else if matches!(&content.rulebook, Rulebook::Lua(book) if book.has_two_players()) {
        None
    } else {
        unwinnable(session.position(), layout.place, budget)
    };
    Ok(fault.into_iter().chain(session.problems()).collect())
}

fn unwinnable(start: &Position, place: &Place, mut budget: Budget) -> Option<Problem> {
    let is_full_search = budget.left() == SOLVER_NODES;
    let cause = match start.solve(SEED, &mut budget) {
        Verdict::Impossible => "this cannot be won",
        Verdict::Unknown if is_full_search => {
            "no way to win this was found, though there may be one; `cavein solve` searches further"
        }
        Verdict::Unknown | Verdict::Winnable(_) => return None,
    };
    Some(place.problem(cause).warning())
}

fn faulty_solution(session: &mut Session, moves: &[String]) -> Option<String> {
    for (number, wish) in (1..).zip(moves) {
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
