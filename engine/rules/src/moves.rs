//! A move, as the words that a save records and a player can type.

use std::borrow::Borrow;
use std::fmt;
use std::ops::Deref;

use serde::{Deserialize, Serialize};

use crate::{Cell, Name};

/// What a game offers, such as `ne` or `a1 b3`, or what `Game::decide` has made of something typed.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Move(Name);

impl Move {
    pub fn new(words: impl Into<Name>) -> Self {
        Self(words.into())
    }

    /// Letter case and spacing never matter in what is typed.
    pub fn typed(text: &str) -> Self {
        Self::new(text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase())
    }

    /// An action that is aimed at a cell.
    pub fn aimed(action: &str, cell: Cell) -> Self {
        Self::new(format!("{action} {cell}"))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<Cell> for Move {
    fn from(cell: Cell) -> Self {
        Self::new(cell.to_string())
    }
}

impl From<&'static str> for Move {
    fn from(words: &'static str) -> Self {
        Self::new(words)
    }
}

impl Deref for Move {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for Move {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl PartialEq<&str> for Move {
    fn eq(&self, words: &&str) -> bool {
        self.0 == *words
    }
}

impl fmt::Display for Move {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}
