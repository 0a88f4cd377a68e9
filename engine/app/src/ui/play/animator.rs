//! Plays a move's events in order, changing a copy of the view until it is the new one. It never touches the game.

use std::collections::VecDeque;
use std::sync::Arc;

use cavein_host::content::{Effect, Look, Motion};
use cavein_host::session::Speech;
use cavein_host::store::Settings;
use cavein_rules::view::{Piece, View};
use cavein_rules::{Cell, Event, Name};

use super::effects::Effects;

/// How long things take at each speed, against the usual.
const PACE: [f32; Settings::INSTANT as usize + 1] = [2.2, 1.5, 1.0, 0.7, 0.45, 0.25, 0.0];

/// For a piece's move that look.toml does not list.
const USUAL_SECONDS: f32 = 0.25;

/// The event that stands for a refused move.
pub(super) const BUMP: &str = "bump";

/// What the animation has come to that others must carry out.
#[derive(Debug, PartialEq)]
pub(super) enum Output {
    Sound(String),
    Speech(Box<Speech>),
    Scenes(Vec<String>),
}

#[derive(Clone, Copy)]
pub(super) struct Playback {
    /// Multiplies every duration.
    pace: f32,
    reduced_motion: bool,
    /// Whether the scenes that look.toml gives to events are played.
    with_scenes: bool,
}

impl Playback {
    pub(super) fn new(settings: &Settings, with_scenes: bool) -> Self {
        let pace = PACE[usize::from(settings.speed.min(Settings::INSTANT))];
        Self { pace, reduced_motion: settings.reduced_motion, with_scenes }
    }
}

struct PendingScenes {
    due: f64,
    ids: Vec<String>,
}

enum Step {
    /// With the view that the move ends in, and the next level's if this event changes to it.
    Event(Event, Arc<View>, Arc<View>),
    Settle(Arc<View>),
    /// Shows this until `resume`.
    Pause(Arc<View>),
    Say(Box<Speech>),
}

/// An event being played.
pub(super) struct Tween {
    pub(super) motion: Motion,
    pub(super) piece: Option<Name>,
    pub(super) from: Option<Cell>,
    began: f64,
    seconds: f32,
    /// The next event does not wait for it.
    overlaps: bool,
    /// What to show when it ends, or for a fade, half way.
    target: Arc<View>,
}

impl Tween {
    /// Even an overlapping event holds up the end of the move, and its own piece's next event.
    fn holds_up(&self, step: &Step) -> bool {
        !self.overlaps || !matches!(step, Step::Event(event, ..) if event.piece != self.piece)
    }

    fn is_half_faded(&self, now: f64) -> bool {
        self.motion == Motion::Fade && self.progress(now) >= 0.5
    }

    /// From 0 to 1.
    pub(super) fn progress(&self, now: f64) -> f32 {
        if self.seconds > 0.0 { ((now - self.began) as f32 / self.seconds).clamp(0.0, 1.0) } else { 1.0 }
    }
}

pub(super) struct Animator {
    pub(super) shown: View,
    pub(super) tweens: Vec<Tween>,
    pub(super) effects: Effects,
    queue: VecDeque<Step>,
    /// This many steps at the front belong to moves that the player has already played past.
    overtaken: usize,
    is_paused: bool,
    scenes: Option<PendingScenes>,
    /// Those before or after a level. They come ahead of an event's.
    level_scenes: Vec<String>,
}

impl Animator {
    pub(super) fn new(shown: View) -> Self {
        Self {
            shown,
            tweens: Vec::new(),
            effects: Effects::default(),
            queue: VecDeque::new(),
            overtaken: 0,
            is_paused: false,
            scenes: None,
            level_scenes: Vec::new(),
        }
    }

    pub(super) fn is_playing(&self) -> bool {
        !self.is_paused && (!self.tweens.is_empty() || !self.queue.is_empty())
    }

    pub(super) fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// It is paused, or will be.
    pub(super) fn has_a_pause(&self) -> bool {
        self.is_paused || self.queue.iter().any(|step| matches!(step, Step::Pause(_)))
    }

    /// Has the move last queued stop on this view, short of any fade to the next level.
    pub(super) fn pause_on(&mut self, end: View, look: &Look) {
        let fades =
            |event: &Event| look.events.get(&*event.kind).is_some_and(|effect| effect.motion == Some(Motion::Fade));
        let last = self.queue.len().saturating_sub(1);
        let own_events = self.queue.range(..last).rev().take_while(|step| matches!(step, Step::Event(..)));
        let fade =
            own_events.enumerate().filter(|(_, step)| matches!(step, Step::Event(event, ..) if fades(event))).last();
        self.queue.insert(fade.map_or(last, |(back, _)| last - 1 - back), Step::Pause(Arc::new(end)));
    }

    /// Shows this in place of what is shown, until `resume`.
    pub(super) fn cover_with(&mut self, view: View) {
        let covered = std::mem::replace(&mut self.shown, view);
        self.effects = Effects::default();
        self.queue.push_front(Step::Settle(Arc::new(covered)));
        self.is_paused = true;
    }

