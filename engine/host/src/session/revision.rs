//! Carrying a game over a reload. When its rules or layouts change, it is dealt again and its moves are replayed.

use std::sync::Arc;

use cavein_rules::{Message, Move, Position, Turn};

use super::{News, Session, Timeline, Unplayable};
use crate::Progress;
use crate::kind::{Plan, Setup};
use crate::pack::Pack;

/// The game as it was before the rules changed. It is kept whole, and each further edit starts from it again, so a
/// mistaken edit loses nothing.
#[derive(Clone)]
pub(super) struct EarlierGame {
    plan: Option<Arc<dyn Plan>>,
    pub(super) setup: Arc<dyn Setup>,
    pub(super) timeline: Timeline,
    pub(super) assisted: bool,
    /// No move has been made since.
    pub(super) untouched: bool,
    /// It is unfinished, and has something that the game in play lacks: moves, or the right to a high score.
    pub(super) is_missed: bool,
}

impl Session {
    /// Takes up a reloaded pack, and says what became of the game if that changed it.
    pub fn adopt(&mut self, pack: Arc<Pack>) -> Option<Message> {
        self.adopt_with(pack, &Progress::default())
    }

    /// As `adopt`, for a caller who may not wait.
    pub fn adopt_with(&mut self, pack: Arc<Pack>, progress: &Progress) -> Option<Message> {
        self.problems.clear();
        self.use_pack(pack, None);
        let revised = self.content.plan(&self.options).and_then(|plan| self.revise(plan, progress));
        revised.unwrap_or_else(|why| {
            // The game in progress needs nothing from the files, so it simply goes on.
            let newly_orphaned = self.plan.take().is_some();
            match why {
                Unplayable::Content(problem) => self.problems.push(problem),
                Unplayable::Choice(cause) if newly_orphaned => {
                    return Some(Message::new("reload.orphaned").with("cause", cause));
                }
                Unplayable::Choice(_) | Unplayable::Cancelled => {}
            }
            None
        })
    }

    fn revise(&mut self, plan: Arc<dyn Plan>, progress: &Progress) -> Result<Option<Message>, Unplayable> {
        if self.plan.as_ref() == Some(&plan) {
            return Ok(None);
        }
        let current = EarlierGame {
            plan: self.plan.clone(),
            setup: self.setup.clone(),
            timeline: self.timeline.clone(),
            assisted: self.assisted,
            untouched: true,
            is_missed: false,
        };
        let mut old = self.before_edit.clone().filter(|game| game.untouched).unwrap_or(current);
        let setup = if old.plan.as_ref() == Some(&plan) {
            old.setup.clone()
        } else {
            let stage = old.timeline.position().stage();
            plan.deal_again(self.options.seed, old.plan.as_deref(), &*old.setup, stage, progress)?
        };
        let notice = if *setup == *old.setup {
            let was_revised = *self.setup != *old.setup;
            self.timeline = old.timeline;
            self.assisted = old.assisted;
            self.before_edit.take_if(|game| game.untouched);
            was_revised.then(|| Message::new("reload.restored"))
        } else {
            let start = setup.start(self.options.seed, Some(&self.pack.console))?;
            let (timeline, kept, made) = replay(start, &old.timeline, progress)?;
            old.is_missed = is_unfinished(&old.timeline) && (!old.assisted || lacks_moves(&timeline, &old.timeline));
            self.timeline = timeline;
            self.assisted = true;
            if let Some(earlier) =
                self.before_edit.replace(old).filter(|earlier| earlier.is_missed && !earlier.untouched)
            {
                self.displaced.push(self.earlier_save(&earlier));
            }
            Some(
                Message::new(if kept == made { "reload.replayed" } else { "reload.cut_short" })
                    .with("kept", kept)
                    .with("made", made),
            )
        };
        self.plan = Some(plan);
        self.setup = setup;
        self.route.clear();
        if notice.is_some() {
            self.news.push(News::Jumped);
        }
        Ok(notice)
    }

    /// Whether there is a game from before the last change of rules to go back to.
    pub fn can_restore(&self) -> bool {
        self.before_edit.is_some()
    }

    /// Swaps to the game as it was before the rules last changed.
    pub fn restore(&mut self) -> Result<(), Message> {
        let game = self.before_edit.as_mut().ok_or(Message::new("refused.nothing_to_restore"))?;
        std::mem::swap(&mut game.setup, &mut self.setup);
        std::mem::swap(&mut game.timeline, &mut self.timeline);
        game.untouched = false;
        game.is_missed = is_unfinished(&game.timeline) && lacks_moves(&self.timeline, &game.timeline);
        self.seek(self.timeline.cursor());
        Ok(())
    }
}

fn is_unfinished(timeline: &Timeline) -> bool {
    timeline.end() > 0 && timeline.position().turn() != Turn::Over
}

/// Whether `new` has lost any of `old`'s moves, or has ended.
fn lacks_moves(new: &Timeline, old: &Timeline) -> bool {
    !is_unfinished(new) || !new.moves().starts_with(&old.moves())
}

fn play(timeline: &mut Timeline, recorded: &Move) -> bool {
    let Ok(outcome) = timeline.position().apply(recorded) else { return false };
    timeline.push(recorded.clone(), outcome.position);
    true
}

/// Has the computer make its moves from `old`, between two cursors. `wanted` is the person's move that follows.
fn replay_computer(timeline: &mut Timeline, old: &Timeline, cursors: std::ops::Range<usize>, wanted: Option<&Move>) {
    let mut replies = cursors.filter_map(|at| old.move_from(at));
    while timeline.position().turn() == Turn::Computer {
        if replies.next().is_some_and(|reply| play(timeline, reply)) {
            continue;
        }
        // The computer's old move is gone. Any that leaves the person's next move alone will do.
        let Some(wanted) = wanted else { return };
        let stand_in = timeline.position().legal().into_iter().find(|reply| reply != wanted);
        if !stand_in.is_some_and(|reply| play(timeline, &reply)) {
            return;
        }
    }
}

/// Plays the people's moves for as long as they stay legal. Returns the new timeline, and how many of the moves up to
/// the cursor were kept and had been made.
fn replay(start: Position, old: &Timeline, progress: &Progress) -> Result<(Timeline, usize, usize), Unplayable> {
    let by_people: Vec<usize> = (0..old.end()).filter(|&at| old.awaits_person(at)).collect();
    let made = by_people.partition_point(|&at| at < old.cursor());
    let mut timeline = Timeline::new(start);
    let replies = |timeline: &mut Timeline, from: usize, number: usize| {
        let until = by_people.get(number).copied().unwrap_or(old.end());
        replay_computer(timeline, old, from..until, old.move_from(until));
    };
    // The computer may move first.
    replies(&mut timeline, 0, 0);
    let mut cursor = timeline.cursor();
    let mut kept = 0;
    progress.add_steps(by_people.len() as u64);
    for (number, &at) in by_people.iter().enumerate() {
        if progress.is_cancelled() {
            return Err(Unplayable::Cancelled);
        }
        progress.finish_step();
        if timeline.position().turn() != Turn::Person
            || !old.move_from(at).is_some_and(|recorded| play(&mut timeline, recorded))
        {
            break;
        }
        replies(&mut timeline, at + 1, number + 1);
        if number < made {
            kept = number + 1;
            cursor = timeline.cursor();
        }
    }
    timeline.seek(cursor);
    Ok((timeline, kept, made))
}
