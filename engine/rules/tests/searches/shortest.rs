//! Claims that a win is a shortest, against trying everything.

use std::collections::{HashMap, HashSet};

use cavein_rules::dungeon::{Plan, Powers};
use cavein_rules::entrapment::Rules;
use cavein_rules::{Budget, Move, Position, Seed, Status, Turn, Verdict};

use crate::games::{Extras, KING, KNIGHT, REACHES, level, map, round, rules};

const SEED: Seed = Seed(5);

fn after(game: &Position, wish: &Move) -> Option<Position> {
    Some(game.apply(&game.decide(wish, SEED).ok()?).ok()?.position)
}

fn describe(game: &Position, fields: &[&str]) -> String {
    fields.iter().map(|name| game.field(name, true).to_string()).collect()
}

/// The fewest moves that clear the level, if `most` will. Positions are merged only within one depth.
fn fewest_moves(start: &Position, most: usize) -> Option<usize> {
    let mut layer = vec![start.clone()];
    for moves in 1..=most {
        layer = layer.iter().flat_map(|game| game.legal().into_iter().filter_map(|wish| after(game, &wish))).collect();
        if layer.iter().any(|game| game.turn() == Turn::Over) {
            return Some(moves);
        }
        let mut seen = HashSet::new();
        layer.retain(|game| seen.insert(describe(game, game.fields()) + &game.field("rooms", false).to_string()));
    }
    None
}

#[test]
fn no_dungeon_route_is_shorter_than_one_said_to_be_shortest() {
    let (mut proved, mut improved, mut with_powers, mut impossible) = (0, 0, 0, 0);
    for seed in 0..160 {
        let mut dice = Seed(seed).dice("extras", 0);
        let mut reach = || REACHES[dice.below(7).saturating_sub(3)];
        let extras = Extras {
            powers: Powers { teleport: reach(), jump: reach() },
            added_rooms: dice.below(2),
            has_dash: dice.below(5) == 0,
            two_players: dice.below(5) == 0,
            rival: false,
        };
        let game = level(Plan::new(4, 3, 2, 0.0).unwrap(), extras, seed);
        let (mut any, mut shortest) = (Budget::nodes(200_000), Budget::nodes(500_000).for_shortest());
        let some_route = game.solve(SEED, &mut any);
        match game.solve(SEED, &mut shortest) {
            Verdict::Winnable(moves) => {
                let end = moves.iter().try_fold(game.clone(), |game, wish| after(&game, wish)).unwrap();
                assert_eq!(end.status(), Status::Won, "seed {seed}");
                assert!(shortest.findings.is_shortest && shortest.findings.states > 0, "seed {seed}");
                assert_eq!(fewest_moves(&game, (moves.len() - 1).min(7)), None, "seed {seed}");
                if let Verdict::Winnable(others) = some_route {
                    assert!(!any.findings.is_shortest || others.len() == moves.len(), "seed {seed}");
                    proved += usize::from(any.findings.is_shortest);
                    improved += usize::from(others.len() > moves.len());
                }
                with_powers += usize::from(moves.iter().any(|wish| wish.len() > 2));
            }
            Verdict::Impossible => {
                assert!(!shortest.findings.is_shortest && fewest_moves(&game, 6).is_none(), "seed {seed}");
                assert!(!matches!(some_route, Verdict::Winnable(_)), "seed {seed}");
                impossible += 1;
            }
            // A random power lands somewhere else after each step, so there is no end to what could be tried.
            Verdict::Unknown => {
                let is_random = |reach| REACHES[1..3].contains(&reach);
                assert!(is_random(extras.powers.teleport) || is_random(extras.powers.jump), "seed {seed}");
            }
        }
    }
    let kinds = [proved, improved, with_powers, impossible];
    assert!(kinds.iter().all(|&cases| cases >= 5), "{kinds:?}");
}

