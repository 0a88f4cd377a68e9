//! Plays the scenes described in content. A click goes on to the next words, and a key skips the scene.

mod stage;

use std::collections::VecDeque;

use egui::{Align2, Sense, Ui, vec2};
use stage::Stage;

use crate::ui::action::Action;
use crate::ui::kit::gfx::Gfx;
use crate::ui::kit::keymap::PendingKey;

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

    pub(super) fn follow_with(&mut self, scenes: Vec<String>) {
        self.scenes.extend(scenes);
    }

    pub(super) fn show(&mut self, ui: &mut Ui, gfx: &Gfx, key: &mut PendingKey, reduced_motion: bool) -> Vec<Action> {
        let Some(scene) = self.scenes.front().and_then(|id| gfx.pack.games.get(&self.game)?.scenes.get(id)) else {
            return vec![Action::EndScenes];
        };
        let mut actions = Vec::new();
        let (screen, painter, now) = (ui.max_rect(), ui.painter().clone(), gfx.now());
        let stage = Stage::new(screen, reduced_motion);
        gfx.redraw();
        if self.began.is_none() {
            for actor in scene.actors.values() {
                stage.preload(gfx, actor);
            }
            let waited = now - *self.asked.get_or_insert(now);
            if !gfx.is_loading_pictures() || waited > LONGEST_PREPARATION || gfx.headless {
                self.began = Some(now);
            }
        }
        let time = self.held_at.unwrap_or((now - self.began.unwrap_or(now)) as f32);
        if self.began.is_some() {
            stage.draw(ui, gfx, scene, time);
            for beat in scene.beats.values() {
                if let Some(sound) = &beat.sound
                    && beat.at > self.heard
                    && beat.at <= time
                {
                    actions.push(Action::Sound(sound.to_string()));
                }
            }
            self.heard = time;
        }
        let skip = painter.layout_no_wrap(gfx.text("button.skip") + " ▸", gfx.style.heading(18.0), gfx.style.text);
        let label = Align2::RIGHT_TOP.anchor_size(screen.right_top() + vec2(-24.0, 16.0), skip.size());
        painter.rect_filled(label.expand2(vec2(10.0, 5.0)), 8.0, gfx.style.panel.gamma_multiply(0.8));
        painter.galley(label.min, skip, gfx.style.text);
        let click = ui.allocate_rect(screen, Sense::CLICK);
        let mut skipped = (click.clicked() || key.take().is_some()) && time > UNSKIPPABLE_SECONDS;
        let narration = scene.captions.values().filter(|caption| caption.place.is_none());
        if skipped
            && click.interact_pointer_pos().is_some_and(|place| !label.expand(16.0).contains(place))
            && let Some(next) = narration.map(|caption| caption.from).filter(|&from| from > time).min_by(f32::total_cmp)
        {
            skipped = false;
            self.began = Some(now - f64::from(next));
            self.heard = next;
        }
        if skipped || time > scene.seconds && self.held_at.is_none() {
            *self = Self::new(&self.game, self.scenes.iter().skip(1).cloned().collect());
        }
        actions
    }
}
