//! What the solver has to say about one position: a hint if asked, and where a lost game went wrong.

use cavein_host::session::{Finding, Hint, Session};
use cavein_rules::{Message, Move};

use crate::ui::action::{Action, poll_job};
use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::job::Job;

#[derive(Default)]
pub(super) struct Advice {
    hint_search: Option<Job<Hint>>,
    /// The move that the hint points at.
    pub(super) hinted: Option<Move>,
    post_mortem: Option<Job<Option<Finding>>>,
    pub(super) finding: Option<Finding>,
}

impl Advice {
    /// Begins a post-mortem, if the position calls for one.
    pub(super) fn about(session: &Session) -> Self {
        let post_mortem =
            session.post_mortem().map(|search| Job::start(|progress| search.run(progress.cancelled.clone())));
        Self { post_mortem, ..Self::default() }
    }

    pub(super) fn is_busy(&self) -> bool {
        self.is_seeking_hint() || self.post_mortem.is_some()
    }

    pub(super) fn is_seeking_hint(&self) -> bool {
        self.hint_search.is_some()
    }

    pub(super) fn seek_hint(&mut self, session: &Session) -> Result<(), Message> {
        let search = session.hint_search().ok_or(Message::new("refused.no_hint"))?;
        self.hint_search = Some(Job::start(|progress| search.run(progress.cancelled.clone())));
        Ok(())
    }

    pub(super) fn cancel_hint(&mut self) {
        self.hint_search = None;
    }

    /// Returns the words of a hint that has just arrived.
    pub(super) fn poll(&mut self, session: &mut Session, gfx: &Gfx, actions: &mut Vec<Action>) -> Option<Message> {
        if let Some(finding) = poll_job(&mut self.post_mortem, gfx, actions) {
            self.finding = finding;
        }
        let hint = poll_job(&mut self.hint_search, gfx, actions)?;
        if !session.take_hint(&hint) {
            return None;
        }
        let words = hint.in_words();
        self.hinted = hint.wish;
        Some(words)
    }
}
