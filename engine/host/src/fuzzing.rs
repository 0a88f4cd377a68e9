//! Ways in to private parsers, for the targets in fuzz/. No other build has them.

pub use crate::content::template::fuzz as plurals;
pub use crate::files::bundle::fuzz as payload;
pub use crate::games::fuzz_level_pack as level_pack;
