//! Faulty scripts, and the sandbox around a stranger's.

use serde_json::json;

use crate::fixtures::{LEVELS, OPPONENT, ROUTE, levels, player, small_dungeon};
use crate::support::{Desk, Dice, assert_mentions, items};

/// The problems after one move by an opponent with this body, which must not have stopped the game.
fn problems_with(body: &str) -> String {
    let desk = Desk::with_mod(&[(OPPONENT, &player(body))]);
    let mut run = desk.run("entrapment --mod m");
    let state = run.play("a1");
    assert!(state["opponent"].is_string() && state["legal"] == json!(["c2", "b3"]), "{body}: {state}");
    run.problems()
}

#[track_caller]
fn assert_stopped(body: &str) {
    let problems = problems_with(&format!("{body} return legal[1]"));
    assert!(problems.contains(&format!("{OPPONENT}:3:")), "`{body}` gave: {problems}");
}

#[test]
fn a_round_can_be_won_against_a_script_that_always_fails() {
    let desk = Desk::with_mod(&[(OPPONENT, &player("error('no idea')"))]);
    let mut run = desk.run("entrapment --mod m");
    run.play("a1,b3,c1");
    assert_mentions(&run.problems(), &[&format!("{OPPONENT}:3:"), "no idea"]);
    assert_eq!(run.problems().lines().count(), 1);
    assert_eq!(run.play(ROUTE.strip_prefix("a1,b3,c1,").unwrap())["status"], "won");
}

#[test]
fn an_illegal_answer_is_reported_at_the_hook_and_not_played() {
    for answer in ["'b3'", "'a1'", "'z99'", "nil", "7", "{}", "print", "'\\255'", "0/0"] {
        assert_mentions(&problems_with(&format!("return {answer}")), &[&format!("{OPPONENT}:2:"), "choose_move"]);
    }
}

#[test]
fn a_misspelt_field_of_the_game_is_reported_and_another_game_s_is_nil() {
    assert_mentions(&problems_with("return game.oponent"), &[&format!("{OPPONENT}:3:"), "did you mean `opponent`"]);
    assert_eq!(problems_with("assert(game.rooms == nil and game.opponent == nil) return legal[1]"), "");
}

#[test]
fn a_script_cannot_make_a_move_legal_by_adding_it_to_the_list() {
    assert_mentions(&problems_with("pcall(table.insert, legal, 1, 'b3') return 'b3'"), &[OPPONENT, "b3"]);
}

#[test]
fn an_error_that_is_not_text_is_still_given_a_line() {
    for body in ["error({})", "error()", "error('bare', 0)"] {
        assert_stopped(body);
    }
}

#[test]
fn an_endless_loop_in_a_hook_is_stopped() {
    assert_stopped("while true do end");
}

#[test]
fn an_endless_loop_cannot_hide_in_pcall() {
    assert_stopped("while true do pcall(function() while true do end end) end");
}

#[test]
fn an_endless_loop_cannot_hide_in_a_coroutine() {
    assert_stopped("coroutine.resume(coroutine.create(function() while true do end end))");
}

#[test]
fn endless_recursion_is_stopped() {
    assert_stopped("local function dive() return 1 + dive() end dive()");
    assert_stopped("local t = setmetatable({}, { __index = function(t, k) return t[k] end }) print(t.x)");
}

#[test]
fn an_endless_loop_at_load_is_stopped_and_the_game_starts() {
    let desk = Desk::with_mod(&[(OPPONENT, "local hooks = {}\nwhile true do end\nreturn hooks\n")]);
    let mut run = desk.run("entrapment --mod m");
    run.play("a1,b3");
    assert_mentions(&run.problems(), &[&format!("{OPPONENT}:2:")]);
}

#[test]
fn a_huge_string_or_a_hoard_of_tables_runs_out_of_memory() {
    for body in [
        "local s = string.rep('x', 2 ^ 29)",
        "local s = 'x' while true do s = s .. s end",
        "local t = {} for i = 1, 1e9 do t[i] = table.create(100000, i) end",
    ] {
        assert_mentions(&problems_with(body), &[&format!("{OPPONENT}:"), "memory"]);
    }
}

#[test]
fn a_single_library_call_cannot_run_for_ever() {
    assert_stopped("table.move({}, 1, 2 ^ 31 - 2, 2)");
    assert_stopped("table.move({}, 1, 2 ^ 32 + 2 ^ 30, 2)");
    assert_stopped("string.find(string.rep('a', 2e7), string.rep('a', 1e7) .. 'b', 1, true)");
    assert_stopped("local _ = ('a'):rep(2e7):find(('a'):rep(1e7) .. 'b', 1, true)");
}

#[test]
fn a_search_is_charged_for_what_it_scans() {
    let text = "local s = ('abcdefghi\\n'):rep(20000) local at, lines = 1, 0";
    for search in ["s:find('([^\\n]*)\\n', at)", "s:find('ghi\\n', at, true)", "s:find('ghi\\n', at - #s - 1)"] {
        let read = format!("while at <= #s do local _, stop = {search} at, lines = stop + 1, lines + 1 end");
        assert_eq!(problems_with(&format!("{text} {read} assert(lines == 20000) return legal[1]")), "", "{search}");
    }
    assert_eq!(
        problems_with("assert(select(3, ('ab'):find('(b)')) == 'b' and not ('a'):find('b')) return legal[1]"),
        ""
    );
    let in_vain = problems_with(&format!("{text} for _ = 1, 1e4 do s:find('nowhere', 1, true) end return legal[1]"));
    assert_mentions(&in_vain, &["budget"]);
}

