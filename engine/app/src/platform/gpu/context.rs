//! The window's GL context.

use macroquad::miniquad::RenderingBackend;

pub(super) fn gl() -> &'static mut dyn RenderingBackend {
    // SAFETY: only the window's thread calls this, and no caller keeps the reference across another call.
    unsafe { macroquad::window::get_internal_gl() }.quad_context
}
