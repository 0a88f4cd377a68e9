//! Moving a packed state into Lua and an answer out of it. A search does little else, so this uses Luau's C interface.
//!
//! Every `unsafe fn` here must run inside a protected call, such as `Lua::exec_raw`, with the values that it names on
//! the stack and a few free places above them. Luau's errors unwind, so they free what these functions hold.

use std::ffi::c_int;
use std::ops::Range;
use std::ptr::null;

use mlua::ffi::{self, lua_State};

use super::data::{DEEPEST, LARGEST};
use super::packed::{Item, Packed, Table, Writer, whole};

/// A state of more bytes is built anew for each call, since spare copies of it would use up the script's memory.
const LARGEST_KEPT: usize = 200_000;

/// Pushes a value. Tables are sized and filled just as `Data::to_lua` does it, since that decides the order of `pairs`.
#[inline(always)]
unsafe fn push(lua: *mut lua_State, item: Item) {
    unsafe {
        match item {
            Item::Nil => ffi::lua_pushnil(lua),
            Item::Flag(flag) => ffi::lua_pushboolean(lua, flag.into()),
            Item::Number(number) => ffi::lua_pushnumber(lua, number),
            Item::Text(text) => push_text(lua, text),
            Item::Table(table) => push_table(lua, table),
        }
    }
}

#[inline]
pub(super) unsafe fn push_text(lua: *mut lua_State, text: &[u8]) {
    unsafe { ffi::lua_pushlstring_(lua, text.as_ptr().cast(), text.len()) }
}

unsafe fn push_table(lua: *mut lua_State, table: Table) {
    unsafe {
        ffi::luaL_checkstack(lua, 4, null());
        ffi::lua_createtable(lua, table.listed as c_int, table.others as c_int);
        for (at, (key, value)) in table.entries().enumerate() {
            if at < table.listed {
                push(lua, value);
                ffi::lua_rawseti_(lua, -2, at as c_int + 1);
            } else {
                push(lua, key);
                push(lua, value);
                ffi::lua_rawset(lua, -3);
            }
        }
    }
}

/// Replaces the table on top of the stack, which `push_table` made from `table`, with a deep copy. A clone keeps the
/// order of `pairs`, and takes a fraction of the time of building.
unsafe fn copy_table(lua: *mut lua_State, table: Table) {
    unsafe {
        ffi::lua_clonetable(lua, -1);
        ffi::lua_replace(lua, -2);
        if !table.holds_tables {
            return;
        }
        ffi::luaL_checkstack(lua, 5, null());
        for (key, value) in table.entries() {
            match (key, value) {
                // A key that is a table cannot be looked up.
                (Item::Table(_), _) => {
                    ffi::lua_pop(lua, 1);
                    return push_table(lua, table);
                }
                (_, Item::Table(inner)) => {
                    push(lua, key);
                    ffi::lua_pushvalue(lua, -1);
                    ffi::lua_rawget(lua, -3);
                    copy_table(lua, inner);
                    ffi::lua_rawset(lua, -3);
                }
                _ => {}
            }
        }
    }
}

/// The last two states given to a script. A search turns from a state to its child and back, over and over.
#[derive(Default)]
pub(super) struct Originals {
    /// Each has its table at the same place, from 1, in a Lua list that no script can reach.
    states: [Option<Packed>; 2],
    newest: usize,
}

impl Originals {
    /// Pushes a copy of a state, and says whether it had to be built. `list` is the absolute index of that Lua list.
    pub(super) unsafe fn push_copy(&mut self, lua: *mut lua_State, list: c_int, state: &Packed) -> bool {
        unsafe {
            let table = match state.item() {
                Item::Table(table) if state.bytes().len() <= LARGEST_KEPT => table,
                other => {
                    push(lua, other);
                    return true;
                }
            };
            let known = self.states.iter().position(|known| known.as_ref() == Some(state));
            let place = known.unwrap_or(1 - self.newest);
            if known.is_none() {
                push_table(lua, table);
                ffi::lua_rawseti_(lua, list, place as c_int + 1);
                self.states[place] = Some(state.clone());
            }
            self.newest = place;
            ffi::lua_rawgeti_(lua, list, place as c_int + 1);
            copy_table(lua, table);
            known.is_none()
        }
    }
}

/// A key and its value, written but not yet in order.
struct Entry {
    /// Sorts as the key does, except among texts that begin alike.
    rank: u64,
    start: u32,
    value: u32,
    end: u32,
}

/// Ranks from here up are those of texts.
const TEXT_RANK: u64 = 1 << 63;
const ZERO_RANK: u64 = 1 << 62;

#[derive(Default)]
pub(super) struct Packer {
    writer: Writer,
    /// Those of every table that is being written, the innermost last.
    entries: Vec<Entry>,
    unsorted: Vec<u8>,
    /// How many more values and letters there may be.
    room: usize,
}

