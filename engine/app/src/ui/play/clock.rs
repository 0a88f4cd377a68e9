//! The time that the player has taken over a move, less any behind an animation, a menu or a dialog.

#[derive(Default)]
pub(super) struct MoveClock {
    seconds: f32,
    /// The time of the last frame, if the clock was running then.
    last_tick: Option<f64>,
}

impl MoveClock {
    pub(super) fn seconds(&self) -> f32 {
        self.seconds
    }

    pub(super) fn reset(&mut self) {
        self.seconds = 0.0;
    }

    pub(super) fn tick(&mut self, now: f64, running: bool) {
        if let Some(last_tick) = self.last_tick {
            self.seconds += (now - last_tick) as f32;
        }
        self.last_tick = running.then_some(now);
    }
}
