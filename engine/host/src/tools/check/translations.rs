//! Translations that no longer say what their sources do. They still play, so loading keeps quiet about them.

use crate::content::translated::{self, Stale};
use crate::pack::Pack;
use crate::problem::{Problem, quote};

pub(super) fn stale(pack: &Pack) -> Vec<Problem> {
    let texts = crate::mods::texts(pack);
    let mut problems = Vec::new();
    for (language_id, language) in &pack.languages {
        for (id, translation) in translated::in_use(&pack.stack, language_id, language) {
            let Some(source) = texts.get(id.as_str()) else { continue };
            let Some(why) = translation.staleness(&source.value) else { continue };
            let mut cause = format!("the translation of `{}` is stale: {why}", quote(&id));
            if let Stale::SourceChanged { .. } = why {
                cause += &format!(
                    ", and the source is now `{}`. Once it is right, put that under [sources], or mark it `done` in a sheet",
                    quote(&source.value)
                );
            }
            problems.push(translation.place.problem(cause).warning());
        }
    }
    problems
}
