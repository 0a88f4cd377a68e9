//! The `game` that hooks are given: what a player can see, read-only.

use cavein_rules::{Move, Position, Trail};
use mlua::{AnyUserData, Function, Lua, MetaMethod, Table, UserData, UserDataMethods, Value};
use serde_json::{Value as Json, json};

use super::data::json_to_lua;
use crate::problem::{closest, unknown};

const COMMON_FIELDS: [&str; 5] = ["status", "legal", "history", "strength", "depth"];

#[derive(Clone)]
pub(crate) struct Snapshot {
    pub(crate) position: Position,
    pub(crate) history: Trail<Move>,
    /// The id and the depth of the computer's strength.
    pub(crate) strength: Option<(String, u8)>,
}

impl Snapshot {
    fn field(&self, name: &str) -> Json {
        match name {
            "status" => json!(self.position.status()),
            "legal" => json!(self.position.legal()),
            "history" => json!(self.history.in_order()),
            "strength" => json!(self.strength.as_ref().map(|(id, _)| id)),
            "depth" => json!(self.strength.as_ref().map(|(_, depth)| depth)),
            _ => self.position.field(name, false),
        }
    }

    pub(super) fn whole(&self) -> Json {
        self.names().map(|name| (name.to_owned(), self.field(name))).collect()
    }

    fn names(&self) -> impl Iterator<Item = &'static str> {
        COMMON_FIELDS.iter().chain(self.position.fields()).copied()
    }

    /// A script shared between games may ask for another game's field, so only a likely slip is a fault.
    fn slip(&self, name: &str) -> Option<String> {
        let meant = self.names().all(|known| known != name).then(|| closest(name, self.names()))??;
        Some(unknown("field", name, [meant]))
    }
}

fn read(lua: &Lua, game: &AnyUserData, name: mlua::LuaString) -> mlua::Result<Value> {
    let kept = match game.user_value::<Option<Table>>()? {
        Some(kept) => kept,
        None => {
            game.set_user_value(lua.create_table()?)?;
            game.user_value()?
        }
    };
    let mut value: Value = kept.raw_get(&name)?;
    if value.is_nil() {
        let (game, field) = (game.borrow::<Snapshot>()?, name.to_string_lossy());
        if let Some(cause) = game.slip(&field) {
            return Err(mlua::Error::runtime(cause));
        }
        value = json_to_lua(lua, &game.field(&field))?;
        kept.raw_set(name, &value)?;
    }
    Ok(value)
}

impl UserData for Snapshot {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_meta_function(MetaMethod::Index, |lua, (game, name): (AnyUserData, mlua::LuaString)| {
            read(lua, &game, name)
        });
        methods.add_meta_function(MetaMethod::NewIndex, |_, ()| {
            Err::<(), _>(mlua::Error::runtime("`game` is read-only; a hook acts only by answering"))
        });
        // The prelude's `pairs` calls the game to get all of its fields.
        methods.add_meta_method(MetaMethod::Call, |lua, game, ()| json_to_lua(lua, &game.whole()));
        methods.add_meta_method(MetaMethod::Iter, |lua, game, ()| {
            Ok((lua.globals().get::<Function>("next")?, json_to_lua(lua, &game.whole())?))
        });
    }
}
