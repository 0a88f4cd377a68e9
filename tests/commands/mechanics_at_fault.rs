//! Added kinds whose hooks or declarations are wrong.

use crate::fixtures::*;
use crate::support::{Desk, assert_mentions};

const SLIDE: &str = "scripts/rink/squares/slide.lua";
const PORTAL: &str = "scripts/vault/rooms/portal.lua";
const SWAP: &str = "scripts/vault/powers/swap.lua";

/// Can be won only by way of the slide.
const CORRIDOR: &str = "leaps = [[1, 0]]\nmap = \".S..\"";
/// Can be finished only by way of the portal, and then by the power.
const BY_PORTAL: &str = "elgae = \"a1\"\ntarumod = \"c1\"\nmap = \"\"\"\nN . N\nO:S . *\n\"\"\"";
const BY_POWER: &str = "elgae = \"a1\"\ntarumod = \"c1\"\nmap = \"\"\"\nN . N . *\nS . * . .\n\"\"\"";

/// A script whose hook is defined on line 2, with `body` on line 3.
fn hook(name: &str, body: &str) -> String {
    format!("local hooks = {{}}\nfunction hooks.{name}(here, board)\n{body}\nend\nreturn hooks\n")
}

/// Each with the line that is blamed, and some of the cause.
const FAULTS: [(&str, usize, &str); 9] = [
    ("error('melted')", 3, "melted"),
    ("while true do end", 3, "endless loop"),
    ("while true do board:around('a1', 99) end", 3, "endless loop"),
    ("local t = {} while true do t[#t + 1] = string.rep('x', 100000) .. #t end", 2, "memory"),
    ("return board:find('pti')", 3, "unknown kind `pti`"),
    ("return 7", 2, "effect"),
    ("return { colapse = 'a1' }", 2, "did you mean `collapse`"),
    ("return { set = 'a1', state = 0.5 }", 2, "whole number"),
    ("return { move = 'nobody', to = 'a1' }", 2, "unknown piece"),
];

#[track_caller]
fn assert_refused(desk: &Desk, game: &str, moves: &str, parts: &[&str]) {
    let (before, last) = moves.rsplit_once(',').unwrap();
    let game = format!("{game} --mod m --seed 1");
    let mut run = desk.run(&game);
    run.play(before);
    assert_mentions(&run.refuse(last), parts);
    assert_mentions(&run.problems(), parts);
    let solved = desk.cavein(&format!("solve {game} --json --budget 300000"));
    assert_mentions(&solved.out, &["\"result\":\"unknown\""]);
    assert_ne!(run.send("hint")["outlook"], "impossible", "{game}: {parts:?}");
    assert_eq!(run.state()["status"], "playing", "{game}: {parts:?}");
}

#[test]
fn a_failing_square_refuses_the_move_and_proves_nothing() {
    let desk = mechanics();
    desk.edit("content/rink/boards/slide.toml", CORRIDOR);
    for (body, line, cause) in FAULTS {
        desk.edit(SLIDE, hook("enter", body));
        assert_refused(&desk, "rink --board slide", "a1,b1", &[&format!("{SLIDE}:{line}"), cause]);
    }
}

#[test]
fn a_failing_room_refuses_the_move_and_proves_nothing() {
    let desk = mechanics();
    desk.edit("content/vault/maps/portal.toml", BY_PORTAL);
    desk.edit("content/vault/levels.toml", "[levels.1]\nmap = \"portal\"");
    for (body, line, cause) in FAULTS {
        desk.edit(PORTAL, hook("enter", body));
        assert_refused(&desk, "vault", "state,s", &[&format!("{PORTAL}:{line}"), cause]);
    }
    desk.edit(PORTAL, hook("allow", "return nil"));
    assert_refused(&desk, "vault", "state,s", &[&format!("{PORTAL}:2"), "true or false"]);
}

#[test]
fn a_failing_power_refuses_the_move_and_proves_nothing() {
    let desk = mechanics();
    desk.edit("content/vault/maps/plain.toml", BY_POWER);
    desk.edit("content/vault/levels.toml", "[levels.1]\nmap = \"plain\"");
    desk.edit("content/vault/powers.toml", "[powers.swap]\nname = \"Swap\"\nhelp = \"Swaps.\"");
    for (body, line, cause) in FAULTS {
        desk.edit(SWAP, hook("use", body));
        assert_refused(&desk, "vault", "s,swap", &[&format!("{SWAP}:{line}"), cause]);
    }
    for name in ["allow", "targets"] {
        desk.edit(SWAP, hook(name, "error('melted')").replace("{}", "{ use = function() end }"));
        assert_refused(&desk, "vault", "s,swap", &[&format!("{SWAP}:3"), "melted"]);
    }
}

