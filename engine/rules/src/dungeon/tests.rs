use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use serde_json::{Value, json};

use super::level::Room;
use super::*;
use crate::{Budget, Direction, Game, Move, Position, Seed, Status, Turn, Verdict};

const SCORING: Scoring = Scoring {
    run: 1,
    blocked: -1,
    cookie: 10,
    teleport: -10,
    jump: -15,
    timeout: -1,
    teleport_needs: 10,
    jump_needs: 0,
    floor: 0,
};

const EXAMPLE: &str = "S N SE NE S\nNE S N * SW\nN SE # S *\nNW N NE SW N";

/// Elgaé at a1 steps south onto an S key, which gives Tarumod (g1) the cookie at g2: 11 points, one to eat.
const ARENA: &str = "N N N N N N N\nS * N N N N *\nN N N # N N N\nN N N N N N N\nN N * N N N .";

fn powers(level: u32) -> Powers {
    let ladder = [Reach::None, Reach::Seen, Reach::Anywhere, Reach::Chosen];
    Powers { teleport: ladder[level as usize / 2], jump: ladder[(level as usize - 1) / 2] }
}

fn layout(map: &str, elgae: &str, tarumod: &str) -> Layout {
    Drawing::new(map, elgae.parse().unwrap(), tarumod.parse().unwrap()).unwrap().exact().unwrap()
}

fn setup(layout: &Layout, first: u32, two_players: bool) -> Arc<Setup> {
    let levels = (first..=7).map(|number| Arc::new(Level { number, powers: powers(number), layout: layout.clone() }));
    Arc::new(Setup {
        two_players,
        rival: false,
        senses: Default::default(),
        depth: 7,
        scoring: SCORING,
        levels: levels.collect(),
        mechanics: Arc::default(),
    })
}

fn start(map: &str, elgae: &str, tarumod: &str, level: u32) -> Position {
    Arc::new(Dungeon::new(setup(&layout(map, elgae, tarumod), level, false)).unwrap())
}

fn try_move(game: &Position, wish: &str, seed: u64) -> Result<Position, String> {
    let outcome = game.decide(wish, Seed(seed)).and_then(|recorded| game.apply(&recorded));
    outcome.map(|outcome| outcome.position).map_err(|refusal| refusal.id.replace("dungeon.refused.", ""))
}

fn play(game: &Position, moves: &[&str]) -> Position {
    moves.iter().fold(game.clone(), |game, wish| try_move(&game, wish, 0).unwrap_or_else(|why| panic!("{wish}: {why}")))
}

fn refusal(game: &Position, wish: &str) -> String {
    try_move(game, wish, 0).err().expect("a refusal")
}

fn get(game: &Position, name: &str) -> Value {
    game.field(name, false)
}

fn armed(level: u32) -> Position {
    play(&start(ARENA, "a1", "g1", level), &["s"])
}

/// Everywhere that a random power lands, over many seeds.
fn landings(game: &Position, power: &str) -> BTreeSet<String> {
    let who = if power == "jump" { "tarumod" } else { "elgae" };
    (0..400).map(|seed| get(&try_move(game, power, seed).unwrap(), who).as_str().unwrap().to_owned()).collect()
}

fn rooms(names: &str) -> BTreeSet<String> {
    names.split(' ').map(String::from).collect()
}

#[test]
fn the_worked_example() {
    let mut game = start(EXAMPLE, "a2", "c1", 1);
    for (wish, elgae, key, tarumod, score) in [
        ("ne", "b1", "n", "c1", 0),
        ("s", "b2", "s", "c2", 1),
        ("s", "b3", "se", "d2", 12),
        ("sw", "a4", "nw", "d2", 11),
    ] {
        game = play(&game, &[wish]);
        assert_eq!(
            ["elgae", "key", "tarumod", "scores"].map(|name| get(&game, name)),
            [json!(elgae), json!(key), json!(tarumod), json!([score])]
        );
    }
    assert_eq!([&get(&game, "rooms")["c1"], &get(&game, "rooms")["c2"]], ["ruin", "ruin"]);
    let outcome = game.apply(&"ne".into()).unwrap();
    let kinds: Vec<&str> = outcome.events.iter().map(|event| &*event.kind).collect();
    assert_eq!(kinds, ["step", "run", "collapse", "score", "cookie", "level"]);
    assert_eq!(get(&outcome.finished.unwrap(), "tarumod"), "e3");
    assert_eq!((outcome.position.stage(), outcome.position.scores()), (2, vec![22]));
    assert_eq!(get(&outcome.position, "cookies"), json!({"total": 2, "found": 0, "edible": [0]}));
}

