//! Plays the scenes described in content. Any key or click skips one.

use std::collections::VecDeque;
use std::f32::consts::TAU;

use cavein_host::content::scene::{Actor, Moment, Scene};
use cavein_rules::Seed;
use egui::{Align2, Color32, Pos2, Rect, Sense, Ui, Vec2, pos2, vec2};

use super::gallery::Sprite;
use super::shell::Shell;
use super::style::colour;
use super::widgets::outlined_text;

const STAGE: Vec2 = vec2(1600.0, 1000.0);

/// The click that ended the game must not also skip its ending.
const UNSKIPPABLE_SECONDS: f32 = 0.3;
const LONGEST_PREPARATION: f64 = 2.0;

pub(super) struct Cutscene {
    game: String,
    /// The ids of the scene playing and those to follow.
    scenes: VecDeque<String>,
    /// When its pictures were asked for, and when they were ready.
    asked: Option<f64>,
    began: Option<f64>,
    /// Beats up to this time have sounded.
    heard: f32,
    /// Holds one moment, for a still picture.
    pub(super) held_at: Option<f32>,
}

impl Cutscene {
    pub(super) fn new(game: &str, scenes: Vec<String>) -> Self {
        Self { game: game.into(), scenes: scenes.into(), asked: None, began: None, heard: -1.0, held_at: None }
    }

    /// False once the last scene is over.
    pub(super) fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> bool {
        let pack = shell.pack.clone();
        let Some(scene) = self.scenes.front().and_then(|id| pack.games.get(&self.game)?.scenes.get(id)) else {
            return false;
        };
        let (screen, painter) = (ui.max_rect(), ui.painter().clone());
        let stage = Stage { screen, unit: (screen.size() / STAGE).min_elem(), calm: shell.settings.reduced_motion };
        shell.keep_moving();
        if self.began.is_none() {
            scene.actors.values().for_each(|actor| stage.prepare(shell, actor));
            let waited = shell.now - *self.asked.get_or_insert(shell.now);
            self.began =
                (!shell.gallery.is_drawing() || waited > LONGEST_PREPARATION || !shell.live).then_some(shell.now);
        }
        let time = self.held_at.unwrap_or((shell.now - self.began.unwrap_or(shell.now)) as f32);
        if self.began.is_some() {
            stage.draw(ui, shell, scene, time);
            scene
                .beats
                .values()
                .filter(|beat| beat.at > self.heard && beat.at <= time)
                .flat_map(|beat| &beat.sound)
                .for_each(|sound| shell.sound(sound));
            self.heard = time;
        }
        let skip = painter.layout_no_wrap(shell.text("button.skip") + " ▸", shell.look.heading(18.0), shell.look.text);
        let label = Align2::RIGHT_TOP.anchor_size(screen.right_top() + vec2(-24.0, 16.0), skip.size());
        painter.rect_filled(label.expand2(vec2(10.0, 5.0)), 8.0, shell.look.panel.gamma_multiply(0.8));
        painter.galley(label.min, skip, shell.look.text);
        let skipped = (ui.allocate_rect(screen, Sense::CLICK).clicked() | shell.press.take().is_some())
            && time > UNSKIPPABLE_SECONDS;
        if skipped || time > scene.seconds && self.held_at.is_none() {
            *self = Self::new(&self.game, self.scenes.iter().skip(1).cloned().collect());
        }
        true
    }
}

struct Stage {
    screen: Rect,
    /// Points to a unit of the stage.
    unit: f32,
    calm: bool,
}

/// A value on an actor's path, between the moments on either side that set it.
fn follow(path: &[Moment], time: f32, value: fn(&Moment) -> Option<f32>, usual: f32) -> f32 {
    let set = || path.iter().filter_map(|moment| Some((moment, value(moment)?)));
    match (set().rfind(|(moment, _)| moment.at <= time), set().find(|(moment, _)| moment.at > time)) {
        (Some((before, from)), Some((after, to))) => {
            let part = (time - before.at) / (after.at - before.at);
            egui::lerp(from..=to, if after.ease { part * part * (3.0 - 2.0 * part) } else { part })
        }
        (before, after) => before.or(after).map_or(usual, |(_, value)| value),
    }
}

impl Stage {
    fn place(&self, on_stage: Vec2) -> Pos2 {
        self.screen.center() + (on_stage - STAGE / 2.0) * self.unit
    }

