//! Writes the workbench's changes into a mod's files, whatever state they are in, and overwrites nothing unseen.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use toml_edit::Value;

use super::keys::edit;
use crate::files::{decode, write_with_folders};
use crate::kind::Sketch;
use crate::pack::Pack;
use crate::problem::Problem;

/// The keys that lead to a value, and the value; or none, to take the key away.
pub struct Change(pub(super) Vec<String>, pub(super) Option<Value>);

impl Change {
    pub fn text(keys: &[&str], text: &str) -> Self {
        Self(keys.iter().map(|&key| key.into()).collect(), Some(text.into()))
    }

    pub fn number(key: &str, number: usize) -> Self {
        Self(vec![key.into()], Some((number as i64).into()))
    }

    pub fn list(key: &str, items: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        Self(vec![key.into()], Some(items.into_iter().map(|item| item.as_ref().to_owned()).collect()))
    }
}

impl Sketch {
    /// The keys that saving it sets.
    pub fn changes(&self) -> Vec<Change> {
        let mut changes: Vec<Change> =
            self.starts.iter().map(|(key, cell)| Change::text(&[key], &cell.to_string())).collect();
        changes.push(Change::text(&["map"], &self.map));
        changes
    }
}

#[derive(Debug)]
pub enum Refusal {
    /// The file has a mistake, or a value that the designer has not been shown. Asking again replaces it.
    Unseen(Problem),
    Failed(Problem),
}

/// The mod that is being edited.
pub struct Writer {
    folder: PathBuf,
    /// By file, the text that was last written or shown here. It may not have loaded.
    seen: HashMap<String, String>,
    /// By file, the text that the designer has been warned of replacing.
    warned: HashMap<String, String>,
}

impl Writer {
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.into(), seen: HashMap::new(), warned: HashMap::new() }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// A file as it is now, loaded or not, for showing to the designer. `None` unless it is TOML.
    pub(super) fn show(&mut self, file: &str) -> Option<toml::Table> {
        let text = decode(&std::fs::read(self.folder.join(file)).ok()?);
        let table = parse(&text)?;
        self.seen.insert(file.into(), text);
        Some(table)
    }

    /// The text of this mod's file in the pack.
    fn loaded<'a>(&self, pack: &'a Pack, file: &str) -> Option<&'a str> {
        let layer = pack.stack.layers.iter().find(|layer| layer.origin.mod_folder() == Some(&self.folder))?;
        Some(layer.files.get(file)?.source.text())
    }

    /// Sets keys in a file such as `content/GAME/levels.toml`, as it is at this moment. A new file begins as a copy
    /// of `model`. If anything unseen had to be replaced, returns where the old file was kept.
    pub fn write(
        &mut self,
        pack: &Pack,
        file: &str,
        changes: &[Change],
        model: Option<&str>,
    ) -> Result<Option<PathBuf>, Refusal> {
        let path = self.folder.join(file);
        let bytes = match std::fs::read(&path) {
            Ok(bytes) => Some(bytes),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(Refusal::Failed(Problem::in_file(&path, error))),
        };
        let text = match &bytes {
            Some(bytes) => decode(bytes),
            None => model.and_then(|model| whole_text(pack, model)).unwrap_or_else(|| crate::mods::schema_line(file)),
        };
        let known: Vec<&str> =
            self.seen.get(file).map(String::as_str).into_iter().chain(self.loaded(pack, file)).collect();
        let edited = |text: &str| crate::with_deep_stack(|| edit(text, changes));

        let (mut new_text, objection) = match edited(&text) {
            Ok(new_text) if bytes.is_none() => (new_text, None),
            Ok(new_text) => {
                let cause =
                    unseen_key(&text, &known, changes).map(|key| format!("`{key}` has a change that has not loaded"));
                (new_text, cause.map(|cause| Problem::in_file(&path, cause)))
            }
            Err((line, cause)) => {
                let last_sound = known.iter().chain(&[""]).find_map(|text| edited(text).ok());
                (last_sound.unwrap_or_default(), Some(Problem { line, ..Problem::in_file(&path, cause) }))
            }
        };
        let bytes = bytes.unwrap_or_default();
        let mut backup = None;
        if let Some(objection) = objection {
            if self.warned.insert(file.into(), text.clone()) != Some(text) {
                return Err(Refusal::Unseen(objection));
            }
            backup = Some(back_up(&path, &bytes).map_err(Refusal::Failed)?);
        }
        let plain = new_text.clone();
        if bytes.windows(2).any(|pair| pair == b"\r\n" || pair == b"\r\0") {
            new_text = new_text.replace('\n', "\r\n");
        }
        write_with_folders(&path, new_text).map_err(Refusal::Failed)?;
        self.seen.insert(file.into(), plain);
        self.warned.remove(file);
        Ok(backup)
    }
}

fn parse(text: &str) -> Option<toml::Table> {
    crate::with_deep_stack(|| text.parse().ok())
}

pub(super) fn value_at<'a>(table: &'a toml::Table, keys: &[String]) -> Option<&'a toml::Value> {
    let (first, rest) = keys.split_first()?;
    rest.iter().try_fold(table.get(first)?, |value, key| value.get(key))
}

/// The first key to be changed whose value in `text` is in none of the `known` versions.
fn unseen_key(text: &str, known: &[&str], changes: &[Change]) -> Option<String> {
    if known.contains(&text) {
        return None;
    }
    let table = parse(text)?;
    let known: Vec<toml::Table> = known.iter().filter_map(|text| parse(text)).collect();
    for Change(keys, _) in changes {
        let value = value_at(&table, keys);
        if value.is_some() && known.iter().all(|version| value_at(version, keys) != value) {
            return Some(keys.join("."));
        }
    }
    None
}

/// Its ending keeps it from being loaded or packed.
pub(crate) fn back_up(path: &Path, bytes: &[u8]) -> Result<PathBuf, Problem> {
    let mut names = (1..).map(|number| path.with_added_extension(format!("{number}.bak")));
    let backup = names.find(|name| !name.exists()).unwrap_or_default();
    write_with_folders(&backup, bytes)?;
    Ok(backup)
}

/// One file with all that the pack has under this path. Comments are kept unless several mods had a hand in it.
pub(super) fn whole_text(pack: &Pack, file: &str) -> Option<String> {
    let node = pack.merged.get(file)?;
    let versions = pack.stack.files().filter(|(path, _)| *path == file).count();
    if versions == 1 && node.place.source.path == file {
        return Some(node.place.source.text().into());
    }
    Some(crate::mods::schema_line(file) + &toml::to_string(&node.to_json()).ok()?)
}
