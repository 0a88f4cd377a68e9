//! The time that the player takes over a move: Expert's limit, and the speaker's patience.

use cavein_rules::{Status, Turn};

use super::Play;
use crate::ui::shell::Shell;

/// The clock ticks aloud for this many seconds before it runs out.
const TICKING_SECONDS: f32 = 3.0;

impl Play {
    /// The seconds left for this move, in Expert mode.
    pub(super) fn time_left(&self, shell: &Shell) -> Option<f32> {
        let limit = self
            .session
            .content()
            .features
            .clock
            .as_ref()
            .map(|clock| clock.seconds)
            .filter(|_| shell.settings.expert && self.lesson.is_none() && !self.replaying)?;
        (self.session.position().turn() != Turn::Over).then_some((limit - self.thinking_for).max(0.0))
    }

    /// Starts the time for this move again, as when Expert is switched on.
    pub(crate) fn reset_clock(&mut self) {
        self.thinking_for = 0.0;
    }

    pub(super) fn run_clocks(&mut self, shell: &mut Shell, paused: bool) {
        let (before, left_before) = (self.thinking_for, self.time_left(shell));
        let can_move = !self.view.targets.is_empty() || self.view.actions.iter().any(|action| action.refusal.is_none());
        let running = !paused
            && !self.animator.is_playing()
            && self.session.position().turn() == Turn::Person
            && can_move
            && self.session.position().status() != Status::Stuck;
        let elapsed = (shell.now - std::mem::replace(&mut self.last_frame, shell.now)) as f32;
        self.thinking_for += if std::mem::replace(&mut self.clock_was_running, running) { elapsed } else { 0.0 };
        if !running {
            return;
        }
        if let Some(patience) = self
            .session
            .content()
            .dialogue
            .think_seconds
            .filter(|&patience| before < patience && !self.view.targets.is_empty())
        {
            shell.redraw_in((patience - self.thinking_for).into());
            if self.thinking_for >= patience {
                self.session.cue("think");
            }
        }
        match self.time_left(shell).zip(left_before) {
            Some((0.0, _)) => {
                if let Some(clock) = self.session.content().features.clock.clone() {
                    let _ = self.session.play(&clock.timeout);
                }
            }
            Some((left, before)) => {
                if left.ceil() < before.ceil() && left <= TICKING_SECONDS {
                    shell.sound("tick");
                }
                shell.redraw_in(if left.fract() == 0.0 { 1.0 } else { left.fract().into() });
            }
            None => {}
        }
    }
}
