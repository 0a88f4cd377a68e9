//! Finds what an SVG holds that would not be drawn as its author saw it.

use std::collections::HashSet;

use resvg::usvg::roxmltree::{Document, Node};

use super::Finding;
use super::copies::link;
use super::styles::Styles;

const TEXT: &str = "text in an SVG is not drawn; convert it to paths";

/// The warnings, or the first error.
pub(super) fn lint(document: &Document, styles: &Styles) -> Result<Vec<Finding>, Finding> {
    let linked: HashSet<&str> = document.descendants().filter_map(link).collect();
    let mut warnings = Vec::new();
    for node in document.descendants() {
        match node.tag_name().name() {
            "image" | "feImage" => {
                return Err(Finding::at(node, "an SVG cannot refer to another picture; use a PNG file in its place"));
            }
            "text" if has_words(node, styles) && is_placed(node, &linked) => {
                let mut hiders = node.ancestors().filter(|&ancestor| is_hidden(ancestor, styles)).peekable();
                if hiders.peek().is_none() {
                    return Err(Finding::at(node, TEXT));
                }
                if hiders.all(|hider| hider.has_attribute("class") && hider.has_attribute("display")) {
                    warnings.push(Finding::at(node, format!("a pose would show this, but {TEXT}")));
                }
            }
            "flowRoot" if has_words(node, styles) && is_shown(node, styles) => {
                warnings.push(Finding::at(node, "flowed text (<flowRoot>) is not drawn; convert it to paths"));
            }
            "foreignObject" if is_shown(node, styles) && !has_stand_in(node) => {
                let cause = "a <foreignObject> is not drawn; convert its text or effect to paths";
                warnings.push(Finding::at(node, cause));
            }
            "pattern" if lacks_units(node) => {
                let cause = "this pattern's tile is many times the size of the shape that it fills; \
                             add patternUnits=\"userSpaceOnUse\"";
                warnings.push(Finding::at(node, cause));
            }
            _ => {}
        }
    }
    Ok(warnings)
}

fn is_hidden(node: Node, styles: &Styles) -> bool {
    styles.get(node, "display") == Some("none")
        || styles.get(node, "opacity").is_some_and(|opacity| opacity.parse() == Ok(0.0))
}

fn is_shown(node: Node, styles: &Styles) -> bool {
    !node.ancestors().any(|ancestor| is_hidden(ancestor, styles))
}

/// Whether there are letters within it that nothing within it hides.
fn has_words(element: Node, styles: &Styles) -> bool {
    let is_note = |node: Node| node.has_tag_name("title") || node.has_tag_name("desc");
    element.descendants().filter(Node::is_text).any(|words| {
        let mut within = words.ancestors().take_while(|&ancestor| ancestor != element);
        !words.text().unwrap_or_default().trim().is_empty()
            && !matches!(styles.inherited(words, "visibility"), Some("hidden" | "collapse"))
            && !within.any(|span| is_hidden(span, styles) || is_note(span))
    })
}

/// False for what lies in `<defs>` or a `<symbol>` that nothing uses.
fn is_placed(node: Node, linked: &HashSet<&str>) -> bool {
    for ancestor in node.ancestors() {
        match ancestor.tag_name().name() {
            _ if ancestor.attribute("id").is_some_and(|id| linked.contains(id)) => return true,
            "pattern" | "marker" | "mask" | "clipPath" => return true,
            "defs" | "symbol" | "metadata" => return false,
            _ => {}
        }
    }
    true
}

/// Illustrator keeps its own data in a `<foreignObject>`, and the picture beside it in a `<switch>`.
fn has_stand_in(node: Node) -> bool {
    node.parent().is_some_and(|parent| parent.has_tag_name("switch")) && node.next_sibling_element().is_some()
}

/// Without units a width is a fraction of the shape's, so one of several wholes was meant as a length.
fn lacks_units(pattern: Node) -> bool {
    let width = pattern.attribute("width").and_then(|width| width.trim_end_matches("px").parse::<f32>().ok());
    !pattern.has_attribute("patternUnits") && link(pattern).is_none() && width.is_some_and(|width| width >= 4.0)
}
