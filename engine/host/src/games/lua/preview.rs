//! What a move would do, worked out by playing it and comparing the two views.

use cavein_rules::Game;
use cavein_rules::view::Preview;

use super::position::LuaGame;

/// `after` is the position that the move leads to.
pub(super) fn between(before: &LuaGame, after: &LuaGame) -> Option<Preview> {
    let (old, new) = (before.view(false), after.view(false));
    let mut preview = Preview::default();
    for piece in &new.pieces {
        match old.pieces.iter().find(|known| known.id == piece.id) {
            Some(known) if known.cell != piece.cell && preview.lands.is_none() => {
                preview.lands = Some((piece.id.clone(), piece.cell));
            }
            Some(known) if known.cell != piece.cell => preview.carried.push((piece.id.clone(), piece.cell)),
            Some(known) if known.art != piece.art => preview.changes.push(piece.cell),
            Some(_) => {}
            None => preview.appears.push(piece.clone()),
        }
    }
    for piece in &old.pieces {
        if new.pieces.iter().all(|kept| kept.id != piece.id) {
            preview.changes.push(piece.cell);
        }
    }
    for (cell, (old, new)) in old.grid.cells().zip(old.tiles.iter().zip(&new.tiles)) {
        if old != new {
            preview.changes.push(cell);
        }
    }
    if !before.engine.rules.is_duel {
        preview.points = after.scores().first().zip(before.scores().first()).map(|(after, before)| after - before);
    }
    Some(preview).filter(|preview| *preview != Preview::default())
}
