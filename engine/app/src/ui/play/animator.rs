//! Plays a move's events in order, changing a copy of the view until it is the new one. It never touches the game.

use std::collections::VecDeque;
use std::sync::Arc;

use cavein_host::content::{Effect, Look, Motion};
use cavein_host::session::Speech;
use cavein_host::store::Settings;
use cavein_rules::view::View;
use cavein_rules::{Cell, Event, Name};

use super::effects::Effects;
use crate::ui::shell::Shell;

/// How long things take at each speed, against the usual.
const PACE: [f32; Settings::INSTANT as usize + 1] = [2.2, 1.5, 1.0, 0.7, 0.45, 0.25, 0.0];

/// For a piece's move that look.toml does not list.
const USUAL_SECONDS: f32 = 0.25;

pub(super) enum Happening {
    Speech(Box<Speech>),
    Scenes(Vec<String>),
}

enum Cue {
    /// With the view that the move ends in, and the next level's if this event changes to it.
    Event(Event, Arc<View>, Arc<View>),
    Settle(Arc<View>),
    Say(Box<Speech>),
}

/// An event being played.
pub(super) struct Beat {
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

impl Beat {
    /// Even an overlapping event holds up the end of the move, and its own piece's next event.
    fn holds_up(&self, cue: &Cue) -> bool {
        !self.overlaps || !matches!(cue, Cue::Event(event, ..) if event.piece != self.piece)
    }

    /// From 0 to 1.
    pub(super) fn progress(&self, now: f64) -> f32 {
        if self.seconds > 0.0 { ((now - self.began) as f32 / self.seconds).clamp(0.0, 1.0) } else { 1.0 }
    }
}

pub(super) struct Animator {
    pub(super) shown: View,
    pub(super) beats: Vec<Beat>,
    pub(super) effects: Effects,
    queue: VecDeque<Cue>,
    /// This many cues at the front belong to moves that the player has already played past.
    overtaken: usize,
    scenes: Option<(f64, Vec<String>)>,
}

impl Animator {
    pub(super) fn new(shown: View) -> Self {
        Self {
            shown,
            beats: Vec::new(),
            effects: Effects::default(),
            queue: VecDeque::new(),
            overtaken: 0,
            scenes: None,
        }
    }

    pub(super) fn is_playing(&self) -> bool {
        !self.beats.is_empty() || !self.queue.is_empty()
    }

    /// Nothing is left to come, not even a scene.
    pub(super) fn is_done(&self) -> bool {
        !self.is_playing() && self.scenes.is_none()
    }

    pub(super) fn has_a_scene_to_come(&self) -> bool {
        self.scenes.is_some()
    }

    pub(super) fn play(&mut self, events: Vec<Event>, finished: Option<View>, after: View) {
        let after = Arc::new(after);
        let end = finished.map_or_else(|| after.clone(), Arc::new);
        self.queue.extend(events.into_iter().map(|event| Cue::Event(event, end.clone(), after.clone())));
        self.queue.push_back(Cue::Settle(after));
    }

    pub(super) fn then_say(&mut self, speech: Speech) {
        self.queue.push_back(Cue::Say(Box::new(speech)));
    }

    /// Has whatever is still to be shown happen at once.
    pub(super) fn hurry(&mut self) {
        self.overtaken = self.queue.len();
        for beat in &mut self.beats {
            beat.seconds = 0.0;
        }
    }

