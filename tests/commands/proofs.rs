//! On small random levels with added kinds, every verdict agrees with trying all the moves of ordinary play.

use std::collections::HashMap;
use std::sync::Arc;

use cavein_host::session::{Options, Session};
use cavein_host::{Base, Installed, Pack, Sources};
use cavein_rules::{Budget, Move, Position, Seed, Status, Turn, Verdict};
use serde_json::{Value, json};

use crate::fixtures::*;
use crate::support::{Desk, Dice};

const LEVELS_TRIED: usize = 60;
const MOST_POSITIONS: usize = 1500;
const VERDICTS_A_LEVEL: usize = 25;
const SEED: Seed = Seed(1);

/// Kinds beyond those of tests/mechanics, each with its symbol and its hooks.
const SQUARES: [(&str, &str, &str); 6] = [
    (
        "melting",
        "m",
        "turn = function(h) return h.state < 2 and { set = h.cell, state = h.state + 1 } or { collapse = h.cell } end",
    ),
    ("gate", "g", "allow = function(_, b) return #b:find('pit') % 2 == 1 end"),
    ("bomb", "b", "leave = function(h, b) return { collapse = b:step(h.cell, 'e') } end"),
    ("mirror", "w", "enter = function() return { swap = true } end"),
    ("shove", "v", "enter = function(h, b) return { move = 'opponent', to = b:step(h.cell, 'w') } end"),
    ("shy", "y", "allow = function(h, b) return b:piece('opponent') ~= b:step(h.cell, 'n') end"),
];
const ROOMS: [(&str, &str, &str); 5] = [
    (
        "blinking",
        "B",
        "turn = function(h) return { set = h.cell, state = 1 - h.state } end, allow = function(h) return h.state == 0 end",
    ),
    ("narrow", "D", "allow = function(h) return h.piece == 'elgae' end"),
    ("quake", "Q", "enter = function(h, b) return { collapse = b:step(h.cell, 's') } end"),
    ("gust", "G", "enter = function(h) return h.piece == 'elgae' and { run = 'se' } end"),
    ("magnet", "M", "enter = function(h, b) return { collect = b:around(h.cell) } end"),
];

fn add_kinds(desk: &Desk, game: &str, table: &str, kinds: &[(&str, &str, &str)]) {
    let path = format!("content/{game}/{table}.toml");
    let mut declarations = desk.read(&format!("m/{path}"));
    for (id, symbol, hooks) in kinds {
        declarations += &format!("[{table}.{id}]\nsymbol = \"{symbol}\"\nname = \"N\"\nhelp = \"H\"\n");
        desk.edit(&format!("scripts/{game}/{table}/{id}.lua"), format!("return {{ {hooks} }}"));
    }
    desk.edit(&path, declarations);
}

fn load(desk: &Desk) -> Arc<Pack> {
    let (base, named) = (Base::embedded(&[]).or_checkout(), vec![desk.path("m")]);
    let (pack, problems) =
        Pack::load(&Sources { base, mods_folder: None, installed: Installed::AsNeeded, named, language: None });
    assert_eq!(problems, []);
    pack
}

fn play(position: &Position, wish: &Move) -> Option<Position> {
    Some(position.apply(&position.decide(wish, SEED).ok()?).ok()?.position)
}

struct Node {
    position: Position,
    /// With those of fallen cells, which no field shows but which come back with them.
    special: Value,
    next: Vec<usize>,
    is_won: bool,
}

