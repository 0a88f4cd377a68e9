//! The computer's move, thought about on another thread.

use cavein_host::session::{Decision, Session};

use crate::ui::action::{Action, poll_job};
use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::job::Job;

const LONG_THOUGHT_SECONDS: f64 = 1.0;

#[derive(Default)]
pub(super) struct Opponent {
    thinking: Option<Job<Decision>>,
    began: f64,
    /// It found no move that the rules would play, so is not asked again until something changes.
    stalled: bool,
}

impl Opponent {
    pub(super) fn is_thinking(&self) -> bool {
        self.thinking.is_some()
    }

    pub(super) fn is_stalled(&self) -> bool {
        self.stalled
    }

    /// It has been thinking for long enough that the player should be told, and may stop it.
    pub(super) fn is_slow(&self, now: f64) -> bool {
        self.is_thinking() && now - self.began >= LONG_THOUGHT_SECONDS
    }

    /// Sets it thinking, if the move is its own.
    pub(super) fn think(&mut self, session: &Session, gfx: &Gfx) {
        let now = gfx.now();
        if !self.is_thinking()
            && !self.stalled
            && let Some(thought) = session.thought()
        {
            self.thinking = Some(Job::start(|progress| thought.think_until(progress.cancelled.clone())));
            self.began = now;
        }
        if self.is_thinking() && !self.is_slow(now) {
            gfx.redraw_in(self.began + LONG_THOUGHT_SECONDS - now);
        }
    }

    /// Plays its move, if it has decided.
    pub(super) fn poll(&mut self, session: &mut Session, gfx: &Gfx, actions: &mut Vec<Action>) {
        if !self.is_thinking() {
            return;
        }
        match poll_job(&mut self.thinking, gfx, actions) {
            Some(decision) => self.stalled = !session.conclude(decision),
            None => self.stalled = !self.is_thinking(),
        }
    }
}
