//! A stored file that people also edit. A typo costs one line, and writing changes only the keys that differ.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use toml_edit::{DocumentMut, TableLike};

use crate::content::node::{Item, Node};
use crate::content::reader::Reader;
use crate::files::envelope::{END, Trouble};
use crate::files::{File, Origin, Source};
use crate::problem::Problem;

/// Hides a line from the parser. It never reaches the disk.
const MASK: &str = "#\u{e000}";
/// With more lines than this that are not TOML, the file is damaged rather than mistyped.
const MOST_MASKED: usize = 20;

fn source(text: &str) -> Arc<Source> {
    File::new("", &Arc::new(Origin::Embedded), text.as_bytes().to_vec(), None).source.clone()
}

/// What comes before the line `[end]`, and the rest.
fn split_at_end(text: &str) -> (&str, &str) {
    let lines = text.split_inclusive('\n').take_while(|line| !line.trim_start().starts_with(END));
    text.split_at(lines.map(str::len).sum())
}

/// Parses the text with each line that is not TOML masked.
fn parse(text: &str, typos: &mut Vec<Problem>) -> Result<Arc<Node>, Trouble> {
    let mut lines: Vec<String> = text.split_inclusive('\n').map(String::from).collect();
    for _ in 0..=MOST_MASKED {
        let typo = match Node::parse(&source(&lines.concat())) {
            Ok(node) => return Ok(node),
            Err(mut problems) => problems.swap_remove(0),
        };
        if let Some(line) = lines.get_mut(typo.line.unwrap_or(1) - 1) {
            line.insert_str(0, MASK);
        }
        typos.push(typo);
    }
    Err(Trouble::Damaged { line: typos[0].line, cause: typos[0].cause.clone() })
}

pub(super) fn read<T>(text: &str, typos: &mut Vec<Problem>) -> Result<T, Trouble>
where
    T: DeserializeOwned + JsonSchema + 'static,
{
    let (body, after) = split_at_end(text);
    let mut node = Arc::unwrap_or_clone(parse(body, typos)?);
    if let Item::Table(table) = &mut node.item {
        table.shift_remove("format");
        table.shift_remove("version");
    }
    let mut reader = Reader::default();
    let document = reader.typed::<T>(Arc::new(node), "stored");
    typos.append(&mut reader.problems);

    let whole = source(text);
    for (number, line) in (body.lines().count() + 1..).zip(after.lines()).skip(1) {
        let line = line.trim();
        if !line.is_empty() && !line.starts_with('#') {
            let cause = format!("`{}` comes after {END}; move it above the first table", crate::quote(line));
            typos.push(whole.problem(Some(number), cause));
        }
    }
    typos.sort_by_key(|typo| typo.line);
    typos.truncate(MOST_MASKED);
    match (document, typos.first()) {
        (Some(document), _) => Ok(document.value),
        (None, Some(typo)) => Err(Trouble::Damaged { line: typo.line, cause: typo.cause.clone() }),
        (None, None) => Err(Trouble::Foreign),
    }
}

/// `text` holds `earlier`. Its comments, order and typos are kept.
pub(super) fn edit<T: Serialize>(text: &str, earlier: &T, now: &T) -> Option<String> {
    let (body, after) = split_at_end(text);
    let masked = parse(body, &mut Vec::new()).ok()?;
    let mut document: DocumentMut = masked.place.source.text().parse().ok()?;
    let earlier = toml::Table::try_from(earlier).ok()?;
    let now = toml::Table::try_from(now).ok()?;
    copy_differences(&earlier, &now, document.as_table_mut())?;
    Some(document.to_string().replace(MASK, "") + after)
}

fn copy_differences(earlier: &toml::Table, now: &toml::Table, into: &mut dyn TableLike) -> Option<()> {
    for key in earlier.keys() {
        if !now.contains_key(key) {
            into.remove(key);
        }
    }
    for (key, value) in now {
        match (earlier.get(key), value) {
            (Some(same), _) if same == value => {}
            (Some(toml::Value::Table(earlier)), toml::Value::Table(now)) => {
                if !into.get(key).is_some_and(toml_edit::Item::is_table_like) {
                    into.insert(key, toml_edit::table());
                }
                copy_differences(earlier, now, into.get_mut(key)?.as_table_like_mut()?)?;
            }
            _ => {
                let mut value: toml_edit::Value = value.to_string().parse().ok()?;
                let item = into.entry(key).or_insert(toml_edit::Item::None);
                if let Some(old) = item.as_value() {
                    *value.decor_mut() = old.decor().clone();
                }
                *item = value.into();
            }
        }
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Command;
    use crate::store::Settings;

    const TYPOS: &str = "format = \"cavein settings\"\nversion = 1\n# Mine\nspeeed = 5\nname = Ada\nmuted = false # for now\n\
        voices = 300\neffects = 10\n[keys]\nundoo = [\"U\"]\nhint = [\"Spcae\"]\nredo = [\"R\"]\n[end]\ntext_size = 150\n";

    #[test]
    fn each_typo_is_named_and_the_rest_is_read() {
        let mut typos = Vec::new();
        let settings: Settings = read(TYPOS, &mut typos).unwrap();
        assert_eq!(typos.iter().filter_map(|typo| typo.line).collect::<Vec<_>>(), [4, 5, 7, 11, 14]);
        assert!(typos[0].cause.contains("did you mean `speed`"), "{}", typos[0].cause);
        assert_eq!(settings.effects, 10);
        assert!(settings.keys.contains_key(&Command::Redo) && !settings.keys.contains_key(&Command::Hint));
    }

    #[test]
    fn a_change_touches_only_its_own_key() {
        let earlier: Settings = read(TYPOS, &mut Vec::new()).unwrap();
        let mut now = Settings { muted: true, ..earlier.clone() };
        assert_eq!(edit(TYPOS, &earlier, &now).unwrap(), TYPOS.replace("muted = false", "muted = true"));

        now.music = 0;
        now.name = "A \"name\"\n".into();
        now.strengths.insert("some game".into(), "sly".into());
        now.keys.remove(&Command::Redo);
        let text = edit(TYPOS, &earlier, &now).unwrap();
        assert_eq!(read::<Settings>(&text, &mut Vec::new()), Ok(now));
        assert!(text.contains("undoo") && text.contains("name = Ada") && text.ends_with("[end]\ntext_size = 150\n"));
    }
}
