//! What the window library leaves undone on X11. Each system's `Desktop` has the same methods.

mod drops;
mod window;
mod xlib;

use std::cell::OnceCell;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};

use egui::Pos2;
use window::Window;
pub(crate) use xlib::screen;

use super::keyboard::Stroke;

pub(super) struct Desktop {
    xlib: Option<xlib::Connection>,
    window: Option<Window>,
    /// Begun when first asked for, which is after the first picture.
    drops: OnceCell<Receiver<PathBuf>>,
}

impl Desktop {
    /// Of the window that this thread draws in.
    pub(super) fn current() -> Self {
        let xlib = xlib::Connection::current();
        let window = xlib.as_ref().and_then(|xlib| Window::made_before(xlib.drawable));
        Self { xlib, window, drops: OnceCell::new() }
    }

    /// `None` where it cannot be known.
    pub(super) fn has_events(&self) -> Option<bool> {
        self.xlib.as_ref().map(xlib::Connection::has_events)
    }

    pub(super) fn strokes(&self) -> Vec<Stroke> {
        self.xlib.as_ref().map(xlib::Connection::strokes).unwrap_or_default()
    }

    /// Where the mouse is, if its buttons are up and no event is on its way to say so.
    pub(super) fn unreported_release(&self) -> Option<Pos2> {
        let (place, xlib) = (self.window.as_ref()?.idle_mouse()?, self.xlib.as_ref()?);
        xlib.catch_up();
        (!xlib.has_events()).then_some(place)
    }

    pub(super) fn corner(&self) -> Option<[i32; 2]> {
        self.window.as_ref()?.corner()
    }

    pub(super) fn move_to(&self, corner: [i32; 2]) {
        if let Some(window) = &self.window {
            window.move_to(corner);
        }
    }

    pub(super) fn set_full_screen(&mut self, on: bool) {
        if let Some(window) = &self.window {
            window.set_full_screen(on);
        }
    }

    pub(super) fn dropped_files(&self) -> Vec<PathBuf> {
        let drops = self.drops.get_or_init(|| {
            let (sender, receiver) = mpsc::channel();
            if let Some(id) = self.window.as_ref().map(|window| window.id) {
                std::thread::spawn(move || drops::serve(id, &sender).ok());
            }
            receiver
        });
        drops.try_iter().collect()
    }
}
