//! Moving the game on by one frame: the player's intents, the computer, the clock and the animation.

use cavein_host::content::Command;
use cavein_host::session::{Mode, News};
use cavein_host::store::{Autosave, Clearing, Deed, Scores, Settings};
use cavein_rules::{Status, Turn};

use super::advice::Advice;
use super::animator::{Output, Playback};
use super::level_card::LevelCard;
use super::opponent::Opponent;
use super::state::{Intent, Play, Purpose, Remark};
use crate::ui::action::{Action, Destination};
use crate::ui::games::usual_options;
use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::keymap::Keymap;

/// The clock ticks aloud for this many seconds before it runs out.
const TICKING_SECONDS: f32 = 3.0;

impl Play {
    /// `paused` stops the clock.
    pub(crate) fn update(&mut self, gfx: &Gfx, settings: &Settings, paused: bool) -> Vec<Action> {
        let mut actions = Vec::new();
        let now = gfx.now();
        self.opponent.poll(&mut self.session, gfx, &mut actions);
        self.read_news(now, &mut actions);
        if let Some(hint) = self.advice.poll(&mut self.session, gfx, &mut actions) {
            actions.push(Action::Sound("hint".into()));
            self.remark = Some(Remark::Note(hint));
        }
        if let Some(card) = &mut self.card {
            card.poll(gfx, &mut actions);
        }
        if !self.intents.is_empty() {
            let keymap = Keymap::new(&gfx.pack, settings).in_game(self.session.content());
            self.move_key = keymap.names(gfx, Command::Choose).into_iter().next().unwrap_or_default();
        }
        self.act_on_intents(settings, now, &mut actions);
        self.run_clock(gfx, settings, paused, &mut actions);
        self.read_news(now, &mut actions);
        if self.purpose != Purpose::Film {
            self.opponent.think(&self.session, gfx);
        }
        self.animate(gfx, settings, &mut actions);
        if self.is_tutorial_over() {
            self.purpose = Purpose::Game;
            let options = usual_options(&gfx.pack, settings, &self.session.options().game);
            actions.push(Action::Go(Destination::Introduce(options)));
        }
        if let Some(trouble) = self.autosave.as_mut().and_then(Autosave::trouble) {
            actions.push(Action::Warn(trouble));
        }
        actions
    }

    fn act_on_intents(&mut self, settings: &Settings, now: f64, actions: &mut Vec<Action>) {
        let undo = Intent::Command(Command::Undo);
        if self.opponent.is_slow(now) && self.intents.contains(&undo) {
            self.intents.clear();
            self.act(undo, settings, actions);
            self.read_news(now, actions);
        }
        while self.session.position().turn() != Turn::Computer || self.opponent.is_stalled() {
            // Traced moves are shown one at a time.
            let must_wait = |intent: &Intent| matches!(intent, Intent::Traced(..)) && self.animator.is_playing();
            let Some(intent) = self.intents.pop_front_if(|intent| !must_wait(intent)) else { break };
            self.act(intent, settings, actions);
            self.read_news(now, actions);
        }
    }

    /// The seconds left for this move, in Expert mode.
    pub(super) fn time_left(&self, settings: &Settings) -> Option<f32> {
        if !settings.expert || self.purpose != Purpose::Game || self.session.position().turn() == Turn::Over {
            return None;
        }
        let limit = self.session.content().features.clock.as_ref()?.seconds;
        Some((limit - self.clock.seconds()).max(0.0))
    }

    /// The clock serves both Expert's limit and the speaker's patience.
    fn run_clock(&mut self, gfx: &Gfx, settings: &Settings, paused: bool, actions: &mut Vec<Action>) {
        let position = self.session.position();
        let has_targets = !self.view.targets.is_empty();
        let can_move = has_targets || self.view.actions.iter().any(|action| action.refusal.is_none());
        let running = !paused
            && !self.animator.is_playing()
            && !self.animator.is_paused()
            && position.turn() == Turn::Person
            && position.status() != Status::Stuck
            && can_move;
        let (taken_before, left_before) = (self.clock.seconds(), self.time_left(settings));
        self.clock.tick(gfx.now(), running);
        if !running {
            return;
        }
        if let Some(patience) = self.session.content().dialogue.think_seconds
            && taken_before < patience
            && has_targets
        {
            gfx.redraw_in((patience - self.clock.seconds()).into());
            if self.clock.seconds() >= patience {
                self.session.cue("think");
            }
        }
        let (Some(left), Some(left_before)) = (self.time_left(settings), left_before) else { return };
        if left == 0.0
            && let Some(clock) = self.session.content().features.clock.clone()
        {
            // A position that refuses it just goes on waiting.
            let _ = self.session.play(&clock.timeout);
            return;
        }
        if left.ceil() < left_before.ceil() && left <= TICKING_SECONDS {
            actions.push(Action::Sound("tick".into()));
        }
        gfx.redraw_in(if left.fract() == 0.0 { 1.0 } else { left.fract().into() });
    }

