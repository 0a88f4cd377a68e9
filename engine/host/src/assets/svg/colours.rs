//! Rewrites modern CSS colours and `var()` in the forms that usvg reads. It would draw them black.

use std::collections::HashMap;
use std::ops::Range;

use color::Srgb;
use resvg::usvg::roxmltree::{Document, Node, NodeId};

use super::{Finding, css, styles};
use crate::problem::quote;

const COLOUR_PROPERTIES: [&str; 6] = ["fill", "stroke", "color", "stop-color", "flood-color", "lighting-color"];
const KEYWORDS: [&str; 5] = ["none", "inherit", "currentColor", "context-fill", "context-stroke"];

/// Variables may name each other, so a few could stand for any amount of text.
const MOST_SUBSTITUTED_BYTES: usize = 8 << 20;
const DEEPEST_VARIABLE: usize = 16;

/// The text anew, on the same lines, if anything had to change; and the values that could not be read.
pub(super) fn modernise(document: &Document) -> Result<(Option<String>, Vec<Finding>), Finding> {
    let text = document.input_text();
    let sheets = styles::sheets(document);
    let mut rewriter = Rewriter::default();
    for (_, sheet) in &sheets {
        rewriter.define(None, sheet);
    }
    for node in document.descendants() {
        rewriter.define(Some(node.id()), node.attribute("style").unwrap_or_default());
    }

    let mut edits = Vec::new();
    for (node, sheet) in &sheets {
        let start = node.first_child().unwrap_or(*node).range().start;
        if let Some(sheet) = rewriter.css(None, sheet, start) {
            edits.push((node.range(), format!("<style>{}</style>", escaped(&sheet))));
        }
    }
    for node in document.descendants() {
        for attribute in node.attributes().filter(|attribute| attribute.namespace().is_none()) {
            let (name, value, range) = (attribute.name(), attribute.value(), attribute.range());
            let new = match name {
                "style" => rewriter.css(Some(node), value, range.start),
                _ => match rewriter.value(Some(node), name, value, range.start) {
                    Rewrite::Keep => None,
                    Rewrite::Replace(new) => Some(new),
                    Rewrite::Drop => Some("inherit".into()),
                },
            };
            if let Some(new) = new {
                edits.push((range, format!("{name}=\"{}\"", escaped(&new))));
            }
        }
        if rewriter.substituted > MOST_SUBSTITUTED_BYTES {
            return Err(Finding::at(node, "the picture's var()s expand past the limit; write their values out"));
        }
    }
    // What comes before the root is in an entity, which may be used in many places.
    edits.retain(|(range, _)| range.start >= document.root_element().range().start);
    Ok(((!edits.is_empty()).then(|| edited(text, edits)), rewriter.unread))
}

enum Rewrite {
    Keep,
    Replace(String),
    /// As a browser does with what it cannot read, so that any earlier declaration applies.
    Drop,
}

#[derive(Default)]
struct Rewriter {
    /// Those in each element's `style`, and under `None` those in the style sheets.
    variables: HashMap<Option<NodeId>, HashMap<String, Variable>>,
    substituted: usize,
    unread: Vec<Finding>,
}

#[derive(Clone)]
enum Variable {
    Value(String),
    /// Several rules give it different values, so it depends on which of them match.
    Varies,
}

impl Rewriter {
    fn define(&mut self, owner: Option<NodeId>, css: &str) {
        for declaration in css::declarations(&css::without_comments(css)) {
            if declaration.name.starts_with("--") {
                let known = self.variables.entry(owner).or_default();
                let variable = match known.get(declaration.name) {
                    Some(Variable::Value(old)) if owner.is_none() && old != declaration.value => Variable::Varies,
                    Some(Variable::Varies) => Variable::Varies,
                    _ => Variable::Value(declaration.value.into()),
                };
                known.insert(declaration.name.into(), variable);
            }
        }
    }

    /// A rule in a style sheet has no one element, so it cannot use a variable that only some elements have.
    fn variable(&self, user: Option<Node>, name: &str) -> Option<Variable> {
        let set_by = |owner: Option<NodeId>| self.variables.get(&owner)?.get(name).cloned();
        if let Some(node) = user {
            return node.ancestors().find_map(|ancestor| set_by(Some(ancestor.id()))).or_else(|| set_by(None));
        }
        let mut inline = self.variables.iter().filter_map(|(owner, known)| owner.and(known.get(name)));
        match (inline.next(), inline.next()) {
            (None, _) => set_by(None),
            (Some(only), None) if set_by(None).is_none() => Some(only.clone()),
            _ => Some(Variable::Varies),
        }
    }

