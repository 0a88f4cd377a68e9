//! What came of a level that has been won, for its card and the player's record.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use cavein_rules::view::Terms;
use cavein_rules::{Budget, Cell, GameResult, Message, Move, Name, Position, Seed, Verdict};
use indexmap::IndexMap;

use super::Session;
use crate::pack::GameContent;

/// For a solution to measure the player's against.
const NODES: u64 = 1_000_000;
/// More would hide the board.
const MOST_TRACKS: usize = 2;

#[derive(Clone)]
pub struct Summary {
    pub stage: u32,
    /// The number of its level, in a game that has them.
    number: Option<u32>,
    name: Option<String>,
    /// No level follows in this game.
    pub is_last: bool,
    /// It is one of a ladder.
    is_ranked: bool,
    /// The person's.
    pub moves: u32,
    pub par: Option<u16>,
    /// Gained on it, in a game that has points.
    pub points: Option<i64>,
    pub is_unaided: bool,
    /// The actions that the next level adds or changes, with their labels.
    pub gains: Vec<(Message, Terms)>,
    /// The name of whoever rates it.
    pub judge: String,
    content: Arc<GameContent>,
    seed: Seed,
    /// Each position with the move made in it; and how it ended.
    played: Vec<(Position, Move)>,
    end: Position,
}

/// The part of a summary that takes a search.
pub struct Review {
    /// Where the pieces went, in the order of the view.
    pub tracks: Vec<Vec<Cell>>,
    pub rating: Option<String>,
}

impl Summary {
    /// `None` where the game's own last words will do.
    pub fn title(&self) -> Option<Message> {
        match (&self.name, self.number) {
            _ if self.is_last && !self.is_ranked => None,
            (Some(name), _) => Some(Message::new("card.named").with("name", name)),
            (None, Some(number)) => Some(Message::new("card.numbered").with("number", number)),
            (None, None) => None,
        }
    }

    pub fn review(&self, cancelled: Arc<AtomicBool>) -> Review {
        let mut tracks: IndexMap<Name, Vec<Cell>> =
            self.end.view(false).pieces.into_iter().map(|piece| (piece.id, Vec::new())).collect();
        let mut budget = Budget::nodes(NODES).until(cancelled);
        for (position, recorded) in &self.played {
            if budget.spend(0).is_none() {
                break;
            }
            // The computer's own piece is no part of the player's route.
            let is_theirs = position.turn() == cavein_rules::Turn::Person || position.shares_pieces();
            for event in position.apply(recorded).into_iter().flat_map(|outcome| outcome.events).filter(|_| is_theirs) {
                if let Some(track) = event.piece.and_then(|piece| tracks.get_mut(&piece)) {
                    track.extend(event.from.into_iter().chain(event.at));
                }
            }
        }
        for piece in self.played.first().map(|(start, _)| start.view(false).pieces).unwrap_or_default() {
            if let Some(track) = tracks.get_mut(&piece.id).filter(|track| !track.is_empty()) {
                track.insert(0, piece.cell);
            }
        }
        let mut tracks: Vec<Vec<Cell>> = tracks.into_values().collect();
        for track in &mut tracks {
            track.dedup();
        }
        tracks.retain(|track| track.len() > 1);
        tracks.truncate(MOST_TRACKS);
        Review { tracks, rating: self.rating(&mut budget) }
    }

    fn rating(&self, budget: &mut Budget) -> Option<String> {
        let ratings = &self.content.about.ratings;
        let (start, _) = self.played.first().filter(|_| !ratings.is_empty())?;
        let fewest = match self.par {
            Some(par) => usize::from(par),
            None => match start.solve(self.seed, budget) {
                Verdict::Winnable(moves) if !start.shares_pieces() => moves.len(),
                _ => return None,
            },
        };
        let thrift = fewest as f64 / f64::from(self.moves.max(1));
        let earned = ratings.values().filter(|rating| rating.from <= thrift);
        Some(earned.max_by(|a, b| a.from.total_cmp(&b.from))?.text.to_string())
    }
}

impl Session {
    /// Of the level that the move to this cursor has won, if it has won one. Of a match, it is the last round's.
    pub fn summary(&self, cursor: usize) -> Option<Summary> {
        let timeline = &self.timeline;
        let (before, after) = (timeline.position_at(cursor.checked_sub(1)?), timeline.position_at(cursor));
        let is_numbered = self.content.features.levels.is_some();
        let stage = before.stage();
        if after.result() != Some(GameResult::Won) && !(is_numbered && after.stage() != stage) {
            return None;
        }
        let end = before.apply(timeline.move_from(cursor - 1)?).ok()?.finished.unwrap_or(after.clone());
        let start = timeline.start_of_stage_at(cursor - 1);
        let played =
            (start..cursor).filter_map(|at| Some((timeline.position_at(at).clone(), timeline.move_from(at)?.clone())));
        let score =
            |position: &Position| position.score().filter(|_| !position.scores().is_empty()).map(|score| score.points);
        let points = score(&end).zip(score(timeline.position_at(start))).map(|(end, start)| end - start);
        let (earlier, mut gains) = (end.view(false).actions, Vec::new());
        for action in after.view(false).actions {
            if let Some(terms) = action.terms
                && earlier
                    .iter()
                    .all(|old| old.id != action.id || old.terms.as_ref().is_none_or(|old| old.reach != terms.reach))
            {
                gains.push((action.label, terms));
            }
        }
        Some(Summary {
            stage,
            number: is_numbered.then_some(stage),
            name: self.content.name_of(&self.options, stage).map(String::from),
            is_last: after.stage() == stage,
            is_ranked: self.content.listing_of(&self.options, stage).is_some_and(|listing| listing.rank.is_some()),
            moves: (start..cursor).filter(|&at| timeline.awaits_person(at)).count() as u32,
            par: self.content.listing_of(&self.options, stage).and_then(|listing| listing.par),
            points: points.filter(|_| self.content.features.has_high_scores),
            is_unaided: !self.assisted,
            gains,
            judge: self.speaker_of(stage).map(|(_, speaker)| speaker.name.to_string()).unwrap_or_default(),
            content: self.content.clone(),
            seed: self.options.seed,
            played: played.collect(),
            end,
        })
    }

    /// The person's moves so far in this round or level.
    pub fn moves_in_stage(&self) -> usize {
        (self.timeline.stage_start()..self.timeline.cursor()).filter(|&at| self.timeline.awaits_person(at)).count()
    }
}
