use std::collections::BTreeMap;
use std::sync::Arc;

use cavein_rules::Seed;
use serde_json::{Value, json};

use super::{Argument, Data, Packed, QUICK, RandomStream, Script, Scripts, StateCall, roles};
use crate::problem::Problem;

const MAIN: &str = "scripts/game/bot.lua";

fn load(files: &[(&str, &str)]) -> Result<Script, Vec<Problem>> {
    let texts: BTreeMap<String, String> = files.iter().map(|&(path, text)| (path.into(), text.into())).collect();
    Script::load(&Scripts::from(texts), MAIN, &roles::PLAYER, None).unwrap()
}

/// A script whose hook has this body, which begins on line 2.
fn script(body: &str) -> Script {
    load(&[(MAIN, &format!("return {{ choose_move = function(given)\n{body}\nend }}"))]).unwrap()
}

fn call_at(script: &Script, place: u64, arguments: &[Argument]) -> Result<Value, Problem> {
    let [answer, _] = script.call("choose_move", QUICK, RandomStream { seed: Seed(1), place }, arguments)?;
    Ok(answer.to_json())
}

fn call(script: &Script) -> Result<Value, Problem> {
    call_at(script, 0, &[])
}

#[track_caller]
fn assert_fails(body: &str, cause: &str) {
    let problem = call(&script(body)).unwrap_err();
    assert!(problem.cause.contains(cause), "{problem}");
}

#[test]
fn a_script_that_cannot_serve_is_refused_at_its_line() {
    for (text, line, cause) in [
        ("\nlocal = 1", 2, "Expected identifier"),
        ("local hooks = {}\n\nlocal _ = hooks", 3, "must end with `return hooks`"),
        ("return {\nchose_move = function() end }", 2, "did you mean `choose_move`"),
        ("return {}", 1, "`choose_move` is missing"),
    ] {
        let problem = load(&[(MAIN, text)]).err().unwrap().remove(0);
        assert!(problem.line == Some(line) && problem.cause.contains(cause), "{problem}");
    }
}

#[test]
fn an_error_is_placed_in_the_module_that_raised_it() {
    let module = "scripts/lib/broken.lua";
    let files =
        [(MAIN, "return { choose_move = require('lib/broken') }"), (module, "return function()\nerror('oops')\nend")];
    let problem = call(&load(&files).unwrap()).unwrap_err();
    assert_eq!(problem.within_its_mod(), format!("{module}:2: oops"));
}

#[test]
fn require_looks_beside_the_caller_first_and_records_what_it_loaded() {
    let main = "local name = require('name')\nreturn { choose_move = function() return name end }";
    let near = "scripts/game/name.lua";
    let script = load(&[(MAIN, main), (near, "return 'near'"), ("scripts/name.lua", "return 'far'")]).unwrap();
    assert_eq!(call(&script).unwrap(), "near");
    assert_eq!(script.files().0.keys().collect::<Vec<_>>(), [MAIN, near]);
}

#[test]
fn require_refuses_a_cycle_and_a_way_out() {
    let problems = load(&[(MAIN, "return require('bot')")]).err().unwrap();
    assert!(problems[0].cause.contains("requires itself"), "{problems:?}");
    assert_fails("require('../../content/theme')", "cannot leave");
}

#[test]
fn the_libraries_are_few_and_read_only() {
    assert_eq!(call(&script("return io or os or debug or loadstring or getfenv")).unwrap(), Value::Null);
    assert_fails("string.rep = nil", "readonly");
}

#[test]
fn data_is_given_read_only_all_the_way_down() {
    let given = json!({"rooms": ["a1"]});
    let arguments = [Argument::Json(&given)];
    assert_eq!(call_at(&script("return given"), 0, &arguments).unwrap(), given);
    let problem = call_at(&script("given.rooms[1] = 'b2'"), 0, &arguments).unwrap_err();
    assert!(problem.cause.contains("readonly"), "{problem}");
}

