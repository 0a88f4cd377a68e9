//! SVG pictures. A small file can ask for any amount of work, so each stage is costed before it is run: `markup` for
//! the XML parser, `copies` for usvg, and `cost` for the renderer.

mod colours;
mod copies;
mod cost;
mod css;
mod lint;
mod markup;
mod styles;

use std::collections::BTreeSet;

use resvg::tiny_skia::{IntSize, Pixmap, Transform};
use resvg::usvg::roxmltree::{self, Document, Node};
use resvg::usvg::{self, Tree};

use self::cost::Budget;
use self::styles::Styles;
use super::formats::Medium;
use crate::files::{Source, line_number};
use crate::problem::{Problem, quote};

const LARGEST_FILE: usize = 4 << 20;
const MOST_SHAPES: usize = 50_000;
const LONGEST_ASPECT: f32 = 8192.0;
const MOST_WARNINGS: usize = 20;

/// The root element is looked for within this many bytes.
const LONGEST_PROLOGUE: usize = 64 << 10;

/// A picture that is too costly with this many pixels on its longer side is refused.
const TRIAL_SIDE: f32 = 256.0;
const TRIAL_BUDGET: Budget = Budget { nanoseconds: 3e9, bytes: (64 << 20) as f64 };
const DRAWING_BUDGET: Budget = Budget { nanoseconds: 3e9, bytes: (512 << 20) as f64 };

/// A cause, and where in the text it is.
struct Finding {
    offset: usize,
    cause: String,
}

impl Finding {
    fn at(node: Node, cause: impl Into<String>) -> Self {
        Self { offset: node.range().start, cause: cause.into() }
    }

    /// `text` has the lines of the source, though its colours may have been rewritten.
    fn problem(self, source: &Source, text: &str) -> Problem {
        source.problem(Some(line_number(text, self.offset)), self.cause)
    }
}

pub(super) struct Drawing {
    tree: Tree,
    /// Roughly what it takes in memory.
    pub(super) bytes: usize,
    pub(super) warnings: Vec<Problem>,
    /// A style sheet that shows all that any pose could.
    pub(super) revealing_style: String,
}

impl Drawing {
    pub(super) fn read(source: &Source, pose_style: &str) -> Result<Self, Problem> {
        if source.bytes.len() > LARGEST_FILE {
            return Err(
                source.problem(None, format!("this SVG is larger than the limit of {} MiB", LARGEST_FILE >> 20))
            );
        }
        let written = source.text();
        let document = parse(source, written)?;
        let (recoloured, unread) = colours::modernise(&document).map_err(|fault| fault.problem(source, written))?;
        let document = match &recoloured {
            Some(text) => parse(source, text)?,
            None => document,
        };
        let located = |finding: Finding| finding.problem(source, document.input_text());

        let sheets = styles::sheets(&document);
        let styles = Styles::new(&document, &sheets, pose_style).map_err(located)?;
        let bytes = copies::measure(&document, &styles).map_err(located)?;
        let ignored = if pose_style.is_empty() { lint::lint(&document, &styles).map_err(located)? } else { Vec::new() };

        let tree = convert(&document, pose_style)
            .map_err(|error| source.problem(None, format!("this is not sound SVG: {error}")))?;
        if shapes(tree.root()) > MOST_SHAPES {
            return Err(source.problem(None, format!("the picture has more than the limit of {MOST_SHAPES} shapes")));
        }
        let root = document.root_element();
        if sane_aspect(&tree).is_none() {
            let cause =
                format!("one side is more than the limit of {LONGEST_ASPECT} times the other; check the viewBox");
            return Err(located(Finding::at(root, cause)));
        }
        let trial = trial_size(&tree);
        if let Err(culprit) = cost::afford(&tree, fit(&tree, trial), trial, TRIAL_BUDGET) {
            return Err(located(Finding::at(culprit.find(&document, &styles).unwrap_or(root), culprit.cause())));
        }

        let unread = unread.into_iter().take(MOST_WARNINGS).map(|finding| finding.problem(source, written));
        let ignored = ignored.into_iter().take(MOST_WARNINGS).map(located);
        let warnings = unread.chain(ignored).map(Problem::warning).collect();
        Ok(Self { tree, bytes, warnings, revealing_style: revealing_style(&document, &styles) })
    }

    pub(super) fn aspect(&self) -> f32 {
        sane_aspect(&self.tree).unwrap_or(1.0)
    }

