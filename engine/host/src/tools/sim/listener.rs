//! Which lines are heard in simulated games. Each game is played again through a session, just as `run` would play it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cavein_rules::{Move, Seed, Trail};
use indexmap::IndexMap;
use serde::Serialize;

use crate::Progress;
use crate::content::dialogue::SESSION_CUES;
use crate::content::dialogue::memory::{Lasts, days_since};
use crate::content::{Dialogue, Line, template};
use crate::pack::{GameContent, Pack};
use crate::problem::Problem;
use crate::script::Script;
use crate::session::{News, Options, Session, Unplayable};

/// A game in which a line is said.
#[derive(Clone, Debug)]
pub struct Occasion {
    options: Options,
    /// Everyone's, up to the one that it answers.
    moves: Trail<Move>,
}

impl Occasion {
    /// The game at that moment, with only what is said then as its news.
    pub fn session(&self, pack: Arc<Pack>, progress: &Progress) -> Result<Session, Unplayable> {
        let mut session = Session::deal(pack, self.options.clone(), progress)?;
        session.mark_assisted();
        for recorded in self.moves.in_order() {
            session.take_news();
            if progress.is_cancelled() {
                return Err(Unplayable::Cancelled);
            }
            if !session.play_recorded(recorded) {
                break;
            }
        }
        session.keep_only_speech();
        Ok(session)
    }
}

/// Why no bot could hear a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Need {
    /// It answers an aid, or counts them.
    Aid,
    /// It tests what is remembered of the player.
    Player,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Hearing {
    pub heard: u64,
    /// The games in which it was heard, and in which it was heard more than once.
    pub games: u64,
    pub repeated: u64,
    /// The lowest that says it, with the person's moves that lead to it.
    pub seed: Option<u64>,
    pub moves: Vec<Move>,
    pub needs: Option<Need>,
    #[serde(skip)]
    pub occasion: Option<Occasion>,
}

impl PartialEq for Hearing {
    fn eq(&self, other: &Self) -> bool {
        let figures = |of: &Self| (of.heard, of.games, of.repeated, of.seed, of.needs);
        figures(self) == figures(other) && self.moves == other.moves
    }
}

impl Hearing {
    pub fn merge(&mut self, other: Self) {
        let (heard, games, repeated) =
            (self.heard + other.heard, self.games + other.games, self.repeated + other.repeated);
        if other.seed.is_some_and(|other| self.seed.is_none_or(|seed| other < seed)) {
            *self = other;
        }
        (self.heard, self.games, self.repeated) = (heard, games, repeated);
    }
}

/// One thread's own taunts scripts, and what it has heard.
pub(super) struct Listener {
    pack: Arc<Pack>,
    options: Options,
    taunts: Arc<[Script]>,
    pub(super) lines: BTreeMap<String, Hearing>,
}

impl Listener {
    pub(super) fn new(pack: &Arc<Pack>, content: &GameContent, options: &Options) -> Result<Self, Vec<Problem>> {
        let taunts = content.taunts.iter().map(Script::for_another_thread).collect::<Result<_, _>>()?;
        Ok(Self { pack: pack.clone(), options: options.clone(), taunts, lines: BTreeMap::new() })
    }

    /// Gives the faults of the taunts scripts. Seeds must come in rising order.
    pub(super) fn listen(&mut self, seed: Seed, moves: &[Move]) -> Result<Vec<Problem>, Unplayable> {
        for script in self.taunts.iter() {
            script.forget()?;
        }
        let options = self.options.clone().with_seed(seed);
        let mut session =
            Session::deal_with(self.pack.clone(), options.clone(), Some(self.taunts.clone()), &Progress::default())?;
        let mut counts: BTreeMap<String, u64> = BTreeMap::new();
        let (mut made, mut by_person) = (Trail::default(), Vec::new());
        let mut moves = moves.iter();
        loop {
            for news in session.take_news() {
                let News::Said(speech) = news else { continue };
                let Some(line) = speech.line else { continue };
                let hearing = self.lines.entry(line.clone()).or_default();
                if hearing.seed.is_none() {
                    hearing.seed = Some(seed.0);
                    hearing.moves.clone_from(&by_person);
                    hearing.occasion = Some(Occasion { options: options.clone(), moves: made.clone() });
                }
                *counts.entry(line).or_default() += 1;
            }
            let Some(recorded) = moves.next() else { break };
            if session.position().turn() == cavein_rules::Turn::Person {
                by_person.push(session.wish_for(recorded));
            }
            made = made.then(recorded.clone());
            if !session.play_recorded(recorded) {
                break;
            }
        }
        for (line, heard) in counts {
            let once = Hearing { heard, games: 1, repeated: u64::from(heard > 1), ..Hearing::default() };
            self.lines.entry(line).or_default().merge(once);
        }
        Ok(session.problems())
    }
}

/// Every line in the order written, with what the threads heard of it.
pub(super) fn report(dialogue: &Dialogue, threads: Vec<BTreeMap<String, Hearing>>) -> IndexMap<String, Hearing> {
    let mut lines: IndexMap<String, Hearing> =
        dialogue.lines.keys().map(|id| (id.clone(), Hearing::default())).collect();
    for (id, hearing) in threads.into_iter().flatten() {
        lines.entry(id).or_default().merge(hearing);
    }
    let mut of_player = BTreeSet::from(["player_name".to_owned()]);
    for (name, _) in dialogue.memory.iter().filter(|(_, declared)| declared.lasts == Lasts::Player) {
        of_player.extend([name.clone(), days_since(name)]);
    }
    let mut pending: Vec<(&String, Need)> = Vec::new();
    for (id, line) in &dialogue.lines {
        pending.extend(need(line, &of_player).map(|need| (id, need)));
    }
    // What follows such a line needs the same.
    while let Some((id, need)) = pending.pop() {
        if let Some(hearing) = lines.get_mut(id).filter(|hearing| hearing.heard == 0 && hearing.needs.is_none()) {
            hearing.needs = Some(need);
            pending.extend(dialogue.lines[id].then.iter().map(|next| (next, need)));
        }
    }
    lines
}

fn need(line: &Line, of_player: &BTreeSet<String>) -> Option<Need> {
    let facts: Vec<&str> = line.when.names().chain(template::placeholders(&line.text)).collect();
    if SESSION_CUES.contains(&line.trigger.as_str()) || facts.iter().any(|name| ["undos", "hints"].contains(name)) {
        Some(Need::Aid)
    } else {
        facts.iter().any(|name| of_player.contains(*name)).then_some(Need::Player)
    }
}
