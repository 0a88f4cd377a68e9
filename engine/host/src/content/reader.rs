//! Hands out the merged TOML files as typed values, and notices what nobody asked for.

use std::any::TypeId;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Arc, LazyLock, Mutex};

use cavein_rules::map::MapError;
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::conform::{Reference, Walk};
use super::memo::Same;
use super::node::{Item, Node};
use super::overlay::{REMOVE, overlay};
use crate::files::Stack;
use crate::files::{File, Place, Source};
use crate::problem::Problem;

/// A file's typed value, beside the tree that knows where each part of it was written.
pub(crate) struct Document<T> {
    pub(crate) value: T,
    pub(crate) node: Arc<Node>,
}

impl<T> Document<T> {
    pub(crate) fn at(&self, keys: &[&str]) -> &Place {
        &self.node.nearest(keys).place
    }

    /// Points at the faulty row of the map under `map`, or at the key that the error is about.
    pub(crate) fn map_problem(&self, error: &MapError) -> Problem {
        let Node { item, place } = self.node.nearest(&[error.key.unwrap_or("map")]);
        let cause = crate::problem::quote(&error.cause);
        let (Some(line), Some(span), Item::Text(map)) = (error.line, &error.span, item) else {
            return place.problem(cause);
        };
        let written = &place.source.text()[place.span.clone()];
        let block = written.strip_prefix("\"\"\"").or(written.strip_prefix("'''"));
        let body = block.map_or(&written[1..], |block| block.strip_prefix('\n').unwrap_or(block));
        // An escape such as \n moves all that follows it, and then only the line can be told.
        if map.as_bytes().get(..span.end).is_some_and(|read| body.as_bytes().starts_with(read)) {
            let start = place.span.end - body.len();
            return place.source.problem_at(start + span.start..start + span.end, cause);
        }
        let below = block.map_or(0, |block| line + usize::from(block.starts_with('\n')));
        place.source.problem(Some(place.line() + below), cause)
    }
}

pub(crate) fn schema_of<T: JsonSchema + 'static>() -> Arc<Value> {
    static SCHEMAS: LazyLock<Mutex<HashMap<TypeId, Arc<Value>>>> = LazyLock::new(Mutex::default);
    let generate = || {
        let settings = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true);
        Arc::new(settings.into_generator().into_root_schema_for::<T>().to_value())
    };
    crate::lock(&SCHEMAS).entry(TypeId::of::<T>()).or_insert_with(generate).clone()
}

#[derive(Default)]
pub(crate) struct Reader {
    pub(crate) merged: BTreeMap<String, Arc<Node>>,
    /// The last version of each file under content/ that is not TOML.
    pub(crate) other_files: BTreeMap<String, Arc<File>>,
    /// By path, the last TOML file to have a say. A campaign that only inherits a file has none.
    pub(crate) last_written: HashMap<String, Arc<Source>>,
    /// Files whose only version would not parse.
    broken: BTreeSet<String>,
    /// The paths asked for, where `*` stands for any id.
    pub(crate) asked: BTreeSet<String>,
    pub(crate) problems: Vec<Problem>,
    pub(crate) references: Vec<Reference>,
    pub(crate) translation: BTreeMap<String, String>,
}

impl Reader {
    /// `inherited` holds the files that campaigns begin from, under the campaigns' paths.
    pub(crate) fn new(stack: &Stack, inherited: &[(String, Arc<File>)]) -> Self {
        let mut reader = Self::default();
        let mut merged: BTreeMap<String, Arc<Node>> = BTreeMap::new();
        let inherited = inherited.iter().map(|(path, file)| (path.as_str(), file));
        for (path, file) in inherited.chain(stack.files()).filter(|(path, _)| path.starts_with("content/")) {
            if !path.ends_with(".toml") {
                reader.other_files.insert(path.into(), file.clone());
                continue;
            }
            let Some(node) = reader.parse(file) else {
                reader.broken.insert(path.into());
                continue;
            };
            if file.source.path == path {
                reader.last_written.insert(path.into(), file.source.clone());
            }
            // A file that nothing else touches keeps its very tree, by which `memoised` knows it again.
            let node = match merged.remove(path) {
                None if node.get(REMOVE).is_none() => Some(node),
                Some(below) if file.source.origin.mod_folder().is_none() => {
                    reader.overlay_of_the_base(path, below, node, stack)
                }
                below => {
                    overlay(below.map(Arc::unwrap_or_clone), (*node).clone(), stack, &mut reader.problems).map(Arc::new)
                }
            };
            if let Some(node) = node {
                merged.insert(path.to_owned(), node);
            }
        }
        reader.merged = merged;
        reader
    }

