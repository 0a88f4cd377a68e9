//! A tester's save: what they did on each level, and whether it still happens under the files as they now are.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cavein_rules::{Cell, Message, Move, Outcome, Position, Status, Turn};

use super::line::{Referee, is_won, named_cell, strides};
use super::study::{Grade, Judgement};
use crate::Progress;
use crate::files::{PLAYTESTS, Source, write_with_folders};
use crate::pack::{GameContent, Pack};
use crate::problem::Problem;
use crate::session::{Finding, Options, Session, Timeline};

/// Views are compared for at most this many cells in all, and past that only events are.
const CELLS_COMPARED: usize = 2_000_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Won,
    Lost,
    /// They stopped with the level still in play.
    Stalled,
}

/// The first of a tester's moves that no longer does what it did.
#[derive(Clone, Debug, PartialEq)]
pub struct Divergence {
    /// From 1, within the level.
    pub number: usize,
    pub played: Move,
    pub is_refused: bool,
    pub cell: Option<Cell>,
}

impl Divergence {
    pub fn message(&self) -> Message {
        let id = if self.is_refused { "bench.playtests.refused" } else { "bench.playtests.differs" };
        Message::new(id).with("number", self.number).with("move", &self.played)
    }
}

/// One tester's go at one round or level.
#[derive(Clone)]
pub struct Attempt {
    /// The save's name.
    pub tester: String,
    /// Its path within the mod.
    pub file: String,
    pub stage: u32,
    /// The id of the level's layout, unless it was dealt.
    pub layout: Option<String>,
    /// Where each of their moves went, including any that they undid last.
    pub trail: Vec<Option<Cell>>,
    pub ending: Ending,
    /// The number of the move that threw the win away.
    pub blunder: Option<usize>,
    /// Of the level as they played it.
    pub(super) grade: Grade,
    pub divergence: Option<Divergence>,
    /// The moves of the save that it takes up.
    cursors: Range<usize>,
}

/// Copies a save into a mod's folder of playtests, under a name that is free. Gives its new path.
pub fn add_playtest(pack: &Arc<Pack>, save: &Path, folder: &Path, progress: &Progress) -> Result<PathBuf, Message> {
    Session::resume(pack.clone(), save, progress)?;
    let name = crate::files::as_id(&save.file_stem().unwrap_or_default().to_string_lossy());
    let numbered = (2..).map(|number| format!("{name}-{number}"));
    let mut paths = [name.clone()].into_iter().chain(numbered).map(|name| folder.join(PLAYTESTS).join(name + ".toml"));
    let path = paths.find(|path| !path.exists()).unwrap_or_default();
    let copied = std::fs::read(save).map_err(|error| Problem::in_file(save, error));
    copied
        .and_then(|bytes| write_with_folders(&path, bytes))
        .map_err(|why| Message::new("bench.not_saved").with("cause", why))?;
    Ok(path)
}

/// What a save held. It never changes, so it is worked out once.
pub(super) struct Recording {
    pub(super) source: Arc<Source>,
    pub(super) options: Options,
    timeline: Timeline,
    attempts: Vec<Attempt>,
}

impl Recording {
    pub(super) fn read(pack: &Arc<Pack>, source: &Arc<Source>, progress: &Progress) -> Result<Self, Message> {
        let session = Session::from_bytes(pack.clone(), &source.bytes, progress)
            .map_err(|trouble| trouble.message(source.path.as_ref()))?;
        let timeline = session.timeline();
        let mut attempts = Vec::new();
        let mut first = 0;
        while first < timeline.end() {
            let stage = timeline.position_at(first).stage();
            let is_over = |&cursor: &usize| timeline.position_at(cursor).stage() != stage;
            let last = (first..timeline.end()).find(is_over).unwrap_or(timeline.end());
            attempts.push(attempt(&session, &source.path, first..last, progress));
            first = last;
        }
        Ok(Self { source: source.clone(), options: session.options().clone(), timeline: timeline.clone(), attempts })
    }

    /// Its attempts, each with where it parts from the game as it now is. Fails if that game cannot be begun.
    pub(super) fn replay(&self, content: &GameContent, progress: &Progress) -> Result<Vec<Attempt>, String> {
        let begin = |options: &Options| {
            let setup = content.plan(options)?.deal(options.seed, progress)?;
            setup.start(options.seed, None)
        };
        let options = Options { sketch: None, ..self.options.clone() };
        let mut position = Some(begin(&options).map_err(|why| why.to_string())?);
        let mut attempts = Vec::new();
        for attempt in &self.attempts {
            // Once one level has gone another way, each later one is begun afresh, where the game allows that.
            let afresh = || begin(&Options { level: attempt.stage, layout: None, ..options.clone() }).ok();
            let start = position.take().or_else(|| content.features.levels.and_then(|_| afresh()));
            let mut attempt =
                Attempt { layout: content.layout_of(&options, attempt.stage).map(Into::into), ..attempt.clone() };
            if let Some(start) = start {
                match self.follow(start, &attempt, progress) {
                    Ok(end) => position = Some(end),
                    Err(divergence) => attempt.divergence = Some(divergence),
                }
            }
            attempts.push(attempt);
        }
        Ok(attempts)
    }

