//! Setting keys in TOML text, keeping its comments, its order and its other keys.

use toml_edit::{DocumentMut, Item, Table};

use super::Change;
use crate::files::line_number;

/// Fails with a line and a cause.
pub(super) fn edit(text: &str, changes: &[Change]) -> Result<String, (Option<usize>, String)> {
    let mut document: DocumentMut = text.parse().map_err(|error: toml_edit::TomlError| {
        (error.span().map(|span| line_number(text, span.start)), format!("the file has an error: {}", error.message()))
    })?;
    // Comments alone count as the end of a file, and new keys would go above them.
    let heading = if document.is_empty() { std::mem::take(&mut document).to_string() } else { String::new() };
    for Change(keys, value) in changes {
        let Some(mut value) = value.clone() else {
            remove(document.as_item_mut(), keys);
            continue;
        };
        let mut item = document.as_item_mut();
        for key in keys {
            if item.is_none() {
                let mut table = Table::new();
                table.set_implicit(true);
                *item = Item::Table(table);
            }
            let table = item.as_table_like_mut().ok_or_else(|| {
                (None, format!("`{key}` should be in a table, and the file has something else there"))
            })?;
            item = table.entry(key).or_insert(Item::None);
        }
        if let Some(old) = item.as_value() {
            *value.decor_mut() = old.decor().clone();
        }
        *item = Item::Value(value);
    }
    if !heading.trim().is_empty() {
        return Ok(format!("{}\n{document}", heading.trim_end()));
    }
    // A new key goes above the first table and its comments, but editors look for the schema on the first line.
    let edited = document.to_string();
    match text.split_inclusive('\n').next().filter(|line| line.starts_with("#:schema")) {
        Some(schema) if edited.contains(schema) => Ok(format!("{schema}{}", edited.replacen(schema, "", 1))),
        _ => Ok(edited),
    }
}

fn remove(item: &mut Item, keys: &[String]) {
    let Some(table) = item.as_table_like_mut() else { return };
    match keys {
        [key] => drop(table.remove(key)),
        [key, rest @ ..] => {
            if let Some(inner) = table.get_mut(key) {
                remove(inner, rest);
            }
        }
        [] => {}
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_schema_stays_on_the_first_line() {
        let after = edit("#:schema a.json\n# Mine\n[lines.a]\n", &[Change::text(&["name"], "A")]).unwrap();
        assert_eq!(after, "#:schema a.json\nname = \"A\"\n# Mine\n[lines.a]\n");
    }

    #[test]
    fn comments_order_and_other_keys_are_kept() {
        let before = "# Mine\nmap = \"\"\"\n..\n\"\"\" # tiny\nname = 'A'\n\n[levels]\n2 = { beams = 0.1 } # easy\n";
        let changes = vec![
            Change::text(&["map"], ".#\n..\n"),
            Change(vec!["levels".into(), "2".into(), "beams".into()], Some(0.2.into())),
            Change::text(&["lines", "a", "text"], "\"\n# x"),
        ];
        let after = edit(before, &changes).unwrap();
        assert!(
            after.starts_with(
                "# Mine\nmap = \"\"\"\n.#\n..\n\"\"\" # tiny\nname = 'A'\n\n[levels]\n2 = { beams = 0.2 } # easy\n"
            ),
            "{after}"
        );
        assert_eq!(after.parse::<toml::Table>().unwrap()["lines"]["a"]["text"].as_str(), Some("\"\n# x"));
    }

    #[test]
    fn a_file_of_comments_keeps_them_on_top_and_a_broken_one_is_left_alone() {
        assert_eq!(edit("# Mine", &[Change::text(&["a"], "b")]).unwrap(), "# Mine\na = \"b\"\n");
        assert_eq!(edit("a = 1\nb = \n", &[Change::text(&["a"], "b")]).unwrap_err().0, Some(2));
    }
}
