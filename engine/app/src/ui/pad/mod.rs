//! What is drawn only for a gamepad: the row of hints, and letters to pick from.

pub(super) mod hints;
pub(super) mod letters;