    /// Gives the position that the attempt's moves lead to.
    fn follow(&self, mut position: Position, attempt: &Attempt, progress: &Progress) -> Result<Position, Divergence> {
        let timeline = &self.timeline;
        let compares_views = attempt.cursors.len() * position.view(true).grid.area() <= CELLS_COMPARED;
        let mut number = 0;
        for cursor in attempt.cursors.clone().take_while(|_| !progress.is_cancelled()) {
            let Some(recorded) = timeline.move_from(cursor) else { break };
            if !timeline.awaits_person(cursor) {
                position = reply(position, recorded, timeline.move_from(cursor + 1));
                continue;
            }
            number += 1;
            let is_refused = match position.apply(recorded).ok().filter(|_| position.turn() == Turn::Person) {
                Some(now) if does_the_same(timeline.position_at(cursor), recorded, &now, compares_views) => {
                    position = now.position;
                    continue;
                }
                now => now.is_none(),
            };
            let cell = attempt.trail.get(number - 1).copied().flatten();
            return Err(Divergence { number, played: recorded.clone(), is_refused, cell });
        }
        Ok(position)
    }
}

/// The computer's old move or, if that is gone, any that leaves the person's next alone.
fn reply(position: Position, recorded: &Move, next: Option<&Move>) -> Position {
    if position.turn() != Turn::Computer {
        return position;
    }
    let stand_in = || position.apply(position.legal().iter().find(|&reply| Some(reply) != next)?).ok();
    position.apply(recorded).ok().or_else(stand_in).map_or(position, |outcome| outcome.position)
}

/// Points are left out, since a tester's way through a level does not depend on them.
fn does_the_same(before: &Position, recorded: &Move, now: &Outcome, compares_views: bool) -> bool {
    let Ok(then) = before.apply(recorded) else { return false };
    let result = |outcome: &Outcome| {
        let told = outcome.events.iter().filter(|event| event.piece.is_some());
        let events: Vec<_> = told.map(|event| (event.kind.clone(), event.from, event.at)).collect();
        (events, outcome.position.status(), outcome.position.stage())
    };
    let pieces = |outcome: &Outcome| -> Vec<Cell> {
        outcome.position.view(true).pieces.iter().map(|piece| piece.cell).collect()
    };
    // A game that tells of no piece can only be watched.
    let must_watch = compares_views && result(now).0.is_empty() && now.position.stage() == before.stage();
    result(&then) == result(now) && (!must_watch || pieces(&then) == pieces(now))
}

fn attempt(session: &Session, file: &str, cursors: Range<usize>, progress: &Progress) -> Attempt {
    let timeline = session.timeline();
    let start = timeline.position_at(cursors.start);
    let can_watch = cursors.len() * start.view(true).grid.area() <= CELLS_COMPARED;
    // The move that begins another round is no part of this one.
    let is_over = |&cursor: &usize| timeline.position_at(cursor).status() != Status::Playing;
    let last = cursors.clone().find(is_over).unwrap_or(cursors.end);
    // The nearest thing to a player's own piece is the first that its game lists.
    let own = start.view(true).pieces.first().map(|piece| piece.id.clone());
    let mut trail = Vec::new();
    for cursor in (cursors.start..last).filter(|&cursor| timeline.awaits_person(cursor)) {
        let before = timeline.position_at(cursor);
        let went = |recorded: &Move| {
            let outcome = before.apply(recorded).ok()?;
            let strides = strides(before, &outcome.events, &outcome.position, can_watch);
            let stride = strides.iter().rfind(|stride| Some(&stride.piece) == own.as_ref()).or(strides.first());
            stride.map(|stride| stride.to)
        };
        trail.push(timeline.move_from(cursor).and_then(|recorded| named_cell(recorded).or_else(|| went(recorded))));
    }
    let end = timeline.position_at(last);
    let ending = match end.status() {
        _ if is_won(end, start.stage()) => Ending::Won,
        Status::Playing => Ending::Stalled,
        _ => Ending::Lost,
    };
    let mut blunder = None;
    if ending != Ending::Won
        && !session.is_a_contest()
        && let Some(Finding::Blunder { number, .. }) =
            session.post_mortem_of(cursors.start..=last).run(progress.cancelled.clone())
    {
        blunder = Some(number);
    }
    let grade = Judgement::of(start, Referee::stand_in(session.options().seed), progress).grade();
    let tester = crate::quote(file.split_once('/').map_or(file, |(_, name)| name).trim_end_matches(".toml"));
    Attempt {
        tester,
        file: file.into(),
        stage: start.stage(),
        layout: None,
        trail,
        ending,
        blunder,
        grade,
        divergence: None,
        cursors,
    }
}
