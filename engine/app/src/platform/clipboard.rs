//! The desktop's clipboard.

use std::sync::{Mutex, PoisonError};

use arboard::Clipboard;

/// On X11, copied text lasts only as long as this is kept.
static CLIPBOARD: Mutex<Option<Clipboard>> = Mutex::new(None);

fn with<T>(act: impl FnOnce(&mut Clipboard) -> Result<T, arboard::Error>) -> Option<T> {
    let mut clipboard = CLIPBOARD.lock().unwrap_or_else(PoisonError::into_inner);
    if clipboard.is_none() {
        *clipboard = Clipboard::new().ok();
    }
    act(clipboard.as_mut()?).ok()
}

pub(super) fn text() -> Option<String> {
    with(Clipboard::get_text)
}

pub(super) fn set_text(text: String) {
    with(|clipboard| clipboard.set_text(text));
}

/// Hands what was copied to the desktop's clipboard manager, if there is one.
pub(super) fn close() {
    CLIPBOARD.lock().unwrap_or_else(PoisonError::into_inner).take();
}