    pub(super) fn resume(&mut self) {
        self.is_paused = false;
    }

    /// Nothing is left to come, not even a scene.
    pub(super) fn is_done(&self) -> bool {
        !self.is_playing() && !self.is_paused && self.scenes.is_none() && self.level_scenes.is_empty()
    }

    /// Something on the board changes with every frame.
    pub(super) fn is_moving(&self) -> bool {
        self.is_playing() || !self.effects.is_empty()
    }

    pub(super) fn scenes_due(&self) -> Option<f64> {
        self.scenes.as_ref().map(|scenes| scenes.due)
    }

    pub(super) fn tween_of(&self, piece: &Piece) -> Option<&Tween> {
        self.tweens.iter().find(|tween| tween.piece.as_ref() == Some(&piece.id))
    }

    pub(super) fn play(&mut self, events: Vec<Event>, finished: Option<View>, after: View) {
        let after = Arc::new(after);
        let end = finished.map_or_else(|| after.clone(), Arc::new);
        self.queue.extend(events.into_iter().map(|event| Step::Event(event, end.clone(), after.clone())));
        self.queue.push_back(Step::Settle(after));
    }

    pub(super) fn then_say(&mut self, speech: Speech) {
        self.queue.push_back(Step::Say(Box::new(speech)));
    }

    pub(super) fn add_level_scenes(&mut self, ids: Vec<String>) {
        self.level_scenes.extend(ids);
    }

    /// Has whatever is still to be shown happen at once.
    pub(super) fn hurry(&mut self) {
        self.overtaken = self.queue.iter().take_while(|step| !matches!(step, Step::Pause(_))).count();
        for tween in &mut self.tweens {
            tween.seconds = 0.0;
        }
    }

    pub(super) fn jump(&mut self, view: View, now: f64) {
        self.tweens.clear();
        self.scenes = None;
        self.level_scenes.clear();
        self.overtaken = 0;
        self.is_paused = false;
        self.effects = Effects::default();
        self.queue.clear();
        // Begun already, so that the very first frame shows a change.
        self.settle(&view, now - 0.06, 0.5);
    }

    fn settle(&mut self, view: &View, now: f64, pace: f32) {
        if (self.shown.grid, self.shown.stage) == (view.grid, view.stage) {
            self.reveal(view, &[], now, pace);
        }
        self.shown = view.clone();
    }

    /// Fades to the new look of every cell but these.
    fn reveal(&mut self, view: &View, held_back: &[Cell], now: f64, pace: f32) {
        for ((cell, old), new) in view.grid.cells().zip(&mut self.shown.tiles).zip(&view.tiles) {
            if old != new && !held_back.contains(&cell) {
                self.effects.dissolve(cell, old.clone(), now, pace);
                old.clone_from(new);
            }
        }
    }

    pub(super) fn advance(&mut self, now: f64, look: &Look, playback: Playback) -> Vec<Output> {
        let mut outputs = Vec::new();
        while !self.is_paused {
            self.finish_tweens(now, playback.pace);
            let Some(step) = self.queue.pop_front_if(|step| !self.tweens.iter().any(|tween| tween.holds_up(step)))
            else {
                break;
            };
            let skipped = self.overtaken > 0;
            self.overtaken = self.overtaken.saturating_sub(1);
            match step {
                Step::Say(speech) => outputs.push(Output::Speech(speech)),
                Step::Settle(view) => self.settle(&view, now, playback.pace),
                Step::Pause(view) => {
                    self.settle(&view, now, playback.pace);
                    self.is_paused = true;
                }
                Step::Event(event, end, after) => {
                    let effect = look.events.get(&*event.kind).cloned().unwrap_or_default();
                    self.queue_scenes(&effect, now);
                    // A pause, a sound or a spray of particles would give away a piece that the view hides.
                    if skipped || self.is_hidden(&event, &end) {
                        continue;
                    }
                    if let Some(sound) = &effect.sound {
                        outputs.push(Output::Sound(sound.to_string()));
                    }
                    let target = if effect.motion == Some(Motion::Fade) { after } else { end };
                    self.begin(event, &effect, target, now, playback);
                }
            }
        }
        if !playback.with_scenes {
            self.scenes = None;
        }
        if self.are_scenes_due(now) {
            let mut ids = std::mem::take(&mut self.level_scenes);
            if let Some(scenes) = self.scenes.take() {
                ids.extend(scenes.ids);
            }
            outputs.push(Output::Scenes(ids));
        }
        self.effects.advance(now);
        outputs
    }

    /// A level's own come between it and the next, while neither is in sight.
    fn are_scenes_due(&self, now: f64) -> bool {
        match &self.scenes {
            _ if self.is_paused => false,
            Some(scenes) => scenes.due <= now,
            None if self.level_scenes.is_empty() => false,
            None => !self.is_playing() || self.tweens.iter().any(|tween| tween.is_half_faded(now)),
        }
    }

