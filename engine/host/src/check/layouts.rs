//! Finding the boards, maps and levels that cannot be won, and the tutorials that cannot be followed.

use std::sync::Arc;

use cavein_rules::{Budget, Seed, Status, Turn, Verdict};

use crate::content::dungeon::Rooms;
use crate::files::Place;
use crate::pack::{GameContent, Pack, Rulebook};
use crate::problem::Problem;
use crate::session::{Options, Session, Unplayable};

const SOLVER_NODES: u64 = 10_000_000;

pub(super) fn unwinnable_layouts(pack: &Arc<Pack>, content: &GameContent) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut try_layout = |id: &str, level: u32, place: &Place, solution: Option<&(Vec<String>, Place)>| {
        let options = Options { layout: Some(id.into()), level, ..Options::new(&content.id).with_seed(Seed(1)) };
        let mut session = match Session::start(pack.clone(), options) {
            Ok(session) => session,
            Err(Unplayable::Content(problem)) => return problems.push(problem),
            Err(_) => return,
        };
        if let Some((moves, place)) = solution {
            problems.extend(faulty_solution(&mut session, moves).map(|cause| place.problem(cause)));
        } else if !matches!(&content.rulebook, Rulebook::Lua(book) if book.has_two_players()) {
            let cause = match session.position().solve(Seed(1), &mut Budget::nodes(SOLVER_NODES)) {
                Verdict::Impossible => Some("this cannot be won"),
                Verdict::Unknown => {
                    Some("no way to win this was found, though there may be one; `cavein solve` searches further")
                }
                Verdict::Winnable(_) => None,
            };
            problems.extend(cause.map(|cause| place.problem(cause).warning()));
        }
        problems.extend(session.problems());
    };
    match &content.rulebook {
        Rulebook::Entrapment(book) => book.boards.iter().for_each(|(id, board)| try_layout(id, 1, &board.place, None)),
        Rulebook::Lua(book) => {
            book.levels.iter().for_each(|(id, level)| try_layout(id, 1, &level.place, level.solution.as_ref()))
        }
        Rulebook::Dungeon(book) => {
            for (id, map) in &book.maps {
                // A map in the campaign has that level's powers to help it.
                let used_at = book
                    .levels
                    .iter()
                    .position(|level| matches!(&level.rooms, Rooms::Drawn(drawing) if *drawing == map.drawing));
                try_layout(id, used_at.map_or(1, |at| at as u32 + 1), &map.place, None);
            }
        }
        Rulebook::Gone => {}
    }
    problems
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
