//! Limits that the XML parser lacks: it recurses for each element, compares every pair of an element's attributes,
//! and copies an entity for each reference.

use super::Finding;

const DEEPEST_ELEMENT: usize = 100;
const MOST_ATTRIBUTES: usize = 1_000;
const MOST_TAGS_IN_AN_ENTITY: usize = 500;
const MOST_ENTITY_BYTES: usize = 32 << 20;

/// The parser's own limit on the entities within one entity.
const MOST_NESTED_ENTITIES: usize = 256;

pub(super) fn check(text: &str) -> Result<(), Finding> {
    let mut depth = 0usize;
    let mut entities = Vec::new();
    let mut at = 0;
    while let Some(found) = text[at..].find('<') {
        let offset = at + found;
        let rest = &text[offset..];
        let skipped = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>")];
        if let Some((open, close)) = skipped.into_iter().find(|(open, _)| rest.starts_with(open)) {
            at = rest[open.len()..].find(close).map_or(text.len(), |end| offset + open.len() + end);
            continue;
        }
        let (tag, values) = tag(rest);
        at = offset + tag.len();
        if tag.starts_with("<!ENTITY") {
            entities.push((offset, tag));
        } else if tag.starts_with("</") {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with("<!") && !tag.ends_with("/>") {
            depth += 1;
        }
        if depth > DEEPEST_ELEMENT {
            let cause = format!("elements are nested deeper than the limit of {DEEPEST_ELEMENT}");
            return Err(Finding { offset, cause });
        }
        if values > MOST_ATTRIBUTES {
            let cause = format!("this element has more than the limit of {MOST_ATTRIBUTES} attributes");
            return Err(Finding { offset, cause });
        }
    }
    check_entities(text, &entities)
}

/// The tag that `text` begins with, and the number of quoted values in it. A DOCTYPE ends where its list begins.
fn tag(text: &str) -> (&str, usize) {
    // The parser ends these at the first `>`, even within quotes.
    let heeds_quotes = !["<!ELEMENT", "<!ATTLIST", "<!NOTATION"].iter().any(|name| text.starts_with(name));
    let mut quote = None;
    let mut values = 0;
    for (at, byte) in text.bytes().enumerate() {
        match (quote, byte) {
            (None, b'>') => return (&text[..=at], values),
            (None, b'[') if text.starts_with("<!DOCTYPE") => return (&text[..=at], values),
            (None, b'"' | b'\'') if heeds_quotes => {
                quote = Some(byte);
                values += 1;
            }
            (Some(open), _) if open == byte => quote = None,
            _ => {}
        }
    }
    (text, values)
}

/// Supposes that every reference is of the longest entity, and that it is the last to be looked up.
fn check_entities(text: &str, entities: &[(usize, &str)]) -> Result<(), Finding> {
    let Some(&(offset, longest)) = entities.iter().max_by_key(|(_, entity)| entity.len()) else { return Ok(()) };
    let nested = if entities.iter().any(|(_, entity)| references(entity) > 0) { MOST_NESTED_ENTITIES } else { 1 };
    let bytes = (longest.len() + entities.len()).saturating_mul(nested).saturating_mul(references(text));
    if bytes > MOST_ENTITY_BYTES
        || entities.iter().any(|(_, entity)| entity.matches('<').count() > MOST_TAGS_IN_AN_ENTITY)
    {
        let cause = "this file's entities expand past the limit; save it as plain SVG, without them".into();
        return Err(Finding { offset, cause });
    }
    Ok(())
}

fn references(text: &str) -> usize {
    let built_in = ["#", "amp;", "lt;", "gt;", "quot;", "apos;"];
    text.split('&').skip(1).filter(|rest| !built_in.iter().any(|name| rest.starts_with(name))).count()
}
