//! The pack's scripts, and a `require` that can see nothing else.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex};

use mlua::chunk::{ChunkMode, Compiler};
use mlua::{Function, IntoLuaMulti, Lua, Table, Value};
use serde::{Deserialize, Serialize};

use super::meter::running_line;
use crate::files::{File, Origin, Source, typing_hint};
use crate::lock;
use crate::problem::{quote, unknown};

/// Lua files by path. They are stored as their text, which is how a save carries its game's rules.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(into = "BTreeMap<String, String>", from = "BTreeMap<String, String>")]
pub(crate) struct Scripts(pub(crate) Arc<BTreeMap<String, Arc<File>>>);

impl Scripts {
    pub(crate) fn source(&self, path: &str) -> Option<&Arc<Source>> {
        self.0.get(path).map(|file| &file.source)
    }

    fn texts(&self) -> impl Iterator<Item = (&String, &str)> {
        self.0.iter().map(|(path, file)| (path, file.source.text()))
    }
}

impl PartialEq for Scripts {
    fn eq(&self, other: &Self) -> bool {
        self.texts().eq(other.texts())
    }
}

impl From<Scripts> for BTreeMap<String, String> {
    fn from(scripts: Scripts) -> Self {
        scripts.texts().map(|(path, text)| (path.clone(), text.to_owned())).collect()
    }
}

impl From<BTreeMap<String, String>> for Scripts {
    fn from(texts: BTreeMap<String, String>) -> Self {
        let origin = Arc::new(Origin::Embedded);
        Self(Arc::new(
            texts
                .into_iter()
                .map(|(path, text)| (path.clone(), File::new(&path, &origin, text.into_bytes(), None)))
                .collect(),
        ))
    }
}

pub(super) struct Modules {
    pub(super) scripts: Scripts,
    /// What each module returned; nothing while it is still loading.
    loaded: Mutex<HashMap<String, Option<Value>>>,
    /// Each loaded file as a function, by its path.
    pub(super) chunks: Mutex<HashMap<String, Function>>,
}

const GLOBALS: &str = "script globals";

impl Modules {
    pub(super) fn new(scripts: Scripts) -> Self {
        Self { scripts, loaded: Mutex::default(), chunks: Mutex::default() }
    }

    pub(super) fn reset(&self, lua: &Lua) -> mlua::Result<Table> {
        lock(&self.loaded).clear();
        // A function holds on to the globals that it was loaded with. Unless a script has set one, both can serve again.
        if let Ok(globals) = self.globals(lua)
            && globals.pairs::<Value, Value>().count() == 1
            && globals.raw_get::<Table>("_G").is_ok_and(|own| own == globals)
        {
            return Ok(globals);
        }
        lock(&self.chunks).clear();
        let globals = lua.create_table()?;
        let fallback = lua.create_table()?;
        fallback.raw_set("__index", lua.globals())?;
        fallback.raw_set("__metatable", false)?;
        globals.set_metatable(Some(fallback))?;
        globals.raw_set("_G", &globals)?;
        globals.set_safeenv(true);
        lua.set_named_registry_value(GLOBALS, &globals)?;
        Ok(globals)
    }

    pub(super) fn globals(&self, lua: &Lua) -> mlua::Result<Table> {
        lua.named_registry_value(GLOBALS)
    }

    pub(super) fn used(&self) -> Scripts {
        let loaded = lock(&self.loaded);
        let files = loaded.keys().filter_map(|path| Some((path.clone(), self.scripts.0.get(path)?.clone())));
        Scripts(Arc::new(files.collect()))
    }

