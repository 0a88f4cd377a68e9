//! Setting off the hooks of added kinds that neither random play nor a solution would reach.

use cavein_rules::{Budget, Position, Seed, Verdict};

use crate::pack::GameContent;

const NODES: u64 = 300_000;
const LONGEST_ROUTE: usize = 100;

/// Random moves seldom earn a power, and a solution seldom needs one. The game keeps a note of each hook that fails.
pub(super) fn try_moves_along_a_win(content: &GameContent, start: &Position, seed: Seed) {
    if content.features.keys.is_empty() {
        return;
    }
    let Verdict::Winnable(route) = start.solve(seed, &mut Budget::nodes(NODES)) else { return };
    let play =
        |position: &Position, wish: &str| Some(position.apply(&position.decide(wish, seed).ok()?).ok()?.position);
    let mut position = start.clone();
    for step in route.iter().take(LONGEST_ROUTE) {
        let mut moves = position.legal();
        // One target stands for the rest.
        moves.dedup_by(|a, b| a.split(' ').next() == b.split(' ').next());
        for wish in &moves {
            play(&position, wish);
        }
        let Some(next) = play(&position, step) else { return };
        position = next;
    }
}
