//! All that is particular to one kind of game. Nothing else in the host names a game, its pieces or its moves.

mod dungeon;
mod entrapment;
mod lua;
mod mechanics;

use crate::kind::KindEntry;
use crate::pack::Base;

pub(crate) const KINDS: &[KindEntry] =
    &[KindEntry::of::<entrapment::Rulebook>(), KindEntry::of::<dungeon::Rulebook>(), KindEntry::of::<lua::Rulebook>()];

impl Base {
    /// Takes each file's path, such as `content/theme.toml`, and its bytes.
    pub fn embedded(files: &[(String, &'static [u8])]) -> Self {
        Self::new(files, KINDS)
    }
}

#[cfg(test)]
pub(crate) fn roles() -> [(&'static str, &'static crate::script::roles::Role); 4] {
    [
        ("LayoutHooks", &dungeon::LAYOUT),
        ("RuleHooks", &lua::ROLE),
        ("CellHooks", &mechanics::CELL),
        ("PowerHooks", &mechanics::POWER),
    ]
}

#[cfg(fuzzing)]
pub use lua::level_pack::fuzz as fuzz_level_pack;
