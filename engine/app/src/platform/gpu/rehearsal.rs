//! A driver compiles each way of drawing when it first meets it, which in software takes some frames' time for each.
//! So they are all met while the window is still waiting for the game to load.

use std::sync::Arc;

use egui::epaint::Primitive;
use egui::{ClippedPrimitive, Color32, ColorImage, Mesh, Pos2, Rect, TextureId, Vec2, pos2};

use super::{Frame, Painter};
use crate::platform::textures::{TextureChanges, Upload};

impl Painter {
    pub(in crate::platform) fn rehearse(&mut self) {
        let (glyphs, opaque, clear) = (TextureId::default(), TextureId::User(0), TextureId::User(1));
        // Sides that are a power of two, as the glyphs' are, count as another way.
        let images = [(glyphs, 4, Color32::TRANSPARENT), (opaque, 3, Color32::BLACK), (clear, 3, Color32::TRANSPARENT)];
        let uploads = images.map(|(id, side, colour)| Upload {
            id,
            corner: None,
            image: Arc::new(ColorImage::filled([side; 2], colour)),
        });
        self.update_textures(TextureChanges { uploads: uploads.into(), freed: vec![opaque, clear] });

        let square = |side: f32| Rect::from_min_size(Pos2::ZERO, Vec2::splat(side));
        let mut meshes = vec![Mesh::default()];
        meshes[0].add_colored_rect(square(100.0), Color32::BLACK);
        // The pictures at their own size, and stretched.
        for (id, side) in [(glyphs, 4.0), (opaque, 3.0), (clear, 3.0), (clear, 6.0)] {
            let mut mesh = Mesh::with_texture(id);
            mesh.add_rect_with_uv(square(side), Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
            meshes.push(mesh);
        }
        let parts = meshes.into_iter().map(Primitive::Mesh);
        let triangles = parts.map(|primitive| ClippedPrimitive { clip_rect: square(100.0), primitive }).collect();
        self.paint(&Frame { scale: 1.0, triangles });
    }
}
