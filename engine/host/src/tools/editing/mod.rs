//! What the workbench changes, and how it writes those changes into a mod's own TOML.

mod draft;
mod keys;
mod knobs;
mod lines;
mod writer;

pub use crate::kind::{Brush, Canvas, Palette, Start};
pub use draft::{Draft, DraftFile};
pub use knobs::{Knob, KnobValue, knobs};
pub use lines::{LINE_KEYS, LineFile, LineForm};
pub(crate) use writer::back_up;
pub use writer::{Change, Refusal, Writer};
