//! Plain data passing in and out of Lua. Whatever a script returns is copied, so it cannot be changed afterwards.

use std::collections::BTreeMap;

use cavein_rules::fingerprint;
use mlua::{Lua, Value};
use serde_json::Value as Json;

pub(super) const DEEPEST: usize = 24;

/// Values and bytes of text. A small table can unfold into an enormous one by holding another many times.
pub(super) const LARGEST: usize = 1_000_000;

const LONGEST_SHOWN: usize = 2_000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Data {
    #[default]
    Nil,
    Flag(bool),
    Whole(i64),
    /// The bits of a number with a fraction, which can be hashed as the number cannot.
    Fraction(u64),
    Text(String),
    Table(BTreeMap<Data, Data>),
}

impl Data {
    pub(super) fn from_lua(value: &Value) -> Result<Self, String> {
        Self::copy(value, 0, &mut { LARGEST })
    }

    fn copy(value: &Value, depth: usize, room: &mut usize) -> Result<Self, String> {
        let size = 1 + value.as_string().map_or(0, |text| text.as_bytes().len());
        *room = room.checked_sub(size).ok_or(format!("more data than the limit of {LARGEST} values and letters"))?;
        Ok(match value {
            Value::Nil => Self::Nil,
            Value::Boolean(flag) => Self::Flag(*flag),
            Value::Integer(number) => Self::Whole(*number),
            Value::Number(number) if number.is_nan() => return Err("a number that is not a number (nan)".into()),
            Value::Number(number) => Self::number(*number),
            Value::String(text) => Self::Text(text.to_string_lossy()),
            Value::Table(_) if depth == DEEPEST => {
                return Err(format!("a table that holds itself, or is nested deeper than {DEEPEST}"));
            }
            Value::Table(table) => {
                let mut entries = BTreeMap::new();
                for (key, value) in table.pairs::<Value, Value>().flatten() {
                    entries.insert(Self::copy(&key, depth + 1, room)?, Self::copy(&value, depth + 1, room)?);
                }
                Self::Table(entries)
            }
            other => {
                return Err(format!(
                    "a {}, where only numbers, text, true, false and tables of them will do",
                    other.type_name()
                ));
            }
        })
    }

    fn number(number: f64) -> Self {
        if number.fract() == 0.0 && number.abs() < 9e15 {
            Self::Whole(number as i64)
        } else {
            Self::Fraction(number.to_bits())
        }
    }

    pub(super) fn to_lua(&self, lua: &Lua, frozen: bool) -> mlua::Result<Value> {
        Ok(match self {
            Self::Nil => Value::Nil,
            Self::Flag(flag) => Value::Boolean(*flag),
            Self::Whole(number) => Value::Number(*number as f64),
            Self::Fraction(bits) => Value::Number(f64::from_bits(*bits)),
            Self::Text(text) => Value::String(lua.create_string(text)?),
            Self::Table(entries) => {
                let listed = self.list().count();
                let table = lua.create_table_with_capacity(listed, entries.len() - listed)?;
                for (key, value) in entries {
                    table.raw_set(key.to_lua(lua, frozen)?, value.to_lua(lua, frozen)?)?;
                }
                table.set_readonly(frozen);
                Value::Table(table)
            }
        })
    }