#[test]
fn elgae_alone_lifts_the_fog_and_it_stays_lifted() {
    let seen = |game: &Position| -> BTreeSet<String> {
        get(game, "rooms")
            .as_object()
            .unwrap()
            .iter()
            .filter(|(_, shown)| *shown != "unseen")
            .map(|(name, _)| name.clone())
            .collect()
    };
    assert_eq!(seen(&start(ARENA, "a1", "g1", 1)), rooms("a1 a2 b1 d3"));
    assert_eq!(seen(&armed(1)), rooms("a1 a2 a3 b1 b2 d3 g1"));
    assert_eq!(armed(1).field("rooms", true)["c5"], "cookie");
    assert!(get(&armed(1), "rooms").get("g5").is_none());
}

#[test]
fn elgae_cannot_enter_walls_beams_ruins_cookies_or_tarumods_room() {
    let game = start("N # N\nS N *\nN N N", "b2", "a2", 1);
    assert_eq!(["n", "ne", "nw"].map(|way| refusal(&game, way)), ["beam", "cookie", "tarumod"]);
    assert_eq!(game.legal(), ["se", "s", "sw"]);
    let game = play(&game, &["sw"]);
    assert_eq!(["n", "s", "c1", "e"].map(|way| refusal(&game, way)), ["ruin", "outside", "too_far", "unknown"]);
}

#[test]
fn tarumod_is_stopped_by_elgaes_new_room_but_not_his_old_one() {
    let stopped = play(&start("N *\nN N\nN N", "a1", "a3", 1), &["s"]);
    assert_eq!((get(&stopped, "tarumod"), &stopped.facts()["obstacle"]), (json!("a3"), &json!("elgae")));
    assert_eq!(get(&play(&start("N *\nN N\nN N", "a2", "a3", 1), &["n"]), "tarumod"), "a2");
}

#[test]
fn finishing_the_last_level_wins() {
    let game = play(&start("N N\nS *", "a1", "b1", 7), &["s"]);
    assert_eq!((game.status(), game.turn(), game.legal().len()), (Status::Won, Turn::Over, 0));
    assert_eq!(refusal(&game, "n"), "game_over");
}

#[test]
fn each_level_has_its_powers() {
    let anywhere_but = |shut: &str| -> BTreeSet<String> {
        let all = get(&armed(1), "rooms").as_object().unwrap().keys().cloned().collect::<BTreeSet<_>>();
        &all - &rooms(&format!("a2 g2 g1 d3 {shut}"))
    };
    assert_eq!(["teleport", "jump"].map(|power| refusal(&armed(1), power)), ["no_power", "no_power"]);
    assert_eq!(refusal(&armed(2), "jump"), "no_power");
    for level in [2, 3] {
        // Every seen room is beside him here, so those are allowed, except the cookie's.
        assert_eq!(landings(&armed(level), "teleport"), rooms("a1 a3 b1"));
        assert_eq!(landings(&play(&armed(level), &["s"]), "teleport"), rooms("a1 b1"));
    }
    for level in [3, 4] {
        assert_eq!(landings(&armed(level), "jump"), rooms("a1 a3 b1 b2"));
    }
    for level in [4, 5] {
        assert_eq!(landings(&armed(level), "teleport"), anywhere_but("a1 a3 b1 b2"));
        assert_eq!(refusal(&armed(level), "teleport e4"), "random");
    }
    for level in [5, 6] {
        assert_eq!(landings(&armed(level), "jump"), anywhere_but("f1 f2 g3"));
    }
    for level in [6, 7] {
        assert_eq!(get(&play(&armed(level), &["Teleport  E4"]), "elgae"), "e4");
        let refusals =
            ["", "d3", "g1", "g2", "a2", "b2", "g5"].map(|room| refusal(&armed(level), &format!("teleport {room}")));
        assert_eq!(refusals, ["choose", "beam", "ruin", "tarumod", "elgae", "cookie", "outside"]);
    }
    assert_eq!(get(&play(&armed(7), &["jump e4"]), "tarumod"), "e4");
}

#[test]
fn teleport_eats_a_cookie_costs_ten_and_turns_no_key() {
    let game = play(&armed(6), &["teleport e4"]);
    assert_eq!((game.scores(), get(&game, "tarumod")), (vec![1], json!("g2")));
    assert_eq!(get(&game, "cookies"), json!({"total": 3, "found": 1, "edible": [0]}));
    assert_eq!(refusal(&game, "teleport e1"), "no_cookie");
}

#[test]
fn only_teleport_is_refused_for_points() {
    let poor = play(&armed(7), &["timeout", "timeout"]);
    assert_eq!(refusal(&poor, "teleport e4"), "points");
    assert_eq!(play(&poor, &["jump e4"]).scores(), [0]);
}