    fn animate(&mut self, gfx: &Gfx, settings: &Settings, actions: &mut Vec<Action>) {
        let now = gfx.now();
        let playback = Playback::new(settings, self.is_in_earnest() && !self.is_too_soon_for_the_finale());
        for output in self.animator.advance(now, &self.session.content().look, playback) {
            match output {
                Output::Sound(id) => actions.push(Action::Sound(id)),
                Output::Speech(speech) => self.portrait.say(*speech, now),
                Output::Scenes(scenes) => actions.push(Action::PlayScenes(scenes)),
            }
        }
        if self.animator.is_moving() {
            gfx.redraw();
        } else if let Some(due) = self.animator.scenes_due() {
            gfx.redraw_in(due - now);
        }
    }

    /// Tutorials, films and playtests have no scenes, and are not remembered.
    fn is_in_earnest(&self) -> bool {
        self.autosave.is_some() && self.session.options().sketch.is_none()
    }

    fn is_too_soon_for_the_finale(&self) -> bool {
        self.session.content().features.ladder.has_one_finale && self.next_level().is_some()
    }

    fn read_news(&mut self, now: f64, actions: &mut Vec<Action>) {
        let (news, looking) = (self.session.take_news(), self.session.is_looking());
        if let Some(autosave) = &self.autosave
            && news.iter().any(|news| !matches!(news, News::Said(_) | News::Remembered(_) | News::Scenes(_)))
        {
            autosave.write(self.session.autosaves());
        }
        if news.iter().any(|news| matches!(news, News::Moved { .. } | News::Jumped)) {
            self.position_changed(actions);
        }
        for news in news {
            match news {
                News::Moved { cursor, before, events, finished, after, .. } => {
                    self.take_stock(cursor, actions);
                    if let Some(number) = self.session.level_cleared_by(&before, &after) {
                        self.record_clearing(Scores::numbered_level(number), actions);
                    }
                    if before.turn() == Turn::Person {
                        self.replaced = None;
                        self.animator.hurry();
                        self.portrait.move_on(now);
                    }
                    let end = finished.map(|position| position.view(looking));
                    self.animator.play(events, end.clone(), after.view(looking));
                    if let Some(end) = end.filter(|end| self.card.is_some() || end.stage == after.stage()) {
                        self.portrait.interrupt();
                        self.animator.pause_on(end, &self.session.content().look);
                    }
                }
                News::Jumped => {
                    self.card = None;
                    self.portrait.interrupt();
                    actions.push(Action::Hush);
                    self.animator.jump(self.view.clone(), now);
                    self.wait_for_the_right_person();
                }
                // A tutorial has one voice.
                News::Said(speech) if !self.is_tutorial() => self.animator.then_say(speech),
                News::Scenes(ids) if self.is_in_earnest() => self.animator.add_level_scenes(ids),
                News::Remembered(changes) if self.is_in_earnest() => actions.push(Action::Remember(changes)),
                News::Said(_) | News::Remembered(_) | News::Scenes(_) | News::Changed => {}
            }
        }
    }

    /// Tells the player's statistics of the move to this cursor, and makes a card if it has won a level.
    fn take_stock(&mut self, cursor: usize, actions: &mut Vec<Action>) {
        if self.purpose != Purpose::Game {
            return;
        }
        let (session, daily) = (&self.session, self.session.live_daily());
        let mut deeds = Vec::new();
        if self.counted.insert(0) {
            deeds.push(Deed::Began { session: session.id().into(), daily: daily.clone() });
        }
        if let Some(summary) = session.summary(cursor).filter(|_| session.mode() != Mode::TwoPeople) {
            let layout = session.layout_for_the_record(summary.stage).map(String::from);
            deeds.push(Deed::WonLevel { layout, moves: summary.moves, daily });
            if self.counted.insert(summary.stage) && session.position().turn() == Turn::Over {
                deeds.push(Deed::WonGame);
            }
            // A rival does not wait for the player to read it.
            if summary.is_last || session.mode() == Mode::Solitaire {
                self.card = Some(LevelCard::new(summary));
            }
        }
        if self.is_in_earnest() {
            actions.extend(deeds.into_iter().map(Action::RecordDeed));
        }
    }

    fn position_changed(&mut self, actions: &mut Vec<Action>) {
        self.trace = None;
        self.card = None;
        self.view = self.session.position().view(self.session.is_looking());
        self.selection.reset(&self.view);
        self.remark = None;
        self.opponent = Opponent::default();
        self.advice = if self.purpose == Purpose::Film { Advice::default() } else { Advice::about(&self.session) };
        self.clock.reset();
        if let Some(level) = self.session.cleared() {
            self.record_clearing(level.into(), actions);
        }
    }

    fn record_clearing(&self, level: String, actions: &mut Vec<Action>) {
        if self.autosave.is_some() {
            let how = if self.session.is_assisted() { Clearing::Assisted } else { Clearing::Unaided };
            actions.push(Action::RecordClearing { game: self.session.options().game.clone(), level, how });
        }
    }
}
