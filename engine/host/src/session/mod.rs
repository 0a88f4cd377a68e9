//! A game in progress: its moves, its dialogue and its aids. The window and text play both drive one.

mod hint;
mod memory;
mod narrator;
mod post_mortem;
mod report;
mod revision;
mod save;
mod solution;
mod speech;
mod summary;
mod talk;
mod taunts;
#[cfg(test)]
mod tests;
mod thought;
mod timeline;

use std::sync::Arc;

use cavein_rules::{Event, GameResult, Message, Move, Outcome, Position, Turn};
pub use hint::{Hint, HintSearch};
pub use memory::{Memory, MemoryChange};
use narrator::Narrator;
pub use post_mortem::{Finding, PostMortem};
pub use report::Standing;
pub use save::Save;
pub(crate) use save::SaveHeading;
pub use speech::Speech;
pub use summary::{Review, Summary};
pub use thought::{Decision, Thought};
pub use timeline::Timeline;

use crate::Progress;
use crate::content::{Command, Strings};
pub use crate::kind::{Mode, Options, Sketch, Unplayable, today};
use crate::kind::{Plan, Setup};
use crate::pack::{GameContent, Pack};
use crate::problem::{Problem, unknown};
use crate::script::{Script, Snapshot};

/// Scripts can fail in a new way on every move, and only the first few ways are news.
const PROBLEMS_KEPT: usize = 8;

/// Something that has happened, for whoever is showing the game.
#[derive(Clone)]
pub enum News {
    Moved {
        recorded: Move,
        /// How many moves have been made with this one.
        cursor: usize,
        before: Position,
        events: Vec<Event>,
        /// How the round or level looked at its end, when this move began another.
        finished: Option<Position>,
        after: Position,
    },
    /// The position changed without a move.
    Jumped,
    /// Something worth saving changed, but not the position.
    Changed,
    Said(Speech),
    /// The speakers have learnt something of the player, for whoever keeps that.
    Remembered(Vec<MemoryChange>),
    /// The scenes that come before or after a layout or level. It comes ahead of the move that they follow.
    Scenes(Vec<String>),
}

#[derive(Clone)]
pub struct Session {
    pack: Arc<Pack>,
    content: Arc<GameContent>,
    strings: Arc<Strings>,
    /// Tells this game from others, through saves too.
    id: String,
    options: Options,
    /// What the files said when last asked; none if they no longer describe this game.
    plan: Option<Arc<dyn Plan>>,
    rule_set: String,
    setup: Arc<dyn Setup>,
    timeline: Timeline,
    /// Outside the timeline, so that undoing cannot clear it.
    assisted: bool,
    look: bool,
    narrator: Narrator,
    /// In place of the game's, which other sessions share.
    own_taunts: Option<Arc<[Script]>>,
    /// Its first trigger has been given, and nobody has heard the answer.
    is_opening: bool,
    /// The rest of the route that the last hint began.
    route: Vec<Move>,
    before_edit: Option<revision::EarlierGame>,
    /// The games that earlier edits displaced.
    displaced: Vec<Save>,
    problems: Vec<Problem>,
    news: Vec<News>,
}

impl Session {
    pub fn start(pack: Arc<Pack>, options: Options) -> Result<Self, Unplayable> {
        Self::deal(pack, options, &Progress::default())
    }

    /// As `start`, for a caller who may not wait: many levels take a while to deal.
    pub fn deal(pack: Arc<Pack>, options: Options, progress: &Progress) -> Result<Self, Unplayable> {
        Self::deal_with(pack, options, None, progress)
    }

    pub(crate) fn deal_with(
        pack: Arc<Pack>,
        mut options: Options,
        own_taunts: Option<Arc<[Script]>>,
        progress: &Progress,
    ) -> Result<Self, Unplayable> {
        let content = pack.games.get(&options.game).ok_or_else(|| {
            Unplayable::Choice(
                unknown("game", &options.game, pack.games.keys()) + " (a mod's game needs --mod, or installing)",
            )
        })?;
        if let Some(strength) = options.strength.as_ref().filter(|id| !content.about.strengths.contains_key(*id)) {
            return Err(Unplayable::Choice(unknown("strength", strength, content.about.strengths.keys())));
        }
        options.mode.get_or_insert(content.modes()[0]);
        let plan = content.plan(&options)?;
        let setup = plan.deal(options.seed, progress)?;
        let timeline = Timeline::new(setup.start(options.seed, Some(&pack.console))?);
        let mut session = Self::assemble(pack, options, setup, timeline);
        session.assisted = session.options.chosen_seed || session.options.level > 1 || session.options.sketch.is_some();
        session.rule_set = plan.rule_set();
        session.plan = Some(plan);
        session.own_taunts = own_taunts;
        if session.position().turn() != Turn::Over {
            session.announce_scenes(session.staging().before);
            session.cue(session.setup.opening_cue());
            session.is_opening = true;
        }
        Ok(session)
    }

