//! Something to tell the player, as the id of a string in the content and the values that fill it in.

use std::borrow::Cow;

/// An id. Those of the built-in games cost nothing to make; those from scripts are owned.
pub type Name = Cow<'static, str>;

#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub id: Name,
    pub values: Vec<(Name, Value)>,
}

/// What a placeholder is replaced with.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Plain(String),
    Message(Message),
}

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self::Plain(text)
    }
}

impl Message {
    pub fn new(id: impl Into<Name>) -> Self {
        Self { id: id.into(), values: Vec::new() }
    }

    pub fn with(mut self, placeholder: impl Into<Name>, value: impl ToString) -> Self {
        self.values.push((placeholder.into(), Value::Plain(value.to_string())));
        self
    }

    pub fn with_message(mut self, placeholder: impl Into<Name>, value: Message) -> Self {
        self.values.push((placeholder.into(), Value::Message(value)));
        self
    }
}
