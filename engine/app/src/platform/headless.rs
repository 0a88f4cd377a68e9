//! Runs the interface with no window, so that pictures and GIFs need no display.

use std::collections::HashMap;

use egui::epaint::{Primitive, Vertex};
use egui::{Pos2, Rect, TextureId, Vec2};

use super::application::Application;
use super::input::{self, Input};
use super::raster::{Texture, fill};
use super::textures::{TextureChanges, Upload};

pub(crate) struct Headless<A> {
    pub(crate) app: A,
    size: [usize; 2],
    time: f64,
    textures: HashMap<TextureId, Texture>,
    to_free: Vec<TextureId>,
    shapes: Vec<egui::epaint::ClippedShape>,
}

impl<A: Application> Headless<A> {
    pub(crate) fn new(app: A, size: [u32; 2]) -> Self {
        Self {
            app,
            size: size.map(|side| side as usize),
            time: 0.0,
            textures: HashMap::new(),
            to_free: Vec::new(),
            shapes: Vec::new(),
        }
    }

    fn extent(&self) -> Vec2 {
        self.size.map(|side| side as f32).into()
    }

    /// Runs one frame, this much later than the last.
    pub(crate) fn advance(&mut self, seconds: f32) {
        self.advance_with(seconds, |_| {});
    }

    /// As `advance`, with something for the frame to hear.
    pub(crate) fn advance_with(&mut self, seconds: f32, happen: impl FnOnce(&mut Input)) {
        self.time += f64::from(seconds);
        let mut input = Input::new(self.extent(), self.time);
        happen(&mut input);
        let output = self.app.frame(input);
        self.textures.retain(|id, _| !self.to_free.contains(id));
        let changes = TextureChanges::from(output.textures_delta);
        for Upload { id, corner, image } in changes.uploads {
            if let Some([x, y]) = corner
                && let Some(texture) = self.textures.get_mut(&id)
            {
                for (row, part) in image.pixels().chunks(image.width().max(1)).enumerate() {
                    texture.pixels[(y + row) * texture.size[0] + x..][..part.len()].copy_from_slice(part);
                }
            } else {
                self.textures.insert(id, Texture { size: image.resolution(), pixels: image.pixels().to_vec() });
            }
        }
        self.to_free = changes.freed;
        self.shapes = output.shapes;
    }

    #[cfg(test)]
    pub(crate) fn shapes(&self) -> &[egui::epaint::ClippedShape] {
        &self.shapes
    }

    /// The last frame, as RGB.
    pub(crate) fn picture(&self) -> Vec<u8> {
        let scale = input::scale(self.extent());
        let mut canvas = vec![[0f32; 3]; self.size[0] * self.size[1]];
        for part in self.app.context().tessellate(self.shapes.clone(), scale) {
            let Primitive::Mesh(mesh) = &part.primitive else { continue };
            let Some(texture) = self.textures.get(&mesh.texture_id) else { continue };
            let clip = (part.clip_rect * scale).intersect(Rect::from_min_size(Pos2::ZERO, self.extent()));
            for triangle in mesh.indices.chunks_exact(3) {
                let corners = [0, 1, 2]
                    .map(|at| mesh.vertices[triangle[at] as usize])
                    .map(|vertex| Vertex { pos: vertex.pos * scale, ..vertex });
                fill(corners, clip, texture, &mut canvas, self.size[0]);
            }
        }
        canvas.into_iter().flatten().map(|channel| (channel + 0.5) as u8).collect()
    }
}
