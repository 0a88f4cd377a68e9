//! Sets keys in one of a mod's files, keeping its comments, its order and its other keys.

use std::path::{Path, PathBuf};

use toml_edit::{DocumentMut, Item, Table, Value};

use crate::files::{decode, line_number, write_with_folders};
use crate::problem::Problem;

/// The keys that lead to a value, and the value.
pub struct Change(pub(super) Vec<String>, pub(super) Value);

impl Change {
    pub fn text(keys: &[&str], text: &str) -> Self {
        Self(keys.iter().map(|&key| key.into()).collect(), text.into())
    }
}

pub struct ModFile {
    relative: String,
    pub path: PathBuf,
}

impl ModFile {
    /// `relative` is a path such as `content/dungeon/levels.toml`.
    pub fn new(folder: &Path, relative: &str) -> Self {
        Self { relative: relative.into(), path: folder.join(relative) }
    }

    /// Reads the file as it is at this moment, so that edits made elsewhere to other keys are kept.
    pub fn apply(&self, changes: Vec<Change>) -> Result<(), Problem> {
        let original = match std::fs::read(&self.path) {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => {
                crate::mods::schema_line(&self.relative).into_bytes()
            }
            result => result.map_err(|error| Problem::in_file(&self.path, error))?,
        };
        let edited = crate::with_deep_stack(|| edit(&decode(&original), changes));
        let mut text = edited.map_err(|(line, cause)| Problem {
            line,
            ..Problem::in_file(&self.path, format!("nothing was saved, because {cause}"))
        })?;
        if original.windows(2).any(|pair| pair == b"\r\n" || pair == b"\r\0") {
            text = text.replace('\n', "\r\n");
        }
        write_with_folders(&self.path, text)
    }
}

fn edit(text: &str, changes: Vec<Change>) -> Result<String, (Option<usize>, String)> {
    let mut document: DocumentMut = text.parse().map_err(|error: toml_edit::TomlError| {
        (error.span().map(|span| line_number(text, span.start)), format!("the file has an error: {}", error.message()))
    })?;
    // Comments alone count as the end of a file, and new keys would go above them.
    let heading = if document.is_empty() { std::mem::take(&mut document).to_string() } else { String::new() };
    for Change(keys, mut value) in changes {
        let mut item = document.as_item_mut();
        for key in &keys {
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
    Ok(if heading.trim().is_empty() { document.to_string() } else { format!("{}\n{document}", heading.trim_end()) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_order_and_other_keys_are_kept() {
        let before = "# Mine\nmap = \"\"\"\n..\n\"\"\" # tiny\nname = 'A'\n\n[levels]\n2 = { beams = 0.1 } # easy\n";
        let changes = vec![
            Change::text(&["map"], ".#\n..\n"),
            Change(vec!["levels".into(), "2".into(), "beams".into()], 0.2.into()),
            Change::text(&["lines", "a", "text"], "\"\n# x"),
        ];
        let after = edit(before, changes).unwrap();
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
        assert_eq!(edit("# Mine", vec![Change::text(&["a"], "b")]).unwrap(), "# Mine\na = \"b\"\n");
        assert_eq!(edit("a = 1\nb = \n", vec![Change::text(&["a"], "b")]).unwrap_err().0, Some(2));
    }
}
