//! A Luau state that can reach nothing outside itself, and cannot run or grow without limit.

use std::sync::{Arc, LazyLock};

use mlua::chunk::{ChunkMode, Compiler};
use mlua::{Function, Lua, LuaOptions, MultiValue, StdLib, Table, Value};

use super::fault::Fault;
use super::meter::{Allowance, Meter};
use super::modules::Modules;
use super::{Console, RandomStream, Scripts, data};

pub(super) const MEMORY: usize = 64 << 20;

static PRELUDE: LazyLock<Vec<u8>> =
    LazyLock::new(|| Compiler::new().compile(include_str!("prelude.lua")).expect("the prelude compiles"));

const REMOVED: [&str; 7] = ["loadstring", "getfenv", "setfenv", "collectgarbage", "gcinfo", "newproxy", "require"];

const CHARGE: &str = "charge";

/// Counts work done in Rust for the script that is running.
pub(super) fn charge(lua: &Lua, steps: u64) -> mlua::Result<()> {
    lua.named_registry_value::<Function>(CHARGE)?.call(steps)
}

pub(super) struct Sandbox {
    pub(super) lua: Lua,
    pub(super) meter: Arc<Meter>,
    modules: Arc<Modules>,
}

impl Sandbox {
    pub(super) fn new(scripts: Scripts, console: Option<Console>) -> mlua::Result<Self> {
        let libraries = StdLib::TABLE | StdLib::STRING | StdLib::MATH | StdLib::BIT | StdLib::UTF8 | StdLib::COROUTINE;
        let lua = Lua::new_with(libraries, LuaOptions::default())?;
        // Compiling takes longer than most scripts ever run. See `compile_natively`.
        lua.enable_jit(false);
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
        meter.attach(&lua)?;
        Ok(Self { lua, meter, modules })
    }

    /// Turns the files loaded so far into machine code, on processors for which Luau can.
    pub(super) fn compile_natively(&self) {
        for chunk in crate::lock(&self.modules.chunks).values() {
            // SAFETY: the call is protected, and its one argument is a Lua function.
            let _ = unsafe {
                self.lua.exec_raw::<()>(chunk, |lua| {
                    if mlua::ffi::luau_codegen_supported() != 0 {
                        mlua::ffi::luau_codegen_compile(lua, -1);
                    }
                })
            };
        }
    }

    pub(super) fn scripts(&self) -> Scripts {
        self.modules.scripts.clone()
    }

    pub(super) fn used(&self) -> Scripts {
        self.modules.used()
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
        let (result, overrun) = self.meter.measure(allowance, stream, work);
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
