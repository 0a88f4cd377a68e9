//! The curves that things move by.

use egui::{Vec2, vec2};

/// From 0 to 1, gently at both ends.
pub(crate) fn ease(part: f32) -> f32 {
    part * part * (3.0 - 2.0 * part)
}

/// Shut for a moment every few seconds, at different moments for different characters.
pub(crate) fn is_blinking(now: f64, character: usize) -> bool {
    (now + character as f64 * 1.3) % 3.7 > 3.52
}

/// An uneven shaking, of up to 1 each way.
pub(crate) fn tremor(now: f64) -> Vec2 {
    vec2((now * 71.0).sin() as f32, (now * 53.0).cos() as f32)
}
