//! Counts what usvg will make of a document. It copies what a `<use>` names, a marker for each vertex, and a pattern,
//! mask, clip or filter for each shape, and each of those may name more.

use std::collections::HashMap;

use resvg::usvg::roxmltree::{Document, Node};
use svgtypes::{Length, PathParser, PathSegment};

use super::Finding;
use super::styles::{self, Styles};

const MOST_ELEMENTS: f64 = 400_000.0;
const MOST_DATA: f64 = (32 << 20) as f64;
const DEEPEST: usize = 1_000;

const BYTES_AN_ELEMENT: f64 = 500.0;
const DATA_A_VERTEX: f64 = 8.0;

const INHERITED: [&str; 6] = ["fill", "stroke", "marker-start", "marker-mid", "marker-end", "stroke-dasharray"];
const SHAPES: [&str; 7] = ["path", "rect", "circle", "ellipse", "line", "polyline", "polygon"];

/// Their contents are drawn only where they are named.
pub(super) const DEFINITIONS: [&str; 7] = ["defs", "symbol", "pattern", "marker", "mask", "clipPath", "filter"];

/// Roughly how many bytes the tree will take.
pub(super) fn measure(document: &Document, styles: &Styles) -> Result<usize, Finding> {
    let mut ids: HashMap<&str, Vec<Node>> = HashMap::new();
    for node in document.descendants() {
        if let Some(id) = node.attribute("id") {
            ids.entry(id).or_default().push(node);
        }
    }
    let mut walk = Walk { styles, ids, following: Vec::new(), elements: 0.0, data: 0.0, steps: 0 };
    walk.visit(document.root_element(), Context { inherited: [None; 6], copies: 1.0, depth: 0, is_drawn: true })?;
    Ok((walk.elements * BYTES_AN_ELEMENT + walk.data * 2.0) as usize)
}

/// The id that an `href` names.
pub(super) fn link<'a>(node: Node<'a, '_>) -> Option<&'a str> {
    let hrefs = node.attributes().filter(|attribute| attribute.name() == "href");
    hrefs.min_by_key(|href| href.namespace().is_some())?.value().trim().strip_prefix('#')
}

#[derive(Clone, Copy)]
struct Context<'a> {
    /// The values of `INHERITED`.
    inherited: [Option<&'a str>; 6],
    copies: f64,
    depth: usize,
    is_drawn: bool,
}

struct Walk<'a, 'input> {
    styles: &'a Styles<'a>,
    ids: HashMap<&'a str, Vec<Node<'a, 'input>>>,
    /// The references that led here: from which element, and to which.
    following: Vec<(Node<'a, 'input>, Node<'a, 'input>)>,
    elements: f64,
    data: f64,
    steps: usize,
}

impl<'a, 'input> Walk<'a, 'input> {
    fn visit(&mut self, node: Node<'a, 'input>, mut context: Context<'a>) -> Result<(), Finding> {
        let name = node.tag_name().name();
        context.depth += 1;
        context.is_drawn &= name == "marker" || self.styles.get(node, "display") != Some("none");
        for (value, property) in context.inherited.iter_mut().zip(INHERITED) {
            // `context-fill` and `context-stroke` stand for a paint from further out.
            *value = self.styles.get(node, property).filter(|own| !own.starts_with("context-")).or(*value);
        }
        let [fill, stroke, start, middle, end, dashes] = context.inherited;
        let vertices = vertices(node);
        let written: usize = node.attributes().map(|attribute| attribute.value().len()).sum();
        let data = (written + dashes.map_or(0, str::len)) as f64;
        self.data += context.copies * data.max(vertices * DATA_A_VERTEX);
        self.elements += context.copies * if name == "stop" { 0.1 } else { 1.0 };
        self.steps += self.styles.steps(node);
        self.check(node, context.depth)?;

        if context.is_drawn {
            for property in ["clip-path", "mask", "filter"] {
                self.follow_urls(node, self.styles.get(node, property), context)?;
            }
            if SHAPES.contains(&name) {
                for value in [fill, stroke, start, end] {
                    self.follow_urls(node, value, context)?;
                }
                self.follow_urls(node, middle, Context { copies: context.copies * vertices, ..context })?;
            }
        }
        if let Some(id) = link(node).filter(|_| name == "use" || context.is_drawn && name != "a") {
            self.follow(node, id, context)?;
        }
        for child in node.children().filter(Node::is_element) {
            let is_drawn = context.is_drawn && !DEFINITIONS.contains(&child.tag_name().name());
            self.visit(child, Context { is_drawn, ..context })?;
        }
        Ok(())
    }

