//! The search for Lua puzzles: what it proves, what it holds, and the advice that rules can give it.

use serde_json::{Value, json};

use crate::fixtures::{board, extend_rules, lua_game, searched_games, small_dungeon, solution, solved};
use crate::support::{Desk, assert_mentions, items};

const ROOM: &str = "######\n#-@--#\n#-$$-#\n#-..-#\n#----#\n######\n";
/// The box cannot leave the top wall. It has four places there, and the player seven for each.
const HOPELESS: &str = "######\n#@$--#\n#--.-#\n######\n";

const COUNTER: &str = "local play = hooks.play
function hooks.play(state, ...) state.moves = (state.moves or 0) + 1 return play(state, ...) end";

fn warehouse(map: &str, more_rules: &str) -> Desk {
    let desk = searched_games();
    desk.edit("content/warehouse/levels/test.toml", format!("rank = 0\nmap = '''\n{map}'''\n"));
    extend_rules(&desk, "warehouse", more_rules);
    desk
}

fn solve(desk: &Desk, options: &str) -> Value {
    desk.json(&format!("solve warehouse --mod m --seed 1 {options}"))
}

#[test]
fn plain_rules_get_a_shortest_solution_and_a_count_of_states() {
    let answer = solve(&warehouse(ROOM, ""), "");
    assert_eq!((&answer["moves"], &answer["shortest"]), (&json!(["s", "n", "e", "s"]), &json!(true)));
    let answer = solve(&warehouse(HOPELESS, ""), "");
    assert_eq!((&answer["result"], &answer["shortest"]), (&json!("impossible"), &json!(false)));
    assert_eq!(answer["states"], 4 * 7);
}

