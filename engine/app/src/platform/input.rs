//! What one frame is told of the window and the player.

use egui::{Pos2, Rect, Vec2, ViewportId, vec2};

/// A window too small for this is laid out as if it were not, and cropped.
const SMALLEST_SCREEN: Vec2 = vec2(900.0, 600.0);

/// Screens are laid out for at least this many points.
const LEAST_ROOM: Vec2 = vec2(1000.0, 700.0);

/// Pixels to a point. It grows with the window, which also serves any DPI, but in steps: each value needs its own
/// glyphs drawn.
pub(super) fn scale(window: Vec2) -> f32 {
    (((window / LEAST_ROOM).min_elem() * 10.0 + 0.01).floor() / 10.0).clamp(0.2, 6.0)
}

/// One key going down.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Press {
    /// A name such as `Space`, or the character that the key has on a US keyboard.
    pub(crate) key: Option<String>,
    /// What it typed, which follows the player's layout.
    pub(crate) typed: Option<char>,
    /// Ctrl, or Cmd on a Mac.
    pub(crate) control: bool,
    pub(crate) shift: bool,
}

impl Press {
    pub(crate) fn is(&self, key: &str) -> bool {
        self.key.as_deref() == Some(key)
    }
}

#[derive(Default)]
pub(crate) struct Input {
    pub(crate) raw: egui::RawInput,
    pub(crate) press: Option<Press>,
    /// Shift is held or Caps Lock is on.
    pub(crate) shifted: bool,
    /// The window's close button was pressed.
    pub(crate) closing: bool,
}

impl Input {
    /// `size` is in pixels.
    pub(super) fn new(size: Vec2, time: f64) -> Self {
        let scale = scale(size);
        let mut raw = egui::RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, (size / scale).max(SMALLEST_SCREEN))),
            time: Some(time),
            max_texture_side: Some(4096),
            ..Default::default()
        };
        raw.viewports.entry(ViewportId::ROOT).or_default().native_pixels_per_point = Some(scale);
        // Otherwise every delay that is asked for is cut short by a frame.
        raw.predicted_dt = 0.0;
        Self { raw, ..Self::default() }
    }
}