#[test]
fn a_chosen_teleport_next_door_is_an_ordinary_step() {
    let (stepped, teleported) = (play(&armed(6), &["s"]), play(&armed(6), &["teleport a3"]));
    for name in stepped.fields() {
        assert_eq!(get(&stepped, name), get(&teleported, name));
    }
}

#[test]
fn a_cookie_under_elgae_goes_unnoticed_until_he_leaves() {
    let landed = armed(4).apply(&"teleport c5".into()).unwrap().position;
    assert_eq!((&get(&landed, "rooms")["c5"], get(&landed, "key")), (&json!("empty"), Value::Null));
    assert_eq!(get(&play(&landed, &["n"]), "rooms")["c5"], "cookie");
}

#[test]
fn jump_destroys_the_room_and_pays_before_it_collects() {
    let game = play(&armed(7), &["jump c5"]);
    assert_eq!((game.scores(), &get(&game, "rooms")["g2"]), (vec![10], &json!("ruin")));
    assert_eq!(get(&game, "cookies"), json!({"total": 3, "found": 2, "edible": [1]}));
}

#[test]
fn an_unseen_cookie_is_offered_to_teleport_and_then_refused() {
    assert!(armed(6).legal().contains(&"teleport c5".into()) && !armed(6).legal().contains(&"teleport b2".into()));
    assert_eq!(refusal(&armed(6), "teleport c5"), "cookie");
}

#[test]
fn a_hopeless_level_is_stuck_but_stays_playable() {
    let walled = "N N # *\nN N # #";
    assert_eq!((start(walled, "a1", "b2", 1).status(), start(walled, "a1", "b2", 1).legal().len()), (Status::Stuck, 2));
    // With a cookie to be had, a jump may yet cross the wall.
    assert_eq!(start("N * # *\nN N # #", "a1", "b2", 3).status(), Status::Playing);
    assert_eq!(start("N * # *\nN N # #", "a1", "b2", 2).status(), Status::Stuck);
    assert_eq!(start("S * N\nS S N", "a1", "b2", 1).status(), Status::Stuck);
}

#[test]
fn a_level_is_stuck_when_the_only_key_that_would_serve_is_out_of_elgaes_reach() {
    let level = |key: &str| format!("S S S S * N N\n{}S S S {key} # N N", "S S S S # N N\n".repeat(6));
    assert_eq!(start(&level("S"), "a1", "f1", 1).status(), Status::Stuck);
    assert_eq!(start(&level("NW"), "a1", "f1", 1).status(), Status::Playing);
}

#[test]
fn two_players_keep_their_own_scores_and_cookies_and_alternate_across_levels() {
    let game: Position = Arc::new(Dungeon::new(setup(&layout(ARENA, "a1", "g1"), 6, true)).unwrap());
    let game = play(&game, &["s"]);
    assert_eq!((game.seat(), game.scores(), refusal(&game, "teleport e4")), (1, vec![11, 0], "no_cookie".into()));
    assert_eq!(play(&game, &["timeout", "teleport e4"]).seat(), 1);
    let quick: Position = Arc::new(Dungeon::new(setup(&layout("N N\nS *", "a1", "b1"), 1, true)).unwrap());
    let third = play(&quick, &["s", "s", "s"]);
    assert_eq!((third.stage(), third.seat(), third.scores()), (4, 1, vec![22, 11]));
}

#[test]
fn nothing_shown_depends_on_an_unseen_room() {
    for seed in 0..60 {
        let mut dice = Seed(seed).dice("fog", 0);
        let mut game =
            Dungeon::new(setup(&Plan::new(8, 6, 6, 0.1).unwrap().lay_out(&mut dice), 1 + seed as u32 % 7, false))
                .unwrap();
        for _ in 0..25 {
            // The twin has its unseen rooms shuffled.
            let hidden: Vec<usize> =
                game.standing.iter().filter(|&room| !game.seen.contains(room) && room != game.tarumod).collect();
            let mut places = hidden.clone();
            dice.shuffle(&mut places);
            let (mut twin, mut rooms) = (game.clone(), game.layout().rooms.clone());
            for (&from, &to) in hidden.iter().zip(&places) {
                rooms[to] = game.layout().rooms[from];
                if rooms[to] == Room::Cookie { twin.cookies.insert(to) } else { twin.cookies.remove(to) }
            }
            twin.setup = setup(&Layout::new(game.layout().grid, rooms, 0, 1), game.stage(), false);

            assert_eq!((game.legal(), game.facts()), (twin.legal(), twin.facts()));
            assert!(game.fields().iter().all(|name| game.field(name, false) == twin.field(name, false)));
            assert!(game.legal().iter().all(|wish| game.preview(wish) == twin.preview(wish)));
            let (view, other) = (game.view(false), twin.view(false));
            assert_eq!(
                (view.tiles, view.targets, view.actions, view.tally),
                (other.tiles, other.targets, other.actions, other.tally)
            );

            let next = dice.pick(&game.legal()).and_then(|wish| game.play(&game.decide(wish, Seed(seed)).ok()?).ok());
            game = next.map(|(next, _)| next).filter(|next| !next.is_cleared()).unwrap_or(game);
        }
    }
}