#[test]
fn a_search_on_both_lanes_sees_every_state_once_and_answers_the_same_each_time() {
    let desk = warehouse("#########\n#@------#\n#-$--$--#\n#-------#\n#-------#\n#########\n", "");
    let answer = solve(&desk, "--shortest");
    assert_eq!(answer["result"], "impossible");
    // A counting search in Lua, with no help from the engine, is the judge.
    let count = "local setup = hooks.setup
    function hooks.setup(level)
      local queue, seen = { setup(level) }, {}
      local function key(state)
        local boxes = {}
        for name in pairs(state.boxes) do boxes[#boxes + 1] = name end
        return state.player .. (boxes[1] < boxes[2] and boxes[1] .. boxes[2] or boxes[2] .. boxes[1])
      end
      seen[key(queue[1])] = true
      for _, state in ipairs(queue) do
        for _, move in ipairs(hooks.moves(state, level)) do
          local next = hooks.play({ player = state.player, boxes = table.clone(state.boxes) }, move, level)
          if not seen[key(next)] then seen[key(next)], queue[#queue + 1] = true, next end
        end
      end
      queue[1].count = #queue
      return queue[1]
    end";
    let cut_short = solve(&desk, "--budget 100000");
    assert_eq!((&cut_short["result"], &cut_short), (&json!("unknown"), &solve(&desk, "--budget 100000")));
    extend_rules(&desk, "warehouse", count);
    assert_eq!(answer["states"], desk.run("warehouse --mod m").state()["state"]["count"]);
}

#[test]
fn past_its_memory_the_search_says_unknown() {
    let answer = solve(&searched_games(), "--memory 1");
    assert_eq!(answer["result"], "unknown");
    assert!(answer["states"].as_u64().unwrap() < 20_000);
}

#[test]
fn an_identity_makes_a_move_counter_cost_nothing() {
    assert_eq!(solve(&warehouse(HOPELESS, COUNTER), "--budget 200000")["result"], "unknown");
    let identity = "function hooks.identity(state) return { state.player, state.boxes } end";
    let answer = solve(&warehouse(HOPELESS, &format!("{COUNTER}\n{identity}")), "");
    assert_eq!((&answer["result"], &answer["states"]), (&json!("impossible"), &json!(4 * 7)));
}

#[test]
fn with_dice_an_identity_proves_nothing() {
    let rules = "local play = hooks.play
    function hooks.play(...) math.random() return play(...) end
    function hooks.identity(state) return state.player end";
    assert_eq!(solve(&warehouse(HOPELESS, rules), "")["result"], "unknown");
}

#[test]
fn dead_positions_are_not_searched_and_check_finds_one_on_a_solution() {
    let desk = warehouse(HOPELESS, "function hooks.is_dead(state) return not state.boxes.c2 end");
    assert_eq!(solve(&desk, "")["states"], 7 + 2);
    let desk = warehouse(ROOM, "function hooks.is_dead(state) return state.boxes.c4 end");
    desk.edit("content/warehouse/levels/test.toml", format!("solution = ['s', 'n', 'e', 's']\nmap = '''\n{ROOM}'''"));
    assert_mentions(&desk.fail("check m"), &["test.toml:1", "`is_dead` is true before move 2"]);
}

#[test]
fn steps_are_taken_whole_and_shortest_does_without_them() {
    let desk = warehouse(ROOM, "function hooks.steps() return { { 'w', 'e', 's', 'n', 'e', 's', 'n' } } end");
    let answer = solve(&desk, "");
    // The line ends where the game is won.
    assert_eq!((&answer["moves"], &answer["shortest"]), (&json!(["w", "e", "s", "n", "e", "s"]), &json!(false)));
    let answer = solve(&desk, "--shortest");
    assert_eq!((items(&answer["moves"]).len(), &answer["shortest"]), (4, &json!(true)));
}

#[test]
fn steps_that_miss_the_win_do_not_make_it_impossible() {
    assert_eq!(solution(&warehouse(ROOM, "function hooks.steps() return {} end"), "warehouse --mod m").len(), 4);
}

#[test]
fn faulty_advice_is_named_at_its_hook() {
    for (advice, cause) in [
        ("function hooks.steps() return { { 'n', 's', 's', 'n', 'e', 's' } } end", "`n`, which is not a legal move"),
        ("function hooks.steps() return { 'n' } end", "a list of lists of moves"),
        ("function hooks.identity() end", "`identity` returned nil"),
        ("function hooks.is_dead() while true do end end", "endless loop"),
    ] {
        let desk = warehouse(ROOM, advice);
        let line = desk.read("m/scripts/warehouse/rules.lua").lines().position(|line| line == advice).unwrap() + 1;
        assert_mentions(&desk.fail("solve warehouse --mod m"), &["unknown", &format!("rules.lua:{line}"), cause]);
    }
}

#[test]
fn hooks_that_change_their_state_or_lean_on_setup_are_searched_as_they_play() {
    let rules = "local setup, moves, result, ready = hooks.setup, hooks.moves, hooks.result
    function hooks.setup(level) ready = true return setup(level) end
    function hooks.moves(state, level) local found = moves(state, level) table.clear(state.boxes) return ready and found end
    function hooks.result(state, level) local found = result(state, level) state.player = nil return found end";
    assert_eq!(solved(&warehouse(ROOM, rules), "warehouse --mod m").state()["status"], "won");
}

#[test]
fn a_board_too_large_for_breadth_first_still_gets_a_win() {
    let desk = lua_game();
    let mut rows: Vec<String> = vec![".".repeat(14); 14];
    rows[0].replace_range(..1, "@");
    rows[7].replace_range(12..13, "*");
    rows[13].replace_range(2..3, "*");
    desk.edit("content/m/levels/wide.toml", format!("map = '''\n{}\n'''", rows.join("\n")));
    let solve = "solve m --mod m --map wide --seed 1 --budget 2000000";
    let answer = desk.json(solve);
    assert_eq!((&answer["result"], &answer["shortest"]), (&json!("winnable"), &json!(false)));
    assert_eq!(desk.json(&format!("{solve} --shortest"))["result"], "unknown");
}

#[test]
fn long_history_undoes_to_every_earlier_position() {
    let desk = lua_game();
    desk.edit("content/m/levels/wide.toml", board(24, 24).replacen('.', "@", 1).replacen(".\n\"", "*\n\"", 1));
    let mut run = desk.run("m --mod m --map wide");
    let mut states = vec![run.state()["state"].clone()];
    for wish in ["e"; 23].iter().chain(&["s"]).chain(&["w"; 23]) {
        states.push(run.play(wish)["state"].clone());
    }
    for state in states.iter().rev().skip(1) {
        assert_eq!(&run.play("undo")["state"], state);
        assert!(!run.legal().is_empty());
    }
}

#[test]
fn the_built_in_games_say_what_they_visited_and_proved() {
    let desk = small_dungeon();
    let answer = desk.json("solve entrapment --seed 1");
    assert!(answer["shortest"] == true && answer["states"].as_u64().unwrap() > 0);
    let answer = desk.json("solve dungeon --mod m --level 7 --seed 1 --shortest");
    let usual = solution(&desk, "dungeon --mod m --level 7 --seed 1");
    assert!(answer["shortest"] == true && items(&answer["moves"]).len() <= usual.len(), "{answer}");
}
