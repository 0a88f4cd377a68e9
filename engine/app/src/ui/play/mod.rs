//! The screen on which any game is played.

mod animator;

mod clocks;
mod controls;
mod effects;
mod layout;
mod offers;
mod prompt;
mod scenery;
mod speaker;
mod tally;

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use animator::{Animator, Happening};

use cavein_host::content::{Command, Lesson};
use cavein_host::session::{Decision, Finding, Hint, News, Session, Speech};
use cavein_host::store::{Autosave, Clearing};
use cavein_rules::view::{Needs, Target, View};
use cavein_rules::{Cell, Message, Move, Turn};
pub(super) use controls::{Intent, direction};
use speaker::Speaker;

use super::board::Geometry;
use super::kit::job::Job;
use super::shell::{Next, Request, Shell};

const LONG_THOUGHT_SECONDS: f64 = 1.0;

pub(super) struct Play {
    pub(super) session: Session,
    /// Of the session's position. What is drawn may lag behind it.
    view: View,
    animator: Animator,
    speaker: Speaker,
    autosave: Option<Autosave>,
    pub(super) geometry: Option<Geometry>,
    /// Input waits here while the computer moves.
    intents: VecDeque<Intent>,
    /// The cell pointed at, by mouse or by keys.
    pub(super) cursor: Option<Cell>,
    under_mouse: Option<Cell>,
    /// The moves that a cell just clicked could mean, offered as buttons.
    alternatives: Vec<Target>,
    /// The page of buttons shown, when there are many.
    button_page: usize,
    /// The computer found no move that the rules would play, so is not asked again until something changes.
    stalled: bool,
    /// The place among the buttons that the keys are on, when they are not on a cell.
    button_cursor: Option<usize>,
    /// The piece picked up, or the power being aimed.
    chosen: Needs,
    /// A deadly move that has been chosen once.
    armed: Option<Move>,
    /// Shown in place of the prompt until the next move. True for a refusal.
    remark: Option<(Message, bool)>,
    hinted: Option<Move>,
    thought: Option<Job<Decision>>,
    /// When the computer began to think.
    thought_began: f64,
    hint: Option<Job<Hint>>,
    post_mortem: Option<Job<Option<Finding>>>,
    finding: Option<Finding>,
    /// The place of the current lesson, in a tutorial.
    pub(super) lesson: Option<usize>,
    /// Seconds that the player has had for this move, less any behind an animation, a menu or a dialog.
    thinking_for: f32,
    last_frame: f64,
    clock_was_running: bool,
    /// The game has ended, and everything that follows has been shown.
    concluded: bool,
    /// The finished game's high score has been recorded or declined.
    pub(super) offered_score: bool,
    /// Recorded moves are being shown, so the computer is not asked.
    pub(super) replaying: bool,
    /// The player has been asked, and would rather have aids than a high score.
    pub(super) accepts_aids: bool,
    /// The file of the game that this one replaced, which Undo brings back until a move is made.
    pub(super) replaced: Option<PathBuf>,
}

impl Play {
    /// A game that is `kept` is saved as it goes.
    pub(super) fn new(session: Session, kept: bool, shell: &Shell) -> Self {
        let view = session.position().view(session.is_looking());
        Self {
            animator: Animator::new(view.clone()),
            speaker: Speaker::default(),
            autosave: (kept && shell.live).then(|| Autosave::new(&shell.home, crate::platform::wake)),
            geometry: None,
            intents: VecDeque::new(),
            cursor: None,
            under_mouse: None,
            alternatives: Vec::new(),
            button_page: 0,
            stalled: false,
            button_cursor: None,
            chosen: Needs::Nothing,
            armed: None,
            remark: None,
            hinted: None,
            thought: None,
            hint: None,
            post_mortem: session
                .post_mortem()
                .map(|search| Job::start(|progress| search.run(progress.cancelled.clone()))),
            finding: None,
            lesson: None,
            thinking_for: 0.0,
            last_frame: shell.now,
            clock_was_running: false,
            concluded: false,
            offered_score: false,
            replaying: false,
            accepts_aids: false,
            replaced: None,
            thought_began: shell.now,
            view,
            session,
        }
    }

    pub(super) fn is_busy(&self) -> bool {
        self.animator.is_playing()
            || !self.intents.is_empty()
            || self.thought.is_some()
            || self.hint.is_some()
            || self.post_mortem.is_some()
    }

