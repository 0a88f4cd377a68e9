//! A picture of the window that lasts from frame to frame, so that only what changes need be drawn.
//!
//! It is used with software GL alone, where nearly all of a frame's time goes on filling pixels. It is kept top row
//! first and in the window's own order of colours, which makes showing it a plain copy.

use std::ffi::CStr;

use egui::{Rect, Vec2};
use macroquad::miniquad::{RawId, RenderPass, TextureParams, gl as raw};

use super::context::gl;
use super::damage::Digests;

const GL_RENDERER: u32 = 0x1f01;
const GL_TEXTURE_BINDING_2D: u32 = 0x8069;
const GL_BGRA: u32 = 0x80e1;

pub(super) fn is_software() -> bool {
    // SAFETY: GL returns either null or a string that lasts as long as its context.
    unsafe {
        let name = raw::glGetString(GL_RENDERER);
        !name.is_null() && CStr::from_ptr(name.cast()).to_bytes().starts_with(b"llvmpipe")
    }
}

pub(super) struct Canvas {
    pub(super) pass: RenderPass,
    pub(super) size: Vec2,
    holds: Option<Digests>,
}

impl Canvas {
    pub(super) fn new(size: Vec2) -> Self {
        let (gl, [width, height]) = (gl(), [size.x, size.y].map(|side| (side as i32).max(1)));
        let texture =
            gl.new_render_texture(TextureParams { width: width as u32, height: height as u32, ..Default::default() });
        // SAFETY: the texture is this context's, no pixels are read, and whatever was bound is bound again.
        unsafe {
            #[allow(irrefutable_let_patterns, reason = "Apple's systems have a second kind")]
            if let RawId::OpenGl(id) = gl.texture_raw_id(texture) {
                let mut bound = 0;
                raw::glGetIntegerv(GL_TEXTURE_BINDING_2D, &mut bound);
                raw::glBindTexture(raw::GL_TEXTURE_2D, id);
                raw::glTexImage2D(
                    raw::GL_TEXTURE_2D,
                    0,
                    raw::GL_RGBA as i32,
                    width,
                    height,
                    0,
                    GL_BGRA,
                    raw::GL_UNSIGNED_BYTE,
                    std::ptr::null(),
                );
                raw::glBindTexture(raw::GL_TEXTURE_2D, bound as u32);
            }
        }
        Self { pass: gl.new_render_pass(texture, None), size, holds: None }
    }

    /// The areas that must be drawn for it to hold this frame.
    pub(super) fn damage(&mut self, frame: Digests) -> Vec<Rect> {
        let areas = frame.changes_since(self.holds.as_ref());
        self.holds = Some(frame);
        areas
    }

    /// Has all of the next frame drawn.
    pub(super) fn invalidate(&mut self) {
        self.holds = None;
    }

    /// Copies it to the window. Its pass must be the current one.
    pub(super) fn show(&self) {
        let [width, height] = [self.size.x, self.size.y].map(|side| side as i32);
        // SAFETY: both framebuffers are complete, and ending the pass binds the usual one again.
        unsafe {
            raw::glDisable(raw::GL_SCISSOR_TEST);
            raw::glBindFramebuffer(raw::GL_DRAW_FRAMEBUFFER, 0);
            raw::glBlitFramebuffer(0, 0, width, height, 0, height, width, 0, raw::GL_COLOR_BUFFER_BIT, raw::GL_NEAREST);
        }
    }
}