#[test]
fn an_answer_must_be_plain_data() {
    assert_fails("return print", "returned a function");
    assert_fails("return 0 / 0", "not a number");
    assert_fails("local loop = {} loop[1] = loop return loop", "holds itself");
}

#[test]
fn no_budget_can_be_outlasted() {
    assert_fails("while true do pcall(function() while true do end end) end", "the script ran out of");
    assert_fails("return #string.rep('x', 100 * 2 ^ 20)", "the script ran out of");
}

#[test]
fn a_script_that_keeps_overrunning_is_left_alone_until_it_starts_afresh() {
    let script = script("while given do end return 'quick'");
    let overrun = || call_at(&script, 0, &[Argument::Text("spin")]).unwrap_err();
    for _ in 0..3 {
        overrun();
    }
    assert_eq!(call(&script).unwrap(), "quick");
    let fourth = overrun();
    assert_eq!(call(&script), Err(fourth));
    script.forget().unwrap();
    assert_eq!(call(&script).unwrap(), "quick");
}

#[test]
fn random_numbers_depend_on_the_place_and_not_on_earlier_calls() {
    let script = script("math.randomseed(7) return math.random(1000000)");
    let [first, other, again] = [3, 4, 3].map(|place| call_at(&script, place, &[]).unwrap());
    assert_eq!(first, again);
    assert_ne!(first, other);
}

#[test]
fn variables_last_between_calls_but_are_not_shared_with_a_copy() {
    let script = script("calls = (calls or 0) + 1 return calls");
    assert_eq!(call(&script).unwrap(), 1);
    assert_eq!(call(&script.for_another_thread().unwrap()).unwrap(), 1);
    assert_eq!(call(&script).unwrap(), 2);
}

fn call_on(script: &Script, state: &Packed) -> Result<Packed, Problem> {
    let call = StateCall {
        hook: "choose_move",
        state,
        wish: None,
        level: &Arc::new(Data::Nil),
        extra: None,
        stream: RandomStream { seed: Seed(1), place: 0 },
        dice_follow_state: true,
        wants_second_result: false,
    };
    Ok(script.call_on_state(&call)?.first)
}

