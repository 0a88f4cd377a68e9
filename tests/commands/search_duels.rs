//! The computer opponent of Lua duels.

use crate::fixtures::{extend_rules, searched_games};
use crate::support::{Dice, items};

/// A plain minimax over the game's own hooks. After each of the first player's moves, `best` in the state lists the
/// boards that the best replies give.
const JUDGE: &str = "local play = hooks.play
local function minimax(state, level, depth)
  local result = hooks.result(state, level)
  if result then return result == 'drawn' and 0 or (result == 1 and 1 or -1) * (1e12 + depth) end
  if depth == 0 then return hooks.evaluate(state, level) end
  local best, boards = nil, {}
  for _, move in ipairs(hooks.moves(state, level)) do
    local next = play({ turn = state.turn, board = table.clone(state.board) }, move, level)
    local value = minimax(next, level, depth - 1)
    if not best or value ~= best and (value > best) == (state.turn == 1) then best, boards = value, {} end
    if value == best then boards[#boards + 1] = { move = move, board = next.board } end
  end
  return best, boards
end
function hooks.play(state, move, level)
  state = play(state, move, level)
  state.best = state.turn == 2 and select(2, minimax(state, level, 4)) or nil
  return state
end";

const EASY_PIG: &str = "name = 'Pig'\nblurb = ''\n[strengths.easy]\nname = 'Easy'\ndepth = 1\n";

#[test]
fn the_table_and_the_ordering_never_change_what_is_best() {
    let (desk, judge) = (searched_games(), searched_games());
    extend_rules(&judge, "four", JUDGE);
    for desk in [&desk, &judge] {
        desk.edit("content/four/levels/usual.toml", "map = '''\n.....\n.....\n.....\n.....\n'''");
    }
    for seed in 1..=4 {
        let mut run = desk.run(&format!("four --mod m --seed {seed} --strength four"));
        let mut judged = judge.run("four --mod m --players 2");
        let mut dice = Dice(seed);
        while let Some(wish) = dice.pick(&run.legal()).cloned() {
            let board = run.play(&wish)["state"]["board"].clone();
            let best = judged.play(&wish)["state"]["best"].clone();
            if !best.is_null() {
                let reply = items(&best).iter().find(|reply| reply["board"] == board);
                judged.play(reply.expect("the reply is one of the best")["move"].as_str().unwrap());
            }
        }
    }
}

#[test]
fn with_no_evaluate_the_computer_beats_random_play() {
    let desk = searched_games();
    extend_rules(&desk, "four", "hooks.evaluate = nil");
    assert_eq!(desk.json("sim four --mod m --strength two --games 6")["won"]["value"], 0.0);
}

#[test]
fn with_dice_the_computer_plays_the_odds() {
    // A gamble wins three times in ten, and patience eight. One imagined throw of each would often mislead.
    let rules = "function hooks.moves(state) return state.turn == 1 and { 'hold' } or { 'roll', 'hold' } end
    function hooks.play(state, move)
      if state.turn == 2 then state.winner = math.random(10) <= (move == 'roll' and 3 or 8) and 2 or 1 end
      state.turn, state.last = 2, move
      return state
    end
    function hooks.result(state) return state.winner end";
    for evaluate in ["", "function hooks.evaluate() return 0 end"] {
        let desk = searched_games();
        extend_rules(&desk, "pig", &format!("{rules}\n{evaluate}"));
        for seed in 1..=10 {
            assert_eq!(desk.run(&format!("pig --mod m --seed {seed}")).play("hold")["state"]["last"], "hold");
        }
    }
}

#[test]
fn monte_carlo_plays_the_same_on_any_number_of_threads() {
    let desk = searched_games();
    desk.edit("content/pig/game.toml", EASY_PIG);
    let report = |threads: u8| desk.json(&format!("sim pig --mod m --games 4 --threads {threads}"));
    assert_eq!(report(1), report(3));
}

#[test]
fn the_method_can_be_chosen_and_a_save_keeps_it() {
    let desk = searched_games();
    desk.edit("content/pig/rules.toml", format!("search = 'alpha-beta'\n{}", desk.read("m/content/pig/rules.toml")));
    desk.run("pig --mod m --seed 1").play("roll,save game.toml");
    assert!(desk.read("game.toml").contains("search = \"alpha-beta\""));
}

#[test]
fn solve_proves_that_a_small_duel_cannot_be_won() {
    let desk = searched_games();
    desk.edit("content/four/levels/usual.toml", "map = '''\n....\n....\n....\n....\n'''");
    assert_eq!(desk.json("solve four --mod m")["result"], "impossible");
}