#[test]
fn a_module_is_given_the_name_that_it_was_required_by() {
    let desk = Desk::with_mod(&[
        (OPPONENT, &player("return require('kit.main')")),
        ("scripts/kit/main.lua", "local folder = (...):match('^(.*)%.')\nreturn require(folder .. '.square')"),
        ("scripts/kit/square.lua", "return ... == 'kit.square' and 'a4'"),
    ]);
    assert_eq!(desk.run("entrapment --mod m").play("a1")["opponent"], "a4");
}

#[test]
fn sorting_long_strings_cannot_run_for_ever() {
    let list = "local s = ('a'):rep(1e7) local t, u = table.create(1e5, s), s .. 'b' for i = 1, 1e5, 2 do t[i] = u end";
    assert_stopped(&format!("{list} table.sort(t)"));
}

#[test]
fn a_pattern_cannot_backtrack_for_ever() {
    assert_stopped("string.match(string.rep('a', 60), string.rep('a*', 30) .. 'b')");
}

#[test]
fn an_answer_that_holds_itself_is_refused() {
    assert_mentions(&problems_with("local t = {} t.a, t.b = t, t return t"), &[&format!("{OPPONENT}:2:")]);
}

#[test]
fn there_are_no_files_processes_clock_or_ways_to_load_code() {
    let names = "io os debug package load loadstring loadfile dofile getfenv setfenv collectgarbage string.dump";
    let asserts: String = names.split(' ').map(|name| format!("assert({name} == nil, '{name}') ")).collect();
    assert_eq!(problems_with(&format!("{asserts} return legal[1]")), "");
}

#[test]
fn the_game_and_the_libraries_are_read_only() {
    for body in [
        "game.player = 'd4'",
        "rawset(game, 'player', 'd4')",
        "game.rules.may_block = true",
        "table.insert(game.pits, 'b3')",
        "setmetatable(game, {})",
        "string.rep = nil",
        "getmetatable('').__index = {}",
    ] {
        assert_stopped(body);
    }
}

#[test]
fn require_cannot_leave_the_scripts() {
    let desk = Desk::with_mod(&[]);
    desk.write("outside.lua", "return 'd4'");
    let absolute = desk.path("outside").display().to_string();
    for name in ["../../../outside", "../../outside", "lib/../../../outside", "..\\..\\outside", "outside", &absolute] {
        desk.edit(OPPONENT, player(&format!("return require([[{name}]])")));
        let mut run = desk.run("entrapment --mod m");
        run.play("a1");
        assert_mentions(&run.problems(), &[&format!("{OPPONENT}:3:")]);
    }
}

#[test]
fn a_fault_in_a_module_is_reported_in_the_module() {
    let desk = Desk::with_mod(&[(OPPONENT, &player("return require('lib/pick')()"))]);
    for module in ["return function()\n  error('oops')\nend", "\nreturn require('lib/pick')", "\nreturn = 1"] {
        desk.edit("scripts/lib/pick.lua", module);
        let mut run = desk.run("entrapment --mod m");
        run.play("a1");
        assert_mentions(&run.problems(), &["scripts/lib/pick.lua:2:"]);
    }
}

#[test]
fn the_rival_sees_only_what_a_player_sees_even_while_look_is_on() {
    let desk = small_dungeon();
    let report = "local n = 0 for _, room in pairs(game.rooms) do if room == 'unseen' then n = n + 1 end end
        error('unseen ' .. n .. '.')";
    desk.edit("scripts/dungeon/opponent.lua", player(report));
    for seed in 0..4 {
        let mut twin = desk.run(&format!("dungeon --mod m --players 2 --seed {seed}"));
        let step = Dice(seed).pick(&twin.legal()).unwrap().clone();
        let unseen = twin.play(&step)["rooms"].as_object().unwrap().values().filter(|room| *room == "unseen").count();
        let mut run = desk.run(&format!("dungeon --mod m --rival --seed {seed}"));
        run.play(&format!("look,{step}"));
        assert!(unseen > 0);
        assert_mentions(&run.problems(), &[&format!("unseen {unseen}.")]);
    }
}

#[test]
fn a_hook_may_lay_out_a_level() {
    let script = "return { lay_out = function(level)
        if level.number == 2 then return { map = 'S S S\\nS S *', elgae = 'a1', tarumod = 'c1' } end
    end }";
    let desk = Desk::with_mod(&[(LEVELS, &levels(7)), ("scripts/dungeon/layout.lua", script)]);
    assert_eq!(desk.run("dungeon --mod m").state()["columns"], 7);
    let mut run = desk.run("dungeon --mod m --level 2");
    assert_eq!(run.state()["columns"], 3);
    assert_eq!(run.play("s")["level"], 3);
    assert!(run.replies.iter().all(|reply| items(&reply["problems"]).is_empty()));
}

#[test]
fn the_time_before_a_first_move_does_not_count_against_the_opponent() {
    let desk = Desk::new();
    let mut run = desk.run("entrapment --seed 1");
    // Longer than loading a script may take.
    std::thread::sleep(std::time::Duration::from_millis(1200));
    run.play("a1");
    assert_eq!(run.problems(), "");
}
