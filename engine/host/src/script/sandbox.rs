//! A Luau state that can reach nothing outside itself, and cannot run or grow without limit.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, LazyLock, Mutex};
use std::time::{Duration, Instant};

use cavein_rules::Dice;
use mlua::chunk::{ChunkMode, Compiler};
use mlua::{Function, Lua, LuaOptions, MultiValue, StdLib, Table, Value, VmState};

use super::fault::Fault;
use super::modules::Modules;
use super::{Console, RandomStream, Scripts, data};
use crate::lock;

pub(super) const MEMORY: usize = 64 << 20;

/// How long a call may run.
#[derive(Clone)]
pub(crate) struct Allowance {
    /// Loop turns, calls and returns. Counting these makes a slow machine play the same game as a fast one.
    steps: u64,
    /// Catches only what the count cannot, such as a loop over very long strings.
    backstop: Duration,
    cancelled: Option<Arc<AtomicBool>>,
}

impl Allowance {
    /// Lets another thread end the call early.
    pub(crate) fn until(self, cancelled: Arc<AtomicBool>) -> Self {
        Self { cancelled: Some(cancelled), ..self }
    }

    pub(super) fn is_cancelled(&self) -> bool {
        self.cancelled.as_ref().is_some_and(|flag| flag.load(Relaxed))
    }
}

/// For hooks that the window waits for.
pub(crate) const QUICK: Allowance = Allowance { steps: 2_000_000, backstop: Duration::from_secs(1), cancelled: None };

/// For choosing a move, which has a thread of its own.
pub(crate) const THINKING: Allowance =
    Allowance { steps: 20_000_000, backstop: Duration::from_secs(8), cancelled: None };

const STEPS_BETWEEN_CLOCKS: u64 = 16;
const STEPS_BETWEEN_CALLS: u64 = 100_000;

static PRELUDE: LazyLock<Vec<u8>> =
    LazyLock::new(|| Compiler::new().compile(include_str!("prelude.lua")).expect("the prelude compiles"));

const REMOVED: [&str; 7] = ["loadstring", "getfenv", "setfenv", "collectgarbage", "gcinfo", "newproxy", "require"];

#[derive(Default)]
struct Meter {
    spent: AtomicU64,
    limit: AtomicU64,
    call: Mutex<Call>,
}

#[derive(Default)]
struct Call {
    deadline: Option<Instant>,
    cancelled: Option<Arc<AtomicBool>>,
    /// Why and where the budget ran out. Once set, every step fails, so `pcall` cannot carry on.
    overrun: Option<String>,
    stream: Option<(RandomStream, &'static str)>,
    dice: Option<Dice>,
}

impl Meter {
    fn charge(&self, lua: &Lua, steps: u64) -> mlua::Result<()> {
        let spent = self.spent.load(Relaxed).saturating_add(steps);
        self.spent.store(spent, Relaxed);
        let limit = self.limit.load(Relaxed);
        if spent <= limit && !spent.is_multiple_of(STEPS_BETWEEN_CLOCKS) {
            return Ok(());
        }
        let mut call = lock(&self.call);
        let cancelled = call.cancelled.as_ref().is_some_and(|flag| flag.load(Relaxed));
        if spent <= limit && !cancelled && call.deadline.is_none_or(|deadline| Instant::now() < deadline) {
            return Ok(());
        }
        self.limit.store(0, Relaxed);
        let why = if spent > limit { format!("its budget of {limit} steps") } else { "time".into() };
        let place = running_line(lua).map(|(file, line)| format!("{file}:{line}: ")).unwrap_or_default();
        Err(mlua::Error::runtime(
            call.overrun.get_or_insert(format!("{place}the script ran out of {why}; is there an endless loop?")),
        ))
    }

