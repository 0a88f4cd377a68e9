//! The changes to textures that come with a frame, in the form that both painters take them.

use std::sync::Arc;

use egui::{ColorImage, ImageData, TextureId, TexturesDelta};

pub(super) struct Upload {
    pub(super) id: TextureId,
    /// Where the image goes in an existing texture. `None` if it is the whole texture.
    pub(super) corner: Option<[usize; 2]>,
    /// Premultiplied RGBA.
    pub(super) image: Arc<ColorImage>,
}

pub(super) struct TextureChanges {
    pub(super) uploads: Vec<Upload>,
    /// Still in use by the frame that frees them.
    pub(super) freed: Vec<TextureId>,
}

impl From<TexturesDelta> for TextureChanges {
    fn from(mut delta: TexturesDelta) -> Self {
        let mut uploads = Vec::new();
        for (id, parts) in delta.set.drain() {
            for part in parts {
                let ImageData::Color(image) = part.image;
                uploads.push(Upload { id, corner: part.pos, image });
            }
        }
        Self { uploads, freed: delta.free.drain().collect() }
    }
}