    /// A built-in campaign's file over its parent's. The result is kept, so that it too keeps its tree over a reload.
    fn overlay_of_the_base(
        &mut self,
        path: &str,
        below: Arc<Node>,
        above: Arc<Node>,
        stack: &Stack,
    ) -> Option<Arc<Node>> {
        static LAST: LazyLock<Mutex<HashMap<String, [Arc<Node>; 3]>>> = LazyLock::new(Mutex::default);
        if let Some([last_below, last_above, merged]) = crate::lock(&LAST).get(path)
            && Arc::ptr_eq(last_below, &below)
            && Arc::ptr_eq(last_above, &above)
        {
            return Some(merged.clone());
        }
        let problems = self.problems.len();
        let merged = Arc::new(overlay(Some((*below).clone()), (*above).clone(), stack, &mut self.problems)?);
        if self.problems.len() == problems {
            crate::lock(&LAST).insert(path.into(), [below, above, merged.clone()]);
        }
        Some(merged)
    }

    pub(crate) fn parse(&mut self, file: &File) -> Option<Arc<Node>> {
        match file.parsed(Node::parse) {
            Ok(node) => Some(node),
            Err(problems) => {
                self.problems.extend(problems);
                None
            }
        }
    }

    /// Has a table stand for the file at `path`. If there is such a file, its keys replace the table's.
    pub(crate) fn lay_under(&mut self, path: String, mut table: Node) {
        if let (Item::Table(below), Some(Node { item: Item::Table(above), .. })) =
            (&mut table.item, self.merged.get(&path).map(Arc::as_ref))
        {
            below.extend(above.clone());
        }
        self.merged.insert(path, Arc::new(table));
    }

    pub(crate) fn has(&self, path: &str) -> bool {
        self.merged.contains_key(path) || self.broken.contains(path)
    }

    pub(crate) fn report(&mut self, place: &Place, cause: impl ToString) {
        self.problems.push(place.problem(cause));
    }

    pub(crate) fn typed<T: DeserializeOwned + JsonSchema + 'static>(
        &mut self,
        node: Arc<Node>,
        id: &str,
    ) -> Option<Document<T>> {
        let json = self.memoised("conform", id, (Same(node.clone()), TypeId::of::<T>()), |reader| {
            reader.walk().conform(&node, &schema_of::<T>(), id)
        });
        let value = T::deserialize(Option::as_ref(&json)?)
            .map_err(|error| self.report(node.blame(), crate::problem::quote(&error.to_string())))
            .ok()?;
        Some(Document { value, node })
    }

    pub(super) fn walk(&mut self) -> Walk<'_> {
        Walk { problems: &mut self.problems, references: &mut self.references, translation: &self.translation }
    }

    pub(crate) fn optional<T: DeserializeOwned + JsonSchema + 'static>(&mut self, path: &str) -> Option<Document<T>> {
        self.asked.insert(path.into());
        self.read(path)
    }

    pub(crate) fn required<T: DeserializeOwned + JsonSchema + 'static>(&mut self, path: &str) -> Option<Document<T>> {
        if !self.has(path) {
            self.problems.push(Problem {
                line: Some(1),
                ..Problem::in_file(path.as_ref(), "this file is needed, but is missing")
            });
        }
        self.optional(path)
    }

    /// The ids of the files in a folder, sound or not.
    pub(crate) fn ids(&self, folder: &str) -> BTreeSet<String> {
        let prefix = format!("{folder}/");
        let merged = self.merged.range(prefix.clone()..).map_while(|(path, _)| path.strip_prefix(&prefix));
        let broken = self.broken.range(prefix.clone()..).map_while(|path| path.strip_prefix(&prefix));
        let ids = merged.chain(broken).filter_map(|name| name.strip_suffix(".toml"));
        ids.filter(|id| !id.contains('/')).map(String::from).collect()
    }

    pub(crate) fn folder<T: DeserializeOwned + JsonSchema + 'static>(
        &mut self,
        folder: &str,
    ) -> Vec<(String, Document<T>)> {
        self.asked.insert(format!("{folder}/*.toml"));
        self.ids(folder)
            .into_iter()
            .filter_map(|id| Some((id.clone(), self.read(&format!("{folder}/{id}.toml"))?)))
            .collect()
    }

    fn read<T: DeserializeOwned + JsonSchema + 'static>(&mut self, path: &str) -> Option<Document<T>> {
        self.typed(self.merged.get(path)?.clone(), &file_id(path))
    }
}

/// `content/GAME/levels.toml` is `GAME.levels`.
pub(crate) fn file_id(path: &str) -> String {
    path.trim_start_matches("content/").trim_end_matches(".toml").replace('/', ".")
}
