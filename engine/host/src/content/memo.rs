//! Most of a reload is reading files that have not changed, so each result is kept for as long as it applies.

use std::any::Any;
use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, LazyLock, Mutex};

use super::Reference;
use super::reader::Reader;
use crate::lock;
use crate::problem::Problem;

/// Equal only to itself, which is quick to tell. An unchanged file keeps its very tree and source.
pub(super) struct Same<T>(pub(super) Arc<T>);

impl<T> PartialEq for Same<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

struct Memo<I, T> {
    inputs: I,
    translation: BTreeMap<String, String>,
    result: Arc<T>,
    problems: Vec<Problem>,
    references: Vec<Reference>,
}

/// By task and by the id of its file.
type Memos = HashMap<(&'static str, String), Arc<dyn Any + Send + Sync>>;

static MEMOS: LazyLock<Mutex<Memos>> = LazyLock::new(Mutex::default);

impl Reader {
    /// What `work` gives and reports for the file with this id. It may depend on `inputs` and the translation alone.
    pub(super) fn memoised<I: PartialEq + Send + Sync + 'static, T: Send + Sync + 'static>(
        &mut self,
        task: &'static str,
        id: &str,
        inputs: I,
        work: impl FnOnce(&mut Self) -> T,
    ) -> Arc<T> {
        let key = (task, id.to_owned());
        let last = lock(&MEMOS).get(&key).and_then(|memo| memo.clone().downcast::<Memo<I, T>>().ok());
        if let Some(last) = last
            && last.inputs == inputs
            && last.translation.iter().eq(self.translation_of(id))
        {
            self.problems.extend_from_slice(&last.problems);
            self.references.extend_from_slice(&last.references);
            return last.result.clone();
        }
        let (problems, references) = (self.problems.len(), self.references.len());
        let result = Arc::new(work(self));
        let memo = Memo {
            inputs,
            translation: self.translation_of(id).map(|(id, text)| (id.clone(), text.clone())).collect(),
            result: result.clone(),
            problems: self.problems[problems..].to_vec(),
            references: self.references[references..].to_vec(),
        };
        lock(&MEMOS).insert(key, Arc::new(memo));
        result
    }

    /// A campaign's file may need the translations of any game's file of the same name.
    fn translation_of<'a>(&'a self, id: &'a str) -> impl Iterator<Item = (&'a String, &'a String)> {
        let name = id.split_once('.').map_or(id, |(_, name)| name);
        self.translation.iter().filter(move |(text, _)| {
            text.starts_with(id) || text.split_once('.').is_some_and(|(_, rest)| rest.starts_with(name))
        })
    }
}
