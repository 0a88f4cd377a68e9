//! What the play screen holds, and what the app may ask of it.

use std::collections::{BTreeSet, VecDeque};
use std::path::{Path, PathBuf};

use cavein_host::content::{Command, Staging};
use cavein_host::session::{Session, Speech};
use cavein_host::store::Autosave;
use cavein_rules::view::View;
use cavein_rules::{Cell, Message, Move, Name};

use super::advice::Advice;
use super::animator::Animator;
use super::clock::MoveClock;
use super::level_card::LevelCard;
use super::opponent::Opponent;
use super::portrait::Portrait;
use super::selection::Selection;
use super::trace::Trace;
use crate::ui::action::Aid;
use crate::ui::board::{Camera, Geometry};
use crate::ui::games::ladder;

/// Something that the player has asked for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Intent {
    Command(Command),
    Click(Cell),
    /// One of the view's actions.
    Action(Name),
    /// One of the moves that a clicked cell could mean.
    Alternative(usize),
    Seek(usize),
    NextLevel(String),
    /// Leaves a level's card for the next level of the same game.
    GoOn,
    /// Plays all that has been traced.
    MakeTraced,
    /// One of those moves, with the round or level that it was traced in.
    Traced(Move, u32),
    NextLesson,
    LeaveTutorial,
    Cancel,
}