    fn assemble(pack: Arc<Pack>, options: Options, setup: Arc<dyn Setup>, timeline: Timeline) -> Self {
        let content = pack.games.get(&options.game).cloned().unwrap_or_default();
        Self {
            strings: pack.strings_for(&content),
            content,
            id: format!("{:016x}", rand::random::<u64>()),
            plan: None,
            rule_set: String::new(),
            assisted: false,
            look: false,
            narrator: Narrator::default(),
            own_taunts: None,
            is_opening: false,
            route: Vec::new(),
            before_edit: None,
            displaced: Vec::new(),
            problems: Vec::new(),
            news: Vec::new(),
            pack,
            options,
            setup,
            timeline,
        }
    }

    /// Tells this game from others, through saves too.
    pub fn id(&self) -> &str {
        &self.id
    }

    pub fn pack(&self) -> &Arc<Pack> {
        &self.pack
    }

    pub fn content(&self) -> &Arc<GameContent> {
        &self.content
    }

    /// The pack's strings, and those that a save brought for a game that the pack does not have.
    pub fn strings(&self) -> &Arc<Strings> {
        &self.strings
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn mode(&self) -> Mode {
        self.options.mode.unwrap_or(Mode::Solitaire)
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn position(&self) -> &Position {
        self.timeline.position()
    }

    pub fn is_assisted(&self) -> bool {
        self.assisted
    }

    pub fn is_looking(&self) -> bool {
        self.look
    }

    /// How this game's scripts have failed since the last reload.
    pub fn problems(&self) -> Vec<Problem> {
        self.problems.iter().cloned().chain(self.setup.faults(self.position())).collect()
    }

    pub fn take_news(&mut self) -> Vec<News> {
        self.is_opening = false;
        std::mem::take(&mut self.news)
    }

    /// Bars the high scores, for good.
    pub fn mark_assisted(&mut self) {
        if let Some(game) = &mut self.before_edit {
            game.assisted = true;
        }
        if !self.assisted {
            self.assisted = true;
            self.news.push(News::Changed);
        }
    }

    pub fn set_strength(&mut self, id: &str) {
        self.options.strength = Some(id.into());
        self.news.push(News::Changed);
    }

    /// The id of the computer's strength, in a game that has them.
    pub fn strength(&self) -> Option<String> {
        self.content.strength(&self.options).map(|(id, _)| id)
    }

    /// A person's move.
    pub fn play(&mut self, wish: &str) -> Result<(), Message> {
        if self.position().turn() == Turn::Computer {
            return Err(Message::new("refused.not_your_turn"));
        }
        let recorded = self.position().decide(wish, self.options.seed)?;
        let outcome = self.position().apply(&recorded)?;
        let on_route = self
            .route
            .first()
            .is_some_and(|next| self.position().decide(next, self.options.seed).as_ref() == Ok(&recorded));
        if on_route && !self.position().shares_pieces() {
            self.route.remove(0);
        } else {
            self.route.clear();
        }
        if let Some(game) = &mut self.before_edit {
            game.untouched = false;
        }
        self.record(recorded, outcome);
        Ok(())
    }

    /// A move and its replies, with nobody watching or listening.
    pub(crate) fn play_silently(&mut self, wish: &str) -> Result<(), Message> {
        let recorded = self.position().decide(wish, self.options.seed)?;
        let outcome = self.position().apply(&recorded)?;
        self.timeline.push(recorded, outcome.position);
        while let Some((recorded, outcome)) = self.thought().and_then(|thought| thought.think().played) {
            self.timeline.push(recorded, outcome.position);
        }
        Ok(())
    }

    /// Anyone's move, as it was recorded in another playing of the same game. False if it is refused.
    pub(crate) fn play_recorded(&mut self, recorded: &Move) -> bool {
        let Ok(outcome) = self.position().apply(recorded) else { return false };
        self.record(recorded.clone(), outcome);
        true
    }

    /// What a person would ask for, to have this recorded.
    pub(crate) fn wish_for(&self, recorded: &Move) -> Move {
        let (position, seed) = (self.position(), self.options.seed);
        let gives_it = |wish: &Move| position.decide(wish, seed).as_ref() == Ok(recorded);
        if gives_it(recorded) {
            recorded.clone()
        } else {
            position.legal().into_iter().find(gives_it).unwrap_or(recorded.clone())
        }
    }

    fn record(&mut self, recorded: Move, outcome: Outcome) {
        self.is_opening = false;
        let before = self.position().clone();
        self.timeline.push(recorded.clone(), outcome.position.clone());
        let is_next_level = self.content.features.levels.is_some() && before.stage() != self.position().stage();
        if is_next_level || self.position().result() == Some(GameResult::Won) {
            let mut scenes = self.content.staging(&self.options, before.stage()).after;
            if is_next_level {
                scenes.extend(self.staging().before);
            }
            self.announce_scenes(scenes);
        }
        self.announce(before, recorded, outcome);
    }

    fn announce_scenes(&mut self, scenes: Vec<String>) {
        if !scenes.is_empty() {
            self.news.push(News::Scenes(scenes));
        }
    }

    /// Redoes one move as if it were being played. False if there is none.
    pub fn step_forward(&mut self) -> bool {
        let before = self.position().clone();
        let cursor = self.timeline.cursor();
        let Some(recorded) = self.timeline.move_from(cursor).cloned() else { return false };
        let Ok(outcome) = before.apply(&recorded) else { return false };
        self.timeline.seek(cursor + 1);
        self.announce(before, recorded, outcome);
        true
    }

    fn announce(&mut self, before: Position, recorded: Move, outcome: Outcome) {
        self.news.push(News::Moved {
            recorded,
            cursor: self.timeline.cursor(),
            before,
            events: outcome.events,
            finished: outcome.finished,
            after: outcome.position,
        });
        for trigger in &outcome.cues {
            self.cue(trigger);
        }
    }

    /// The position, without any other seat's secrets.
    fn as_seen(&self) -> Position {
        self.position().seen_by(None).unwrap_or(self.position().clone())
    }

    fn snapshot(&self) -> Snapshot {
        self.snapshot_of(self.as_seen())
    }

    fn snapshot_of(&self, position: Position) -> Snapshot {
        Snapshot { position, history: self.timeline.history().clone(), strength: self.content.strength(&self.options) }
    }

    /// The computer's next move, when it has one to make.
    pub fn thought(&self) -> Option<Thought> {
        (self.position().turn() == Turn::Computer).then(|| self.thought_by(self.content.opponent.clone()))
    }

    pub(crate) fn thought_by(&self, script: Option<Arc<Script>>) -> Thought {
        Thought {
            script,
            game: self.snapshot_of(self.position().clone()),
            seed: self.options.seed,
            ply: self.timeline.cursor(),
        }
    }

    /// Plays the computer's move. False if it found none, or the game has moved on while it thought.
    pub fn conclude(&mut self, decision: Decision) -> bool {
        self.note(decision.problem);
        let Some((recorded, outcome)) = decision.played else { return false };
        if !Arc::ptr_eq(&decision.about, self.position()) {
            return false;
        }
        self.record(recorded, outcome);
        true
    }

    /// Lets the computer move, on this thread, until a person is to move again.
    pub fn settle(&mut self) {
        while self.thought().is_some_and(|thought| self.conclude(thought.think())) {}
    }

    fn note(&mut self, problems: impl IntoIterator<Item = Problem>) {
        for problem in problems {
            let known = self.problems.iter().any(|known| (&known.file, known.line) == (&problem.file, problem.line));
            if !known && self.problems.len() < PROBLEMS_KEPT {
                self.problems.push(problem);
            }
        }
    }

    fn people(&self) -> usize {
        self.options.seats.as_ref().map_or(if self.mode() == Mode::TwoPeople { 2 } else { 1 }, Vec::len)
    }

    pub fn can_undo(&self) -> bool {
        self.timeline.before(1).is_some()
    }

    pub fn can_redo(&self) -> bool {
        self.timeline.after(1).is_some()
    }

    pub fn undo(&mut self) -> Result<(), Message> {
        self.seek(self.timeline.before(self.people()).ok_or(Message::new("refused.nothing_to_undo"))?);
        self.narrator.undos += 1;
        self.cue("undo");
        Ok(())
    }

    pub fn redo(&mut self) -> Result<(), Message> {
        self.seek(self.timeline.after(self.people()).ok_or(Message::new("refused.nothing_to_redo"))?);
        Ok(())
    }

    /// Goes back to the start of the round or level.
    pub fn replay(&mut self) {
        self.seek_by(Command::Replay, self.timeline.stage_start());
        self.cue("replay");
    }

    /// Goes to the position after this many moves. The later ones can be redone until another is played.
    pub fn seek(&mut self, cursor: usize) {
        self.seek_by(Command::Undo, cursor);
    }

    fn seek_by(&mut self, aid: Command, cursor: usize) {
        self.timeline.seek(cursor);
        self.route.clear();
        self.pay_for(aid);
        self.news.push(News::Jumped);
    }

    /// An aid costs the level's star unless the game makes it free, and always costs a high score.
    pub fn pay_for(&mut self, aid: Command) {
        if !self.content.about.interface.is_free(aid) || self.is_scored() {
            self.mark_assisted();
        }
    }

    pub fn toggle_look(&mut self) {
        self.look = !self.look;
        self.pay_for(Command::Look);
        self.news.push(News::Jumped);
        if self.look {
            self.cue("look");
        }
    }

    /// Evaluates Lua against the current position, as a hook would see it.
    pub fn evaluate(&self, code: &str) -> Result<String, String> {
        crate::script::evaluate(&self.pack.scripts, &self.pack.console, &self.snapshot(), code)
    }
}
