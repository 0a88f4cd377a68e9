//! Plays the scenes described in content. Any key or click skips one.

mod stage;

use std::collections::VecDeque;

use egui::{Align2, Sense, Ui, vec2};
use stage::Stage;

use crate::ui::shell::Shell;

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
        let stage = Stage::new(screen, shell.settings.reduced_motion);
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