impl Intent {
    pub(super) fn as_aid(&self) -> Option<Aid> {
        use Command::{Hint, Look, Redo, Replay, Undo};
        match self {
            Self::Seek(cursor) => Some(Aid::Seek(*cursor)),
            Self::Command(command @ (Undo | Redo | Replay | Look | Hint)) => Some(Aid::Command(*command)),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Game,
    /// With the place of the current lesson.
    Tutorial(usize),
    /// Recorded moves are being shown, so nobody is asked for one.
    Film,
}

/// Shown in place of the prompt until the next move.
#[derive(Clone)]
pub(super) enum Remark {
    Note(Message),
    /// A key has pointed at a move, and another must make it.
    Pointed,
    Refusal(Message),
}

pub(crate) struct Play {
    pub(crate) session: Session,
    pub(crate) purpose: Purpose,
    /// Of the position that moves are chosen in. What is drawn may lag behind it.
    pub(super) view: View,
    /// Input waits here while the computer moves.
    pub(super) intents: VecDeque<Intent>,
    pub(super) selection: Selection,
    pub(super) remark: Option<Remark>,
    pub(super) opponent: Opponent,
    pub(super) advice: Advice,
    pub(super) clock: MoveClock,
    pub(super) animator: Animator,
    pub(super) portrait: Portrait,
    pub(super) trace: Option<Trace>,
    pub(super) card: Option<LevelCard>,
    pub(super) camera: Camera,
    /// The name of the key that makes a move.
    pub(super) move_key: String,
    /// The id of the action whose button is pointed at.
    pub(super) pointed_action: Option<Name>,
    /// The levels that the player's statistics have counted, where 0 stands for the beginning. Undo cannot count one twice.
    pub(super) counted: BTreeSet<u32>,
    pub(super) geometry: Option<Geometry>,
    pub(super) autosave: Option<Autosave>,
    /// The file of the game that this one replaced, which Undo brings back until a move is made.
    pub(crate) replaced: Option<PathBuf>,
    /// The player would rather have aids than a high score.
    pub(crate) accepts_aids: bool,
}

impl Play {
    pub(crate) fn new(session: Session, purpose: Purpose, autosave: Option<Autosave>) -> Self {
        let view = session.position().view(session.is_looking());
        let mut play = Self {
            purpose,
            intents: VecDeque::new(),
            selection: Selection::default(),
            remark: None,
            opponent: Opponent::default(),
            advice: Advice::about(&session),
            clock: MoveClock::default(),
            animator: Animator::new(view.clone()),
            portrait: Portrait::default(),
            trace: None,
            card: None,
            camera: Camera::default(),
            move_key: String::new(),
            pointed_action: None,
            counted: if session.timeline().end() > 0 {
                (0..session.position().stage()).collect()
            } else {
                BTreeSet::new()
            },
            geometry: None,
            autosave,
            replaced: None,
            accepts_aids: false,
            view,
            session,
        };
        play.wait_for_the_right_person();
        play
    }

    /// Whoever is at the screen may not be the one whose secrets it would show.
    pub(super) fn wait_for_the_right_person(&mut self) {
        if let Some(onlooker) = self.session.position().for_an_onlooker().filter(|_| self.purpose == Purpose::Game) {
            self.animator.cover_with(onlooker.view(false));
        }
    }

    pub(crate) fn intend(&mut self, intent: Intent) {
        self.intents.push_back(intent);
    }

    pub(crate) fn point_at(&mut self, cell: Option<Cell>) {
        self.selection.point_at(cell);
    }

    /// Whether Escape has something to put down.
    pub(crate) fn can_cancel(&self) -> bool {
        self.trace.is_some()
            || self.animator.is_paused()
            || self.selection.is_under_way()
            || self.advice.is_seeking_hint()
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.animator.is_playing()
            || !self.intents.is_empty()
            || self.opponent.is_thinking()
            || self.advice.is_busy()
            || self.camera.is_gliding()
            || self.card.as_ref().is_some_and(LevelCard::is_busy)
    }

    /// It waits for the last move to be shown, and for any scene that ends the game.
    pub(super) fn shown_card(&self) -> Option<&LevelCard> {
        self.card.as_ref().filter(|_| self.animator.is_paused() || self.animator.is_done())
    }

    /// The round or level that is shown, which the session may already have left.
    pub(crate) fn shown_stage(&self) -> u32 {
        self.animator.shown.stage
    }

    /// Whether this is one of a ladder's levels.
    pub(super) fn is_on_a_ladder(&self) -> bool {
        let layout = self.session.layout_for_the_record(self.shown_stage());
        ladder(self.session.content()).iter().any(|level| Some(level.id.as_str()) == layout)
    }

    /// Nothing is left to show, not even a scene.
    pub(crate) fn is_at_rest(&self) -> bool {
        self.animator.is_done()
    }

    /// Of the level that is shown.
    pub(crate) fn staging(&self) -> Staging {
        self.session.content().staging(self.session.options(), self.animator.shown.stage)
    }

    pub(crate) fn geometry(&self) -> Option<Geometry> {
        self.geometry
    }

    pub(crate) fn must_ask_before_an_aid(&self) -> bool {
        !self.accepts_aids && self.session.is_scored() && !self.session.is_assisted()
    }

    /// Starts the time for this move again, as when Expert is switched on.
    pub(crate) fn reset_clock(&mut self) {
        self.clock.reset();
    }

    pub(crate) fn last_speech(&self) -> Option<&Speech> {
        self.portrait.last_speech()
    }

    /// For the card of the level that has just been won.
    pub(crate) fn tell_best_moves(&mut self, best: Option<u32>) {
        if let Some(card) = &mut self.card {
            card.best_before = best;
        }
    }

    /// Says something that the session did not choose.
    pub(crate) fn rehearse(&mut self, exchange: Vec<Speech>, now: f64) {
        self.portrait.interrupt();
        for speech in exchange {
            self.portrait.say(speech, now);
        }
    }

    /// Writes the automatic save now, and waits for it. False if it could not be written.
    pub(crate) fn save_now(&self) -> bool {
        self.autosave.as_ref().is_some_and(|autosave| autosave.write_now(self.session.autosaves()))
    }

    pub(crate) fn is_saved_in(&self, path: &Path) -> bool {
        self.autosave.as_ref().is_some_and(|autosave| autosave.owns(path))
    }

    /// Ends the automatic saves. Returns where the game is kept, if it is unfinished.
    pub(crate) fn close(self) -> Result<Option<PathBuf>, Message> {
        match self.autosave {
            Some(autosave) => autosave.close(self.session.unfinished_saves()),
            None => Ok(None),
        }
    }

    /// Returns a copy of the game, to be carried over a reload.
    pub(crate) fn begin_reload(&mut self) -> Session {
        // The script that was thinking may be the one just replaced.
        self.opponent = Opponent::default();
        self.session.clone()
    }

    pub(crate) fn finish_reload(&mut self, session: Session) {
        self.session = session;
        self.portrait.reread(&self.session.content().dialogue);
    }

    /// The id of the level after this one in the game's ladder, once this one is won.
    pub(super) fn next_level(&self) -> Option<&str> {
        let cleared = self.session.cleared()?;
        let levels = ladder(self.session.content());
        let at = levels.iter().position(|level| level.id == cleared)?;
        Some(&levels.get(at + 1)?.id)
    }
}
