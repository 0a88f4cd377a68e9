//! Calling a hook of a game's rules on a state. Play and search both call them this way, so they cannot disagree.

use std::sync::Arc;

use mlua::{Lua, Table, Value, ffi};

use super::transfer::{Originals, Packer, push_text};
use super::{Argument, Data, Packed, QUICK, RandomStream, Script};
use crate::problem::Problem;

/// Than building, by about this many times.
const COPYING_IS_FASTER: usize = 8;

/// `hook(state, level)`, `hook(state, wish, level)` or `hook(state, level, extra)`.
pub(crate) struct StateCall<'a> {
    pub(crate) hook: &'static str,
    pub(crate) state: &'a Packed,
    pub(crate) wish: Option<&'a str>,
    pub(crate) level: &'a Arc<Data>,
    pub(crate) extra: Option<&'a Data>,
    pub(crate) stream: RandomStream,
    /// The state's fingerprint is mixed into the stream's place, if a number is drawn.
    pub(crate) dice_follow_state: bool,
    pub(crate) wants_second_result: bool,
}

pub(crate) struct Answer {
    pub(crate) first: Packed,
    pub(crate) second: Data,
    pub(crate) steps: u64,
    /// How much packed data was built in Lua or read back. Copying counts for less.
    pub(crate) bytes: usize,
    pub(crate) drew_dice: bool,
}

/// What a script keeps from one such call to the next.
pub(super) struct Workspace {
    packer: Packer,
    originals: Originals,
    original_tables: Table,
}

impl Workspace {
    pub(super) fn new(lua: &Lua) -> mlua::Result<Self> {
        Ok(Self { packer: Packer::default(), originals: Originals::default(), original_tables: lua.create_table()? })
    }
}

impl Script {
    /// The hook has its own copy of the state. One that is not defined gives nil.
    pub(crate) fn call_on_state(&self, call: &StateCall) -> Result<Answer, Problem> {
        let running = &mut *crate::lock(&self.running);
        let began = self.start_timing();
        let level = running.convert(&Argument::Constant(call.level));
        let (sandbox, Workspace { packer, originals, original_tables }) = (&running.sandbox, &mut running.workspace);
        let (mut packed, mut built) = (None, false);
        let result = sandbox.run(QUICK, (call.stream, call.hook), || {
            if call.dice_follow_state {
                sandbox.meter.mix_into_dice(call.state);
            }
            let extra = call.extra.map_or(Ok(Value::Nil), |extra| extra.to_lua(&sandbox.lua, false))?;
            let (hooks, tables, level_at, extra_at) = (1, 2, 3, 4);
            // SAFETY: the call is protected, and the four arguments are on the stack at those indices.
            unsafe {
                sandbox.lua.exec_raw::<(Value, Value)>((&running.hooks, &*original_tables, level?, extra), |lua| {
                    push_text(lua, call.hook.as_bytes());
                    if ffi::lua_rawget(lua, hooks) != ffi::LUA_TFUNCTION {
                        return ffi::lua_settop(lua, 0);
                    }
                    built = originals.push_copy(lua, tables, call.state);
                    if let Some(wish) = call.wish {
                        push_text(lua, wish.as_bytes());
                    }
                    ffi::lua_pushvalue(lua, level_at);
                    if call.extra.is_some() {
                        ffi::lua_pushvalue(lua, extra_at);
                    }
                    ffi::lua_call(lua, 2 + i32::from(call.wish.is_some()) + i32::from(call.extra.is_some()), 2);
                    // Only what is wanted and has not been packed is left for mlua: the second result, and then the first.
                    if call.wants_second_result {
                        ffi::lua_replace(lua, 1);
                    } else {
                        ffi::lua_pop(lua, 1);
                    }
                    packed = packer.pack(lua);
                    if packed.is_some() {
                        return ffi::lua_settop(lua, call.wants_second_result.into());
                    }
                    ffi::lua_replace(lua, 2);
                    ffi::lua_settop(lua, 2);
                })
            }
        });
        self.end_timing(began, call.hook);
        let (steps, drew_dice) = (sandbox.meter.spent(), sandbox.meter.drew_dice());
        let (second, first) = result.map_err(|fault| self.report(running, call.hook, &QUICK, &fault))?;
        let first = match packed {
            Some(packed) => packed,
            None => Packed::from(&self.plain(running, call.hook, &first)?),
        };
        let size = call.state.bytes().len();
        let bytes = first.bytes().len() + if built { size } else { size / COPYING_IS_FASTER };
        let second = if call.wants_second_result { self.plain(running, call.hook, &second)? } else { Data::Nil };
        Ok(Answer { bytes, first, second, steps, drew_dice })
    }
}
