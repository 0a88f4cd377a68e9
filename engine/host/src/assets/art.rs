//! A picture, from SVG or PNG, drawn at any size.

use std::sync::Arc;

use resvg::tiny_skia::{self, FilterQuality, Pixmap, PixmapPaint, Transform};
use resvg::usvg;

use crate::files::{File, Source};
use crate::problem::{Problem, quote};

const LONGEST_SIDE: u32 = 8192;
const MOST_SHAPES: usize = 50_000;
const DEEPEST_ELEMENT: usize = 100;

/// Premultiplied RGBA.
pub struct Bitmap {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<u8>,
}

#[derive(Clone)]
enum Picture {
    Vector(Arc<usvg::Tree>),
    Raster(Arc<Pixmap>),
}

#[derive(Clone, Debug)]
pub struct Art(pub(crate) Arc<File>);

impl Art {
    fn picture(&self) -> Result<Picture, Problem> {
        self.0.parsed(|source| if source.path.ends_with(".svg") { read_svg(source, "") } else { read_png(source) })
    }

    pub(crate) fn problem(&self) -> Option<Problem> {
        self.picture().err()
    }

    /// True until the file is changed or replaced.
    pub fn is(&self, other: &Art) -> bool {
        Arc::ptr_eq(&self.0.source, &other.0.source)
    }

    /// Height over width.
    pub fn aspect(&self) -> f32 {
        match self.picture() {
            Ok(Picture::Vector(tree)) => tree.size().height() / tree.size().width(),
            Ok(Picture::Raster(image)) => image.height() as f32 / image.width() as f32,
            Err(_) => 1.0,
        }
    }

    /// Whether any part of it could depend on this pose.
    pub fn has_pose(&self, pose: &str) -> bool {
        let source = &self.0.source;
        let classes = || source.text().split("class=").skip(1).filter_map(|rest| rest.split(['"', '\'']).nth(1));
        source.path.ends_with(".svg")
            && classes().flat_map(str::split_whitespace).any(|class| class.trim_start_matches("no-") == pose)
    }

    /// In a pose `p`, elements of class `p` are shown and those of class `no-p` are hidden.
    pub fn draw(&self, poses: &str, width: u32) -> Option<Bitmap> {
        let names = poses.split_whitespace().filter(|pose| self.has_pose(pose));
        let style: String = names
            .map(|pose| format!(".{pose}{{display:inline!important}}.no-{pose}{{display:none!important}}"))
            .collect();
        let picture = if style.is_empty() { self.picture() } else { read_svg(&self.0.source, &style) }.ok()?;
        let width = width.clamp(1, LONGEST_SIDE / 2);
        let height = ((width as f32 * self.aspect()).round() as u32).clamp(1, LONGEST_SIDE / 2);
        let mut canvas = Pixmap::new(width, height)?;
        let fit = |from_width: f32, from_height: f32| {
            Transform::from_scale(width as f32 / from_width, height as f32 / from_height)
        };
        match picture {
            Picture::Vector(tree) => {
                resvg::render(&tree, fit(tree.size().width(), tree.size().height()), &mut canvas.as_mut())
            }
            Picture::Raster(mut image) => {
                // Filtering reads only a few pixels, so a large reduction is made by halves.
                while image.width() > 2 * width && image.height() > 1 {
                    let mut half = Pixmap::new(image.width() / 2, image.height() / 2)?;
                    stretch(&image, &mut half);
                    image = Arc::new(half);
                }
                stretch(&image, &mut canvas);
            }
        }
        Some(Bitmap { width: width as usize, height: height as usize, pixels: canvas.take() })
    }
}

fn stretch(image: &Pixmap, onto: &mut Pixmap) {
    let scale =
        Transform::from_scale(onto.width() as f32 / image.width() as f32, onto.height() as f32 / image.height() as f32);
    onto.draw_pixmap(
        0,
        0,
        image.as_ref(),
        &PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() },
        scale,
        None,
    );
}

fn read_svg(source: &Source, style: &str) -> Result<Picture, Problem> {
    let text = source.text();
    let at = |offset: usize, cause: String| source.problem(Some(source.line_at(offset)), cause);
    if let Some(offset) = nested_too_deeply(text) {
        return Err(at(offset, format!("elements are nested deeper than the limit of {DEEPEST_ELEMENT}")));
    }
    let parsing =
        usvg::roxmltree::ParsingOptions { allow_dtd: true, nodes_limit: 4 * MOST_SHAPES as u32, ..Default::default() };
    let document = usvg::roxmltree::Document::parse_with_options(text, parsing).map_err(|error| {
        source.problem(Some(error.pos().row as usize), format!("this is not sound SVG: {}", quote(&error.to_string())))
    })?;
    for element in document.descendants() {
        let cause = match element.tag_name().name() {
            "image" | "feImage" => "an SVG cannot refer to another picture; use a PNG file in its place",
            "text" => "text in an SVG is not drawn; convert it to paths",
            _ => continue,
        };
        return Err(at(element.range().start, cause.into()));
    }
    let options =
        usvg::Options { style_sheet: Some(style.to_owned()).filter(|style| !style.is_empty()), ..Default::default() };
    let mut resolvers = usvg::Resolvers::default();
    resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
    let tree = usvg::Tree::from_xmltree(&document, &options, &resolvers)
        .map_err(|error| at(0, format!("this is not sound SVG: {error}")))?;
    if shapes(tree.root()) > MOST_SHAPES {
        return Err(at(0, format!("the picture has more than the limit of {MOST_SHAPES} shapes")));
    }
    Ok(Picture::Vector(Arc::new(tree)))
}

/// The XML parser recurses without a limit of its own.
fn nested_too_deeply(text: &str) -> Option<usize> {
    let mut depth = 0usize;
    text.match_indices(['<', '/']).map(|(at, _)| at).find(|&at| {
        match text.as_bytes()[at..] {
            [b'<', b'/', ..] | [b'/', b'>', ..] => depth = depth.saturating_sub(1),
            [b'<', next, ..] if next != b'!' && next != b'?' => depth += 1,
            _ => {}
        }
        depth > DEEPEST_ELEMENT
    })
}

fn shapes(group: &usvg::Group) -> usize {
    group.children().iter().map(|node| if let usvg::Node::Group(inner) = node { 1 + shapes(inner) } else { 1 }).sum()
}

fn read_png(source: &Source) -> Result<Picture, Problem> {
    let fault = |cause: String| source.problem(None, cause);
    let mut decoder = png::Decoder::new(std::io::Cursor::new(&source.bytes[..]));
    let (width, height) =
        decoder.read_header_info().map_err(|error| fault(format!("this is not a sound PNG: {error}")))?.size();
    if width.max(height) > LONGEST_SIDE {
        return Err(fault(format!("the picture is {width} by {height}, and the limit is {LONGEST_SIDE} a side")));
    }
    let image = tiny_skia::Pixmap::decode_png(&source.bytes)
        .map_err(|error| fault(format!("this is not a sound PNG: {error}")))?;
    Ok(Picture::Raster(Arc::new(image)))
}
