//! Where desktops differ in what their events mean. Every system's rules are built everywhere, and so tested here.

use egui::{MouseWheelUnit, Vec2};
use macroquad::miniquad::KeyMods;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum System {
    X11,
    Windows,
    Mac,
}

impl System {
    pub(super) const HERE: Self = if cfg!(windows) {
        Self::Windows
    } else if cfg!(target_os = "macos") {
        Self::Mac
    } else {
        Self::X11
    };

    /// Whether shortcuts are being pressed.
    pub(super) fn is_command(self, held: KeyMods) -> bool {
        match self {
            Self::Mac => held.logo,
            // Windows reports AltGr as Ctrl and Alt together.
            Self::X11 | Self::Windows => held.ctrl && !held.alt,
        }
    }

    /// Alt and the logo key belong to the desktop, except where a keyboard needs Alt to type a character.
    pub(super) fn is_for_the_desktop(self, held: KeyMods) -> bool {
        match self {
            Self::X11 => held.alt || held.logo,
            Self::Windows => held.alt && !held.ctrl || held.logo,
            Self::Mac => false,
        }
    }

    /// The character that a character event stands for.
    pub(super) fn typed(self, character: char) -> Option<char> {
        match (self, character) {
            // A Mac types its function keys as private characters.
            (Self::Mac, '\u{f700}'..='\u{f8ff}') => None,
            _ => Some(character).filter(|character| !character.is_control()),
        }
    }

    pub(super) fn wheel(self, reported: Vec2) -> (MouseWheelUnit, Vec2) {
        match self {
            Self::X11 => (MouseWheelUnit::Line, reported),
            // In 120ths of a notch, with right as positive.
            Self::Windows => (MouseWheelUnit::Line, Vec2::new(-reported.x, reported.y) / 120.0),
            Self::Mac => (MouseWheelUnit::Point, reported),
        }
    }

    /// A Mac reports a window that is dragged as if it had lost the focus, and never takes it back.
    pub(super) fn input_proves_focus(self) -> bool {
        self == Self::Mac
    }
}
