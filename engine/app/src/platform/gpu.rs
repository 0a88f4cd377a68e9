//! Draws the interface's triangles with GL.

use std::collections::HashMap;

use egui::epaint::{ImageDelta, Primitive};
use egui::{ClippedPrimitive, ImageData, TexturesDelta};
use macroquad::miniquad::*;

const VERTEX: &str = "#version 100
attribute vec2 place; attribute vec2 texel; attribute vec4 tint;
uniform vec2 size;
varying vec2 uv; varying vec4 colour;
void main() {
    gl_Position = vec4(2.0 * place.x / size.x - 1.0, 1.0 - 2.0 * place.y / size.y, 0.0, 1.0);
    uv = texel;
    colour = tint / 255.0;
}";

const FRAGMENT: &str = "#version 100
precision highp float;
uniform sampler2D picture;
varying vec2 uv; varying vec4 colour;
void main() { gl_FragColor = texture2D(picture, uv) * colour; }";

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
    fn filter_for(&self, mesh: &egui::Mesh, scale: f32) -> FilterMode {
        let [first, across, _, last, ..] = &mesh.vertices[..] else { return FilterMode::Linear };
        let misfit = ((last.pos - first.pos) * scale - (last.uv - first.uv) * self.size).abs();
        let is_glyphs = mesh.texture_id == egui::TextureId::default();
        if is_glyphs || misfit.max_elem() < 1.0 && first.pos.y == across.pos.y {
            FilterMode::Nearest
        } else {
            FilterMode::Linear
        }
    }
}

pub(super) struct Painter {
    blended: Pipeline,
    /// Software GL draws a backdrop much faster when it need not blend.
    opaque: Pipeline,
    bindings: Bindings,
    textures: HashMap<egui::TextureId, Texture>,
    /// Still in use by the frame that frees them.
    to_free: Vec<egui::TextureId>,
}

fn gl() -> &'static mut dyn RenderingBackend {
    // SAFETY: only the window's thread calls this, and no caller keeps the reference across another call.
    unsafe { macroquad::window::get_internal_gl() }.quad_context
}

/// Premultiplied RGBA.
pub(super) fn pixels(delta: &ImageDelta) -> Vec<egui::Color32> {
    match &delta.image {
        ImageData::Color(image) => image.pixels.clone(),
        ImageData::Font(image) => image.srgba_pixels(Some(0.75)).collect(),
    }
}

impl Painter {
    pub(super) fn new() -> Self {
        let gl = gl();
        let meta = ShaderMeta {
            images: vec!["picture".into()],
            uniforms: UniformBlockLayout { uniforms: vec![UniformDesc::new("size", UniformType::Float2)] },
        };
        let shader = gl
            .new_shader(ShaderSource::Glsl { vertex: VERTEX, fragment: FRAGMENT }, meta)
            .expect("any GL can compile these shaders");
        let attributes =
            [("place", VertexFormat::Float2), ("texel", VertexFormat::Float2), ("tint", VertexFormat::Byte4)]
                .map(|(name, format)| VertexAttribute::new(name, format));
        let mut pipeline = |color_blend| {
            gl.new_pipeline(
                &[BufferLayout::default()],
                &attributes,
                shader,
                PipelineParams { color_blend, ..Default::default() },
            )
        };
        let blended = pipeline(Some(BlendState::new(
            Equation::Add,
            BlendFactor::One,
            BlendFactor::OneMinusValue(BlendValue::SourceAlpha),
        )));
        let opaque = pipeline(None);
        let vertices = gl.new_buffer(
            BufferType::VertexBuffer,
            BufferUsage::Stream,
            BufferSource::empty::<egui::epaint::Vertex>(1),
        );
        let index_buffer = gl.new_buffer(BufferType::IndexBuffer, BufferUsage::Stream, BufferSource::empty::<u32>(1));
        let bindings = Bindings { vertex_buffers: vec![vertices], index_buffer, images: Vec::new() };
        Self { blended, opaque, bindings, textures: HashMap::new(), to_free: Vec::new() }
    }

