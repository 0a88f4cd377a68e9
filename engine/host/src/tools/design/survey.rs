//! Solving every level of a game and replaying every playtest, again after each edit, to find what the edit did.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use cavein_rules::{Message, Seed, fingerprint};

use super::difficulty::Difficulty;
use super::playtest::{Attempt, Recording};
use super::study::{Grade, Study};
use crate::files::{Source, is_playtest};
use crate::pack::{GameContent, Pack};
use crate::problem::Problem;
use crate::session::Options;
use crate::{Progress, lock};

/// What has become of a level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trend {
    BecameImpossible,
    GainedAShortcut { before: usize, now: usize },
}

impl Trend {
    fn between(before: &Grade, now: &Grade) -> Option<Self> {
        match (before, now) {
            (Grade::Winnable { .. }, Grade::Impossible) => Some(Self::BecameImpossible),
            (&Grade::Winnable { moves: before, is_shortest: true }, &Grade::Winnable { moves: now, .. }) => {
                (now < before).then_some(Self::GainedAShortcut { before, now })
            }
            _ => None,
        }
    }

    pub fn message(self) -> Message {
        match self {
            Self::BecameImpossible => Message::new("bench.playtests.impossible"),
            Self::GainedAShortcut { before, now } => {
                Message::new("bench.playtests.shortcut").with("before", before).with("now", now)
            }
        }
    }
}

#[derive(Clone, Default)]
pub struct LevelReport {
    /// `None` until it has been solved.
    pub grade: Option<Grade>,
    pub difficulty: Option<Difficulty>,
    /// Since it was playtested, or else since the survey began.
    pub trend: Option<Trend>,
    pub attempts: Vec<Attempt>,
}

/// It is shared with the thread that brings it up to date, and can be read meanwhile.
#[derive(Clone, Default)]
pub struct Survey(Arc<Mutex<Known>>);

#[derive(Default)]
struct Known {
    /// By id, with the fingerprint of the rules and map that each is of.
    grades: HashMap<String, (u64, Grade, Option<Difficulty>)>,
    first_grades: HashMap<String, Grade>,
    recordings: Vec<Arc<Recording>>,
    attempts: Vec<Attempt>,
    troubles: Vec<Message>,
}

impl Survey {
    pub fn level(&self, id: &str) -> LevelReport {
        let known = lock(&self.0);
        let attempts: Vec<Attempt> =
            known.attempts.iter().filter(|attempt| attempt.layout.as_deref() == Some(id)).cloned().collect();
        let Some((_, grade, difficulty)) = known.grades.get(id) else {
            return LevelReport { attempts, ..LevelReport::default() };
        };
        let mut earlier = attempts.iter().map(|attempt| &attempt.grade).chain(known.first_grades.get(id));
        let trend = earlier.find_map(|before| Trend::between(before, grade));
        LevelReport { grade: Some(grade.clone()), difficulty: *difficulty, trend, attempts }
    }

    /// What is wrong with playtests that are of no one layout: those that do not open, and those of dealt levels.
    pub fn troubles(&self) -> Vec<Message> {
        lock(&self.0).troubles.clone()
    }

    /// Only what an edit has touched is solved again. `on_news` is called whenever there is more to read.
    pub fn update(&self, pack: &Arc<Pack>, content: &GameContent, progress: &Progress, on_news: impl Fn()) {
        let mut studies = Vec::new();
        for listing in content.listings() {
            let options = options_for(content, &listing.id);
            let rules = content.plan(&options).map_or(0, |plan| fingerprint(&plan.rules()));
            let mut known = lock(&self.0);
            if known.grades.get(&listing.id).is_none_or(|(solved, ..)| *solved != rules) {
                known.grades.remove(&listing.id);
                studies.push((&listing.id, options, rules));
            }
        }
        self.replay_playtests(pack, content, progress);
        on_news();
        for (id, options, rules) in studies {
            let study = Study::of(content, &options, progress);
            let difficulty = study.as_ref().ok().and_then(|study| study.difficulty(progress));
            let grade = study.map_or_else(|why| Grade::Unplayable(why.to_string()), |study| study.judgement.grade());
            if progress.is_cancelled() {
                return;
            }
            let mut known = lock(&self.0);
            known.first_grades.entry(id.clone()).or_insert(grade.clone());
            known.grades.insert(id.clone(), (rules, grade, difficulty));
            drop(known);
            on_news();
        }
    }

