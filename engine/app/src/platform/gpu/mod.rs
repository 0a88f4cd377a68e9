//! Draws the interface's triangles with GL.

mod batch;
mod canvas;
mod context;
mod damage;
mod pipelines;
mod rehearsal;

use std::collections::HashMap;

use batch::{Batch, Fill};
use canvas::Canvas;
use context::gl;
use damage::Digests;
use egui::epaint::Primitive;
use egui::{ClippedPrimitive, Rect, Vec2};
use macroquad::miniquad::*;
use pipelines::Pipelines;

use super::textures::{TextureChanges, Upload};

#[derive(Default)]
pub(super) struct Frame {
    pub(super) scale: f32,
    pub(super) triangles: Vec<ClippedPrimitive>,
}

struct Texture {
    id: TextureId,
    size: egui::Vec2,
    opaque: bool,
    filter: FilterMode,
}

impl Texture {
    /// Filtering is most of what a pixel costs in software GL, and changes nothing where texels fall on pixels.
    fn needs_filtering(&self, mesh: &egui::Mesh, scale: f32) -> bool {
        let [first, across, _, last, ..] = &mesh.vertices[..] else { return true };
        let misfit = ((last.pos - first.pos).abs() * scale - (last.uv - first.uv).abs() * self.size).abs();
        let is_glyphs = mesh.texture_id == egui::TextureId::default();
        !(is_glyphs || misfit.max_elem() < 1.0 && first.pos.y == across.pos.y)
    }
}

pub(super) struct Painter {
    pipelines: Pipelines,
    bindings: Bindings,
    textures: HashMap<egui::TextureId, Texture>,
    /// Still in use by the frame that frees them.
    to_free: Vec<egui::TextureId>,
    is_software: bool,
    canvas: Option<Canvas>,
}

impl Painter {
    pub(super) fn new() -> Self {
        let gl = gl();
        let vertices = gl.new_buffer(
            BufferType::VertexBuffer,
            BufferUsage::Stream,
            BufferSource::empty::<egui::epaint::Vertex>(1),
        );
        let index_buffer = gl.new_buffer(BufferType::IndexBuffer, BufferUsage::Stream, BufferSource::empty::<u32>(1));
        let bindings = Bindings { vertex_buffers: vec![vertices], index_buffer, images: Vec::new() };
        Self {
            pipelines: Pipelines::new(),
            bindings,
            textures: HashMap::new(),
            to_free: Vec::new(),
            is_software: canvas::is_software(),
            canvas: None,
        }
    }

    pub(super) fn update_textures(&mut self, changes: TextureChanges) {
        let gl = gl();
        for id in &self.to_free {
            if let Some(texture) = self.textures.remove(id) {
                gl.delete_texture(texture.id);
            }
        }
        self.to_free = changes.freed;
        for Upload { id, corner, image } in changes.uploads {
            let [width, height] = image.resolution();
            let bytes = image.as_raw();
            if let Some([x, y]) = corner
                && let Some(texture) = self.textures.get(&id)
            {
                gl.texture_update_part(texture.id, x as i32, y as i32, width as i32, height as i32, bytes);
                continue;
            }
            let params = TextureParams { width: width as u32, height: height as u32, ..Default::default() };
            let texture = Texture {
                id: gl.new_texture_from_data_and_format(bytes, params),
                size: egui::vec2(width as f32, height as f32),
                opaque: image.pixels().iter().all(egui::Color32::is_opaque),
                filter: params.mag_filter,
            };
            if let Some(old) = self.textures.insert(id, texture) {
                gl.delete_texture(old.id);
                if let Some(canvas) = &mut self.canvas {
                    canvas.invalidate();
                }
            }
        }
    }

    pub(super) fn paint(&mut self, frame: &Frame) {
        let (size, scale) = (Vec2::from(window::screen_size()), frame.scale);
        let batches = self.upload(frame);
        if let Some(old) = self.canvas.take_if(|canvas| canvas.size != size) {
            gl().delete_render_pass(old.pass);
        }
        let whole = Rect::from_min_size(egui::Pos2::ZERO, size);
        let areas = if self.is_software {
            self.canvas.get_or_insert_with(|| Canvas::new(size)).damage(Digests::of(&batches, size, scale))
        } else {
            vec![whole]
        };
        gl().begin_pass(self.canvas.as_ref().map(|canvas| canvas.pass), PassAction::Nothing);
        // The window itself is cleared before each frame.
        if self.canvas.is_some() && !batches.first().is_some_and(|backdrop| backdrop.hides(whole, scale)) {
            for area in &areas {
                self.scissor(area.intersect(whole), size);
                gl().clear(Some((0.0, 0.0, 0.0, 1.0)), None, None);
            }
        }
        for batch in &batches {
            self.draw(batch, &areas, size, scale);
        }
        if let Some(canvas) = &self.canvas {
            canvas.show();
        }
        gl().end_render_pass();
    }

