//! Odd saves, edits and losses get a true account.

use crate::fixtures::{lua_game, player};
use crate::support::{Desk, assert_mentions, repository};

#[test]
fn a_save_whose_game_is_changed_is_refused() {
    let desk = lua_game();
    let games = ["entrapment", "dungeon", "m"];
    for game in games {
        desk.run(&format!("{game} --mod m")).play(&format!("save {game}.toml"));
        for other in games.into_iter().filter(|&other| other != game) {
            let save = desk.read(&format!("{game}.toml"));
            desk.write("changed.toml", save.replace(&format!("game = \"{game}\""), &format!("game = \"{other}\"")));
            assert_mentions(
                &desk.fail(&format!("run {other} --mod m --open changed.toml")),
                &["changed.toml", "not those of"],
            );
        }
    }
}

#[test]
fn a_save_over_the_limit_is_called_so() {
    let desk = Desk::new();
    std::fs::File::create(desk.path("big.toml")).unwrap().set_len(65 << 20).unwrap();
    assert_mentions(&desk.fail("run dungeon --open big.toml"), &["big.toml", "64 MiB"]);
}

#[test]
fn an_edit_keeps_every_move_when_the_computer_moves_first() {
    const RULES: &str = "scripts/isolation/rules.lua";
    let isolation = repository().join("mods/isolation");
    let rules =
        std::fs::read_to_string(isolation.join(RULES)).unwrap().replace("turn = 1, knights", "turn = 2, knights");
    let desk = Desk::with_mod(&[(RULES, &rules)]);
    let mut command = desk.command("run isolation --json --seed 1 --mod");
    let mut run = crate::support::Run::start(command.arg(isolation).args(["--mod", "m"]));
    run.wander(&mut crate::support::Dice(1), 2);
    let before = run.state().clone();
    desk.edit(RULES, format!("-- A comment.\n{rules}"));
    assert_mentions(&run.wait_for_reload(), &["Every move was kept"]);
    assert_eq!(*run.state(), before);
}

#[test]
fn the_losing_move_is_found_after_the_opponent_hands_a_win_back() {
    // Whoever takes the last of six counters, one or two at a time, wins, so the first to move should lose. This opponent only ever takes one.
    let desk = lua_game();
    desk.edit("content/m/rules.toml", desk.read("m/content/m/rules.toml").replace("players = 1", "players = 2"));
    desk.edit("scripts/m/opponent.lua", player("return 'one'"));
    desk.edit(
        "scripts/m/rules.lua",
        "return { setup = function() return { turn = 1, left = 6 } end,
        moves = function(state) return ({ { 'one' }, [0] = {} })[state.left] or { 'one', 'two' } end,
        play = function(state, move) return { turn = 3 - state.turn, left = state.left - (move == 'one' and 1 or 2) } end,
        result = function() end, view = function() return {} end }",
    );
    let told = desk.feed("run m --mod m", "one\none\none\n").expect(0);
    assert_mentions(&told, &["You have lost", "Move 3 (one) lost it"]);
}
