//! From the options that name a game to the game itself.

use std::sync::Arc;

use cavein_host::session::{Mode, Options, Session};
use cavein_host::{Pack, Problem, Progress};
use cavein_rules::Seed;

use super::Failure;
use super::progress::with_bar;
use crate::cli::GameArgs;

impl GameArgs {
    pub(crate) fn options(&self) -> Result<Options, Failure> {
        let mode = [(self.players == 2, Mode::TwoPeople), (self.rival, Mode::AgainstComputer)]
            .into_iter()
            .find_map(|(chosen, mode)| chosen.then_some(mode));
        let layout = self.board.clone().or(self.map.clone());
        let mut options = Options {
            layout,
            level: self.level,
            mode,
            unchecked: self.unchecked,
            strength: self.strength.clone(),
            ..Options::new(&self.game)
        };
        if self.players > 2 {
            options = options.with_seats((1..=self.players).collect());
        } else if !self.seats.is_empty() {
            options = options.with_seats(self.seats.clone());
        }
        match (&self.daily, self.seed) {
            (Some(date), _) => {
                options.on_day(&date.clone().unwrap_or_else(cavein_host::session::today)).map_err(Failure::Usage)
            }
            (None, Some(seed)) => Ok(options.with_seed(Seed(seed))),
            (None, None) => Ok(options),
        }
    }

    pub(crate) fn session(&self, pack: &Arc<Pack>) -> Result<Session, Failure> {
        with_bar(if self.open.is_some() { "moves" } else { "levels" }, |progress| self.session_with(pack, progress))
    }

    pub(crate) fn session_with(&self, pack: &Arc<Pack>, progress: &Progress) -> Result<Session, Failure> {
        let Some(path) = &self.open else { return Ok(Session::deal(pack.clone(), self.options()?, progress)?) };
        let mut session = Session::resume(pack.clone(), path, progress)
            .map_err(|trouble| Failure::Trouble(pack.strings.say(&trouble)))?;
        if session.options().game != self.game {
            let cause =
                format!("this is a game of {}, not of {}", cavein_host::quote(&session.options().game), self.game);
            return Err(Problem::in_file(path, cause).into());
        }
        session.mark_assisted();
        Ok(session)
    }
}