    fn finish_tweens(&mut self, now: f64, pace: f32) {
        if let Some(tween) = self.tweens.iter().find(|tween| tween.is_half_faded(now))
            && self.shown != *tween.target
        {
            self.shown = (*tween.target).clone();
            self.effects = Effects::default();
        }
        while let Some(at) = self.tweens.iter().position(|tween| tween.progress(now) >= 1.0) {
            let tween = self.tweens.remove(at);
            self.end(&tween, now, pace);
        }
    }

    fn queue_scenes(&mut self, effect: &Effect, now: f64) {
        if !effect.scenes.is_empty() {
            let due = now + f64::from(effect.seconds.unwrap_or(0.0));
            let scenes = self.scenes.get_or_insert(PendingScenes { due, ids: Vec::new() });
            scenes.ids.extend_from_slice(&effect.scenes);
        }
    }

    fn is_hidden(&self, event: &Event, end: &View) -> bool {
        let Some(id) = &event.piece else { return false };
        !self.shown.pieces.iter().chain(&end.pieces).any(|piece| piece.id == *id)
    }

    fn begin(&mut self, event: Event, effect: &Effect, target: Arc<View>, now: f64, playback: Playback) {
        let Playback { pace, reduced_motion, .. } = playback;
        let mut motion = effect.motion.unwrap_or(match event.piece {
            Some(_) if event.kind == BUMP && event.from.is_none() && self.stays_put(&event) => Motion::Bump,
            Some(_) => Motion::Slide,
            None => Motion::Still,
        });
        let full_length = effect.seconds.unwrap_or(if motion == Motion::Still { 0.0 } else { USUAL_SECONDS });
        let mut seconds = full_length * pace;

        let mut from = event.from;
        if let Some(cell) = event.at
            && self.shown.grid.contains(cell)
            && self.shown.grid == target.grid
        {
            if let Some(id) = &event.piece {
                from = from.or(self.move_piece(id, cell, &target));
            } else {
                let at = target.grid.index(cell);
                let old = self.shown.tiles[at].clone();
                self.shown.tiles[at].clone_from(&target.tiles[at]);
                if motion == Motion::Crumble && !reduced_motion {
                    self.effects.crumble(cell, old, now, seconds);
                } else if old != target.tiles[at] {
                    self.effects.dissolve(cell, old, now, pace);
                }
            }
        }
        if pace > 0.0
            && let (Some(cell), Some(points)) = (event.at, event.points)
            && points != 0
        {
            self.effects.float(cell, points, now);
        }
        if pace > 0.0 && !reduced_motion {
            self.effects.shake(effect.shake, now, full_length.max(USUAL_SECONDS));
            if let Some(art) = &effect.particles {
                let left = if motion == Motion::Warp { from } else { None };
                for cell in [event.at, left].into_iter().flatten() {
                    self.effects.scatter(cell, art, motion == Motion::Crumble, now);
                }
            }
        }
        // With reduced motion a piece fades from place to place.
        if reduced_motion && matches!(motion, Motion::Slide | Motion::Arc | Motion::Bump) {
            motion = Motion::Warp;
        }
        let overlaps = effect.overlap || !effect.scenes.is_empty();
        // What happens to a cell plays out among the effects, so only a piece needs its tween to last.
        if overlaps && event.piece.is_none() {
            seconds = 0.0;
        }
        self.tweens.push(Tween { motion, piece: event.piece, from, began: now, seconds, overlaps, target });
    }

    fn stays_put(&self, event: &Event) -> bool {
        self.shown.pieces.iter().any(|piece| Some(&piece.id) == event.piece.as_ref() && Some(piece.cell) == event.at)
    }

    /// Puts a piece on a cell, above the others. Returns where it was, if it was shown.
    fn move_piece(&mut self, id: &Name, cell: Cell, target: &View) -> Option<Cell> {
        if let Some(at) = self.shown.pieces.iter().position(|piece| piece.id == *id) {
            let piece = self.shown.pieces.remove(at);
            let was_on = piece.cell;
            self.shown.pieces.push(Piece { cell, ..piece });
            return Some(was_on);
        }
        if let Some(piece) = target.pieces.iter().find(|piece| piece.id == *id) {
            self.shown.pieces.push(Piece { cell, ..piece.clone() });
        }
        None
    }

    /// Once a piece has landed, whatever it uncovered appears, except on cells whose own events are still to come.
    fn end(&mut self, tween: &Tween, now: f64, pace: f32) {
        let Some(id) = &tween.piece else { return };
        if tween.motion == Motion::Fall {
            self.shown.pieces.retain(|piece| piece.id != *id);
        }
        // A piece that has become another kind shows it as soon as its own event is over.
        if let Some(piece) = self.shown.pieces.iter_mut().find(|piece| piece.id == *id)
            && let Some(changed) = tween.target.pieces.iter().find(|piece| piece.id == *id)
        {
            piece.art.clone_from(&changed.art);
        }
        if self.shown.grid != tween.target.grid {
            return;
        }
        let mut held_back = Vec::new();
        for step in &self.queue {
            let Step::Event(event, ..) = step else { break };
            if let Some(cell) = event.at
                && event.piece.is_none()
            {
                held_back.push(cell);
            }
        }
        self.reveal(&tween.target, &held_back, now, pace);
    }
}

#[cfg(test)]
mod tests;