    pub(super) fn last_speech(&self) -> Option<&Speech> {
        self.speaker.last()
    }

    /// Says something that the session did not choose.
    pub(super) fn rehearse(&mut self, speech: Speech, shell: &Shell) {
        self.speaker.interrupt();
        self.speaker.hear(speech, shell);
    }

    /// Writes the automatic save now, and waits for it. False if it could not be written.
    pub(super) fn keep(&self) -> bool {
        self.autosave.as_ref().is_some_and(|autosave| autosave.write_now(self.session.autosaves()))
    }

    pub(super) fn is_kept_in(&self, path: &Path) -> bool {
        self.autosave.as_ref().is_some_and(|autosave| autosave.owns(path))
    }

    /// Ends the automatic saves. Returns where the game is kept, if it is unfinished.
    pub(super) fn close(self, shell: &mut Shell) -> Option<PathBuf> {
        self.autosave?.close(self.session.unfinished_saves()).map_err(|trouble| shell.warn(&trouble)).ok()?
    }

    /// A copy of the game, to be carried over a reload.
    pub(super) fn session_to_revise(&mut self) -> Session {
        // The script that was thinking may be the one just replaced.
        self.thought = None;
        self.stalled = false;
        self.session.clone()
    }

    pub(super) fn revise(&mut self, session: Session) {
        self.session = session;
        self.speaker.reread(&self.session.content().dialogue);
    }

    pub(super) fn must_ask_before_an_aid(&self, shell: &Shell) -> bool {
        shell.live && !self.accepts_aids && self.session.is_scored() && !self.session.is_assisted()
    }

    /// The computer has been thinking for long enough that the player should be told, and may stop it.
    fn is_kept_waiting(&self, shell: &Shell) -> bool {
        self.thought.is_some() && shell.now - self.thought_began >= LONG_THOUGHT_SECONDS
    }

    /// The id of the board after this one in the game's ladder, once this one is won.
    fn next_rung(&self) -> Option<&str> {
        let cleared = self.session.cleared()?;
        let ladder =
            self.session.content().listings().into_iter().filter(|listing| listing.rank.is_some() && !listing.hidden);
        ladder.map(|listing| listing.id.as_str()).skip_while(|&id| id != cleared).nth(1)
    }

    /// Tutorials, films and playtests have no scenes, and some games keep them for the last board of their ladder.
    fn plays_scenes(&self) -> bool {
        let is_too_soon = self.session.content().features.ladder.stands_apart && self.next_rung().is_some();
        self.autosave.is_some() && self.session.options().sketch.is_none() && !is_too_soon
    }

    /// A tutorial's last words leave the player free to play on.
    fn is_last_words(&self) -> bool {
        let lessons = self.session.content().tutorial.as_ref().map_or(0, |tutorial| tutorial.lessons.len());
        self.lesson.is_some_and(|at| at + 1 == lessons)
            && self.current_lesson().is_some_and(|lesson| lesson.play.is_none())
    }

    /// Goes on to a real game once the lessons are over, or the level that they were given on.
    fn end_tutorial_if_over(&mut self, shell: &mut Shell) {
        let level = self.session.options().level;
        let has_left_the_level = self.is_last_words() && self.animator.shown.stage > level;
        if self.lesson.is_some() && (self.current_lesson().is_none() || has_left_the_level) {
            self.lesson = None;
            shell.ask(Request::Proceed(Next::Introduce(shell.options_for(&self.session.options().game))));
        }
    }

    fn current_lesson(&self) -> Option<&Lesson> {
        Some(self.session.content().tutorial.as_ref()?.lessons.get_index(self.lesson?)?.1)
    }

