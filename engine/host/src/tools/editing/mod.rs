//! What the workbench changes, and how it writes those changes into a mod's own TOML.

mod draft;
mod form;
mod keys;
mod knobs;
mod levels;
mod lines;
mod shapes;
mod writer;

pub use crate::kind::{Brush, Canvas, Palette, Start};
pub use draft::{Draft, DraftFile};
pub use form::{Field, FieldKind, Form};
pub use knobs::{Knob, KnobValue, knobs};
pub use levels::{LevelEdit, Revision};
pub use lines::{LINE_KEYS, LineFile, LineForm};
pub use shapes::{Clip, Turn};
pub(crate) use writer::back_up;
pub use writer::{Change, Refusal, Writer};
