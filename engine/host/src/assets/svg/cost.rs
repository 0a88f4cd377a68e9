//! Estimates the time and memory that resvg will take, by walking a tree as it does. It has no limits of its own, and
//! cannot be stopped. The times are nanoseconds on an ordinary processor, and need only be right to a few times over.

use filtra_types::{Input, Primitive};
use resvg::tiny_skia::{IntSize, Point, Rect, Transform};
use resvg::usvg::roxmltree::{Document, Node};
use resvg::usvg::{self, ClipPath, Group, Mask, Paint, Path, Tree, filter::Filter};

use super::styles::Styles;

const PER_NODE: f64 = 500.0;
const PER_POINT: f64 = 100.0;
const PER_DASH: f64 = 3_000.0;
const PER_ROW_OF_AN_EDGE: f64 = 40.0;
const PER_PAIR_OF_EDGES: f64 = 1.0;
const PER_PLAIN_PIXEL: f64 = 1.0;
const PER_SHADED_PIXEL: f64 = 5.0;
const PER_LAYER_PIXEL: f64 = 10.0;
const PER_PATTERN_PIXEL: f64 = 40.0;
const PER_FILTER_PIXEL: f64 = 20.0;
const BYTES_A_PIXEL: f64 = 4.0;

#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub(super) nanoseconds: f64,
    pub(super) bytes: f64,
}