#[test]
fn the_bound_on_a_route_through_several_cookies_misses_nothing() {
    let mut won = 0;
    for seed in 0..30 {
        let game = level(Plan::new(5, 4, 3, 0.1).unwrap(), Extras::default(), seed);
        if let Verdict::Winnable(moves) = game.solve(SEED, &mut Budget::nodes(5_000_000).for_shortest())
            && moves.len() <= 9
        {
            assert_eq!(fewest_moves(&game, 9), Some(moves.len()), "seed {seed}");
            won += 1;
        }
    }
    assert!(won >= 5, "{won}");
}

#[test]
fn a_rival_leaves_no_shortest_route() {
    let solve = |rival| {
        let game = level(Plan::new(5, 4, 3, 0.0).unwrap(), Extras { two_players: true, rival, ..Extras::default() }, 1);
        game.solve(SEED, &mut Budget::nodes(5_000_000).for_shortest())
    };
    assert!(matches!(solve(false), Verdict::Winnable(_)));
    assert_eq!(solve(true), Verdict::Unknown);
}

/// Every position that the opponent can bring about after this move.
fn replies(game: &Position, wish: &Move) -> Vec<Position> {
    let game = after(game, wish).unwrap();
    if game.turn() == Turn::Computer {
        game.legal().iter().map(|reply| after(&game, reply).unwrap()).collect()
    } else {
        vec![game]
    }
}

/// Plain minimax over the rules of play.
fn wins_within(game: &Position, moves: usize, known: &mut HashMap<(String, usize), bool>) -> bool {
    if game.status() != Status::Playing || moves == 0 {
        return game.status() == Status::Won;
    }
    let key = (describe(game, game.fields()), moves);
    if let Some(&wins) = known.get(&key) {
        return wins;
    }
    let wins =
        game.legal().iter().any(|wish| replies(game, wish).iter().all(|game| wins_within(game, moves - 1, known)));
    known.insert(key, wins);
    wins
}

#[test]
fn the_shortest_win_on_a_scripted_board_is_as_quick_as_minimax() {
    let mut dice = Seed(2).dice("boards", 0);
    let (mut won, mut improved) = (0, 0);
    for case in 0..120 {
        let mut leaps = KING.to_vec();
        leaps.truncate(4 + 4 * dice.below(2));
        let rules = Rules { may_block: dice.below(4) == 0, may_pass: dice.below(4) == 0, ..rules(&leaps) };
        let Some(game) = round(&map(3, 2, "....TK", &mut dice), rules) else { continue };
        if game.moves_to_win().is_some() {
            continue;
        }
        let mut known = HashMap::new();
        let fewest = (1..12).find(|&moves| wins_within(&game, moves, &mut known));
        let mut budget = Budget::nodes(10_000_000).for_shortest();
        let verdict = game.solve(SEED, &mut budget);
        let Some(fewest) = fewest else {
            assert_eq!(verdict, Verdict::Impossible, "case {case}");
            continue;
        };
        let mut keeps_to_it = |verdict: Verdict| {
            let Verdict::Winnable(moves) = verdict else { panic!("case {case}: {verdict:?}") };
            let mut games = vec![game.clone()];
            for wish in &moves {
                games = games.iter().flat_map(|game| replies(game, wish)).collect();
            }
            moves.len() <= fewest && games.iter().all(|game| wins_within(game, fewest - moves.len(), &mut known))
        };
        assert!(keeps_to_it(verdict) && budget.findings.is_shortest, "case {case}");
        won += 1;

        let mut budget = Budget::nodes(10_000_000);
        improved += usize::from(!keeps_to_it(game.solve(SEED, &mut budget)));
        assert!(!budget.findings.is_shortest && budget.findings.states > 0, "case {case}");
    }
    assert!(won >= 30 && improved >= 5, "{won} won, {improved} improved");
}

#[test]
fn every_win_of_a_plain_board_is_a_shortest() {
    let mut budget = Budget::nodes(1_000_000);
    for (map, is_won) in [("....\n....\n....\n....", true), ("....\n....", false)] {
        let before = budget.findings.states;
        let verdict = round(map, rules(&KNIGHT)).unwrap().solve(SEED, &mut budget);
        assert_eq!((matches!(verdict, Verdict::Winnable(_)), budget.findings.is_shortest), (is_won, is_won));
        assert!(budget.findings.states > before);
    }
}