    pub(super) fn update_textures(&mut self, changes: &TexturesDelta) {
        let gl = gl();
        for id in std::mem::replace(&mut self.to_free, changes.free.clone()) {
            self.textures.remove(&id).into_iter().for_each(|texture| gl.delete_texture(texture.id));
        }
        for (id, delta) in &changes.set {
            let ([width, height], colours) = (delta.image.size(), pixels(delta));
            let bytes: &[u8] = &colours.iter().map(egui::Color32::to_array).collect::<Vec<_>>().into_flattened();
            if let Some(([x, y], texture)) = delta.pos.zip(self.textures.get(id)) {
                gl.texture_update_part(texture.id, x as i32, y as i32, width as i32, height as i32, bytes);
                continue;
            }
            let params = TextureParams { width: width as u32, height: height as u32, ..Default::default() };
            let (size, opaque) =
                (egui::vec2(width as f32, height as f32), colours.iter().all(egui::Color32::is_opaque));
            let texture = Texture {
                id: gl.new_texture_from_data_and_format(bytes, params),
                size,
                opaque,
                filter: params.mag_filter,
            };
            self.textures.insert(*id, texture).into_iter().for_each(|old| gl.delete_texture(old.id));
        }
    }

    pub(super) fn paint(&mut self, frame: &Frame) {
        let meshes = || {
            frame.triangles.iter().filter_map(|part| {
                if let Primitive::Mesh(mesh) = &part.primitive { Some((part.clip_rect, mesh)) } else { None }
            })
        };
        let (mut vertices, mut indices) = (Vec::new(), Vec::new());
        for (_, mesh) in meshes() {
            indices.extend(mesh.indices.iter().map(|index| index + vertices.len() as u32));
            vertices.extend_from_slice(&mesh.vertices);
        }
        upload(&mut self.bindings.vertex_buffers[0], BufferType::VertexBuffer, &vertices);
        upload(&mut self.bindings.index_buffer, BufferType::IndexBuffer, &indices);
        let (gl, (width, height), mut first) = (gl(), window::screen_size(), 0);
        gl.begin_default_pass(PassAction::Nothing);
        for (clip, mesh) in meshes() {
            let count = mesh.indices.len() as i32;
            if let Some(texture) = self.textures.get_mut(&mesh.texture_id) {
                let filter = texture.filter_for(mesh, frame.scale);
                if std::mem::replace(&mut texture.filter, filter) != filter {
                    gl.texture_set_filter(texture.id, filter, MipmapFilterMode::None);
                }
                gl.apply_pipeline(if texture.opaque && mesh.vertices.iter().all(|vertex| vertex.color.is_opaque()) {
                    &self.opaque
                } else {
                    &self.blended
                });
                gl.apply_uniforms(UniformsSource::table(&[width / frame.scale, height / frame.scale]));
                self.bindings.images = vec![texture.id];
                gl.apply_bindings(&self.bindings);
                let clip = (clip * frame.scale)
                    .intersect(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(width, height)));
                let (low, high) = (clip.min.round(), clip.max.round());
                gl.apply_scissor_rect(
                    low.x as i32,
                    (height - high.y) as i32,
                    (high.x - low.x).max(0.0) as i32,
                    (high.y - low.y).max(0.0) as i32,
                );
                gl.draw(first, count, 1);
            }
            first += count;
        }
        gl.apply_scissor_rect(0, 0, width as i32, height as i32);
        gl.end_render_pass();
    }
}

fn upload<T>(buffer: &mut BufferId, kind: BufferType, items: &[T]) {
    let gl = gl();
    if gl.buffer_size(*buffer) < size_of_val(items) {
        gl.delete_buffer(*buffer);
        *buffer = gl.new_buffer(kind, BufferUsage::Stream, BufferSource::empty::<T>(items.len() * 2));
    }
    gl.buffer_update(*buffer, BufferSource::slice(items));
}