/// What was being drawn when the budget ran out, with its id.
#[derive(Clone, Copy)]
pub(super) enum Culprit<'a> {
    Shape(&'a str),
    Dashes(&'a str),
    Pattern(&'a str),
    Filter(&'a str),
    Mask(&'a str),
    Clip(&'a str),
}

impl Culprit<'_> {
    pub(super) fn cause(self) -> String {
        let (what, remedy) = match self {
            Self::Shape(_) => ("picture", "simplify its paths and layers, or export it as PNG"),
            Self::Dashes(_) => ("dashed line", "make its dashes longer"),
            Self::Pattern(_) => {
                ("pattern", "make its tile smaller, or add patternUnits=\"userSpaceOnUse\" if it lacks that")
            }
            Self::Filter(_) => ("filter", "simplify it, shrink its region, or export the picture as PNG"),
            Self::Mask(_) => ("mask", "simplify it, or export the picture as PNG"),
            Self::Clip(_) => ("clip path", "simplify it, or export the picture as PNG"),
        };
        format!("drawing this {what} is past the limit of time or memory; {remedy}")
    }

    /// usvg gives new ids to its copies, for which the first element of the kind has to stand.
    pub(super) fn find<'a, 'input>(self, document: &'a Document<'input>, styles: &Styles) -> Option<Node<'a, 'input>> {
        let (Self::Shape(id)
        | Self::Dashes(id)
        | Self::Pattern(id)
        | Self::Filter(id)
        | Self::Mask(id)
        | Self::Clip(id)) = self;
        let is_of_kind = |node: &Node| match self {
            Self::Shape(_) => false,
            Self::Dashes(_) => styles.get(*node, "stroke-dasharray").is_some_and(|dashes| dashes != "none"),
            Self::Pattern(_) => node.has_tag_name("pattern"),
            Self::Filter(_) => styles.get(*node, "filter").is_some_and(|filter| filter != "none"),
            Self::Mask(_) => node.has_tag_name("mask"),
            Self::Clip(_) => node.has_tag_name("clipPath"),
        };
        let named = document.descendants().find(|node| node.attribute("id") == Some(id));
        named.or_else(|| document.descendants().find(is_of_kind))
    }
}

pub(super) fn afford(tree: &Tree, transform: Transform, size: IntSize, budget: Budget) -> Result<(), Culprit<'_>> {
    let canvas = size.to_int_rect(0, 0).to_rect();
    let (width, height) = (canvas.width(), canvas.height());
    let filter_bounds = Rect::from_xywh(-2.0 * width, -2.0 * height, 5.0 * width, 5.0 * height).unwrap_or(canvas);
    let surface = Surface { transform, canvas, filter_bounds, bytes: 0.0, within: None };
    Meter(budget).children(tree.root(), surface)
}

/// What is being drawn on.
#[derive(Clone, Copy)]
struct Surface<'a> {
    transform: Transform,
    canvas: Rect,
    /// resvg crops a filter's region to this.
    filter_bounds: Rect,
    /// Held by this surface and those beneath it.
    bytes: f64,
    within: Option<Culprit<'a>>,
}

impl Surface<'_> {
    fn transformed(self, inner: Transform) -> Self {
        Self { transform: self.transform.pre_concat(inner), ..self }
    }

    fn holding(self, pixels: f64) -> Self {
        Self { bytes: self.bytes + pixels * BYTES_A_PIXEL, ..self }
    }
}

/// What is left of the budget.
struct Meter(Budget);

impl Meter {
    fn spend<'a>(&mut self, nanoseconds: f64, surface: Surface, culprit: Culprit<'a>) -> Result<(), Culprit<'a>> {
        self.0.nanoseconds -= nanoseconds;
        if self.0.nanoseconds >= 0.0 && surface.bytes <= self.0.bytes { Ok(()) } else { Err(culprit) }
    }

    fn children<'a>(&mut self, group: &'a Group, surface: Surface<'a>) -> Result<(), Culprit<'a>> {
        for node in group.children() {
            let culprit = surface.within.unwrap_or(Culprit::Shape(node.id()));
            self.spend(PER_NODE, surface, culprit)?;
            match node {
                usvg::Node::Group(inner) => self.group(inner, surface.transformed(inner.transform()), culprit)?,
                usvg::Node::Path(path) if path.is_visible() => self.path(path, surface, culprit)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn group<'a>(&mut self, group: &'a Group, surface: Surface<'a>, culprit: Culprit<'a>) -> Result<(), Culprit<'a>> {
        if !group.should_isolate() {
            return self.children(group, surface);
        }
        let Some(layer) = layer(group, surface) else { return Ok(()) };
        let culprit = group.filters().first().map_or(culprit, |filter| Culprit::Filter(filter.id()));
        self.spend(area(layer.canvas) * PER_LAYER_PIXEL, layer, culprit)?;
        self.children(group, layer)?;
        for filter in group.filters() {
            self.filter(filter, layer)?;
        }
        if let Some(clip) = group.clip_path() {
            self.clip(clip, layer)?;
        }
        if let Some(mask) = group.mask() {
            self.mask(mask, layer)?;
        }
        Ok(())
    }

    fn filter<'a>(&mut self, filter: &'a Filter, layer: Surface) -> Result<(), Culprit<'a>> {
        let mut passes = 0.0;
        let mut buffers = 3.0;
        for (at, node) in filter.nodes().iter().enumerate() {
            passes += match &node.primitive {
                Primitive::ConvolveMatrix(matrix) => 1.0 + f64::from(matrix.order_x) * f64::from(matrix.order_y) / 8.0,
                Primitive::Turbulence(noise) => 2.0 * f64::from(noise.num_octaves.max(1)),
                Primitive::DiffuseLighting(_) | Primitive::SpecularLighting(_) | Primitive::DropShadow(_) => 4.0,
                Primitive::GaussianBlur(_) | Primitive::Morphology(_) => 2.0,
                _ => node.inputs.len().max(1) as f64,
            };
            // A result is kept until the last step that reads it.
            buffers +=
                node.inputs.iter().filter(|input| matches!(input, Input::Result(from) if from + 1 < at)).count() as f64;
        }
        let pixels = area(layer.canvas);
        let time = passes * (PER_NODE + pixels * PER_FILTER_PIXEL);
        self.spend(time, layer.holding(pixels * buffers), Culprit::Filter(filter.id()))
    }

    fn clip<'a>(&mut self, clip: &'a ClipPath, layer: Surface<'a>) -> Result<(), Culprit<'a>> {
        let layer = self.stencil(layer, Culprit::Clip(clip.id()))?;
        self.clip_children(clip.root(), layer.transformed(clip.transform()), Culprit::Clip(clip.id()))?;
        clip.clip_path().map_or(Ok(()), |outer| self.clip(outer, layer))
    }

    /// Within a clip path, a clipped group takes a whole layer however small it is.
    fn clip_children<'a>(
        &mut self,
        group: &'a Group,
        layer: Surface<'a>,
        culprit: Culprit<'a>,
    ) -> Result<(), Culprit<'a>> {
        for node in group.children() {
            match node {
                usvg::Node::Group(inner) => {
                    let mut layer = layer.transformed(inner.transform());
                    if let Some(clip) = inner.clip_path() {
                        layer = self.stencil(layer, culprit)?;
                        self.clip(clip, layer)?;
                    }
                    self.clip_children(inner, layer, culprit)?;
                }
                usvg::Node::Path(path) => self.path(path, layer, culprit)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn mask<'a>(&mut self, mask: &'a Mask, layer: Surface<'a>) -> Result<(), Culprit<'a>> {
        let layer = self.stencil(layer, Culprit::Mask(mask.id()))?;
        self.children(mask.root(), layer)?;
        mask.mask().map_or(Ok(()), |outer| self.mask(outer, layer))
    }

    /// A second surface the size of the layer, on which a clip or mask is drawn.
    fn stencil<'a>(&mut self, layer: Surface<'a>, culprit: Culprit<'a>) -> Result<Surface<'a>, Culprit<'a>> {
        let pixels = area(layer.canvas);
        let stencil = Surface { within: layer.within.or(Some(culprit)), ..layer.holding(pixels * 1.25) };
        self.spend(PER_NODE + pixels * PER_SHADED_PIXEL, stencil, culprit)?;
        Ok(stencil)
    }

    fn path<'a>(&mut self, path: &'a Path, surface: Surface<'a>, culprit: Culprit<'a>) -> Result<(), Culprit<'a>> {
        let points = path.data().points();
        let shown = path.stroke_bounding_box().unwrap_or(path.data().bounds()).transform(surface.transform);
        let shown = shown.and_then(|bounds| bounds.outset(1.0, 1.0)?.intersect(&surface.canvas));
        let pixels = shown.map_or(0.0, area);
        let rows = shown.map_or(0.0, |shown| f64::from(shown.height()));
        let mut length = 0.0;
        // The rows of pixels that its edges cross.
        let mut climb = 0.0;
        for pair in points.windows(2) {
            let step = pair[1] - pair[0];
            length += f64::from(step.x).hypot(f64::from(step.y));
            climb += rise(step, surface.transform).min(rows);
        }
        let edges = |climb: f64| climb * PER_ROW_OF_AN_EDGE + (climb / rows.max(1.0)).powi(2) * PER_PAIR_OF_EDGES;

        if let Some(fill) = path.fill() {
            self.spend(points.len() as f64 * PER_POINT + edges(climb), surface, culprit)?;
            self.paint(fill.paint(), pixels, surface, culprit)?;
        }
        if let Some(stroke) = path.stroke() {
            let (across, down) = surface.transform.get_scale();
            let scale = f64::from(across.max(down));
            let width = f64::from(stroke.width().get()) * scale;
            // A closed path has one more side than its points show, which is no longer than the rest.
            let outline = length + points.last().map_or(0.0, |last| f64::from(last.distance(points[0])));
            let dashes = stroke
                .dasharray()
                .map_or(0.0, |lengths| outline / f64::from(lengths.iter().sum::<f32>()) * lengths.len() as f64 / 2.0);
            let ends = 2.0 * dashes + points.len() as f64;
            // A line thinner than a pixel is drawn directly, and has no outline to fill.
            let filling =
                if width <= 1.0 { climb * PER_ROW_OF_AN_EDGE } else { edges(2.0 * climb + ends * width.min(rows)) };
            let time = 4.0 * points.len() as f64 * PER_POINT + dashes * PER_DASH + filling;
            self.spend(time, surface, if dashes > points.len() as f64 { Culprit::Dashes(path.id()) } else { culprit })?;
            self.paint(stroke.paint(), pixels.min((outline * scale + width) * (width + 2.0)), surface, culprit)?;
        }
        Ok(())
    }

    fn paint<'a>(
        &mut self,
        paint: &'a Paint,
        pixels: f64,
        surface: Surface<'a>,
        culprit: Culprit<'a>,
    ) -> Result<(), Culprit<'a>> {
        let shading = |stops: usize| pixels * PER_SHADED_PIXEL + (pixels / 2.0 + PER_POINT) * stops as f64;
        let pattern = match paint {
            Paint::Color(_) => return self.spend(pixels * PER_PLAIN_PIXEL, surface, culprit),
            Paint::LinearGradient(gradient) => return self.spend(shading(gradient.stops().len()), surface, culprit),
            Paint::RadialGradient(gradient) => return self.spend(shading(gradient.stops().len()), surface, culprit),
            Paint::Pattern(pattern) => pattern,
        };
        // The whole tile is drawn for each shape, however little of it shows.
        let culprit = Culprit::Pattern(pattern.id());
        let (across, down) = surface.transform.pre_concat(pattern.transform()).get_scale();
        let (width, height) = ((pattern.rect().width() * across).round(), (pattern.rect().height() * down).round());
        if width < 1.0 || height < 1.0 {
            return Ok(());
        }
        let canvas = Rect::from_xywh(0.0, 0.0, width, height).ok_or(culprit)?;
        let transform = Transform::from_scale(width / pattern.rect().width(), height / pattern.rect().height());
        let tile =
            Surface { transform, canvas, within: surface.within.or(Some(culprit)), ..surface.holding(area(canvas)) };
        self.spend(area(canvas) * PER_PLAIN_PIXEL + pixels * PER_PATTERN_PIXEL, tile, culprit)?;
        self.children(pattern.root(), tile)
    }
}