    fn css(&mut self, user: Option<Node>, css: &str, offset: usize) -> Option<String> {
        let css = css::without_comments(css);
        let mut edits = Vec::new();
        for declaration in css::declarations(&css) {
            let (name, value) = (declaration.name, declaration.value);
            let rewrite = if name.starts_with("--") {
                Rewrite::Drop
            } else {
                self.value(user, name, value, offset + declaration.range.start)
            };
            let importance = if declaration.important { "!important" } else { "" };
            match rewrite {
                Rewrite::Keep => {}
                Rewrite::Replace(new) => edits.push((declaration.range, format!("{name}:{new}{importance};"))),
                Rewrite::Drop => edits.push((declaration.range, String::new())),
            }
        }
        // usvg skips the rule that follows a block with only spaces in it.
        (!edits.is_empty())
            .then(|| edited(&css, edits).split_whitespace().collect::<Vec<_>>().join(" ").replace("{ }", "{}"))
    }

    fn value(&mut self, user: Option<Node>, property: &str, written: &str, offset: usize) -> Rewrite {
        let is_colour = COLOUR_PROPERTIES.contains(&property);
        // On an animation, `fill` says what happens when it ends.
        let is_timing = matches!(written, "freeze" | "remove" | "");
        if is_timing || !is_colour && property != "filter" && !written.contains("var(") {
            return Rewrite::Keep;
        }
        let Some(value) = self.substitute(user, written, 0) else {
            let cause =
                format!("`{}` has no one value in this file, and is ignored; write the value out", quote(written));
            self.unread.push(Finding { offset, cause });
            return Rewrite::Drop;
        };
        let value = match property {
            "filter" => Some(with_plain_colours(&value)),
            _ if is_colour => paint(value.trim()),
            _ => Some(value),
        };
        match value {
            Some(value) if value == written => Rewrite::Keep,
            Some(value) => Rewrite::Replace(value),
            None => {
                let cause =
                    format!("the colour `{}` is not understood, and is ignored; write it as #rrggbb", quote(written));
                self.unread.push(Finding { offset, cause });
                Rewrite::Drop
            }
        }
    }

    fn substitute(&mut self, user: Option<Node>, mut text: &str, depth: usize) -> Option<String> {
        let mut whole = String::new();
        while let Some((before, rest)) = text.split_once("var(") {
            let (inside, after) = css::bracketed(rest)?;
            let (name, fallback) = inside.split_once(',').map_or((inside, None), |(name, rest)| (name, Some(rest)));
            let value = match self.variable(user, name.trim()) {
                Some(Variable::Value(value)) => value,
                Some(Variable::Varies) => return None,
                None => fallback?.trim().into(),
            };
            self.substituted += value.len() + 1;
            if depth == DEEPEST_VARIABLE || self.substituted > MOST_SUBSTITUTED_BYTES {
                return None;
            }
            whole += before;
            whole += &self.substitute(user, &value, depth + 1)?;
            text = after;
        }
        Some(whole + text)
    }
}

/// A colour or a keyword, perhaps as the stand-in for a `url()`.
fn paint(value: &str) -> Option<String> {
    let Some((url, stand_in)) = value.strip_prefix("url(").and_then(css::bracketed) else { return colour(value) };
    if stand_in.is_empty() { Some(value.into()) } else { Some(format!("url({url}) {}", colour(stand_in.trim())?)) }
}

fn colour(value: &str) -> Option<String> {
    if let Some(keyword) = KEYWORDS.into_iter().find(|keyword| keyword.eq_ignore_ascii_case(value)) {
        return Some(keyword.into());
    }
    // Inkscape follows a colour with its equal in a printer's profile.
    let value = value.split_once(" icc-color(").map_or(value, |(screen, _)| screen);
    let is_read = value.parse::<svgtypes::Color>().is_ok();
    if is_read && !value.contains('(') {
        return Some(value.into());
    }
    color::parse_color(value).ok().map(hex).or_else(|| is_read.then(|| value.into()))
}

fn hex(colour: color::DynamicColor) -> String {
    let color::Rgba8 { r, g, b, a } = colour.to_alpha_color::<Srgb>().to_rgba8();
    format!("#{r:02x}{g:02x}{b:02x}{a:02x}")
}

/// For `drop-shadow()`, which holds a colour among its lengths.
fn with_plain_colours(filters: &str) -> String {
    let mut plain = String::new();
    let mut rest = filters;
    while let Some(end) = rest.find([' ', '(']) {
        plain += &rest[..=end];
        rest = &rest[end + 1..];
        if let Ok((length, colour)) = color::parse_color_prefix(rest)
            && rest[..length].ends_with(')')
        {
            plain += &hex(colour);
            rest = &rest[length..];
        }
    }
    plain + rest
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Each replacement is followed by the line breaks of what it replaces.
fn edited(text: &str, mut edits: Vec<(Range<usize>, String)>) -> String {
    edits.sort_by_key(|(range, _)| range.start);
    let mut whole = String::new();
    let mut done = 0;
    for (range, new) in edits {
        if range.start >= done {
            whole += &text[done..range.start];
            whole += &new.replace('\n', " ");
            whole.extend(text[range.clone()].matches('\n'));
            done = range.end;
        }
    }
    whole + &text[done..]
}
