//! Drawing one moment of a scene.

use std::f32::consts::TAU;

use cavein_host::content::scene::{Actor, Moment, Scene};
use cavein_rules::Seed;
use egui::{Color32, Pos2, Rect, Ui, Vec2, pos2, vec2};

use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::motion::{ease, tremor};
use crate::ui::kit::sprite::Sprite;
use crate::ui::kit::style::colour;
use crate::ui::kit::text::{fitted_text, outlined_text};

const STAGE: Vec2 = vec2(1600.0, 1000.0);

pub(super) struct Stage {
    screen: Rect,
    /// Points to a unit of the stage.
    unit: f32,
    reduced_motion: bool,
}

/// A value on an actor's path, between the moments on either side that set it.
fn follow(path: &[Moment], time: f32, value: fn(&Moment) -> Option<f32>, usual: f32) -> f32 {
    let set = || path.iter().filter_map(|moment| Some((moment, value(moment)?)));
    match (set().rfind(|(moment, _)| moment.at <= time), set().find(|(moment, _)| moment.at > time)) {
        (Some((before, from)), Some((after, to))) => {
            let part = (time - before.at) / (after.at - before.at);
            egui::lerp(from..=to, if after.ease { ease(part) } else { part })
        }
        (before, after) => before.or(after).map_or(usual, |(_, value)| value),
    }
}

impl Stage {
    pub(super) fn new(screen: Rect, reduced_motion: bool) -> Self {
        Self { screen, unit: (screen.size() / STAGE).min_elem(), reduced_motion }
    }

    fn place(&self, on_stage: Vec2) -> Pos2 {
        self.screen.center() + (on_stage - STAGE / 2.0) * self.unit
    }

    /// A picture is drawn once, at its largest, and shrunk from there. Returns it with that scale.
    fn sprite<'a>(&self, gfx: &Gfx, actor: &'a Actor) -> (Sprite<'a>, f32) {
        let largest = actor.path.iter().filter_map(|moment| moment.scale).fold(1.0, f32::max).min(2.0);
        let width = match actor.width {
            Some(width) => width * self.unit,
            None => gfx.covering_width(&actor.art, self.screen.expand(12.0)),
        };
        (Sprite::new(&actor.art, largest * width), largest)
    }

    pub(super) fn preload(&self, gfx: &Gfx, actor: &Actor) {
        let (sprite, _) = self.sprite(gfx, actor);
        for pose in actor.path.iter().filter_map(|moment| moment.pose.as_deref()).chain([""]) {
            if let Some(flicker) = &actor.flicker {
                gfx.preload(Sprite { poses: &format!("{pose} {}", flicker.pose), ..sprite });
            }
            gfx.preload(Sprite { poses: pose, ..sprite });
        }
    }

    pub(super) fn draw(&self, ui: &Ui, gfx: &Gfx, scene: &Scene, time: f32) {
        let (painter, style) = (ui.painter(), gfx.style);
        let strength = |at: f32, seconds: Option<f32>| {
            if time < at || self.reduced_motion { 0.0 } else { (1.0 - (time - at) / seconds.unwrap_or(0.5)).max(0.0) }
        };
        let shake = scene.beats.values().map(|beat| beat.shake * strength(beat.at, beat.seconds)).fold(0.0, f32::max);
        let jolt = tremor(time.into()) * shake * 12.0;
        for (id, actor) in &scene.actors {
            for copy in 0..actor.copies.as_ref().map_or(1, |copies| copies.count) {
                self.draw_actor(ui, gfx, (id, actor, copy), time, jolt);
            }
        }
        for beat in scene.beats.values() {
            let strength = strength(beat.at, beat.seconds);
            if let Some(flash) = beat.flash
                && strength > 0.0
            {
                painter.rect_filled(self.screen, 0.0, colour(flash).gamma_multiply(strength));
            }
        }
        for caption in scene.captions.values().filter(|caption| (caption.from..caption.until).contains(&time)) {
            let words = scene.words(caption);
            if let Some(place) = caption.place {
                outlined_text(
                    painter,
                    self.place(place.into()),
                    &words,
                    style.heading(if caption.loud { 52.0 } else { 32.0 }),
                    [style.accent, style.ink],
                );
                continue;
            }
            let font = style.body(if caption.loud { 32.0 } else { 26.0 });
            let room = vec2((self.screen.width() - 80.0).min(1000.0), self.screen.height() * 0.45);
            let rough = fitted_text(painter, &words, font, style.text, room, egui::Align::Center);
            let mut job = (*rough.job).clone();
            // Rows of about equal length, rather than one word left over.
            job.wrap.max_width =
                (rough.rows.iter().map(|row| row.rect().width()).sum::<f32>() / rough.rows.len() as f32 + 90.0)
                    .min(job.wrap.max_width);
            let words = painter.layout_job(job);
            let strip = self.screen.with_min_y(self.screen.bottom() - (words.size().y + 30.0).max(90.0));
            painter.rect_filled(strip, 0.0, style.night.gamma_multiply(0.88));
            painter.galley(pos2(strip.center().x, strip.center().y - words.size().y / 2.0), words, style.text);
        }
    }

    fn draw_actor(&self, ui: &Ui, gfx: &Gfx, (id, actor, copy): (&str, &Actor, u16), time: f32, jolt: Vec2) {
        let time = time - f32::from(copy) * actor.copies.as_ref().map_or(0.0, |copies| copies.delay);
        if time < actor.from || actor.until.is_some_and(|until| time >= until) {
            return;
        }
        let value = |value: fn(&Moment) -> Option<f32>, usual: f32| follow(&actor.path, time, value, usual);
        let mut place = vec2(value(|moment| moment.x, STAGE.x / 2.0), value(|moment| moment.y, STAGE.y / 2.0));
        let mut turn = value(|moment| moment.turn, 0.0);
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
        if let Some(sway) = &actor.sway
            && !self.reduced_motion
        {
            let swing = ((time / sway.seconds + phase) * TAU).sin();
            place += vec2(sway.x, sway.y) * swing;
            turn += sway.turn * swing;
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
        let (sprite, drawn_at) = self.sprite(gfx, actor);
        let stretch = vec2(if actor.flip { -1.0 } else { 1.0 }, 1.0) * value(|moment| moment.scale, 1.0) / drawn_at;
        let poses = format!("{held} {flicker}");
        let sprite = Sprite { poses: &poses, stretch, turn: turn.to_radians(), tint: Color32::WHITE, ..sprite }
            .faded(value(|moment| moment.opacity, 1.0));
        gfx.draw(ui.painter(), sprite, self.place(place) + jolt);
    }
}