    /// A picture is drawn once, at its largest, and shrunk from there. Returns it with that scale.
    fn sprite<'a>(&self, shell: &Shell, actor: &'a Actor) -> (Sprite<'a>, f32) {
        let largest = actor.path.iter().filter_map(|moment| moment.scale).fold(1.0, f32::max).min(2.0);
        (
            Sprite::new(
                &actor.art,
                largest
                    * actor.width.map_or_else(
                        || shell.covering_width(&actor.art, self.screen.expand(12.0)),
                        |width| width * self.unit,
                    ),
            ),
            largest,
        )
    }

    fn prepare(&self, shell: &mut Shell, actor: &Actor) {
        let held = actor.path.iter().filter_map(|moment| moment.pose.clone()).chain([String::new()]);
        for pose in held
            .flat_map(|pose| [actor.flicker.as_ref().map(|flicker| format!("{pose} {}", flicker.pose)), Some(pose)])
            .flatten()
        {
            shell.prepare(Sprite { poses: &pose, ..self.sprite(shell, actor).0 });
        }
    }

    fn draw(&self, ui: &Ui, shell: &mut Shell, scene: &Scene, time: f32) {
        let (painter, look) = (ui.painter(), shell.look);
        let strength = |at: f32, seconds: Option<f32>| {
            if time < at || self.calm { 0.0 } else { (1.0 - (time - at) / seconds.unwrap_or(0.5)).max(0.0) }
        };
        let shake = scene.beats.values().map(|beat| beat.shake * strength(beat.at, beat.seconds)).fold(0.0, f32::max);
        let jolt = vec2((time * 71.0).sin(), (time * 53.0).cos()) * shake * 12.0;
        for (id, actor) in &scene.actors {
            (0..actor.copies.as_ref().map_or(1, |copies| copies.count))
                .for_each(|copy| self.draw_actor(ui, shell, (id, actor, copy), time, jolt));
        }
        for (beat, flash) in scene
            .beats
            .values()
            .filter_map(|beat| Some((beat, beat.flash?)))
            .filter(|(beat, _)| strength(beat.at, beat.seconds) > 0.0)
        {
            painter.rect_filled(self.screen, 0.0, colour(flash).gamma_multiply(strength(beat.at, beat.seconds)));
        }
        for caption in scene.captions.values().filter(|caption| (caption.from..caption.until).contains(&time)) {
            let words = scene.words(caption);
            if let Some(place) = caption.place {
                outlined_text(
                    painter,
                    self.place(place.into()),
                    &words,
                    look.heading(if caption.loud { 52.0 } else { 32.0 }),
                    [look.accent, look.ink],
                );
                continue;
            }
            let mut job = egui::text::LayoutJob::simple(
                words,
                look.body(if caption.loud { 32.0 } else { 26.0 }),
                look.text,
                (self.screen.width() - 80.0).min(1000.0),
            );
            job.halign = egui::Align::Center;
            // Rows of about equal length, rather than one word left over.
            let rough = painter.layout_job(job.clone());
            job.wrap.max_width = (rough.rows.iter().map(|row| row.rect.width()).sum::<f32>() / rough.rows.len() as f32
                + 90.0)
                .min(job.wrap.max_width);
            let words = painter.layout_job(job);
            let strip = self.screen.with_min_y(self.screen.bottom() - (words.size().y + 30.0).max(90.0));
            painter.rect_filled(strip, 0.0, look.night.gamma_multiply(0.88));
            painter.galley(pos2(strip.center().x, strip.center().y - words.size().y / 2.0), words, look.text);
        }
    }

    fn draw_actor(&self, ui: &Ui, shell: &mut Shell, (id, actor, copy): (&str, &Actor, u16), time: f32, jolt: Vec2) {
        let time = time - f32::from(copy) * actor.copies.as_ref().map_or(0.0, |copies| copies.delay);
        if time < actor.from || actor.until.is_some_and(|until| time >= until) {
            return;
        }
        let value = |value: fn(&Moment) -> Option<f32>, usual: f32| follow(&actor.path, time, value, usual);
        let (mut place, mut turn) = (
            vec2(value(|moment| moment.x, STAGE.x / 2.0), value(|moment| moment.y, STAGE.y / 2.0)),
            value(|moment| moment.turn, 0.0),
        );
        let mut dice = Seed(copy.into()).dice(id, 0);
        let mut either_way = || dice.fraction() as f32 * 2.0 - 1.0;
        let phase = if actor.copies.is_some() { either_way() } else { 0.0 };
        if let Some(copies) = &actor.copies {
            let flown = time - actor.from;
            place += Vec2::from(copies.apart) * f32::from(copy)
                + Vec2::from(copies.scatter) * vec2(either_way(), either_way());
            place += Vec2::angled(either_way() * TAU) * copies.speed * (0.65 + 0.35 * either_way()) * flown
                + vec2(0.0, copies.gravity * flown * flown / 2.0);
            turn += copies.spin * either_way() * flown;
        }
        if let Some(sway) = actor.sway.as_ref().filter(|_| !self.calm) {
            let swing = ((time / sway.seconds + phase) * TAU).sin();
            (place, turn) = (place + vec2(sway.x, sway.y) * swing, turn + sway.turn * swing);
        }
        let held = actor
            .path
            .iter()
            .rev()
            .filter(|moment| moment.at <= time)
            .find_map(|moment| moment.pose.as_deref())
            .unwrap_or_default();
        let flicker = actor
            .flicker
            .as_ref()
            .filter(|flicker| (time / flicker.seconds + phase).rem_euclid(2.0) >= 1.0)
            .map_or("", |flicker| &flicker.pose);
        let (sprite, drawn_at) = self.sprite(shell, actor);
        let stretch = vec2(if actor.flip { -1.0 } else { 1.0 }, 1.0) * value(|moment| moment.scale, 1.0) / drawn_at;
        let poses = format!("{held} {flicker}");
        let sprite = Sprite { poses: &poses, stretch, turn: turn.to_radians(), tint: Color32::WHITE, ..sprite }
            .faded(value(|moment| moment.opacity, 1.0));
        shell.draw(ui.painter(), sprite, self.place(place) + jolt);
    }
}
