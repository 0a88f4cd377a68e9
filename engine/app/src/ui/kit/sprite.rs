//! Showing a picture: placed, turned, stretched and tinted.

use cavein_host::assets::Art;
use egui::emath::{GuiRounding, Rot2};
use egui::{Color32, Mesh, Painter, Pos2, Rect, Vec2, vec2};

use super::gfx::Gfx;
use super::textures::{Key, Picture};

/// How to show a picture.
#[derive(Clone, Copy)]
pub(crate) struct Sprite<'a> {
    pub(crate) id: &'a str,
    pub(crate) poses: &'a str,
    /// In points, before `stretch`.
    pub(crate) width: f32,
    /// The point of the picture, from 0 to 1 each way, that is placed, turned about and stretched about.
    pub(crate) anchor: Vec2,
    /// Changes its size without having it drawn again. Below zero mirrors it.
    pub(crate) stretch: Vec2,
    pub(crate) turn: f32,
    pub(crate) tint: Color32,
}

impl<'a> Sprite<'a> {
    pub(crate) fn new(id: &'a str, width: f32) -> Self {
        Self {
            id,
            poses: "",
            width,
            anchor: Vec2::splat(0.5),
            stretch: Vec2::splat(1.0),
            turn: 0.0,
            tint: Color32::WHITE,
        }
    }

    pub(crate) fn faded(self, opacity: f32) -> Self {
        Self { tint: self.tint.gamma_multiply(opacity.clamp(0.0, 1.0)), ..self }
    }
}

impl Gfx {
    fn texture_request(&self, sprite: &Sprite) -> Option<(Key, Art, u32)> {
        let id = self.stand_ins.get(sprite.id);
        let art = self.pack.art.get(id).filter(|_| self.draws_pictures)?;
        let poses: Vec<&str> = sprite.poses.split_whitespace().filter(|pose| art.has_pose(pose)).collect();
        Some((
            Key { id: id.into(), poses: poses.join(" ") },
            art.clone(),
            (sprite.width * self.ctx.pixels_per_point()).round().clamp(1.0, 4096.0) as u32,
        ))
    }

    /// Has a picture drawn before it is needed.
    pub(crate) fn preload(&self, sprite: Sprite) {
        if let Some((key, art, width)) = self.texture_request(&sprite) {
            self.textures.borrow_mut().request(&key, &art, width);
        }
    }

    /// Height over width.
    pub(crate) fn aspect(&self, id: &str) -> f32 {
        self.pack.art.get(self.stand_ins.get(id)).map_or(1.0, Art::aspect)
    }

    pub(crate) fn draw(&self, painter: &Painter, sprite: Sprite, place: Pos2) {
        self.draw_copies(painter, sprite, [place]);
    }

    /// Draws one picture in many places, as one batch.
    pub(crate) fn draw_copies(&self, painter: &Painter, sprite: Sprite, places: impl IntoIterator<Item = Pos2>) {
        let Some((key, art, width)) = self.texture_request(&sprite) else { return };
        let Some(Picture { texture, inked }) = self.textures.borrow_mut().texture(&self.ctx, &key, &art, width) else {
            return;
        };
        let scale = self.ctx.pixels_per_point();
        let size = vec2(width as f32, (width as f32 * art.aspect()).round()) / (width as f32 / sprite.width).min(scale);
        let mut mesh = Mesh::with_texture(texture);
        for place in places {
            let corner = (place - size * sprite.anchor).round_to_pixels(scale);
            let (pivot, first) = (corner + size * sprite.anchor, mesh.vertices.len());
            let area = Rect::from_min_size(corner + size * inked.min.to_vec2(), size * inked.size());
            mesh.add_rect_with_uv(area, inked, sprite.tint);
            for vertex in &mut mesh.vertices[first..] {
                vertex.pos = pivot + Rot2::from_angle(sprite.turn) * ((vertex.pos - pivot) * sprite.stretch);
            }
        }
        painter.add(mesh);
    }

    /// The width at which a picture covers an area.
    pub(crate) fn covering_width(&self, id: &str, area: Rect) -> f32 {
        area.width().max(area.height() / self.aspect(id))
    }

    /// Fills an area with a picture, cropping whatever overhangs, and more from its foot than its head.
    pub(crate) fn draw_backdrop(&self, painter: &Painter, id: &str, area: Rect, tint: Color32) {
        let sprite = Sprite::new(id, self.covering_width(id, area));
        let texture = self
            .texture_request(&sprite)
            .and_then(|(key, art, width)| self.textures.borrow_mut().texture(&self.ctx, &key, &art, width));
        let shown = area.size() / vec2(sprite.width, sprite.width * self.aspect(id));
        match texture {
            Some(Picture { texture, .. }) => painter.image(
                texture,
                area,
                Rect::from_min_size(((Vec2::splat(1.0) - shown) * vec2(0.5, 0.25)).to_pos2(), shown),
                tint,
            ),
            None => painter.rect_filled(area, 0.0, self.style.night),
        };
    }
}
