//! PNG, JPEG and WebP pictures.

use std::borrow::Cow;
use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader};
use resvg::tiny_skia::{ColorU8, FilterQuality, IntSize, Pixmap, PixmapPaint, Transform};

use super::art::LONGEST_DRAWN;
use super::formats::Medium;
use crate::files::Source;
use crate::problem::{Problem, quote};

const LONGEST_SIDE: u32 = 8192;

fn damaged(source: &Source, error: ImageError) -> Problem {
    let detail = quote(&error.to_string());
    source.problem(None, format!("this picture is damaged or cut short; export it again ({detail})"))
}

/// Reads only the header.
fn open(source: &Source) -> Result<impl ImageDecoder, Problem> {
    if !Medium::Picture.recognises(&source.bytes) {
        return Err(source.problem(None, Medium::Picture.refusal(&source.bytes)));
    }
    let reader = ImageReader::new(Cursor::new(&source.bytes[..])).with_guessed_format();
    let decoder =
        reader.map_err(ImageError::from).and_then(ImageReader::into_decoder).map_err(|error| damaged(source, error))?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > LONGEST_SIDE {
        let cause = format!("the picture is {width} by {height}, and the limit is {LONGEST_SIDE} a side");
        return Err(source.problem(None, cause));
    }
    Ok(decoder)
}

/// Height over width, once it is turned upright. Reads only the header.
pub(super) fn aspect(source: &Source) -> Result<f32, Problem> {
    use Orientation::*;
    let mut decoder = open(source)?;
    let (width, height) = decoder.dimensions();
    match decoder.orientation().unwrap_or(NoTransforms) {
        Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH => Ok(width as f32 / height as f32),
        _ => Ok(height as f32 / width as f32),
    }
}

/// Upright, and with no more pixels than can be drawn.
pub(super) fn decode(source: &Source) -> Result<Pixmap, Problem> {
    let mut decoder = open(source)?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut image = DynamicImage::from_decoder(decoder).map_err(|error| damaged(source, error))?;
    image.apply_orientation(orientation);
    let size = IntSize::from_wh(image.width(), image.height());
    let mut pixels = image.into_rgba8().into_raw();
    for pixel in pixels.as_chunks_mut().0 {
        let [red, green, blue, alpha] = *pixel;
        if alpha != u8::MAX {
            let colour = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
            *pixel = [colour.red(), colour.green(), colour.blue(), alpha];
        }
    }
    let image = size.and_then(|size| Pixmap::from_vec(pixels, size));
    let image = image.ok_or_else(|| source.problem(None, "this picture has no pixels"))?;
    if image.width() * image.height() > LONGEST_DRAWN * LONGEST_DRAWN { Ok(halved(&image)) } else { Ok(image) }
}

/// `crisp` enlarges each pixel to a square, where it would otherwise be blended with its neighbours.
pub(super) fn draw(image: &Pixmap, crisp: bool, canvas: &mut Pixmap) {
    // Filtering reads only a few pixels, so a large reduction is made by halves.
    let mut image = Cow::Borrowed(image);
    while image.width() > 2 * canvas.width() && image.height() > 1 {
        image = Cow::Owned(halved(&image));
    }
    let quality =
        if crisp && image.width() <= canvas.width() { FilterQuality::Nearest } else { FilterQuality::Bilinear };
    stretch(&image, quality, canvas);
}

fn halved(image: &Pixmap) -> Pixmap {
    let mut half = Pixmap::new(image.width().div_ceil(2), image.height().div_ceil(2)).expect("neither side is zero");
    stretch(image, FilterQuality::Bilinear, &mut half);
    half
}

fn stretch(image: &Pixmap, quality: FilterQuality, onto: &mut Pixmap) {
    let scale =
        Transform::from_scale(onto.width() as f32 / image.width() as f32, onto.height() as f32 / image.height() as f32);
    onto.draw_pixmap(0, 0, image.as_ref(), &PixmapPaint { quality, ..PixmapPaint::default() }, scale, None);
}
