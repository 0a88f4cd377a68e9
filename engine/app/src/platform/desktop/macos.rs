//! On macOS, only what the window library offers. It cannot place a window, so only the size is remembered.

use std::path::PathBuf;

use egui::{Pos2, Rect, vec2};
use macroquad::miniquad::window;

use super::keyboard::Stroke;
use super::screen::Screen;

/// The system itself keeps a new window within the screen, and measures it in points.
pub(crate) fn screen() -> Option<Screen> {
    let room = vec2(8192.0, 8192.0);
    Some(Screen { room, desktop: Rect::from_min_size(Pos2::ZERO, room), scale: 1.0 })
}

pub(super) struct Desktop;

impl Desktop {
    pub(super) fn current() -> Self {
        Self
    }

    pub(super) fn has_events(&self) -> Option<bool> {
        None
    }

    pub(super) fn strokes(&self) -> Vec<Stroke> {
        Vec::new()
    }

    pub(super) fn unreported_release(&self) -> Option<Pos2> {
        None
    }

    pub(super) fn corner(&self) -> Option<[i32; 2]> {
        None
    }

    pub(super) fn move_to(&self, _corner: [i32; 2]) {}

    pub(super) fn set_full_screen(&mut self, on: bool) {
        window::set_fullscreen(on);
    }

    pub(super) fn dropped_files(&self) -> Vec<PathBuf> {
        macroquad::input::get_dropped_files().into_iter().filter_map(|file| file.path).collect()
    }
}