impl Packer {
    /// Packs the value on top of the stack, if it is of the ordinary kind. `Data::from_lua` deals with the rest: faults,
    /// text that is not UTF-8, and keys other than text and whole numbers.
    pub(super) unsafe fn pack(&mut self, lua: *mut lua_State) -> Option<Packed> {
        self.writer.bytes.clear();
        self.entries.clear();
        self.room = LARGEST;
        unsafe {
            let top = ffi::lua_gettop(lua);
            let written = self.value(lua, 0);
            ffi::lua_settop(lua, top);
            written.map(|_| Packed::from_bytes(&self.writer.bytes))
        }
    }

    /// Writes the value on top of the stack, and says whether it is a table.
    #[inline(always)]
    unsafe fn value(&mut self, lua: *mut lua_State, depth: usize) -> Option<bool> {
        self.room = self.room.checked_sub(1)?;
        unsafe {
            match ffi::lua_type(lua, -1) {
                ffi::LUA_TNIL => self.writer.nil(),
                ffi::LUA_TBOOLEAN => self.writer.flag(ffi::lua_toboolean(lua, -1) != 0),
                ffi::LUA_TNUMBER => self.writer.number(Some(ffi::lua_tonumber(lua, -1)).filter(|n| !n.is_nan())?),
                ffi::LUA_TSTRING => {
                    self.text(lua, -1)?;
                }
                ffi::LUA_TTABLE if depth < DEEPEST => return self.table(lua, depth).map(|()| true),
                _ => return None,
            }
        }
        Some(false)
    }

    /// Writes the string at `index`, and gives its rank as a key.
    #[inline(always)]
    unsafe fn text(&mut self, lua: *mut lua_State, index: c_int) -> Option<u64> {
        let mut length = 0;
        let text: &[u8] = unsafe {
            let start = ffi::lua_tolstring(lua, index, &mut length);
            std::slice::from_raw_parts(start.cast(), length)
        };
        self.room = self.room.checked_sub(length)?;
        if !text.is_ascii() && str::from_utf8(text).is_err() {
            return None;
        }
        self.writer.text(text);
        let mut rank = TEXT_RANK;
        for (at, &byte) in text.iter().take(7).enumerate() {
            rank |= u64::from(byte) << (48 - 8 * at);
        }
        Some(rank)
    }

    unsafe fn table(&mut self, lua: *mut lua_State, depth: usize) -> Option<()> {
        let header = self.writer.begin_table();
        let first = self.entries.len();
        let (mut listed, mut holds_tables, mut next) = (0, false, 0);
        unsafe {
            ffi::luaL_checkstack(lua, 3, null());
            loop {
                next = ffi::lua_rawiter(lua, -1, next);
                if next < 0 {
                    break;
                }
                self.room = self.room.checked_sub(1)?;
                let start = self.writer.bytes.len() as u32;
                let rank = match ffi::lua_type(lua, -2) {
                    ffi::LUA_TSTRING => Some(self.text(lua, -2)?),
                    ffi::LUA_TNUMBER => {
                        let number = ffi::lua_tonumber(lua, -2);
                        if number == (listed + 1) as f64 && self.entries.len() == first {
                            None
                        } else {
                            self.writer.number(number);
                            Some(ZERO_RANK.checked_add_signed(whole(number)?).filter(|&rank| rank < TEXT_RANK)?)
                        }
                    }
                    _ => return None,
                };
                let value = self.writer.bytes.len() as u32;
                holds_tables |= self.value(lua, depth + 1)?;
                match rank {
                    Some(rank) => self.entries.push(Entry { rank, start, value, end: self.writer.bytes.len() as u32 }),
                    None => listed += 1,
                }
                ffi::lua_pop(lua, 2);
            }
        }
        let late = self.put_in_order(first, listed);
        self.writer.end_table(header, listed + late, self.entries.len() - first - late, holds_tables);
        self.entries.truncate(first);
        Some(())
    }

    /// Rewrites the entries from `first` on. Those that carry on the list lose their keys; it says how many do.
    fn put_in_order(&mut self, first: usize, listed: usize) -> usize {
        let entries = &mut self.entries[first..];
        let Some(offset) = entries.first().map(|entry| entry.start as usize) else { return 0 };
        let bytes = &mut self.writer.bytes;
        let key = |entry: &Entry| Item::take(&mut &bytes[entry.start as usize..]).text();
        entries.sort_unstable_by(|a, b| a.rank.cmp(&b.rank).then_with(|| key(a).cmp(&key(b))));

        let next_rank = ZERO_RANK + listed as u64 + 1;
        let from = entries.partition_point(|entry| entry.rank < next_rank);
        let late = entries[from..].iter().zip(next_rank..).take_while(|(entry, rank)| entry.rank == *rank).count();

        self.unsorted.clear();
        self.unsorted.extend_from_slice(&bytes[offset..]);
        bytes.truncate(offset);
        let part = |span: Range<u32>| &self.unsorted[span.start as usize - offset..span.end as usize - offset];
        for entry in &entries[from..from + late] {
            bytes.extend_from_slice(part(entry.value..entry.end));
        }
        for entry in entries[..from].iter().chain(&entries[from + late..]) {
            bytes.extend_from_slice(part(entry.start..entry.end));
        }
        late
    }
}