/// Every position that play can reach, and whether it is won against any opponent. `None` if there are too many.
fn explore(start: &Position, fields: &[&str]) -> Option<Vec<Node>> {
    let mut nodes =
        vec![Node { position: start.clone(), special: start.field("special", true), next: Vec::new(), is_won: false }];
    let mut known = HashMap::new();
    let mut at = 0;
    while at < nodes.len() {
        let before = nodes[at].position.clone();
        let goes_on = matches!(before.status(), Status::Playing | Status::Stuck);
        for wish in before.legal().iter().filter(|_| goes_on) {
            let Some(position) = play(&before, wish) else { continue };
            let mut special = nodes[at].special.clone();
            for (cell, kind) in position.field("special", true).as_object().unwrap() {
                special[cell] = kind.clone();
            }
            let mut key =
                vec![special.clone(), position.field("rooms", false), json!([position.seat(), position.status()])];
            key.extend(fields.iter().map(|field| position.field(field, true)));
            let index = *known.entry(json!(key).to_string()).or_insert(nodes.len());
            if index == nodes.len() {
                nodes.push(Node { is_won: position.status() == Status::Won, position, special, next: Vec::new() });
            }
            nodes[at].next.push(index);
        }
        at += 1;
        if nodes.len() > MOST_POSITIONS {
            return None;
        }
    }
    let mut is_settled = false;
    while !is_settled {
        is_settled = true;
        for at in (0..nodes.len()).rev() {
            let wins = nodes[at].next.iter().filter(|&&next| nodes[next].is_won).count();
            let needed = if nodes[at].position.turn() == Turn::Computer { nodes[at].next.len() } else { 1 };
            if !nodes[at].is_won && wins >= needed {
                nodes[at].is_won = true;
                is_settled = false;
            }
        }
    }
    Some(nodes)
}

/// Whether the moves win, or leave a won position, whatever is replied to them.
fn leads_on(position: &Position, moves: &[Move]) -> bool {
    if position.turn() == Turn::Computer {
        return position.legal().iter().take(2).all(|reply| leads_on(&play(position, reply).unwrap(), moves));
    }
    match moves.split_first() {
        Some((wish, rest)) if position.status() != Status::Won => {
            play(position, wish).is_some_and(|next| leads_on(&next, rest))
        }
        _ => matches!(position.status(), Status::Won | Status::Playing),
    }
}

fn compare(desk: &Desk, game: &str, levels: &[String], fields: &[&str]) {
    let pack = load(desk);
    let (mut winnable, mut impossible, mut unknown) = (0, 0, 0);
    for (index, level) in levels.iter().enumerate() {
        let options = Options { layout: Some(format!("r{index}")), ..Options::new(game) }.with_seed(SEED);
        let mut session = Session::start(pack.clone(), options).unwrap();
        let Some(nodes) = explore(session.position(), fields) else { continue };
        let place = |node: &Node| {
            let state: Vec<Value> = fields.iter().map(|field| node.position.field(field, true)).collect();
            format!("{level}\nat {}", json!(state))
        };
        for node in &nodes {
            assert!(
                !node.is_won || node.position.status() != Status::Stuck,
                "stuck, but it can be won:\n{}",
                place(node)
            );
        }
        // Searching again after each reply must get somewhere, though cells can be restored.
        if nodes[0].is_won {
            assert!(
                matches!(session.solve(&Budget::nodes(1_000_000)).0, Verdict::Winnable(_)),
                "it is never won:\n{level}"
            );
        }
        let is_open = |node: &&Node| node.position.turn() == Turn::Person && node.position.status() == Status::Playing;
        for node in nodes.iter().filter(is_open).step_by(nodes.len() / VERDICTS_A_LEVEL + 1) {
            match node.position.solve(SEED, &mut Budget::nodes(1_000_000)) {
                Verdict::Winnable(moves) => {
                    assert!(node.is_won && leads_on(&node.position, &moves), "{moves:?} do not win:\n{}", place(node));
                    winnable += 1;
                }
                Verdict::Impossible => {
                    assert!(!node.is_won, "impossible, but it can be won:\n{}", place(node));
                    impossible += 1;
                }
                Verdict::Unknown => unknown += 1,
            }
        }
    }
    let tally = format!("{winnable} winnable, {impossible} impossible, {unknown} unknown");
    println!("{tally}");
    assert!(winnable > 20 && impossible > 20 && unknown * 10 < winnable + impossible, "{tally}");
}