/// Builds an untidy value from the dice of the call: sparse lists, shared tables, odd keys and numbers.
const UNTIDY: &str = r#"
    local leaves = { 0, -0, 1, 119, 120, -3, 0.5, 2^53, 2^63, -2^63, 1/0, "", "a1", "a10", "é", "long name one",
        "long name two", string.rep("x", 127), string.rep("x", 128) }
    if math.random(5) == 1 then table.move({ true, false, "\xff" }, 1, 3, #leaves + 1, leaves) end
    local function make(depth)
        if depth == 0 or math.random(4) == 1 then return leaves[math.random(#leaves)] end
        local made, shared = {}, make(depth - 1)
        for _ = 1, math.random(0, 12) do
            local key = math.random(3) > 1 and math.random(-1, 6) or leaves[math.random(#leaves)]
            if type(key) ~= "number" or math.abs(key) < 200 and key % 1 == 0 or math.random(30) == 1 then
                made[key] = math.random(2) == 1 and shared or make(depth - 1)
            end
        end
        return made
    end
    return { make(3) }"#;

#[test]
fn packing_in_lua_gives_the_same_data_as_copying() {
    let script = script(UNTIDY);
    for number in 0..300 {
        let state = Data::Whole(number);
        let stream = RandomStream { seed: Seed(1), place: state.fingerprint() };
        let [copied, _] = script.call("choose_move", QUICK, stream, &[]).unwrap();
        let packed = call_on(&script, &Packed::from(&state)).unwrap();
        assert_eq!(packed, Packed::from(&copied));
        assert_eq!(packed.item().to_data(), copied);
    }
}

#[test]
fn a_packed_state_reaches_lua_in_the_order_that_data_does_and_no_call_can_change_it() {
    let maker = script(UNTIDY);
    let spoiler = script(
        "local seen = {}
        local function visit(value)
            if type(value) ~= 'table' then return table.insert(seen, value) end
            table.insert(seen, #value)
            for key, inner in pairs(value) do visit(key) visit(inner) end
            if not table.isfrozen(value) then table.clear(value) end
        end
        visit(given)
        return seen",
    );
    for place in 0..300 {
        let stream = RandomStream { seed: Seed(1), place };
        let [state, _] = maker.call("choose_move", QUICK, stream, &[]).unwrap();
        let [order, _] =
            spoiler.call("choose_move", QUICK, stream, &[Argument::Constant(&Arc::new(state.clone()))]).unwrap();
        for _ in 0..2 {
            assert_eq!(call_on(&spoiler, &Packed::from(&state)).unwrap().item().to_data(), order);
        }
    }
}

#[test]
fn what_cannot_be_packed_is_refused_with_its_cause() {
    for (body, cause) in [
        ("local t = {} t.t = t return t", "holds itself"),
        ("return { print }", "a function"),
        ("return { a = 0/0 }", "nan"),
        ("local t = {} for _ = 1, 20 do t = { t, t, t } end return t", "more data than the limit"),
    ] {
        let problem = call_on(&script(body), &Packed::from(&Data::Nil)).unwrap_err();
        assert!(problem.cause.contains(cause), "{problem}");
    }
}

fn with_grid(grid: &str, body: &str) -> Script {
    let main = format!("local grid = require('lib/grid')\nreturn {{ choose_move = function()\n{body}\nend }}");
    load(&[(MAIN, &main), ("scripts/lib/grid.lua", grid)]).unwrap()
}

const GRID: &str = include_str!("../../../../scripts/lib/grid.lua");

#[test]
fn the_grid_answers_as_it_first_did() {
    let body = "local board, answers = { columns = 70, rows = 70 }, {}
        local function ask(...) answers[#answers + 1] = { select(pcall(...) and 2 or 3, pcall(...)) } end
        for _, name in { 'a1', 'B3', 'z9', 'aa10', 'bl64', 'bm65', 'a0', 'a01', 'a1 ', 'a1x', 'aa100', '', 'a', '1', 7 } do
            ask(grid.parse, name)
            for _, way in { 'n', 'NE', 'e', 'se', 's', 'sw', 'w', 'nw', 'up' } do
                ask(grid.step, board, name, way)
                ask(grid.hex_step, board, name, way)
            end
        end
        for _, row in { 0, 1, 1.5, 64, 65, '3' } do
            for _, column in { 0, 1, 26, 27, 64, 65 } do ask(grid.name, column, row) end
        end
        return { answers, grid.cells(board) }";
    let first = include_str!("../kind/first-grid.txt");
    assert_eq!(call(&with_grid(GRID, body)).unwrap(), call(&with_grid(first, body)).unwrap());
}

#[test]
fn the_grid_takes_as_many_steps_whatever_it_remembers() {
    let body = "local board = { columns = 64, rows = 64 }
        for _, name in { 'a1', 'z10', 'aa3', 'bl64' } do grid.step(board, name, 'n') grid.hex_step(board, name, 'sw') end";
    let script = with_grid(GRID, body);
    let [first, second] = [0, 0].map(|mut steps| {
        script.call_counted("choose_move", QUICK, RandomStream { seed: Seed(1), place: 0 }, &[], &mut steps).unwrap();
        steps
    });
    assert_eq!(first, second);
}

#[test]
fn a_script_that_starts_afresh_remembers_nothing_however_it_kept_count() {
    let counters = [
        ("local count = 0 return function() count += 1 return count end", ""),
        ("return function() count = (count or 0) + 1 return count end", ""),
        ("return function() tally.count += 1 return tally.count end", "tally = { count = 0 }"),
    ];
    for (module, before) in counters {
        let main = format!("{before} local next = require('count') return {{ choose_move = next }}");
        let script = load(&[(MAIN, &main), ("scripts/count.lua", module)]).unwrap();
        script.compile_natively();
        for _ in 0..3 {
            assert_eq!([call(&script).unwrap(), call(&script).unwrap()], [1, 2], "{module}");
            script.forget().unwrap();
        }
    }
}
