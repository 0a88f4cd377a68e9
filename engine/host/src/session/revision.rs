//! Carrying a game over a reload. When its rules or layouts change, it is dealt again and its moves are replayed.

use std::sync::Arc;

use cavein_rules::{Message, Position, Turn};

use super::blueprint::{Blueprint, Setup};
use super::{News, Session, Timeline, Unplayable};
use crate::pack::Pack;

/// The game as it was before the rules changed. It is kept whole, and each further edit starts from it again, so a
/// mistaken edit loses nothing.
#[derive(Clone)]
pub(super) struct Shelf {
    blueprint: Option<Blueprint>,
    setup: Setup,
    timeline: Timeline,
    pub(super) assisted: bool,
    /// No move has been made since.
    pub(super) untouched: bool,
}

impl Session {
    /// Takes up a reloaded pack, and says what became of the game if that changed it.
    pub fn adopt(&mut self, pack: Arc<Pack>) -> Option<Message> {
        self.problems.clear();
        self.dress(pack, None);
        let revised = Blueprint::new(&self.content, &self.options).and_then(|blueprint| self.revise(blueprint));
        revised.unwrap_or_else(|why| {
            // The game in progress needs nothing from the files, so it simply goes on.
            let newly_orphaned = self.blueprint.take().is_some();
            match why {
                Unplayable::Content(problem) => self.problems.push(problem),
                Unplayable::Choice(cause) if newly_orphaned => {
                    return Some(Message::new("reload.orphaned").with("cause", cause));
                }
                Unplayable::Choice(_) => {}
            }
            None
        })
    }

    fn revise(&mut self, blueprint: Blueprint) -> Result<Option<Message>, Unplayable> {
        if self.blueprint.as_ref() == Some(&blueprint) {
            return Ok(None);
        }
        let current = Shelf {
            blueprint: self.blueprint.clone(),
            setup: self.setup.clone(),
            timeline: self.timeline.clone(),
            assisted: self.assisted,
            untouched: true,
        };
        let old = self.shelf.clone().filter(|shelf| shelf.untouched).unwrap_or(current);
        let setup = match &old.blueprint {
            Some(before) if *before == blueprint => old.setup.clone(),
            before => blueprint
                .deal_again(self.options.seed, Some((before.as_ref(), &old.setup, old.timeline.position().stage())))?,
        };
        let notice = if setup == old.setup {
            let was_revised = self.setup != old.setup;
            (self.timeline, self.assisted) = (old.timeline, old.assisted);
            self.shelf.take_if(|shelf| shelf.untouched);
            was_revised.then(|| Message::new("reload.restored"))
        } else {
            let (timeline, kept, made) =
                replay(setup.start(self.options.seed, Some(&self.pack.console))?, &old.timeline);
            (self.timeline, self.assisted) = (timeline, true);
            self.shelf = Some(old);
            Some(
                Message::new(if kept == made { "reload.replayed" } else { "reload.cut_short" })
                    .with("kept", kept)
                    .with("made", made),
            )
        };
        (self.blueprint, self.setup) = (Some(blueprint), setup);
        self.plan.clear();
        self.news.extend(notice.is_some().then_some(News::Jumped));
        Ok(notice)
    }

    /// The game on the shelf, if an edit cost it moves and none has been made since.
    pub(super) fn cut_short(&self) -> Option<(&Setup, &Timeline)> {
        let shelf =
            self.shelf.as_ref().filter(|shelf| shelf.untouched && shelf.timeline.end() > self.timeline.end())?;
        Some((&shelf.setup, &shelf.timeline))
    }

    /// Whether there is a game from before the last change of rules to go back to.
    pub fn can_restore(&self) -> bool {
        self.shelf.is_some()
    }

    /// Swaps to the game as it was before the rules last changed.
    pub fn restore(&mut self) -> Result<(), Message> {
        let shelf = self.shelf.as_mut().ok_or(Message::new("refused.nothing_to_restore"))?;
        std::mem::swap(&mut shelf.setup, &mut self.setup);
        std::mem::swap(&mut shelf.timeline, &mut self.timeline);
        shelf.untouched = false;
        self.seek(self.timeline.cursor());
        Ok(())
    }
}

/// Plays the people's moves for as long as they stay legal. Returns the new timeline, and how many of the moves up to
/// the cursor were kept and had been made.
fn replay(start: Position, old: &Timeline) -> (Timeline, usize, usize) {
    let by_people: Vec<usize> = (0..old.end()).filter(|&at| old.awaits_person(at)).collect();
    let made = by_people.partition_point(|&at| at < old.cursor());
    let mut timeline = Timeline::new(start);
    let play = |timeline: &mut Timeline, recorded: &str| {
        timeline.position().apply(recorded).map(|outcome| timeline.push(recorded.into(), outcome.position)).is_ok()
    };
    let (mut kept, mut cursor) = (0, 0);
    for (number, &at) in by_people.iter().enumerate() {
        if timeline.position().turn() != Turn::Person || !play(&mut timeline, old.move_from(at).unwrap_or_default()) {
            break;
        }
        let next = by_people.get(number + 1).copied();
        let mut replies = (at + 1..next.unwrap_or(old.end())).filter_map(|at| old.move_from(at));
        while timeline.position().turn() == Turn::Computer {
            if replies.next().is_some_and(|reply| play(&mut timeline, reply)) {
                continue;
            }
            // The computer's old move is gone. Any that leaves the person's next move alone will do.
            let wanted = next.and_then(|at| old.move_from(at));
            let stand_in =
                next.and_then(|_| timeline.position().legal().into_iter().find(|reply| Some(reply.as_str()) != wanted));
            if !stand_in.is_some_and(|reply| play(&mut timeline, &reply)) {
                break;
            }
        }
        if number < made {
            (kept, cursor) = (number + 1, timeline.cursor());
        }
    }
    timeline.seek(cursor);
    (timeline, kept, made)
}
