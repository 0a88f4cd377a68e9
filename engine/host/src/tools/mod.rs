//! What a modder or a designer asks of a pack.

pub(crate) mod check;
pub mod design;
pub mod editing;
pub mod mods;
pub mod sim;
