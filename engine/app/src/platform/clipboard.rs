//! The desktop's clipboard.
//!
//! In every frame that Ctrl+C or Ctrl+X is down, macroquad's own widgets take the clipboard and empty it. So what is
//! copied is held back until the keys are up. Asking them for it would also hang, since they answer on this thread.

use std::sync::{Mutex, MutexGuard, PoisonError};

use macroquad::input::{KeyCode, is_key_down, is_key_pressed};

struct Clipboard {
    /// On X11, copied text lasts only as long as this is kept.
    system: Option<arboard::Clipboard>,
    held_back: Option<String>,
}

static CLIPBOARD: Mutex<Clipboard> = Mutex::new(Clipboard { system: None, held_back: None });

fn lock() -> MutexGuard<'static, Clipboard> {
    CLIPBOARD.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Clipboard {
    fn system(&mut self) -> Option<&mut arboard::Clipboard> {
        if self.system.is_none() {
            self.system = arboard::Clipboard::new().ok();
        }
        self.system.as_mut()
    }

    fn write(&mut self, text: String) {
        if let Some(system) = self.system() {
            let _ = system.set_text(text);
        }
    }
}

pub(super) fn begin_frame() {
    let is_copying = [KeyCode::LeftControl, KeyCode::RightControl].into_iter().any(is_key_down)
        && [KeyCode::C, KeyCode::X].into_iter().any(|key| is_key_down(key) || is_key_pressed(key));
    let mut clipboard = lock();
    if is_copying {
        clipboard.held_back.get_or_insert_default();
    } else if let Some(text) = clipboard.held_back.take() {
        clipboard.write(text);
    }
}

pub(super) fn text() -> Option<String> {
    let mut clipboard = lock();
    clipboard.held_back.clone().or_else(|| clipboard.system()?.get_text().ok())
}

pub(super) fn set_text(text: String) {
    let mut clipboard = lock();
    match &mut clipboard.held_back {
        Some(held_back) => *held_back = text,
        None => clipboard.write(text),
    }
}

/// Hands what was copied to the desktop's clipboard manager, if there is one.
pub(super) fn close() {
    lock().system = None;
}
