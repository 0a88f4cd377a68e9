//! Finding the parts of the window that a frame changes.

use std::hash::{Hash, Hasher};

use egui::{Rect, Vec2, pos2};
use rustc_hash::FxHasher;

use super::batch::Batch;

/// In pixels.
const TILE: f32 = 32.0;

/// For each tile of the window, a digest of the triangles that touch it, in the order drawn.
#[derive(PartialEq)]
pub(super) struct Digests {
    columns: usize,
    tiles: Vec<u64>,
}

impl Digests {
    /// `size` is the window's in pixels, and `scale` is pixels to a point.
    pub(super) fn of(batches: &[Batch], size: Vec2, scale: f32) -> Self {
        let [columns, rows] = [size.x, size.y].map(|side| ((side / TILE).ceil() as usize).max(1));
        let mut tiles = vec![u64::from(scale.to_bits()); columns * rows];
        for batch in batches {
            let mut common = FxHasher::default();
            let clip = [batch.clip.min, batch.clip.max].map(|corner| [corner.x, corner.y].map(f32::to_bits));
            (batch.mesh.texture_id, batch.smooth, clip).hash(&mut common);
            for triangle in batch.indices.chunks_exact(3) {
                let corners = [0, 1, 2].map(|at| batch.mesh.vertices[triangle[at] as usize]);
                let area = (Rect::from_points(&corners.map(|corner| corner.pos)) * scale).intersect(batch.clip);
                if !area.is_positive() {
                    continue;
                }
                let mut digest = common.clone();
                for corner in corners {
                    ([corner.pos.x, corner.pos.y, corner.uv.x, corner.uv.y].map(f32::to_bits), corner.color)
                        .hash(&mut digest);
                }
                let span =
                    |low: f32, high: f32, count: usize| (low / TILE) as usize..((high / TILE) as usize + 1).min(count);
                for row in span(area.top(), area.bottom(), rows) {
                    for column in span(area.left(), area.right(), columns) {
                        let tile = &mut tiles[row * columns + column];
                        let mut both = digest.clone();
                        tile.hash(&mut both);
                        *tile = both.finish();
                    }
                }
            }
        }
        Self { columns, tiles }
    }

    /// Rectangles, in pixels, that cover each changed tile once. `earlier` is of a window of the same size.
    pub(super) fn changes_since(&self, earlier: Option<&Self>) -> Vec<Rect> {
        let changed: Vec<bool> = (self.tiles.iter().enumerate())
            .map(|(at, tile)| earlier.and_then(|earlier| earlier.tiles.get(at)) != Some(tile))
            .collect();
        let mut areas: Vec<Rect> = Vec::new();
        for (row, tiles) in changed.chunks(self.columns).enumerate() {
            let mut left = 0;
            for run in tiles.chunk_by(|a, b| a == b) {
                let area = Rect::from_min_size(pos2(left as f32, row as f32), Vec2::new(run.len() as f32, 1.0)) * TILE;
                left += run.len();
                if !run[0] {
                    continue;
                }
                match areas.iter_mut().find(|above| above.x_range() == area.x_range() && above.bottom() == area.top()) {
                    Some(above) => above.max = area.max,
                    None => areas.push(area),
                }
            }
        }
        areas
    }
}

#[cfg(test)]
mod tests {
    use egui::{Color32, Mesh, vec2};

    use super::super::batch::Fill;
    use super::*;

    fn digests(squares: &[(f32, Color32)]) -> Digests {
        let mut mesh = Mesh::default();
        for &(left, colour) in squares {
            mesh.add_colored_rect(Rect::from_min_size(pos2(left, 20.0), vec2(10.0, 20.0)), colour);
        }
        let (indices, clip) = (&mesh.indices, Rect::EVERYTHING);
        let batch = Batch { mesh: &mesh, indices, clip, first: 0, smooth: false, fill: Fill::Flat };
        Digests::of(&[batch], vec2(640.0, 480.0), 2.0)
    }

    #[test]
    fn only_what_moves_changes_colour_or_changes_order_is_drawn_again() {
        let (red, blue, still) = ((2.0, Color32::RED), (2.0, Color32::BLUE), (200.0, Color32::RED));
        let tiles_from = |left: f32| Rect::from_min_size(pos2(left, 32.0), vec2(32.0, 64.0));
        let before = digests(&[red, blue, still]);
        let changes = |squares: &[(f32, Color32)]| digests(squares).changes_since(Some(&before));
        assert_eq!(changes(&[still, red, blue]), []);
        assert_eq!(changes(&[blue, red, still]), [tiles_from(0.0)]);
        assert_eq!(changes(&[red, red, still]), [tiles_from(0.0)]);
        assert_eq!(changes(&[red, (34.0, Color32::BLUE), still]), [tiles_from(0.0), tiles_from(64.0)]);
        assert_eq!(before.changes_since(None), [Rect::from_min_size(pos2(0.0, 0.0), vec2(640.0, 480.0))]);
    }
}
