//! A tutorial's lessons, which allow only the moves that they teach.

use cavein_host::content::Lesson;
use cavein_rules::Message;

use super::state::{Play, Purpose};

impl Play {
    pub(super) fn is_tutorial(&self) -> bool {
        matches!(self.purpose, Purpose::Tutorial(_))
    }

    pub(super) fn lesson(&self) -> Option<&Lesson> {
        let Purpose::Tutorial(at) = self.purpose else { return None };
        Some(self.session.content().tutorial.as_ref()?.lessons.get_index(at)?.1)
    }

    fn lesson_count(&self) -> usize {
        self.session.content().tutorial.as_ref().map_or(0, |tutorial| tutorial.lessons.len())
    }

    pub(super) fn is_last_lesson(&self) -> bool {
        matches!(self.purpose, Purpose::Tutorial(at) if at + 1 == self.lesson_count())
    }

    /// The lesson that limits what the player may do. A tutorial's last words leave them free to play on.
    pub(super) fn binding_lesson(&self) -> Option<&Lesson> {
        self.lesson().filter(|lesson| lesson.play.is_some() || !self.is_last_lesson())
    }

    pub(super) fn next_lesson(&mut self) {
        if let Purpose::Tutorial(at) = &mut self.purpose {
            *at += 1;
        }
    }

    pub(super) fn skip_lessons(&mut self) {
        if self.is_tutorial() {
            self.purpose = Purpose::Tutorial(self.lesson_count());
        }
    }

    /// The lessons are over, or the level that they were given on.
    pub(super) fn is_tutorial_over(&self) -> bool {
        let has_left_the_level = self.animator.shown.stage > self.session.options().level;
        self.is_tutorial() && (self.lesson().is_none() || self.binding_lesson().is_none() && has_left_the_level)
    }

    /// Plays a move, unless a lesson asks for something else.
    pub(super) fn play(&mut self, wish: &str) -> Result<(), Message> {
        let Some(lesson) = self.binding_lesson() else { return self.session.play(wish) };
        let (position, seed) = (self.session.position(), self.session.options().seed);
        if lesson.play.as_ref().is_none_or(|taught| position.decide(taught, seed) != position.decide(wish, seed)) {
            return Err(refusal(lesson));
        }
        self.session.play(wish)?;
        self.next_lesson();
        Ok(())
    }

    /// The move that a lesson or a hint is pointing at.
    pub(super) fn suggested_move(&self) -> Option<&str> {
        self.lesson().and_then(|lesson| lesson.play.as_deref()).or(self.advice.hinted.as_deref())
    }
}

/// Why a lesson refuses whatever it did not ask for.
pub(super) fn refusal(lesson: &Lesson) -> Message {
    Message::new(if lesson.play.is_some() { "tutorial.wrong" } else { "tutorial.read_on" })
}
