//! The unit of drawing.

use std::ops::Range;

use egui::epaint::WHITE_UV;
use egui::{Mesh, Rect, TextureId};

/// In square points. A smaller shape is not worth a call of its own.
const LARGE: f32 = 10_000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Fill {
    Blended,
    /// Software GL draws a backdrop faster when it need not blend.
    Opaque,
    /// Colour alone, which software GL fills five times as fast as a texture.
    Flat,
}

/// Triangles that are drawn with one call.
pub(super) struct Batch<'a> {
    pub(super) mesh: &'a Mesh,
    /// Its share of the mesh's.
    pub(super) indices: &'a [u32],
    /// In pixels.
    pub(super) clip: Rect,
    /// Where its indices begin in the frame's buffer.
    pub(super) first: usize,
    pub(super) smooth: bool,
    pub(super) fill: Fill,
}

impl Batch<'_> {
    /// Whether it is one upright, opaque picture over all of an area.
    pub(super) fn hides(&self, area: Rect, scale: f32) -> bool {
        let is_upright = matches!(&self.mesh.vertices[..], [first, across, _, _] if first.pos.y == across.pos.y);
        self.fill == Fill::Opaque
            && is_upright
            && (self.mesh.calc_bounds() * scale).expand(0.4).intersect(self.clip).contains_rect(area)
    }
}

/// In points.
pub(super) fn bounds(mesh: &Mesh, indices: &[u32]) -> Rect {
    let mut bounds = Rect::NOTHING;
    for &index in indices {
        bounds.extend_with(mesh.vertices[index as usize].pos);
    }
    bounds
}

/// egui puts shapes and glyphs in one mesh. This divides its indices so that the large shapes are apart, as `Flat`.
pub(super) fn divide(mesh: &Mesh, usual: Fill) -> Vec<(Range<usize>, Fill)> {
    let is_flat = |triangle: &[u32; 3]| {
        mesh.texture_id == TextureId::default()
            && triangle.iter().all(|&index| mesh.vertices[index as usize].uv == WHITE_UV)
    };
    let mut parts: Vec<(Range<usize>, Fill)> = Vec::new();
    let mut start = 0;
    for run in mesh.indices.as_chunks::<3>().0.chunk_by(|a, b| is_flat(a) == is_flat(b)) {
        let fill =
            if is_flat(&run[0]) && bounds(mesh, run.as_flattened()).area() >= LARGE { Fill::Flat } else { usual };
        let end = start + 3 * run.len();
        match parts.last_mut() {
            Some((range, last)) if *last == fill => range.end = end,
            _ => parts.push((start..end, fill)),
        }
        start = end;
    }
    parts
}

#[cfg(test)]
mod tests {
    use egui::{Color32, Pos2, Vec2, pos2};

    use super::*;

    #[test]
    fn only_large_shapes_are_drawn_apart_and_all_keep_their_order() {
        let square = |side: f32| Rect::from_min_size(Pos2::ZERO, Vec2::splat(side));
        let glyph = Rect::from_min_max(pos2(0.1, 0.1), pos2(0.2, 0.2));
        let mut mesh = Mesh::default();
        mesh.add_colored_rect(square(500.0), Color32::RED);
        mesh.add_rect_with_uv(square(500.0), glyph, Color32::RED);
        mesh.add_colored_rect(square(10.0), Color32::RED);
        mesh.add_rect_with_uv(square(10.0), glyph, Color32::RED);
        mesh.add_colored_rect(square(500.0), Color32::RED);
        assert_eq!(divide(&mesh, Fill::Blended), [(0..6, Fill::Flat), (6..24, Fill::Blended), (24..30, Fill::Flat)]);
    }
}
