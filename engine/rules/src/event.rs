//! What a move did, in order. Content decides how each kind looks and sounds.

use serde::{Deserialize, Serialize};

use crate::{Cell, Name};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Event {
    pub kind: Name,
    /// The id of the piece that it happened to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub piece: Option<Name>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<Cell>,
    /// Where it happened, or where the piece went.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub at: Option<Cell>,
    /// A change of score.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub points: Option<i64>,
}

impl Event {
    pub(crate) fn new(kind: impl Into<Name>) -> Self {
        Self { kind: kind.into(), ..Self::default() }
    }

    pub(crate) fn at(kind: impl Into<Name>, cell: Cell) -> Self {
        Self { at: Some(cell), ..Self::new(kind) }
    }

    pub(crate) fn travel(kind: impl Into<Name>, piece: &'static str, from: Option<Cell>, to: Cell) -> Self {
        Self { piece: Some(piece.into()), from, ..Self::at(kind, to) }
    }
}