/// The surface that a group is drawn on by itself, if any of it shows. A filter's is kept upright.
fn layer<'a>(group: &Group, surface: Surface<'a>) -> Option<Surface<'a>> {
    let Transform { sx, ky, kx, sy, .. } = surface.transform;
    let (across, down) = (sx.hypot(ky), kx.hypot(sy));
    let (upright, bounds, margin) = if group.filters().is_empty() {
        (Transform::identity(), surface.canvas, 2.0)
    } else {
        let turn = Transform::from_row(sx / across, ky / across, kx / down, sy / down, 0.0, 0.0);
        (turn.invert()?, surface.filter_bounds, 1.0)
    };
    let transform = upright.pre_concat(surface.transform);
    let wanted = group.layer_bounding_box()?.to_rect().transform(transform)?.outset(margin, margin)?;
    let canvas = wanted.intersect(&bounds.transform(upright)?)?;
    let filter_bounds = surface.filter_bounds.transform(upright)?;
    Some(Surface { transform, canvas, filter_bounds, ..surface.holding(area(canvas)) })
}

fn area(rect: Rect) -> f64 {
    f64::from(rect.width()) * f64::from(rect.height())
}

fn rise(step: Point, transform: Transform) -> f64 {
    f64::from(step.x * transform.ky + step.y * transform.sy).abs()
}