fn draw(cells: &[&str], columns: usize) -> String {
    let rows: Vec<String> = cells.chunks(columns).map(|row| row.join(" ")).collect();
    format!("map = \"\"\"\n{}\n\"\"\"\n", rows.join("\n"))
}

#[test]
fn verdicts_on_boards_agree_with_play() {
    let (desk, mut dice) = (mechanics(), Dice(1));
    add_kinds(&desk, "rink", "squares", &SQUARES);
    let added: Vec<&str> = SQUARES.iter().map(|kind| kind.1).chain(["T", "S", "!"]).collect();
    let leaps = [
        "[[1, 0], [-1, 0], [0, 1], [0, -1]]",
        "[[1, 0], [-1, 1], [0, -1], [-2, 0]]",
        "[[1, 1], [-1, 0], [1, -1], [2, 0]]",
    ];
    let mut boards = Vec::new();
    for index in 0..LEVELS_TRIED {
        let mut cells = [(); 6].map(|()| *dice.pick(&[".", ".", ".", ".", ".", ".", "#"]).unwrap());
        for places in [[0, 1, 2], [3, 4, 5]] {
            cells[*dice.pick(&places).unwrap()] = dice.pick(&added).unwrap();
        }
        let mut board = format!("leaps = {}\n", dice.pick(&leaps).unwrap());
        for switch in ["may_block", "must_move", "may_pass"] {
            board += &format!("{switch} = {}\n", dice.pick(&[true, false, false, false]).unwrap());
        }
        board += &draw(&cells, 3);
        desk.edit(&format!("content/rink/boards/r{index}.toml"), &board);
        boards.push(board);
    }
    compare(&desk, "rink", &boards, &["player", "opponent", "pits", "special"]);
}

fn compare_maps(desk: &Desk, mut dice: Dice) {
    add_kinds(desk, "vault", "rooms", &ROOMS);
    desk.edit("content/vault/levels.toml", "[levels.1]\nmap = \"plain\"");
    desk.edit("content/vault/rules.toml", "winnable_deals = false");
    let added: Vec<&str> = ROOMS.iter().map(|kind| kind.1).chain(["@", "%", "O", "O", "L"]).collect();
    let mut maps = Vec::new();
    for index in 0..LEVELS_TRIED {
        let mut cells = ["?"; 9];
        for places in [[0, 3, 6], [1, 4, 7], [2, 5, 8]] {
            cells[*dice.pick(&places).unwrap()] = dice.pick(&added).unwrap();
        }
        for places in [[1, 4, 5], [6, 7, 8]] {
            cells[*dice.pick(&places).unwrap()] = "*";
        }
        let mut keyed = cells.map(String::from);
        for cell in keyed.iter_mut().filter(|cell| !["*", "L"].contains(&cell.as_str())) {
            let key = dice.pick(&["N", "NE", "SE", "S", "S", "SW", "NW"]).unwrap();
            *cell = format!("{cell}:{key}").replace("?:", "");
        }
        let map = format!("elgae = \"a1\"\ntarumod = \"c1\"\n{}", draw(&keyed.each_ref().map(String::as_str), 3));
        desk.edit(&format!("content/vault/maps/r{index}.toml"), &map);
        maps.push(map);
    }
    compare(desk, "vault", &maps, &["elgae", "tarumod", "rooms", "special", "cookies"]);
}

#[test]
fn verdicts_on_maps_agree_with_play() {
    compare_maps(&mechanics(), Dice(2));
}

#[test]
fn verdicts_on_maps_with_powers_agree_with_play() {
    let desk = mechanics();
    desk.edit("content/vault/powers.toml", desk.read("m/content/vault/powers.toml").replace("level = 2", "level = 1"));
    compare_maps(&desk, Dice(3));
}