    fn follow_urls(
        &mut self,
        from: Node<'a, 'input>,
        value: Option<&str>,
        context: Context<'a>,
    ) -> Result<(), Finding> {
        for url in value.unwrap_or_default().split("url(").skip(1) {
            let target = url.split(')').next().unwrap_or_default().trim_matches([' ', '"', '\'']);
            self.follow(from, target.trim_start_matches('#'), context)?;
        }
        Ok(())
    }

    fn follow(&mut self, from: Node<'a, 'input>, id: &str, mut context: Context<'a>) -> Result<(), Finding> {
        let is_use = from.has_tag_name("use") && link(from) == Some(id);
        // Where an id is repeated, usvg gives a `<use>` the first and anything else the last.
        let found = self.ids.get(id).and_then(|nodes| if is_use { nodes.first() } else { nodes.last() });
        let Some(&target) = found else { return Ok(()) };
        // usvg breaks a circle of references.
        if self.following.iter().any(|&(_, open)| open == target) {
            return Ok(());
        }
        if !is_use {
            context.inherited = INHERITED.map(|property| self.styles.inherited(target, property));
        }
        self.following.push((from, target));
        self.visit(target, context)?;
        self.following.pop();
        Ok(())
    }

    fn check(&self, node: Node, depth: usize) -> Result<(), Finding> {
        let cause = if depth > DEEPEST {
            format!("references from here are nested deeper than the limit of {DEEPEST}")
        } else if self.elements > MOST_ELEMENTS {
            format!(
                "with the copies made for <use>, markers, patterns, masks and clips, \
                 the picture has more than the limit of {MOST_ELEMENTS} elements"
            )
        } else if self.data > MOST_DATA || self.steps > styles::MOST_STEPS {
            "this takes the picture's paths and styles past the limit; it is vast, or is copied too often".into()
        } else {
            return Ok(());
        };
        Err(Finding::at(self.following.first().map_or(node, |&(from, _)| from), cause))
    }
}

/// At most how many the shape will have.
fn vertices(node: Node) -> f64 {
    if let Some(points) = node.attribute("points") {
        return svgtypes::PointsParser::from(points).count() as f64;
    }
    let Some(data) = node.attribute("d") else {
        let radii = ["r", "rx", "ry"].into_iter().filter_map(|name| node.attribute(name)?.parse::<Length>().ok());
        return 4.0 + radii.map(|radius| curves_in_arc(radius.number)).sum::<f64>();
    };
    let mut count = 0.0;
    let mut reach = 0f64;
    for segment in PathParser::from(data).map_while(Result::ok) {
        use PathSegment::*;
        reach = reach.max(match segment {
            MoveTo { x, y, .. } | LineTo { x, y, .. } | EllipticalArc { x, y, .. } => x.hypot(y),
            CurveTo { x, y, .. } | SmoothCurveTo { x, y, .. } => x.hypot(y),
            Quadratic { x, y, .. } | SmoothQuadratic { x, y, .. } => x.hypot(y),
            HorizontalLineTo { x: length, .. } | VerticalLineTo { y: length, .. } => length.abs(),
            ClosePath { .. } => 0.0,
        });
        count += match segment {
            // Radii that are too small to span the arc are scaled up.
            EllipticalArc { rx, ry, .. } if rx != 0.0 && ry != 0.0 => {
                curves_in_arc(rx.abs().max(ry.abs()) * (reach / rx.abs().min(ry.abs())).max(1.0))
            }
            _ => 1.0,
        };
    }
    count
}

/// An arc is split into curves to a fixed tolerance, so a vast one becomes millions.
fn curves_in_arc(radius: f64) -> f64 {
    (radius.abs() * 12.0).powf(1.0 / 6.0).max(4.0)
}
