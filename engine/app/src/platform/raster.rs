//! Fills triangles on the processor.

use egui::epaint::Vertex;
use egui::{Color32, Pos2, Rect, pos2};

pub(super) struct Texture {
    pub(super) size: [usize; 2],
    pub(super) pixels: Vec<Color32>,
}

pub(super) fn fill(corners: [Vertex; 3], clip: Rect, texture: &Texture, canvas: &mut [[f32; 3]], width: usize) {
    // Whole numbers, and a nudge off every edge, give each pixel on a shared edge to exactly one triangle.
    let fixed =
        |place: Pos2| [place.x, place.y].map(|value| (f64::from(value.clamp(-1e5, 1e5)) * 16.0).round() as i64 * 256);
    let side = |a: [i64; 2], b: [i64; 2], p: [i64; 2]| (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0]);
    let [a, b, c] = corners.map(|corner| fixed(corner.pos));
    let area = side(a, b, c);
    let bounds = Rect::from_points(&corners.map(|corner| corner.pos)).expand(0.5).intersect(clip);
    if area == 0 || !bounds.is_positive() {
        return;
    }
    let colours = corners.map(|corner| corner.color.to_array().map(|channel| f32::from(channel) / 255.0));
    for y in bounds.top().round() as usize..bounds.bottom().round() as usize {
        for x in bounds.left().round() as usize..bounds.right().round() as usize {
            let centre = [x as i64 * 4096 + 2049, y as i64 * 4096 + 2085];
            let sides = [side(b, c, centre), side(c, a, centre), side(a, b, centre)];
            if sides.iter().any(|side| side.signum() == -area.signum()) {
                continue;
            }
            let weights = sides.map(|side| side as f32 / area as f32);
            let mix =
                |value: &dyn Fn(usize) -> f32| weights[0] * value(0) + weights[1] * value(1) + weights[2] * value(2);
            let texel = texture.sample(pos2(mix(&|at| corners[at].uv.x), mix(&|at| corners[at].uv.y)));
            let ink: [f32; 4] = std::array::from_fn(|channel| texel[channel] * mix(&|at| colours[at][channel]));
            let below = &mut canvas[y * width + x];
            *below = std::array::from_fn(|channel| (ink[channel] + below[channel] * (1.0 - ink[3] / 255.0)).min(255.0));
        }
    }
}

impl Texture {
    fn sample(&self, uv: Pos2) -> [f32; 4] {
        let axis = |place: f32, size: usize| {
            let place = (place * size as f32 - 0.5).clamp(0.0, size as f32 - 1.0);
            (place as usize, (place as usize + 1).min(size - 1), place.fract())
        };
        let ((left, right, across), (top, bottom, down)) = (axis(uv.x, self.size[0]), axis(uv.y, self.size[1]));
        let texel = |x: usize, y: usize| self.pixels[y * self.size[0] + x].to_array().map(f32::from);
        let blend = |a: [f32; 4], b: [f32; 4], part: f32| std::array::from_fn(|at| a[at] + (b[at] - a[at]) * part);
        blend(
            blend(texel(left, top), texel(right, top), across),
            blend(texel(left, bottom), texel(right, bottom), across),
            down,
        )
    }
}
