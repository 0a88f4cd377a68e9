//! The moves on offer can be played, and do what their previews say.

use cavein_host::session::Session;
use cavein_rules::view::Preview;
use cavein_rules::{Cell, Message, Outcome, Position, Status, Turn};

use super::observation::{Observation, unseen_cells};
use super::playthrough::Playthrough;

fn play(moment: &Session, position: &Position, wish: &str) -> Result<Outcome, Message> {
    position.apply(&position.decide(wish, moment.options().seed)?)
}

pub(crate) fn legal_moves_apply(playthrough: &Playthrough) -> usize {
    let mut checked = 0;
    for moment in &playthrough.moments {
        let place = playthrough.place(moment);
        let position = moment.position();
        let legal = position.legal();
        if position.turn() == Turn::Over {
            assert!(legal.is_empty(), "a finished game offers moves: {place}");
        } else {
            assert!(!legal.is_empty() || position.status() == Status::Stuck, "no move, and not stuck: {place}");
        }
        let view = position.view(false);
        for target in view.targets.iter().filter(|target| !target.deadly) {
            assert!(legal.contains(&target.wish), "`{}` is a target, but not legal: {place}", target.wish);
        }
        for wish in &legal {
            checked += 1;
            let Err(refusal) = play(moment, position, wish) else { continue };
            // Leaving such a move out of the list would give away what is there.
            let aims_at_unseen = view.describe(wish).cell.is_some_and(|cell| unseen_cells(position).contains(&cell));
            assert!(aims_at_unseen, "`{wish}` is legal, but was refused with {refusal:?}: {place}");
            let mut refused = moment.clone();
            assert!(refused.play(wish).is_err(), "`{wish}` was refused only once: {place}");
            Observation::of(moment).assert_same(&Observation::of(&refused), "after a refusal", &place);
        }
    }
    assert_eq!(playthrough.last().problems(), [], "{}", playthrough.place(playthrough.last()));
    checked
}

pub(crate) fn previews_agree(playthrough: &Playthrough) -> usize {
    let mut checked = 0;
    for moment in playthrough.pauses() {
        let place = playthrough.place(moment);
        let position = moment.position();
        let unseen = unseen_cells(position);
        for wish in position.legal() {
            let Some(preview) = position.preview(&wish) else { continue };
            let Ok(outcome) = play(moment, position, &wish) else { continue };
            let keeps_secrets = position.seen_by(None).is_some() && !unseen.is_empty();
            if keeps_secrets || meets_an_unseen_kind(position, &outcome, &unseen) {
                continue;
            }
            check_preview(moment, &preview, &outcome, &unseen, &format!("the preview of `{wish}`: {place}"));
            checked += 1;
        }
    }
    checked
}

/// Such a cell may do anything, and the preview must not know of it.
fn meets_an_unseen_kind(before: &Position, outcome: &Outcome, unseen: &[Cell]) -> bool {
    let whole = before.view(true);
    let mut touched = outcome.events.iter().flat_map(|event| [event.from, event.at]).flatten();
    touched.any(|cell| unseen.contains(&cell) && whole.tile(cell).is_some_and(|tile| tile.marking.is_some()))
}

fn check_preview(moment: &Session, preview: &Preview, outcome: &Outcome, unseen: &[Cell], place: &str) {
    let before = moment.position();
    let after = outcome.finished.as_ref().unwrap_or(&outcome.position);
    let (view_before, view_after) = (before.view(false), after.view(false));

    if let Some((id, cell)) = &preview.lands {
        let [from, to] = [&view_before, &view_after]
            .map(|view| view.pieces.iter().find(|piece| piece.id == *id).map(|piece| piece.cell));
        assert_eq!(to, Some(*cell), "the piece lands elsewhere than in {place}");
        assert_eq!(from == to, preview.blocked.is_some(), "being blocked is wrong in {place}");
    }
    for piece in &preview.appears {
        assert!(view_after.pieces.contains(piece), "{} does not arrive, as it does in {place}", piece.id);
    }
    if let Some(cell) = preview.falls {
        let ground = [&view_before, &view_after].map(|view| &view.tile(cell).unwrap().ground);
        assert_ne!(ground[0], ground[1], "{cell} does not fall, as it does in {place}");
    }
    // What lies in an unseen cell can change the score, and the preview must not know of it.
    let lands_unseen = preview.lands.as_ref().is_some_and(|(_, cell)| unseen.contains(cell));
    if let Some(points) = preview.points.filter(|_| !lands_unseen) {
        let seat = before.seat();
        assert_eq!(after.scores()[seat] - before.scores()[seat], points, "the points are wrong in {place}");
    }
    if !preview.onward.is_empty() {
        check_onward(moment, &preview.onward, after.clone(), place);
    }
}

/// After any reply, the safe targets are the previewed ones, less any that a piece now stands on.
fn check_onward(moment: &Session, onward: &[Cell], mut position: Position, place: &str) {
    while position.turn() == Turn::Computer {
        position = play(moment, &position, &position.legal()[0]).unwrap().position;
    }
    if position.status() != Status::Playing {
        return;
    }
    let view = position.view(false);
    let mut offered: Vec<Cell> =
        view.targets.iter().filter(|target| !target.deadly).map(|target| target.cell).collect();
    let mut expected = onward.to_vec();
    expected.retain(|&cell| view.pieces.iter().all(|piece| piece.cell != cell));
    offered.sort();
    expected.sort();
    assert_eq!(offered, expected, "the next moves are wrong in {place}");
}
