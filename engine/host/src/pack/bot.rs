//! A bot that is known to load. Play needs none, so it is given a Lua state only when it is used.

use crate::problem::Problem;
use crate::script::{Console, Script, Scripts, roles};

pub(crate) struct Bot {
    pub(super) scripts: Scripts,
    pub(super) path: String,
}

impl Bot {
    pub(crate) fn load(&self, console: Option<&Console>) -> Result<Script, Vec<Problem>> {
        Script::load(&self.scripts, &self.path, &roles::PLAYER, console)
            .unwrap_or_else(|| Err(vec![Problem::in_file(self.path.as_ref(), "this file is needed, but is missing")]))
    }
}
