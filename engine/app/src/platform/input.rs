//! What one frame is told of the window and the player.

use std::path::PathBuf;

use cavein_host::content::PadButton;
use egui::{Event, Key, Modifiers, Pos2, Rect, Vec2, ViewportId, vec2};

/// A window too small for this is laid out as if it were not, and cropped.
const SMALLEST_SCREEN: Vec2 = vec2(900.0, 600.0);

/// Screens are laid out for at least this many points.
const LEAST_ROOM: Vec2 = vec2(1000.0, 700.0);

/// Pixels to a point. It grows with the window, which also serves any DPI, but in steps: each value needs its own
/// glyphs drawn.
pub(super) fn scale(window: Vec2) -> f32 {
    (((window / LEAST_ROOM).min_elem() * 10.0 + 0.01).floor() / 10.0).clamp(0.2, 6.0)
}

/// One key going down, or one button of a gamepad.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Press {
    /// A name such as `Space`, or the character that the key has on a US keyboard.
    pub(crate) key: Option<String>,
    /// What it typed, which follows the player's layout.
    pub(crate) typed: Option<char>,
    /// Ctrl, or Cmd on a Mac.
    pub(crate) control: bool,
    pub(crate) shift: bool,
    pub(crate) button: Option<PadButton>,
}

impl Press {
    pub(crate) fn is(&self, key: &str) -> bool {
        self.key.as_deref() == Some(key)
    }
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(all(target_os = "linux", not(feature = "gamepads")), allow(dead_code))]
pub(crate) enum PadEvent {
    Button(PadButton),
    /// B, which cannot be rebound.
    Back,
    /// Start, which cannot be rebound.
    Menu,
    /// The left stick has been pushed this way. Down is positive, as on the screen.
    Stick(Vec2),
    /// With the gamepad's name.
    Connected(String),
    Disconnected(String),
}

#[derive(Default)]
pub(crate) struct Input {
    pub(crate) raw: egui::RawInput,
    pub(crate) press: Option<Press>,
    pub(crate) pad: Option<PadEvent>,
    /// Files that have been dropped on the window.
    pub(crate) dropped: Vec<PathBuf>,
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

    /// Tells both the widgets and the screens of a key.
    pub(crate) fn add_press(&mut self, press: Press, modifiers: Modifiers) {
        let events = &mut self.raw.events;
        match press.key.as_deref().filter(|_| press.control) {
            Some("C") => events.push(Event::Copy),
            Some("X") => events.push(Event::Cut),
            Some("V") => events.extend(super::clipboard::text().map(Event::Paste)),
            _ => {
                if let Some(key) = press.key.as_deref().and_then(Key::from_name) {
                    for pressed in [true, false] {
                        events.push(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers });
                    }
                }
                if let Some(typed) = press.typed
                    && !press.control
                {
                    events.push(Event::Text(typed.into()));
                }
            }
        }
        self.press = Some(press);
    }
}
