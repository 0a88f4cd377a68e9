//! The shaders, and a pipeline for each way to fill a triangle.

use macroquad::miniquad::*;

use super::batch::Fill;
use super::context::gl;

const VERTEX: &str = "#version 100
attribute vec2 place; attribute vec2 texel; attribute vec4 tint;
uniform vec2 size; uniform float up;
varying vec2 uv; varying vec4 colour;
void main() {
    gl_Position = vec4(2.0 * place.x / size.x - 1.0, up * (1.0 - 2.0 * place.y / size.y), 0.0, 1.0);
    uv = texel;
    colour = tint / 255.0;
}";

const TEXTURED: &str = "#version 100
precision highp float;
uniform sampler2D picture;
varying vec2 uv; varying vec4 colour;
void main() { gl_FragColor = texture2D(picture, uv) * colour; }";

const FLAT: &str = "#version 100
precision highp float;
varying vec4 colour;
void main() { gl_FragColor = colour; }";

pub(super) struct Pipelines {
    blended: Pipeline,
    opaque: Pipeline,
    flat: Pipeline,
}

impl Pipelines {
    pub(super) fn new() -> Self {
        let blend =
            BlendState::new(Equation::Add, BlendFactor::One, BlendFactor::OneMinusValue(BlendValue::SourceAlpha));
        let textured = shader(TEXTURED, vec!["picture".into()]);
        Self {
            blended: pipeline(textured, Some(blend)),
            opaque: pipeline(textured, None),
            flat: pipeline(shader(FLAT, Vec::new()), Some(blend)),
        }
    }

    pub(super) fn get(&self, fill: Fill) -> &Pipeline {
        match fill {
            Fill::Blended => &self.blended,
            Fill::Opaque => &self.opaque,
            Fill::Flat => &self.flat,
        }
    }
}

fn shader(fragment: &str, images: Vec<String>) -> ShaderId {
    let uniforms = vec![UniformDesc::new("size", UniformType::Float2), UniformDesc::new("up", UniformType::Float1)];
    let meta = ShaderMeta { images, uniforms: UniformBlockLayout { uniforms } };
    gl().new_shader(ShaderSource::Glsl { vertex: VERTEX, fragment }, meta).expect("any GL can compile these shaders")
}

fn pipeline(shader: ShaderId, color_blend: Option<BlendState>) -> Pipeline {
    let attributes = [("place", VertexFormat::Float2), ("texel", VertexFormat::Float2), ("tint", VertexFormat::Byte4)]
        .map(|(name, format)| VertexAttribute::new(name, format));
    let params = PipelineParams { color_blend, ..Default::default() };
    gl().new_pipeline(&[BufferLayout::default()], &attributes, shader, params)
}