    fn random(&self, low: Option<f64>, high: Option<f64>) -> mlua::Result<f64> {
        let call = &mut *lock(&self.call);
        let (stream, purpose) = call.stream.ok_or_else(|| mlua::Error::runtime("no hook is running"))?;
        let dice = call.dice.get_or_insert_with(|| stream.seed.dice(purpose, stream.place));
        let (low, high) = match (low, high) {
            (None, _) => return Ok(dice.fraction()),
            (Some(high), None) => (1.0, high.floor()),
            (Some(low), Some(high)) => (low.floor(), high.floor()),
        };
        if low <= high {
            Ok(low + dice.below((high - low + 1.0) as usize) as f64)
        } else {
            Err(mlua::Error::runtime("math.random's interval is empty"))
        }
    }
}

const CHARGE: &str = "charge";

/// Counts work done in Rust for the script that is running.
pub(super) fn charge(lua: &Lua, steps: u64) -> mlua::Result<()> {
    lua.named_registry_value::<Function>(CHARGE)?.call(steps)
}

/// The innermost line of a script that is running.
pub(super) fn running_line(lua: &Lua) -> Option<(String, usize)> {
    let frames = (0..16).map_while(|level| {
        lua.inspect_stack(level, |frame| Some((frame.source().short_src?.into_owned(), frame.current_line()?)))
    });
    frames.flatten().find(|(file, _)| file.starts_with("scripts/"))
}

pub(super) struct Sandbox {
    pub(super) lua: Lua,
    meter: Arc<Meter>,
    modules: Arc<Modules>,
}

impl Sandbox {
    pub(super) fn new(scripts: Scripts, console: Option<Console>) -> mlua::Result<Self> {
        let libraries = StdLib::TABLE | StdLib::STRING | StdLib::MATH | StdLib::BIT | StdLib::UTF8 | StdLib::COROUTINE;
        let lua = Lua::new_with(libraries, LuaOptions::default())?;
        let (meter, modules) = (Arc::<Meter>::default(), Arc::new(Modules::new(scripts)));
        let globals = lua.globals();
        for name in REMOVED {
            globals.raw_set(name, Value::Nil)?;
        }

        let loader = Arc::downgrade(&modules);
        globals.raw_set(
            "require",
            lua.create_function(move |lua, name: String| {
                loader.upgrade().map_or(Ok(Value::Nil), |modules| modules.require(lua, &name))
            })?,
        )?;
        let print_meter = meter.clone();
        let print = move |lua: &Lua, values: MultiValue| {
            let line = values.iter().map(data::show).collect::<Vec<_>>().join("\t");
            // Printing is slow beside a step, and a loop of it would flood the terminal.
            print_meter.charge(lua, 1_000 + line.len() as u64)?;
            if let Some(console) = &console {
                console.print(&line);
            }
            Ok(())
        };
        globals.raw_set("print", lua.create_function(print)?)?;
        let random_meter = meter.clone();
        globals
            .raw_get::<Table>("math")?
            .raw_set("random", lua.create_function(move |_, (low, high)| random_meter.random(low, high))?)?;
        let prelude_meter = meter.clone();
        let charge = lua.create_function(move |lua, steps: f64| prelude_meter.charge(lua, steps as u64))?;
        lua.set_named_registry_value(CHARGE, &charge)?;
        lua.load(&PRELUDE[..]).set_name("=engine").set_mode(ChunkMode::Binary).call::<()>(charge)?;

        lua.sandbox(true)?;
        lua.set_memory_limit(MEMORY)?;
        let counter = meter.clone();
        lua.set_interrupt(move |lua| counter.charge(lua, 1).map(|()| VmState::Continue));
        Ok(Self { lua, meter, modules })
    }

    pub(super) fn scripts(&self) -> Scripts {
        self.modules.scripts.clone()
    }

    pub(super) fn used(&self) -> Scripts {
        self.modules.used()
    }

    pub(super) fn spent(&self) -> u64 {
        self.meter.spent.load(Relaxed)
    }

    /// Forgets every module and global, and returns the new table of globals.
    pub(super) fn start_empty(&self) -> mlua::Result<Table> {
        self.modules.reset(&self.lua)
    }

    pub(super) fn start(&self, path: &str) -> mlua::Result<Value> {
        self.start_empty()?;
        self.modules.load(&self.lua, path)
    }

    pub(super) fn compile(&self, name: &str, code: &str) -> mlua::Result<Function> {
        self.lua
            .load(code)
            .set_name(format!("={name}"))
            .set_mode(ChunkMode::Text)
            .set_environment(self.modules.globals(&self.lua)?)
            .into_function()
    }

    pub(super) fn run<T>(
        &self,
        allowance: Allowance,
        stream: (RandomStream, &'static str),
        work: impl FnOnce() -> mlua::Result<T>,
    ) -> Result<T, Fault> {
        self.meter.spent.store(0, Relaxed);
        self.meter.limit.store(allowance.steps, Relaxed);
        *lock(&self.meter.call) = Call {
            deadline: Some(Instant::now() + allowance.backstop),
            cancelled: allowance.cancelled,
            stream: Some(stream),
            ..Call::default()
        };
        let result = work();
        // Making the next call's arguments can run a little Lua, which this call's deadline must not cut off.
        let overrun = std::mem::take(&mut *lock(&self.meter.call)).overrun;
        self.meter.limit.store(self.spent().saturating_add(STEPS_BETWEEN_CALLS), Relaxed);
        if result.is_err() {
            // What a failed call left behind must not count against the next one.
            let _ = self.lua.gc_collect();
        }
        match (overrun, result) {
            (Some(message), result) => Err(Fault {
                message,
                overran: true,
                ..result.err().map(|error| Fault::from(&error)).unwrap_or_default()
            }),
            (None, result) => result.map_err(|error| Fault::from(&error)),
        }
    }
}
