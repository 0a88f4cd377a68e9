//! Lua scripts, each alone in a sandbox with a budget.

mod board;
mod console;
mod data;
mod fault;
mod meter;
mod modules;
mod outline;
mod packed;
pub(crate) mod roles;
mod sandbox;
mod snapshot;
mod state_call;
#[cfg(test)]
mod tests;
mod transfer;

use std::sync::{Arc, LazyLock, Mutex};
use std::time::Instant;

pub(crate) use board::{BoardView, Names};
use cavein_rules::{Move, Seed};
pub use console::{Console, Entry, Timing};
pub(crate) use data::Data;
use fault::Fault;
pub(crate) use meter::{Allowance, QUICK, THINKING};
use mlua::{Function, MultiValue, Table, Value};
pub(crate) use modules::Scripts;
use outline::Outline;
pub(crate) use packed::{Item, Packed};
use roles::Role;
use sandbox::Sandbox;
pub(crate) use snapshot::Snapshot;
use state_call::Workspace;
pub(crate) use state_call::{Answer, StateCall};

use crate::files::Source;
use crate::problem::{Problem, unknown};

/// A hook that keeps running out of budget is left alone until the next reload, so that play does not crawl.
const OVERRUNS_FORGIVEN: u32 = 3;

pub(crate) enum Argument<'a> {
    Game(&'a Snapshot),
    Board(&'a BoardView),
    /// Read-only.
    Json(&'a serde_json::Value),
    Moves(&'a [Move]),
    Text(&'a str),
    /// A copy in which any field but these is a slip. They must be the same for all of a script's calls.
    Record(&'a Data, &'static [&'static str]),
    /// The hook may change it.
    Copy(&'a Data),
    /// Read-only, and converted once for all calls.
    Constant(&'a Arc<Data>),
}

/// Which stream `math.random` draws from during a call.
#[derive(Clone, Copy)]
pub(crate) struct RandomStream {
    pub(crate) seed: Seed,
    pub(crate) place: u64,
}

pub(crate) struct Script {
    source: Arc<Source>,

    role: &'static Role,
    console: Option<Console>,
    /// The console is told how long each call takes.
    is_timed: bool,
    outline: Arc<Outline>,
    /// A script that is known to load is started only when it is first called.
    running: LazyLock<Mutex<Running>, Box<dyn FnOnce() -> Mutex<Running> + Send>>,
}

struct Running {
    sandbox: Sandbox,
    hooks: Table,
    overruns: Vec<Problem>,
    constant: Option<(Arc<Data>, Value)>,
    workspace: Workspace,
}

impl Script {
    /// `None` if there is no such file.
    pub(crate) fn load(
        scripts: &Scripts,
        path: &str,
        role: &'static Role,
        console: Option<&Console>,
    ) -> Option<Result<Self, Vec<Problem>>> {
        let source = scripts.source(path)?.clone();
        Some(Running::start(scripts, &source, role, console).map(|running| {
            let outline = Arc::new(Outline::of(&running, role));
            let script = Self::new(source, outline, console, || running);
            LazyLock::force(&script.running);
            script
        }))
    }

    /// As `load`, for a game's pack. Most reloads change no script, and starting them all again would be most of the work.
    pub(crate) fn reload(
        game: &str,
        scripts: &Scripts,
        path: &str,
        role: &'static Role,
        console: &Console,
    ) -> Option<Result<Self, Vec<Problem>>> {
        let source = scripts.source(path)?.clone();
        let Some(outline) = console.outlines.find(game, path, scripts, role) else {
            let loaded = Self::load(scripts, path, role, Some(console))?;
            return Some(loaded.inspect(|script| console.outlines.keep(game, path, &script.outline)));
        };
        let (scripts, main, output) = (scripts.clone(), source.clone(), console.clone());
        Some(Ok(Self::new(source, outline, Some(console), move || {
            Running::start(&scripts, &main, role, Some(&output)).unwrap_or_else(|problems| {
                // It loaded before, so only a stalled machine can bring this about.
                for problem in &problems {
                    output.error(problem, "");
                }
                Running::without_hooks(scripts).expect("the system has memory for an empty sandbox")
            })
        })))
    }

    fn new(
        source: Arc<Source>,
        outline: Arc<Outline>,
        console: Option<&Console>,
        start: impl FnOnce() -> Running + Send + 'static,
    ) -> Self {
        let running = LazyLock::new(Box::new(|| Mutex::new(start())) as Box<_>);
        Self { source, role: outline.role, console: console.cloned(), is_timed: true, outline, running }
    }

    /// The same script in a sandbox of its own, for another thread.
    pub(crate) fn for_another_thread(&self) -> Result<Self, Vec<Problem>> {
        Self::load(&self.outline.scripts, &self.source.path, self.role, None).unwrap_or_else(|| Err(Vec::new()))
    }

    /// The same script in a sandbox of its own, for calls too many to time. It still prints to the console.
    pub(crate) fn for_a_search(&self) -> Result<Self, Vec<Problem>> {
        let copy = Self::load(&self.outline.scripts, &self.source.path, self.role, self.console.as_ref());
        Ok(Self { is_timed: false, ..copy.unwrap_or_else(|| Err(Vec::new()))? })
    }

    /// Takes some milliseconds, and makes a script that does much arithmetic nearly twice as fast.
    pub(crate) fn compile_natively(&self) {
        crate::lock(&self.running).sandbox.compile_natively();
    }

    /// Runs the script afresh, so that nothing it remembered can affect the next game.
    pub(crate) fn forget(&self) -> Result<(), Problem> {
        let mut running = crate::lock(&self.running);
        running.hooks = run_main(&running.sandbox, &self.source)?;
        running.overruns.clear();
        Ok(())
    }

    /// The script and the modules that it has required.
    pub(crate) fn files(&self) -> Scripts {
        LazyLock::get(&self.running)
            .map_or_else(|| self.outline.used.clone(), |running| crate::lock(running).sandbox.used())
    }

    pub(crate) fn has(&self, hook: &str) -> bool {
        match LazyLock::get(&self.running) {
            Some(running) => crate::lock(running).hooks.raw_get::<Function>(hook).is_ok(),
            None => self.outline.hooks.contains(&hook),
        }
    }

    /// A problem with what a hook answered, placed at its definition.
    pub(crate) fn blame(&self, hook: &str, cause: impl std::fmt::Display) -> Problem {
        crate::lock(&self.running).blame(&self.source, hook, format!("`{hook}` {cause}"))
    }

    /// A hook's first two results. One that is not defined gives nil.
    pub(crate) fn call(
        &self,
        hook: &'static str,
        allowance: Allowance,
        stream: RandomStream,
        arguments: &[Argument],
    ) -> Result<[Data; 2], Problem> {
        self.call_counted(hook, allowance, stream, arguments, &mut 0)
    }

    /// As `call`, adding its steps to `steps`. Several threads may share a script, so they cannot be asked for later.
    pub(crate) fn call_counted(
        &self,
        hook: &'static str,
        allowance: Allowance,
        stream: RandomStream,
        arguments: &[Argument],
        steps: &mut u64,
    ) -> Result<[Data; 2], Problem> {
        let mut running = crate::lock(&self.running);
        let Ok(function) = running.hooks.raw_get::<Function>(hook) else { return Ok([Data::Nil, Data::Nil]) };
        if let Some(problem) = running.overruns.get(OVERRUNS_FORGIVEN as usize).filter(|_| self.role.has_fallback) {
            return Err(problem.clone());
        }
        let began = self.start_timing();
        let arguments: mlua::Result<MultiValue> = arguments.iter().map(|argument| running.convert(argument)).collect();
        let result =
            running.sandbox.run(allowance.clone(), (stream, hook), || function.call::<(Value, Value)>(arguments?));
        *steps += running.sandbox.meter.spent();
        self.end_timing(began, hook);
        let (first, second) = result.map_err(|fault| self.report(&mut running, hook, &allowance, &fault))?;
        Ok([self.plain(&running, hook, &first)?, self.plain(&running, hook, &second)?])
    }

    fn start_timing(&self) -> Option<Instant> {
        (self.is_timed && self.console.is_some()).then(Instant::now)
    }

    fn end_timing(&self, began: Option<Instant>, hook: &str) {
        if let Some((console, began)) = self.console.as_ref().zip(began) {
            console.time(&self.source.path, hook, began.elapsed());
        }
    }

    /// A copy of what a hook returned.
    fn plain(&self, running: &Running, hook: &str, value: &Value) -> Result<Data, Problem> {
        Data::from_lua(value).map_err(|cause| running.blame(&self.source, hook, format!("`{hook}` returned {cause}")))
    }

    fn report(&self, running: &mut Running, hook: &str, allowance: &Allowance, fault: &Fault) -> Problem {
        let problem = fault.problem(&running.sandbox.scripts(), |cause| running.blame(&self.source, hook, cause));
        // Being cut off is no fault of the script's.
        if allowance.is_cancelled() {
            return problem;
        }
        if fault.overran {
            running.overruns.push(problem.clone());
        }
        if let Some(console) = &self.console {
            console.error(&problem, &fault.traceback);
        }
        problem
    }
}

impl Running {
    fn start(scripts: &Scripts, source: &Source, role: &Role, console: Option<&Console>) -> Result<Self, Vec<Problem>> {
        let sandbox =
            Sandbox::new(scripts.clone(), console.cloned()).map_err(|error| vec![source.problem(None, error)])?;
        let hooks = run_main(&sandbox, source).map_err(|problem| vec![problem])?;
        let problems = misnamed_hooks(&hooks, role, source);
        if !problems.is_empty() {
            return Err(problems);
        }
        Self::new(sandbox, hooks).map_err(|error| vec![source.problem(None, error)])
    }

    fn without_hooks(scripts: Scripts) -> mlua::Result<Self> {
        let sandbox = Sandbox::new(scripts, None)?;
        let hooks = sandbox.lua.create_table()?;
        Self::new(sandbox, hooks)
    }

    fn new(sandbox: Sandbox, hooks: Table) -> mlua::Result<Self> {
        let workspace = Workspace::new(&sandbox.lua)?;
        Ok(Self { sandbox, hooks, overruns: Vec::new(), constant: None, workspace })
    }

    fn convert(&mut self, argument: &Argument) -> mlua::Result<Value> {
        let lua = &self.sandbox.lua;
        match argument {
            Argument::Game(game) => lua.create_userdata((*game).clone()).map(Value::UserData),
            Argument::Board(board) => lua.create_userdata((*board).clone()).map(Value::UserData),
            Argument::Json(json) => data::json_to_lua(lua, json),
            Argument::Moves(moves) => lua.create_sequence_from(moves.iter().map(Move::as_str)).map(Value::Table),
            Argument::Text(text) => lua.create_string(text).map(Value::String),
            Argument::Copy(data) => data.to_lua(lua, false),
            Argument::Record(data, fields) => data::record(lua, data, fields),
            Argument::Constant(data) => match &self.constant {
                Some((known, value)) if Arc::ptr_eq(known, data) => Ok(value.clone()),
                _ => Ok(self.constant.insert(((*data).clone(), data.to_lua(lua, true)?)).1.clone()),
            },
        }
    }

    fn blame(&self, main: &Source, hook: &str, cause: String) -> Problem {
        let info = self.hooks.raw_get::<Function>(hook).ok().map(|function| function.info());
        let scripts = self.sandbox.scripts();
        let defined = info.and_then(|info| Some((scripts.source(info.short_src.as_deref()?)?, info.line_defined)));
        defined.map_or_else(|| main.problem(None, &cause), |(source, line)| source.problem(line, &cause))
    }
}

fn run_main(sandbox: &Sandbox, source: &Source) -> Result<Table, Problem> {
    match sandbox.run(QUICK, (RandomStream { seed: Seed(0), place: 0 }, "load"), || sandbox.start(&source.path)) {
        Ok(Value::Table(hooks)) => Ok(hooks),
        Ok(_) => Err(source.problem(
            Some(source.line_at(source.text().trim_end().len())),
            "a script must end with `return hooks`, its table of hooks",
        )),
        Err(fault) => Err(fault.problem(&sandbox.scripts(), |cause| source.problem(None, cause))),
    }
}

fn misnamed_hooks(hooks: &Table, role: &Role, source: &Source) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut names = Vec::new();
    for (key, value) in hooks.pairs::<Value, Value>().flatten() {
        let name = key.as_string().map_or_else(|| key.type_name().into(), |name| name.to_string_lossy());
        let defined = value.as_function().and_then(|function| function.info().line_defined);
        let line = defined.or_else(|| Some(source.line_at(source.text().find(&name)?)));
        if !role.hooks().any(|hook| hook == name) {
            problems.push(source.problem(line, unknown("hook", &name, role.hooks())));
        } else if !value.is_function() {
            problems.push(source.problem(line, format!("`{name}` must be a function")));
        }
        names.push(name);
    }
    if problems.is_empty() {
        let missing = role.required.iter().filter(|&&hook| !names.iter().any(|name| name == hook));
        problems.extend(missing.map(|hook| source.problem(None, format!("the hook `{hook}` is missing"))));
    }
    problems
}

/// Evaluates a line typed at the workbench's prompt, with `game` in scope.
pub(crate) fn evaluate(scripts: &Scripts, console: &Console, game: &Snapshot, code: &str) -> Result<String, String> {
    let sandbox = Sandbox::new(scripts.clone(), Some(console.clone())).map_err(|error| error.to_string())?;
    let result = sandbox.run(QUICK, (RandomStream { seed: Seed(0), place: 0 }, "prompt"), || {
        sandbox.start_empty()?.raw_set("game", game.clone())?;
        let chunk = |code: &str| sandbox.compile("prompt", code);
        chunk(&format!("return {code}")).or_else(|_| chunk(code))?.call::<MultiValue>(())
    });
    let values = result.map_err(|fault| fault.message)?;
    Ok(values.iter().map(data::show).collect::<Vec<_>>().join(", "))
}
