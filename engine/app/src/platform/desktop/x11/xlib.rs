//! What must be asked of Xlib, which the window library uses. The libraries are loaded at run time, so no headers are needed.

use std::ffi::{CStr, c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::ptr::null_mut;
use std::sync::{Mutex, OnceLock, PoisonError};

use egui::{Pos2, Rect, vec2};
use libloading::Library;

use crate::platform::keyboard::Stroke;
use crate::platform::screen::Screen;

type Display = *mut c_void;
type AnyEvent = [c_long; 24];
type Decoder = unsafe extern "C" fn(Display, *mut AnyEvent, *mut c_void) -> c_int;

/// Xlib's `XKeyEvent`.
#[repr(C)]
#[derive(Clone, Copy)]
struct KeyEvent {
    kind: c_int,
    serial: c_ulong,
    was_sent: c_int,
    display: usize,
    windows_and_time: [c_ulong; 4],
    places: [c_int; 4],
    state: c_uint,
    keycode: c_uint,
    same_screen: c_int,
}

const KEY_PRESS: c_int = 2;

/// Raw mouse motion, which is reported from anywhere on the desktop.
const GENERIC_EVENT: c_int = 35;

static USUAL_DECODER: OnceLock<Decoder> = OnceLock::new();
static KEYS: Mutex<Vec<KeyEvent>> = Mutex::new(Vec::new());

/// `None` if there is no display.
pub(crate) fn screen() -> Option<Screen> {
    // SAFETY: each symbol is given its type from Xlib.h, and the display is used only while it is open.
    unsafe {
        let xlib = Library::new("libX11.so.6").ok()?;
        let display =
            xlib.get::<unsafe extern "C" fn(*const c_char) -> Display>(b"XOpenDisplay").ok()?(std::ptr::null());
        if display.is_null() {
            return None;
        }
        let screen = xlib.get::<unsafe extern "C" fn(Display) -> c_int>(b"XDefaultScreen").ok()?(display);
        let side =
            |name: &[u8]| Some(xlib.get::<unsafe extern "C" fn(Display, c_int) -> c_int>(name).ok()?(display, screen));
        let room = vec2(side(b"XDisplayWidth")? as f32, side(b"XDisplayHeight")? as f32);
        let default = xlib
            .get::<unsafe extern "C" fn(Display, *const c_char, *const c_char) -> *const c_char>(b"XGetDefault")
            .ok()?;
        let dpi = Some(default(display, c"Xft".as_ptr(), c"dpi".as_ptr())).filter(|dpi| !dpi.is_null());
        let scale = dpi
            .and_then(|dpi| CStr::from_ptr(dpi).to_str().ok()?.trim().parse::<f32>().ok())
            .map_or(1.0, |dpi| dpi / 96.0);
        // The connection stays open: a server that loses its last client resets, and would refuse the window.
        std::mem::forget(xlib);
        Some(Screen { room, desktop: Rect::from_min_size(Pos2::ZERO, room), scale })
    }
}

/// Xlib calls this for each key that comes from the server, and allows it no requests.
unsafe extern "C" fn note_key(display: Display, event: *mut AnyEvent, wire: *mut c_void) -> c_int {
    // SAFETY: the arguments are passed on as they came, and a decoded key press is an XKeyEvent.
    unsafe {
        let is_queued = USUAL_DECODER.get().map_or(0, |decode| decode(display, event, wire));
        if is_queued != 0 {
            KEYS.lock().unwrap_or_else(PoisonError::into_inner).push(*event.cast());
        }
        is_queued
    }
}

/// The window's own connection.
pub(super) struct Connection {
    display: Display,
    /// GLX's id for what it draws on, which was made just after the window.
    pub(super) drawable: u32,
    pending: unsafe extern "C" fn(Display) -> c_int,
    sync: unsafe extern "C" fn(Display, c_int) -> c_int,
    take_typed: unsafe extern "C" fn(Display, c_int, *mut AnyEvent) -> c_int,
    look_up: unsafe extern "C" fn(*mut KeyEvent, *mut c_char, c_int, *mut c_ulong, *mut c_void) -> c_int,
    _libraries: [Library; 2],
}

impl Connection {
    /// `None` unless this thread draws through GLX. From now on, every key press is noted for `strokes`.
    pub(super) fn current() -> Option<Self> {
        // SAFETY: as above; the libraries outlive the function pointers taken from them.
        unsafe {
            let (xlib, gl) = (Library::new("libX11.so.6").ok()?, Library::new("libGL.so.1").ok()?);
            let display = gl.get::<unsafe extern "C" fn() -> Display>(b"glXGetCurrentDisplay").ok()?();
            if display.is_null() {
                return None;
            }
            let set_decoder: unsafe extern "C" fn(Display, c_int, Decoder) -> Decoder =
                *xlib.get(b"XESetWireToEvent").ok()?;
            let connection = Self {
                display,
                drawable: gl.get::<unsafe extern "C" fn() -> c_ulong>(b"glXGetCurrentDrawable").ok()?() as u32,
                pending: *xlib.get(b"XPending").ok()?,
                sync: *xlib.get(b"XSync").ok()?,
                take_typed: *xlib.get(b"XCheckTypedEvent").ok()?,
                look_up: *xlib.get(b"XLookupString").ok()?,
                _libraries: [xlib, gl],
            };
            // A key that was decoded before now would have no stroke, and take the next one's.
            connection.discard(KEY_PRESS);
            USUAL_DECODER.get_or_init(|| set_decoder(display, KEY_PRESS, note_key));
            Some(connection)
        }
    }

    fn discard(&self, kind: c_int) {
        // SAFETY: the display belongs to this thread, and the buffer is the size of an XEvent.
        while unsafe { (self.take_typed)(self.display, kind, &mut AnyEvent::default()) } != 0 {}
    }

    pub(super) fn has_events(&self) -> bool {
        self.discard(GENERIC_EVENT);
        // SAFETY: the display belongs to this thread.
        unsafe { (self.pending)(self.display) > 0 }
    }

    /// Waits for whatever the server has sent so far.
    pub(super) fn catch_up(&self) {
        // SAFETY: the display belongs to this thread.
        unsafe { (self.sync)(self.display, 0) };
    }

    pub(super) fn strokes(&self) -> Vec<Stroke> {
        let keys = std::mem::take(&mut *KEYS.lock().unwrap_or_else(PoisonError::into_inner));
        let mut strokes = Vec::new();
        for mut key in keys {
            let mut keysym = 0;
            // SAFETY: the event is a copy of one of this display's, and no text is asked for.
            unsafe { (self.look_up)(&mut key, null_mut(), 0, &mut keysym, null_mut()) };
            strokes.push(Stroke { keycode: key.keycode, keysym: keysym as u32 });
        }
        strokes
    }
}