    fn upload<'a>(&mut self, frame: &'a Frame) -> Vec<Batch<'a>> {
        let (mut vertices, mut indices, mut batches) = (Vec::new(), Vec::new(), Vec::new());
        for part in &frame.triangles {
            let Primitive::Mesh(mesh) = &part.primitive else { continue };
            let Some(texture) = self.textures.get(&mesh.texture_id) else { continue };
            let clip = part.clip_rect * frame.scale;
            let is_opaque = texture.opaque && mesh.vertices.iter().all(|vertex| vertex.color.is_opaque());
            for (range, fill) in batch::divide(mesh, if is_opaque { Fill::Opaque } else { Fill::Blended }) {
                batches.push(Batch {
                    mesh,
                    first: indices.len() + range.start,
                    indices: &mesh.indices[range],
                    clip: Rect::from_min_max(clip.min.round(), clip.max.round()),
                    smooth: texture.needs_filtering(mesh, frame.scale),
                    fill,
                });
            }
            indices.extend(mesh.indices.iter().map(|index| index + vertices.len() as u32));
            vertices.extend_from_slice(&mesh.vertices);
        }
        fill_buffer(&mut self.bindings.vertex_buffers[0], BufferType::VertexBuffer, &vertices);
        fill_buffer(&mut self.bindings.index_buffer, BufferType::IndexBuffer, &indices);
        batches
    }

    /// Draws the parts of a batch that lie in `areas`.
    fn draw(&mut self, batch: &Batch, areas: &[Rect], size: Vec2, scale: f32) {
        let whole = Rect::from_min_size(egui::Pos2::ZERO, size);
        let reach = batch::bounds(batch.mesh, batch.indices) * scale;
        let parts =
            areas.iter().filter(|area| area.intersects(reach)).map(|area| area.intersect(batch.clip).intersect(whole));
        let parts: Vec<Rect> = parts.filter(Rect::is_positive).collect();
        if parts.is_empty() {
            return;
        }
        let Some(texture) = self.textures.get_mut(&batch.mesh.texture_id) else { return };
        let filter = if batch.smooth { FilterMode::Linear } else { FilterMode::Nearest };
        if texture.filter != filter {
            texture.filter = filter;
            gl().texture_set_filter(texture.id, filter, MipmapFilterMode::None);
        }
        self.bindings.images = vec![texture.id];
        let up = if self.canvas.is_some() { -1.0 } else { 1.0 };
        gl().apply_pipeline(self.pipelines.get(batch.fill));
        gl().apply_uniforms(UniformsSource::table(&[size.x / scale, size.y / scale, up]));
        gl().apply_bindings(&self.bindings);
        for part in parts {
            self.scissor(part, size);
            gl().draw(batch.first as i32, batch.indices.len() as i32, 1);
        }
    }

    fn scissor(&self, area: Rect, size: Vec2) {
        let from_the_first_row = if self.canvas.is_some() { area.top() } else { size.y - area.bottom() };
        // SAFETY: it only sets a switch, which the end of the last pass left off.
        unsafe { gl::glEnable(gl::GL_SCISSOR_TEST) };
        gl().apply_scissor_rect(
            area.left() as i32,
            from_the_first_row as i32,
            area.width() as i32,
            area.height() as i32,
        );
    }
}

fn fill_buffer<T>(buffer: &mut BufferId, kind: BufferType, items: &[T]) {
    let gl = gl();
    if gl.buffer_size(*buffer) < size_of_val(items) {
        gl.delete_buffer(*buffer);
        *buffer = gl.new_buffer(kind, BufferUsage::Stream, BufferSource::empty::<T>(items.len() * 2));
    }
    gl.buffer_update(*buffer, BufferSource::slice(items));
}
