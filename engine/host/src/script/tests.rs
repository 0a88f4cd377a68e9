use std::collections::BTreeMap;

use cavein_rules::Seed;
use serde_json::{Value, json};

use super::{Argument, QUICK, RandomStream, Script, Scripts, roles};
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
