//! What a kind reads one game from.

use std::collections::BTreeSet;

use crate::content::reader::Reader;
use crate::script::roles::Role;
use crate::script::{Console, Script, Scripts};

pub(crate) struct Loading<'a> {
    pub(crate) game: &'a str,
    pub(crate) reader: &'a mut Reader,
    pub(crate) scripts: &'a Scripts,
    pub(crate) console: &'a Console,
    /// The scripts that have a job, or are required by one that has.
    pub(crate) used: &'a mut BTreeSet<String>,
}

impl Loading<'_> {
    /// The path of one of the game's files or folders.
    pub(crate) fn path(&self, name: &str) -> String {
        format!("content/{}/{name}", self.game)
    }

    pub(crate) fn script_path(&self, name: &str) -> String {
        format!("scripts/{}/{name}", self.game)
    }

    /// `None` if there is no such file, or if it is faulty, which is reported.
    pub(crate) fn script(&mut self, path: &str, role: &'static Role) -> Option<Script> {
        self.reader.asked.insert(path.into());
        let loaded = Script::load(self.scripts, path, role, Some(self.console))?;
        self.used.insert(path.into());
        match loaded {
            Ok(script) => {
                self.used.extend(script.files().0.keys().cloned());
                Some(script)
            }
            Err(problems) => {
                self.reader.problems.extend(problems);
                None
            }
        }
    }
}
