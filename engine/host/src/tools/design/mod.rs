//! What the engine can tell a designer of a level: how it is won, how hard it is, what else it could be, and what
//! testers made of it. Nothing here knows any game but by `Game` and its palette.

mod difficulty;
mod line;
mod mutation;
mod playtest;
mod study;
mod suggest;
mod survey;
mod terrain;

pub use difficulty::Difficulty;
pub use line::{Line, Step, Stride};
pub use playtest::{Attempt, Divergence, Ending, add_playtest};
pub use study::{Grade, Judgement, Study};
pub use suggest::{Aim, Brief, Suggestions, Variant, suggest};
pub(crate) use survey::playtest_problems;
pub use survey::{LevelReport, Survey, Trend};
