//! The little that must be asked of X11 directly. The libraries are loaded at run time, so no headers are needed.

use std::ffi::{CStr, c_char, c_int, c_long, c_void};

use libloading::Library;

type Display = *mut c_void;

/// Raw mouse motion, which is reported from anywhere on the desktop.
const GENERIC_EVENT: c_int = 35;
const EVENT_LONGS: usize = 24;

/// The wanted size, scaled by the desktop's DPI and kept within the screen. `None` if there is no display.
pub(super) fn fit_to_screen(wanted: [i32; 2]) -> Option<[i32; 2]> {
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
        let room = [side(b"XDisplayWidth")?, side(b"XDisplayHeight")?];
        let default = xlib
            .get::<unsafe extern "C" fn(Display, *const c_char, *const c_char) -> *const c_char>(b"XGetDefault")
            .ok()?;
        let dpi = Some(default(display, c"Xft".as_ptr(), c"dpi".as_ptr())).filter(|dpi| !dpi.is_null());
        let scale = dpi
            .and_then(|dpi| CStr::from_ptr(dpi).to_str().ok()?.trim().parse::<f32>().ok())
            .map_or(1.0, |dpi| (dpi / 96.0).max(1.0));
        // The connection stays open: a server that loses its last client resets, and would refuse the window.
        std::mem::forget(xlib);
        Some([0, 1].map(|axis| ((wanted[axis] as f32 * scale) as i32).min(room[axis])))
    }
}

/// The window's own connection.
pub(super) struct Connection {
    display: Display,
    pending: unsafe extern "C" fn(Display) -> c_int,
    take_typed: unsafe extern "C" fn(Display, c_int, *mut [c_long; EVENT_LONGS]) -> c_int,
    _libraries: [Library; 2],
}

impl Connection {
    /// `None` unless this thread draws through GLX.
    pub(super) fn current() -> Option<Self> {
        // SAFETY: as above; the libraries outlive the function pointers taken from them.
        unsafe {
            let (xlib, gl) = (Library::new("libX11.so.6").ok()?, Library::new("libGL.so.1").ok()?);
            let display = gl.get::<unsafe extern "C" fn() -> Display>(b"glXGetCurrentDisplay").ok()?();
            let (pending, take_typed) = (*xlib.get(b"XPending").ok()?, *xlib.get(b"XCheckTypedEvent").ok()?);
            (!display.is_null()).then_some(Self { display, pending, take_typed, _libraries: [xlib, gl] })
        }
    }

    pub(super) fn has_events(&self) -> bool {
        // SAFETY: the display belongs to this thread, and the buffer is the size of an XEvent.
        unsafe {
            while (self.take_typed)(self.display, GENERIC_EVENT, &mut [0; EVENT_LONGS]) != 0 {}
            (self.pending)(self.display) > 0
        }
    }
}