    /// At the largest size up to this one that can be afforded.
    pub(super) fn draw(&self, source: &Source, mut size: IntSize) -> Result<Pixmap, Problem> {
        while let Err(culprit) = cost::afford(&self.tree, fit(&self.tree, size), size, DRAWING_BUDGET) {
            size = smaller(size).ok_or_else(|| source.problem(None, culprit.cause()))?;
        }
        let mut canvas = Pixmap::new(size.width(), size.height()).expect("neither side is zero");
        resvg::render(&self.tree, fit(&self.tree, size), &mut canvas.as_mut());
        Ok(canvas)
    }
}

/// By its bytes where they tell, since endings can be wrong.
pub(super) fn is_svg(source: &Source) -> bool {
    let start = &source.bytes[..source.bytes.len().min(LONGEST_PROLOGUE)];
    if Medium::Picture.recognises(start) {
        return false;
    }
    let text = crate::files::decode(start);
    if text.trim_start().starts_with('<') {
        return source.path.ends_with(".svg") || text.contains("<svg");
    }
    // Broken text is better explained by the XML parser.
    source.path.ends_with(".svg") && !text.is_empty() && !text.contains('\0') && !text.starts_with(['%', '\x1f'])
}

/// Height over width, if the root element states it. The rest of the file is not parsed.
pub(super) fn aspect(source: &Source) -> Option<f32> {
    let text = source.text();
    let prologue = &text[..text.floor_char_boundary(LONGEST_PROLOGUE)];
    let start = prologue.find("<svg")?;
    let end = start + prologue[start..].find('>')?;
    let empty = format!("{}/>", prologue[..end].trim_end_matches('/'));
    sane_aspect(&convert(&parse(source, &empty).ok()?, "").ok()?)
}

/// Every class, less any `no-`.
pub(super) fn poses(text: &str) -> BTreeSet<String> {
    let lists = text.split("class=").skip(1).filter_map(|rest| rest.split(['"', '\'']).nth(1));
    lists.flat_map(str::split_whitespace).map(|class| class.trim_start_matches("no-").to_owned()).collect()
}

pub(super) fn pose_style(poses: &[&str]) -> String {
    poses
        .iter()
        .map(|pose| format!(".{pose}{{display:inline!important}}.no-{pose}{{display:none!important}}"))
        .collect()
}

fn revealing_style(document: &Document, styles: &Styles) -> String {
    let hidden = document.descendants().filter(|&node| styles.get(node, "display") == Some("none"));
    let classes: BTreeSet<&str> =
        hidden.filter_map(|node| node.attribute("class")).flat_map(str::split_whitespace).collect();
    let is_name = |class: &&str| {
        class.starts_with(char::is_alphabetic) && class.chars().all(|c| c.is_alphanumeric() || c == '-' || c == '_')
    };
    let selectors: Vec<String> = classes.into_iter().filter(is_name).map(|class| format!(".{class}")).collect();
    if selectors.is_empty() { String::new() } else { selectors.join(",") + "{display:inline!important}" }
}

fn parse<'a>(source: &Source, text: &'a str) -> Result<Document<'a>, Problem> {
    markup::check(text).map_err(|finding| finding.problem(source, text))?;
    let options =
        roxmltree::ParsingOptions { allow_dtd: true, nodes_limit: 4 * MOST_SHAPES as u32, ..Default::default() };
    Document::parse_with_options(text, options).map_err(|error| {
        source.problem(Some(error.pos().row as usize), format!("this is not sound SVG: {}", quote(&error.to_string())))
    })
}

fn convert(document: &Document, pose_style: &str) -> Result<Tree, usvg::Error> {
    let options = usvg::Options { style_sheet: Some(pose_style.into()), ..Default::default() };
    let mut resolvers = usvg::Resolvers::default();
    resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
    Tree::from_xmltree(document, &options, &resolvers)
}

fn shapes(group: &usvg::Group) -> usize {
    group.children().iter().map(|node| if let usvg::Node::Group(inner) = node { 1 + shapes(inner) } else { 1 }).sum()
}

fn sane_aspect(tree: &Tree) -> Option<f32> {
    let aspect = tree.size().height() / tree.size().width();
    (1.0 / LONGEST_ASPECT..=LONGEST_ASPECT).contains(&aspect).then_some(aspect)
}

fn fit(tree: &Tree, size: IntSize) -> Transform {
    Transform::from_scale(size.width() as f32 / tree.size().width(), size.height() as f32 / tree.size().height())
}

fn trial_size(tree: &Tree) -> IntSize {
    let size = tree.size();
    let side = |length: f32| ((length / size.width().max(size.height()) * TRIAL_SIDE) as u32).max(1);
    IntSize::from_wh(side(size.width()), side(size.height())).expect("neither side is zero")
}

fn smaller(size: IntSize) -> Option<IntSize> {
    let side = |length: u32| (length * 3 / 4).max(1);
    IntSize::from_wh(side(size.width()), side(size.height())).filter(|smaller| *smaller != size)
}
