//! The properties that apply to each element, from its attributes, the style sheets and its `style`.

use std::cell::Cell;
use std::collections::HashMap;

use resvg::usvg::roxmltree::{Document, Node, NodeId};
use simplecss::{AttributeOperator, Declaration, DeclarationTokenizer, PseudoClass, StyleSheet};

use super::Finding;

/// Of matching selectors and applying declarations, over the whole picture.
pub(super) const MOST_STEPS: usize = 100_000_000;

/// A rule's declarations are copied for each of its selectors.
const MOST_DECLARATIONS: usize = 2_000_000;

/// The only ones that are asked for.
const PROPERTIES: [&str; 12] = [
    "clip-path",
    "display",
    "fill",
    "filter",
    "marker-end",
    "marker-mid",
    "marker-start",
    "mask",
    "opacity",
    "stroke",
    "stroke-dasharray",
    "visibility",
];

#[derive(Default)]
struct Style<'a> {
    declarations: Vec<Declaration<'a>>,
    steps: usize,
}

impl<'a> Style<'a> {
    fn apply(&mut self, new: Declaration<'a>) {
        if new.name == "marker" {
            for name in ["marker-start", "marker-mid", "marker-end"] {
                self.apply(Declaration { name, ..new });
            }
        } else if PROPERTIES.contains(&new.name) {
            match self.declarations.iter_mut().find(|old| old.name == new.name) {
                Some(old) if old.important => {}
                Some(old) => *old = new,
                None => self.declarations.push(new),
            }
        }
    }
}

pub(super) struct Styles<'a>(HashMap<NodeId, Style<'a>>);

impl<'a> Styles<'a> {
    pub(super) fn new(
        document: &'a Document,
        sheets: &'a [(Node, String)],
        pose_style: &'a str,
    ) -> Result<Self, Finding> {
        let too_complex = || {
            let place = sheets.first().map_or(document.root_element(), |(node, _)| *node);
            Finding::at(place, "applying this style sheet is past the limit of work; export with inline styles")
        };
        let blocks = sheets.iter().flat_map(|(_, text)| text.split('}'));
        let copied = |block: &str| {
            let (selectors, body) = block.split_once('{').unwrap_or_default();
            selectors.split(',').count() * body.matches(':').count()
        };
        // The rules are sorted anew after each sheet.
        if blocks.clone().map(copied).sum::<usize>() + sheets.len() * blocks.count() > MOST_DECLARATIONS {
            return Err(too_complex());
        }
        let parsing: usize = sheets.iter().map(|(_, text)| parsing_steps(text)).sum();
        if parsing > MOST_STEPS {
            return Err(too_complex());
        }
        let mut sheet = StyleSheet::parse(pose_style);
        for (_, text) in sheets {
            sheet.parse_more(text);
        }

        let steps = Cell::new(0);
        let mut styles = HashMap::new();
        for node in document.descendants().filter(Node::is_element) {
            let mut style = Style::default();
            let before = steps.get();
            for attribute in node.attributes().filter(|attribute| PROPERTIES.contains(&attribute.name())) {
                style.apply(Declaration { name: attribute.name(), value: attribute.value(), important: false });
            }
            for rule in &sheet.rules {
                steps.set(steps.get() + 1);
                if rule.selector.matches(&Element { node, steps: &steps }) {
                    for &declaration in &rule.declarations {
                        // usvg copies the value.
                        steps.set(steps.get() + 8 + declaration.value.len());
                        style.apply(declaration);
                    }
                }
                if steps.get() > MOST_STEPS {
                    return Err(too_complex());
                }
            }
            let inline = node.attribute("style").unwrap_or_default();
            steps.set(steps.get() + parsing_steps(inline));
            if steps.get() > MOST_STEPS {
                return Err(Finding::at(node, "reading this `style` is past the limit of work; shorten it"));
            }
            for declaration in DeclarationTokenizer::from(inline) {
                style.apply(declaration);
            }
            style.steps = steps.get() - before;
            styles.insert(node.id(), style);
        }
        Ok(Self(styles))
    }

    /// The element's own value.
    pub(super) fn get(&self, node: Node, property: &str) -> Option<&'a str> {
        let declaration = self.0.get(&node.id())?.declarations.iter().find(|known| known.name == property)?;
        Some(declaration.value.trim()).filter(|value| *value != "inherit")
    }

    pub(super) fn inherited(&self, node: Node, property: &str) -> Option<&'a str> {
        node.ancestors().find_map(|ancestor| self.get(ancestor, property))
    }

    /// The work of styling the element, which usvg does again for each copy of it.
    pub(super) fn steps(&self, node: Node) -> usize {
        self.0.get(&node.id()).map_or(0, |style| style.steps)
    }
}

/// The CSS parser counts its lines from the start after every declaration.
fn parsing_steps(css: &str) -> usize {
    css.matches([':', '{']).count().saturating_mul(css.len()) / 32
}

/// Each `<style>`, and its text.
pub(super) fn sheets<'a, 'input>(document: &'a Document<'input>) -> Vec<(Node<'a, 'input>, String)> {
    let is_css = |node: &Node| {
        node.attribute("type").is_none_or(|kind| kind.is_empty() || kind.eq_ignore_ascii_case("text/css"))
    };
    let text = |node: Node| node.children().filter(Node::is_text).filter_map(|child| child.text()).collect();
    document
        .descendants()
        .filter(|node| node.has_tag_name("style"))
        .filter(is_css)
        .map(|node| (node, text(node)))
        .collect()
}

/// Counts the matcher's steps, and cuts its search short once there have been too many.
struct Element<'a, 'input> {
    node: Node<'a, 'input>,
    steps: &'a Cell<usize>,
}

impl<'a, 'input> Element<'a, 'input> {
    fn step(&self, to: Option<Node<'a, 'input>>) -> Option<Self> {
        self.steps.set(self.steps.get() + 1);
        to.filter(|_| self.steps.get() <= MOST_STEPS).map(|node| Self { node, steps: self.steps })
    }
}

impl simplecss::Element for Element<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.step(self.node.parent_element())
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.step(self.node.prev_sibling_element())
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.node.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        let Some(value) = self.node.attribute(name) else { return false };
        self.steps.set(self.steps.get() + value.len() / 16);
        operator.matches(value)
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        class == PseudoClass::FirstChild && self.prev_sibling_element().is_none()
    }
}