    /// Moves the game on. `paused` stops the clocks.
    pub(super) fn update(&mut self, shell: &mut Shell, paused: bool) {
        self.finish_jobs(shell);
        let undo = Intent::Command(Command::Undo);
        if self.is_kept_waiting(shell) && self.intents.contains(&undo) {
            self.intents.clear();
            self.act(undo, shell);
            self.read_news(shell);
        }
        while self.session.position().turn() != Turn::Computer || self.stalled {
            let Some(intent) = self.intents.pop_front() else { break };
            self.act(intent, shell);
            self.read_news(shell);
        }
        self.run_clocks(shell, paused);
        self.read_news(shell);
        if self.thought.is_none() && !self.replaying && !self.stalled {
            let thought = self.session.thought();
            self.thought =
                thought.map(|thought| Job::start(|progress| thought.think_until(progress.cancelled.clone())));
            self.thought_began = shell.now;
        }
        if self.thought.is_some() && !self.is_kept_waiting(shell) {
            shell.redraw_in(self.thought_began + LONG_THOUGHT_SECONDS - shell.now);
        }
        for happening in self.animator.advance(shell, &self.session.content().clone().look, self.plays_scenes()) {
            match happening {
                Happening::Speech(speech) => self.speaker.hear(*speech, shell),
                Happening::Scenes(scenes) => shell.ask(Request::Scenes(scenes)),
            }
        }
        self.end_tutorial_if_over(shell);
        let over = self.session.position().turn() == Turn::Over;
        if over && shell.live && !self.concluded && !paused && self.animator.is_done() && shell.requests.is_empty() {
            self.concluded = true;
            shell.ask(Request::Leave(Next::Stay));
        }
        self.concluded &= over;
        self.autosave.iter_mut().filter_map(Autosave::trouble).for_each(|trouble| shell.warn(&trouble));
    }

    fn finish_jobs(&mut self, shell: &mut Shell) {
        let was_thinking = self.thought.is_some();
        let decision = shell.finish(&mut self.thought);
        if was_thinking && self.thought.is_none() {
            self.stalled = !decision.is_some_and(|decision| self.session.conclude(decision));
            self.read_news(shell);
        }
        if let Some(hint) = shell.finish(&mut self.hint)
            && self.session.take_hint(&hint)
        {
            shell.sound("hint");
            self.remark = Some((hint.in_words(), false));
            self.hinted = hint.wish;
        }
        if let Some(finding) = shell.finish(&mut self.post_mortem) {
            self.finding = finding;
        }
    }

    fn read_news(&mut self, shell: &mut Shell) {
        let (news, looking) = (self.session.take_news(), self.session.is_looking());
        if let Some(autosave) = &self.autosave
            && news.iter().any(|news| !matches!(news, News::Said(_)))
        {
            autosave.write(self.session.autosaves());
        }
        // The day's game is the same every time, so help with one attempt is help with all.
        let is_helped_daily = self.session.options().daily.is_some() && self.session.is_assisted();
        if is_helped_daily && !shell.scores.was_helped(&self.session.table()) {
            let table = self.session.table();
            shell.change_scores(move |scores| scores.note_help(&table));
        }
        if news.iter().any(|news| matches!(news, News::Moved { .. } | News::Jumped)) {
            self.position_changed(shell);
        }
        for news in news {
            match news {
                News::Moved { before, events, finished, after, .. } => {
                    if before.turn() == Turn::Person {
                        self.replaced = None;
                        self.animator.hurry();
                        self.speaker.move_on(shell.now);
                    }
                    self.animator.play(events, finished.map(|position| position.view(looking)), after.view(looking));
                }
                News::Jumped => {
                    self.speaker.interrupt();
                    self.animator.jump(self.view.clone(), shell.now);
                }
                // A tutorial has one voice.
                News::Said(speech) if self.lesson.is_none() => self.animator.then_say(speech),
                News::Said(_) | News::Changed => {}
            }
        }
    }

    fn position_changed(&mut self, shell: &mut Shell) {
        self.view = self.session.position().view(self.session.is_looking());
        (self.chosen, self.armed, self.remark, self.hinted, self.button_cursor) =
            (Needs::Nothing, None, None, None, None);
        (self.thought, self.hint, self.finding, self.thinking_for) = (None, None, None, 0.0);
        (self.alternatives, self.button_page, self.stalled) = (Vec::new(), 0, false);
        self.cursor = self.cursor.filter(|&cell| self.view.grid.contains(cell));
        self.post_mortem = self
            .session
            .post_mortem()
            .filter(|_| !self.replaying)
            .map(|search| Job::start(|progress| search.run(progress.cancelled.clone())));
        if let Some(layout) = self.session.cleared().filter(|_| self.autosave.is_some()) {
            let how = if self.session.is_assisted() { Clearing::Assisted } else { Clearing::Unaided };
            let (game, layout) = (self.session.options().game.clone(), layout.to_owned());
            shell.change_scores(move |scores| scores.clear(&game, &layout, how));
        }
    }
}