#[test]
fn a_preview_matches_the_step() {
    let mut dice = Seed(3).dice("preview", 0);
    let mut game: Position =
        Arc::new(Dungeon::new(setup(&Plan::new(4, 4, 9, 0.0).unwrap().lay_out(&mut dice), 1, false)).unwrap());
    for _ in 0..200 {
        let Some(wish) = dice.pick(&game.legal()).cloned() else { break };
        let (preview, next) = (game.preview(&wish).unwrap(), play(&game, &[&wish]));
        assert_eq!(json!(preview.lands.unwrap().1), get(&next, "tarumod"));
        assert!([0, 10].contains(&(next.scores()[0] - game.scores()[0] - preview.points.unwrap())));
        game = next;
    }
}

#[test]
fn every_deal_can_be_finished_without_powers() {
    for seed in 0..40 {
        let (plan, mut dice) = (Plan::new(13, 9, 7, 0.24).unwrap(), Seed(seed).dice("deal", 7));
        let layout = deal(|_| Ok::<_, ()>(plan.lay_out(&mut dice))).unwrap().unwrap();
        assert_eq!((layout.cookies.len(), layout.rooms.iter().filter(|&&room| room == Room::Beam).count()), (7, 28));
        let game: Position = Arc::new(Dungeon::new(setup(&layout, 7, false)).unwrap());
        let Verdict::Winnable(moves) = game.solve(Seed(seed), &mut Budget::nodes(100_000)) else {
            panic!("seed {seed}")
        };
        assert!(moves.iter().all(|wish| Direction::named(wish).is_some()));
        assert_eq!(play(&game, &moves.iter().map(Move::as_str).collect::<Vec<_>>()).status(), Status::Won);
    }
}

#[test]
fn impossible_plans_are_refused() {
    assert!(Plan::new(3, 3, 9, 0.0).unwrap_err().contains("too few"));
    let (plan, mut dice) = (Plan::new(13, 9, 6, 0.9).unwrap(), Seed(1).dice("deal", 1));
    assert_eq!(deal(|_| Ok::<_, ()>(plan.lay_out(&mut dice))), Ok(None));
}

/// Tries every recorded move from every position, so random powers may land anywhere that they can.
fn could_ever_finish(game: &Dungeon, tried: &mut HashSet<String>) -> bool {
    let key = format!("{:?}", (game.elgae, game.tarumod, &game.standing, &game.seen, game.edible, game.scores));
    let powers = game.layout().grid.cells().flat_map(|cell| [format!("teleport {cell}"), format!("jump {cell}")]);
    let mut moves = Direction::HEX.map(|way| way.name().to_owned()).into_iter().chain(powers);
    game.is_cleared()
        || tried.insert(key)
            && moves.any(|recorded| game.play(&recorded).is_ok_and(|(next, _)| could_ever_finish(&next, tried)))
}

#[test]
fn verdicts_are_never_wrong_on_small_levels() {
    let (mut won, mut lost) = (0, 0);
    for seed in 0..300 {
        let level = 1 + seed as u32 % 7;
        let game = Dungeon::new(setup(
            &Plan::new(3, 3, 2, 0.15).unwrap().lay_out(&mut Seed(seed).dice("small", 0)),
            level,
            false,
        ))
        .unwrap();
        let possible = could_ever_finish(&game, &mut HashSet::new());
        assert!(!(possible && game.status() == Status::Stuck), "seed {seed}");
        match game.solve(Seed(0), &mut Budget::nodes(200_000)) {
            Verdict::Winnable(moves) => {
                let end = play(&(Arc::new(game) as Position), &moves.iter().map(Move::as_str).collect::<Vec<_>>());
                assert!(end.stage() > level || end.status() == Status::Won, "seed {seed}");
                won += 1;
            }
            Verdict::Impossible => {
                assert!(!possible, "seed {seed}");
                lost += 1;
            }
            Verdict::Unknown => assert!(level > 1, "seed {seed}"),
        }
    }
    assert!(won > 20 && lost > 20, "{won} won, {lost} lost");
}