#[test]
fn effects_that_go_in_circles_are_refused() {
    let desk = mechanics();
    let bounce = "return { move = here.piece, to = here.cell == 'a3' and 'e4' or 'a3' }";
    desk.edit("content/vault/levels.toml", "[levels.1]\nmap = \"portal\"");
    desk.edit(PORTAL, hook("enter", bounce));
    let mut run = desk.run("vault --mod m --seed 1");
    assert_mentions(&run.refuse("s"), &[&format!("{PORTAL}:2"), "here.cause"]);
}

#[test]
fn effects_that_multiply_are_refused() {
    let desk = mechanics();
    // Each arrival sets off two more, to a depth of forty.
    let multiply = "local depth, other = board:state('a1'), here.cell == 'a3' and 'e4' or 'a3'
        if depth == 40 then return nil end
        return { { set = 'a1', state = depth + 1 }, { move = here.piece, to = { other, here.cell, other } },
          { set = 'a1', state = depth } }";
    desk.edit("content/vault/levels.toml", "[levels.1]\nmap = \"portal\"");
    desk.edit(PORTAL, hook("enter", multiply));
    let mut run = desk.run("vault --mod m --seed 1");
    assert_mentions(&run.refuse("s"), &[&format!("{PORTAL}:2")]);
}

#[test]
fn check_and_sim_find_a_failing_hook() {
    for (script, name, game) in [(SLIDE, "enter", "rink --board slide"), (PORTAL, "enter", "vault --map portal")] {
        let desk = mechanics();
        desk.edit(script, hook(name, "error('melted')"));
        assert_mentions(&desk.fail("check m"), &[&format!("{script}:3: error: melted")]);
        assert_mentions(&desk.fail(&format!("sim {game} --mod m --bot random --games 20")), &["melted"]);
    }
}

#[test]
fn check_finds_a_failing_power() {
    let desk = mechanics();
    desk.edit(SWAP, hook("use", "error('melted')"));
    assert_mentions(&desk.fail("check m"), &[&format!("{SWAP}:3: error: melted")]);
}

#[test]
fn bad_declarations_are_reported_where_they_are() {
    let kind = |table: &str, rest: &str| format!("[{table}]\nname = \"N\"\nhelp = \"H\"\n{rest}\n");
    let cases = [
        ("squares", kind("squares.pit", "symbol = \"P\""), 1, "already means something"),
        ("squares", kind("squares.b3", "symbol = \"P\""), 1, "cannot be an id"),
        ("squares", kind("squares.mud", "symbol = \"X\""), 4, "is taken"),
        ("squares", kind("squares.mud", "symbol = \"MM\""), 4, "one character"),
        ("squares", kind("squares.mud", ""), 1, "symbol"),
        ("squares", kind("squares.mud", "symbol = \"M\"\nart = \"no/such\""), 5, "no/such"),
        ("squares", kind("squares.mud", "symbol = \"M\"\nstate = 99999"), 5, "state"),
        ("rooms", kind("rooms.mud", "symbol = \"ne\""), 4, "is taken"),
        ("rooms", kind("rooms.mud", "symbol = \"M\"\ndensty = 1"), 5, "did you mean `density`"),
        ("rooms", kind("rooms.mud", "symbol = \"M\"\ndensity = { 1 = 2.0 }"), 5, "1"),
        ("rooms", kind("rooms.mud", "symbol = \"M\"\ndensity = { top = 0.1 }"), 5, "top"),
        ("rooms", kind("rooms.mud", "symbol = \"M\"\ngroup = 0"), 5, "group"),
        ("powers", kind("powers.fly", ""), 1, "scripts/c/powers/fly.lua"),
        ("powers", kind("powers.undo", ""), 1, "already means something"),
        ("powers", kind("powers.jump", ""), 1, "already means something"),
    ];
    for (file, declaration, line, cause) in cases {
        let desk = Desk::new();
        desk.succeed(&format!("mod new c --extends {}", if file == "squares" { "entrapment" } else { "dungeon" }));
        desk.write(&format!("c/content/c/{file}.toml"), &declaration);
        assert_mentions(&desk.fail("solve c --mod c"), &[&format!("content/c/{file}.toml:{line}"), cause]);
    }
}