    fn replay_playtests(&self, pack: &Arc<Pack>, content: &GameContent, progress: &Progress) {
        let earlier = lock(&self.0).recordings.clone();
        let (mut recordings, mut attempts, mut troubles) = (Vec::new(), Vec::new(), Vec::new());
        for source in playtests(pack) {
            let kept = earlier.iter().find(|recording| Arc::ptr_eq(&recording.source, source)).cloned();
            match kept.map_or_else(|| Recording::read(pack, source, progress).map(Arc::new), Ok) {
                Ok(recording) => recordings.push(recording),
                Err(trouble) => troubles.push(trouble),
            }
        }
        for recording in recordings.iter().filter(|recording| recording.options.game == content.id) {
            match recording.replay(content, progress) {
                Ok(replayed) => attempts.extend(replayed),
                Err(cause) => troubles.push(orphaned(cause).with("file", &recording.source.path)),
            }
        }
        for attempt in attempts.iter().filter(|attempt| attempt.layout.is_none()) {
            if let Some(divergence) = &attempt.divergence {
                let message = Message::new("bench.playtests.dealt").with("tester", &attempt.tester);
                troubles.push(message.with("level", attempt.stage).with_message("change", divergence.message()));
            }
        }
        if !progress.is_cancelled() {
            let mut known = lock(&self.0);
            (known.recordings, known.attempts, known.troubles) = (recordings, attempts, troubles);
        }
    }
}

fn orphaned(cause: String) -> Message {
    Message::new("bench.playtests.orphaned").with("cause", cause)
}

fn playtests(pack: &Pack) -> impl Iterator<Item = &Arc<Source>> {
    pack.stack.files().filter(|(path, _)| is_playtest(path)).map(|(_, file)| &file.source)
}

fn options_for(content: &GameContent, layout: &str) -> Options {
    Options {
        layout: Some(layout.into()),
        level: content.level_of(layout),
        ..Options::new(&content.id).with_seed(Seed(1))
    }
}

/// For `check`: what has changed under each playtest.
pub(crate) fn playtest_problems(pack: &Arc<Pack>, progress: &Progress) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut grades = HashMap::new();
    for source in playtests(pack) {
        let mut warn = |cause: String| problems.push(source.whole_file_problem(cause).warning());
        let recording = match Recording::read(pack, source, progress) {
            Ok(recording) => recording,
            Err(trouble) => {
                warn(pack.strings.say(&trouble));
                continue;
            }
        };
        let game = &recording.options.game;
        let content = pack.games.get(game).ok_or_else(|| crate::unknown("game", game, pack.games.keys()));
        let (content, attempts) = match content.and_then(|content| Ok((content, recording.replay(content, progress)?)))
        {
            Ok(replayed) => replayed,
            Err(cause) => {
                warn(pack.strings.say(&orphaned(cause).with("file", &source.path)));
                continue;
            }
        };
        for attempt in attempts {
            let mut changes: Vec<Message> = attempt.divergence.iter().map(|divergence| divergence.message()).collect();
            if let Some(id) = attempt.layout.as_ref().filter(|_| attempt.stage == 1 || content.depth() > 1) {
                let options = Options { seed: recording.options.seed, ..options_for(content, id) };
                let now = grades.entry((game.clone(), id.clone(), options.seed.0)).or_insert_with(|| {
                    Study::of(content, &options, progress).map_or(Grade::Unknown, |study| study.judgement.grade())
                });
                changes.extend(Trend::between(&attempt.grade, now).map(Trend::message));
            }
            let level = attempt.layout.as_ref().map_or(format!("level {}", attempt.stage), |id| format!("`{id}`"));
            for change in changes {
                warn(format!("{}: {}", crate::quote(&level), pack.strings.say(&change)));
            }
        }
    }
    problems
}