    pub(super) fn jump(&mut self, view: View, now: f64) {
        self.beats.clear();
        self.scenes = None;
        self.overtaken = 0;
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
                self.effects.dissolve(cell, std::mem::replace(old, new.clone()), now, pace);
            }
        }
    }

    pub(super) fn advance(&mut self, shell: &Shell, look: &Look, with_scenes: bool) -> Vec<Happening> {
        let (now, mut happenings) = (shell.now, Vec::new());
        let pace = PACE[usize::from(shell.settings.speed.min(Settings::INSTANT))];
        loop {
            let half_faded = self.beats.iter().find(|beat| beat.motion == Motion::Fade && beat.progress(now) >= 0.5);
            if let Some(beat) = half_faded.filter(|beat| self.shown != *beat.target) {
                self.shown = (*beat.target).clone();
                self.effects = Effects::default();
            }
            while let Some(at) = self.beats.iter().position(|beat| beat.progress(now) >= 1.0) {
                let beat = self.beats.remove(at);
                self.end(&beat, now, pace);
            }
            let Some(cue) = self.queue.pop_front_if(|cue| self.beats.iter().all(|beat| !beat.holds_up(cue))) else {
                break;
            };
            let skipped = self.overtaken > 0;
            self.overtaken = self.overtaken.saturating_sub(1);
            match cue {
                Cue::Say(speech) => happenings.push(Happening::Speech(speech)),
                Cue::Settle(view) => self.settle(&view, now, pace),
                Cue::Event(event, end, after) => {
                    let effect = look.events.get(&*event.kind).cloned().unwrap_or_default();
                    if !effect.scenes.is_empty() {
                        let due = now + f64::from(effect.seconds.unwrap_or(0.0));
                        self.scenes.get_or_insert((due, Vec::new())).1.extend(effect.scenes.clone());
                    }
                    // A pause, a sound or a spray of particles would give away a piece that the view hides.
                    let is_hidden = event
                        .piece
                        .as_ref()
                        .is_some_and(|id| !self.shown.pieces.iter().chain(&end.pieces).any(|piece| piece.id == *id));
                    if !skipped && !is_hidden {
                        let target = if effect.motion == Some(Motion::Fade) { after } else { end };
                        self.begin(event, &effect, target, shell, pace);
                    }
                }
            }
        }
        self.scenes.take_if(|_| !with_scenes);
        happenings.extend(self.scenes.take_if(|(due, _)| *due <= now).map(|(_, scenes)| Happening::Scenes(scenes)));
        self.scenes.iter().for_each(|(due, _)| shell.redraw_in(due - now));
        if self.effects.advance(now) || self.is_playing() {
            shell.keep_moving();
        }
        happenings
    }

    fn begin(&mut self, event: Event, effect: &Effect, target: Arc<View>, shell: &Shell, pace: f32) {
        let (now, calm) = (shell.now, shell.settings.reduced_motion);
        let motion = effect.motion.unwrap_or(if event.piece.is_some() { Motion::Slide } else { Motion::Still });
        let full_length = effect.seconds.unwrap_or(if motion == Motion::Still { 0.0 } else { USUAL_SECONDS });
        let seconds = full_length * pace;
        effect.sound.iter().for_each(|sound| shell.sound(sound));

        let mut from = event.from;
        match (&event.piece, event.at.filter(|&cell| self.shown.grid.contains(cell) && self.shown.grid == target.grid))
        {
            (Some(id), Some(cell)) => {
                let place = self.shown.pieces.iter().position(|piece| piece.id == *id);
                from = from.or(place.map(|at| self.shown.pieces[at].cell));
                let piece = place
                    .map(|at| self.shown.pieces.remove(at))
                    .or_else(|| target.pieces.iter().find(|piece| piece.id == *id).cloned());
                self.shown.pieces.extend(piece.map(|piece| cavein_rules::view::Piece { cell, ..piece }));
            }
            (None, Some(cell)) => {
                let at = target.grid.index(cell);
                match std::mem::replace(&mut self.shown.tiles[at], target.tiles[at].clone()) {
                    old if motion == Motion::Crumble && !calm => self.effects.crumble(cell, old, now, seconds),
                    old if old != target.tiles[at] => self.effects.dissolve(cell, old, now, pace),
                    _ => {}
                }
            }
            _ => {}
        }
        if let Some((cell, points)) = event.at.zip(event.points).filter(|&(_, points)| points != 0 && pace > 0.0) {
            self.effects.float(cell, points, now);
        }
        if !calm && pace > 0.0 {
            self.effects.shake(effect.shake, now, full_length.max(USUAL_SECONDS));
            let cells = event.at.into_iter().chain(from.filter(|_| motion == Motion::Warp));
            cells
                .zip(effect.particles.iter().cycle())
                .for_each(|(cell, art)| self.effects.scatter(cell, art, motion == Motion::Crumble, now));
        }
        // With reduced motion a piece fades from place to place.
        let motion =
            if calm && matches!(motion, Motion::Slide | Motion::Arc | Motion::Bump) { Motion::Warp } else { motion };
        let overlaps = effect.overlap || !effect.scenes.is_empty();
        // What happens to a cell plays out among the effects, so only a piece needs its beat to last.
        let seconds = if overlaps && event.piece.is_none() { 0.0 } else { seconds };
        self.beats.push(Beat { motion, piece: event.piece, from, began: now, seconds, overlaps, target });
    }

    /// Once a piece has landed, whatever it uncovered appears, except on cells whose own events are still to come.
    fn end(&mut self, beat: &Beat, now: f64, pace: f32) {
        if beat.motion == Motion::Fall {
            self.shown.pieces.retain(|piece| Some(&piece.id) != beat.piece.as_ref());
        }
        // A piece that has become another kind shows it as soon as its own event is over.
        let changed = beat.target.pieces.iter().find(|piece| Some(&piece.id) == beat.piece.as_ref());
        for (piece, changed) in
            self.shown.pieces.iter_mut().filter(|piece| Some(&piece.id) == beat.piece.as_ref()).zip(changed)
        {
            piece.art.clone_from(&changed.art);
        }
        if beat.piece.is_some() && self.shown.grid == beat.target.grid {
            let to_come =
                self.queue.iter().map_while(|cue| if let Cue::Event(event, ..) = cue { Some(event) } else { None });
            let held_back: Vec<Cell> =
                to_come.filter(|event| event.piece.is_none()).filter_map(|event| event.at).collect();
            self.reveal(&beat.target, &held_back, now, pace);
        }
    }
}
