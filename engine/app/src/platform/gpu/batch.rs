//! The unit of drawing.

use egui::Rect;

/// Triangles that are drawn with one call.
pub(super) struct Batch<'a> {
    pub(super) mesh: &'a egui::Mesh,
    /// In pixels.
    pub(super) clip: Rect,
    /// Where its indices begin in the frame's buffer.
    pub(super) first: usize,
    pub(super) smooth: bool,
    pub(super) opaque: bool,
}

impl Batch<'_> {
    /// Whether it is one upright, opaque picture over all of an area.
    pub(super) fn hides(&self, area: Rect, scale: f32) -> bool {
        let is_upright = matches!(&self.mesh.vertices[..], [first, across, _, _] if first.pos.y == across.pos.y);
        self.opaque
            && is_upright
            && (self.mesh.calc_bounds() * scale).expand(0.4).intersect(self.clip).contains_rect(area)
    }
}
