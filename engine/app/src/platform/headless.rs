//! Runs the interface with no window, and fills its triangles on the processor. Pictures and GIFs need no display.

use std::collections::HashMap;

use egui::epaint::{Primitive, Vertex};
use egui::{Color32, Pos2, Rect, TextureId, Vec2, pos2};

use super::Input;
use super::textures::{TextureChanges, Upload};
use crate::ui::App;

struct Texture {
    size: [usize; 2],
    pixels: Vec<Color32>,
}

pub(crate) struct Headless {
    pub(crate) app: App,
    pub(crate) size: [usize; 2],
    time: f64,
    textures: HashMap<TextureId, Texture>,
    to_free: Vec<TextureId>,
    shapes: Vec<egui::epaint::ClippedShape>,
}

impl Headless {
    pub(crate) fn new(app: App, size: [u32; 2]) -> Self {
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
        self.time += f64::from(seconds);
        let output = self.app.frame(Input::new(self.extent(), crate::ui::scale(self.extent()), self.time));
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

    /// The last frame, as RGB.
    pub(crate) fn picture(&self) -> Vec<u8> {
        let scale = crate::ui::scale(self.extent());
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

fn fill(corners: [Vertex; 3], clip: Rect, texture: &Texture, canvas: &mut [[f32; 3]], width: usize) {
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