    /// A name is a path without `.lua`, from the requiring file's folder or from scripts/. Dots may stand for slashes.
    pub(super) fn require(&self, lua: &Lua, name: &str) -> mlua::Result<Value> {
        let caller = running_line(lua).map(|(file, _)| file).unwrap_or_default();
        let folder = caller.rsplit_once('/').map_or("scripts", |(folder, _)| folder);
        let stem = name.strip_suffix(".lua").unwrap_or(name);
        let relative = if stem.contains('/') { stem.to_owned() } else { stem.replace('.', "/") };
        let paths: Vec<String> =
            [folder, "scripts", ""].iter().filter_map(|folder| resolve(folder, &relative)).collect();
        match paths.iter().find(|path| self.scripts.0.contains_key(*path)) {
            Some(path) => self.run(lua, path, name),
            None if paths.is_empty() || name.starts_with('/') => Err(mlua::Error::runtime(format!(
                "`{}` is outside scripts/, which `require` cannot leave",
                quote(name)
            ))),
            None => {
                if !lock(&self.loaded).values().any(Option::is_none) && caller.ends_with("/rules.lua") {
                    return Err(mlua::Error::runtime(
                        "a game's rules must `require` their modules at the top of the file, so that a save can carry them",
                    ));
                }
                let stems = self.scripts.0.keys().filter_map(|path| path.strip_suffix(".lua"));
                let names = stems.flat_map(|stem| {
                    [stem.strip_prefix("scripts/"), stem.strip_prefix(folder).map(|rest| rest.trim_start_matches('/'))]
                });
                Err(mlua::Error::runtime(unknown(
                    "module",
                    name,
                    names.flatten().collect::<std::collections::BTreeSet<_>>(),
                )))
            }
        }
    }

    pub(super) fn load(&self, lua: &Lua, path: &str) -> mlua::Result<Value> {
        self.run(lua, path, ())
    }

    /// The file sees `arguments` as `...`.
    fn run(&self, lua: &Lua, path: &str, arguments: impl IntoLuaMulti) -> mlua::Result<Value> {
        if let Some(earlier) = lock(&self.loaded).get(path) {
            return earlier.clone().ok_or_else(|| {
                mlua::Error::runtime(format!("{path} requires itself, directly or through another module"))
            });
        }
        let file = self.scripts.0.get(path).ok_or_else(|| mlua::Error::runtime("no such script"))?;
        let chunk = self.chunk(lua, path, file)?;
        lock(&self.loaded).insert(path.into(), None);
        let result = chunk.call::<Value>(arguments);
        match &result {
            Ok(value) => lock(&self.loaded).insert(path.into(), Some(value.clone())),
            Err(_) => lock(&self.loaded).remove(path),
        };
        result
    }

    fn chunk(&self, lua: &Lua, path: &str, file: &File) -> mlua::Result<Function> {
        if let Some(chunk) = lock(&self.chunks).get(path) {
            return Ok(chunk.clone());
        }
        let bytecode = file.parsed(compile).map_err(mlua::Error::runtime)?;
        let chunk = lua
            .load(&bytecode[..])
            .set_name(format!("={path}"))
            .set_mode(ChunkMode::Binary)
            .set_environment(self.globals(lua)?)
            .into_function()?;
        lock(&self.chunks).insert(path.into(), chunk.clone());
        Ok(chunk)
    }
}

/// `None` if the path leaves scripts/.
fn resolve(folder: &str, relative: &str) -> Option<String> {
    let mut parts: Vec<&str> = Vec::new();
    for part in folder.split('/').chain(relative.split('/')).filter(|part| !["", "."].contains(part)) {
        if part == ".." {
            parts.pop()?;
        } else {
            parts.push(part);
        }
    }
    (parts.first() == Some(&"scripts")).then(|| parts.join("/") + ".lua")
}

/// Only text is ever compiled, so no file can bring bytecode of its own.
fn compile(source: &Arc<Source>) -> Result<Arc<[u8]>, String> {
    // Debug level 1 keeps lines and function names for tracebacks.
    let compiled =
        crate::with_deep_stack(|| Compiler::new().set_optimization_level(1).set_debug_level(1).compile(source.text()));
    compiled.map(Into::into).map_err(|error| {
        let message =
            if let mlua::Error::SyntaxError { message, .. } = &error { message.clone() } else { error.to_string() };
        let message = message.trim_start_matches(':');
        let line = message.split(':').next().and_then(|line| source.line(line.parse().ok()?));
        format!(
            "{}:{message}{}",
            source.path,
            line.and_then(typing_hint).map(|hint| format!("; {hint}")).unwrap_or_default()
        )
    })
}
