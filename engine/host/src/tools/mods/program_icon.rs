//! Gives an exported Windows program the icon that Explorer shows.

use std::error::Error;

use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};
use resvg::tiny_skia::{IntSize, Pixmap};

use crate::assets::Art;

const SIZES: [u32; 4] = [256, 48, 32, 16];

pub(super) fn is_for_windows(program: &[u8]) -> bool {
    program.starts_with(b"MZ")
}

pub(super) fn with_icon(program: Vec<u8>, art: &Art) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut image = editpe::Image::parse(program)?;
    let mut resources = image.resource_directory().cloned().unwrap_or_default();
    resources.remove_main_icon()?;
    resources.set_main_icon(ico(art)?)?;
    image.set_resource_directory(resources)?;
    Ok(image.data().to_vec())
}

/// An .ico file: a header, an entry for each size, and then each size as a PNG.
fn ico(art: &Art) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut file = vec![0, 0, 1, 0, SIZES.len() as u8, 0];
    let start = file.len() + 16 * SIZES.len();
    let mut pictures = Vec::new();
    for size in SIZES {
        let drawn = art.draw("", size).and_then(|bitmap| {
            Pixmap::from_vec(bitmap.pixels, IntSize::from_wh(bitmap.width as u32, bitmap.height as u32)?)
        });
        let drawn = drawn.ok_or("`ui/icon` cannot be drawn")?;
        let (width, height, offset) = (drawn.width(), drawn.height(), pictures.len());
        PngEncoder::new(&mut pictures).write_image(
            &drawn.take_demultiplied(),
            width,
            height,
            ExtendedColorType::Rgba8,
        )?;
        // A side of 256 is written as 0.
        file.extend([size as u8, size as u8, 0, 0, 1, 0, 32, 0]);
        file.extend(((pictures.len() - offset) as u32).to_le_bytes());
        file.extend(((start + offset) as u32).to_le_bytes());
    }
    file.extend(pictures);
    Ok(file)
}