    pub(crate) fn get(&self, key: &str) -> &Data {
        self.entries().find(|(name, _)| name.text() == Some(key)).map_or(&Self::Nil, |(_, value)| value)
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = (&Data, &Data)> {
        (if let Self::Table(entries) = self { Some(entries) } else { None }).into_iter().flatten()
    }

    /// The values at 1, 2, 3…
    pub(crate) fn list(&self) -> impl Iterator<Item = &Data> {
        (1..).map_while(
            move |index| if let Self::Table(entries) = self { entries.get(&Self::Whole(index)) } else { None },
        )
    }

    pub(crate) fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The same on every machine and in every release, which `Hash` does not promise.
    pub(crate) fn fingerprint(&self) -> u64 {
        let mix = |a: u64, b: u64| fingerprint(&(u128::from(a) << 64 | u128::from(b)).to_le_bytes());
        match self {
            Self::Nil => 0,
            Self::Flag(flag) => mix(1, (*flag).into()),
            Self::Whole(number) => mix(2, number.cast_unsigned()),
            Self::Fraction(bits) => mix(3, *bits),
            Self::Text(text) => fingerprint(text.as_bytes()),
            Self::Table(entries) => entries
                .iter()
                .fold(4, |sum, (key, value)| mix(sum.rotate_left(23) ^ key.fingerprint(), value.fingerprint())),
        }
    }

    /// A complaint about the first key that is not one of `known`.
    pub(crate) fn stray_key(&self, known: &[&str]) -> Result<(), String> {
        let stray = self.entries().map(|(key, _)| key.plain()).find(|key| !known.contains(&key.as_str()));
        match stray {
            Some(key) => Err(format!("gave an {}", crate::problem::unknown("key", &key, known))),
            None => Ok(()),
        }
    }

    /// Text as it is, and anything else as JSON.
    pub(crate) fn plain(&self) -> String {
        self.text().map_or_else(|| self.to_json().to_string(), String::from)
    }

    /// For error messages.
    pub(crate) fn described(&self) -> String {
        if *self == Self::Nil { "nil".into() } else { crate::problem::quote(&self.to_json().to_string()) }
    }

    pub(crate) fn to_json(&self) -> Json {
        match self {
            Self::Nil => Json::Null,
            Self::Flag(flag) => (*flag).into(),
            Self::Whole(number) => (*number).into(),
            Self::Fraction(bits) => f64::from_bits(*bits).into(),
            Self::Text(text) => text.as_str().into(),
            Self::Table(entries) if self.list().count() == entries.len() => self.list().map(Self::to_json).collect(),
            Self::Table(entries) => entries.iter().map(|(key, value)| (key.plain(), value.to_json())).collect(),
        }
    }
}

impl From<&Json> for Data {
    fn from(json: &Json) -> Self {
        match json {
            Json::Null => Self::Nil,
            Json::Bool(flag) => Self::Flag(*flag),
            Json::Number(number) => Self::number(number.as_f64().unwrap_or_default()),
            Json::String(text) => Self::Text(text.clone()),
            Json::Array(items) => Self::Table((1..).map(Self::Whole).zip(items.iter().map(Self::from)).collect()),
            Json::Object(entries) => {
                Self::Table(entries.iter().map(|(key, value)| (Self::Text(key.clone()), value.into())).collect())
            }
        }
    }
}

/// Read-only all the way down.
pub(super) fn json_to_lua(lua: &Lua, json: &Json) -> mlua::Result<Value> {
    Data::from(json).to_lua(lua, true)
}

/// A value as `print` and the prompt show it. Tables show their contents, never an address.
pub(super) fn show(value: &Value) -> String {
    let text = match (value, Data::from_lua(value)) {
        (Value::Nil, _) => "nil".into(),
        (_, Ok(data)) => data.plain(),
        (Value::UserData(game), _) => {
            game.borrow::<super::Snapshot>().map_or_else(|_| "userdata".into(), |game| game.whole().to_string())
        }
        _ => value.type_name().into(),
    };
    text.chars()
        .take(LONGEST_SHOWN)
        .map(|c| if c.is_control() && !c.is_whitespace() { '\u{fffd}' } else { c })
        .collect()
}

/// A table in which reading anything but one of `fields` is an error.
pub(super) fn record(lua: &Lua, data: &Data, fields: &'static [&'static str]) -> mlua::Result<Value> {
    const METATABLE: &str = "record";
    let mut metatable: Option<mlua::Table> = lua.named_registry_value(METATABLE)?;
    if metatable.is_none() {
        let absent = lua.create_function(move |_, (_, name): (Value, String)| {
            if fields.contains(&name.as_str()) {
                Ok(Value::Nil)
            } else {
                Err(mlua::Error::runtime(crate::problem::unknown("field", &name, fields)))
            }
        })?;
        let new =
            lua.create_table_from([("__index", Value::Function(absent)), ("__metatable", Value::Boolean(false))])?;
        lua.set_named_registry_value(METATABLE, &new)?;
        metatable = Some(new);
    }
    let value = data.to_lua(lua, false)?;
    if let Value::Table(table) = &value {
        table.set_metatable(metatable)?;
    }
    Ok(value)
}
