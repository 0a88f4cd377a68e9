//! Keeps the survey of the game's levels and playtests up to date with the files.

use std::sync::Arc;

use cavein_host::Pack;
use cavein_host::design::Survey;

use crate::ui::action::{Action, poll_job};
use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::job::Job;

#[derive(Default)]
pub(super) struct Surveyor {
    pub(super) survey: Survey,
    pack: Option<Arc<Pack>>,
    job: Option<Job<()>>,
}

impl Surveyor {
    pub(super) fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    pub(super) fn update(&mut self, game: &str, gfx: &Gfx, actions: &mut Vec<Action>) {
        if !self.pack.as_ref().is_some_and(|known| Arc::ptr_eq(known, &gfx.pack)) {
            let (pack, survey) = (gfx.pack.clone(), self.survey.clone());
            self.pack = Some(pack.clone());
            self.job = pack.games.get(game).cloned().map(|content| {
                Job::start(move |progress| survey.update(&pack, &content, progress, crate::platform::wake))
            });
        }
        poll_job(&mut self.job, gfx, actions);
    }
}
